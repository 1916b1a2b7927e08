//! What a solve would cost, from samples of its easier parts.
//!
//! Games are played from the position with good moves, and each is solved backwards from its end, in rounds with a
//! growing budget of nodes. Each time the budget doubles, the solves come about the same number of turns nearer to the
//! position. A straight line through the last rounds tells at what budget they would reach it.

use std::collections::HashMap;
use std::time::Duration;

use claimeven_core::game::Packed;
use claimeven_core::{Error, Position, Precision, Status, cause};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::graph;
use crate::engine::Engine;
use crate::limits::{Limits, Meter};
use crate::solver::heuristic_search::Judge;

const DEFAULT_TIME: Duration = Duration::from_secs(120);
/// The share of the limits in which the solve itself is tried.
const TRIAL: f64 = 0.15;
const GAMES: usize = 24;
/// A game's moves are the best of a search this deep, give or take this much of an evaluation.
const DEPTH: u32 = 4;
const NOISE: i32 = 200;
/// What a move loses of its evaluation for each earlier game that went the same way.
const SHUNNED: i32 = 150;
/// The nodes for each game in the first round, and the factor from one round to the next.
const FIRST_BUDGET: f64 = 1000.0;
const GROWTH: f64 = 1.5;
/// The last rounds, through which the line goes.
const FITTED_ROUNDS: usize = 10;
/// How far the line is likely to stray, in logarithms and as a share of the way that it is drawn out.
const STRAY: f64 = 0.12;
/// The standard deviations either way that hold nine in ten.
const NINETY: f64 = 1.645;

/// An estimate, and the interval in which the truth is expected nine times in ten.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }
}

/// What [`Engine::estimate_cost`] expects of a solve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The nodes, if the table is large enough for them.
    pub nodes: Estimate,
    /// The time for those at the rate of the samples, times the engine's threads.
    pub core_hours: Estimate,
    /// Whether the solve was so short that it was simply counted.
    pub is_measured: bool,
    /// The nodes that the estimate took.
    pub sampled_nodes: u64,
}

/// A game that is being solved backwards.
struct Sample {
    /// Its positions that are not solved yet, from the first.
    unsolved: Vec<Position>,
    nodes: u64,
    /// How many turns were unsolved after each round.
    distances: Vec<usize>,
}

impl Engine {
    /// Estimates the cost of [`Self::solve`], within `limits`, or in two minutes if they set no time or nodes. An
    /// engine with one thread and an empty table tells best. Fails for PopOut, and if the limits leave too few samples.
    pub fn estimate_cost(
        &self,
        position: &Position,
        precision: Precision,
        seed: u64,
        limits: &Limits,
    ) -> Result<Cost, Error> {
        if position.rules().is_cyclic() {
            return Err(cause::cyclic_cost(position.rules().name()));
        }
        let limits = if limits.has_budget() { limits.clone() } else { limits.clone().time(DEFAULT_TIME) };
        let (trial_limits, sample_limits) = (limits.share(TRIAL), limits.share(1.0 - TRIAL));
        let trial = self.begin(position, &trial_limits)?;
        let is_measured = trial.finish(self.proves(position, precision, &trial))?;
        let (tried, trial_time) = (trial.nodes(), trial.elapsed());
        let hours = |time: Duration| time.as_secs_f64() * self.threads() as f64 / 3600.0;
        if is_measured {
            let [nodes, core_hours] =
                [tried as f64, hours(trial_time)].map(|it| Estimate { value: it, low: it, high: it });
            return Ok(Cost { nodes, core_hours, is_measured, sampled_nodes: tried });
        }

        let (meter, random) = (self.meter(&sample_limits), &mut ChaCha8Rng::seed_from_u64(seed));
        let visits = &mut HashMap::new();
        let samples: Option<Vec<_>> = (0..GAMES).map(|_| self.sample(position, visits, random, &meter)).collect();
        let mut samples = samples.ok_or_else(cause::too_few_samples)?;
        let (played, playing_time) = (meter.nodes(), meter.elapsed());
        let rounds = meter.finish(self.solve_backwards(&mut samples, precision, &meter))?;
        let sampled_nodes = tried + meter.nodes();
        let nodes = if samples.iter().any(|sample| sample.unsolved.is_empty()) {
            let [low, high] = [tried.max(1), sampled_nodes].map(|nodes| nodes as f64);
            Estimate { value: (low * high).sqrt(), low, high }
        } else {
            extrapolate(&samples, rounds).ok_or_else(cause::too_few_samples)?.map(|it| it.max(tried as f64))
        };
        let rate = hours(trial_time + meter.elapsed() - playing_time) / (sampled_nodes - played).max(1) as f64;
        Ok(Cost { nodes, core_hours: nodes.map(|nodes| nodes * rate), is_measured, sampled_nodes })
    }

