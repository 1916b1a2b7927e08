//! The ideas by which positions are won.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The idea by which a position is won. It prints as its name in JSON, such as `odd_threat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Motif {
    /// The next move completes a line.
    ImmediateWin,
    /// Two ways to win at once, of which only one can be stopped.
    DoubleThreat,
    /// A threat whose block allows a win on top of it.
    StackedThreats,
    /// Three threats in a row or more, which leave no choice.
    ForcingLine,
    /// The loser is under no threat, but has only moves that lose at once.
    Zugzwang,
    /// A pop that wins, and cannot be stopped.
    Pop,
    /// A threat in an odd row, which the loser will have to play below.
    OddThreat,
    /// The same in an even row.
    EvenThreat,
    /// Answering each move on top of it gives the winner a line.
    Claimeven,
    /// Three moves or more in one turn of Kalah.
    ExtraTurnChain,
    /// A capture in Kalah.
    Capture,
    /// The loser's row runs empty, and the winner banks the seeds that he has kept.
    StarvedRow,
    /// The winner's store is out of reach.
    StoreLead,
    /// The winner always makes the heaps' sum 0.
    NimSum,
    /// The winner leaves an odd number of single matches.
    MisereEnding,
}

impl fmt::Display for Motif {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}
