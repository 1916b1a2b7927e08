//! The searches behind a review, and how they share its time.
//!
//! A game is easiest to solve at its end, so the review works backwards. Each position leaves its proofs in the
//! engine's table, and passes its bounds and its chances to the move that led to it. That keeps the graph level
//! wherever the best move was played.
//!
//! Going back, the outcome soon becomes hard to prove. That is where the game was decided, as far as anyone can tell,
//! so the time that the easy moves did not need is spent there. Once a proof has failed, the moves before it get only
//! their own share.

use std::cmp::Reverse;
use std::time::Duration;

use claimeven_core::game::Step;
use claimeven_core::{Bounds, Error, Move, Outcome, Position, Precision, cause};

use super::difference::MovePair;
use super::judgement::{Judgement, Verdict, judge};
use super::line::Line;
use super::review::Review;
use super::why;
use crate::engine::{Analysis, Engine, MoveValue, Value};
use crate::limits::Limits;
use crate::short_list;

/// Judges every move of `game`, the last one first, and passes each to `judged` as it is done.
///
/// A time limit is the average for a move: the review may take that long times the number of moves. A limit on nodes
/// applies to each search. Cancelling is no error: the review then holds the moves judged so far.
pub fn review(
    engine: &Engine,
    game: &Position,
    limits: &Limits,
    mut judged: impl FnMut(&Judgement),
) -> Result<Review, Error> {
    let budget = ReviewTime { engine, limits, start: engine.now(), moves: game.history().len() };
    let (mut moves, mut later) = (Vec::new(), None);
    let mut is_proving = limits.has_budget();
    for (index, &played) in game.history().iter().enumerate().rev() {
        let mut analysis = engine.analyze_moves(&game.truncated(index), Precision::Exact, &budget.share(index + 1))?;
        if let Some((bounds, guess)) = later {
            narrow_move(engine, &mut analysis, played, bounds, Some(guess))?;
        }
        is_proving = is_proving && prove_outcomes(&mut analysis, played, &budget)?;
        // A turning point has two lines to find. Each gets as much time as one of the earlier moves.
        let mut judgement = judge_with_lines(engine, &analysis, played, &budget.share(index + 2))?;
        explain(engine, &analysis.solution.position, &mut judgement, || budget.for_reason(index))?;
        if limits.is_cancelled() {
            break;
        }
        later = Some((analysis.solution.value.raw, judgement.best_value));
        judged(&judgement);
        moves.push(judgement);
    }
    moves.reverse();
    Ok(Review { game: game.clone(), moves })
}

/// Judges the move at `index` of the game's history, counted from 0, without regard to the others.
///
/// `limits` apply to each search: one for the move, and at a turning point one more for each line and each reason. Fails with
/// [`Stopped`](crate::ErrorKind::Stopped) if it is cancelled.
pub fn review_move(engine: &Engine, game: &Position, index: usize, limits: &Limits) -> Result<Judgement, Error> {
    let Some(&played) = game.history().get(index) else {
        let (number, count) = (index.saturating_add(1), game.history().len());
        return Err(cause::no_such_move(number, count));
    };
    let analysis = engine.analyze_moves(&game.truncated(index), Precision::Exact, limits)?;
    let mut judgement = judge_with_lines(engine, &analysis, played, limits)?;
    explain(engine, &analysis.solution.position, &mut judgement, || limits.clone())?;
    if limits.is_cancelled() {
        return Err(cause::stopped());
    }
    Ok(judgement)
}

/// The time of a whole review.
struct ReviewTime<'a> {
    engine: &'a Engine,
    /// The limits for an average move.
    limits: &'a Limits,
    start: Duration,
    moves: usize,
}

impl ReviewTime<'_> {
    /// The limits for one of so many moves that are left. None gets more than the average.
    fn share(&self, moves: usize) -> Limits {
        self.part(|average, left| average.min(left / moves as u32))
    }

    /// The limits for finding a reason, with so many `earlier` moves still to judge. That is a move's share, or half of
    /// the time that those moves do not need if that is more.
    fn for_reason(&self, earlier: usize) -> Limits {
        let earlier = earlier as u32;
        self.part(|average, left| (left / (earlier + 3)).max(left.saturating_sub(average.saturating_mul(earlier)) / 2))
    }

    /// The limits for a proof of an outcome: half of the time that is left. The other half is kept for the earlier
    /// moves.
    fn for_proof(&self) -> Limits {
        self.part(|_, left| left / 2)
    }

    fn part(&self, time: impl Fn(Duration, Duration) -> Duration) -> Limits {
        let Some(average) = self.limits.time_allowed() else { return self.limits.clone() };
        let spent = self.engine.now().saturating_sub(self.start);
        self.limits.clone().time(time(average, average.saturating_mul(self.moves as u32).saturating_sub(spent)))
    }
}

