//! 3D Connect Four as text: pegs `a1` to `d4`, perhaps after a board such as `<xo,,x,,,,,,,,,,,,,o>`.

use std::borrow::Cow;

use super::{PEG, Position, Score4, lines};
use crate::error::{Error, cause};
use crate::game::Code;
use crate::game::list::fields;
use crate::game::notation::{GameNotation, Notation, Script, State, legal_names};
use crate::game::spec::Spec;
use crate::games::stacks;
use crate::info::{BoardKind, GameInfo, Scoring, Sides};
use crate::layout::Layout;
use crate::value::Player;

const SHAPE: (u32, u32) = (16, 4);

fn bit(peg: u32, level: u32) -> u128 {
    1 << (16 * level + peg)
}

impl Score4 {
    /// Reads the beads of each peg from the bottom.
    fn read_setup(&self, pegs: &str) -> Result<State<Position>, Error> {
        let bead = |letter| match letter {
            'x' => Ok(Some(Player::First)),
            'o' => Ok(Some(Player::Second)),
            other => Err(cause::not_a_bead(other)),
        };
        let peg = |beads: &str| {
            let mut cells = beads.trim().chars().map(bead).collect::<Result<Vec<_>, _>>()?;
            cells.resize(cells.len().max(4), None);
            Ok::<_, Error>(cells)
        };
        self.arrange(&Layout::Cube { pegs: pegs.split(',').map(peg).collect::<Result<_, _>>()?, winning: vec![] }, None)
    }
}

impl GameNotation for Score4 {
    const INFO: &GameInfo = &GameInfo {
        name: "score4",
        title: "3D Connect Four",
        summary: "Take turns to slide a bead down one of 16 pegs. The first to have four in a straight line, in any \
                  direction of the cube, wins.",
        presets: &["score4"],
        size: &[],
        options: &[],
        board: BoardKind::Cube,
        sides: Sides::Colours,
        scoring: Scoring::Speed,
        move_noun: "Peg",
        move_hint: "a peg as in b3",
        has_pops: false,
        has_swap: false,
        needs_mover: false,
        has_formula: false,
    };

    fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
        spec.options([])?;
        match spec.size {
            None | Some("4x4" | "4x4x4") => Ok(Self),
            Some(size) => Err(cause::bad_score4_size(size)),
        }
    }

    fn spec(&self) -> String {
        "score4".to_owned()
    }

    fn description(&self) -> String {
        "3D Connect Four, 4 by 4 pegs of height 4".to_owned()
    }

    fn all_moves(&self) -> Vec<Code> {
        (0..16).collect()
    }

    fn move_name(&self, peg: Code) -> Cow<'_, str> {
        format!("{}{}", char::from(b'a' + peg as u8 % 4), peg / 4 + 1).into()
    }

    fn parse_move(&self, name: &str, _: bool) -> Result<Code, Error> {
        match *name.as_bytes() {
            [file @ b'a'..=b'd', rank @ b'1'..=b'4'] => Ok(Code::from(4 * (rank - b'1') + file - b'a')),
            _ => Err(cause::no_such_peg(name)),
        }
    }

    fn check(&self, position: Position, peg: Code, name: &str) -> Result<(), Error> {
        if position.playable() & PEG << peg != 0 {
            return Ok(());
        }
        Err(cause::peg_full(name, legal_names(self, position)))
    }

    fn script<'a>(&self, text: &'a str, _: Notation) -> Result<Script<'a, Position>, Error> {
        let (setup, rest) = match text.trim_start().strip_prefix('<').and_then(|inner| inner.split_once('>')) {
            Some((pegs, rest)) => (Some(self.read_setup(pegs)?), rest),
            None => (None, text),
        };
        // A letter that follows a digit starts a move.
        let names = |field: &str| {
            let characters: Vec<_> = field.chars().collect();
            let names = characters.chunk_by(|before, after| !before.is_ascii_digit() || after.is_ascii_digit());
            names.map(String::from_iter).collect::<Vec<_>>()
        };
        Ok(Script::new(setup, fields(rest).flat_map(names), ""))
    }

    fn write_setup(&self, state: State<Position>) -> String {
        let letter = |&player: &Player| if player == Player::First { 'x' } else { 'o' };
        let pegs = stacks::scatter(beads(state), SHAPE, bit);
        let pegs: Vec<String> = pegs.iter().map(|peg| peg.iter().flatten().map(letter).collect()).collect();
        format!("<{}>", pegs.join(","))
    }

    fn layout(&self, state: State<Position>) -> Layout {
        let winning = stacks::places(lines(state.position.theirs()).into(), SHAPE, bit);
        Layout::Cube { pegs: stacks::scatter(beads(state), SHAPE, bit), winning }
    }

    fn arrange(&self, layout: &Layout, mover: Option<Player>) -> Result<State<Position>, Error> {
        let pegs = match layout {
            Layout::Cube { pegs, .. } if pegs.len() == 16 && pegs.iter().all(|peg| peg.len() == 4) => pegs,
            _ => return Err(cause::not_a_cube()),
        };
        let beads = stacks::gather(pegs, bit).map_err(|peg| cause::floating_bead(self.move_name(peg).into_owned()))?;
        let mover = stacks::turn(beads, Player::First, mover, |beads| lines(beads as u64) != 0)?;
        let position = Position { mine: beads[mover.index()] as u64, occupied: (beads[0] | beads[1]) as u64 };
        Ok(State { mover, ..State::new(position) })
    }
}

/// The first player's and the second's.
fn beads(State { position, mover, .. }: State<Position>) -> [u128; 2] {
    let sides = [position.mine, position.theirs()];
    [mover, mover.other()].map(|side| sides[side.index()].into())
}
