//! The accumulator of a small network, as in NNUE (Yu Nasu, 2018): each active input adds its row of 8-bit weights
//! to the 16-bit hidden units.
#![allow(unsafe_code)]

#[cfg(vectors = "avx")]
use std::arch::x86_64::*;

#[cfg(vectors = "avx")]
use super::{avx2::Avx2, avx512::Avx512};

/// The number of units that are computed together.
pub const BLOCK: usize = 64;

/// One weight for each unit of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub [i8; BLOCK]);

/// An instruction set's way to hold a block of units. Every one gives the same numbers.
pub(crate) trait Accumulator {
    type Block: Copy;

    fn zeros() -> Self::Block;
    /// Wrapping addition.
    fn add_row(block: Self::Block, row: &Row) -> Self::Block;
    /// Raises negative units to zero.
    fn rectify(block: Self::Block) -> Self::Block;
    fn dot(block: Self::Block, row: &Row) -> i32;
}

impl Accumulator for u64 {
    type Block = [i16; BLOCK];

    #[inline(always)]
    fn zeros() -> Self::Block {
        [0; BLOCK]
    }

    #[inline(always)]
    fn add_row(mut block: Self::Block, row: &Row) -> Self::Block {
        for (unit, &weight) in block.iter_mut().zip(&row.0) {
            *unit = unit.wrapping_add(weight.into());
        }
        block
    }

    #[inline(always)]
    fn rectify(block: Self::Block) -> Self::Block {
        block.map(|unit| unit.max(0))
    }

    #[inline(always)]
    fn dot(block: Self::Block, row: &Row) -> i32 {
        block.iter().zip(&row.0).map(|(&unit, &weight)| i32::from(unit) * i32::from(weight)).sum()
    }
}

#[cfg(vectors = "avx")]
macro_rules! accumulator {
    ($vector:ty, [$register:ty; $parts:literal], $zero:ident, $load:ident, $widen:ident, $add:ident, $max:ident,
     $multiply:ident, $add_sums:ident, $total:ident) => {
        impl Accumulator for $vector {
            type Block = [$register; $parts];

            #[inline(always)]
            fn zeros() -> Self::Block {
                // SAFETY: the instructions were detected.
                [unsafe { $zero() }; $parts]
            }

            #[inline(always)]
            fn add_row(mut block: Self::Block, row: &Row) -> Self::Block {
                for (part, weights) in block.iter_mut().zip(row.0.chunks_exact(BLOCK / $parts)) {
                    // SAFETY: the instructions were detected, and a chunk is what one load reads.
                    *part = unsafe { $add(*part, $widen($load(weights.as_ptr().cast()))) };
                }
                block
            }

            #[inline(always)]
            fn rectify(mut block: Self::Block) -> Self::Block {
                for part in &mut block {
                    // SAFETY: the instructions were detected.
                    *part = unsafe { $max(*part, $zero()) };
                }
                block
            }

            #[inline(always)]
            fn dot(block: Self::Block, row: &Row) -> i32 {
                // SAFETY: the instructions were detected, and a chunk is what one load reads.
                unsafe {
                    let mut sums = $zero();
                    for (part, weights) in block.into_iter().zip(row.0.chunks_exact(BLOCK / $parts)) {
                        sums = $add_sums(sums, $multiply(part, $widen($load(weights.as_ptr().cast()))));
                    }
                    $total(sums)
                }
            }
        }
    };
}

#[cfg(vectors = "avx")]
accumulator!(
    Avx512,
    [__m512i; 2],
    _mm512_setzero_si512,
    _mm256_loadu_si256,
    _mm512_cvtepi8_epi16,
    _mm512_add_epi16,
    _mm512_max_epi16,
    _mm512_madd_epi16,
    _mm512_add_epi32,
    _mm512_reduce_add_epi32
);
#[cfg(vectors = "avx")]
accumulator!(
    Avx2,
    [__m256i; 4],
    _mm256_setzero_si256,
    _mm_loadu_si128,
    _mm256_cvtepi8_epi16,
    _mm256_add_epi16,
    _mm256_max_epi16,
    _mm256_madd_epi16,
    _mm256_add_epi32,
    total_of_eight
);

#[cfg(vectors = "avx")]
#[inline]
#[target_feature(enable = "avx2")]
fn total_of_eight(sums: __m256i) -> i32 {
    let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}
