//! All that there is to learn about a small game, by its exact solution.

use std::collections::{HashMap, HashSet};

use claimeven_core::game::{Code, Game, Packed, State};
use claimeven_core::{Error, Outcome, Precision, cause};

use super::memory::{Learned, Memory, OutcomeKey, key};
use crate::engine::Engine;
use crate::limits::Limits;
use crate::players::sight::{self, StateOf};

/// A game counts as small if it has at most this many positions.
const MOST_POSITIONS: u64 = 250_000;
/// The squares of the numbers of moves in those positions must also add up to no more than this.
const MOST_PAIRS: usize = 50_000_000;
/// The most that listing and solving takes for one position.
const BYTES_PER_POSITION: u64 = 400;

#[derive(Debug)]
pub(super) struct Syllabus {
    /// Every reachable position in which the game goes on.
    pub states: Vec<State<Packed>>,
    /// Their outcomes for the mover.
    outcomes: HashMap<OutcomeKey, Outcome>,
    /// For each won position, the moves that spoil it and that a learner would try until it knows better.
    traps: Vec<(OutcomeKey, Vec<Code>)>,
}

impl Syllabus {
    /// `None` if the game is not small, or not solved within `limits` and `bytes`. Fails if they are cancelled.
    pub fn new<G: Game>(game: &G, engine: &Engine, limits: &Limits, bytes: u64) -> Result<Option<Self>, Error> {
        let Some(reachable) = reachable(game, (bytes / BYTES_PER_POSITION).min(MOST_POSITIONS) as usize) else {
            return Ok(None);
        };
        let states: Vec<_> = reachable.iter().map(|state| state.map(|position| game.pack(position))).collect();
        let (mut outcomes, total) = (HashMap::new(), engine.meter(limits));
        // Late positions first, so that each search finds the next ones in the solver's table.
        for &state in states.iter().rev() {
            if limits.is_cancelled() {
                return Err(cause::stopped());
            }
            // Each position gets a fresh meter. On a shared one the nodes would add up, and the solver would start more
            // threads as it does for a hard question.
            let meter = engine.meter(limits);
            let outcome = engine.bounds(state, Precision::Weak, &meter)?.outcome();
            total.count(meter.nodes());
            let Some(outcome) = outcome.filter(|_| total.check().is_ok() || limits.is_cancelled()) else {
                return Ok(None);
            };
            outcomes.insert((state.position, state.lead()), outcome);
        }
        let mut syllabus = Self { states, outcomes, traps: Vec::new() };
        let traps = |&state: &StateOf<G>| {
            let is_plain = game.moves(state.position).any(|code| sight::wins_at_once(game, state, code));
            let is_trap = |&code: &Code| {
                syllabus.outcome(game, state, code) != Some(Outcome::Win)
                    && sight::hope(game, state, code) == Outcome::Win
            };
            (key(game, state), game.moves(state.position).filter(|code| !is_plain && is_trap(code)).collect())
        };
        let won = reachable.iter().filter(|&&state| syllabus.outcomes[&key(game, state)] == Outcome::Win);
        syllabus.traps = won.map(traps).collect();
        Ok(Some(syllabus))
    }

    pub fn bytes(&self) -> u64 {
        self.states.len() as u64 * BYTES_PER_POSITION
    }

    pub fn won_positions(&self) -> u64 {
        self.traps.len() as u64
    }

    /// The won positions in which `memory` still allows a move that does not win.
    pub fn mistakes(&self, memory: &Memory) -> u64 {
        let is_open = |(key, traps): &&(OutcomeKey, Vec<Code>)| {
            traps.iter().any(|&code| memory.recall(key, code) == Outcome::Win)
        };
        self.traps.iter().filter(is_open).count() as u64
    }

    /// A lesson that the solution contradicts. Only an edit of the file can make one.
    pub fn falsehood<G: Game>(&self, game: &G, memory: &Memory) -> Option<Learned> {
        memory.lessons().find(|&(state, code, flaw)| {
            self.outcome(game, state.map(|packed| game.unpack(packed)), code) > Some(flaw.hope())
        })
    }

    /// The outcome of a move for its player, if it leads to a position that can be reached.
    fn outcome<G: Game>(&self, game: &G, state: StateOf<G>, code: Code) -> Option<Outcome> {
        let after = state.after(game, code);
        sight::settled(game, after, state.mover).or_else(|| {
            Some(match *self.outcomes.get(&key(game, after))? {
                Outcome::Win if after.mover != state.mover => Outcome::Loss,
                Outcome::Loss if after.mover != state.mover => Outcome::Win,
                same => same,
            })
        })
    }
}

/// The positions in which the game goes on, nearest first, unless there are over `most`.
fn reachable<G: Game>(game: &G, most: usize) -> Option<Vec<StateOf<G>>> {
    let mut states = Vec::new();
    let mut seen = HashSet::new();
    let mut pairs = 0;
    let mut meet = |state: StateOf<G>, states: &mut Vec<_>| {
        if game.result(state.position).is_none() && seen.insert((state.position, state.lead())) {
            states.push(state);
        }
    };
    meet(State::new(game.start()), &mut states);
    for index in 0.. {
        let Some(&state) = states.get(index) else { break };
        pairs += game.moves(state.position).count().pow(2);
        if states.len() > most || pairs > MOST_PAIRS {
            return None;
        }
        game.moves(state.position).for_each(|code| meet(state.after(game, code), &mut states));
    }
    Some(states)
}
