//! Opponents, and the marking of a player.

use std::sync::{Arc, Mutex};

use claimeven::players::{self, Attempt, Chooser, Decision, Entrant, Exam, Fault};
use claimeven::{Error, Limits, cause};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::engine::Engine;
use crate::errors::Raise;
use crate::position::Position;
use crate::task::{Caller, Message, Task, lock};

#[pyclass(frozen, module = "claimeven._native")]
pub struct Agent(Arc<Mutex<Box<dyn Chooser>>>);

#[pymethods]
impl Agent {
    /// It goes on as if it had chosen `turns` times since it got its `seed`.
    #[new]
    fn new(engine: &Engine, name: &str, seed: u64, turns: u64) -> PyResult<Self> {
        let player: Box<dyn Chooser> = match Entrant::parse(engine.0.rules(), name).raise()? {
            Entrant::Own(strategy) => {
                Box::new(players::Agent::new(strategy, engine.0.clone(), seed).after_turns(turns))
            }
            program => program.seat(&engine.0).raise()?,
        };
        Ok(Self(Arc::new(player.into())))
    }

    fn new_game(&self, python: Python<'_>, seed: u64) {
        python.detach(|| lock(&self.0).new_game(seed));
    }

    /// The result is the move, or null if it resigns, and how many unproven moves that adds: 0 or 1.
    fn choose(&self, position: &Position, seconds: Option<f64>) -> PyResult<Task> {
        let (player, position) = (self.0.clone(), position.0.clone());
        Task::start(seconds, move |caller| {
            let mut player = lock(&player);
            let before = player.unproven_moves();
            let decision = player.decide(&position, &caller.limits).map_err(as_error).raise()?;
            let played = if let Decision::Play(played) = decision { Some(played) } else { None };
            Ok(Message::json(&(played, player.unproven_moves() - before)))
        })
    }
}

/// Our own players fail with the library's errors, and another program with a reason in words.
fn as_error(fault: Fault) -> Error {
    fault.downcast().map_or_else(|other| cause::engine_failed(other.to_string()), |error| *error)
}

/// The user's function, as a player. Each question is its number and a position, and the answer a [`Reply`].
pub struct Candidate {
    caller: Caller,
    number: usize,
    unproven_moves: u64,
}

impl Candidate {
    pub fn new(caller: &Caller, number: usize) -> Self {
        Self { caller: caller.clone(), number, unproven_moves: 0 }
    }
}

/// What Python answers when it is asked about a position.
#[derive(Deserialize)]
struct Reply {
    /// The name of the move, none to resign, or the reason for a forfeit.
    choice: Result<Option<String>, String>,
    unproven_moves: u64,
}

impl Chooser for Candidate {
    fn decide(&mut self, position: &claimeven::Position, _: &Limits) -> Result<Decision, Fault> {
        let answer = self.caller.ask(Message::Turn(self.number, Position(position.clone()))).ok_or("it was stopped")?;
        let reply: Reply = serde_json::from_str(&answer)?;
        self.unproven_moves = reply.unproven_moves;
        Ok(reply.choice?.map(|name| position.parse_move(&name)).transpose()?.map_or(Decision::Resign, Decision::Play))
    }

    fn unproven_moves(&self) -> u64 {
        self.unproven_moves
    }
}

/// Marks the player with that `name`, who has `seconds` for each move, or else a [`Candidate`]. The result is the rates, and
/// the attempts that were not perfect.
#[pyfunction]
pub fn grade(
    engine: &Engine,
    name: Option<&str>,
    count: u64,
    positions: Option<Vec<PyRef<'_, Position>>>,
    seed: u64,
    seconds: Option<f64>,
) -> PyResult<Task> {
    let positions = positions.map(|positions| positions.iter().map(|position| position.0.clone()).collect());
    let mut exam = Exam::new().count(count).seed(seed);
    if let Some(positions) = positions {
        exam = exam.positions(positions);
    }
    let engine = engine.0.clone();
    let named = name.map(|name| Entrant::parse(engine.rules(), name)?.seat(&engine)).transpose().raise()?;
    Task::start(seconds, move |caller| {
        let (mut player, mut failures) = (named.unwrap_or_else(|| Box::new(Candidate::new(caller, 0))), Vec::new());
        let keep = |attempt: &Attempt| failures.extend((!attempt.perfect).then(|| attempt.clone()));
        let exam = exam.proof(Limits::none().cancel(caller.cancel.clone()).nodes(Exam::PROOF_NODES));
        let grade = exam.run(&engine, &mut *player, &caller.limits, keep).raise()?;
        Ok(Message::json(&(grade, failures)))
    })
}
