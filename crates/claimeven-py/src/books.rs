//! Opening, checking and building books.

use std::path::PathBuf;

use claimeven::{BookEntry, BuildPlan, Options, Player, Rules};
use pyo3::prelude::*;

use crate::engine::{options, with_threads};
use crate::errors::Raise;
use crate::task::{Message, Task};

const ENTRIES_AT_A_TIME: usize = 1000;

#[pyclass(frozen, module = "claimeven._native")]
pub struct Book(claimeven::Book);

#[pymethods]
impl Book {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        claimeven::Book::open_within(path, &Options::default()).map(Self).raise()
    }

    #[staticmethod]
    fn built_in(game: &str) -> PyResult<Option<Self>> {
        Ok(claimeven::Book::built_in(&game.parse().raise()?).map(Self))
    }

    /// Its rules, whether it is proven, its positions by ply, and the moves of its strategy.
    fn facts(&self) -> (String, bool, Vec<u64>, u64) {
        (self.0.rules().to_string(), self.0.is_proven(), self.0.positions_by_ply(), self.0.strategy_moves())
    }

    /// Each question is the JSON of the next few entries.
    fn entries(&self) -> PyResult<Task> {
        let book = self.0.clone();
        Task::start(None, move |caller| {
            let row = |BookEntry { position, lower, upper, within, strategy_move, .. }| {
                (position.to_string(), lower, upper, within, strategy_move)
            };
            let mut rows = book.contents().map(|entry| entry.map(row));
            loop {
                let some = rows.by_ref().take(ENTRIES_AT_A_TIME).collect::<Result<Vec<_>, _>>().raise()?;
                if some.is_empty() || caller.ask(Message::json(&some)).is_none() {
                    return Ok(Message::json(&()));
                }
            }
        })
    }

    /// Solves a `sample` of its entries afresh, or else all its leaves.
    fn verify(&self, sample: Option<usize>, seed: u64, memory: Option<&str>) -> PyResult<Task> {
        let (book, options) = (self.0.clone(), options(memory)?);
        Task::start(None, move |caller| {
            let found = match sample {
                Some(sample) => book.verify(options, sample, seed, &caller.limits, |_| {}),
                None => book.verify_all(options, None, &caller.limits, |_, _| {}),
            };
            Ok(Message::json(&found.raise()?))
        })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct BookSettings {
    game: String,
    output: PathBuf,
    checkpoint: Option<PathBuf>,
    force: bool,
    trust: bool,
    memory: Option<String>,
    strategy: bool,
    winner: Option<String>,
    plies: Option<u32>,
    keep_above: Option<u64>,
    expand_above: Option<u64>,
}

impl BookSettings {
    pub fn read(self) -> PyResult<(Rules, Options, BuildPlan)> {
        let mut plan = if self.strategy {
            BuildPlan::strategy(self.plies.unwrap_or(0))
        } else {
            BuildPlan::new(self.plies.unwrap_or(6))
        };
        plan = plan.output(self.output);
        if let Some(nodes) = self.keep_above {
            plan = plan.keep_above(nodes);
        }
        let winner = self.winner.map(|side| if side == "first" { Player::First } else { Player::Second });
        if let Some(winner) = winner {
            plan = plan.winner(winner);
        }
        if let Some(expand_above) = self.expand_above {
            plan = plan.expand_above(expand_above);
        }
        if let Some(checkpoint) = self.checkpoint {
            plan = plan.checkpoint(checkpoint);
        }
        plan = if self.force { plan.replacing() } else { plan };
        plan = if self.trust { plan.trusting() } else { plan };
        Ok((self.game.parse().raise()?, options(self.memory.as_deref())?, plan))
    }
}

#[pyfunction]
pub fn build_book(settings: BookSettings, threads: Option<i64>, seconds: Option<f64>) -> PyResult<Task> {
    let (rules, options, plan) = settings.read()?;
    Task::start(seconds, move |caller| {
        let mut plan = plan.cancel(caller.cancel.clone());
        if let Some(time) = caller.limits.time_allowed() {
            plan = plan.time(time);
        }
        let book = claimeven::Book::build(&rules, with_threads(options, threads), &plan, |_| {}).raise()?;
        Ok(Message::json(&book.bytes()))
    })
}
