//! Limits on a question's time and nodes, and the reports of its progress.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use claimeven_core::{Bounds, Error, Move};
use serde::Serialize;

use crate::platform::clock::Clock;

/// The most time and nodes that a proof sets aside for an estimate.
const LONGEST_ESTIMATE: Duration = Duration::from_secs(5);
pub(crate) const ESTIMATE_NODES: u64 = 4_000_000;
/// The most nodes for a [first try](Meter::first_try).
const FIRST_TRY_NODES: u64 = 100_000_000;

/// A switch that stops work from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops all work that was given this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// How far a piece of work has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is proven so far about the score, for the side to move. Counting has none.
    pub bounds: Option<Bounds>,
    /// The jobs of a resumable solve.
    pub jobs: Option<Tally>,
    /// In an analysis, once a move is proven best: that move and the rest of its turn. Empty until then.
    pub turn: Vec<Move>,
    /// The positions visited.
    pub nodes: u64,
    /// The time since the work began.
    pub elapsed: Duration,
    /// Whether a limit on time or nodes will end the work. Without one, a hard position may never be done.
    pub has_limit: bool,
}

/// How far a [resumable solve](crate::proof::Proof) has come, earlier runs included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The jobs that answered their question.
    pub proven: u64,
    /// The jobs that ran out of nodes.
    pub split: u64,
    /// The jobs of this run that were stopped before their end, mostly because they were no longer needed.
    pub stopped: u64,
    /// The jobs that are running or waiting. More appear as jobs are split.
    pub open: u64,
    /// The nodes of all those that have ended.
    pub nodes: u64,
    /// The journal's lines that were damaged, and passed over.
    pub damaged: u64,
}

type ProgressCallback = dyn Fn(&Progress) + Send + Sync;

/// When to give up on one question. The default never does.
#[derive(Clone, Default)]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
    cancel: Option<Cancel>,
    report: Option<Arc<ProgressCallback>>,
}

impl Limits {
    /// No limit.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops after this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops after about this many nodes. On one thread that is repeatable, unlike a time.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// [`Self::time`], for a limit that may not be set.
    #[must_use]
    pub fn time_if_any(self, time: Option<Duration>) -> Self {
        Self { time: time.or(self.time), ..self }
    }

    /// [`Self::nodes`], for a limit that may not be set.
    #[must_use]
    pub fn nodes_if_any(self, nodes: Option<u64>) -> Self {
        Self { nodes: nodes.or(self.nodes), ..self }
    }

    /// Stops when `cancel` is switched.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Calls `report` about ten times a second, from any of the working threads.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { report: Some(Arc::new(report)), ..self }
    }

    /// The time limit, if there is one.
    pub fn time_allowed(&self) -> Option<Duration> {
        self.time
    }

    /// Whether the switch given to [`Self::cancel`] has been switched.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// These limits, less the time that is `spent`.
    pub(crate) fn rest_after(&self, spent: Duration) -> Self {
        Self { time: self.time.map(|time| time.saturating_sub(spent)), ..self.clone() }
    }

    /// Whether they leave no time, or are cancelled.
    pub(crate) fn are_reached(&self) -> bool {
        self.is_cancelled() || self.time == Some(Duration::ZERO)
    }

    /// These limits, with no more than `nodes`.
    pub(crate) fn at_most_nodes(&self, nodes: u64) -> Self {
        self.clone().nodes(self.nodes.map_or(nodes, |own| own.min(nodes)))
    }

    /// These limits, with this `share` of their time and nodes.
    pub(crate) fn share(&self, share: f64) -> Self {
        let time = self.time.map(|time| time.mul_f64(share));
        Self { time, nodes: self.nodes.map(|nodes| (nodes as f64 * share) as u64), ..self.clone() }
    }

    /// These limits, with each report of progress passed through `amend` first.
    pub(crate) fn amending_progress(&self, amend: impl Fn(Progress) -> Progress + Send + Sync + 'static) -> Self {
        match self.report.clone() {
            Some(report) => self.clone().on_progress(move |progress| report(&amend(progress.clone()))),
            None => self.clone(),
        }
    }

    /// These limits, without their time.
    pub(crate) fn untimed(&self) -> Self {
        Self { time: None, ..self.clone() }
    }

    /// Whether there is a limit on time or nodes, so that the work may end unfinished.
    pub(crate) fn has_budget(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Limits");
        fields.field("time", &self.time).field("nodes", &self.nodes).field("cancel", &self.cancel);
        fields.finish_non_exhaustive()
    }
}

