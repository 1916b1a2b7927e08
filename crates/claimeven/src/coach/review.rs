//! A whole game, judged move by move.

use serde::Serialize;

use super::graph::Point;
use super::judgement::{Judgement, Line, Verdict, judge};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind};
use crate::limits::Limits;
use crate::position::{Move, Position, Status};
use crate::value::{Player, Precision, Value};

/// The length of a line that is not proven, and how far ahead each of its moves looks.
const GUESSED_PLIES: usize = 6;
const GUESSING_DEPTH: u32 = 4;

/// A game with its moves judged. It serialises as the JSON of `claimeven review`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub game: Position,
    /// Its moves in order. A review that was cancelled lacks the earliest.
    pub moves: Vec<Judgement>,
}

impl Review {
    /// Whether every move was judged.
    pub fn is_complete(&self) -> bool {
        self.moves.len() == self.game.history().len()
    }

    /// The moves that changed the outcome.
    pub fn turning_points(&self) -> impl Iterator<Item = &Judgement> {
        self.moves.iter().filter(|judgement| judgement.verdict == Verdict::OutcomeChanging)
    }

    /// Who is ahead before the first of [`Self::moves`], and after each.
    pub fn graph(&self) -> Vec<Point> {
        let first = self.moves.first().map(|judgement| judgement.before);
        first.into_iter().chain(self.moves.iter().map(|judgement| judgement.after)).collect()
    }
}

impl Serialize for Review {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "status", rename_all = "lowercase")]
        enum State {
            Ongoing { to_move: Player },
            Over { winner: Option<Player> },
        }
        #[derive(Serialize)]
        struct Record<'a> {
            game: String,
            position: String,
            #[serde(flatten)]
            state: State,
            complete: bool,
            turning_points: Vec<usize>,
            moves: &'a [Judgement],
            graph: Vec<Point>,
        }
        let record = Record {
            game: self.game.rules().to_string(),
            position: self.game.to_string(),
            state: match self.game.status() {
                Status::Ongoing(to_move) => State::Ongoing { to_move },
                Status::Over(winner) => State::Over { winner },
            },
            complete: self.is_complete(),
            turning_points: self.turning_points().map(|judgement| judgement.number).collect(),
            moves: &self.moves,
            graph: self.graph(),
        };
        record.serialize(serializer)
    }
}

/// Judges every move of `game`, and passes each to `judged` as it is done.
///
/// The last move comes first, since what is proven about the ending shortens the searches before it. `limits` apply to
/// each move as in [`review_move`]. Cancelling is no error: the review then holds the moves judged so far.
pub fn review(
    engine: &Engine,
    game: &Position,
    limits: &Limits,
    mut judged: impl FnMut(&Judgement),
) -> Result<Review, Error> {
    let mut moves = Vec::new();
    for index in (0..game.history().len()).rev() {
        match review_move(engine, game, index, limits) {
            Ok(judgement) => {
                judged(&judgement);
                moves.push(judgement);
            }
            Err(error) if error.kind() == ErrorKind::Stopped => break,
            Err(error) => return Err(error),
        }
    }
    moves.reverse();
    Ok(Review { game: game.clone(), moves })
}

/// Judges the move at `index` of the game's history, counted from 0.
///
/// `limits` apply to each search: one for the move, and at a turning point one more for each line. Fails with
/// [`ErrorKind::Stopped`] if it is cancelled.
pub fn review_move(engine: &Engine, game: &Position, index: usize, limits: &Limits) -> Result<Judgement, Error> {
    let Some(&played) = game.history().get(index) else {
        let (number, count) = (index.saturating_add(1), game.history().len());
        return Err(Error::position(format!("there is no move {number}: the game has {count}")));
    };
    let position = game.truncated(index);
    let mut judgement = judge(&engine.analyze_moves(&position, Precision::Exact, limits)?, played)?;
    if judgement.verdict == Verdict::OutcomeChanging {
        let mut better = line_after(engine, &position, judgement.best, judgement.best_value, limits)?;
        better.moves.insert(0, judgement.best);
        judgement.better = Some(better);
        judgement.refutation = Some(line_after(engine, &position, played, judgement.value, limits)?);
    }
    if limits.is_cancelled() {
        return Err(Error::new(ErrorKind::Stopped, "the review was cancelled"));
    }
    Ok(judgement)
}

/// The play that follows `first`, which has `value`.
fn line_after(engine: &Engine, position: &Position, first: Move, value: Value, limits: &Limits) -> Result<Line, Error> {
    let mut position = position.play(first)?;
    if value.is_proven() {
        let analysis = engine.analyze(&position, Precision::Exact, limits)?;
        if analysis.solution.value.is_proven() {
            return Ok(Line { moves: analysis.line, proven: true });
        }
    }
    let mut moves = Vec::new();
    while moves.len() < GUESSED_PLIES {
        let guesses = engine.guess(&position, GUESSING_DEPTH, limits)?;
        // The last of equals is the greatest, and the first is wanted.
        let Some((next, _)) = guesses.into_iter().rev().max_by_key(|&(_, guess)| guess) else { break };
        position = position.play(next)?;
        moves.push(next);
    }
    Ok(Line { moves, proven: false })
}
