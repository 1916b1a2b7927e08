//! The ten levels, and perfect play.
//!
//! A level below the last searches to a fixed depth, fails to notice a win or a loss that lies beyond its sight, and
//! misjudges the rest by a random amount. The last level asks the solver.

use std::cmp::Reverse;

use claimeven_core::game::{Game, Scale};
use claimeven_core::{Error, Move, Outcome, Position, Precision, with_game};
use rand::Rng as _;
use rand::seq::SliceRandom;

use super::{Rng, sight};
use crate::engine::{Engine, Value};
use crate::limits::Limits;
use crate::short_list;
use crate::solver::heuristic_search::Judge::{Formula, Network};
use crate::solver::heuristic_search::{Guess, Judge};

pub(super) const TOP: u8 = 10;

/// What the top level may spend on a move. Boards of Connect Four up to [`SOLVABLE_CELLS`] get enough to be solved. An
/// opening that is out of reach gets less, since its nodes go to the network and cost far more.
const TOP_NODES: u64 = 3_000_000;
const OPENING_NODES: u64 = 600_000;
const SOLVABLE_NODES: u64 = 100_000_000;
const SOLVABLE_CELLS: u32 = 42;
/// The most nodes for proving a move of a book's strategy. That is several times what a leaf takes.
const STRATEGY_NODES: u64 = 20_000_000;
/// The share of the limits that such a proof gets.
const STRATEGY_SHARE: f64 = 0.8;
/// Estimates this close, in thousandths, count as equal.
const NEAR: i32 = 10;
/// The blur of [`NETWORK_STYLES`] is for a choice among this many moves.
const USUAL_MOVES: i32 = 8;
/// The level that chooses among moves of equal value.
const TIE_BREAKER: usize = 5;

/// A player's move.
pub(crate) struct ChosenMove {
    pub played: Move,
    /// Its value, if the solver was asked.
    pub value: Option<Value>,
    /// Whether no other move can be better.
    pub is_proven: bool,
}

impl From<Move> for ChosenMove {
    fn from(played: Move) -> Self {
        Self { played, value: None, is_proven: false }
    }
}

/// How a level below the top plays.
#[derive(Clone, Copy)]
struct Style {
    /// The chance, in hundredths, of overlooking even a win or a loss in one.
    lapse: u32,
    /// The most plies in which it notices a forced win or loss.
    sight: i32,
    judge: Judge,
    depth: u32,
    nodes: u64,
    /// The most by which it misjudges a move, where 1000 is a clear advantage and 100 a seed.
    blur: i32,
    /// In Nim: it always knows the winning move once no more than this percentage of the matches is left.
    known_from: u32,
}

#[rustfmt::skip]
const STYLES: [Style; TOP as usize - 1] = [
    Style { lapse: 50, sight: 2,  judge: Formula, depth: 1,  nodes: 1_000,   blur: 900, known_from: 0 },
    Style { lapse: 15, sight: 2,  judge: Formula, depth: 1,  nodes: 1_000,   blur: 600, known_from: 15 },
    Style { lapse: 0,  sight: 2,  judge: Formula, depth: 1,  nodes: 1_000,   blur: 450, known_from: 25 },
    Style { lapse: 0,  sight: 4,  judge: Formula, depth: 1,  nodes: 1_000,   blur: 440, known_from: 34 },
    Style { lapse: 0,  sight: 6,  judge: Formula, depth: 2,  nodes: 2_000,   blur: 180, known_from: 42 },
    Style { lapse: 0,  sight: 8,  judge: Formula, depth: 3,  nodes: 5_000,   blur: 110, known_from: 50 },
    Style { lapse: 0,  sight: 12, judge: Formula, depth: 5,  nodes: 15_000,  blur: 70,  known_from: 58 },
    Style { lapse: 0,  sight: 18, judge: Formula, depth: 8,  nodes: 40_000,  blur: 40,  known_from: 66 },
    Style { lapse: 0,  sight: 99, judge: Formula, depth: 12, nodes: 120_000, blur: 15,  known_from: 76 },
];

