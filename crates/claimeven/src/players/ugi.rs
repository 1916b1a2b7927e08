//! Another program as a player, over the Universal Game Interface.
//!
//! After a fault the program is ended, and started afresh when it is next needed.

use std::time::Duration;

use claimeven_core::{BoardKind, Error, Move, Position, Rules, quoted};

use super::{Chooser, Decision, Fault};
use crate::limits::Limits;
use crate::platform::clock::system_clock;
use crate::platform::program::{Program, Silence};

/// The time for a move, where the limits give none.
const USUAL_MOVE_TIME: Duration = Duration::from_millis(100);
/// The most lines outside the protocol that an engine may write before a reply. A banner or a little debugging is fine.
const MOST_NOISE: usize = 1000;
const KEYWORDS: [&str; 7] = ["id", "option", "ugiok", "readyok", "info", "response", "bestmove"];

/// How to run an engine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The program and its arguments. No shell reads them.
    pub command: String,
    /// The names and values of the options to set.
    pub options: Vec<(String, String)>,
    /// How long it may take to start, and to overrun a move's time, before it forfeits. The default is 5 seconds.
    pub grace: Duration,
}

impl Setup {
    /// For `command`, with no options.
    pub fn new(command: &str) -> Self {
        Self { command: command.trim().to_owned(), options: Vec::new(), grace: Duration::from_secs(5) }
    }
}

/// An engine at the board. It gets the time of each move's limits, or else 100 ms.
#[derive(Debug)]
pub struct External {
    setup: Setup,
    session: Option<Session>,
}

/// One run of the engine.
#[derive(Debug)]
struct Session {
    program: Program,
    is_greeted: bool,
    is_in_game: bool,
}

impl External {
    /// Fails only if the program cannot be run at all. Whatever it does once it runs is judged game by game.
    pub fn start(setup: Setup) -> Result<Self, Error> {
        Ok(Self { session: Some(Session::start(&setup.command)?), setup })
    }
}

impl Chooser for External {
    fn new_game(&mut self, _: u64) {
        self.session.iter_mut().for_each(|session| session.is_in_game = false);
    }

    /// The protocol requires an `isready` after the options, after `uginewgame`, and after each position.
    fn decide(&mut self, position: &Position, limits: &Limits) -> Result<Decision, Fault> {
        let (grace, move_time) = (self.setup.grace, limits.time_allowed().unwrap_or(USUAL_MOVE_TIME));
        let mut session = self.session.take().map_or_else(|| Session::start(&self.setup.command), Ok)?;
        if !std::mem::replace(&mut session.is_greeted, true) {
            session.greet(&self.setup, position.rules(), limits)?;
            session.wait_until_ready(grace, limits)?;
        }
        if !std::mem::replace(&mut session.is_in_game, true) {
            session.program.send("uginewgame");
            session.wait_until_ready(grace, limits)?;
        }
        session.program.send(position_command(position));
        session.wait_until_ready(grace, limits)?;
        session.program.send(format!("go movetime {}", move_time.as_millis().max(1)));
        let reply = session.wait_for("bestmove", move_time.saturating_add(grace), limits, |_| {})?;
        self.session = Some(session);
        let name = reply.split_whitespace().nth(1).ok_or("its bestmove names no move")?;
        let played = position.parse_move(name).map_err(|error| format!("illegal move {}: {error}", quoted(name)))?;
        Ok(Decision::Play(played))
    }
}

impl Session {
    fn start(command: &str) -> Result<Self, Error> {
        Ok(Self { program: Program::start(command)?, is_greeted: false, is_in_game: false })
    }

    fn greet(&mut self, setup: &Setup, rules: &Rules, limits: &Limits) -> Result<(), String> {
        let mut game = None;
        self.program.send("ugi");
        self.wait_for("ugiok", setup.grace, limits, |line| game = game.take().or_else(|| game_option(line, rules)))?;
        for (name, value) in game.iter().chain(&setup.options) {
            self.program.send(format!("setoption name {name} value {value}"));
        }
        Ok(())
    }

    /// Sends `isready`, and discards whatever the engine says before its `readyok`.
    fn wait_until_ready(&mut self, timeout: Duration, limits: &Limits) -> Result<(), String> {
        self.program.send("isready");
        self.wait_for("readyok", timeout, limits, |_| {}).map(drop)
    }

    /// The next line that starts with `keyword`, or why none came. Other lines of the protocol before it are passed to
    /// `hear`.
    fn wait_for(
        &mut self,
        keyword: &str,
        timeout: Duration,
        limits: &Limits,
        mut hear: impl FnMut(&str),
    ) -> Result<String, String> {
        let (began, mut noise, mut instead) = (system_clock(), 0, String::new());
        loop {
            let left = timeout.saturating_sub(system_clock() - began);
            let line = self.program.receive(left, || limits.is_cancelled()).map_err(|silence| match silence {
                Silence::Closed(Some(status)) => format!("it ended ({status}) before its {keyword}"),
                Silence::Closed(None) => format!("it closed its output before its {keyword}"),
                Silence::Late => format!("no {keyword} came within {timeout:?}{instead}"),
                Silence::Interrupted => "it was interrupted".to_owned(),
            })?;
            match line.split_whitespace().next() {
                Some(first) if first == keyword => return Ok(line),
                Some(first) if KEYWORDS.contains(&first) => hear(&line),
                _ => {
                    let words = quoted(line.trim());
                    (noise, instead) = (noise + 1, format!(", but it wrote {words}"));
                    if noise >= MOST_NOISE {
                        return Err(format!("it wrote {noise} lines that are not UGI, the last {words}"));
                    }
                }
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.program.send("quit");
    }
}

/// If `line` declares an option called `game`: its name as the engine spells it, and the value that chooses `rules`.
fn game_option(line: &str, rules: &Rules) -> Option<(String, String)> {
    let words: Vec<_> = line.split_whitespace().collect();
    let ["option", "name", name, "type", kind, ref rest @ ..] = words[..] else { return None };
    let value = if kind == "combo" {
        // Such an option takes only the values that it lists.
        let mut listed = rest.windows(2).filter(|pair| pair[0] == "var").map(|pair| pair[1]);
        listed.find(|value| value.parse().as_ref() == Ok(rules))?.to_owned()
    } else {
        rules.to_string()
    };
    name.eq_ignore_ascii_case("game").then(|| (name.to_owned(), value))
}

/// A move in one word, with a column as its letter.
pub fn word(rules: &Rules, played: Move) -> String {
    let name = played.to_string();
    let number = name.trim_start_matches('p');
    match number.parse::<u8>() {
        Ok(column) if rules.info().board == BoardKind::Grid => {
            name.replace(number, &char::from(b'a' + column - 1).to_string())
        }
        _ => name,
    }
}

/// Moves as words with spaces between.
pub fn words(rules: &Rules, moves: &[Move]) -> String {
    moves.iter().map(|&played| word(rules, played)).collect::<Vec<_>>().join(" ")
}

/// The `position` command that sets up `position`.
pub fn position_command(position: &Position) -> String {
    let (rules, first) = (position.rules(), position.truncated(0));
    let start = if first == rules.start() { "startpos".to_owned() } else { format!("fen {first}") };
    let moves = words(rules, position.history());
    if moves.is_empty() { format!("position {start}") } else { format!("position {start} moves {moves}") }
}
