//! Makes any game's solver give the public answers, and shares a question's time between proof and estimate.

use claimeven_core::game::{Code, Game, GameNotation, Packed, State};
use claimeven_core::{Bounds, Error, Move, Position, Precision, Status};

use super::analyst::{self, Scope};
use super::promise::promise;
use super::value_builder::{ValueBuilder, solution};
use crate::engine::{Analysis, Solution};
use crate::limits::{Meter, unless_stopped};
use crate::solver::driver::{self, Question};
use crate::solver::heuristic_search::{self, Guess, GuessSettings, Judge};
use crate::solver::{Role, Solver};

/// A [`Solver`] of any game. Positions must be of that game.
pub(crate) trait Backend: Send + Sync {
    /// The backend to ask instead about `position`, if repetitions in its history bear on its value.
    fn after_history(&self, position: &Position) -> Option<Box<dyn Backend>>;
    fn bounds(&self, state: State<Packed>, precision: Precision, meter: &Meter<'_>) -> Result<Bounds, Error>;
    /// What is known without a search. Like the target of [`Self::ranked_for`], it leaves out banked points.
    fn known(&self, position: Packed) -> Bounds;
    fn has_network(&self) -> bool;
    /// See [`Solver::is_out_of_reach`].
    fn is_out_of_reach(&self, position: Packed) -> bool;
    /// Whether a book's strategy [promises](promise) the mover anything.
    fn follows_strategy(&self, position: &Position) -> bool;
    fn ranked_for(&self, position: Packed, target: i32) -> Vec<Code>;
    /// The logarithm of the odds that the score is at least `target`, by a glance at the position. It proves nothing.
    fn log_odds(&self, position: Packed, target: i32) -> f32;
    /// Bounds that settle whether the score is at least `threshold`, unless a limit is reached.
    fn test(&self, state: State<Packed>, threshold: i32, role: Role<'_>, meter: &Meter<'_>) -> Result<Bounds, Error>;
    /// The answer that `bounds` give, with an estimate if they leave it open.
    fn conclude(
        &self,
        position: &Position,
        bounds: Bounds,
        precision: Precision,
        threads: usize,
        meter: &Meter<'_>,
    ) -> Solution;
    fn solve(
        &self,
        position: &Position,
        precision: Precision,
        threads: usize,
        meter: &Meter<'_>,
    ) -> Result<Solution, Error>;
    fn analyze(
        &self,
        position: &Position,
        scope: Scope,
        precision: Precision,
        threads: usize,
        meter: &Meter<'_>,
    ) -> Result<Analysis, Error>;
    /// Perfect play that starts with `first`, which has the position's exact `score`.
    fn line_after(&self, position: &Position, first: Move, score: i32, meter: &Meter<'_>) -> Result<Vec<Move>, Error>;
    fn guess(&self, position: &Position, depth: u32, judge: Judge, meter: &Meter<'_>) -> Vec<(Move, Guess)>;
}

impl<S: Solver<Game: GameNotation>> Backend for S {
    fn after_history(&self, position: &Position) -> Option<Box<dyn Backend>> {
        Some(Box::new(self.for_game(position.game_from_here(self.game())?)?))
    }

    fn bounds(&self, state: State<Packed>, precision: Precision, meter: &Meter<'_>) -> Result<Bounds, Error> {
        Question::new(self, state, meter).solve(precision)
    }

    fn known(&self, position: Packed) -> Bounds {
        driver::known(self, self.game().unpack(position))
    }

    fn has_network(&self) -> bool {
        self.network().is_some()
    }

    fn is_out_of_reach(&self, position: Packed) -> bool {
        Solver::is_out_of_reach(self, self.game().unpack(position))
    }

    fn follows_strategy(&self, position: &Position) -> bool {
        promise(self, position).is_some()
    }

    fn ranked_for(&self, position: Packed, target: i32) -> Vec<Code> {
        Solver::ranked_for(self, self.game().unpack(position), target)
    }

    fn log_odds(&self, position: Packed, target: i32) -> f32 {
        heuristic_search::log_odds(self, self.game().unpack(position), target)
    }

    fn test(&self, state: State<Packed>, threshold: i32, role: Role<'_>, meter: &Meter<'_>) -> Result<Bounds, Error> {
        let _permit = self.permit();
        let asked = Question::new(self, state, meter);
        let target = threshold - asked.lead;
        let mut bounds = driver::known(self, asked.position);
        if bounds.settles(target).is_none()
            && let Some(bound) = unless_stopped(Solver::test(self, asked.position, target, role, meter))?
        {
            bounds = asked.tightened(bounds, target, bound)?;
        }
        Ok(bounds.plus(asked.lead))
    }

    fn solve(
        &self,
        position: &Position,
        precision: Precision,
        threads: usize,
        meter: &Meter<'_>,
    ) -> Result<Solution, Error> {
        let ending = ValueBuilder::new(self, position, precision).ending(position);
        let asked = Question::new(self, position.state(), meter);
        let bounds = match ending {
            Some(bounds) => bounds,
            None => asked.reserving_for_estimate(|| asked.solve(precision))?,
        };
        Ok(self.conclude(position, bounds, precision, threads, meter))
    }

    fn conclude(
        &self,
        position: &Position,
        bounds: Bounds,
        precision: Precision,
        threads: usize,
        meter: &Meter<'_>,
    ) -> Solution {
        let asked = Question::new(self, position.state(), meter);
        let builder = ValueBuilder::new(self, position, precision);
        let mut value = builder.value(bounds);
        if !value.is_proven() {
            let moves = self.preferred(asked.position);
            let guesses = heuristic_search::moves(
                self,
                asked.position,
                &moves,
                GuessSettings { depth: heuristic_search::DEEPEST, threads, network: self.network() },
                meter,
            );
            value = guesses.into_iter().max().map_or(value, |guess| builder.estimated(value, guess));
        }
        solution(self, position, value, meter)
    }

    fn analyze(
        &self,
        position: &Position,
        scope: Scope,
        precision: Precision,
        threads: usize,
        meter: &Meter<'_>,
    ) -> Result<Analysis, Error> {
        analyst::analyze(self, position, scope, precision, threads, meter)
    }

    fn line_after(&self, position: &Position, first: Move, score: i32, meter: &Meter<'_>) -> Result<Vec<Move>, Error> {
        let _permit = self.permit();
        let line = Question::new(self, position.state(), meter).line(first.code(), score)?;
        Ok(analyst::played_out(self, position, line))
    }

    fn guess(&self, position: &Position, depth: u32, judge: Judge, meter: &Meter<'_>) -> Vec<(Move, Guess)> {
        if let Status::Over(_) = position.status() {
            return Vec::new();
        }
        let (game, inner) = (self.game(), position.inner(self.game()));
        let moves = self.preferred(inner);
        let network = self.network().filter(|_| judge == Judge::Network);
        let guesses = heuristic_search::moves(self, inner, &moves, GuessSettings { depth, threads: 1, network }, meter);
        moves.into_iter().map(|code| Move::new(game, code)).zip(guesses).collect()
    }
}
