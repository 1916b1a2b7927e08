//! Checks a book against itself and against the solver.

use std::ops::ControlFlow;

use claimeven_core::game::Game;
use claimeven_core::games::connect4::{Connect4, Position};
use claimeven_core::{Error, Precision, cause};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use crate::book::format::Record;
use crate::book::{Book, key};
use crate::engine::{Engine, Options};
use crate::limits::Limits;

/// A book for another board could have millions of faults.
const MOST_LISTED: usize = 1000;

/// What [`Book::verify`] did and found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The entries in the book.
    pub entries: u64,
    /// Those that have a child in the book or a move that ends the game, and were checked against these.
    pub checked: u64,
    /// Those of them for which that covers every move. For the rest it shows only that the score is not too low.
    pub checked_fully: u64,
    /// The entries that were solved afresh.
    pub resolved: u64,
    /// The entries that were neither checked against a child nor solved.
    pub unchecked: u64,
    /// The number of faults. A sound book has none.
    pub fault_count: u64,
    /// One message for each of the first 1,000.
    pub faults: Vec<String>,
}

impl Verification {
    fn add_fault(&mut self, fault: impl FnOnce() -> String) {
        self.fault_count += 1;
        self.faults.extend((self.faults.len() < MOST_LISTED).then(fault));
    }
}

/// What the book and the rules tell about a position's moves, without a search.
#[derive(Clone, Copy, Default)]
struct Moves {
    /// The score of the best move whose score they tell.
    best: Option<i32>,
    is_complete: bool,
}

/// Whether any game from the unfinished `position` can end with this score.
pub(super) fn is_possible(game: &Connect4, position: Position, score: i32) -> bool {
    let cells = game.size().cells();
    score == 0 || (score.unsigned_abs() <= cells && game.plies(position, score).is_some())
}

impl Book {
    /// Checks every entry against those of its children that the book has, and solves `sample` entries, chosen by
    /// `seed`, without any book. `limits` apply to each of those, and `progress` hears how many are done.
    pub fn verify(
        &self,
        options: Options,
        sample: usize,
        seed: u64,
        limits: &Limits,
        mut progress: impl FnMut(u64) + Send,
    ) -> Result<Verification, Error> {
        let engine = Engine::new(&self.rules, self.budget(&options)?.engine_options(0, u64::MAX))?;
        let mut report = self.check_entries(limits);
        let due = (sample as u64).min(report.entries);
        if limits.is_cancelled() {
            return Err(cause::check_stopped(0, due, report.fault_count));
        }
        // An entry that is no position, or that no game reaches, cannot be solved.
        let resolve = |(key, record): (u128, Record)| {
            let Ok(position) = self.position(key) else { return Ok(None) };
            let solution = engine.solve(&position, Precision::Exact, limits)?;
            Ok(Some((position, i32::from(record.score), solution.value.score())))
        };
        let mut failure = None;
        engine.spread(self.sample(due, seed), resolve, |solved: Result<_, Error>| {
            match solved {
                Ok(Some((position, stored, Some(score)))) => {
                    if score != stored {
                        report.add_fault(|| format!("{position} has the score {stored}, but solves to {score}"));
                    }
                    report.resolved += 1;
                    report.unchecked -= u64::from(self.moves(position.inner(self.game())).best.is_none());
                    progress(report.resolved);
                }
                Ok(Some((.., None))) => {
                    failure = Some(cause::check_stopped(report.resolved, due, report.fault_count));
                }
                Ok(None) => report.add_fault(|| "no game reaches one of the entries to solve".to_owned()),
                Err(error) => failure = Some(error),
            }
            if failure.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        failure.map_or(Ok(report), Err)
    }

    /// Fails if an entry contradicts the rules or its children.
    pub(super) fn check_consistent(&self) -> Result<(), Error> {
        let fault = self.check_entries(&Limits::none()).faults.into_iter().next();
        fault.map_or(Ok(()), |fault| Err(cause::inconsistent_book(fault)))
    }

    /// Exactly `count` entries, each as likely as any other, by Knuth's selection sampling, which needs no memory.
    fn sample(&self, mut count: u64, seed: u64) -> impl Iterator<Item = (u128, Record)> {
        let (mut left, mut random) = (self.file.entries as u64, ChaCha8Rng::seed_from_u64(seed));
        self.file.records().filter(move |_| {
            let is_chosen = random.random_range(0..left) < count;
            (left, count) = (left - 1, count - u64::from(is_chosen));
            is_chosen
        })
    }

    /// Checks every entry as far as that takes no search, unless `limits` are cancelled first.
    fn check_entries(&self, limits: &Limits) -> Verification {
        let (game, mut report, mut read) = (self.game(), Verification::default(), 0);
        for (key, record) in self.file.records().take_while(|_| !limits.is_cancelled()) {
            read += 1;
            let Some(position) = key::decode(game, key) else {
                report.add_fault(|| "an entry is no position".to_owned());
                continue;
            };
            let (Moves { best, is_complete }, score) = (self.moves(position), i32::from(record.score));
            report.checked += u64::from(best.is_some());
            report.checked_fully += u64::from(is_complete);
            let entry = || format!("{} has the score {score}", key::name(&self.rules, game, position));
            if let Some(best) = best.filter(|&best| best > score || (best < score && is_complete)) {
                report.add_fault(|| format!("{}, but its best move in the book scores {best}", entry()));
            } else if !is_possible(game, position, score) {
                report.add_fault(|| format!("{}, which no game from there can have", entry()));
            }
        }
        let entries = self.file.entries as u64;
        if read < entries && !limits.is_cancelled() {
            report.add_fault(|| format!("only {read} of the {entries} entries can be read"));
        }
        Verification { entries, unchecked: entries - report.checked, ..report }
    }

    fn moves(&self, position: Position) -> Moves {
        let game = self.game();
        game.moves(position).fold(Moves { best: None, is_complete: true }, |moves, column| {
            let child = game.play(position, column);
            let score = game.result(child).or_else(|| self.lookup(child)).map(|score| -score);
            Moves { best: moves.best.max(score), is_complete: moves.is_complete && score.is_some() }
        })
    }
}
