//! PopOut as text: `4` drops, `p4` pops and `draw` claims a draw.

use std::borrow::Cow;

use super::{CLAIM_DRAW, MAX_COLUMNS, POP, PopOut, Position};
use crate::error::{Error, cause};
use crate::game::list::fields;
use crate::game::notation::{GameNotation, Notation, Script, State, legal_names};
use crate::game::spec::Spec;
use crate::game::{Code, Game};
use crate::games::connect4::{Connect4, Size, forms};
use crate::info::{BoardKind, GameInfo, Parameter, Scoring, Sides};
use crate::layout::Layout;
use crate::value::Player;

impl GameNotation for PopOut {
    const INFO: &GameInfo = &GameInfo {
        name: "popout",
        title: "PopOut",
        summary: "Connect Four in which you may instead pop a disc of yours out of the bottom row, so that those above \
                  it fall. The third repetition is a draw.",
        presets: &["popout", "popout:8x7", "popout:4x4", "popout:5x4", "popout:6x5"],
        size: &[Parameter::new("columns", "7"), Parameter::new("rows", "6")],
        options: &[Parameter::new("connect", "4")],
        board: BoardKind::Grid,
        sides: Sides::Colours,
        scoring: Scoring::Speed,
        move_noun: "Move",
        move_hint: "a column as in 2, a pop as in p2, draw on a full board",
        has_pops: true,
        has_swap: false,
        needs_mover: true,
        has_formula: false,
    };

    fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
        if spec.dimensions((7, 6)).map_err(cause::bad_board_size)?.0 > MAX_COLUMNS {
            return Err(cause::too_many_columns("popout", MAX_COLUMNS));
        }
        let [connect] = spec.options(["connect=N"])?;
        Size::parse(spec, connect).map(|size| Self { grid: Connect4::new(size), repeated: Vec::new() })
    }

    fn spec(&self) -> String {
        format!("popout:{}", self.grid.size())
    }

    fn description(&self) -> String {
        format!("PopOut, {}", self.grid.size().description())
    }

    fn all_moves(&self) -> Vec<Code> {
        let columns = self.grid.size().columns;
        (0..columns).chain(POP..POP + columns).chain([CLAIM_DRAW]).collect()
    }

    fn move_name(&self, code: Code) -> Cow<'_, str> {
        match code {
            ..POP => self.grid.move_name(code),
            CLAIM_DRAW => "draw".into(),
            _ => format!("p{}", code - POP + 1).into(),
        }
    }

    fn parse_move(&self, name: &str, zero_based: bool) -> Result<Code, Error> {
        let code = match name.strip_prefix('p') {
            _ if name == "draw" => Ok(CLAIM_DRAW),
            Some("") => Err(cause::pop_without_column()),
            Some(column) => self.grid.column(column, zero_based).map(|column| POP + column),
            None => self.grid.column(name, zero_based),
        };
        code.map_err(cause::with_popout_moves)
    }

    fn check(&self, position: Position, code: Code, name: &str) -> Result<(), Error> {
        if self.moves(position).any(|legal| legal == code) {
            return Ok(());
        }
        let column = name.trim_start_matches('p');
        let error = match code {
            ..POP => cause::column_full(column),
            CLAIM_DRAW => cause::early_draw_claim(),
            _ if self.grid.height(position.discs, code - POP) == 0 => cause::pop_of_empty_column(column),
            _ => cause::pop_of_opponents_disc(column),
        };
        Err(cause::with_choices(error, legal_names(self, position)))
    }

    fn script<'a>(&self, text: &'a str, notation: Notation) -> Result<Script<'a, Position>, Error> {
        let (board, rest) = forms::board(self.grid.size(), text, notation.stated)?;
        let setup = board.as_ref().map(|board| self.arrange(&board.layout, board.stated_mover())).transpose()?;
        let has_read_turn = board.is_some_and(|board| board.stated.mover.is_some());
        let mut moves = Vec::new();
        for mut field in fields(rest) {
            // Every column is one character, so moves need no separators. `10` has to be refused as one move.
            let is_one_number = field.len() == 2 && field.starts_with('1') && fields(rest).nth(1).is_some();
            while !field.is_empty() {
                let length = match field {
                    _ if field.starts_with('-') => field.len(),
                    _ if field.starts_with("draw") => 4,
                    _ if field.starts_with('p') || (is_one_number && field == "10") => 2,
                    _ => 1,
                };
                let (name, after) = field.split_at(field.chars().take(length).map(char::len_utf8).sum());
                moves.push(name);
                field = after;
            }
        }
        Ok(Script { has_read_turn, ..Script::new(setup, moves, rest) })
    }

    fn write_setup(&self, state: State<Position>) -> String {
        self.grid.write_setup(state.map(|position| position.discs))
    }

    fn layout(&self, state: State<Position>) -> Layout {
        self.grid.layout(state.map(|position| position.discs))
    }

    /// Pops allow any counts of discs, so they do not tell whose turn it is.
    fn arrange(&self, layout: &Layout, mover: Option<Player>) -> Result<State<Position>, Error> {
        let pieces = self.grid.gather(layout)?;
        let mover = mover.ok_or_else(cause::unknown_mover)?;
        let discs = super::connect4::Position::new(pieces[mover.index()], pieces[0] | pieces[1]);
        Ok(State { mover, ..State::new(Position { discs, is_drawn: false }) })
    }
}
