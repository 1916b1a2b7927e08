//! Kalah as text: pits from 1, perhaps after a board.

use std::borrow::Cow;

use super::{Kalah, Landing, MAX_PITS, MAX_SEEDS, Position, Swap};
use crate::error::{Error, cause};
use crate::game::list::fields;
use crate::game::notation::{GameNotation, Notation, Script, State, counted};
use crate::game::spec::{Spec, is_second, number};
use crate::game::{Code, Game, SWAP, swap};
use crate::info::{BoardKind, GameInfo, Parameter, Scoring, Sides};
use crate::layout::Layout;
use crate::value::Player;

impl Kalah {
    /// The pits that can be sown, if the first is numbered `first`.
    fn choices(&self, position: Position, first: u32) -> Vec<String> {
        self.moves(self.past_swap(position)).map(|pit| (first + pit).to_string()).collect()
    }

    /// If the pits of `moves` are numbered round the board, gives each its number within its own row. On six pits the
    /// first player then has 1 to 6, his store is 7, and the second player has 8 to 13.
    fn renumber(&self, mut state: State<Position>, moves: &mut [String], zero_based: bool) -> Result<(), Error> {
        let (pits, base) = (self.pits as u32, u32::from(!zero_based));
        let row = |player: Player| {
            let first = base + player.index() as u32 * (pits + 1);
            first..first + pits
        };
        let is_in = |name: &str, player| number(name).is_some_and(|pit| row(player).contains(&pit));
        if !moves.iter().any(|name| is_in(name, Player::Second)) {
            return Ok(());
        }
        // The numbers belong to the rows, which stay where they are when the players swap.
        let mut is_swapped = false;
        for (index, name) in moves.iter_mut().enumerate() {
            if name == swap::NAME && self.moves(state.position).any(|code| code == SWAP) {
                (state, is_swapped) = (state.after(self, SWAP), true);
                continue;
            }
            let own = row(if is_swapped { state.mover.other() } else { state.mover });
            // Any other fault of the move is reported when it is played.
            let Some(pit) = number(name).filter(|_| self.result(state.position).is_none()) else { break };
            if !own.contains(&pit) {
                return Err(cause::at_move(
                    index + 1,
                    cause::not_the_movers_pit(pit, state.mover, own.start, own.end - 1),
                ));
            }
            if state.position.rows[0][(pit - own.start) as usize] == 0 {
                let choices = self.choices(state.position, own.start);
                return Err(cause::at_move(index + 1, cause::pit_empty(pit.to_string(), choices)));
            }
            (state, *name) = (state.after(self, pit - own.start), (pit - own.start + base).to_string());
        }
        Ok(())
    }
}

impl GameNotation for Kalah {
    const INFO: &GameInfo = &GameInfo {
        name: "kalah",
        title: "Kalah",
        summary: "Sow the seeds of one of your pits, one by one. Ending in your store earns another move, and ending in \
                  an empty pit of yours captures the one opposite. The fuller store wins.",
        presets: &[
            "kalah",
            "kalah:6x4,capture=empty",
            "kalah:6x4,sowing=avalanche",
            "kalah:6x5",
            "kalah:6x6",
            "kalah:4x3",
            "kalah:6x3",
        ],
        size: &[Parameter::new("pits", "6"), Parameter::new("seeds", "4")],
        options: &[
            Parameter::new("sowing", "standard"),
            Parameter::new("capture", "standard"),
            Parameter::new("sweep", "yes"),
            Parameter::new("swap", "no"),
        ],
        board: BoardKind::Pits,
        sides: Sides::Compass,
        scoring: Scoring::Margin,
        move_noun: "Pit",
        move_hint: "the number of a pit",
        has_pops: false,
        has_swap: true,
        needs_mover: true,
        has_formula: false,
    };
    const OTHER_NAMES: &[&str] = &["mancala"];

    fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
        let (pits, seeds) = spec.dimensions((6, 4)).map_err(cause::bad_kalah_size)?;
        let [capture, sowing, sweep, swap] =
            spec.options(["capture=standard|empty", "sowing=standard|avalanche", "sweep=yes|no", swap::OPTION])?;
        if !(1..=MAX_PITS as u32).contains(&pits) {
            return Err(cause::bad_pit_count(MAX_PITS));
        }
        if !(1..=MAX_SEEDS).contains(&seeds) {
            return Err(cause::bad_seed_count(MAX_SEEDS));
        }
        let captures_empty = is_second("capture", capture, ["standard", "empty"])?;
        let landing = match (is_second("sowing", sowing, ["standard", "avalanche"])?, captures_empty) {
            (true, true) => return Err(cause::avalanche_with_capture()),
            (true, false) => Landing::Avalanche,
            (false, true) => Landing::EmptyCapture,
            (false, false) => Landing::StandardCapture,
        };
        let sweeps = !is_second("sweep", sweep, ["yes", "no"])?;
        Ok(Self { pits: pits as usize, seeds, landing, sweeps, has_swap: swap::is_on(swap)? })
    }

    fn spec(&self) -> String {
        let landing = match self.landing {
            Landing::StandardCapture => "",
            Landing::EmptyCapture => ",capture=empty",
            Landing::Avalanche => ",sowing=avalanche",
        };
        let sweep = if self.sweeps { "" } else { ",sweep=no" };
        format!("kalah:{}x{}{landing}{sweep}{}", self.pits, self.seeds, swap::suffixes(self.has_swap)[0])
    }

    fn description(&self) -> String {
        let landing = match self.landing {
            Landing::StandardCapture => "standard capture",
            Landing::EmptyCapture => "empty capture",
            Landing::Avalanche => "avalanche sowing",
        };
        let (pits, seeds) = (counted(self.pits as u32, "pit"), counted(self.seeds, "seed"));
        let sweep = if self.sweeps { "" } else { ", no final sweep" };
        format!("Kalah, {pits} of {seeds}, {landing}{sweep}{}", swap::suffixes(self.has_swap)[1])
    }

    fn summary(&self) -> &'static str {
        if self.landing == Landing::Avalanche {
            "Sow the seeds of one of your pits, one by one. Ending in your store earns another move, and ending in a pit \
             that holds seeds picks them up to sow on. The fuller store wins."
        } else {
            Self::INFO.summary
        }
    }

    fn all_moves(&self) -> Vec<Code> {
        (0..self.pits as Code).chain(self.has_swap.then_some(SWAP)).collect()
    }

    fn move_name(&self, pit: Code) -> Cow<'_, str> {
        swap::numbered_name(pit).into()
    }

    fn parse_move(&self, name: &str, zero_based: bool) -> Result<Code, Error> {
        if swap::WORDS.contains(&name) {
            return if self.has_swap { Ok(SWAP) } else { Err(cause::no_swap_rule(name)) };
        }
        let first = u32::from(!zero_based);
        let pit = number(name).and_then(|number| number.checked_sub(first)).filter(|&pit| pit < self.pits as u32);
        pit.ok_or_else(|| {
            let error = cause::no_such_pit(name, first, self.pits as u32 - 1 + first);
            if name == "0" { cause::with_zero_based(error) } else { error }
        })
    }

    fn check(&self, position: Position, pit: Code, name: &str) -> Result<(), Error> {
        match (pit, position.swap) {
            (SWAP, Swap::Offered(_)) => Ok(()),
            (SWAP, _) => Err(cause::swap_out_of_turn()),
            _ if position.rows[0][pit as usize] > 0 => Ok(()),
            _ => Err(cause::pit_empty(name, self.choices(position, u32::from(number(name) != Some(pit))))),
        }
    }

    fn script<'a>(&self, text: &'a str, notation: Notation) -> Result<Script<'a, Position>, Error> {
        let zero_based = notation.zero_based;
        if let Some(setup) = self.read_circle(text, notation) {
            return Ok(Script { has_read_turn: true, ..Script::new(Some(setup?), Vec::<&str>::new(), "") });
        }
        let (setup, rest) = self.read_setup(text)?;
        let names = swap::names(rest, |part, swaps| {
            Ok(match fields(part).collect::<Vec<_>>()[..] {
                // Beside a swap, a lone field may also be a pit that is numbered round the board.
                [pit] if swaps && number(pit).is_some_and(|pit| pit <= 2 * self.pits as u32 + 1) => vec![pit],
                // A lone field that can be one pit is one pit.
                [run] if run.starts_with('0') || self.parse_move(run, zero_based).is_err() => {
                    run.split_inclusive(|_| true).collect()
                }
                ref names => names.to_vec(),
            })
        })?;
        let mut moves = Vec::from_iter(names.into_iter().map(str::to_owned));
        self.renumber(setup.unwrap_or_else(|| State::new(self.start())), &mut moves, zero_based)?;
        Ok(Script::new(setup, moves, rest))
    }

    fn write_setup(&self, state: State<Position>) -> String {
        self.write_board(state)
    }

    fn layout(&self, state: State<Position>) -> Layout {
        let is_swept = self.sweeps && self.result(state.position).is_some();
        let sides = [state.mover.index(), state.mover.other().index()];
        let row = |side: usize| &state.position.rows[side][..self.pits];
        let swept = |side: usize| if is_swept { state.position.seeds()[side] } else { 0 };
        Layout::Pits {
            pits: sides.map(|side| row(side).iter().map(|&seeds| if is_swept { 0 } else { seeds.into() }).collect()),
            stores: sides.map(|side| (state.banked[side] + swept(side)) as u32),
        }
    }

    fn frames(&self, state: State<Position>, pit: Code) -> Vec<Layout> {
        if pit == SWAP {
            return Vec::new();
        }
        let (mut frames, sides) = (Vec::new(), [state.mover.index(), state.mover.other().index()]);
        self.sow(state.position, pit, |rows, gain| {
            let stores = [state.banked[0] as u32 + u32::from(gain), state.banked[1] as u32];
            let pits = sides.map(|side| rows[side][..self.pits].iter().map(|&seeds| seeds.into()).collect());
            frames.push(Layout::Pits { pits, stores: sides.map(|side| stores[side]) });
        });
        frames
    }

    fn arrange(&self, layout: &Layout, mover: Option<Player>) -> Result<State<Position>, Error> {
        let Layout::Pits { pits, stores } = layout else { return Err(cause::not_pits()) };
        let mover = mover.unwrap_or(Player::First);
        let sides = [mover.index(), mover.other().index()];
        self.state(sides.map(|side| &pits[side][..]), sides.map(|side| stores[side]), mover, None)
    }
}
