//! `solve` and `analyze`

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

use anyhow::Result;
use claimeven::proof::Proof;
use claimeven::{Engine, Entry, Error, Limits, Move, Precision, Progress, Solution, coach};

use super::review::{why, words};
use super::{certify, cost};
use crate::batch::answer_each;
use crate::flags::{Format, Shared, precision};
use crate::output::Overwrite;
use crate::report::{self, Answer, Reply, counted};
use crate::source::{Entries, Source, by_rules};
use crate::{Usage, Verdict, interrupt, terminal};

/// An analysis that has run for this long names its best move without waiting for the other moves.
const SLOW_ANALYSIS: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Find only win, draw or loss, scored 1, 0 and -1
    #[arg(long, short)]
    weak: bool,
}

/// The flags that only `solve` has.
#[derive(clap::Args, Default)]
pub struct Proofs {
    /// For one position: keep a journal of the proof in this file, and go on from it after any kind of stop
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The most nodes in one job, and so the most that a stop can lose [default: 30000000]
    #[arg(long, value_name = "NODES", requires = "checkpoint", value_parser = clap::value_parser!(u64).range(1..), hide_short_help = true)]
    job_nodes: Option<u64>,
    /// For one position: also write a proof of the answer to this file, which `claimeven-check` and `verify` check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Replace the certificate's file even if it holds something else
    #[arg(long, requires = "certificate", hide_short_help = true)]
    force: bool,
    /// Do not solve, but estimate the nodes and core-hours that it would take, by sampling for --time [default: 2min]
    #[arg(long, conflicts_with_all = ["checkpoint", "certificate", "scored", "threads"], hide_short_help = true)]
    estimate_cost: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Position,
    BestMove,
    EveryMove,
}

/// What is asked of each position.
#[derive(Clone, Copy)]
pub struct Question {
    pub depth: Scope,
    pub why: bool,
}

pub fn run(shared: &Shared, args: &Args, proofs: &Proofs, question: Question) -> Result<Verdict> {
    if proofs.estimate_cost {
        return cost::run(shared, &args.source, precision(args.weak));
    }
    let mut entries = args.source.entries(shared)?;
    if proofs.checkpoint.is_some() || proofs.certificate.is_some() {
        let first: Vec<_> = interrupt::idle(|| entries.by_ref().take(2).collect());
        if first.len() > 1 {
            let file = if proofs.checkpoint.is_some() { "checkpoint" } else { "certificate" };
            return Err(Usage(format!("a {file} serves one position: give each a file of its own")).into());
        }
        if let Some(path) = &proofs.certificate {
            let position = first.first().and_then(|entry| entry.as_ref().ok()?.position.as_ref().ok());
            let overwrite = Overwrite { force: proofs.force };
            certify::prepare(path, position, precision(args.weak), proofs.checkpoint.as_deref(), overwrite)?;
        }
        entries = Box::new(first.into_iter());
    }
    let mut output = Printed::default();
    by_rules(shared, entries, |shared, entries| answer_all(shared, args, proofs, question, entries, &mut output))
}

/// What has been printed so far.
#[derive(Default)]
struct Printed {
    /// The moves that the header of the CSV has a column for.
    move_columns: Option<Vec<Move>>,
    /// What to print before the next answer.
    separator: &'static str,
}

