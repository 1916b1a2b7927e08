//! Moves as text: `4453`, `4 4 5 3`, `4,4,5,3` or `ddec`.

use std::borrow::Cow;

use super::{Connect4, Position, Size, forms};
use crate::error::{Error, cause, quoted};
use crate::game::list::fields;
use crate::game::notation::{GameNotation, Notation, Script, State};
use crate::game::spec::{Spec, number};
use crate::game::{Code, SWAP, swap};
use crate::info::{BoardKind, GameInfo, Parameter, Scoring, Sides};
use crate::layout::Layout;
use crate::value::Player;

const CODINGAME_SWAP: &str = "-2";

impl GameNotation for Connect4 {
    const INFO: &GameInfo = &GameInfo {
        name: "connect4",
        title: "Connect Four",
        summary: "Take turns to drop a disc into a column. The first to have a line, across, upright or diagonal, wins.",
        presets: &[
            "connect4",
            "connect4:8x7",
            "connect4:8x8",
            "connect4:9x7",
            "connect4:9x7,swap=yes",
            "connect4:9x6,connect=5",
            "connect4:5x4",
            "connect4:6x5",
        ],
        size: &[Parameter::new("columns", "7"), Parameter::new("rows", "6")],
        options: &[Parameter::new("connect", "4"), Parameter::new("swap", "no")],
        board: BoardKind::Grid,
        sides: Sides::Colours,
        scoring: Scoring::Speed,
        move_noun: "Column",
        move_hint: "the number of a column",
        has_pops: false,
        has_swap: true,
        needs_mover: false,
        has_formula: false,
    };

    fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
        let [connect, swap] = spec.options(["connect=N", swap::OPTION])?;
        Ok(Self { has_swap: swap::is_on(swap)?, ..Self::new(Size::parse(spec, connect)?) })
    }

    fn spec(&self) -> String {
        format!("connect4:{}{}", self.size(), swap::suffixes(self.has_swap)[0])
    }

    fn description(&self) -> String {
        format!("Connect Four, {}{}", self.size().description(), swap::suffixes(self.has_swap)[1])
    }

    fn all_moves(&self) -> Vec<Code> {
        (0..self.size().columns).chain(self.has_swap.then_some(SWAP)).collect()
    }

    fn move_name(&self, column: Code) -> Cow<'_, str> {
        swap::numbered_name(column).into()
    }

    fn parse_move(&self, name: &str, zero_based: bool) -> Result<Code, Error> {
        if swap::WORDS.contains(&name) || name == CODINGAME_SWAP {
            return if self.has_swap { Ok(SWAP) } else { Err(cause::no_swap_rule(name)) };
        }
        self.column(name, zero_based)
    }

    fn check(&self, position: Position, column: Code, name: &str) -> Result<(), Error> {
        match column {
            SWAP if !position.offers_swap() => Err(cause::swap_out_of_turn()),
            ..SWAP if self.height(position, column) == self.size().rows => Err(cause::column_full(name)),
            _ => Ok(()),
        }
    }

    fn script<'a>(&self, text: &'a str, notation: Notation) -> Result<Script<'a, Position>, Error> {
        // On a wide board, a number beside a swap is one column.
        let is_wide = self.size().columns > 9;
        let names = |text| swap::names(text, |part, swaps| self.split(part, notation.zero_based, swaps && is_wide));
        // The usual case: digits alone are no board, and on a narrow one each is a move.
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            let digits = (0..text.len()).map(|at| &text[at..=at]);
            return Ok(if is_wide { Script::new(None, names(text)?, "") } else { Script::new(None, digits, "") });
        }
        let (board, rest) = forms::board(self.size(), text, notation.stated)?;
        if let Some(moves) = forms::moves(self.size(), text).filter(|_| board.is_none()) {
            return Ok(Script::new(None, moves?, ""));
        }
        let mut script = Script::new(None, names(rest)?, rest);
        if let Some(board) = board {
            let (state, marks) = self.recoloured(&board)?;
            script = Script { setup: Some(state), marks, has_read_turn: board.stated.mover.is_some(), ..script };
        }
        Ok(script)
    }

    fn write_setup(&self, state: State<Position>) -> String {
        forms::fen(&self.cells(state), state.mover)
    }

    /// Digits where every column has one, and letters on wider boards.
    fn write_moves(&self, columns: &[Code]) -> String {
        let first = if self.size().columns <= 9 { b'1' } else { b'a' };
        let run = |run: &[Code]| run.iter().map(|&column| char::from(first + column as u8)).collect::<String>();
        if !columns.contains(&SWAP) {
            return run(columns);
        }
        columns.split(|&code| code == SWAP).map(run).collect::<Vec<_>>().join(" swap ").trim_end().to_owned()
    }

    fn layout(&self, state: State<Position>) -> Layout {
        Layout::Grid { columns: self.cells(state), winning: self.winning(state.position) }
    }

    fn arrange(&self, layout: &Layout, mover: Option<Player>) -> Result<State<Position>, Error> {
        self.checked(self.gather(layout)?, mover)
    }
}

