//! A match's result, as a score and a difference in Elo.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use claimeven_core::{Outcome, Position};
use serde::Serialize;

use super::{Ending, Record};

/// The normal quantile of a two-sided 95% interval.
pub(super) const Z: f64 = 1.959_964;

/// The result of a match, for the player named first. Intervals are at 95%.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The games played.
    pub games: u64,
    /// The games that it won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games that it lost.
    pub losses: u64,
    /// How many of its losses were forfeits.
    pub forfeits: u64,
    /// How many of its wins were.
    pub opponent_forfeits: u64,
    /// Its share of the points, from 0 to 1, a draw counting half.
    pub score: f64,
    /// The lower end of the score's interval.
    pub score_low: f64,
    /// The upper end.
    pub score_high: f64,
    /// How far it is rated above its opponent. Like the two below, this is `None` where it would be infinite.
    pub elo: Option<f64>,
    /// The lower end of the rating's interval.
    pub elo_low: Option<f64>,
    /// The upper end.
    pub elo_high: Option<f64>,
    /// If it is `perfect`: how many of its moves a limit kept it from proving best.
    pub unproven_moves: u64,
    /// The same for its opponent.
    pub opponent_unproven_moves: u64,
    /// How many of the games differ from each other, in their moves or their sides.
    pub distinct_games: u64,
    /// The effective sample size: the number of coin tosses that would give as narrow an interval.
    #[serde(skip)]
    pub(super) trials: f64,
}

/// The running totals of a match.
#[derive(Default)]
pub(super) struct MatchTotals {
    /// Losses, draws and wins.
    outcomes: [u64; 3],
    forfeits: [u64; 3],
    /// The sum of the squares of each pair's score.
    squares: f64,
    unproven_moves: u64,
    opponent_unproven_moves: u64,
    /// A hash of each game's moves and sides.
    games: HashSet<u64>,
    /// For the hash of each opening: the hashes of its first pair of games, whether a later pair has differed from
    /// that, and how many pairs it has had.
    openings: HashMap<u64, ([u64; 2], bool, u64)>,
}

impl MatchTotals {
    pub fn add(&mut self, pair: &[Record; 2]) {
        for record in pair {
            self.outcomes[record.outcome() as usize] += 1;
            self.forfeits[record.outcome() as usize] += u64::from(matches!(record.ending, Ending::Forfeited(_)));
            self.unproven_moves += record.unproven_moves;
            self.opponent_unproven_moves += record.opponent_unproven_moves;
        }
        let hash = |position: &Position, side| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one((position.to_string(), side))
        };
        let games = pair.each_ref().map(|record| hash(&record.position, record.side));
        self.games.extend(games);
        let (first, has_varied, pairs) =
            self.openings.entry(hash(&pair[0].opening, pair[0].side)).or_insert((games, false, 0));
        (*has_varied, *pairs) = (*has_varied || *first != games, *pairs + 1);
        let half_points: u8 = pair.iter().map(|record| record.outcome() as u8).sum();
        self.squares += (f64::from(half_points) / 4.0).powi(2);
    }

    /// The result so far, with its interval.
    ///
    /// The two games of a pair share their opening, so a pair counts as one sample. One lost and one won pair are added
    /// before the variance is taken, which keeps a short or one-sided match from claiming certainty. The interval is
    /// Wilson's, for as many coin tosses as would have that variance. An opening that is always played in the same way
    /// counts once, since playing it again tells nothing new.
    pub fn standing(&self) -> Standing {
        let [losses, draws, wins] = self.outcomes;
        let (games, points) = (losses + draws + wins, wins as f64 + draws as f64 / 2.0);
        let distinct_games = self.games.len() as u64;
        let score = if games == 0 { 0.5 } else { points / games as f64 };
        let pairs =
            self.openings.values().map(|&(_, has_varied, pairs)| if has_varied { pairs } else { 1 }).sum::<u64>()
                as f64;
        let share = 2.0 * pairs / games.max(1) as f64;
        let mean = (score * pairs + 1.0) / (pairs + 2.0);
        let variance = (share * self.squares + 1.0) / (pairs + 2.0) - mean * mean;
        let trials = pairs * mean * (1.0 - mean) / variance;
        let [score_low, score_high] = wilson(score, trials);
        Standing {
            games,
            wins,
            draws,
            losses,
            forfeits: self.forfeits[Outcome::Loss as usize],
            opponent_forfeits: self.forfeits[Outcome::Win as usize],
            score,
            score_low,
            score_high,
            elo: elo(score),
            elo_low: elo(score_low),
            elo_high: elo(score_high),
            unproven_moves: self.unproven_moves,
            opponent_unproven_moves: self.opponent_unproven_moves,
            distinct_games,
            trials,
        }
    }
}

/// Wilson's 95% interval for a `rate` seen in `trials` trials.
pub fn wilson(rate: f64, trials: f64) -> [f64; 2] {
    let spread = Z * (trials * rate * (1.0 - rate) + Z * Z / 4.0).sqrt();
    let end = |offset: f64| (trials * rate + Z * Z / 2.0 + offset) / (trials + Z * Z);
    // At a rate of 0 or 1 that end of the interval is exact, and is set so against rounding.
    let is_blank = trials == 0.0;
    [if rate == 0.0 || is_blank { 0.0 } else { end(-spread) }, if rate == 1.0 || is_blank { 1.0 } else { end(spread) }]
}

fn elo(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}
