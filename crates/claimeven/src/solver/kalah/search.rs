//! The null-window search: does the mover take at least `target` of the seeds in the pits?
//!
//! Every step returns a proven bound. One that reaches `target` is a lower bound on the take, and one that falls short
//! is an upper bound. A target is always between 1 and the seeds in the pits.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::board::{Board, Node, seeds};
use super::endgame::prefetch;
use super::index::Index;
use super::order;
use crate::solver::memory::Slot;
use crate::solver::table::{INFINITE, Place};
use crate::solver::team::Teammate;
use crate::solver::workshop::{Interrupted, Shift};

type Bound = Result<i32, Interrupted>;

/// The height of the root, for a [`Teammate`]. Each move takes 1 off.
const ROOT: i32 = 0;
/// Two threads part readily this many moves from the root.
const EAGER_PLIES: i32 = 6;

/// A position to search, with its place in a table. The table's scores are takes less `centre`.
#[derive(Clone, Copy)]
struct Question<'a, W> {
    node: Node<W>,
    place: Place<'a, W>,
    target: i16,
    centre: i16,
    is_shared: bool,
    again: bool,
    gain: u8,
}

impl<W: Slot> Question<'_, W> {
    /// A bound from the table that settles the question.
    #[inline(always)]
    fn answer(&self) -> Option<i32> {
        let centre = i32::from(self.centre);
        let bound = self.place.probe::<u64>().answer(i32::from(self.target) - centre);
        bound.filter(|_| self.fits()).map(|bound| bound + centre)
    }

    /// Whether the table's scores reach the target, as they do with fewer than 124 seeds.
    #[inline(always)]
    fn fits(&self) -> bool {
        i32::from(self.target - self.centre).abs() < INFINITE - 1
    }
}

/// One thread's search. A node has at most `MOVES` moves.
pub(super) struct Search<'a, 's, W, const PITS: usize, const MOVES: usize> {
    board: &'a Board<W, PITS>,
    index: &'a Index<W, PITS>,
    /// The most seeds that the database covers.
    top: i32,
    takes: &'a [AtomicU8],
    shift: &'a mut Shift<'s, W>,
    teammate: Option<Teammate<'s, W>>,
    next_check: u64,
    nodes: u64,
    /// How many entries went to the shared table.
    written: u64,
}

impl<'a, 's, W: Slot, const PITS: usize, const MOVES: usize> Search<'a, 's, W, PITS, MOVES> {
    /// Searches an unfinished game.
    pub fn run(
        (board, index): (&'a Board<W, PITS>, &'a Index<W, PITS>),
        (top, takes): (i32, &'a [AtomicU8]),
        shift: &'a mut Shift<'s, W>,
        node: Node<W>,
        target: i32,
    ) -> Bound {
        if node.seeds() <= top {
            return Ok(takes[index.of(node).low() as usize].load(Relaxed).into());
        }
        let (teammate, next_check) = (shift.teammate(ROOT - EAGER_PLIES), shift.grace());
        let mut search = Self { board, index, top, takes, shift, teammate, next_check, nodes: 0, written: 0 };
        let question = search.question(node, node.seeds(), target);
        let bound = question.answer().map_or_else(|| search.remember(&question, ROOT), Ok);
        search.shift.finish(search.nodes);
        bound
    }

    #[inline(always)]
    fn question(&self, node: Node<W>, seeds: i32, target: i32) -> Question<'s, W> {
        // The search ends when either side has what it needs, or at the database.
        let distance = (2 * target).min(2 * (seeds + 1 - target)).min(3 * (seeds - self.top));
        let is_shared = distance > 6;
        let place = self.shift.tables[usize::from(!is_shared)].place(self.index.of(node));
        Question { node, place, target: target as i16, centre: (seeds / 2) as i16, is_shared, again: false, gain: 0 }
    }

