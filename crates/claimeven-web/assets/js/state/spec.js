// The parts of `NAME[:SIZE][,key=value...]`, for forms and descriptions. The server decides what is allowed.

export const GAMES = /** @type {const} */ (["connect4", "popout", "score4", "kalah", "nim"]);

/**
 * Every field that some game has, as it stands in a form.
 * @typedef {object} Spec
 * @property {(typeof GAMES)[number]} name
 * @property {string} columns
 * @property {string} rows
 * @property {string} connect
 * @property {string} pits
 * @property {string} seeds
 * @property {string} capture
 * @property {string} heaps
 * @property {string} last
 * @property {string} max
 */

const USUAL = { columns: "7", rows: "6", connect: "4", pits: "6", seeds: "4", capture: "standard" };

/** @type {(rules: string) => Spec} */
export function readSpec(rules) {
  const [game, ...options] = rules.split(",");
  const [name, size = ""] = game.split(":");
  const [one, other] = size.split("x");
  const grid = { columns: one, rows: other };
  const sized = { connect4: grid, popout: grid, kalah: { pits: one, seeds: other }, nim: { heaps: size } }[name];
  const given = Object.fromEntries(options.map((option) => option.split("=")));
  return { ...USUAL, heaps: "3-4-5", last: "loses", max: "", ...sized, ...given, name };
}

/** @param {Spec} spec */
export function writeSpec({ name, columns, rows, connect, pits, seeds, capture, heaps, last, max }) {
  if (name === "score4") return name;
  if (name === "kalah") return `kalah:${pits}x${seeds},capture=${capture}`;
  if (name !== "nim") return `${name}:${columns}x${rows},connect=${connect}`;
  const sizes = heaps.split(/[\s,;–-]+/).filter(Boolean);
  return `nim:${sizes.join("-")},last=${last}${max && `,max=${max}`}`;
}
