//! Counts the won, drawn and lost positions after some number of moves, to compare with published counts.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use claimeven_core::game::{Game, State};
use claimeven_core::games::connect4::Connect4;
use claimeven_core::{Error, Outcome, Precision, cause};
use serde::Serialize;

use super::memory::{BookMemory, about, estimate_positions};
use crate::book::Book;
use crate::engine::{Engine, Options};
use crate::limits::Limits;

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

// A build's budget allows for one position what a census needs for a position and its mirror image. So the counts that
// are checked against the budget are halved.
impl Book {
    /// Fails at once if the positions for [`Self::census`] would not fit in memory.
    pub fn check_census(&self, options: &Options, ply: u32) -> Result<(), Error> {
        let pairs = estimate_positions(self.census_game()?, ply).into_iter().max().unwrap_or(0);
        let what = || cause::large_census(ply, about(pairs.saturating_mul(2)));
        self.budget(options)?.check(pairs, what)
    }

    /// Counts the outcomes of all positions after `ply` moves, from the book where it has them and by search where not.
    pub fn census(&self, options: Options, ply: u32, limits: &Limits) -> Result<Census, Error> {
        self.check_census(&options, ply)?;
        let level = self.positions_after(ply, &self.budget(&options)?, limits)?;
        // The book is left out of this budget, since the engine deducts its own book.
        let options = BookMemory::new(&options)?.engine_options(level.len() as u64 / 2, u64::MAX);
        let engine = Engine::new(self.rules(), options.book(self.clone()))?;
        let outcome = |packed| {
            let meter = engine.meter(limits);
            let bounds = engine.bounds(State::new([packed, 0]), Precision::Weak, &meter)?;
            let outcome = if ply.is_multiple_of(2) { bounds } else { bounds.negated() }.outcome();
            outcome.ok_or_else(cause::census_stopped)
        };
        let (mut census, mut failure) = (Census { ply, ..Census::default() }, None);
        engine.spread(level, outcome, |outcome| {
            match outcome {
                Ok(Outcome::Win) => census.won += 1,
                Ok(Outcome::Draw) => census.drawn += 1,
                Ok(Outcome::Loss) => census.lost += 1,
                Err(error) => failure = Some(error),
            }
            if failure.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        failure.map_or(Ok(census), Err)
    }

    fn census_game(&self) -> Result<&Connect4, Error> {
        self.rules().as_connect4().ok_or_else(|| cause::no_census_for_game(self.rules().to_string()))
    }

    /// Every position after `ply` moves, packed.
    fn positions_after(&self, ply: u32, budget: &BookMemory, limits: &Limits) -> Result<BTreeSet<u128>, Error> {
        let game = self.census_game()?;
        let mut level = BTreeSet::from([game.pack(game.start())[0]]);
        for _ in 0..ply.min(game.size().cells() + 1) {
            let mut next = BTreeSet::new();
            for position in level.into_iter().map(|packed| game.unpack([packed, 0])) {
                if limits.is_cancelled() {
                    return Err(cause::census_stopped());
                }
                next.extend(game.moves(position).map(|column| game.pack(game.play(position, column))[0]));
                let count = next.len() as u64;
                budget.check(count / 2, || cause::large_census(ply, count))?;
            }
            level = next;
        }
        Ok(level)
    }
}
