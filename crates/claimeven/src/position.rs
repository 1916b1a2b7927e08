//! A game in progress.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::error::Error;
use crate::game::Game;
use crate::games::connect4;
use crate::games::typed::plain;
use crate::rules::Rules;
use crate::value::Player;

/// One move. It prints as users write it: in Connect Four, the column counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) u32);

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(out)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Move({self})")
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It does, with this player to move.
    Ongoing(Player),
    /// It has ended with this winner, or in a draw.
    Over(Option<Player>),
}

/// A legal position, with its rules and the moves that led to it. It prints as those moves.
///
/// ```
/// use claimeven::{Player, Rules, Status};
///
/// let position = Rules::default().position("4 3 4 3 4 3")?;
/// let won = position.play(position.parse_move("d")?)?;
/// assert_eq!(won.to_string(), "4343434");
/// assert_eq!(won.status(), Status::Over(Some(Player::First)));
/// # Ok::<(), claimeven::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    history: Vec<Move>,
    pub(crate) discs: connect4::Position,
}

impl Position {
    pub(crate) fn new(rules: Rules, columns: Vec<u32>, discs: connect4::Position) -> Self {
        Self { rules, history: columns.into_iter().map(Move).collect(), discs }
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The moves played so far.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// Whose turn it is, or who won.
    pub fn status(&self) -> Status {
        let mover = if self.discs.discs().is_multiple_of(2) { Player::First } else { Player::Second };
        let game = self.rules.game();
        if game.is_over(self.discs) {
            Status::Over(game.is_won(self.discs).then_some(mover.other()))
        } else {
            Status::Ongoing(mover)
        }
    }

    /// The moves that can be played, from left to right. A finished game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.rules.game().moves(self.discs).map(Move).collect()
    }

    /// The legal move that `text` names.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let (game, name) = (self.rules.game(), plain(text));
        let column = game.column(name.trim(), false).map_err(Error::position)?;
        game.check(self.discs, column, name.trim()).map_err(Error::position)?;
        Ok(Move(column))
    }

    /// The position after `next`, or why it cannot be played.
    pub fn play(&self, next: Move) -> Result<Self, Error> {
        let game = self.rules.game();
        game.check(self.discs, next.0, &next.to_string()).map_err(Error::position)?;
        let history = [&self.history[..], &[next]].concat();
        Ok(Self { rules: self.rules.clone(), history, discs: game.play(self.discs, next.0) })
    }

    /// The board as lines of text. `X` is the first player and `O` the second.
    pub fn diagram(&self) -> String {
        self.rules.game().diagram(self.discs)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.rules.game().write(self.history.iter().map(|played| played.0)))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Position({} {self})", self.rules)
    }
}
