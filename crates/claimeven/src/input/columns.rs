//! Which columns of a table, or fields of a JSON object, hold the position: by their names and by what is in them.

use claimeven_core::game::number;
use claimeven_core::games::connect4::forms::is_cell;
use claimeven_core::{Error, Field, Fields, cause, folded};

use super::Reader;
use super::record::RawRow;

/// Names of columns that hold no positions, even if their numbers or words read as moves. All names here are [folded].
const OTHER_NAMES: &str = " id no nr number index score value wert rating elo nodes year date time name player";
const SCORE_NAMES: [&str; 5] = ["score", "value", "wert", "class", "outcome"];

/// The cells of a row that say something about its position, such as the game or the side to move. The cell at `place`
/// holds the position itself, and is left out.
fn fields(meanings: &[Option<Field>], cells: &[String], place: Option<usize>) -> Fields {
    let filled =
        meanings.iter().zip(cells).enumerate().filter(|&(at, (_, cell))| Some(at) != place && !cell.is_empty());
    let others = filled.filter_map(|(_, (meaning, cell))| Some(((*meaning)?, cell.clone()))).collect();
    Fields { source: place.and_then(|place| *meanings.get(place)?), others }
}

/// Where a row has its position.
enum PositionColumns {
    Column(usize),
    /// A column for each cell of the board, in the file's order.
    Cells(Vec<usize>),
    /// Columns that are named after their cells, in rows from the top.
    NamedCells(Vec<Vec<usize>>),
}

pub(super) struct Columns {
    /// Folded, and none if a table has no header.
    pub names: Vec<String>,
    meanings: Vec<Option<Field>>,
    place: PositionColumns,
}

impl Columns {
    /// Finds the positions under `header` with the help of some `rows`, or says why they cannot be found.
    pub fn new(reader: &Reader, header: &[String], rows: &[Vec<String>]) -> Result<Self, Error> {
        let names: Vec<_> = header.iter().map(|name| folded(name)).collect();
        let mut meanings: Vec<_> = names.iter().map(|name| Field::of(name)).collect();
        let sample = FirstRows { reader, names: &names, meanings: &meanings, rows };
        let written = |columns: Vec<usize>| Vec::from_iter(columns.into_iter().map(|column| header[column].clone()));
        let place = if let Some(given) = &reader.column {
            let by_number = number(given.trim()).and_then(|number| (number as usize).checked_sub(1));
            PositionColumns::Column(
                by_number.or_else(|| sample.find(&folded(given))).ok_or_else(|| cause::no_such_field(given))?,
            )
        } else if let Some(cells) = sample.cells() {
            cells
        } else {
            match sample.candidates() {
                one if one.len() == 1 => PositionColumns::Column(one[0]),
                none if none.is_empty() => return Err(cause::no_position_column()),
                several => return Err(cause::ambiguous_column(written(several))),
            }
        };
        // Once the user has chosen a column, the others may hold other positions.
        for (column, meaning) in meanings.iter_mut().enumerate().filter(|_| reader.column.is_some()) {
            meaning.take_if(|field| {
                field.holds_position() && !matches!(place, PositionColumns::Column(own) if own == column)
            });
        }
        Ok(Self { names, meanings, place })
    }

    pub fn record(&self, reader: &Reader, line: u64, cells: &[String]) -> RawRow {
        let cell = |column: usize| cells.get(column).map_or("", String::as_str);
        let named =
            |name: &str| self.names.iter().position(|own| own == name).map(cell).filter(|cell| !cell.is_empty());
        let marks = |columns: &[usize], blank: &str| {
            let mark = |&column| if cell(column).is_empty() || cell(column) == blank { "_" } else { cell(column) };
            columns.iter().map(mark).collect::<Vec<_>>().join(" ")
        };
        let position = match &self.place {
            &PositionColumns::Column(column) if cell(column).is_empty() => {
                return RawRow::refused(line, &cells.join(","), cause::empty_cell(column + 1));
            }
            &PositionColumns::Column(column) => cell(column).to_owned(),
            PositionColumns::Cells(columns) if columns.iter().any(|&column| cell(column) == "b") => marks(columns, ""),
            PositionColumns::Cells(columns) => format!("[{}]", marks(columns, "")),
            PositionColumns::NamedCells(rows) => rows.iter().map(|row| marks(row, "b")).collect::<Vec<_>>().join("/"),
        };
        let score = SCORE_NAMES.into_iter().find_map(named);
        let has_score_column = self.names.iter().any(|name| SCORE_NAMES.contains(&name.as_str()));
        let last = cells.iter().rfind(|cell| !cell.is_empty()).filter(|last| !has_score_column && **last != position);
        let score = reader.notation.scored.then(|| score.or(last.map(String::as_str)).unwrap_or_default().to_owned());
        let is_for_first = !matches!(self.place, PositionColumns::Column(_)) || named("class").is_some();
        let fields = match self.place {
            PositionColumns::Column(column) => fields(&self.meanings, cells, Some(column)),
            _ => Fields { source: Some(Field::Board), ..fields(&self.meanings, cells, None) },
        };
        let side = named("side").or(named("seite")).map(str::to_owned);
        RawRow { score, is_for_first, side, fields, is_cell: true, ..RawRow::plain(line, position) }
    }
}

