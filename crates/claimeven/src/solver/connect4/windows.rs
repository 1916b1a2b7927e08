//! Turns null-window searches into a score: which target to try next.

use claimeven_core::games::connect4::Position;
use claimeven_core::{Bounds, Error};

use super::Prove;
use super::advice::Advice;
use crate::limits::{Meter, Stopped};
use crate::solver::Stage;

/// The nodes that one look for a quick win may take.
const PROBE_NODES: u64 = 1000;
/// Each look allows the winner this many moves more.
const PROBE_STEP: i32 = 3;
/// A position has much room if a win in three would score more than this: the standard board never does.
const ROOMY: i32 = 20;
/// With less room than this, a search is over too soon to be worth a word from the network.
const LEAST_ASKED: i32 = 10;
const FIRST_TURN_NODES: u64 = 50_000;

/// The searches of one position. Each result is checked against what a book says about it.
pub(super) struct Windows<'a> {
    prover: &'a dyn Prove,
    position: Position,
    /// What the rules prove without a search.
    first: Bounds,
    advice: Option<Advice<'a>>,
    meter: &'a Meter<'a>,
}

impl<'a> Windows<'a> {
    /// Fails the question if the book's `advice` contradicts the rules.
    pub fn new(
        prover: &'a dyn Prove,
        position: Position,
        advice: Option<Advice<'a>>,
        meter: &'a Meter<'a>,
    ) -> Result<Self, Stopped> {
        let windows = Self { prover, position, first: prover.first_bounds(position), advice, meter };
        windows.check(windows.first, "the rules").map(|()| windows)
    }

    /// A bound that settles whether the score is at least `target`, or `None` if that takes over `budget` nodes.
    pub fn test(&self, target: i32, budget: u64) -> Result<Option<i32>, Stopped> {
        let Some(bound) = self.prover.test(self.position, target, budget, self.meter)? else { return Ok(None) };
        self.check(self.found(target, bound), "a search").map(|()| Some(bound))
    }

    /// Narrows `bounds` as far as `stage` asks, and passes each improvement to `show`.
    pub fn narrow(&self, bounds: &mut Bounds, stage: Stage, show: impl Fn(Bounds)) -> Result<(), Stopped> {
        self.check(*bounds, "a search")?;
        let floor = self.advice.and_then(|advice| advice.floor());
        bounds.lower = floor.into_iter().fold(bounds.lower, i32::max);
        let test = |bounds: &mut Bounds, target, budget| {
            show(*bounds);
            let Some(bound) = self.test(target, budget)? else { return Ok(false) };
            let found = self.found(target, bound);
            if found.lower > bounds.upper || found.upper < bounds.lower {
                return Err(self.meter.fail(Error::contradiction("earlier results", *bounds, "a search", found)));
            }
            bounds.tighten(target, bound);
            Ok(true)
        };
        // A short deadline keeps a search shallow, so the far ends of the range are cheap to rule out.
        let shallow_probe = |bounds: &mut Bounds, step: i32, budget| {
            let (mut winning, mut losing) = (true, true);
            while winning || losing {
                let target = bounds.upper + 1 - step;
                winning = winning && target > bounds.lower.max(1) && test(bounds, target, budget)?;
                let target = bounds.lower + step;
                losing = losing && target <= bounds.upper.min(-1) && test(bounds, target, budget)?;
            }
            Ok(())
        };
        if stage == Stage::ShallowProbe {
            return shallow_probe(bounds, PROBE_STEP, PROBE_NODES);
        }
        // With much room left, a search without a near deadline may never end although a quick win exists. So the two
        // take turns on growing budgets.
        let mut budget = if self.first.upper > ROOMY { FIRST_TURN_NODES } else { u64::MAX };
        // A book's own score needs one test on each side. Without one, the score is at the floor half of the time,
        // and mostly within two of it.
        let start = self.advice.and_then(|advice| advice.guess()).or(floor).filter(|_| stage == Stage::Score);
        while bounds.exact().is_none() && (stage == Stage::Score || bounds.outcome().is_none()) {
            let wanted = start.or_else(|| self.expects_loss(*bounds).then_some(0));
            let target = wanted.map_or(bounds.next_target(), |wanted| wanted.max(bounds.lower + 1).min(bounds.upper));
            if !test(bounds, target, budget)? {
                // The longer no quick win shows, the smaller its share.
                shallow_probe(bounds, PROBE_STEP - 1, (budget / 8).min(budget / 64 + 2_000_000))?;
                budget = budget.saturating_mul(2);
            }
        }
        Ok(())
    }

    /// Whether the network expects the mover to lose, while `bounds` leave that open. Then the first test is for a draw:
    /// if he fails to reach that, there is no need to show that he cannot win.
    fn expects_loss(&self, bounds: Bounds) -> bool {
        let is_worth_asking = bounds.lower < 0 && bounds.upper > 0 && self.first.upper >= LEAST_ASKED;
        is_worth_asking && self.prover.expects_loss(self.position)
    }

    /// What the rules prove together with the `bound` that a search for `target` returned.
    fn found(&self, target: i32, bound: i32) -> Bounds {
        let mut found = self.first;
        found.tighten(target, bound);
        found
    }

    fn check(&self, found: Bounds, source: &str) -> Result<(), Stopped> {
        self.advice.map_or(Ok(()), |advice| advice.check(found, source)).map_err(|error| self.meter.fail(error))
    }
}
