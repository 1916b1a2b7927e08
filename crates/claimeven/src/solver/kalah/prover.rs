//! The search and its database for one word size, behind an interface that hides it.

use bytesize::ByteSize;
use claimeven_core::bits::Ones;
use claimeven_core::game::Code;
use claimeven_core::games::kalah::{Kalah, Landing, MAX_PITS, Position};
use claimeven_core::{Error, cause};

use super::board::{Board, MOST_SEEDS, Node};
use super::endgame::Endgame;
use super::index::{Index, positions};
use super::network::{Networks, SEED};
use super::order;
use super::search::Search;
use super::turns::{self, TurnSearch};
use crate::limits::{Halt, Meter};
use crate::solver::runtime::{
    Detected, Kernel, Permit, Slot, Table, ThreadPool, Vector, Worker, call_kernel, highest, with_kernel,
};
use crate::solver::simd::Lanes;
use crate::solver::{Resources, Role};

/// With wider keys, entries of 64 bits would need a large table to stay exact.
const NARROW_KEY_BITS: u32 = 56;
/// The memory set aside for the index, the tiles being filled, the heuristic search and the unused ends of huge pages.
const OTHER_BYTES: usize = 6 << 20;
/// The first size of the table with avalanches. It is large because each growth restarts the search, which then plays
/// the first turn's many chains again.
const TURN_TABLE_BYTES: usize = 8 << 20;
/// The fewest nodes between two checks of whether the database should grow.
const LEAST_SLICE: u64 = 256;
/// Beyond this many moves from the root, a thread leaves a busy move to another thread as soon as one move has failed.
const EAGER_PLIES: i32 = 6;

/// A [`Prover`] of any word. Its positions must not be over, nor have more than [`Self::most_seeds`] in the pits.
pub(super) trait Prove: Send + Sync {
    /// The most seeds that a position may have in its pits.
    fn most_seeds(&self) -> i32;
    /// A bound that settles whether the mover's margin is at least `target`, or `None` if that takes over `budget`
    /// nodes. The number of seeds in the pits must not settle that already.
    fn test(
        &self,
        position: Position,
        target: i32,
        budget: u64,
        role: Role<'_>,
        meter: &Meter<'_>,
    ) -> Result<Option<i32>, Halt>;
    /// Appends the legal moves, likeliest first.
    fn rank(&self, position: Position, moves: &mut Vec<Code>);
    /// The network's guess at the margin, in hundredths of a seed, if the board has one.
    fn evaluate(&self, position: Position) -> Option<i32>;
    /// With avalanches: a guess at the margin by the chains of the mover's turn.
    fn guess_by_turn(&self, position: Position) -> Option<i32>;
    /// Counts the calling thread as busy until the permit is dropped.
    fn permit(&self) -> Permit<'_>;
}

pub(super) fn prover(game: &Kalah, resources: &Resources) -> Result<Box<dyn Prove>, Error> {
    // A board that is set up may have more seeds than the usual start, so each word is used as far as it goes.
    let bits = |seeds| positions(game.pits, seeds).ilog2() + 1;
    let narrow = (1..=MOST_SEEDS).take_while(|&seeds| bits(seeds) <= NARROW_KEY_BITS).count() as i32;
    let is_narrow = game.pits < 8 && narrow >= game.total_seeds() as i32;
    let most = if is_narrow { narrow } else { MOST_SEEDS };
    let key_bits = bits(most);
    Ok(match (game.pits, is_narrow) {
        (6, true) => Box::new(Prover::<u64, 6, 6>::new(game, most, key_bits, resources)?),
        (_, true) => Box::new(Prover::<u64, 0, 7>::new(game, most, key_bits, resources)?),
        _ => Box::new(Prover::<u128, 0, MAX_PITS>::new(game, most, key_bits.max(65), resources)?),
    })
}

struct Prover<W, const PITS: usize, const MOVES: usize> {
    board: Board<W, PITS>,
    index: Index<W, PITS>,
    most_seeds: i32,
    networks: Option<Networks<PITS>>,
    instructions: Detected,
    endgame: Endgame,
    pool: ThreadPool<W>,
}

