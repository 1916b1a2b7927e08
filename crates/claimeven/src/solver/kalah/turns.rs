//! The null-window search for avalanche sowing, which goes a whole turn at a time.
//!
//! A turn there is a chain of up to dozens of moves, and often banks all that the mover needs. So every chain is played
//! out before any reply is searched. If none is enough, the positions at their ends are searched, best first. Chains
//! hardly ever transpose, so the table holds only the positions at the start of a turn.
//!
//! As in [`search`](super::search), a bound that reaches the target is a lower one, and any other an upper one.

use std::cmp::Reverse;

use claimeven_core::bits::{Ones, Word};

use super::board::{Board, Node, seeds};
use super::index::Index;
use crate::solver::runtime::{Agenda, Bound, INFINITE, Place, Slot, Worker};

/// A position goes in the private table if either side needs no more than this many points.
const PRIVATE_POINTS: i32 = 2;
/// The most turn ends that are collected before they are searched. A first turn on a full board can have billions.
const MOST_WAITING: usize = 4096;
/// The moves that a guess may play.
const GUESS_MOVES: u32 = 20_000;

/// Where a chain passes the turn.
#[derive(Clone, Copy)]
struct TurnEnd<W> {
    /// From the opponent's side.
    node: Node<W>,
    merit: i32,
}

/// A turn that is being searched.
struct OpenTurn {
    /// The points in the pits at its start.
    all: i32,
    target: i32,
    /// The best bound of its chains so far.
    best: i32,
    /// The index in [`TurnSearch::ends`] of its first end.
    first_end: usize,
    height: i32,
}

impl OpenTurn {
    /// What the opponent must take to keep the mover from his target.
    fn needed(&self) -> i32 {
        self.all + 1 - self.target
    }
}

/// One thread's search.
pub(super) struct TurnSearch<'a, W, const PITS: usize> {
    board: &'a Board<W, PITS>,
    index: &'a Index<W, PITS>,
    worker: Worker<'a, W>,
    /// The ends that wait, of every turn on the path.
    ends: Vec<TurnEnd<W>>,
}

impl<'a, W: Slot, const PITS: usize> TurnSearch<'a, W, PITS> {
    pub fn new((board, index): (&'a Board<W, PITS>, &'a Index<W, PITS>), worker: Worker<'a, W>) -> Self {
        Self { board, index, worker, ends: Vec::new() }
    }

    /// Searches an unfinished game. The root's height is 0, and each turn takes 1 off it.
    pub fn run(&mut self, node: Node<W>, target: i32, height: i32) -> Bound {
        let all = self.board.points(node.seeds());
        let (centre, (place, is_shared)) = (all / 2, self.place(node, target));
        // The table stores a take less the centre. On a very full board, some targets lie outside its range of scores.
        let fits = (target - centre).abs() < INFINITE - 1;
        if let Some(known) = place.probe::<u64>().answer(target - centre).filter(|_| fits) {
            return Ok(known + centre);
        }
        let visit = fits.then(|| self.worker.enter(place, is_shared, height, target - centre));
        let mut turn = OpenTurn { all, target, best: 0, first_end: self.ends.len(), height };
        self.play_chains(&mut turn, node, 0)?;
        let bound = self.search_ends(&mut turn)?;
        if let Some(visit) = visit {
            self.worker.leave::<u64>(visit, (bound - centre).clamp(1 - INFINITE, INFINITE - 1), bound >= target);
        }
        Ok(bound)
    }

    #[inline(always)]
    fn place(&self, node: Node<W>, target: i32) -> (Place<'a, W>, bool) {
        let is_shared = target.min(self.board.points(node.seeds()) + 1 - target) > PRIVATE_POINTS;
        (self.worker.table(is_shared).place(self.index.of(node)), is_shared)
    }

