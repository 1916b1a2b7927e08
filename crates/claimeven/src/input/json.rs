//! JSON: an object a line, or a document of objects and arrays, with a position in each. An array is read as it comes.

use std::io::Read;

use bytesize::ByteSize;
use claimeven_core::games::connect4::forms::is_cell;
use claimeven_core::{Error, Field, as_text, cause, folded, members, named_parts};
use serde_json::value::RawValue;

use super::Reader;
use super::columns::Columns;
use super::record::RawRow;
use super::text::{LONGEST, Text};

/// Whether `line` starts a document that goes on for more lines.
pub(super) fn opens_document(line: &str) -> bool {
    let is_cut_short = || serde_json::from_str::<&RawValue>(line).is_err_and(|error| error.is_eof());
    line.trim_start().starts_with(['[', '{']) && line.trim_end().ends_with(['[', '{', ',', '}']) && is_cut_short()
}

/// Whether a line is meant as JSON. A list of moves or of cells is not, and neither is a dictionary that Python printed.
pub(super) fn is_json(line: &str) -> bool {
    let line = line.trim_start();
    let has_objects = || line[1..].trim_start().starts_with('{');
    let is_list =
        || line.len() > LONGEST || has_objects() || elements(line).is_some_and(|list| !is_one_position(&list));
    (line.starts_with('{') && !line.starts_with("{'")) || (line.starts_with('[') && is_list())
}

fn elements(text: &str) -> Option<Vec<&str>> {
    let list: Vec<&RawValue> = serde_json::from_str(text.trim_end().trim_end_matches(',')).ok()?;
    Some(list.into_iter().map(RawValue::get).collect())
}

/// Whether the elements of an array are moves, pairs or rows of cells, and not positions.
fn is_one_position(list: &[&str]) -> bool {
    let is_move = |text: &str| {
        text.len() <= 2 || is_cell(text) || ["draw", "swap"].contains(&text) || (text.contains(':') && text.len() <= 6)
    };
    let is_row = |row: Vec<&str>| row.len() == 2 || (row.len() > 2 && row.iter().all(|cell| is_cell(&as_text(cell))));
    list.iter().all(|value| is_move(&as_text(value))) || list.iter().all(|value| elements(value).is_some_and(is_row))
}

/// The record of `text`, if it is an object. Its fields, after those of the `wrapper` around it, are read like a table
/// of one row.
pub(super) fn object(reader: &Reader, line: u64, text: &str, wrapper: &[(String, String)]) -> Option<RawRow> {
    let read = |parts: Vec<(String, String)>| {
        let (names, cells): (Vec<_>, Vec<_>) = wrapper.iter().cloned().chain(parts).unzip();
        Ok(Columns::new(reader, &names, std::slice::from_ref(&cells))?.record(reader, line, &cells))
    };
    Some(named_parts(text)?.and_then(read).unwrap_or_else(|error| RawRow::refused(line, text, error)))
}

/// JSON values that are being read: all those of the stream, or those of one line.
pub(super) struct Document {
    pub is_one_line: bool,
    /// The text that has arrived. What lies before `at` has been read.
    pending: String,
    at: usize,
    has_ended: bool,
    /// The line of `at`, and the bytes before it on that line.
    line: u64,
    column: usize,
    list: Option<List>,
}

/// An array of positions that is being read.
#[derive(Default)]
struct List {
    /// The other fields of an object around it, which hold for every position.
    wrapper: Vec<(String, String)>,
    /// How many bytes of that object follow the array.
    tail: usize,
}

impl Document {
    /// The document that starts with the next line of `text`.
    pub fn new(text: &Text<dyn Read + '_>, is_one_line: bool) -> Self {
        let line = text.number + 1;
        Self { is_one_line, pending: String::new(), at: 0, has_ended: false, line, column: 0, list: None }
    }

    /// The next record, or `None` at the end. Bad JSON is the last.
    pub fn next(&mut self, reader: &Reader, text: &mut Text<dyn Read + '_>) -> Result<Option<RawRow>, Error> {
        loop {
            let rest = &self.pending[self.at..];
            self.advance(rest.len() - rest.trim_start_matches([' ', '\t', '\n', ',']).len());
            match self.pending.as_bytes().get(self.at) {
                None if !self.has_ended => self.read_more(text)?,
                None if self.list.is_none() => return Ok(None),
                Some(b']') if self.list.is_some() => {
                    let tail = self.list.take().map_or(0, |list| list.tail);
                    self.advance(1 + tail);
                }
                _ => {
                    if let Some(record) = self.value(reader, text)? {
                        return Ok(Some(record));
                    }
                }
            }
        }
    }

