//! `solve` and `analyze`

use anyhow::Result;
use claimeven::{Engine, Entry, Error, Precision, Value};

use crate::flags::{Format, Shared, precision};
use crate::report::{self, Answer, Reply};
use crate::source::{Source, answer_each};
use crate::{Verdict, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Find only win, draw or loss, scored 1, 0 and -1
    #[arg(long, short)]
    weak: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Position,
    EveryMove,
}

pub fn run(shared: &Shared, args: &Args, depth: Depth) -> Result<Verdict> {
    let (engine, source, precision) = (shared.engine()?, &args.source, precision(args.weak));
    let entries = source.entries(shared)?;
    let move_columns = if depth == Depth::EveryMove { engine.rules().moves() } else { Vec::new() };
    if shared.format == Format::Csv {
        terminal::print(&report::csv::header(&move_columns));
    }
    let work = |entry: &Entry| {
        let answer = answer(shared, source, &engine, entry, precision, depth);
        let agrees = answer
            .as_ref()
            .ok()
            .zip(entry.recorded)
            .and_then(|(answer, recorded)| agrees(answer.solution().value, recorded, precision));
        let reply = Reply { entry, line: source.line(entry), answer: answer.as_ref(), agrees, precision };
        let output = match shared.format {
            Format::Text => report::text::reply(&reply),
            Format::Json => report::json::reply(&reply),
            Format::Csv => report::csv::reply(&reply, &move_columns),
        };
        let fault = match &answer {
            Ok(answer) if agrees == Some(false) => Some(report::text::disagreement(entry, answer.solution().value)),
            Ok(_) => None,
            Err(error) => Some(error.to_string()),
        };
        (output, fault, answer.is_ok())
    };
    let mut separator = "";
    answer_each(&engine, entries, work, |entry, (output, fault, is_answer)| {
        if !output.is_empty() {
            terminal::print(&[separator, &output].concat());
            separator = if shared.format == Format::Text { "\n" } else { "" };
        }
        let Some(fault) = fault else { return Verdict::Fine };
        // JSON and CSV carry a refusal in the line's own record.
        if is_answer || shared.format == Format::Text {
            terminal::error(format_args!("{}: {fault}", source.place(entry)));
        }
        Verdict::Faulty
    })
}

fn answer(
    shared: &Shared,
    source: &Source,
    engine: &Engine,
    entry: &Entry,
    precision: Precision,
    depth: Depth,
) -> Result<Answer, Error> {
    let position = entry.position.as_ref().map_err(Error::clone)?;
    let limits =
        shared.limits(|| source.line(entry).map_or_else(|| "solving".to_owned(), |line| format!("line {line}")));
    match depth {
        Depth::Position => engine.solve(position, precision, &limits).map(Answer::Solution),
        Depth::EveryMove => engine.analyze(position, precision, &limits).map(Answer::Analysis),
    }
}

/// Whether a recorded score is right, if what was proven can tell.
pub fn agrees(value: Value, recorded: i32, precision: Precision) -> Option<bool> {
    let recorded = if precision == Precision::Weak { recorded.signum() } else { recorded };
    let is_possible = (value.bounds().lower..=value.bounds().upper).contains(&recorded);
    (value.is_proven() || !is_possible).then_some(is_possible)
}
