//! Runs the searches for exact scores, here or on workers elsewhere, and saves the checkpoint as their results come in.

use std::ops::ControlFlow;
use std::sync::Arc;

use claimeven_core::{Error, cause};

use super::BuildProgress;
use super::deadline::Deadline;
use super::memory::BookMemory;
use super::results::BuildResults;
use super::workers::Workers;
use crate::book::Book;
use crate::book::record::{BookRecord, Fact, effort};
use crate::engine::Engine;
use crate::platform::autosave::Autosave;
use crate::proof::{Finding, Job};

/// The size of the tables for each thread in [`SearchGoal::MeasureCold`].
const MEASURING_BYTES: u64 = 1 << 20;

/// What a search of a position is for.
#[derive(Clone, Copy)]
pub(super) enum SearchGoal {
    /// Finding a score that is not known.
    Solve,
    /// Proving a score that is claimed.
    Prove,
    /// Finding whether a position whose score is known takes this many nodes.
    Measure(u64),
    /// The same, with a table too small to hold the proofs of other positions. It always runs here.
    MeasureCold(u64),
}

pub(super) struct Searches<'a> {
    pub deadline: Deadline<'a>,
    budget: &'a BookMemory,
    workers: Option<Workers<'a>>,
    progress: &'a mut (dyn FnMut(BuildProgress) + Send),
    /// An engine with no book, and how many results fit in memory beside it. It is reused from ply to ply, for the sake
    /// of its tables and databases.
    kept: Option<(Arc<Engine>, u64)>,
}

impl<'a> Searches<'a> {
    pub fn new(
        deadline: Deadline<'a>,
        budget: &'a BookMemory,
        workers: Option<Workers<'a>>,
        progress: &'a mut (dyn FnMut(BuildProgress) + Send),
    ) -> Self {
        Self { deadline, budget, workers, progress, kept: None }
    }

    /// Does `task` for each of `due`, which are the keys of positions after `ply` moves.
    pub fn run(
        &mut self,
        results: &mut BuildResults<'_>,
        due: &[u128],
        ply: u32,
        task: SearchGoal,
    ) -> Result<(), Error> {
        if due.is_empty() {
            return Ok(());
        }
        let (keys, deadline) = (results.keys, self.deadline);
        let (engine, book) = self.engine(results, due.len(), ply, task)?;
        let nodes =
            if let SearchGoal::Measure(nodes) | SearchGoal::MeasureCold(nodes) = task { Some(nodes) } else { None };
        let job = |key| Ok(Job::new(&keys.position(key).ok_or_else(cause::book_entry_no_position)?, None, nodes));

        let mut report = BuildProgress { ply, done: 0, total: due.len() as u64, nodes: 0, nodes_left: None };
        (self.progress)(report);
        let mut autosave = Autosave::new(deadline.clock);
        let mut keep = |key, finding: Finding, source: &str| {
            results.check(key, finding.raw, source)?;
            let is_measured = nodes.is_some_and(|nodes| finding.nodes >= nodes);
            let fact = match results.get(key).filter(|_| is_measured) {
                Some(known) => known.fact,
                None if finding.raw.exact().is_some() => Fact::new(finding.raw, None),
                None => return Err(cause::build_stopped()),
            };
            results.add(key, BookRecord { effort: Some(effort(finding.nodes)), ..BookRecord::proven(fact) }, source)?;
            report.done += 1;
            report.nodes += finding.nodes;
            (self.progress)(report);
            autosave.tick(|| results.save_checkpoint())
        };

        let mut outcome = Ok(());
        if let Some(workers) = self.workers.as_mut().filter(|_| !matches!(task, SearchGoal::MeasureCold(_))) {
            outcome = due.chunks(workers.batch).try_for_each(|batch| {
                deadline.limits()?;
                let jobs = batch.iter().copied().map(job).collect::<Result<Vec<_>, Error>>()?;
                let findings = workers.run(&jobs, &engine, book.as_ref())?;
                let is_whole = findings.len() == jobs.len();
                batch.iter().zip(findings).try_for_each(|(&key, finding)| keep(key, finding, "a worker"))?;
                if is_whole { Ok(()) } else { Err(cause::build_stopped()) }
            });
        } else {
            let work = |&key| {
                let finding = engine.work(&job(key)?, &deadline.limits()?)?;
                if finding.raw.exact().is_none() && nodes.is_none() {
                    deadline.limits()?;
                    return Err(cause::unprovable_score(keys.name(key)));
                }
                Ok((key, finding))
            };
            engine.spread(due, work, |found: Result<_, Error>| {
                outcome = found.and_then(|(key, finding)| keep(key, finding, "a search"));
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        results.save_checkpoint().and(outcome)
    }

    /// An engine with the memory that the results leave, and the book that it was given to speed it up.
    ///
    /// To prove claims, that book holds the claims, as first guesses. To solve Connect Four, it holds the scores of the
    /// ply before, which give each new position a lower bound.
    fn engine(
        &mut self,
        results: &BuildResults<'_>,
        due: usize,
        ply: u32,
        task: SearchGoal,
    ) -> Result<(Arc<Engine>, Option<Book>), Error> {
        let rules = &results.keys.rules;
        let held = (results.len() + if let SearchGoal::Solve = task { due } else { 0 }) as u64;
        // The kept engine's memory must be free before another takes it.
        let kept = self.kept.take().filter(|&(_, room)| held <= room);
        let mut options = self.budget.engine_options(held, u64::MAX);
        let book = match task {
            SearchGoal::Prove => Some(results.book_of_stage(ply, false)?),
            SearchGoal::Solve | SearchGoal::Measure(_) if rules.as_connect4().is_some() => {
                ply.checked_sub(1).map(|ply| results.book_of_stage(ply, true)).transpose()?
            }
            SearchGoal::Solve | SearchGoal::Measure(_) => {
                let room = (2 * held).max(self.budget.room() / 16).min(self.budget.room());
                let fresh = || Ok((Arc::new(Engine::new(rules, self.budget.engine_options(room, u64::MAX))?), room));
                let (engine, _) = self.kept.insert(kept.map_or_else::<Result<_, Error>, _, _>(fresh, Ok)?);
                return Ok((engine.clone(), None));
            }
            SearchGoal::MeasureCold(_) => {
                options = self.budget.engine_options(held, MEASURING_BYTES * (options.thread_count()? as u64 + 1));
                None
            }
        };
        drop(kept);
        // Notices are muted, or the engine would repeat the build's notice that the book is not proven.
        options = options.on_notice(|_| {});
        if let Some(book) = &book {
            options = options.book(book.clone());
        }
        Ok((Arc::new(Engine::new(rules, options)?), book))
    }
}
