//! Samples that are games from the position. They are solved backwards from their ends, in rounds with a growing budget.
//! Each round gains about equally many moves.

use std::collections::HashMap;

use claimeven_core::game::Packed;
use claimeven_core::{Position, Precision};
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
/// What a move loses of its evaluation for each earlier game that went the same way. Games that ran together would
/// pool their budgets.
const SHUNNED: i32 = 150;

pub(super) struct Game {
    /// From the first.
    unsolved: Vec<Position>,
    spent: u64,
}

impl Game {
    /// Goes on until it is solved, or has taken so many `nodes` in all. Returns the positions that are left.
    fn advance(&mut self, engine: &Engine, precision: Precision, nodes: u64, meter: &Meter<'_>) -> u32 {
        let before = meter.nodes();
        meter.with_node_budget(nodes.saturating_sub(self.spent), || {
            while self.unsolved.pop_if(|position| proves(engine, position, precision, meter)).is_some() {}
        });
        self.spent += meter.nodes() - before;
        self.unsolved.len() as u32
    }
}

/// The same games every time, unless a limit is reached.
pub(super) fn play(engine: &Engine, root: &Position, meter: &Meter<'_>) -> Option<Vec<Game>> {
    let (mut random, mut visits) = (ChaCha8Rng::seed_from_u64(0), HashMap::<Packed, i32>::new());
    let game = |_| {
        let (mut unsolved, mut next) = (Vec::new(), Some(root.clone()));
        while let Some(position) = next {
            meter.check().ok()?;
            *visits.entry(key(&position)).or_default() += 1;
            let guesses = engine.backend().guess(&position, DEPTH, Judge::Network, meter);
            let moves = guesses.into_iter().filter_map(|(played, guess)| Some((position.play(played).ok()?, guess.0)));
            let merit = |(after, guess): &(Position, i32)| {
                guess + random.random_range(0..NOISE) - SHUNNED * visits.get(&key(after)).unwrap_or(&0)
            };
            next = moves.max_by_key(merit).map(|(after, _)| after);
            unsolved.push(position);
        }
        Some(Game { unsolved, spent: 0 })
    };
    (0..GAMES).map(game).collect()
}

/// The nodes of the position where `games` start, whose solve was `tried` for so many in vain.
pub(super) fn price(
    engine: &Engine,
    mut games: Vec<Game>,
    precision: Precision,
    tried: u64,
    meter: &Meter<'_>,
) -> Option<Estimate> {
    let mut rounds = Vec::new();
    loop {
        let nodes = trend::budget(rounds.len() as f64) as u64;
        let left =
            games.iter_mut().map(|game| Some(game.advance(engine, precision, nodes, meter)).filter(|&it| it > 0));
        let Some(left) = left.collect() else {
            return Some(Estimate::between(tried.max(1) as f64, (tried + meter.nodes()) as f64));
        };
        if meter.check().is_err() {
            return trend::extrapolate(&rounds);
        }
        rounds.push(left);
    }
}
