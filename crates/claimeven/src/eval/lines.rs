//! `lines`: each winning line that only one side has entered is worth something by how full it is. In PopOut a disc
//! on the bottom row counts too, since it can be popped and nothing can take it away.

use super::board::BoardCells;
use super::tally::Tally;

/// Where a line is not four long, these are three, two and one short of a line.
const WEIGHTS: [(&str, i64); 4] = [("one", 1), ("two", 4), ("three", 16), ("bottom", 4)];
const BOTTOM: usize = 3;

pub(super) fn weights(board: &BoardCells) -> &'static [(&'static str, i64)] {
    if board.has_pops { &WEIGHTS } else { &WEIGHTS[..BOTTOM] }
}

pub(super) fn tally(board: &BoardCells, sides: [u128; 2], tally: &mut impl Tally) {
    for &line in &board.lines {
        let (side, held) = match sides.map(|discs| discs & line) {
            [0, 0] => continue,
            [own, 0] => (0, own),
            [0, other] => (1, other),
            _ => continue,
        };
        if let missing @ 1..=3 = board.connect - held.count_ones() {
            tally.add(3 - missing as usize, side, 1, held);
        }
    }
    if board.has_pops {
        for (side, discs) in sides.into_iter().enumerate() {
            tally.add_runs(BOTTOM, side, discs & board.bottom, 0, 1);
        }
    }
}
