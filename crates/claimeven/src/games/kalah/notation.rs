//! Kalah as text: pits from 1, perhaps after `<n,mover's store,other store,mover's pits...,other pits...>`.

use super::{Kalah, MAX_PITS, MAX_SEEDS, Position};
use crate::error::{Error, quoted};
use crate::game::{Code, Game};
use crate::games::spec::{Spec, is_second, number};
use crate::games::spelling::{Script, Spelling, State, bracketed, counted, either, fields, write_bracketed};
use crate::layout::Layout;
use crate::value::Player;

impl Kalah {
    pub fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
        let (pits, seeds) = spec.dimensions((6, 4), "pits x seeds")?;
        let [capture] = spec.options(["capture=standard|empty"])?;
        if !(1..=MAX_PITS as u32).contains(&pits) {
            return Err(Error::rules(format!("a row has at least 1 pit, and the limit is {MAX_PITS}")));
        }
        if !(1..=MAX_SEEDS).contains(&seeds) {
            return Err(Error::rules(format!("a pit starts with at least 1 seed, and the limit is {MAX_SEEDS}")));
        }
        Ok(Self { pits: pits as usize, seeds, captures_empty: is_second("capture", capture, ["standard", "empty"])? })
    }

    fn read_setup(&self, counts: &[u32]) -> Result<State<Position>, String> {
        const FORM: &str = "write <pits,mover's store,other store,mover's pits...,other pits...>";
        let &[pits, own, other, ref rows @ ..] = counts else { return Err(format!("too few numbers: {FORM}")) };
        if rows.len() as u64 != 2 * u64::from(pits) {
            let wanted = 2 * u64::from(pits) + 3;
            return Err(format!("rows of {pits} pits need {wanted} numbers, not {}: {FORM}", counts.len()));
        }
        let (first, second) = rows.split_at(rows.len() / 2);
        self.arrange(&Layout::Pits { pits: [first.to_vec(), second.to_vec()], stores: [own, other] }, None)
    }
}

impl Spelling for Kalah {
    fn spec(&self) -> String {
        format!("kalah:{}x{}{}", self.pits, self.seeds, if self.captures_empty { ",capture=empty" } else { "" })
    }

    fn description(&self) -> String {
        let rule = if self.captures_empty { "empty" } else { "standard" };
        format!("Kalah, {} of {}, {rule} capture", counted(self.pits as u32, "pit"), counted(self.seeds, "seed"))
    }

    fn all_moves(&self) -> Vec<Code> {
        (0..self.pits as Code).collect()
    }

    fn move_name(&self, pit: Code) -> String {
        (pit + 1).to_string()
    }

    fn parse_move(&self, name: &str, zero_based: bool) -> Result<Code, String> {
        let first = u32::from(!zero_based);
        let pit = number(name).and_then(|number| number.checked_sub(first)).filter(|&pit| pit < self.pits as u32);
        pit.ok_or_else(|| {
            let hint = if name == "0" { "; use --zero-based if yours start at 0" } else { "" };
            format!("there is no pit {}: pits are {first} to {}{hint}", quoted(name), self.pits as u32 - 1 + first)
        })
    }

    fn check(&self, position: Position, pit: Code, name: &str) -> Result<(), String> {
        if position.rows[0][pit as usize] > 0 {
            return Ok(());
        }
        let first = u32::from(number(name) != Some(pit));
        Err(format!(
            "pit {name} is empty: choose {}",
            either(self.moves(position).map(|pit| (pit + first).to_string()))
        ))
    }

    fn script(&self, text: &str, zero_based: bool) -> Result<Script<Position>, Error> {
        let (counts, rest) = bracketed(text)?;
        let setup = counts.map(|counts| self.read_setup(&counts)).transpose().map_err(Error::position)?;
        let moves = match fields(rest).collect::<Vec<_>>()[..] {
            // A lone field that can be one pit is one pit.
            [run] if run.starts_with('0') || self.parse_move(run, zero_based).is_err() => {
                run.chars().map(String::from).collect()
            }
            ref names => names.iter().map(|&name| name.to_owned()).collect(),
        };
        Ok(Script { setup, moves })
    }

    fn write_setup(&self, state: State<Position>) -> String {
        let pits = state.position.rows.iter().flat_map(|row| &row[..self.pits]).map(|&seeds| seeds.into());
        write_bracketed([self.pits as u32, state.banked[0] as u32, state.banked[1] as u32].into_iter().chain(pits))
    }

    fn layout(&self, state: State<Position>) -> Layout {
        let is_over = self.result(state.position).is_some();
        let sides = [state.mover.index(), state.mover.other().index()];
        let row = |side: usize| &state.position.rows[side][..self.pits];
        let swept = |side: usize| if is_over { state.position.seeds()[side] } else { 0 };
        Layout::Pits {
            pits: sides.map(|side| row(side).iter().map(|&seeds| if is_over { 0 } else { seeds.into() }).collect()),
            stores: sides.map(|side| (state.banked[side] + swept(side)) as u32),
        }
    }

    fn frames(&self, state: State<Position>, pit: Code) -> Vec<Layout> {
        let (mut frames, sides) = (Vec::new(), [state.mover.index(), state.mover.other().index()]);
        self.sow(state.position, pit, |rows, gain| {
            let stores = [state.banked[0] as u32 + u32::from(gain), state.banked[1] as u32];
            let pits = sides.map(|side| rows[side][..self.pits].iter().map(|&seeds| seeds.into()).collect());
            frames.push(Layout::Pits { pits, stores: sides.map(|side| stores[side]) });
        });
        frames
    }

    /// The mover counts as the first player, as he does in text.
    fn arrange(&self, layout: &Layout, mover: Option<Player>) -> Result<State<Position>, String> {
        let Layout::Pits { pits, stores } = layout else { return Err("Kalah is played on pits".to_owned()) };
        if let Some(row) = pits.iter().find(|row| row.len() != self.pits) {
            let found = counted(row.len() as u32, "pit");
            return Err(format!(
                "a row has {found}, but {} has {}: choose the size with --game",
                self.spec(),
                self.pits
            ));
        }
        let total: u64 = pits.iter().flatten().chain(stores).map(|&seeds| u64::from(seeds)).sum();
        if total != u64::from(self.total_seeds()) {
            let (spec, wanted) = (self.spec(), self.total_seeds());
            return Err(format!("the pits and stores hold {total} seeds, but {spec} is played with {wanted}"));
        }
        let mover = mover.unwrap_or(Player::First);
        let sides = [mover.index(), mover.other().index()];
        let rows = sides.map(|side| std::array::from_fn(|pit| pits[side].get(pit).map_or(0, |&seeds| seeds as u16)));
        Ok(State { banked: sides.map(|side| stores[side] as i32), ..State::new(Position { rows }) })
    }
}
