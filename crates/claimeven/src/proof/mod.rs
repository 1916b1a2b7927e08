//! Solves that outlast a sitting or a machine.
//!
//! A [`Proof`] splits one question into [`Job`]s, each small enough to lose: is this position's score at least so much,
//! within so many nodes? A job that runs out of nodes is split into its position's moves. Every result goes into a
//! journal, from which the proof goes on after any kind of stop. [`Engine::solve_resumably`] does all that on one
//! machine, and [`Engine::estimate_cost`] tells beforehand how long it may take. To use many machines, hand out the jobs
//! yourself:
//!
//! ```
//! use claimeven::proof::Proof;
//! use claimeven::{Engine, Limits, Options, Precision, Rules};
//!
//! let rules: Rules = "connect4:6x4".parse()?;
//! let engine = Engine::new(&rules, Options::default())?;
//! let mut proof = Proof::new(&engine, &rules.start(), Precision::Exact)?.job_nodes(5000);
//! let mut last = None;
//! while let Some(job) = proof.next_job(&engine, last.as_ref()) {
//!     // This part may run anywhere.
//!     let finding = engine.work(&job, &Limits::none())?;
//!     proof.record(&job, finding)?;
//!     last = Some(job);
//! }
//! assert_eq!(proof.solution(&engine)?.value.score(), Some(-1));
//! # Ok::<(), claimeven::Error>(())
//! ```

mod audit;
mod bookmark;
mod budgets;
mod cost;
mod fingerprint;
mod goals;
mod graph;
mod job;
mod journal;
mod journaled;
mod lemmas;
mod memory;
mod queue;
mod schedule;
mod simulation;
mod tasks;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use claimeven_core::{Bounds, Error, Position, Precision, Status, cause};

use crate::engine::{Engine, Solution};
pub use crate::limits::Tally;
use crate::limits::{Limits, Progress, ProofOutlook};
use crate::solver::Role;
pub use audit::Audit;
pub(crate) use bookmark::Bookmark;
use budgets::Budgets;
pub use cost::{Cost, Estimate};
pub use fingerprint::fingerprint;
use goals::Goals;
use graph::{NodeQuestion, Origin, ProofGraph};
pub use job::{Finding, Job};
use journal::{Journal, JournalRecord};
pub(crate) use journaled::Journaled;
use lemmas::Lemmas;
pub(crate) use memory::MemorySplit;
use queue::Queue;
use schedule::Schedule;
pub use simulation::Simulation;
use tasks::ProofTasks;

/// The most nodes that go into a guess at the root's score.
const GUESS_NODES: u64 = 100_000;
/// The jobs for the root's target after next have their need scaled by this, since they get cheaper once the next
/// target is settled.
const LATER_TARGET: f64 = 0.1;

/// The state of one long solve. Each method that takes an engine needs one for the same rules.
#[derive(Debug)]
pub struct Proof {
    root: Position,
    precision: Precision,
    budgets: Budgets,
    /// Chosen when the first job is asked for.
    goals: Option<Goals>,
    graph: ProofGraph,
    tasks: ProofTasks,
    queue: Queue,
    lemmas: Lemmas,
    journal: Option<Journal>,
    tally: Tally,
}

impl Proof {
    /// A proof that keeps no journal. Fails for PopOut, whose cycles a proof graph cannot hold.
    pub fn new(engine: &Engine, position: &Position, precision: Precision) -> Result<Self, Error> {
        position.check_rules(engine.rules())?;
        if position.rules().is_cyclic() {
            let name = position.rules().name();
            return Err(cause::cyclic_checkpoint(name));
        }
        Ok(Self {
            root: position.clone(),
            precision,
            budgets: Budgets::default(),
            goals: None,
            graph: ProofGraph::new(engine, position),
            tasks: ProofTasks::default(),
            queue: Queue::default(),
            lemmas: Lemmas::default(),
            journal: None,
            tally: Tally::default(),
        })
    }

    /// A proof that goes on from the journal at `path`, or starts one there. A file for other rules or another
    /// position, or one that another proof has open, is refused and left untouched.
    pub fn open(
        engine: &Engine,
        position: &Position,
        precision: Precision,
        path: impl AsRef<Path>,
    ) -> Result<Self, Error> {
        let mut proof = Self::new(engine, position, precision)?;
        let journal = Journal::open(path.as_ref(), position, |line, record| match record {
            Some(record) => proof.take_in(engine, &record, line),
            None => {
                proof.tally.damaged += 1;
                Ok(())
            }
        })?;
        proof.journal = Some(journal);
        proof.tasks.link(&mut proof.graph, engine);
        proof.check().map(|()| proof)
    }

