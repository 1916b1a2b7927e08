//! Static proofs by parity, for either player.
//!
//! The defender has just moved. He pairs the empty cells of each peg from the top down and answers the lower cell of
//! a pair with the upper one, which gives him the second and fourth levels. That leaves the playable cell of some pegs
//! over. If their number is even he answers one with another, so he always has an answer. The attacker is granted every
//! other cell, and the rule holds if he has no line there.
//!
//! The number is even exactly if the defender would play the last bead. A threat of his on the third level lets him
//! pair that peg from the threat down, which changes the number by one. So the first player needs an odd number of such
//! pegs, and the second an even number.
//!
//! Vertical lines never count: the attacker cannot complete one now, so each still has a pair in it.

use super::lines::{CELLS, FLAT, Members, STOREY, touching};
use super::node::{Node, above};
use crate::games::score4::{BOTTOM, PEG};

const THIRD_LEVEL: u64 = BOTTOM << 32;
const EVEN_LEVELS: u64 = BOTTOM << 16 | BOTTOM << 48;

/// What the side that has just moved is sure of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Assured {
    Nothing,
    Draw,
    Win,
}

/// What following up achieves against the mover, who must not be able to win at once.
#[inline(always)]
pub(super) fn assured(node: &Node) -> Assured {
    let shifting = (node.threats[1] & THIRD_LEVEL & !node.playable()) >> 32;
    if (shifting.count_ones() % 2 == 1) == node.has_last_bead() {
        return following(node, shifting);
    }
    // With no line but vertical ones left, blocking those is enough.
    let mut best = if node.live[0] == 0 { Assured::Draw } else { Assured::Nothing };
    for peg in Members(shifting) {
        best = best.max(following(node, shifting ^ 1 << peg));
    }
    best
}

/// What the defender achieves if he pairs the `shifted` pegs from their third level down.
#[inline(always)]
fn following(node: &Node, shifted: u64) -> Assured {
    let (empty, playable, upper) = (!node.occupied, node.playable(), EVEN_LEVELS ^ (shifted * PEG));
    let claimed = upper & empty & !playable;
    // Nobody gets above a threat on a cell that its owner claims.
    let unreachable = above(node.threats[1] & claimed);
    let mut dangers = node.live[0] & !touching(claimed | unreachable);
    let own = node.live[1] & !touching(empty & !claimed);

    // A flat line is void above one of the defender's, which fills first.
    let flat = own & FLAT;
    dangers &= !((flat << STOREY | flat << (2 * STOREY) | flat << (3 * STOREY)) & FLAT);

    // He may answer the cells left over as he likes, so he gets one of any two that lie in a line.
    let mut spare = playable & upper;
    for line in Members(dangers) {
        let cells = CELLS[line] & spare;
        let rest = cells & cells.wrapping_sub(1);
        if rest == 0 {
            return Assured::Nothing;
        }
        spare ^= cells ^ rest & (rest - 1);
    }
    if own | node.threats[1] & claimed != 0 { Assured::Win } else { Assured::Draw }
}
