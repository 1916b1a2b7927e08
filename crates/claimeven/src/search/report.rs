//! What a search returns. A report serialises as the JSON of the `search` command.

use std::fmt;
use std::time::Duration;

use claimeven_core::{Move, Outcome, Player, Position, Status};
use serde::{Serialize, Serializer};

use super::{Algorithm, Tree};
use crate::engine::{AnswerJson, OutcomeOrUnknown};

/// What one search found, and what it cost. Values are for the side to move.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "AnswerJson<ReportJson<'static>>"))]
#[non_exhaustive]
pub struct Report {
    /// The position that was searched.
    pub position: Position,
    /// The algorithm that searched it.
    pub algorithm: Algorithm,
    /// The name of the heuristic, if the algorithm uses one.
    pub heuristic: Option<&'static str>,
    /// The depth that the values are from. A search straight to the end has none.
    pub depth: Option<u32>,
    /// The move to play. Only a finished game has none.
    pub best: Option<Move>,
    /// The position's value, unless a limit stopped the search before it had any.
    pub value: Option<i64>,
    /// How to read the value.
    pub bound: Bound,
    /// Whether the search was to go to the end and got there. Then all values are the game's own scores, or 1, 0 and -1
    /// where it has none. Otherwise they are search values: the heuristic's, or past [`WIN`](super::WIN) for a real win.
    /// In Kalah both kinds are seeds, stores included.
    pub is_score: bool,
    /// The outcome under perfect play, if the search has proven it.
    pub outcome: Option<Outcome>,
    /// Why the search ended.
    pub ending: Ending,
    /// The expected play, starting with [`Self::best`].
    pub line: Vec<Move>,
    /// Every legal move, from left to right.
    pub moves: Vec<RootMove>,
    /// Each depth that iterative deepening finished.
    pub iterations: Vec<Iteration>,
    /// The work done.
    pub counters: Counters,
    /// The time taken.
    pub elapsed: Duration,
    /// The searched tree, if it was [asked for](super::Search::tree).
    pub tree: Option<Tree>,
}

/// What a search found about one legal move, for the player who makes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RootMove {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// Its value, on the scale of [`Report::value`].
    pub value: Option<i64>,
    /// How to read the value. A search that prunes only bounds most moves.
    pub bound: Bound,
    /// The outcome after it, if the search has proven that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// In MCTS, the simulations that began with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visits: Option<u64>,
    /// If the search was to [explain](super::Search::explain): this move, and best play down to the leaf that gives it
    /// its value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Move>,
}

/// How a reported number relates to the value at the depth searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Bound {
    /// It is the value.
    Exact,
    /// The value is at least this.
    Lower,
    /// The value is at most this.
    Upper,
    /// It is the mean of playouts: from -1000 for all lost to 1000 for all won, and in Kalah a margin.
    Estimate,
    /// There is no number.
    Unknown,
}

/// Why a search, or one depth of it, ended. It prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// It found a forced win or loss.
    Found,
    /// The depth, or the number of simulations, cut it off, so the value is a guess.
    CutOff,
    /// Every line that matters reached the end of the game, so no deeper search can change the value.
    Exhausted,
    /// Its [`Limits`](crate::Limits) stopped it.
    Stopped,
    /// The tree of MCTS or proof-number search filled the memory.
    OutOfMemory,
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Found => "found",
            Self::CutOff => "cut off",
            Self::Exhausted => "exhausted",
            Self::Stopped => "stopped",
            Self::OutOfMemory => "out of memory",
        })
    }
}

/// One depth of iterative deepening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Iteration {
    /// The depth in plies.
    pub depth: u32,
    /// The search value at that depth, or the bound that a zero-window test returned.
    pub value: i64,
    /// The best move at that depth.
    pub best: Option<Move>,
    /// The nodes of that depth alone.
    pub nodes: u64,
    /// Found, cut off or exhausted.
    pub ending: Ending,
}

/// The work of a search, over all its depths and passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Counters {
    /// The visits to a position, the root and the leaves included, but not the moves of playouts.
    pub nodes: u64,
    /// The leaves that the heuristic valued.
    pub evaluations: u64,
    /// The nodes at which a move reached beta.
    pub cutoffs: u64,
    /// The nodes that the transposition table answered.
    pub table_hits: u64,
    /// The moves that principal variation search had to search again.
    pub researches: u64,
    /// The searches from the root: zero-window tests, depths of deepening, or proofs and disproofs.
    pub passes: u64,
    /// The simulations of MCTS.
    pub simulations: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "status", rename_all = "lowercase")]
enum ReportJson<'a> {
    Ongoing {
        to_move: Player,
        algorithm: Algorithm,
        #[serde(skip_serializing_if = "Option::is_none")]
        eval: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        depth: Option<u32>,
        best: Option<Move>,
        value: Option<i64>,
        bound: Bound,
        is_score: bool,
        proven: bool,
        outcome: OutcomeOrUnknown,
        #[serde(skip_serializing_if = "Option::is_none")]
        score: Option<i64>,
        ending: Ending,
        line: &'a [Move],
        moves: &'a [RootMove],
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        iterations: &'a [Iteration],
        #[serde(flatten)]
        counters: &'a Counters,
        seconds: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        tree: Option<&'a Tree>,
    },
    Over {
        winner: Option<Player>,
        best: Option<Move>,
    },
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = self.position.rules();
        let state = match self.position.status() {
            Status::Over(winner) => ReportJson::Over { winner, best: None },
            Status::Ongoing(to_move) => ReportJson::Ongoing {
                to_move,
                algorithm: self.algorithm,
                eval: self.heuristic,
                depth: self.depth,
                best: self.best,
                value: self.value,
                bound: self.bound,
                is_score: self.is_score,
                proven: self.outcome.is_some(),
                outcome: self.outcome.into(),
                score: self.value.filter(|_| self.is_score && self.bound == Bound::Exact && rules.has_scores()),
                ending: self.ending,
                line: &self.line,
                moves: &self.moves,
                iterations: &self.iterations,
                counters: &self.counters,
                seconds: self.elapsed.as_micros() as f64 / 1e6,
                tree: self.tree.as_ref(),
            },
        };
        AnswerJson::new(&self.position, state).serialize(serializer)
    }
}
