//! Bitboards, one at a time or several in a vector register.
//!
//! Board logic is written once against [`Bits`] and runs on a plain word or on a vector with one board in each lane.
//!
//! Vector code only becomes vector instructions when it is inlined into a function that enables them. Everything
//! generic over [`Bits`] is therefore `#[inline(always)]` and avoids closures, which would be compiled on their own.

mod word;

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub use word::Word;

/// [`Self::LANES`] bitboards. Every operation acts on each lane by itself.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// One lane.
    type Word: Word;
    /// A vector with as many lanes, of 64 bits each.
    type Counts: Counts;
    const LANES: usize;

    fn splat(word: Self::Word) -> Self;
    /// Reads the first [`Self::LANES`] words.
    fn load(words: &[Self::Word]) -> Self;
    /// Writes the first [`Self::LANES`] words.
    fn store(self, words: &mut [Self::Word]);

    /// Shifts towards the high bits by less than 64.
    fn up(self, bits: u32) -> Self;
    /// Shifts towards the low bits by less than 64.
    fn down(self, bits: u32) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    fn reverse_bytes(self) -> Self;
    /// The smaller, as unsigned numbers.
    fn lesser(self, other: Self) -> Self;

    /// Clears the lanes in which `test` is not zero.
    fn unless(self, test: Self) -> Self;
    /// Bit `i` is set if lane `i` is not zero.
    fn nonzero(self) -> u32;
    /// The number of set bits.
    fn count(self) -> Self::Counts;

    /// [`Self::up`] by less than 127.
    #[inline(always)]
    fn far_up(self, bits: u32) -> Self {
        self.up(bits / 2).up(bits - bits / 2)
    }

    /// [`Self::down`] by less than 127.
    #[inline(always)]
    fn far_down(self, bits: u32) -> Self {
        self.down(bits / 2).down(bits - bits / 2)
    }

    /// Keeps the lowest set bit.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::splat(Self::Word::ZERO).minus(self)
    }
}

/// Lanes that hold small signed numbers in two's complement.
pub trait Counts: Bits<Word = u64, Counts = Self> {
    /// Multiplies numbers that fit in 32 bits.
    fn times(self, factor: i32) -> Self;
    /// Bit `i` is set if lane `i` is above `limit`.
    fn above(self, limit: i32) -> u32;
}

/// The places of the set bits, lowest first.
pub struct Ones(pub u32);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let place = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(place)
    }
}
