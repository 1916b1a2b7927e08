//! A tactical exercise, and a player's attempt at it.

use std::time::Duration;

use claimeven_core::{Error, Move, Player, Position, Status, cause};
use serde::{Serialize, Serializer};

use crate::engine::Engine;
use crate::limits::Limits;
use crate::players::{Agent, Decision};

const MAX_PLIES: u32 = 200;

/// What the side to move must achieve when a scenario is played out. Plies count the moves of both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// To win within so many plies.
    WinIn(u32),
    /// Not to have lost after so many plies.
    Survive(u32),
}

/// A position, and what is asked of the side to move.
///
/// It serialises with the keys of a scenario file: `name`, `game`, `position`, `play`, and `win_in` or `survive`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "ScenarioJson<'static>"))]
pub struct Scenario {
    name: String,
    position: Position,
    player: Player,
    play: Vec<Move>,
    goal: Option<Goal>,
}

/// Why a player failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Failure {
    /// The first move was none of those asked for.
    WrongMove,
    /// The plies ran out, or the game was drawn, without the win that was asked for.
    NoWin,
    /// The player lost.
    Lost,
    /// The player resigned.
    Resigned,
}

/// A scenario played out. It serialises as the JSON of `claimeven tactics`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "TrialJson<'static>"))]
#[non_exhaustive]
pub struct Trial {
    /// What was asked.
    pub scenario: Scenario,
    /// The moves of both sides, from the scenario's position on.
    pub moves: Vec<Move>,
    /// The position after them.
    pub end: Position,
    /// The first thing that went wrong, if anything did.
    pub failure: Option<Failure>,
    /// The time that the player took, without the opponent's.
    pub elapsed: Duration,
    /// How many moves of the defence, and of the player if it is `perfect`, a limit kept from being proven best.
    pub unproven_moves: u64,
}

impl Trial {
    /// Whether the player did all that was asked.
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }
}

impl Scenario {
    /// The side to move in `position` must start with one of `play`, unless that is empty, and reach any `goal`.
    /// Fails if the game is over, if a move is not legal, or if nothing is asked.
    pub fn new(name: &str, position: Position, play: &[Move], goal: Option<Goal>) -> Result<Self, Error> {
        let Status::Ongoing(player) = position.status() else {
            return Err(cause::game_over());
        };
        let play = play.iter().map(|played| position.parse_move(&played.to_string())).collect::<Result<Vec<_>, _>>()?;
        match goal {
            None if play.is_empty() => Err(cause::no_goal()),
            Some(Goal::WinIn(plies) | Goal::Survive(plies)) if !(1..=MAX_PLIES).contains(&plies) => {
                Err(cause::bad_plies(MAX_PLIES))
            }
            _ => Ok(Self { name: name.replace(char::is_control, " "), position, player, play, goal }),
        }
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it starts.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The first moves that pass. If there are none, any does.
    pub fn play(&self) -> &[Move] {
        &self.play
    }

    /// What must come of playing it out.
    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// Lets `agent` play the side to move against the engine's best moves, for the plies of the goal, or else for one
    /// move and its answer. Play goes on after a wrong move, to show what comes of it.
    ///
    /// `limits` apply to each move of either side. Fails with [`Stopped`](crate::ErrorKind::Stopped) if it is cancelled.
    pub fn run(&self, engine: &Engine, agent: &mut Agent, limits: &Limits) -> Result<Trial, Error> {
        let mut end = self.position.clone();
        let mut moves = Vec::new();
        let mut elapsed = Duration::ZERO;
        let mut resigned = false;
        let unproven_before = agent.unproven_moves();
        let mut unproven_defences = 0;
        let plies = self.goal.map_or(2, |(Goal::WinIn(plies) | Goal::Survive(plies))| plies as usize);
        while let (Status::Ongoing(mover), true) = (end.status(), moves.len() < plies) {
            let next = if mover == self.player {
                let start = engine.now();
                let decision = agent.choose(&end, limits)?;
                elapsed += engine.now().saturating_sub(start);
                if let Decision::Play(next) = decision { Some(next) } else { None }
            } else {
                let defence = engine.best_move(&end, limits)?;
                unproven_defences += u64::from(!defence.is_best_proven());
                defence.best
            };
            if limits.is_cancelled() {
                return Err(cause::stopped());
            }
            resigned = next.is_none();
            let Some(next) = next else { break };
            end = end.play(next)?;
            moves.push(next);
        }
        let is_wrong = |first| !self.play.is_empty() && !self.play.contains(first);
        let winner = if let Status::Over(winner) = end.status() { winner } else { None };
        let failure = match self.goal {
            _ if moves.first().is_some_and(is_wrong) => Some(Failure::WrongMove),
            None if !moves.is_empty() => None,
            _ if resigned => Some(Failure::Resigned),
            _ if winner == Some(self.player.other()) => Some(Failure::Lost),
            Some(Goal::WinIn(_)) if winner.is_none() => Some(Failure::NoWin),
            _ => None,
        };
        let unproven_moves = agent.unproven_moves() - unproven_before + unproven_defences;
        Ok(Trial { scenario: self.clone(), moves, end, failure, elapsed, unproven_moves })
    }
}

/// The keys of a scenario file.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct ScenarioJson<'a> {
    name: &'a str,
    game: String,
    position: String,
    play: &'a [Move],
    #[serde(skip_serializing_if = "Option::is_none")]
    win_in: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    survive: Option<u32>,
}

impl Serialize for Scenario {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, position) = (self.position.rules().to_string(), self.position.to_string());
        let (win_in, survive) = match self.goal {
            Some(Goal::WinIn(plies)) => (Some(plies), None),
            Some(Goal::Survive(plies)) => (None, Some(plies)),
            None => (None, None),
        };
        ScenarioJson { name: &self.name, game, position, play: &self.play, win_in, survive }.serialize(serializer)
    }
}

/// A scenario, and how it went.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct TrialJson<'a> {
    #[serde(flatten)]
    scenario: &'a Scenario,
    passed: bool,
    failure: Option<Failure>,
    moves: &'a [Move],
    seconds: f64,
    unproven_moves: u64,
}

impl Serialize for Trial {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (passed, seconds) = (self.passed(), self.elapsed.as_micros() as f64 / 1e6);
        TrialJson {
            scenario: &self.scenario,
            passed,
            failure: self.failure,
            moves: &self.moves,
            seconds,
            unproven_moves: self.unproven_moves,
        }
        .serialize(serializer)
    }
}
