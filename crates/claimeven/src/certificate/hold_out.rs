//! Finds the witness of a hold-out, by a short depth-first search for answers that stop each line in turn.
//!
//! The README of `claimeven-check` states the rule. The solver's form of it is the survival rule, which keeps no witness.

use claimeven_core::bits::{Bits, Word};

use super::witness::{StaticRule, Witness};
use crate::pairing::{Frame, cells_of, pairs_of, win_leaving};

/// How many lines the search may try to stop before it gives up.
const BUDGET: u32 = 40;
const EVERY_SECOND_CELL: u128 = u128::MAX / 3;

/// A line that the attacker could finish in time.
struct Danger {
    /// Its empty cells.
    cells: u128,
    /// Those, and the defender's threats below them. A claim on any of these stops it.
    stops: u128,
}

/// What the defender has committed to.
#[derive(Clone, Copy, Default)]
struct Commitments {
    /// The columns that have been divided into dominoes.
    divided: u128,
    /// In those columns, every second cell: the upper halves, and a playable cell that is left loose.
    upper: u128,
    /// The cells that the defender must not play into, because they lie at or above the lower half of a claim.
    frozen: u128,
    /// The playable cells that answer one another.
    paired: u128,
}

struct HoldOutSearch<'a> {
    frame: &'a Frame,
    empty: u128,
    playable: u128,
    at_most: i32,
    budget: u32,
    /// The pairs of the plan that is being tried.
    pairs: Vec<u128>,
}

impl Frame {
    /// A witness that the attacker, who is to move, scores no more than `at_most`. `threats` are the defender's.
    pub(super) fn hold_out(&self, defender: u128, empty: u128, threats: u128, at_most: i32) -> Option<Witness> {
        if at_most < 0 {
            return None;
        }
        let mut lines = Vec::new();
        for (&line, &beneath) in self.lines.iter().zip(&self.beneath).filter(|&(line, _)| line & defender == 0) {
            let cells = line & empty;
            let plies = ((cells | beneath & empty).count_ones() | 1).max(2 * cells.count_ones() - 1);
            // Three cells in a column always include a whole domino, so such a line is stopped anyway.
            if cells & cells << 1 & cells << 2 == 0 && win_leaving(empty.count_ones() as i32 - plies as i32) > at_most {
                lines.push(Danger { cells, stops: cells | beneath & threats });
            }
        }
        lines.sort_by_key(|line| line.stops.count_ones());

        let playable = self.playable(empty);
        let mut planner = HoldOutSearch { frame: self, empty, playable, at_most, budget: BUDGET, pairs: Vec::new() };
        let Commitments { upper, frozen, .. } = planner.complete(Commitments::default(), &lines)?;
        let claims = cells_of(frozen & !(frozen << 1)).map(|lowest| self.place(lowest << 1)).collect();
        Some(Witness {
            columns: cells_of(upper & playable).map(|cell| self.column_of(cell)).collect(),
            pairs: planner
                .pairs
                .iter()
                .map(|&pair| [pair, pair ^ pair.lowest()].map(|it| self.column_of(it)))
                .collect(),
            rule: StaticRule::HoldOut { claims },
            rows: self.rows,
        })
    }
}

impl HoldOutSearch<'_> {
    /// Extends `plan` until it stops all of `lines`.
    fn complete(&mut self, plan: Commitments, lines: &[Danger]) -> Option<Commitments> {
        let Some(next) = lines.iter().position(|line| !self.stops(plan, line)) else { return Some(plan) };
        let (line, rest) = (&lines[next], &lines[next + 1..]);
        self.budget = self.budget.checked_sub(1)?;

        let upper_half = line.cells & line.cells << 1;
        if let Some(done) = self.lay(plan, upper_half).and_then(|plan| self.complete(plan, rest)) {
            return Some(done);
        }
        for pair in pairs_of(line.cells & self.playable & !plan.paired) {
            self.pairs.push(pair);
            let divided = cells_of(pair).try_fold(plan, |plan, cell| self.lay(plan, cell));
            if let Some(done) =
                divided.and_then(|it| self.complete(Commitments { paired: it.paired | pair, ..it }, rest))
            {
                return Some(done);
            }
            self.pairs.pop();
        }
        let mut claims: Vec<_> = cells_of(line.stops & !self.playable).filter_map(|it| self.claim(plan, it)).collect();
        claims.sort_by_cached_key(|&plan| {
            (rest.iter().filter(|it| !self.stops(plan, it)).count(), plan.frozen.count_ones())
        });
        claims.into_iter().find_map(|plan| self.complete(plan, rest))
    }

    fn stops(&self, plan: Commitments, line: &Danger) -> bool {
        line.stops & plan.upper & plan.frozen != 0
            || line.cells & line.cells << 1 & plan.upper != 0
            || self.pairs.iter().any(|pair| pair & !line.cells == 0)
    }

    /// Lays the dominoes of a column so that `cell` is an upper half, or is loose.
    fn lay(&self, plan: Commitments, cell: u128) -> Option<Commitments> {
        if !cell.any() || cell & plan.divided != 0 {
            return (cell & plan.upper != 0).then_some(plan);
        }
        let column = self.frame.columns_with(cell);
        let upper = EVERY_SECOND_CELL << (cell.ilog2() % 2) & column & self.empty;
        Some(Commitments { divided: plan.divided | column, upper: plan.upper | upper, ..plan })
    }

    fn claim(&self, plan: Commitments, cell: u128) -> Option<Commitments> {
        let frozen = plan.frozen | self.frame.columns_with(cell) & !((cell >> 1) - 1);
        self.lay(Commitments { frozen, ..plan }, cell).filter(|_| self.lasts(frozen))
    }

    /// Whether the defender has enough waiting moves outside the `frozen` cells to last until the deadline.
    fn lasts(&self, frozen: u128) -> bool {
        let odd_columns = self.frame.columns.iter().map(|it| (it & frozen).count_ones()).filter(|cells| cells % 2 == 1);
        let filled = if (self.empty ^ frozen).count_ones() % 2 == 1 { Some(0) } else { odd_columns.min() };
        filled.is_none_or(|filled| win_leaving((frozen.count_ones() - filled) as i32 - 2) <= self.at_most)
    }
}