    /// Gives no job more than this many nodes. The default is 30 million.
    #[must_use]
    pub fn job_nodes(self, nodes: u64) -> Self {
        Self { budgets: Budgets { most: nodes.max(1), ..self.budgets }, ..self }
    }

    /// What is proven so far about the score, as [`Value::bounds`](crate::Value::bounds) has it.
    pub fn bounds(&self) -> Bounds {
        let bounds = self.precision.report(self.raw_bounds());
        if self.root.rules().has_scores() { bounds } else { bounds.signs() }
    }

    /// Whether the question is answered, or results have contradicted each other so that it cannot be.
    pub fn is_done(&self) -> bool {
        let is_over = matches!(self.root.status(), Status::Over(_));
        is_over || self.graph.check().is_err() || self.precision.report(self.raw_bounds()).exact().is_some()
    }

    /// The counts of jobs and nodes.
    pub fn tally(&mut self, engine: &Engine) -> Tally {
        if self.queue.has_changed() {
            self.schedule(engine);
        }
        Tally { open: self.queue.open() as u64, ..self.tally }
    }

    /// The job that is likeliest to be needed, unless all that are likely enough are running. A worker should pass the
    /// `last` job that it was given. It then gets a related one if it can, for which its table is warm, and only the
    /// results of other workers that it has not had yet.
    pub fn next_job(&mut self, engine: &Engine, last: Option<&Job>) -> Option<Job> {
        let mut job = self.next_question(engine, last.map(Job::position))?;
        job.briefing = Some(self.lemmas.briefing(last.and_then(|last| last.briefing.as_ref()), self.usual_budget()));
        Some(job)
    }

    /// Whether the proof may still need a job that is out. If not, stop it, and record what it has found.
    pub fn is_needed(&self, job: &Job) -> bool {
        let task = self.question(job).filter(|&it| self.graph.answer(it).is_none()).and_then(|it| self.tasks.find(it));
        !self.is_done() && task.is_some_and(|task| self.queue.is_reached(task))
    }

    /// Takes in what a job found, and writes it to the journal. A job that is no longer needed may still be recorded.
    /// A finding that contradicts the rules, the book or other results is an error, and is not written.
    pub fn record(&mut self, job: &Job, finding: Finding) -> Result<(), Error> {
        let question = self.question(job).ok_or_else(cause::foreign_job)?;
        self.queue.end(self.tasks.find(question));
        let threshold = question.1 + job.position().state().lead();
        let nodes = finding.nodes();
        if [finding.raw.lower, finding.raw.upper].into_iter().any(|bound| i16::try_from(bound).is_err()) {
            return Err(cause::empty_finding(job.position().to_string()));
        }
        self.lemmas.add(finding.lemmas);
        // A job that was stopped has shown nothing about its size.
        if finding.raw.settles(threshold).is_none() && job.nodes().is_none_or(|budget| nodes < budget) {
            self.tally.stopped += 1;
            self.tally.nodes = self.tally.nodes.saturating_add(nodes);
            return Ok(());
        }
        let record = JournalRecord { position: job.position().clone(), threshold, bounds: finding.raw, nodes };
        self.apply(question.0, &record, Origin::Job).map_err(|error| self.placed(error))?;
        self.journal.as_mut().map_or(Ok(()), |journal| journal.append(&record))
    }

    /// Takes back a job that will not be finished, so that it can be handed out again.
    pub fn release(&mut self, job: &Job) {
        self.queue.end(self.question(job).and_then(|question| self.tasks.find(question)));
    }

    /// The nodes on the longest chain of recorded jobs, of which each came from splitting the one before. No number of
    /// workers finishes in less.
    pub fn longest_chain(&mut self, engine: &Engine) -> u64 {
        self.tasks.link(&mut self.graph, engine);
        self.tasks.longest_chain()
    }

    /// The answer so far. Its nodes are those of all recorded jobs. Fails if their results contradict each other.
    pub fn solution(&self, engine: &Engine) -> Result<Solution, Error> {
        self.check()?;
        let limits = Limits::none().nodes(0);
        let solution =
            engine.conclude(&self.root, self.raw_bounds(), self.precision, &engine.begin(&self.root, &limits)?);
        Ok(Solution { nodes: self.tally.nodes, ..solution })
    }

    /// Fails if any results have contradicted each other.
    fn check(&self) -> Result<(), Error> {
        self.graph.check().map_err(|error| self.placed(error))
    }

    /// `error`, with the name of the journal whose lines it may point at.
    fn placed(&self, error: Error) -> Error {
        self.journal.as_ref().map_or(error.clone(), |journal| cause::in_file(journal.path(), error))
    }

    fn raw_bounds(&self) -> Bounds {
        self.graph.node(graph::ROOT).bounds.plus(self.root.state().lead())
    }

