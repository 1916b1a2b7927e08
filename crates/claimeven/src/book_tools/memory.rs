//! How much memory the work on a book needs, so that work which cannot fit is refused before it starts.

use bytesize::ByteSize;
use claimeven_core::game::Game;
use claimeven_core::games::connect4::Connect4;
use claimeven_core::{Error, cause};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::engine::Options;
use crate::proof::MemorySplit;

/// What a build holds for each position: its record, its key in a list or two, and its part of the checkpoint.
const BYTES_PER_POSITION: u64 = 96;
/// With more, the entries of a book could outgrow the 32 bits that count their bytes.
const MOST_POSITIONS: u64 = 250_000_000;
const RANDOM_GAMES: u32 = 1000;

/// An engine's memory, shared between the data of a book and the solver's tables.
#[derive(Clone, Debug)]
pub(super) struct BookMemory {
    memory: MemorySplit,
    /// The part that open books take.
    held: u64,
}

impl BookMemory {
    pub fn new(options: &Options) -> Result<Self, Error> {
        Ok(Self { memory: MemorySplit::new(options)?, held: 0 })
    }

    /// Reserves `bytes`. If they do not fit, the error names `what` needed them.
    pub fn hold(&mut self, bytes: u64, what: &str) -> Result<(), Error> {
        self.held = self.held.saturating_add(bytes);
        self.check(0, || cause::large_book(what, ByteSize::b(bytes)))
    }

    /// The most positions that fit.
    pub fn room(&self) -> u64 {
        (self.memory.most_data().saturating_sub(self.held) / BYTES_PER_POSITION).min(MOST_POSITIONS)
    }

    /// Fails unless so many `positions` fit. The error begins with `what`, which should say how many there are.
    pub fn check(&self, positions: u64, what: impl Fn() -> Error) -> Result<(), Error> {
        self.memory.check(self.data(positions), &what)?;
        if positions > MOST_POSITIONS {
            return Err(cause::over_limit(what(), MOST_POSITIONS));
        }
        Ok(())
    }

    /// The options for an engine that works beside `positions`, with at most `most` bytes for its tables.
    pub fn engine_options(&self, positions: u64, most: u64) -> Options {
        self.memory.engine_options(self.data(positions), most)
    }

    fn data(&self, positions: u64) -> u64 {
        positions.saturating_mul(BYTES_PER_POSITION).saturating_add(self.held)
    }
}

/// About how many unfinished positions there are after 0, 1, ... `plies` moves, with mirror images counted once.
///
/// It counts the ways to stack and colour that many discs, and scales that by the share of random games that last so
/// long. On the standard board it is within 15% up to 14 moves.
pub(super) fn estimate_positions(game: &Connect4, plies: u32) -> Vec<u64> {
    let (size, plies) = (game.size(), plies.min(game.size().cells()) as usize);
    let mut shapes = vec![0.0; plies + 1];
    shapes[0] = 1.0;
    for _ in 0..size.columns {
        let with_column = |discs: usize| shapes[discs.saturating_sub(size.rows as usize)..=discs].iter().sum::<f64>();
        shapes = (0..=plies).map(with_column).collect();
    }
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let mut lasting = vec![0; plies + 1];
    for _ in 0..RANDOM_GAMES {
        let next = |&position: &_| Some(game.play(position, game.moves(position).choose(random)?));
        let unfinished =
            std::iter::successors(Some(game.start()), next).take_while(|&position| !game.is_over(position));
        lasting.iter_mut().zip(unfinished).for_each(|(games, _)| *games += 1);
    }
    let estimate = |discs: usize| {
        let colourings: f64 = (0..discs / 2).map(|disc| (discs - disc) as f64 / (disc + 1) as f64).product();
        (shapes[discs] * colourings / 2.0 * f64::from(lasting[discs]) / f64::from(RANDOM_GAMES)).ceil() as u64
    };
    (0..=plies).map(estimate).collect()
}

/// An estimated count for a message, to two figures.
pub(super) fn about(count: u64) -> u64 {
    let step = 10_u64.pow(count.max(1).ilog10().saturating_sub(1));
    count / step * step
}

#[cfg(test)]
mod tests {
    use super::*;
    use claimeven_core::games::connect4::Size;

    #[test]
    fn the_estimate_is_near_the_counts_on_the_standard_board() {
        let estimates = estimate_positions(&Connect4::new(Size::STANDARD), 14);
        // These counts include mirror images and finished games.
        for (ply, count) in [(4, 1120.0), (8, 184_275.0), (12, 12_236_101.0), (14, 75_437_595.0)] {
            let ratio = 2.0 * estimates[ply] as f64 / count;
            assert!((0.85..1.15).contains(&ratio), "{ply}: {ratio}");
        }
    }
}
