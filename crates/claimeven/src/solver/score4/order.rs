//! Move ordering. A move's rank is a weighted sum of counts, such as the live lines through its cell and the threats
//! that it makes. It decides how soon an answer comes, never what the answer is.
//!
//! The weights favour the move whose cutoff takes the fewest nodes. `docs/inside/networks.md` describes how they are fitted.

use super::lines::{FLAT, THROUGH, touching};
use super::node::{EVEN_LEVELS, Node, THIRD_LEVEL, above, pegs};

use crate::solver::weights_file;

pub const FEATURES: usize = 29;
/// There is a set of weights for each player and level.
pub const SETS: usize = 8;

/// For each of the [`SETS`], the weight of each of the [`features`].
pub struct CubeWeights(pub [[i16; FEATURES]; SETS]);

impl CubeWeights {
    /// The weights file holds little-endian 16-bit numbers, set by set.
    pub fn built_in() -> Self {
        let bytes =
            weights_file::body(include_bytes!("../../../weights/score4.bin")).expect("the built-in weights are whole");
        let number = |index: usize| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        Self(std::array::from_fn(|set| std::array::from_fn(|feature| number(set * FEATURES + feature))))
    }

    /// The rank of the move on `cell`, which leads from `node` to `child`. A higher one is tried sooner.
    #[inline(always)]
    pub fn rank(&self, node: &Node, cell: usize, child: &Node) -> i32 {
        let (weights, features, mut rank) = (&self.0[set(node, cell)], features(node, cell, child), 0);
        for index in 0..FEATURES {
            rank += i32::from(weights[index]) * features[index];
        }
        rank
    }
}

/// Which of the [`SETS`] of weights ranks the move on `cell`.
#[inline(always)]
pub fn set(node: &Node, cell: usize) -> usize {
    4 * usize::from(node.plays_last_bead()) + cell / 16 % 4
}

/// The counts that describe the move on `cell`, which leads from `node` to `child`.
#[inline(always)]
pub fn features(node: &Node, cell: usize, child: &Node) -> [i32; FEATURES] {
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
