//! What a book, or the checkpoint of its build, holds about one position.

use claimeven_core::Bounds;

/// What is known about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fact {
    lower: i16,
    upper: i16,
    /// The [number](super::keys::numbered) of the move that a strategy plays.
    pub strategy_move: Option<u8>,
}

impl Fact {
    pub fn new(bounds: Bounds, strategy_move: Option<u8>) -> Self {
        let narrow = |bound: i32| bound.clamp(Bounds::UNKNOWN.lower, Bounds::UNKNOWN.upper) as i16;
        Self { lower: narrow(bounds.lower), upper: narrow(bounds.upper), strategy_move }
    }

    /// The bounds on the mover's score, without banked points. An end that is not known is that of [`Bounds::UNKNOWN`].
    pub fn bounds(self) -> Bounds {
        Bounds { lower: self.lower.into(), upper: self.upper.into() }
    }

    /// Combines two facts about one position. If both have a strategy's move, it keeps the one with the higher lower
    /// bound.
    pub fn and(self, other: Self) -> Self {
        let (better, worse) = if other.lower > self.lower { (other, self) } else { (self, other) };
        Self::new(self.bounds().and(other.bounds()), better.strategy_move.or(worse.strategy_move))
    }
}

/// A fact, with what an unfinished build remembers beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BookRecord {
    pub fact: Fact,
    /// Whether this solver found the fact. If not, it is only a claim.
    pub is_proven: bool,
    /// The most nodes that a search of the position has taken, on the scale of [`effort`].
    pub effort: Option<u8>,
    pub outlook: Outlook,
}

impl BookRecord {
    pub fn proven(fact: Fact) -> Self {
        Self { fact, is_proven: true, effort: None, outlook: Outlook::default() }
    }

    pub fn score(self) -> Option<i32> {
        self.fact.bounds().exact()
    }
}

/// Estimates that guide the search for a strategy. They prove nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outlook {
    /// The value of the position for its mover, by a heuristic search.
    pub guess: i16,
    /// How far the nodes for its ancestors exceeded their forecasts: the natural logarithm of the ratio, times 16.
    pub surprise: u8,
    /// Whether the position after each move has a record.
    pub is_expanded: bool,
}

impl Outlook {
    /// The outlook of a position that is not expanded yet. The `guess` is clamped to 16 bits.
    pub fn new(guess: i32, surprise: u8) -> Self {
        Self { guess: guess.clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16, surprise, is_expanded: false }
    }
}

/// A count of nodes on a logarithmic scale that fits in a byte. It starts at 1, and rises by 4 with each doubling.
pub(crate) fn effort(nodes: u64) -> u8 {
    let nodes = u128::from(nodes.min(u32::MAX.into())) + 1;
    (nodes.saturating_pow(4).ilog2() + 1) as u8
}

/// The inverse of [`effort`], roughly.
pub(crate) fn nodes_of(effort: u8) -> f64 {
    (f64::from(effort) / 4.0).exp2()
}
