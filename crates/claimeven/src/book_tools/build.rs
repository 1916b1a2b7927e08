//! Builds a book: opens the plan's files, finds its [scores](super::scores) or its [strategies](super::strategy), and
//! saves the result.

use claimeven_core::{Error, ErrorKind, Rules, cause};

use super::deadline::Deadline;
use super::memory::{BookMemory, about, estimate_positions};
use super::results::BuildResults;
use super::scores::ScoreBuilder;
use super::searches::Searches;
use super::sources::Sources;
use super::strategy::StrategyBuilder;
use super::workers::Workers;
use super::{BuildPlan, BuildProgress};
use crate::book::keys::Keys;
use crate::book::{Book, key};
use crate::engine::{BookChoice, Options};
use crate::proof::{Finding, Job};

impl Book {
    /// Builds a book on all of the engine's threads, using no stored answer but those that `plan` names. It looks in
    /// the built-in book only to check imported scores, and not at all if the options are without a book.
    ///
    /// The results share the engine's memory. A plan that would not fit is refused at once, where that can be foreseen.
    pub fn build(
        rules: &Rules,
        options: Options,
        plan: &BuildPlan,
        mut progress: impl FnMut(BuildProgress) + Send,
    ) -> Result<Self, Error> {
        build(rules, &options, plan, None, &mut progress)
    }

    /// [`Self::build`], with the positions solved elsewhere.
    ///
    /// `workers` gets up to `batch` jobs at a time, and returns what [`Engine::work`](crate::Engine::work) found for
    /// each, on an engine with no book. To stop the build it returns `None`, or findings for only the first jobs, which
    /// are saved in the checkpoint. For a strategy, the best `batch` is a few jobs for each thread.
    ///
    /// Each finding is checked against the rules and the results so far. One of each batch is searched again here, and
    /// so is every easy position at the end of a build of scores.
    pub fn build_elsewhere(
        rules: &Rules,
        options: Options,
        plan: &BuildPlan,
        batch: usize,
        mut workers: impl FnMut(&[Job]) -> Option<Vec<Finding>> + Send + Sync,
        mut progress: impl FnMut(BuildProgress) + Send,
    ) -> Result<Self, Error> {
        build(rules, &options, plan, Some(Workers { work: &mut workers, batch: batch.max(1) }), &mut progress)
    }
}

fn build(
    rules: &Rules,
    options: &Options,
    plan: &BuildPlan,
    workers: Option<Workers<'_>>,
    progress: &mut (dyn FnMut(BuildProgress) + Send),
) -> Result<Book, Error> {
    if plan.plies > Some(key::MAX_PLIES) {
        return Err(cause::too_many_plies(key::MAX_PLIES));
    }
    let keys = &Keys::new(rules)?;
    let sources = &Sources::open(&keys.rules, plan, options)?;
    let budget = &sources.budget(options)?;
    check_size(keys, plan, sources, budget)?;
    sources.announce(options.resources()?.notice);
    let witness = Book::built_in(rules).filter(|_| !matches!(options.book, BookChoice::Without));
    let results = &mut BuildResults::new(keys, sources, witness)?;
    let deadline = Deadline::new(plan, options.clock);
    let workers = workers.map(|Workers { work, batch }| Workers { work, batch });
    let resumable = |error: Error| match &sources.checkpoint {
        Some(path) if error.kind() == ErrorKind::Stopped => cause::resumable(error, path.as_path()),
        _ => error,
    };

    if plan.is_strategy {
        let mut builder = StrategyBuilder::new(plan, sources, budget, results, deadline)?;
        let finished = match builder.run(workers, progress) {
            Err(error) if error.kind() == ErrorKind::Contradiction => return Err(error),
            finished => finished,
        };
        // Whatever is proven by now makes a valid book.
        let records = builder.into_records();
        records.into_iter().try_for_each(|(key, record)| results.add(key, record, "the strategy"))?;
        let book = results.book(|_, _| true)?;
        book.check_consistent()?;
        if book.file.entries > 0 {
            sources.save(&book, options)?;
        }
        finished.map_err(resumable)?;
        return sources.remove_checkpoint().map(|()| book);
    }

    // A checkpoint that cannot be written should fail now, not after hours.
    results.save_checkpoint()?;
    let searches = Searches::new(deadline, budget, workers, progress);
    let mut builder = ScoreBuilder { plan, sources, budget, results, searches, visited: 0 };
    let book = match builder.run() {
        Ok(book) => book,
        Err(error) if error.kind() != ErrorKind::Stopped && builder.results.has_nothing_to_save() => {
            return sources.remove_checkpoint().and(Err(error));
        }
        Err(error) => return Err(resumable(error)),
    };
    sources.save(&book, options)?;
    if !builder.has_other_work() {
        sources.remove_checkpoint()?;
    }
    Ok(book)
}

/// Fails if the plan's positions and the stored ones would not fit in memory.
fn check_size(keys: &Keys, plan: &BuildPlan, sources: &Sources<'_>, budget: &BookMemory) -> Result<(), Error> {
    let mut counts: Vec<_> = sources.books().map(Book::positions_by_ply).collect();
    counts.extend(keys.rules.as_connect4().zip(plan.plies).map(|(game, plies)| estimate_positions(game, plies)));
    let at_stage = |stage| counts.iter().filter_map(|counts| counts.get(stage)).copied().max().unwrap_or(0);
    let total = (0..counts.iter().map(Vec::len).max().unwrap_or(0)).map(at_stage).fold(0, u64::saturating_add);
    budget.check(total, || cause::large_build(about(total)))
}
