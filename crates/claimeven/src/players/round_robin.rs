//! Joint ratings for the players of a round robin, by the model of Bradley and Terry (1952), which is Elo's.

use std::f64::consts::LN_10;

use serde::Serialize;

use super::Standing;
use super::rating::Z;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Every player is taken to have drawn this many games with the others together. That keeps a rating finite when a
/// player wins every game, and lets an unfinished tournament have ratings.
const PRIOR_GAMES: f64 = 1.0;
const NEWTON_STEPS: usize = 200;

/// One player's place in a round robin.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The games that it played.
    pub games: u64,
    /// Its share of their points, from 0 to 1.
    pub score: f64,
    /// How far it is rated above the mean of all the players.
    pub elo: f64,
    /// The lower end of the 95% interval.
    pub elo_low: f64,
    /// The upper end.
    pub elo_high: f64,
}

/// Every two of so many `players`, by their numbers from 0.
pub fn pairings(players: usize) -> impl Iterator<Item = [usize; 2]> {
    (1..players).flat_map(|other| (0..other).map(move |one| [one, other]))
}

/// The ratings of so many `players` that make all the `results` most likely. Each is a [pairing](pairings) with the
/// standing of its first player.
///
/// ```
/// use claimeven::players::{Agent, Match, Strategy, pairings, ratings};
/// use claimeven::{Engine, Limits, Options, Rules};
/// use std::sync::Arc;
///
/// let (rules, mut results) = (Rules::default(), Vec::new());
/// let engine = Arc::new(Engine::new(&rules, Options::default())?);
/// let players = [Strategy::random(), Strategy::level(3)?, Strategy::level(6)?];
/// for pair in pairings(players.len()) {
///     let [mut one, mut other] = pair.map(|index| Agent::new(players[index].clone(), engine.clone(), 0));
///     results.push((pair, Match::new(&rules).games(20).run(&mut one, &mut other, &Limits::none(), |_| {})?));
/// }
/// assert!(ratings(players.len(), &results).is_sorted_by_key(|rating| rating.elo));
/// # Ok::<(), claimeven::Error>(())
/// ```
pub fn ratings(players: usize, results: &[([usize; 2], Standing)]) -> Vec<Rating> {
    // Each piece of evidence is a pairing, a score and the number of trials behind it.
    let prior = pairings(players).map(|pair| (pair, 0.5, PRIOR_GAMES / (players - 1) as f64));
    let evidence: Vec<_> = results.iter().map(|(pair, it)| (*pair, it.score, it.trials)).chain(prior).collect();
    let (mut strengths, mut covariance) = (vec![0.0_f64; players], Vec::new());
    for _ in 0..NEWTON_STEPS {
        // Only differences of strength can be known, so the information matrix is singular. Adding 1 to every entry
        // makes it invertible, and keeps the mean strength at 0.
        let (mut surplus, mut information) = (vec![0.0; players], vec![vec![1.0; players]; players]);
        for &([one, other], score, trials) in &evidence {
            let expected = 1.0 / (1.0 + (strengths[other] - strengths[one]).exp());
            for (own, rival, sign) in [(one, other, 1.0), (other, one, -1.0)] {
                surplus[own] += sign * trials * (score - expected);
                information[own][own] += trials * expected * (1.0 - expected);
                information[own][rival] -= trials * expected * (1.0 - expected);
            }
        }
        covariance = inverse(information);
        let steps = covariance.iter().map(|row| row.iter().zip(&surplus).map(|(one, other)| one * other).sum());
        let steps: Vec<f64> = steps.collect();
        // Steps are cut to a length of 1, since a longer one could overshoot.
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    let rating = |player: usize| {
        let own = results.iter().filter(|(pair, _)| pair.contains(&player));
        let games: u64 = own.clone().map(|(_, it)| it.games).sum();
        let points = own.map(|(pair, it)| it.games as f64 * if pair[0] == player { it.score } else { 1.0 - it.score });
        let variance = (covariance[player][player] - 1.0 / (players * players) as f64).max(0.0);
        let (elo, margin) = (ELO_PER_LOGIT * strengths[player], ELO_PER_LOGIT * Z * variance.sqrt());
        let score = if games == 0 { 0.5 } else { points.sum::<f64>() / games as f64 };
        Rating { games, score, elo, elo_low: elo - margin, elo_high: elo + margin }
    };
    (0..players).map(rating).collect()
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[index] = pivot_row;
    }
    matrix
}
