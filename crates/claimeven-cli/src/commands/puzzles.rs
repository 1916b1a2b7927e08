//! `puzzles`

mod course;
mod mistakes;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use claimeven::coach::Summary;
use claimeven::puzzles::{Composer, Puzzle, Theme};
use claimeven::{Outcome, Rules, csv_position, csv_row};

use super::review::games::{self, Whose};
use super::review::{self, words};
use crate::flags::{Format, Shared, range};
use crate::report::json;
use crate::source::Source;
use crate::{Verdict, interrupt, terminal};
use mistakes::Findings;

const USUAL_COUNT: u64 = 10;

#[derive(clap::Args)]
#[command(mut_arg("side", |side| side.requires("input")), after_help = "\
In each puzzle, exactly one move keeps the win or the draw. Only one that is made of a mistake may have others, and names them.
The output reads back with --input, in every format. --time limits the whole run, or with --input each search.

Examples:
  claimeven puzzles --count 100 --format json > puzzles.jsonl
  claimeven puzzles --theme zugzwang --difficulty 4-7 --seed 2
  claimeven puzzles --input games.txt --side first --repeated
  claimeven puzzles --course")]
pub struct Args {
    /// How many puzzles to make [default: 10, or one for each mistake]
    #[arg(long, short = 'n', value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Keep only those with this theme, such as double_threat, zugzwang, odd_threat, only_defence or capture
    #[arg(long)]
    theme: Option<Theme>,
    /// Keep only those that these levels are the first to solve
    #[arg(long, value_name = "MIN-MAX", default_value = "1-10", value_parser = range)]
    difficulty: RangeInclusive<u32>,
    /// Make the puzzles from the mistakes in this file of games, or in standard input with -
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The column of a table, by name or number, or the field of JSON, that holds the games
    #[arg(long, value_name = "NAME", requires = "input")]
    column: Option<String>,
    #[command(flatten)]
    whose: Whose,
    #[command(flatten)]
    findings: Findings,
    /// Show a short course instead: an idea in each lesson, and positions to win with it
    #[arg(long, conflicts_with_all = ["count", "theme", "difficulty", "input", "game"])]
    course: bool,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    if args.course {
        course::print(shared.format);
        return Ok(Verdict::Fine);
    }
    match &args.input {
        Some(path) => of_mistakes(shared, args, &Source::file(path, args.column.as_deref())),
        None => composed(shared, args, args.count.unwrap_or(USUAL_COUNT)),
    }
}

fn composer(shared: &Shared, args: &Args) -> Result<Composer> {
    let [least, most] = [args.difficulty.start(), args.difficulty.end()].map(|&it| it.try_into().unwrap_or(u8::MAX));
    let composer = Composer::new(&shared.rules(), shared.resources()).seed(shared.seed()).difficulty(least..=most)?;
    Ok(match args.theme {
        Some(theme) => composer.theme(theme)?,
        None => composer,
    })
}

fn composed(shared: &Shared, args: &Args, count: u64) -> Result<Verdict> {
    let composer = composer(shared, args)?;
    terminal::print(&(header(shared.format, false) + &caption(shared.format, &shared.rules())));
    let show = |made: u64| terminal::show(format!("{made} of {count} puzzles"));
    let mut made = 0;
    show(made);
    let found = composer.compose(count, &shared.quiet_limits(), |puzzle| {
        terminal::print(&record(shared.format, &puzzle));
        made += 1;
        show(made);
    })?;
    if found == count || interrupt::switch().is_cancelled() {
        return Ok(Verdict::Fine);
    }
    let cause = if shared.time.is_some() { " within --time" } else { ": further games brought no new one" };
    terminal::error(format_args!("found only {found} of the {count} puzzles{cause}"));
    Ok(Verdict::Faulty)
}

fn of_mistakes(shared: &Shared, args: &Args, source: &Source) -> Result<Verdict> {
    let (cards, verdict) = games::scorecards(shared, source, &args.whose)?;
    let (summary, mut made) = (Summary::of(&cards), 0);
    let mut mistakes = args.findings.mistakes(&summary);
    mistakes.sort_by_cached_key(|mistake| mistake.position.rules().to_string());
    terminal::print(&header(shared.format, true));
    for group in mistakes.chunk_by(|one, next| one.position.rules() == next.position.rules()) {
        let shared = &shared.with_rules(group[0].position.rules());
        let (engine, composer) = (shared.engine()?, composer(shared, args)?);
        let limits = shared.quiet_limits().time(shared.time.unwrap_or(review::TIME));
        terminal::print(&caption(shared.format, engine.rules()));
        for mistake in group {
            if args.count == Some(made) || interrupt::switch().is_cancelled() {
                return Ok(verdict);
            }
            if let Some(puzzle) = composer.of_mistake(&engine, mistake, &limits)? {
                terminal::print(&record(shared.format, &puzzle));
                made += 1;
            }
        }
    }
    if made == 0 && !cards.is_empty() {
        terminal::note("these games have no such mistake that is proven");
    }
    Ok(verdict)
}

fn header(format: Format, of_mistakes: bool) -> String {
    let names = ["game", "position", "to_move", "outcome", "solution", "themes", "difficulty", "also", "played"];
    if format == Format::Csv { csv_row(&names[..names.len() - if of_mistakes { 0 } else { 2 }]) } else { String::new() }
}

/// Names the rules of the puzzles that follow.
fn caption(format: Format, rules: &Rules) -> String {
    if format == Format::Text { format!("# game: {rules}\n") } else { String::new() }
}

fn record(format: Format, puzzle: &Puzzle) -> String {
    fn joined(items: &[impl ToString], gap: &str) -> String {
        items.iter().map(ToString::to_string).collect::<Vec<_>>().join(gap)
    }
    let Puzzle { position, player, outcome, solution, also, played, themes, difficulty, .. } = puzzle;
    match format {
        Format::Json => json::line(puzzle),
        Format::Csv => {
            let [solution, themes] = [joined(solution, " "), joined(themes, " ")];
            let cells: [&dyn ToString; 7] =
                [position.rules(), &csv_position(position), player, outcome, &solution, &themes, difficulty];
            let of_mistake = played.iter().flat_map(|played| [joined(also, " "), played.to_string()]);
            csv_row(cells.map(ToString::to_string).into_iter().chain(of_mistake))
        }
        Format::Text => {
            let (side, themes) = (position.rules().info().sides.name(*player), joined(themes, ", ").replace('_', " "));
            let goal = if *outcome == Outcome::Win { "wins" } else { "draws" };
            let mut facts = vec![format!("{side} {goal} with {}", joined(solution, " "))];
            facts.extend((!also.is_empty()).then(|| format!("also with {}", words::list(also, "or"))));
            facts.extend(played.map(|played| format!("{played} was played")));
            facts.push(format!("difficulty {difficulty}"));
            facts.extend((!themes.is_empty()).then_some(themes));
            format!("{position}  # {}\n", facts.join("; "))
        }
    }
}
