//! Turns searches into an outcome: which question to ask next, and for how long.

use claimeven_core::Bounds;

use super::node::Node;
use super::search::{Search, WIN};
use super::{PROBE_NODES, Score4Solver};
use crate::limits::{Meter, Stopped};
use crate::solver::runtime::{Histories, Worker};
use crate::solver::{Role, guide};

/// Hunts get half as many nodes as the full search, until that is about this many. After that they get an eighth.
const EAGER_HUNT_NODES: u64 = 60_000;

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
}

impl<'a> Inquiry<'a> {
    pub fn new(solver: &'a Score4Solver, node: Node, role: Role<'a>, meter: &'a Meter<'a>) -> Self {
        Self { solver, node, role, meter, hunts: Default::default() }
    }

    /// Asks [`search`] one question and takes what that proves into `bounds`. Returns whether `budget` nodes sufficed.
    fn ask(&self, bounds: &mut Bounds, target: i32, budget: u64, histories: &Histories) -> Result<bool, Stopped> {
        let Score4Solver { pool, instructions, weights, network } = self.solver;
        // A hunt is too short to repay the network.
        let network = network.as_ref().filter(|_| matches!(target, 0 | 1));
        let task = |worker: Worker<'_, u128>| {
            histories
                .lend(|history| Search::new(weights, network, history, worker).run(*instructions, &self.node, target))
        };
        let Some(bound) = pool.prove(budget, self.role.exchange(), self.meter, &task)? else { return Ok(false) };
        if bound >= target.max(0) {
            bounds.lower = bounds.lower.max(bound.signum());
        } else if bound < target.min(1) {
            bounds.upper = bounds.upper.min(bound.signum());
        }
        Ok(true)
    }

    /// Looks for a win by each side with growing effort, until it has had its nodes of the `budgets`.
    pub fn hunt(&mut self, bounds: &mut Bounds, budgets: [u64; 2]) -> Result<(), Stopped> {
        for (side, budget) in budgets.into_iter().enumerate() {
            let end = self.meter.nodes().saturating_add(budget);
            while bounds.outcome().is_none()
                && [bounds.upper > 0, bounds.lower < 0][side]
                && let Hunt { effort, ref histories } = self.hunts[side]
                && effort < WIN - 1
                && let budget @ 1.. = end.saturating_sub(self.meter.nodes())
                && self.ask(bounds, [WIN - effort, 1 - WIN + effort][side], budget, histories)?
            {
                self.hunts[side].effort += 1;
            }
        }
        Ok(())
    }

    /// Finds out who wins. The full search may spend for ever below one poor move although a simple win exists, so it
    /// takes turns with hunts for such a win.
    pub fn decide(mut self, bounds: &mut Bounds, show: &dyn Fn(Bounds)) -> Result<(), Stopped> {
        if bounds.outcome().is_some() {
            return Ok(());
        }
        let expects_loss = self.solver.network.as_ref().is_some_and(|network| guide::expects_loss(network, &self.node));
        let histories = <[Histories; 2]>::default();
        let mut budget = 4 * PROBE_NODES;
        while bounds.outcome().is_none() {
            show(*bounds);
            // If the mover fails to draw, there is no need to show that he cannot win.
            let asks_for_win = bounds.upper > 0 && (bounds.lower >= 0 || !expects_loss);
            if !self.ask(bounds, asks_for_win.into(), budget, &histories[usize::from(asks_for_win)])? {
                // The longer no simple win shows, the smaller its share.
                let nodes = (budget / 2).min(budget / 8 + EAGER_HUNT_NODES);
                self.hunt(bounds, if expects_loss { [nodes / 4, nodes] } else { [nodes, nodes / 4] })?;
                budget = budget.saturating_mul(2);
            }
        }
        Ok(())
    }
}
