//! Nim.
//!
//! A move takes one or more matches from one heap, and no more than the cap if there is one. Whoever takes the last
//! match loses, or under the other rule wins.

mod notation;

use std::ops::{Deref, DerefMut};

use crate::game::{Code, Game, Packed, Scale, Step};

/// A packed position has this many bits for the heaps, which share them equally. The number of heaps follows.
const HEAP_BITS: usize = 248;
pub const MAX_HEAPS: usize = HEAP_BITS / 2;

/// The bits for each of so many heaps.
fn width(heaps: usize) -> usize {
    (HEAP_BITS / heaps).min(8)
}

/// The most matches in each of so many heaps.
pub fn largest_heap(heaps: usize) -> u8 {
    u8::MAX >> (8 - width(heaps))
}

/// The matches in each heap, as a slice. A board that was set up may have more or fewer heaps than the usual start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// With zeros past the last.
    heaps: [u8; MAX_HEAPS],
    count: u8,
}

impl Deref for Position {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.heaps[..self.count.into()]
    }
}

impl DerefMut for Position {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.heaps[..self.count.into()]
    }
}

#[derive(Clone, Debug)]
pub struct Nim {
    /// The heaps at the start.
    pub heaps: Position,
    pub last_wins: bool,
    /// The most that one move may take.
    pub cap: u8,
}

/// The move that takes `count` from a heap, which is counted from 0.
pub fn take(heap: usize, count: u8) -> Code {
    (heap as Code) << 8 | Code::from(count)
}

/// The heap and the count of a move.
pub fn taken(code: Code) -> (usize, u8) {
    (code as usize >> 8, code as u8)
}

impl Game for Nim {
    type Position = Position;
    const SCALE: Scale = Scale::Distance { horizon: 1 };

    fn start(&self) -> Position {
        self.heaps
    }

    #[inline]
    fn moves(&self, position: Position) -> impl Iterator<Item = Code> {
        (0..position.len()).flat_map(move |heap| (1..=position[heap].min(self.cap)).map(move |count| take(heap, count)))
    }

    #[inline]
    fn step(&self, mut position: Position, legal: Code) -> Step<Position> {
        let (heap, count) = taken(legal);
        position[heap] -= count;
        Step::to(position)
    }

    #[inline]
    fn result(&self, position: Position) -> Option<i32> {
        position.iter().all(|&heap| heap == 0).then_some(if self.last_wins { -1 } else { 1 })
    }

    #[inline]
    fn longest(&self, position: Position) -> Option<u32> {
        Some(position.iter().copied().map(u32::from).sum())
    }

    /// Of all the orders of the heaps, only the rising one.
    fn images(&self, mut position: Position) -> Vec<Position> {
        position.sort_unstable();
        vec![position]
    }

    #[inline]
    fn pack(&self, position: Position) -> Packed {
        let width = width(position.len());
        let push = |[low, high]: Packed, (bits, value): (usize, u8)| {
            [low << bits | u128::from(value), high << bits | low >> (128 - bits)]
        };
        position.iter().rev().map(|&heap| (width, heap)).chain([(8, position.count)]).fold([0; 2], push)
    }

    #[inline]
    fn unpack(&self, [mut low, mut high]: Packed) -> Position {
        let mut pop = |bits: usize| {
            let value = low as u8 & u8::MAX >> (8 - bits);
            (low, high) = (low >> bits | high << (128 - bits), high >> bits);
            value
        };
        let mut position = Position { count: pop(8), heaps: [0; MAX_HEAPS] };
        let width = width(position.len());
        position.fill_with(|| pop(width));
        position
    }

    fn packed_bits(&self) -> u32 {
        HEAP_BITS as u32 + 8
    }

    /// The largest takes first, since they lead to the smallest trees.
    #[inline]
    fn move_score(&self, _: Position) -> impl Fn(Code) -> u16 {
        |played| taken(played).1.into()
    }
}
