//! Samples for the games without pits: 24 games that start from the position. Each is solved backwards from its end, in
//! rounds with a growing budget. Every round gets about the same number of moves nearer to the position.
//!
//! Say that each doubling of the budget reaches one ply further back, and that the last round stopped ten plies short.
//! Then the position costs about 2^10 times that round's budget. Later rounds gain less, so the distance is taken to be up
//! to a quarter longer.

use std::collections::HashMap;

use claimeven_core::game::Packed;
use claimeven_core::{Error, Position, Precision};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::proves;
use super::trend::{self, Estimate};
use crate::engine::Engine;
use crate::limits::Meter;
use crate::proof::graph::key;
use crate::solver::heuristic_search::Judge;

const GAMES: usize = 24;
/// A game's moves are the best of a search this deep, give or take this much of an evaluation.
const DEPTH: u32 = 4;
const NOISE: i32 = 200;
/// A move's evaluation falls by this for each earlier game that reached the same position. Games that ran together
/// would share their work, and look too cheap.
const REVISIT_PENALTY: i32 = 150;

pub(super) struct SampleGame {
    /// Its positions that are not solved yet, the earliest first.
    unsolved: Vec<Position>,
    spent: u64,
}

impl SampleGame {
    /// Goes on until it is solved, or has taken so many `nodes` in all. Returns the positions that are left.
    fn advance(&mut self, engine: &Engine, precision: Precision, nodes: u64, meter: &Meter<'_>) -> Result<u32, Error> {
        let before = meter.nodes();
        meter.with_node_budget(nodes.saturating_sub(self.spent), || {
            while let Some(last) = self.unsolved.last()
                && proves(engine, last, precision, meter)?
            {
                self.unsolved.pop();
            }
            Ok::<_, Error>(())
        })?;
        self.spent += meter.nodes() - before;
        Ok(self.unsolved.len() as u32)
    }
}

/// The same games every time, unless a limit is reached.
pub(super) fn play(engine: &Engine, root: &Position, meter: &Meter<'_>) -> Option<Vec<SampleGame>> {
    let (mut random, mut visits) = (ChaCha8Rng::seed_from_u64(0), HashMap::<Packed, i32>::new());
    let game = |_| {
        let (mut unsolved, mut next) = (Vec::new(), Some(root.clone()));
        while let Some(position) = next {
            meter.check().ok()?;
            *visits.entry(key(&position)).or_default() += 1;
            let guesses = engine.backend().guess(&position, DEPTH, Judge::Network, meter);
            let moves = guesses.into_iter().filter_map(|(played, guess)| Some((position.play(played).ok()?, guess.0)));
            let merit = |(after, guess): &(Position, i32)| {
                guess + random.random_range(0..NOISE) - REVISIT_PENALTY * visits.get(&key(after)).unwrap_or(&0)
            };
            next = moves.max_by_key(merit).map(|(after, _)| after);
            unsolved.push(position);
        }
        Some(SampleGame { unsolved, spent: 0 })
    };
    (0..GAMES).map(game).collect()
}

/// The nodes of the position where `games` start, whose solve was `tried` for so many in vain.
pub(super) fn price(
    engine: &Engine,
    mut games: Vec<SampleGame>,
    precision: Precision,
    tried: u64,
    meter: &Meter<'_>,
) -> Result<Option<Estimate>, Error> {
    let mut rounds = Vec::new();
    loop {
        let nodes = trend::budget(rounds.len() as f64) as u64;
        let mut left = Vec::new();
        for game in &mut games {
            match game.advance(engine, precision, nodes, meter)? {
                // The game has reached the position itself, whose cost so lies between the trial's and all that was spent.
                0 => return Ok(Some(Estimate::between(tried.max(1) as f64, (tried + meter.nodes()) as f64))),
                positions => left.push(positions),
            }
        }
        if meter.check().is_err() {
            return Ok(trend::extrapolate(&rounds));
        }
        rounds.push(left);
    }
}
