//! `/api/move` and `/api/learn`. The learner's memory travels with each request.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use claimeven::players::{Agent, Decision, Learner, Lesson, Strategy};
use claimeven::{Limits, Move, Position, Rules, cause};
use serde::Serialize;

use crate::place::question;
use crate::{ApiError, Budget, MOST_BYTES, Request, Service};

question! {
    /// Asks a player for a move.
    MoveRequest {
        /// `random`, `level:1` to `level:10`, `perfect`, `learner`, or an algorithm such as `alpha-beta:depth=6`.
        player: String,
        /// The seed for its random choices. The default is a new one for each request.
        seed: Option<u64>,
        /// The longest to think. The default is 1000.
        time_ms: Option<u64>,
        /// The learner's memory, from `/api/learn`.
        memory: Option<String>,
    }
}

/// A player's decision.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Choice {
    /// Null if it resigns, which only the learner does.
    #[serde(rename = "move")]
    played: Option<Move>,
    /// True unless the move is proven to be as good as any. Only `perfect` and `level:10` search for such a proof.
    unproven: bool,
    /// The seed that was used. Sending it again repeats the choice, unless the time cut a search short.
    seed: u64,
    /// How long it thought.
    milliseconds: f64,
}

/// The player that `text` names. It may name no file.
pub fn strategy(service: &Service, rules: &Rules, text: &str) -> Result<Strategy, ApiError> {
    Ok(Strategy::parse_sealed(rules, text)?.memory(service.player_memory()))
}

fn learner(rules: &Rules, memory: Option<&str>) -> Result<Learner, ApiError> {
    memory
        .map_or_else(|| Ok(Learner::new(rules)), |memory| Learner::from_json(rules, memory))
        .map_err(ApiError::invalid)
}

impl Request for MoveRequest {
    const PATH: &str = "/api/move";
    const SUMMARY: &str = "Let a player choose a move";
    type Answer = Choice;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 1)
    }

    fn answer(&self, service: &Service, position: &Position, limits: &Limits) -> Result<Choice, ApiError> {
        let named = strategy(service, position.rules(), &self.player)?;
        let strategy = match (&self.memory, named.learner()) {
            (None, _) => named,
            (Some(_), None) => return Err(ApiError::invalid(cause::memory_without_learner())),
            (Some(memory), Some(_)) => {
                let plays_on = named.to_string().ends_with("resign=no");
                learner(position.rules(), Some(memory))?.plays_on(plays_on).into()
            }
        };
        service.with_engine(position.rules(), |engine| {
            let start = engine.now();
            // In a browser `RandomState` is not random, so the clock is mixed in. The seed is cut to 32 bits, which any
            // reader of JSON keeps exactly.
            let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(start) >> 32);
            let mut agent = Agent::new(strategy, Arc::clone(engine), seed);
            let played = if let Decision::Play(played) = agent.choose(position, limits)? { Some(played) } else { None };
            let milliseconds = engine.now().saturating_sub(start).as_micros() as f64 / 1000.0;
            Ok(Choice { played, unproven: played.is_some() && !agent.is_move_proven(), seed, milliseconds })
        })
    }
}

question! {
    /// A game that is over, or stands where the learner resigned. With no moves, the memory is only listed.
    LearnRequest {
        /// The memory so far. The default is an empty one.
        memory: Option<String>,
    }
}

/// The learner's memory after a game.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Learning {
    /// To be kept by the client. It is the text of a `claimeven learn` memory file.
    memory: String,
    /// All that is in the memory.
    lessons: Vec<Lesson>,
    /// What this game added.
    learned: Vec<Lesson>,
}

impl Request for LearnRequest {
    const PATH: &str = "/api/learn";
    const SUMMARY: &str = "Let the learner learn from a game";
    type Answer = Learning;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn answer(&self, _: &Service, game: &Position, _: &Limits) -> Result<Learning, ApiError> {
        // A memory that is handed out has to fit into later requests, with its quotes escaped.
        teach(game, self.memory.as_deref(), MOST_BYTES / 2)
    }
}

/// Refuses to let the memory grow past `most_bytes`.
fn teach(game: &Position, memory: Option<&str>, most_bytes: usize) -> Result<Learning, ApiError> {
    let mut learner = learner(game.rules(), memory)?;
    let learned = if game.history().is_empty() { Vec::new() } else { learner.learn(game)? };
    let memory = learner.to_json();
    if !learned.is_empty() && memory.len() > most_bytes {
        return Err(ApiError::invalid(cause::memory_full(most_bytes >> 10)));
    }
    Ok(Learning { memory, lessons: learner.lessons(), learned })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_memory_takes_no_new_lesson_and_can_still_be_listed() {
        let rules: Rules = "nim".parse().unwrap();
        let lost = rules.position("<2,4,0> 2:1 2:1 1:1 2:2 1:1").unwrap();
        let memory = teach(&lost, None, usize::MAX).unwrap().memory;
        assert!(teach(&lost, None, memory.len()).is_ok());
        let refusal = teach(&lost, None, memory.len() - 1).err().unwrap();
        assert_eq!(refusal.status, 422);
        assert!(!teach(&rules.start(), Some(&memory), 0).unwrap().lessons.is_empty());
    }
}
