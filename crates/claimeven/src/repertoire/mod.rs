//! An opening to remember: what one side has to know for its first moves, and a drill that teaches it.
//!
//! ```
//! use claimeven::repertoire::{Deck, Repertoire};
//! use claimeven::{Engine, Limits, Options, Player, Rules};
//!
//! let engine = Engine::new(&Rules::default(), Options::default())?;
//! let mut deck = Deck::default();
//! let repertoire = Repertoire::build(&engine, &engine.rules().start(), Player::First, 2, &deck, &Limits::none())?;
//! assert_eq!(repertoire.entries[0].played.to_string(), "4");
//!
//! let now = 1_800_000_000_000;
//! for prompt in repertoire.next_line(&deck, now).unwrap().prompts {
//!     deck.answer(&prompt.position, prompt.played, true, now);
//! }
//! assert!(repertoire.mastery(&deck, now).coverage > 0.0);
//! # Ok::<(), claimeven::Error>(())
//! ```

mod choices;
mod deck;
mod drill;
mod selection;
mod walk;

use claimeven_core::{Error, Move, Outcome, Player, Position, cause};
use serde::{Serialize, Serializer};

use crate::coach::Motif;
use crate::engine::{AnswerJson, Engine};
use crate::limits::Limits;
use crate::players::as_text;
use choices::Choices;
pub use deck::{Card, Deck};
pub use drill::{DrillLine, Mastery, Prompt};

/// The most moves of one side that a repertoire may cover.
pub const MOST_MOVES: u32 = 7;

/// A move for each position that one side can meet in its first moves, whatever the opponent plays.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Repertoire {
    /// That side.
    pub side: Player,
    /// How many of its moves are covered.
    pub moves: u32,
    /// What there is to remember: by the number of the move, and then the likeliest first. A position stands for its
    /// mirror image too. Those in which the move wins at once or is the only block are left out.
    pub entries: Vec<Reminder>,
    /// The positions at which it ends early.
    pub gaps: Vec<Gap>,
    /// The entries that a game reaches first, with their chances.
    #[serde(skip)]
    first: Vec<(usize, f64)>,
}

/// A position, and the move to remember for it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "AnswerJson<ReminderJson>"))]
#[non_exhaustive]
pub struct Reminder {
    /// The position, by the likeliest order of moves.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// Which of the side's moves it is, from 1.
    pub number: u32,
    /// The outcome of the position, which the move is proven to keep.
    pub outcome: Outcome,
    /// The share of games that reach it, against an opponent who plays what looks good at a glance.
    pub chance: f64,
    /// The idea that wins from here on, if a person can see it once the move is made.
    pub rule: Option<Motif>,
    /// The entry before it in that order of moves.
    parent: Option<usize>,
    /// The entries that a game reaches next, with their chances.
    next: Vec<(usize, f64)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct ReminderJson {
    #[serde(rename = "move")]
    played: Move,
    /// Which of the side's moves it is, from 1.
    number: u32,
    /// The outcome of the position, which the move is proven to keep.
    outcome: Outcome,
    /// The share of games that reach it, against an opponent who plays what looks good at a glance.
    chance: f64,
    /// The idea that wins from here on, if a person can see it once the move is made.
    rule: Option<Motif>,
}

impl Serialize for Reminder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { played, number, outcome, rule, .. } = *self;
        let chance = (self.chance * 1e6).round() / 1e6;
        AnswerJson::new(&self.position, ReminderJson { played, number, outcome, chance, rule }).serialize(serializer)
    }
}

/// A position for which there is no move to remember.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Gap {
    /// The position.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub position: Position,
    /// Whether it is lost whatever the side plays. If not, it is too hard to prove any move.
    pub lost: bool,
}

impl Repertoire {
    /// Finds a small repertoire for the next so many `moves` of `side` from `start`. It keeps each move of the `deck` that
    /// keeps the outcome, so that nothing has to be unlearnt. `limits` are for all the work, and reaching them is an error.
    pub fn build(
        engine: &Engine,
        start: &Position,
        side: Player,
        moves: u32,
        deck: &Deck,
        limits: &Limits,
    ) -> Result<Self, Error> {
        if !(1..=MOST_MOVES).contains(&moves) {
            return Err(cause::bad_repertoire_length(MOST_MOVES));
        }
        start.check_rules(engine.rules())?;
        let mut choices = Choices::new(engine, side, deck, limits);
        choices.grow(start, moves)?;
        walk::collect(&choices, start, moves)
    }

    /// Whether it has the deck's move in each position that both have.
    pub fn agrees_with(&self, deck: &Deck) -> bool {
        self.entries
            .iter()
            .all(|entry| deck.card(&entry.position).is_none_or(|card| card.has_move(&entry.position, entry.played)))
    }
}