/// A limit was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Why a solver's work ended early.
#[derive(Debug, PartialEq)]
pub(crate) enum Halt {
    /// A limit was reached. What was proven until then stands.
    Stopped,
    /// Two sources contradict each other, so the question has no answer.
    Failed(Error),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of `work`, or `None` if a limit stopped it. Only a failure is an error.
pub(crate) fn unless_stopped<T>(work: Result<T, Halt>) -> Result<Option<T>, Error> {
    match work {
        Ok(result) => Ok(Some(result)),
        Err(Halt::Stopped) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// The parts of [`Progress`] that the work itself sets.
#[derive(Clone, Default)]
struct Shown {
    bounds: Option<Bounds>,
    turn: Vec<Move>,
}

/// How likely a proof is to end within a short time limit. Each number is the eighths of that limit which are kept for
/// an estimate.
#[derive(Clone, Copy)]
pub(crate) enum ProofOutlook {
    Promising = 1,
    Uncertain = 4,
    OutOfReach = 7,
}

/// Measures one question against its limits. Every thread that works on the question reports here.
pub(crate) struct Meter<'a> {
    limits: &'a Limits,
    clock: Clock,
    start: Duration,
    nodes: AtomicU64,
    /// The tenth of a second in which progress was last reported.
    reported: AtomicU64,
    /// While a proof runs: the eighths of the time limit that are set aside for an estimate.
    reserved_eighths: AtomicU32,
    /// The count of nodes at which the present [budget](Self::with_node_budget) is used up.
    budget_end: AtomicU64,
    is_first_try: AtomicBool,
    shown: Mutex<Shown>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits, clock: Clock) -> Self {
        Self {
            limits,
            clock,
            start: clock(),
            nodes: 0.into(),
            reported: 0.into(),
            reserved_eighths: 0.into(),
            budget_end: u64::MAX.into(),
            is_first_try: false.into(),
            shown: Mutex::default(),
        }
    }

    pub fn limits(&self) -> &Limits {
        self.limits
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        (self.clock)().saturating_sub(self.start)
    }

    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Runs a proof, and stops it early enough to leave time for an estimate. Under a short limit the `outlook` decides
    /// how much. Under a long one it is a few seconds at most.
    pub fn reserving_for_estimate<T>(&self, outlook: ProofOutlook, proof: impl FnOnce() -> T) -> T {
        self.reserved_eighths.store(outlook as u32, Relaxed);
        let result = proof();
        self.reserved_eighths.store(0, Relaxed);
        result
    }

    /// Runs `work` at the start of a question, and stops it after two thirds of the limits, so that there is room for
    /// other work if it fails. Without limits it is stopped after a fixed number of nodes.
    pub fn first_try<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_first_try.store(true, Relaxed);
        let result = work();
        self.is_first_try.store(false, Relaxed);
        result
    }

    /// A new meter with the same clock, for other work under `limits` of its own.
    pub fn with_limits<'b>(&self, limits: &'b Limits) -> Meter<'b> {
        Meter::new(limits, self.clock)
    }

    /// Sets the bounds that progress shows.
    pub fn show(&self, bounds: Bounds) {
        if let (Some(_), Ok(mut shown)) = (&self.limits.report, self.shown.lock()) {
            shown.bounds = Some(bounds);
        }
    }

    pub fn show_turn(&self, turn: impl Iterator<Item = Move>) {
        if let (Some(_), Ok(mut shown)) = (&self.limits.report, self.shown.lock()) {
            shown.turn = turn.collect();
        }
    }

    /// Runs `work`, which is stopped after `nodes` more.
    pub fn with_node_budget<T>(&self, nodes: u64, work: impl FnOnce() -> T) -> T {
        self.budget_end.store(self.nodes().saturating_add(nodes), Relaxed);
        let result = work();
        self.budget_end.store(u64::MAX, Relaxed);
        result
    }

    /// Reports progress if that is due, and fails if a limit is reached.
    pub fn check(&self) -> Result<(), Stopped> {
        let Limits { time, report, .. } = self.limits;
        let elapsed = if time.is_some() || report.is_some() { self.elapsed() } else { Duration::ZERO };
        let tenth = (elapsed.as_millis() / 100) as u64;
        if let Some(report) = report
            && self.reported.load(Relaxed) < tenth
            && self.reported.fetch_max(tenth, Relaxed) < tenth
        {
            let Shown { bounds, turn } = self.shown.lock().map(|shown| shown.clone()).unwrap_or_default();
            let has_limit = self.limits.has_budget();
            report(&Progress { bounds, jobs: None, turn, nodes: self.nodes(), elapsed, has_limit });
        }
        let spent = time.is_some_and(|time| elapsed >= self.usable_time(time)) || self.nodes() >= self.usable_nodes();
        if spent || self.limits.is_cancelled() { Err(Stopped) } else { Ok(()) }
    }

    /// How much of the question's `time` the present part of the work may reach.
    fn usable_time(&self, time: Duration) -> Duration {
        let reserved = time / 8 * self.reserved_eighths.load(Relaxed);
        let usable = time - reserved.min(Duration::from_millis(500) + time / 20).min(LONGEST_ESTIMATE);
        if self.is_first_try.load(Relaxed) { usable / 3 * 2 } else { usable }
    }

    /// The count of nodes at which the present part of the work stops.
    fn usable_nodes(&self) -> u64 {
        let mut usable = self.limits.nodes.unwrap_or(u64::MAX);
        if self.reserved_eighths.load(Relaxed) > 0 {
            usable -= (usable / 4).min(ESTIMATE_NODES);
        }
        if self.is_first_try.load(Relaxed) {
            usable = (usable / 3 * 2).min(FIRST_TRY_NODES);
        }
        usable.min(self.budget_end.load(Relaxed))
    }
}
