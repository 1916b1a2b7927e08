//! `grade`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use claimeven::players::{Attempt, Exam, Grade, Rates};
use claimeven::{Engine, Limits};
use serde::Serialize;

use super::r#match::entrant::{self, EngineArgs};
use super::r#match::listing::Listing;
use crate::flags::{Format, Shared, duration};
use crate::output::{Output, Overwrite, Records};
use crate::report::{self, counted};
use crate::{Verdict, interrupt, terminal};

const EXAMPLES: &str = "\
Examples:
  claimeven grade level:6
  claimeven grade \"ugi:./my-engine\" --failed failed.txt
  claimeven analyze --input failed.txt";

const FAILURES: Records = Records { noun: "position", begins: |line| line.contains(". Best: ").then_some(true) };

#[derive(clap::Args)]
#[command(mut_arg("force", |force| force.requires("failed")), after_help = format!("{}\n\n{EXAMPLES}", entrant::HELP))]
pub struct Args {
    /// The player to mark
    player: String,
    /// The number of positions, a third from each phase of the game
    #[arg(long, short = 'n', value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    positions: u64,
    /// Take the positions from this file, one a line, or from standard input with -
    #[arg(long, short, value_name = "FILE", conflicts_with = "positions")]
    input: Option<PathBuf>,
    #[command(flatten)]
    listing: Listing,
    /// Write the positions without a perfect move to this file, which `analyze --input` reads
    #[arg(long, value_name = "FILE")]
    failed: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Leave out a position whose moves are not all proven in this time [default: 30 million nodes]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    proof_time: Option<Duration>,
    #[command(flatten)]
    engines: EngineArgs,
}

#[derive(Serialize)]
struct GradeHeading {
    game: String,
    player: String,
    phase: &'static str,
}

#[derive(Serialize)]
struct GradeRow<'a> {
    #[serde(flatten)]
    heading: GradeHeading,
    #[serde(flatten)]
    rates: &'a Rates,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let positions = args.input.as_ref().map(|path| args.listing.positions(shared, path)).transpose()?;
    let shared =
        &positions.as_ref().map_or_else(|| shared.clone(), |positions| shared.with_rules(positions[0].rules()));
    let mut entrant = args.engines.entrant(&shared.rules(), &args.player, 1)?;
    let limits = terminal::watching(Limits::none().cancel(interrupt::switch().clone()), "solving");
    let proof =
        args.proof_time.map_or_else(|| limits.clone().nodes(Exam::PROOF_NODES), |time| limits.clone().time(time));
    let mut exam = Exam::new().count(args.positions).seed(shared.seed()).proof(proof);
    if let Some(positions) = positions {
        exam = exam.positions(positions);
    }
    let engine = Arc::new(Engine::new(&shared.rules(), shared.options_beside(entrant.strategy(), 1)?)?);
    let mut player = entrant.seat(&engine)?;
    let mut file = args.failed.as_ref().map(|path| Output::create(path, &FAILURES, &args.overwrite)).transpose()?;

    let name = entrant.to_string();
    let (mut marked, mut failed) = (0, 0_u64);
    let mut written = Ok(());
    let show = |marked: u64, failed| terminal::show(format!("{marked} marked, {failed} without a perfect move"));
    show(0, 0);
    let grade = exam.run(&engine, &mut *player, &shared.limits("thinking"), |attempt| {
        (marked, failed) = (marked + 1, failed + u64::from(!attempt.perfect));
        if let Some(reason) = &attempt.reason {
            terminal::note(format_args!("{name} forfeits at {}: {reason}", attempt.position));
        }
        if let Some(file) = file.as_mut().filter(|_| !attempt.perfect && written.is_ok()) {
            written = file.write(&failure(attempt));
        }
        show(marked, failed);
    })?;

    let heading = |phase, player| GradeHeading { game: engine.rules().to_string(), player, phase };
    terminal::print(&match shared.format {
        Format::Text => format!("{name}: {}\n\n{}", engine.rules().description(), table(&grade)),
        Format::Json => {
            let line = |(phase, rates)| report::json::line(&GradeRow { heading: heading(phase, name.clone()), rates });
            phases(&grade).map(line).concat()
        }
        Format::Csv => report::csv::table(&phases(&grade).map(|(phase, rates)| (heading(phase, name.clone()), rates))),
    });
    written.and_then(|()| file.map_or(Ok(()), Output::finish))?;
    if let Some(path) = args.failed.as_ref().filter(|_| shared.format == Format::Text) {
        terminal::print(&format!(
            "{} holds the {} without a perfect move.\n",
            path.display(),
            counted(failed, "position")
        ));
    }
    Ok(Verdict::Fine)
}