    /// Searches a position, and stores the result.
    #[inline(always)]
    fn remember(&mut self, question: &Question<'s, W>, height: i32) -> Bound {
        let (target, centre) = (i32::from(question.target), i32::from(question.centre));
        let is_published = question.is_shared && question.fits();
        if is_published && let Some(teammate) = &mut self.teammate {
            teammate.enter(height, question.place, target - centre);
        }
        let before = self.nodes;
        let bound = self.branch(question, height);
        if is_published && let Some(teammate) = &mut self.teammate {
            teammate.leave(height);
        }
        let bound = bound?;
        if question.fits() {
            // Clamping moves a bound towards the target, which only weakens it.
            let score = (bound - centre).clamp(1 - INFINITE, INFINITE - 1);
            question.place.store::<u64>(score, bound >= target, self.nodes - before);
            self.written += u64::from(question.is_shared);
        }
        Ok(bound)
    }

    fn branch(&mut self, parent: &Question<'s, W>, height: i32) -> Bound {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check()?;
        }
        let (node, target) = (parent.node, i32::from(parent.target));
        let all = node.seeds();
        // The mover takes whatever his opponent does not.
        let lift = |again, gain, take: i32| if again { gain + take } else { all - take };

        // 1. Play every move, and send for what memory holds about it.
        let (mut children, mut merits, mut count) = ([*parent; MOVES], [0; MOVES], 0);
        let (mut endings, mut ending_count) = ([(&self.takes[0], false, 0); MOVES], 0);
        let mut best = 0;
        for pit in self.board.moves(node.own) {
            let child = self.board.step(node, pit as usize);
            if child.node.is_over() {
                best = best.max(lift(child.again, child.gain, seeds(child.node.own)));
            } else if child.gain >= target {
                return Ok(child.gain);
            } else if all - child.gain <= self.top {
                let take = &self.takes[self.index.of(child.node).low() as usize];
                prefetch(take);
                endings[ending_count] = (take, child.again, child.gain);
                ending_count += 1;
            } else {
                let needed = if child.again { target - child.gain } else { all + 1 - target };
                let question = self.question(child.node, all - child.gain, needed);
                question.place.prefetch();
                children[count] = Question { again: child.again, gain: child.gain as u8, ..question };
                merits[count] = order::merit(self.board, node, pit as usize, &child);
                count += 1;
            }
        }

        // 2. The database or the table may settle the node, or at least a child.
        for &(take, again, gain) in &endings[..ending_count] {
            best = best.max(lift(again, gain, take.load(Relaxed).into()));
        }
        if best >= target {
            return Ok(best);
        }
        let mut open = 0_u32;
        for (place, child) in children[..count].iter().enumerate() {
            match child.answer() {
                Some(take) => best = best.max(lift(child.again, child.gain.into(), take)),
                None => open |= 1 << place,
            }
        }
        if best >= target {
            return Ok(best);
        }

        // 3. Search the other children, best first. In a team, some are answered or taken by now.
        let (mut postponed, mut failures) = (0, 0);
        while open | postponed != 0 {
            let is_last_round = open == 0;
            let chosen = order::best(&merits, if is_last_round { postponed } else { open });
            (open, postponed) = (open & !(1 << chosen), postponed & !(1 << chosen));
            let child = &children[chosen];
            let teammate = self.teammate.as_ref().filter(|_| child.is_shared && failures > 0);
            let take = if let Some(known) = teammate.and_then(|_| child.answer()) {
                known
            } else if !is_last_round && teammate.is_some_and(|mate| mate.postpones(height - 1, child.place, failures)) {
                postponed |= 1 << chosen;
                continue;
            } else {
                self.remember(child, height - 1)?
            };
            best = best.max(lift(child.again, child.gain.into(), take));
            if best >= target {
                break;
            }
            failures += 1;
        }
        Ok(best)
    }

    #[cold]
    #[inline(never)]
    fn check(&mut self) -> Result<(), Interrupted> {
        self.next_check = self.nodes + self.shift.check(self.nodes, self.written, self.teammate.as_ref())?;
        Ok(())
    }
}
