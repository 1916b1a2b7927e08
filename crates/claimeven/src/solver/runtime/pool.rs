//! The thread pool, which runs one null-window search of any game to its end. It adds helper threads as they become idle,
//! lets the shared table grow, and stops at the limits.
//!
//! For any of these changes, every thread unwinds and starts again from the root. That costs little, because what the
//! threads had proven is still in the tables.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use claimeven_core::Error;

use super::abdada::Path;
use super::bucket::Slot;
use super::budget::{Permit, ThreadBudget};
use super::tables::Tables;
use super::worker::{Bound, HARD_NODES, TeamAttempt, Worker};
use crate::exchange::Exchange;
use crate::limits::{Meter, Stopped};
use crate::platform::threads;

const UNOPTIMISED_STACK: usize = 256 << 20;

/// One thread's whole search, from the root to a bound.
type RootSearch<'t, W> = &'t (dyn Fn(Worker<'_, W>) -> Bound + Sync);

/// The threads and tables of one solver.
pub(crate) struct ThreadPool<W> {
    threads: ThreadBudget,
    tables: Tables<W>,
    eager_height: i32,
}

impl<W: Slot> ThreadPool<W> {
    /// A pool whose tables take `bytes` and hold keys of `key_bits`. Below `eager_height`, its threads take different
    /// moves sooner: see [`abdada`](super::abdada).
    pub fn new(key_bits: u32, bytes: usize, threads: usize, eager_height: i32) -> Result<Self, Error> {
        Ok(Self { threads: ThreadBudget::new(threads), tables: Tables::new(key_bits, bytes, threads)?, eager_height })
    }

    /// With a shared table that starts at about `bytes`, for a search that loses much whenever it has to start again.
    pub fn starting_at(mut self, bytes: usize) -> Self {
        self.tables.grow_to(bytes);
        self
    }

    /// Counts the calling thread as busy until the permit is dropped.
    pub fn permit(&self) -> Permit<'_> {
        self.threads.permit()
    }

    /// A permit for a helper, if a thread is idle.
    pub fn spare_permit(&self) -> Option<Permit<'_>> {
        self.threads.spare_permit()
    }

    /// The bound that `search` returns on the first thread to finish it, or `None` if that takes over `budget` nodes.
    /// With an `exchange`, it first stores the lemmas that have come in, and offers its own.
    pub fn prove(
        &self,
        budget: u64,
        exchange: Option<&Exchange>,
        meter: &Meter<'_>,
        search: RootSearch<'_, W>,
    ) -> Result<Option<i32>, Stopped> {
        if let Some(exchange) = exchange {
            self.tables.import(&exchange.take_received(), meter)?;
        }
        let budget_end = meter.nodes().saturating_add(budget);
        loop {
            let shared = self.tables.shared(meter)?;
            let earned = if budget >= HARD_NODES { meter.nodes() / HARD_NODES } else { 0 };
            let permits: Vec<_> = (0..earned).map_while(|_| self.threads.spare_permit()).collect();
            let team = if permits.is_empty() { 0 } else { permits.len() + 1 };
            let paths: Vec<_> = (0..team).map(|_| Path::new()).collect();
            let attempt = TeamAttempt {
                threads: &self.threads,
                tables: &self.tables,
                shared: &shared,
                exchange,
                meter,
                budget_end,
                paths: &paths,
                eager_height: self.eager_height,
                is_over: false.into(),
            };
            let bound =
                if permits.is_empty() { attempt.work(0, search) } else { attempt.work_together(permits, search) };
            if bound.is_some() {
                return Ok(bound);
            }
            meter.check()?;
            if meter.nodes() >= budget_end {
                return Ok(None);
            }
        }
    }
}

impl<W: Slot> TeamAttempt<'_, W> {
    /// Searches on this thread, and on a helper thread for each of `permits`.
    fn work_together(&self, permits: Vec<Permit<'_>>, search: RootSearch<'_, W>) -> Option<i32> {
        let found = OnceLock::new();
        let work = |member| {
            if let Some(bound) = self.work(member, search) {
                found.get_or_init(|| bound);
            }
        };
        threads::with_helpers(|helpers| {
            for (member, permit) in (1..).zip(permits) {
                helpers.start(move || {
                    let _permit = permit;
                    work(member);
                });
            }
            work(0);
        });
        found.into_inner()
    }

    fn work(&self, member: usize, search: RootSearch<'_, W>) -> Option<i32> {
        // Without optimisation, every inlined temporary gets a stack slot of its own, and a search overflows the usual
        // stack. So it runs on a larger one.
        let work = || self.work_here(member, search);
        if cfg!(unoptimised) { threads::with_stack(UNOPTIMISED_STACK, work) } else { work() }
    }

    fn work_here(&self, member: usize, search: RootSearch<'_, W>) -> Option<i32> {
        let bound = self.tables.with_private(|private| {
            // A thread that was interrupted but not dismissed was overtaken by another, and starts again from the root.
            loop {
                let bound = search(Worker::join(self, member, private.unwrap_or(self.shared).view())).ok();
                if bound.is_some() || self.dismisses(member) {
                    return bound;
                }
            }
        });
        if bound.is_some() {
            self.is_over.store(true, Relaxed);
        }
        bound
    }
}
