//! Static proofs by zugzwang: Victor Allis's claimeven and odd threats (1988), for either player and any height.
//!
//! The defender has just moved. He pairs the empty cells of each column from the top down, and answers the lower cell
//! of a pair with the upper one. That leaves the playable cell of some columns over. If their number is even he answers
//! one with another, so he always has an answer and gets every upper cell:
//!
//! ```text
//!  D D D D      D  the defender gets it
//!  a a a a      a  granted to the attacker
//!  a D a D
//!  x a o a
//! ```
//!
//! The number is even exactly if the defender would play the last disc, which we call having control. A threat of his
//! ends its column: the attacker cannot play below it, and nobody gets above it. If the threat lies on a lower cell,
//! he pairs that column from the threat down, which changes the number left over by one. So a defender without
//! control needs one such threat, and a defender with control may use two.
//!
//! He may choose which of the cells that are left over answers which. A line through both cells of such a pair is void,
//! which is Allis's baseinverse. It matters most on a board of odd height, where the whole bottom row is left over.
//!
//! Or he may guard such a cell: answer it with the cell above, which leaves the third cell over instead of giving it to him.
//! That stops a vertical line. It also voids a line just above one of his own whose cells he gets or guards, since his
//! own would be complete first. These are Allis's vertical and before.

use claimeven_core::bits::{Bits, Counts, Ones, Word};
use claimeven_core::games::connect4::{Packing, VERTICAL};

use super::board::{Board, Children, Node};

/// The lanes in which following up is sure to score at least `target`, and at least a draw.
#[inline(always)]
pub(super) fn proves<V: Bits, const PACKING: Packing>(
    board: &Board<V::Word, PACKING>,
    node: &Node<V::Word>,
    children: &Children<V>,
    target: i32,
) -> u32 {
    let upper = V::splat(board.follower_rows);
    let mut proven = 0;
    if node.plays_last_disc() {
        proven = claiming(board, children, upper, target);
    }
    let shifting = children.threats & !upper & !children.playable;
    if shifting.nonzero() != 0 {
        let first = board.columns_of(shifting.lowest());
        let second = board.columns_of((shifting & !first).lowest());
        if !node.plays_last_disc() {
            proven = first.nonzero() & claiming(board, children, upper ^ first, target);
        }
        if second.nonzero() != 0 {
            let shifted = if node.plays_last_disc() { first | second } else { second };
            proven |= second.nonzero() & claiming(board, children, upper ^ shifted, target);
        }
    }
    proven
}

/// The lanes in which the defender reaches `target` if he gets the cells of `upper` that are not playable now.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "a constant range is sure to be unrolled")]
pub(super) fn claiming<V: Bits, const PACKING: Packing>(
    board: &Board<V::Word, PACKING>,
    children: &Children<V>,
    upper: V,
    target: i32,
) -> u32 {
    let claimable = upper & children.empty & !children.playable;
    let reach = board.up_to(children.threats & claimable);
    let (mut claimed, mut left_over) = (claimable & reach, upper & children.playable);
    let (attacker, stops) = (children.theirs | (children.empty & reach & !claimed), children.threats & claimed);

    // 1. Look first for the attacker's lines that neither a pair nor a guard can stop. They rule out nearly all lanes.
    let (unstoppable, own) = open_lines(board, attacker & !left_over, children.mine | claimed | left_over);
    let mut hopeful = !(unstoppable[0] | unstoppable[1] | unstoppable[2] | unstoppable[3]).nonzero();
    hopeful &= if target > 0 { (own | stops).nonzero() } else { children.played.nonzero() };
    if target > 0 && hopeful != 0 {
        hopeful &= wins_in_time(board, children, claimed, reach, target);
    }
    if hopeful == 0 {
        return 0;
    }

    // 2. The lines that no pair can stop need guards. A cell two below a claimed threat cannot be guarded, since that
    // would give up the claim.
    let mut lines = open_lines(board, attacker, children.mine | claimed).0;
    let guardable = left_over & !board.two_below(stops);
    let mut guarded = board.spread(lines[VERTICAL], VERTICAL) & left_over;
    let mut unguardable = guarded & !guardable;
    for direction in 1..4 {
        let unpairable = lines[direction] & !board.with_two(left_over, direction);
        let own = board.starts(children.mine | claimed | guardable, direction);
        unguardable = unguardable | (unpairable & !board.above(own));
        guarded = guarded | (board.spread(own & board.below(unpairable), direction) & left_over);
    }
    hopeful &= !unguardable.nonzero();
    if hopeful & guarded.nonzero() != 0 {
        // The answer to a guard takes the lower cell of the pair above it, so the attacker may get that pair's upper
        // cell. A guarded cell has its answer, so it cannot also be in a playable pair.
        let lost = board.two_above(guarded) & claimed;
        (claimed, left_over) = (claimed & !lost, left_over & !guarded);
        lines = open_lines(board, attacker | lost, children.mine | claimed).0;
        for direction in 1..4 {
            let own = board.starts(children.mine | claimed | guarded, direction);
            lines[direction] = lines[direction] & !board.above(own);
        }
        lines[VERTICAL] = board.starts((attacker | lost) & !board.above(guarded), VERTICAL);
        if target > 0 {
            hopeful &= wins_in_time(board, children, claimed, reach, target);
        }
    }
    hopeful &= !lines[VERTICAL].nonzero();

    // 3. The other lines need pairs.
    let needs_pairs = hopeful & (lines[1] | lines[2] | lines[3]).nonzero();
    if needs_pairs != 0 {
        let mut lanes = [[V::Word::ZERO; 8]; 4];
        for (lane, words) in lanes.iter_mut().zip([left_over, lines[1], lines[2], lines[3]]) {
            words.store(lane);
        }
        for lane in Ones(needs_pairs) {
            let [left_over, lines @ ..] = lanes.map(|words| words[lane % 8]);
            hopeful ^= u32::from(!can_pair(board, lines, left_over)) << lane;
        }
    }
    hopeful
}

