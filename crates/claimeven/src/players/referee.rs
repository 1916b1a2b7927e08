//! Plays two players against each other, from each opening once with either side.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use claimeven_core::{Error, Outcome, Player, Position, Rules, Status, cause};
use rand::Rng as _;
use serde::{Serialize, Serializer};

use super::rating::{MatchTotals, Standing};
use super::{Chooser, Decision, Ending, generator, mover, openings};
use crate::limits::Limits;
use crate::platform::batch;

/// The moves after which a game that need never end is drawn.
const LONGEST_GAME: usize = 500;

/// One game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The game's number, from 1.
    pub number: u64,
    /// Where the players took over.
    pub opening: Position,
    /// The whole game.
    pub position: Position,
    /// The side of the player named first.
    pub side: Player,
    /// `None` for a draw.
    pub winner: Option<Player>,
    /// How it ended.
    pub ending: Ending,
    /// Why a player forfeited.
    pub reason: Option<String>,
    /// The [unproven moves](Chooser::unproven_moves) of the player named first.
    pub unproven_moves: u64,
    /// Those of its opponent.
    pub opponent_unproven_moves: u64,
}

impl Record {
    /// The result for the player named first.
    pub fn outcome(&self) -> Outcome {
        self.winner.map_or(Outcome::Draw, |winner| if winner == self.side { Outcome::Win } else { Outcome::Loss })
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct RecordJson<'a> {
            number: u64,
            opening: String,
            position: String,
            side: Player,
            winner: Option<Player>,
            outcome: Outcome,
            ending: &'static str,
            reason: Option<&'a str>,
            unproven_moves: u64,
            opponent_unproven_moves: u64,
        }
        let ending = match self.ending {
            Ending::Played => "played",
            Ending::Resigned(_) => "resigned",
            Ending::Forfeited(_) => "forfeited",
            Ending::TooLong => "too_long",
        };
        let Self { number, side, winner, unproven_moves, opponent_unproven_moves, .. } = *self;
        let (opening, position, reason) = (self.opening.to_string(), self.position.to_string(), self.reason.as_deref());
        RecordJson {
            number,
            opening,
            position,
            side,
            winner,
            outcome: self.outcome(),
            ending,
            reason,
            unproven_moves,
            opponent_unproven_moves,
        }
        .serialize(serializer)
    }
}

/// The settings of a match. The default is 100 games from short random openings.
#[derive(Clone, Debug)]
pub struct Match {
    rules: Rules,
    pairs: u64,
    opening_plies: Option<u32>,
    openings: Vec<Position>,
    seed: u64,
}

