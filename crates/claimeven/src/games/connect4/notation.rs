//! Moves as text: `4453`, `4 4 5 3`, `4,4,5,3` or `ddec`.

use super::{Connect4, Position, forms};
use crate::error::{Error, quoted};
use crate::game::Code;
use crate::games::spelling::{Script, Spelling, State};
use crate::games::typed::is_separator;
use crate::layout::Layout;
use crate::value::Player;

impl Spelling for Connect4 {
    fn spec(&self) -> String {
        format!("connect4:{}", self.size())
    }

    fn description(&self) -> String {
        format!("Connect Four, {}", self.size().description())
    }

    fn all_moves(&self) -> Vec<Code> {
        (0..self.size().columns).collect()
    }

    fn move_name(&self, column: Code) -> String {
        (column + 1).to_string()
    }

    fn parse_move(&self, name: &str, zero_based: bool) -> Result<Code, String> {
        self.column(name, zero_based)
    }

    fn check(&self, position: Position, column: Code, name: &str) -> Result<(), String> {
        if self.height(position, column) < self.size().rows { Ok(()) } else { Err(format!("column {name} is full")) }
    }

    fn script(&self, text: &str, zero_based: bool) -> Result<Script<Position>, Error> {
        // The usual case is told quickly.
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Script {
                setup: None,
                moves: self.split(text, zero_based)?.into_iter().map(str::to_owned).collect(),
            });
        }
        if let Some(moves) = forms::moves(self.size(), text) {
            return Ok(Script { setup: None, moves: moves.map_err(Error::position)? });
        }
        let (board, rest) = forms::board(self.size(), text).map_err(Error::position)?;
        let setup = board.map(|(layout, mover)| self.arrange(&layout, mover)).transpose().map_err(Error::position)?;
        Ok(Script { setup, moves: self.split(rest, zero_based)?.into_iter().map(str::to_owned).collect() })
    }

    fn write_setup(&self, state: State<Position>) -> String {
        forms::fen(&self.cells(state), state.mover)
    }

    /// Digits where every column has one, and letters on wider boards.
    fn write_moves(&self, columns: &[Code]) -> String {
        let first = if self.size().columns <= 9 { b'1' } else { b'a' };
        columns.iter().map(|&column| char::from(first + column as u8)).collect()
    }

    fn layout(&self, state: State<Position>) -> Layout {
        Layout::Grid { columns: self.cells(state), winning: self.winning(state.position) }
    }

    fn arrange(&self, layout: &Layout, mover: Option<Player>) -> Result<State<Position>, String> {
        self.checked(layout, mover)
    }
}

impl Connect4 {
    /// Whether `field` is several moves with nothing between them, and cannot be the number of one column.
    pub fn is_run(&self, field: &str, zero_based: bool) -> bool {
        let all = |test: fn(&u8) -> bool| field.as_bytes().iter().all(test);
        let is_column = field.len() == 2 && !field.starts_with('0') && self.column(field, zero_based).is_ok();
        field.len() > 1 && (all(u8::is_ascii_lowercase) || (all(u8::is_ascii_digit) && !is_column))
    }

    /// The name of each move.
    fn split<'a>(&self, text: &'a str, zero_based: bool) -> Result<Vec<&'a str>, Error> {
        let has = |test: fn(char) -> bool| text.chars().any(test);
        if text.contains("e+") && has(|character| character.is_ascii_digit()) {
            let cause = "looks like moves that a spreadsheet has rounded: format the cells as text";
            return Err(Error::position(format!("{} {cause}", quoted(text.trim()))));
        }
        // A point and a space follow a move number, which is no move.
        let points_separate = !text.trim().contains(' ');
        let separates = |character| match character {
            '.' => points_separate,
            other => is_separator(other) || matches!(other, '-' | '_' | '/' | ':' | '>' | '→'),
        };
        let fields: Vec<_> = text.split(separates).filter(|field| !field.is_empty()).collect();
        let separated = fields.len() > 1;
        let mut names = Vec::new();
        for field in fields {
            let is_number = field.bytes().all(|byte| byte.is_ascii_digit());
            // On its own `10` can only be column ten, since no column is 0.
            if is_number && (separated || (field == "10" && !zero_based && self.size().columns >= 10)) {
                names.push(field);
            } else {
                names.extend(field.char_indices().map(|(at, character)| &field[at..at + character.len_utf8()]));
            }
        }
        let is_letter = |name: &&str| name.starts_with(|character: char| character.is_ascii_lowercase());
        let is_number = |name: &&str| name.starts_with(|character: char| character.is_ascii_digit());
        let odd_one = if names.first().is_some_and(is_letter) {
            names.iter().position(is_number)
        } else {
            names.iter().position(is_letter)
        };
        // Anything else that is wrong with an earlier move, or with this one, is the better message.
        if let Some(index) =
            odd_one.filter(|&index| names[..=index].iter().all(|name| self.column(name, zero_based).is_ok()))
        {
            let cause = "mixes letters and numbers: write every column the same way";
            return Err(Error::position(format!("move {}: {} {cause}", index + 1, quoted(names[index]))));
        }
        Ok(names)
    }

    /// The column that one move names.
    fn column(&self, name: &str, zero_based: bool) -> Result<u32, String> {
        let (count, first) = (self.size().columns, u32::from(!zero_based));
        let choices =
            || format!("columns are {first} to {}, or a to {}", count - 1 + first, char::from(b'a' + count as u8 - 1));
        let column = match name.as_bytes() {
            &[letter @ b'a'..=b'z'] => Some(u32::from(letter - b'a')),
            b"0" if !zero_based => {
                return Err(format!("there is no column 0: {}; use --zero-based if yours start at 0", choices()));
            }
            [_, ..] if name.bytes().all(|byte| byte.is_ascii_digit()) => {
                name.parse::<u32>().ok().and_then(|number| number.checked_sub(first))
            }
            _ => return Err(format!("{} is not a column: {}", quoted(name), choices())),
        };
        let shown = || if name.len() > 8 { quoted(name) } else { name.to_owned() };
        column.filter(|&column| column < count).ok_or_else(|| format!("there is no column {}: {}", shown(), choices()))
    }
}
