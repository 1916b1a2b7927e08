//! The first static rule: the player who is not to move, the defender, answers every move with its partner cell.
//!
//! It combines the claimeven, aftereven and odd threat of Victor Allis (1988) with the rules in `answers.rs`.

use std::io::Read;

use super::answers::Answers;
use super::{Cells, Position, Stacks, count, win_leaving, witness};
use crate::Result;
use crate::reader::Reader;

/// Reads a witness, and returns the most that the mover, the attacker, can score against it.
pub fn upper_bound(game: &Stacks, position: &Position, reader: &mut Reader<impl Read>) -> Result<i32> {
    let (empty, playable, defender) = (game.empty(position), game.playable(position), position.discs[1]);
    let height = |cell: u32| (cell as usize % (game.rows + 1)) as i32;

    // The top row and every second row below it are upper cells. In a shifted column the other rows are.
    let mut upper: Cells =
        (0..128).filter(|&cell| (game.rows as i32 - height(cell)) % 2 == 1).map(|cell| 1 << cell).sum();
    let shifted = witness::columns(game, reader)?;
    upper = (upper ^ shifted) & empty;
    if count(upper & playable) % 2 == 1 {
        return Err("one of its witnesses leaves a cell with no answer".into());
    }
    // The defender answers the cell below a claimed cell with that.
    let answers = Answers::read(game, position, upper, reader)?;
    let claimed = upper & !playable & !answers.given_up;

    // A claimed threat stops its column: the move below it ends the game. Until then it and that cell stay empty.
    let mut frozen: Cells = 0;
    for &column in &game.columns {
        let stops = column & claimed & position.threats[1];
        if stops != 0 {
            frozen |= column & Cells::MAX << (stops.trailing_zeros() - 1);
        } else if column & shifted != 0 {
            return Err("one of its witnesses shifts a column that no threat stops".into());
        }
    }

    // The empty cells of each line that the defender completes by answering.
    let own_lines: Vec<Cells> =
        game.lines.iter().filter(|&line| line & !(defender | claimed) == 0).map(|line| line & empty).collect();
    let mut attacker_best = 0;
    for &line in game.lines.iter().filter(|&line| line & (defender | claimed) == 0) {
        let beneath = game.beneath(line);
        let is_split = answers.splits.iter().any(|cells| cells & !line == 0);
        // These are the defender's by the time that the line is the attacker's.
        let held_first = defender | claimed & beneath | answers.guarded & line >> 1;
        let is_too_late = game.lines.iter().any(|own| own & !held_first == 0);
        if !is_split && !is_too_late {
            attacker_best = attacker_best.max(win_leaving(count(empty & !(line | beneath))));
        }
    }
    if attacker_best > 0 || own_lines.is_empty() {
        return Ok(attacker_best);
    }

    // The defender wins. The cells above his last disc stay empty, and so do all frozen cells but two.
    let above = |own: &Cells| {
        (0..128).filter(|cell| own >> cell & 1 == 1).map(|cell| game.rows as i32 - 1 - height(cell)).min()
    };
    Ok(-win_leaving(own_lines.iter().filter_map(above).fold(count(frozen) - 2, i32::max)))
}