fn phases(grade: &Grade) -> [(&'static str, &Rates); 4] {
    [("opening", &grade.opening), ("middle", &grade.middle), ("end", &grade.end), ("all", &grade.all)]
}

/// A position, with what went wrong in a comment.
fn failure(attempt: &Attempt) -> String {
    let Attempt { position, outcome, outcome_after, .. } = attempt;
    let deed = match attempt.played {
        Some(played) if attempt.good => format!("played {played}: still a {outcome} but not the best"),
        Some(played) => format!("played {played}: a {outcome} becomes a {outcome_after}"),
        None if attempt.reason.is_some() => "forfeited".to_owned(),
        None => format!("resigned with a {outcome}"),
    };
    let best: Vec<_> = attempt.best.iter().map(ToString::to_string).collect();
    format!("{position}  # {deed}. Best: {}\n", best.join(" "))
}

fn table(grade: &Grade) -> String {
    let mut rows = vec![
        ["phase", "positions", "perfect", "95% interval", "random", "good", "95% interval", "random"]
            .map(str::to_owned)
            .to_vec(),
    ];
    for (phase, rates) in phases(grade) {
        let percent = |rate: f64| format!("{:.1}%", 100.0 * rate);
        let cells = |rate: Option<f64>, low: f64, high: f64, random: Option<f64>| match rate.zip(random) {
            Some((rate, random)) => {
                [percent(rate), format!("{:.1} to {:5.1}", 100.0 * low, 100.0 * high), percent(random)]
            }
            None => Default::default(),
        };
        let perfect = cells(rates.perfect, rates.perfect_low, rates.perfect_high, rates.random_perfect);
        let good = cells(rates.good, rates.good_low, rates.good_high, rates.random_good);
        rows.push([&[phase.to_owned(), rates.positions.to_string()][..], &perfect, &good].concat());
    }
    let mut text = report::aligned(&rows, 1);
    text += "\nA perfect move has the best value. A good one keeps the outcome. Random is a random mover's share.\n";
    if let Some((good, random)) = grade.all.critical_good.zip(grade.all.critical_random_good) {
        let [good, low, high, random] =
            [good, grade.all.critical_good_low, grade.all.critical_good_high, random].map(|rate| 100.0 * rate);
        let count = counted(grade.all.critical, "position");
        text += &format!(
            "Good in the {count} where the outcome is at stake: {good:.1}% ({low:.1} to {high:.1}), random {random:.1}%.\n"
        );
    }
    if grade.all.indifferent > 0 {
        text += &format!("Left out as every move is as good: {}.\n", counted(grade.all.indifferent, "position"));
    }
    if grade.all.forfeits > 0 {
        text += &format!("It gave no legal move in {}.\n", counted(grade.all.forfeits, "position"));
    }
    if grade.all.unproven_moves > 0 {
        text += &(report::unproven_moves("It", grade.all.unproven_moves) + "\n");
    }
    if grade.all.unproven > 0 {
        let count = counted(grade.all.unproven, "position");
        text += &format!("Left out as too hard to prove: {count}. --proof-time allows more.\n");
    }
    text
}
