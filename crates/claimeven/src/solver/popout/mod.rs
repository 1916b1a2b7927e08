//! The PopOut solver: [`retrograde`] analysis where the board fits in memory, and else a [`search`] for wins within a
//! number of moves. `docs/inside/popout.md` is the guide.

mod board;
mod children;
mod deepening;
mod evaluation;
mod prover;
mod repetitions;
mod retrograde;
mod search;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use claimeven_core::game::{Code, Game};
use claimeven_core::games::connect4::Size;
use claimeven_core::games::popout::{PopOut, Position};
use claimeven_core::{Bounds, Error};

use super::heuristic_search::Calibration;
use super::network::{Evaluator, Lattice, LineWeights};
use super::runtime::{Detected, Permit};
use super::{NarrowRequest, Resources, Solvable, Solver, Stage};
use crate::limits::{Halt, Meter, Stopped};
use crate::solver::Role;
use deepening::{Stopping, deepen};
use prover::{Prove, prover};
use repetitions::Repetitions;
use retrograde::Retrograde;

/// The nodes that a shallow probe may take.
const PROBE_NODES: u64 = 15_000;
/// Before a retrograde analysis begins, a search is tried with one node for every so many of its positions.
const POSITIONS_PER_NODE: u64 = 64;
/// A search cannot prove most draws, so a question with no limit gives up after this many nodes.
const NODE_BUDGET: u64 = 500_000_000;

/// Answers questions about the positions of one board.
pub(crate) struct PopOutSolver {
    game: PopOut,
    boards: Arc<BoardSolver>,
    /// Set if positions have stood twice in the game so far.
    repetitions: Option<Repetitions>,
}

/// Values boards as if no position had stood before.
struct BoardSolver {
    prover: Box<dyn Prove>,
    retrograde: Option<Retrograde>,
    node_budget: u64,
    network: Option<Evaluator>,
}

impl Solvable for PopOut {
    type Solver = PopOutSolver;

    fn solver(&self, resources: &Resources) -> Result<PopOutSolver, Error> {
        let (size, bytes) = (self.grid.size(), resources.table_bytes);
        let both = Retrograde::new(size, bytes).and_then(|retrograde| {
            Some((prover(size, resources, bytes - retrograde.positions()).ok()?, Some(retrograde)))
        });
        let (prover, retrograde) = match both {
            Some(both) => both,
            None => (prover(size, resources, bytes)?, None),
        };
        let network = network(size, self.grid.geometry.stride(), resources);
        let boards = Arc::new(BoardSolver { prover, retrograde, node_budget: NODE_BUDGET, network });
        Ok(PopOutSolver { game: self.clone(), boards, repetitions: None })
    }
}

/// The line network for boards whose columns lie `stride` bits apart, if it is wanted and suits the `size`.
fn network(size: Size, stride: u32, resources: &Resources) -> Option<Evaluator> {
    let lattice = Lattice::grid(size, stride).filter(|_| resources.network)?.with_pops();
    Some(Evaluator::new(lattice, LineWeights::popout()?, Detected::new(resources.instructions)))
}

impl PopOutSolver {
    /// Narrows `bounds` until they meet the `stopping`.
    fn settle(&self, position: Position, bounds: &mut Bounds, stopping: Stopping<'_>) -> Result<(), Stopped> {
        match &self.repetitions {
            Some(repetitions) => repetitions.settle(position, bounds, stopping),
            None => self.boards.settle(position, bounds, stopping),
        }
    }
}

impl BoardSolver {
    fn known(&self, position: Position) -> Bounds {
        let score = self.retrograde.as_ref().and_then(|retrograde| retrograde.score(position.discs));
        score.map_or_else(|| self.prover.first_bounds(position.discs), Bounds::exactly)
    }

    /// Looks for a quick win by either side.
    fn shallow_probe(&self, position: Position, bounds: &mut Bounds, stopping: Stopping<'_>) -> Result<(), Stopped> {
        deepen(&*self.prover, position.discs, bounds, stopping.meter.nodes() + PROBE_NODES, stopping).map(drop)
    }

