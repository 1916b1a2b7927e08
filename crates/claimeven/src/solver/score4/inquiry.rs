//! Turns searches into an outcome and its distance: which question to ask next, and for how long.

use claimeven_core::Bounds;

use super::Score4Solver;
use super::deadline::{DeadlineSearch, loss_in, win_in};
use super::node::Node;
use super::search::{Search, WIN};
use crate::limits::{Meter, Stopped};
use crate::solver::Role;
use crate::solver::guide::Choice;
use crate::solver::runtime::{Histories, Worker};

/// A shallow probe finds every win by the mover's move of this number, and every loss before it. Each of its other
/// searches gets `PROBE_NODES`.
const PROBE_MOVES: i32 = 4;
const PROBE_NODES: u64 = 2000;
/// Hunts get twice as many nodes as the full search, until that is about this many. After that they get an eighth.
const EAGER_HUNT_NODES: u64 = 500_000;
/// The hunt for the side that is expected to lose gets the other's nodes divided by this.
const UNDERDOG_SHARE: u64 = 8;
/// Each search of a hunt has this much more effort than the last.
const EFFORT_STEP: i32 = 3;

/// A *hunt* is a series of searches for one side's win, in which that side has a limited but growing effort to spend.
#[derive(Default)]
struct Hunt {
    /// The least effort that has not failed.
    effort: i32,
    histories: Histories,
}

/// The searches of one position.
pub(super) struct Inquiry<'a> {
    solver: &'a Score4Solver,
    node: Node,
    role: Role<'a>,
    meter: &'a Meter<'a>,
    /// For the mover's win, and for his opponent's.
    hunts: [Hunt; 2],
    /// The scores of the last loss and of the last win that the board has room for.
    slowest: Bounds,
}

impl<'a> Inquiry<'a> {
    pub fn new(solver: &'a Score4Solver, node: Node, role: Role<'a>, meter: &'a Meter<'a>) -> Self {
        let slowest = Bounds { lower: loss_in(node.empties() / 2), upper: win_in((node.empties() + 1) / 2) };
        Self { solver, node, role, meter, hunts: Default::default(), slowest }
    }

    /// Looks for a quick win by either side.
    pub fn probe(&mut self, bounds: &mut Bounds) -> Result<(), Stopped> {
        self.deepen(bounds, win_in(PROBE_MOVES), u64::MAX)?;
        self.deepen(bounds, loss_in(PROBE_MOVES - 1) + 1, u64::MAX)?;
        if bounds.exact().is_none() {
            self.meter.check()?;
        }
        self.hunt(bounds, [PROBE_NODES; 2])?;
        if bounds.outcome().is_some() { self.find_distance(bounds, PROBE_NODES) } else { Ok(()) }
    }

    /// Finds out who wins. The full search may spend for ever below one poor move although a simple win exists, so it
    /// takes turns with hunts for such a win.
    pub fn decide(&mut self, bounds: &mut Bounds, show: &dyn Fn(Bounds)) -> Result<(), Stopped> {
        if bounds.outcome().is_some() {
            return Ok(());
        }
        let expects_loss = self.solver.network.as_ref().is_some_and(|network| network.expects_loss(self.node.pieces()));
        let histories = <[Histories; 2]>::default();
        let mut budget = 4 * PROBE_NODES;
        while bounds.outcome().is_none() {
            show(*bounds);
            // If the mover fails to draw, there is no need to show that he cannot win.
            let asks_for_win = bounds.upper > 0 && (bounds.lower >= 0 || !expects_loss);
            if !self.ask(bounds, asks_for_win.into(), budget, &histories[usize::from(asks_for_win)])? {
                // The longer no simple win shows, the smaller its share.
                let nodes = budget.saturating_mul(2).min(budget / 8 + EAGER_HUNT_NODES);
                let fewer = nodes / UNDERDOG_SHARE;
                self.hunt(bounds, if expects_loss { [fewer, nodes] } else { [nodes, fewer] })?;
                budget = budget.saturating_mul(2);
            }
        }
        Ok(())
    }

