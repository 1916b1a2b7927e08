//! Nim as text: moves such as `1:2`, perhaps after heaps such as `1 4 5` or `<1,4,5>`.

use std::borrow::Cow;

use super::{MAX_HEAPS, Nim, Position, largest_heap, take, taken};
use crate::error::{Error, ErrorKind, cause};
use crate::game::list::fields_with_colons;
use crate::game::notation::{GameNotation, Notation, Script, State, bracketed, write_bracketed};
use crate::game::spec::{Spec, is_second, number};
use crate::game::{Code, Game};
use crate::info::{BoardKind, GameInfo, Parameter, Scoring, Sides};
use crate::layout::Layout;
use crate::value::Player;

/// After a board, it says that the second player is to move.
const SECOND: &str = "second";

/// `counts` as heaps, if they are within the limits.
fn checked(counts: &[u32]) -> Result<Position, Error> {
    if counts.is_empty() || counts.len() > MAX_HEAPS {
        return Err(cause::bad_heap_count(MAX_HEAPS));
    }
    let largest = largest_heap(counts.len());
    if counts.iter().any(|&count| count > largest.into()) {
        return Err(match largest {
            u8::MAX => cause::heap_too_large(largest),
            _ => cause::heap_too_large_among(counts.len(), largest),
        });
    }
    let heaps = std::array::from_fn(|heap| counts.get(heap).map_or(0, |&count| count as u8));
    Ok(Position { heaps, count: counts.len() as u8 })
}

fn counts(position: Position) -> Vec<u32> {
    position.iter().map(|&count| count.into()).collect()
}

impl Nim {
    fn sizes(&self) -> String {
        self.heaps.iter().map(u8::to_string).collect::<Vec<_>>().join("-")
    }
}

impl GameNotation for Nim {
    const INFO: &GameInfo = &GameInfo {
        name: "nim",
        title: "Nim",
        summary: "Take turns to take one or more matches from a single heap. The rules say whether taking the last \
                  match wins or loses.",
        presets: &["nim", "nim:3-4-5,last=wins", "nim:1-3-5-7", "nim:1-3-5-7,last=wins", "nim:15,max=3"],
        size: &[Parameter::new("heaps", "3-4-5")],
        options: &[Parameter::new("last", "loses"), Parameter::new("max", "")],
        board: BoardKind::Heaps,
        sides: Sides::Order,
        scoring: Scoring::Outcome,
        move_noun: "Move",
        move_hint: "heap:count as in 1:2",
        has_pops: false,
        has_swap: false,
        needs_mover: false,
        has_formula: true,
    };

    fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
        let size = spec.size.unwrap_or("3-4-5");
        let counts: Option<Vec<_>> = size.split(['-', ',']).map(number).collect();
        let counts = counts.ok_or_else(|| cause::bad_heap_list(size))?;
        let [last, cap] = spec.options(["last=loses|wins", "max=N"])?;
        let cap = match cap.map(number) {
            None => u8::MAX,
            Some(Some(cap @ 1..)) => u8::try_from(cap).unwrap_or(u8::MAX),
            Some(_) => return Err(cause::bad_most_matches()),
        };
        let heaps = checked(&counts)?;
        Ok(Self { heaps, last_wins: is_second("last", last, ["loses", "wins"])?, cap })
    }

    fn spec(&self) -> String {
        let cap = if self.cap == u8::MAX { String::new() } else { format!(",max={}", self.cap) };
        format!("nim:{}{}{cap}", self.sizes(), if self.last_wins { ",last=wins" } else { "" })
    }

    fn description(&self) -> String {
        let cap = if self.cap == u8::MAX { String::new() } else { format!(", at most {} a move", self.cap) };
        format!("Nim {}, the last match {}{cap}", self.sizes(), if self.last_wins { "wins" } else { "loses" })
    }

    fn all_moves(&self) -> Vec<Code> {
        self.moves(self.start()).collect()
    }

    fn move_name(&self, code: Code) -> Cow<'_, str> {
        let (heap, count) = taken(code);
        format!("{}:{count}", heap + 1).into()
    }

    fn parse_move(&self, name: &str, zero_based: bool) -> Result<Code, Error> {
        let first = u32::from(!zero_based);
        let (heap, count) = (name.split_once(':').and_then(|(heap, count)| number(heap).zip(number(count))))
            .ok_or_else(|| cause::not_a_take(name, first))?;
        // How many heaps there are depends on the position.
        let heap = heap.checked_sub(first).filter(|&heap| heap < MAX_HEAPS as u32).unwrap_or(MAX_HEAPS as u32);
        let allowed = u8::try_from(count).ok().filter(|count| (1..=self.cap).contains(count));
        let count = allowed.ok_or_else(|| cause::bad_take(count, self.cap))?;
        Ok(take(heap as usize, count))
    }

    fn check(&self, position: Position, code: Code, name: &str) -> Result<(), Error> {
        let ((heap, count), shown) = (taken(code), name.split(':').next().unwrap_or_default());
        let first = usize::from(number(shown) != Some(heap as u32));
        match position.get(heap).copied() {
            None => Err(cause::no_such_heap(shown, first, position.len() - 1 + first)),
            Some(0) => {
                let others =
                    (0..position.len()).filter(|&heap| position[heap] > 0).map(|heap| (heap + first).to_string());
                Err(cause::heap_empty(shown, Vec::from_iter(others)))
            }
            Some(left) if left < count => Err(cause::heap_too_small(shown, left)),
            _ => Ok(()),
        }
    }

    fn script<'a>(&self, text: &'a str, _: Notation) -> Result<Script<'a, Position>, Error> {
        let (heaps, rest) = bracketed(text)?;
        // The heaps end before the number of the first move's heap.
        let before_colon = rest.split_once(':').map(|(before, _)| before.trim_end().trim_end_matches(char::is_numeric));
        let list = before_colon.unwrap_or(rest);
        let rest = rest.split(':').map(str::trim).collect::<Vec<_>>().join(":");
        let mut names = fields_with_colons(&rest).peekable();
        // Every move has a colon, so plain numbers before the first are heaps.
        let heaps = heaps.or_else(|| {
            let listed = std::iter::from_fn(|| names.next_if(|name| number(name).is_some())).filter_map(number);
            Some(Vec::from_iter(listed)).filter(|heaps| !heaps.is_empty())
        });
        let list = if list.contains(char::is_numeric) { list } else { "" };
        let mover = names.next_if(|&name| heaps.is_some() && name == SECOND).map(|_| Player::Second);
        let setup = heaps.map(|heaps| self.arrange(&Layout::Heaps { heaps }, mover)).transpose()?;
        // Whatever a field beside the board says about the turn makes no difference to the play.
        Ok(Script { has_read_turn: setup.is_some(), ..Script::new(setup, names.map(str::to_owned), list) })
    }

    fn write_setup(&self, state: State<Position>) -> String {
        write_bracketed(counts(state.position))
    }

    fn write_origin(&self, state: State<Position>) -> String {
        let board = self.write_setup(state);
        if state.mover == Player::Second { format!("{board} {SECOND}") } else { board }
    }

    fn layout(&self, state: State<Position>) -> Layout {
        Layout::Heaps { heaps: counts(state.position) }
    }

    /// The heaps may differ from those at the start, in size and in number.
    fn arrange(&self, layout: &Layout, mover: Option<Player>) -> Result<State<Position>, Error> {
        let Layout::Heaps { heaps } = layout else { return Err(cause::not_heaps()) };
        let position = checked(heaps).map_err(|error| error.of_kind(ErrorKind::Position))?;
        Ok(State { mover: mover.unwrap_or(Player::First), ..State::new(position) })
    }
}