impl<W: Slot, const PITS: usize, const MOVES: usize> Prover<W, PITS, MOVES> {
    fn new(game: &Kalah, most: i32, key_bits: u32, resources: &Resources) -> Result<Self, Error> {
        let Resources { table_bytes, threads, .. } = *resources;
        let spare = table_bytes.saturating_sub(Table::<W>::least_bytes(key_bits) * (threads + 1));
        let other_bytes = OTHER_BYTES.min(spare / 4);
        let limit = (spare - other_bytes) / 3 * 2;
        let endgame = Endgame::new(game, most, limit, resources)
            .map_err(|error| cause::cannot_reserve(ByteSize::b(limit as u64), error))?;
        let pool = ThreadPool::new(
            key_bits,
            table_bytes - other_bytes - endgame.capacity().min(limit),
            threads,
            -EAGER_PLIES,
        )?;
        let pool = if game.landing == Landing::Avalanche { pool.starting_at(TURN_TABLE_BYTES) } else { pool };
        let networks = Networks::built_in(game).filter(|_| resources.network);
        let (board, index) = (Board::new(game), Index::new(game.pits, most));
        let instructions = Detected::new(resources.instructions);
        Ok(Self { board, index, most_seeds: most, networks, instructions, endgame, pool })
    }

    /// The network's guess at the mover's margin, in [`SEED`]s.
    fn margin(&self, networks: &Networks<PITS>, node: Node<W>) -> i32 {
        with_kernel!(self.instructions, u64, [Usual], |kernel| call_kernel!(
            Self::run_network,
            self,
            kernel,
            networks,
            node
        ))
    }

    #[inline(always)]
    fn run_network<K: Vector + Lanes>(&self, _: Kernel<K>, networks: &Networks<PITS>, node: Node<W>) -> i32 {
        networks.margin::<K, W>(node)
    }
}

impl<W: Slot, const PITS: usize, const MOVES: usize> Prove for Prover<W, PITS, MOVES> {
    fn most_seeds(&self) -> i32 {
        self.most_seeds
    }

    fn test(
        &self,
        position: Position,
        target: i32,
        budget: u64,
        role: Role<'_>,
        meter: &Meter<'_>,
    ) -> Result<Option<i32>, Halt> {
        let node = Node::<W>::new(position);
        let seeds = node.seeds();
        let rules = (&self.board, &self.index);
        let budget_end = meter.nodes().saturating_add(budget);
        // The search counts a take, and the caller a margin.

        let scale = 2 / self.board.points(1);
        let target = (target + seeds + scale - 1) / scale;
        let task = |worker: Worker<'_, W>| {
            if self.board.landing == Landing::Avalanche {
                return TurnSearch::new(rules, worker).run(node, target, 0);
            }
            let search = Search::<W, PITS, MOVES>::new(rules, self.networks.as_ref(), self.endgame.view(), worker);
            search.run(self.instructions, node, target)
        };
        loop {
            self.endgame.grow(rules, seeds, &|| self.pool.spare_permit(), meter)?;
            let before = meter.nodes();
            if before >= budget_end {
                return Ok(None);
            }
            // A shortfall of 0 means that another thread is building the level, so this one checks again after a while.
            let shortfall = self.endgame.shortfall(seeds);
            let slice = if shortfall == 0 { 256 * LEAST_SLICE } else { shortfall.max(LEAST_SLICE) };
            let bound = self.pool.prove(slice.min(budget_end - before), role.exchange(), meter, &task);
            self.endgame.credit(meter.nodes() - before);
            if bound != Ok(None) {
                return Ok(bound?.map(|take| scale * take - seeds));
            }
        }
    }

    fn rank(&self, position: Position, moves: &mut Vec<Code>) {
        let node = Node::<W>::new(position);
        let (mut merits, mut open) = ([0; MOVES], self.board.moves(node.own));
        for pit in Ones(open) {
            let child = self.board.step(node, pit);
            merits[pit] = match self.networks.as_ref().filter(|_| !child.again) {
                Some(_) if child.node.is_over() => {
                    SEED * (2 * child.take(node.seeds(), self.board.final_take(child.node)) - node.seeds())
                }
                Some(networks) => SEED * child.gain - self.margin(networks, child.node),
                None => order::merit(node, pit, &child),
            };
        }
        while open != 0 {
            let pit = highest(&merits, open);
            moves.push(pit as Code);
            open ^= 1 << pit;
        }
    }

    fn evaluate(&self, position: Position) -> Option<i32> {
        Some(100 * self.margin(self.networks.as_ref()?, Node::new(position)) / SEED)
    }

    fn guess_by_turn(&self, position: Position) -> Option<i32> {
        (self.board.landing == Landing::Avalanche).then(|| turns::guess(&self.board, Node::new(position)))
    }

    fn permit(&self) -> Permit<'_> {
        self.pool.permit()
    }
}
