//! The second static rule: the defender answers only where he must and waits elsewhere, which lasts for a time.
//!
//! Its answers are the claimeven, baseinverse and vertical of Victor Allis (1988).

use std::io::Read;

use super::{Cells, Position, Stacks, count, win_leaving, witness};
use crate::Result;
use crate::reader::Reader;

const EVERY_SECOND_CELL: Cells = Cells::MAX / 3;

/// Reads a witness, and returns the most that the mover, the attacker, can score against it.
pub fn upper_bound(game: &Stacks, position: &Position, reader: &mut Reader<impl Read>) -> Result<i32> {
    let (empty, playable, defender) = (game.empty(position), game.playable(position), position.discs[1]);
    let loose = witness::columns(game, reader)? & playable;
    let pairs = witness::pairs(game, loose, reader)?;

    // The other empty cells form dominoes, from the bottom up. The defender answers a lower half with the upper.
    let lowest = (playable ^ loose) | loose << 1;
    let upper_halves = |&column: &Cells| EVERY_SECOND_CELL.wrapping_mul((lowest & column) << 1) & column;
    let upper: Cells = game.columns.iter().map(upper_halves).sum();

    // He never begins a frozen domino, so he gets its upper half.
    let mut frozen: Cells = 0;
    while reader.bit()? {
        let cell = witness::cell(game, reader)?;
        if cell & upper == 0 {
            return Err("one of its witnesses claims a cell that is no upper half".into());
        }
        frozen |= game.columns_with(cell) & !((cell >> 1) - 1);
    }
    let claimed = upper & frozen;

    // He is stuck once he has no answer due and only frozen cells are left. If the attacker would be the one to move
    // then, he has to pass the turn by filling a column that has an odd number of them.
    let stuck_with = if count(empty ^ frozen) % 2 == 1 {
        count(frozen)
    } else {
        let odd_columns = game.columns.iter().map(|column| count(column & frozen)).filter(|cells| cells % 2 == 1);
        odd_columns.min().map_or(0, |cells| count(frozen) - cells)
    };
    let mut attacker_best = win_leaving(stuck_with - 2);

    for &line in game.lines.iter().filter(|&line| line & (defender | claimed) == 0) {
        let beneath = game.beneath(line);
        let is_split = line & upper & line << 1 != 0 || pairs.iter().any(|pair| pair & !line == 0);
        let is_too_late = beneath & claimed & position.threats[1] != 0;
        if !is_split && !is_too_late {
            let plies = (count(empty & (line | beneath)) | 1).max(2 * count(empty & line) - 1);
            attacker_best = attacker_best.max(win_leaving(count(empty) - plies));
        }
    }
    Ok(attacker_best)
}
