//! Decides what kind of file a stream is, from its first lines.
//!
//! A program on a pipe may wait for each answer. So the next line is waited for only after a line that gets no answer,
//! such as a comment or a header.

use std::io::Read;

use claimeven_core::game::number;
use claimeven_core::{Error, Field, folded};

use super::Reader;
use super::boards::board_lines;
use super::columns::Columns;
use super::json::{self, Document};
use super::lines::{PlainLines, is_skipped};
use super::record::RawRow;
use super::table::{CsvTable, cells, is_data};
use super::text::{LONGEST, Text};

const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// How many lines are looked at: any titles, the header, and the rows that show which column is which.
const HEAD: usize = 64;

/// How the rest of a stream is read.
pub(super) enum FileKind {
    Unopened,
    PlainLines(PlainLines),
    CsvTable(Box<CsvTable>),
    Failed,
}

impl FileKind {
    /// The next record, or `None` at the end.
    pub fn next(&mut self, reader: &mut Reader, text: &mut Text<dyn Read + '_>) -> Result<Option<RawRow>, Error> {
        match self {
            Self::Unopened => {
                *self = Self::open(reader, text)?;
                self.next(reader, text)
            }
            Self::PlainLines(lines) => lines.next(reader, text),
            Self::CsvTable(table) => table.next(reader, text),
            Self::Failed => Ok(None),
        }
    }

    fn open(reader: &mut Reader, text: &mut Text<dyn Read + '_>) -> Result<Self, Error> {
        let (mut head, mut waits) = (Vec::<String>::new(), true);
        while head.len() < HEAD
            && !reader.blank_is_start
            && let Some(line) = text.peek(head.len(), waits)
        {
            waits = waits && (is_skipped(line) || TableHeader::of(reader, head.len(), line).is_some());
            head.push(line.chars().take(LONGEST).collect());
        }
        let start = head.iter().position(|line| !is_skipped(line)).unwrap_or(head.len());
        head[..start].iter().try_for_each(|comment| reader.read_comment(comment))?;
        // A board's caption is no header.
        let rows = reader.rules.grid().map_or(0, |size| size.rows as usize);
        if reader.column.is_none() && board_lines(reader, text).is_some_and(|(above, count)| count >= above + rows) {
            return Ok(Self::PlainLines(PlainLines::default()));
        }

        let first = head.get(start).map_or("", |line| line.trim());
        let header = header(reader, &head);
        let is_table = header.is_some() || (reader.column.is_some() && !first.starts_with(['{', '[']));
        let is_document = !is_table && json::opens_document(first);
        for _ in 0..header.as_ref().map_or(if is_table || is_document { start } else { 0 }, |header| header.at + 1) {
            text.take()?;
        }
        if is_table {
            let TableHeader { at, delimiter, names } =
                header.unwrap_or(TableHeader { at: start, delimiter: delimiter(first), names: Vec::new() });
            let columns = Columns::new(reader, &names, &rows_below(&head, at, delimiter).collect::<Vec<_>>())?;
            return Ok(Self::CsvTable(CsvTable::new(delimiter, columns).into()));
        }
        let document = (is_document && board_lines(reader, text).is_none()).then(|| Document::new(text, false));
        Ok(Self::PlainLines(PlainLines { document, after_board: false }))
    }
}

/// A line that may be the header of a table.
struct TableHeader {
    /// Its place among the first lines.
    at: usize,
    delimiter: u8,
    names: Vec<String>,
}

impl TableHeader {
    /// `line` as a header, if it names a column of positions, or has several words and nothing that looks like data.
    fn of(reader: &Reader, at: usize, line: &str) -> Option<Self> {
        let delimiter = delimiter(line);
        let header = Self { at, delimiter, names: cells(line, delimiter) };
        let is_data =
            |name: &String| name.len() > 2 && (number(name).is_some() || reader.is_position(&reader.rules, name));
        let words = header.names.iter().filter(|name| name.contains(char::is_alphabetic) || *name == "#");
        // A table with a column for each cell may have numbers for names. They go higher than the labels under a drawn
        // board.
        let is_numbered = header.names.windows(3).any(|names| names == ["17", "18", "19"]);
        let is_wordy = words.clone().count() > 1
            && (header.names.len() > 16 || !header.names.iter().any(is_data))
            && words.into_iter().any(|name| name.len() > 1);
        let is_header =
            header.rank(reader).is_some() || is_numbered || is_wordy || line.trim().eq_ignore_ascii_case("game");
        // A header may start with `#`, as in `#,position`. With a single cell or a comma and a space, it is a comment.
        let is_prose = is_skipped(line) && (header.names.len() < 2 || line.contains(", "));
        (is_header && !is_prose && !line.starts_with(['{', '[', '<', ':']) && !reader.is_entry(line)).then_some(header)
    }

    /// The best of its names for a column of positions. The lowest is the surest.
    fn rank(&self, reader: &Reader) -> Option<Field> {
        let given = reader.column.as_deref().filter(|given| number(given.trim()).is_none()).map(folded);
        let known = |name: &str| Field::of(name).filter(|field| field.holds_position());
        let rank = |name: String| match &given {
            Some(given) => (*given == name).then_some(Field::Position),
            None => known(&name),
        };
        self.names.iter().map(|name| folded(name)).filter_map(rank).min()
    }
}

/// The header among the first lines: the one with the surest name for positions, or else the first with rows below it
/// that are as wide.
fn header(reader: &Reader, head: &[String]) -> Option<TableHeader> {
    let above_data =
        head.iter().take_while(|line| !reader.is_entry(line) && !line.trim_start().starts_with(['{', '[']));
    let mut headers: Vec<_> =
        above_data.enumerate().filter_map(|(at, line)| TableHeader::of(reader, at, line)).collect();
    let fits = |header: &TableHeader| {
        rows_below(head, header.at, header.delimiter).next().is_some_and(|row| row.len() == header.names.len())
    };
    headers.retain(|header| fits(header) || (header.rank(reader).is_some() && !is_skipped(&head[header.at])));
    let is_above_another =
        |header: &TableHeader| TableHeader::of(reader, 0, head.get(header.at + 1).map_or("", String::as_str)).is_some();
    headers.into_iter().min_by_key(|header| {
        let rank = header.rank(reader);
        (rank.is_none(), rank, rank.is_none() && is_above_another(header))
    })
}

fn rows_below(head: &[String], at: usize, delimiter: u8) -> impl Iterator<Item = Vec<String>> {
    head.iter().skip(at + 1).filter(move |line| is_data(line, delimiter)).map(move |line| cells(line, delimiter))
}

/// The first delimiter that divides `line`. Nothing divides a table of one column, whatever its cells hold.
fn delimiter(line: &str) -> u8 {
    DELIMITERS
        .into_iter()
        .find(|&delimiter| line.contains(char::from(delimiter)) && cells(line, delimiter).len() > 1)
        .unwrap_or(0)
}