struct FirstRows<'a> {
    reader: &'a Reader,
    names: &'a [String],
    meanings: &'a [Option<Field>],
    rows: &'a [Vec<String>],
}

impl FirstRows<'_> {
    fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own == name)
    }

    /// The columns that may hold the positions.
    fn candidates(&self) -> Vec<usize> {
        let named = |field| (0..self.names.len()).filter(move |&column| self.meanings[column] == Some(field));
        let sure = named(Field::Position).next();
        let mut likely = [Field::Moves, Field::Opening, Field::Board].into_iter().flat_map(named);
        // A column called "position" that counts 1, 2, 3 is a ranking.
        if let Some(column) = sure.filter(|&column| !self.counts_up(column, 3)) {
            return vec![column];
        }
        let found: Vec<_> =
            sure.into_iter().chain(likely.clone().find(|&column| self.holds_positions(column))).collect();
        let is_unnamed = |&column: &usize| {
            self.meanings[column].is_none() && !OTHER_NAMES.split(' ').any(|name| name == self.names[column])
                || self.meanings[column] == Some(Field::Columns)
        };
        let others = (0..self.names.len()).filter(is_unnamed).filter(|&column| self.holds_positions(column));
        if found.is_empty() { likely.next().into_iter().chain(others).collect() } else { found }
    }

    /// The columns of a table that gives each cell of the board its own.
    fn cells(&self) -> Option<PositionColumns> {
        let size = self.reader.rules.grid().filter(|_| self.names.len() > 16)?;
        let row =
            |row| ('a'..).take(size.columns as usize).map(|letter| self.find(&format!("{letter}{row}"))).collect();
        let by_name = (1..=size.rows).rev().map(row).collect::<Option<_>>().map(PositionColumns::NamedCells);
        let is_numbered =
            |name: &str| name.contains(|last: char| last.is_ascii_digit()) && !name.starts_with("unnamed");
        let holds_cells =
            |&column: &usize| is_numbered(&self.names[column]) && self.mostly(column, |_, cell| is_cell(cell));
        let columns: Vec<_> = (0..self.names.len()).filter(holds_cells).collect();
        let is_meant = columns.len() > 15 && !self.meanings.contains(&Some(Field::Position));
        let is_whole = columns.len() == size.cells() as usize;
        is_meant.then(|| by_name.filter(|_| is_whole).unwrap_or(PositionColumns::Cells(columns)))
    }

    /// Whether most cells of a column are positions, and do not look like numbers of games or counts of moves.
    fn holds_positions(&self, column: usize) -> bool {
        let is_position = |row: &[String], cell: &str| {
            let rules = fields(self.meanings, row, Some(column)).rules(&self.reader.rules, true).ok().flatten();
            self.reader.is_position(rules.as_ref().unwrap_or(&self.reader.rules), cell)
        };
        let mut cells = self.rows.iter().filter_map(|row| row.get(column));
        let is_small = cells.all(|cell| cell.len() < 3);
        !is_small && !self.counts_up(column, 2) && self.mostly(column, is_position)
    }

    fn mostly(&self, column: usize, test: impl Fn(&[String], &str) -> bool) -> bool {
        2 * self.rows.iter().filter(|row| row.get(column).is_some_and(|cell| test(row, cell))).count()
            >= self.rows.len()
    }

    /// Whether a column has at least `least` rows, with a number in each that is one more than the last.
    fn counts_up(&self, column: usize, least: usize) -> bool {
        let numbers: Option<Vec<_>> = self.rows.iter().map(|row| number(row.get(column)?)).collect();
        numbers.is_some_and(|numbers| {
            numbers.len() >= least && numbers.is_sorted_by(|one, next| next.checked_sub(*one) == Some(1))
        })
    }
}
