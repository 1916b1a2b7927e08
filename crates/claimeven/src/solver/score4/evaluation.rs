//! A guess at who is ahead, for positions too early to solve.

use super::lines::{FLAT, STOREY, THIRD_STOREY, touching};
use super::node::{Node, THIRD_LEVEL, above};
use super::tactics::has_sequence;

/// A win that was seen, but not its distance.
const WINNING: i32 = 12_000;

/// The value of a position that a run of threats decides.
pub(super) fn by_threats(node: &Node) -> Option<i32> {
    if node.wins() != 0 || has_sequence(node, usize::MAX, 24, &mut 0) {
        return Some(WINNING);
    }
    (node.safe() == 0).then_some(-WINNING)
}

/// The mover's prospects less his opponent's, with about 1000 for a threat that should decide the game.
pub(super) fn evaluate(node: &Node) -> i32 {
    let count = |set: u64| set.count_ones() as i32;
    let (hidden, begun) = (node.hidden(), !(node.live[0] & node.live[1]));
    let side = |side: usize, is_first: bool| {
        // A threat is worth little above one of the opponent's, and so is a line through a cell there.
        let shadow = above(node.threats[1 - side]);
        let (lines, threats) = (node.live[side] & begun & !touching(shadow), node.threats[side] & !shadow);
        let (one, two) = (lines & !node.crowded, lines & node.crowded);
        // When the pegs fill up the first player gets the third level, and the second player those next to it.
        let (third, others) = (count(threats & THIRD_LEVEL), count(threats & !THIRD_LEVEL));
        let threats = if is_first { 650 * third + 130 * others } else { 430 * third + 260 * others };
        let stacked = 500 * count(node.threats[side] & node.threats[side] >> 16 & !shadow);
        let flat = 18 * count(one & THIRD_STOREY) + 50 * count(two & THIRD_STOREY);
        let idle = 12 * count(lines & FLAT >> (3 * STOREY) << (3 * STOREY));
        22 * count(one) + 60 * count(two) + 20 * count(two & !hidden) + flat - idle + threats + stacked
    };
    (60 + side(0, !node.plays_last_bead()) - side(1, node.plays_last_bead())).clamp(-9000, 9000)
}
