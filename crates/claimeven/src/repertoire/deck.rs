//! What a learner has been asked, and when each position is due again. FSRS, the scheduler of Anki, sets the intervals.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use claimeven_core::{Error, Move, Position, Rules, cause};
use fsrs::{FSRS, MemoryState};
use serde::{Deserialize, Serialize};

use crate::input;
use crate::platform::{files, fs};

const FORMAT: &str = "claimeven-progress";
const VERSION: u32 = 1;
const LARGEST: u64 = 64 << 20;

const DAY_MS: u64 = 86_400_000;
/// A position that was not recalled comes again this soon.
const RETRY_MS: u64 = 60_000;
/// A position is due when the chance of recalling it has fallen to this.
const RETENTION: f32 = 0.9;

/// What is known of a learner and one position. Times are milliseconds since 1970.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "CardJson"))]
#[serde(try_from = "CardJson", into = "CardJson")]
#[non_exhaustive]
pub struct Card {
    /// The position.
    pub position: Position,
    /// The move to remember.
    pub played: Move,
    /// Whether it was recalled when it was last asked.
    pub known: bool,
    /// When that was.
    pub last: u64,
    /// When it should be asked again.
    pub due: u64,
    /// FSRS's stability, in days, and its difficulty.
    memory: [f32; 2],
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(deny_unknown_fields)]
struct CardJson {
    /// The same for a position and its mirror image, by whichever moves. It is worked out again when a card is read.
    #[serde(default)]
    id: String,
    game: String,
    position: String,
    #[serde(rename = "move")]
    played: String,
    /// Whether the move was recalled when it was last asked.
    known: bool,
    /// When that was, in milliseconds since 1970.
    last: u64,
    /// When it should be asked again.
    due: u64,
    /// FSRS's stability, in days.
    stability: f32,
    /// FSRS's difficulty, from 1 to 10.
    difficulty: f32,
}

impl From<Card> for CardJson {
    fn from(Card { position, played, known, last, due, memory: [stability, difficulty] }: Card) -> Self {
        let (id, game) = (id_of(&position), position.rules().to_string());
        Self {
            id,
            game,
            position: position.to_string(),
            played: played.to_string(),
            known,
            last,
            due,
            stability,
            difficulty,
        }
    }
}

impl TryFrom<CardJson> for Card {
    type Error = Error;

    fn try_from(record: CardJson) -> Result<Self, Error> {
        let CardJson { known, last, due, stability, difficulty, .. } = record;
        let position = record.game.parse::<Rules>()?.position(&record.position)?;
        Ok(Self {
            played: position.parse_move(&record.played)?,
            position,
            known,
            last,
            due,
            memory: [stability, difficulty],
        })
    }
}

pub(super) fn id_of(position: &Position) -> String {
    format!("{} {}", position.rules(), position.key())
}

impl Card {
    /// Its move in `position`, which is its own but for symmetry.
    pub(super) fn move_in(&self, position: &Position) -> Option<Move> {
        self.position.same_moves(self.played, position).first().copied()
    }

    /// Whether its move is the one `played` in `position`.
    pub(super) fn has_move(&self, position: &Position, played: Move) -> bool {
        let key_after = |position: &Position, played| position.play(played).ok().map(|after| after.key());
        key_after(position, played) == key_after(&self.position, self.played)
    }
}

/// A learner's cards, for any number of games and repertoires.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deck(BTreeMap<String, Card>);

#[derive(Serialize, Deserialize)]
struct DeckFile<Cards> {
    format: String,
    version: u32,
    cards: Cards,
}

impl FromIterator<Card> for Deck {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut deck = Self::default();
        deck.extend(cards);
        deck
    }
}

impl Extend<Card> for Deck {
    /// Of two cards for a position, the one that was asked later stays.
    fn extend<I: IntoIterator<Item = Card>>(&mut self, cards: I) {
        for card in cards {
            if self.card(&card.position).is_none_or(|own| own.last <= card.last) {
                self.0.insert(id_of(&card.position), card);
            }
        }
    }
}

impl Deck {
    /// Every card.
    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        self.0.values()
    }

    /// The card for `position` or its mirror image.
    pub fn card(&self, position: &Position) -> Option<&Card> {
        if self.0.is_empty() { None } else { self.0.get(&id_of(position)) }
    }

    /// Notes whether the move `played` was `recalled` for `position` at the time `now`, and returns the card. Recalling a
    /// known move before it is due changes nothing, since that happens on the way to every later position.
    pub fn answer(&mut self, position: &Position, played: Move, recalled: bool, now: u64) -> &Card {
        let earlier = self.card(position).filter(|card| card.has_move(position, played));
        if !earlier.is_some_and(|card| recalled && card.known && now < card.due) {
            let days = earlier.map_or(0, |card| now.saturating_sub(card.last) / DAY_MS).try_into().unwrap_or(u32::MAX);
            let memory = earlier.map(|card| MemoryState { stability: card.memory[0], difficulty: card.memory[1] });
            let scheduler = FSRS::default();
            // If FSRS refuses the stored values, the card is treated as new.
            let states =
                scheduler.next_states(memory, RETENTION, days).or_else(|_| scheduler.next_states(None, RETENTION, 0));
            let states = states.expect("a new card has states");
            let next = if recalled { states.good } else { states.again };
            let wait = if recalled { (next.interval.round().max(1.0) as u64).saturating_mul(DAY_MS) } else { RETRY_MS };
            let memory = [next.memory.stability, next.memory.difficulty];
            let card = Card {
                position: position.clone(),
                played,
                known: recalled,
                last: now,
                due: now.saturating_add(wait),
                memory,
            };
            self.0.insert(id_of(position), card);
        }
        &self.0[&id_of(position)]
    }

    /// Reads what [`Self::to_json`] or the browser's export wrote.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let header: DeckFile<serde::de::IgnoredAny> =
            serde_json::from_str(text).map_err(|it| cause::bad_progress(it.to_string()))?;
        if header.format != FORMAT {
            return Err(cause::bad_progress(format!("its format is {:?}", header.format)));
        } else if header.version > VERSION {
            return Err(cause::newer_progress(header.version, VERSION));
        }
        let file: DeckFile<Vec<Card>> = serde_json::from_str(text).map_err(|it| cause::bad_progress(it.to_string()))?;
        Ok(file.cards.into_iter().collect())
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        let file = DeckFile { format: FORMAT.to_owned(), version: VERSION, cards: Vec::from_iter(self.cards()) };
        serde_json::to_string_pretty(&file).expect("a deck has only string keys") + "\n"
    }

    /// The deck in a file. If there is none yet, or it is blank, the deck is empty.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            // Saving would put a file in the place of a device or a pipe.
            Ok(found) if !found.is_file() => return Err(cause::in_file(path, cause::not_a_file())),
            _ => input::text(&files::read_at_most(path, LARGEST)?),
        };
        if text.trim().is_empty() {
            Ok(Self::default())
        } else {
            Self::from_json(&text).map_err(|it| cause::in_file(path, it))
        }
    }

    /// Writes it to a file. It first takes in the cards that are there by now, which another drill may have added.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let mut stored = Self::open(path)?;
        stored.extend(self.cards().cloned());
        *self = stored;
        files::replace(path, self.to_json().as_bytes()).map_err(files::unwritable(path))
    }
}
