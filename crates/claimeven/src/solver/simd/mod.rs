//! Several bitboards in one vector register, and the network's accumulator.
//!
//! Vector code only becomes vector instructions when it is inlined into a function that enables them. Everything
//! generic over `Bits` is therefore `#[inline(always)]` and avoids closures, which would be compiled on their own.

mod accumulator;
#[cfg(vectors = "avx")]
pub(crate) mod avx2;
#[cfg(vectors = "avx")]
pub(crate) mod avx512;
#[cfg(vectors = "neon")]
pub(crate) mod neon;
#[cfg(not(vectors = "none"))]
pub(crate) mod pair;
#[cfg(vectors = "simd128")]
pub(crate) mod simd128;

use claimeven_core::bits::Counts;
use portable_atomic::{AtomicU64, AtomicU128, Ordering};

pub use accumulator::BLOCK;
pub(crate) use accumulator::{Accumulator, Row};

/// What the tables and the networks ask of a vector of 64-bit lanes, beside arithmetic.
pub(crate) trait Lanes: Counts + Accumulator {
    /// Reads the first `LANES` words while other threads may be writing them.
    fn load_relaxed(words: &[AtomicU64]) -> Self;

    /// A relaxed load of 128 bits. This default finds out at run time which instruction it may use.
    #[inline(always)]
    fn load_wide(word: &AtomicU128) -> u128 {
        word.load(Ordering::Relaxed)
    }

    #[inline(always)]
    fn store_wide(word: &AtomicU128, value: u128) {
        word.store(value, Ordering::Relaxed);
    }

    /// Writes `base` plus the place of each set bit to `list`, which has room for 64, and returns how many there are.
    #[inline(always)]
    fn list_bits(mut word: u64, base: u16, list: &mut [u16]) -> usize {
        let count = word.count_ones() as usize;
        // Going eight at a time, whether needed or not, avoids mispredicted branches.
        for eight in list[..64].chunks_exact_mut(8).take(count.div_ceil(8).max(1)) {
            for item in eight {
                *item = base + word.trailing_zeros() as u16;
                word &= word.wrapping_sub(1);
            }
        }
        count
    }
}

impl Lanes for u64 {
    #[inline(always)]
    fn load_relaxed(words: &[AtomicU64]) -> Self {
        words[0].load(Ordering::Relaxed)
    }
}

/// Implements the bitwise operators for a vector type from its three binary intrinsics.
#[cfg(not(vectors = "none"))]
macro_rules! bit_operators {
    ($vector:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {
        $(impl std::ops::$operator for $vector {
            type Output = Self;
            #[inline(always)]
            #[allow(unused_unsafe, reason = "WebAssembly's intrinsics are safe")]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the vector types are only used after their instructions were detected.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*
        impl std::ops::Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}
#[cfg(not(vectors = "none"))]
use bit_operators;

/// The byte shuffle that reverses each 64-bit lane. Shuffles index within 128 bits.
#[cfg(vectors = "avx")]
const REVERSED: [u64; 8] = {
    let (even, odd) = (0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
    [even, odd, even, odd, even, odd, even, odd]
};
