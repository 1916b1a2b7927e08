//! Plain lines: a position each, perhaps with a score and a comment. A drawn board takes several.

use std::io::Read;

use claimeven_core::game::{is_separator, plain, undo_number, whole_number};
use claimeven_core::games::connect4::Connect4;
use claimeven_core::games::connect4::forms::{is_rule, label_count};
use claimeven_core::{Error, Fields, cause};

use super::Reader;
use super::boards::board_lines;
use super::json::{self, Document};
use super::record::{RawRow, is_error_value, outcome};
use super::text::{LONGEST, Text};

/// `line` up to its comment. A spreadsheet's error value, such as `#N/A`, is no comment.
pub(super) fn uncommented(line: &str) -> &str {
    let is_comment = |&at: &usize| !is_error_value(line[at..].split([',', ';', '\t', '"']).next().unwrap_or_default());
    line.find('#').filter(is_comment).map_or(line, |at| &line[..at])
}

/// Whether a line is blank, a comment, or the fence of a block of code.
pub(super) fn is_skipped(line: &str) -> bool {
    let is_json = matches!(line.trim(), "[]" | "[");
    line.starts_with("```")
        || line.starts_with("// ")
        || (!is_json && line.len() <= LONGEST && plain(uncommented(line)).chars().all(is_separator))
}

/// A file of lines that is being read.
#[derive(Default)]
pub(super) struct PlainLines {
    /// The JSON that is being read, if the current line holds some.
    pub document: Option<Document>,
    /// Whether only a frame has come since the last board.
    pub after_board: bool,
}

impl PlainLines {
    /// The next record, or `None` at the end.
    pub fn next(&mut self, reader: &mut Reader, text: &mut Text<dyn Read + '_>) -> Result<Option<RawRow>, Error> {
        loop {
            if let Some(document) = &mut self.document {
                let record = document.next(reader, text)?;
                if record.is_some() || !document.is_one_line {
                    return Ok(record);
                }
                self.document = None;
            }
            if let Some((above, count)) = board_lines(reader, text) {
                let number = text.number + 1 + above as u64;
                let lines = (0..count).filter_map(|_| text.take().transpose()).collect::<Result<Vec<_>, _>>()?;
                self.after_board = true;
                return Ok(Some(board(reader, number, &lines.join("\n"))));
            } else if text.peek(0, true).is_some_and(json::is_json) {
                (self.document, self.after_board) = (Some(Document::new(text, true)), false);
                continue;
            }
            let Some(line) = text.take()? else { return Ok(None) };
            // A board is answered as soon as it is whole. So the labels below it may arrive as lines of their own, and
            // are skipped.
            let columns = reader.rules.grid().map(|size| size.columns as usize);
            let is_frame = is_rule(&line) || (self.after_board && label_count(&plain(&line)) == columns);
            self.after_board &= is_rule(&line);
            if is_skipped(&line) && (line.contains('#') || !reader.blank_is_start) {
                reader.read_comment(&line)?;
            } else if !is_frame {
                return Ok(Some(record(reader, text.number, &line)));
            }
        }
    }
}

/// A position that takes several lines.
pub(super) fn board(reader: &Reader, line: u64, text: &str) -> RawRow {
    let text = text.lines().filter(|line| !line.starts_with("```")).collect::<Vec<_>>().join("\n");
    let plain = || RawRow { fields: Fields::of_captions(&text), ..RawRow::plain(line, text.clone()) };
    json::object(reader, line, &text, &[]).unwrap_or_else(plain)
}

/// Splits a line into its position and its score, if it has one.
pub(super) fn record(reader: &Reader, line: u64, text: &str) -> RawRow {
    if text.len() > LONGEST {
        return RawRow::refused(line, text, cause::line_too_long(LONGEST >> 10));
    }
    if let Some(record) = json::object(reader, line, text, &[]) {
        return record;
    }
    let text = uncommented(text);
    match split_score(reader, text) {
        Ok(Some((position, score))) => RawRow {
            score: Some(score),
            is_for_first: true,
            echo: Some(text.to_owned()),
            ..RawRow::plain(line, position)
        },
        Ok(None) => RawRow::plain(line, text.to_owned()),
        Err(error) => RawRow::refused(line, text, error),
    }
}

/// The position and the score, if the last field of a line is one.
fn split_score(reader: &Reader, line: &str) -> Result<Option<(String, String)>, Error> {
    if let Some(at) = line.find('#') {
        return Err(cause::error_value(line[at..].trim()));
    }
    if line.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !reader.notation.scored {
        return Ok(None);
    }
    let text = plain(line);
    let connect4 = reader.rules.as_connect4();
    let trimmed = text.trim_matches(is_separator);
    let (moves, last) = trimmed.rsplit_once(is_separator).unwrap_or(("", trimmed));
    let (moves, score) = (moves.trim_matches(is_separator), whole_number(last));
    let is_one_field = !moves.is_empty() && !moves.contains(is_separator);
    let zero_based = reader.notation.zero_based;
    let is_run = |game: &Connect4| undo_number(moves, zero_based).map_or(true, |run| game.is_run(&run, zero_based));
    let follows_run = is_one_field && connect4.is_some_and(is_run);
    if reader.notation.scored || (follows_run && score.is_some()) {
        // Other solvers write the start as nothing, so their line for it begins with a space.
        if (score.is_none() && outcome(last).is_none()) || (moves.is_empty() && !text.starts_with(is_separator)) {
            return Err(cause::missing_score(trimmed));
        }
        let most = connect4.map_or(u32::MAX, |game| game.size().cells().div_ceil(2));
        if let Some(score) = score.filter(|score| score.unsigned_abs() > most) {
            return Err(cause::impossible_score(score, most));
        }
        // A list keeps its brackets, unless they enclose the score too.
        let before = text.trim_end_matches(is_separator).strip_suffix(last).unwrap_or(moves);
        let is_enclosed = before.matches('(').count() != before.matches(')').count();
        let position = if is_one_field || (is_enclosed && !moves.contains(['(', ')'])) { moves } else { before };
        return Ok(Some((position.to_owned(), last.to_owned())));
    }
    // No position in which a swap is on offer has a negative score, so there `-2` is CodinGame's swap.
    if reader.rules.has_swap() && last == "-2" && is_one_field && reader.is_position(&reader.rules, &text) {
        return Ok(None);
    }
    let looks_scored = moves == "-" || last.starts_with(['-', '+']) || (reader.has_seen_score && is_one_field);
    let is_doubtful = score.is_some() && !moves.is_empty() && looks_scored && reader.is_position(&reader.rules, moves);
    if is_doubtful && (is_one_field || !reader.is_position(&reader.rules, &text)) {
        Err(cause::move_or_score(last))
    } else {
        Ok(None)
    }
}
