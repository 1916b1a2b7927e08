//! What an experiment hands back.

use claimeven::Rules;
use serde_json::{Map, Value};

use super::chart::Chart;
use crate::report::csv;

pub struct Sheet {
    pub title: String,
    pub rules: Rules,
    /// How it was measured.
    pub method: String,
    /// The main figures, a sentence each.
    pub findings: Vec<String>,
    pub table: Table,
    pub charts: Vec<Chart>,
}

pub struct Table {
    pub columns: Vec<&'static str>,
    rows: Vec<Vec<Value>>,
}

impl Table {
    pub fn new(columns: &[&'static str]) -> Self {
        Self { columns: columns.to_vec(), rows: Vec::new() }
    }

    /// `row` is an array with a value for each column. Fractions are kept to five figures.
    pub fn push(&mut self, row: Value) {
        let short = |cell: &Value| match cell.as_f64() {
            Some(number) if cell.is_f64() && number.abs() >= 1e4 => (number.round() as i64).into(),
            Some(number) if cell.is_f64() => format!("{number:.4e}").parse().unwrap_or(number).into(),
            _ => cell.clone(),
        };
        self.rows.push(row.as_array().into_iter().flatten().map(short).collect());
    }

    /// The rows as text.
    pub fn cells(&self) -> impl Iterator<Item = Vec<String>> {
        let text = |cell: &Value| match cell {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            number => number.as_f64().map_or_else(|| number.to_string(), |number| number.to_string()),
        };
        self.rows.iter().map(move |row| row.iter().map(text).collect())
    }

    pub fn csv(&self) -> String {
        csv::row(&self.columns) + &self.cells().map(csv::row).collect::<String>()
    }

    pub fn records(&self) -> Vec<Map<String, Value>> {
        let record = |row: &Vec<Value>| self.columns.iter().map(|&name| name.to_owned()).zip(row.clone()).collect();
        self.rows.iter().map(record).collect()
    }
}