/// The lanes in which the `claimed` cells win with a score of at least `target`, given that the attacker gets no line.
/// That means a win with at least `2 * (target - 1)` cells still empty, however long the attacker delays.
#[inline(always)]
fn wins_in_time<V: Bits, const PACKING: Packing>(
    board: &Board<V::Word, PACKING>,
    children: &Children<V>,
    claimed: V,
    reach: V,
    target: i32,
) -> u32 {
    // To delay, the attacker must leave each claimed threat empty, and the cell below it and all the cells above it.
    let stops = children.threats & claimed;
    let unfilled = (children.empty & !reach).count().plus(stops.count().times(2));
    let mut proven = unfilled.above(2 * target - 1);
    // If the other claimed cells complete a line, he must also leave one cell of that line, with its pair and the pairs
    // above.
    let mut low = claimed & !stops;
    for pairs in 1..=target {
        let has_line = board.lines(children.mine | low).nonzero();
        if has_line == 0 {
            break;
        }
        proven |= has_line & unfilled.above(2 * (target - pairs) - 1);
        low = low & board.two_below(low);
    }
    proven
}

/// Returns where the attacker's lines start in each direction, and a word that is not zero if the defender has a line
/// that is not vertical.
#[inline(always)]
fn open_lines<V: Bits, const PACKING: Packing>(
    board: &Board<V::Word, PACKING>,
    attacker: V,
    defender: V,
) -> ([V; 4], V) {
    let (mut lines, mut wins) = ([board.starts(attacker, VERTICAL); 4], V::splat(V::Word::ZERO));
    #[expect(clippy::needless_range_loop, reason = "a constant range is sure to be unrolled")]
    for direction in 1..4 {
        // An attacker's line is void above a defender's line of the same direction and columns, which fills first.
        let own = board.starts(defender, direction);
        lines[direction] = board.starts(attacker, direction) & board.up_to(own);
        wins = wins | own;
    }
    (lines, wins)
}

/// Whether some of the `free` cells can be paired so that each of `lines` goes through both cells of a pair. The lines are
/// given by their starts, in the three directions that are not vertical.
#[inline(never)]
fn can_pair<W: Word, const PACKING: Packing>(board: &Board<W, PACKING>, lines: [W; 3], free: W) -> bool {
    let Some(index) = lines.iter().position(|starts| starts.any()) else { return true };
    let mut cells = board.spread(lines[index].lowest(), index + 1) & free;
    while cells.several() {
        let one = cells.lowest();
        cells = cells ^ one;
        let mut others = cells;
        while others.any() {
            let other = others.lowest();
            others = others ^ other;
            let missing_either = |direction| board.starts(!one, direction) | board.starts(!other, direction);
            if can_pair(board, std::array::from_fn(|it| lines[it] & missing_either(it + 1)), free ^ one ^ other) {
                return true;
            }
        }
    }
    false
}
