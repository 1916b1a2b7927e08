//! The books that come with the library. They are part of the program, whose pages the operating system loads on
//! demand, so a book costs no memory until its game is played.

use std::borrow::Cow;
use std::sync::OnceLock;

use claimeven_core::Rules;

use super::Book;
use crate::platform::data::built_in;

/// The book in this file of `books/`, which is checked when it is first used.
macro_rules! checked_once {
    ($file:literal) => {{
        static BOOK: OnceLock<Option<Book>> = OnceLock::new();
        let bytes = built_in!(concat!("books/", $file))?;
        BOOK.get_or_init(|| Book::new(Cow::Borrowed(bytes), "the built-in book").ok()).clone()
    }};
}

impl Book {
    /// The book that comes with this library for `rules`, if there is one.
    pub fn built_in(rules: &Rules) -> Option<Self> {
        match rules.for_books().to_string().as_str() {
            "connect4:7x6" => checked_once!("7x6.book"),
            "connect4:8x7" => checked_once!("connect4-8x7.book"),
            "connect4:8x8" => checked_once!("connect4-8x8.book"),
            "connect4:9x6" => checked_once!("connect4-9x6.book"),
            "popout:7x6" => checked_once!("popout-7x6.book"),
            "kalah:6x4" => checked_once!("kalah-6x4.book"),
            "kalah:6x4,capture=empty" => checked_once!("kalah-6x4-capture-empty.book"),
            "kalah:6x4,sowing=avalanche" => checked_once!("kalah-6x4-sowing-avalanche.book"),
            "kalah:6x6" => checked_once!("kalah-6x6.book"),
            _ => None,
        }
    }
}
