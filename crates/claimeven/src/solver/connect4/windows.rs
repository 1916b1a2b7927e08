//! Turns null-window searches into a score: which target to try next.

use claimeven_core::Bounds;
use claimeven_core::games::connect4::Position;

use super::Prove;
use crate::limits::Halt;
use crate::solver::{NarrowRequest, Role, Stage};

/// The nodes that one look for a quick win may take.
const PROBE_NODES: u64 = 1000;
/// Each look allows the winner this many moves more than the last.
const PROBE_STEP: i32 = 3;
/// Where the highest possible score exceeds this, searches take turns with looks for a quick win. On 7x6 it never does.
const MOST_SCORE_WITHOUT_TURNS: i32 = 20;
/// Where the highest possible score is below this, a search is too short to repay one evaluation of the network.
const LEAST_SCORE_FOR_NETWORK: i32 = 10;
const FIRST_TURN_NODES: u64 = 50_000;

/// The searches of one position.
pub(super) struct WindowSearch<'a> {
    prover: &'a dyn Prove,
    position: Position,
    /// What the rules prove without a search.
    first: Bounds,
    request: NarrowRequest<'a>,
}

impl<'a> WindowSearch<'a> {
    pub fn new(prover: &'a dyn Prove, position: Position, request: NarrowRequest<'a>) -> Self {
        Self { prover, position, first: prover.first_bounds(position), request }
    }

    /// Narrows `bounds` as far as the request asks.
    pub fn narrow(&self, bounds: &mut Bounds) -> Result<(), Halt> {
        let NarrowRequest { stage, meter, show, guess, .. } = self.request;
        // Returns whether `budget` nodes were enough.
        let test = |bounds: &mut Bounds, target, budget| -> Result<bool, Halt> {
            show(*bounds);
            let Some(bound) = self.prover.test(self.position, target, budget, Role::Question, meter)? else {
                return Ok(false);
            };
            *bounds = self.request.tightened(*bounds, target, bound)?;
            Ok(true)
        };
        // A short deadline keeps a search shallow, so quick wins and quick losses are cheap to find or rule out.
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
        // With many empty cells, a search with a far deadline may never end although a quick win exists. So that search
        // and the look for a quick win take turns, on growing budgets.
        let mut budget = if self.first.upper > MOST_SCORE_WITHOUT_TURNS { FIRST_TURN_NODES } else { u64::MAX };
        // A right guess is confirmed by one test on each side of it. A wrong one is mostly within two of the score.
        let start = guess.filter(|_| stage == Stage::Score);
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
        let is_worth_asking = bounds.lower < 0 && bounds.upper > 0 && self.first.upper >= LEAST_SCORE_FOR_NETWORK;
        is_worth_asking && self.prover.expects_loss(self.position)
    }
}
