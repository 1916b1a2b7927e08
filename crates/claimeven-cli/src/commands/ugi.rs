//! `ugi`: claimeven as an engine, by `ugi.md` in <https://github.com/kz04px/ugi>.

mod budget;
mod perft;
mod search;
mod settings;
mod wire;

use std::io::{self, BufRead, Read};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use claimeven::players::Strategy;
use claimeven::players::ugi;
use claimeven::{Player, Position, Status};

use crate::flags::Shared;
use crate::{Verdict, interrupt, terminal};
use budget::Budget;
use perft::Count;
use search::{Search, SearchTask};
use settings::EngineOptions;

const LONGEST_LINE: usize = 64 << 10;
/// For a `go` that sets no limit.
const USUAL_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = "The shared options set the defaults of the engine's own: game, hash and threads. \
It uses its book unless --no-book is given or ownbook is set to false.")]
pub struct Args {
    /// The level of play; at 10 it plays as well as its time allows
    #[arg(long, value_name = "N", default_value_t = Strategy::TOP_LEVEL, value_parser = clap::value_parser!(u8).range(1..=10))]
    level: u8,
}

struct UgiSession<'a> {
    shared: &'a Shared,
    settings: EngineOptions<'a>,
    /// `None` after a position that was refused.
    position: Option<Position>,
    /// The last work that was begun. It may have ended.
    work: Option<Background>,
}

/// Background that runs in the background, so that commands are still read.
enum Background {
    Search(Search),
    Count(Count),
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let (settings, position) = (EngineOptions::new(shared, args.level), Some(shared.rules().start()));
    let mut session = UgiSession { shared, settings, position, work: None };
    // At Ctrl-C there is nothing to save, so the whole loop counts as idle.
    interrupt::idle(|| {
        while let Some(line) = next_line().context("cannot read standard input")? {
            let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
            let result = match words.split_first() {
                None => Ok(()),
                Some((&"quit", _)) => return session.obey("stop", &[], false),
                Some((command, rest)) => session.obey(command, rest, line.len() > LONGEST_LINE),
            };
            result.unwrap_or_else(|error| complain(&error));
        }
        session.finish_work();
        anyhow::Ok(())
    })?;
    Ok(Verdict::Fine)
}

/// The next line of standard input. One that is too long is cut, to a length that still shows it to be too long.
fn next_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

fn say(line: impl std::fmt::Display) {
    terminal::print(&format!("{line}\n"));
}

fn complain(error: &anyhow::Error) {
    let message: String = format!("{error:#}").chars().filter(|character| !character.is_control()).take(400).collect();
    say(format_args!("info string error: {message}"));
}

impl UgiSession<'_> {
    /// Carries out a command. One that a runner waits on is answered even if it fails.
    fn obey(&mut self, command: &str, words: &[&str], is_cut: bool) -> Result<()> {
        let check_length = || {
            ensure!(!is_cut, "the line is too long: the limit is {} KiB", LONGEST_LINE >> 10);
            Ok(())
        };
        match command {
            "ugi" => {
                say(concat!("id name claimeven ", env!("CARGO_PKG_VERSION")));
                say("id author the claimeven project");
                self.settings.list();
                say("ugiok");
            }
            "options" => self.settings.list(),
            "isready" => {
                self.settings.engine().map_or_else(|error| complain(&error), drop);
                say("readyok");
            }
            "setoption" => {
                let (name, value) = wire::option(words)?;
                self.settings.set(&name, &value)?;
                if name == "game" {
                    self.position = Some(self.settings.rules.start());
                }
            }
            "uginewgame" => {
                self.settings.clear_tables();
                self.position = Some(self.settings.rules.start());
            }
            "position" => {
                // If the new position is refused, the old one must not stay, or the engine would answer about the wrong
                // one.
                self.position = None;
                check_length()?;
                self.position = Some(wire::position(&self.settings.rules, words)?);
            }
            "moves" => {
                check_length()?;
                self.position = Some(wire::play(self.position()?, words)?);
            }
            "movelist" => say(ugi::words(&self.settings.rules, &self.position()?.legal_moves())),
            "query" => say(format_args!("response {}", self.answer(words).inspect_err(complain).unwrap_or("none"))),
            "go" => self.go(words).unwrap_or_else(|error| {
                complain(&error);
                say("bestmove none");
            }),
            "perft" | "split" => {
                self.finish_work();
                let count = Count::begin(self.settings.engine()?, self.position()?, words, command == "split")?;
                self.work = Some(Background::Count(count));
            }
            "stop" => match self.work.take() {
                Some(Background::Search(search)) => search.stop(),
                Some(Background::Count(count)) => count.stop(),
                None => {}
            },
            // The protocol requires silence on any other input.
            _ => {}
        }
        Ok(())
    }

    fn position(&self) -> Result<Position> {
        self.position.clone().context("the last position was refused")
    }

    fn finish_work(&mut self) {
        match self.work.take() {
            Some(Background::Search(search)) => search.finish(),
            Some(Background::Count(count)) => count.finish(),
            None => {}
        }
    }

    /// Answers a `query`. A position that was refused counts as over with no result, so that a runner ends the game.
    fn answer(&self, words: &[&str]) -> Result<&'static str> {
        let status = self.position.as_ref().map(Position::status);
        let truth = |is_true| if is_true { "true" } else { "false" };
        Ok(match (words, status) {
            (["gameover"], _) => truth(!matches!(status, Some(Status::Ongoing(_)))),
            (["p1turn"], _) => truth(self.position.as_ref().is_none_or(|position| turn(position) == Player::First)),
            (["result"], Some(Status::Over(Some(Player::First)))) => "p1win",
            (["result"], Some(Status::Over(Some(Player::Second)))) => "p2win",
            (["result"], Some(Status::Over(None))) => "draw",
            (["result"], _) => "none",
            _ => bail!("the queries are p1turn, gameover and result"),
        })
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        self.finish_work();
        let (began, position) = (Instant::now(), self.position()?);
        let Status::Ongoing(mover) = position.status() else { bail!("the game is over") };
        let budget = Budget::read(words, mover, self.shared.time.unwrap_or(USUAL_TIME), self.settings.overhead)?;
        let (engine, level, seed) = (self.settings.engine()?, self.settings.level, self.shared.seed());
        self.work =
            Some(Background::Search(Search::begin(SearchTask { engine, position, level, budget, seed, began })?));
        Ok(())
    }
}

/// The side to move, or in a finished game the side that did not move last.
fn turn(position: &Position) -> Player {
    match (position.status(), position.history().len()) {
        (Status::Ongoing(mover), _) => mover,
        (Status::Over(winner), 0) => winner.map_or(Player::First, Player::other),
        (Status::Over(_), moves) => turn(&position.truncated(moves - 1)).other(),
    }
}