/// The styles of the levels just below the top, where that is not perfect but has a network. It is then far stronger
/// than the formula, and these keep the steps between the levels even.
#[rustfmt::skip]
const NETWORK_STYLES: [Style; 3] = [
    Style { lapse: 0,  sight: 12, judge: Network, depth: 2,  nodes: 1_000,   blur: 450, known_from: 0 },
    Style { lapse: 0,  sight: 18, judge: Network, depth: 3,  nodes: 1_500,   blur: 200, known_from: 0 },
    Style { lapse: 0,  sight: 99, judge: Network, depth: 8,  nodes: 4_000,   blur: 50,  known_from: 0 },
];

impl Style {
    /// The style of a level below the top.
    fn of(level: u8, engine: &Engine) -> Self {
        let replaced = usize::from(level).checked_sub(usize::from(TOP) - NETWORK_STYLES.len());
        // In PopOut the network is so far ahead of the formula that even its shortest search would leave a gap.
        match replaced.filter(|_| engine.has_network() && !is_solvable(engine) && !engine.rules().is_cyclic()) {
            Some(index) => {
                // The more moves there are, the likelier it is that an error puts a poor one first.
                let (style, moves) = (NETWORK_STYLES[index], engine.rules().start().legal_moves().len() as i32);
                Self { blur: style.blur * USUAL_MOVES / moves.max(USUAL_MOVES), ..style }
            }
            None => STYLES[usize::from(level) - 1],
        }
    }

    /// The legal moves, best first.
    fn rank(
        &self,
        engine: &Engine,
        position: &Position,
        limits: &Limits,
        sight: i32,
        rng: &mut Rng,
    ) -> Result<Vec<Move>, Error> {
        let guesses = engine.guess(position, self.depth, self.judge, &limits.at_most_nodes(self.nodes))?;
        Ok(perceived(guesses, (engine.rules().scale() != Scale::Margin).then_some(sight), self.blur, rng))
    }
}

fn is_solvable(engine: &Engine) -> bool {
    engine.rules().as_connect4().is_some_and(|game| game.size().cells() <= SOLVABLE_CELLS)
}

/// The move of a level from 1 to [`TOP`].
pub(crate) fn choose(
    level: u8,
    engine: &Engine,
    position: &Position,
    limits: &Limits,
    rng: &mut Rng,
) -> Result<ChosenMove, Error> {
    if level == TOP {
        let nodes = if is_solvable(engine) {
            SOLVABLE_NODES
        } else if engine.backend().is_out_of_reach(position.state().position) {
            OPENING_NODES
        } else {
            TOP_NODES
        };
        if engine.backend().follows_strategy(position) {
            // The proof may take more nodes than the level usually gets. It stays in the table for the search below.
            engine.analyze_best(
                position,
                Precision::Weak,
                &limits.share(STRATEGY_SHARE).at_most_nodes(STRATEGY_NODES),
            )?;
            return perfect(engine, position, &limits.share(1.0 - STRATEGY_SHARE).at_most_nodes(nodes), rng);
        }
        return perfect(engine, position, &limits.at_most_nodes(nodes), rng);
    }
    let style = Style::of(level, engine);
    let is_alert = !rng.random_ratio(style.lapse, 100);
    // In a game that a formula solves, a search never errs. So a level knows the formula only near the end, and
    // otherwise plays at random.
    let ranked = if engine.rules().info().has_formula {
        let longest = |position: &Position| {
            u64::from(with_game!(engine.rules(), game => game.longest(position.inner(game))).unwrap_or(1))
        };
        let (grasped, left) = (u64::from(style.known_from) * longest(&engine.rules().start()), 100 * longest(position));
        if rng.random_range(0..left * left) < grasped * grasped && is_alert {
            return perfect(engine, position, limits, rng);
        }
        shuffled(position, rng)
    } else {
        style.rank(engine, position, limits, if is_alert { style.sight } else { 0 }, rng)?
    };
    Ok(if is_alert { by_caution(position, ranked)[0] } else { ranked[0] }.into())
}

