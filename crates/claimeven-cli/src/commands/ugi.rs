//! `ugi`

mod budget;
mod thought;

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use claimeven::players::Strategy;
use claimeven::{Engine, Options, Player, Position, Rules, Status};

use crate::commands::r#match::wire;
use crate::flags::Shared;
use crate::{Verdict, interrupt, terminal};
use budget::Budget;
use thought::{Task, Thought};

const LONGEST_LINE: usize = 64 << 10;
const USUAL_HASH: u64 = 256;
const MOST_HASH: u64 = 1 << 20;
const USUAL_OVERHEAD: u64 = 10;
/// For a `go` that sets no limit.
const USUAL_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = "The shared options set the defaults of the engine's own: game, hash, threads and ownbook.")]
pub struct Args {
    /// The level of play; at 10 it plays as well as its time allows
    #[arg(long, value_name = "N", default_value_t = Strategy::TOP_LEVEL, value_parser = clap::value_parser!(u8).range(1..=10))]
    level: u8,
}

struct Session<'a> {
    shared: &'a Shared,
    rules: Rules,
    level: u8,
    hash: Option<u64>,
    threads: Option<usize>,
    uses_book: bool,
    overhead: Duration,
    /// Built when it is first needed after a change of the settings.
    engine: Option<Arc<Engine>>,
    /// `None` after a position that was refused.
    position: Option<Position>,
    searches: u64,
    thought: Option<Thought>,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let mut session = Session {
        shared,
        rules: shared.rules(),
        level: args.level,
        hash: None,
        threads: None,
        uses_book: !shared.no_book,
        overhead: Duration::from_millis(USUAL_OVERHEAD),
        engine: None,
        position: Some(shared.rules().start()),
        searches: 0,
        thought: None,
    };
    // Nothing is left to report at Ctrl-C.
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
        session.thought.take().into_iter().for_each(Thought::finish);
        anyhow::Ok(())
    })?;
    Ok(Verdict::Fine)
}

/// A line that is too long comes back cut, but still too long.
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

impl Session<'_> {
    /// A command that a runner waits on is answered even if it fails.
    fn obey(&mut self, command: &str, words: &[&str], is_cut: bool) -> Result<()> {
        match command {
            "ugi" => self.introduce(),
            "isready" => {
                self.engine().map_or_else(|error| complain(&error), drop);
                say("readyok");
            }
            "setoption" => self.set(words)?,
            "uginewgame" => self.position = Some(self.rules.start()),
            "position" => {
                self.position = None;
                ensure!(!is_cut, "the line is too long: the limit is {} KiB", LONGEST_LINE >> 10);
                self.position = Some(wire::position(&self.rules, words)?);
            }
            "query" => say(format_args!("response {}", self.answer(words).inspect_err(complain).unwrap_or("none"))),
            "go" => self.go(words).unwrap_or_else(|error| {
                complain(&error);
                say("bestmove none");
            }),
            "stop" => self.thought.take().into_iter().for_each(Thought::stop),
            other => bail!("unknown command {other}"),
        }
        Ok(())
    }

    fn introduce(&self) {
        let hash = self.hash.or(self.shared.memory.map(|bytes| bytes.div_ceil(1 << 20))).unwrap_or(USUAL_HASH);
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.or(self.shared.threads).unwrap_or_else(cores);
        say(concat!("id name claimeven ", env!("CARGO_PKG_VERSION")));
        say("id author the claimeven project");
        say(format_args!("option name game type string default {}", self.rules));
        say(format_args!("option name level type spin default {} min 1 max {}", self.level, Strategy::TOP_LEVEL));
        say(format_args!("option name hash type spin default {hash} min 1 max {MOST_HASH}"));
        say(format_args!("option name threads type spin default {threads} min 1 max 1024"));
        say(format_args!("option name ownbook type check default {}", self.uses_book));
        say(format_args!("option name overhead type spin default {} min 0 max 5000", self.overhead.as_millis()));
        say("ugiok");
    }

    fn set(&mut self, words: &[&str]) -> Result<()> {
        let (name, value) = wire::option(words)?;
        let number = |least: u64, most: u64| {
            let number = value.parse().ok().filter(|number| (least..=most).contains(number));
            number.with_context(|| format!("{name} must be from {least} to {most}"))
        };
        match name.as_str() {
            "level" => self.level = number(1, Strategy::TOP_LEVEL.into())? as u8,
            "overhead" => self.overhead = Duration::from_millis(number(0, 5000)?),
            "game" => {
                self.rules = value.parse()?;
                (self.position, self.engine) = (Some(self.rules.start()), None);
            }
            "hash" => (self.hash, self.engine) = (Some(number(1, MOST_HASH)?), None),
            "threads" => (self.threads, self.engine) = (Some(number(1, 1024)? as usize), None),
            "ownbook" => {
                self.uses_book = value.to_lowercase().parse().ok().context("ownbook must be true or false")?;
                self.engine = None;
            }
            other => bail!("unknown option {other}"),
        }
        Ok(())
    }

    fn engine(&mut self) -> Result<Arc<Engine>> {
        if let Some(engine) = &self.engine {
            return Ok(engine.clone());
        }
        let mut options = match self.uses_book {
            true if self.shared.book.is_some() => self.shared.options()?,
            true => self.shared.resources(),
            false => self.shared.resources().no_book(),
        };
        options = self.hash.into_iter().fold(options, |options, hash| options.memory(hash << 20));
        options = self.threads.into_iter().fold(options, Options::threads);
        Ok(self.engine.insert(Engine::new(&self.rules, options)?.into()).clone())
    }

    /// A position that was refused counts as over with no result, so that a runner ends the game.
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
        self.thought.take().into_iter().for_each(Thought::finish);
        let began = Instant::now();
        let position = self.position.clone().context("the last position was refused")?;
        let Status::Ongoing(mover) = position.status() else { bail!("the game is over") };
        let budget = Budget::read(words, mover, self.shared.time.unwrap_or(USUAL_TIME), self.overhead)?;
        let (engine, seed) = (self.engine()?, self.shared.seed().wrapping_add(self.searches));
        self.searches += 1;
        self.thought = Some(Thought::begin(Task { engine, position, level: self.level, budget, seed, began })?);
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
