//! The rows of a CSV or TSV table, which the csv crate reads.

use std::collections::VecDeque;
use std::io::Read;

use claimeven_core::game::number;
use claimeven_core::games::connect4::forms::is_rule;
use claimeven_core::{Error, cause};
use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use super::Reader;
use super::columns::Columns;
use super::lines::{is_skipped, uncommented};
use super::record::RawRow;
use super::text::{LONGEST, Text};

fn parser(delimiter: u8) -> csv_core::Reader {
    ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build()
}

/// The cells of a row, and whether its quotes are closed.
fn parse(parser: &mut csv_core::Reader, row: &str) -> (Vec<String>, bool) {
    let (input, mut output, mut cells) = (format!("{row}\n"), vec![0; row.len() + 1], Vec::new());
    let mut input = input.as_bytes();
    parser.reset();
    loop {
        let (result, read, written) = parser.read_field(input, &mut output);
        cells.push(String::from_utf8_lossy(&output[..written]).trim().to_owned());
        input = &input[read..];
        if result != (ReadFieldResult::Field { record_end: false }) {
            return (cells, result != ReadFieldResult::InputEmpty || row.is_empty());
        }
    }
}

/// The cells of one line, taken alone.
pub(super) fn cells(line: &str, delimiter: u8) -> Vec<String> {
    parse(&mut parser(delimiter), line).0
}

pub(super) struct CsvTable {
    parser: csv_core::Reader,
    delimiter: u8,
    columns: Columns,
    /// Records that are ready to be returned. There are several if a stray quote joined rows.
    waiting: VecDeque<RawRow>,
}

impl CsvTable {
    pub fn new(delimiter: u8, columns: Columns) -> Self {
        Self { parser: parser(delimiter), delimiter, columns, waiting: VecDeque::new() }
    }

    /// The next record, or `None` at the end. `text` must be past the header.
    pub fn next(&mut self, reader: &Reader, text: &mut Text<dyn Read + '_>) -> Result<Option<RawRow>, Error> {
        while self.waiting.is_empty() {
            let Some(mut row) = text.take()? else { return Ok(None) };
            let (first, (mut cells, mut is_closed)) = (text.number, parse(&mut self.parser, &row));
            // A row that runs on past the longest line has a quote that is never closed.
            while !is_closed
                && row.len() <= LONGEST
                && let Some(line) = text.take()?
            {
                row.extend(["\n", &line]);
                if line.contains('"') {
                    (cells, is_closed) = parse(&mut self.parser, &row);
                }
            }
            if !row.contains('\n') {
                self.waiting.extend(self.record(reader, first, &row, cells));
                continue;
            }
            let is_quoted = |cell: &String| !cell.contains('\n') || row.contains(&cell.replace('"', "\"\""));
            let is_whole = is_closed && cells.iter().all(is_quoted);
            let mut alone = |number, line: &str| {
                let cells = parse(&mut self.parser, line).0;
                (cells.len() >= self.columns.names.len().max(2), self.record(reader, number, line, cells))
            };
            let is_row = |line: &&str| match alone(first, &line.replace('"', "")) {
                (true, Some(record)) => reader.is_position(&reader.rules, &record.position),
                _ => false,
            };
            let lines = (first..).zip(row.split('\n'));
            self.waiting = if !is_whole {
                lines.filter_map(|(number, line)| alone(number, line).1).collect()
            } else if row.lines().filter(is_row).count() > 1 {
                // Two stray quotes make one well-formed cell of the rows between them.
                lines.map(|(number, line)| RawRow::refused(number, line, cause::quote_across_rows(first))).collect()
            } else {
                self.record(reader, first, &row, cells).into_iter().collect()
            };
        }
        Ok(self.waiting.pop_front())
    }

    fn record(&self, reader: &Reader, line: u64, text: &str, cells: Vec<String>) -> Option<RawRow> {
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).filter(|_| is_data(text, self.delimiter))? + 1;
        // A row of nothing but dashes is a placeholder, as under a header that has a line for units.
        if filled > 1 && cells.iter().all(|cell| cell.is_empty() || cell == "-") && cells.concat().len() > 1 {
            return None;
        }
        Some(if text.len() > LONGEST {
            RawRow::refused(line, text, cause::line_too_long(LONGEST >> 10))
        } else if (1..filled).contains(&self.columns.names.len()) {
            RawRow::refused(line, text, cause::too_many_cells(filled, self.columns.names.len()))
        } else {
            let mut record = self.columns.record(reader, line, &cells);
            let is_uncommented = |cell: &&str| !cell.is_empty() && !record.position.contains('\n');
            let cell = Some(uncommented(&record.position)).filter(is_uncommented).unwrap_or(&record.position);
            let unguarded = cell.strip_prefix('\'').filter(|rest| is_formula(rest) || is_taken_for_number(rest));
            record.is_cell = unguarded.is_none();
            record.position = unguarded.unwrap_or(cell).to_owned();
            record
        })
    }
}

/// Whether a line of a table is a row, and not blank, a rule or a comment. A row's first cell may be `#1` or `####`.
pub(super) fn is_data(line: &str, delimiter: u8) -> bool {
    let is_cell = line.starts_with('#')
        && !line.starts_with("# ")
        && (line.contains(char::from(delimiter)) || line.ends_with('#'));
    is_cell || !(is_skipped(line) || is_rule(line))
}

/// Whether a spreadsheet would run `cell`, or would if the leading `'`s were taken off.
fn is_formula(cell: &str) -> bool {
    if cell.bytes().next().is_none_or(|first| first.is_ascii_alphanumeric()) {
        return false;
    }
    let text = cell.trim_start_matches(|character: char| character == '\'' || character.is_whitespace());
    let is_sign = text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && text.len() > 1;
    is_sign && !text.parse().is_ok_and(f64::is_finite)
}

/// Whether a spreadsheet would save a position as something else: a long run of digits as `4.45E+11`, or `1:2` as a time.
fn is_taken_for_number(position: &str) -> bool {
    let is_time = position.split_once(':').is_some_and(|(hours, minutes)| number(hours).and(number(minutes)).is_some());
    is_time || (position.len() > 11 && number(position).is_some())
}

/// A position as a cell of [`csv_row`]. It gets a leading `'` if a spreadsheet would otherwise change it.
pub fn csv_position(position: impl ToString) -> String {
    let text = position.to_string();
    if is_taken_for_number(&text) { ["'", &text].concat() } else { text }
}

/// One line of CSV, whose cells a spreadsheet shows as text and a [`Reader`] reads back unchanged. A cell that would run
/// as a formula gets a leading `'`.
pub fn csv_row(cells: impl IntoIterator<Item: AsRef<str>>) -> String {
    // The usual buffer takes longer to clear than a row does to write.
    const BUFFER_BYTES: usize = 256;
    let mut writer =
        csv::WriterBuilder::new().buffer_capacity(BUFFER_BYTES).from_writer(Vec::with_capacity(BUFFER_BYTES));
    for cell in cells {
        let text = cell.as_ref();
        let written = if is_formula(text) { writer.write_field(format!("'{text}")) } else { writer.write_field(text) };
        written.expect("memory takes any write");
    }
    writer.write_record(None::<&str>).expect("memory takes any write");
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
