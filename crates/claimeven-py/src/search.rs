//! The laboratory's algorithms.

use claimeven::eval::{Evaluate, Heuristic};
use claimeven::players::Fault;
use claimeven::search::Settings;
use pyo3::prelude::*;

use crate::engine::options;
use crate::errors::{OptionsError, Raise};
use crate::position::Position;
use crate::task::{Caller, Message, Task};

const MOST_DRAWN_NODES: usize = 2000;

/// The user's function, as a heuristic. Each question is a position, and its answer a whole number.
struct Function(Caller);

impl Evaluate for Function {
    fn evaluate(&self, position: &claimeven::Position) -> Result<i64, Fault> {
        Ok(self.0.ask(Message::Position(Position(position.clone()))).ok_or("it was stopped")?.parse()?)
    }
}

/// `settings` are the JSON of [`Settings`]. With `asks`, the caller is the heuristic. The result is the report, and the picture
/// of its tree if that is small enough to look at.
#[pyfunction]
pub fn search(
    position: &Position,
    settings: &str,
    asks: bool,
    memory: Option<&str>,
    seconds: Option<f64>,
) -> PyResult<Task> {
    let settings: Settings =
        serde_json::from_str(settings).map_err(|cause| OptionsError::new_err(cause.to_string()))?;
    let search = settings.search(position.0.rules()).raise()?.memory(options(memory)?.memory_limit());
    if asks && !search.algorithm().is_minimax_family() {
        return Err(OptionsError::new_err(format!("{} does not use a heuristic", search.algorithm())));
    }
    let position = position.0.clone();
    Task::start(seconds, move |caller| {
        let own = || Heuristic::custom(position.rules(), Function(caller.clone()));
        let search = if asks { search.heuristic(own()) } else { search };
        let report = search.run(&position, &caller.limits).raise()?;
        let tree = report.tree.as_ref().filter(|tree| tree.nodes.len() <= MOST_DRAWN_NODES);
        Ok(Message::json(&(&report, tree.map(|tree| tree.to_svg(&position)).transpose().raise()?)))
    })
}
