//! Turns null-window searches into a score: which target to try next.

use super::Prove;
use crate::games::connect4::Position;
use crate::limits::{Meter, Stopped};
use crate::solver::Stage;
use crate::value::Bounds;

/// The nodes that one look for a quick win may take.
const GLANCE_NODES: u64 = 1000;
/// Each look allows the winner this many moves more.
const GLANCE_STEP: i32 = 3;
/// A position has much room if a win in three would score more than this: the standard board never does.
const ROOMY: i32 = 20;
const FIRST_TURN_NODES: u64 = 50_000;

/// Narrows `bounds` as far as `stage` asks, and passes each improvement to `show`. `floor` is a book's lower bound.
pub(super) fn narrow(
    prover: &dyn Prove,
    position: Position,
    bounds: &mut Bounds,
    floor: Option<i32>,
    stage: Stage,
    meter: &Meter<'_>,
    show: impl Fn(Bounds),
) -> Result<(), Stopped> {
    let floor = floor.filter(|&floor| floor <= bounds.upper);
    bounds.lower = floor.into_iter().fold(bounds.lower, i32::max);
    let test = |bounds: &mut Bounds, target, budget| {
        show(*bounds);
        let bound = prover.test(position, target, budget, meter)?;
        bound.inspect(|&bound| bounds.tighten(target, bound));
        if bounds.lower > bounds.upper {
            // Only a book that was imported with a false score can contradict a search.
            bounds.lower = prover.first_bounds(position).lower;
        }
        Ok(bound.is_some())
    };
    // A short deadline keeps a search shallow, so the far ends of the range are cheap to rule out.
    let glance = |bounds: &mut Bounds, step: i32, budget| {
        let (mut winning, mut losing) = (true, true);
        while winning || losing {
            let target = bounds.upper + 1 - step;
            winning = winning && target > bounds.lower.max(1) && test(bounds, target, budget)?;
            let target = bounds.lower + step;
            losing = losing && target <= bounds.upper.min(-1) && test(bounds, target, budget)?;
        }
        Ok(())
    };
    if stage == Stage::Glance {
        return glance(bounds, GLANCE_STEP, GLANCE_NODES);
    }
    // With much room left, a search without a near deadline may never end although a quick win exists. So the two
    // take turns on growing budgets.
    let mut budget = if prover.first_bounds(position).upper > ROOMY { FIRST_TURN_NODES } else { u64::MAX };
    while bounds.exact().is_none() && (stage == Stage::Score || bounds.outcome().is_none()) {
        // The score is at the floor half of the time, and mostly within two of it.
        let climbs = floor.is_some() && stage == Stage::Score;
        if !test(bounds, if climbs { bounds.lower + 1 } else { bounds.next_target() }, budget)? {
            // The longer no quick win shows, the smaller its share.
            glance(bounds, GLANCE_STEP - 1, (budget / 8).min(budget / 64 + 2_000_000))?;
            budget = budget.saturating_mul(2);
        }
    }
    Ok(())
}
