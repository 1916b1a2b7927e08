//! Kalah.
//!
//! Each side has a row of pits and a store. A move takes all the seeds from one of the mover's pits and sows them one
//! by one, anticlockwise, skipping the opponent's store but not the pit they came from. Ending in his store earns the
//! mover another move. What ending in a pit does is the [`Landing`] rule. When either row is empty, each side banks its
//! own row, unless the game has no final sweep.

mod notation;
mod setup;

use crate::game::{Code, Game, Packed, SWAP, Scale, Step};

pub const MAX_PITS: usize = 12;
/// In each pit at the usual start.
pub const MAX_SEEDS: u32 = 12;
/// On a board that is set up: in all pits together, and with the stores.
pub const MAX_IN_PITS: u32 = 500;
pub const MAX_IN_ALL: u32 = 5000;

const PIT_BITS: u32 = MAX_IN_PITS.ilog2() + 1;
/// Where in the low half of a packed position the [`Swap`] lies.
const SWAP_SHIFT: u32 = PIT_BITS * MAX_PITS as u32;

type Rows = [[u16; MAX_PITS]; 2];

/// The seeds in the pits. The stores do not bear on the future, unless the players may still swap them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The mover's row and the other, each in sowing order, with zeros past the last pit.
    pub rows: Rows,
    pub swap: Swap,
}

/// How far the swap rule has got, with the seeds in the first player's store. The second has none yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Swap {
    /// The first turn goes on.
    Ahead(u16),
    /// The mover may swap.
    Offered(u16),
    /// The moment has passed, or the game has no such rule.
    Past,
}

impl Position {
    /// A position in which no swap is to come.
    pub fn new(rows: Rows) -> Self {
        Self { rows, swap: Swap::Past }
    }

    /// The seeds in each row.
    #[inline]
    pub fn seeds(&self) -> [i32; 2] {
        self.rows.map(|row| row.iter().sum::<u16>().into())
    }
}

/// What happens when the last seed falls in a pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// If the pit is the mover's and was empty, and the opposite one holds seeds, he captures both.
    StandardCapture,
    /// The same, even if the opposite pit is empty.
    EmptyCapture,
    /// If the pit was not empty, on either side, the mover picks it up and sows on. Nothing is captured.
    ///
    /// Such a sowing always ends: it only moves forward, and every lap leaves a seed in the store.
    Avalanche,
}

#[derive(Clone, Debug)]
pub struct Kalah {
    pub pits: usize,
    /// In each pit at the start.
    pub seeds: u32,
    pub landing: Landing,
    /// Whether each side banks its own row at the end.
    pub sweeps: bool,
    pub has_swap: bool,
}

/// How a sowing ends, before any capture.
pub struct Sown {
    pub rows: Rows,
    /// The place of the last seed. Places run through the mover's row, his store and the other row.
    pub last: usize,
    /// The seeds that fell in the store.
    pub stored: u16,
}

impl Kalah {
    /// With the final sweep, and no swap.
    pub const fn new(pits: usize, seeds: u32, landing: Landing) -> Self {
        Self { pits, seeds, landing, sweeps: true, has_swap: false }
    }

    /// At the usual start.
    pub fn total_seeds(&self) -> u32 {
        2 * self.pits as u32 * self.seeds
    }

    /// Sows a pit. `watch` is called with the rows and the seeds stored so far, after each pit is picked up and after
    /// each seed falls.
    #[inline]
    pub fn sow(&self, position: Position, pit: Code, mut watch: impl FnMut(&Rows, u16)) -> Sown {
        let (mut rows, mut last, mut stored) = (position.rows, pit as usize, 0);
        let pit_at = |place: usize| if place < self.pits { (0, place) } else { (1, place - self.pits - 1) };
        loop {
            let (side, pit) = pit_at(last);
            for _ in 0..std::mem::take(&mut rows[side][pit]) {
                watch(&rows, stored);
                last = if last == 2 * self.pits { 0 } else { last + 1 };
                if last == self.pits {
                    stored += 1;
                } else {
                    rows[pit_at(last).0][pit_at(last).1] += 1;
                }
            }
            watch(&rows, stored);
            if self.landing != Landing::Avalanche || last == self.pits || rows[pit_at(last).0][pit_at(last).1] == 1 {
                return Sown { rows, last, stored };
            }
        }
    }

    /// Whether both rows fit in the low half of a packed position.
    fn packs_low(&self) -> bool {
        2 * self.pits <= MAX_PITS
    }
}

impl Game for Kalah {
    type Position = Position;
    const SCALE: Scale = Scale::Margin;

    fn start(&self) -> Position {
        let row = std::array::from_fn(|pit| if pit < self.pits { self.seeds as u16 } else { 0 });
        Position { rows: [row; 2], swap: if self.has_swap { Swap::Ahead(0) } else { Swap::Past } }
    }

