//! Tables as a spreadsheet saves them: which column holds the positions, and the cells of a row.

use crate::error::{Error, quoted};
use crate::games::spec::number;
use crate::games::spelling::either;

const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// What the column of positions may be called, the surest name first.
pub(super) const POSITION_NAMES: [&str; 12] = [
    "position",
    "positions",
    "pos",
    "stellung",
    "fen",
    "moves",
    "züge",
    "sequence",
    "opening",
    "board",
    "history",
    "game",
];
const SCORE_NAMES: [&str; 3] = ["score", "value", "wert"];

#[derive(Clone, Debug)]
pub(super) struct Sheet {
    delimiter: u8,
    position: usize,
    score: Option<usize>,
    /// The cells of the header, if there is one.
    width: Option<usize>,
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    // Setting up the parser takes longer than most positions do.
    if !line.contains('"') {
        return line.split(char::from(delimiter)).map(|cell| cell.trim().to_owned()).collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(256)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// The first delimiter that divides `line`, and the cells.
fn divide(line: &str) -> (u8, Vec<String>) {
    let divided =
        DELIMITERS.into_iter().map(|delimiter| (delimiter, cells(line, delimiter))).find(|(_, cells)| cells.len() > 1);
    // Nothing divides a table of one column, whatever its cells hold.
    divided.unwrap_or_else(|| (0, cells(line, 0)))
}

impl Sheet {
    /// The table that `line` is the header of, if it names `column`, or without that a usual name for positions.
    pub fn named(line: &str, column: Option<&str>) -> Option<Self> {
        if column.is_some_and(|column| number(column.trim()).is_some()) {
            return None;
        }
        let (delimiter, names) = divide(line);
        let find = |wanted: &&str| names.iter().position(|name| name.to_lowercase() == wanted.trim().to_lowercase());
        let position = column.as_ref().map_or_else(|| POSITION_NAMES.iter().find_map(find), find)?;
        Some(Self { delimiter, position, score: SCORE_NAMES.iter().find_map(find), width: Some(names.len()) })
    }

    /// The table of which `line` is a row, with the positions in the column whose number from 1 is `column`.
    pub fn numbered(line: &str, column: &str) -> Option<Self> {
        let position = number(column.trim())?.checked_sub(1)? as usize;
        Some(Self { delimiter: divide(line).0, position, score: None, width: None })
    }

    /// The table under a header of unknown names, if in `rows` just one column always holds a position.
    pub fn inferred(header: &str, rows: &[String], is_position: impl Fn(&str) -> bool) -> Option<Result<Self, Error>> {
        let (delimiter, names) = divide(header);
        let rows: Vec<_> = rows.iter().map(|row| cells(row, delimiter)).collect();
        let is_name = |name: &String| name.chars().any(char::is_alphabetic) && !is_position(name);
        if names.iter().filter(|name| is_name(name)).count() < 2.max(names.len() / 2 + 1)
            || rows.first()?.len() != names.len()
        {
            return None;
        }
        let holds_positions = |&index: &usize| {
            let valid =
                rows.iter().filter_map(|row| row.get(index)).filter(|cell| !cell.is_empty() && is_position(cell));
            2 * valid.count() > rows.len()
        };
        match (0..names.len()).filter(holds_positions).collect::<Vec<_>>()[..] {
            [] => None,
            [position] => Some(Ok(Self { delimiter, position, score: None, width: Some(names.len()) })),
            ref several => {
                let choices = either(several.iter().map(|&index| quoted(&names[index])));
                Some(Err(Error::io(format!(
                    "the positions could be in the column {choices}: choose one with --column"
                ))))
            }
        }
    }

    /// Whether `row` ends within a quoted cell.
    pub fn is_unfinished(&self, row: &str) -> bool {
        row.contains('"')
            && cells(&format!("{row}\n\u{1}"), self.delimiter).last().is_some_and(|last| last.ends_with('\u{1}'))
    }

    /// The position's text in `row`, and if `scored` the score's.
    pub fn read(&self, row: &str, scored: bool) -> Result<(String, Option<String>), Error> {
        let mut cells = cells(row, self.delimiter);
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if let Some(width) = self.width.filter(|&width| filled > width) {
            let advice = "put quotes around a cell that holds the separator";
            return Err(Error::position(format!("the row has {filled} cells, but the header has {width}: {advice}")));
        }
        let score = self.score.or(filled.checked_sub(1).filter(|&last| last != self.position));
        let score = scored.then(|| score.and_then(|index| cells.get(index)).cloned().unwrap_or_default());
        match cells.get_mut(self.position).filter(|cell| !cell.is_empty()) {
            Some(position) => Ok((std::mem::take(position), score)),
            None => {
                Err(Error::position(format!("column {} has no position: write - for the start", self.position + 1)))
            }
        }
    }
}
