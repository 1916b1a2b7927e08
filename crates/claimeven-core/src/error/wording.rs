//! Fills in a template of the catalogue.
//!
//! | In a template | Becomes |
//! |---|---|
//! | `{name}` | The parameter. A list is written as choices, "1, 2 or 3" |
//! | `{'name'}` | The parameter in quotes and cut short, for text that a user gave |
//! | `{name:pit/pits}` | The first form for the number 1, the first player or `true`, and else the second |

use std::io;
use std::path::Path;

use bytesize::ByteSize;
use serde::Serialize;

use super::Error;
use crate::value::Player;

/// A language that errors are worded in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English, in which errors print.
    #[default]
    English,
    /// German.
    German,
}

/// A detail of an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Param {
    Number(i128),
    Flag(bool),
    Text(String),
    Choices(Vec<String>),
    Player(Player),
    /// An inner error, to which this one adds a place or a remedy.
    Cause(Box<Error>),
}

macro_rules! params {
    ($($($source:ty),+ => |$value:ident| $param:expr;)+) => {$($(
        impl From<$source> for Param {
            fn from($value: $source) -> Self {
                $param
            }
        }
    )+)+};
}

params! {
    u8, u16, u32, u64, u128, usize, i32, i64 => |number| Self::Number(number as i128);
    bool => |flag| Self::Flag(flag);
    &str, String, &String, char, ByteSize, io::Error, &io::Error => |text| Self::Text(text.to_string());
    &Path => |path| Self::Text(path.display().to_string());
    Vec<String> => |choices| Self::Choices(choices);
    Player => |player| Self::Player(player);
    Error => |cause| Self::Cause(cause.into());
}

impl Param {
    pub(super) fn cause(&self) -> Option<&Error> {
        if let Self::Cause(cause) = self { Some(cause) } else { None }
    }

    fn word(&self, language: Language, is_quoted: bool) -> String {
        let text = |text: &str| if is_quoted { quoted(text) } else { text.to_owned() };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(own) => text(own),
            Self::Player(player) => player.to_string(),
            Self::Cause(cause) => cause.message(language),
            Self::Choices(choices) => {
                let mut choices: Vec<_> = choices.iter().map(|choice| text(choice)).collect();
                let (last, or) = (choices.pop().unwrap_or_default(), ["or", "oder"][language as usize]);
                if choices.is_empty() { last } else { format!("{} {or} {last}", choices.join(", ")) }
            }
        }
    }
}

pub(super) fn fill(template: &str, names: &[&str], params: &[Param], language: Language) -> String {
    let placeholder = |placeholder: &str| {
        let (name, forms) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let param = &params[names.iter().position(|known| *known == name.trim_matches('\''))?];
        let is_first = matches!(param, Param::Number(1) | Param::Flag(true) | Param::Player(Player::First));
        Some(match forms.split_once('/') {
            Some((first, second)) => if is_first { first } else { second }.to_owned(),
            None => param.word(language, name.starts_with('\'')),
        })
    };
    // Text and placeholders alternate.
    let parts = template.split(['{', '}']).enumerate();
    parts
        .map(|(index, part)| if index % 2 == 0 { part.to_owned() } else { placeholder(part).unwrap_or_default() })
        .collect()
}

/// `text` in quotes for a message: shortened, and with control characters spelled out.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let mut shown = String::new();
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    format!("'{shown}{}'", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
