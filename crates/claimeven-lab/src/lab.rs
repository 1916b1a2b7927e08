//! What every experiment works with: limits, threads, and positions from realistic games.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use claimeven::eval::Heuristic;
use claimeven::search::{Algorithm, Report, Search};
use claimeven::{Cancel, Error, ErrorKind, Limits, Options, Position, Rules, cause};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plan::Plan;
use crate::results::Results;

/// The share of random moves in a realistic game.
const SLIPS: f64 = 0.25;
const LONGEST_GAME: usize = 200;

/// Why an experiment has no result.
#[derive(Debug)]
pub enum Halt {
    /// It makes no sense for this game, for this reason.
    Unfit(String),
    /// The time ran out, or the run was cancelled.
    Stopped,
    /// Something else went wrong.
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        if error.kind() == ErrorKind::Stopped { Self::Stopped } else { Self::Failed(error) }
    }
}

/// The settings of a run, and the tools that its experiments share.
#[derive(Clone)]
pub struct Lab {
    /// What the user has chosen. Its threads, memory and book are only recorded: those of the options count.
    pub plan: Plan,
    /// [Your own](Heuristic::custom) heuristics, which the plan can then name.
    pub own_heuristics: Vec<Heuristic>,
    /// The longest for all experiments together, counted from [`Self::new`].
    pub time: Option<Duration>,
    /// Stops the experiment under way.
    pub cancel: Cancel,
    /// Is called with a description of each step.
    pub on_step: Arc<dyn Fn(&str) + Send + Sync>,
    /// Is given the results so far whenever an experiment has finished a part of its work.
    pub on_part: Arc<dyn Fn(Results) + Send + Sync>,
    /// For an engine, with half of the memory.
    pub(crate) options: Options,
    /// The other half, for searches and training.
    pub(crate) spare_bytes: u64,
    pub(crate) threads: usize,
    pub(crate) start: Instant,
}

impl Lab {
    /// A full run with seed 0 and no limit, on the threads and the memory of `options`.
    pub fn new(options: Options) -> Result<Self, Error> {
        options.check()?;
        let (threads, (options, spare_bytes)) = (options.thread_count()?, options.split_memory(0.5)?);
        Ok(Self {
            plan: Plan::default(),
            own_heuristics: Vec::new(),
            time: None,
            cancel: Cancel::new(),
            on_step: Arc::new(|_| {}),
            on_part: Arc::new(|_| {}),
            options,
            spare_bytes,
            threads,
            start: Instant::now(),
        })
    }

    /// A size for the full run, or for the quick one.
    pub(crate) fn size<T>(&self, full: T, quick: T) -> T {
        if self.plan.quick { quick } else { full }
    }

    /// How many positions to draw: as the plan says, or else for the full run or the quick one.
    pub(crate) fn count(&self, full: usize, quick: usize) -> usize {
        self.plan.count.map_or(self.size(full, quick), |count| count as usize)
    }

    /// Takes the `measure` of each of the `parts`, and makes `results` of all the measurements so far after each.
    pub(crate) fn in_parts<P, M>(
        &self,
        parts: impl IntoIterator<Item = P>,
        mut measure: impl FnMut(P) -> Result<M, Halt>,
        results: impl Fn(&[M]) -> Results,
    ) -> Result<Results, Halt> {
        let mut measured = Vec::new();
        for part in parts {
            if !measured.is_empty() {
                (self.on_part)(results(&measured));
            }
            measured.push(measure(part)?);
        }
        Ok(results(&measured))
    }

    pub(crate) fn show(&self, step: impl std::fmt::Display) {
        (self.on_step)(&step.to_string());
    }

    /// Limits with the cancel switch, and what is left of the time.
    pub(crate) fn limits(&self) -> Limits {
        let left = self.time.map(|time| time.saturating_sub(self.start.elapsed()));
        Limits::none().cancel(self.cancel.clone()).time_if_any(left)
    }