    fn usual_budget(&self) -> u64 {
        self.budgets.usual(self.tally.nodes, self.queue.workers())
    }

    /// The next job, with no lemmas.
    fn next_question(&mut self, engine: &Engine, last: Option<&Position>) -> Option<Job> {
        loop {
            if self.queue.is_stale() {
                self.schedule(engine);
            }
            let (graph, tasks) = (&self.graph, &self.tasks);
            let position = |task| &graph.node(tasks.get(task).question.0).position;
            let leaf = if self.is_done() { None } else { self.queue.take(last, position) }?;
            let question = tasks.get(leaf.task).question;
            if graph.answer(question).is_none() {
                let position = position(leaf.task);
                let nodes = budgets::halved(self.usual_budget(), leaf.first_moves);
                return Some(Job::new(position, Some(question.1 + position.state().lead()), Some(nodes)));
            }
            self.queue.end(Some(leaf.task));
        }
    }

    /// Ranks the open questions afresh. Those for the root's next target compete with those for the one after it.
    fn schedule(&mut self, engine: &Engine) {
        self.tasks.link(&mut self.graph, engine);
        if self.is_done() {
            return self.queue.replace(Vec::new(), Vec::new());
        }
        let guess = || Goals::new(engine, &self.root, self.precision, self.budgets.most.min(GUESS_NODES));
        let goals = self.goals.unwrap_or_else(guess);
        let bounds = self.raw_bounds();
        let lead = self.root.state().lead();
        self.goals = Some(goals);
        let next = |bounds| goals.target(bounds, self.tasks.root_targets().iter().map(|target| target + lead));
        let Some(target) = next(bounds) else { return };
        let later = [true, false].map(|is_reached| next(goals.after(bounds, target, is_reached)));
        let mut task = |target: i32| self.tasks.insert(&self.graph, engine, (graph::ROOT, target - lead));
        let (first, later) = (task(target), later.map(|target| target.map(&mut task)));
        let mut schedule = Schedule::new(&self.graph, &self.tasks);
        let reached = schedule.add_goal(first, 1.0);
        for (task, need) in later.into_iter().zip([reached, 1.0 - reached]) {
            if let Some(task) = task {
                schedule.add_goal(task, need * LATER_TARGET);
            }
        }
        let (leaves, reached) = schedule.finish();
        self.queue.replace(leaves, reached);
    }

    fn question(&self, job: &Job) -> Option<NodeQuestion> {
        let position = Some(job.position()).filter(|position| position.rules() == self.root.rules())?;
        Some((self.graph.find(position)?, job.threshold()? - position.state().lead()))
    }

    fn take_in(&mut self, engine: &Engine, record: &JournalRecord, line: u64) -> Result<(), Error> {
        let node = self.graph.insert(engine, &record.position);
        self.apply(node, record, Origin::Line(line))
    }

    fn apply(&mut self, node: usize, record: &JournalRecord, origin: Origin) -> Result<(), Error> {
        let lead = record.position.state().lead();
        self.graph.learn(node, record.bounds.plus(-lead), origin)?;
        let is_split = record.bounds.settles(record.threshold).is_none();
        self.tasks.note((node, record.threshold - lead), record.nodes, is_split);
        let count = if is_split { &mut self.tally.split } else { &mut self.tally.proven };
        *count += 1;
        self.tally.nodes = self.tally.nodes.saturating_add(record.nodes);
        Ok(())
    }
}

impl Engine {
    /// Works on `proof` until it is done or a limit is reached, one job at a time on all threads. The solution's nodes
    /// and time are those of this call. Fails if the journal cannot be written, with all earlier jobs safe in it.
    pub fn solve_resumably(&self, proof: &mut Proof, limits: &Limits) -> Result<Solution, Error> {
        let tally = Arc::new(Mutex::new(None));
        let shown = Arc::clone(&tally);
        let limits = limits.amending_progress(move |progress| Progress {
            jobs: *shown.lock().unwrap_or_else(PoisonError::into_inner),
            ..progress
        });
        let meter = self.begin(&proof.root, &limits)?;
        let mut last = None;
        meter.reserving_for_estimate(ProofOutlook::Uncertain, || {
            while meter.check().is_ok()
                && let Some(job) = proof.next_question(self, last.as_ref())
            {
                meter.show(proof.bounds());
                *tally.lock().unwrap_or_else(PoisonError::into_inner) = Some(proof.tally(self));
                proof.record(&job, self.work_within(&job, Role::Job(None), &meter)?)?;
                last = Some(job.position().clone());
            }
            proof.check()
        })?;
        Ok(self.conclude(&proof.root, proof.raw_bounds(), proof.precision, &meter))
    }
}
