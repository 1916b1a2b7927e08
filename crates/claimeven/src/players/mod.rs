//! Opponents of every strength, a player that learns from its losses, and a referee.
//!
//! A [`Strategy`] says how to play, an [`Agent`] plays it, and a [`Match`] rates one player against another:
//!
//! ```
//! use claimeven::players::{Agent, Match, Strategy};
//! use claimeven::{Engine, Limits, Options, Rules};
//! use std::sync::Arc;
//!
//! let rules = Rules::default();
//! let engine = Arc::new(Engine::new(&rules, Options::default())?);
//! let agent = |text| Strategy::parse(&rules, text).map(|strategy| Agent::new(strategy, engine.clone(), 0));
//! let (mut one, mut other) = (agent("level:5")?, agent("random")?);
//! let standing = Match::new(&rules).games(20).run(&mut one, &mut other, &Limits::none(), |_| {})?;
//! assert!(standing.score_low > 0.5);
//! # Ok::<(), claimeven::Error>(())
//! ```
//!
//! Anything that implements [`Chooser`], a closure included, can take an agent's place, in a match or in an [`Exam`].

mod agent;
mod chooser;
mod entrant;
mod exam;
mod learner;
pub(crate) mod levels;
mod marks;
mod memory_file;
mod naive;
mod openings;
mod rating;
mod referee;
mod round_robin;
pub(crate) mod sight;
mod strategy;
mod textbook;
pub mod ugi;

pub use agent::Agent;
pub use chooser::{Chooser, Decision, Ending, Fault};
pub use entrant::Entrant;
pub use exam::Exam;
pub use learner::{Flaw, Learner, Lesson, Mark, Training};
pub(crate) use marks::as_text;
pub use marks::{Attempt, Grade, Phase, Rates};
pub use naive::{NaiveLearner, NaiveMark, Opponent};
pub use rating::{Standing, wilson};
pub use referee::{Match, Record};
pub use round_robin::{Rating, pairings, ratings};
pub use strategy::Strategy;

pub(crate) type Rng = rand_chacha::ChaCha8Rng;

/// One of the many independent generators that a seed gives.
pub(crate) fn generator(seed: u64, stream: u64) -> Rng {
    let mut rng = <Rng as rand::SeedableRng>::seed_from_u64(seed);
    rng.set_stream(stream);
    rng
}

/// The side to move, in a game of `rules` that goes on.
fn mover(position: &crate::Position, rules: &crate::Rules) -> Result<crate::Player, crate::Error> {
    position.check_rules(rules)?;
    match position.status() {
        crate::Status::Ongoing(mover) => Ok(mover),
        crate::Status::Over(_) => Err(crate::cause::game_over()),
    }
}
