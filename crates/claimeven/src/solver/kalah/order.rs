//! Which move to search first.

use super::board::{Board, Child, Node, seeds};
use crate::bits::Word;

/// How likely the move from `pit` is to be best, and cheap to prove so.
#[inline(always)]
pub(super) fn merit<W: Word, const PITS: usize>(
    board: &Board<W, PITS>,
    node: Node<W>,
    pit: usize,
    child: &Child<W>,
) -> i32 {
    let given = seeds(board.sowing(node.own, pit).other);
    if child.again { 1000 + pit as i32 } else { 16 * child.gain - 8 * given + pit as i32 }
}

/// The place of the highest of `merits` among the set bits of `open`.
#[inline(always)]
pub(super) fn best<const MOVES: usize>(merits: &[i32; MOVES], open: u32) -> usize {
    let entry = |place: usize| if open >> place & 1 == 1 { merits[place] << 4 | place as i32 } else { i32::MIN };
    ((0..MOVES).map(entry).fold(i32::MIN, i32::max) & 15) as usize
}
