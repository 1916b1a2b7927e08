//! Builds a book.
//!
//! 1. Solve every position after a fixed number of plies. The positions before them follow from their children.
//! 2. While any of the last ply's positions was very hard, solve its children too, since analysing it needs them all.
//! 3. Prove the stored scores that are still only claims, deepest first.
//! 4. Keep the positions that were hard. One may have looked easy only because the table held its proof, so each of
//!    the others is first tried again with a table too small for that.
//!
//! All results so far, easy ones included, are saved now and then as a book with each entry's effort. A build that
//! finds such a file goes on from it.

use std::collections::BTreeSet;

use claimeven_core::game::Game;
use claimeven_core::games::connect4::Connect4;
use claimeven_core::{Error, ErrorKind, Rules, cause};

use super::memory::{Budget, about, estimate_positions};
use super::results::Results;
use super::searches::{Searches, Task, Workers};
use super::sources::Sources;
use super::{BuildPlan, BuildProgress};
use crate::book::format::{Record, effort};
use crate::book::{Book, game_of, key};
use crate::engine::{BookChoice, Options};
use crate::proof::{Finding, Job};

struct Builder<'a> {
    game: &'a Connect4,
    plan: &'a BuildPlan,
    sources: &'a Sources<'a>,
    budget: &'a Budget,
    results: Results<'a>,
    searches: Searches<'a>,
    /// How many positions the plan has led to, apart from those that must be kept anyway.
    visited: usize,
}

impl Book {
    /// Builds a book on all of the engine's threads, using no stored answer but those that `plan` names. Only to check
    /// a score that is not proven does it look in the built-in book, unless the options are without one.
    ///
    /// The results share the engine's memory. A plan that would not fit is refused at once.
    pub fn build(
        rules: &Rules,
        options: Options,
        plan: &BuildPlan,
        mut progress: impl FnMut(BuildProgress) + Send,
    ) -> Result<Self, Error> {
        build(rules, &options, plan, None, &mut progress)
    }

    /// [`Self::build`], with the positions solved elsewhere. `workers` gets up to `batch` jobs at a time, and returns
    /// what [`Engine::work`](crate::Engine::work) found for each on an engine with no book, or `None` to stop the
    /// build. Findings for only the first jobs also stop it, once they are in the checkpoint. Each finding is checked
    /// against the rules and the results so far, and one of each batch is searched again here, as is every easy
    /// position at the end.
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
    let rules = &rules.for_books();
    let (game, notice) = (game_of(rules)?, options.resources()?.notice);
    let sources = &Sources::open(rules, plan, options)?;
    let budget = &sources.budget(options)?;
    check_size(game, plan, sources, budget)?;
    sources.announce(notice);
    let witness = Book::built_in(rules).filter(|_| !matches!(options.book, BookChoice::Without));
    let results = Results::new(rules, game, sources, witness)?;
    // A checkpoint that cannot be written should fail now, not after hours.
    results.save_checkpoint()?;

    let workers = workers.map(|Workers { work, batch }| Workers { work, batch });
    let searches = Searches::new(plan, budget, options.clock, workers, progress);
    let mut builder = Builder { game, plan, sources, budget, results, searches, visited: 0 };
    let book = match (builder.run(), &sources.checkpoint) {
        (Ok(book), _) => book,
        (Err(error), Some(path)) if error.kind() == ErrorKind::Stopped => {
            return Err(cause::resumable(error, path.as_path()));
        }
        (Err(error), _) if builder.results.has_nothing_to_save() => return sources.remove_checkpoint().and(Err(error)),
        (Err(error), _) => return Err(error),
    };
    sources.save(&book, options)?;
    // The checkpoint may hold the work of a larger plan, which was stopped.
    if builder.results.keys(|key, _| !sources.must_keep(key)).len() <= builder.visited {
        sources.remove_checkpoint()?;
    }
    Ok(book)
}

/// Fails if the plan's positions and the stored ones would not fit in memory.
fn check_size(game: &Connect4, plan: &BuildPlan, sources: &Sources<'_>, budget: &Budget) -> Result<(), Error> {
    let mut counts: Vec<_> = sources.books().map(Book::positions_by_ply).collect();
    counts.extend(plan.plies.map(|plies| estimate_positions(game, plies)));
    let at_ply = |ply| counts.iter().filter_map(|counts| counts.get(ply)).copied().max().unwrap_or(0);
    let total = (0..=key::MAX_PLIES as usize).map(at_ply).fold(0, u64::saturating_add);
    budget.check(total, || cause::large_build(about(total)))
}

