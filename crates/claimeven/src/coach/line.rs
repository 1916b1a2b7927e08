//! The play that follows a move, either proven or guessed.

use claimeven_core::{Error, Move, Position, Precision};
use serde::{Serialize, Serializer};

use crate::engine::{Engine, MoveValue};
use crate::limits::Limits;
use crate::solver::heuristic_search::Judge;

/// The length of a guessed line.
const GUESSED_PLIES: usize = 6;
/// How many plies the search for each of its moves looks ahead.
const GUESSING_DEPTH: u32 = 4;

/// Moves by both sides. The two kinds are distinct types, so that a guess cannot be shown as a proof by accident.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "LineJson<'static>"))]
pub enum Line {
    /// Perfect play.
    Proven(ProvenLine),
    /// What a short search expects.
    Guessed(GuessedLine),
}

/// Play in which each side keeps the exact value of its position. Only a solver can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvenLine(Vec<Move>);

/// Play that a short search expects. Either side may have better moves, so it proves nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuessedLine(Vec<Move>);

impl ProvenLine {
    /// The moves. A limit may end them before the game ends.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }
}

impl GuessedLine {
    /// The expected moves.
    pub fn guesses(&self) -> &[Move] {
        &self.0
    }
}

impl Line {
    /// The play that follows the move `first` in `position`. It is proven if `limits` allow.
    pub(super) fn after(
        engine: &Engine,
        position: &Position,
        first: MoveValue,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut position = position.play(first.played)?;
        if first.value.is_proven() {
            let analysis = engine.analyze_best(&position, Precision::Exact, limits)?;
            if analysis.solution.value.is_proven() {
                return Ok(Self::Proven(ProvenLine(analysis.line)));
            }
        }
        let mut moves = Vec::new();
        while moves.len() < GUESSED_PLIES {
            let guesses = engine.guess(&position, GUESSING_DEPTH, Judge::Network, limits)?;
            // Of equal moves `max_by_key` takes the last, and the first is wanted.
            let Some((next, _)) = guesses.into_iter().rev().max_by_key(|&(_, guess)| guess) else { break };
            position = position.play(next)?;
            moves.push(next);
        }
        Ok(Self::Guessed(GuessedLine(moves)))
    }

    /// This line with the move that it follows in front.
    pub(super) fn led_by(mut self, first: Move) -> Self {
        let (Self::Proven(ProvenLine(moves)) | Self::Guessed(GuessedLine(moves))) = &mut self;
        moves.insert(0, first);
        self
    }
}

/// Unless it is proven, a line is only what a short search expects.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct LineJson<'a> {
    moves: &'a [Move],
    proven: bool,
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Proven(line) => LineJson { moves: line.moves(), proven: true },
            Self::Guessed(line) => LineJson { moves: line.guesses(), proven: false },
        }
        .serialize(serializer)
    }
}
