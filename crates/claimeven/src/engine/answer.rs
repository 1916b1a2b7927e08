//! What an engine returns. Each type serialises as the JSON of the command of the same purpose.

use std::time::Duration;

use claimeven_core::{Move, Player, Position, Status};
use serde::{Serialize, Serializer};

use super::value::proven_best;
use crate::engine::Value;

/// The value of a position.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(with = "AnswerJson<AnswerState<'static, (), ()>>")
)]
#[non_exhaustive]
pub struct Solution {
    /// The position that was asked about.
    pub position: Position,
    /// For the side to move. In a finished game that is the side that would have moved.
    pub value: Value,
    /// Whether a book had a part in what is proven about the position or its moves.
    pub rests_on_book: bool,
    /// Lines of text that say why, where theory tells: in Nim, the heaps in binary and their sum.
    pub reason: Vec<String>,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// The value of one move, for the player who makes it. Its plies include the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// Its value.
    #[serde(flatten)]
    pub value: Value,
}

/// The value of a position and of every move in it.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(with = "AnswerJson<AnswerState<'static, BestJson, MovesJson<'static>>>")
)]
#[non_exhaustive]
pub struct Analysis {
    /// The position's own value, and what the whole analysis cost.
    pub solution: Solution,
    /// Every legal move, from left to right, except that [`Engine::analyze_best`](crate::Engine::analyze_best) leaves
    /// out the others once the best is proven.
    pub moves: Vec<MoveValue>,
    /// The move with the best value, the most central among equals. Under a limit it may rest on estimates.
    /// `None` in a finished game.
    pub best: Option<Move>,
    /// Perfect play from here, starting with [`Self::best`]. It runs to the end of the game if the score is exact and
    /// no limit cut it short. Short of an exact score it is the best move's turn, which may rest on estimates as that does.
    pub line: Vec<Move>,
}

impl Analysis {
    /// Whether [`Self::best`] is proven to be as good as any other move. That can be so while its value is not known, as
    /// when every other move loses at once.
    pub fn is_best_proven(&self) -> bool {
        proven_best(self.moves.iter().map(|entry| entry.value.raw)).is_some()
    }

    /// The start of [`Self::line`] up to where the turn passes. It has several moves where one earns another. If
    /// the line ends before the turn does, this is its first move alone.
    pub fn turn(&self) -> &[Move] {
        let mut position = self.solution.position.clone();
        let status = position.status();
        let passes = |&played: &Move| {
            position.play(played).map(|after| position = after).is_err() || position.status() != status
        };
        &self.line[..self.line.iter().position(passes).map_or(self.line.len().min(1), |last| last + 1)]
    }

    /// The moves that are proven to have the position's own value, its speed or margin included.
    pub fn perfect_moves(&self) -> Vec<Move> {
        let is_perfect = |entry: &&MoveValue| entry.value.is_proven() && entry.value.raw == self.solution.value.raw;
        self.moves.iter().filter(is_perfect).map(|entry| entry.played).collect()
    }
}

/// The JSON of any answer: what was asked about, and then the fields of `state`.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct AnswerJson<T> {
    /// The rules in full.
    game: String,
    /// The position, as text that reads back.
    position: String,
    /// If a board was read on which red did not begin, or on which that was assumed: the mark of the side to move
    /// there.
    #[serde(skip_serializing_if = "Option::is_none")]
    mover_mark: Option<String>,
    #[serde(flatten)]
    state: T,
}

impl<T> AnswerJson<T> {
    pub fn new(position: &Position, state: T) -> Self {
        let mover_mark = position.mover_mark().map(str::to_owned);
        Self { game: position.rules().to_string(), position: position.to_string(), mover_mark, state }
    }
}

/// In an analysis `B` is [`BestJson`] and `M` is [`MovesJson`]. A solution has neither, and puts `()` in their place.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "status", rename_all = "lowercase")]
enum AnswerState<'a, B, M> {
    Ongoing {
        to_move: Player,
        #[serde(flatten)]
        value: Value,
        /// True if a book had a part in what is proven about the position or its moves, and otherwise left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        book: Option<bool>,
        #[serde(flatten)]
        best: B,
        #[serde(flatten)]
        moves: M,
        /// In Nim: the heaps in binary and their sum, as lines of text.
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        reason: &'a [String],
        nodes: u64,
        seconds: f64,
    },
    Over {
        winner: Option<Player>,
        /// Always null.
        best: (),
        #[serde(flatten)]
        moves: M,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct BestJson {
    best: Move,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct MovesJson<'a> {
    /// Perfect play, as far as it is proven. If the value is not proven, only the likely best turn.
    line: &'a [Move],
    /// The start of `line` up to where the turn passes, if that is more than one move.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<&'a [Move]>,
    moves: &'a [MoveValue],
}

impl Solution {
    fn record<B, M>(&self, best: B, moves: M) -> AnswerJson<AnswerState<'_, B, M>> {
        let Self { value, ref reason, nodes, .. } = *self;
        let seconds = self.elapsed.as_micros() as f64 / 1e6;
        let book = self.rests_on_book.then_some(true);
        let state = match self.position.status() {
            Status::Ongoing(to_move) => {
                AnswerState::Ongoing { to_move, value, book, best, moves, reason, nodes, seconds }
            }
            Status::Over(winner) => AnswerState::Over { winner, best: (), moves },
        };
        AnswerJson::new(&self.position, state)
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record((), ()).serialize(serializer)
    }
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves =
            MovesJson { line: &self.line, turn: Some(self.turn()).filter(|turn| turn.len() > 1), moves: &self.moves };
        self.solution.record(self.best.map(|best| BestJson { best }), moves).serialize(serializer)
    }
}