fn answer_all(
    shared: &Shared,
    args: &Args,
    proofs: &Proofs,
    Question { depth, why }: Question,
    entries: Entries<'_>,
    printed: &mut Printed,
) -> Result<Verdict> {
    let (options, spare_memory) = match proofs.certificate {
        Some(_) => shared.options()?.split_memory(0.5)?,
        None => (shared.options()?, 0),
    };
    let engine = Engine::new(&shared.rules(), options)?;
    let source = &args.source;
    let precision = precision(args.weak);
    let moves =
        if depth != Scope::Position && shared.format == Format::Csv { engine.rules().moves() } else { Vec::new() };
    let move_columns = &*printed.move_columns.get_or_insert_with(|| {
        if shared.format == Format::Csv {
            terminal::print(&report::csv::header(&moves, why));
        }
        moves.clone()
    });
    if !moves.iter().all(|played| move_columns.contains(played)) {
        return Err(Usage(
            "the file's games have different moves, which do not fit one table: use --format json".into(),
        )
        .into());
    }
    let work = |entry: &Entry| {
        let mut rationale = None;
        let answer = answer(shared, args, proofs, &engine, entry, precision, depth).and_then(|answer| {
            let Solution { position, value, .. } = answer.solution();
            if why && value.outcome().is_some() {
                rationale = coach::why(&engine, position, &shared.limits("explaining"))?;
            }
            Ok(answer)
        });
        let agrees = answer.as_ref().ok().and_then(|answer| entry.agrees(answer.solution().value, precision));
        let (line, why) = (source.line(entry), why.then_some(rationale.as_ref()));
        let reply = Reply { entry: Some(entry), line, answer: answer.as_ref(), agrees, precision, why };
        let output = match shared.format {
            Format::Text => report::text::reply(&reply) + &why_text(&reply),
            Format::Json => report::json::reply(&reply),
            Format::Csv => report::csv::reply(&reply, move_columns),
        };
        let fault = match &answer {
            Ok(answer) if agrees == Some(false) => Some(report::text::disagreement(entry, answer.solution().value)),
            Ok(_) => None,
            Err(error) => Some(error.to_string()),
        };
        let solution = answer.as_ref().ok().filter(|_| proofs.certificate.is_some()).map(|it| it.solution().clone());
        (output, fault, answer.is_ok(), solution)
    };
    let separator = &mut printed.separator;
    let mut to_prove = None;
    let verdict =
        answer_each(&engine, entries, source.is_at_hand(), work, |entry, (output, fault, is_answer, solution)| {
            to_prove = solution;
            if !output.is_empty() {
                terminal::print(separator);
                terminal::print(&output);
                *separator = if shared.format == Format::Text { "\n" } else { "" };
            }
            let Some(fault) = fault else { return Verdict::Fine };
            // JSON and CSV carry a refusal in the line's own record.
            if is_answer || shared.format == Format::Text {
                terminal::error(format_args!("{}: {fault}", source.place(entry)));
            }
            Verdict::Faulty
        })?;
    if let Some((solution, path)) = to_prove.zip(proofs.certificate.as_ref()) {
        let limits = shared.limits("proving");
        let certificate = engine.certify(&solution, precision, spare_memory, &limits)?;
        drop(engine);
        certify::save(&certificate, path, &solution.position, precision, Overwrite { force: proofs.force })?;
    }
    Ok(verdict)
}

/// What `--why` adds to the text.
fn why_text(reply: &Reply<'_>) -> String {
    let (Some(rationale), Ok(answer)) = (reply.why, reply.answer) else { return String::new() };
    format!("\n{}", why::of_position(&answer.solution().position, rationale))
}

fn answer(
    shared: &Shared,
    args: &Args,
    proofs: &Proofs,
    engine: &Engine,
    entry: &Entry,
    precision: Precision,
    depth: Scope,
) -> Result<Answer, Error> {
    let position = entry.position.as_ref().map_err(Error::clone)?;
    let limits = match args.source.line(entry) {
        Some(line) => shared.limits(format!("line {line}")),
        None if depth == Scope::EveryMove => shared.quiet_limits().on_progress(announcer(args.source.place(entry))),
        None => shared.limits("solving"),
    };
    match (depth, &proofs.checkpoint) {
        (Scope::Position, None) => engine.solve(position, precision, &limits).map(Answer::Solution),
        (Scope::Position, Some(path)) => {
            resume(engine, Proof::open(engine, position, precision, path)?, proofs, path, &limits).map(Answer::Solution)
        }
        (Scope::BestMove, _) => engine.analyze_best(position, precision, &limits).map(Answer::Analysis),
        (Scope::EveryMove, _) => engine.analyze(position, precision, &limits).map(Answer::Analysis),
    }
}

/// Reports the analysis of the position at `place`. If that is slow, it names the best move as soon as one is proven.
fn announcer(place: String) -> impl Fn(&Progress) + Send + Sync {
    let announced = Once::new();
    move |progress| {
        if !progress.turn.is_empty() && progress.elapsed >= SLOW_ANALYSIS {
            let (noun, turn) = (if progress.turn.len() > 1 { "turn" } else { "move" }, words::moves(&progress.turn));
            let rest = "The other moves are being valued, which --best leaves out";
            announced.call_once(|| terminal::note(format_args!("{place}: the {noun} {turn} is proven best. {rest}")));
        }
        terminal::report_search("solving", progress);
    }
}

fn resume(engine: &Engine, mut proof: Proof, proofs: &Proofs, path: &Path, limits: &Limits) -> Result<Solution, Error> {
    if let Some(nodes) = proofs.job_nodes {
        proof = proof.job_nodes(nodes);
    }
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
