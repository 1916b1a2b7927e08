//! Small searches with no table: for a win in two moves, and threat-space search (Allis, van den Herik and
//! Huntjens, 1993) for wins by any number of threats in a row.
//!
//! The mover of each node given must not be able to win at once.

use super::lines::{Members, covered};
use super::node::Node;

/// Whether the mover has a move that leaves no safe reply.
#[inline(always)]
pub(super) fn wins_in_two(node: &Node) -> bool {
    // A move that forces nothing wins only if every reply lies below a threat. That cannot be if two playable cells
    // lie below no cell that is a threat or could become one, since the move takes only one of them.
    let possible_threats = node.threats[0] | covered(node.live[0] & node.crowded);
    let has_reply = (node.playable() & !(possible_threats >> 16)).count_ones() >= 2;
    for cell in Members(if has_reply { node.safe() & node.forcing() } else { node.safe() }) {
        let child = node.play(cell);
        if child.safe() == 0 && !child.is_full() {
            return true;
        }
    }
    false
}

/// A position on the way through a sequence of threats.
#[derive(Clone, Copy)]
struct SequenceStep {
    node: Node,
    /// The threats still to be tried here.
    untried: u64,
    /// Those tried here or further up. Most threats commute, so these are not tried again in another order.
    tried: u64,
}

/// Whether the mover wins by at most `longest` threats in a row, each of which leaves one answer or none. It gives up
/// after `effort` positions, and skips some orders of moves, so only `true` is a proof.
#[inline(always)]
pub(super) fn has_sequence(node: &Node, longest: usize, effort: u64, nodes: &mut u64) -> bool {
    const LONGEST: usize = 16;
    let mut moves = node.forcing() & node.safe();
    if moves == 0 {
        return false;
    }
    let mut step = SequenceStep { node: *node, untried: 0, tried: 0 };
    let (mut path, mut length) = ([None; LONGEST], 0);
    for _ in 0..effort {
        *nodes += 1;
        for cell in Members(moves) {
            if step.node.play(cell).safe() == 0 {
                return true;
            }
        }
        step.untried = if length + 1 < longest.min(LONGEST) { moves & !step.tried } else { 0 };
        while step.untried == 0 {
            let Some(Some(parent)) = length.checked_sub(1).map(|last| path[last]) else { return false };
            (step, length) = (parent, length - 1);
        }
        let cell = step.untried.trailing_zeros() as usize;
        (step.untried, step.tried) = (step.untried ^ 1 << cell, step.tried | 1 << cell);
        path[length] = Some(step);
        length += 1;
        let threatened = step.node.play(cell);
        step.node = threatened.play(threatened.safe().trailing_zeros() as usize);
        moves = step.node.forcing() & step.node.safe();
    }
    false
}
