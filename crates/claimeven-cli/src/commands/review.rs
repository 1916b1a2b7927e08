//! `review`

mod findings;
pub mod games;
mod summary;
pub mod text;
pub mod why;
pub mod words;

use std::time::Duration;

use anyhow::Result;
use claimeven::coach::{self, Judgement, Line, Review, Summary};
use claimeven::{Entry, Error, Value};
use clap::error::ErrorKind;

use crate::batch::answer_each;
use crate::flags::{Format, Shared};
use crate::report;
use crate::source::{Entries, Source, by_rules};
use crate::{Verdict, flag_use, terminal};
use games::Whose;

/// For an average move, unless `--time` says otherwise.
pub const TIME: Duration = Duration::from_secs(2);

const COLUMNS: &str = "game,position,number,player,move,verdict,proven,outcome,score,plies,estimate,best,best_outcome,\
    best_score,best_plies,best_estimate,advantage,better,refutation,input_line,error,\
    better_proven,refutation_proven,decided_at,why_kind,why_position,why,difference";

#[derive(clap::Args)]
#[command(mut_arg("side", |side| side.requires("summary")), after_help = "\
A review takes up to 2 seconds a move, or --time.

Examples:
  claimeven review 4455673
  claimeven review --input games.txt --summary --side first")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Write one report on all the games, the earliest first: by stage, by theme, over time, and what is repeated
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    whose: Whose,
}

pub fn run(shared: &Shared, Args { source, summary, whose }: &Args) -> Result<Verdict> {
    if !source.is_given() {
        let message = "give the moves of a game, as in 'claimeven review 4455673', or a file of games with --input\n";
        clap::Error::raw(ErrorKind::MissingRequiredArgument, message).exit();
    }
    if *summary {
        return sum_up(shared, source, whose);
    }
    let entries = source.entries(shared)?;
    let mut separator = "";
    if shared.format == Format::Csv {
        terminal::print(&format!("{COLUMNS}\n"));
    }
    by_rules(shared, entries, |shared, entries| review_all(shared, source, entries, &mut separator))
}

fn sum_up(shared: &Shared, source: &Source, whose: &Whose) -> Result<Verdict> {
    let (cards, verdict) = games::scorecards(shared, source, whose)?;
    let summary = Summary::of(&cards);
    terminal::print(&match shared.format {
        Format::Text => summary::text(&summary, practice(source).as_deref()),
        Format::Json => report::json::line(&summary),
        Format::Csv => summary::table(&summary),
    });
    Ok(verdict)
}

/// The command that makes puzzles of the same games, if they are in a file. It is this command line with `puzzles` for
/// `review`.
fn practice(source: &Source) -> Option<String> {
    let mut words: Vec<_> = flag_use::arguments().iter().skip(1).map(|word| word.to_string_lossy()).collect();
    words.retain(|word| word != "--summary");
    *words.iter_mut().find(|word| *word == "review")? = "puzzles".into();
    source.is_in_file().then(|| format!("claimeven {}", shell_words::join(words)))
}

/// `separator` is what to print before the next review as text.
fn review_all(shared: &Shared, source: &Source, entries: Entries<'_>, separator: &mut &str) -> Result<Verdict> {
    let (engine, limits) = (shared.engine()?, shared.quiet_limits().time(shared.time.unwrap_or(TIME)));
    let work = |entry: &Entry| {
        let game = entry.position.as_ref().map_err(Error::clone)?;
        let count = game.history().len();
        let show = |done: usize| terminal::show(format!("reviewing: {done} of {count} moves"));
        show(0);
        coach::review(&engine, game, &limits, |judgement| show(count + 1 - judgement.number))
    };
    answer_each(&engine, entries, source.is_at_hand(), work, |entry, review| {
        let line = source.line(entry);
        match (shared.format, &review) {
            (Format::Text, Ok(review)) => {
                terminal::print(&[std::mem::replace(separator, "\n"), &text::review(review)].concat());
            }
            (Format::Text, Err(error)) => terminal::error(format_args!("{}: {error}", source.place(entry))),
            (Format::Json, Ok(review)) => terminal::print(&report::json::line(review)),
            (Format::Json, Err(error)) => terminal::print(&report::json::refusal(entry, line, error)),
            (Format::Csv, _) => terminal::print(&rows(entry, line, review.as_ref())),
        }
        if review.is_ok() { Verdict::Fine } else { Verdict::Faulty }
    })
}

/// A row for each move, or one for a refusal.
fn rows(entry: &Entry, line: Option<u64>, review: Result<&Review, &Error>) -> String {
    let rows: Vec<Vec<_>> = match review {
        Ok(review) => review.moves.iter().map(|judgement| row(review, judgement, line)).collect(),
        Err(error) => {
            let cell = |name| match name {
                "position" => report::csv::position(&entry.text),
                "input_line" => cell(line),
                "error" => error.to_string(),
                _ => String::new(),
            };
            vec![COLUMNS.split(',').map(cell).collect()]
        }
    };
    rows.iter().map(report::csv::row).collect()
}

fn row(review: &Review, judgement: &Judgement, input_line: Option<u64>) -> Vec<String> {
    let value = |value: Value| {
        let outcome = value.outcome().map_or("unknown".to_owned(), |outcome| outcome.to_string());
        [outcome, cell(value.score()), cell(value.plies()), cell(value.estimate())]
    };
    let line = |line: &Option<Line>| match line {
        Some(Line::Proven(line)) => (words::moves(line.moves()), true.to_string()),
        Some(Line::Guessed(line)) => (words::moves(line.guesses()), false.to_string()),
        None => Default::default(),
    };
    let ((better, better_proven), (refutation, refutation_proven)) =
        (line(&judgement.better), line(&judgement.refutation));
    let mut cells =
        vec![review.game.rules().to_string(), report::csv::position(&review.game), judgement.number.to_string()];
    cells.extend([judgement.player.to_string(), judgement.played.to_string()]);
    cells.extend([words::tag(judgement.verdict), judgement.proven.to_string()]);
    cells.extend(value(judgement.value));
    cells.push(judgement.best.to_string());
    cells.extend(value(judgement.best_value));
    cells.extend([judgement.after.advantage.to_string(), better, refutation, cell(input_line), String::new()]);
    cells.extend([better_proven, refutation_proven, cell(review.decision().map(|decision| decision.at))]);
    cells.extend(report::csv::why_cells(judgement.why.as_ref()));
    cells.push(cell(judgement.difference.as_ref()));
    cells
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
