//! `bench`

mod peer;

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use claimeven::bench::{self, Play};
use claimeven::{Engine, Position, Status};
use serde::Serialize;

use super::pons::{Scores, scores};
use crate::flags::{Shared, duration, precision, range};
use crate::source::{Entries, Source};
use crate::{Verdict, interrupt, report, terminal};
use peer::{Peer, PeerAnswer};

/// Without `--time`, a peer may take this many times as long as claimeven did.
const SLOWEST_PEER: u32 = 1000;

#[derive(clap::Args)]
#[command(after_help = "\
With no positions, --game or --peer, it solves a fixed workload and prints the node signature.
Unless told otherwise, bench uses one thread and no book.")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Solve this many seeded openings
    #[arg(long, value_name = "N", conflicts_with_all = ["positions", "input"], value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    random: Option<u32>,
    /// The openings' lengths
    #[arg(long, value_name = "MIN-MAX", default_value = "6-11", requires = "random", value_parser = range)]
    plies: RangeInclusive<u32>,
    /// Make the openings of mostly perfect moves
    #[arg(long, requires = "random")]
    well_played: bool,
    /// Make the openings of moves that do not let the opponent win at once
    #[arg(long, requires = "random", conflicts_with = "well_played")]
    careful: bool,
    /// Take only the first N positions
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// Race a command that speaks Pons's line format; may be repeated
    #[arg(long, value_name = "COMMAND")]
    peer: Vec<String>,
    /// How long a peer may take to start, and to overrun its time: --time, or else 1000 times claimeven's
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = duration)]
    grace: Duration,
    /// Score every column, as a peer does with -a
    #[arg(long, short)]
    analyze: bool,
    /// Find only win, draw or loss
    #[arg(long, short)]
    weak: bool,
    /// Use the built-in book
    #[arg(long, conflicts_with = "no_book")]
    with_book: bool,
}

/// One solver's work on one game.
#[derive(Serialize)]
struct BenchRow {
    solver: String,
    game: String,
    positions: u64,
    /// Those that `--time` stopped. They count with the time that they took.
    unsolved: u64,
    seconds: f64,
    mean_seconds: f64,
    worst_seconds: f64,
    nodes: Option<u64>,
    /// This solver's time over claimeven's.
    ratio: Option<f64>,
    signature: Option<u64>,
}

/// What one solver spent on one position.
#[derive(Clone, Copy)]
struct Cost {
    elapsed: Duration,
    nodes: Option<u64>,
    is_solved: bool,
}

impl BenchRow {
    fn new(solver: &str, game: impl ToString) -> Self {
        let (solver, game) = (solver.to_owned(), game.to_string());
        Self {
            solver,
            game,
            positions: 0,
            unsolved: 0,
            seconds: 0.0,
            mean_seconds: 0.0,
            worst_seconds: 0.0,
            nodes: Some(0),
            ratio: None,
            signature: None,
        }
    }

    fn add(&mut self, Cost { elapsed, nodes, is_solved }: Cost) {
        self.positions += 1;
        self.unsolved += u64::from(!is_solved);
        self.seconds += elapsed.as_secs_f64();
        self.mean_seconds = self.seconds / self.positions as f64;
        self.worst_seconds = self.worst_seconds.max(elapsed.as_secs_f64());
        self.nodes = self.nodes.zip(nodes).map(|(sum, nodes)| sum.saturating_add(nodes));
    }
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let mut rows = Vec::new();
    let is_custom = args.source.is_given() || args.random.is_some() || shared.game.is_some() || !args.peer.is_empty();
    let result = if is_custom { race(shared, args, &mut rows) } else { signature(shared, &mut rows) };
    if rows.iter().any(|row| row.positions > 0) {
        report::print(shared.format, &rows, || table(&rows));
    }
    result
}

fn signature(shared: &Shared, rows: &mut Vec<BenchRow>) -> Result<Verdict> {
    let mut total = BenchRow::new("claimeven", "all");
    let signature = interrupt::idle(|| {
        bench::signature(&shared.resources(), |rules, solutions| {
            let mut row = BenchRow::new("claimeven", rules);
            for solution in solutions {
                let cost = Cost { elapsed: solution.elapsed, nodes: Some(solution.nodes), is_solved: true };
                row.add(cost);
                total.add(cost);
            }
            rows.push(row);
        })
    })?;
    rows.push(BenchRow { signature: Some(signature), ..total });
    Ok(Verdict::Fine)
}

