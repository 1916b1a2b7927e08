//! The textbook algorithms, for every game, with everything that they do counted.
//!
//! They are written to be read and compared, and run on one thread. For fast answers use an [`Engine`](crate::Engine).
//!
//! ```
//! use claimeven::search::{Algorithm, Search};
//! use claimeven::{Limits, Rules};
//!
//! let start = Rules::default().start();
//! let minimax = Search::new(Algorithm::Minimax).depth(4).run(&start, &Limits::none())?;
//! let pruned = Search::new(Algorithm::AlphaBeta).depth(4).run(&start, &Limits::none())?;
//! assert_eq!(minimax.counters.nodes, 1 + 7 + 49 + 343 + 2401);
//! assert_eq!(pruned.value, minimax.value);
//! assert!(pruned.counters.nodes < 400);
//! # Ok::<(), claimeven::Error>(())
//! ```

// One file for each algorithm.
mod alpha_beta;
mod mcts;
mod minimax;
mod mtdf;
mod negacstar;
mod proof_number;
mod pvs;
mod zero_window;

// What they share.
mod context;
mod deepening;
mod line;
mod observer;
mod order;
mod picture;
mod plan;
mod poller;
mod shortcuts;
mod table;
mod window;

// What goes in and comes out.
mod aid;
mod algorithm;
mod findings;
mod named;
mod recorder;
mod report;
mod settings;
mod tree;

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use claimeven_core::{Error, Position, with_game};

use crate::eval::Heuristic;
use crate::limits::{Limits, Meter};
use crate::platform::clock::{Clock, system_clock};
pub use aid::Aid;
pub use algorithm::Algorithm;
pub use named::Named;
pub(crate) use named::{named_file, switch};
pub use picture::Worksheet;
use plan::SearchPlan;
pub use report::{Bound, Counters, Ending, Iteration, Report, RootMove};
pub use settings::Settings;
pub use tree::{Reason, Tree, TreeNode, value_name};
pub use window::WIN;

/// An algorithm with its settings. It keeps nothing between runs, so without a time limit every run is the same.
#[derive(Clone, Debug)]
pub struct Search {
    algorithm: Algorithm,
    depth: Option<u32>,
    heuristic: Option<Heuristic>,
    /// Those that are switched on or off.
    aids: BTreeMap<Aid, bool>,
    deepening: Option<bool>,
    guess: Option<i64>,
    simulations: Option<u64>,
    exploration: f64,
    seed: u64,
    memory: Option<u64>,
    tree: Option<usize>,
    explains: bool,
    clock: Clock,
}

impl Search {
    /// A search to the end of the game.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            depth: None,
            heuristic: None,
            aids: BTreeMap::new(),
            deepening: None,
            guess: None,
            simulations: None,
            exploration: std::f64::consts::SQRT_2,
            seed: 0,
            memory: None,
            tree: None,
            explains: false,
            clock: system_clock,
        }
    }

    /// Looks only this many plies ahead, from 1 to 1000.
    #[must_use]
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Values the positions at the depth limit with this, instead of [the default](Heuristic::default_for).
    #[must_use]
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    /// Whether to keep a transposition table. By default all but minimax do.
    #[must_use]
    pub fn table(self, on: bool) -> Self {
        self.aid(Aid::Table, on)
    }

    /// Whether to try likely moves first, instead of going from left to right. By default all but minimax do.
    #[must_use]
    pub fn ordering(self, on: bool) -> Self {
        self.aid(Aid::Ordering, on)
    }

    /// Switches one aid. By default minimax has none, and the others have all that serve the game and the depth.
    #[must_use]
    pub fn aid(mut self, aid: Aid, on: bool) -> Self {
        self.aids.insert(aid, on);
        self
    }

    /// Whether to deepen iteratively. By default a search deepens if it has no depth and either has a limit on time or
    /// nodes, or is a pruning search for the value of a game that a line can end early. In Connect Four it then leaps
    /// to the end of the game after the first few depths, which it does not if this is set.
    #[must_use]
    pub fn deepening(self, on: bool) -> Self {
        Self { deepening: Some(on), ..self }
    }

    /// The first guess of MTD(f), or the target of the zero-window test, on the scale of [`Report::value`]. The default
    /// is 0, or for MTD(f) in Kalah the lead in the stores.
    #[must_use]
    pub fn guess(self, value: i64) -> Self {
        Self { guess: Some(value), ..self }
    }

    /// Ends MCTS after this many simulations. Without it or a limit, MCTS makes 10,000 if it has a depth, and otherwise
    /// runs until the score is proven or the memory is full.
    #[must_use]
    pub fn simulations(self, simulations: u64) -> Self {
        Self { simulations: Some(simulations), ..self }
    }

    /// The exploration constant of UCT, for results from 0 to 1. The default is the square root of 2.
    #[must_use]
    pub fn exploration(self, constant: f64) -> Self {
        Self { exploration: constant, ..self }
    }

    /// The seed for playouts. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The most memory to use, in bytes. The default is 256 MiB, and it is taken only as needed.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Records the searched [`Tree`], with at most `cap` nodes, and fewer if the memory is too small for them.
    #[must_use]
    pub fn tree(self, cap: usize) -> Self {
        Self { tree: Some(cap), ..self }
    }

    /// Whether a search of the minimax family goes on to find every move's exact value and its
    /// [line](RootMove::line). That work is not counted.
    #[must_use]
    pub fn explain(self, on: bool) -> Self {
        Self { explains: on, ..self }
    }

    /// Measures time with `clock`, which returns the time since any fixed moment.
    #[must_use]
    pub fn clock(self, clock: fn() -> Duration) -> Self {
        Self { clock, ..self }
    }

    /// The algorithm that it runs.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// As a player: if it may be cut short, it deepens unless it was told not to, so that it has a move to fall back on.
    pub(crate) fn for_play(self, limits: &Limits) -> Self {
        let deepens = limits.has_budget() && self.depth.is_some();
        Self { deepening: self.deepening.or(deepens.then_some(true)), ..self }
    }

    /// Searches `position`. A limit is no error: the report then holds what was found in time.
    ///
    /// Fails if a setting is out of range, if a user's heuristic fails, or if the search could never end: PopOut needs a depth or a limit.
    pub fn run(&self, position: &Position, limits: &Limits) -> Result<Report, Error> {
        with_game!(position.rules(), game => {
            let (plan, after_repetitions) = (SearchPlan::new(self, game, position, limits)?, position.game_from_here(game));
            plan.run(after_repetitions.as_ref().unwrap_or(game), position, &Meter::new(limits, self.clock))
        })
    }

    /// Fails as [`Self::run`] would, without searching.
    pub fn check(&self, position: &Position, limits: &Limits) -> Result<(), Error> {
        with_game!(position.rules(), game => SearchPlan::new(self, game, position, limits).map(drop))
    }
}

/// Its algorithm, depth and heuristic, as in `pvs:depth=8,eval=cells`.
impl fmt::Display for Search {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = self.depth.map(|depth| format!("depth={depth}"));
        let settings: Vec<_> = depth.into_iter().chain(self.heuristic.iter().map(|it| format!("eval={it}"))).collect();
        out.pad(format!("{}:{}", self.algorithm, settings.join(",")).trim_end_matches(':'))
    }
}
