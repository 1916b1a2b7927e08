//! The tuned Connect Four solver. `docs/inside/solver.md` is the guide; [`search`] is the place to start reading.

pub(super) mod board;
mod choice;
mod evaluation;
pub(super) mod features;
mod follow_up;
mod knowledge;
pub(super) mod order;
mod prover;
pub(super) mod search;
pub(super) mod small_network;
mod survival;
#[cfg(test)]
mod tests;
mod weights;
mod windows;

use claimeven_core::game::{Code, Game};
use claimeven_core::games::connect4::{BYTES, Connect4, DENSE, Position, SENTINELS};
use claimeven_core::{Bounds, Error};

use super::heuristic_search::Calibration;
use super::network::{Evaluator, Lattice, LineWeights};
use super::runtime::{Detected, Permit};
use super::{NarrowRequest, Resources, Solvable, Solver};
use crate::limits::{Halt, Meter};
use crate::short_list;
use crate::solver::Role;
pub(crate) use knowledge::{ColumnScores, Knowledge, knowledge};
use prover::{Prove, Prover};
use windows::WindowSearch;

/// With more empty cells than this, a close game takes many seconds to prove.
const FAR_EMPTIES: u32 = 48;

/// Answers questions about the positions of one board.
pub(crate) struct Connect4Solver {
    game: Connect4,
    prover: Box<dyn Prove>,
    /// Every column, from the centre outwards.
    central: Vec<Code>,
    /// The top row and every second one below it.
    last_rows: u128,
    network: Option<Evaluator>,
}

impl Solvable for Connect4 {
    type Solver = Connect4Solver;

    fn solver(&self, resources: &Resources) -> Result<Connect4Solver, Error> {
        let size = self.size();
        let prover: Box<dyn Prove> = if size.fits_bytes() {
            Box::new(Prover::<u64, u64, BYTES>::new(size, resources)?)
        } else if size.fits_64_bits() {
            Box::new(Prover::<u64, u64, SENTINELS>::new(size, resources)?)
        } else if size.fits_densely() {
            Box::new(Prover::<u64, u128, DENSE>::new(size, resources)?)
        } else {
            Box::new(Prover::<u128, u128, SENTINELS>::new(size, resources)?)
        };
        let mut central: Vec<_> = (0..size.columns).collect();
        short_list::sort_by_key(&mut central, |column| (2 * column + 1).abs_diff(size.columns));
        let last_rows = self.geometry.rows(|row| (size.rows - row) % 2 == 1);
        let evaluator =
            |lattice| Some(Evaluator::new(lattice, LineWeights::connect4()?, Detected::new(resources.instructions)));
        let network = Lattice::grid(size, self.geometry.stride()).filter(|_| resources.network).and_then(evaluator);
        Ok(Connect4Solver { game: self.clone(), prover, central, last_rows, network })
    }
}

impl Connect4Solver {
    /// The columns that hold one of `cells`, from the centre outwards.
    fn columns(&self, cells: u128) -> impl Iterator<Item = Code> {
        self.central.iter().copied().filter(move |&column| cells & self.game.geometry.column[column as usize] != 0)
    }
}

impl Solver for Connect4Solver {
    type Game = Connect4;

    fn game(&self) -> &Connect4 {
        &self.game
    }

    fn permit(&self) -> Option<Permit<'_>> {
        Some(self.prover.permit())
    }

    fn known(&self, position: Position) -> Bounds {
        self.prover.first_bounds(position)
    }

    fn narrow(&self, position: Position, bounds: &mut Bounds, request: NarrowRequest<'_>) -> Result<(), Halt> {
        WindowSearch::new(&*self.prover, position, request).narrow(bounds)
    }

    fn test(&self, position: Position, target: i32, role: Role<'_>, meter: &Meter<'_>) -> Result<i32, Halt> {
        self.prover.test(position, target, u64::MAX, role, meter)?.ok_or(Halt::Stopped)
    }

    fn ranked(&self, position: Position) -> Vec<Code> {
        self.ranked_for(position, 0)
    }

    fn ranked_for(&self, position: Position, target: i32) -> Vec<Code> {
        let candidates = self.prover.ranked(position, target);
        let mut columns = Vec::from_iter(self.game.moves(position));
        short_list::sort_by_key(&mut columns, |column| {
            candidates.iter().position(|other| other == column).unwrap_or(usize::MAX)
        });
        columns
    }

    fn preferred(&self, position: Position) -> Vec<Code> {
        self.columns(self.game.geometry.playable(position.occupied)).collect()
    }

    fn is_out_of_reach(&self, position: Position) -> bool {
        self.game.longest(position).is_some_and(|empties| empties > FAR_EMPTIES)
    }

    /// The factors were fitted to proven positions. They are higher in the first twenty moves: the network learned
    /// openings from games with mistakes, where an advantage lasts less surely and a draw is rarer than under perfect
    /// play. The factor on the advantage also falls with the empty cells, because late in the game a clear advantage
    /// would have been proven. In the openings of large boards the network sees almost no draws, so those get a margin
    /// of their own.
    fn calibration(&self, position: Position) -> Calibration {
        if self.network.is_none() {
            return Calibration::FORMULA;
        }
        let size = self.game.size();
        let earliness = (20 - position.discs().min(20)) as f32 / 10.0;
        let room = ((size.cells() - position.discs()).clamp(35, 50) - 35) as f32 / 10.0;
        Calibration {
            advantage: 2.1 + 1.6 * room + (1.4 + 1.4 * room) * earliness,
            draw_margin: 0.08 + 0.23 * earliness * room,
            network_margin: 2.2 + 1.2 * earliness,
        }
    }

    fn evaluate(&self, position: Position) -> i32 {
        evaluation::evaluate(&self.game.geometry, self.last_rows, position.mine, position.occupied)
    }

    fn network(&self) -> Option<&Evaluator> {
        self.network.as_ref()
    }

    fn candidates(&self, position: Position, moves: &mut Vec<Code>) {
        let geometry = &self.game.geometry;
        let (playable, empty) = (geometry.playable(position.occupied), geometry.board & !position.occupied);
        let (wins, danger) = (geometry.threats(position.mine, playable), geometry.threats(position.theirs(), empty));
        let safe = if wins == 0 { board::safe_moves(geometry, playable, danger) } else { 0 };
        if safe != 0 {
            return moves.extend(self.columns(safe));
        }
        let only = [wins, playable & danger, playable].into_iter().find(|&cells| cells != 0);
        moves.extend(self.columns(only.unwrap_or(0)).next());
    }
}
