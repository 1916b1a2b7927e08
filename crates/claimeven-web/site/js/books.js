// The names of the library's books.

export const USUAL_BOOK = "books/7x6.book";

/**
 * The name that the library's book for some rules has, if there is one.
 * @param {string} rules in full
 */
export function bookName(rules) {
  const name = rules.replace(",swap=yes", "").replace(/[:,=]/g, "-");
  return name === "connect4-7x6" ? USUAL_BOOK : `books/${name}.book`;
}