    /// Narrows `bounds`, which tell the outcome, to the exact score, as far as `budget` nodes allow.
    pub fn find_distance(&self, bounds: &mut Bounds, budget: u64) -> Result<(), Stopped> {
        *bounds = self.within_board(*bounds);
        self.deepen(bounds, if bounds.lower > 0 { bounds.lower + 1 } else { bounds.upper }, budget)
    }

    /// Narrows `bounds` until they tell whether the score is at least `target`.
    pub fn settle(&mut self, bounds: &mut Bounds, target: i32) -> Result<(), Stopped> {
        let has_deadline = target > self.slowest.upper || target <= self.slowest.lower;
        if has_deadline { self.deepen(bounds, target, u64::MAX) } else { self.decide(bounds, &|_| {}) }
    }

    /// Allows the attacker one more move at a time, until `bounds` settle `target`, which sets him a deadline, or the
    /// `budget` is spent. A win that shows on the way is his quickest.
    fn deepen(&self, bounds: &mut Bounds, target: i32, budget: u64) -> Result<(), Stopped> {
        let Score4Solver { pool, instructions, weights, .. } = self.solver;
        let histories = Histories::default();
        let end = self.meter.nodes().saturating_add(budget);
        while bounds.settles(target).is_none() {
            let asked = if target > 0 { bounds.upper } else { bounds.lower + 1 };
            let task = |worker: Worker<'_, u128>| {
                histories
                    .lend(|history| DeadlineSearch { weights, history, worker }.run(*instructions, &self.node, asked))
            };
            let budget = end.saturating_sub(self.meter.nodes());
            let Some(bound) = pool.prove(budget, self.role.exchange(), self.meter, &task)? else { break };
            bounds.tighten(asked, bound);
            *bounds = self.within_board(*bounds);
        }
        Ok(())
    }

    /// `bounds` without the wins and losses that would come after the board is full.
    fn within_board(&self, Bounds { lower, upper }: Bounds) -> Bounds {
        let Bounds { lower: last_loss, upper: last_win } = self.slowest;
        let lower = if lower > 0 {
            lower.max(last_win)
        } else if lower > last_loss {
            0
        } else {
            lower
        };
        let upper = if upper < 0 {
            upper.min(last_loss)
        } else if upper < last_win {
            0
        } else {
            upper
        };
        Bounds { lower, upper }
    }

    /// Asks [`Search`] one question and takes what that proves into `bounds`. Returns whether `budget` nodes sufficed.
    fn ask(&self, bounds: &mut Bounds, target: i32, budget: u64, histories: &Histories) -> Result<bool, Stopped> {
        let Score4Solver { pool, instructions, weights, network } = self.solver;
        let task = |worker: Worker<'_, u128>| {
            histories.lend(|history| {
                Search::new(weights, network.as_ref(), history, worker).run(*instructions, &self.node, target)
            })
        };
        let Some(bound) = pool.prove(budget, self.role.exchange(), self.meter, &task)? else { return Ok(false) };
        if bound >= target.max(0) {
            bounds.lower = bounds.lower.max(bound.signum());
        } else if bound < target.min(1) {
            bounds.upper = bounds.upper.min(bound.signum());
        }
        *bounds = self.within_board(*bounds);
        Ok(true)
    }

    /// Looks for a win by each side with growing effort, until it has had its nodes of the `budgets`.
    fn hunt(&mut self, bounds: &mut Bounds, budgets: [u64; 2]) -> Result<(), Stopped> {
        for (side, budget) in budgets.into_iter().enumerate() {
            let end = self.meter.nodes().saturating_add(budget);
            while bounds.outcome().is_none()
                && [bounds.upper > 0, bounds.lower < 0][side]
                && let Hunt { effort, ref histories } = self.hunts[side]
                && effort < WIN - 1
                && let budget @ 1.. = end.saturating_sub(self.meter.nodes())
                && self.ask(bounds, [WIN - effort, 1 - WIN + effort][side], budget, histories)?
            {
                self.hunts[side].effort += EFFORT_STEP;
            }
        }
        Ok(())
    }
}
