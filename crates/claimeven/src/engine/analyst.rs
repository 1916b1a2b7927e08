//! Puts an analysis together: the proofs, estimates for what they leave open, and the choice of the best move.

use std::cmp::Reverse;

use claimeven_core::game::{Code, Game, GameNotation, Scale};
use claimeven_core::{Bounds, Error, Move, Position, Precision, Status};

use super::promise::promise;
use super::value::proven_best;
use super::value_builder::{ValueBuilder, solution};
use super::{Analysis, MoveValue, Value};
use crate::limits::{Limits, Meter};
use crate::short_list;
use crate::solver::Solver;
use crate::solver::driver::Question;
use crate::solver::heuristic_search::{self, DEEPEST, GuessSettings};
use crate::solver::root_moves::{BestFirst, RootMoves};

/// How deep to look for estimates where the choice of a move does not rest on them.
const BRIEF_DEPTH: u32 = 4;
/// When the rest of a turn has to be guessed: the nodes for each move, and the most moves.
const TURN_NODES: u64 = 10_000;
const LONGEST_TURN: usize = 200;

/// What an analysis is to prove.
pub(crate) enum Scope {
    /// The best move with its line, and then every other move.
    Everything,
    /// The best move with its line.
    BestLine,
    /// Every move, and no line.
    Moves,
    /// Only which move is best. Of equal moves it takes the first in this order, if one is given.
    Choice(Option<Vec<Code>>),
}