/// Each position goes to every solver in turn, so that changes in the machine's load affect all alike.
fn race(shared: &Shared, args: &Args, rows: &mut Vec<BenchRow>) -> Result<Verdict> {
    let (shared, entries) = args.source.entries_of_one_game(shared)?;
    let shared = &shared;
    let rules = shared.rules();
    let precision = precision(args.weak);
    let options =
        if args.with_book || shared.book.is_some() { shared.options()? } else { shared.resources().no_book() };
    let engine = Engine::new(&rules, options.threads(shared.threads.unwrap_or(1)))?;
    let workload = interrupt::idle(|| workload(shared, args, entries))?;
    let start = |command: &String| Peer::start(command, &rules, args.analyze, args.grace);
    let mut peers = args.peer.iter().map(start).collect::<Result<Vec<_>>>()?;
    rows.extend(
        std::iter::once("claimeven")
            .chain(args.peer.iter().map(String::as_str))
            .map(|solver| BenchRow::new(solver, &rules)),
    );

    let mut verdict = Verdict::Fine;
    for (index, (position, recorded)) in workload.iter().enumerate() {
        let label = format!("position {} of {}", index + 1, workload.len());
        let Scores { scores: ours, nodes, elapsed } =
            scores(&engine, position, args.analyze, precision, &shared.limits(label.clone()))?;
        let mut costs = vec![Cost { elapsed, nodes: Some(nodes), is_solved: ours.is_some() }];
        let ours = ours.unwrap_or_default();
        let mismatch = |who: &str, theirs: &[i32]| {
            // A peer may answer a weak question with more than the sign.
            let same = |(ours, theirs): (&i32, &i32)| ours == theirs || (args.weak && *ours == theirs.signum());
            (!ours.iter().zip(theirs).all(same)).then(|| format!("{who} has {theirs:?}, and claimeven {ours:?}"))
        };
        let mut faults =
            Vec::from_iter(recorded.filter(|_| !args.analyze).and_then(|score| mismatch("the input", &[score])));
        for (peer, command) in peers.iter_mut().zip(&args.peer) {
            terminal::show(format!("{label}: {command}"));
            match peer.ask(position, shared.time.unwrap_or(elapsed.saturating_mul(SLOWEST_PEER)))? {
                PeerAnswer::Scores(reply) => {
                    faults.extend(mismatch(command, &reply.scores));
                    costs.push(Cost { elapsed: reply.elapsed, nodes: reply.nodes, is_solved: true });
                }
                PeerAnswer::Rejected => faults.push(format!("{command} rejected it, so it is timed for no solver")),
                PeerAnswer::Late(elapsed) if shared.time.is_some() => {
                    costs.push(Cost { elapsed, nodes: None, is_solved: false });
                }
                PeerAnswer::Late(elapsed) => bail!(
                    "{command} gave no answer to {position} within {}: allow more with --grace, or set --time",
                    terminal::time(elapsed)
                ),
                PeerAnswer::Interrupted => break,
            }
        }
        for fault in faults {
            terminal::error(format_args!("position {position}: {fault}"));
            verdict = Verdict::Faulty;
        }
        // The rows can be compared only if they cover the same positions.
        if costs.len() == rows.len() {
            rows.iter_mut().zip(costs).for_each(|(row, cost)| row.add(cost));
            let own_seconds = rows[0].seconds;
            rows[1..].iter_mut().for_each(|row| row.ratio = Some(row.seconds / own_seconds));
        }
        if interrupt::switch().is_cancelled() {
            break;
        }
    }
    Ok(verdict)
}

/// The positions, each with its recorded score if it has one.
fn workload(shared: &Shared, args: &Args, entries: Entries<'_>) -> Result<Vec<(Position, Option<i32>)>> {
    let (rules, first) = (shared.rules(), args.first.unwrap_or(usize::MAX));
    if let Some(count) = args.random {
        let adviser = args.well_played.then(|| Engine::new(&rules, shared.resources())).transpose()?;
        let play = adviser.as_ref().map_or(if args.careful { Play::Careful } else { Play::Random }, Play::Strong);
        let openings = bench::openings(&rules, first.min(count as usize), args.plies.clone(), play, shared.seed())?;
        return Ok(openings.into_iter().map(|position| (position, None)).collect());
    }
    let mut workload = Vec::new();
    for entry in entries.take(first) {
        let entry = entry?;
        let position = entry.position.clone().with_context(|| args.source.place(&entry))?;
        if let Status::Over(_) = position.status() {
            bail!("{}: the game is over, so there is nothing to time", args.source.place(&entry));
        }
        workload.push((position, entry.recorded));
    }
    if workload.is_empty() {
        bail!("there is no position to time");
    }
    Ok(workload)
}

fn table(rows: &[BenchRow]) -> String {
    let time = |seconds| terminal::time(Duration::from_secs_f64(seconds));
    let mut cells =
        vec![["solver", "game", "positions", "time", "mean", "worst", "nodes", "ratio"].map(str::to_owned).to_vec()];
    cells.extend(rows.iter().map(|row| {
        let nodes = row.nodes.map_or(String::new(), |nodes| nodes.to_string());
        let ratio = row.ratio.map_or(String::new(), |ratio| format!("{ratio:.2}"));
        let [total, mean, worst] = [row.seconds, row.mean_seconds, row.worst_seconds].map(time);
        vec![row.solver.clone(), row.game.clone(), row.positions.to_string(), total, mean, worst, nodes, ratio]
    }));
    if rows.iter().all(|row| row.ratio.is_none()) {
        cells.iter_mut().for_each(|row| drop(row.pop()));
    }
    let signature =
        rows.iter().find_map(|row| row.signature).map_or(String::new(), |nodes| format!("\nsignature {nodes}\n"));
    let stopped = |row: &BenchRow| format!("\n{}: {} stopped before a proof\n", row.solver, row.unsolved);
    let unsolved: String = rows.iter().filter(|row| row.unsolved > 0).map(stopped).collect();
    report::aligned(&cells, 2) + &signature + &unsolved
}
