//! `solve` and `analyze`

use std::path::{Path, PathBuf};

use anyhow::Result;
use claimeven::proof::Proof;
use claimeven::{Engine, Entry, Error, Limits, Position, Precision, Solution, Value};

use crate::flags::{Format, Shared, precision};
use crate::report::{self, Answer, Reply, counted};
use crate::source::{Source, answer_each};
use crate::{Usage, Verdict, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Find only win, draw or loss, scored 1, 0 and -1
    #[arg(long, short)]
    weak: bool,
    /// For solve, on one position: keep a journal of the proof in this file, and go on from it after any kind of stop
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The nodes in one job, which is the most that a stop can lose [default: 30000000]
    #[arg(long, value_name = "NODES", requires = "checkpoint", value_parser = clap::value_parser!(u64).range(1..))]
    job_nodes: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Position,
    EveryMove,
}

pub fn run(shared: &Shared, args: &Args, depth: Depth) -> Result<Verdict> {
    let (engine, source, precision) = (shared.engine()?, &args.source, precision(args.weak));
    let mut entries = source.entries(shared)?;
    if args.checkpoint.is_some() {
        let first: Vec<_> = entries.by_ref().take(2).collect();
        if depth == Depth::EveryMove || first.len() > 1 {
            return Err(Usage(
                "a checkpoint serves solve on one position: give each position or move a file of its own",
            )
            .into());
        }
        entries = Box::new(first.into_iter());
    }
    let move_columns = if depth == Depth::EveryMove { engine.rules().moves() } else { Vec::new() };
    if shared.format == Format::Csv {
        terminal::print(&report::csv::header(&move_columns));
    }
    let work = |entry: &Entry| {
        let answer = answer(shared, args, &engine, entry, precision, depth);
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
    args: &Args,
    engine: &Engine,
    entry: &Entry,
    precision: Precision,
    depth: Depth,
) -> Result<Answer, Error> {
    let position = entry.position.as_ref().map_err(Error::clone)?;
    let limits =
        shared.limits(|| args.source.line(entry).map_or_else(|| "solving".to_owned(), |line| format!("line {line}")));
    match (depth, &args.checkpoint) {
        (Depth::Position, None) => engine.solve(position, precision, &limits).map(Answer::Solution),
        (Depth::Position, Some(path)) => resume(engine, position, args, path, &limits).map(Answer::Solution),
        (Depth::EveryMove, _) => engine.analyze(position, precision, &limits).map(Answer::Analysis),
    }
}

fn resume(engine: &Engine, position: &Position, args: &Args, path: &Path, limits: &Limits) -> Result<Solution, Error> {
    let proof = Proof::open(engine, position, precision(args.weak), path)?;
    let mut proof = args.job_nodes.into_iter().fold(proof, Proof::job_nodes);
    let tally = proof.tally(engine);
    if tally.proven + tally.split + tally.damaged > 0 {
        let damaged = if tally.damaged == 0 {
            String::new()
        } else {
            format!(", without {}", counted(tally.damaged, "damaged line"))
        };
        terminal::note(format_args!(
            "going on from {} in {}{damaged}",
            counted(tally.proven + tally.split, "job"),
            path.display()
        ));
    }
    engine.solve_resumably(&mut proof, limits)
}

/// Whether a recorded score is right, if what was proven can tell.
pub fn agrees(value: Value, recorded: i32, precision: Precision) -> Option<bool> {
    let recorded = if precision == Precision::Weak { recorded.signum() } else { recorded };
    let is_possible = (value.bounds().lower..=value.bounds().upper).contains(&recorded);
    (value.is_proven() || !is_possible).then_some(is_possible)
}