    /// A move is a pit, counted from 0, or [`SWAP`].
    #[inline]
    fn moves(&self, position: Position) -> impl Iterator<Item = Code> {
        let pits = if position.rows[1] == [0; MAX_PITS] { 0 } else { self.pits };
        let swap = (matches!(position.swap, Swap::Offered(_)) && self.result(position).is_none()).then_some(SWAP);
        (0..pits as Code).filter(move |&pit| position.rows[0][pit as usize] > 0).chain(swap)
    }

    #[inline]
    fn step(&self, position: Position, legal: Code) -> Step<Position> {
        if let (SWAP, Swap::Offered(store)) = (legal, position.swap) {
            return Step { position: self.past_swap(position), gain: 2 * i32::from(store), again: false, swaps: true };
        }
        let Sown { rows: [mut own, mut other], last, stored: mut gain } = self.sow(position, legal, |_, _| {});
        if let Some(opposite) = self.pits.checked_sub(last + 1)
            && own[last] == 1
            && (self.landing == Landing::EmptyCapture
                || (self.landing == Landing::StandardCapture && other[opposite] > 0))
        {
            gain += std::mem::take(&mut own[last]) + std::mem::take(&mut other[opposite]);
        }
        let again = last == self.pits;
        let swap = match position.swap {
            Swap::Ahead(store) if again => Swap::Ahead(store + gain),
            Swap::Ahead(store) => Swap::Offered(store + gain),
            _ => Swap::Past,
        };
        let position = Position { rows: if again { [own, other] } else { [other, own] }, swap };
        Step { position, gain: gain.into(), again, swaps: false }
    }

    #[inline]
    fn result(&self, position: Position) -> Option<i32> {
        let [own, other] = position.seeds();
        (own == 0 || other == 0).then_some(if self.sweeps { own - other } else { 0 })
    }

    #[inline]
    fn longest(&self, _: Position) -> Option<u32> {
        None
    }

    #[inline]
    fn unbanked(&self, position: Position) -> i32 {
        position.seeds().iter().sum()
    }

    fn swing(&self, position: Position) -> i32 {
        let (Swap::Ahead(store) | Swap::Offered(store)) = position.swap else { return self.unbanked(position) };
        self.unbanked(position) + 2 * i32::from(store)
    }

    #[inline(always)]
    fn past_swap(&self, position: Position) -> Position {
        Position::new(position.rows)
    }

    #[inline(always)]
    fn may_swap(&self, position: Position) -> bool {
        position.swap != Swap::Past
    }

    fn images(&self, _: Position) -> Vec<Position> {
        Vec::new()
    }

    /// A row in each half, unless both fit in the low one.
    #[inline]
    fn pack(&self, position: Position) -> Packed {
        let row = |row: [u16; MAX_PITS]| row[..self.pits].iter().fold(0, |all, &it| all << PIT_BITS | u128::from(it));
        let [own, other] = position.rows.map(row);
        let swap = match position.swap {
            Swap::Past => 0,
            Swap::Ahead(store) => 2 * store + 1,
            Swap::Offered(store) => 2 * store + 2,
        };
        let low = own | u128::from(swap) << SWAP_SHIFT;
        if self.packs_low() { [low | other << (PIT_BITS * self.pits as u32), 0] } else { [low, other] }
    }

    #[inline]
    fn unpack(&self, [low, high]: Packed) -> Position {
        let pit = |row: u128, pit| (row >> (PIT_BITS * (self.pits - 1 - pit) as u32)) as u16 & ((1 << PIT_BITS) - 1);
        let rows = [low, if self.packs_low() { low >> (PIT_BITS * self.pits as u32) } else { high }];
        let swap = match (low >> SWAP_SHIFT) as u16 {
            0 => Swap::Past,
            odd if odd % 2 == 1 => Swap::Ahead(odd / 2),
            even => Swap::Offered(even / 2 - 1),
        };
        Position { rows: rows.map(|row| std::array::from_fn(|at| if at < self.pits { pit(row, at) } else { 0 })), swap }
    }

    fn packed_bits(&self) -> u32 {
        match (self.packs_low(), self.has_swap) {
            (true, true) => SWAP_SHIFT + PIT_BITS + 1,
            (true, false) => 2 * PIT_BITS * self.pits as u32,
            _ => 128 + PIT_BITS * self.pits as u32,
        }
    }

    /// Extra turns, then by the seeds banked, then from the store backward.
    #[inline]
    fn move_score(&self, position: Position) -> impl Fn(Code) -> u16 {
        move |legal| {
            let step = self.step(position, legal);
            16 * (if step.again { 1000 } else { step.gain as u16 }) + legal as u16
        }
    }
}
