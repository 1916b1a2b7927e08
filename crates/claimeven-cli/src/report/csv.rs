//! A header, then one row a position.

use claimeven::coach::Rationale;
use claimeven::{Move, Status};
pub use claimeven::{csv_position as position, csv_row as row};
use csv::{ReaderBuilder, Writer};
use serde::Serialize;

use super::Reply;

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

pub fn reply(reply: &Reply<'_>, moves: &[Move]) -> String {
    let mut cells: Vec<_> = COLUMNS.iter().map(|name| cell(reply, name).unwrap_or_default()).collect();
    if !moves.is_empty() {
        let analysis = reply.answer.ok().and_then(|answer| answer.analysis());
        let value = |played| {
            let value = analysis?.moves.iter().find(|entry| entry.played == played)?.value;
            let outcome = || value.outcome().filter(|_| value.is_proven()).map(|outcome| outcome.to_string());
            value.score().map(|score| score.to_string()).or_else(outcome)
        };
        let line: Vec<_> = analysis.iter().flat_map(|analysis| &analysis.line).map(Move::to_string).collect();
        cells.extend([line.first().cloned().unwrap_or_default(), line.join(" ")]);
        cells.extend(moves.iter().map(|&played| value(played).unwrap_or_default()));
    }
    let chances = reply.answer.ok().and_then(|answer| answer.solution().value.chances());
    cells.extend(chances.map(|it| [it.win, it.draw, it.loss].map(|chance| chance.to_string())).unwrap_or_default());
    let mark = reply.answer.ok().and_then(|answer| answer.solution().position.mover_mark());
    cells.push(mark.unwrap_or_default().to_owned());
    cells.extend(reply.why.into_iter().flat_map(why_cells));
    row(cells)
}

/// Those of [`WHY_COLUMNS`].
pub fn why_cells(why: Option<&Rationale>) -> [String; 3] {
    why.map(|why| [why.kind.to_string(), position(&why.position), why.text.to_string()]).unwrap_or_default()
}

fn cell(reply: &Reply<'_>, name: &str) -> Option<String> {
    let solution = match (reply.answer, name) {
        (_, "input_line") => return Some(reply.line?.to_string()),
        (Err(_), "position") => return Some(position(&reply.entry?.text)),
        (Err(error), "error") => return Some(error.to_string()),
        (answer, _) => answer.ok()?.solution(),
    };
    let value = solution.value;
    Some(match (name, solution.position.status()) {
        ("game", _) => solution.position.rules().to_string(),
        ("position", _) => position(&solution.position),
        ("recorded", _) => reply.recorded()?.to_string(),
        ("agrees", _) => reply.agrees?.to_string(),
        ("status", Status::Over(_)) => "over".to_owned(),
        ("winner", Status::Over(winner)) => winner?.to_string(),
        (_, Status::Over(_)) => return None,
        ("status", _) => "ongoing".to_owned(),
        ("to_move", Status::Ongoing(mover)) => mover.to_string(),
        ("proven", _) => value.is_proven().to_string(),
        ("outcome", _) => value.outcome().map_or("unknown".to_owned(), |outcome| outcome.to_string()),
        ("score", _) => value.score()?.to_string(),
        ("plies", _) => value.plies()?.to_string(),
        ("lower", _) => value.bounds().lower.to_string(),
        ("upper", _) => value.bounds().upper.to_string(),
        ("estimate", _) => value.estimate()?.to_string(),
        ("nodes", _) => solution.nodes.to_string(),
        ("seconds", _) => format!("{:.6}", solution.elapsed.as_secs_f64()),
        _ => return None,
    })
}
