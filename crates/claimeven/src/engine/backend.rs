//! Makes any game's solver give the public answers, and shares a question's time between proof and estimate.

use std::cmp::Reverse;

use claimeven_core::game::{Code, Game, GameNotation, Packed, Scale, State};
use claimeven_core::{Bounds, Move, Position, Precision, Status};

use super::chances::Prospects;
use super::value::proven_best;
use crate::engine::{Analysis, MoveValue, Solution, Value};
use crate::limits::Meter;
use crate::solver::driver::{self, Question};
use crate::solver::heuristic_search::{self, Guess, Judge, Plan};
use crate::solver::root_moves::RootMoves;
use crate::solver::{PositionOf, Solver};

/// How deep to look for an estimate of a move that is proven best, and so needs none to be chosen.
const BRIEF_DEPTH: u32 = 4;

/// A [`Solver`] of any game. Positions must be of that game.
pub(crate) trait Backend: Send + Sync {
    /// The backend to ask instead about `position`, if repetitions in its history bear on its value.
    fn after_history(&self, position: &Position) -> Option<Box<dyn Backend>>;
    fn bounds(&self, state: State<Packed>, precision: Precision, meter: &Meter<'_>) -> Bounds;
    /// What is known without a search. Like the target of [`Self::ranked_for`], it leaves out banked points.
    fn known(&self, position: Packed) -> Bounds;
    fn has_network(&self) -> bool;
    fn ranked_for(&self, position: Packed, target: i32) -> Vec<Code>;
    /// The logarithm of the odds that the score is at least `target`, by a glance at the position. It proves nothing.
    fn log_odds(&self, position: Packed, target: i32) -> f32;
    /// Bounds that settle whether the score is at least `threshold`, unless a limit is reached.
    fn test(&self, state: State<Packed>, threshold: i32, meter: &Meter<'_>) -> Bounds;
    /// The answer that `bounds` give, with an estimate if they leave it open.
    fn conclude(
        &self,
        position: &Position,
        bounds: Bounds,
        precision: Precision,
        threads: usize,
        meter: &Meter<'_>,
    ) -> Solution;
    fn solve(&self, position: &Position, precision: Precision, threads: usize, meter: &Meter<'_>) -> Solution;
    fn analyze(&self, position: &Position, precision: Precision, threads: usize, meter: &Meter<'_>) -> Analysis;
    /// An analysis that stops once a move is proven best. Of equal moves it takes the first in `order`, if given.
    fn best_move(&self, position: &Position, order: Option<Vec<Code>>, threads: usize, meter: &Meter<'_>) -> Analysis;
    /// Extends the line of an analysis whose score is exact.
    fn follow(&self, analysis: &mut Analysis, meter: &Meter<'_>);
    fn guess(&self, position: &Position, depth: u32, judge: Judge, meter: &Meter<'_>) -> Vec<(Move, Guess)>;
}

impl<S: Solver<Game: GameNotation>> Backend for S {
    fn after_history(&self, position: &Position) -> Option<Box<dyn Backend>> {
        Some(Box::new(self.for_game(position.game_from_here(self.game())?)?))
    }

    fn bounds(&self, state: State<Packed>, precision: Precision, meter: &Meter<'_>) -> Bounds {
        question(self, state, meter).solve(precision)
    }

    fn known(&self, position: Packed) -> Bounds {
        driver::known(self, self.game().unpack(position))
    }

    fn has_network(&self) -> bool {
        self.network().is_some()
    }

    fn ranked_for(&self, position: Packed, target: i32) -> Vec<Code> {
        Solver::ranked_for(self, self.game().unpack(position), target)
    }

    fn log_odds(&self, position: Packed, target: i32) -> f32 {
        heuristic_search::log_odds(self, self.game().unpack(position), target)
    }

    fn test(&self, state: State<Packed>, threshold: i32, meter: &Meter<'_>) -> Bounds {
        let (position, target, _permit) = (self.game().unpack(state.position), threshold - state.lead(), self.permit());
        let mut bounds = driver::known(self, position);
        if bounds.settles(target).is_none()
            && let Ok(bound) = Solver::test(self, position, target, meter)
            && let Ok(narrowed) = question(self, state, meter).tightened(bounds, target, bound)
        {
            bounds = narrowed;
        }
        bounds.plus(state.lead())
    }

    fn solve(&self, position: &Position, precision: Precision, threads: usize, meter: &Meter<'_>) -> Solution {
        let ending = ValueBuilder::new(self, position, precision).ending(position);
        let proof = || self.bounds(position.state(), precision, meter);
        let bounds =
            ending.unwrap_or_else(|| meter.reserving_for_estimate(self.is_far(position.inner(self.game())), proof));
        self.conclude(position, bounds, precision, threads, meter)
    }

    fn conclude(
        &self,
        position: &Position,
        bounds: Bounds,
        precision: Precision,
        threads: usize,
        meter: &Meter<'_>,
    ) -> Solution {
        let (asked, builder) = (question(self, position.state(), meter), ValueBuilder::new(self, position, precision));
        let mut value = builder.value(bounds);
        if !value.is_proven() {
            let moves = self.preferred(asked.position);
            let guesses = heuristic_search::moves(
                self,
                asked.position,
                &moves,
                Plan { depth: heuristic_search::DEEPEST, threads, network: self.network() },
                meter,
            );
            value = guesses.into_iter().max().map_or(value, |guess| builder.estimated(value, guess));
        }
        solution(self, position, value, meter)
    }

    fn analyze(&self, position: &Position, precision: Precision, threads: usize, meter: &Meter<'_>) -> Analysis {
        analysis(self, position, precision, threads, meter, |asked| {
            (RootMoves::solve_all(asked, precision, &self.preferred(asked.position)), heuristic_search::DEEPEST)
        })
    }

    fn best_move(&self, position: &Position, order: Option<Vec<Code>>, threads: usize, meter: &Meter<'_>) -> Analysis {
        analysis(self, position, Precision::Exact, threads, meter, |asked| {
            let found = RootMoves::solve_best(asked, &order.unwrap_or_else(|| self.preferred(asked.position)));
            let is_decided = proven_best(found.iter().map(|&(_, bounds)| bounds)).is_some();
            (found, if is_decided { BRIEF_DEPTH } else { heuristic_search::DEEPEST })
        })
    }

    fn follow(&self, analysis: &mut Analysis, meter: &Meter<'_>) {
        let solution = &mut analysis.solution;
        let Some((best, score)) = analysis.best.zip(solution.value.raw.exact()) else { return };
        let mut after = solution.position.clone();
        let line = question(self, after.state(), meter).line(best.code(), score);
        // Earlier repetitions may end the game sooner.
        for code in line {
            if let Status::Ongoing(_) = after.status() {
                after.push(self.game(), code);
            }
        }
        analysis.line = after.history()[solution.position.history().len()..].to_vec();
        (solution.nodes, solution.elapsed) = (meter.nodes(), meter.elapsed());
    }

    fn guess(&self, position: &Position, depth: u32, judge: Judge, meter: &Meter<'_>) -> Vec<(Move, Guess)> {
        if let Status::Over(_) = position.status() {
            return Vec::new();
        }
        let (game, inner) = (self.game(), position.inner(self.game()));
        let moves = self.preferred(inner);
        let network = self.network().filter(|_| judge == Judge::Network);
        let guesses = heuristic_search::moves(self, inner, &moves, Plan { depth, threads: 1, network }, meter);
        moves.into_iter().map(|code| Move::new(game, code)).zip(guesses).collect()
    }
}

/// Makes an analysis of what `prove` returns: each move's bounds, in the order to choose among equals, and how deep to
/// look for estimates of those that are not exact.
fn analysis<'a, S: Solver<Game: GameNotation>>(
    solver: &'a S,
    position: &Position,
    precision: Precision,
    threads: usize,
    meter: &'a Meter<'a>,
    prove: impl FnOnce(Question<'a, S>) -> (Vec<(Code, Bounds)>, u32),
) -> Analysis {
    let (asked, builder) = (question(solver, position.state(), meter), ValueBuilder::new(solver, position, precision));
    if let Some(bounds) = builder.ending(position) {
        let solution = solution(solver, position, builder.value(bounds), meter);
        return Analysis { solution, moves: Vec::new(), best: None, line: Vec::new() };
    }
    let (found, depth) = meter.reserving_for_estimate(solver.is_far(asked.position), || prove(asked));
    let bounds = found.iter().map(|&(_, bounds)| bounds).fold(found[0].1, Bounds::better);
    let entry =
        |&(code, bounds)| MoveValue { played: Move::new(solver.game(), code), value: builder.of_move(code, bounds) };
    let mut moves: Vec<_> = found.iter().map(entry).collect();

    let open: Vec<_> = moves.iter().filter(|entry| !entry.value.is_proven()).map(|entry| entry.played.code()).collect();
    if !open.is_empty() {
        let guesses = heuristic_search::moves(
            solver,
            asked.position,
            &open,
            Plan { depth, threads, network: solver.network() },
            meter,
        );
        for (entry, guess) in moves.iter_mut().filter(|entry| !entry.value.is_proven()).zip(guesses) {
            entry.value = builder.estimated(entry.value, guess);
        }
    }

    // A proven value needs the move that proves it. Short of that, no guess outranks a proven win.
    let value = builder.value(bounds);
    let guessed = || {
        let candidates = moves.iter().filter(|entry| value.raw.lower <= 0 || entry.value.raw.lower > 0);
        candidates.min_by_key(|entry| Reverse(entry.value.merit()))
    };
    let best =
        proven_best(moves.iter().map(|entry| entry.value.raw)).map(|index| &moves[index]).or_else(guessed).copied();
    let value = best.map_or(value, |best| value.guessed_from(best.value, moves.iter().map(|entry| entry.value)));
    moves.sort_by_key(|entry| entry.played.code());
    let best = best.map(|entry| entry.played);
    Analysis { solution: solution(solver, position, value, meter), moves, best, line: best.into_iter().collect() }
}

fn question<'a, S: Solver>(solver: &'a S, state: State<Packed>, meter: &'a Meter<'a>) -> Question<'a, S> {
    Question { solver, position: solver.game().unpack(state.position), lead: state.lead(), meter }
}

fn solution<S: Solver>(solver: &S, position: &Position, value: Value, meter: &Meter<'_>) -> Solution {
    let is_over = matches!(position.status(), Status::Over(_));
    let reason = if is_over { Vec::new() } else { solver.reason(position.inner(solver.game())) };
    Solution { position: position.clone(), value, reason, nodes: meter.nodes(), elapsed: meter.elapsed() }
}

/// Turns bounds and guesses about one position, or about its moves, into values.
struct ValueBuilder<'a, S: Solver> {
    solver: &'a S,
    game: &'a S::Game,
    position: PositionOf<S>,
    lead: i32,
    precision: Precision,
}

impl<'a, S: Solver> ValueBuilder<'a, S> {
    fn new(solver: &'a S, position: &Position, precision: Precision) -> Self {
        let game = solver.game();
        Self { solver, game, position: position.inner(game), lead: position.state().lead(), precision }
    }

    /// The score of a finished game. One that the board alone does not end has ended by repetition.
    fn ending(&self, position: &Position) -> Option<Bounds> {
        let score = || self.game.result(self.position).map_or(0, |score| score + self.lead);
        matches!(position.status(), Status::Over(_)).then(|| Bounds::exactly(score()))
    }

    fn value(&self, bounds: Bounds) -> Value {
        let plies = |score| self.game.plies(self.position, score);
        let exact = bounds.exact().filter(|_| self.precision == Precision::Exact).and_then(plies);
        let deadline = [bounds.lower, bounds.upper].into_iter().min_by_key(|score| score.abs());
        let within =
            deadline.filter(|_| S::Game::CYCLIC && exact.is_none() && bounds.outcome().is_some()).and_then(plies);
        let has_score = S::Game::SCALE.has_scores();
        Value { raw: self.precision.report(bounds), has_score, plies: exact, within, guess: None }
    }

    /// Before a swap, the length of the game may show only once the move is made.
    fn of_move(&self, code: Code, bounds: Bounds) -> Value {
        let value = self.value(bounds);
        let after = |score: i32| Some(1 + self.game.plies(self.game.step(self.position, code).position, -score)?);
        let score = bounds.exact().filter(|_| self.precision == Precision::Exact && self.game.may_swap(self.position));
        Value { plies: value.plies.or_else(|| after(score?)), ..value }
    }

    fn estimated(&self, value: Value, guess: Guess) -> Value {
        let thousandths = match (S::Game::SCALE, guess.plies()) {
            (Scale::Margin, _) if self.precision == Precision::Exact => 1000 * self.lead + 10 * guess.0,
            (Scale::Margin, _) => squashed(4 * (100 * self.lead + guess.0)),
            (_, None) => squashed(guess.0),
            (Scale::Earliness, Some(plies)) if self.precision == Precision::Exact => {
                let left = self.game.longest(self.position).unwrap_or(0) as i32;
                1000 * plies.signum() * ((left + 2 - plies.abs()) / 2)
            }
            (Scale::Distance { horizon }, Some(plies)) if self.precision == Precision::Exact => {
                1000 * plies.signum() * (horizon - plies.abs()).max(1)
            }
            (_, Some(plies)) => plies.signum() * (999 - plies.abs() / 4),
        };
        let odds = heuristic_search::odds(self.solver, self.position, Guess(guess.0 + 100 * self.lead));
        value.with_guess(thousandths, Prospects::new(odds, value.raw))
    }
}

/// An evaluation as thousandths of the least win, which it never reaches.
fn squashed(evaluation: i32) -> i32 {
    900 * evaluation / (evaluation.abs() + 700)
}
