//! How a game's rules, moves and positions are read and written.

use std::borrow::Cow;

use super::marks::{Side, Stated, Words};
use super::spec::{Spec, number};
use super::typed::is_separator;
use crate::error::{Error, cause};
use crate::game::{Code, Game, Step};
use crate::info::GameInfo;
use crate::layout::Layout;
use crate::value::Player;

/// A position with what a search leaves out: whose turn it is, and the banked points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<P> {
    /// The board, from the side of the mover.
    pub position: P,
    /// Whose turn it is.
    pub mover: Player,
    /// The points of the mover, and of the other side.
    pub banked: [i32; 2],
}

impl<P> State<P> {
    /// With the first player to move, and nothing banked.
    pub fn new(position: P) -> Self {
        Self { position, mover: Player::First, banked: [0; 2] }
    }

    /// The same state with its position in another form.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> State<Q> {
        State { position: convert(self.position), mover: self.mover, banked: self.banked }
    }

    /// The mover's points less the other side's.
    pub fn lead(&self) -> i32 {
        self.banked[0] - self.banked[1]
    }

    /// After a legal move.
    pub fn after<G: Game<Position = P>>(self, game: &G, legal: Code) -> Self
    where
        P: Copy,
    {
        self.after_step(game.step(self.position, legal))
    }

    /// After the move that makes `step`.
    #[inline(always)]
    pub fn after_step(self, step: Step<P>) -> Self {
        let [own, other] = [self.banked[0] + step.gain, self.banked[1]];
        let (mover, banked) = match (step.again, step.swaps) {
            (true, _) => (self.mover, [own, other]),
            (_, true) => (self.mover.other(), self.banked),
            _ => (self.mover.other(), [other, own]),
        };
        Self { position: step.position, mover, banked }
    }
}

/// How to read moves and boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// Whether column numbers start at 0.
    pub zero_based: bool,
    /// Whether the last field of every line is a recorded score.
    pub scored: bool,
    pub(crate) stated: Stated,
}

impl Notation {
    /// Whether column numbers start at 0. This affects reading only: moves are always written from 1.
    #[must_use]
    pub fn zero_based(self, zero_based: bool) -> Self {
        Self { zero_based, ..self }
    }

    /// Whether the last field of every line is a recorded score. Only a `Reader` of files reads scores.
    #[must_use]
    pub fn scored(self, scored: bool) -> Self {
        Self { scored, ..self }
    }

    /// Whether yellow, `o`, 2 or -1 began on a board that does not show it, because both sides have as many discs.
    #[must_use]
    pub fn yellow_began(self, yellow_began: bool) -> Self {
        let began = Some(Side::Order(if yellow_began { Player::Second } else { Player::First }));
        Self { stated: Stated { began, ..self.stated }, ..self }
    }
}

/// What some text says: perhaps a board to start from, and then moves.
pub struct Script<'a, P> {
    /// The board, unless play begins at the usual start.
    pub setup: Option<State<P>>,
    /// The name of each move.
    pub moves: Vec<Cow<'a, str>>,
    /// The part of the text that is a list of bare numbers, in which brackets and separators could mean something.
    pub list: &'a str,
    /// Whether the board was set up for the side that is stated to be to move, so that nothing is left to check.
    pub has_read_turn: bool,
    /// How the user writes the discs of the first player and of the second.
    pub marks: Option<Words>,
}

impl<'a, P> Script<'a, P> {
    /// With nothing said about the sides.
    pub fn new(setup: Option<State<P>>, moves: impl IntoIterator<Item: Into<Cow<'a, str>>>, list: &'a str) -> Self {
        Self { setup, moves: moves.into_iter().map(Into::into).collect(), list, has_read_turn: false, marks: None }
    }
}

/// How a game's rules, moves and positions are read and written. All text that comes in is [`plain`](super::plain).
pub trait GameNotation: Game {
    /// What front ends need to know about the game.
    const INFO: &GameInfo;
    /// What rules may start with in place of its name.
    const OTHER_NAMES: &[&str] = &[];

    /// The game with the size and options that `spec` gives.
    fn parse(spec: &Spec<'_>) -> Result<Self, Error>;
    /// The rules as `--game` takes them, in full.
    fn spec(&self) -> String;
    /// The rules in words.
    fn description(&self) -> String;
    /// How these rules are played, in a sentence or two.
    fn summary(&self) -> &'static str {
        Self::INFO.summary
    }

    /// Every move that the game has, from its usual start.
    fn all_moves(&self) -> Vec<Code>;
    /// At most 8 ASCII characters.
    fn move_name(&self, code: Code) -> Cow<'_, str>;
    /// The move that `name` stands for, legal or not.
    fn parse_move(&self, name: &str, zero_based: bool) -> Result<Code, Error>;
    /// Why a move from [`Self::parse_move`], which the user calls `name`, is not legal in an unfinished position.
    fn check(&self, position: Self::Position, code: Code, name: &str) -> Result<(), Error>;

    /// Splits a position into its board and the names of its moves.
    fn script<'a>(&self, text: &'a str, notation: Notation) -> Result<Script<'a, Self::Position>, Error>;
    /// A board that moves may follow.
    fn write_setup(&self, state: State<Self::Position>) -> String;
    /// The board that a game starts from. Unlike [`Self::write_setup`], it must name the mover even where that makes no
    /// difference to the play.
    fn write_origin(&self, state: State<Self::Position>) -> String {
        self.write_setup(state)
    }
    /// A line of moves.
    fn write_moves(&self, codes: &[Code]) -> String {
        codes.iter().map(|&code| self.move_name(code)).collect::<Vec<_>>().join(" ")
    }

    /// What is on the board.
    fn layout(&self, state: State<Self::Position>) -> Layout;
    /// The boards that a legal move passes through.
    fn frames(&self, _state: State<Self::Position>, _legal: Code) -> Vec<Layout> {
        Vec::new()
    }
    /// The inverse of [`Self::layout`], which refuses what no game can reach.
    fn arrange(&self, layout: &Layout, mover: Option<Player>) -> Result<State<Self::Position>, Error>;
}

/// The names of the legal moves, for a message.
pub(crate) fn legal_names<G: GameNotation>(game: &G, position: G::Position) -> Vec<String> {
    game.moves(position).map(|code| game.move_name(code).into_owned()).collect()
}

/// The numbers of a leading `<1,2,3>`, and the text after it.
pub(crate) fn bracketed(text: &str) -> Result<(Option<Vec<u32>>, &str), Error> {
    let Some(inner) = text.trim_start_matches(is_separator).strip_prefix('<') else { return Ok((None, text)) };
    let (inner, rest) = inner.split_once('>').ok_or_else(cause::unclosed_bracket)?;
    let count = |field| number(field).ok_or_else(|| cause::not_a_count(field));
    let counts = inner.split(is_separator).filter(|field| !field.is_empty()).map(count).collect::<Result<_, _>>()?;
    Ok((Some(counts), rest))
}

pub(crate) fn write_bracketed(counts: impl IntoIterator<Item = u32>) -> String {
    format!("<{}>", counts.into_iter().map(|count| count.to_string()).collect::<Vec<_>>().join(","))
}

/// "1 pit", "6 pits".
pub(crate) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
