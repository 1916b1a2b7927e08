//! Reads files of positions.
//!
//! [`kind`] looks at the head of a file and decides once what it is: plain [`lines`], a [`table`], or a [`json`]
//! document. Each of those turns every row into a [`RawRow`] of text, which becomes one [`Entry`].

mod boards;
mod columns;
mod json;
mod kind;
mod lines;
mod record;
mod table;
mod text;

use std::io::Read;

use bytesize::ByteSize;
use claimeven_core::{Error, Fields, Notation, Outcome, Player, Position, Precision, Rules, cause};

use crate::engine::Value;
use kind::FileKind;
use lines::{is_skipped, uncommented};
use record::RawRow;
pub use table::{csv_position, csv_row};
pub(crate) use text::text;

/// One row of input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The number of its first line, from 1.
    pub line: u64,
    /// Its position as it was written, cut short if it is very long.
    pub text: String,
    /// The position, or why the row was refused.
    pub position: Result<Position, Error>,
    /// The score recorded with the position.
    pub recorded: Option<i32>,
    /// The outcome for the side to move, if that was recorded in place of a score.
    pub recorded_outcome: Option<Outcome>,
    /// The player in its column or field `side`, or why that is unclear. Beside a game, that is whose game it is.
    pub side: Option<Result<Player, Error>>,
}

impl Entry {
    /// Whether what was recorded is right, if `value`, which was found with `precision`, can tell.
    pub fn agrees(&self, value: Value, precision: Precision) -> Option<bool> {
        let bounds = value.bounds();
        let (recorded, bounds) = match (self.recorded, self.recorded_outcome) {
            (Some(score), _) if precision == Precision::Exact => (score, bounds),
            (score, outcome) => (score.map(i32::signum).or(outcome.map(Outcome::sign))?, bounds.signs()),
        };
        let is_possible = (bounds.lower..=bounds.upper).contains(&recorded);
        (bounds.exact().is_some() || !is_possible).then_some(is_possible)
    }
}

/// Turns files into positions.
///
/// ```
/// use claimeven::{Notation, Reader, Rules};
///
/// let file = "# openings\r\n4 4 5 3\r\n13712 3\r\n4444444\r\n";
/// let reader = Reader::new(&Rules::default(), Notation::default());
/// let entries = reader.entries(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(entries[0].position.as_ref().unwrap().to_string(), "4453");
/// assert_eq!(entries[1].recorded, Some(3));
/// assert_eq!(entries[2].position.as_ref().unwrap_err().to_string(), "move 7: column 4 is full");
/// # Ok::<(), claimeven::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    rules: Rules,
    /// Whether a file may name other rules.
    takes_any_rules: bool,
    notation: Notation,
    blank_is_start: bool,
    column: Option<String>,
    lines_read: u64,
    has_seen_score: bool,
    has_seen_other_rules: bool,
    keeps_long_runs: bool,
    /// The most bytes of a JSON object, which is held whole.
    longest_object: u64,
}

impl Reader {
    /// A reader for positions under `rules`. It refuses those for which the file names other rules.
    pub fn new(rules: &Rules, notation: Notation) -> Self {
        let rules = rules.clone();
        Self {
            rules,
            takes_any_rules: false,
            notation,
            blank_is_start: false,
            column: None,
            lines_read: 0,
            has_seen_score: false,
            has_seen_other_rules: false,
            keeps_long_runs: false,
            longest_object: ByteSize::mib(32).as_u64(),
        }
    }

    /// Reads each position under the rules that the file names for it, and under the reader's own only if it names none.
    #[must_use]
    pub fn any_rules(self) -> Self {
        Self { takes_any_rules: true, ..self }
    }

    /// Makes [`Self::entries`] read plain lines, with a blank one as the start, as Pons's solver does.
    #[must_use]
    pub fn blank_is_start(self) -> Self {
        Self { blank_is_start: true, ..self }
    }

    /// Takes the positions from this column of a table, by its name or its number from 1, or from this field of JSON.
    /// Without it, they are found by their header or their content.
    #[must_use]
    pub fn column(self, column: &str) -> Self {
        Self { column: Some(column.to_owned()), ..self }
    }

    /// Lowers the limit on one JSON object, so that reading takes only a small part of this many bytes of memory.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { longest_object: self.longest_object.min(bytes / 8).max(text::LONGEST as u64), ..self }
    }

    /// The entries of a stream, each as soon as its row has arrived. Blank lines and `#` comments are skipped.
    ///
    /// It may hold plain lines, drawn boards, a CSV or TSV table, JSON Lines or a JSON document, in UTF-8 or, with a
    /// byte order mark, UTF-16. A bad row is an entry like any other. An `Err` means that the stream failed, is in none
    /// of those forms or has no clear column of positions, and is the last item.
    pub fn entries(mut self, source: impl Read) -> impl Iterator<Item = Result<Entry, Error>> {
        let mut text = text::Text::new(source);
        let mut rows = FileKind::Unopened;
        std::iter::from_fn(move || {
            let record = rows.next(&mut self, &mut text).inspect_err(|_| rows = FileKind::Failed);
            Some(record.transpose()?.map(|record| self.read(record)))
        })
    }

    /// Reads `text`, which may be a board of several lines, as the next entry.
    pub fn entry(&mut self, text: &str) -> Entry {
        self.lines_read += 1;
        let line = self.lines_read;
        let filled = Vec::from_iter(text.lines().filter(|line| !is_skipped(line)));
        let record = match filled[..] {
            [] if text.contains('#') => RawRow::refused(line, text, cause::no_moves(text.trim())),
            _ if !text.trim().contains('\n') => lines::record(self, line, text),
            [only] if text.lines().all(|line| line == only || uncommented(line).trim_matches(' ').is_empty()) => {
                RawRow { fields: Fields::of_captions(text), ..lines::record(self, line, only) }
            }
            _ => lines::board(self, line, text),
        };
        self.read(record)
    }

    /// Whether `text` is a position under these rules, with nothing else.
    fn is_position(&self, rules: &Rules, text: &str) -> bool {
        text.contains(|character| character != ' ') && rules.position_in(text, self.notation).is_ok()
    }

    /// Whether `line` holds a position, perhaps with a score or a comment.
    fn is_entry(&self, line: &str) -> bool {
        !is_skipped(line) && self.clone().entry(line).position.is_ok()
    }

    /// Whether `text` is a board that can arise, whoever is to move.
    fn is_board(&self, text: &str) -> bool {
        ["x", "o"].iter().any(|side| self.is_position(&self.rules, &format!("{text}\n{side}")))
            || self.is_position(&self.rules, text)
    }
}
