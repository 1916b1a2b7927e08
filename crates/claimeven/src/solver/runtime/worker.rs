//! One thread's side of a search: its tables, its count of nodes, and the poll that tells it when to stop.
//!
//! Every game's search drives its [`Worker`] in the same way:
//!
//! ```text
//! worker.nodes += 1;
//! worker.poll_if_due()?;
//! let place = worker.table(is_shared).place(key);     // probe it, and return if that settles the node
//! let visit = worker.enter(place, is_shared, height, target);
//! let bound = search_the_moves()?;
//! worker.leave(visit, bound, bound >= target);        // stores the bound
//! ```

use std::mem::{replace, take};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::abdada::{Abdada, Path};
use super::bucket::Slot;
use super::budget::ThreadBudget;
use super::table::{Place, Table, TableView};
use super::tables::Tables;
use crate::exchange::Exchange;
use crate::limits::Meter;
use crate::solver::simd::Lanes;

/// The nodes between two looks at the limits and the other threads.
const POLL_INTERVAL: u64 = 512;
/// A question counts as hard after this many nodes. From then on it may grow the shared table, and it may take one
/// helper thread for each `HARD_NODES` that it has searched.
pub(super) const HARD_NODES: u64 = 16_384;

/// The search has to unwind. Nothing unfinished may be stored.
pub struct Interrupted;

/// What a null-window search returns: a lower bound on the score that reaches the target, or an upper bound below it.
pub(crate) type Bound = Result<i32, Interrupted>;

/// What the threads of one search share. An attempt ends when the search does, or when the number of threads or the
/// size of the table has to change.
pub(super) struct TeamAttempt<'a, W> {
    pub threads: &'a ThreadBudget,
    pub tables: &'a Tables<W>,
    pub shared: &'a Table<W>,
    pub exchange: Option<&'a Exchange>,
    pub meter: &'a Meter<'a>,
    /// The meter's node count at which to give up.
    pub budget_end: u64,
    /// One for each thread, or none if there is only one.
    pub paths: &'a [Path],
    pub eager_height: i32,
    /// Tells all the threads to unwind.
    pub is_over: AtomicBool,
}

impl<W> TeamAttempt<'_, W> {
    /// Whether a thread has to stop. A helper also stops when a new question needs its permit.
    pub fn dismisses(&self, member: usize) -> bool {
        self.is_over.load(Relaxed) || (member > 0 && self.threads.is_overdrawn())
    }

    fn poll_interval(&self) -> u64 {
        POLL_INTERVAL.min(self.budget_end.saturating_sub(self.meter.nodes()))
    }
}

/// One thread's run from the root of a search. Dropping it reports its last nodes to the meter.
pub struct Worker<'a, W> {
    pub nodes: u64,
    /// Set while other threads search the same tree.
    pub abdada: Option<Abdada<'a, W>>,
    /// The thread's private table, and then the shared one.
    tables: [TableView<'a, W>; 2],
    attempt: Option<&'a TeamAttempt<'a, W>>,
    /// The thread that asked the question is 0, and its helpers count from 1.
    member: usize,
    next_poll: u64,
    /// How many of the nodes the meter has been told of.
    reported: u64,
    /// How many entries went to the shared table since the last poll.
    written: u64,
    /// Whether the last poll found an idle thread that could help.
    could_recruit: bool,
    /// A result that takes this many nodes is offered to the other workers of a cluster.
    lemma_nodes: u64,
}

/// A node that is being searched, between [`Worker::enter`] and [`Worker::leave`].
pub(crate) struct Visit<'a, W> {
    place: Place<'a, W>,
    is_shared: bool,
    height: i32,
    nodes_before: u64,
}

impl<'a, W: Slot> Worker<'a, W> {
    /// A worker outside any thread pool, with one table. It is interrupted after `budget` nodes.
    pub fn alone(table: TableView<'a, W>, budget: u64) -> Self {
        Self {
            nodes: 0,
            abdada: None,
            tables: [table; 2],
            attempt: None,
            member: 0,
            next_poll: budget,
            reported: 0,
            written: 0,
            could_recruit: false,
            lemma_nodes: u64::MAX,
        }
    }