impl Builder<'_> {
    fn run(&mut self) -> Result<Book, Error> {
        if let Some(plies) = self.plan.plies {
            self.solve_openings(plies)?;
        }
        self.prove_claims()?;
        self.results.book(|_, _| true)?.check_consistent()?;
        self.results.save_checkpoint()?;

        let (plan, sources) = (self.plan, self.sources);
        let is_hard = |record: Record| plan.keep_above == 0 || record.effort >= Some(effort(plan.keep_above));
        let is_kept = |key, record| (plan.plies.is_some() && is_hard(record)) || sources.must_keep(key);
        let doubtful = self.results.keys(|key, record| plan.plies.is_some() && !is_kept(key, record));
        for level in doubtful.chunk_by(|&one, &other| key::plies(self.game, one) == key::plies(self.game, other)) {
            self.searches.run(&mut self.results, level, Task::MeasureCold(plan.keep_above))?;
        }
        self.results.book(is_kept)
    }

    /// Steps 1 and 2.
    fn solve_openings(&mut self, plies: u32) -> Result<(), Error> {
        let (mut earlier, mut level) = (Vec::new(), Vec::from_iter(key::encode(self.game, self.game.start())));
        for _ in 0..plies {
            earlier.extend_from_slice(&level);
            level = self.children(&level, earlier.len())?;
        }
        self.solve(&level)?;
        self.visit(&earlier);
        earlier.into_iter().rev().try_for_each(|parent| self.results.derive(parent))?;
        while let Some(nodes) = self.plan.expand_above.filter(|_| !level.is_empty()) {
            level.retain(|&key| self.results.get(key).and_then(|record| record.effort) >= Some(effort(nodes)));
            level = self.children(&level, self.results.len())?;
            self.solve(&level)?;
        }
        Ok(())
    }

    /// Step 3.
    fn prove_claims(&mut self) -> Result<(), Error> {
        for ply in (0..=key::MAX_PLIES).rev() {
            self.results.claims(ply).into_iter().try_for_each(|claim| self.results.derive(claim))?;
            let claims = self.results.claims(ply);
            self.searches.run(&mut self.results, &claims, Task::Prove)?;
        }
        Ok(())
    }

    /// Gives each position of one ply a proven score, and an effort if the plan expands by that.
    fn solve(&mut self, level: &[u128]) -> Result<(), Error> {
        self.visit(level);
        let mut run = |task, is_due: fn(Option<Record>) -> bool| {
            let due: Vec<_> = level.iter().copied().filter(|&key| is_due(self.results.get(key))).collect();
            self.searches.run(&mut self.results, &due, task)
        };
        run(Task::Prove, |record| record.is_some_and(|record| !record.is_proven))?;
        run(Task::Solve, |record| record.is_none())?;
        // An entry of a finished book has no effort, so whether to go on past it takes a search to find out.
        let Some(nodes) = self.plan.expand_above else { return Ok(()) };
        run(Task::Measure(nodes), |record| record.is_some_and(|record| record.effort.is_none()))
    }

    fn visit(&mut self, keys: &[u128]) {
        self.visited += keys.iter().filter(|&&key| !self.sources.must_keep(key)).count();
    }

    /// The keys of the unfinished positions one move on, in order. Fails if they do not fit in memory beside `held`.
    fn children(&self, parents: &[u128], held: usize) -> Result<Vec<u128>, Error> {
        let (game, mut keys, mut count) = (self.game, BTreeSet::new(), held as u64);
        for (index, parent) in parents.iter().filter_map(|&key| key::decode(game, key)).enumerate() {
            let children = game.moves(parent).map(|column| game.play(parent, column));
            for key in children.filter(|&child| !game.is_over(child)).filter_map(|child| key::encode(game, child)) {
                count += u64::from(keys.insert(key) && self.results.get(key).is_none());
            }
            let ply = parent.discs() + 1;
            self.budget.check(count, || cause::large_ply(ply, count))?;
            if index % 4096 == 0 {
                self.searches.limits()?;
            }
        }
        Ok(keys.into_iter().collect())
    }
}
