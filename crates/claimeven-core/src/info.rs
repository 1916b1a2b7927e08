//! The facts about a game that front ends need, so that none of them has to know it by name.

use serde::Serialize;

use crate::value::Player;

/// What is true of a game whatever its size and options. [`Rules::info`](crate::Rules::info) has it.
///
/// ```
/// use claimeven_core::{GameInfo, Player, Rules, Scoring};
///
/// let info = "kalah:4x3".parse::<Rules>()?.info();
/// assert_eq!((info.title, info.scoring), ("Kalah", Scoring::Margin));
/// assert_eq!(info.sides.name(Player::First), "South");
/// assert!(GameInfo::ALL.contains(&info));
/// # Ok::<(), claimeven_core::Error>(())
/// ```
#[derive(Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name that rules start with, as in `connect4:8x7`.
    pub name: &'static str,
    /// The name that players know it by.
    pub title: &'static str,
    /// How it is played, in a sentence or two.
    pub summary: &'static str,
    /// Rules that are worth offering in a menu. The usual ones come first.
    pub presets: &'static [&'static str],
    /// The parts of its size. They follow the colon, with an `x` between them.
    pub size: &'static [Parameter],
    /// Its options. Each follows a comma, as `name=value`.
    pub options: &'static [Parameter],
    /// The kind of [`Layout`](crate::Layout) that its positions have.
    pub board: BoardKind,
    /// What its players are called.
    pub sides: Sides,
    /// What a value says beside who wins.
    pub scoring: Scoring,
    /// What a move names, as the heading of a list of moves.
    pub move_noun: &'static str,
    /// How to type a move, to follow the word "type".
    pub move_hint: &'static str,
    /// Whether a player may take a disc out of the bottom row.
    pub has_pops: bool,
    /// Whether it can be played with `swap=yes`.
    pub has_swap: bool,
    /// Whether a board that is set up by hand needs to be told whose turn it is.
    pub needs_mover: bool,
    /// Whether a formula gives every value, with no search.
    pub has_formula: bool,
}

/// A part of a game's size, or one of its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Parameter {
    /// What it is called, as `rows` or `capture`.
    pub name: &'static str,
    /// Its value if the rules leave it out. It is empty for a limit that is then not set.
    pub default: &'static str,
}

impl Parameter {
    pub(crate) const fn new(name: &'static str, default: &'static str) -> Self {
        Self { name, default }
    }
}

/// The shape of a board, one for each variant of [`Layout`](crate::Layout).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BoardKind {
    /// Upright columns that discs drop into. A move is a column.
    Grid,
    /// Four by four pegs that beads slide down. A move is a peg.
    Cube,
    /// Two rows of pits, and a store for each player. A move is a pit.
    Pits,
    /// Heaps of matches. A move is a heap and a count.
    Heaps,
    /// Whatever a [custom game](crate::CustomGame) draws. A move has a name.
    Diagram,
}

/// What the two players are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sides {
    /// Red and Yellow.
    Colours,
    /// South and North.
    Compass,
    /// First and Second, where neither owns anything on the board.
    Order,
}

impl Sides {
    /// The English name of a player.
    pub fn name(self, player: Player) -> &'static str {
        let names = match self {
            Self::Colours => ["Red", "Yellow"],
            Self::Compass => ["South", "North"],
            Self::Order => ["First", "Second"],
        };
        names[player.index()]
    }
}

/// What makes one win better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// It comes sooner.
    Speed,
    /// It is by more points.
    Margin,
    /// Nothing: all wins are alike.
    Outcome,
}
