//! `/api/solve`, `/api/analyze`, and gamesolver's `/solve`.

use std::time::Duration;

use claimeven::{Analysis, Limits, Position, Precision, Solution, Status, cause};
use serde::{Deserialize, Serialize};

use crate::place::{Place, question};
use crate::{ApiError, Budget, Request, Service};

/// gamesolver's score for a column that cannot be played.
const FULL: i32 = 100;

question! {
    /// Asks for the value of a position. When the time runs out, the answer holds what was proven, and an estimate.
    SolveRequest {
        /// The longest to search. The default is 1000.
        time_ms: Option<u64>,
        /// Find win, draw or loss alone.
        #[serde(default)]
        weak: bool,
    }
}

fn precision(weak: bool) -> Precision {
    if weak { Precision::Weak } else { Precision::Exact }
}

impl Request for SolveRequest {
    const PATH: &str = "/api/solve";
    const SUMMARY: &str = "Find who wins, as `claimeven solve` does";
    const IS_OFTEN_EASY: bool = true;
    type Answer = Solution;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 1)
    }

    fn answer(&self, service: &Service, position: &Position, limits: &Limits) -> Result<Solution, ApiError> {
        service.with_engine(position.rules(), |engine| Ok(engine.solve(position, precision(self.weak), limits)?))
    }

    fn needs_more_time(&self, tried: &Result<Solution, ApiError>, _: Duration) -> bool {
        tried.as_ref().is_ok_and(|solution| !solution.value.is_proven())
    }
}

question! {
    /// Asks for the best move with its line, and then the value of every other move. When the time runs out, the answer
    /// holds what was proven and estimates for the rest. The server remembers what it has proven, so asking again with more time carries on.
    AnalyzeRequest {
        /// The longest to search. The default is 1000.
        time_ms: Option<u64>,
        /// Find win, draw or loss alone.
        #[serde(default)]
        weak: bool,
        /// Prove only the best move, with its line and its whole turn. With `weak`, any move that keeps the outcome will do.
        #[serde(default)]
        best: bool,
        /// Whether to find the line, which takes time. The default is true.
        line: Option<bool>,
    }
}

impl Request for AnalyzeRequest {
    const PATH: &str = "/api/analyze";
    const SUMMARY: &str = "Find the value of every move, as `claimeven analyze` does";
    const IS_OFTEN_EASY: bool = true;
    type Answer = Analysis;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 1)
    }

    fn answer(&self, service: &Service, position: &Position, limits: &Limits) -> Result<Analysis, ApiError> {
        let precision = precision(self.weak);
        service.with_engine(position.rules(), |engine| {
            Ok(match (self.best, self.line.unwrap_or(true)) {
                (true, false) if !self.weak => engine.best_move(position, limits)?,
                (true, _) => engine.analyze_best(position, precision, limits)?,
                (false, false) => engine.analyze_moves(position, precision, limits)?,
                (false, true) => engine.analyze(position, precision, limits)?,
            })
        })
    }

    fn needs_more_time(&self, tried: &Result<Analysis, ApiError>, time: Duration) -> bool {
        // A search that used up its time may have left the line short.
        tried.as_ref().is_ok_and(|analysis| {
            (!self.weak && analysis.solution.elapsed >= time)
                || analysis.moves.iter().any(|entry| !entry.value.is_proven())
        })
    }
}

/// The question of connect4.gamesolver.org.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ScoresRequest {
    /// The columns played on the 7x6 board, from 1.
    #[serde(default)]
    pos: String,
}

/// gamesolver's answer.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Scores {
    pos: String,
    /// The exact score of each column, or 100 if it is full.
    score: Vec<i32>,
}

impl Request for ScoresRequest {
    const PATH: &str = "/solve";
    const SUMMARY: &str = "Score the columns of a 7x6 position, as connect4.gamesolver.org does";
    const IS_OFTEN_EASY: bool = true;
    type Answer = Scores;

    fn position(&self) -> Result<Position, ApiError> {
        Place { position: Some(&self.pos), ..Place::default() }.read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        Ok(Some(Budget { time: service.time, searches: 1 }))
    }

    fn answer(&self, service: &Service, position: &Position, limits: &Limits) -> Result<Scores, ApiError> {
        if let Status::Over(_) = position.status() {
            return Err(ApiError::invalid(cause::game_over()));
        }
        let rules = position.rules();
        let found =
            service.with_engine(rules, |engine| Ok(engine.analyze_moves(position, Precision::Exact, limits)?))?.moves;
        let score =
            |column| found.iter().find(|entry| entry.played == column).map_or(Some(FULL), |it| it.value.score());
        let late = || ApiError::beyond(cause::columns_unsolved(service.time.as_millis()));
        Ok(Scores {
            pos: self.pos.clone(),
            score: rules.moves().into_iter().map(score).collect::<Option<_>>().ok_or_else(late)?,
        })
    }

    fn needs_more_time(&self, tried: &Result<Scores, ApiError>, _: Duration) -> bool {
        tried.as_ref().is_err_and(|error| error.status == 503)
    }
}
