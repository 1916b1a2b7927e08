//! Turns searches with an allowance into bounds on a score: which search to run next, and for how long.

use super::prover::Prove;
use super::search::{MOST_MOVES, NEVER, Query};
use crate::games::connect4::Position;
use crate::games::popout::HORIZON;
use crate::limits::{Meter, Stopped};
use crate::value::Bounds;

/// The nodes in each share of the first round.
const FIRST_SHARE: u64 = 500;
/// The shares of a round for the narrow search of the side that looks better, and of the other. A full one has 1.
const NARROW_SHARES: [u64; 2] = [8, 3];

/// One position's searches. Of each pair, the first is for a win by the mover and the second for one by his opponent.
pub(super) struct Deepening<'a> {
    prover: &'a dyn Prove,
    discs: Position,
    bounds: &'a mut Bounds,
    meter: &'a Meter<'a>,
    show: &'a dyn Fn(Bounds),
    /// The allowance of the next narrow search.
    allowances: [i32; 2],
}

/// The score of `side`'s win in `moves` of his own, for that side.
fn score(side: usize, moves: i32) -> i32 {
    if moves == NEVER { 0 } else { HORIZON + 1 - 2 * moves - side as i32 }
}

impl<'a> Deepening<'a> {
    /// `bounds` must hold at least what two plies of look-ahead prove.
    pub fn new(
        prover: &'a dyn Prove,
        discs: Position,
        bounds: &'a mut Bounds,
        meter: &'a Meter<'a>,
        show: &'a dyn Fn(Bounds),
    ) -> Self {
        Self { prover, discs, bounds, meter, show, allowances: [3; 2] }
    }

    /// Narrows the bounds until they are `enough`, or the meter reaches `ration` nodes, or no allowance is left to try.
    /// Returns whether they are enough.
    pub fn run(&mut self, ration: u64, enough: impl Fn(Bounds) -> bool) -> Result<bool, Stopped> {
        let (favourite, mut share) = (usize::from(self.prover.judge(self.discs) < 0), FIRST_SHARE);
        let (other, [most, less]) = (1 - favourite, NARROW_SHARES);
        let turns = [(favourite, true, 1), (other, true, 1), (favourite, false, most), (other, false, less)];
        while turns.iter().any(|&(side, is_full, _)| self.next(side, is_full).is_some()) {
            for (side, is_full, shares) in turns {
                let end = ration.min(self.meter.nodes().saturating_add(share.saturating_mul(shares)));
                while !enough(*self.bounds) && self.deepen(side, is_full, end)? {}
            }
            if enough(*self.bounds) || self.meter.nodes() >= ration {
                break;
            }
            share = share.saturating_add(share / 2);
        }
        Ok(enough(*self.bounds))
    }

    /// The bounds as `side` sees them.
    fn view(&self, side: usize) -> Bounds {
        if side == 0 { *self.bounds } else { self.bounds.negated() }
    }

    /// The allowance to try next, if such a search could prove anything new.
    fn next(&self, side: usize, is_full: bool) -> Option<i32> {
        let Bounds { lower, upper } = self.view(side);
        let allowance = if is_full { (HORIZON + 2 - side as i32 - upper) / 2 } else { self.allowances[side] };
        let is_open = upper > 0 && lower < if is_full { upper } else { 1 };
        (is_open && allowance <= MOST_MOVES).then_some(allowance)
    }

    /// Runs the next search of one kind. Returns whether it ended before the meter reached `end`.
    fn deepen(&mut self, side: usize, is_full: bool, end: u64) -> Result<bool, Stopped> {
        let budget = end.saturating_sub(self.meter.nodes());
        let Some(allowance) = self.next(side, is_full).filter(|_| budget > 0) else { return Ok(false) };
        self.meter.check()?;
        let query = Query { mover_attacks: side == 0, is_full, allowance };
        let Some(verdict) = self.prover.ask(self.discs, query, budget, self.meter)? else { return Ok(false) };
        let mut view = self.view(side);
        if verdict > 0 {
            view.lower = view.lower.max(score(side, verdict));
        } else if is_full {
            view.upper = view.upper.min(score(side, -verdict));
        } else {
            self.allowances[side] += 1;
        }
        *self.bounds = if side == 0 { view } else { view.negated() };
        (self.show)(*self.bounds);
        Ok(true)
    }
}
