//! Seeded positions to start games from.

use std::collections::HashSet;

use claimeven_core::game::{Code, Game, State};
use claimeven_core::{Position, Rules, with_game};
use rand::seq::{IndexedRandom, IteratorRandom};

use super::sight::{self, StateOf};
use super::{Rng, generator};

const USUAL_PLIES: u32 = 4;
/// How often to try for an opening that is new and still open.
const TRIES: usize = 30;

/// Up to `most` random moves from the start, each with the state that it is played in. The last may end the game.
pub(super) fn random_walk<G: Game>(game: &G, most: usize, rng: &mut Rng) -> Vec<(StateOf<G>, Code)> {
    let (mut state, mut path) = (State::new(game.start()), Vec::new());
    while path.len() < most
        && let Some(code) = game.moves(state.position).choose(rng)
    {
        path.push((state, code));
        state = state.after(game, code);
    }
    path
}

/// An opening's length where none is asked for: a quarter of a random game, and at most [`USUAL_PLIES`].
pub(super) fn usual_plies(rules: &Rules) -> u32 {
    const GAMES: u32 = 64;
    let rng = &mut generator(0, 0);
    let length = |_| with_game!(rules, game => random_walk(game, 100, rng).len() as u32);
    ((0..GAMES).map(length).sum::<u32>() / (4 * GAMES)).min(USUAL_PLIES)
}

/// Endless random openings in which the game goes on. As far as the game allows, they have `plies` moves, differ from
/// each other, and offer no win at once.
pub(super) fn random(rules: &Rules, plies: u32, seed: u64) -> impl Iterator<Item = Position> + Send {
    let mut rng = generator(seed, u64::MAX);
    let mut seen = HashSet::new();
    std::iter::repeat_with(move || {
        let mut tried = Vec::new();
        for _ in 0..TRIES {
            let (opening, is_open) = attempt(rules, plies, &mut rng);
            if is_open && seen.insert(opening.state()) {
                return opening;
            }
            tried.push((is_open, opening));
        }
        // Every opening has been used, so another round begins.
        seen.clear();
        let has_open = tried.iter().any(|(is_open, _)| *is_open);
        tried.retain(|(is_open, _)| *is_open == has_open);
        let opening = tried.choose(&mut rng).map_or_else(|| rules.start(), |(_, opening)| opening.clone());
        seen.insert(opening.state());
        opening
    })
}

/// A random opening, and whether it is of full length with no win at once.
fn attempt(rules: &Rules, plies: u32, rng: &mut Rng) -> (Position, bool) {
    let mut opening = rules.start();
    for _ in 0..plies {
        let next = opening.legal_moves().choose(rng).and_then(|&played| opening.play(played).ok());
        let Some(next) = next.filter(|next| !next.legal_moves().is_empty()) else { return (opening, false) };
        opening = next;
    }
    let is_open = with_game!(rules, game => {
        let state = opening.state().map(|packed| game.unpack(packed));
        !game.moves(state.position).any(|code| sight::wins_at_once(game, state, code))
    });
    (opening, is_open)
}