    pub(super) fn join(attempt: &'a TeamAttempt<'a, W>, member: usize, private: TableView<'a, W>) -> Self {
        let mut worker = Self::alone(private, attempt.poll_interval());
        worker.attempt = Some(attempt);
        worker.member = member;
        worker.tables[1] = attempt.shared.view();
        worker.abdada = (!attempt.paths.is_empty()).then(|| Abdada::new(attempt.paths, member, attempt.eager_height));
        worker.lemma_nodes = attempt.exchange.map_or(u64::MAX, |exchange| exchange.least_nodes);
        worker
    }

    /// The most nodes that the search may take.
    pub fn budget(&self) -> u64 {
        self.attempt.map_or(self.next_poll, |attempt| attempt.budget_end.saturating_sub(attempt.meter.nodes()))
    }

    /// The shared table, or else this thread's private one.
    #[inline(always)]
    pub fn table(&self, is_shared: bool) -> TableView<'a, W> {
        self.tables[usize::from(is_shared)]
    }

    /// Begins the search of a node for `target`. If the node is in the shared table, the other threads see it as busy.
    #[inline(always)]
    pub fn enter(&mut self, place: Place<'a, W>, is_shared: bool, height: i32, target: i32) -> Visit<'a, W> {
        if is_shared && let Some(abdada) = &mut self.abdada {
            abdada.enter(height, place, target);
        }
        Visit { place, is_shared, height, nodes_before: self.nodes }
    }

    /// Ends the search of a node, and stores the lower or upper bound that it proved.
    #[inline(always)]
    pub fn leave<C: Lanes>(&mut self, visit: Visit<'a, W>, score: i32, is_lower: bool) {
        if visit.is_shared
            && let Some(abdada) = &mut self.abdada
        {
            abdada.leave(visit.height);
        }
        let nodes = self.nodes - visit.nodes_before;
        visit.place.store::<C>(score, is_lower, nodes);
        self.written += u64::from(visit.is_shared);
        if nodes >= self.lemma_nodes && visit.is_shared {
            self.offer(visit.place, score, is_lower, nodes);
        }
    }

    #[cold]
    #[inline(never)]
    fn offer(&self, place: Place<'a, W>, score: i32, is_lower: bool, nodes: u64) {
        if let Some(attempt) = self.attempt
            && let Some(exchange) = attempt.exchange
        {
            exchange.offer(attempt.shared.export(place, score, is_lower, nodes));
        }
    }

    /// Fails if the search has to unwind, which is looked at only every few hundred nodes.
    #[inline(always)]
    pub fn poll_if_due(&mut self) -> Result<(), Interrupted> {
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) -> Result<(), Interrupted> {
        let attempt = self.attempt.ok_or(Interrupted)?;
        let TeamAttempt { threads, tables, shared, meter, budget_end, paths, .. } = *attempt;
        meter.count(self.nodes - replace(&mut self.reported, self.nodes));
        let nodes = meter.nodes();
        let written = take(&mut self.written);
        if nodes >= HARD_NODES {
            tables.note_writes(shared, written);
        }
        // Taking on helpers means starting again from the root. So a thread has to be idle at two polls in a row: one
        // that is seen idle only once may be about to start its next question.
        let helpers = paths.len().saturating_sub(1) as u64;
        let can_recruit =
            threads.has_spare() && nodes / HARD_NODES > 2 * helpers && budget_end.saturating_sub(nodes) >= HARD_NODES;
        let recruits = replace(&mut self.could_recruit, can_recruit) && can_recruit;
        if recruits || nodes >= budget_end || tables.must_grow() || meter.check().is_err() {
            attempt.is_over.store(true, Relaxed);
        }
        if attempt.dismisses(self.member) || self.abdada.as_ref().is_some_and(Abdada::is_overtaken) {
            return Err(Interrupted);
        }
        self.next_poll = self.nodes + attempt.poll_interval();
        Ok(())
    }
}

impl<W> Drop for Worker<'_, W> {
    fn drop(&mut self) {
        if let Some(attempt) = self.attempt {
            attempt.meter.count(self.nodes - self.reported);
        }
    }
}
