//! `puzzles`

use std::ops::RangeInclusive;

use anyhow::Result;
use claimeven::puzzles::{Composer, Puzzle, Theme};
use claimeven::{Outcome, csv_position, csv_row};

use crate::flags::{Format, Shared, range};
use crate::report::json;
use crate::{Verdict, interrupt, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
In each puzzle, exactly one move keeps the win or the draw. The output reads back with --input, in every format.
--time limits the whole run.

Examples:
  claimeven puzzles --count 100 --format json > puzzles.jsonl
  claimeven puzzles --theme zugzwang --difficulty 4-7 --seed 2
  claimeven puzzles --game kalah --theme extra_turn_chain")]
pub struct Args {
    /// How many puzzles to make
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Keep only those with this theme, such as double_threat, zugzwang, odd_threat, only_defence or capture
    #[arg(long)]
    theme: Option<Theme>,
    /// Keep only those that these levels are the first to solve
    #[arg(long, value_name = "MIN-MAX", default_value = "1-10", value_parser = range)]
    difficulty: RangeInclusive<u32>,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let [least, most] = [args.difficulty.start(), args.difficulty.end()].map(|&it| it.try_into().unwrap_or(u8::MAX));
    let composer = Composer::new(&shared.rules(), shared.resources()).seed(shared.seed()).difficulty(least..=most)?;
    let composer = args.theme.into_iter().try_fold(composer, Composer::theme)?;
    terminal::print(&match shared.format {
        Format::Text => format!("# game: {}\n", shared.rules()),
        Format::Csv => csv_row(["game", "position", "to_move", "outcome", "solution", "themes", "difficulty"]),
        Format::Json => String::new(),
    });
    let show = |made: u64| terminal::show(format!("{made} of {} puzzles", args.count));
    let mut made = 0;
    show(made);
    let found = composer.compose(args.count, &shared.quiet_limits(), |puzzle| {
        terminal::print(&record(shared.format, &puzzle));
        made += 1;
        show(made);
    })?;
    if found == args.count || interrupt::switch().is_cancelled() {
        return Ok(Verdict::Fine);
    }
    let cause = if shared.time.is_some() { " within --time" } else { ": further games brought no new one" };
    terminal::error(format_args!("found only {found} of the {} puzzles{cause}", args.count));
    Ok(Verdict::Faulty)
}

fn record(format: Format, puzzle: &Puzzle) -> String {
    fn joined(items: &[impl ToString], gap: &str) -> String {
        items.iter().map(ToString::to_string).collect::<Vec<_>>().join(gap)
    }
    let Puzzle { position, player, outcome, solution, themes, difficulty, .. } = puzzle;
    match format {
        Format::Json => json::line(puzzle),
        Format::Csv => {
            let [solution, themes] = [joined(solution, " "), joined(themes, " ")];
            let cells: [&dyn ToString; 7] =
                [position.rules(), &csv_position(position), player, outcome, &solution, &themes, difficulty];
            csv_row(cells.map(ToString::to_string))
        }
        Format::Text => {
            let (side, themes) = (position.rules().info().sides.name(*player), joined(themes, ", ").replace('_', " "));
            let goal = if *outcome == Outcome::Win { "wins" } else { "draws" };
            format!("{position}  # {side} {goal} with {}; difficulty {difficulty}; {themes}\n", joined(solution, " "))
        }
    }
}
