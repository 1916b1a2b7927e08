//! Nim's heaps, added in binary without carrying.

use claimeven_core::Move;
use claimeven_core::game::Game;
use claimeven_core::games::nim::{Nim, Position};
use serde::Serialize;

use crate::solver::Solver;
use crate::solver::nim::Theory;

/// Which part of the theory decides. The last three arise only where the last match loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum NimCase {
    /// The sum is 0 and every move changes it: the mover loses.
    Zero,
    /// The mover wins by making the sum 0.
    NotZero,
    /// Only one heap counts more than 1: the mover wins by making it count 0 or 1, whichever leaves an odd number of 1s.
    OneLargeHeap,
    /// No heap counts more than 1, and an even number count 1: the mover wins.
    EvenOnes,
    /// No heap counts more than 1, and an odd number count 1: the mover loses.
    OddOnes,
}

/// The sum that decides a game of Nim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NimSum {
    /// What each heap counts as: its matches, or their remainder after division by [`Self::period`].
    pub counts: Vec<u32>,
    /// One more than the most that a move may take, if that is capped.
    pub period: Option<u32>,
    /// The counts added in binary without carrying.
    pub sum: u32,
    /// What follows from it.
    pub case: NimCase,
    /// The moves that win. There are none if the mover loses.
    pub winning: Vec<Move>,
}

pub(in crate::coach) fn add(game: &Nim, position: Position) -> NimSum {
    let theory = Theory(game.clone());
    let counts: Vec<u32> = theory.counts(position).iter().map(|&count| count.into()).collect();
    let (sum, is_ending) = theory.sum(position);
    let case = match (is_ending, sum) {
        (true, 0) => NimCase::EvenOnes,
        (true, _) => NimCase::OddOnes,
        (false, 0) => NimCase::Zero,
        _ if !game.last_wins && counts.iter().filter(|&&count| count > 1).count() == 1 => NimCase::OneLargeHeap,
        _ => NimCase::NotZero,
    };
    let wins = |&code: &u32| theory.known(game.step(position, code).position).upper < 0;
    let winning = game.moves(position).filter(wins).map(|code| Move::new(game, code)).collect();
    NimSum { counts, period: game.cap.checked_add(1).map(u32::from), sum: sum.into(), case, winning }
}
