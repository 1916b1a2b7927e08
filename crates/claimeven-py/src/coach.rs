//! Reviews, reasons, reports, repertoires, puzzles and the course.

use std::ops::ControlFlow;

use claimeven::coach::{self, Scorecard, Summary};
use claimeven::puzzles::Composer;
use claimeven::repertoire::{Deck, Repertoire};
use claimeven::{Error, Limits, Options, Player};
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::errors::Raise;
use crate::position::Position;
use crate::task::Task;
use crate::{arrays, json};

/// Games, each with the side whose moves count: 1 or 2, or 0 for both.
type Games<'py> = Vec<(PyRef<'py, Position>, i16)>;
type OwnedGames = Vec<(claimeven::Position, Option<Player>)>;

fn owned(games: &Games<'_>) -> OwnedGames {
    games.iter().map(|(game, side)| (game.0.clone(), arrays::owner(*side))).collect()
}

fn summary_of(engine: &claimeven::Engine, games: OwnedGames, limits: &Limits) -> Result<Summary, Error> {
    let mut cards: Vec<Result<Scorecard, Error>> = Vec::new();
    let judge = |(game, side)| coach::scorecard(engine, &game, side, limits);
    engine.spread(games, judge, |card| {
        cards.push(card);
        if limits.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    Ok(Summary::of(&cards.into_iter().collect::<Result<Vec<_>, _>>()?))
}

#[pyfunction]
pub fn review(engine: &Engine, game: &Position, seconds: Option<f64>) -> PyResult<Task> {
    let game = game.0.clone();
    engine.start(seconds, move |engine, limits| coach::review(engine, &game, limits, |_| {}))
}

#[pyfunction]
pub fn why(engine: &Engine, position: &Position, seconds: Option<f64>) -> PyResult<Task> {
    let position = position.0.clone();
    engine.start(seconds, move |engine, limits| coach::why(engine, &position, limits))
}

#[pyfunction]
pub fn reasons(position: &Position) -> String {
    json(&coach::reasons(&position.0))
}

#[pyfunction]
pub fn summary(engine: &Engine, games: Games<'_>, seconds: Option<f64>) -> PyResult<Task> {
    let games = owned(&games);
    engine.start(seconds, move |engine, limits| summary_of(engine, games, limits))
}

#[pyfunction]
pub fn repertoire(engine: &Engine, start: &Position, side: i16, moves: u32, seconds: Option<f64>) -> PyResult<Task> {
    let (start, side) = (start.0.clone(), arrays::owner(side).unwrap_or(Player::First));
    engine
        .start(seconds, move |engine, limits| Repertoire::build(engine, &start, side, moves, &Deck::default(), limits))
}

/// Up to `count` puzzles: of the mistakes in `games`, or else made from scratch.
#[pyfunction]
pub fn puzzles(
    engine: &Engine,
    count: u64,
    games: Option<Games<'_>>,
    theme: Option<&str>,
    difficulty: [u8; 2],
    seed: u64,
    seconds: Option<f64>,
) -> PyResult<Task> {
    let composer = Composer::new(engine.0.rules(), Options::default().threads(engine.0.threads())).seed(seed);
    let composer = composer.difficulty(difficulty[0]..=difficulty[1]).raise()?;
    let composer = theme.into_iter().try_fold(composer, |composer, name| composer.theme(name.parse()?)).raise()?;
    let games = games.as_ref().map(owned);
    engine.start(seconds, move |engine, limits| {
        let Some(games) = games else {
            let mut puzzles = Vec::new();
            composer.compose(count, limits, |puzzle| puzzles.push(puzzle))?;
            return Ok(puzzles);
        };
        let summary = summary_of(engine, games, limits)?;
        let mistakes = summary.to_practise(false, |_| true);
        let puzzles = mistakes.iter().filter_map(|mistake| composer.of_mistake(engine, mistake, limits).transpose());
        puzzles.take(count as usize).collect()
    })
}

#[pyfunction]
pub fn course() -> String {
    json(&coach::course())
}
