//! Estimates what a solve would cost. It solves a series of ever harder samples that lead up to the position. Each is
//! harder than the last by about the same factor, so the affordable ones can be extrapolated to the position itself.

mod deals;
mod game;
mod trend;

use std::time::Duration;

use claimeven_core::{Error, Position, Precision, Status, cause};

use crate::engine::Engine;
use crate::limits::{Limits, Meter};
pub use trend::Estimate;

const DEFAULT_TIME: Duration = Duration::from_secs(120);
/// The share of the limits that is spent on trying the solve itself. In Kalah it is small, because a long trial would
/// build a database that makes the samples look cheap.
const TRIAL: f64 = 0.15;
const TRIAL_BEFORE_DEALS: f64 = 0.01;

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

impl Engine {
    /// Estimates the cost of [`Self::solve`], within `limits`, or in two minutes if they set no time or nodes. An
    /// engine with one thread and an empty table tells best. Fails for PopOut, and if the limits leave too few samples.
    pub fn estimate_cost(&self, position: &Position, precision: Precision, limits: &Limits) -> Result<Cost, Error> {
        if position.rules().is_cyclic() {
            return Err(cause::cyclic_cost(position.rules().name()));
        }
        let limits = if limits.has_budget() { limits.clone() } else { limits.clone().time(DEFAULT_TIME) };
        let deals = deals::thinned(position);
        let share = if deals.is_some() { TRIAL_BEFORE_DEALS } else { TRIAL };
        let (trial_limits, sample_limits) = (limits.share(share), limits.share(1.0 - share));
        let trial = self.begin(position, &trial_limits)?;
        let is_measured = proves(self, position, precision, &trial)?;
        let (tried, trial_time) = (trial.nodes(), trial.elapsed());
        let hours = |time: Duration| time.as_secs_f64() * self.threads() as f64 / 3600.0;
        if is_measured {
            let (nodes, core_hours) = (Estimate::exactly(tried as f64), Estimate::exactly(hours(trial_time)));
            return Ok(Cost { nodes, core_hours, is_measured, sampled_nodes: tried });
        }

        let meter = self.meter(&sample_limits);
        let games = if deals.is_none() { game::play(self, position, &meter) } else { None };
        let (prepared, preparing_time) = (meter.nodes(), meter.elapsed());
        let nodes = match deals {
            Some(deals) => deals::price(self, &deals, precision, &meter)?,
            None => games.map(|games| game::price(self, games, precision, tried, &meter)).transpose()?.flatten(),
        };
        let nodes = nodes.ok_or_else(cause::too_few_samples)?.map(|nodes| nodes.max(tried as f64));
        let sampled_nodes = tried + meter.nodes();
        let rate = hours(trial_time + meter.elapsed() - preparing_time) / (sampled_nodes - prepared).max(1) as f64;
        Ok(Cost { nodes, core_hours: nodes.map(|nodes| nodes * rate), is_measured, sampled_nodes })
    }
}

/// Whether `position` is solved before `meter` stops the search.
fn proves(engine: &Engine, position: &Position, precision: Precision, meter: &Meter<'_>) -> Result<bool, Error> {
    let is_over = matches!(position.status(), Status::Over(_));
    Ok(is_over || precision.report(engine.bounds(position.state(), precision, meter)?).exact().is_some())
}
