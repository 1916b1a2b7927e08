//! `playouts`: random games. They are seeded by the position, so it has the same value however a search reaches it.

use claimeven_core::game::{Game, Scale};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::rounded;

pub(super) const WEIGHTS: [(&str, i64); 1] = [("games", 75)];
pub(super) const MOST_GAMES: i64 = 10_000;
/// A random game that could go on for ever counts as a draw after this many plies.
const ENDLESS: u32 = 500;

/// How the games went for the mover.
#[derive(Default)]
pub(super) struct PlayoutTotals {
    pub games: i64,
    pub wins: i64,
    pub losses: i64,
    /// The sum of the scores.
    pub margin: i64,
}

impl PlayoutTotals {
    /// Wins less losses, or in Kalah the mean margin.
    pub fn value<G: Game>(&self) -> i64 {
        if G::SCALE == Scale::Margin { rounded(self.margin, self.games) } else { self.wins - self.losses }
    }
}

pub(super) fn play<G: Game>(game: &G, position: G::Position, games: i64, seed: u64) -> PlayoutTotals {
    let mut random = generator(game, position, seed);
    let mut results = PlayoutTotals { games, ..PlayoutTotals::default() };
    for _ in 0..games {
        let score = playout(game, position, &mut random);
        results.wins += i64::from(score > 0);
        results.losses += i64::from(score < 0);
        results.margin += score;
    }
    results
}

pub(crate) fn generator<G: Game>(game: &G, position: G::Position, seed: u64) -> ChaCha8Rng {
    let halves = game.pack(position).map(u128::to_le_bytes);
    let mut random = ChaCha8Rng::from_seed(std::array::from_fn(|index| halves[index / 16][index % 16]));
    random.set_stream(seed);
    random
}

/// The mover's score after one game of random moves.
pub(crate) fn playout<G: Game>(game: &G, mut position: G::Position, random: &mut ChaCha8Rng) -> i64 {
    // `sign` is 1 while the first mover is to move again, and `banked` is his lead.
    let (mut sign, mut banked) = (1, 0);
    let mut moves = Vec::with_capacity(32);
    for _ in 0..if G::CYCLIC { ENDLESS } else { u32::MAX } {
        moves.clear();
        moves.extend(game.moves(position));
        if moves.is_empty() {
            break;
        }
        let step = game.step(position, moves[random.random_range(0..moves.len() as u32) as usize]);
        (position, banked) = (step.position, banked + sign * step.gain);
        sign = if step.again { sign } else { -sign };
    }
    (banked + sign * game.result(position).unwrap_or(0)).into()
}
