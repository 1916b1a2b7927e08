//! Distinct, labelled, seeded positions, to train or test a player with.
//!
//! ```
//! use claimeven::sample::{Play, Request, Sampler};
//! use claimeven::{Engine, Limits, Options, Rules};
//!
//! let engine = Engine::new(&Rules::default(), Options::default())?;
//! let request = Request { count: 6, plies: 20..=24, play: Play::Careful, outcomes: Some([1, 1, 1]), ..Request::default() };
//! let (mut sampler, mut scores) = (Sampler::new(request)?, Vec::new());
//! while sampler.draw(&engine, &Limits::none(), |analysis| scores.extend(analysis.solution.value.score()))? {}
//! assert_eq!(scores.iter().map(|score| score.signum()).sum::<i32>(), 0);
//! # Ok::<(), claimeven::Error>(())
//! ```

mod games;
mod quotas;

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};

use claimeven_core::{Error, Outcome, Position, Precision, cause};

use crate::engine::{Analysis, Engine};
use crate::limits::Limits;
use crate::players::generator;
pub use games::Play;
use quotas::Quotas;

const MOST_PLIES: u32 = 1000;
/// The most games that one call of [`Sampler::draw`] plays. It must not depend on the threads, or the sample would.
const BATCH: u64 = 256;

/// Which positions to draw.
#[derive(Clone, Debug)]
pub struct Request {
    /// How many.
    pub count: u64,
    /// How many moves lead to each.
    pub plies: RangeInclusive<u32>,
    /// How those moves are chosen.
    pub play: Play,
    /// Whether every ply must give an equal part of the count. If not, each game's length is drawn at random, and a
    /// ply that runs out of positions leaves its part to the others.
    pub even_plies: bool,
    /// The shares of won, drawn and lost positions, for the side to move. With even plies they hold at every ply.
    pub outcomes: Option<[u64; 3]>,
    /// Whether to label with exact scores, or with outcomes alone.
    pub precision: Precision,
    /// The same seed gives the same positions, on any number of threads.
    pub seed: u64,
}

impl Default for Request {
    /// 100 positions after 8 to 20 random moves, with exact scores.
    fn default() -> Self {
        let (play, precision) = (Play::Random, Precision::Exact);
        Self { count: 100, plies: 8..=20, play, even_plies: false, outcomes: None, precision, seed: 0 }
    }
}

/// Draws the positions of a [`Request`], a batch at a time. No two have the same [key](Position::key), and none is a
/// finished game.
#[derive(Debug)]
pub struct Sampler {
    request: Request,
    quotas: Quotas,
    seen: HashSet<String>,
    games: u64,
    unproven: u64,
    move_matters: bool,
    has_lines: bool,
}

/// What the solver made of a new position.
enum Labelled {
    Wanted(Box<Analysis>, Outcome),
    /// Its outcome's quota is full, or its move does not matter.
    Unwanted,
    Unproven,
}

impl Sampler {
    /// Fails if the request makes no sense.
    pub fn new(request: Request) -> Result<Self, Error> {
        if request.plies.is_empty() || *request.plies.end() > MOST_PLIES {
            return Err(cause::bad_sample_plies(MOST_PLIES));
        }
        if request.outcomes == Some([0; 3]) {
            return Err(cause::no_outcomes());
        }
        let (quotas, seen) = (Quotas::new(&request), HashSet::new());
        Ok(Self { quotas, request, seen, games: 0, unproven: 0, move_matters: false, has_lines: true })
    }

    /// Keeps only positions whose moves do not all have the same label. The others teach a policy nothing.
    #[must_use]
    pub fn where_the_move_matters(self) -> Self {
        Self { move_matters: true, ..self }
    }

    /// Leaves out each analysis's line of perfect play, as [`Engine::analyze_moves`] does, and so takes less time.
    #[must_use]
    pub fn without_lines(self) -> Self {
        Self { has_lines: false, ..self }
    }

    /// How many positions are still to come, or could not be found.
    pub fn missing(&self) -> u64 {
        self.quotas.missing()
    }

    /// How many were passed over because the limits kept some move from being proven.
    pub fn unproven(&self) -> u64 {
        self.unproven
    }

