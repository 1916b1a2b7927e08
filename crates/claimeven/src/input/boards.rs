//! Which lines of a file belong to one board: its rows, its frame and its captions.
//!
//! A program on a pipe may wait for each answer before it writes more. So once the lines so far could be a whole board,
//! the reader looks only at lines that have already arrived.

use std::io::Read;

use claimeven_core::game::{is_separator, plain};
use claimeven_core::games::connect4::forms::{DrawnBoard, drawn_row, is_caption, is_rule, label_count};
use claimeven_core::{Fields, printed_rules};

use super::Reader;
use super::lines::uncommented;
use super::text::{LONGEST, Text};

/// The most lines of a drawn board, with a rule between any two rows.
const TALLEST: usize = 256;
/// The most lines of captions and blanks on either side of a board.
const MOST_CAPTIONS: usize = 8;

/// If a board comes next: the number of caption lines above it, and the number of its lines in all.
pub(super) fn board_lines(reader: &Reader, text: &mut Text<dyn Read + '_>) -> Option<(usize, usize)> {
    // Most lines are runs of moves, and end here.
    let first = text.peek(0, true)?;
    let is_run = first.bytes().all(|byte| byte.is_ascii_digit()) && first.bytes().any(|digit| digit > b'2');
    if is_run && !first.starts_with("123") && !first.starts_with("012") {
        return None;
    }
    let is_printed = printed_rules(first).is_some();
    let mut lines = UpcomingLines { reader, text };
    if is_printed {
        return Some((0, lines.end_of_printed()));
    }
    let above = lines.captions(0).len();
    let end = lines.end_of_board(above).filter(|_| above == 0 || !lines.is_blank(0))?;
    let below = lines.captions(end);
    // Captions between two boards are split at a blank line. With none, the second board gets as many above it as the
    // first had.
    let own = match (lines.end_of_board(end + below.len()), below.iter().position(|&is_blank| is_blank)) {
        (None, _) => below.iter().rposition(|&is_blank| !is_blank).map_or(0, |last| last + 1),
        (Some(_), Some(blank)) => blank,
        (Some(_), None) => below.len().saturating_sub(above),
    };
    Some((above, end + own))
}

struct UpcomingLines<'a, 'b> {
    reader: &'a Reader,
    text: &'a mut Text<dyn Read + 'b>,
}

impl UpcomingLines<'_, '_> {
    fn line(&mut self, at: usize, waits: bool) -> Option<String> {
        self.text.peek(at, waits).filter(|line| line.len() <= LONGEST).map(str::to_owned)
    }

    fn is_blank(&mut self, at: usize) -> bool {
        self.line(at, false).is_some_and(|line| line.trim_matches(' ').is_empty() || line.starts_with("```"))
    }

    fn is_position(&self, line: &str) -> bool {
        line.contains(char::is_alphanumeric) && self.reader.is_entry(line)
    }

    /// Where an answer that claimeven printed ends. Its lines are indented, blank or prose.
    fn end_of_printed(&mut self) -> usize {
        let is_part = |line: &str| printed_rules(line).is_none() && (line.starts_with(' ') || line.trim().is_empty());
        let mut goes_on = |at: usize| {
            let line = self.line(at, at < 3);
            line.is_some_and(|line| is_part(&line) || (printed_rules(&line).is_none() && self.is_prose(&line)))
        };
        (1..TALLEST).find(|&at| !goes_on(at)).unwrap_or(TALLEST)
    }

