//! The driver's side of the [exchange](crate::exchange): it keeps the latest lemmas, and tells each worker those that
//! have come in since its last job.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::exchange::Lemma;

/// The most lemmas that are kept, and so the most that go with one job.
const KEPT: usize = 1 << 17;
/// A result is a lemma if it took at least a job's budget divided by `PARTS_OF_A_JOB`, and at least `LEAST_NODES`.
const PARTS_OF_A_JOB: u64 = 64;
const LEAST_NODES: u64 = 256;

/// What a job tells its worker beside the question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Briefing {
    pub lemmas: Vec<Lemma>,
    /// How many lemmas had come in, these included. The worker's next briefing starts there.
    end: u64,
    /// The nodes from which a result of this job is a lemma.
    pub least_nodes: u64,
}

#[derive(Debug, Default)]
pub(super) struct Lemmas {
    latest: VecDeque<Lemma>,
    count: u64,
}

impl Lemmas {
    pub fn add(&mut self, lemmas: Vec<Lemma>) {
        self.count += lemmas.len() as u64;
        self.latest.extend(lemmas);
        self.latest.drain(..self.latest.len().saturating_sub(KEPT));
    }

    /// For a worker whose `last` briefing this was, at a time when jobs usually have this `budget`.
    pub fn briefing(&self, last: Option<&Briefing>, budget: u64) -> Briefing {
        let new = self.count.saturating_sub(last.map_or(0, |last| last.end)).min(self.latest.len() as u64) as usize;
        let lemmas = self.latest.range(self.latest.len() - new..).copied().collect();
        Briefing { lemmas, end: self.count, least_nodes: (budget / PARTS_OF_A_JOB).max(LEAST_NODES) }
    }
}
