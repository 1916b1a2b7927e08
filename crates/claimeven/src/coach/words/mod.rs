//! The coach's sentences, in English and German. Every front end shows these, and has none of its own.

/// The text for a speaker's language. Both are format strings, which may name any variable in scope.
macro_rules! say {
    ($speaker:expr, $english:literal, $german:literal) => {
        match $speaker.language {
            claimeven_core::Language::German => format!($german),
            _ => format!($english),
        }
    };
}

mod differences;
mod remarks;
mod wins;

use claimeven_core::game::SWAP;
use claimeven_core::{BoardKind, Language, Move, Player, Rules, Sides};

use super::facts::{Cell, Sentence};
pub(super) use differences::difference;
pub(super) use remarks::nim;
pub use remarks::reasons;
pub(super) use wins::{game_ending, sighting, turn};

impl Sentence {
    /// What `words` gives in each language.
    fn of(rules: &Rules, words: impl Fn(&Speaker<'_>) -> String) -> Self {
        let [en, de] = [Language::English, Language::German].map(|language| words(&Speaker { rules, language }));
        Self { en, de }
    }
}

/// Names the things of one game in one language.
struct Speaker<'a> {
    rules: &'a Rules,
    language: Language,
}

impl Speaker<'_> {
    fn side(&self, player: Player) -> &'static str {
        match (self.language, self.rules.info().sides) {
            (Language::German, Sides::Compass) => ["Süd", "Nord"][player.index()],
            (Language::German, _) => ["Rot", "Gelb"][player.index()],
            (_, sides) => sides.name(player),
        }
    }

    /// The names of `player` and of his opponent.
    fn sides(&self, player: Player) -> [&'static str; 2] {
        [player, player.other()].map(|side| self.side(side))
    }

    fn is_cube(&self) -> bool {
        self.rules.info().board == BoardKind::Cube
    }

    /// "column 3", "peg b2".
    fn stack(&self, index: u32) -> String {
        self.played(self.rules.moves()[index as usize])
    }

    /// "column 3, row 2", "peg b2, level 2".
    fn cell(&self, [stack, level]: Cell) -> String {
        let (stack, level) = (self.stack(stack), level + 1);
        match self.is_cube() {
            true => say!(self, "{stack}, level {level}", "{stack}, Ebene {level}"),
            false => say!(self, "{stack}, row {level}", "{stack}, Zeile {level}"),
        }
    }

    /// A move as a noun: "column 3", "a pop in column 3", "taking 2 from heap 1".
    fn played(&self, played: Move) -> String {
        let name = played.to_string();
        match (self.rules.info().board, name.split_once(':'), name.strip_prefix('p')) {
            (BoardKind::Heaps, Some((heap, count)), _) => {
                say!(self, "taking {count} from heap {heap}", "{count} von Haufen {heap} zu nehmen")
            }
            (.., Some(column)) => say!(self, "a pop in column {column}", "Ziehen aus Spalte {column}"),
            _ if name == "draw" => say!(self, "claiming the draw", "Remis zu beanspruchen"),
            _ if played.code() == SWAP => say!(self, "swapping sides", "Tauschen"),
            (BoardKind::Cube, ..) => say!(self, "peg {name}", "Stab {name}"),
            (BoardKind::Pits, ..) => say!(self, "pit {name}", "Mulde {name}"),
            _ => say!(self, "column {name}", "Spalte {name}"),
        }
    }

    /// "1 seed", "4 seeds". In German the noun is an object.
    fn seeds(&self, count: u32) -> String {
        match count {
            1 => say!(self, "1 seed", "1 Stein"),
            _ => say!(self, "{count} seeds", "{count} Steine"),
        }
    }

    /// "a, b or c".
    fn either(&self, items: impl IntoIterator<Item = String>) -> String {
        let mut items: Vec<_> = items.into_iter().collect();
        let (last, others) = (items.pop().unwrap_or_default(), items.join(", "));
        if items.is_empty() { last } else { say!(self, "{others} or {last}", "{others} oder {last}") }
    }
}

/// Moves as they are typed, with gaps.
fn spaced(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// As the start of a sentence.
fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