    /// Narrows `bounds` until they meet the `stopping`: by a search, and by retrograde analysis if the board is small enough.
    fn settle(&self, position: Position, bounds: &mut Bounds, stopping: Stopping<'_>) -> Result<(), Stopped> {
        let meter = stopping.meter;
        let search = |bounds: &mut _, budget_end| deepen(&*self.prover, position.discs, bounds, budget_end, stopping);
        if let Some(retrograde) = &self.retrograde {
            let nodes = if retrograde.has_begun() { 0 } else { retrograde.positions() as u64 / POSITIONS_PER_NODE };
            if search(bounds, meter.nodes() + nodes)? {
                return Ok(());
            }
            *bounds = retrograde
                .solve(position.discs, || self.prover.spare_permit(), meter)?
                .map_or(*bounds, Bounds::exactly);
        }
        let budget_end = if meter.limits().has_budget() { u64::MAX } else { self.node_budget };
        if search(bounds, budget_end)? { Ok(()) } else { Err(Stopped) }
    }
}

impl Solver for PopOutSolver {
    type Game = PopOut;

    fn game(&self) -> &PopOut {
        &self.game
    }

    fn for_game(&self, game: PopOut) -> Option<Self> {
        let repetitions = Some(Repetitions::new(game.clone(), self.boards.clone()));
        Some(Self { game, boards: self.boards.clone(), repetitions })
    }

    fn permit(&self) -> Option<Permit<'_>> {
        Some(self.boards.prover.permit())
    }

    fn known(&self, position: Position) -> Bounds {
        self.repetitions.as_ref().map_or_else(|| self.boards.known(position), |repetitions| repetitions.known(position))
    }

    fn narrow(&self, position: Position, bounds: &mut Bounds, request: NarrowRequest<'_>) -> Result<(), Halt> {
        let NarrowRequest { stage, meter, show, .. } = request;
        let enough = |bounds: Bounds| {
            if stage == Stage::Outcome { bounds.outcome().is_some() } else { bounds.exact().is_some() }
        };
        let stopping = Stopping { enough: &enough, meter, show };
        let finished = match (stage, &self.repetitions) {
            (Stage::ShallowProbe, Some(repetitions)) => repetitions.shallow_probe(position, bounds, stopping),
            (Stage::ShallowProbe, None) => self.boards.shallow_probe(position, bounds, stopping),
            (Stage::Outcome | Stage::Score, _) => self.settle(position, bounds, stopping),
        };
        Ok(finished?)
    }

    fn test(&self, position: Position, target: i32, _: Role<'_>, meter: &Meter<'_>) -> Result<i32, Halt> {
        let mut bounds = self.known(position);
        self.settle(position, &mut bounds, Stopping::quiet(meter, &|bounds| bounds.settles(target).is_some()))?;
        Ok(if bounds.lower >= target { bounds.lower } else { bounds.upper })
    }

    fn ranked(&self, position: Position) -> Vec<Code> {
        let mut moves = Vec::new();
        self.boards.prover.candidates(position.discs, &mut moves);
        let others: Vec<_> = self.game.moves(position).filter(|code| !moves.contains(code)).collect();
        [moves, others].concat()
    }

    fn calibration(&self, _position: Position) -> Calibration {
        if self.boards.network.is_some() {
            Calibration { advantage: 6.5, draw_margin: 0.0, network_margin: 0.2 }
        } else {
            Calibration { advantage: 13.0, draw_margin: 0.1, network_margin: 0.0 }
        }
    }

    fn network(&self) -> Option<&Evaluator> {
        self.boards.network.as_ref()
    }

    fn evaluate(&self, position: Position) -> i32 {
        self.boards.prover.evaluate(position.discs)
    }

    fn candidates(&self, position: Position, moves: &mut Vec<Code>) {
        let first = moves.len();
        self.boards.prover.candidates(position.discs, moves);
        if let Some(repetitions) = &self.repetitions {
            let drawing = repetitions.drawing_moves(position).filter(|code| !moves[first..].contains(code));
            moves.extend(drawing.collect::<Vec<_>>());
        }
        if moves.len() == first {
            moves.extend(self.game.moves(position).next());
        }
    }
}
