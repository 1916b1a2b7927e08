//! The null-window search: does the mover take at least `target` of the points in the pits?
//!
//! Every step returns a proven bound. One that reaches `target` is a lower bound on the take, and one that falls short
//! is an upper bound. A target is always between 1 and the points in the pits.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use claimeven_core::bits::Ones;

use super::board::{Board, Child, Node};
use super::index::Index;
use super::network::{Networks, ProofGoal, SEED};
use super::order;
use crate::platform::memory::prefetch;
use crate::solver::runtime::{
    Agenda, Bound, Detected, INFINITE, Kernel, Place, Slot, Vector, Worker, call_kernel, highest, with_kernel,
};
use crate::solver::simd::Lanes;

/// A position goes in the private table if banking this many points would end its search.
const PRIVATE_POINTS: i32 = 1;
/// If the network puts the mover this far below the margin that he needs, every move is expected to fail.
const HOPELESS_SHORTFALL: i32 = 5 * SEED / 2;

/// A position to search, with its place in a table.
#[derive(Clone, Copy)]
struct Subproblem<'a, W> {
    child: Child<W>,
    place: Place<'a, W>,
    target: i16,
    /// The table stores a take less this, to fit its range of scores.
    centre: i16,
    is_shared: bool,
}

impl<W: Slot> Subproblem<'_, W> {
    /// A bound from the table that settles the question.
    #[inline(always)]
    fn answer<K: Lanes>(&self) -> Option<i32> {
        let centre = i32::from(self.centre);
        let bound = self.place.probe::<K>().answer(i32::from(self.target) - centre);
        bound.filter(|_| self.fits()).map(|bound| bound + centre)
    }

    /// Whether the target lies in the table's range of scores. With fewer than 124 points it always does.
    #[inline(always)]
    fn fits(&self) -> bool {
        i32::from(self.target - self.centre).abs() < INFINITE - 1
    }
}

/// One thread's search. A node has at most `MOVES` moves.
pub(super) struct Search<'a, W, const PITS: usize, const MOVES: usize> {
    board: &'a Board<W, PITS>,
    index: &'a Index<W, PITS>,
    networks: Option<&'a Networks<PITS>>,
    /// The most points that the database covers.
    top: i32,
    takes: &'a [AtomicU8],
    worker: Worker<'a, W>,
}

impl<'a, W: Slot, const PITS: usize, const MOVES: usize> Search<'a, W, PITS, MOVES> {
    pub fn new(
        (board, index): (&'a Board<W, PITS>, &'a Index<W, PITS>),
        networks: Option<&'a Networks<PITS>>,
        (top, takes): (i32, &'a [AtomicU8]),
        worker: Worker<'a, W>,
    ) -> Self {
        Self { board, index, networks, top: board.points(top), takes, worker }
    }

    /// Searches an unfinished game. The root's height is 0, and each move takes 1 off it.
    pub fn run(mut self, instructions: Detected, node: Node<W>, target: i32) -> Bound {
        let (number, all) = (self.index.of(node), self.board.points(node.seeds()));
        if all <= self.top {
            return Ok(self.takes[number.low() as usize].load(Relaxed).into());
        }
        let question = self.question(Child { node, gain: 0, again: false }, number, all, target);
        if let Some(known) = question.answer::<u64>() {
            return Ok(known);
        }
        // Vectors serve only the networks and the table here. AVX-512 processors run the AVX2 kernel.
        with_kernel!(instructions, u64, [Usual], |kernel| self.search_and_store(kernel, &question, 0))
    }

    #[inline(always)]
    fn question(&self, child: Child<W>, number: W, all: i32, target: i32) -> Subproblem<'a, W> {
        // The search ends when either side has what it needs, or at the database.
        let is_shared = target.min(all + 1 - target).min(all - self.top) > PRIVATE_POINTS;
        let place = self.worker.table(is_shared).place(number);
        Subproblem { child, place, target: target as i16, centre: (all / 2) as i16, is_shared }
    }

