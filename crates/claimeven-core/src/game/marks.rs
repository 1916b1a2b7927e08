//! The marks that stand for cells and for sides, and what a text states about whose turn it is.
//!
//! All text that comes in is [`plain`](super::plain).

use super::spec::number;
use crate::value::Player::{self, First, Second};

/// The user's own mark for each of the two sides, where a board shows one.
pub type Words = [Option<String>; 2];

/// What a cell looks like. Of two kinds of disc on a board, the one that is listed first here is taken for red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Blank,
    Red,
    Zero,
    One,
    White,
    Black,
    Blue,
    /// Any other colour, by its emoji.
    Other(char),
    Two,
    MinusOne,
    Yellow,
}

impl Mark {
    /// A number may be written as a float, `1.` or `1.0`.
    pub fn of(word: &str) -> Option<Self> {
        let is_float =
            |(whole, zeros): &(&str, &str)| whole.parse::<i8>().is_ok() && zeros.bytes().all(|byte| byte == b'0');
        Some(match word.split_once('.').filter(is_float).map_or(word, |(whole, _)| whole) {
            "" | "." | "_" | "-" | "·" | "◯" | "○" | "null" | "none" | "nan" | "empty" => Self::Blank,
            "x" | "r" | "red" | "rot" | "🔴" | "🟥" | "❌" => Self::Red,
            "o" | "y" | "yellow" | "gelb" | "🟡" | "🟨" | "⭕" => Self::Yellow,
            "0" | "-0" => Self::Zero,
            "1" => Self::One,
            "2" => Self::Two,
            "-1" => Self::MinusOne,
            "w" | "white" | "⚪" | "⬜" | "◻" | "◽" => Self::White,
            "b" | "black" | "⚫" | "⬛" | "◼" | "◾" => Self::Black,
            "blue" | "🔵" | "🟦" => Self::Blue,
            other @ ("🟠" | "🟢" | "🟣" | "🟤" | "🟧" | "🟩" | "🟪" | "🟫") => {
                Self::Other(other.parse().ok()?)
            }
            _ => return None,
        })
    }

    fn is_number(self) -> bool {
        matches!(self, Self::Zero | Self::One | Self::Two | Self::MinusOne)
    }
}

/// A side as a text names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// The first or the second player. On a board, those are red and yellow.
    Order(Player),
    Mark(Mark),
    /// Both sides are named, or one in a way that is not known.
    Unclear,
}

impl Side {
    /// The side that `text` names, as in `2`, `player_1` or `Red (first player) is to move`.
    pub fn of(text: &str) -> Option<Self> {
        let is_gap = |mark: char| mark.is_ascii() && !mark.is_ascii_alphanumeric() && !matches!(mark, '-' | '.');
        let words: Vec<_> = text.split(is_gap).map(|word| word.trim_matches(['.', '\u{fe0f}'])).collect();
        let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
        // A colour outranks a number, and a number outranks a word such as "first". So `Player 2 (X)` is `x`.
        let ranked = |(index, word): (usize, &&str)| {
            let name = word.strip_prefix("player").or(word.strip_prefix('p')).unwrap_or(word);
            let follows_noun = index == 0 || name != *word || ["player", "move", "next"].contains(&words[index - 1]);
            match (name, Mark::of(name)) {
                ("first" | "south", _) => Some((2, Self::Order(First))),
                ("second" | "north", _) => Some((2, Self::Order(Second))),
                (_, Some(mark)) if mark.is_number() => follows_noun.then_some((1, Self::Mark(mark))),
                (_, mark) => mark.filter(|&mark| mark != Mark::Blank).map(|mark| (0, Self::Mark(mark))),
            }
        };
        let named: Vec<_> = words.iter().enumerate().filter_map(ranked).collect();
        let best = named.iter().map(|&(rank, _)| rank).min();
        named.into_iter().filter(|&(rank, _)| Some(rank) == best).map(|(_, side)| side).reduce(Self::and)
    }

    /// Combines two statements. If they differ, the side is unclear.
    pub fn and(self, other: Self) -> Self {
        if self == other { self } else { Self::Unclear }
    }

    /// Which colour the side is, given the marks of red's and yellow's `discs`. A mark that is not on the board has its
    /// usual meaning. 1 has none, since some programs count the players from 0.
    pub fn colour(self, discs: [Option<Mark>; 2]) -> Option<Player> {
        let is_usual = |mark: &Mark| mark.is_number() || matches!(mark, Mark::Red | Mark::Yellow);
        match self {
            Self::Order(player) => Some(player),
            Self::Mark(mark) if discs[0] == Some(mark) => Some(First),
            Self::Mark(mark) if discs[1] == Some(mark) => Some(Second),
            _ if !discs.iter().flatten().all(is_usual) => None,
            Self::Mark(Mark::Red | Mark::Zero) => Some(First),
            Self::Mark(Mark::Yellow | Mark::Two | Mark::MinusOne) => Some(Second),
            _ => None,
        }
    }
}

/// What the fields or the captions beside a position say about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stated {
    pub mover: Option<Side>,
    /// A side such as that of a field `player`. It is taken for the mover only on a board that names none.
    pub likely_mover: Option<Side>,
    pub last_mover: Option<Side>,
    pub began: Option<Side>,
    /// A side that a caption names without saying why. It may be the mover, so the other side is not assumed to be.
    pub mentioned: Option<Side>,
    /// Whether a list of numbers is known to be a board, and not moves.
    pub is_board: bool,
    /// Whether the rows start with the bottom one, as OpenSpiel's do.
    pub is_bottom_first: bool,
}

impl Stated {
    /// Reads a line above or below a board.
    pub fn read_caption(&mut self, line: &str) {
        let has = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
        let (side, is_comment) = (Side::of(line), line.trim_start().starts_with('#'));
        let counts_turns = line.split(|mark: char| !mark.is_ascii_digit()).any(|word| number(word) > Some(2));
        let is_lone = !line.trim().contains(' ') && side.is_some();
        if is_lone || has(&["to move", "to play", "to go", "turn", "next", "current player", "am zug"]) {
            let side = side.or((!is_comment && !counts_turns).then_some(Side::Unclear));
            self.mover = self.mover.into_iter().chain(side).reduce(Side::and);
        } else if has(&["began", "begins", "start", "goes first", "went first", "moved first"]) {
            self.began = side.or(self.began);
        } else if !is_comment {
            self.mentioned = side.filter(|&side| side != Side::Unclear).or(self.mentioned);
        }
    }
}
