//! Opponents.

use std::sync::{Mutex, PoisonError};

use claimeven::players::{self, Decision, Strategy};
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::errors::Raise;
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
