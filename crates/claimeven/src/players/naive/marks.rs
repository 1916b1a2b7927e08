//! The naive learner against the exact solution.

use std::collections::BTreeSet;

use claimeven_core::game::Game;
use claimeven_core::games::nim::Position;
use serde::Serialize;

use super::{NaiveChoice, NaiveLearner};

/// One point of the naive learner's curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NaiveMark {
    /// The games that it has played since it was made or read from a file.
    pub games: u64,
    /// The moves on record.
    pub records: u64,
    /// How many of those really win.
    pub false_records: u64,
    /// Whether it resigns before the first move of the game.
    pub resigns_as_first: bool,
    /// How many first moves of its opponent make it resign at once.
    pub resigns_as_second: u64,
    /// The reachable positions that are won for the mover.
    pub won_positions: u64,
    /// How many of those it could throw away, by a move or by resigning.
    pub mistakes: u64,
}

impl NaiveLearner {
    /// How far it has come.
    pub fn mark(&self) -> NaiveMark {
        let game = &self.game;
        let children =
            |position: Position| game.moves(position).map(move |played| game.step(position, played).position);
        let (mut reachable, mut open) = (BTreeSet::from([game.start()]), vec![game.start()]);
        while let Some(position) = open.pop() {
            open.extend(children(position).filter(|&child| reachable.insert(child)));
        }
        let won = reachable.into_iter().filter(|&position| game.moves(position).any(|it| self.wins(position, it)));
        let could_fail = |position: Position| match self.choice(position) {
            NaiveChoice::Play(played) => !self.wins(position, played),
            NaiveChoice::AnyMove => !game.moves(position).all(|played| self.wins(position, played)),
            NaiveChoice::Resign => true,
        };
        let resigns = |position: &Position| self.choice(*position) == NaiveChoice::Resign;
        let records = self.records.iter().flat_map(|(&position, moves)| moves.iter().map(move |&it| (position, it)));
        let failures: Vec<_> = won.map(could_fail).collect();
        NaiveMark {
            games: self.games,
            records: records.clone().count() as u64,
            false_records: records.filter(|&(position, played)| self.wins(position, played)).count() as u64,
            resigns_as_first: resigns(&game.start()),
            resigns_as_second: children(game.start()).filter(resigns).count() as u64,
            won_positions: failures.len() as u64,
            mistakes: failures.into_iter().map(u64::from).sum(),
        }
    }
}
