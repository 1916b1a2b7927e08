//! One move, judged against the others that could have been played.

use claimeven_core::{Bounds, Error, Move, Player, Rules, Status, cause};
use serde::Serialize;

use super::facts::Sentence;
use super::graph::{Point, advantage};
use super::line::Line;
use super::why::Rationale;
use crate::engine::{Analysis, Value};

/// Estimates closer than this, as points of the graph, count as equal. That is about 4% of a chance.
const NOISE: f64 = 0.04;
/// Without a proof, a move counts as changing the outcome if the chances fall by this much.
const LARGE_FALL: f64 = 1.0 / 3.0;
/// This much is enough if the likeliest outcome changes too.
const TIPPING_FALL: f64 = 0.2;

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// No move was better.
    Best,
    /// It keeps the outcome, but wins later or loses sooner than another. In Kalah its margin is worse. Where the outcome
    /// is not proven, its chances are somewhat worse.
    Slower,
    /// It turns a win into a draw or a loss, or a draw into a loss.
    OutcomeChanging,
}

/// What one move of a game was worth. Values are for the player who made it, and their plies include the move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Judgement {
    /// The move's number in the game, from 1.
    pub number: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// How good it was.
    pub verdict: Verdict,
    /// Whether the verdict is proven. If not, it rests on estimates, and a longer search may overturn it.
    pub proven: bool,
    /// The value of the move.
    pub value: Value,
    /// The best move: the one played, if that is as good as any.
    pub best: Move,
    /// The value of the best move.
    pub best_value: Value,
    /// The game's graph before the move.
    pub before: Point,
    /// The game's graph after it.
    pub after: Point,
    /// At a turning point of a review: the best move and the play that follows it.
    pub better: Option<Line>,
    /// At a turning point of a review: the play that follows the move played. It is empty if that ended the game.
    pub refutation: Option<Line>,
    /// At a proven turning point of a review: why the opponent wins after the move, or else why the best move would have
    /// won. Its line starts with that move.
    pub why: Option<Rationale>,
    /// If the move both allowed a win and missed one: why the best move would have won.
    pub why_better: Option<Rationale>,
    /// At a proven turning point of a review: what the best move does that this one does not.
    pub difference: Option<Sentence>,
}

impl Judgement {
    /// Whether it is proven if the move changed the outcome. Between best and slower the verdict may still be a guess.
    pub fn is_settled(&self) -> bool {
        self.proven || (self.before.proven && self.after.proven)
    }
}

/// Judges `played` by an exact `analysis` of the position that it was played in. This searches nothing, and so leaves
/// out the lines.
pub fn judge(analysis: &Analysis, played: Move) -> Result<Judgement, Error> {
    let position = &analysis.solution.position;
    let (rules, played) = (position.rules(), position.parse_move(&played.to_string())?);
    let moves = &analysis.moves;
    let entry = |wanted| moves.iter().copied().find(|entry| entry.played == wanted);
    let surest = || moves.iter().copied().max_by_key(|entry| (entry.value.raw.lower, entry.value.rank()));
    let best = analysis.best.and_then(entry);
    let (Some(own), Some(best), Status::Ongoing(player)) = (entry(played), best, position.status()) else {
        return Err(cause::move_not_analysed(played.to_string()));
    };

    let others = moves.iter().filter(|entry| entry.played != played).map(|entry| entry.value.raw);
    let possible = possible_verdicts(own.value.raw, others.reduce(Bounds::better));
    let guess = estimated_verdict(rules, own.value, best.value);
    let verdict =
        possible.iter().copied().min_by_key(|&verdict| (verdict as u8).abs_diff(guess as u8)).unwrap_or(guess);
    // Where a proof overrules the estimates, the better move to show is the one that is proven better.
    let best = match verdict {
        Verdict::Best => own,
        _ if possible.len() == 1 || best == own => surest().unwrap_or(best),
        _ => best,
    };
    Ok(Judgement {
        number: position.history().len() + 1,
        player,
        played,
        verdict,
        proven: possible.len() == 1,
        value: own.value,
        best: best.played,
        best_value: best.value,
        before: Point::new(rules, player, analysis.solution.value),
        after: Point::new(rules, player, own.value),
        better: None,
        refutation: None,
        why: None,
        why_better: None,
        difference: None,
    })
}

/// The verdicts that proof leaves open for a move within `own`, when the best of the other moves is within `others`.
fn possible_verdicts(own: Bounds, others: Option<Bounds>) -> Vec<Verdict> {
    let Some(others) = others else { return vec![Verdict::Best] };
    let slower_within = |lower: i32, upper: i32| {
        let (least, most) = (own.lower.max(lower), others.upper.min(upper));
        least <= own.upper && most >= others.lower && least < most
    };
    let verdicts = [
        (Verdict::Best, own.upper >= others.lower),
        (Verdict::Slower, slower_within(1, i32::MAX) || slower_within(i32::MIN, -1)),
        (Verdict::OutcomeChanging, own.lower.signum() < others.upper.signum()),
    ];
    verdicts.into_iter().filter_map(|(verdict, is_possible)| is_possible.then_some(verdict)).collect()
}

/// The verdict that the chances of a move and of the best move suggest.
fn estimated_verdict(rules: &Rules, own: Value, best: Value) -> Verdict {
    let (after, before) = (own.outlook(), best.outlook());
    let (lost_wins, added_losses) = (before.win - after.win, after.loss - before.loss);
    // A move that makes both a win and a loss less likely has given up only the difference.
    let fall = lost_wins.max(added_losses).min(lost_wins + added_losses);
    let margin = |value: Value| value.estimate().unwrap_or(value.bounds().lower.into());
    let loses_a_point = own.has_margin && margin(best) - margin(own) >= 1.0;
    if fall >= if after.leaning() < before.leaning() { TIPPING_FALL } else { LARGE_FALL } {
        Verdict::OutcomeChanging
    } else if loses_a_point || advantage(rules, best) - advantage(rules, own) >= NOISE {
        Verdict::Slower
    } else {
        Verdict::Best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_is_possible_exactly_if_some_scores_within_the_bounds_give_it() {
        let all = || (-3..=3).flat_map(|lower| (lower..=3).map(move |upper| Bounds { lower, upper }));
        let verdict = |own: i32, other: i32| match () {
            () if own >= other => Verdict::Best,
            () if own.signum() == other.signum() => Verdict::Slower,
            () => Verdict::OutcomeChanging,
        };
        for (own, others) in all().flat_map(|own| all().map(move |others| (own, others))) {
            let occurs = |wanted: &Verdict| {
                (own.lower..=own.upper)
                    .any(|own| (others.lower..=others.upper).any(|other| verdict(own, other) == *wanted))
            };
            let expected: Vec<_> =
                [Verdict::Best, Verdict::Slower, Verdict::OutcomeChanging].into_iter().filter(occurs).collect();
            assert_eq!(possible_verdicts(own, Some(others)), expected, "{own:?} against {others:?}");
        }
    }
}
