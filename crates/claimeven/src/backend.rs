//! Makes any game's solver give the public answers, and shares a question's time between proof and estimate.

use std::cmp::Reverse;

use crate::answer::{Analysis, MoveValue, Solution};
use crate::game::{Code, Game, Packed, Scale};
use crate::games::spelling::{Spelling, State};
use crate::limits::Meter;
use crate::position::{Move, Position, Status};
use crate::solver::driver::{self, Question};
use crate::solver::estimate::{self, Guess};
use crate::solver::{PositionOf, Solver};
use crate::value::{Bounds, Precision, Value};

/// A [`Solver`] of any game. Positions must be of that game.
pub(crate) trait Backend: Send + Sync {
    fn bounds(&self, state: State<Packed>, precision: Precision, meter: &Meter<'_>) -> Bounds;
    /// What is known without a search. Like the target of [`Self::ranked_for`], it leaves out banked points.
    fn known(&self, position: Packed) -> Bounds;
    fn ranked_for(&self, position: Packed, target: i32) -> Vec<Code>;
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
    /// Extends the line of an analysis whose score is exact.
    fn follow(&self, analysis: &mut Analysis, meter: &Meter<'_>);
    fn guess(&self, position: &Position, depth: u32, meter: &Meter<'_>) -> Vec<(Move, Guess)>;
}

impl<S: Solver<Game: Spelling>> Backend for S {
    fn bounds(&self, state: State<Packed>, precision: Precision, meter: &Meter<'_>) -> Bounds {
        question(self, state, meter).solve(precision)
    }

    fn known(&self, position: Packed) -> Bounds {
        driver::known(self, self.game().unpack(position))
    }

    fn ranked_for(&self, position: Packed, target: i32) -> Vec<Code> {
        Solver::ranked_for(self, self.game().unpack(position), target)
    }

    fn test(&self, state: State<Packed>, threshold: i32, meter: &Meter<'_>) -> Bounds {
        let (position, target, _seat) = (self.game().unpack(state.position), threshold - state.lead(), self.seat());
        let mut bounds = driver::known(self, position);
        if bounds.settles(target).is_none()
            && let Ok(bound) = Solver::test(self, position, target, meter)
        {
            bounds.tighten(target, bound);
        }
        bounds.plus(state.lead())
    }

    fn solve(&self, position: &Position, precision: Precision, threads: usize, meter: &Meter<'_>) -> Solution {
        let ending = Scribe::new(self, position, precision).ending(position);
        let bounds = ending.unwrap_or_else(|| meter.sparing(|| self.bounds(position.state, precision, meter)));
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
        let (asked, scribe) = (question(self, position.state, meter), Scribe::new(self, position, precision));
        let mut value = scribe.value(bounds);
        if !value.is_proven() {
            let moves = self.preferred(asked.position);
            let guesses = estimate::moves(self, asked.position, &moves, estimate::DEEPEST, threads, meter);
            value = guesses.into_iter().max().map_or(value, |guess| scribe.estimated(value, guess));
        }
        solution(self, position, value, meter)
    }

    fn analyze(&self, position: &Position, precision: Precision, threads: usize, meter: &Meter<'_>) -> Analysis {
        let (asked, scribe) = (question(self, position.state, meter), Scribe::new(self, position, precision));
        if let Some(bounds) = scribe.ending(position) {
            let solution = solution(self, position, scribe.value(bounds), meter);
            return Analysis { solution, moves: Vec::new(), best: None, line: Vec::new() };
        }
        let found = meter.sparing(|| asked.solve_moves(precision));
        let bounds = found.iter().map(|&(_, bounds)| bounds).fold(found[0].1, Bounds::better);
        let entry = |&(code, bounds)| MoveValue { played: Move::new(self.game(), code), value: scribe.value(bounds) };
        let mut moves: Vec<_> = found.iter().map(entry).collect();

        let open: Vec<Code> =
            moves.iter().filter(|entry| !entry.value.is_proven()).map(|entry| entry.played.code).collect();
        if !open.is_empty() {
            let guesses = estimate::moves(self, asked.position, &open, estimate::DEEPEST, threads, meter);
            for (entry, guess) in moves.iter_mut().filter(|entry| !entry.value.is_proven()).zip(guesses) {
                entry.value = scribe.estimated(entry.value, guess);
            }
        }

        // A proven value needs the move that proves it. Short of that, no guess outranks a proven win.
        let mut value = scribe.value(bounds);
        let is_candidate = |entry: &&MoveValue| {
            let (own, whole) = (entry.value.raw, value.raw);
            if value.is_proven() { own.lower == whole.lower } else { whole.lower <= 0 || own.lower > 0 }
        };
        let best = moves.iter().filter(is_candidate).min_by_key(|entry| Reverse(entry.value.merit())).copied();
        if !value.is_proven() {
            value = best.map_or(value, |best| value.with_guess(best.value.merit()));
        }
        moves.sort_by_key(|entry| entry.played.code);
        let best = best.map(|entry| entry.played);
        Analysis { solution: solution(self, position, value, meter), moves, best, line: best.into_iter().collect() }
    }

    fn follow(&self, analysis: &mut Analysis, meter: &Meter<'_>) {
        let solution = &mut analysis.solution;
        let Some((best, score)) = analysis.best.zip(solution.value.raw.exact()) else { return };
        let mut after = solution.position.clone();
        let line = question(self, after.state, meter).line(best.code, score);
        // Earlier repetitions may end the game sooner.
        for code in line {
            if let Status::Ongoing(_) = after.status() {
                after.push(self.game(), code);
            }
        }
        analysis.line = after.history()[solution.position.history().len()..].to_vec();
        (solution.nodes, solution.elapsed) = (meter.nodes(), meter.elapsed());
    }

    fn guess(&self, position: &Position, depth: u32, meter: &Meter<'_>) -> Vec<(Move, Guess)> {
        if let Status::Over(_) = position.status() {
            return Vec::new();
        }
        let (game, inner) = (self.game(), position.inner(self.game()));
        let moves = self.preferred(inner);
        let guesses = estimate::moves(self, inner, &moves, depth, 1, meter);
        moves.into_iter().map(|code| Move::new(game, code)).zip(guesses).collect()
    }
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
struct Scribe<'a, S: Solver> {
    game: &'a S::Game,
    position: PositionOf<S>,
    lead: i32,
    precision: Precision,
}

impl<'a, S: Solver> Scribe<'a, S> {
    fn new(solver: &'a S, position: &Position, precision: Precision) -> Self {
        Self { game: solver.game(), position: position.inner(solver.game()), lead: position.state.lead(), precision }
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
        value.with_guess(thousandths)
    }
}

/// A judgement as thousandths of the least win, which it never reaches.
fn squashed(judgement: i32) -> i32 {
    900 * judgement / (judgement.abs() + 700)
}