    /// Plays every chain from `node`, which the mover has reached with `banked` points, until one meets the target.
    fn play_chains(&mut self, turn: &mut OpenTurn, node: Node<W>, banked: i32) -> Bound {
        self.worker.poll_if_due()?;
        let mut moves = self.board.moves(node.own);
        while moves != 0 && turn.best < turn.target {
            let pit = moves.ilog2();
            moves ^= 1 << pit;
            self.worker.nodes += 1;
            let child = self.board.step(node, pit as usize);
            let gain = banked + child.gain;
            if child.node.is_over() {
                let rest = self.board.final_take(child.node);
                turn.best = turn.best.max(if child.again { gain + rest } else { turn.all - rest });
            } else if gain >= turn.target {
                turn.best = gain;
            } else if child.again {
                self.play_chains(turn, child.node, gain)?;
            } else if let sure = self.board.sure_take(child.node.own)
                && sure >= turn.needed()
            {
                turn.best = turn.best.max(turn.all - sure);
            } else {
                self.ends.push(TurnEnd { node: child.node, merit: self.merit(child.node) });
                if self.ends.len() - turn.first_end == MOST_WAITING {
                    self.search_ends(turn)?;
                }
            }
        }
        Ok(turn.best)
    }

    /// How good the end of a turn looks for the player who made it. Above all he wants few seeds left. Then he wants his
    /// own pits occupied, but short of the store. The weights were fitted one at a time, to the nodes of ten small deals.
    #[inline(always)]
    fn merit(&self, Node { own: theirs, other: mine }: Node<W>) -> i32 {
        let ([ending, reaching], [_, their_reaching]) = (self.board.store_moves(mine), self.board.store_moves(theirs));
        let [ending, reaching, their_reaching] = [ending, reaching, their_reaching].map(|pits| pits.count() as i32);
        let occupied = self.board.moves(mine).count_ones() as i32;
        let their_front = (self.board.moves(theirs) >> (self.board.pits() / 2)).count_ones() as i32;
        4 * (occupied - reaching) + 2 * ending + their_reaching - their_front - 5 * seeds(mine) - 6 * seeds(theirs)
    }

    /// Searches the ends of `turn` that wait, until one meets the target, and drops them.
    fn search_ends(&mut self, turn: &mut OpenTurn) -> Bound {
        let (first, count) = (turn.first_end, self.ends.len());
        if turn.best < turn.target {
            self.ends[first..].sort_unstable_by_key(|end| Reverse(end.merit));
        }
        let lowest = |ends: u32| ends.trailing_zeros() as usize;
        // An agenda holds 32 moves, so the ends are taken in runs of that many.
        for start in (first..count).step_by(u32::BITS as usize) {
            let mut agenda = Agenda::new(!u32::MAX.unbounded_shl((count - start) as u32), (start - first) as u32);
            while turn.best < turn.target
                && let Some(index) = agenda.next(self.worker.abdada.as_ref(), lowest, |index| {
                    let (place, is_shared) = self.place(self.ends[start + index].node, turn.needed());
                    is_shared.then_some((turn.height - 1, place))
                })
            {
                if let Some(after) = self.ends.get(start + index + 1) {
                    self.place(after.node, turn.needed()).0.prefetch();
                }
                let reply = self.run(self.ends[start + index].node, turn.needed(), turn.height - 1)?;
                turn.best = turn.best.max(turn.all - reply);
            }
        }
        self.ends.truncate(first);
        Ok(turn.best)
    }
}

/// A guess at the mover's margin: that he banks what his best chain does, and the rest is shared.
pub(super) fn guess<W: Word, const PITS: usize>(board: &Board<W, PITS>, node: Node<W>) -> i32 {
    fn most<W: Word, const PITS: usize>(board: &Board<W, PITS>, node: Node<W>, fuel: &mut u32) -> i32 {
        let mut best = 0;
        for child in Ones(board.moves(node.own)).map(|pit| board.step(node, pit)) {
            *fuel = fuel.saturating_sub(1);
            let goes_on = child.again && *fuel > 0 && !child.node.is_over();
            best = best.max(child.gain + if goes_on { most(board, child.node, fuel) } else { 0 });
        }
        best
    }
    most(board, node, &mut { GUESS_MOVES }) / board.points(1)
}
