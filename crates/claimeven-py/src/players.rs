//! Opponents, and the marking of a player.

use std::sync::{Mutex, PoisonError};

use claimeven::players::{self, Decision, Exam, Fault, Strategy};
use claimeven::{Cancel, Limits};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::errors::Raise;
use crate::json;
use crate::position::Position;
use crate::waiting::interruptible;

#[pyclass(frozen, module = "claimeven._native")]
pub struct Agent(Mutex<players::Agent>);

#[pymethods]
impl Agent {
    #[new]
    fn new(engine: &Engine, strategy: &str, seed: u64) -> PyResult<Self> {
        let strategy = Strategy::parse(engine.0.rules(), strategy).raise()?;
        Ok(Self(players::Agent::new(strategy, engine.0.clone(), seed).into()))
    }

    /// None if it resigns.
    fn choose(&self, python: Python<'_>, position: &Position, seconds: Option<f64>) -> PyResult<Option<String>> {
        let choose = |limits: &_| self.0.lock().unwrap_or_else(PoisonError::into_inner).choose(&position.0, limits);
        let decision = interruptible(python, seconds, choose)?.raise()?;
        Ok(if let Decision::Play(played) = decision { Some(played.to_string()) } else { None })
    }
}

/// The rates, and the attempts that were not perfect. `player` is called on this thread, where its state lives.
#[pyfunction]
pub fn grade(
    python: Python<'_>,
    engine: &Engine,
    player: Py<PyAny>,
    count: u64,
    positions: Option<Vec<PyRef<'_, Position>>>,
    seed: u64,
) -> PyResult<(String, String)> {
    let positions = positions.map(|positions| positions.iter().map(|position| position.0.clone()).collect());
    let (cancel, mut interruption, mut failures) = (Cancel::new(), None, Vec::new());
    let exam = positions.into_iter().fold(Exam::new().count(count).seed(seed), Exam::positions);
    let mut choose = |position: &claimeven::Position| -> Result<_, Fault> {
        let name = Python::attach(|python| {
            let name = python
                .check_signals()
                .and_then(|()| player.call1(python, (Position(position.clone()),))?.extract::<String>(python));
            name.map_err(|cause| {
                let reason = cause.to_string();
                if !cause.is_instance_of::<PyException>(python) {
                    interruption = Some(cause);
                    cancel.cancel();
                }
                reason
            })
        });
        Ok(position.parse_move(&name?)?)
    };
    let limits = Limits::none().cancel(cancel.clone());
    let keep = |attempt: &players::Attempt| failures.extend((!attempt.perfect).then(|| attempt.clone()));
    let grade = python.detach(|| exam.run(&engine.0, &mut choose, &limits, keep));
    interruption.map_or_else(|| Ok((json(&grade.raise()?), json(&failures))), Err)
}
