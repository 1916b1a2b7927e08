//! Makes a book from text or from a journal. The scores in text are only claims until a build has proven them.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use claimeven_core::{Bounds, Error, ErrorKind, Notation, Rules, Status, cause};

use super::memory::BookMemory;
use crate::book::format::{self, Purpose};
use crate::book::keys::Keys;
use crate::book::record::{BookRecord, Fact};
use crate::book::{Book, about, key};
use crate::engine::Options;
use crate::input::{Entry, Reader};
use crate::limits::Limits;
use crate::platform::fs;
use crate::proof::Journaled;

impl Book {
    /// The line that names the book's rules at the start of exported text.
    pub fn text_heading(&self) -> String {
        format!("# game: {}\n", self.rules())
    }

    /// Reads a file for `rules`, as [`Self::read`] does with the default memory.
    pub fn import(rules: &Rules, path: impl AsRef<Path>, notation: Notation) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = fs::File::open(path).map_err(|cause| about(path, &cause))?;
        Self::read(file, &path.display().to_string(), Some(rules), notation, &Options::default())
    }

    /// Makes a book of text for `rules`, as [`Self::read`] does with the default memory.
    pub fn from_text(rules: &Rules, text: impl Read, notation: Notation) -> Result<Self, Error> {
        Self::read(text, "the text", Some(rules), notation, &Options::default())
    }

    /// Reads a book file, or positions with scores in any form that a [`Reader`] takes. Messages call it `name`.
    ///
    /// The rules are those that the source names, and it is an error if they are not `rules`. Text is refused if a
    /// score is impossible or contradicts another, or if it does not fit in the memory of `options`. Its scores are
    /// [not proven](Self::is_proven): [`BuildPlan::converting`](super::BuildPlan::converting) proves them.
    pub fn read(
        mut source: impl Read,
        name: &str,
        rules: Option<&Rules>,
        notation: Notation,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut budget = BookMemory::new(options)?;
        let mut start = Vec::new();
        source
            .by_ref()
            .take(format::HEADER as u64)
            .read_to_end(&mut start)
            .map_err(|error| cause::in_file(name, cause::system(error)))?;
        let source = start.as_slice().chain(source);
        if format::is_book(&start) {
            let book = Self::read_file(source, name, None, |bytes, name| budget.hold(bytes, name))?;
            return match rules {
                Some(rules) => book.checked_for(rules),
                None => Ok(book),
            };
        }
        let read = || {
            let book = Self::read_text(source, name, rules.cloned(), notation, &budget)?;
            book.check_consistent().map(|()| book)
        };
        read().map_err(|error| cause::in_file(name, error))
    }

    /// A book of all that the [journal](crate::proof) of a solve at `path` has proven.
    pub fn from_journal(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let journaled = Journaled::read(path.as_ref(), options.clone(), &Limits::none())?;
        let keys = Keys::new(journaled.root().rules())?;
        let record = |(position, bounds)| Some((keys.of(position)?, BookRecord::proven(Fact::new(bounds, None))));
        let records: BTreeMap<_, _> = journaled.findings().filter_map(record).collect();
        let records = records.iter().map(|(&key, &record)| (key, record));
        Self::of(&keys, &path.as_ref().display().to_string(), records, Purpose::Book)
    }

    fn read_text(
        text: impl Read,
        name: &str,
        mut rules: Option<Rules>,
        notation: Notation,
        budget: &BookMemory,
    ) -> Result<Self, Error> {
        let expected = rules.clone().unwrap_or_default();
        let mut keys = Keys::new(&expected)?;
        let mut entries = Reader::new(&expected, notation.scored(true)).any_rules().entries(text);
        let mut scores = BTreeMap::new();
        while let Some(entry) = entries.next() {
            let Entry { line, position, recorded, .. } = entry?;
            let refuse = |error| cause::at_line(line, error).of_kind(ErrorKind::Position);
            let position = position.map_err(refuse)?;
            rules = agreed(rules.as_ref(), Some(position.rules())).map_err(refuse)?;
            if keys.rules != position.rules().for_books() {
                keys = Keys::new(position.rules())?;
            }
            if !keys.rules.has_scores() {
                return Err(cause::no_scores_to_import(keys.rules.name()));
            }
            if matches!(position.status(), Status::Over(_)) || position.may_swap() {
                continue;
            }
            let recorded = recorded.ok_or_else(|| refuse(cause::no_score()))?;
            let lead = position.state().lead();
            let key = keys.of(&position).ok_or_else(|| refuse(cause::too_many_plies(key::MAX_PLIES)))?;
            let score = recorded.saturating_sub(lead);
            if !keys.allows(key, Bounds::exactly(score)) {
                return Err(refuse(cause::unreachable_score(recorded)));
            }
            let (first_line, first_score) = *scores.entry(key).or_insert((line, score));
            if first_score != score {
                return Err(refuse(cause::conflicting_score(first_line, first_score + lead)));
            }
            if scores.len() as u64 > budget.room() {
                let count = (scores.len() + entries.by_ref().count()) as u64;
                budget.check(count, || cause::large_import(count))?;
            }
        }
        if scores.is_empty() {
            return Err(cause::nothing_to_import());
        }
        let claim =
            |score| BookRecord { is_proven: false, ..BookRecord::proven(Fact::new(Bounds::exactly(score), None)) };
        Self::of(&keys, name, scores.iter().map(|(&key, &(_, score))| (key, claim(score))), Purpose::Book)
    }
}

/// The rules that were asked for, or else those that the file names. Fails if both are given and differ.
fn agreed(wanted: Option<&Rules>, named: Option<&Rules>) -> Result<Option<Rules>, Error> {
    match (wanted, named) {
        (Some(wanted), Some(named)) if wanted.for_books() != named.for_books() => {
            Err(cause::file_for_other_game(named.to_string(), wanted.to_string()))
        }
        _ => Ok(wanted.or(named).cloned()),
    }
}
