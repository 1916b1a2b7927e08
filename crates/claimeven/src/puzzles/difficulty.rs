//! How hard a puzzle is, as the levels find it.

use claimeven_core::Error;

use super::solution::PuzzleSolution;
use crate::engine::Engine;
use crate::limits::Limits;
use crate::players::{Rng, Strategy, levels};

/// A level solves a puzzle if it does so in each of this many tries, so that luck does not pass for skill.
const TRIES: usize = 2;
/// The difficulty is the first of this many consecutive levels that solve it.
const LEVELS_IN_A_ROW: u8 = 2;
const MOST_TESTS: usize = 3;

/// The lowest level that finds a good move in each of the solution's first tests. The top level always does. If the
/// answer is above `highest`, it stops early and returns some level above that.
pub(super) fn rate(
    engine: &Engine,
    solution: &PuzzleSolution,
    highest: u8,
    limits: &Limits,
    rng: &mut Rng,
) -> Result<u8, Error> {
    let mut lowest = 1;
    for level in 1..Strategy::TOP_LEVEL {
        for test in (0..TRIES).flat_map(|_| solution.tests.iter().take(MOST_TESTS)) {
            if !test.good.contains(&levels::choose(level, engine, &test.position, limits, rng)?.played) {
                lowest = level + 1;
                break;
            }
        }
        if level + 1 == lowest + LEVELS_IN_A_ROW || lowest > highest {
            break;
        }
    }
    Ok(lowest)
}
