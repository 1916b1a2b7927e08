//! Reads positions, one a line, each perhaps with a recorded score.

mod json;
mod lines;
mod sheet;
mod stream;

use std::io::Read;

use crate::error::{Error, quoted};
use crate::games::typed::{is_separator, plain};
use crate::position::Position;
use crate::rules::{Notation, Rules};
use lines::LONGEST;
pub(crate) use lines::text;
use sheet::Sheet;

/// How much of a line an [`Entry`] keeps as its text.
const ECHO: usize = 512;
const SPREADSHEET_ERRORS: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];

/// One line of input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line's number, from 1.
    pub line: u64,
    /// The line without its comment and outer spaces, cut short if it is very long.
    pub text: String,
    /// The position, or why the line was refused.
    pub position: Result<Position, Error>,
    /// The score recorded after the position.
    pub recorded: Option<i32>,
}

/// Turns lines into positions.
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
    notation: Notation,
    blank_is_start: bool,
    column: Option<String>,
    /// Set once a header has been read.
    sheet: Option<Sheet>,
    lines_read: u64,
    has_seen_score: bool,
}

impl Reader {
    /// A reader for positions under `rules`.
    pub fn new(rules: &Rules, notation: Notation) -> Self {
        Self {
            rules: rules.clone(),
            notation,
            blank_is_start: false,
            column: None,
            sheet: None,
            lines_read: 0,
            has_seen_score: false,
        }
    }

    /// Makes [`Self::entries`] read a blank line as the start, as Pons's solver does.
    #[must_use]
    pub fn blank_is_start(self) -> Self {
        Self { blank_is_start: true, ..self }
    }

    /// Takes the positions from this column of a table, by its name or its number from 1, or from this field of JSON
    /// Lines. Without it, they are found by their header or their content.
    #[must_use]
    pub fn column(self, column: &str) -> Self {
        Self { column: Some(column.to_owned()), ..self }
    }

    /// The entries of a stream, each as soon as its line has arrived. Blank lines and `#` comments are skipped.
    ///
    /// It may hold plain lines, drawn boards, a CSV or TSV table, or JSON Lines. It may be UTF-8, UTF-16 or
    /// Windows-1252, with lines of up to 64 KiB. A bad line is an entry like any other. An `Err` means that the stream
    /// failed, is in none of those forms or has no clear column of positions, and is the last item.
    pub fn entries(self, source: impl Read) -> impl Iterator<Item = Result<Entry, Error>> {
        stream::Stream::new(self, source)
    }

    /// Reads `text` as the next line.
    pub fn entry(&mut self, text: &str) -> Entry {
        if text.len() > LONGEST {
            return self.finish(text, Err(too_long()));
        }
        let cells = match &self.sheet {
            Some(sheet) => Some(sheet.read(text, self.notation.scored)),
            None => json::read(text, &self.rules, self.column.as_deref(), self.notation.scored),
        };
        match cells {
            None => self.finish(uncommented(text), self.read_text(text)),
            Some(Err(error)) => self.finish(text, Err(error)),
            Some(Ok((position, score))) => self.finish(&position, self.read_cells(&position, score.as_deref())),
        }
    }

    fn read_cells(&self, position: &str, score: Option<&str>) -> Result<(Position, Option<i32>), Error> {
        let position = plain(uncommented(position));
        no_error_value(&position)?;
        let not_a_score = |cell| Error::position(format!("{} is not a score, as --scored expects", quoted(cell)));
        let score = score.map(|cell| whole_number(plain(cell).trim()).ok_or_else(|| not_a_score(cell))).transpose()?;
        Ok((self.rules.position_in(without_point(position.trim()), self.notation)?, score))
    }

    fn finish(&mut self, text: &str, read: Result<(Position, Option<i32>), Error>) -> Entry {
        self.lines_read += 1;
        let recorded = read.as_ref().ok().and_then(|&(_, recorded)| recorded);
        self.has_seen_score |= recorded.is_some();
        let text = text.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}');
        let text = text.chars().take(ECHO).chain(text.chars().nth(ECHO).map(|_| '…')).collect();
        Entry { line: self.lines_read, text, position: read.map(|(position, _)| position), recorded }
    }

    fn read_text(&self, text: &str) -> Result<(Position, Option<i32>), Error> {
        let text = &plain(uncommented(text));
        no_error_value(text)?;
        if text.contains('\n') && !self.notation.scored {
            return Ok((self.rules.position_in(text, self.notation)?, None));
        }
        let (connect4, position) = (self.rules.as_connect4(), |moves| self.rules.position_in(moves, self.notation));
        let trimmed = text.trim_matches(is_separator);
        let (moves, last) = trimmed.rsplit_once(is_separator).unwrap_or(("", trimmed));
        let (moves, score) = (without_point(moves.trim_matches(is_separator)), whole_number(last));
        let is_one_field = !moves.is_empty() && !moves.contains(is_separator);
        let follows_run = is_one_field && connect4.is_some_and(|game| game.is_run(moves, self.notation.zero_based));

        if self.notation.scored || (follows_run && score.is_some()) {
            // Other solvers write the start as nothing, so their line for it begins with a space.
            let Some(score) = score.filter(|_| !moves.is_empty() || text.starts_with(is_separator)) else {
                return Err(Error::position(format!(
                    "{} does not end in a score, as --scored expects",
                    quoted(trimmed)
                )));
            };
            let position = position(moves)?;
            let most = connect4.map_or(u32::MAX, |game| game.size().cells().div_ceil(2));
            if score.unsigned_abs() > most {
                let advice = "if it is more moves, write them without a gap, or with one after each";
                return Err(Error::position(format!(
                    "{score} cannot be a score, which is at most {most} either way: {advice}"
                )));
            }
            return Ok((position, Some(score)));
        }
        let looks_scored = moves == "-" || last.starts_with(['-', '+']) || (self.has_seen_score && is_one_field);
        if score.is_some() && !moves.is_empty() && looks_scored {
            let advice = "use --scored if it is a score, and write the moves without gaps if it is not";
            return Err(Error::position(format!("{} may be a move or a score: {advice}", quoted(last))));
        }
        Ok((position(without_point(trimmed))?, None))
    }
}

/// `4453` for `4453.0`, as a program writes a run of moves that it took for a number.
fn without_point(moves: &str) -> &str {
    moves
        .strip_suffix(".0")
        .filter(|run| run.len() > 2 && run.bytes().all(|byte| byte.is_ascii_digit()))
        .unwrap_or(moves)
}

/// `3`, `-3` or, as a spreadsheet may write it, `3.0`.
fn whole_number(field: &str) -> Option<i32> {
    let (whole, fraction) = field.split_once('.').unwrap_or((field, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

/// A spreadsheet's error value starts like a comment, but stands where a position or a score was lost.
fn uncommented(text: &str) -> &str {
    let is_error_value = |after: &str| SPREADSHEET_ERRORS.iter().any(|name| after.starts_with(name));
    text.split_once('#').filter(|(_, after)| !is_error_value(after)).map_or(text, |(before, _)| before)
}

fn no_error_value(text: &str) -> Result<(), Error> {
    let refuse =
        |at: usize| Error::position(format!("{} is a spreadsheet's error value", quoted(&text[at..].to_uppercase())));
    text.find('#').map(refuse).map_or(Ok(()), Err)
}

fn is_blank(text: &str) -> bool {
    plain(uncommented(text)).chars().all(is_separator)
}

fn too_long() -> Error {
    Error::position(format!("the line is too long: the limit is {} KiB", LONGEST >> 10))
}
