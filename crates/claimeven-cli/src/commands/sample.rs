//! `sample`

use std::ops::RangeInclusive;

use anyhow::Result;
use claimeven::sample::{Play, Request, Sampler};
use claimeven::{Analysis, Move, Outcome, Precision};
use indicatif::HumanCount;
use serde::Serialize;

use crate::flags::{Format, Shared, precision, range};
use crate::report::{Answer, Reply, counted, csv, json, text};
use crate::{Verdict, interrupt, terminal};

const USUAL_COUNT: u64 = 100;

#[derive(clap::Args)]
#[command(after_help = "\
No two positions are the same board or its mirror image, and each record's key says which board it is.
--time limits each position, and one that is not proven by then is passed over.

Examples:
  claimeven sample --count 1000 --plies 8-30 --format json > train.jsonl
  claimeven sample --per-ply 30 --plies 10-29 --outcomes win,draw,loss --well-played --format csv")]
pub struct Args {
    /// How many positions to draw [default: the sum of the numbers in --outcomes, or else 100]
    #[arg(long, short = 'n', value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    count: Option<u64>,
    /// How many moves lead to each
    #[arg(long, value_name = "MIN-MAX", default_value = "8-20", value_parser = range)]
    plies: RangeInclusive<u32>,
    /// Draw this many at every ply, and not at plies chosen at random
    #[arg(long, value_name = "N", conflicts_with = "count", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    per_ply: Option<u64>,
    /// The outcomes for the side to move and their shares, as in win,draw,loss or win=500,loss=300
    #[arg(long, value_name = "LIST", value_parser = outcomes)]
    outcomes: Option<Outcomes>,
    /// Make the games of moves that do not let the opponent win at once, and not of any moves
    #[arg(long)]
    careful: bool,
    /// Make the games mostly of a strong player's moves
    #[arg(long, conflicts_with = "careful")]
    well_played: bool,
    /// Label with win, draw or loss alone, scored 1, 0 and -1
    #[arg(long, short)]
    weak: bool,
    /// Keep only positions whose moves do not all have the same label
    #[arg(long)]
    move_matters: bool,
}

#[derive(Clone, Copy)]
struct Outcomes {
    /// Of wins, draws and losses.
    shares: [u64; 3],
    has_numbers: bool,
}

fn outcomes(text: &str) -> Result<Outcomes, String> {
    let mut shares = [None; 3];
    for item in text.split(',') {
        let (name, share) = item.split_once('=').unwrap_or((item, "1"));
        let index = [Outcome::Win, Outcome::Draw, Outcome::Loss]
            .iter()
            .position(|it| it.name().eq_ignore_ascii_case(name.trim()));
        let (index, share) =
            index.zip(share.trim().parse::<u32>().ok()).ok_or("write them as in win,draw or win=5,loss=3")?;
        if shares[index].replace(u64::from(share)).is_some() {
            return Err(format!("{} is given twice", name.trim()));
        }
    }
    Ok(Outcomes { shares: shares.map(|share| share.unwrap_or(0)), has_numbers: text.contains('=') })
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let by_ply = args.per_ply.map(|count| count.saturating_mul(args.plies.clone().count() as u64));
    let by_outcome = args.outcomes.filter(|it| it.has_numbers).map(|it| it.shares.iter().sum());
    let count = args.count.or(by_ply).or(by_outcome).unwrap_or(USUAL_COUNT);
    let precision = precision(args.weak);
    let play = match (args.careful, args.well_played) {
        (true, _) => Play::Careful,
        (_, true) => Play::WellPlayed,
        _ => Play::Random,
    };
    let mut sampler = Sampler::new(Request {
        count,
        plies: args.plies.clone(),
        play,
        even_plies: args.per_ply.is_some(),
        outcomes: args.outcomes.map(|outcomes| outcomes.shares),
        precision,
        seed: shared.seed(),
    })?;
    if args.move_matters {
        sampler = sampler.where_the_move_matters();
    }
    let engine = shared.engine()?;
    let limits = shared.limits("solving");
    let mut drawn = 0;
    let moves = engine.rules().moves();
    if shared.format == Format::Csv {
        terminal::print(&with_cell(&csv::header(&moves, false), "key"));
    }
    let show = |drawn| terminal::show(format!("{} of {} positions", HumanCount(drawn), HumanCount(count)));
    show(0);
    let mut deliver = |analysis| {
        let gap = if drawn > 0 && shared.format == Format::Text { "\n" } else { "" };
        terminal::print(&(gap.to_owned() + &record(shared.format, analysis, precision, &moves)));
        drawn += 1;
        show(drawn);
    };
    while sampler.draw(&engine, &limits, &mut deliver)? {}

    if sampler.unproven() > 0 {
        terminal::note(format_args!(
            "passed over {} that --time left unproven",
            counted(sampler.unproven(), "position")
        ));
    }
    if sampler.missing() == 0 || interrupt::switch().is_cancelled() {
        return Ok(Verdict::Fine);
    }
    let cause = if sampler.unproven() > 0 { "too few were proven in time" } else { "further games brought no new one" };
    terminal::error(format_args!(
        "found only {drawn} of the {count} positions: at these plies and with these outcomes, {cause}"
    ));
    Ok(Verdict::Faulty)
}

/// The record of `analyze`, with the position's key.
fn record(format: Format, analysis: Analysis, precision: Precision, moves: &[Move]) -> String {
    #[derive(Serialize)]
    struct Keyed<'a> {
        #[serde(flatten)]
        answer: &'a Answer,
        key: &'a str,
    }
    let (key, answer) = (analysis.solution.position.key(), &Answer::Analysis(analysis));
    match format {
        Format::Text => text::reply(&Reply::of(answer, precision)),
        Format::Json => json::line(&Keyed { answer, key: &key }),
        Format::Csv => with_cell(&csv::reply(&Reply::of(answer, precision), moves), &key),
    }
}

/// A row of CSV with one more cell.
fn with_cell(row: &str, cell: &str) -> String {
    format!("{},{}", row.trim_end_matches(['\r', '\n']), csv::row([cell]))
}
