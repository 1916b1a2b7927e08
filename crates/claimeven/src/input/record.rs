//! A row as text, whatever kind of file it came from, and how it becomes an [`Entry`].

use claimeven_core::game::{KEPT_DIGITS, is_padded, number, plain, whole_number};
use claimeven_core::{Error, Fields, Outcome, Player, Position, Rules, cause};

use super::{Entry, Reader};

/// How much of a row an [`Entry`] keeps as its text.
const ECHO: usize = 512;

#[derive(Default)]
pub(super) struct RawRow {
    pub line: u64,
    pub position: String,
    /// The text of the entry, if that is more than the position's.
    pub echo: Option<String>,
    pub score: Option<String>,
    /// Whether a score such as `win` is the first player's, as in the UCI data set, and not the mover's.
    pub is_for_first: bool,
    /// The text of its column or field `side`.
    pub side: Option<String>,
    /// What else the row says about its position.
    pub fields: Fields,
    /// Whether it is from a table or from JSON. Other programs load those and save them again with runs of digits as
    /// numbers, which rounds long ones.
    pub is_cell: bool,
    pub refusal: Option<Error>,
}

impl RawRow {
    pub fn plain(line: u64, position: String) -> Self {
        Self { line, position, ..Self::default() }
    }

    pub fn refused(line: u64, text: &str, error: Error) -> Self {
        Self { refusal: Some(error), ..Self::plain(line, text.to_owned()) }
    }
}

/// Whether a field is what a spreadsheet shows for a value that it lost, in any language: `#N/A`, `#NV`, `#WERT!`.
pub(super) fn is_error_value(field: &str) -> bool {
    let is_name = |name: &&str| !name.contains(|letter: char| letter.is_lowercase() || letter.is_whitespace());
    let is_known =
        |name: &str| name.ends_with(['!', '?']) || name.contains('/') || ["NV", "SAKNAS", "YOK"].contains(&name);
    field.trim().strip_prefix('#').filter(is_name).is_some_and(is_known)
}

pub(super) fn outcome(word: &str) -> Option<Outcome> {
    [Outcome::Win, Outcome::Draw, Outcome::Loss].into_iter().find(|outcome| outcome.name() == word)
}

impl Reader {
    /// The rules that a row is read under.
    pub(super) fn rules_for(&self, fields: &Fields) -> Result<Rules, Error> {
        match fields.rules(&self.rules, !self.takes_any_rules)? {
            Some(rules) if self.takes_any_rules || rules == self.rules => Ok(rules),
            Some(rules) => Err(cause::other_game(rules.to_string(), self.rules.to_string())),
            None if self.has_seen_other_rules => Err(cause::missing_game()),
            None => Ok(self.rules.clone()),
        }
    }

    /// Takes the rules for the lines that follow from a comment, if it names any, as that of an exported book does.
    pub(super) fn read_comment(&mut self, line: &str) -> Result<(), Error> {
        let fields = Fields::of_captions(line);
        if !fields.others.is_empty() {
            (self.rules, self.has_seen_other_rules) = (self.rules_for(&fields)?, false);
        }
        Ok(())
    }

    fn position(&mut self, record: &RawRow) -> Result<Position, Error> {
        let text = record.position.trim();
        if let Some(error) = &record.refusal {
            return Err(error.clone());
        } else if text.starts_with('#') && !text.contains('\n') {
            return Err(cause::error_value(text));
        }
        // A spreadsheet rounds a long number, and pads it with zeros. Where columns count from 0, those zeros could be
        // real moves. They count as real once the file has had a long run that was not rounded. In a plain line, one or
        // two zeros count as real anyway.
        if self.notation.zero_based && text.len() > KEPT_DIGITS && number(text).is_some() && !self.keeps_long_runs {
            self.keeps_long_runs = text.starts_with('0') || !is_padded(text, 1);
            if !self.keeps_long_runs && is_padded(text, if record.is_cell { 1 } else { 3 }) {
                return Err(cause::rounded_moves(text));
            }
        }
        record.fields.position(&self.rules_for(&record.fields)?, &record.position, self.notation)
    }

    pub(super) fn read(&mut self, record: RawRow) -> Entry {
        let mut position = self.position(&record);
        let (mut recorded, mut recorded_outcome) = (None, None);
        if let (Ok(read), Some(field)) = (&position, &record.score) {
            let is_turned = record.is_for_first && read.mover() == Player::Second;
            // Accounting formats write -2 as (2).
            let text = plain(field).replace('(', "-").replace(')', "");
            recorded = whole_number(text.trim());
            recorded_outcome = outcome(text.trim()).map(|outcome| if is_turned { outcome.reversed() } else { outcome });
            if recorded.is_none() && recorded_outcome.is_none() {
                position = Err(cause::not_a_score(field));
            }
        }
        self.has_seen_other_rules |= position.as_ref().is_ok_and(|position| *position.rules() != self.rules);
        self.has_seen_score |= recorded.is_some();
        let text = record.echo.as_ref().unwrap_or(&record.position).trim();
        let text =
            text.char_indices().nth(ECHO).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]));
        let side = record.side.map(|side| record.fields.player(&side, self.notation));
        Entry { line: record.line, text, position, recorded, recorded_outcome, side }
    }
}