    /// Fails once the limits are reached, since a search that they cut short is no measurement.
    pub(crate) fn check(&self) -> Result<(), Halt> {
        let is_late = self.time.is_some_and(|time| self.start.elapsed() >= time);
        if is_late || self.cancel.is_cancelled() { Err(Halt::Stopped) } else { Ok(()) }
    }

    pub(crate) fn search(&self, search: Search, position: &Position) -> Result<Report, Halt> {
        self.search_within(search.memory(self.spare_bytes / self.threads as u64), position, &self.limits())
    }

    pub(crate) fn search_within(&self, search: Search, position: &Position, limits: &Limits) -> Result<Report, Halt> {
        let report = search.seed(self.plan.seed).run(position, limits)?;
        self.check().map(|()| report)
    }

    /// Runs `work` on each item, over all the threads. It is not for anything that is timed.
    pub(crate) fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R, Halt> + Sync,
    ) -> Result<Vec<R>, Halt> {
        let mut results = Vec::new();
        claimeven::spread(self.threads, items.iter(), work, |result| {
            let flow = if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            results.push(result);
            flow
        });
        results.into_iter().collect()
    }

    /// The plan's positions. None is a finished game.
    pub(crate) fn own_positions(&self, rules: &Rules) -> Result<Vec<Position>, Error> {
        let read = |text: &String| {
            let ongoing = |position: Position| {
                if position.legal_moves().is_empty() { Err(cause::game_over()) } else { Ok(position) }
            };
            rules.position(text).and_then(ongoing).map_err(|error| cause::in_position(text, error))
        };
        self.plan.positions.iter().map(read).collect()
    }

    /// Where the positions come from, to follow their number.
    pub(crate) fn origin(&self) -> &'static str {
        if self.plan.positions.is_empty() { "from the middle of realistic games" } else { "that the plan lists" }
    }

    /// The plan's positions, or else up to `count` different ones, each from the middle of its own game, in which two
    /// plies decide nothing.
    pub(crate) fn positions(&self, rules: &Rules, count: usize) -> Result<Vec<Position>, Halt> {
        if !self.plan.positions.is_empty() {
            return Ok(self.own_positions(rules)?);
        }
        let mut seen = HashSet::new();
        let (mut random, mut positions) = (ChaCha8Rng::seed_from_u64(self.plan.seed), Vec::<Position>::new());
        for _ in 0..4 * count + 20 {
            let game = self.game(rules, &mut random)?;
            let length = game.history().len();
            let position = game.truncated(random.random_range(length / 4..=length * 2 / 3));
            self.show(format_args!("drawing position {} of {count}", positions.len() + 1));
            let is_new = seen.insert((position.diagram(), position.status()));
            if is_new && self.search(Search::new(Algorithm::AlphaBeta).depth(2), &position)?.outcome.is_none() {
                positions.push(position);
            }
            if positions.len() == count {
                break;
            }
        }
        if positions.is_empty() { Err(Halt::Unfit(format!("{rules} is over too soon"))) } else { Ok(positions) }
    }

    /// Both sides look a few plies ahead. Unless that shows them how the game ends, they sometimes move at random.
    fn game(&self, rules: &Rules, random: &mut ChaCha8Rng) -> Result<Position, Halt> {
        let mut position = rules.start();
        while position.history().len() < LONGEST_GAME {
            let moves = position.legal_moves();
            let Some(&any) = moves.choose(random) else { break };
            let search = Search::new(Algorithm::AlphaBeta).depth(if moves.len() > 20 { 1 } else { 3 });
            let report = self.search(search, &position)?;
            let is_calm = report.moves.iter().all(|entry| entry.outcome.is_none());
            position =
                position.play(if is_calm && random.random_bool(SLIPS) { any } else { report.best.unwrap_or(any) })?;
        }
        Ok(position)
    }
}

/// The greatest depth, up to `most`, at which minimax visits no more than about `nodes` from `positions`.
pub fn affordable_depth(positions: &[Position], nodes: f64, most: u32) -> u32 {
    let branching = mean(positions.iter().map(|position| position.legal_moves().len() as f64)).max(2.0);
    (nodes.log(branching) as u32).clamp(1, most)
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    if count == 0.0 { 0.0 } else { sum / count }
}
