//! What is left of a position once everything that cannot affect its outcome is struck out.
//!
//! - A line matters to a side while it holds no bead of the other, unless it passes through one of his threats: that
//!   cell wins for him already.
//! - A bead that lies in no line that matters has no colour.
//! - A peg with no empty cell in such a line is idle: a bead there only passes the turn. Two passes cancel, since
//!   whoever does better without them answers one with the other, on the same peg if it has an even number. That also
//!   blocks its vertical line. So all the idle pegs together are worth one pass or none.

use claimeven_core::games::score4::{BOTTOM, PEG, symmetries};

use super::lines::{covered, touching};
use super::node::{EVEN_LEVELS, Node, pegs};

/// With more beads than this, a search too seldom meets two images of one position to repay looking for them.
const SYMMETRIC_BEADS: u32 = 14;
const TOP: u64 = BOTTOM << 48;

#[derive(Clone, Copy)]
pub struct CanonicalKey {
    /// For each side, the empty cells and his beads that have a colour. That fixes every line that matters and what it
    /// lacks, so positions with the same key have the same outcome.
    pub key: u128,
    /// The cells that no search needs to play.
    pub needless: u64,
}

impl CanonicalKey {
    #[inline(always)]
    pub fn new(node: &Node) -> Self {
        let (mine, theirs, empty) = (node.mine, node.theirs(), !node.occupied);
        let mut cells = node.threats;
        for (side, cells) in cells.iter_mut().enumerate() {
            *cells |= covered(node.live[side] & (node.threes | !touching(node.threats[side])));
        }
        let busy = pegs((cells[0] | cells[1]) & empty) * PEG;
        let passes = node.playable() & !busy & EVEN_LEVELS;
        let has_pass = passes.count_ones() % 2 == 1;

        let lowest = |cells: u64| if has_pass { cells & cells.wrapping_neg() } else { 0 };

        // The key shows idle pegs as full. If they are worth a pass, one of them is marked: the first whose top has no
        // colour gets an empty cell at the bottom, which no real peg can have below a bead.
        let mark = lowest(TOP & !busy & !cells[0] & !cells[1]) >> 48;
        let marked = |cells: u64| cells | (cells & mark) << 48 | mark;
        let own = marked(empty & busy | mine & (cells[0] | busy & !(pegs(theirs) * PEG)));
        let other = marked(empty & busy | theirs & (cells[1] | busy & !(pegs(mine) * PEG)));
        let key =
            if node.occupied.count_ones() > SYMMETRIC_BEADS { joined(own, other) } else { least_image(own, other) };
        Self { key, needless: !busy ^ lowest(passes) }
    }
}

#[inline(always)]
fn joined(own: u64, other: u64) -> u128 {
    u128::from(own) << 64 | u128::from(other)
}

#[inline(never)]
fn least_image(own: u64, other: u64) -> u128 {
    let images = symmetries(own).into_iter().zip(symmetries(other));
    images.fold(u128::MAX, |least, (own, other)| least.min(joined(own, other)))
}
