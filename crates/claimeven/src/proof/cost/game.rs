//! A sample that is a game from the position, which is solved backwards from its end.

use std::collections::HashMap;

use claimeven_core::game::Packed;
use claimeven_core::{Position, Precision};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Sample, proves, spend};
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

struct Game {
    /// From the first.
    unsolved: Vec<Position>,
    precision: Precision,
    spent: u64,
}

impl Sample for Game {
    fn advance(&mut self, engine: &Engine, nodes: u64, meter: &Meter<'_>) -> u32 {
        spend(&mut self.spent, nodes, meter, || {
            while self.unsolved.pop_if(|position| proves(engine, position, self.precision, meter)).is_some() {}
        });
        self.unsolved.len() as u32
    }
}

/// The same games every time, unless a limit is reached.
pub(super) fn play(
    engine: &Engine,
    root: &Position,
    precision: Precision,
    meter: &Meter<'_>,
) -> Option<Vec<Box<dyn Sample>>> {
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
        Some(Box::new(Game { unsolved, precision, spent: 0 }) as _)
    };
    (0..GAMES).map(game).collect()
}
