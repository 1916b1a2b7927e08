//! What move ordering knows about a move: counts over the position after it, the same on every board.

use claimeven_core::bits::{Bits, Word};
use claimeven_core::games::connect4::Packing;

use super::board::{Board, Children, Node};

pub const FEATURES: usize = 18;
/// There is a set of weights for each of four aims, with and without the last disc.
pub const GOALS: usize = 8;

/// Which of the [`GOALS`] applies: to hold out, to draw, to win or to win early.
#[inline(always)]
pub fn goal<W: Word>(node: &Node<W>, target: i32) -> usize {
    (target.clamp(-1, 2) + 1) as usize * 2 + usize::from(node.plays_last_disc())
}

#[inline(always)]
pub fn features<V: Bits, const PACKING: Packing>(
    board: &Board<V::Word, PACKING>,
    node: &Node<V::Word>,
    children: &Children<V>,
) -> [V::Counts; FEATURES] {
    let Children { played, mine, theirs, empty, playable, threats, replies } = *children;
    let zero = V::splat(V::Word::ZERO);
    // The rows that following up would give the mover.
    let my_rows = V::splat(if node.plays_last_disc() { board.follower_rows } else { !board.follower_rows });
    let useful = threats & !V::splat(board.above(node.danger));
    let good = useful & my_rows & !playable;
    let reach = board.up_to(good);

    let [mut my_twos, mut my_likely, mut their_lines, mut their_twos, mut their_likely] = [zero.count(); 5];
    let (mut my_next, mut their_next) = (zero, zero);
    for direction in 1..4 {
        let lines = board.starts(mine | empty, direction);
        let twos = lines & board.with_two(mine, direction);
        my_twos = my_twos.plus(twos.count());
        my_next = my_next | board.spread(twos, direction);
        my_likely = my_likely.plus(board.starts(mine | (empty & (my_rows | playable)), direction).count());

        let lines = board.starts(theirs | (empty & reach), direction);
        let twos = lines & board.with_two(theirs, direction);
        their_lines = their_lines.plus(lines.count());
        their_twos = their_twos.plus(twos.count());
        their_next = their_next | board.spread(twos, direction);
        their_likely =
            their_likely.plus(board.starts(theirs | (empty & reach & (!my_rows | playable)), direction).count());
    }
    [
        useful.count(),
        good.count(),
        (threats & playable).count(),
        replies.count(),
        (threats & board.above(threats)).count(),
        (empty & !reach).count(),
        (board.columns_of(played) & V::splat(board.slope)).count(),
        my_twos,
        my_likely,
        their_lines,
        their_twos,
        their_likely,
        (my_next & playable).count(),
        (their_next & replies).count(),
        (played & my_rows).count(),
        (board.columns_of(played) & empty).count(),
        (board.above(played) & threats).count(),
        (played & board.above(mine)).count(),
    ]
}
