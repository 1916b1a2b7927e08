//! The search for a win's distance: does one side, the attacker, win by a deadline?
//!
//! It is a null-window search on the game's own scale, where a win in `p` plies scores `HORIZON - p`. A target above 0
//! sets the mover a deadline, and one below 0 asks whether he outlasts his opponent's. Nearly all the work goes into
//! showing that there is no win in time, so it has rules of its own, and the [search for the outcome](super::search)
//! comes first.
//!
//! Passes do not cancel when plies count, so a key here is the whole position. The two searches share their tables all
//! the same. In the other's keys, an empty cell has a bit in both halves, and a key without such a cell is 0. Here the
//! halves have no bit in common, and only the empty board has the key 0. That one is not stored.

use claimeven_core::bits::{Counts, Ones};
use claimeven_core::game::{Game, Step};
use claimeven_core::games::score4::{HORIZON, PEG, Score4};

use super::follow_up::{Assured, assured};
use super::lines::Members;
use super::node::{Node, pegs};
use super::order::CubeWeights;
use super::search::SEQUENCE_EFFORT;
use super::survival::survives;
use super::tactics::{has_sequence, wins_in_two};
use crate::solver::runtime::{
    Agenda, Bound, Detected, History, Kernel, LastMove, MOST_CREDIT, Place, Vector, Worker, call_kernel, highest,
    with_kernel,
};

/// Positions in which the attacker has at most this many moves left go in the private table.
const PRIVATE_MOVES: i32 = 4;
/// Once the attacker has at least this many moves left, it pays to look for a way to stop him for good.
const DISTANT_MOVES: i32 = 5;
/// What the most credit in the history adds to a rank.
const CREDIT_RANK: i32 = 60;

/// The score of a win with the mover's move of this number.
pub(super) const fn win_in(moves: i32) -> i32 {
    HORIZON + 1 - 2 * moves
}

/// The score of a loss to the opponent's move of this number.
pub(super) const fn loss_in(moves: i32) -> i32 {
    2 * moves - HORIZON
}

/// How many moves the attacker has, under a `target` other than 0.
#[inline(always)]
fn attacker_moves(target: i32) -> i32 {
    if target > 0 { (HORIZON + 1 - target) / 2 } else { (HORIZON - 1 + target) / 2 }
}

/// The score of a move that leads to a position with the score `after`.
#[inline(always)]
fn lifted(after: i32) -> i32 {
    Score4::SCALE.lift(&Step::to(()), after)
}

/// One thread's search.
pub(super) struct DeadlineSearch<'a> {
    pub weights: &'a CubeWeights,
    pub history: &'a mut History,
    pub worker: Worker<'a, u128>,
}

impl<'a> DeadlineSearch<'a> {
    /// Searches the root, whose mover must not be able to win at once. The `target` must allow the attacker two moves.
    pub fn run(&mut self, instructions: Detected, node: &Node, target: i32) -> Bound {
        with_kernel!(instructions, u64, [Usual], |kernel| self.recurse(kernel, node, target, LastMove::default()))
    }

    #[inline(always)]
    fn recurse<K: Vector + Counts>(&mut self, kernel: Kernel<K>, node: &Node, target: i32, last: LastMove) -> Bound {
        call_kernel!(Self::descend, self, kernel, node, (target, last))
    }

    #[inline(always)]
    fn descend<K: Vector + Counts>(
        &mut self,
        kernel: Kernel<K>,
        node: &Node,
        (target, last): (i32, LastMove),
    ) -> Bound {
        self.worker.nodes += 1;
        if let Some(bound) = self.near_end(node, target) {
            return Ok(bound);
        }
        self.worker.poll_if_due()?;
        let (place, is_shared) = self.place(node, target);
        let is_stored = node.occupied != 0;
        if is_stored && let Some(known) = place.probe::<K>().answer(target) {
            return Ok(known);
        }
        let visit = is_stored.then(|| self.worker.enter(place, is_shared, node.empties(), target));
        let bound = self.branch(kernel, node, target, last)?;
        if let Some(visit) = visit {
            self.worker.leave::<K>(visit, bound, bound >= target);
        }
        Ok(bound)
    }

