//! Which line of a repertoire to play next, and how much of it is learnt.

use claimeven_core::{Move, Position};
use serde::Serialize;

use super::deck::{Card, Deck, id_of};
use super::{Reminder, Repertoire};
use crate::coach::Motif;
use crate::players::as_text;

/// How much of a repertoire a learner knows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Mastery {
    /// The positions of the repertoire.
    pub positions: usize,
    /// Those whose move he recalled when he was last asked.
    pub known: usize,
    /// Those that he has met, and should be asked again now.
    pub due: usize,
    /// The share of likely games in which he knows every move, of the games that the repertoire serves.
    pub coverage: f64,
    /// When the next position falls due, if none is due now. Times are milliseconds since 1970.
    pub next_due: Option<u64>,
}

/// A game through the repertoire, for a learner to play.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DrillLine {
    /// Its moves, with any that led to the repertoire's first position.
    pub moves: Vec<Move>,
    /// The positions in which he is asked, in order. Each follows from the one before by its move, the opponent's reply,
    /// and any moves that need no remembering.
    pub prompts: Vec<Prompt>,
}

/// A position in which a learner is asked for the move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prompt {
    /// The position.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub position: Position,
    /// How many of the line's moves lead to it.
    pub ply: usize,
    /// The `id` that its card has in JSON.
    pub card: String,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// That move and its mirror images, any of which is right.
    pub right: Vec<Move>,
    /// Whether he has never met it, and should be shown the move.
    pub new: bool,
    /// The idea that wins from here on, if a person can see it once the move is made.
    pub rule: Option<Motif>,
}

impl Repertoire {
    /// How much of it the owner of `deck` knows at the time `now`.
    pub fn mastery(&self, deck: &Deck, now: u64) -> Mastery {
        let cards = self.cards(deck);
        let is_known = |index: usize| cards[index].is_some_and(|card| card.known);
        // The chance that a game reaches each entry through known ones only.
        let mut reached = vec![0.0; self.entries.len()];
        self.first.iter().for_each(|&(index, chance)| reached[index] += chance);
        let (served, mut missed): (f64, f64) = (reached.iter().sum(), 0.0);
        for (index, entry) in self.entries.iter().enumerate() {
            if is_known(index) {
                entry.next.iter().for_each(|&(next, chance)| reached[next] += reached[index] * chance);
            } else {
                missed += reached[index];
            }
        }
        let due = cards.iter().flatten().filter(|card| card.due <= now).count();
        Mastery {
            positions: cards.len(),
            known: (0..cards.len()).filter(|&index| is_known(index)).count(),
            due,
            coverage: if served > 0.0 { (1.0 - missed / served).max(0.0) } else { 0.0 },
            next_due: cards.iter().flatten().map(|card| card.due).min().filter(|_| due == 0),
        }
    }

    /// The line to the likeliest position that is due, or else that is new, or else that was last missed. It goes on
    /// through further such positions. There is none if every move is known and none is due.
    pub fn next_line(&self, deck: &Deck, now: u64) -> Option<DrillLine> {
        let cards = self.cards(deck);
        let urgency = |index: usize| match cards[index] {
            Some(card) if card.due <= now => Some(2),
            None => Some(1),
            Some(card) => (!card.known).then_some(0),
        };
        let neediest = |indices: &mut dyn Iterator<Item = usize>| {
            let ranked = indices.filter_map(|index| Some((urgency(index)?, self.entries[index].chance, index)));
            // Of equals, the earliest.
            ranked.max_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)).then(other.2.cmp(&one.2)))
        };
        let mut last = neediest(&mut (0..cards.len()))?.2;
        while let Some((.., next)) = neediest(&mut (0..cards.len()).filter(|&it| self.entries[it].parent == Some(last)))
        {
            last = next;
        }
        let line = std::iter::successors(Some(last), |&index| self.entries[index].parent);
        let mut prompts: Vec<_> = line.map(|index| prompt(&self.entries[index], cards[index].is_none())).collect();
        prompts.reverse();
        let Reminder { position, played, .. } = &self.entries[last];
        Some(DrillLine { moves: [position.history(), &[*played]].concat(), prompts })
    }

    /// The card of each entry, if it has one with the entry's move.
    fn cards<'a>(&self, deck: &'a Deck) -> Vec<Option<&'a Card>> {
        self.entries
            .iter()
            .map(|entry| deck.card(&entry.position).filter(|card| card.has_move(&entry.position, entry.played)))
            .collect()
    }
}

fn prompt(entry: &Reminder, new: bool) -> Prompt {
    let Reminder { position, played, rule, .. } = entry.clone();
    let right = position.same_moves(played, &position);
    Prompt { ply: position.history().len(), card: id_of(&position), position, played, right, new, rule }
}
