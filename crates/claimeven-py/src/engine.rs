//! Solvers.

use std::path::PathBuf;
use std::sync::Arc;

use bytesize::ByteSize;
use claimeven::proof::Job;
use claimeven::{Book, Error, Limits, Options, Precision};
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::{OptionsError, Raise};
use crate::position::Position;
use crate::task::{Message, Task, keep_notice};

/// So many nodes take well under a millisecond, so Ctrl-C and a time limit can wait for them.
const AT_ONCE_NODES: u64 = 1000;

#[pyclass(frozen, module = "claimeven._native")]
pub struct Engine(pub Arc<claimeven::Engine>);

pub fn precision(weak: bool) -> Precision {
    if weak { Precision::Weak } else { Precision::Exact }
}

/// The default options with `memory`, whose notices reach Python as warnings.
pub fn options(memory: Option<&str>) -> PyResult<Options> {
    let memory = memory.map(|size| size.trim().parse::<ByteSize>().map(|size| size.as_u64())).transpose();
    let memory = memory.map_err(|_| OptionsError::new_err("write the memory with its unit, as in 512MiB or 4GiB"))?;
    let options = Options::default().on_notice(keep_notice);
    Ok(match memory {
        Some(bytes) => options.memory(bytes),
        None => options,
    })
}

/// A negative count is refused as 0 is, once the options are used.
pub fn with_threads(options: Options, threads: Option<i64>) -> Options {
    match threads {
        Some(threads) => options.threads(usize::try_from(threads).unwrap_or(0)),
        None => options,
    }
}

impl Engine {
    /// Starts work on the engine whose result crosses as JSON.
    pub fn start<T: Serialize>(
        &self,
        seconds: Option<f64>,
        work: impl FnOnce(&claimeven::Engine, &Limits) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<Task> {
        let engine = self.0.clone();
        Task::start(seconds, move |caller| Ok(Message::json(&work(&engine, &caller.limits).raise()?)))
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        game: &str,
        threads: Option<i64>,
        memory: Option<&str>,
        book: Option<PathBuf>,
        no_book: bool,
        cache: Option<PathBuf>,
    ) -> PyResult<Self> {
        let mut options = with_threads(options(memory)?, threads);
        if let Some(cache) = cache {
            options = options.cache(cache);
        }
        let book = book.map(|path| Book::open_within(path, &options)).transpose().raise()?;
        if let Some(book) = book {
            options = options.book(book);
        }
        let options = if no_book { options.no_book() } else { options };
        game.parse().and_then(|rules| claimeven::Engine::new(&rules, options)).map(|engine| Self(engine.into())).raise()
    }

    fn game(&self) -> String {
        self.0.rules().to_string()
    }

    /// The solution, if a very short search proves it. For such positions, starting a thread would take longer than the
    /// search.
    fn solve_at_once(&self, python: Python<'_>, position: &Position, weak: bool) -> PyResult<Option<String>> {
        let solution = python.detach(|| self.0.solve_within(&position.0, precision(weak), AT_ONCE_NODES)).raise()?;
        Ok(solution.as_ref().map(crate::json))
    }

    fn solve(&self, position: &Position, weak: bool, seconds: Option<f64>) -> PyResult<Task> {
        let position = position.0.clone();
        self.start(seconds, move |engine, limits| engine.solve(&position, precision(weak), limits))
    }

    fn analyze(&self, position: &Position, best: bool, weak: bool, seconds: Option<f64>) -> PyResult<Task> {
        let position = position.0.clone();
        let analyze = if best { claimeven::Engine::analyze_best } else { claimeven::Engine::analyze };
        self.start(seconds, move |engine, limits| analyze(engine, &position, precision(weak), limits))
    }

    fn best_move(&self, position: &Position, seconds: Option<f64>) -> PyResult<Task> {
        let position = position.0.clone();
        self.start(seconds, move |engine, limits| Ok(engine.best_move(&position, limits)?.best))
    }

    /// Does each of a list of jobs.
    fn work(&self, jobs: &str) -> PyResult<Task> {
        let jobs: Vec<Job> =
            serde_json::from_str(jobs).map_err(|cause| OptionsError::new_err(format!("bad job: {cause}")))?;
        self.start(None, move |engine, limits| {
            jobs.iter().map(|job| engine.work(job, limits)).collect::<Result<Vec<_>, _>>()
        })
    }
}
