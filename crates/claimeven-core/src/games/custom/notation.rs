//! A user's game as text: the names of its moves, perhaps after the bytes of a board, such as `<1,0,2>`.

use std::borrow::Cow;

use super::Custom;
use crate::error::{Error, cause};
use crate::game::list::fields_with_colons;
use crate::game::notation::{GameNotation, Notation, Script, State, bracketed, legal_names, write_bracketed};
use crate::game::{Code, Game, Packed, Spec};
use crate::info::{BoardKind, GameInfo, Scoring, Sides};
use crate::layout::Layout;
use crate::value::Player;

impl GameNotation for Custom {
    const INFO: &GameInfo = &GameInfo {
        name: "custom",
        title: "A custom game",
        summary: "Its rules are those of the program that defines it.",
        presets: &[],
        size: &[],
        options: &[],
        board: BoardKind::Diagram,
        sides: Sides::Order,
        scoring: Scoring::Outcome,
        move_noun: "Move",
        move_hint: "the name of a move",
        has_pops: false,
        has_swap: false,
        needs_mover: false,
        has_formula: false,
    };

    fn spec(&self) -> String {
        format!("{}:{}", Self::INFO.name, self.name)
    }

    /// Text cannot hold its rules.
    fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
        Err(cause::custom_game_as_text(spec.size.unwrap_or_default()))
    }

    fn description(&self) -> String {
        self.name.clone()
    }

    fn all_moves(&self) -> Vec<Code> {
        (0..self.move_names.len() as Code).collect()
    }

    fn move_name(&self, code: Code) -> Cow<'_, str> {
        self.move_names[code as usize].as_str().into()
    }

    fn parse_move(&self, name: &str, _: bool) -> Result<Code, Error> {
        let index = self.move_names.iter().position(|known| known == name);
        index.map(|index| index as Code).ok_or_else(|| cause::unknown_move(name, &self.name))
    }

    fn check(&self, board: Packed, code: Code, name: &str) -> Result<(), Error> {
        let is_legal = self.moves(board).any(|legal| legal == code);
        if is_legal { Ok(()) } else { Err(cause::illegal_move(name, legal_names(self, board))) }
    }

    fn script<'a>(&self, text: &'a str, _: Notation) -> Result<Script<'a, Packed>, Error> {
        let (numbers, rest) = bracketed(text)?;
        let setup = numbers.map(|numbers| {
            let bytes = numbers.into_iter().map(|number| u8::try_from(number).ok()).collect::<Option<Vec<_>>>();
            let bytes = bytes.filter(|bytes| bytes.len() == self.board_bytes);
            let mut board = Packed::default();
            bytemuck::bytes_of_mut(&mut board)[..self.board_bytes]
                .copy_from_slice(&bytes.ok_or_else(|| cause::bad_custom_board(&self.name, self.board_bytes))?);
            Ok(State { mover: self.mover(board), ..State::new(board) })
        });
        let list = if rest.contains(':') { "" } else { rest };
        Ok(Script::new(setup.transpose()?, fields_with_colons(rest), list))
    }

    fn write_setup(&self, state: State<Packed>) -> String {
        write_bracketed(bytemuck::bytes_of(&state.position)[..self.board_bytes].iter().map(|&byte| byte.into()))
    }

    fn layout(&self, state: State<Packed>) -> Layout {
        Layout::Diagram { text: self.rules.diagram(state.position) }
    }

    fn arrange(&self, _: &Layout, _: Option<Player>) -> Result<State<Packed>, Error> {
        Err(cause::bad_custom_board(&self.name, self.board_bytes))
    }
}
