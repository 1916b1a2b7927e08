//! The search for one word size and layout, behind an interface that hides them.

use claimeven_core::game::Code;
use claimeven_core::games::connect4::{BYTES, Packing, Position, SENTINELS, Size};
use claimeven_core::games::popout::{CLAIM_DRAW, HORIZON, POP};
use claimeven_core::{Bounds, Error};

use super::board::Board;
use super::children::Children;
use super::evaluation::evaluate;
use super::search::{NEVER, Query, Search};
use crate::limits::{Meter, Stopped};
use crate::solver::Resources;
use crate::solver::network::Evaluator;
use crate::solver::runtime::{Detected, Histories, Permit, ThreadPool, Vectorised};

/// A [`Prover`] of any word and layout. Its positions must not be over.
pub(super) trait Prove: Send + Sync {
    /// What two plies of look-ahead prove.
    fn first_bounds(&self, discs: Position) -> Bounds;
    /// Appends a move that wins at once, or else those that do not lose within two plies, likeliest first.
    fn candidates(&self, discs: Position, moves: &mut Vec<Code>);
    /// The search's verdict, or `None` if that takes over `budget` nodes. The mover must not be able to win at once.
    fn ask(
        &self,
        discs: Position,
        query: Query,
        budget: u64,
        histories: &Histories,
        meter: &Meter<'_>,
    ) -> Result<Option<i32>, Stopped>;
    fn evaluate(&self, discs: Position) -> i32;
    /// Whether the network, or else the formula, thinks a loss likelier than a win.
    fn expects_loss(&self, discs: Position) -> bool;
    /// Counts the calling thread as busy until the permit is dropped.
    fn permit(&self) -> Permit<'_>;
    /// A place for a helper, if a thread is idle.
    fn spare_permit(&self) -> Option<Permit<'_>>;
}

pub(super) fn prover(size: Size, resources: &Resources, bytes: usize) -> Result<Box<dyn Prove>, Error> {
    Ok(if size.fits_bytes() {
        Box::new(Prover::<u64, BYTES>::new(size, resources, bytes)?)
    } else if size.fits_64_bits() {
        Box::new(Prover::<u64, SENTINELS>::new(size, resources, bytes)?)
    } else {
        Box::new(Prover::<u128, SENTINELS>::new(size, resources, bytes)?)
    })
}

struct Prover<W, const PACKING: Packing> {
    board: Board<W, PACKING>,
    pool: ThreadPool<W>,
    instructions: Detected,
    network: Option<Evaluator>,
}

impl<W: Vectorised, const PACKING: Packing> Prover<W, PACKING> {
    fn new(size: Size, resources: &Resources, bytes: usize) -> Result<Self, Error> {
        let board = Board::new(size);
        // No depth reaches `NEVER`, so at every depth one failed move is enough for the threads to take different
        // moves.
        let pool = ThreadPool::new(board.key_bits(), bytes, resources.threads, NEVER)?;
        let network = super::network(size, board.geometry.stride(), resources);
        Ok(Self { board, pool, instructions: Detected::new(resources.instructions), network })
    }
}

impl<W: Vectorised, const PACKING: Packing> Prove for Prover<W, PACKING> {
    fn first_bounds(&self, discs: Position) -> Bounds {
        let (board, node) = (&self.board, self.board.import(discs));
        let Size { columns, rows, connect } = board.geometry.size;
        if connect > columns.max(rows) {
            Bounds::exactly(0)
        } else if board.wins_at_once(&node) {
            Bounds::exactly(HORIZON - 1)
        } else if board.is_lost(&node) {
            Bounds::exactly(2 - HORIZON)
        } else {
            Bounds { lower: if board.is_full(&node) { 0 } else { 4 - HORIZON }, upper: HORIZON - 3 }
        }
    }

    fn candidates(&self, discs: Position, moves: &mut Vec<Code>) {
        let (board, node) = (&self.board, self.board.import(discs));
        let column = |cells: W| board.geometry.column.iter().position(|&column| (column & cells).any());
        let pop = || Some(POP as usize + column(board.winning_pops(node.mine, node.gaps[0]))?);
        if let Some(win) = column(board.winning_drops(&node)).or_else(pop) {
            return moves.push(win as Code);
        }
        let mut children = Children::new(board, &node);
        children.add_drops::<W>(true);
        children.add_pops(true);
        let mut open = children.all;
        while open != 0 {
            let code = children.best(open);
            moves.push(code as Code);
            open ^= 1 << code;
        }
        moves.extend(board.is_full(&node).then_some(CLAIM_DRAW));
    }

    fn ask(
        &self,
        discs: Position,
        query: Query,
        budget: u64,
        histories: &Histories,
        meter: &Meter<'_>,
    ) -> Result<Option<i32>, Stopped> {
        let node = self.board.import(discs);
        self.pool.prove(budget, None, meter, &|worker| {
            histories.lend(|history| {
                Search::new(&self.board, self.network.as_ref(), history, worker).run(self.instructions, &node, query)
            })
        })
    }

    fn evaluate(&self, discs: Position) -> i32 {
        evaluate(&self.board, &self.board.import(discs))
    }

    fn expects_loss(&self, discs: Position) -> bool {
        match &self.network {
            Some(network) => network.expects_loss(self.board.import(discs).pieces()),
            None => self.evaluate(discs) < 0,
        }
    }

    fn permit(&self) -> Permit<'_> {
        self.pool.permit()
    }

    fn spare_permit(&self) -> Option<Permit<'_>> {
        self.pool.spare_permit()
    }
}
