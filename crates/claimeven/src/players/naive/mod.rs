//! The learning player as a school class first wrote it, for Nim.
//!
//! It blames every loss on the loser's last move. That is right as long as a game is only given up when it is lost, and
//! nothing checks that. So its *records* are beliefs, unlike the lessons of the [`Learner`](super::Learner).

mod file;
mod marks;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use claimeven_core::game::{Code, Game, State};
use claimeven_core::games::AnyGame;
use claimeven_core::games::nim::{Nim, Position};
use claimeven_core::{Error, Rules, cause};
use rand::Rng as _;
use rand::seq::IteratorRandom;

use super::{Rng, generator, sight};
use crate::solver::Solver;
use crate::solver::nim::Theory;
pub use marks::NaiveMark;

const MOST_POSITIONS: u64 = 20_000;
/// The quitter gives up at one turn in this many.
const PATIENCE: u32 = 20;

/// Whom the naive learner trains against. It prints and parses as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// `itself`: it plays both sides.
    #[default]
    Itself,
    /// `random`: any legal move.
    Random,
    /// `perfect`: a winning move where there is one, and otherwise any.
    Perfect,
    /// `quitter`: a random player who gives up at one turn in twenty, won or lost, as people do.
    Quitter,
}

impl Opponent {
    /// Every opponent.
    pub const ALL: &[Self] = &[Self::Itself, Self::Random, Self::Perfect, Self::Quitter];
}

impl fmt::Display for Opponent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Opponent {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|opponent| opponent.to_string().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| cause::unknown_opponent(name, Vec::from_iter(Self::ALL.iter().map(Self::to_string))))
    }
}

/// What its rules make it do in a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NaiveChoice {
    Play(Code),
    AnyMove,
    Resign,
}

/// The classroom form of the learning player. Its records prove nothing, and no other player reads them.
///
/// ```
/// use claimeven::players::{NaiveLearner, Opponent};
///
/// let mut learner = NaiveLearner::new(&"nim:3-4-5".parse()?)?;
/// learner.train(Opponent::Itself, 5000, 0);
/// assert!(!learner.mark().resigns_as_first);
/// # Ok::<(), claimeven::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NaiveLearner {
    rules: Rules,
    game: Nim,
    /// The moves that were a loser's last, by position.
    records: BTreeMap<Position, BTreeSet<Code>>,
    games: u64,
}

impl NaiveLearner {
    /// One with no records. Fails unless `rules` are those of a small game of Nim.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let positions =
            |game: &Nim| game.heaps.iter().fold(1, |all: u64, &heap| all.saturating_mul(u64::from(heap) + 1));
        match rules.game() {
            AnyGame::Nim(game) if (2..=MOST_POSITIONS).contains(&positions(game)) => {
                Ok(Self { rules: rules.clone(), game: game.clone(), records: BTreeMap::new(), games: 0 })
            }
            _ => Err(cause::naive_needs_nim(rules.to_string(), MOST_POSITIONS)),
        }
    }

    /// The game that it learns.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Plays `games` more games from the start, and moves first in every second one.
    pub fn train(&mut self, opponent: Opponent, games: u64, seed: u64) {
        for _ in 0..games {
            self.play(opponent, self.games.is_multiple_of(2), seed);
        }
    }

    /// Plays one game from the start, and records the loser's last position and move, whoever lost.
    ///
    /// The game ends when a player resigns, takes the last match, or plays the win that the pattern shows.
    fn play(&mut self, opponent: Opponent, moves_first: bool, seed: u64) {
        let rng = &mut generator(seed, self.games);
        self.games += 1;
        // `last_moves` are the last move of the player to move, and that of the other.
        let mut last_moves = [None, None];
        let mut position = self.game.start();
        let mut is_own_turn = moves_first;
        let losing_move = loop {
            let player = if is_own_turn { Opponent::Itself } else { opponent };
            let Some(played) = self.move_of(player, position, rng) else { break last_moves[0] };
            if self.is_pattern_win(position, played) {
                break last_moves[1];
            }
            let after = self.game.step(position, played).position;
            if self.game.result(after).is_some() {
                break Some((position, played));
            }
            last_moves = [last_moves[1], Some((position, played))];
            position = after;
            is_own_turn = !is_own_turn;
        };
        if let Some((position, played)) = losing_move {
            self.records.entry(position).or_default().insert(played);
        }
    }

    /// The built-in pattern: the move wins, or leaves the opponent only the last match.
    fn is_pattern_win(&self, position: Position, played: Code) -> bool {
        sight::wins_at_once(&self.game, State::new(position), played)
    }

    fn choice(&self, position: Position) -> NaiveChoice {
        let pattern_win = |position| self.game.moves(position).find(|&played| self.is_pattern_win(position, played));
        if let Some(played) = pattern_win(position) {
            return NaiveChoice::Play(played);
        }
        let Some(recorded) = self.records.get(&position) else { return NaiveChoice::AnyMove };
        let is_skipped = |played| {
            let after = self.game.step(position, played).position;
            recorded.contains(&played) || pattern_win(after).is_some() || self.game.result(after).is_some()
        };
        // The highest code is the most matches from the last row.
        self.game
            .moves(position)
            .filter(|&played| !is_skipped(played))
            .max()
            .map_or(NaiveChoice::Resign, NaiveChoice::Play)
    }

    /// Whether a move really wins, by Bouton's theory. The learner itself never asks.
    fn wins(&self, position: Position, played: Code) -> bool {
        Theory(self.game.clone()).known(self.game.step(position, played).position).upper < 0
    }

    /// `None` to resign.
    fn move_of(&self, player: Opponent, position: Position, rng: &mut Rng) -> Option<Code> {
        let choice = match player {
            Opponent::Itself => self.choice(position),
            Opponent::Quitter if rng.random_ratio(1, PATIENCE) => NaiveChoice::Resign,
            Opponent::Random | Opponent::Quitter => NaiveChoice::AnyMove,
            Opponent::Perfect => {
                let winning = self.game.moves(position).filter(|&played| self.wins(position, played));
                winning.choose(rng).map_or(NaiveChoice::AnyMove, NaiveChoice::Play)
            }
        };
        match choice {
            NaiveChoice::Play(played) => Some(played),
            NaiveChoice::AnyMove => self.game.moves(position).choose(rng),
            NaiveChoice::Resign => None,
        }
    }
}
