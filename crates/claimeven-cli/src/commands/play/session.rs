//! The state of a game: who plays, what was played, and what can be undone. It neither thinks nor draws.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use claimeven::{Error, Move, Player, Position, Status};

use crate::commands::review::words::side;

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Human,
    /// With the text of its strategy.
    Computer(String),
}

impl Seat {
    pub fn level(level: u8) -> Self {
        Self::Computer(format!("level:{level}"))
    }

    pub fn usual_opponent() -> Self {
        Self::level(4)
    }
}

impl FromStr for Seat {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let is_human = matches!(text.trim().to_lowercase().as_str(), "human" | "me" | "you");
        Ok(if is_human { Self::Human } else { Self::Computer(text.trim().to_owned()) })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if let Self::Computer(strategy) = self { strategy } else { "human" })
    }
}

#[derive(Clone)]
pub struct Setup {
    pub start: Position,
    /// The first player and the second.
    pub seats: [Seat; 2],
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub player: Player,
    pub played: Move,
    /// How long the computer thought.
    pub time: Option<Duration>,
}

impl Turn {
    /// " in 12 ms" for the computer, and nothing for a human.
    pub fn timing(&self) -> String {
        match self.time.map(|time| time.as_secs_f64() * 1e3) {
            None => String::new(),
            Some(short @ ..10.0) => format!(" in {short:.2} ms"),
            Some(long) => format!(" in {long:.0} ms"),
        }
    }
}

pub struct Session {
    setup: Setup,
    position: Position,
    turns: Vec<Turn>,
    /// The turns that were undone, the next one last.
    undone: Vec<Turn>,
    resigned: Option<Player>,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        Self { position: setup.start.clone(), setup, turns: Vec::new(), undone: Vec::new(), resigned: None }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The turns since the session's start.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn seat(&self, player: Player) -> &Seat {
        &self.setup.seats[player.index()]
    }

    pub fn resigned(&self) -> Option<Player> {
        self.resigned
    }

    pub fn status(&self) -> Status {
        self.resigned.map_or(self.position.status(), |loser| Status::Over(Some(loser.other())))
    }

    pub fn mover(&self) -> Option<Player> {
        if let Status::Ongoing(mover) = self.status() { Some(mover) } else { None }
    }

    pub fn is_humans_turn(&self) -> bool {
        self.mover().is_some_and(|mover| *self.seat(mover) == Seat::Human)
    }

    pub fn has_human(&self) -> bool {
        self.setup.seats.contains(&Seat::Human)
    }

    /// The side of the human who plays against the computer.
    pub fn you(&self) -> Option<Player> {
        let is_alone = |side: &Player| *self.seat(*side) == Seat::Human && *self.seat(side.other()) != Seat::Human;
        [Player::First, Player::Second].into_iter().find(is_alone)
    }

    pub fn name(&self, player: Player) -> &'static str {
        side(self.position.rules(), player)
    }

    /// How the game ended, if it has.
    pub fn result(&self) -> Option<String> {
        let Status::Over(winner) = self.status() else { return None };
        let result = match winner {
            None => "It is a draw.".to_owned(),
            Some(winner) if self.you() == Some(winner) => "You win!".to_owned(),
            Some(winner) => format!("{} wins.", self.name(winner)),
        };
        Some(self.resigned.map_or(result.clone(), |loser| format!("{} resigns. {result}", self.name(loser))))
    }

    /// Playing the move that was undone keeps the later ones for redo.
    pub fn play(&mut self, played: Move, time: Option<Duration>) -> Result<(), Error> {
        let (after, Some(player)) = (self.position.play(played)?, self.mover()) else { return Ok(()) };
        if self.undone.pop().is_some_and(|turn| turn.played != played) {
            self.undone.clear();
        }
        self.turns.push(Turn { player, played, time });
        self.position = after;
        Ok(())
    }

    pub fn resign(&mut self) {
        self.resigned = self.mover();
    }

    /// Goes back to a human's previous turn, or one move if there is no human. Tells whether there was one.
    pub fn undo(&mut self) -> bool {
        let is_stop = |turn: &Turn| !self.has_human() || *self.seat(turn.player) == Seat::Human;
        self.turns.iter().rposition(is_stop).map(|kept| self.rewind(kept)).is_some()
    }

    /// The inverse of [`Self::undo`].
    pub fn redo(&mut self) -> bool {
        let before = self.turns.len();
        while let (Some(turn), Some(_)) = (self.undone.last().copied(), self.mover()) {
            if self.play(turn.played, turn.time).is_err() || !self.has_human() || self.is_humans_turn() {
                break;
            }
        }
        self.turns.len() > before
    }

    /// Starts again. Until another move is played, redo brings the old game back.
    pub fn restart(&mut self) {
        self.rewind(0);
    }

    /// Starts again with the players on each other's sides.
    pub fn swap(&mut self) {
        self.setup.seats.reverse();
        self.restart();
    }

    fn rewind(&mut self, kept: usize) {
        self.undone.extend(self.turns.drain(kept..).rev());
        self.position = self.position.truncated(self.setup.start.history().len() + kept);
        self.resigned = None;
    }
}