/// The best move by a search of `depth` plies, with no error added.
pub(super) fn lookahead(
    depth: u32,
    engine: &Engine,
    position: &Position,
    limits: &Limits,
    rng: &mut Rng,
) -> Result<ChosenMove, Error> {
    if engine.rules().info().has_formula {
        return perfect(engine, position, limits, rng);
    }
    Ok(by_caution(position, perceived(engine.guess(position, depth, Judge::Network, limits)?, None, 0, rng))[0].into())
}

/// The moves as a fallible player ranks them, best first. Without a `sight`, it misses no forced win or loss.
fn perceived(mut guesses: Vec<(Move, Guess)>, sight: Option<i32>, blur: i32, rng: &mut Rng) -> Vec<Move> {
    let plies = |guess: Guess| sight.and(guess.plies());
    // A forced win or loss that goes unnoticed gets the mean value of the other moves.
    let open: Vec<_> = guesses.iter().filter(|entry| plies(entry.1).is_none()).map(|entry| entry.1.0).collect();
    let ordinary = open.iter().sum::<i32>() / open.len().max(1) as i32;
    guesses.shuffle(rng);
    short_list::sort_by_cached_key(&mut guesses, |&(_, guess)| {
        let error = rng.random_range(0..=blur) - rng.random_range(0..=blur);
        Reverse(match plies(guess) {
            Some(plies) if Some(plies.abs()) <= sight => guess.0,
            Some(_) => ordinary + error,
            None => guess.0 + error,
        })
    });
    guesses.into_iter().map(|(played, _)| played).collect()
}

/// Any of the best moves, by proof where `limits` allow one and otherwise by estimate.
pub(super) fn perfect(
    engine: &Engine,
    position: &Position,
    limits: &Limits,
    rng: &mut Rng,
) -> Result<ChosenMove, Error> {
    // The order decides among equally good moves. One that looks good gives a fallible opponent more ways to go wrong.
    let ranked = if engine.rules().info().has_formula {
        shuffled(position, rng)
    } else {
        let style = &STYLES[TIE_BREAKER - 1];
        style.rank(engine, position, limits, style.sight, rng)?
    };
    let order = by_caution(position, ranked);
    let analysis = engine.best_move_of(position, &order, limits)?;
    let value = |played: Move| {
        analysis.moves[analysis.moves.partition_point(|entry| entry.played.code() < played.code())].value
    };
    let (best, whole, is_proven) =
        (analysis.best.unwrap_or(order[0]), analysis.solution.value, analysis.is_best_proven());
    // In a game with cycles, only a move with the nearest proven deadline is sure to bring the win closer.
    let must_progress = whole.within().is_some() && whole.outcome() == Some(Outcome::Win);
    // A strategy's move is kept. Another may win as surely, but the book does not cover the play after it.
    let is_settled = is_proven || (!must_progress && engine.backend().follows_strategy(position));
    let is_as_good = |&played: &Move| {
        let (value, best) = (value(played), value(best));
        if must_progress {
            value.raw.lower == whole.raw.lower
        } else {
            let is_near = |measure: fn(&Value) -> i32| (measure(&value) - measure(&best)).abs() <= NEAR;
            value.outcome() == best.outcome() && is_near(Value::merit) && is_near(Value::impression)
        }
    };
    let played = order.into_iter().filter(|_| !is_settled).find(is_as_good).unwrap_or(best);
    Ok(ChosenMove { played, value: Some(value(played)), is_proven })
}

fn shuffled(position: &Position, rng: &mut Rng) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.shuffle(rng);
    moves
}

/// `ranked` with the moves that win at once put first, and those that lose at once last.
fn by_caution(position: &Position, mut ranked: Vec<Move>) -> Vec<Move> {
    short_list::sort_by_cached_key(&mut ranked, |&played| sight::prospect_of(position, played));
    ranked
}
