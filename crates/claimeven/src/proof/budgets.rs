//! How many nodes a job gets.
//!
//! Small jobs spread a solve over its workers sooner, and let them hear sooner of each other's results. Large ones
//! spend less time on their way. So jobs start small, and grow with the time that the solve has taken.

/// A job gets the nodes that each worker has searched so far, divided by this.
const JOBS_A_WORKER: u64 = 256;
/// The usual budget is at least `LEAST_NODES`, and at least `LEAST_DELAYS` times the delay.
const LEAST_NODES: u64 = 10_000;
const LEAST_DELAYS: u64 = 10;
const MOST_HALVINGS: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budgets {
    pub most: u64,
    /// The nodes that a worker could search while a job is on its way there and back.
    pub delay: u64,
}

impl Default for Budgets {
    /// A few seconds of search, and a few milliseconds.
    fn default() -> Self {
        Self { most: 30_000_000, delay: 40_000 }
    }
}

impl Budgets {
    /// The budget once so many `workers` have `spent` these nodes.
    pub fn usual(self, spent: u64, workers: usize) -> u64 {
        let share = spent / (JOBS_A_WORKER * workers.max(1) as u64);
        share.max(LEAST_NODES).max(self.delay.saturating_mul(LEAST_DELAYS)).min(self.most)
    }
}

/// If a position was too large for one job, its first move probably is too. So that move's job gets half the nodes, and
/// a chain of `first_moves` that all have to be split wastes only about two jobs' worth.
pub(super) fn halved(usual: u64, first_moves: u32) -> u64 {
    usual.div_ceil(1 << first_moves.min(MOST_HALVINGS))
}
