//! A static proof that the mover cannot win by a deadline, even if he wins later. It is a simpler form of
//! [Connect Four's rule](crate::solver::connect4), for sets of lines.
//!
//! The defender pairs cells, and so blocks every line that the attacker could finish in time:
//!
//! - *A claim.* He answers the cell below a chosen cell by taking it. So he must not play that lower cell himself: the
//!   peg is *frozen* from there up. A claim on his own threat also blocks everything above it.
//! - *A playable pair.* He answers one of two playable cells of a line with the other.
//!
//! No cell is in two pairs. A claim blocks the vertical line of its peg. On any other peg he blocks that line when it
//! threatens, so a move that makes such a threat must have no other answer, and is left out of the playable pairs.
//!
//! When no answer is due he plays any *free* cell, which is one that is not frozen. That spoils nothing. So he is safe
//! until the attacker takes the last free cell, and loses no sooner than with the attacker's next move. A short
//! depth-first search looks for pairs that leave enough cells free.

use arrayvec::ArrayVec;

use super::lines::{CELLS, Members, THROUGH, touching};
use super::node::{Node, THIRD_LEVEL, above, two_of};

/// The search gives up after it has tried to block this many lines.
const MOST_STEPS: usize = 24;

/// The attacker's lines that are not blocked yet, and what the defender has committed to.
#[derive(Clone, Copy)]
struct Defence {
    lines: u64,
    claimed: u64,
    /// The cells that can still be claimed.
    claimable: u64,
    /// The playable cells that can still be paired.
    pairable: u64,
}

/// A point to backtrack to: a defence, and the ways to block its next line that have not been tried.
struct Backtrack {
    defence: Defence,
    pair: Option<u64>,
    claims: u64,
}

struct Planner<'a> {
    node: &'a Node,
    /// How many moves the attacker has.
    moves: u32,
}

/// Whether the mover, who cannot win at once, provably needs more than `moves` of his own to win.
#[inline(always)]
pub(super) fn survives(node: &Node, moves: i32) -> bool {
    let (planner, playable) = (Planner { node, moves: moves as u32 }, node.playable());
    let (claimable, pairable) = (!node.occupied & !playable, playable & !node.vertical_forcing());
    let mut defence = Defence { lines: node.live[0], claimed: 0, claimable, pairable };
    let mut backtracks = ArrayVec::<_, MOST_STEPS>::new();
    for _ in 0..MOST_STEPS {
        let Some(line) = planner.next_line(&mut defence) else { return true };
        let threats_below = (line >> 16 | line >> 32) & node.threats[1];
        let (pair, claims) = (two_of(line & defence.pairable), (line | threats_below) & defence.claimable);
        backtracks.push(Backtrack { defence, pair, claims });
        defence = loop {
            let Some(backtrack) = backtracks.last_mut() else { return false };
            match planner.try_next(backtrack) {
                Some(defence) => break defence,
                None => backtracks.pop(),
            };
        };
    }
    false
}

/// The cells that the defender may not play while he holds the `claimed` ones.
#[inline(always)]
fn frozen(claimed: u64) -> u64 {
    claimed >> 16 | claimed | above(claimed)
}

impl Planner<'_> {
    /// The empty cells of a line that the attacker could finish in time. Lines with more beads leave fewer choices, so
    /// they go first. Those that he could not finish are taken out of `defence`.
    #[inline(always)]
    fn next_line(&self, defence: &mut Defence) -> Option<u64> {
        let Node { occupied, threes, crowded, live, .. } = *self.node;
        for urgent in [threes, crowded, !live[1], u64::MAX] {
            for line in Members(defence.lines & urgent) {
                let cells = CELLS[line] & !occupied;
                let needed = (cells | cells >> 16 | cells >> 32 | cells >> 48) & !occupied;
                if cells.count_ones() <= self.moves && needed.count_ones() < 2 * self.moves {
                    return Some(cells);
                }
                defence.lines ^= 1 << line;
            }
        }
        None
    }

    /// The next defence that blocks the line of a `backtrack`. A playable pair freezes nothing, so it goes first.
    #[inline(always)]
    fn try_next(&self, backtrack: &mut Backtrack) -> Option<Defence> {
        let defence = backtrack.defence;
        if let Some(pair) = backtrack.pair.take() {
            let both = Members(pair).fold(u64::MAX, |lines, cell| lines & THROUGH[cell]);
            let (claimable, pairable) = (defence.claimable & !(pair << 16), defence.pairable & !pair);
            return Some(Defence { lines: defence.lines & !both, claimable, pairable, ..defence });
        }
        while let Some(cell) = self.likeliest(backtrack.claims, &defence) {
            backtrack.claims ^= cell;
            let claimed = defence.claimed | cell;
            if self.lasts(claimed) {
                return Some(Defence {
                    lines: defence.lines & !touching(cell | above(cell & self.node.threats[1])),
                    claimed,
                    claimable: defence.claimable & !(cell >> 16 | cell | cell << 16),
                    pairable: defence.pairable & !(cell >> 16),
                });
            }
        }
        None
    }

    /// Whether the defender has a move after each of the attacker's but the last, if he holds the `claimed` cells.
    #[inline(always)]
    fn lasts(&self, claimed: u64) -> bool {
        let free = (!self.node.occupied & !frozen(claimed)).count_ones();
        // With an odd number of free cells, the attacker gets the last of them. With an even number he first has to
        // spend a move on a claim that frees a single cell above it, which is a claim on the third level. One on the
        // defender's threat would lose.
        let can_change_parity = claimed & THIRD_LEVEL & !self.node.threats[1] != 0;
        if free % 2 == 1 { free.div_ceil(2) >= self.moves } else { free / 2 + 2 >= self.moves || !can_change_parity }
    }

    /// The claim to try first among `cells`: one that blocks much and freezes little.
    #[inline(always)]
    fn likeliest(&self, cells: u64, defence: &Defence) -> Option<u64> {
        let mut best = None;
        for cell in Members(cells) {
            let blocks = (THROUGH[cell] & defence.lines).count_ones() + 2 * (self.node.threats[1] >> cell & 1) as u32;
            let freezes = (frozen(1 << cell) & !frozen(defence.claimed)).count_ones();
            best = best.max(Some((2 * blocks as i32 - freezes as i32, cell)));
        }
        best.map(|(_, cell)| 1 << cell)
    }
}
