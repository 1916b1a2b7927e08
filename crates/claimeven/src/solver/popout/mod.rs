//! The PopOut solver: [`retrograde`] analysis where the board fits in memory, and else a [`search`] for wins within a
//! number of moves. `docs/popout.md` is the guide.

mod board;
mod children;
mod deepening;
mod judge;
mod kernel;
mod prover;
mod retrograde;
mod search;
#[cfg(test)]
mod tests;

use super::crew::Seat;
use super::{Resources, Solver, Stage};
use crate::error::Error;
use crate::game::{Code, Game};
use crate::games::popout::{PopOut, Position};
use crate::limits::{Meter, Stopped};
use crate::value::Bounds;
use deepening::deepen;
use prover::{Prove, prover};
use retrograde::Retrograde;

/// The nodes that a glance may take.
const GLANCE_NODES: u64 = 15_000;
/// A search gets a node for every so many positions of a retrograde analysis, before that is begun.
const POSITIONS_PER_NODE: u64 = 64;
/// A search cannot prove most draws, so a question with no limit gives up after this many nodes.
const PATIENCE: u64 = 500_000_000;

/// Answers questions about the positions of one board.
pub(crate) struct PopOutSolver {
    game: PopOut,
    prover: Box<dyn Prove>,
    retrograde: Option<Retrograde>,
    patience: u64,
}

impl PopOutSolver {
    pub fn new(game: &PopOut, resources: &Resources) -> Result<Self, Error> {
        let (size, bytes) = (game.grid.size(), resources.table_bytes);
        let both = Retrograde::new(size, bytes).and_then(|retrograde| {
            Some((prover(size, resources, bytes - retrograde.positions()).ok()?, Some(retrograde)))
        });
        let (prover, retrograde) = match both {
            Some(both) => both,
            None => (prover(size, resources, bytes)?, None),
        };
        Ok(Self { game: game.clone(), prover, retrograde, patience: PATIENCE })
    }

    /// Narrows `bounds` until they are `enough`, by whatever means the board allows.
    fn settle(
        &self,
        position: Position,
        bounds: &mut Bounds,
        meter: &Meter<'_>,
        show: &dyn Fn(Bounds),
        enough: &dyn Fn(Bounds) -> bool,
    ) -> Result<(), Stopped> {
        let search =
            |bounds: &mut _, ration| deepen(&*self.prover, position.discs, bounds, ration, meter, show, enough);
        if let Some(retrograde) = &self.retrograde {
            let nodes = if retrograde.has_begun() { 0 } else { retrograde.positions() as u64 / POSITIONS_PER_NODE };
            if search(bounds, meter.nodes() + nodes)? {
                return Ok(());
            }
            *bounds =
                retrograde.solve(position.discs, || self.prover.free_seat(), meter)?.map_or(*bounds, Bounds::exactly);
        }
        let ration = if meter.limits().is_rationed() { u64::MAX } else { self.patience };
        if search(bounds, ration)? { Ok(()) } else { Err(Stopped) }
    }
}

impl Solver for PopOutSolver {
    type Game = PopOut;

    fn game(&self) -> &PopOut {
        &self.game
    }

    fn seat(&self) -> Option<Seat<'_>> {
        Some(self.prover.seat())
    }

    fn known(&self, position: Position) -> Bounds {
        let score = self.retrograde.as_ref().and_then(|retrograde| retrograde.score(position.discs));
        score.map_or_else(|| self.prover.first_bounds(position.discs), Bounds::exactly)
    }

    fn narrow(
        &self,
        position: Position,
        _: i32,
        bounds: &mut Bounds,
        stage: Stage,
        meter: &Meter<'_>,
        show: &dyn Fn(Bounds),
    ) -> Result<(), Stopped> {
        let is_exact = |bounds: Bounds| bounds.exact().is_some();
        match stage {
            Stage::Glance => {
                let ration = meter.nodes() + GLANCE_NODES;
                deepen(&*self.prover, position.discs, bounds, ration, meter, show, &is_exact).map(drop)
            }
            Stage::Outcome => self.settle(position, bounds, meter, show, &|bounds| bounds.outcome().is_some()),
            Stage::Score => self.settle(position, bounds, meter, show, &is_exact),
        }
    }

    fn test(&self, position: Position, target: i32, meter: &Meter<'_>) -> Result<i32, Stopped> {
        let mut bounds = self.known(position);
        self.settle(position, &mut bounds, meter, &|_| {}, &|bounds| bounds.lower >= target || bounds.upper < target)?;
        Ok(if bounds.lower >= target { bounds.lower } else { bounds.upper })
    }

    fn ranked(&self, position: Position) -> Vec<Code> {
        let mut moves = Vec::new();
        self.prover.promising(position.discs, &mut moves);
        let others: Vec<_> = self.game.moves(position).filter(|code| !moves.contains(code)).collect();
        [moves, others].concat()
    }

    fn judge(&self, position: Position) -> i32 {
        self.prover.judge(position.discs)
    }

    fn candidates(&self, position: Position, moves: &mut Vec<Code>) {
        let first = moves.len();
        self.prover.promising(position.discs, moves);
        if moves.len() == first {
            moves.extend(self.game.moves(position).next());
        }
    }
}
