//! Walks through the selected moves, and finds how likely each position is and by which moves it is likeliest to arise.

use std::collections::{HashMap, HashSet};

use claimeven_core::{Error, Outcome, Position, Status};

use super::choices::Choices;
use super::{Gap, Reminder, Repertoire};
use crate::limits::Limits;
use crate::solver::heuristic_search::Judge;

/// How many plies the model of the opponent looks ahead.
const OPPONENT_DEPTH: u32 = 2;
/// A move that looks worse by this much is e times less likely. 1000 is a clear advantage, and 100 a seed.
const TEMPERATURE: f64 = 200.0;
/// Even the worst move has this share of the best one's chance.
const LEAST_SHARE: f64 = 0.02;

/// One way to a position in which the side is to move.
struct Route {
    position: Position,
    /// The last entry on the way, and the chance of getting here from that.
    from: Option<usize>,
    chance: f64,
}

pub(super) fn collect(choices: &Choices<'_>, start: &Position, moves: u32) -> Result<Repertoire, Error> {
    let mut found = Repertoire { side: choices.side, moves, entries: Vec::new(), gaps: Vec::new(), first: Vec::new() };
    // A position can come again at a later move in Kalah and in PopOut. It keeps its first entry.
    let mut earlier = HashSet::new();
    let mut arrivals = replies(choices, Route { position: start.clone(), from: None, chance: 1.0 })?;
    for number in 1..=moves {
        let overall = |arrival: &Route| arrival.chance * arrival.from.map_or(1.0, |from| found.entries[from].chance);
        let mut groups: Vec<(usize, f64, Vec<Route>)> = Vec::new();
        arrivals.sort_by(|one, other| overall(other).total_cmp(&overall(one)));
        let mut group_of = HashMap::new();
        for arrival in arrivals {
            let Some(place) = choices.place_of(number, &arrival.position) else { continue };
            let group = *group_of.entry(place).or_insert_with(|| {
                groups.push((place, 0.0, Vec::new()));
                groups.len() - 1
            });
            groups[group].1 += overall(&arrival);
            groups[group].2.push(arrival);
        }
        groups.sort_by(|one, other| other.1.total_cmp(&one.1));

        let mut departures = Vec::new();
        for (place, chance, ways) in groups {
            let (decision, position) = (&choices.decisions[place], ways[0].position.clone());
            if !earlier.insert(position.key()) {
                continue;
            }
            let (Some(outcome), Some(&(selected, rule))) = (decision.outcome, decision.moves.first()) else {
                found.gaps.push(Gap { position, lost: decision.outcome == Some(Outcome::Loss) });
                continue;
            };
            let played_in = |position: &Position| decision.position.same_moves(selected, position)[0];
            if decision.block.is_some() {
                for way in ways {
                    departures.push(Route { position: way.position.play(played_in(&way.position))?, ..way });
                }
                continue;
            }
            let (index, played) = (found.entries.len(), played_in(&position));
            for way in &ways {
                way.from.map_or(&mut found.first, |from| &mut found.entries[from].next).push((index, way.chance));
            }
            departures.push(Route { position: position.play(played)?, from: Some(index), chance: 1.0 });
            let (parent, next) = (ways[0].from, Vec::new());
            found.entries.push(Reminder { position, played, number, outcome, chance, rule, parent, next });
        }
        arrivals = Vec::new();
        for departure in departures.into_iter().filter(|_| number < moves) {
            arrivals.extend(replies(choices, departure)?);
        }
    }
    Ok(found)
}

/// Each way for the opponent to finish his turn, if it is his.
fn replies(choices: &Choices<'_>, arrival: Route) -> Result<Vec<Route>, Error> {
    match arrival.position.status() {
        Status::Over(_) => return Ok(Vec::new()),
        Status::Ongoing(mover) if mover == choices.side => return Ok(vec![arrival]),
        Status::Ongoing(_) => {}
    }
    let guesses = choices.engine.guess(&arrival.position, OPPONENT_DEPTH, Judge::Formula, &Limits::none())?;
    let best = guesses.iter().map(|(_, guess)| guess.0).max().unwrap_or(0);
    let share = |guess: i32| (f64::from(guess - best) / TEMPERATURE).exp().max(LEAST_SHARE);
    let all: f64 = guesses.iter().map(|(_, guess)| share(guess.0)).sum();
    let mut arrivals = Vec::new();
    for (played, guess) in guesses {
        let (position, chance) = (arrival.position.play(played)?, arrival.chance * share(guess.0) / all);
        arrivals.extend(replies(choices, Route { position, from: arrival.from, chance })?);
    }
    Ok(arrivals)
}