    /// Whether a line has words, and is no other kind of entry, not even a faulty one.
    fn is_prose(&self, line: &str) -> bool {
        let is_moves = line.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) && line.len() > 1;
        let is_entry = is_moves || (uncommented(line).contains(['{', '/']) || uncommented(line).contains('#'));
        (line.starts_with('#') || is_caption(&plain(line))) && !is_entry && !self.is_position(line)
    }

    /// For each of the captions and blank lines from `start` on, whether it is blank.
    fn captions(&mut self, start: usize) -> Vec<bool> {
        let width = self.reader.rules.grid().map_or(0, |size| size.columns as usize);
        let caption = |at: usize| {
            let line = self.line(at, false).filter(|_| width > 1)?;
            // Right under a board, a lone digit names the side to move.
            let is_side = start > 0 && at == start && matches!(line.trim(), "0" | "1" | "2" | "-1" | "x" | "o");
            let is_row = drawn_row(&plain(uncommented(&line)), width).is_some_and(|row| row.len() > 1);
            // A comment that names the rules applies to the rest of the file, so it is no caption of this board.
            let names_rules = line.starts_with('#') && !Fields::of_captions(&line).others.is_empty();
            let is_label = label_count(&plain(&line)).is_some() || printed_rules(&line).is_some();
            let is_caption = is_side || (self.is_prose(&line) && !is_row && !names_rules && !is_label);
            if self.is_blank(at) { Some(true) } else { is_caption.then_some(false) }
        };
        (start..start + MOST_CAPTIONS).map_while(caption).collect()
    }

    /// The end of the rows and the frame of a board that starts at `start`.
    fn end_of_board(&mut self, start: usize) -> Option<usize> {
        let size = self.reader.rules.grid()?;
        let (columns, rows) = (size.columns as usize, size.rows as usize);
        let row = |line: &str| drawn_row(&plain(uncommented(line)), columns);
        let is_frame = |line: &str| {
            let has_labels =
                label_count(&plain(line)).is_some_and(|count| count.abs_diff(columns) < 2 || line.contains(' '));
            (has_labels || is_rule(line)) && row(line).is_none_or(|row| row.len() != columns)
        };
        let top_at = (start..start + 3).find(|&at| !self.line(at, false).is_some_and(|line| is_frame(&line)))?;
        let top = self.line(top_at, false)?;
        let width = row(&top).map(|row| row.len()).filter(|width| (columns.min(3)..=18).contains(width))?;

        // A row of digits may be moves, and a row of separators may be a spreadsheet's empty row. Either counts as the
        // top of a board only if a legal board follows.
        let is_unmarked = |line: &str| plain(line).chars().all(|mark| is_separator(mark) && !matches!(mark, '|' | '('));
        let has_only_discs = plain(&top).chars().all(|mark| is_separator(mark) || matches!(mark, '1'..='9'));
        let is_doubtful = is_unmarked(&top) || self.is_position(&top) || (has_only_discs && !top.contains(['|', '[']));
        let (mut lines, mut whole) = (vec![top], None);
        // Rows that follow a whole board are either a second board, or show that this one is too tall.
        let count = loop {
            let height = DrawnBoard::of(&plain(&lines.join("\n")), columns).map_or(lines.len(), |it| it.rows.len());
            whole = whole.or((height == rows).then_some(lines.len()));
            let next = self.line(top_at + lines.len(), !is_doubtful && width == columns && (1..rows).contains(&height));
            let belongs = |next: &String| {
                let is_row =
                    row(next).is_some_and(|row| row.len().abs_diff(width) < 2 && (row.len() > 1 || width == 1));
                let has_ended = is_unmarked(next) && !lines.iter().all(|line| is_unmarked(line));
                is_rule(next) || (is_row && !has_ended && (height < rows || !(is_doubtful || self.is_position(next))))
            };
            match next.filter(|next| belongs(next) && lines.len() < TALLEST) {
                _ if height == 2 * rows => break whole.unwrap_or(lines.len()),
                Some(next) => lines.push(next),
                None if height == 0 || (height < rows.min(3) && width != columns) => return None,
                None => break lines.len(),
            }
        };
        let drawn = lines[..count].join("\n");
        if is_doubtful && (count == 1 || is_unmarked(&drawn) || !self.reader.is_board(&drawn)) {
            return None;
        }
        let is_below =
            |line: String| is_rule(&line) && row(&line).is_none() || label_count(&plain(&line)) == Some(columns);
        let end = top_at + count;
        (end..end + 3).find(|&at| !self.line(at, false).is_some_and(is_below)).or(Some(end + 3))
    }
}
