//! Runs a proof on more workers than the machine has cores, by a simulated clock.
//!
//! Each worker has an engine of its own, which starts cold and really searches its jobs. Their nodes then move the clock.
//! The time to store lemmas and a delay for each job are counted, and the driver's own time is not. To try it:
//! `cargo run --release --example simulate -- connect4:8x6 --workers 64 --memory 48MiB`.

use std::collections::BTreeSet;

use claimeven_core::Error;

use super::{Finding, Job, Proof};
use crate::engine::{Engine, Options};
use crate::limits::Limits;

/// A worker stores this many lemmas in the time that it searches one node.
const LEMMAS_A_NODE: u64 = 4;

/// What a cluster would have made of a proof. Time is counted in the nodes that one worker searches meanwhile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Simulation {
    /// From the first job to the answer.
    pub time: u64,
    /// The nodes that all the workers searched, needed or not.
    pub nodes: u64,
    /// The jobs that were handed out.
    pub jobs: u64,
    /// The table entries that went with them.
    pub lemmas: u64,
}

struct SimulatedWorker {
    engine: Engine,
    last: Option<Job>,
    /// While it is busy: when its search begins, and what it will find.
    search: Option<(u64, Finding)>,
}

struct Cluster {
    workers: Vec<SimulatedWorker>,
    /// The idle workers. The one freed last is at the end and chooses first, since its table holds the job that it just
    /// split.
    idle: Vec<usize>,
    /// When each busy worker will be done, and its number.
    ends: BTreeSet<(u64, usize)>,
    delay: u64,
    run: Simulation,
}

impl Simulation {
    /// Takes `proof` to its end as the driver of so many `workers` would. Each has an engine of its own with `options`,
    /// on one thread, and really searches its jobs: their nodes are its time. Every job, and every order to stop one,
    /// also takes `delay` on its way. The driver takes no time.
    ///
    /// The run is repeatable. A job that is stopped has in fact been searched to its end, so its worker's table holds a
    /// little more than it would, but the proof and the other workers learn nothing from it.
    pub fn run(
        proof: &mut Proof,
        driver: &Engine,
        workers: usize,
        options: &Options,
        delay: u64,
    ) -> Result<Self, Error> {
        let worker = |_| {
            Ok(SimulatedWorker {
                engine: Engine::new(driver.rules(), options.clone().threads(1))?,
                last: None,
                search: None,
            })
        };
        let mut cluster = Cluster {
            workers: (0..workers).map(worker).collect::<Result<_, Error>>()?,
            idle: (0..workers).rev().collect(),
            ends: BTreeSet::new(),
            delay,
            run: Self::default(),
        };
        proof.budgets.delay = delay;
        loop {
            cluster.hand_out(proof, driver)?;
            cluster.stop_needless(proof);
            let Some((end, index)) = cluster.ends.pop_first() else { return Ok(cluster.run) };
            let SimulatedWorker { last, search, .. } = &mut cluster.workers[index];
            if let Some((job, (_, finding))) = last.as_ref().zip(search.take()) {
                (cluster.run.time, cluster.run.nodes) = (end, cluster.run.nodes + finding.nodes);
                proof.record(job, finding)?;
            }
            cluster.idle.push(index);
        }
    }
}

impl Cluster {
    fn hand_out(&mut self, proof: &mut Proof, driver: &Engine) -> Result<(), Error> {
        while let Some(&index) = self.idle.last()
            && let Some(mut job) = proof.next_job(driver, self.workers[index].last.as_ref())
        {
            let (worker, run) = (&mut self.workers[index], &mut self.run);
            let finding = worker.engine.work(&job, &Limits::none())?;
            let lemmas = job.briefing.as_mut().map_or(0, |briefing| std::mem::take(&mut briefing.lemmas).len() as u64);
            let begins = run.time + self.delay + lemmas / LEMMAS_A_NODE;
            self.ends.insert((begins + finding.nodes, index));
            (worker.last, worker.search) = (Some(job), Some((begins, finding)));
            (run.jobs, run.lemmas) = (run.jobs + 1, run.lemmas + lemmas);
            self.idle.pop();
        }
        Ok(())
    }

    /// Stops the jobs that the proof no longer needs. The order takes the delay to arrive, unless the proof is done.
    fn stop_needless(&mut self, proof: &Proof) {
        let stop = self.run.time + if proof.is_done() { 0 } else { self.delay };
        let is_needless = |index: usize| self.workers[index].last.as_ref().is_some_and(|job| !proof.is_needed(job));
        let needless: Vec<_> =
            self.ends.range((stop + 1, 0)..).copied().filter(|&(_, index)| is_needless(index)).collect();
        for (end, index) in needless {
            if let Some((begins, finding)) = &mut self.workers[index].search {
                *finding = Finding::empty(stop.saturating_sub(*begins));
            }
            self.ends.remove(&(end, index));
            self.ends.insert((stop, index));
        }
    }
}
