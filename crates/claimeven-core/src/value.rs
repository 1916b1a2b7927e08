//! Players, outcomes, and bounds on a score.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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

    /// 0 for the first player and 1 for the second.
    pub fn index(self) -> usize {
        usize::from(self == Self::Second)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if *self == Self::First { "first" } else { "second" })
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

/// How the game ends for one side under perfect play. Better outcomes compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn sign(self) -> i32 {
        self as i32 - 1
    }

    /// The outcome for the other side.
    #[must_use]
    pub fn reversed(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }

    /// `win`, `draw` or `loss`.
    pub fn name(self) -> &'static str {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bounds {
    /// The score is at least this.
    pub lower: i32,
    /// The score is at most this.
    pub upper: i32,
}

impl Bounds {
    /// Bounds that say nothing. They are wider than the scores of any game.
    pub const UNKNOWN: Self = Self { lower: -32_000, upper: 32_000 };

    /// For a message: "3", "1 to 4", or "1 or more" where one end is that of [`Self::UNKNOWN`].
    pub fn in_words(self) -> String {
        // An unknown end may have been shifted a little, by the points that a move banks.
        let is_open = |end: i32| end.abs() > Self::UNKNOWN.upper / 2;
        match self {
            Self { lower, upper } if lower == upper => lower.to_string(),
            Self { lower, upper } if is_open(upper) => format!("{lower} or more"),
            Self { lower, upper } if is_open(lower) => format!("{upper} or less"),
            Self { lower, upper } => format!("{lower} to {upper}"),
        }
    }

    /// The bounds of a score that is known.
    pub fn exactly(score: i32) -> Self {
        Self { lower: score, upper: score }
    }

    /// The score, if the bounds meet.
    pub fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// From the other side.
    pub fn negated(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }

    /// With both ends raised by `points`.
    pub fn plus(self, points: i32) -> Self {
        Self { lower: self.lower + points, upper: self.upper + points }
    }

    /// Whether the score is at least `target`, if they tell.
    pub fn settles(self, target: i32) -> Option<bool> {
        (self.lower >= target || self.upper < target).then_some(self.lower >= target)
    }

    /// What to search for next. Hard positions have scores near zero, so the targets start there and move outwards in
    /// growing steps.
    #[doc(hidden)]
    pub fn next_target(self) -> i32 {
        let Self { lower, upper } = self;
        let step = |distance: i32| (3 * distance).min((upper - lower) / 2).max(1);
        if lower >= 0 {
            lower + step(lower)
        } else if upper <= 0 {
            upper + 1 - step(-upper)
        } else {
            1
        }
    }

    /// Takes in the `bound` that a search for `target` returned.
    #[doc(hidden)]
    pub fn tighten(&mut self, target: i32, bound: i32) {
        if bound >= target {
            self.lower = bound;
        } else {
            self.upper = bound;
        }
    }

    /// Bounds on the greater of two scores.
    pub fn better(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// What two sets of bounds on one score prove together.
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The ends that are tighter than those of `known`. The others become those of [`Self::UNKNOWN`].
    #[must_use]
    pub fn beyond(self, known: Self) -> Self {
        Self {
            lower: if self.lower > known.lower { self.lower } else { Self::UNKNOWN.lower },
            upper: if self.upper < known.upper { self.upper } else { Self::UNKNOWN.upper },
        }
    }

    /// Whether no score lies within both.
    pub fn contradicts(self, other: Self) -> bool {
        let both = self.and(other);
        both.lower > both.upper
    }

    /// With a win as 1, a draw as 0 and a loss as -1.
    pub fn signs(self) -> Self {
        Self { lower: self.lower.signum(), upper: self.upper.signum() }
    }

    /// Win, draw or loss, if both ends agree on that.
    pub fn outcome(self) -> Option<Outcome> {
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
    pub fn report(self, bounds: Bounds) -> Bounds {
        if self == Self::Weak { bounds.signs() } else { bounds }
    }
}