    /// Whether `position` is solved before `meter` stops the search.
    fn proves(&self, position: &Position, precision: Precision, meter: &Meter<'_>) -> bool {
        let is_over = matches!(position.status(), Status::Over(_));
        is_over || precision.report(self.bounds(position.state(), precision, meter)).exact().is_some()
    }

    /// Plays a game that keeps away from the positions to which earlier ones have paid `visits`, unless a limit is reached.
    fn sample(
        &self,
        root: &Position,
        visits: &mut HashMap<Packed, i32>,
        random: &mut ChaCha8Rng,
        meter: &Meter<'_>,
    ) -> Option<Sample> {
        let (mut unsolved, mut next) = (Vec::new(), Some(root.clone()));
        while let Some(position) = next {
            meter.check().ok()?;
            *visits.entry(graph::key(&position)).or_default() += 1;
            let guesses = self.backend().guess(&position, DEPTH, Judge::Network, meter);
            let moves = guesses.into_iter().filter_map(|(played, guess)| Some((position.play(played).ok()?, guess.0)));
            let mut merit = |after: &Position, guess: i32| {
                guess + random.random_range(0..NOISE) - SHUNNED * visits.get(&graph::key(after)).unwrap_or(&0)
            };
            next = moves.max_by_key(|(after, guess)| merit(after, *guess)).map(|(after, _)| after);
            unsolved.push(position);
        }
        Some(Sample { unsolved, nodes: 0, distances: Vec::new() })
    }

    /// Goes on until a limit is reached or a game is solved back to its start. Returns the rounds that were finished.
    fn solve_backwards(&self, samples: &mut [Sample], precision: Precision, meter: &Meter<'_>) -> usize {
        for round in 0.. {
            for sample in &mut *samples {
                let before = meter.nodes();
                meter.with_node_budget((budget(round) as u64).saturating_sub(sample.nodes), || {
                    while sample.unsolved.pop_if(|position| self.proves(position, precision, meter)).is_some() {}
                });
                sample.nodes += meter.nodes() - before;
                sample.distances.push(sample.unsolved.chunk_by(|one, other| one.status() == other.status()).count());
                if meter.check().is_err() || sample.unsolved.is_empty() {
                    return round;
                }
            }
        }
        0
    }
}

/// The nodes that each game has had by the end of a round.
fn budget(round: usize) -> f64 {
    FIRST_BUDGET * GROWTH.powi(round as i32)
}

/// The budget at which the samples would be solved to their start.
fn extrapolate(samples: &[Sample], rounds: usize) -> Option<Estimate> {
    let (first, middle) = (rounds.checked_sub(FITTED_ROUNDS)?, (FITTED_ROUNDS - 1) as f64 / 2.0);
    // By least squares: each game's distance in the middle of those rounds, and its gain in a round.
    let line = |sample: &Sample| {
        let points =
            || sample.distances[first..rounds].iter().zip(0..).map(|(&y, x)| (f64::from(x) - middle, y as f64));
        (mean(points().map(|(_, y)| y)), -mean(points().map(|(x, y)| x * y)) / mean(points().map(|(x, _)| x * x)))
    };
    let lines: Vec<_> = samples.iter().map(line).collect();
    let gain = Some(mean(lines.iter().map(|line| line.1))).filter(|&gain| gain > 0.0)?;
    let to_go = mean(lines.iter().map(|line| line.0)) / gain;
    let scatter = mean(lines.iter().map(|&(distance, own)| ((distance - to_go * own) / gain).powi(2)));
    let spread = NINETY * (scatter / (lines.len() - 1) as f64 + (STRAY * (to_go - middle)).powi(2)).sqrt();
    let estimate = Estimate { value: to_go, low: to_go - spread, high: to_go + spread };
    Some(estimate.map(|rounds| budget(first) * GROWTH.powf(middle + rounds))).filter(|it| it.high.is_finite())
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
