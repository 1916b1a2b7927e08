//! The searches for a win by one side, the attacker.
//!
//! Positions recur, so no search runs to the end of the game: each has an allowance that every move of the attacker
//! uses up. A repetition is searched like any other position, and so nothing depends on the path to a node.
//!
//! A full search asks whether he wins within that many moves of his own. A narrow one lets him pop only to win, and
//! charges more for quiet and for low-ranking moves. The defender always has every move, so a win found by either is
//! proven, with its length. Only a full search's failure proves anything.
//!
//! The table holds positions with the attacker to move. Its score is the negative of the moves that he needs. The
//! failure of a narrow search is kept apart as an upper bound of its allowance, which is positive and so says nothing
//! of the score.

use super::board::{Board, Node};
use super::children::Children;
use super::kernel::Kernel;
use crate::bits::Ones;
use crate::solver::memory::Slot;
use crate::solver::table::{INFINITE, Place};
use crate::solver::team::Teammate;
use crate::solver::workshop::{Interrupted, Shift};

/// If positive, the attacker wins within that many moves. If not, he needs at least its negative.
pub(super) type Verdict = Result<i32, Interrupted>;

/// The longest win that a search can prove, and its greatest allowance.
pub(super) const MOST_MOVES: i32 = 61;
/// The moves needed by an attacker who can never win.
pub(super) const NEVER: i32 = 63;
/// Up to this allowance, positions go in the private table.
const PRIVATE_ALLOWANCE: i32 = 4;
/// What a narrow search charges for a quiet move, by rank. One that leaves at most one drop costs 1.
const COSTS: [i32; 5] = [2, 3, 4, 5, 6];

#[derive(Clone, Copy, Debug)]
pub(super) struct Query {
    pub mover_attacks: bool,
    pub is_full: bool,
    /// At least 2.
    pub allowance: i32,
}

/// One thread's search.
pub(super) struct Search<'s, 'a, W, const BYTES: bool> {
    board: &'s Board<W, BYTES>,
    is_full: bool,
    shift: &'s mut Shift<'a, W>,
    teammate: Option<Teammate<'a, W>>,
    next_check: u64,
    nodes: u64,
    /// How many entries went to the shared table.
    written: u64,
}

impl<'s, 'a, W: Slot, const BYTES: bool> Search<'s, 'a, W, BYTES> {
    /// The mover must not be able to win at once.
    pub fn run<V: Kernel<Word = W>>(
        board: &'s Board<W, BYTES>,
        shift: &'s mut Shift<'a, W>,
        node: &Node<W>,
        query: Query,
    ) -> Verdict {
        let (teammate, next_check) = (shift.teammate(NEVER), shift.grace());
        let mut search = Self { board, is_full: query.is_full, shift, teammate, next_check, nodes: 0, written: 0 };
        let step = if query.mover_attacks { V::attack } else { V::defend };
        let verdict = step(&mut search, node, query.allowance);
        search.shift.finish(search.nodes);
        verdict
    }

    /// Searches a node with the attacker to move, and no win at once.
    #[inline(always)]
    pub fn attack<V: Kernel<Word = W>>(&mut self, node: &Node<W>, allowance: i32) -> Verdict {
        self.nodes += 1;
        let board = self.board;
        let mut children = Children::new(board, node);

        // 1. A move that leaves no safe reply wins in two.
        children.add_drops::<V>(allowance > 2);
        if self.is_full {
            children.add_pops(allowance > 2);
        }
        for index in Ones(children.crushing) {
            if board.is_lost(&children.node(index)) {
                return Ok(2);
            }
        }
        if allowance <= 2 {
            return Ok(-3);
        }

        // 2. Search the moves that the allowance pays for, best first.
        let (mut fewest, mut open, mut quiet) = (NEVER, children.all, 0);
        while open != 0 {
            let index = children.take_best(&mut open);
            let is_cheap = self.is_full || children.forcing >> index & 1 == 1;
            let left = allowance - if is_cheap { 1 } else { COSTS[quiet.min(COSTS.len() - 1)] };
            quiet += usize::from(!is_cheap);
            if left >= 2 {
                match V::defend(self, &children.node(index), left)? {
                    moves @ 1..MOST_MOVES => return Ok(moves + 1),
                    verdict => fewest = fewest.min(-verdict),
                }
            }
        }
        Ok(match fewest {
            _ if !self.is_full => 0,
            NEVER => -NEVER,
            _ => -(fewest + 1).min(NEVER - 1),
        })
    }