    /// Reads the value at `at`. Returns `None` if it only stepped into a list of positions, or fetched more text.
    fn value(&mut self, reader: &Reader, text: &mut Text<dyn Read + '_>) -> Result<Option<RawRow>, Error> {
        let (rest, line) = (&self.pending[self.at..], self.line);
        let is_outer_array = self.list.is_none() && rest.starts_with('[');
        let value = match serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>().next() {
            // A number may go on in the next piece.
            Some(Ok(value)) if self.has_ended || value.get().len() < rest.len() => value.get(),
            _ if is_outer_array && !is_one_position(&leading_elements(&rest[1..])) => {
                self.list = Some(List::default());
                self.advance(1);
                return Ok(None);
            }
            Some(Err(error)) if self.has_ended || !error.is_eof() => {
                return Ok(Some(self.abandon(self.bad_json(error.line(), error.column()))));
            }
            None if self.has_ended => return Ok(Some(self.abandon(self.bad_json(1, 1)))),
            _ if !rest.starts_with('{') && rest.len() > 2 * LONGEST => {
                return Ok(Some(self.abandon(cause::line_too_long(LONGEST >> 10))));
            }
            _ if rest.len() as u64 > reader.longest_object => {
                return Err(cause::document_too_large(ByteSize(reader.longest_object)));
            }
            _ => {
                // An incomplete value is parsed again from its start. Doubling the text each time keeps the total work
                // linear.
                let enough = (2 * rest.len()).min(reader.longest_object as usize).max(rest.len() + 1);
                while self.pending.len() - self.at < enough && !self.has_ended {
                    self.read_more(text)?;
                    if text.is_drained() {
                        break;
                    }
                }
                return Ok(None);
            }
        };
        if let Some((start, list)) = self.list.is_none().then(|| listed(value)).flatten() {
            self.list = Some(list);
            self.advance(start + 1);
            return Ok(None);
        }
        let wrapper = self.list.as_ref().map_or(&[][..], |list| &list.wrapper);
        let record = object(reader, line, value, wrapper).unwrap_or_else(|| {
            let own = format!("{{\"{}\":{value}}}", reader.column.as_deref().map_or("position".to_owned(), folded));
            object(reader, line, &own, wrapper).unwrap_or_default()
        });
        self.advance(value.len());
        Ok(Some(record))
    }

    fn read_more(&mut self, text: &mut Text<dyn Read + '_>) -> Result<(), Error> {
        self.pending.drain(..std::mem::take(&mut self.at));
        let piece = text.take_piece()?;
        self.has_ended = piece.as_ref().is_none_or(|piece| piece.ends_line && self.is_one_line);
        if let Some(piece) = piece {
            self.pending.push_str(if piece.text.starts_with("```") { "" } else { &piece.text });
            self.pending.extend((piece.ends_line && !self.is_one_line).then_some('\n'));
        }
        Ok(())
    }

    fn advance(&mut self, bytes: usize) {
        let passed = &self.pending[self.at..][..bytes];
        self.line += memchr::memchr_iter(b'\n', passed.as_bytes()).count() as u64;
        self.column = passed.rfind('\n').map_or(self.column + bytes, |end| bytes - end - 1);
        self.at += bytes;
    }

    /// The error for a line and a column that are relative to `at`.
    fn bad_json(&self, line: usize, column: usize) -> Error {
        cause::bad_json(self.line + line.max(1) as u64 - 1, column.max(1) + if line > 1 { 0 } else { self.column })
    }

    /// Ends the document with a refusal.
    fn abandon(&mut self, error: Error) -> RawRow {
        let record = RawRow::refused(self.line, &self.pending[self.at..], error);
        (self.at, self.has_ended, self.list) = (self.pending.len(), true, None);
        record
    }
}

/// The whole values that `text`, the inside of an array, starts with.
fn leading_elements(mut text: &str) -> Vec<&str> {
    let next = || {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let value = values.next()?.ok()?.get();
        text = text[values.byte_offset()..].trim_start().strip_prefix(',')?;
        Some(value)
    };
    std::iter::from_fn(next).collect()
}

/// Where the array of positions begins, if `value` is one or is an object around one.
fn listed(value: &str) -> Option<(usize, List)> {
    let Ok(members) = members(value) else {
        return elements(value).filter(|list| !is_one_position(list)).map(|_| (0, List::default()));
    };
    let holds_position = |name: &str| Field::of(&folded(name)).is_some_and(Field::holds_position);
    let has_objects = |text: &str| text.starts_with('[') && text.contains('{');
    let is_list = |name: &str, text: &str| has_objects(text) || (folded(name) == "positions" && listed(text).is_some());
    let is_own = |(name, text): (&String, &&RawValue)| holds_position(name) && !is_list(name, text.get());
    if members.contains_key("steps") || members.iter().any(is_own) {
        return None;
    }
    let mut lists = members.iter().filter(|(name, text)| is_list(name, text.get())).map(|(_, text)| text.get());
    let list = lists.next().filter(|_| lists.next().is_none())?;
    let start = list.as_ptr().addr() - value.as_ptr().addr();
    let (before, after) = (&value[..start], &value[start + list.len()..]);
    let mut wrapper = named_parts(&format!("{before}null{after}"))?.ok()?;
    wrapper.retain(|(name, _)| Field::of(&folded(name)).is_some_and(|field| !field.holds_position()));
    Some((start, List { wrapper, tail: after.len() }))
}
