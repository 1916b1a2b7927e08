//! Finds the exact scores of the openings.
//!
//! 1. Solve every position after a fixed number of plies. The positions before them follow from their children.
//! 2. While any of the last ply's positions was very hard, solve its children too, since analysing it needs them all.
//! 3. Prove the stored scores that are still only claims, deepest first.
//! 4. Keep the positions that were hard. One may have looked easy only because the table held its proof, so each of
//!    the others is first tried again with a table too small for that.
//!
//! All results so far, easy ones included, are saved now and then as a book with each entry's effort. A build that
//! finds such a file goes on from it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use claimeven_core::{Error, cause};

use super::BuildPlan;
use super::deadline::Deadline;
use super::memory::BookMemory;
use super::results::BuildResults;
use super::searches::{SearchGoal, Searches};
use super::sources::Sources;
use crate::book::Book;
use crate::book::keys::Keys;
use crate::book::record::{BookRecord, effort};

/// By default, a position is kept if it takes at least this many nodes.
const KEEP_ABOVE: u64 = 10_000;

pub(super) struct ScoreBuilder<'a, 'r> {
    pub plan: &'a BuildPlan,
    pub sources: &'a Sources<'a>,
    pub budget: &'a BookMemory,
    pub results: &'r mut BuildResults<'a>,
    pub searches: Searches<'a>,
    /// How many positions this plan has covered, apart from those that must be kept anyway.
    pub visited: usize,
}

impl ScoreBuilder<'_, '_> {
    pub fn run(&mut self) -> Result<Book, Error> {
        if let Some(plies) = self.plan.plies {
            self.solve_openings(plies)?;
        }
        self.prove_claims()?;
        self.results.book(|_, _| true)?.check_consistent()?;
        self.results.save_checkpoint()?;

        let (plan, sources) = (self.plan, self.sources);
        let keep_above = plan.keep_above.unwrap_or(KEEP_ABOVE);
        let is_hard = |record: BookRecord| keep_above == 0 || record.effort >= Some(effort(keep_above));
        let is_kept = |key, record| (plan.plies.is_some() && is_hard(record)) || sources.must_keep(key);
        for (stage, doubtful) in self.by_stage(|key, record| plan.plies.is_some() && !is_kept(key, record)) {
            self.searches.run(self.results, &doubtful, stage, SearchGoal::MeasureCold(keep_above))?;
        }
        self.results.book(is_kept)
    }

    /// Whether the checkpoint holds the work of a larger plan, which was stopped.
    pub fn has_other_work(&self) -> bool {
        self.results.keys_where(|key, _| !self.sources.must_keep(key)).len() > self.visited
    }

    /// Steps 1 and 2.
    fn solve_openings(&mut self, plies: u32) -> Result<(), Error> {
        let (mut earlier, mut level) = (Vec::new(), vec![self.results.keys.start]);
        for ply in 1..=plies {
            earlier.extend_from_slice(&level);
            level = self.children(&level, ply, earlier.len())?;
        }
        self.solve(&level, plies)?;
        earlier.iter().rev().try_for_each(|&parent| self.results.derive(parent))?;
        // With extra turns or pops, a position can occur at several plies. It may then have been visited before its
        // children had scores, and is solved directly.
        earlier.sort_unstable();
        earlier.dedup();
        self.visit(&earlier);
        self.solve_unknown(&earlier, plies)?;

        let Some(nodes) = self.plan.expand_above else { return Ok(()) };
        let mut expanded = BTreeSet::new();
        for ply in plies + 1.. {
            let is_hard = |key| self.results.get(key).and_then(|record| record.effort) >= Some(effort(nodes));
            level.retain(|&key| is_hard(key) && expanded.insert(key));
            if level.is_empty() {
                break;
            }
            level = self.children(&level, ply, self.results.len())?;
            self.solve(&level, ply)?;
        }
        Ok(())
    }

    /// Step 3.
    fn prove_claims(&mut self) -> Result<(), Error> {
        let mut stages = self.by_stage(|_, record| !record.is_proven);
        stages.sort_by_key(|&(stage, _)| Reverse(stage));
        for (stage, mut claims) in stages {
            claims.iter().try_for_each(|&claim| self.results.derive(claim))?;
            claims.retain(|&claim| self.results.get(claim).is_some_and(|record| !record.is_proven));
            self.searches.run(self.results, &claims, stage, SearchGoal::Prove)?;
        }
        Ok(())
    }

    /// Gives each position of one ply a proven score, and an effort if the plan expands by that.
    fn solve(&mut self, level: &[u128], ply: u32) -> Result<(), Error> {
        self.visit(level);
        self.run_where(level, ply, SearchGoal::Prove, |record| record.is_some_and(|record| !record.is_proven))?;
        self.solve_unknown(level, ply)?;
        // A finished book does not store efforts, so its entries are searched to see whether they are hard enough to
        // expand.
        let Some(nodes) = self.plan.expand_above else { return Ok(()) };
        self.run_where(level, ply, SearchGoal::Measure(nodes), |record| {
            record.is_some_and(|record| record.effort.is_none())
        })
    }

    fn solve_unknown(&mut self, keys: &[u128], ply: u32) -> Result<(), Error> {
        self.run_where(keys, ply, SearchGoal::Solve, |record| record.and_then(BookRecord::score).is_none())
    }

    fn run_where(
        &mut self,
        keys: &[u128],
        ply: u32,
        task: SearchGoal,
        is_due: fn(Option<BookRecord>) -> bool,
    ) -> Result<(), Error> {
        let due: Vec<_> = keys.iter().copied().filter(|&key| is_due(self.results.get(key))).collect();
        self.searches.run(self.results, &due, ply, task)
    }

    fn visit(&mut self, keys: &[u128]) {
        self.visited += keys.iter().filter(|&&key| !self.sources.must_keep(key)).count();
    }

    /// The keys whose records are `wanted`, grouped by [stage](Keys::stage).
    fn by_stage(&self, wanted: impl Fn(u128, BookRecord) -> bool) -> Vec<(u32, Vec<u128>)> {
        let (all, stage) = (self.results.keys_where(wanted), |key| self.results.keys.stage(key));
        all.chunk_by(|&one, &other| stage(one) == stage(other)).map(|run| (stage(run[0]), run.to_vec())).collect()
    }

    /// The positions at `ply` that follow `parents`. Fails if they do not fit in memory beside `held` others.
    fn children(&self, parents: &[u128], ply: u32, held: usize) -> Result<Vec<u128>, Error> {
        let fits = |fresh: u64| self.budget.check(held as u64 + fresh, || cause::large_ply(ply, held as u64 + fresh));
        next_level(self.results.keys, parents, |key| self.results.get(key).is_none(), fits, self.searches.deadline)
    }
}

/// The keys of the unfinished positions one move after `parents`, in order. `fits` is called with the running count of
/// those that are fresh, and may fail.
pub(super) fn next_level(
    keys: &Keys,
    parents: &[u128],
    is_fresh: impl Fn(u128) -> bool,
    fits: impl Fn(u64) -> Result<(), Error>,
    deadline: Deadline<'_>,
) -> Result<Vec<u128>, Error> {
    let (mut level, mut fresh) = (BTreeSet::new(), 0);
    for (index, &parent) in parents.iter().enumerate() {
        for key in keys.moves(parent).into_iter().filter_map(|(_, step)| step.position.key) {
            fresh += u64::from(level.insert(key) && is_fresh(key));
        }
        fits(fresh)?;
        if index % 4096 == 0 {
            deadline.limits()?;
        }
    }
    Ok(level.into_iter().collect())
}
