//! `/api/puzzle`

use claimeven::players::Strategy;
use claimeven::puzzles::{Composer, Puzzle, Theme};
use claimeven::{Limits, Position};
use serde::{Deserialize, Serialize};

use crate::place::Place;
use crate::{ApiError, Budget, Request, Service};

/// Asks for the first puzzle that `claimeven puzzles` makes of a seed.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PuzzleRequest {
    /// The rules, as `--game` takes them. The default is `connect4`.
    game: Option<String>,
    #[serde(default)]
    seed: u64,
    /// One of the game's themes, which `/api/rules` lists.
    theme: Option<Theme>,
    /// The least and the most. The default is 1 to 10.
    difficulty: Option<[u8; 2]>,
    /// The longest to look. The default is 1000.
    time_ms: Option<u64>,
}

/// What was found.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Composed {
    /// Null if none turned up in time. Another seed may bring one.
    puzzle: Option<Puzzle>,
}

impl Request for PuzzleRequest {
    const PATH: &str = "/api/puzzle";
    const SUMMARY: &str = "Make a puzzle, as `claimeven puzzles` does";
    type Answer = Composed;

    fn position(&self) -> Result<Position, ApiError> {
        Place { game: self.game.as_deref(), ..Place::default() }.read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 1)
    }

    fn answer(&self, service: &Service, start: &Position, limits: &Limits) -> Result<Composed, ApiError> {
        let (rules, [least, most]) = (start.rules(), self.difficulty.unwrap_or([1, Strategy::TOP_LEVEL]));
        let composer = Composer::new(rules, (service.options)(rules).threads(1)).seed(self.seed);
        let mut composer = composer.difficulty(least..=most)?;
        if let Some(theme) = self.theme {
            composer = composer.theme(theme)?;
        }
        let mut puzzle = None;
        composer.compose(1, limits, |found| puzzle = Some(found))?;
        Ok(Composed { puzzle })
    }
}
