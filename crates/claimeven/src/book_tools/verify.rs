//! Checks a book against the solver.
//!
//! An entry either follows from the entries of its children, or is a *leaf*. So a book is right if it is
//! [consistent](super::consistency) and all its leaves are.

use std::ops::ControlFlow;
use std::path::Path;

use claimeven_core::{Bounds, Error, Precision, cause};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use crate::book::Book;
use crate::engine::{Engine, Options};
use crate::limits::Limits;
use crate::proof::Bookmark;
use crate::solver::Role;

/// The most faults that get a message. A wrong book could have millions.
const MOST_LISTED: usize = 1000;

/// What [`Book::verify`] or [`Book::verify_all`] did and found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The entries in the book.
    pub entries: u64,
    /// Those that have a child in the book or a move that ends the game, and were checked against these.
    pub checked: u64,
    /// Those of them for which that covers every move. For the rest it shows only that the score is not too low.
    pub checked_fully: u64,
    /// The entries that do not follow from their children. All the others rest on them.
    pub leaves: u64,
    /// The entries that were solved afresh, in earlier runs of the same check too.
    pub resolved: u64,
    /// The leaves that were neither checked against a child nor solved.
    pub unchecked: u64,
    /// The number of faults. A sound book has none.
    pub fault_count: u64,
    /// One message for each of the first 1,000.
    pub faults: Vec<String>,
}

impl Verification {
    pub(super) fn add_fault(&mut self, fault: impl FnOnce() -> String) {
        self.fault_count += 1;
        self.faults.extend((self.faults.len() < MOST_LISTED).then(fault));
    }
}

/// An entry that is to be solved afresh.
#[derive(Clone, Copy)]
struct Due {
    key: u128,
    /// The bounds to confirm.
    claim: Bounds,
    /// Whether nothing else has checked it.
    is_unchecked: bool,
}

/// One run of a check.
struct Check<'a> {
    book: &'a Book,
    engine: Engine,
    limits: &'a Limits,
}

impl Book {
    /// Checks every entry against those of its children that the book has, and that a strategy answers every reply.
    /// Then it solves `sample` entries, chosen by `seed`, without any book. In a book with bounds, only leaves are
    /// chosen. `limits` apply to each of those solves, and `progress` is called with how many are done.
    pub fn verify(
        &self,
        options: Options,
        sample: usize,
        seed: u64,
        limits: &Limits,
        mut progress: impl FnMut(u64) + Send,
    ) -> Result<Verification, Error> {
        let check = Check::new(self, &options, limits)?;
        let mut report = check.survey()?;
        let takes_any = self.has_only_scores();
        let candidates = if takes_any { report.entries } else { report.leaves };
        let due = (sample as u64).min(candidates);
        // This is Knuth's selection sampling, which needs no memory.
        let (mut left, mut wanted, mut random) = (candidates, due, ChaCha8Rng::seed_from_u64(seed));
        let chosen = check.entries(takes_any).filter(move |_| {
            let is_chosen = wanted > 0 && random.random_range(0..left) < wanted;
            left -= 1;
            wanted -= u64::from(is_chosen);
            is_chosen
        });
        check.solve(chosen.take(due as usize), due, &mut report, |report, _| {
            progress(report.resolved);
            Ok(())
        })?;
        Ok(report)
    }

    /// [`Self::verify`] with every leaf solved afresh, so that nothing in the book is taken on trust. It notes how far
    /// it has come in `checkpoint`, goes on from there, and removes that file at the end. `progress` is called with how
    /// many leaves are done, and how many there are.
    pub fn verify_all(
        &self,
        options: Options,
        checkpoint: Option<&Path>,
        limits: &Limits,
        mut progress: impl FnMut(u64, u64) + Send,
    ) -> Result<Verification, Error> {
        let mut bookmark = Bookmark::open(checkpoint, self.file.checksum(), options.clock)?;
        let check = Check::new(self, &options, limits)?;
        let mut report = check.survey()?;
        let has_passed = bookmark.has_passed();
        for earlier in check.entries(false).take_while(|leaf| has_passed(leaf.key)) {
            report.resolved += 1;
            report.unchecked -= u64::from(earlier.is_unchecked);
        }
        let left = check.entries(false).filter(|leaf| !has_passed(leaf.key));
        let finished = check.solve(left, report.leaves, &mut report, |report, key| {
            progress(report.resolved, report.leaves);
            if report.fault_count == 0 { bookmark.advance(key) } else { Ok(()) }
        });
        bookmark.close(finished.is_ok())?;
        finished.map(|()| report)
    }
}

