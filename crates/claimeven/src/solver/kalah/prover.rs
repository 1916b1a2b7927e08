//! The search and its database for one word size, behind an interface that hides it.

use bytesize::ByteSize;

use super::board::{Board, MOST_SEEDS, Node};
use super::endgame::Endgame;
use super::index::{Index, positions};
use super::order;
use super::search::Search;
use crate::error::Error;
use crate::game::Code;
use crate::games::kalah::{Kalah, MAX_PITS, Position};
use crate::limits::{Meter, Stopped};
use crate::solver::Resources;
use crate::solver::crew::Seat;
use crate::solver::memory::Slot;
use crate::solver::table::Table;
use crate::solver::workshop::{Shift, Workshop};

/// With wider keys, entries of 64 bits would need a large table to stay exact.
const NARROW_KEY_BITS: u32 = 56;
/// The fewest nodes between two looks at whether the database should grow.
const LEAST_SLICE: u64 = 256;

/// A [`Prover`] of any word. Its positions must not be over, nor have more than [`MOST_SEEDS`] in the pits.
pub(super) trait Prove: Send + Sync {
    /// A bound that settles whether the mover takes at least `target` seeds, or `None` if that takes over `budget`
    /// nodes. The target is between 1 and the seeds in the pits.
    fn test(&self, position: Position, target: i32, budget: u64, meter: &Meter<'_>) -> Result<Option<i32>, Stopped>;
    /// Appends the legal moves, likeliest first.
    fn rank(&self, position: Position, moves: &mut Vec<Code>);
    /// To be held by each thread that asks a question.
    fn seat(&self) -> Seat<'_>;
}

pub(super) fn prover(game: &Kalah, resources: &Resources) -> Result<Box<dyn Prove>, Error> {
    let most = MOST_SEEDS.min(game.total_seeds() as i32);
    let key_bits = positions(game.pits, most).ilog2() + 1;
    Ok(match (game.pits, key_bits <= NARROW_KEY_BITS) {
        (6, true) => Box::new(Prover::<u64, 6, 6>::new(game, most, key_bits, resources)?),
        (..8, true) => Box::new(Prover::<u64, 0, 7>::new(game, most, key_bits, resources)?),
        _ => Box::new(Prover::<u128, 0, MAX_PITS>::new(game, most, key_bits.max(65), resources)?),
    })
}

struct Prover<W, const PITS: usize, const MOVES: usize> {
    board: Board<W, PITS>,
    index: Index<W, PITS>,
    endgame: Endgame,
    workshop: Workshop<W>,
}

impl<W: Slot, const PITS: usize, const MOVES: usize> Prover<W, PITS, MOVES> {
    fn new(game: &Kalah, most: i32, key_bits: u32, resources: &Resources) -> Result<Self, Error> {
        let Resources { table_bytes, threads, .. } = *resources;
        let spare = table_bytes.saturating_sub(Table::<W>::least_bytes(key_bits) * (threads + 1));
        let limit = spare / 3 * 2;
        let endgame = Endgame::new(game.pits, most, limit, resources)
            .map_err(|cause| Error::options(format!("cannot reserve {}: {cause}", ByteSize::b(limit as u64))))?;
        let workshop = Workshop::new(key_bits, table_bytes - endgame.capacity().min(spare), threads)?;
        Ok(Self { board: Board::new(game), index: Index::new(game.pits, most), endgame, workshop })
    }
}

impl<W: Slot, const PITS: usize, const MOVES: usize> Prove for Prover<W, PITS, MOVES> {
    fn test(&self, position: Position, target: i32, budget: u64, meter: &Meter<'_>) -> Result<Option<i32>, Stopped> {
        let (node, rules) = (Node::<W>::new(position), (&self.board, &self.index));
        let (seeds, ration) = (node.seeds(), meter.nodes().saturating_add(budget));
        let task =
            |shift: &mut Shift<'_, W>| Search::<W, PITS, MOVES>::run(rules, self.endgame.view(), shift, node, target);
        loop {
            self.endgame.grow(rules, seeds, &|| self.workshop.free_seat(), meter)?;
            let before = meter.nodes();
            if before >= ration {
                return Ok(None);
            }
            // With no shortfall, another thread is building the level. This one looks again now and then.
            let shortfall = self.endgame.shortfall(seeds);
            let slice = if shortfall == 0 { 256 * LEAST_SLICE } else { shortfall.max(LEAST_SLICE) };
            let bound = self.workshop.prove(slice.min(ration - before), meter, &task);
            self.endgame.credit(meter.nodes() - before);
            if bound != Ok(None) {
                return bound;
            }
        }
    }

    fn rank(&self, position: Position, moves: &mut Vec<Code>) {
        let (node, mut merits, mut open) = (Node::<W>::new(position), [0; MOVES], 0);
        for pit in self.board.moves(node.own).map(|pit| pit as usize) {
            merits[pit] = order::merit(&self.board, node, pit, &self.board.step(node, pit));
            open |= 1 << pit;
        }
        while open != 0 {
            let pit = order::best(&merits, open);
            moves.push(pit as Code);
            open ^= 1 << pit;
        }
    }

    fn seat(&self) -> Seat<'_> {
        self.workshop.seat()
    }
}
