//! `groups`: each unbroken run of discs is worth something by its length, whether or not it can still grow.

use super::board::{BoardCells, long_runs, runs};
use super::tally::Tally;

/// Where a line is not four long, these are two short of a line, one short, and a whole line.
pub(super) const WEIGHTS: [(&str, i64); 3] = [("two", 1), ("three", 10), ("four", 1000)];
const TWO: usize = 0;
const THREE: usize = 1;
const FOUR: usize = 2;

pub(super) fn tally(board: &BoardCells, sides: [u128; 2], tally: &mut impl Tally) {
    for (side, discs) in sides.into_iter().enumerate() {
        for &step in &board.steps {
            tally.add_runs(FOUR, side, long_runs(discs, step, board.connect), step, board.connect);
            for (weight, length) in [(THREE, board.connect - 1), (TWO, board.connect - 2)] {
                if length >= 2 {
                    tally.add_runs(weight, side, runs(discs, step, length), step, length);
                }
            }
        }
    }
}