    /// Searches a node with the defender to move, and no win at once.
    #[inline(always)]
    pub fn defend<V: Kernel<Word = W>>(&mut self, node: &Node<W>, allowance: i32) -> Verdict {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.next_check = self.nodes + self.shift.check(self.nodes, self.written, self.teammate.as_ref())?;
        }
        // 1. On a full board he claims a draw.
        if self.board.is_full(node) {
            return Ok(-NEVER);
        }

        // 2. Near the end of the allowance almost any drop will do, so pops are worked out only if none does.
        let (mut children, mut longest) = (Children::new(self.board, node), 1);
        children.add_drops::<V>(allowance > 2);
        if allowance <= 2 {
            for index in Ones(children.all) {
                if let failure @ ..=0 = V::attack(self, &children.node(index), allowance)? {
                    return Ok(failure);
                }
            }
            let drops = children.all;
            children.add_pops(false);
            for index in Ones(children.all ^ drops) {
                if let failure @ ..=0 = V::attack(self, &children.node(index), allowance)? {
                    return Ok(failure);
                }
            }
            return Ok(if children.all == 0 { 1 } else { 2 });
        }
        children.add_pops(true);

        // 3. A reply that is in the table may settle the node, or at least itself.
        let (table, mut open) = (self.shift.tables[usize::from(allowance <= PRIVATE_ALLOWANCE)], children.all);
        if allowance > PRIVATE_ALLOWANCE {
            for index in Ones(open) {
                table.place(children.key(index)).prefetch();
            }
        }
        for index in Ones(open) {
            match self.recall::<V>(table.place(children.key(index)), allowance) {
                Some(failure @ ..=0) => return Ok(failure),
                Some(moves) => (longest, open) = (longest.max(moves), open ^ 1 << index),
                None => {}
            }
        }

        // 4. Search the others, best first. In a team, some are answered or taken by now.
        let (mut postponed, mut beaten) = (0, 0);
        while open | postponed != 0 {
            let is_last_round = open == 0;
            let index = children.take_best(if is_last_round { &mut postponed } else { &mut open });
            let place = table.place(children.key(index));
            let teammate = self.teammate.as_ref().filter(|_| allowance > PRIVATE_ALLOWANCE);
            let known = if teammate.is_some() { self.recall::<V>(place, allowance) } else { None };
            let verdict = match known {
                Some(verdict) => verdict,
                None if !is_last_round && teammate.is_some_and(|mate| mate.postpones(allowance, place, beaten)) => {
                    postponed |= 1 << index;
                    continue;
                }
                None => self.remember::<V>(&children.node(index), allowance, place)?,
            };
            if verdict <= 0 {
                return Ok(verdict);
            }
            (longest, beaten) = (longest.max(verdict), beaten + 1);
        }
        Ok(longest)
    }

    /// The verdict that the table has for the attacker's position at `place`.
    #[inline(always)]
    fn recall<V: Kernel<Word = W>>(&self, place: Place<'a, W>, allowance: i32) -> Option<i32> {
        let entry = place.probe::<V::Counts>();
        if entry.lower() >= if self.is_full { -allowance } else { -MOST_MOVES } {
            Some(-entry.lower())
        } else if entry.upper() < -allowance {
            Some(entry.upper())
        } else {
            (!self.is_full && (allowance..INFINITE).contains(&entry.upper())).then_some(0)
        }
    }

    /// Searches a node with the attacker to move, and stores the result at its `place`.
    #[inline(always)]
    fn remember<V: Kernel<Word = W>>(&mut self, node: &Node<W>, allowance: i32, place: Place<'a, W>) -> Verdict {
        let (before, is_shared) = (self.nodes, allowance > PRIVATE_ALLOWANCE);
        let has_team = is_shared && self.teammate.is_some();
        if has_team && let Some(teammate) = &mut self.teammate {
            teammate.enter(allowance, place, -allowance);
        }
        let verdict = V::attack(self, node, allowance);
        if has_team && let Some(teammate) = &mut self.teammate {
            teammate.leave(allowance);
        }
        let verdict = verdict?;
        let score = if verdict == 0 { allowance } else { -verdict.abs() };
        place.store::<V::Counts>(score, verdict > 0, self.nodes - before);
        self.written += u64::from(is_shared);
        Ok(verdict)
    }
}
