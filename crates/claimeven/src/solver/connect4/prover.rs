//! Runs one null-window search to its end: on as many threads as are free, within the limits, growing the table.
//!
//! Whenever something has to change, every thread unwinds and starts again from the root. What it had proven is in the
//! tables, so that costs little.

use std::cell::Cell;
use std::mem::replace;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::board::{Board, Node};
use super::kernel::{Entry, Vectorised};
use super::order::Order;
use super::search::{Interrupted, Search};
use super::team::{Path, Teammate};
use crate::Instructions;
use crate::error::Error;
use crate::games::connect4::{Position, Size};
use crate::limits::{Meter, Stopped};
use crate::solver::crew::{Crew, Seat};
use crate::solver::table::Table;
use crate::solver::tables::Tables;
use crate::value::Bounds;

/// The nodes between two looks at the limits and the other threads.
const GRACE: u64 = 512;
/// A question earns a helper, and the right to grow the table, for each time it has taken this many nodes.
const HARD: u64 = 16_384;

/// What a solver may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    pub threads: usize,
    pub table_bytes: usize,
    pub instructions: Instructions,
    pub network: bool,
}

/// A [`Prover`] of any word and layout. Its positions must not be over.
pub(super) trait Prove: Send + Sync {
    /// What two plies of look-ahead prove.
    fn first_bounds(&self, position: Position) -> Bounds;
    /// The moves worth searching, likeliest first.
    fn ranked(&self, position: Position) -> Vec<u32>;
    /// A bound that settles whether the score is at least `target`, or `None` if that takes over `budget` nodes.
    fn test(&self, position: Position, target: i32, budget: u64, meter: &Meter<'_>) -> Result<Option<i32>, Stopped>;
    /// To be held by each thread that asks a question.
    fn seat(&self) -> Seat<'_>;
}

pub(super) struct Prover<W, const BYTES: bool> {
    board: Board<W, BYTES>,
    order: Order,
    crew: Crew,
    tables: Tables<W>,
    entry: Entry<W, BYTES>,
}

/// One run at a search, shared by the threads that take part.
struct Attempt<'a, W> {
    node: Node<W>,
    target: i32,
    meter: &'a Meter<'a>,
    /// The meter's node count at which to give up.
    ration: u64,
    shared: &'a Table<W>,
    /// One for each thread, or none if there is only one.
    paths: &'a [Path],
    /// Tells the threads to unwind.
    over: AtomicBool,
}

impl<W: Vectorised, const BYTES: bool> Prove for Prover<W, BYTES> {
    fn first_bounds(&self, position: Position) -> Bounds {
        self.board.node(position).map_or_else(Bounds::exactly, |node| node.bounds())
    }

    fn ranked(&self, position: Position) -> Vec<u32> {
        self.board.node(position).map_or(Vec::new(), |node| self.order.ranked(&self.board, &node))
    }

    fn test(&self, position: Position, target: i32, budget: u64, meter: &Meter<'_>) -> Result<Option<i32>, Stopped> {
        self.board.node(position).map_or_else(|score| Ok(Some(score)), |node| self.prove(node, target, budget, meter))
    }

    fn seat(&self) -> Seat<'_> {
        self.crew.seat()
    }
}

impl<W: Vectorised, const BYTES: bool> Prover<W, BYTES> {
    pub fn new(size: Size, resources: Resources) -> Result<Self, Error> {
        let board = Board::new(size);
        Ok(Self {
            tables: Tables::new(board.key_bits(), resources.table_bytes, resources.threads)?,
            board,
            order: Order::built_in(size, resources.network),
            crew: Crew::new(resources.threads),
            entry: W::entry(resources.instructions),
        })
    }

    fn prove(&self, node: Node<W>, target: i32, budget: u64, meter: &Meter<'_>) -> Result<Option<i32>, Stopped> {
        let ration = meter.nodes().saturating_add(budget);
        loop {
            let shared = self.tables.shared(meter)?;
            let earned = if budget >= HARD { meter.nodes() / HARD } else { 0 };
            let seats: Vec<_> = (0..earned).map_while(|_| self.crew.free_seat()).collect();
            let team = if seats.is_empty() { 0 } else { seats.len() + 1 };
            let paths: Vec<_> = (0..team).map(|_| Path::new()).collect();
            let attempt = Attempt { node, target, meter, ration, shared: &shared, paths: &paths, over: false.into() };
            let bound = if seats.is_empty() { self.work(&attempt, 0) } else { self.work_together(&attempt, seats) };
            if bound.is_some() {
                return Ok(bound);
            }
            meter.check()?;
            if meter.nodes() >= ration {
                return Ok(None);
            }
        }
    }

    /// Works on an attempt with a helper in each of `seats`.
    fn work_together(&self, attempt: &Attempt<'_, W>, seats: Vec<Seat<'_>>) -> Option<i32> {
        thread::scope(|scope| {
            let help = |(member, seat)| {
                thread::Builder::new().spawn_scoped(scope, move || {
                    let _seat: Seat<'_> = seat;
                    self.work(attempt, member)
                })
            };
            // A thread that the system refuses is a helper less.
            let helpers: Vec<_> = (1..).zip(seats).filter_map(|place| help(place).ok()).collect();
            let own = self.work(attempt, 0);
            helpers.into_iter().fold(own, |bound, helper| helper.join().ok().flatten().or(bound))
        })
    }

    /// One thread's share of an attempt. Member 0 asked the question.
    fn work(&self, attempt: &Attempt<'_, W>, member: usize) -> Option<i32> {
        let Attempt { node, target, meter, ration, shared, paths, ref over } = *attempt;
        let helpers = paths.len().saturating_sub(1) as u64;
        let (mut counted, mut noted, mut had_room) = (0, 0, false);
        let must_leave = Cell::new(false);
        let mut supervisor = |search: &mut Search<'_, W, BYTES>, _, _| {
            meter.count(search.nodes - replace(&mut counted, search.nodes));
            let (nodes, written) = (meter.nodes(), search.written - replace(&mut noted, search.written));
            if nodes >= HARD {
                self.tables.note(shared, written);
            }
            // A seat that is free twice running is not just between two questions.
            let has_room = self.crew.has_room() && nodes / HARD > 2 * helpers && ration.saturating_sub(nodes) >= HARD;
            let recruits = replace(&mut had_room, has_room) && has_room;
            if recruits || nodes >= ration || self.tables.is_cramped() || meter.check().is_err() {
                over.store(true, Relaxed);
            }
            must_leave.set(over.load(Relaxed) || (member > 0 && self.crew.is_crowded()));
            let overtaken = search.teammate.as_ref().is_some_and(Teammate::is_overtaken);
            if must_leave.get() || overtaken { Err(Interrupted) } else { Ok(GRACE.min(ration - nodes)) }
        };
        let (bound, nodes) = self.tables.with_private(|private| {
            let tables = [shared.view(), private.unwrap_or(shared).view()];
            let grace = GRACE.min(ration.saturating_sub(meter.nodes()));
            let mut search = Search::new(&self.board, &self.order, tables, &mut supervisor, grace);
            search.teammate = (helpers > 0).then(|| Teammate::new(paths, member));
            loop {
                let bound = (self.entry)(&mut search, node, target).ok();
                if bound.is_some() || must_leave.get() {
                    return (bound, search.nodes);
                }
            }
        });
        meter.count(nodes - counted);
        if bound.is_some() {
            over.store(true, Relaxed);
        }
        bound
    }
}
