//! Matches and round robins.

use claimeven::players::{Chooser, Entrant, Match, Record, pairings, ratings};
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::errors::Raise;
use crate::players::Candidate;
use crate::position::Position;
use crate::task::{Message, Task};

/// Each of the `players` is a name, or none for a [`Candidate`]. Every finished game is sent as a question too, in
/// JSON: its pairing and its record. The result is each pairing with its standing, and the ratings.
#[pyfunction]
pub fn play_matches(
    engine: &Engine,
    players: Vec<Option<String>>,
    games: u64,
    openings: (Option<u32>, Vec<PyRef<'_, Position>>),
    seed: u64,
    seconds: Option<f64>,
) -> PyResult<Task> {
    let (engine, (plies, openings)) = (engine.0.clone(), openings);
    let entrant = |name: &Option<String>| name.as_ref().map(|name| Entrant::parse(engine.rules(), name)).transpose();
    let entrants = players.iter().map(entrant).collect::<Result<Vec<_>, _>>().raise()?;
    let contest =
        Match::new(engine.rules()).games(games).seed(seed).openings(openings.iter().map(|it| it.0.clone()).collect());
    let contest = match plies {
        Some(plies) => contest.opening_plies(plies),
        None => contest,
    };
    // A function may carry each game into the next, so its games are played one after another.
    let is_alone = entrants.iter().any(|entrant| entrant.as_ref().is_none_or(Entrant::plays_alone));
    let tables = if is_alone { 1 } else { engine.threads() };
    Task::start(seconds, move |caller| {
        let seat = |number, entrant: &Option<Entrant>| match entrant {
            Some(entrant) => entrant.seat(&engine).raise(),
            None => Ok(Box::new(Candidate::new(caller, number)) as Box<dyn Chooser>),
        };
        let copies = |(number, entrant)| (0..tables).map(|_| seat(number, entrant)).collect();
        let mut players = entrants.iter().enumerate().map(copies).collect::<PyResult<Vec<Vec<_>>>>()?;
        let mut results = Vec::new();
        for pair in pairings(players.len()) {
            let [ones, others] = players.get_disjoint_mut(pair).expect("a pairing has two players");
            let tables = ones.iter_mut().zip(others).map(|(one, other)| [&mut **one as &mut dyn Chooser, &mut **other]);
            let show = |record: &Record| drop(caller.ask(Message::json(&(pair, record))));
            results.push((pair, contest.run_at(tables.collect(), &caller.limits, show).raise()?));
        }
        Ok(Message::json(&(&results, ratings(players.len(), &results))))
    })
}
