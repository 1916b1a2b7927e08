//! Checks a book against itself and against the solver.

use std::collections::HashSet;
use std::ops::ControlFlow;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::{Book, key};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind};
use crate::game::Game;
use crate::games::connect4::Position;
use crate::games::spelling::State;
use crate::limits::Limits;
use crate::options::Options;
use crate::value::{Outcome, Precision};

/// What [`Book::verify`] found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The entries that were checked against their children in the book.
    pub checked: u64,
    /// The entries that were solved afresh.
    pub resolved: u64,
    /// One message for each fault. A sound book has none.
    pub faults: Vec<String>,
}

/// How the distinct positions after some number of moves end for the first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The number of moves.
    pub ply: u32,
    /// The positions that he wins or has won.
    pub won: u64,
    /// Those that are drawn.
    pub drawn: u64,
    /// Those that he loses or has lost.
    pub lost: u64,
}

fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "stopped before the check was complete")
}

impl Book {
    /// Checks every entry against its children, and solves `sample` entries, chosen by `seed`, without any book.
    /// `limits` apply to each of those, and `progress` hears how many are done.
    pub fn verify(
        &self,
        options: Options,
        sample: usize,
        seed: u64,
        limits: &Limits,
        mut progress: impl FnMut(u64) + Send,
    ) -> Result<Verification, Error> {
        let engine = Engine::new(&self.rules, options.no_book())?;
        let mut report =
            Verification { checked: self.file.entries as u64, resolved: 0, faults: self.contradictions().collect() };
        let chosen =
            self.file.records().choose_multiple(&mut ChaCha8Rng::seed_from_u64(seed), sample.min(self.file.entries));
        let mut failure = None;
        let resolve = |(key, record): (u128, super::Record)| {
            let position = self.position(key)?;
            let score = engine.solve(&position, Precision::Exact, limits)?.value.score().ok_or_else(stopped)?;
            Ok((score != i32::from(record.score))
                .then(|| format!("{position} has the score {}, but solves to {score}", record.score)))
        };
        engine.spread(chosen, resolve, |fault: Result<Option<String>, Error>| match fault {
            Ok(fault) => {
                report.faults.extend(fault);
                report.resolved += 1;
                progress(report.resolved);
                ControlFlow::Continue(())
            }
            Err(error) => {
                failure = Some(error);
                ControlFlow::Break(())
            }
        });
        failure.map_or(Ok(report), Err)
    }

    /// Counts the outcomes of all positions after `ply` moves, from the book where it has them and by search where not.
    pub fn census(&self, options: Options, ply: u32, limits: &Limits) -> Result<Census, Error> {
        let room = options.working_bytes()? / (4 * size_of::<Position>());
        let (engine, game) = (Engine::new(&self.rules, options.book(self.clone()))?, self.game());
        let mut level = HashSet::from([game.start()]);
        for _ in 0..ply.min(game.size().cells() + 1) {
            let mut next = HashSet::new();
            for position in level {
                next.extend(game.moves(position).map(|column| game.play(position, column)));
                if next.len() > room {
                    return Err(Error::options(format!(
                        "the positions after {ply} moves do not fit in memory: raise --memory"
                    )));
                }
            }
            level = next;
        }
        let (mut census, mut finished) = (Census { ply, ..Census::default() }, true);
        let outcome = |position| {
            let bounds = engine.bounds(State::new(game.pack(position)), Precision::Weak, &engine.meter(limits));
            if ply.is_multiple_of(2) { bounds } else { bounds.negated() }.outcome()
        };
        engine.spread(level, outcome, |outcome| {
            match outcome {
                Some(Outcome::Win) => census.won += 1,
                Some(Outcome::Draw) => census.drawn += 1,
                Some(Outcome::Loss) => census.lost += 1,
                None => finished = false,
            }
            if finished { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        finished.then_some(census).ok_or_else(stopped)
    }

    /// The entries that score less than a move known from the book, or more than all their moves.
    pub(super) fn contradictions(&self) -> impl Iterator<Item = String> {
        let game = self.game();
        self.file.records().filter_map(move |(key, record)| {
            let Some(position) = key::decode(game, key) else { return Some("an entry is no position".to_owned()) };
            let value = |column| {
                let child = game.play(position, column);
                if game.is_over(child) { Some(game.final_score(child)) } else { self.lookup(child) }.map(|score| -score)
            };
            let values: Vec<_> = game.moves(position).map(value).collect();
            let (best, score) = (values.iter().flatten().copied().max()?, i32::from(record.score));
            let is_wrong = best > score || (best < score && !values.contains(&None));
            is_wrong.then(|| match self.position(key) {
                Ok(position) => {
                    format!("{position} has the score {score}, but its best move in the book scores {best}")
                }
                Err(error) => error.to_string(),
            })
        })
    }
}
