//! Solvers.

use std::path::PathBuf;
use std::sync::Arc;

use bytesize::ByteSize;
use claimeven::proof::Job;
use claimeven::{Book, Options, Precision, coach};
use pyo3::prelude::*;

use crate::errors::{OptionsError, Raise};
use crate::json;
use crate::position::Position;
use crate::waiting::interruptible;

#[pyclass(frozen, module = "claimeven._native")]
pub struct Engine(pub Arc<claimeven::Engine>);

pub fn precision(weak: bool) -> Precision {
    if weak { Precision::Weak } else { Precision::Exact }
}

fn warn(message: &str) {
    // A warning that a filter turns into an error has nobody to catch it here.
    let _ = Python::attach(|python| python.import("warnings")?.call_method1("warn", (message,)).map(drop));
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
        let memory = memory.map(|size| size.trim().parse::<ByteSize>().map(|size| size.as_u64())).transpose();
        let memory =
            memory.map_err(|_| OptionsError::new_err("write the memory with its unit, as in 512MiB or 4GiB"))?;
        let mut options = memory.into_iter().fold(Options::default().on_notice(warn), Options::memory);
        options =
            threads.map(|threads| usize::try_from(threads).unwrap_or(0)).into_iter().fold(options, Options::threads);
        options = cache.into_iter().fold(options, Options::cache);
        options = book.map(Book::open).transpose().raise()?.into_iter().fold(options, Options::book);
        let options = if no_book { options.no_book() } else { options };
        game.parse().and_then(|rules| claimeven::Engine::new(&rules, options)).map(|engine| Self(engine.into())).raise()
    }

    fn game(&self) -> String {
        self.0.rules().to_string()
    }

    fn solve(&self, python: Python<'_>, position: &Position, weak: bool, seconds: Option<f64>) -> PyResult<String> {
        interruptible(python, seconds, |limits| {
            self.0.solve(&position.0, precision(weak), limits).map(|found| json(&found))
        })?
        .raise()
    }

    fn analyze(
        &self,
        python: Python<'_>,
        position: &Position,
        weak: bool,
        seconds: Option<f64>,
        with_line: bool,
    ) -> PyResult<String> {
        let analyze = if with_line { claimeven::Engine::analyze } else { claimeven::Engine::analyze_moves };
        interruptible(python, seconds, |limits| {
            analyze(&self.0, &position.0, precision(weak), limits).map(|found| json(&found))
        })?
        .raise()
    }

    fn review(&self, python: Python<'_>, game: &Position, seconds: Option<f64>) -> PyResult<String> {
        interruptible(python, seconds, |limits| {
            coach::review(&self.0, &game.0, limits, |_| {}).map(|found| json(&found))
        })?
        .raise()
    }

    /// Does each of a list of jobs.
    fn work(&self, python: Python<'_>, jobs: &str) -> PyResult<String> {
        let jobs: Vec<Job> =
            serde_json::from_str(jobs).map_err(|cause| OptionsError::new_err(format!("bad job: {cause}")))?;
        let work = |limits: &_| jobs.iter().map(|job| self.0.work(job, limits)).collect::<Result<Vec<_>, _>>();
        interruptible(python, None, work)?.map(|findings| json(&findings)).raise()
    }
}
