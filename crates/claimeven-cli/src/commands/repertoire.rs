//! `repertoire`

mod drill;

use std::path::PathBuf;

use anyhow::Result;
use claimeven::repertoire::{Deck, Reminder, Repertoire};
use claimeven::{Outcome, Player, Position, csv_position, csv_row};

use super::review::words;
use crate::flags::{Format, Shared, named};
use crate::report::{counted, json};
use crate::{Usage, Verdict, terminal};

/// How many positions a note names.
const MOST_NAMED: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "\
Every move is proven to keep the result. A position stands for its mirror image too, and those in which the move wins at
once or is the only block are left out. The output reads back with --input. --time limits the whole search.

Examples:
  claimeven repertoire --side first --moves 5
  claimeven repertoire --side second --moves 3 --format csv
  claimeven repertoire --game kalah --moves 4 --drill progress.json")]
pub struct Args {
    /// Start from here, as in 44
    #[arg(value_name = "POSITION", default_value = "-")]
    position: String,
    /// Whose moves to remember: first or second
    #[arg(long, default_value = "first", value_parser = named::<Player>)]
    side: Player,
    /// How many of that side's moves, up to 7
    #[arg(long, value_name = "N", default_value_t = 5)]
    moves: u32,
    /// Learn it by playing, and keep the progress in this file, which the browser app can import
    #[arg(long, value_name = "FILE")]
    drill: Option<PathBuf>,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    if args.drill.is_some() && shared.format != Format::Text {
        return Err(Usage("a drill is a conversation, and has no other --format than text".into()).into());
    }
    let start = shared.reader(false, None).entry(&args.position).position?;
    let shared = &shared.with_rules(start.rules());
    let (engine, deck) = (shared.engine()?, args.drill.as_ref().map(Deck::open).transpose()?.unwrap_or_default());
    terminal::show("choosing the moves".to_owned());
    let repertoire = Repertoire::build(&engine, &start, args.side, args.moves, &deck, &shared.quiet_limits())?;
    terminal::clear_progress();
    match (&args.drill, shared.format) {
        (Some(path), _) => drill::run(shared, &engine, &repertoire, deck, path)?,
        (None, Format::Text) => terminal::print(&text(&start, &repertoire)),
        (None, Format::Json) => terminal::print(&repertoire.entries.iter().map(json::line).collect::<String>()),
        (None, Format::Csv) => {
            let header = csv_row(["game", "position", "move", "number", "outcome", "chance", "rule"]);
            terminal::print(&(header + &repertoire.entries.iter().map(row).collect::<String>()));
        }
    }
    tell_gaps(&repertoire, true, "is lost whatever it plays");
    tell_gaps(&repertoire, false, "has no move that could be proven");
    Ok(if repertoire.gaps.iter().all(|gap| gap.lost) { Verdict::Fine } else { Verdict::Faulty })
}

fn tell_gaps(repertoire: &Repertoire, lost: bool, state: &str) {
    let gaps: Vec<_> = repertoire.gaps.iter().filter(|gap| gap.lost == lost).map(|gap| &gap.position).collect();
    let Some(first) = gaps.first() else { return };
    let mut names: Vec<_> = gaps.iter().take(MOST_NAMED).map(|position| format!("\"{position}\"")).collect();
    names.extend((gaps.len() > MOST_NAMED).then(|| counted((gaps.len() - MOST_NAMED) as u64, "more position")));
    let side = words::side(first.rules(), repertoire.side);
    terminal::note(format_args!("{side} {state} at {}, so the repertoire ends there", words::list(names, "and")));
}

fn text(start: &Position, repertoire: &Repertoire) -> String {
    let (rules, entries) = (start.rules(), &repertoire.entries);
    let (side, size) = (words::side(rules, repertoire.side), counted(entries.len() as u64, "position"));
    let mut text = format!(
        "# game: {rules}\n# {side} remembers {size} for {}. Mirror images count once.\n",
        counted(repertoire.moves, "move")
    );
    for group in entries.chunk_by(|one, next| one.number == next.number) {
        text += &format!("\n# Move {}\n", group[0].number);
        let width = group.iter().map(|entry| entry.position.to_string().len()).max().unwrap_or(0);
        for Reminder { position, played, outcome, chance, rule, .. } in group {
            let goal = if *outcome == Outcome::Win { "wins" } else { "draws" };
            let rule = rule.map_or(String::new(), |rule| format!(", by {}", rule.title().to_string().to_lowercase()));
            let share = if *chance < 0.001 { "under 0.1".to_owned() } else { format!("{:.1}", 100.0 * chance) };
            text += &format!("{position:<width$}  # {played} {goal}{rule}; in {share}% of games\n");
        }
    }
    text
}

fn row(Reminder { position, played, number, outcome, chance, rule, .. }: &Reminder) -> String {
    let (chance, rule) = (format!("{chance:.6}"), rule.map_or(String::new(), |rule| rule.to_string()));
    let cells: [&dyn ToString; 7] =
        [position.rules(), &csv_position(position), played, number, outcome, &chance, &rule];
    csv_row(cells.map(ToString::to_string))
}
