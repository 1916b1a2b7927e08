//! Runs the searches of a build, here or on workers elsewhere, and saves the checkpoint as their results come in.

use std::ops::ControlFlow;
use std::time::Duration;

use claimeven_core::{Bounds, Error, cause};

use super::BuildPlan;
use super::memory::Budget;
use super::results::Results;
use crate::book::format::{Record, effort};
use crate::book::{Book, key};
use crate::engine::Engine;
use crate::limits::Limits;
use crate::platform::clock::Clock;
use crate::proof::{Finding, Job};
use crate::solver::connect4::Advice;

const SAVE_EVERY: Duration = Duration::from_secs(10);
/// The tables for each thread while hardness is measured.
const MEASURING_BYTES: u64 = 1 << 20;
/// The most nodes that are spent here on checking a batch from the workers.
const SPOT_CHECK_NODES: u64 = 200_000;

/// How far a build has come with one ply.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuildProgress {
    /// The number of moves in the positions being solved.
    pub ply: u32,
    /// How many of them this run has solved.
    pub done: u64,
    /// How many it has to solve.
    pub total: u64,
}

/// What a search of a position is for.
#[derive(Clone, Copy)]
pub(super) enum Task {
    /// Finding a score that is not known.
    Solve,
    /// Proving a score that is claimed.
    Prove,
    /// Finding whether a position whose score is known takes this many nodes.
    Measure(u64),
    /// The same, with a table too small to hold the proofs of other positions. It always runs here.
    MeasureCold(u64),
}

/// Where the positions are searched, if not here.
pub(super) struct Workers<'a> {
    pub work: &'a mut (dyn FnMut(&[Job]) -> Option<Vec<Finding>> + Send + Sync),
    /// How many jobs go there at once.
    pub batch: usize,
}

pub(super) struct Searches<'a> {
    deadline: Deadline<'a>,
    budget: &'a Budget,
    workers: Option<Workers<'a>>,
    progress: &'a mut (dyn FnMut(BuildProgress) + Send),
}

/// When the whole build has to stop.
#[derive(Clone, Copy)]
struct Deadline<'a> {
    plan: &'a BuildPlan,
    clock: Clock,
    start: Duration,
}

impl Deadline<'_> {
    fn limits(self) -> Result<Limits, Error> {
        let limits = Limits::none().cancel(self.plan.cancel.clone());
        let left = self.plan.time.map(|time| time.saturating_sub((self.clock)() - self.start));
        if self.plan.cancel.is_cancelled() || left == Some(Duration::ZERO) {
            return Err(cause::build_stopped());
        }
        Ok(left.into_iter().fold(limits, Limits::time))
    }
}

impl<'a> Searches<'a> {
    pub fn new(
        plan: &'a BuildPlan,
        budget: &'a Budget,
        clock: Clock,
        workers: Option<Workers<'a>>,
        progress: &'a mut (dyn FnMut(BuildProgress) + Send),
    ) -> Self {
        Self { deadline: Deadline { plan, clock, start: clock() }, budget, workers, progress }
    }

    /// The limits for a position that starts now. Fails if the build has to stop.
    pub fn limits(&self) -> Result<Limits, Error> {
        self.deadline.limits()
    }

