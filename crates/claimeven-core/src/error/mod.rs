//! The library's one error type. Every error is an entry of the catalogue in [`cause`], with its parameters.

pub mod cause;
mod wording;

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::value::Bounds;
pub use wording::Language;
use wording::Param;
pub use wording::quoted;

/// Why something was refused. It prints as an English message that names the cause and is fit to show to a user.
///
/// It serialises as that message in `error`, a stable name for the cause in `code`, and the details in `params`:
///
/// ```
/// use claimeven_core::{Language, Rules};
///
/// let error = Rules::default().position("4444444").unwrap_err();
/// assert_eq!(error.code(), "column_full");
/// assert_eq!(error.message(Language::German), "Zug 7: Spalte 4 ist voll");
/// assert_eq!(
///     serde_json::to_string(&error).unwrap(),
///     r#"{"error":"move 7: column 4 is full","code":"column_full","params":{"column":"4","move_number":7}}"#
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    entry: &'static Entry,
    /// In the order of the entry's names.
    params: Vec<Param>,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An unknown game or rule, or a size past a limit.
    Rules,
    /// A position or move that cannot be read, or cannot be played.
    Position,
    /// A setting that this machine cannot meet.
    Options,
    /// A file or stream that cannot be read or written.
    Io,
    /// Work with no partial result was stopped by its limits.
    Stopped,
    /// Two sources disagree about a value, so one of them, such as a book, is damaged.
    Contradiction,
}

/// One entry of the catalogue.
#[derive(Debug, PartialEq, Eq)]
struct Entry {
    code: &'static str,
    names: &'static [&'static str],
    /// A template for each [`Language`].
    templates: [&'static str; 2],
}

impl Error {
    /// The error for two sources whose bounds on one score cannot both hold.
    pub fn contradiction(one: &str, first: Bounds, other: &str, second: Bounds) -> Self {
        cause::contradiction(one, first.in_words(), other, second.in_words())
    }

    /// The same error under another kind. A front end chooses its exit code or its status by the kind.
    pub fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A name for the cause that stays the same from one release to the next, such as `column_full`.
    pub fn code(&self) -> &'static str {
        self.params.iter().find_map(Param::cause).map_or(self.entry.code, Self::code)
    }

    /// The message in `language`.
    pub fn message(&self, language: Language) -> String {
        wording::fill(self.entry.templates[language as usize], self.entry.names, &self.params, language)
    }

    /// The parameters of the cause, and of the places that it is in.
    fn all_params(&self) -> BTreeMap<&'static str, &Param> {
        let own = self.entry.names.iter().copied().zip(&self.params).filter(|(_, param)| param.cause().is_none());
        own.chain(self.params.iter().filter_map(Param::cause).flat_map(Self::all_params)).collect()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message(Language::English))
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Error", 3)?;
        fields.serialize_field("error", &self.to_string())?;
        fields.serialize_field("code", self.code())?;
        fields.serialize_field("params", &self.all_params())?;
        fields.end()
    }
}
