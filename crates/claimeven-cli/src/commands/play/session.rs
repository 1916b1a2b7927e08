//! The state of a game: who plays, what was played, and what can be undone. It neither thinks nor draws.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use claimeven::coach::Sowing;
use claimeven::{Error, Move, Player, Position, Status};

use super::record::LeftGame;
use crate::commands::review::words::{drawn, side};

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
    /// The extra turn or the capture that it earned in Kalah.
    pub earned: Option<Sowing>,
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
    /// The games that were left for another, the oldest first.
    earlier: Vec<LeftGame>,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let position = setup.start.clone();
        Self { position, setup, turns: Vec::new(), undone: Vec::new(), resigned: None, earlier: Vec::new() }
    }

    /// Takes over the games of the session that this one replaces.
    pub fn inherit(&mut self, older: &Self) {
        self.earlier = older.earlier.iter().cloned().chain(older.record()).collect();
    }

    /// The game on the board, unless no move has been made in it.
    pub fn record(&self) -> Option<LeftGame> {
        let seats = self.mover().map(|_| self.setup.seats.clone());
        (!self.turns.is_empty()).then(|| LeftGame { position: self.position.clone(), seats })
    }

    /// The games that were left for another, without those that a later game continues.
    pub fn earlier(&self) -> Vec<&LeftGame> {
        let current = self.record();
        let is_carried_on = |index: usize| {
            self.earlier[index + 1..].iter().chain(&current).any(|later| self.earlier[index].is_part_of(later))
        };
        (0..self.earlier.len()).filter(|&index| !is_carried_on(index)).map(|index| &self.earlier[index]).collect()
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
            None => format!("It is a draw. {}", self.position.drawn_by().map_or("", drawn)),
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
        self.turns.push(Turn { player, played, time, earned: Sowing::of(&self.position, played) });
        self.position = after;
        Ok(())
    }

    pub fn resign(&mut self) {
        self.resigned = self.mover();
    }

    /// Goes back to a human's previous turn, or one move if there is no human. Tells whether there was one.
    pub fn undo(&mut self) -> bool {
        let is_stop = |turn: &Turn| !self.has_human() || *self.seat(turn.player) == Seat::Human;
        let Some(kept) = self.turns.iter().rposition(is_stop) else { return false };
        if self.mover().is_none() {
            self.earlier.extend(self.record());
        }
        self.rewind(kept);
        true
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
        self.earlier.extend(self.record());
        self.rewind(0);
    }

    /// Starts again with the players on each other's sides.
    pub fn swap(&mut self) {
        self.restart();
        self.setup.seats.reverse();
    }

    fn rewind(&mut self, kept: usize) {
        self.undone.extend(self.turns.drain(kept..).rev());
        self.position = self.position.truncated(self.setup.start.history().len() + kept);
        self.resigned = None;
    }
}