pub(super) fn analyze<S: Solver<Game: GameNotation>>(
    solver: &S,
    position: &Position,
    scope: Scope,
    precision: Precision,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<Analysis, Error> {
    let asked = Question::new(solver, position.state(), meter);
    let builder = ValueBuilder::new(solver, position, precision);
    if let Some(bounds) = builder.ending(position) {
        let solution = solution(solver, position, builder.value(bounds), meter);
        return Ok(Analysis { solution, moves: Vec::new(), best: None, line: Vec::new() });
    }
    let preferred = solver.preferred(asked.position);
    let (found, mut line) = match &scope {
        Scope::Everything => BestFirst::new(asked, precision, &preferred).solve_all()?,
        Scope::BestLine => BestFirst::new(asked, precision, &preferred).solve_best()?,
        Scope::Moves => (RootMoves::solve_all(asked, precision, &preferred)?, Vec::new()),
        Scope::Choice(order) => {
            (RootMoves::solve_best(asked, order.as_ref().unwrap_or(&preferred), promise(solver, position))?, Vec::new())
        }
    };
    let value = builder.value(found.iter().map(|&(_, bounds)| bounds).fold(found[0].1, Bounds::better));
    let entry =
        |&(code, bounds)| MoveValue { played: Move::new(solver.game(), code), value: builder.of_move(code, bounds) };
    let mut moves: Vec<_> = found.iter().map(entry).collect();

    // A proven value needs the move that proves it.
    let leads_line = |entry: &MoveValue| line.first() == Some(&entry.played.code());
    let proven = moves.iter().position(leads_line).filter(|_| value.is_proven());
    let mut proven = proven.or_else(|| proven_best(moves.iter().map(|entry| entry.value.raw)));
    if let (Scope::BestLine, true, Some(index)) = (&scope, value.is_proven(), proven) {
        moves = vec![moves[index]];
        proven = Some(0);
    }
    let prepared = solver.strategy_move(asked.position).and_then(|code| {
        let floor = |value: Value| value.raw.lower.signum();
        moves.iter().position(|entry| entry.played.code() == code && floor(entry.value) == floor(value))
    });
    let chosen = proven.or(prepared);
    let is_won = value.raw.lower > 0 && S::Game::SCALE != Scale::Margin;
    let depth = if matches!(scope, Scope::Choice(_)) && (chosen.is_some() || is_won) { BRIEF_DEPTH } else { DEEPEST };
    estimate(asked, &builder, &mut moves, GuessSettings { depth, threads, network: solver.network() });
    let best = chosen.map_or_else(|| likely_best(&moves, value), |index| moves[index]);

    if !leads_line(&best) {
        line = vec![best.played.code()];
        if !value.is_proven() && matches!(scope, Scope::Everything | Scope::BestLine) {
            line = guessed_turn(asked, best.played.code());
        }
    }
    let value = with_known_outcome(asked, &builder, value);
    let value = value.guessed_from(best.value, moves.iter().map(|entry| entry.value));
    short_list::sort_by_key(&mut moves, |entry| entry.played.code());
    let line = played_out(solver, position, line);
    Ok(Analysis { solution: solution(solver, position, value, meter), moves, best: Some(best.played), line })
}

/// `value`, raised to the outcome that a book gives the position even though no move that keeps it was found in time.
/// It is never raised so far as to count as proven, because that would claim that the best move is.
fn with_known_outcome<S: Solver>(asked: Question<'_, S>, builder: &ValueBuilder<'_, S>, value: Value) -> Value {
    let floor = asked.solver.known(asked.position).plus(asked.lead).lower.min(1);
    if floor <= value.raw.lower {
        return value;
    }
    Some(builder.value(Bounds { lower: floor, ..value.raw })).filter(|raised| !raised.is_proven()).unwrap_or(value)
}

/// Gives an estimate to each of `moves` that is not proven.
fn estimate<S: Solver>(
    asked: Question<'_, S>,
    builder: &ValueBuilder<'_, S>,
    moves: &mut [MoveValue],
    settings: GuessSettings<'_>,
) {
    let open: Vec<_> = moves.iter_mut().filter(|entry| !entry.value.is_proven()).collect();
    if open.is_empty() {
        return;
    }
    let codes: Vec<_> = open.iter().map(|entry| entry.played.code()).collect();
    let guesses = heuristic_search::moves(asked.solver, asked.position, &codes, settings, asked.meter);
    for (entry, guess) in open.into_iter().zip(guesses) {
        entry.value = builder.estimated(entry.value, guess);
    }
}

/// The first of the `moves` with the best chances, in a position of this `value`. No guess outranks a proven win.
fn likely_best(moves: &[MoveValue], value: Value) -> MoveValue {
    let candidates = moves.iter().filter(|entry| value.raw.lower <= 0 || entry.value.raw.lower > 0);
    *candidates.min_by_key(|entry| Reverse(entry.value.rank())).unwrap_or(&moves[0])
}

/// `first`, and the moves that a short search would make after it until the turn passes.
fn guessed_turn<S: Solver>(asked: Question<'_, S>, first: Code) -> Vec<Code> {
    let Question { solver, position, meter, .. } = asked;
    let (mut turn, mut step) = (vec![first], solver.game().step(position, first));
    let limits = Limits::none().nodes(TURN_NODES);
    while step.again && solver.game().result(step.position).is_none() && turn.len() < LONGEST_TURN {
        let moves = solver.preferred(step.position);
        let settings = GuessSettings { depth: DEEPEST, threads: 1, network: solver.network() };
        let guesses = heuristic_search::moves(solver, step.position, &moves, settings, &meter.with_limits(&limits));
        let Some((next, _)) = moves.into_iter().zip(guesses).min_by_key(|&(_, guess)| Reverse(guess)) else { break };
        turn.push(next);
        step = solver.game().step(step.position, next);
    }
    turn
}

/// The moves of `line` from `position`, as far as the game goes on. Earlier repetitions may end it sooner.
pub(super) fn played_out<S: Solver<Game: GameNotation>>(solver: &S, position: &Position, line: Vec<Code>) -> Vec<Move> {
    if let [only] = line[..] {
        return vec![Move::new(solver.game(), only)];
    }
    let mut after = position.clone();
    for code in line {
        if let Status::Ongoing(_) = after.status() {
            after.push(solver.game(), code);
        }
    }
    after.history()[position.history().len()..].to_vec()
}
