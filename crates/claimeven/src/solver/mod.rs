//! The tuned solvers, and the tables and threads that they run on.

pub(crate) mod connect4;
mod custom;
pub(crate) mod driver;
mod guide;
pub(crate) mod heuristic_search;
#[cfg(feature = "unstable-training")]
pub mod internals;
pub(crate) mod kalah;
pub(crate) mod network;
pub(crate) mod nim;
pub(crate) mod popout;
pub(crate) mod root_moves;
mod runtime;
pub(crate) mod score4;
mod simd;
mod swap;
mod weights_file;
mod with_book;

use claimeven_core::game::{Code, Game};
use claimeven_core::{Bounds, Error};

use crate::exchange::Exchange;
use crate::limits::{Halt, Meter};
use heuristic_search::Calibration;
use network::Evaluator;
pub use runtime::Instructions;
use runtime::Permit;
pub(crate) use runtime::Resources;
pub(crate) use swap::WithSwap;
pub(crate) use with_book::{Advice, Neighbour, OpeningBook, WithBook};

/// How far to take a question. Each stage expects the ones before it to have run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Look for a quick win by either side, on a small budget.
    ShallowProbe,
    /// Find out who wins.
    Outcome,
    Score,
}

/// What a search is part of.
#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    /// A question that stands alone.
    Question,
    /// A job of a long proof. It goes on with what earlier jobs have learned about the order of moves. On a cluster,
    /// it also exchanges table entries with the other workers.
    Job(Option<&'a Exchange>),
}

impl<'a> Role<'a> {
    pub fn exchange(self) -> Option<&'a Exchange> {
        match self {
            Self::Question => None,
            Self::Job(exchange) => exchange,
        }
    }
}

/// What one call of [`Solver::narrow`] is to find out, and whom it reports to.
#[derive(Clone, Copy)]
pub(crate) struct NarrowRequest<'a> {
    pub stage: Stage,
    /// How many more points the mover has banked than his opponent. The game is drawn at a score of `-lead`.
    pub lead: i32,
    pub meter: &'a Meter<'a>,
    /// Receives the bounds whenever they improve.
    pub show: &'a dyn Fn(Bounds),
    /// A likely score, if a book suggests one. It proves nothing.
    pub guess: Option<i32>,
    /// Names the source of the starting bounds. See [`Solver::source`].
    pub source: &'a dyn Fn() -> String,
}

impl NarrowRequest<'_> {
    /// `bounds` with the `bound` that a search for `target` returned, unless the two contradict each other.
    pub fn tightened(&self, bounds: Bounds, target: i32, bound: i32) -> Result<Bounds, Error> {
        tightened(bounds, target, bound, self.source)
    }
}

/// Fails if the `bound` that a search for `target` returned contradicts the `bounds` from `source`.
fn tightened(bounds: Bounds, target: i32, bound: i32, source: &dyn Fn() -> String) -> Result<Bounds, Error> {
    let mut found = Bounds::UNKNOWN;
    found.tighten(target, bound);
    if bounds.contradicts(found) {
        return Err(Error::contradiction(&source(), bounds, "a search", found));
    }
    Ok(bounds.and(found))
}

/// A game with its solver. Each solver's folder implements this, which is all that the engine needs to know of it.
pub(crate) trait Solvable: Game {
    type Solver: Solver<Game = Self>;

    fn solver(&self, resources: &Resources) -> Result<Self::Solver, Error>;
}

pub(crate) type PositionOf<S> = <<S as Solver>::Game as Game>::Position;

