//! Orders moves without a network.

use claimeven_core::bits::Word;

use super::board::{Child, Node, seeds};

/// Extra turns from the store backwards, then what banks most and gives the opponent least.
#[inline(always)]
pub(super) fn merit<W: Word>(node: Node<W>, pit: usize, child: &Child<W>) -> i32 {
    let given = seeds(child.node.own) - seeds(node.other);
    pit as i32 + if child.again { 1 << 16 } else { 16 * child.gain - 8 * given.max(0) }
}
