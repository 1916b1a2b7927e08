//! Small searches with no table: exact distances near the end, and threat-space search (Allis, van den Herik and
//! Huntjens, 1993) for wins by any number of threats in a row.
//!
//! The mover of each node given must not be able to win at once.

use super::lines::Members;
use super::node::Node;

/// Whether the mover wins in at most `moves` of his own, which is 2 or more.
pub(super) fn wins_within(node: &Node, moves: i32, nodes: &mut u64) -> bool {
    *nodes += 1;
    Members(node.safe()).any(|cell| loses_within(&node.play(cell), moves - 1, nodes))
}

/// Whether the opponent wins in at most `moves` of his own.
#[inline]
pub(super) fn loses_within(node: &Node, moves: i32, nodes: &mut u64) -> bool {
    let safe = node.safe();
    if safe == 0 || moves == 1 {
        return safe == 0 && !node.is_full();
    }
    Members(safe).all(|cell| wins_within(&node.play(cell), moves, nodes))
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
