//! A header, then one row a position, with the JSON record's fields and a column for each move.

use claimeven::search::Bound;
use claimeven::{Entry, Error, Move};
use serde_json::{Value, json};

use super::SearchResult;
use crate::report::csv;

const COLUMNS: &str = "game position status to_move winner algorithm eval depth best value bound is_score proven outcome \
    ending line nodes evaluations cutoffs table_hits researches passes simulations seconds recorded agrees input_line error";

pub fn header(moves: &[Move]) -> String {
    csv::row(COLUMNS.split(' ').map(str::to_owned).chain(moves.iter().map(|played| format!("move_{played}"))))
}

pub fn row(entry: &Entry, line: Option<u64>, answer: Result<&SearchResult, &Error>, moves: &[Move]) -> String {
    let mut record = match answer {
        Ok(answer) => json!(answer),
        Err(error) => json!({"position": entry.text, "error": error.to_string()}),
    };
    record["position"] = json!(csv::position(cell(&record["position"])));
    record["input_line"] = json!(line);
    let value = |played: Move| {
        let entry = answer.ok()?.report.moves.iter().find(|entry| entry.played == played)?;
        let sign = match entry.bound {
            Bound::Lower => ">=",
            Bound::Upper => "<=",
            _ => "",
        };
        Some(format!("{sign}{}", entry.value?))
    };
    let fields = COLUMNS.split(' ').map(|name| cell(&record[name]));
    csv::row(fields.chain(moves.iter().map(|&played| value(played).unwrap_or_default())))
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
