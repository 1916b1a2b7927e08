//! `play`
//!
//! A [`session`] is the state of a game, and a [`table`] adds the computer, which thinks on a thread of its own. There
//! are two front ends to a table: the full screen ([`app`], [`menu`], [`view`], [`screen`]) and the plain [`prompts`].

mod app;
mod cursor;
mod engine_thread;
mod menu;
mod prompts;
mod record;
mod screen;
mod session;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use claimeven::Status;

use crate::flags::Shared;
use crate::{Verdict, terminal};
use app::App;
use menu::Menu;
use session::{Seat, Setup};
use table::{ComputerLimits, Table};

/// For a move or a hint, unless `--time` says otherwise.
const TIME: Duration = Duration::from_secs(3);
const EXAMPLES: &str = "\
With no position and no player, a menu asks. The computer thinks for up to 3 seconds, or --time.
Its choices differ from run to run, unless --seed is given.

Examples:
  claimeven play
  claimeven play --game kalah --first level:7
  claimeven play 4453 --second perfect --values
  claimeven play --first level:3 --second alpha-beta:depth=6";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Start from here, as in 4453
    #[arg(value_name = "POSITION")]
    position: Option<String>,
    /// Who has the first move of a game: human, level:1 to level:10, perfect, random, learner, or an algorithm as in alpha-beta:depth=6
    #[arg(long, value_name = "PLAYER")]
    first: Option<Seat>,
    /// Who has the second [default: a human against level:4]
    #[arg(long, value_name = "PLAYER")]
    second: Option<Seat>,
    /// Show the value of every move
    #[arg(long)]
    values: bool,
    /// Show moves without animation
    #[arg(long)]
    still: bool,
    /// Use plain prompts, as when not on a terminal; they suit screen readers
    #[arg(long)]
    plain: bool,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let setup = setup(shared, args)?;
    let clock = || SystemTime::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_nanos() as u64);
    let seed = shared.seed.unwrap_or_else(clock);
    let mut computer = ComputerLimits { options: shared.options()?, time: shared.time.unwrap_or(TIME), seed };
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if args.plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return prompts::run(Table::new(setup, &computer)?, args.values);
    }

    // A message on standard error would tear the screen.
    computer.options = computer.options.on_notice(|_| {});
    let mut app = App::new(Menu::new(&setup, args.values), computer, !args.still);
    if args.position.is_some() || args.first.is_some() || args.second.is_some() {
        app.start(setup)?;
    }
    let result = screen::run(&mut app);
    if let Some(table) = &app.table {
        terminal::print(&prompts::farewell(&table.session, true));
    }
    result.map(|()| Verdict::Fine)
}

/// The start and the players. A side that is not given is a human against a computer, and a computer against a human.
fn setup(shared: &Shared, args: &Args) -> Result<Setup> {
    let start = shared.rules().position_in(args.position.as_deref().unwrap_or("-"), shared.notation())?;
    let opponent = |seat: &Seat| if *seat == Seat::Human { Seat::usual_opponent() } else { Seat::Human };
    let mut seats = [Seat::Human, Seat::usual_opponent()];
    match (args.first.clone(), args.second.clone(), start.status()) {
        (Some(first), second, _) => seats = [first.clone(), second.unwrap_or_else(|| opponent(&first))],
        (None, Some(second), _) => seats = [opponent(&second), second],
        (None, None, Status::Ongoing(mover)) => seats.rotate_right(mover.index()),
        (None, None, Status::Over(_)) => {}
    }
    Ok(Setup { start, seats })
}
