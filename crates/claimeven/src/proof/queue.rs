//! The jobs that are waiting and those that are out, and which worker gets which.

use std::collections::HashSet;

use claimeven_core::Position;

use super::schedule::Leaf;

/// A job less likely to be needed than this is not started.
const LEAST_NEED: f64 = 0.001;
/// To suit a worker's warm table, a job may be chosen among the `SHORTLIST` most needed ones, if its need is at least
/// the highest divided by `WARM_TABLE_BONUS`.
const WARM_TABLE_BONUS: f64 = 2.0;
const SHORTLIST: usize = 256;
/// A schedule lasts until one in this many of the running jobs has ended.
const STALE_AFTER: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The least needed first.
    waiting: Vec<Leaf>,
    /// For each task: whether the last schedule depended on it.
    reached: Vec<bool>,
    leaves: usize,
    running: HashSet<usize>,
    /// The most jobs that have been out at once.
    workers: usize,
    /// How many jobs have ended since the last schedule, if there was one.
    ended: Option<usize>,
}

impl Queue {
    /// Whether it is time for a new schedule. With many workers, one after every job would be too slow.
    pub fn is_stale(&self) -> bool {
        self.ended.is_none_or(|ended| ended > self.running.len() / STALE_AFTER || (ended > 0 && !self.has_work()))
    }

    pub fn has_changed(&self) -> bool {
        self.ended != Some(0)
    }

    pub fn replace(&mut self, mut leaves: Vec<Leaf>, reached: Vec<bool>) {
        self.leaves = leaves.len();
        leaves.retain(|leaf| !self.running.contains(&leaf.task));
        (self.waiting, self.reached, self.ended) = (leaves, reached, Some(0));
    }

    /// The jobs that were running or waiting at the last schedule.
    pub fn open(&self) -> usize {
        self.leaves
    }

    pub fn workers(&self) -> usize {
        self.workers
    }

    pub fn is_reached(&self, task: usize) -> bool {
        self.reached.get(task) == Some(&true)
    }

    fn has_work(&self) -> bool {
        self.waiting.last().is_some_and(|leaf| leaf.need >= LEAST_NEED)
    }

    /// One of the most needed jobs: the one whose moves start most like those of the worker's `last`, since its table
    /// is warm for that.
    pub fn take<'a>(&mut self, last: Option<&Position>, position: impl Fn(usize) -> &'a Position) -> Option<Leaf> {
        let best = self.waiting.last().filter(|_| self.has_work())?.need;
        let common_moves = |leaf: &Leaf| {
            let moves = position(leaf.task).history().iter().zip(last.map_or(&[][..], Position::history));
            moves.take_while(|(one, other)| one == other).count()
        };
        let first = self.waiting.partition_point(|leaf| leaf.need * WARM_TABLE_BONUS < best);
        let index = (first.max(self.waiting.len().saturating_sub(SHORTLIST))..self.waiting.len())
            .max_by_key(|&index| common_moves(&self.waiting[index]))?;
        let leaf = self.waiting.remove(index);
        self.running.insert(leaf.task);
        self.workers = self.workers.max(self.running.len());
        Some(leaf)
    }

    /// Notes that a job has ended, or will not.
    pub fn end(&mut self, task: Option<usize>) {
        if let Some(task) = task {
            self.running.remove(&task);
        }
        self.ended = self.ended.map(|ended| ended + 1);
    }
}
