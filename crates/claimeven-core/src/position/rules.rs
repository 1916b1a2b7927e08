//! Which game is played, and on what board: `NAME[:SIZE][,key=value...]`.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::Error;
use crate::game::notation::GameNotation;
use crate::game::spec::Spec;
use crate::game::typed::plain;
use crate::game::{Game, Scale};
use crate::games::AnyGame;
use crate::games::connect4::{Connect4, Size};
use crate::games::custom::{Custom, CustomGame};
use crate::games::kalah::Kalah;
use crate::info::GameInfo;
use crate::layout::Layout;
use crate::position::{Move, Position};
use crate::value::Player;
use crate::with_game;

/// A game with its size and options. Cheap to clone.
///
/// ```
/// use claimeven_core::Rules;
///
/// let rules: Rules = "connect4:7x9,connect=5".parse()?;
/// assert_eq!(rules.description(), "Connect Four, 7 columns, 9 rows, 5 in a row");
/// assert_eq!("kalah".parse::<Rules>()?.to_string(), "kalah:6x4");
/// # Ok::<(), claimeven_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<NamedGame>);

struct NamedGame {
    game: AnyGame,
    /// In full, so that equal rules have equal text.
    spec: String,
}

impl NamedGame {
    /// What `with_game!` calls.
    fn game(&self) -> &AnyGame {
        &self.game
    }
}

impl Rules {
    /// Connect Four with lines of `connect`: up to 16 columns, `columns * (rows + 1) <= 128`, and lines of 2 to 8.
    pub fn connect4(columns: u32, rows: u32, connect: u32) -> Result<Self, Error> {
        Size::new(columns, rows, connect).map(Self::of)
    }

    /// The rules of your own game. They print as `custom:NAME`. Fails if a few trial games show a slip in them.
    pub fn custom(game: impl CustomGame) -> Result<Self, Error> {
        Custom::new(game).map(AnyGame::Custom).map(Self::new)
    }

    #[doc(hidden)]
    pub fn of(size: Size) -> Self {
        Self::new(AnyGame::Connect4(Connect4::new(size)))
    }

    fn new(game: AnyGame) -> Self {
        let unnamed = NamedGame { game, spec: String::new() };
        Self(Arc::new(NamedGame { spec: with_game!(unnamed, game => game.spec()), ..unnamed }))
    }

    #[doc(hidden)]
    pub fn game(&self) -> &AnyGame {
        self.0.game()
    }

    /// The rules of the books that serve these. A book holds positions with no swap to come, and those have the same
    /// values with the swap rule as without.
    pub fn for_books(&self) -> Self {
        match self.game() {
            AnyGame::Connect4(game) if game.has_swap => Self::of(game.size()),
            AnyGame::Kalah(game) if game.has_swap => Self::new(AnyGame::Kalah(Kalah { has_swap: false, ..*game })),
            _ => self.clone(),
        }
    }

    #[doc(hidden)]
    pub fn as_connect4(&self) -> Option<&Connect4> {
        if let AnyGame::Connect4(game) = self.game() { Some(game) } else { None }
    }

    /// The size of the board, in the games that are played on an upright grid.
    #[doc(hidden)]
    pub fn grid(&self) -> Option<Size> {
        match self.game() {
            AnyGame::Connect4(game) => Some(game.size()),
            AnyGame::PopOut(game) => Some(game.grid.size()),
            _ => None,
        }
    }

    #[doc(hidden)]
    pub fn scale(&self) -> Scale {
        fn scale<G: Game>(_: &G) -> Scale {
            G::SCALE
        }
        with_game!(self, game => scale(game))
    }

    /// Whether a position can recur, as in PopOut, so that a game need never end.
    pub fn is_cyclic(&self) -> bool {
        fn is_cyclic<G: Game>(_: &G) -> bool {
            G::CYCLIC
        }
        with_game!(self, game => is_cyclic(game))
    }

    /// The game without its size and options: `connect4`, `popout`, `score4`, `kalah`, `nim` or `custom`.
    pub fn name(&self) -> &str {
        self.info().name
    }

    /// What is true of the game whatever its size and options.
    pub fn info(&self) -> &'static GameInfo {
        fn info<G: GameNotation>(_: &G) -> &'static GameInfo {
            G::INFO
        }
        with_game!(self, game => info(game))
    }

    /// The game in words, with its size spelled out.
    pub fn description(&self) -> String {
        with_game!(self, game => game.description())
    }

    /// How these rules are played, in a sentence or two.
    pub fn summary(&self) -> &'static str {
        with_game!(self, game => game.summary())
    }

    /// Whether values have a score beside their outcome, as they do in Connect Four and Kalah.
    pub fn has_scores(&self) -> bool {
        self.scale().has_scores()
    }

    /// Whether the second player may answer the first turn with `swap`.
    pub fn has_swap(&self) -> bool {
        self.start().may_swap()
    }

    /// Every move that a game from the start may have.
    pub fn moves(&self) -> Vec<Move> {
        with_game!(self, game => game.all_moves().into_iter().map(|code| Move::new(game, code)).collect())
    }

    /// The position before any move.
    pub fn start(&self) -> Position {
        with_game!(self, game => Position::begin(self, game, None))
    }

    /// The position that has this board, or why there is none. Where the board shows whose turn it is, `mover` may be
    /// left out. In Kalah and Nim he is then the first player.
    pub fn arrange(&self, layout: &Layout, mover: Option<Player>) -> Result<Position, Error> {
        with_game!(self, game => {
            Ok(Position::begin(self, game, Some(game.arrange(layout, mover)?)))
        })
    }
}

impl Default for Rules {
    /// Connect Four with 7 columns and 6 rows.
    fn default() -> Self {
        Self::of(Size::STANDARD)
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.0.spec == other.0.spec
    }
}

impl Eq for Rules {}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0.spec)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Rules({self})")
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Spaces count for nothing, except that they keep two numbers apart.
        let is_digit = |character: char| character.is_ascii_digit();
        let join = |text: String, word: &str| {
            let gap = if text.ends_with(is_digit) && word.starts_with(is_digit) { "," } else { "" };
            text + gap + word
        };
        AnyGame::parse(&Spec::new(&plain(text).replace(['(', ')'], " ").split_whitespace().fold(String::new(), join)))
            .map(Self::new)
    }
}
