//! What is proven about a position.

use std::fmt;

use serde::Serialize;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The side that moves first.
    First,
    /// The other side.
    Second,
}

impl Player {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if *self == Self::First { "first" } else { "second" })
    }
}

/// How the game ends for one side under perfect play. Better outcomes compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The side loses.
    Loss,
    /// Neither side wins.
    Draw,
    /// The side wins.
    Win,
}

impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// The least and the most that a score can be. Both ends are proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Bounds {
    /// The score is at least this.
    pub lower: i32,
    /// The score is at most this.
    pub upper: i32,
}

impl Bounds {
    pub(crate) fn exactly(score: i32) -> Self {
        Self { lower: score, upper: score }
    }

    pub(crate) fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// From the other side.
    pub(crate) fn negated(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }

    /// Bounds on the greater of two scores.
    pub(crate) fn better(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    pub(crate) fn signs(self) -> Self {
        Self { lower: self.lower.signum(), upper: self.upper.signum() }
    }

    pub(crate) fn outcome(self) -> Option<Outcome> {
        self.signs().exact().map(|sign| [Outcome::Loss, Outcome::Draw, Outcome::Win][(sign + 1) as usize])
    }
}

/// How much of a value to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precision {
    /// The exact score, and so how soon the game ends.
    #[default]
    Exact,
    /// Win, draw or loss alone, scored 1, 0 and -1. Usually quicker.
    Weak,
}

impl Precision {
    /// `bounds` on the exact score, as this precision reports them.
    pub(crate) fn report(self, bounds: Bounds) -> Bounds {
        if self == Self::Weak { bounds.signs() } else { bounds }
    }
}

/// What a search proved, for the side that moves. It holds no guess: a part that is not proven is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub(crate) bounds: Bounds,
    pub(crate) plies: Option<u32>,
}

impl Value {
    /// Whether the search finished. If a limit stopped it, [`Self::bounds`] and maybe [`Self::outcome`] still hold.
    pub fn is_proven(&self) -> bool {
        self.bounds.exact().is_some()
    }

    /// Win, draw or loss.
    pub fn outcome(&self) -> Option<Outcome> {
        self.bounds.outcome()
    }

    /// The score. In Connect Four a draw is 0, a win is `(cells + 1 - n) / 2` with `n` discs on the board before the
    /// winning move, and a loss is the negative of the opponent's win.
    pub fn score(&self) -> Option<i32> {
        self.bounds.exact()
    }

    /// The range that the score lies in, for a game that has scores.
    pub fn bounds(&self) -> Option<Bounds> {
        Some(self.bounds)
    }

    /// The number of moves by both sides to the end of a won or lost game, the winner hurrying and the loser delaying.
    pub fn plies(&self) -> Option<u32> {
        self.plies
    }
}
