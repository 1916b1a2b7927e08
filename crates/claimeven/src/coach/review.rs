//! A whole game, judged move by move.

use std::ops::RangeInclusive;

use claimeven_core::{Outcome, Player, Position, Status};
use serde::Serialize;

use super::graph::Point;
use super::judgement::{Judgement, Verdict};
use crate::engine::AnswerJson;

/// The result that a game is proven to have from some move on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Decision {
    /// The number of the first move after which the result is proven and never changes again.
    #[serde(skip)]
    pub at: usize,
    /// Who wins with perfect play from there. `None` is a draw.
    pub winner: Option<Player>,
    /// What is known about the game before that move.
    pub cause: Cause,
}

/// How a game came by its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The move is proven to have changed the outcome.
    Mistake,
    /// The game had this result from its start.
    Start,
    /// The proof reaches no further back. This move or an earlier one may have decided the game.
    Unknown,
}

/// A game with its moves judged. It serialises as the JSON of `claimeven review`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "AnswerJson<ReviewJson<'static>>"))]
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

    /// From which move on the result is proven. `None` if the outcome of the last position is not proven.
    pub fn decision(&self) -> Option<Decision> {
        let winner = proven_winner(self.moves.last()?)?;
        let first = self.moves.iter().rev().take_while(|judgement| proven_winner(judgement) == Some(winner)).last()?;
        let cause = match first.verdict {
            _ if !first.is_settled() => Cause::Unknown,
            Verdict::OutcomeChanging => Cause::Mistake,
            _ if first.number == 1 => Cause::Start,
            _ => Cause::Unknown,
        };
        Some(Decision { at: first.number, winner, cause })
    }

    /// The stretches of move numbers in which it is only estimated whether a move changed the outcome.
    pub fn estimated(&self) -> Vec<RangeInclusive<usize>> {
        let stretches = self.moves.chunk_by(|one, next| one.is_settled() == next.is_settled());
        let open = stretches.filter(|stretch| !stretch[0].is_settled());
        open.map(|stretch| stretch[0].number..=stretch[stretch.len() - 1].number).collect()
    }

    /// The moves that changed the outcome, or are estimated to have.
    pub fn turning_points(&self) -> impl Iterator<Item = &Judgement> {
        self.moves.iter().filter(|judgement| judgement.verdict == Verdict::OutcomeChanging)
    }

    /// Who is ahead before the first of [`Self::moves`], and after each.
    pub fn graph(&self) -> Vec<Point> {
        let first = self.moves.first().map(|judgement| judgement.before);
        first.into_iter().chain(self.moves.iter().map(|judgement| judgement.after)).collect()
    }
}

/// The winner after a move, or `Some(None)` for a draw, if that is proven.
fn proven_winner(judgement: &Judgement) -> Option<Option<Player>> {
    Some(match judgement.value.outcome()? {
        Outcome::Win => Some(judgement.player),
        Outcome::Draw => None,
        Outcome::Loss => Some(judgement.player.other()),
    })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "status", rename_all = "lowercase")]
enum StatusJson {
    Ongoing { to_move: Player },
    Over { winner: Option<Player> },
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ReviewJson<'a> {
    #[serde(flatten)]
    state: StatusJson,
    /// Whether every move was judged.
    complete: bool,
    /// The number of the first move from which the game's result is proven and never changes again.
    decided_at: Option<usize>,
    decision: Option<Decision>,
    /// The first and the last move of each stretch in which it is not proven whether a move changed the outcome.
    estimated: Vec<[usize; 2]>,
    turning_points: Vec<usize>,
    moves: &'a [Judgement],
    graph: Vec<Point>,
}

impl Serialize for Review {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = ReviewJson {
            state: match self.game.status() {
                Status::Ongoing(to_move) => StatusJson::Ongoing { to_move },
                Status::Over(winner) => StatusJson::Over { winner },
            },
            complete: self.is_complete(),
            decided_at: self.decision().map(|decision| decision.at),
            decision: self.decision(),
            estimated: self.estimated().into_iter().map(|stretch| stretch.into_inner().into()).collect(),
            turning_points: self.turning_points().map(|judgement| judgement.number).collect(),
            moves: &self.moves,
            graph: self.graph(),
        };
        AnswerJson::new(&self.game, record).serialize(serializer)
    }
}
