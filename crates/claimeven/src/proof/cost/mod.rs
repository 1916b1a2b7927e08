//! What a solve would cost, from samples of its easier parts.
//!
//! A [`Sample`] is work that leads up to the solve in many steps, each harder than the last. It is done in rounds with a
//! growing budget of nodes. Each doubling of the budget gains about equally many steps, so a straight line through the
//! last rounds tells roughly at what budget none would be left.

mod game;
mod ladder;
mod trend;

use std::time::Duration;

use claimeven_core::game::Scale;
use claimeven_core::{Error, Position, Precision, Status, cause};

use crate::engine::Engine;
use crate::limits::{Limits, Meter};
use ladder::Ladder;
pub use trend::Estimate;

const DEFAULT_TIME: Duration = Duration::from_secs(120);
/// The share of the limits in which the solve itself is tried.
const TRIAL: f64 = 0.15;

/// What [`Engine::estimate_cost`] expects of a solve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The nodes, if the memory is large enough for them.
    pub nodes: Estimate,
    /// The time for those at the rate of the samples, times the engine's threads.
    pub core_hours: Estimate,
    /// Whether the solve was so short that it was simply counted.
    pub is_measured: bool,
    /// The nodes that the estimate took.
    pub sampled_nodes: u64,
}

trait Sample {
    /// Goes on until it is done, or has taken so many `nodes` in all. Returns the steps that are left.
    fn advance(&mut self, engine: &Engine, nodes: u64, meter: &Meter<'_>) -> u32;
}

impl Engine {
    /// Estimates the cost of [`Self::solve`], within `limits`, or in two minutes if they set no time or nodes. An
    /// engine with one thread and an empty table tells best. Fails for PopOut, and if the limits leave too few samples.
    pub fn estimate_cost(&self, position: &Position, precision: Precision, limits: &Limits) -> Result<Cost, Error> {
        if position.rules().is_cyclic() {
            return Err(cause::cyclic_cost(position.rules().name()));
        }
        let limits = if limits.has_budget() { limits.clone() } else { limits.clone().time(DEFAULT_TIME) };
        let (trial_limits, sample_limits) = (limits.share(TRIAL), limits.share(1.0 - TRIAL));
        let trial = self.begin(position, &trial_limits)?;
        let is_measured = trial.finish(proves(self, position, precision, &trial))?;
        let (tried, trial_time) = (trial.nodes(), trial.elapsed());
        let hours = |time: Duration| time.as_secs_f64() * self.threads() as f64 / 3600.0;
        if is_measured {
            let (nodes, core_hours) = (Estimate::exactly(tried as f64), Estimate::exactly(hours(trial_time)));
            return Ok(Cost { nodes, core_hours, is_measured, sampled_nodes: tried });
        }

        let meter = self.meter(&sample_limits);
        let samples = if position.rules().scale() == Scale::Margin {
            vec![Box::new(Ladder::new(self, position, precision)) as _]
        } else {
            game::play(self, position, precision, &meter).ok_or_else(cause::too_few_samples)?
        };
        let (prepared, preparing_time) = (meter.nodes(), meter.elapsed());
        let steps_left = meter.finish(self.in_rounds(samples, &meter))?;
        let sampled_nodes = tried + meter.nodes();
        let nodes = match steps_left {
            Some(steps) => {
                trend::extrapolate(&steps).ok_or_else(cause::too_few_samples)?.map(|it| it.max(tried as f64))
            }
            None => Estimate::between(tried.max(1) as f64, sampled_nodes as f64),
        };
        let rate = hours(trial_time + meter.elapsed() - preparing_time) / (sampled_nodes - prepared).max(1) as f64;
        Ok(Cost { nodes, core_hours: nodes.map(|nodes| nodes * rate), is_measured, sampled_nodes })
    }

    /// The steps that each sample had left after each round, until a limit was reached. `None` if one came to its end.
    fn in_rounds(&self, mut samples: Vec<Box<dyn Sample>>, meter: &Meter<'_>) -> Option<Vec<Vec<u32>>> {
        let mut rounds = Vec::new();
        loop {
            let nodes = trend::budget(rounds.len() as f64) as u64;
            let steps = samples.iter_mut().map(|sample| Some(sample.advance(self, nodes, meter)).filter(|&it| it > 0));
            let steps = steps.collect::<Option<_>>()?;
            if meter.check().is_err() {
                return Some(rounds);
            }
            rounds.push(steps);
        }
    }
}

/// Whether `position` is solved before `meter` stops the search.
fn proves(engine: &Engine, position: &Position, precision: Precision, meter: &Meter<'_>) -> bool {
    let is_over = matches!(position.status(), Status::Over(_));
    is_over || precision.report(engine.bounds(position.state(), precision, meter)).exact().is_some()
}

/// Runs `work` until it has brought the nodes that it has `spent` up to `nodes`.
fn spend(spent: &mut u64, nodes: u64, meter: &Meter<'_>, work: impl FnOnce()) {
    let before = meter.nodes();
    meter.with_node_budget(nodes.saturating_sub(*spent), work);
    *spent += meter.nodes() - before;
}
