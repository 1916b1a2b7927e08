//! The search for one word size and layout, behind an interface that hides them.

use std::sync::{Mutex, PoisonError};

use claimeven_core::games::connect4::{Packing, Position, Size};
use claimeven_core::{Bounds, Error};

use super::board::Board;
use super::history::History;
use super::order::Order;
use super::search::Search;
use crate::limits::{Meter, Stopped};
use crate::solver::Resources;
use crate::solver::runtime::{Detected, Permit, Slot, ThreadPool, Vectorised};

/// Two threads part readily at up to this many empty cells.
const EAGER_EMPTIES: i32 = 32;

/// A [`Prover`] of any word and layout. Its positions must not be over.
pub(super) trait Prove: Send + Sync {
    /// What two plies of look-ahead prove.
    fn first_bounds(&self, position: Position) -> Bounds;
    /// The moves worth searching, likeliest first.
    fn ranked(&self, position: Position, target: i32) -> Vec<u32>;
    /// The mover's advantage by the large network, if there is one.
    fn advantage(&self, position: Position) -> Option<f32>;
    /// A bound that settles whether the score is at least `target`, or `None` if that takes over `budget` nodes.
    fn test(&self, position: Position, target: i32, budget: u64, meter: &Meter<'_>) -> Result<Option<i32>, Stopped>;
    /// To be held by each thread that asks a question.
    fn permit(&self) -> Permit<'_>;
}

/// A board is a `W`, and an entry of the tables is a `K`.
pub(super) struct Prover<W, K, const PACKING: Packing> {
    board: Board<W, PACKING>,
    order: Order,
    pool: ThreadPool<K>,
    instructions: Detected,
    /// The jobs of a proof are parts of one search, so each goes on with the history of those before.
    histories: Mutex<Vec<History>>,
}

impl<W: Vectorised, K: Slot, const PACKING: Packing> Prover<W, K, PACKING> {
    pub fn new(size: Size, resources: &Resources) -> Result<Self, Error> {
        let (board, instructions) = (Board::new(size), Detected::new(resources.instructions));
        Ok(Self {
            pool: ThreadPool::new(board.key_bits(), resources.table_bytes, resources.threads, EAGER_EMPTIES)?,
            order: if resources.network { Order::built_in(&board, instructions) } else { Order::linear() },
            board,
            instructions,
            histories: Mutex::default(),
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

    fn advantage(&self, position: Position) -> Option<f32> {
        self.order.advantage(&self.board, self.board.node(position).ok()?, &mut None)
    }

    fn test(&self, position: Position, target: i32, budget: u64, meter: &Meter<'_>) -> Result<Option<i32>, Stopped> {
        let node = match self.board.node(position) {
            Ok(node) => node,
            Err(score) => return Ok(Some(score)),
        };
        // A thread starts again from the root whenever another overtakes it or the table grows, and keeps its history.
        let (own, is_job) = (Mutex::new(Vec::new()), meter.exchange.is_some());
        let spare = if is_job { &self.histories } else { &own };
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        self.pool.prove(budget, meter, &|worker| {
            let mut search = Search::new(&self.board, &self.order, worker);
            if let Some(history) = spare().pop() {
                search.history = history;
            }
            let bound = search.run(self.instructions, node, target);
            if bound.is_err() || is_job {
                spare().push(search.history);
            }
            bound
        })
    }

    fn permit(&self) -> Permit<'_> {
        self.pool.permit()
    }
}