    /// The bound of a node whose game or deadline ends so soon that it needs neither the table nor an order.
    #[inline(always)]
    fn near_end(&mut self, node: &Node, target: i32) -> Option<i32> {
        let (safe, is_last_chance) = (node.safe(), attacker_moves(target) <= 2);
        if safe == 0 {
            Some(if node.is_full() { 0 } else { loss_in(1) })
        } else if target > 0 {
            if wins_in_two(node) { Some(win_in(2)) } else { is_last_chance.then_some(win_in(3)) }
        } else if is_last_chance {
            for cell in Members(safe) {
                self.worker.nodes += 1;
                if !wins_in_two(&node.play(cell)) {
                    return Some(loss_in(3));
                }
            }
            Some(loss_in(2))
        } else {
            None
        }
    }

    #[inline(always)]
    fn branch<K: Vector + Counts>(&mut self, kernel: Kernel<K>, node: &Node, target: i32, last: LastMove) -> Bound {
        let (safe, moves) = (node.safe(), attacker_moves(target));
        let after = Score4::SCALE.needed(&Step::to(()), target) + 1;
        let mut ranks = [0; 16];

        // 1. The defender may have a plan that holds out long enough, or for ever. Or one of his replies may be in the
        // table. His order of moves matters, since one of them will nearly always do. The attacker's will all fail.
        if target > 0 {
            if survives(node, moves) {
                return Ok(win_in(moves + 1));
            }
        } else {
            if moves >= DISTANT_MOVES && has_sequence(node, usize::MAX, SEQUENCE_EFFORT, &mut self.worker.nodes) {
                return Ok(1);
            }
            let mut children = [*node; 16];
            for cell in Members(safe) {
                children[cell % 16] = node.play(cell);
                if moves >= DISTANT_MOVES && assured(&children[cell % 16]) != Assured::Nothing {
                    return Ok(0);
                }
                self.place(&children[cell % 16], after).0.prefetch();
            }
            for cell in Members(safe) {
                let upper = self.place(&children[cell % 16], after).0.probe::<K>().upper();
                if upper < after {
                    return Ok(lifted(upper));
                }
            }
            for cell in Members(safe) {
                ranks[cell % 16] = self.weights.rank(node, cell, &children[cell % 16]);
            }
        }
        let rows = History::rows::<u64>(node.empties(), last);
        for cell in Members(safe) {
            ranks[cell % 16] += self.history.credit(rows, 1_u64 << cell) * CREDIT_RANK / MOST_CREDIT;
        }

        // 2. Search the moves, best first.
        let (all, began) = (pegs(safe) as u32, self.worker.nodes);
        let cell = |peg: usize| safe & PEG << peg;
        let child = |peg: usize| node.play(cell(peg).trailing_zeros() as usize);
        let (mut agenda, mut best) = (Agenda::new(all, 0), loss_in(2));
        loop {
            let shared = |peg| {
                let (place, is_shared) = self.place(&child(peg), after);
                is_shared.then_some((node.empties() - 1, place))
            };
            let Some(peg) = agenda.next(self.worker.abdada.as_ref(), |pegs| highest(&ranks, pegs), shared) else {
                return Ok(best);
            };
            let child_began = self.worker.nodes;
            best = best.max(lifted(self.recurse(kernel, &child(peg), after, LastMove::on(cell(peg)))?));
            if best >= target {
                let failed = Ones(all & !agenda.remaining() & !(1 << peg)).map(cell);
                self.history.learn(rows, cell(peg), failed, [began, child_began, self.worker.nodes]);
                return Ok(best);
            }
        }
    }

    /// The node's place, and whether that is in the shared table.
    #[inline(always)]
    fn place(&self, node: &Node, target: i32) -> (Place<'a, u128>, bool) {
        let is_shared = attacker_moves(target) > PRIVATE_MOVES;
        (self.worker.table(is_shared).place(u128::from(node.mine) << 64 | u128::from(node.theirs())), is_shared)
    }
}