    /// Searches a position, and stores the result.
    #[inline(always)]
    fn search_and_store<K: Vector + Lanes>(
        &mut self,
        kernel: Kernel<K>,
        question: &Subproblem<'a, W>,
        height: i32,
    ) -> Bound {
        let (target, centre) = (i32::from(question.target), i32::from(question.centre));
        let visit = if question.fits() {
            Some(self.worker.enter(question.place, question.is_shared, height, target - centre))
        } else {
            None
        };
        let bound = call_kernel!(Self::branch, &mut *self, kernel, question, height)?;
        if let Some(visit) = visit {
            // Clamping moves a bound towards the target, which only weakens it.
            self.worker.leave::<K>(visit, (bound - centre).clamp(1 - INFINITE, INFINITE - 1), bound >= target);
        }
        Ok(bound)
    }

    #[inline(always)]
    fn branch<K: Vector + Lanes>(&mut self, kernel: Kernel<K>, parent: &Subproblem<'a, W>, height: i32) -> Bound {
        self.worker.nodes += 1;
        self.worker.poll_if_due()?;
        let (node, target) = (parent.child.node, i32::from(parent.target));
        let all = self.board.points(node.seeds());

        // 1. Play every move. One may settle the node, or fail, by what the next mover is sure to bank.
        let mut children = [*parent; MOVES];
        let (mut open, mut covered, mut best) = (0_u32, 0_u32, 0);
        for pit in Ones(self.board.moves(node.own)) {
            let child = self.board.step(node, pit);
            if child.node.is_over() {
                best = best.max(child.take(all, self.board.final_take(child.node)));
                continue;
            }
            let bound = child.take(all, self.board.sure_take(child.node.own));
            let least = if child.again { bound } else { child.gain };
            if least >= target {
                return Ok(least);
            }
            let fails = !child.again & (bound < target);
            best = best.max(if fails { bound } else { 0 });
            open |= u32::from(!fails) << pit;
            covered |= u32::from(all - child.gain <= self.top) << pit;
            children[pit].child = child;
        }
        (open, covered) = (open & !covered, open & covered);

        // 2. Prefetch the children's entries in the database and in the table.
        let mut endings = [&self.takes[0]; MOVES];
        for pit in Ones(covered) {
            endings[pit] = &self.takes[self.index.of(children[pit].child.node).low() as usize];
            prefetch(endings[pit]);
        }
        for pit in Ones(open) {
            let child = children[pit].child;
            let needed = if child.again { target - child.gain } else { all + 1 - target };
            children[pit] = self.question(child, self.index.of(child.node), all - child.gain, needed);
            children[pit].place.prefetch();
        }

        // 3. While those load, order the children, cheapest proof first. If all are expected to fail, a simple order
        // will do.
        let mut merits = [0; MOVES];
        if open & open.wrapping_sub(1) != 0
            && let Some(networks) = self.networks
            && networks.margin::<K, W>(node) > SEED * (2 * target - 1 - all) - HOPELESS_SHORTFALL
        {
            for pit in Ones(open) {
                let Subproblem { child, target, .. } = children[pit];
                let goal = ProofGoal { target: target.into(), top: self.top };
                merits[pit] = -networks.cost::<K, W>(child.node, goal, child.again);
            }
        } else {
            for pit in Ones(open) {
                merits[pit] = order::merit(node, pit, &children[pit].child);
            }
        }

        // 4. The database or the table may settle the node, or at least a child.
        for pit in Ones(covered) {
            best = best.max(children[pit].child.take(all, endings[pit].load(Relaxed).into()));
        }
        for pit in Ones(open) {
            let known = children[pit].answer::<K>();
            best = best.max(known.map_or(0, |take| children[pit].child.take(all, take)));
            open ^= u32::from(known.is_some()) << pit;
        }
        if best >= target {
            return Ok(best);
        }

        // 5. Search the other children, best first. With several threads, another may have answered or taken some.
        let mut agenda = Agenda::new(open, 0);
        let shared = |pit: usize| children[pit].is_shared.then(|| (height - 1, children[pit].place));
        while let Some(pit) = agenda.next(self.worker.abdada.as_ref(), |moves| highest(&merits, moves), shared) {
            let next = &children[pit];
            let known = if self.worker.abdada.is_some() { next.answer::<K>() } else { None };
            let take = match known {
                Some(known) => known,
                None => self.search_and_store(kernel, next, height - 1)?,
            };
            best = best.max(next.child.take(all, take));
            if best >= target {
                break;
            }
        }
        Ok(best)
    }
}