impl<'a> Check<'a> {
    fn new(book: &'a Book, options: &Options, limits: &'a Limits) -> Result<Self, Error> {
        let engine = Engine::new(book.rules(), book.budget(options)?.engine_options(0, u64::MAX))?;
        Ok(Self { book, engine, limits })
    }

    /// Does all the checks that need no search, and counts the leaves.
    fn survey(&self) -> Result<Verification, Error> {
        let mut report = self.book.check_entries(self.limits);
        for leaf in self.entries(false).take_while(|_| !self.limits.is_cancelled()) {
            report.leaves += 1;
            report.unchecked += u64::from(leaf.is_unchecked);
        }
        if self.limits.is_cancelled() {
            return Err(cause::check_stopped(0, report.entries, report.fault_count));
        }
        Ok(report)
    }

    /// The entries that could be solved afresh. With `takes_any` those are all, each with its stored bounds. Otherwise
    /// they are the leaves, each with the bounds that do not follow from its children.
    fn entries(&self, takes_any: bool) -> impl Iterator<Item = Due> + Send {
        self.book.file.records().filter_map(move |(key, record)| {
            let (moves, stored) =
                (self.book.moves(key, &|packed| self.engine.backend().known(packed)), record.fact.bounds());
            let claim = stored.beyond(moves.bounds);
            let is_leaf = claim != Bounds::UNKNOWN;
            let claim = if takes_any { stored } else { claim };
            (takes_any || is_leaf).then_some(Due { key, claim, is_unchecked: is_leaf && !moves.has_any })
        })
    }

    /// Solves `entries`, and calls `done` after each. `total` also counts those of earlier runs.
    fn solve(
        &self,
        entries: impl Iterator<Item = Due> + Send,
        total: u64,
        report: &mut Verification,
        mut done: impl FnMut(&Verification, u128) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let mut finished = Ok(());
        self.engine.spread(
            entries,
            |due| (due, self.confirm(due)),
            |(due, verdict)| {
                finished = verdict.and_then(|verdict| {
                    match verdict {
                        Confirmation::Stopped => {
                            return Err(cause::check_stopped(report.resolved, total, report.fault_count));
                        }
                        Confirmation::Wrong(fault) => report.add_fault(|| fault),
                        Confirmation::Right => {}
                    }
                    report.resolved += 1;
                    report.unchecked = report.unchecked.saturating_sub(due.is_unchecked.into());
                    done(report, due.key)
                });
                if finished.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        finished
    }

    fn confirm(&self, Due { key, claim, .. }: Due) -> Result<Confirmation, Error> {
        let Ok(position) = self.book.position(key) else {
            return Ok(Confirmation::Wrong("no game reaches one of the entries to solve".to_owned()));
        };
        if self.limits.is_cancelled() {
            return Ok(Confirmation::Stopped);
        }
        let (state, meter) = (position.state(), self.engine.meter(self.limits));
        let mut found = Bounds::UNKNOWN;
        if claim.exact().is_some() {
            found = self.engine.bounds(state, Precision::Exact, &meter)?;
        }
        let targets = [(claim.lower, Bounds::UNKNOWN.lower), (claim.upper + 1, Bounds::UNKNOWN.upper + 1)];
        for (target, no_target) in targets {
            if target != no_target && found.settles(target).is_none() {
                found = found.and(self.engine.backend().test(state, target, Role::Question, &meter)?);
            }
        }
        Ok(if found.contradicts(claim) {
            Confirmation::Wrong(format!(
                "{position} has the score {}, but solves to {}",
                claim.in_words(),
                found.in_words()
            ))
        } else if found.and(claim) == found {
            Confirmation::Right
        } else {
            Confirmation::Stopped
        })
    }
}

enum Confirmation {
    Right,
    Wrong(String),
    Stopped,
}