/// The exact solver of one game. [`driver`] makes answers of its bounds, and [`heuristic_search`] guesses where it cannot.
///
/// No method is given a finished game. Scores are on the game's [`Scale`](claimeven_core::game::Scale), and leave out the
/// points that are already banked. Several threads may ask at once.
pub(crate) trait Solver: Sized + Send + Sync + 'static {
    type Game: Game;

    fn game(&self) -> &Self::Game;

    /// A solver that shares this one's tables, for the same game [after repetitions](Game::after_repetitions).
    fn for_game(&self, _game: Self::Game) -> Option<Self> {
        None
    }

    /// Names the source of [`Self::known`], for the error if a search contradicts it.
    fn source(&self) -> String {
        "the search".to_owned()
    }

    /// Counts the calling thread as busy until the permit is dropped. Each thread that asks a question holds one.
    fn permit(&self) -> Option<Permit<'_>>;

    /// What is known without a search.
    fn known(&self, position: PositionOf<Self>) -> Bounds;

    /// Narrows `bounds` on the mover's score, as far as `request` asks.
    fn narrow(&self, position: PositionOf<Self>, bounds: &mut Bounds, request: NarrowRequest<'_>) -> Result<(), Halt>;

    /// A lower bound of `target` or more, or else an upper bound of less.
    fn test(&self, position: PositionOf<Self>, target: i32, role: Role<'_>, meter: &Meter<'_>) -> Result<i32, Halt>;

    /// Whether a proven book tells anything about the position or its moves.
    fn is_in_book(&self, _position: PositionOf<Self>) -> bool {
        false
    }

    /// Whether its book has the moves of a strategy.
    fn has_strategy(&self) -> bool {
        false
    }

    /// The move that the strategy in a proven book plays.
    fn strategy_move(&self, _position: PositionOf<Self>) -> Option<Code> {
        None
    }

    /// If a book shows that the score is at least `target`, proves the same by a search and returns that lower bound.
    /// The table then holds the proof, so the move that achieves it is quick to find.
    fn search_again(&self, _: PositionOf<Self>, _target: i32, _: &Meter<'_>) -> Result<Option<i32>, Halt> {
        Ok(None)
    }

    /// Every legal move, likeliest first. The order depends on the position alone.
    fn ranked(&self, position: PositionOf<Self>) -> Vec<Code>;

    /// Every legal move, in the order that a search for `target` tries them.
    fn ranked_for(&self, position: PositionOf<Self>, _target: i32) -> Vec<Code> {
        self.ranked(position)
    }

    /// Every legal move, in the order to choose among those of equal value.
    fn preferred(&self, position: PositionOf<Self>) -> Vec<Code> {
        self.ranked(position)
    }

    /// A guess at the mover's score, which proves nothing: in hundredths of a point on the margin scale, and otherwise
    /// within [`heuristic_search::UNDECIDED`] either way, with 1000 for a clear advantage.
    fn evaluate(&self, position: PositionOf<Self>) -> i32;

    /// The network that guesses better than [`Self::evaluate`], where there is one. Its policy is indexed by the game's codes.
    fn network(&self) -> Option<&Evaluator> {
        None
    }

    /// Whether the position is too early to prove within a second, unless it has a quick win. A short time is then
    /// better spent on an estimate.
    fn is_out_of_reach(&self, _position: PositionOf<Self>) -> bool {
        false
    }

    /// How a heuristic search's guess turns into chances.
    fn calibration(&self, _position: PositionOf<Self>) -> Calibration {
        Calibration::FORMULA
    }

    /// An evaluation by threats alone, where they decide the game. The network is asked only if they do not.
    fn evaluate_threats(&self, _position: PositionOf<Self>) -> Option<i32> {
        None
    }

    /// Appends the moves that a heuristic search should try, likeliest first. It may leave out those that lose at
    /// once, and all the others if one wins at once, but must give at least one.
    fn candidates(&self, position: PositionOf<Self>, moves: &mut Vec<Code>) {
        moves.extend(self.ranked(position));
    }

    /// [`Self::candidates`] in any order, for a search that has a network to rank them.
    fn unranked_candidates(&self, position: PositionOf<Self>, moves: &mut Vec<Code>) {
        self.candidates(position, moves);
    }

    /// Lines of text that say why the value is what it is, where theory tells.
    fn reason(&self, _position: PositionOf<Self>) -> Vec<String> {
        Vec::new()
    }
}