impl Match {
    /// A match under `rules`.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), pairs: 50, opening_plies: None, openings: Vec::new(), seed: 0 }
    }

    /// The number of games, which is rounded up to whole pairs.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { pairs: games.div_ceil(2), ..self }
    }

    /// The number of random moves in an opening. The default is 4, or fewer in a game that is soon over.
    #[must_use]
    pub fn opening_plies(self, plies: u32) -> Self {
        Self { opening_plies: Some(plies), ..self }
    }

    /// Starts from these positions in turn, and not from random ones.
    #[must_use]
    pub fn openings(self, openings: Vec<Position>) -> Self {
        Self { openings, ..self }
    }

    /// The seed of the openings, and of the seeds that the players get for each game.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays the match, and passes each game to `show`. `limits` apply to every move. If they are cancelled, the result
    /// is that of the pairs finished by then.
    ///
    /// A player that fails or chooses an illegal move forfeits that game, and the match goes on.
    pub fn run(
        &self,
        one: &mut dyn Chooser,
        other: &mut dyn Chooser,
        limits: &Limits,
        show: impl FnMut(&Record) + Send,
    ) -> Result<Standing, Error> {
        self.run_at(vec![[one, other]], limits, show)
    }

    /// [`Self::run`] at several tables at once, each with its own thread and its own copies of the two players. The
    /// games are the same, and come in the same order.
    pub fn run_at(
        &self,
        tables: Vec<[&mut dyn Chooser; 2]>,
        limits: &Limits,
        mut show: impl FnMut(&Record) + Send,
    ) -> Result<Standing, Error> {
        if tables.is_empty() {
            return Err(cause::no_table());
        }
        let start = [self.rules.start()];
        for opening in if self.openings.is_empty() { &start[..] } else { &self.openings } {
            let refuse = |error| cause::bad_opening(opening.to_string(), error);
            mover(opening, &self.rules).map_err(refuse)?;
        }
        let plies = self.opening_plies.unwrap_or_else(|| openings::usual_plies(&self.rules));
        let openings = self.openings.iter().cloned().cycle().chain(openings::random(&self.rules, plies, self.seed));

        let (threads, free) = (tables.len(), Mutex::new(tables));
        let free = || free.lock().unwrap_or_else(PoisonError::into_inner);
        let play_pair = |(pair, opening): (u64, Position)| {
            let [one, other] = free().pop().expect("there is a table for each thread");
            let mut game = |index, side| self.play([one, other], 2 * pair + index, &opening, side, limits);
            let played = game(1, Player::First).and_then(|first| Ok(first.zip(game(2, Player::Second)?)));
            free().push([one, other]);
            played
        };
        let (mut tally, mut result) = (MatchTotals::default(), Ok(()));
        batch::spread(threads, (0..self.pairs).zip(openings), play_pair, |played| match played {
            Ok(Some(pair)) => {
                let pair = <[Record; 2]>::from(pair);
                tally.add(&pair);
                pair.iter().for_each(&mut show);
                ControlFlow::Continue(())
            }
            stopped => {
                result = stopped.map(drop);
                ControlFlow::Break(())
            }
        });
        result.map(|()| tally.standing())
    }

    /// One game in which the first of `players` has `side`, or `None` if it was cancelled.
    fn play(
        &self,
        mut players: [&mut dyn Chooser; 2],
        number: u64,
        opening: &Position,
        side: Player,
        limits: &Limits,
    ) -> Result<Option<Record>, Error> {
        let mut seeds = generator(self.seed, number);
        players.iter_mut().for_each(|player| player.new_game(seeds.random()));
        let unproven_before = players.each_ref().map(|player| player.unproven_moves());
        let (mut position, mut reason) = (opening.clone(), None);
        let (winner, ending) = loop {
            let mover = match position.status() {
                Status::Over(winner) => break (winner, Ending::Played),
                Status::Ongoing(mover) => mover,
            };
            if self.rules.is_cyclic() && position.history().len() >= opening.history().len() + LONGEST_GAME {
                break (None, Ending::TooLong);
            }
            let next = turn(players[usize::from(mover != side)], &position, limits);
            // A move that was cut short would be unfair to its player.
            if limits.is_cancelled() {
                return Ok(None);
            }
            match next {
                Ok(Some(next)) => position = next,
                Ok(None) => break (Some(mover.other()), Ending::Resigned(mover)),
                Err(fault) => {
                    reason = Some(fault);
                    break (Some(mover.other()), Ending::Forfeited(mover));
                }
            }
        };
        let [unproven_moves, opponent_unproven_moves] =
            [0, 1].map(|index| players[index].unproven_moves() - unproven_before[index]);
        for (player, side) in players.into_iter().zip([side, side.other()]) {
            player.game_over(&position, side, ending)?;
        }
        Ok(Some(Record {
            number,
            opening: opening.clone(),
            position,
            side,
            winner,
            ending,
            reason,
            unproven_moves,
            opponent_unproven_moves,
        }))
    }
}

/// The position after a player's move, `None` if it resigns, or why it forfeits.
pub(super) fn turn(player: &mut dyn Chooser, position: &Position, limits: &Limits) -> Result<Option<Position>, String> {
    match player.decide(position, limits).map_err(|fault| fault.to_string())? {
        Decision::Play(played) => position.play(played).map(Some).map_err(|cause| format!("illegal move: {cause}")),
        Decision::Resign => Ok(None),
    }
}
