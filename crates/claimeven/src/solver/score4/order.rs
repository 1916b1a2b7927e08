//! Which move to try first: a weighted count of the live lines through its cell, and of the threats that it makes.
//!
//! The weights were fitted to nodes from searches of random positions, so as to favour the move whose cut-off takes
//! the fewest nodes. A difference in rank of 50 is about a factor of e in the odds of being that move.

use super::lines::{FLAT, THROUGH, touching};
use super::node::{EVEN_LEVELS, Node, THIRD_LEVEL, above, pegs};

const FEATURES: usize = 29;

/// For the first and the second player, and for each level: the weight of each of the [`features`].
#[rustfmt::skip]
static WEIGHTS: [[i16; FEATURES]; 8] = [
    [  0, 12, 16, 24, 10, 34,-24,  6,  1,-13,-17,-60, 41,-30, 19, 12, -2, 51,-21, 52, 32,-36, 74, 11, 11, -1, -5, 11, -2],
    [-12, 16, 22,  7, 12, 31,-13, -2,-11,-26,-13,-85, 37,-18, 23,  0, -7, 71,-29, 49, 39,-28, 39, -4, 20, -1, -1, 20, -6],
    [ 13, 17, 18,  4, 11, 32,  1, 15, 11,-12,-19,-37, 27,-19, 13,  2,  0, 65,-35, 56, 28,-60, 57,  4, 11, -4, -5, 12, -1],
    [ -9, 12, 18, 20, 17, 41,-29,  6,  0, -4,-10,-45, 27,-19, 13,  2, -4, 91,-22, 86, 70,-88, 84, -7, 14,-15,-13, 29,  6],
    [ -2, 13,  9, 12, 14, 44, -8, -3, -7,  8,-26,-69, 42,-28, 20,  4,  1, 57,-24, 34, 38,-25, 61,  9, 24, -1, -7,  9,-15],
    [-12, 15, 24,  5, 15, 25, -8, -6,-19,-26,-26,-93, 47,-19, 19,  2, -5, 80,-18, 44, 41,-16, 38, -5, 31, -1, -2, 16,-27],
    [  3, 15, 14, -5, 22, 22, 13,  2,  9,-13,-22,-40, 31,-19, 11,  0,  5, 69,-33, 54, 32,-63, 61,  3, 21, -1, -6,  7,-18],
    [  6,  9, 20,  7, 12, 34,-18,  0, -5,-11, -4,-51, 31,-19, 11,  0, -1,104, -2, 70, 69,-70, 79, -3, 26,-16,-15, 23,-12],
];

/// What there is to say of the move from `node` to `child`.
#[inline(always)]
pub(super) fn features(node: &Node, cell: usize, child: &Node) -> [i32; FEATURES] {
    let count = |set: u64| set.count_ones() as i32;
    let through = |cell: usize| THROUGH.get(cell).copied().unwrap_or(0);
    let ([mine, theirs], two) = ([node.live[0] & through(cell), node.live[1] & through(cell)], node.crowded);
    let (playable, peg) = (child.playable(), 1 << (cell % 16));
    let (ready, later) = (child.crowded & !child.hidden(), !child.occupied & !playable);
    let (forced, made) = (child.threats[1] & playable, child.threats[1] & !node.threats[0] & later);
    let unclaimed = !touching(later & EVEN_LEVELS);
    [
        1,
        // The lines through the cell: empty, the mover's with one and with two beads, and the opponent's.
        count(mine & theirs),
        count(mine & !theirs & !two),
        count(mine & two),
        count(theirs & !mine & !two),
        count(theirs & two),
        count(mine & two & !FLAT),
        i32::from(pegs(node.theirs()) & peg == 0),
        i32::from(pegs(node.mine) & peg == 0),
        // Those that cannot be completed before a threat of the other side's.
        count(mine & touching(above(node.threats[1]))),
        count(theirs & touching(above(node.threats[0]))),
        // The move spends a threat, or comes within two of a threat or of a line with two beads.
        i32::from(node.threats[0] & playable != 0),
        count(node.threats[0] >> 32 & 1 << cell),
        count(node.threats[1] >> 32 & 1 << cell),
        count(through(cell + 32) & node.live[0] & two),
        count(through(cell + 16) & node.live[0] & two),
        count(through(cell + 16) & node.live[1] & two),
        // It forces an answer, which may make threats in turn.
        i32::from(forced != 0),
        count(through(forced.trailing_zeros() as usize) & child.live[0] & child.crowded),
        // It makes threats for later: on the third level, on others, above the opponent's, and next to another.
        count(made & THIRD_LEVEL),
        count(made & !THIRD_LEVEL),
        count(made & above(node.threats[1])),
        count(made & (child.threats[1] << 16 | child.threats[1] >> 16)),
        // The lines in which each side can then threaten to win at once.
        count(ready & child.live[1]),
        count(ready & child.live[0]),
        // Each side's lines that following up would not stop.
        count(unclaimed & child.live[1]),
        count(unclaimed & child.live[0]),
        count(unclaimed & child.live[1] & child.crowded),
        count(unclaimed & child.live[0] & child.crowded),
    ]
}

/// Higher is tried sooner.
#[inline(always)]
pub(super) fn rank(node: &Node, cell: usize, child: &Node) -> i32 {
    let weights = &WEIGHTS[4 * usize::from(node.has_last_bead()) + cell / 16 % 4];
    let (features, mut rank) = (features(node, cell, child), 0);
    for index in 0..FEATURES {
        rank += i32::from(weights[index]) * features[index];
    }
    rank
}
