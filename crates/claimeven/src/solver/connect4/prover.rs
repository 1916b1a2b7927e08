//! The search for one word size and layout, behind an interface that hides them.

use claimeven_core::games::connect4::{Packing, Position, Size};
use claimeven_core::{Bounds, Error};

use super::board::Board;
use super::order::Order;
use super::search::Search;
use crate::limits::{Meter, Stopped};
use crate::solver::runtime::{Detected, Histories, Permit, Slot, ThreadPool, Vectorised};
use crate::solver::{Resources, Role};

/// With fewer empty cells than this, a thread leaves a busy move to another thread as soon as one move has failed.
const EAGER_EMPTIES: i32 = 32;

/// A [`Prover`] of any word and layout. Its positions must not be over.
pub(super) trait Prove: Send + Sync {
    /// What two plies of look-ahead prove.
    fn first_bounds(&self, position: Position) -> Bounds;
    /// The moves worth searching, likeliest first.
    fn ranked(&self, position: Position, target: i32) -> Vec<u32>;
    /// Whether the large network, if there is one, expects the mover to lose.
    fn expects_loss(&self, position: Position) -> bool;
    /// A bound that settles whether the score is at least `target`, or `None` if that takes over `budget` nodes.
    fn test(
        &self,
        position: Position,
        target: i32,
        budget: u64,
        role: Role<'_>,
        meter: &Meter<'_>,
    ) -> Result<Option<i32>, Stopped>;
    /// Counts the calling thread as busy until the permit is dropped.
    fn permit(&self) -> Permit<'_>;
}

/// A board is a `W`, and an entry of the tables is a `K`.
pub(super) struct Prover<W, K, const PACKING: Packing> {
    board: Board<W, PACKING>,
    order: Order,
    pool: ThreadPool<K>,
    instructions: Detected,
    /// The histories that the jobs of a proof share. They are parts of one search, so each continues those before it.
    job_histories: Histories,
}

impl<W: Vectorised, K: Slot, const PACKING: Packing> Prover<W, K, PACKING> {
    pub fn new(size: Size, resources: &Resources) -> Result<Self, Error> {
        let board = Board::new(size);
        let instructions = Detected::new(resources.instructions);
        Ok(Self {
            pool: ThreadPool::new(board.key_bits(), resources.table_bytes, resources.threads, EAGER_EMPTIES)?,
            order: if resources.network { Order::built_in(&board, instructions) } else { Order::linear() },
            board,
            instructions,
            job_histories: Histories::default(),
        })
    }
}

impl<W: Vectorised, K: Slot, const PACKING: Packing> Prove for Prover<W, K, PACKING> {
    fn first_bounds(&self, position: Position) -> Bounds {
        self.board.node(position).map_or_else(Bounds::exactly, |node| node.bounds())
    }

    fn ranked(&self, position: Position, target: i32) -> Vec<u32> {
        self.board.node(position).map_or(Vec::new(), |node| self.order.ranked(&self.board, &node, target))
    }

    fn expects_loss(&self, position: Position) -> bool {
        let both = self.order.large.as_ref().zip(self.board.node(position).ok());
        both.is_some_and(|(network, node)| network.expects_loss(node.pieces()))
    }

    fn test(
        &self,
        position: Position,
        target: i32,
        budget: u64,
        role: Role<'_>,
        meter: &Meter<'_>,
    ) -> Result<Option<i32>, Stopped> {
        let node = match self.board.node(position) {
            Ok(node) => node,
            Err(score) => return Ok(Some(score)),
        };
        let histories = match role {
            Role::Question => &Histories::default(),
            Role::Job(_) => &self.job_histories,
        };
        self.pool.prove(budget, role.exchange(), meter, &|worker| {
            histories.lend(|history| {
                Search::new(&self.board, &self.order, history, worker).run(self.instructions, node, target)
            })
        })
    }

    fn permit(&self) -> Permit<'_> {
        self.pool.permit()
    }
}
