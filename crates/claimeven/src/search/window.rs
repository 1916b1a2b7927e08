//! Values, windows, and the one place where they pass from one side's view to the other's.

use claimeven_core::game::{Game, Scale, Step};

/// A value for the side to move. In Kalah it counts the seeds that are still to be banked.
pub(crate) type Score = i64;

/// A search values a real win at this or more, and a real loss at its negative or less, except in Kalah. No heuristic
/// comes as high.
pub const WIN: i64 = 1_000_000_000;

/// Stands for infinity. It lies so far beyond every value that adding a whole game's seeds does not bring it near one.
pub(super) const INFINITY: Score = 1 << 40;

pub(super) fn finite(score: Score) -> Option<Score> {
    (score.abs() < INFINITY / 2).then_some(score)
}

/// The search value of a game's own `score`.
pub(super) fn raised<G: Game>(score: Score) -> Score {
    match G::SCALE {
        Scale::Margin => score,
        Scale::Earliness => score + score.signum() * WIN,
        Scale::Distance { .. } => score.signum() * WIN,
    }
}

/// The least score of the game whose search value is at least `value`.
pub(super) fn least_score<G: Game>(value: Score) -> Score {
    match (G::SCALE, value) {
        (Scale::Margin, _) => value,
        (_, 1..) => (value - WIN).max(1),
        _ => (value + WIN).min(0),
    }
}

/// The values that a search must tell apart lie strictly between `alpha` and `beta`. A result of `alpha` or less is
/// only an upper bound, and one of `beta` or more only a lower bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITY, beta: INFINITY };

    /// The zero window, which asks only whether the value is at least `target`.
    pub fn at_least(target: Score) -> Self {
        Self { alpha: target - 1, beta: target }
    }

    /// The result for this window, if knowing that the value lies in `range` is enough.
    pub fn answer(self, range: Range) -> Option<Score> {
        match range {
            _ if range.is_exact() || range.lower >= self.beta => Some(range.lower),
            _ => (range.upper <= self.alpha).then_some(range.upper),
        }
    }

    /// The part of the window that a value within `range` can still lie in.
    pub fn within(self, range: Range) -> Self {
        Self { alpha: self.alpha.max(range.lower), beta: self.beta.min(range.upper) }
    }

    /// What a search with this window has shown by returning `result`.
    pub fn shows(self, result: Score) -> Range {
        Range {
            lower: if result > self.alpha { result } else { -INFINITY },
            upper: if result < self.beta { result } else { INFINITY },
        }
    }
}

/// The least and the most that a value can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub lower: Score,
    pub upper: Score,
}

impl Range {
    pub const UNKNOWN: Self = Self { lower: -INFINITY, upper: INFINITY };

    pub fn exactly(value: Score) -> Self {
        Self { lower: value, upper: value }
    }

    /// The scores that the rules still allow: 1, 0 and -1 in a game that has no others.
    pub fn possible<G: Game>(game: &G, position: G::Position) -> Self {
        let left = || Score::from(game.longest(position).unwrap_or(0));
        let swing = || Score::from(game.swing(position));
        match (G::SCALE, game.result(position)) {
            (Scale::Distance { .. }, Some(result)) => Self::exactly(result.signum().into()),
            (_, Some(result)) => Self::exactly(result.into()),
            (Scale::Distance { .. }, None) => Self { lower: -1, upper: 1 },
            (Scale::Earliness, None) => Self { lower: -left() / 2, upper: (left() + 1) / 2 },
            (Scale::Margin, None) => Self { lower: -swing(), upper: swing() },
        }
    }

    pub fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    /// What two findings about one value show together.
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    pub fn map(self, convert: impl Fn(Score) -> Score) -> Self {
        let end = |end| finite(end).map_or(end, &convert);
        Self { lower: end(self.lower), upper: end(self.upper) }
    }
}

/// What a move does to a value. Usually the turn passes, so the sign flips: that is negamax. In Kalah a move may also
/// bank seeds, which shifts the value, and may earn another move, which leaves the sign alone.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveEffect {
    gain: i32,
    pub again: bool,
}

impl MoveEffect {
    /// No move at all.
    pub const NONE: Self = Self { gain: 0, again: true };

    #[inline(always)]
    pub fn of<P>(step: &Step<P>) -> Self {
        Self { gain: step.gain, again: step.again }
    }

    /// The mover's value, given the value of the position after the move.
    #[inline(always)]
    pub fn lift(self, after: Score) -> Score {
        Score::from(self.gain) + if self.again { after } else { -after }
    }

    pub fn lift_range(self, after: Range) -> Range {
        let (one, other) = (self.lift(after.lower), self.lift(after.upper));
        Range { lower: one.min(other), upper: one.max(other) }
    }

    /// The inverse of [`Self::lift`].
    #[inline(always)]
    pub fn lower(self, before: Score) -> Score {
        if self.again { before - Score::from(self.gain) } else { Score::from(self.gain) - before }
    }

    /// The window after the move that asks what `window` asks before it.
    #[inline(always)]
    pub fn lower_window(self, window: Window) -> Window {
        let (one, other) = (self.lower(window.alpha), self.lower(window.beta));
        if self.again { Window { alpha: one, beta: other } } else { Window { alpha: other, beta: one } }
    }

    /// The next mover's lead in banked points, given this mover's.
    pub fn lead_after(self, lead: Score) -> Score {
        -self.lower(-lead)
    }
}
