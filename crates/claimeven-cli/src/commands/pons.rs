//! `pons`: the line format of Pascal Pons's solver.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use claimeven::{Book, Engine, Entry, Limits, Position, Precision, Reader, Value};

use crate::batch::answer_each;
use crate::flags::{Shared, precision};
use crate::source::{is_at_hand, read};
use crate::{Verdict, terminal};

/// The score of a column that cannot be played.
const FULL: i32 = -1000;

#[derive(clap::Args)]
pub struct Args {
    /// Score every column, with -1000 for a full one
    #[arg(short, long)]
    analyze: bool,
    /// Give the sign of the score alone
    #[arg(short, long)]
    weak: bool,
    /// Add the nodes and microseconds to each line
    #[arg(long)]
    stats: bool,
    /// An opening book; one that claimeven cannot use is passed over
    #[arg(short = 'b', value_name = "FILE")]
    their_book: Option<PathBuf>,
    /// Read this file instead of standard input
    #[arg(long, short, value_name = "FILE", default_value = "-", hide_default_value = true)]
    input: PathBuf,
}

/// A position's answer, as this format gives it.
pub struct Scores {
    /// `None` if a limit came before the proof.
    pub scores: Option<Vec<i32>>,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// The score of `position`, or with `analyze` that of each column.
pub fn scores(
    engine: &Engine,
    position: &Position,
    analyze: bool,
    precision: Precision,
    limits: &Limits,
) -> Result<Scores> {
    let score = |value: Value| value.is_proven().then(|| value.bounds().lower);
    let (scores, solution) = if analyze {
        let analysis = engine.analyze_moves(position, precision, limits)?;
        let score = |column| {
            analysis.moves.iter().find(|entry| entry.played == column).map_or(Some(FULL), |entry| score(entry.value))
        };
        (engine.rules().moves().into_iter().map(score).collect(), analysis.solution)
    } else {
        let solution = engine.solve(position, precision, limits)?;
        (score(solution.value).map(|score| vec![score]), solution)
    };
    Ok(Scores { scores, nodes: solution.nodes, elapsed: solution.elapsed })
}

/// The moves, with nothing at all for the start.
pub fn moves(position: &Position) -> String {
    Some(position.to_string()).filter(|text| text != "-").unwrap_or_default()
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let (rules, mut options) = (shared.rules(), shared.options()?);
    if let Some(path) = args.their_book.as_ref().filter(|_| !shared.no_book) {
        match Book::open_within(path, &options) {
            Ok(book) => options = options.book(book),
            Err(cause) => terminal::note(format_args!("going on without {cause}")),
        }
    }
    let engine = Engine::new(&rules, options)?;
    let entries = read(&args.input, Reader::new(&rules, shared.notation()).blank_is_start())?;
    let answer = |entry: &Entry| -> Result<String> {
        let position = entry.position.clone()?;
        let limits = shared.limits(format!("line {}", entry.line));
        let Scores { scores, nodes, elapsed } =
            scores(&engine, &position, args.analyze, precision(args.weak), &limits)?;
        let scores = scores.context("stopped before the score was proven")?;
        // The answer repeats the position as the caller wrote it, unless that would split into several fields.
        let is_one_field = entry.text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let mut fields = vec![if is_one_field { entry.text.clone() } else { moves(&position) }];
        fields.extend(scores.iter().map(i32::to_string));
        fields.extend(args.stats.then(|| format!("{nodes} {}", elapsed.as_micros())));
        Ok(fields.join(" ") + "\n")
    };
    answer_each(&engine, entries, is_at_hand(&args.input), answer, |entry, line| {
        // A caller waits for a line, so a refusal prints an empty one.
        terminal::print(line.as_deref().unwrap_or("\n"));
        let Err(cause) = line else { return Verdict::Fine };
        terminal::error(format_args!("line {}: {cause}", entry.line));
        Verdict::Faulty
    })
}
