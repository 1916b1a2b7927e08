//! A strategy with the state that it needs in play: an engine, a seed, and what it has learned.

use std::sync::Arc;

use claimeven_core::{Error, Player, Position};
use rand::Rng as _;

use super::strategy::{Strategy, StrategyKind};
use super::{Chooser, Decision, Ending, Fault, Learner, Lesson, generator, levels, mover, sight};
use crate::engine::{Engine, Value};
use crate::limits::Limits;

/// Plays a [`Strategy`]. The same seed gives the same play, unless a limit cuts a search short.
#[derive(Clone, Debug)]
pub struct Agent {
    strategy: Strategy,
    engine: Arc<Engine>,
    seed: u64,
    /// How often it has chosen since it got its seed.
    turns: u64,
    value: Option<Value>,
    is_proven: bool,
    unproven_moves: u64,
}

impl Agent {
    /// An agent for the engine's game. Any number of agents can share one engine.
    pub fn new(strategy: Strategy, engine: Arc<Engine>, seed: u64) -> Self {
        Self { strategy, engine, seed, turns: 0, value: None, is_proven: false, unproven_moves: 0 }
    }

    /// Goes on as an agent with the same seed does once it has chosen so many times.
    #[must_use]
    pub fn after_turns(self, turns: u64) -> Self {
        Self { turns, ..self }
    }

    /// How it plays.
    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// The learner with all that it has learned so far, if that is the strategy.
    pub fn learner(&self) -> Option<&Learner> {
        self.strategy.learner()
    }

    /// The value of the move that it chose last, if it asked the solver.
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// Whether the move that it chose last is proven to be as good as any: by the solver, or because it is the only one
    /// or ends the game with the best result.
    pub fn is_move_proven(&self) -> bool {
        self.is_proven
    }

    /// How many moves it has made as `perfect` or at the top level that a limit kept it from proving best. Other
    /// strategies seek no proof, and have none.
    pub fn unproven_moves(&self) -> u64 {
        self.unproven_moves
    }

    /// Chooses a legal move, or resigns, which only the learner does. At a limit it plays the best move found so far.
    /// Fails if the game is over, or is not the engine's.
    pub fn choose(&mut self, position: &Position, limits: &Limits) -> Result<Decision, Error> {
        mover(position, self.engine.rules())?;
        // The number of moves is part of the seed. Otherwise a caller who makes a new agent for every move would get
        // the same random numbers each time.
        let rng = &mut generator(self.seed, self.turns << 20 ^ position.history().len() as u64);
        self.turns += 1;
        let choice = match &self.strategy.kind {
            StrategyKind::Random => {
                let moves = position.legal_moves();
                moves[rng.random_range(0..moves.len())].into()
            }
            StrategyKind::Level(level) => levels::choose(*level, &self.engine, position, limits, rng)?,
            StrategyKind::Perfect => levels::perfect(&self.engine, position, limits, rng)?,
            StrategyKind::Lookahead(depth) => levels::lookahead(*depth, &self.engine, position, limits, rng)?,
            StrategyKind::Textbook(textbook) => textbook.choose(position, limits, rng.random())?.into(),
            StrategyKind::Learner { learner, .. } => match learner.choose(position, rng.random())? {
                Decision::Play(played) => played.into(),
                Decision::Resign => return Ok(Decision::Resign),
            },
        };
        self.value = choice.value;
        self.is_proven = choice.is_proven || sight::is_plainly_best(position, choice.played);
        let seeks_proof = matches!(self.strategy.kind, StrategyKind::Perfect | StrategyKind::Level(levels::TOP));
        self.unproven_moves += u64::from(seeks_proof && !self.is_proven);
        Ok(Decision::Play(choice.played))
    }

    /// Shows it a finished game in which it played `side`. A learner returns its new lessons, and saves them if it has
    /// a file. It learns from a game that was played out or that it resigned itself, and from no other.
    pub fn observe(&mut self, game: &Position, side: Player, ending: Ending) -> Result<Vec<Lesson>, Error> {
        let StrategyKind::Learner { learner, file } = &mut self.strategy.kind else { return Ok(Vec::new()) };
        if ending != Ending::Played && ending != Ending::Resigned(side) {
            return Ok(Vec::new());
        }
        let lessons = learner.learn(game)?;
        if let Some(file) = file.as_ref().filter(|_| !lessons.is_empty()) {
            learner.save(file)?;
        }
        Ok(lessons)
    }
}

impl Chooser for Agent {
    fn new_game(&mut self, seed: u64) {
        (self.seed, self.turns) = (seed, 0);
    }

    fn decide(&mut self, position: &Position, limits: &Limits) -> Result<Decision, Fault> {
        Ok(self.choose(position, limits)?)
    }

    fn unproven_moves(&self) -> u64 {
        self.unproven_moves
    }

    fn game_over(&mut self, game: &Position, side: Player, ending: Ending) -> Result<(), Error> {
        self.observe(game, side, ending).map(drop)
    }
}
