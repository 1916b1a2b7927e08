//! Moves as text: `4453`, `4 4 5 3`, `4,4,5,3` or `ddec`.

use std::collections::HashSet;

use super::{Connect4, Position};
use crate::error::{Error, quoted};
use crate::game::Game;
use crate::games::typed::is_separator;

impl Connect4 {
    /// The columns that [`plain`](crate::games::typed::plain) `text` plays from the start, and where they lead.
    pub fn read(&self, text: &str, zero_based: bool) -> Result<(Vec<u32>, Position), Error> {
        let (mut columns, mut position) = (Vec::new(), self.start());
        for (index, name) in self.split(text, zero_based)?.into_iter().enumerate() {
            let refuse = |cause| Error::position(format!("move {}: {cause}", index + 1));
            let column = self.column(name, zero_based).map_err(refuse)?;
            self.check(position, column, name).map_err(refuse)?;
            columns.push(column);
            position = self.play(position, column);
        }
        Ok((columns, position))
    }

    /// Why `column`, which the user calls `name`, cannot be played.
    pub fn check(&self, position: Position, column: u32, name: &str) -> Result<(), String> {
        let discs = position.discs();
        if self.is_won(position) {
            let winner = if discs % 2 == 1 { "first" } else { "second" };
            Err(format!("the game is over: the {winner} player won on move {discs}"))
        } else if self.is_over(position) {
            Err(format!("the game is over: it ended in a draw on move {discs}, with the board full"))
        } else if column >= self.size().columns {
            Err(format!("there is no column {name}: the board has {}", self.size().columns))
        } else if self.height(position, column) == self.size().rows {
            Err(format!("column {name} is full"))
        } else {
            Ok(())
        }
    }

    /// Digits where every column has one, and letters on wider boards. The start is `-`.
    pub fn write(&self, columns: impl Iterator<Item = u32>) -> String {
        let first = if self.size().columns <= 9 { b'1' } else { b'a' };
        let text: String = columns.map(|column| char::from(first + column as u8)).collect();
        if text.is_empty() { "-".to_owned() } else { text }
    }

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
        // A point and a space follow a move number, and a row of board widths is an empty board: neither is moves.
        let points_separate = !text.trim().contains(' ');
        let empty_rows = vec![self.size().columns.to_string(); self.size().rows as usize].join("/");
        let slashes_separate = text.trim() != empty_rows;
        let separates = |character| match character {
            '.' => points_separate,
            '/' => slashes_separate,
            other => is_separator(other) || matches!(other, '-' | '_' | ':' | '>' | '→'),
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
    pub fn column(&self, name: &str, zero_based: bool) -> Result<u32, String> {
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

    /// Moves that lead to an unfinished `position`, if any do.
    pub fn moves_to(&self, position: Position) -> Option<Vec<u32>> {
        self.unwind(position, &mut HashSet::new())
    }

    fn unwind(&self, position: Position, dead_ends: &mut HashSet<u128>) -> Option<Vec<u32>> {
        if position.occupied == 0 {
            return Some(Vec::new());
        }
        let tops = position.occupied & !(position.occupied >> 1) & position.theirs();
        for column in (0..self.size().columns).rev() {
            let disc = tops & self.geometry.column[column as usize];
            let before = Position { mine: position.theirs() ^ disc, occupied: position.occupied ^ disc };
            if disc != 0
                && dead_ends.insert(before.occupied)
                && let Some(mut moves) = self.unwind(before, dead_ends)
            {
                moves.push(column);
                return Some(moves);
            }
        }
        None
    }
}
