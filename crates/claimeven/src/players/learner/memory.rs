//! The learner's rules: what it remembers, how it chooses, and which move it blames for a loss.
//!
//! A move's *hope* is the best outcome that has not been ruled out for it. It starts as a win, and falls only on proof.
//! So a winning move always keeps the hope of a win.

use std::collections::BTreeMap;

use claimeven_core::game::{Code, Game, Packed, State};
use claimeven_core::{Outcome, Player};
use rand::seq::SliceRandom;

use super::Flaw;
use crate::players::Rng;
use crate::players::sight::{self, Prospect, StateOf};

/// A position and the mover's lead, which is all that its outcome depends on.
pub(super) type OutcomeKey = (Packed, i32);
pub(super) type Learned = (State<Packed>, Code, Flaw);

pub(super) fn key<G: Game>(game: &G, state: StateOf<G>) -> OutcomeKey {
    (game.pack(state.position), state.lead())
}

impl Flaw {
    pub(super) fn hope(self) -> Outcome {
        if self == Self::Loses { Outcome::Loss } else { Outcome::Draw }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// Each position as it was first met, and its bad moves.
    positions: BTreeMap<OutcomeKey, (State<Packed>, BTreeMap<Code, Flaw>)>,
}

impl Memory {
    pub fn lessons(&self) -> impl Iterator<Item = Learned> {
        self.positions.values().flat_map(|(state, moves)| moves.iter().map(|(&code, &flaw)| (*state, code, flaw)))
    }

    /// About the most that the lessons take, which is while they are merged with a file's and saved.
    pub fn bytes(&self) -> u64 {
        const BYTES_PER_POSITION: u64 = 1200;
        self.positions.len() as u64 * BYTES_PER_POSITION
    }

    /// A move's hope by memory alone.
    pub fn recall(&self, key: &OutcomeKey, code: Code) -> Outcome {
        self.positions.get(key).and_then(|(_, moves)| moves.get(&code)).map_or(Outcome::Win, |flaw| flaw.hope())
    }

    /// Stores a lesson, and tells whether it is new.
    pub fn store(&mut self, (state, code, flaw): Learned) -> bool {
        let key = (state.position, state.lead());
        let is_news = flaw.hope() < self.recall(&key, code);
        if is_news {
            self.positions.entry(key).or_insert_with(|| (state, BTreeMap::new())).1.insert(code, flaw);
        }
        is_news
    }

    fn hope<G: Game>(&self, game: &G, state: StateOf<G>, code: Code) -> Outcome {
        match self.recall(&key(game, state), code) {
            Outcome::Loss => Outcome::Loss,
            recalled => recalled.min(sight::hope(game, state, code)),
        }
    }

    /// The first of `moves` among those with the most hope.
    fn most_hopeful<G: Game>(
        &self,
        game: &G,
        state: StateOf<G>,
        moves: impl IntoIterator<Item = Code>,
    ) -> Option<(Code, Outcome)> {
        let mut best = None;
        for code in moves {
            let hope = self.hope(game, state, code);
            if hope == Outcome::Win {
                return Some((code, hope));
            }
            best = best.filter(|&(_, most)| most >= hope).or(Some((code, hope)));
        }
        best
    }

    /// The best that the mover can still hope for.
    fn prospect<G: Game>(&self, game: &G, state: StateOf<G>) -> Outcome {
        self.most_hopeful(game, state, game.moves(state.position)).map_or(Outcome::Win, |(_, hope)| hope)
    }

    /// A move in a game that goes on, or `None` to resign.
    pub fn choose<G: Game>(&self, game: &G, state: StateOf<G>, plays_on: bool, rng: &mut Rng) -> Option<Code> {
        let mut moves: Vec<_> = game.moves(state.position).collect();
        moves.shuffle(rng);
        let untainted = || {
            let best = self.most_hopeful(game, state, moves.iter().copied());
            best.filter(|&(_, hope)| hope > Outcome::Loss).map(|(code, _)| code)
        };
        let (prospect, safest) =
            moves.iter().map(|&code| (sight::prospect(game, state, code), code)).min_by_key(|entry| entry.0)?;
        if prospect <= Prospect::WinsAtOnce { Some(safest) } else { untainted().or(plays_on.then_some(safest)) }
    }

    /// Learns from a game. It walks back along the `path` from its `end`, and tracks the most that each side could hope
    /// for.
    ///
    /// Before an opponent's move, a side can hope for no more than after it, since the opponent may play that move
    /// again. Before its own move, it can hope for as much as its most hopeful move has. So a loss is blamed on the
    /// last move that had an alternative not known to lose, and on no earlier one.
    pub fn learn<G: Game>(&mut self, game: &G, path: &[(StateOf<G>, Code)], end: StateOf<G>) -> Vec<Learned> {
        // A draw by repetition depends on the history, so it proves nothing, and counts as a game that goes on.
        let at_end = |side| {
            let open = || if side == end.mover { self.prospect(game, end) } else { Outcome::Win };
            sight::settled(game, end, side).unwrap_or_else(open)
        };
        let (mut hopes, mut learned) = ([Player::First, Player::Second].map(at_end), Vec::new());
        for &(state, code) in path.iter().rev() {
            let hope = &mut hopes[state.mover.index()];
            let proven = self.hope(game, state, code).min(*hope);
            let was_tempting = proven < self.hope(game, state, code);
            if was_tempting || proven < self.prospect(game, state) {
                let flaw = if proven == Outcome::Loss { Flaw::Loses } else { Flaw::DoesNotWin };
                let lesson = (state.map(|position| game.pack(position)), code, flaw);
                learned.extend(self.store(lesson).then_some(lesson));
            }
            *hope = self.prospect(game, state);
        }
        learned.reverse();
        learned
    }
}