    /// Plays some more games on the engine's threads, and passes each position that is wanted to `deliver`, as soon as it
    /// is labelled. `limits` apply to each position.
    ///
    /// Returns false when there is nothing more to do: the request is met, the limits are cancelled, or thousands of games
    /// in a row have brought nothing new at any ply.
    pub fn draw(
        &mut self,
        engine: &Engine,
        limits: &Limits,
        mut deliver: impl FnMut(Analysis) + Send,
    ) -> Result<bool, Error> {
        let plies = self.quotas.open_plies();
        if plies.is_empty() || limits.is_cancelled() {
            return Ok(false);
        }
        let fresh = self.new_positions(engine, &plies, limits)?;
        let before = self.quotas.clone();
        let (precision, move_matters, has_lines) = (self.request.precision, self.move_matters, self.has_lines);
        let labeller = Labeller { engine, precision, move_matters, has_lines, quotas: &before, limits };
        let label = |position: Position| (ply(&position), labeller.label(&position));
        let mut result = Ok(true);
        engine.spread(fresh, label, |(ply, labelled)| {
            match labelled {
                _ if limits.is_cancelled() => return ControlFlow::Break(()),
                Ok(Labelled::Wanted(analysis, outcome)) if self.quotas.has_room(ply, outcome) => {
                    self.quotas.take(ply, outcome);
                    deliver(*analysis);
                }
                Ok(Labelled::Wanted(..) | Labelled::Unwanted) => self.quotas.miss(ply),
                Ok(Labelled::Unproven) => {
                    self.unproven += 1;
                    self.quotas.miss_unproven(ply);
                }
                Err(error) => result = Err(error),
            }
            if result.is_ok() && !self.quotas.is_over() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        result
    }

    /// The ends of the next batch of games, without those that were seen before.
    fn new_positions(&mut self, engine: &Engine, plies: &[u32], limits: &Limits) -> Result<Vec<Position>, Error> {
        let numbers = self.games..self.games + self.missing().clamp(8, BATCH);
        let Request { play, seed, .. } = self.request;
        let mut games = Vec::new();
        self.games = numbers.end;
        let game = |number| games::play(engine, play, plies, &mut generator(seed, number));
        engine.spread(numbers.take_while(|_| !limits.is_cancelled()), game, |game| {
            games.push(game);
            ControlFlow::Continue(())
        });
        let mut fresh = Vec::new();
        for game in games {
            match game? {
                (_, Some(position)) if self.seen.insert(position.key()) => fresh.push(position),
                (ply, _) => self.quotas.miss(ply),
            }
        }
        Ok(fresh)
    }
}

fn ply(position: &Position) -> u32 {
    position.history().len() as u32
}

/// What the threads need to label the positions of one batch.
struct Labeller<'a> {
    engine: &'a Engine,
    precision: Precision,
    move_matters: bool,
    has_lines: bool,
    /// As they stood before the batch.
    quotas: &'a Quotas,
    limits: &'a Limits,
}

impl Labeller<'_> {
    /// Finds the outcome first where that may rule the position out, since it costs far less than every move's score.
    fn label(&self, position: &Position) -> Result<Labelled, Error> {
        let has_room = |outcome| self.quotas.has_room(ply(position), outcome);
        if ![Outcome::Win, Outcome::Draw, Outcome::Loss].into_iter().all(has_room) {
            match self.engine.solve(position, Precision::Weak, self.limits)?.value.outcome() {
                None => return Ok(Labelled::Unproven),
                Some(outcome) if !has_room(outcome) => return Ok(Labelled::Unwanted),
                Some(_) => {}
            }
        }
        let analyze = if self.has_lines { Engine::analyze } else { Engine::analyze_moves };
        let analysis = analyze(self.engine, position, self.precision, self.limits)?;
        let is_proven = analysis.moves.iter().all(|entry| entry.value.is_proven());
        let Some(outcome) = analysis.solution.value.outcome().filter(|_| is_proven) else {
            return Ok(Labelled::Unproven);
        };
        let are_alike = analysis.moves.iter().all(|entry| entry.value.bounds() == analysis.moves[0].value.bounds());
        Ok(if self.move_matters && are_alike { Labelled::Unwanted } else { Labelled::Wanted(analysis.into(), outcome) })
    }
}