    /// Does `task` for each of `keys`, which are of one ply.
    pub fn run(&mut self, results: &mut Results<'_>, keys: &[u128], task: Task) -> Result<(), Error> {
        let (rules, game, deadline) = (results.rules, results.game, self.deadline);
        let Some(ply) = keys.first().map(|&key| key::plies(game, key)) else { return Ok(()) };
        let (engine, book) = self.engine(results, keys.len(), ply, task)?;
        let nodes = if let Task::Measure(nodes) | Task::MeasureCold(nodes) = task { Some(nodes) } else { None };
        let job = |key| {
            let position = key::position(rules, game, key).ok_or_else(cause::book_entry_no_position)?;
            Ok(Job::new(&position, None, nodes))
        };

        let mut report = BuildProgress { ply, done: 0, total: keys.len() as u64 };
        (self.progress)(report);
        let mut next_save = (deadline.clock)() + SAVE_EVERY;
        let mut keep = |key, finding: Finding, source: &str| {
            results.check(key, finding.raw, source)?;
            let is_measured = nodes.is_some_and(|nodes| finding.nodes >= nodes);
            let known = results.get(key).map(|record| record.score).filter(|_| is_measured);
            let score = finding.raw.exact().map(|score| score as i8).or(known).ok_or_else(cause::build_stopped)?;
            results.add(key, Record { score, effort: Some(effort(finding.nodes)), is_proven: true }, source)?;
            report.done += 1;
            (self.progress)(report);
            let now = (deadline.clock)();
            if now >= next_save {
                results.save_checkpoint()?;
                // However large the file grows, saving takes no more than a hundredth of the time.
                next_save = now + SAVE_EVERY.max(((deadline.clock)() - now) * 100);
            }
            Ok(())
        };

        let mut outcome = Ok(());
        if let Some(Workers { work, batch }) = self.workers.as_mut().filter(|_| !matches!(task, Task::MeasureCold(_))) {
            outcome = keys.chunks(*batch).try_for_each(|keys| {
                deadline.limits()?;
                let jobs = keys.iter().copied().map(job).collect::<Result<Vec<_>, Error>>()?;
                let findings =
                    work(&jobs).filter(|findings| findings.len() <= jobs.len()).ok_or_else(cause::build_stopped)?;
                let is_whole = findings.len() == jobs.len();
                check_batch(&engine, book.as_ref(), &jobs, &findings)?;
                keys.iter().zip(findings).try_for_each(|(&key, finding)| keep(key, finding, "a worker"))?;
                if is_whole { Ok(()) } else { Err(cause::build_stopped()) }
            });
        } else {
            let work = |&key| Ok((key, engine.work(&job(key)?, &deadline.limits()?)?));
            engine.spread(keys, work, |found: Result<_, Error>| {
                outcome = found.and_then(|(key, finding)| keep(key, finding, "a search"));
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        results.save_checkpoint().and(outcome)
    }

    /// An engine with the memory that the results leave, and the book that it was given. The scores of the ply before
    /// give a new position a floor, and a claim is the best first guess at itself.
    fn engine(&self, results: &Results<'_>, due: usize, ply: u32, task: Task) -> Result<(Engine, Option<Book>), Error> {
        let held = (results.len() + if let Task::Solve = task { due } else { 0 }) as u64;
        let mut options = self.budget.engine_options(held, u64::MAX);
        let book = match task {
            Task::Prove => Some(results.book_of_ply(ply, false)?),
            Task::Solve | Task::Measure(_) => {
                ply.checked_sub(1).map(|ply| results.book_of_ply(ply, true)).transpose()?
            }
            Task::MeasureCold(_) => {
                options = self.budget.engine_options(held, MEASURING_BYTES * (options.thread_count()? as u64 + 1));
                None
            }
        };
        // The engine would say that its book is not proven, which the build has said already.
        let options = book.clone().into_iter().fold(options.on_notice(|_| {}), |options, book| options.book(book));
        Ok((Engine::new(results.rules, options)?, book))
    }
}

/// Fails if what the workers found contradicts the rules, the `book`, or a search here of their easiest position.
fn check_batch(engine: &Engine, book: Option<&Book>, jobs: &[Job], findings: &[Finding]) -> Result<(), Error> {
    let agree = |job: &Job, found: Bounds, source: &str, own: Bounds| {
        if found.and(own).lower <= found.and(own).upper {
            return Ok(());
        }
        Err(Error::contradiction(&format!("a worker for {}", job.position()), found, source, own))
    };
    for (job, finding) in jobs.iter().zip(findings) {
        agree(job, finding.raw, "the rules", engine.backend().known(job.position().state().position))?;
        let advice = book.and_then(|book| Advice::new(book, book.game(), job.position().inner(book.game())));
        advice.map_or(Ok(()), |advice| advice.check(finding.raw, "a worker"))?;
    }
    let Some((job, finding)) = jobs.iter().zip(findings).min_by_key(|(_, finding)| finding.nodes) else {
        return Ok(());
    };
    let own = engine.work(&Job::new(job.position(), None, Some(SPOT_CHECK_NODES)), &Limits::none())?;
    agree(job, finding.raw, "a search here", own.raw)
}
