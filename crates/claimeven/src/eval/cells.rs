//! `cells`: each disc is worth the number of winning lines through its cell.

use super::board::BoardCells;
use super::tally::{Tally, ones};

/// One for each cell.
pub(super) fn weights(board: &BoardCells) -> Vec<(String, i64)> {
    let lines_through = |bit: u32| board.lines.iter().filter(|&&line| line >> bit & 1 == 1).count() as i64;
    board.cells.iter().map(|cell| (cell.name.clone(), lines_through(cell.bit))).collect()
}

pub(super) fn tally(board: &BoardCells, sides: [u128; 2], tally: &mut impl Tally) {
    for (side, discs) in sides.into_iter().enumerate() {
        for bit in ones(discs) {
            tally.add(board.index[bit as usize], side, 1, 1 << bit);
        }
    }
}
