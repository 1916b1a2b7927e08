//! A bucket of a transposition table: one cache line of atomic words.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::Relaxed;

use claimeven_core::bits::Word;
use portable_atomic::{AtomicU64, AtomicU128};

use crate::platform::memory::Zeroed;
use crate::solver::simd::Lanes;

/// One cache line. A table keeps either eight entries of 64 bits in it or four of 128, and its atomic loads and stores all
/// have that one width. Only the vector scan reads wide entries as 64-bit halves. That may see a torn entry, so it merely
/// suggests a slot, which is then read whole.
#[repr(C, align(64))]
pub(crate) struct Bucket([AtomicU64; 8]);

// SAFETY: an atomic integer has the layout of the integer.
unsafe impl Zeroed for Bucket {}

impl Bucket {
    /// Copies a bucket while no other thread uses either of the two.
    #[cfg(feature = "unstable-training")]
    pub fn copy_from(&self, other: &Self) {
        self.0.iter().zip(&other.0).for_each(|(word, source)| word.store(source.load(Relaxed), Relaxed));
    }

    /// Bit `i` is set if word `i` differs from `wanted` in more than the `ignored` low bits. The read is not atomic as
    /// a whole.
    #[inline(always)]
    fn differences<C: Lanes>(&self, wanted: u64, ignored: u32) -> u32 {
        let mut found = 0;
        for first in (0..8).step_by(C::LANES) {
            found |= (C::load_relaxed(&self.0[first..]) ^ C::splat(wanted)).down(ignored).nonzero() << first;
        }
        found
    }
}

/// A word that a bucket can hold.
pub trait Slot: Word {
    type Atomic: 'static;

    fn slots(bucket: &Bucket) -> &[Self::Atomic];
    fn read<C: Lanes>(slot: &Self::Atomic) -> Self;
    fn write<C: Lanes>(slot: &Self::Atomic, word: Self);
    /// The index of a slot that matched `tag` but for the `ignored` low bits, or any index if none did.
    fn scan<C: Lanes>(bucket: &Bucket, tag: Self, ignored: u32) -> usize;
}

impl Slot for u64 {
    type Atomic = AtomicU64;

    #[inline(always)]
    fn slots(bucket: &Bucket) -> &[AtomicU64] {
        &bucket.0
    }

    #[inline(always)]
    fn read<C: Lanes>(slot: &AtomicU64) -> u64 {
        slot.load(Relaxed)
    }

    #[inline(always)]
    fn write<C: Lanes>(slot: &AtomicU64, word: u64) {
        slot.store(word, Relaxed);
    }

    #[inline(always)]
    fn scan<C: Lanes>(bucket: &Bucket, tag: u64, ignored: u32) -> usize {
        bucket.differences::<C>(tag, ignored).trailing_ones() as usize % 8
    }
}

impl Slot for u128 {
    type Atomic = AtomicU128;

    #[inline(always)]
    fn slots(bucket: &Bucket) -> &[AtomicU128] {
        // SAFETY: the sizes agree, the bucket is aligned for either, and every bit pattern is a valid atomic.
        unsafe { &*std::ptr::from_ref(bucket).cast::<[AtomicU128; 4]>() }
    }

    #[inline(always)]
    fn read<C: Lanes>(slot: &AtomicU128) -> u128 {
        C::load_wide(slot)
    }

    #[inline(always)]
    fn write<C: Lanes>(slot: &AtomicU128, word: u128) {
        C::store_wide(slot, word);
    }

    #[inline(always)]
    fn scan<C: Lanes>(bucket: &Bucket, tag: u128, ignored: u32) -> usize {
        if C::LANES > 1 {
            // Vectors exist on little-endian machines only, so the even words are the low halves.
            let low = bucket.differences::<C>(tag as u64, ignored);
            let high = bucket.differences::<C>((tag >> 64) as u64, 0);
            return (low | high >> 1 | 0xaa).trailing_ones() as usize / 2 % 4;
        }
        Self::slots(bucket).iter().position(|slot| (Self::read::<C>(slot) ^ tag) >> ignored == 0).unwrap_or(0)
    }
}
