//! Review, reasons and tactics.

use std::sync::Arc;

use claimeven::coach::{self, Goal, Judgement, Rationale, Reasons, Review, Scenario, Trial};
use claimeven::players::Agent;
use claimeven::{Limits, Position, Rules, cause};
use serde::{Deserialize, Serialize};

use crate::place::question;
use crate::players::strategy;
use crate::{ApiError, Budget, Request, Service};

question! {
    /// A game to review. The server keeps what it has proven, so asking again with more time carries on.
    ReviewRequest {
        /// The longest for the whole review. The default is 1000.
        time_ms: Option<u64>,
    }
}

impl Request for ReviewRequest {
    const PATH: &str = "/api/review";
    const SUMMARY: &str = "Judge every move of a game, as `claimeven review` does";
    type Answer = Review;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 1)
    }

    fn answer(&self, service: &Service, game: &Position, limits: &Limits) -> Result<Review, ApiError> {
        let each_move = limits.time_allowed().map(|time| time / game.history().len().max(1) as u32);
        let limits = limits.clone().time_if_any(each_move);
        service.with_engine(game.rules(), |engine| Ok(coach::review(engine, game, &limits, |_| {})?))
    }
}

question! {
    /// A game up to the move to judge.
    JudgeRequest {
        /// The longest for each search, of which a turning point takes up to six. The default is 1000.
        time_ms: Option<u64>,
    }
}

impl Request for JudgeRequest {
    const PATH: &str = "/api/judge";
    const SUMMARY: &str = "Judge the last move of a game";
    type Answer = Judgement;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 6)
    }

    fn answer(&self, service: &Service, game: &Position, limits: &Limits) -> Result<Judgement, ApiError> {
        let last = game.history().len().checked_sub(1).ok_or_else(|| ApiError::invalid(cause::nothing_to_judge()))?;
        service.with_engine(game.rules(), |engine| Ok(coach::review_move(engine, game, last, limits)?))
    }
}

question! {
    /// Names a position.
    ReasonsRequest {}
}

impl Request for ReasonsRequest {
    const PATH: &str = "/api/reasons";
    const SUMMARY: &str = "Find threats, the forced line and follow-up proofs, without solving";
    type Answer = Reasons;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn answer(&self, _: &Service, position: &Position, _: &Limits) -> Result<Reasons, ApiError> {
        Ok(coach::reasons(position))
    }
}

question! {
    /// Names a position to explain.
    WhyRequest {
        /// The longest to search. The default is 1000.
        time_ms: Option<u64>,
    }
}

/// What was found.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Explained {
    /// Null in a drawn or finished game, or if the time ran out first.
    why: Option<Rationale>,
}

impl Request for WhyRequest {
    const PATH: &str = "/api/why";
    const SUMMARY: &str = "Show why a position is won, as `claimeven analyze --why` does";
    type Answer = Explained;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 1)
    }

    fn answer(&self, service: &Service, position: &Position, limits: &Limits) -> Result<Explained, ApiError> {
        service.with_engine(position.rules(), |engine| Ok(Explained { why: coach::why(engine, position, limits)? }))
    }
}

/// Asks for the standard scenarios.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ScenariosRequest {}

impl Request for ScenariosRequest {
    const PATH: &str = "/api/scenarios";
    const SUMMARY: &str = "List the standard tactical scenarios";
    type Answer = Vec<Scenario>;

    fn position(&self) -> Result<Position, ApiError> {
        Ok(Rules::default().start())
    }

    fn answer(&self, _: &Service, _: &Position, _: &Limits) -> Result<Vec<Scenario>, ApiError> {
        Ok(Scenario::standard())
    }
}

question! {
    /// A scenario, and the player to try it.
    TrialRequest {
        #[serde(default)]
        name: String,
        /// The first moves that pass. If there are none, any does.
        #[serde(default)]
        play: Vec<String>,
        /// The player must win within so many plies.
        win_in: Option<u32>,
        /// The player must not have lost after so many plies.
        survive: Option<u32>,
        /// As in `/api/move`.
        player: String,
        #[serde(default)]
        seed: u64,
        /// The longest for each move of either side. The default is 1000. All the plies together get no more than the
        /// server's limit on one search.
        time_ms: Option<u64>,
    }
}

impl Request for TrialRequest {
    const PATH: &str = "/api/trial";
    const SUMMARY: &str = "Play out a scenario against the best defence, as `claimeven tactics` does";
    type Answer = Trial;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, self.win_in.or(self.survive).unwrap_or(2))
    }

    fn answer(&self, service: &Service, position: &Position, limits: &Limits) -> Result<Trial, ApiError> {
        let goal = match (self.win_in, self.survive) {
            (Some(_), Some(_)) => return Err(ApiError::invalid(cause::two_goals())),
            (win_in, survive) => win_in.map(Goal::WinIn).or(survive.map(Goal::Survive)),
        };
        let play = self.play.iter().map(|name| position.parse_move(name)).collect::<Result<Vec<_>, _>>()?;
        let player = strategy(service, position.rules(), &self.player)?;
        let scenario = Scenario::new(&self.name, position.clone(), &play, goal)?;
        service.with_engine(position.rules(), |engine| {
            Ok(scenario.run(engine, &mut Agent::new(player, Arc::clone(engine), self.seed), limits)?)
        })
    }
}
