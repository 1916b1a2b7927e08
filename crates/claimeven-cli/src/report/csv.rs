//! A header, then one row a position.

use std::fmt::{Display, Write};

use claimeven::coach::Rationale;
use claimeven::{Analysis, Move, Outcome, Solution, Status, Value};
pub use claimeven::{csv_position as position, csv_row as row};
use csv::{ReaderBuilder, Writer};
use serde::Serialize;

use super::{Answer, Reply};

const COLUMNS: [&str; 18] = [
    "game",
    "position",
    "status",
    "to_move",
    "winner",
    "proven",
    "outcome",
    "score",
    "plies",
    "lower",
    "upper",
    "estimate",
    "nodes",
    "seconds",
    "recorded",
    "agrees",
    "input_line",
    "error",
];

pub const WHY_COLUMNS: [&str; 3] = ["why_kind", "why_position", "why"];

/// Every cell is guarded, so that no text from a user can run as a formula in a spreadsheet.
pub fn table(rows: &[impl Serialize]) -> String {
    let mut writer = Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row)).expect("rows are flat, and memory takes any write");
    let unguarded = writer.into_inner().unwrap_or_default();
    let mut parser = ReaderBuilder::new().has_headers(false).from_reader(&unguarded[..]);
    let rows: Vec<_> = parser.records().flatten().collect();
    let guarded = |(name, cell): (&str, &str)| if name == "position" { position(cell) } else { cell.to_owned() };
    rows.iter().map(|cells| row(rows[0].iter().zip(cells).map(guarded))).collect()
}

/// `moves` are the moves that get a column each, if the answers are analyses.
pub fn header(moves: &[Move], has_why: bool) -> String {
    let mut names = COLUMNS.map(str::to_owned).to_vec();
    if !moves.is_empty() {
        names.extend(["best", "line"].map(str::to_owned));
        names.extend(moves.iter().map(|played| format!("move_{played}")));
    }
    names.extend(["chance_win", "chance_draw", "chance_loss", "mover_mark"].map(str::to_owned));
    names.extend(WHY_COLUMNS.into_iter().filter(|_| has_why).map(str::to_owned));
    row(names)
}

/// The cells of a row, in one piece of text. A string for each would take longer than solving an easy position.
struct Cells {
    text: String,
    ends: Vec<usize>,
}

impl Cells {
    fn new() -> Self {
        Self { text: String::with_capacity(256), ends: Vec::with_capacity(64) }
    }

    fn word(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len());
    }

    fn add(&mut self, content: impl Display) {
        write!(self.text, "{content}").expect("a string takes any write");
        self.ends.push(self.text.len());
    }

    fn add_if_any(&mut self, content: Option<impl Display>) {
        match content {
            Some(content) => self.add(content),
            None => self.word(""),
        }
    }

    /// Leaves the cells empty until the one of [`COLUMNS`] with this `name` is next.
    fn skip_to(&mut self, name: &str) {
        while COLUMNS[self.ends.len()] != name {
            self.word("");
        }
    }

    fn into_row(self) -> String {
        let starts = [0].iter().chain(&self.ends);
        row(starts.zip(&self.ends).map(|(&start, &end)| &self.text[start..end]))
    }
}

pub fn reply(reply: &Reply<'_>, moves: &[Move]) -> String {
    let solution = reply.answer.ok().map(Answer::solution);
    let mut cells = Cells::new();
    if let Some(solution) = solution {
        add_solution(&mut cells, solution);
        cells.add_if_any(reply.recorded());
        cells.add_if_any(reply.agrees);
    } else {
        cells.skip_to("position");
        cells.add_if_any(reply.entry.map(|entry| position(&entry.text)));
        cells.skip_to("input_line");
    }
    cells.add_if_any(reply.line);
    cells.add_if_any(reply.answer.err());
    if !moves.is_empty() {
        add_analysis(&mut cells, reply.answer.ok().and_then(Answer::analysis), moves);
    }
    match solution.and_then(|solution| solution.value.chances()) {
        Some(chances) => [chances.win, chances.draw, chances.loss].iter().for_each(|chance| cells.add(chance)),
        None => (0..3).for_each(|_| cells.word("")),
    }
    cells.add_if_any(solution.and_then(|solution| solution.position.mover_mark()));
    reply.why.into_iter().flat_map(why_cells).for_each(|cell| cells.word(&cell));
    cells.into_row()
}

/// The columns from `game` to `seconds`.
fn add_solution(cells: &mut Cells, Solution { position: solved, value, nodes, elapsed, .. }: &Solution) {
    cells.add(solved.rules());
    cells.word(&position(solved));
    match solved.status() {
        Status::Over(winner) => {
            cells.word("over");
            cells.skip_to("winner");
            cells.add_if_any(winner);
            cells.skip_to("recorded");
        }
        Status::Ongoing(mover) => {
            cells.word("ongoing");
            cells.add(mover);
            cells.skip_to("proven");
            cells.add(value.is_proven());
            cells.word(value.outcome().map_or("unknown", Outcome::name));
            cells.add_if_any(value.score());
            cells.add_if_any(value.plies());
            cells.add(value.bounds().lower);
            cells.add(value.bounds().upper);
            cells.add_if_any(value.estimate());
            cells.add(nodes);
            cells.add(format_args!("{}.{:06}", elapsed.as_secs(), elapsed.subsec_micros()));
        }
    }
}

/// The columns `best` and `line`, and one for each of `moves`.
fn add_analysis(cells: &mut Cells, analysis: Option<&Analysis>, moves: &[Move]) {
    let line: Vec<_> = analysis.iter().flat_map(|analysis| &analysis.line).map(Move::to_string).collect();
    cells.add_if_any(line.first());
    cells.word(&line.join(" "));
    for &played in moves {
        let entry = analysis.and_then(|analysis| analysis.moves.iter().find(|entry| entry.played == played));
        match entry.map(|entry| entry.value).filter(Value::is_proven) {
            Some(value) if value.score().is_some() => cells.add_if_any(value.score()),
            proven => cells.add_if_any(proven.and_then(|value| value.outcome())),
        }
    }
}

/// Those of [`WHY_COLUMNS`].
pub fn why_cells(why: Option<&Rationale>) -> [String; 3] {
    why.map(|why| [why.kind.to_string(), position(&why.position), why.text.to_string()]).unwrap_or_default()
}
