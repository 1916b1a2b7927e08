//! Labelled positions, a batch at a time.

use std::sync::{Arc, Mutex};

use claimeven::Status;
use claimeven::sample::{self, Request};
use pyo3::prelude::*;

use crate::engine::{Engine, precision};
use crate::errors::Raise;
use crate::task::{Message, Task, lock};
use crate::{arrays, json};

#[pyclass(frozen, module = "claimeven._native")]
pub struct Sampler(Arc<Mutex<sample::Sampler>>);

#[pymethods]
impl Sampler {
    /// `plies` are the least, the most, and whether each has an equal part of the count.
    #[new]
    fn new(
        count: u64,
        plies: (u32, u32, bool),
        play: &str,
        outcomes: Option<[u64; 3]>,
        weak: bool,
        move_matters: bool,
        seed: u64,
    ) -> PyResult<Self> {
        let ((least, most, even_plies), play, precision) = (plies, play.parse().raise()?, precision(weak));
        let request = Request { count, plies: least..=most, play, even_plies, outcomes, precision, seed };
        let sampler = sample::Sampler::new(request).raise()?.without_lines();
        Ok(Self(Arc::new(if move_matters { sampler.where_the_move_matters() } else { sampler }.into())))
    }

    /// The result's JSON is whether more may come, how many are missing, and the next positions with their keys. Its numbers
    /// have a row for each: the moves played, the side to move, the [labels](arrays::labels) and the [cells](arrays::cells).
    fn draw(&self, engine: &Engine, seconds: Option<f64>) -> PyResult<Task> {
        let (sampler, engine) = (self.0.clone(), engine.0.clone());
        Task::start(seconds, move |caller| {
            let (mut sampler, moves) = (lock(&sampler), engine.rules().moves());
            let (mut texts, mut numbers) = (Vec::new(), Vec::new());
            let keep = |analysis: claimeven::Analysis| {
                let position = &analysis.solution.position;
                let mover = if let Status::Ongoing(mover) = position.status() { Some(mover) } else { None };
                texts.push([position.to_string(), position.key()]);
                numbers.extend([position.history().len() as i16, arrays::number(mover)]);
                numbers.extend(arrays::labels(&analysis, &moves));
                numbers.extend(arrays::cells(&position.layout()).1);
            };
            let goes_on = sampler.draw(&engine, &caller.limits, keep).raise()?;
            Ok(Message::TextAndBytes(json(&(goes_on, sampler.missing(), texts)), arrays::to_bytes(&numbers)))
        })
    }
}
