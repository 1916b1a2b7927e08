//! Writes a position in each of the forms that are read.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, cause};
use crate::game::notation::GameNotation;
use crate::game::{Code, Game, SWAP};
use crate::games::connect4::Connect4;
use crate::games::connect4::forms::fen;
use crate::layout::Layout;
use crate::position::{Move, Position};
use crate::value::Player;
use crate::with_game;

/// A way to write a position. [`Rules::position`](crate::Rules::position) reads them all, but for the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// `445`. In the other games, as the position prints.
    Moves,
    /// `dde`
    Letters,
    /// `d1 d2 e1`
    Cells,
    /// `https://connect4.gamesolver.org/?pos=445`, for the standard board.
    Link,
    /// `......./......./......./......./...o.../...xx..`
    Grid,
    /// `7/7/7/7/3y3/3rr2 y 2`, also for PopOut.
    Fen,
    /// `{"board":[0,...],"mark":2}`, as in Kaggle's ConnectX.
    Kaggle,
    /// `b,b,...,x,o,...`, as in the UCI data set, without the result.
    Uci,
    /// The board alone, and of a board and its mirror image always the same one, in any game. Two positions have the
    /// same key exactly if they are the same but for symmetry and the order of their moves.
    Key,
    /// A picture of the board, in any game. It is the one form that is not read back.
    Svg,
}

impl Form {
    /// Every form.
    pub const ALL: &[Self] = &[
        Self::Moves,
        Self::Letters,
        Self::Cells,
        Self::Link,
        Self::Grid,
        Self::Fen,
        Self::Kaggle,
        Self::Uci,
        Self::Key,
        Self::Svg,
    ];
}

impl fmt::Display for Form {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|form| form.to_string().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| cause::unknown_form(name, Vec::from_iter(Self::ALL.iter().map(Self::to_string))))
    }
}

impl Position {
    /// The position in another tool's form. Where that needs moves and the board was set up, it has moves that reach
    /// the same board. Fails if the form does not suit the game, or if no such moves are found.
    ///
    /// ```
    /// use claimeven_core::{Form, Rules};
    ///
    /// let position = Rules::default().position("7/7/7/7/3y3/3rr2 y")?;
    /// assert_eq!(position.write(Form::Cells)?, "d1 d2 e1");
    /// # Ok::<(), claimeven_core::Error>(())
    /// ```
    pub fn write(&self, form: Form) -> Result<String, Error> {
        let (rules, mover) = (self.rules(), self.state.mover);
        let unsuited = || cause::unsuited_form(rules.to_string(), form.to_string());
        let (game, columns) = match (form, rules.as_connect4(), self.layout()) {
            (Form::Key, ..) => return Ok(self.key()),
            (Form::Svg, ..) => return Ok(self.svg(&[])),
            (Form::Moves, None, _) => return Ok(self.to_string()),
            (Form::Fen, _, Layout::Grid { columns, .. }) => return Ok(fen(&columns, mover)),
            (_, Some(game), Layout::Grid { columns, .. }) => (game, columns),
            _ => return Err(unsuited()),
        };
        let mark = |cell: Option<Player>, marks: [&'static str; 3]| marks[cell.map_or(0, |player| player.index() + 1)];
        let rows = |marks, between: &str| -> Vec<String> {
            let row =
                |row: usize| columns.iter().map(|column| mark(column[row], marks)).collect::<Vec<_>>().join(between);
            (0..columns[0].len()).rev().map(row).collect()
        };
        let letter = |column: Code| char::from(b'a' + column as u8);
        // Under the swap rule, a board with as many discs of each colour does not show whose turn it is.
        let discs = self.inner(game).discs();
        let hides_swap = game.has_swap && discs > 0 && discs.is_multiple_of(2);
        let text = match form {
            Form::Grid | Form::Kaggle | Form::Uci if hides_swap => return Err(unsuited()),
            Form::Grid if game.size().rows > 1 => rows([".", "x", "o"], "").join("/"),
            Form::Kaggle => {
                format!(r#"{{"board":[{}],"mark":{}}}"#, rows(["0", "1", "2"], ",").join(","), mover.index() + 1)
            }
            Form::Uci if game.size().columns > 1 => {
                columns.iter().flatten().map(|&cell| mark(cell, ["b", "x", "o"])).collect::<Vec<_>>().join(",")
            }
            Form::Link if *rules == Default::default() => {
                format!("https://connect4.gamesolver.org/?pos={}", game.write_moves(&self.columns(game)?))
            }
            Form::Moves => game.write_moves(&self.columns(game)?),
            Form::Letters => {
                let run = |run: &[Code]| run.iter().copied().map(letter).collect::<String>();
                self.columns(game)?.split(|&code| code == SWAP).map(run).collect::<Vec<_>>().join(" swap ")
            }
            Form::Cells => {
                let played = self.columns(game)?;
                let row = |index: usize| played[..=index].iter().filter(|&&column| column == played[index]).count();
                let name = |(index, &code): (usize, &Code)| match code {
                    SWAP => game.move_name(code).into_owned(),
                    _ => format!("{}{}", letter(code), row(index)),
                };
                played.iter().enumerate().map(name).collect::<Vec<_>>().join(" ")
            }
            _ => return Err(unsuited()),
        };
        Ok(if text.is_empty() { "-".to_owned() } else { text.trim_end().to_owned() })
    }

    /// Its [canonical key](Form::Key), which keeps a training set and a test set apart.
    ///
    /// ```
    /// use claimeven_core::Rules;
    ///
    /// let key = |moves| Rules::default().position(moves).map(|position| position.key());
    /// assert_eq!(key("1234")?, key("5476")?);
    /// assert_ne!(key("1234")?, key("2143")?);
    /// # Ok::<(), claimeven_core::Error>(())
    /// ```
    pub fn key(&self) -> String {
        with_game!(self.rules(), game => {
            game.write_setup(self.state.map(|packed| game.unpack(game.canonical(game.unpack(packed)))))
        })
    }

    /// The moves in `other` that lead where `played` leads from here, but for symmetry. If `played` is one, it comes first.
    ///
    /// ```
    /// use claimeven_core::Rules;
    ///
    /// let (left, right) = (Rules::default().position("41")?, Rules::default().position("47")?);
    /// assert_eq!(left.same_moves(left.parse_move("2")?, &right), [right.parse_move("6")?]);
    /// # Ok::<(), claimeven_core::Error>(())
    /// ```
    pub fn same_moves(&self, played: Move, other: &Self) -> Vec<Move> {
        let key_after = |position: &Self, played| position.play(played).ok().map(|after| after.key());
        let (wanted, mut moves) = (key_after(self, played), other.legal_moves());
        moves.retain(|&own| key_after(other, own) == wanted);
        moves.sort_by_key(|&own| own != played);
        moves
    }

    /// Moves from the empty board.
    fn columns(&self, game: &Connect4) -> Result<Vec<Code>, Error> {
        let origin = self.truncated(0);
        let mut before = game.moves_to(origin.inner(game)).ok_or_else(cause::unreachable_board)?;
        if before.len() % 2 != origin.state.mover.index() {
            before.insert(1, SWAP);
        }
        Ok(before.into_iter().chain(self.history().iter().map(|played| played.code)).collect())
    }
}
