//! The search for one word size and layout, behind an interface that hides them.

use super::board::Board;
use super::judge::judge;
use super::kernel::{Entry, Vectorised};
use super::order::Order;
use super::search::Search;
use crate::error::Error;
use crate::games::connect4::{Geometry, Position, Size};
use crate::limits::{Meter, Stopped};
use crate::solver::Resources;
use crate::solver::crew::Seat;
use crate::solver::workshop::{Shift, Workshop};
use crate::value::Bounds;

/// Two threads part readily at up to this many empty cells.
const EAGER_EMPTIES: i32 = 32;

/// A [`Prover`] of any word and layout. Its positions must not be over.
pub(super) trait Prove: Send + Sync {
    /// What two plies of look-ahead prove.
    fn first_bounds(&self, position: Position) -> Bounds;
    /// The moves worth searching, likeliest first.
    fn ranked(&self, position: Position, target: i32) -> Vec<u32>;
    /// A bound that settles whether the score is at least `target`, or `None` if that takes over `budget` nodes.
    fn test(&self, position: Position, target: i32, budget: u64, meter: &Meter<'_>) -> Result<Option<i32>, Stopped>;
    fn judge(&self, position: Position) -> i32;
    /// To be held by each thread that asks a question.
    fn seat(&self) -> Seat<'_>;
}

pub(super) struct Prover<W, const BYTES: bool> {
    board: Board<W, BYTES>,
    order: Order,
    workshop: Workshop<W>,
    entry: Entry<W, BYTES>,
    /// The rules' own layout, and in it the top row and every second one below.
    plain: (Geometry<W>, W),
}

impl<W: Vectorised, const BYTES: bool> Prover<W, BYTES> {
    pub fn new(size: Size, resources: &Resources) -> Result<Self, Error> {
        let (board, plain) = (Board::new(size), Geometry::new(size));
        let even_rows = plain.rows(|row| (size.rows - row) % 2 == 1);
        Ok(Self {
            workshop: Workshop::new(board.key_bits(), resources.table_bytes, resources.threads)?,
            board,
            order: Order::built_in(size, resources.network),
            entry: W::entry(resources.instructions),
            plain: (plain, even_rows),
        })
    }
}

impl<W: Vectorised, const BYTES: bool> Prove for Prover<W, BYTES> {
    fn first_bounds(&self, position: Position) -> Bounds {
        self.board.node(position).map_or_else(Bounds::exactly, |node| node.bounds())
    }

    fn ranked(&self, position: Position, target: i32) -> Vec<u32> {
        self.board.node(position).map_or(Vec::new(), |node| self.order.ranked(&self.board, &node, target))
    }

    fn test(&self, position: Position, target: i32, budget: u64, meter: &Meter<'_>) -> Result<Option<i32>, Stopped> {
        let node = match self.board.node(position) {
            Ok(node) => node,
            Err(score) => return Ok(Some(score)),
        };
        self.workshop.prove(budget, meter, &|shift: &mut Shift<'_, W>| {
            let (tables, grace, teammate) = (shift.tables, shift.grace(), shift.teammate(EAGER_EMPTIES));
            let mut supervisor = |search: &mut Search<'_, W, BYTES>, _, _| {
                shift.check(search.nodes, search.written, search.teammate.as_ref())
            };
            let mut search = Search::new(&self.board, &self.order, tables, &mut supervisor, grace);
            search.teammate = teammate;
            let (bound, nodes) = ((self.entry)(&mut search, node, target), search.nodes);
            shift.finish(nodes);
            bound
        })
    }

    fn judge(&self, position: Position) -> i32 {
        judge(&self.plain.0, self.plain.1, W::narrow(position.mine), W::narrow(position.occupied))
    }

    fn seat(&self) -> Seat<'_> {
        self.workshop.seat()
    }
}
