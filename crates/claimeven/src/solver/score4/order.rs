//! Which move to try first: a weighted count of the live lines through its cell and through the one above.

use super::lines::{FLAT, THROUGH};
use super::node::{Node, pegs};
use crate::games::score4::BOTTOM;

pub(super) const FEATURES: usize = 20;

/// For the first and the second player, and for each level: the weight of each of the [`features`].
#[rustfmt::skip]
static WEIGHTS: [[i16; FEATURES]; 8] = [[0, 6, 14, 20, 10, 20, -2, -8, -4, -10, 0, -60, 60, 20, 10, -10, 0, 0, 0, 0]; 8];

/// What there is to say of the move from `node` to `child`.
#[inline(always)]
pub(super) fn features(node: &Node, cell: usize, child: &Node) -> [i32; FEATURES] {
    let count = |set: u64| set.count_ones() as i32;
    let (here, over) = (THROUGH[cell % 64], if cell < 48 { THROUGH[cell + 16] } else { 0 });
    let untouched = node.live[0] & node.live[1];
    let [one, two] = [!untouched & !node.crowded, node.crowded];
    let (playable, ready) = (child.playable(), child.crowded & !child.hidden());
    let made = child.threats[1] & !node.threats[0] & !playable;
    let peg = 1 << (cell % 16);
    [
        1,
        // The lines through the cell: empty, the mover's with one and two beads, and the opponent's.
        count(here & untouched),
        count(here & node.live[0] & one),
        count(here & node.live[0] & two),
        count(here & node.live[1] & one),
        count(here & node.live[1] & two),
        // The lines through the cell that it makes playable.
        count(over & node.live[0] & one),
        count(over & node.live[0] & two),
        count(over & node.live[1] & one),
        count(over & node.live[1] & two),
        // It forces an answer, spends a threat, or makes one for later on the third level or another.
        i32::from(child.threats[1] & playable != 0),
        i32::from(node.threats[0] & playable != 0),
        count(made & BOTTOM << 32),
        count(made & !(BOTTOM << 32)),
        // The lines in which each side can then make a threat to win at once.
        count(ready & child.live[1]),
        count(ready & child.live[0]),
        // Each side's sloping lines through the cell, and his vertical one.
        count(here & node.live[0] & !FLAT),
        count(here & node.live[1] & !FLAT),
        i32::from(pegs(node.theirs()) & peg == 0),
        i32::from(pegs(node.mine) & peg == 0),
    ]
}

/// Higher is tried sooner.
#[inline(always)]
pub(super) fn rank(node: &Node, cell: usize, child: &Node) -> i32 {
    let (weights, features) =
        (&WEIGHTS[4 * usize::from(node.has_last_bead()) + cell / 16 % 4], features(node, cell, child));
    let mut rank = 0;
    for index in 0..FEATURES {
        rank += i32::from(weights[index]) * features[index];
    }
    rank
}
