//! The parts of the solvers that the crate `claimeven-train` needs. They change without notice.

use claimeven_core::game::Code;
use claimeven_core::games::AnyGame;
use claimeven_core::{Error, Position, Rules};

use super::heuristic_search::{self, GuessSettings, NETWORK_SCALE};
use super::network::lattice::Features;
use super::network::{Evaluator, Lattice, LineWeights, Odds, Scratch};
pub use super::runtime::{Detected, History, Slot, Table, Worker};
pub use super::simd::BLOCK;
pub use super::weights_file::{PADDING, SIGNATURE};
use super::{Instructions, Resources, Solvable, Solver};
use crate::limits::{Limits, Meter};
use crate::platform::clock::system_clock;

pub mod connect4 {
    pub use crate::solver::connect4::board::{Board, Children, Node};
    pub use crate::solver::connect4::features::{FEATURES, GOALS, features, goal};
    pub use crate::solver::connect4::order::{FeatureWeights, Linear, Order};
    pub use crate::solver::connect4::search::Search;
    pub use crate::solver::connect4::small_network::{
        INPUT_LIST, OUTPUT_ROW, OUTPUT_SHIFT, ROWS, SmallNetwork, inputs, used_rows,
    };
}

pub mod kalah {
    pub use crate::solver::kalah::board::{Board, Child, MOST_SEEDS, Node, seeds, single};
    pub use crate::solver::kalah::index::positions;
    pub use crate::solver::kalah::network::{Inputs, ONE, ProofGoal, input_count, list_inputs};
}

pub mod score4 {
    pub use crate::solver::score4::canonical::CanonicalKey;
    pub use crate::solver::score4::lines::Members;
    pub use crate::solver::score4::node::Node;
    pub use crate::solver::score4::order::{CubeWeights, FEATURES, SETS, features, set};
    pub use crate::solver::score4::search::Search;
}

/// The heuristic search of one board, with any weights for its line network.
pub trait LineSearch {
    fn lattice(&self) -> &Lattice;
    fn piece_count(&self, position: &Position) -> u32;
    /// The network's inputs: a byte for the kind of each cell, and then one for each row of the context.
    fn inputs(&self, position: &Position) -> Vec<u8>;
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
        AnyGame::Connect4(game) => Searcher::boxed(game, Lattice::grid(game.size(), game.geometry.stride()), file),
        AnyGame::PopOut(game) => {
            let lattice = Lattice::grid(game.grid.size(), game.grid.geometry.stride());
            Searcher::boxed(game, lattice.map(Lattice::with_pops), file)
        }
        AnyGame::Score4(game) => Searcher::boxed(game, Some(Lattice::cube()), file),
        _ => Ok(None),
    }
}

struct Searcher<G: Solvable> {
    solver: G::Solver,
    lattice: Lattice,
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
        let network = weights.flatten().map(|it| Evaluator::new(lattice.clone(), it, Detected::new(instructions)));
        let resources =
            Resources { threads: 1, table_bytes: 16 << 20, instructions, network: false, cache: None, notice: |_| {} };
        Ok(Some(Box::new(Self { solver: game.solver(&resources)?, lattice, network })))
    }

    fn pieces(&self, position: &Position) -> [u128; 2] {
        self.solver.game().pieces(position.inner(self.solver.game()))
    }
}

impl<G: Solvable> LineSearch for Searcher<G> {
    fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    fn piece_count(&self, position: &Position) -> u32 {
        self.pieces(position).into_iter().map(u128::count_ones).sum()
    }

    fn inputs(&self, position: &Position) -> Vec<u8> {
        let mut features = Features::new();
        self.lattice.describe(self.pieces(position), &mut features);
        [&features.cells[..self.lattice.cells()], &features.contexts].concat()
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
