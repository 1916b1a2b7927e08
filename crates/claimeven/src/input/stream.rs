//! Groups the lines of a stream into entries: a table's rows under its header, and the lines of a drawn board.
//!
//! A caller on a pipe may wait for each answer, so a header is only looked for among the lines that have arrived.

use std::io::Read;

use super::lines::{LONGEST, Line, Lines};
use super::sheet::Sheet;
use super::{Entry, Reader, is_blank, too_long};
use crate::error::{Error, quoted};
use crate::games::connect4::forms::{grid_row, is_frame};
use crate::games::typed::plain;

/// How many lines may come before a header, and how many rows show which column is which.
const PROLOGUE: usize = 12;

pub(super) struct Stream<R> {
    reader: Reader,
    lines: Lines<R>,
    /// The number of the last line that was taken.
    line: u64,
    /// A line that was taken too soon.
    held: Option<Line>,
    has_begun: bool,
    has_failed: bool,
    after_board: bool,
}

impl<R: Read> Stream<R> {
    pub fn new(reader: Reader, source: R) -> Self {
        let (lines, line) = (Lines::new(source), reader.lines_read);
        Self { reader, lines, line, held: None, has_begun: false, has_failed: false, after_board: false }
    }

    fn take(&mut self) -> Result<Option<Line>, Error> {
        self.line += 1;
        self.held.take().map_or_else(|| self.lines.next(), |line| Ok(Some(line)))
    }

    /// Appends the next line to `text`, if `belongs` says so.
    fn extend(&mut self, text: &mut String, belongs: impl Fn(&str) -> bool) -> Result<bool, Error> {
        match self.take()? {
            Some(Line::Text(next)) if text.len() <= LONGEST && belongs(&next) => {
                *text += &format!("\n{next}");
                return Ok(true);
            }
            other => (self.held, self.line) = (other, self.line - 1),
        }
        Ok(false)
    }

    fn entry(&mut self) -> Result<Option<Entry>, Error> {
        loop {
            let line = self.take()?;
            self.reader.lines_read = self.line - 1;
            let mut text = match line {
                None => return Ok(None),
                Some(Line::TooLong(start)) => return Ok(Some(self.reader.finish(&(start + "…"), Err(too_long())))),
                Some(Line::Text(text)) => text,
            };
            if !self.has_begun && self.opens_json_array(&text) {
                return Err(Error::io("this is one JSON array, not an object a line: `jq -c '.[]'` converts it"));
            }
            if self.reader.sheet.is_none() && self.gather_board(&mut text)? {
                return Ok(Some(self.reader.entry(&text)));
            }
            let is_skipped = is_blank(&text) && (!self.reader.blank_is_start || text.contains('#'));
            if self.is_decoration(&text) || is_skipped || (!self.has_begun && self.is_prologue(&text)?) {
                continue;
            }
            while self.reader.sheet.as_ref().is_some_and(|sheet| sheet.is_unfinished(&text))
                && self.extend(&mut text, |_| true)?
            {}
            return Ok(Some(self.reader.entry(&text)));
        }
    }

    /// Whether `text` opens an array of objects. An array of numbers is a position.
    fn opens_json_array(&mut self, text: &str) -> bool {
        let is_object = |text: &str| text.trim_start().starts_with('{');
        match text.trim_start_matches('\u{feff}').trim().strip_prefix('[') {
            Some("") => self.lines.arrived(1).into_iter().any(|next| is_object(&next)),
            rest => rest.is_some_and(is_object),
        }
    }

    /// Whether `text` is a rule or a line of labels that belongs to a board just before or after it.
    fn is_decoration(&mut self, text: &str) -> bool {
        let text = plain(text);
        let is_rule = text.contains("---") && is_frame(&text);
        let is_labels = self.after_board && text.trim().contains([' ', '|', '\u{20e3}']) && is_frame(&text);
        self.after_board &= is_rule;
        is_rule || is_labels
    }

    /// If `text` is the top row of a drawn board, appends the others.
    fn gather_board(&mut self, text: &mut String) -> Result<bool, Error> {
        let Some(size) = self.reader.rules.as_connect4().map(|game| game.size()) else { return Ok(false) };
        let is_row = |line: &str| grid_row(&plain(line)).is_some_and(|row| row.len() == size.columns as usize);
        // Most lines are moves, and end here. `o` alone is column 15.
        if text.starts_with(|first: char| first.is_ascii_digit())
            || !is_row(text)
            || text.chars().all(|mark| mark == 'o')
        {
            return Ok(false);
        }
        let belongs = |line: &str| is_row(line) || (line.contains("---") && is_frame(&plain(line)));
        while text.lines().filter(|line| is_row(line)).count() < size.rows as usize && self.extend(text, belongs)? {}
        (self.after_board, self.has_begun) = (true, true);
        Ok(true)
    }

    /// Whether the first line, `text`, is a title or a header. Takes all lines up to the header.
    fn is_prologue(&mut self, text: &str) -> Result<bool, Error> {
        self.has_begun = true;
        let reader = &self.reader;
        let column = reader.column.as_deref();
        let is_position = |text: &str| reader.read_text(text).is_ok();
        if reader.blank_is_start || text.trim_start().starts_with('{') || (column.is_none() && is_position(text)) {
            return Ok(false);
        }
        let lines: Vec<_> = [text.to_owned()].into_iter().chain(self.lines.arrived(2 * PROLOGUE)).collect();
        let titles =
            || (0..lines.len().min(PROLOGUE)).take_while(|&at| is_blank(&lines[at]) || !is_position(&lines[at]));
        let rows = |header: usize| lines[header + 1..].iter().filter(|row| !is_blank(row)).cloned().collect::<Vec<_>>();
        let mut found = titles().find_map(|at| Some((at + 1, Sheet::named(&lines[at], column)?)));
        if let Some(column) = column.filter(|_| found.is_none()) {
            let numbered = |at: usize| Some((at, Sheet::numbered(&lines[at], column)?));
            let has_position =
                |(at, sheet): &(usize, Sheet)| sheet.read(&lines[*at], false).is_ok_and(|cells| is_position(&cells.0));
            // A row that has digits where the position belongs is a bad row, not a header.
            let has_digits = |(at, sheet): &(usize, Sheet)| {
                sheet
                    .read(&lines[*at], false)
                    .is_ok_and(|cells| cells.0.starts_with(|first: char| first.is_ascii_digit()))
            };
            found =
                (0..lines.len()).filter_map(numbered).find(|row| has_position(row) || has_digits(row)).or(numbered(0));
            if found.is_none() {
                return Err(Error::io(format!(
                    "no header has a column {}: give its name, or its number from 1",
                    quoted(column)
                )));
            }
        } else if found.is_none() {
            let inferred =
                |at: usize| Some(Sheet::inferred(&lines[at], &rows(at), is_position)?.map(|sheet| (at + 1, sheet)));
            found = titles().find_map(inferred).transpose()?;
        }
        let Some((skipped, sheet)) = found else { return Ok(false) };
        self.reader.sheet = Some(sheet);
        for _ in 1..skipped {
            self.take()?;
        }
        Ok(skipped > 0)
    }
}

impl<R: Read> Iterator for Stream<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = if self.has_failed { None } else { self.entry().transpose() };
        self.has_failed |= matches!(entry, Some(Err(_)));
        entry
    }
}
