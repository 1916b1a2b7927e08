//! Books: what is known about positions that are slow to search. That is an exact score, or a bound with the move that
//! keeps it.

mod advice;
mod built_in;
mod entries;
pub(crate) mod format;
pub(crate) mod key;
pub(crate) mod keys;
pub(crate) mod near_wins;
pub(crate) mod record;

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use bytesize::ByteSize;
use claimeven_core::{Error, Position, Rules, cause};

use crate::platform::fs;
use crate::solver::Resources;
pub use entries::BookEntry;
use format::{BookFile, Purpose};
use keys::Keys;
use record::BookRecord;

/// A checked book for one game, with the swap rule or without. Cheap to clone.
///
/// ```
/// use claimeven::{Book, Rules};
///
/// let rules = Rules::default();
/// let book = Book::built_in(&rules).unwrap();
/// assert_eq!(book.score(&rules.start()), Some(1));
/// ```
#[derive(Clone)]
pub struct Book {
    pub(crate) file: Arc<BookFile>,
    /// No entry has a later [stage](key::Keyed::stage).
    pub(crate) last_stage: u32,
    /// What messages call it.
    pub(crate) name: Arc<str>,
}

impl Book {
    /// Reads a book file. One that is truncated, damaged or from a later release is refused by name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_file(path.as_ref(), |_, _| Ok(()))
    }

    pub(crate) fn open_file(path: &Path, admit: impl FnOnce(u64, &str) -> Result<(), Error>) -> Result<Self, Error> {
        let file = fs::File::open(path).map_err(|cause| about(path, &cause))?;
        let size = file.metadata().ok().filter(fs::Metadata::is_file).map(|file| file.len());
        Self::read_file(file, &path.display().to_string(), size, admit)
    }

    /// Reads a book from a `source` whose `size` may be known. `admit` may refuse it by its length and name.
    pub(crate) fn read_file(
        mut source: impl Read,
        name: &str,
        size: Option<u64>,
        admit: impl FnOnce(u64, &str) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let (mut bytes, unreadable) = (Vec::new(), |error| cause::in_file(name, cause::system(error)));
        source.by_ref().take(format::HEADER as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        let length = format::length(&bytes);
        admit(length.min(size.unwrap_or(length)), name)?;
        // The read is limited, since a source that is no book may be endless. It goes a little past the stated length,
        // so that a file which is too long is noticed.
        source.take(length).read_to_end(&mut bytes).map_err(unreadable)?;
        bytes.shrink_to_fit();
        Self::new(bytes.into(), name)
    }

    fn new(bytes: Cow<'static, [u8]>, name: &str) -> Result<Self, Error> {
        let file = BookFile::new(bytes).map_err(|error| cause::in_file(name, error))?;
        let last_stage = file.outer_keys().map(|key| file.keys.stage(key)).max().unwrap_or(0);
        Ok(Self { file: file.into(), last_stage, name: name.into() })
    }

    /// A book of `records`, which are in order of their keys.
    pub(crate) fn of(
        keys: &Keys,
        name: &str,
        records: impl Iterator<Item = (u128, BookRecord)> + Clone,
        purpose: Purpose,
    ) -> Result<Self, Error> {
        Self::new(format::encode(&keys.rules, records, purpose).into(), name)
    }

    /// Writes the book. Whatever happens, `path` holds either what it did before or the whole book.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        crate::platform::files::replace(path, self.file.bytes()).map_err(|cause| about(path, &cause))
    }

    /// Whether this solver is known to have proven every score. That is not so for imported text, nor for files before
    /// version 3, which may have been made of such text. An engine takes the scores of such a book as first guesses,
    /// and fails if its search contradicts one. [`BuildPlan::converting`](crate::BuildPlan::converting) proves them all.
    pub fn is_proven(&self) -> bool {
        self.file.is_proven
    }

    /// The game that the book is for.
    pub fn rules(&self) -> &Rules {
        &self.keys().rules
    }

    /// The version of its file format.
    pub fn version(&self) -> u32 {
        self.file.version.into()
    }

    /// The size of its file.
    pub fn bytes(&self) -> u64 {
        self.file.bytes().len() as u64
    }

    pub(crate) fn keys(&self) -> &Keys {
        &self.file.keys
    }

    pub(crate) fn position(&self, key: u128) -> Result<Position, Error> {
        self.keys().position(key).ok_or_else(|| self.damaged())
    }

    pub(crate) fn damaged(&self) -> Error {
        cause::in_file(&*self.name, cause::book_entry_no_position())
    }

    /// The memory that it takes beyond the program's own.
    pub(crate) fn heap_bytes(&self) -> u64 {
        if self.file.is_built_in() { 0 } else { self.bytes() }
    }

    /// The `resources` that are left for a solver beside this book. Also sends a notice if the book is not proven.
    pub(crate) fn resources_beside(&self, resources: &Resources) -> Result<Resources, Error> {
        let (name, bytes) = (&*self.name, self.heap_bytes() as usize);
        let Some(table_bytes) = resources.table_bytes.checked_sub(bytes).filter(|&left| left > 0) else {
            return Err(cause::book_fills_memory(name, ByteSize::b(bytes as u64), Resources::memory_for(bytes)));
        };
        if !self.is_proven() {
            (resources.notice)(&format!(
                "the scores in {name} are not known to be proven, so each is searched again when it is needed: \
                 `claimeven book build NEW --from {name}` proves them once and for all"
            ));
        }
        Ok(Resources { table_bytes, ..resources.clone() })
    }

    pub(crate) fn checked_for(self, rules: &Rules) -> Result<Self, Error> {
        if *self.rules() != rules.for_books() {
            let cause = cause::book_for_other_game(self.rules().to_string(), rules.to_string());
            return Err(cause::in_file(&*self.name, cause));
        }
        Ok(self)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Book({}, {} positions)", self.rules(), self.file.entries)
    }
}

pub(crate) fn about(path: &Path, error: &io::Error) -> Error {
    cause::in_file(path, cause::system(error))
}