/// Tries to prove the outcome after `played` and the outcome of the position itself. Tells whether both are proven.
fn prove_outcomes(analysis: &mut Analysis, played: Move, budget: &ReviewTime<'_>) -> Result<bool, Error> {
    // One winning move settles the position, so the likeliest comes first.
    let mut moves = analysis.moves.clone();
    short_list::sort_by_key(&mut moves, |entry| (entry.played != played, Reverse(entry.value.rank())));
    for entry in moves.into_iter().filter(|entry| entry.value.outcome().is_none()) {
        let may_be_better = entry.value.raw.signs().upper > analysis.solution.value.raw.signs().lower;
        if entry.played != played && !may_be_better {
            continue;
        }
        let after = analysis.solution.position.play(entry.played)?;
        let found = budget.engine.solve(&after, Precision::Weak, &budget.for_proof())?.value;
        narrow_move(budget.engine, analysis, entry.played, scores_with_signs(found.raw), None)?;
        if found.outcome().is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The scores whose signs lie within `signs`.
fn scores_with_signs(signs: Bounds) -> Bounds {
    let lower = if signs.lower < 0 { -i32::MAX } else { signs.lower };
    Bounds { lower, upper: if signs.upper > 0 { i32::MAX } else { signs.upper } }
}

/// Adds to `analysis` that the position after `played` has a score within `after`, for its own mover. If `guess`
/// is given, it is the value of the best move there, and replaces the estimate of `played`.
fn narrow_move(
    engine: &Engine,
    analysis: &mut Analysis,
    played: Move,
    after: Bounds,
    guess: Option<Value>,
) -> Result<(), Error> {
    let Analysis { solution, moves, best, .. } = analysis;
    let position = &solution.position;
    // A value counts the points that are banked already, so the move gains none.
    let again = position.play(played)?.mover() == position.mover();
    let bounds = position.rules().scale().lift_bounds(&Step { again, ..Step::to(()) }, after);
    let guess = guess.map(|guess| if again { guess } else { guess.reversed() });
    for entry in moves.iter_mut().filter(|entry| entry.played == played) {
        let both = entry.value.raw.and(bounds);
        if both.lower > both.upper {
            return Err(Error::contradiction("the search of a move", entry.value.raw, "the position after it", bounds));
        }
        entry.value = value_within(engine, position, both).guessed_like(guess.unwrap_or(entry.value));
    }
    let rank = |entry: &&MoveValue| {
        let (value, was_best) = (entry.value, Some(entry.played) == *best);
        (value.raw.lower > 0, value.rank(), value.raw.lower, was_best)
    };
    if let Some(leader) = moves.iter().max_by_key(rank) {
        let whole = moves.iter().map(|entry| entry.value.raw).fold(leader.value.raw, Bounds::better);
        solution.value =
            value_within(engine, position, whole).guessed_from(leader.value, moves.iter().map(|it| it.value));
        *best = Some(leader.played);
    }
    Ok(())
}

/// The value that `bounds` give to `position` or to a move in it.
fn value_within(engine: &Engine, position: &Position, bounds: Bounds) -> Value {
    let no_search = Limits::none().nodes(0);
    engine.conclude(position, bounds, Precision::Exact, &engine.meter(&no_search)).value
}

fn judge_with_lines(engine: &Engine, analysis: &Analysis, played: Move, limits: &Limits) -> Result<Judgement, Error> {
    let mut judgement = judge(analysis, played)?;
    if judgement.verdict == Verdict::OutcomeChanging {
        let line =
            |played, value| Line::after(engine, &analysis.solution.position, MoveValue { played, value }, limits);
        judgement.better = Some(line(judgement.best, judgement.best_value)?.led_by(judgement.best));
        judgement.refutation = Some(line(played, judgement.value)?);
    }
    Ok(judgement)
}

/// Adds the reasons to a `judgement` of a move in `position`, if that is a proven turning point. `limits` gives those of
/// each search.
fn explain(
    engine: &Engine,
    position: &Position,
    judgement: &mut Judgement,
    limits: impl Fn() -> Limits,
) -> Result<(), Error> {
    let Judgement { player, played, best, value, best_value, verdict: Verdict::OutcomeChanging, proven: true, .. } =
        *judgement
    else {
        return Ok(());
    };
    let (is_lost, was_won) = (value.outcome() == Some(Outcome::Loss), best_value.outcome() == Some(Outcome::Win));
    let allowed = if is_lost { why::after(engine, position, played, player.other(), &limits())? } else { None };
    let missed = if was_won { why::after(engine, position, best, player, &limits())? } else { None };
    let kept = if was_won { Outcome::Win } else { Outcome::Draw };
    let choice = MovePair { position, played, better: best, kept, allowed: allowed.as_ref(), missed: missed.as_ref() };
    judgement.difference = Some(choice.difference(engine, &limits())?);
    (judgement.why, judgement.why_better) = if is_lost { (allowed, missed) } else { (missed, None) };
    Ok(())
}
