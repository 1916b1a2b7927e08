//! The line network's inputs and sizes, and a search that takes any weights for it.

use claimeven_core::game::Code;
use claimeven_core::games::AnyGame;
use claimeven_core::{Error, Position, Rules};

use crate::limits::{Limits, Meter};
use crate::platform::clock::system_clock;
use crate::solver::heuristic_search::{self, GuessSettings, NETWORK_SCALE};
pub use crate::solver::network::arithmetic;
pub use crate::solver::network::lattice::{
    CELL_KINDS, CONTEXT_ROWS, Features, Lattice, MAX_CELLS, MAX_MOVES, MAX_STACKS, PATTERNS,
};
use crate::solver::network::{Evaluator, LineWeights, Odds, Scratch};
pub use crate::solver::network::{HALF, ONE, Policy, Units, WIDTH};
use crate::solver::runtime::Detected;
use crate::solver::{Instructions, Resources, Solvable, Solver};

/// The board of a game that has a line network.
pub fn lattice(rules: &Rules) -> Option<Lattice> {
    match rules.game() {
        AnyGame::Connect4(game) => Lattice::grid(game.size(), game.geometry.stride()),
        AnyGame::PopOut(game) => Lattice::grid(game.grid.size(), game.grid.geometry.stride()).map(Lattice::with_pops),
        AnyGame::Score4(_) => Some(Lattice::cube()),
        _ => None,
    }
}

/// The heuristic search of one board, with any weights for its line network.
pub trait LineSearch {
    /// The mover's and the opponent's.
    fn pieces(&self, position: &Position) -> [u128; 2];
    /// The moves that are worth searching.
    fn candidates(&self, position: &Position) -> Vec<Code>;
    /// The value of each of `moves`, by a search of `depth` plies.
    fn values(&self, position: &Position, moves: &[Code], depth: u32) -> Vec<i32>;
    /// The chances of a win and of a loss that a `value` stands for.
    fn chances(&self, position: &Position, value: i32) -> [f32; 2];
}

/// The search with the network in a weights `file`, or else with the formula. It is `None` for a game that has no line
/// network, and for a damaged file.
pub fn line_search(rules: &Rules, file: Option<&'static [u8]>) -> Result<Option<Box<dyn LineSearch>>, Error> {
    match rules.game() {
        AnyGame::Connect4(game) => Searcher::boxed(game, lattice(rules), file),
        AnyGame::PopOut(game) => Searcher::boxed(game, lattice(rules), file),
        AnyGame::Score4(game) => Searcher::boxed(game, lattice(rules), file),
        _ => Ok(None),
    }
}

struct Searcher<G: Solvable> {
    solver: G::Solver,
    network: Option<Evaluator>,
}

impl<G: Solvable> Searcher<G> {
    fn boxed(
        game: &G,
        lattice: Option<Lattice>,
        file: Option<&'static [u8]>,
    ) -> Result<Option<Box<dyn LineSearch>>, Error> {
        let (Some(lattice), weights @ (None | Some(Some(_)))) = (lattice, file.map(LineWeights::read)) else {
            return Ok(None);
        };
        let instructions = Instructions::best();
        let network = weights.flatten().map(|it| Evaluator::new(lattice, it, Detected::new(instructions)));
        let resources =
            Resources { threads: 1, table_bytes: 16 << 20, instructions, network: false, cache: None, notice: |_| {} };
        Ok(Some(Box::new(Self { solver: game.solver(&resources)?, network })))
    }
}

impl<G: Solvable> LineSearch for Searcher<G> {
    fn pieces(&self, position: &Position) -> [u128; 2] {
        self.solver.game().pieces(position.inner(self.solver.game()))
    }

    fn candidates(&self, position: &Position) -> Vec<Code> {
        let mut moves = Vec::new();
        self.solver.candidates(position.inner(self.solver.game()), &mut moves);
        moves
    }

    fn values(&self, position: &Position, moves: &[Code], depth: u32) -> Vec<i32> {
        let settings = GuessSettings { depth, threads: 1, network: self.network.as_ref() };
        let limits = Limits::none();
        let meter = Meter::new(&limits, system_clock);
        let guesses =
            heuristic_search::moves(&self.solver, position.inner(self.solver.game()), moves, settings, &meter);
        guesses.into_iter().map(|guess| guess.0).collect()
    }

    fn chances(&self, position: &Position, value: i32) -> [f32; 2] {
        const FORMULA_DRAW_MARGIN: f32 = 0.2;
        let margin = |network: &Evaluator| network.value(self.pieces(position), &mut Scratch::new()).draw_margin;
        let draw_margin = self.network.as_ref().map_or(FORMULA_DRAW_MARGIN, margin);
        Odds { advantage: value as f32 / NETWORK_SCALE, draw_margin }.win_and_loss()
    }
}
