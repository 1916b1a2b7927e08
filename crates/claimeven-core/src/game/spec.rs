//! The parts of `NAME[:SIZE][,key=value...]`.

use crate::error::{Error, cause};

/// Rules as a user wrote them, split into their parts.
pub struct Spec<'a> {
    /// The game.
    pub name: &'a str,
    /// What follows the colon.
    pub size: Option<&'a str>,
    options: Vec<&'a str>,
}

impl<'a> Spec<'a> {
    /// Splits [`plain`](super::plain) text that has no spaces.
    pub fn new(text: &'a str) -> Self {
        // A size may be a list, as in `nim:1,3,5`.
        let starts_option =
            |&(at, _): &(usize, &str)| !text[at + 1..].starts_with(|first: char| first.is_ascii_digit());
        let (game, options) = text.split_at(text.match_indices(',').find(starts_option).map_or(text.len(), |it| it.0));
        let parts = options.split(',').skip(1);
        let (name, size) = game.split_once(':').map_or((game, None), |(name, size)| (name, Some(size)));
        // An option may follow the colon directly, as in `nim:last=wins`.
        let option = size.filter(|size| size.contains('='));
        Self { name, size: size.filter(|_| option.is_none()), options: option.into_iter().chain(parts).collect() }
    }

    /// The two numbers of the size, or else the text that is no size.
    pub fn dimensions(&self, default: (u32, u32)) -> Result<(u32, u32), &'a str> {
        let Some(size) = self.size else { return Ok(default) };
        Self::size_of(size).ok_or(size)
    }

    /// The two numbers of `7x6`.
    pub(crate) fn size_of(text: &str) -> Option<(u32, u32)> {
        text.split_once(['x', '×']).and_then(|(one, other)| number(one).zip(number(other)))
    }

    /// The value of each option. `known` has them as a message shows them, as in `connect=N`.
    pub fn options<const N: usize>(&self, known: [&str; N]) -> Result<[Option<&'a str>; N], Error> {
        let mut values = [None; N];
        for option in &self.options {
            let found = option.split_once('=').and_then(|(key, value)| {
                Some((known.iter().position(|known| known.split('=').next() == Some(key))?, key, value))
            });
            let Some((index, key, value)) = found else {
                let choices = known.map(String::from).to_vec();
                return Err(if N == 0 {
                    cause::no_options(*option, self.name)
                } else {
                    cause::unknown_option(*option, self.name, choices)
                });
            };
            if values[index].replace(value).is_some() {
                return Err(cause::repeated_option(key));
            }
        }
        Ok(values)
    }
}

/// Whether the option `key` has the second of two values. The first is its default.
pub(crate) fn is_second(key: &str, value: Option<&str>, [first, second]: [&str; 2]) -> Result<bool, Error> {
    match value {
        Some(other) if other != first && other != second => {
            Err(cause::bad_option_value(key, other, vec![first.to_owned(), second.to_owned()]))
        }
        _ => Ok(value == Some(second)),
    }
}

/// A run of digits, capped so that a huge one meets the usual limits.
pub fn number(text: &str) -> Option<u32> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(u32::MAX))
}