impl Connect4 {
    /// Whether `field` is several moves with nothing between them, and cannot be the number of one column.
    pub fn is_run(&self, field: &str, zero_based: bool) -> bool {
        let all = |test: fn(&u8) -> bool| field.as_bytes().iter().all(test);
        let is_column = field.len() == 2 && !field.starts_with('0') && self.column(field, zero_based).is_ok();
        field.len() > 1 && (all(u8::is_ascii_lowercase) || (all(u8::is_ascii_digit) && !is_column))
    }

    /// The name of each move. If the moves are known to be `separated`, digits are never split.
    fn split<'a>(&self, text: &'a str, zero_based: bool, separated: bool) -> Result<Vec<&'a str>, Error> {
        // A point with no move before it is an empty cell of a board.
        let stray = text.match_indices(['.', '_']).find(|&(at, _)| !text[..at].ends_with(char::is_alphanumeric));
        let fields: Vec<_> = fields(stray.map_or(text, |(at, _)| &text[..at])).collect();
        let separated = separated || fields.len() > 1;
        let mut names = Vec::with_capacity(text.len().min(128));
        for field in fields {
            let is_number = field.bytes().all(|byte| byte.is_ascii_digit());
            // On its own `10` can only be column ten, since no column is 0.
            if field.starts_with('-')
                || is_number && (separated || (field == "10" && !zero_based && self.size().columns >= 10))
            {
                names.push(field);
            } else {
                names.extend(field.char_indices().map(|(at, character)| &field[at..at + character.len_utf8()]));
            }
        }
        names.extend(stray.map(|(_, mark)| mark));
        let is_letter = |name: &&str| name.starts_with(|character: char| character.is_ascii_lowercase());
        let is_number = |name: &&str| name.starts_with(|character: char| character.is_ascii_digit());
        let odd_one = if names.first().is_some_and(is_letter) {
            names.iter().position(is_number)
        } else {
            names.iter().position(is_letter)
        };
        // Letters and numbers are mixed. That is reported only if nothing else is wrong with the moves up to there.
        if let Some(index) =
            odd_one.filter(|&index| names[..=index].iter().all(|name| self.column(name, zero_based).is_ok()))
        {
            return Err(cause::at_move(index + 1, cause::mixed_columns(names[index])));
        }
        Ok(names)
    }

    /// The column that one move names.
    pub(crate) fn column(&self, name: &str, zero_based: bool) -> Result<u32, Error> {
        let (count, first) = (self.size().columns, u32::from(!zero_based));
        let (last, last_letter) = (count - 1 + first, char::from(b'a' + count as u8 - 1));
        let column = match *name.as_bytes() {
            [letter @ b'a'..=b'z'] => Some(u32::from(letter - b'a')),
            [digit @ b'0'..=b'9'] => u32::from(digit - b'0').checked_sub(first),
            _ => number(name).ok_or_else(|| cause::not_a_column(name, first, last, last_letter))?.checked_sub(first),
        };
        column.filter(|&column| column < count).ok_or_else(|| {
            let shown = if name.len() > 8 { quoted(name) } else { name.to_owned() };
            let error = cause::no_such_column(shown, first, last, last_letter);
            if name == "0" { cause::with_zero_based(error) } else { error }
        })
    }
}
