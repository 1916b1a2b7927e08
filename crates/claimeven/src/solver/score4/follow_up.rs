//! Static proofs by zugzwang, for either player: Allis's claimeven (1988), carried over to three dimensions.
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
//! He can stop a line that this leaves open by pairing two of its cells, and taking the one that the attacker does not:
//!
//! - Two playable cells. One that is left over costs nothing. For one on the third level he gives up the top of its peg.
//! - Two cells of a flat line on the third level, with empty cells below both. He answers the first move below either
//!   by taking it, and gives up his claims on both pegs.
//!
//! Two cells on the third level also assure him of one of the tops above them, which stops the flat line there.
//!
//! Vertical lines never count: the attacker cannot complete one now, so each still has a pair in it.

use claimeven_core::games::score4::PEG;

use super::lines::{CELLS, FLAT, Members, STOREY, THIRD_STOREY, touching};
use super::node::{EVEN_LEVELS, Node, THIRD_LEVEL, above, pegs, two_of};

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
    if (shifting.count_ones() % 2 == 1) == node.plays_last_bead() {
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
    let mut claimed = upper & empty & !playable;
    // Nobody gets above a threat on a cell that its owner claims.
    let (threats, mut stopped) = (node.threats[1] & claimed, 0);
    let unreachable = above(threats);
    // `spare` has the cells that are left over, and `loose` the pegs whose claims he may give up. He may not give up a
    // peg on which a move would threaten a vertical line, since that move needs its own answer.
    let mut spare = playable & upper;
    let mut loose = !((pegs(threats | node.vertical_forcing()) | shifted) * PEG);
    loop {
        // A flat line is void above one of the defender's, which fills first.
        let own = node.live[1] & !touching(empty & !claimed);
        let void = FLAT & (own << STOREY | own << (2 * STOREY) | own << (3 * STOREY));
        let before = claimed;
        for line in Members(node.live[0] & !touching(claimed | unreachable) & !void & !stopped) {
            let (free, costly) = (CELLS[line] & spare, CELLS[line] & loose & THIRD_LEVEL);
            let is_third = THIRD_STOREY >> line & 1 == 1;
            let Some(pair) = two_of(free)
                .or_else(|| two_of(free | costly & playable))
                .or_else(|| two_of(costly & empty << 16).filter(|_| is_third))
            else {
                return Assured::Nothing;
            };
            let (used, released) = (pegs(pair) * PEG, pegs(pair & THIRD_LEVEL & !upper) * PEG);
            (spare, loose, claimed) = (spare & !used, loose & !used, claimed & !released);
            stopped |= (1 | u64::from(is_third && released == used) << STOREY) << line;
        }
        if claimed == before {
            return if own | threats != 0 { Assured::Win } else { Assured::Draw };
        }
    }
}
