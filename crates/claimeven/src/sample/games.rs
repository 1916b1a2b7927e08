//! The games that a sample's positions come from.

use std::fmt;
use std::str::FromStr;

use claimeven_core::game::{Code, GameNotation};
use claimeven_core::{Error, Position, Status, cause, with_game};
use rand::Rng as _;
use rand::seq::SliceRandom;

use crate::engine::Engine;
use crate::limits::Limits;
use crate::players::{Rng, levels};

/// The level of well-played games.
const LEVEL: u8 = 7;
/// One in this many of their moves is merely careful, so that the games vary.
const VARIED: u32 = 5;

/// How the moves of a game are chosen. No kind ends the game. It prints and parses as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Play {
    /// `random`: any move.
    Random,
    /// `careful`: any move that does not let the opponent win at once.
    Careful,
    /// `well-played`: four times in five the move of level 7, and otherwise a careful one.
    WellPlayed,
}

impl Play {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Random, Self::Careful, Self::WellPlayed];
}

impl fmt::Display for Play {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["random", "careful", "well-played"][*self as usize])
    }
}

impl FromStr for Play {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let wanted = name.trim().to_lowercase().replace('_', "-");
        let found = Self::ALL.iter().copied().find(|play| play.to_string() == wanted);
        found.ok_or_else(|| cause::unknown_play(name, Vec::from_iter(Self::ALL.iter().map(Self::to_string))))
    }
}

/// Draws one of `plies`, and returns it with a game of that length, unless the game came to an end sooner.
pub(super) fn play(
    engine: &Engine,
    play: Play,
    plies: &[u32],
    rng: &mut Rng,
) -> Result<(u32, Option<Position>), Error> {
    let (length, mut position) = (plies[rng.random_range(0..plies.len())], engine.rules().start());
    let goes_on = |position: &Position| matches!(position.status(), Status::Ongoing(_));
    while goes_on(&position) && position.history().len() < length as usize {
        let code = if play == Play::WellPlayed && !rng.random_ratio(1, VARIED) {
            Some(levels::choose(LEVEL, engine, &position, &Limits::none(), rng)?.played.code())
        } else {
            with_game!(engine.rules(), game => random_move(game, &position, play != Play::Random, rng))
        };
        let Some(code) = code else { return Ok((length, None)) };
        with_game!(engine.rules(), game => position.push(game, code));
    }
    Ok((length, Some(position).filter(goes_on)))
}

fn random_move<G: GameNotation>(game: &G, position: &Position, is_careful: bool, rng: &mut Rng) -> Option<Code> {
    let state = position.state().map(|packed| game.unpack(packed));
    let mut moves: Vec<_> = game.moves(state.position).collect();
    moves.shuffle(rng);
    moves.into_iter().find(|&code| {
        let after = state.after(game, code);
        let is_won_by = |reply| {
            let end = after.after(game, reply);
            let score = game.result(end.position).map_or(0, |score| score + end.lead());
            score != 0 && (score > 0) != (end.mover == state.mover)
        };
        let allows_a_win = || after.mover != state.mover && game.moves(after.position).any(is_won_by);
        game.result(after.position).is_none() && !(is_careful && allows_a_win())
    })
}
