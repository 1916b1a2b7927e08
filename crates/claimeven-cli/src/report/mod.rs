//! Results as text, JSON and CSV.

pub mod csv;
pub mod json;
pub mod text;

use claimeven::coach::Rationale;
use claimeven::{Analysis, Entry, Error, Outcome, Precision, Solution};
use serde::Serialize;

use crate::flags::Format;
use crate::terminal;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Solution(Solution),
    Analysis(Analysis),
}

impl Answer {
    pub fn solution(&self) -> &Solution {
        match self {
            Self::Solution(solution) => solution,
            Self::Analysis(analysis) => &analysis.solution,
        }
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        match self {
            Self::Solution(_) => None,
            Self::Analysis(analysis) => Some(analysis),
        }
    }
}

/// Everything there is to say about one line of input.
pub struct Reply<'a> {
    /// The line itself, unless the position was not read from anywhere.
    pub entry: Option<&'a Entry>,
    /// Its number, if it came from a file.
    pub line: Option<u64>,
    pub answer: Result<&'a Answer, &'a Error>,
    /// Whether the entry's recorded score is right.
    pub agrees: Option<bool>,
    pub precision: Precision,
    /// If it was asked for: why the position is won, if that is known.
    pub why: Option<Option<&'a Rationale>>,
}

impl<'a> Reply<'a> {
    pub fn of(answer: &'a Answer, precision: Precision) -> Self {
        Self { entry: None, line: None, answer: Ok(answer), agrees: None, precision, why: None }
    }

    /// The score or the outcome that came with the position.
    fn recorded(&self) -> Option<i32> {
        self.entry.and_then(|entry| entry.recorded.or(entry.recorded_outcome.map(Outcome::sign)))
    }
}

/// Prints flat `rows` as JSON or CSV, or else `text`.
pub fn print(format: Format, rows: &[impl Serialize], text: impl FnOnce() -> String) {
    terminal::print(&match format {
        Format::Text => text(),
        Format::Json => rows.iter().map(json::line).collect(),
        Format::Csv => csv::table(rows),
    });
}

/// "1 move", "2 moves".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Says that a player who seeks proofs had to guess.
pub fn unproven_moves(player: &str, count: u64) -> String {
    format!("{player} made {} by estimate, with no time to prove it best.", counted(count, "move"))
}

/// A table whose first `left` columns are aligned left, and the others right.
pub fn aligned(rows: &[Vec<String>], left: usize) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let pad = |(column, cell): (usize, &String)| {
        if column < left { format!("{cell:<0$}", width(column)) } else { format!("{cell:>0$}", width(column)) }
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n")
        .collect()
}
