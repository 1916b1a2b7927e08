//! What an exam finds: how a player did in each position, and its rates by phase of the game.

use claimeven_core::game::Game;
use claimeven_core::games::AnyGame;
use claimeven_core::{Move, Outcome, Position, with_game};
use serde::{Serialize, Serializer};

use super::rating::wilson;
use crate::engine::Analysis;

/// A third of a game, by the cells that are filled, the seeds that are banked or the matches that are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// On 7x6, up to 13 discs.
    Opening,
    /// On 7x6, from 14 to 27 discs.
    Middle,
    /// On 7x6, 28 discs or more.
    End,
}

impl Phase {
    pub(crate) const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::End];

    pub(crate) fn of(position: &Position) -> Self {
        let left = |position: &Position| match position.rules().game() {
            AnyGame::PopOut(game) => game.grid.longest(position.inner(game).discs).unwrap_or(0),
            _ => with_game!(position.rules(), game => {
                let inner = position.inner(game);
                game.longest(inner).unwrap_or_else(|| game.unbanked(inner).unsigned_abs())
            }),
        };
        let whole = left(&position.rules().start()).max(1);
        Self::ALL[(3 * whole.saturating_sub(left(position)) / whole).min(2) as usize]
    }
}

/// How a player did in one position.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The position.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// Its phase.
    pub phase: Phase,
    /// Its outcome under perfect play.
    pub outcome: Outcome,
    /// The moves with the best value.
    pub best: Vec<Move>,
    /// The player's move, unless it resigned or failed.
    #[serde(rename = "move")]
    pub played: Option<Move>,
    /// The outcome after that. No move counts as a loss.
    pub outcome_after: Outcome,
    /// Whether the move has the best value, speed and margin included.
    pub perfect: bool,
    /// Whether it keeps the outcome.
    pub good: bool,
    /// Why the player gave no legal move, if it failed.
    pub reason: Option<String>,
    /// The chances that a random move is perfect, and that it is good.
    #[serde(skip)]
    by_chance: [f64; 2],
}

/// Serialises a position as the text that reads back.
pub(crate) fn as_text<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(position)
}

/// A player's rates over some positions, with Wilson's 95% intervals. Without positions the rates are `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rates {
    /// The positions that were marked.
    pub positions: u64,
    /// Those left out because not every move could be proven.
    pub unproven: u64,
    /// The marked positions in which the player failed to give a legal move.
    pub forfeits: u64,
    /// The share of moves with the best value.
    pub perfect: Option<f64>,
    /// The lower end of its interval.
    pub perfect_low: f64,
    /// The upper end.
    pub perfect_high: f64,
    /// The share of moves that keep the outcome.
    pub good: Option<f64>,
    /// The lower end of its interval.
    pub good_low: f64,
    /// The upper end.
    pub good_high: f64,
    /// If the player is `perfect`: how many of its marked moves a limit kept it from proving best.
    pub unproven_moves: u64,
    /// The positions left out because every move is as good as any other.
    pub indifferent: u64,
    /// The share of perfect moves that a random mover would expect in the marked positions.
    pub random_perfect: Option<f64>,
    /// The share of good ones.
    pub random_good: Option<f64>,
    /// The marked positions in which some move changes the outcome. In the others every legal move is good.
    pub critical: u64,
    /// The share of good moves in those.
    pub critical_good: Option<f64>,
    /// The lower end of its interval.
    pub critical_good_low: f64,
    /// The upper end.
    pub critical_good_high: f64,
    /// A random mover's share there.
    pub critical_random_good: Option<f64>,
}

/// The result of an [`Exam`](super::Exam).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// In [`Phase::Opening`].
    pub opening: Rates,
    /// In [`Phase::Middle`].
    pub middle: Rates,
    /// In [`Phase::End`].
    pub end: Rates,
    /// In all three.
    pub all: Rates,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    positions: u64,
    pub unproven: u64,
    forfeits: u64,
    perfect: u64,
    good: u64,
    pub unproven_moves: u64,
    pub indifferent: u64,
    by_chance: [f64; 2],
    critical: u64,
    critical_good: u64,
}

/// Marks what [`turn`](super::referee::turn) gave, by an analysis in which every move is proven.
pub(super) fn mark(analysis: &Analysis, turn: Result<Option<Position>, String>) -> Attempt {
    let (position, whole) = (analysis.solution.position.clone(), analysis.solution.value);
    let best = analysis.perfect_moves();
    let played = turn.as_ref().ok().and_then(|after| after.as_ref()?.history().last().copied());
    let value = analysis.moves.iter().find(|entry| Some(entry.played) == played).map(|entry| entry.value);
    let [outcome, outcome_after] =
        [Some(whole), value].map(|value| value.and_then(|value| value.outcome()).unwrap_or(Outcome::Loss));
    let good = turn.is_ok() && outcome_after == outcome;
    let perfect = played.is_some_and(|played| best.contains(&played));
    let keeping = analysis.moves.iter().filter(|entry| entry.value.outcome() == Some(outcome)).count();
    let by_chance = [best.len(), keeping].map(|count| count as f64 / analysis.moves.len() as f64);
    Attempt {
        phase: Phase::of(&position),
        position,
        outcome,
        best,
        played,
        outcome_after,
        perfect,
        good,
        reason: turn.err(),
        by_chance,
    }
}

impl Counts {
    pub fn add(&mut self, attempt: &Attempt) {
        self.by_chance = [0, 1].map(|index| self.by_chance[index] + attempt.by_chance[index]);
        self.positions += 1;
        let is_critical = attempt.by_chance[1] < 1.0;
        self.critical += u64::from(is_critical);
        self.critical_good += u64::from(is_critical && attempt.good);
        self.forfeits += u64::from(attempt.reason.is_some());
        self.perfect += u64::from(attempt.perfect);
        self.good += u64::from(attempt.good);
    }

    pub fn rates(self) -> Rates {
        let Self { positions, unproven, forfeits, unproven_moves, indifferent, .. } = self;
        let [random_perfect, random_good] = self.by_chance.map(|sum| (positions > 0).then(|| sum / positions as f64));
        let rate = |count: u64| (positions > 0).then(|| count as f64 / positions as f64);
        let interval = |count| wilson(rate(count).unwrap_or(0.0), positions as f64);
        let ([perfect_low, perfect_high], [good_low, good_high]) = (interval(self.perfect), interval(self.good));
        let (perfect, good) = (rate(self.perfect), rate(self.good));
        let (critical, others) = (self.critical, (positions - self.critical) as f64);
        let [critical_good, critical_random_good] = [self.critical_good as f64, self.by_chance[1] - others]
            .map(|sum| (critical > 0).then(|| sum / critical as f64));
        let [critical_good_low, critical_good_high] = wilson(critical_good.unwrap_or(0.0), critical as f64);
        Rates {
            positions,
            unproven,
            forfeits,
            perfect,
            perfect_low,
            perfect_high,
            good,
            good_low,
            good_high,
            unproven_moves,
            indifferent,
            random_perfect,
            random_good,
            critical,
            critical_good,
            critical_good_low,
            critical_good_high,
            critical_random_good,
        }
    }
}
