//! `features`, after Kang, Wang and Hu: each run is worth something by its length and by the room at its ends.
//!
//! A cell is playable if the next disc in its column would land on it, and free if it is empty.
//!
//! The ambiguous cases are read as follows.
//!
//! - "Infinite" is 100,000,000, so that it outweighs the other features, and a real win outweighs it.
//! - All four directions count. Each run counts once, under the first row that fits it, so `XX.XX` is two `two_gap`s.
//! - A three whose empty ends are not playable is worth 0.
//! - A gap must be empty, but need not be playable.
//! - Free cells are the empty ones in a row from the playable end, that one included. More than 5 count as 5, and 1 is worth 0.
//! - A lone disc has no disc of its colour in the eight cells around it. An even board has two centre columns, and every
//!   column further out than `lone3` counts as that.

use super::HEAVIEST;
use super::board::{BoardCells, long_runs, runs};
use super::tally::{Side, Tally};

/// Stands for the paper's infinity. It outweighs all the other features of a board, and a real win outweighs it.
const INFINITE: i64 = HEAVIEST;

/// Where a line is not four long, a "three" is one short of a line and a "two" is two short.
pub(super) const WEIGHTS: [(&str, i64); 13] = [
    ("four", INFINITE),
    ("three_both", INFINITE),
    ("three_one", 900_000),
    ("two_gap", 900_000),
    ("two_both", 50_000),
    ("two_free5", 40_000),
    ("two_free4", 30_000),
    ("two_free3", 20_000),
    ("two_free2", 10_000),
    ("lone0", 200),
    ("lone1", 120),
    ("lone2", 70),
    ("lone3", 40),
];
const FOUR: usize = 0;
const THREE_BOTH: usize = 1;
const THREE_ONE: usize = 2;
const TWO_GAP: usize = 3;
const TWO_BOTH: usize = 4;
const TWO_FREE5: usize = 5;
const LONE: usize = 9;

pub(super) fn tally(board: &BoardCells, sides: [u128; 2], tally: &mut impl Tally) {
    let occupied = sides[0] | sides[1];
    let (free, playable) = (board.all & !occupied, occupied.wrapping_add(board.bottom) & board.all);
    for (side, discs) in sides.into_iter().enumerate() {
        let mut neighbours = 0;
        for &step in &board.steps {
            let direction = RunFinder { side, discs, free, playable, step };
            tally.add_runs(FOUR, side, long_runs(discs, step, board.connect), step, board.connect);
            if board.connect >= 3 {
                direction.threes(board.connect - 1, tally);
            }
            if board.connect >= 4 {
                direction.twos(board.connect - 2, tally);
            }
            neighbours |= discs.unbounded_shl(step) | discs.unbounded_shr(step);
        }
        for (distance, band) in board.bands.into_iter().enumerate() {
            tally.add_runs(LONE + distance, side, discs & !neighbours & band, 0, 1);
        }
    }
}

/// One side's discs along one direction. A run is represented by the bit of its lowest cell.
struct RunFinder {
    side: Side,
    discs: u128,
    free: u128,
    playable: u128,
    step: u32,
}

impl RunFinder {
    /// Two masks of the lowest cells of runs: those with one of `cells` at `distance` before the run, and those with
    /// one at `distance` after a run of `length`.
    fn beyond(&self, cells: u128, length: u32, distance: u32) -> (u128, u128) {
        (cells.unbounded_shl(distance * self.step), cells.unbounded_shr((length - 1 + distance) * self.step))
    }

    fn threes(&self, length: u32, tally: &mut impl Tally) {
        let threes = runs(self.discs, self.step, length);
        let (before, behind) = self.beyond(self.playable, length, 1);
        tally.add_runs(THREE_BOTH, self.side, threes & before & behind, self.step, length);
        tally.add_runs(THREE_ONE, self.side, threes & (before ^ behind), self.step, length);
    }

    /// Each two counts once, under the first feature that fits it.
    fn twos(&self, length: u32, tally: &mut impl Tally) {
        let twos = runs(self.discs, self.step, length);
        if twos == 0 {
            return;
        }
        let mut add = |weight, starts| tally.add_runs(weight, self.side, starts, self.step, length);
        let (gap, third) = (self.beyond(self.free, length, 1), self.beyond(self.discs, length, 2));
        let split = twos & (gap.0 & third.0 | gap.1 & third.1);
        add(TWO_GAP, split);

        let (twos, (before, behind)) = (twos & !split, self.beyond(self.playable, length, 1));
        add(TWO_BOTH, twos & before & behind);

        // `room[n]` holds the twos with n or more free cells in a row at their one playable end.
        let (mut open, mut room) = ((twos & before & !behind, twos & behind & !before), [0; 7]);
        for distance in 2..=5 {
            let free = self.beyond(self.free, length, distance);
            open = (open.0 & free.0, open.1 & free.1);
            room[distance as usize] = open.0 | open.1;
        }
        for cells in 2..=5 {
            add(TWO_FREE5 + 5 - cells, room[cells] & !room[cells + 1]);
        }
    }
}
