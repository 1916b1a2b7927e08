//! Nim as text: moves such as `1:2`, perhaps after heaps such as `<1,4,5>`.

use super::{MAX_HEAPS, Nim, Position, take, taken};
use crate::error::{Error, quoted};
use crate::game::{Code, Game};
use crate::games::spec::{Spec, is_second, number};
use crate::games::spelling::{Script, Spelling, State, bracketed, counted, either, fields, write_bracketed};
use crate::layout::Layout;
use crate::value::Player;

/// `counts` as heaps, if they are within the limits.
fn checked(counts: &[u32]) -> Result<Vec<u8>, String> {
    if counts.is_empty() || counts.len() > MAX_HEAPS {
        return Err(format!("there must be at least 1 heap, and the limit is {MAX_HEAPS}"));
    }
    let heap = |&count| u8::try_from(count).map_err(|_| format!("a heap is too large: the limit is {}", u8::MAX));
    counts.iter().map(heap).collect()
}

impl Nim {
    pub fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
        let size = spec.size.unwrap_or("3-4-5");
        let counts: Option<Vec<_>> = size.split('-').map(number).collect();
        let counts = counts
            .ok_or_else(|| Error::rules(format!("{} is not a list of heaps: write them as in 3-4-5", quoted(size))))?;
        let [last, cap] = spec.options(["last=loses|wins", "max=N"])?;
        let cap = match cap.map(number) {
            None => u8::MAX,
            Some(Some(cap @ 1..)) => u8::try_from(cap).unwrap_or(u8::MAX),
            Some(_) => return Err(Error::rules("max must be a number from 1 up")),
        };
        let heaps = checked(&counts).map_err(Error::rules)?;
        Ok(Self { heaps, last_wins: is_second("last", last, ["loses", "wins"])?, cap })
    }

    /// The same rules from other heaps.
    pub fn with_heaps(&self, heaps: &[u32]) -> Result<Self, String> {
        Ok(Self { heaps: checked(heaps)?, ..*self })
    }

    fn counts(&self, position: Position) -> Vec<u32> {
        position[..self.heaps.len()].iter().map(|&count| count.into()).collect()
    }

    fn sizes(&self) -> String {
        self.heaps.iter().map(u8::to_string).collect::<Vec<_>>().join("-")
    }
}

impl Spelling for Nim {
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

    fn move_name(&self, code: Code) -> String {
        let (heap, count) = taken(code);
        format!("{}:{count}", heap + 1)
    }

    fn parse_move(&self, name: &str, zero_based: bool) -> Result<Code, String> {
        let first = u32::from(!zero_based);
        let (heap, count) = (name.split_once(':').and_then(|(heap, count)| number(heap).zip(number(count))))
            .ok_or_else(|| format!("{} is not a move: write heap:count, as in {first}:2", quoted(name)))?;
        let last = self.heaps.len() as u32 - 1 + first;
        if !(first..=last).contains(&heap) {
            return Err(format!("there is no heap {heap}: heaps are {first} to {last}"));
        }
        let allowed = u8::try_from(count).ok().filter(|count| (1..=self.cap).contains(count));
        let most = if self.cap == u8::MAX { "a whole heap".to_owned() } else { self.cap.to_string() };
        let count = allowed.ok_or_else(|| format!("cannot take {count} matches: a move takes from 1 up to {most}"))?;
        Ok(take((heap - first) as usize, count))
    }

    fn check(&self, position: Position, code: Code, name: &str) -> Result<(), String> {
        let ((heap, count), shown) = (taken(code), name.split(':').next().unwrap_or_default());
        match position[heap] {
            0 => {
                let first = usize::from(number(shown) != Some(heap as u32));
                let others = (0..MAX_HEAPS).filter(|&heap| position[heap] > 0).map(|heap| (heap + first).to_string());
                Err(format!("heap {shown} is empty: choose heap {}", either(others)))
            }
            left if left < count => {
                Err(format!("heap {shown} has only {}: take 1 to {left}", counted(left.into(), "match")))
            }
            _ => Ok(()),
        }
    }

    fn script(&self, text: &str, _: bool) -> Result<Script<Position>, Error> {
        let (heaps, rest) = bracketed(text)?;
        let setup = heaps.map(|heaps| self.arrange(&Layout::Heaps { heaps }, None)).transpose();
        let rest = rest.split(':').map(str::trim).collect::<Vec<_>>().join(":");
        Ok(Script { setup: setup.map_err(Error::position)?, moves: fields(&rest).map(str::to_owned).collect() })
    }

    fn write_setup(&self, state: State<Position>) -> String {
        write_bracketed(self.counts(state.position))
    }

    fn layout(&self, state: State<Position>) -> Layout {
        Layout::Heaps { heaps: self.counts(state.position) }
    }

    /// The heaps may be larger than those at the start. The mover counts as the first player, as he does in text.
    fn arrange(&self, layout: &Layout, _: Option<Player>) -> Result<State<Position>, String> {
        let Layout::Heaps { heaps } = layout else { return Err("Nim is played with heaps".to_owned()) };
        let other = self.with_heaps(heaps)?;
        if heaps.len() != self.heaps.len() {
            let (found, wanted) = (counted(heaps.len() as u32, "heap"), self.heaps.len());
            return Err(format!("it has {found}, but {} has {wanted}: use --game {}", self.spec(), other.spec()));
        }
        Ok(State::new(other.start()))
    }
}
