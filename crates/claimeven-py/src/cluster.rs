//! What the cluster's driver needs: a proof to hand out, and a book to build elsewhere.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use claimeven::proof;
use claimeven::{Book, BuildProgress};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::books::BookSettings;
use crate::engine::{Engine, precision};
use crate::errors::{OptionsError, Raise};
use crate::json;
use crate::position::Position;
use crate::task::{Message, Task, lock};

fn parse<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(|cause| OptionsError::new_err(format!("bad message: {cause}")))
}

/// Only builds that agree on this may share the entries of their tables for `game`.
#[pyfunction]
pub fn fingerprint(python: Python<'_>, game: &str) -> PyResult<u32> {
    python.detach(|| proof::fingerprint(&game.parse()?)).raise()
}

#[pyclass(frozen, module = "claimeven._native")]
pub struct Job(proof::Job);

#[pymethods]
impl Job {
    fn json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(|cause| OptionsError::new_err(cause.to_string()))
    }

    /// The same whenever the job is handed out, whatever its budget and its lemmas.
    fn question(&self) -> String {
        format!("{} {:?}", self.0.position(), self.0.threshold())
    }
}

#[pyclass(module = "claimeven._native")]
pub struct Proof {
    engine: Arc<claimeven::Engine>,
    proof: proof::Proof,
}

#[pymethods]
impl Proof {
    #[new]
    fn new(
        engine: &Engine,
        position: &Position,
        weak: bool,
        path: Option<PathBuf>,
        job_nodes: Option<u64>,
    ) -> PyResult<Self> {
        let proof = match path {
            Some(path) => proof::Proof::open(&engine.0, &position.0, precision(weak), path),
            None => proof::Proof::new(&engine.0, &position.0, precision(weak)),
        };
        Ok(Self {
            engine: engine.0.clone(),
            proof: match job_nodes {
                Some(nodes) => proof.raise()?.job_nodes(nodes),
                None => proof.raise()?,
            },
        })
    }

    fn next_job(&mut self, last: Option<&Job>) -> Option<Job> {
        self.proof.next_job(&self.engine, last.map(|job| &job.0)).map(Job)
    }

    fn is_needed(&self, job: &Job) -> bool {
        self.proof.is_needed(&job.0)
    }

    fn record(&mut self, job: &Job, finding: &str) -> PyResult<()> {
        self.proof.record(&job.0, parse(finding)?).raise()
    }

    fn release(&mut self, job: &Job) {
        self.proof.release(&job.0);
    }

    fn is_done(&self) -> bool {
        self.proof.is_done()
    }

    fn bounds(&self) -> (i32, i32) {
        (self.proof.bounds().lower, self.proof.bounds().upper)
    }

    fn tally(&mut self) -> String {
        json(&self.proof.tally(&self.engine))
    }

    fn longest_chain(&mut self) -> u64 {
        self.proof.longest_chain(&self.engine)
    }

    fn solution(&self) -> PyResult<String> {
        self.proof.solution(&self.engine).map(|solution| json(&solution)).raise()
    }
}

/// Each question is a list of jobs, with how far the build has come. Its answer is their findings,
/// or those of the first few if the build is to stop. The result is the number of the book's entries.
#[pyfunction]
pub fn build_book_elsewhere(settings: BookSettings, batch: usize) -> PyResult<Task> {
    let (rules, options, plan) = settings.read()?;
    Task::start(None, move |caller| {
        let (plan, latest) = (plan.cancel(caller.cancel.clone()), Mutex::new((0, 0, 0, None)));
        let send = |jobs: &[proof::Job]| parse(&caller.ask(Message::json(&(jobs, *lock(&latest))))?).ok();
        let note = |BuildProgress { ply, done, total, nodes_left, .. }| *lock(&latest) = (ply, done, total, nodes_left);
        let book = Book::build_elsewhere(&rules, options, &plan, batch, send, note).raise()?;
        Ok(Message::json(&book.positions_by_ply().into_iter().sum::<u64>()))
    })
}
