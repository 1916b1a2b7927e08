//! The transposition table: exact keys, one cache line a bucket, shared between threads without locks.
//!
//! An entry is one word, always read and written whole, so no race can tear it:
//!
//! ```text
//! | low bits of the key | score + 64 (7) | is upper bound | is lower bound | work (4) |
//! ```
//!
//! The key's top bits are not stored, yet no two keys can be confused. A key of `k` bits is multiplied by an odd
//! number modulo `2^k`, and the bucket is the product's place in that range. Two keys with the same `s` stored bits
//! differ by a multiple of `2^s`, and so do their products. With at least `2^(k - s)` buckets, that is a bucket apart.

use std::io;

use super::bucket::{Bucket, Slot};
use crate::exchange::Lemma;
use crate::platform::memory::{Pages, prefetch};
use crate::solver::simd::Lanes;

const DATA_BITS: u32 = 13;
const WORK: u32 = 15;
const LOWER: u32 = 1 << 4;
const UPPER: u32 = 1 << 5;
const SCORE_SHIFT: u32 = 6;
/// Beyond every score that is stored.
pub(crate) const INFINITE: i32 = 64;

const MULTIPLIER: u128 = 0xd1b5_4a32_d192_ed03_9e37_79b9_7f4a_7c15;

/// What is known of a position's score.
#[derive(Clone, Copy)]
pub(crate) struct TableEntry(u32);

impl TableEntry {
    #[inline(always)]
    fn score(self) -> i32 {
        (self.0 >> SCORE_SHIFT & 127) as i32 - INFINITE
    }

    #[inline(always)]
    pub fn lower(self) -> i32 {
        if self.0 & LOWER != 0 { self.score() } else { -INFINITE }
    }

    #[inline(always)]
    pub fn upper(self) -> i32 {
        if self.0 & UPPER != 0 { self.score() } else { INFINITE }
    }

    /// A bound that settles whether the score is at least `target`.
    #[inline(always)]
    pub fn answer(self, target: i32) -> Option<i32> {
        (self.lower() >= target || self.upper() < target).then_some(self.score())
    }
}

pub struct Table<W> {
    memory: Pages<Bucket>,
    /// How many buckets are in use. The rest of `memory` is untouched, and costs nothing.
    buckets: usize,
    multiplier: W,
    key_bits: u32,
    /// While the table grows: its old number of buckets, and how many of those still have to be moved.
    growth: Option<(usize, usize)>,
}

impl<W: Slot> Table<W> {
    /// The least size, in bytes, at which keys of `key_bits` stay exact.
    pub fn least_bytes(key_bits: u32) -> usize {
        size_of::<Bucket>() << key_bits.saturating_sub(W::BITS - DATA_BITS)
    }

    /// A table of `bytes` that may grow to `limit`.
    pub fn new(key_bits: u32, bytes: usize, limit: usize) -> io::Result<Self> {
        assert!(Self::least_bytes(key_bits) <= bytes && bytes <= limit);
        Ok(Self {
            memory: Pages::new(limit / size_of::<Bucket>())?,
            buckets: bytes / size_of::<Bucket>(),
            multiplier: W::narrow(MULTIPLIER).shift_left(W::BITS - key_bits),
            key_bits,
            growth: None,
        })
    }

    pub fn view(&self) -> TableView<'_, W> {
        TableView { buckets: &self.memory.all()[..self.buckets], multiplier: self.multiplier }
    }

    /// How many entries fit.
    pub fn capacity(&self) -> u64 {
        self.buckets as u64 * (size_of::<Bucket>() / size_of::<W>()) as u64
    }

    pub fn can_grow(&self) -> bool {
        self.buckets < self.memory.all().len()
    }

    /// Makes this table a copy of one of the same size.
    #[cfg(feature = "unstable-training")]
    pub fn copy_from(&mut self, other: &Self) {
        for (bucket, source) in self.view().buckets.iter().zip(other.view().buckets) {
            bucket.copy_from(source);
        }
    }

    #[cfg(feature = "unstable-training")]
    pub fn clear(&self) {
        for slot in self.view().buckets.iter().flat_map(W::slots) {
            W::write::<u64>(slot, W::ZERO);
        }
    }

    /// Doubles the table in place, up to its limit, keeping the entries. Each call does a little, so that a limit can
    /// interrupt the work. Until one returns true, the table must not be searched.
    pub fn grow(&mut self) -> bool {
        const STEP: usize = 4096;
        let (old, left) = self.growth.unwrap_or((self.buckets, self.buckets));
        if self.growth.is_none() {
            self.buckets = (old * 2).min(self.memory.all().len());
            self.memory.prefer_huge_pages(0);
        }
        let remaining = left.saturating_sub(STEP);
        self.growth = (remaining > 0).then_some((old, remaining));
        let view = self.view();
        // An entry only ever moves to the same bucket or a later one, so going from the last bucket down meets it once.
        for index in (remaining..left).rev() {
            let first_hash = first_hash(index, old);
            let mut entries = [W::ZERO; 8];
            for (entry, slot) in entries.iter_mut().zip(W::slots(&view.buckets[index])) {
                *entry = W::read::<u64>(slot);
                W::write::<u64>(slot, W::ZERO);
            }
            for entry in entries.into_iter().filter(|entry| entry.any()) {
                let slots = W::slots(view.bucket(self.whole_hash(entry, first_hash)));
                if let Some(free) = slots.iter().find(|slot| !W::read::<u64>(slot).any()) {
                    W::write::<u64>(free, entry);
                }
            }
        }
        remaining == 0
    }

    /// The hash of a stored `entry`. Its stored key bits give all but the top bits, which follow from `first_hash`, the
    /// least hash of its bucket.
    fn whole_hash(&self, entry: W, first_hash: u64) -> u64 {
        let missing_bits = self.key_bits.saturating_sub(W::BITS - DATA_BITS);
        let partial = self.view().hash(entry.down(DATA_BITS));
        first_hash + (partial.wrapping_sub(first_hash) & (u64::MAX >> missing_bits))
    }

    /// What `Place::store` would record at `place`, which is in this table, in a form for any other.
    pub fn export(&self, place: Place<'_, W>, score: i32, is_lower: bool, nodes: u64) -> Lemma {
        let offset = std::ptr::from_ref(place.bucket).addr() - self.memory.all().as_ptr().addr();
        let hash = self.whole_hash(place.tag, first_hash(offset / size_of::<Bucket>(), self.buckets));
        Lemma(hash, place.tag.widen() | u128::from(bound_bits(score, is_lower) | work_bits(nodes)))
    }

    pub fn import(&self, Lemma(hash, entry): Lemma) {
        let (tag, data) = (W::narrow(entry).down(DATA_BITS).up(DATA_BITS), entry as u32);
        let place = Place { bucket: self.view().bucket(hash), tag };
        place.store::<u64>(TableEntry(data).score(), data & LOWER != 0, (1 << (data & WORK)) - 1);
    }
}

/// The least hash that falls in the bucket `index` of so many `buckets`.
fn first_hash(index: usize, buckets: usize) -> u64 {
    ((index as u128) << 64).div_ceil(buckets as u128) as u64
}

#[inline(always)]
fn bound_bits(score: i32, is_lower: bool) -> u32 {
    ((score + INFINITE) as u32) << SCORE_SHIFT | if is_lower { LOWER } else { UPPER }
}

#[inline(always)]
fn work_bits(nodes: u64) -> u32 {
    (u64::BITS - nodes.leading_zeros()).min(WORK)
}

/// A table at a fixed size.
#[derive(Clone, Copy)]
pub struct TableView<'a, W> {
    buckets: &'a [Bucket],
    multiplier: W,
}

impl<'a, W: Slot> TableView<'a, W> {
    #[inline(always)]
    fn hash(&self, key: W) -> u64 {
        key.product(self.multiplier).shift_right(W::BITS - 64).low()
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &'a Bucket {
        let count = self.buckets.len() as u64;
        // Both are the top half of the product. WebAssembly has no instruction for it, and no more than 2^32 buckets.
        let index = if usize::BITS == 32 {
            ((hash >> 32) * count + ((u64::from(hash as u32) * count) >> 32)) >> 32
        } else {
            ((u128::from(hash) * u128::from(count)) >> 64) as u64
        };
        &self.buckets[index as usize]
    }

    #[inline(always)]
    pub fn place(&self, key: W) -> Place<'a, W> {
        Place { bucket: self.bucket(self.hash(key)), tag: key.up(DATA_BITS) }
    }
}

/// Where one key lives.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a, W> {
    bucket: &'a Bucket,
    tag: W,
}

impl<W: Slot> Place<'_, W> {
    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.bucket);
    }

    /// The slot that holds the key, if any, and its entry.
    #[inline(always)]
    fn find<C: Lanes>(self) -> (usize, Option<u32>) {
        // The scan is only a hint: another thread may be writing. The entry that counts is the one read after it.
        let index = W::scan::<C>(self.bucket, self.tag, DATA_BITS);
        let entry = W::read::<C>(&W::slots(self.bucket)[index]) ^ self.tag;
        (index, if entry.down(DATA_BITS).any() { None } else { Some(entry.low() as u32) })
    }

    #[inline(always)]
    pub fn probe<C: Lanes>(self) -> TableEntry {
        TableEntry(self.find::<C>().1.unwrap_or(0))
    }

    /// Records a bound that took `nodes` to prove, in place of the bucket's cheapest entry if the key is new.
    #[inline(always)]
    pub fn store<C: Lanes>(self, score: i32, is_lower: bool, nodes: u64) {
        let (mut data, mut work) = (bound_bits(score, is_lower), work_bits(nodes));
        let (mut index, old) = self.find::<C>();
        if let Some(old) = old {
            work = work.max(old & WORK);
            if old >> SCORE_SHIFT == data >> SCORE_SHIFT {
                data |= old & (LOWER | UPPER);
            }
        } else {
            let mut cheapest = u32::MAX;
            for (index, slot) in W::slots(self.bucket).iter().enumerate() {
                cheapest = cheapest.min((W::read::<C>(slot).low() as u32 & WORK) << 3 | index as u32);
            }
            index = cheapest as usize % W::slots(self.bucket).len();
        }
        W::write::<C>(&W::slots(self.bucket)[index], self.tag | W::narrow((data | work).into()));
    }

    /// A number that tells most places apart.
    #[inline(always)]
    pub fn fingerprint(self) -> u64 {
        (self.tag.low() ^ self.tag.shift_right(W::BITS / 2).low()).wrapping_mul(MULTIPLIER as u64)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Keys that differ only in the bits that an entry leaves out never share a bucket, at any size.
    fn check_exactness<W: Slot>(key_bits: u32) {
        let (mut random, stored_bits) = (ChaCha8Rng::seed_from_u64(3), W::BITS - DATA_BITS);
        let least = Table::<W>::least_bytes(key_bits);
        for bytes in [least, least + 64, least * 3 / 2, least * 2] {
            let table = Table::<W>::new(key_bits, bytes, bytes).unwrap();
            for _ in 0..20 {
                let low = random.random::<u128>() >> (128 - stored_bits);
                let place =
                    |top: u128| std::ptr::from_ref(table.view().place(W::narrow(top << stored_bits | low)).bucket);
                let buckets: std::collections::HashSet<_> = (0..1 << (key_bits - stored_bits)).map(place).collect();
                assert_eq!(buckets.len(), 1 << (key_bits - stored_bits));
            }
        }
    }

    #[test]
    fn keys_are_exact() {
        [52, 55, 64].into_iter().for_each(check_exactness::<u64>);
        [116, 128].into_iter().for_each(check_exactness::<u128>);
    }

    fn check_growth<W: Slot>(key_bits: u32) {
        let mut random = ChaCha8Rng::seed_from_u64(4);
        let bytes = Table::<W>::least_bytes(key_bits).max(4096) + 192;
        let mut table = Table::<W>::new(key_bits, bytes, bytes * 7).unwrap();
        let mut keys: Vec<_> =
            (0..table.capacity() / 2).map(|_| W::narrow(random.random::<u128>() >> (128 - key_bits))).collect();
        let score = |key: W| (key.low() % 100) as i32 - 50;
        keys.iter().for_each(|&key| table.view().place(key).store::<u64>(score(key), true, 1));
        keys.retain(|&key| table.view().place(key).probe::<u64>().lower() == score(key));
        while table.can_grow() {
            while !table.grow() {}
            let found: Vec<_> =
                keys.iter().map(|&key| (table.view().place(key).probe::<u64>().lower(), score(key))).collect();
            assert!(found.iter().all(|&(lower, score)| lower == score || lower == -INFINITE));
            assert!(found.iter().filter(|(lower, score)| lower == score).count() * 100 >= keys.len() * 98);
        }
    }

    #[test]
    fn growing_keeps_the_entries() {
        [30, 55, 64].into_iter().for_each(check_growth::<u64>);
        [70, 128].into_iter().for_each(check_growth::<u128>);
    }

    fn check_export<W: Slot>(key_bits: u32) {
        let (mut random, least) = (ChaCha8Rng::seed_from_u64(5), Table::<W>::least_bytes(key_bits));
        let [small, large] =
            [least + 192, least * 5 + 64].map(|bytes| Table::<W>::new(key_bits, bytes, bytes).unwrap());
        for (from, to) in [(&small, &large), (&large, &small)].repeat(500) {
            let key = W::narrow(random.random::<u128>() >> (128 - key_bits));
            let (score, is_lower) = (random.random_range(1 - INFINITE..INFINITE), random.random());
            to.import(from.export(from.view().place(key), score, is_lower, random.random()));
            let entry = to.view().place(key).probe::<u64>();
            assert_eq!((entry.lower(), entry.upper()), if is_lower { (score, INFINITE) } else { (-INFINITE, score) });
        }
    }

    #[test]
    fn an_entry_finds_its_key_in_a_table_of_another_size() {
        [30, 55, 64].into_iter().for_each(check_export::<u64>);
        [70, 128].into_iter().for_each(check_export::<u128>);
    }

    #[test]
    fn bounds_that_meet_are_both_kept() {
        let table = Table::<u64>::new(40, 64, 64).unwrap();
        let place = table.view().place(12345);
        place.store::<u64>(3, true, 1);
        assert_eq!((place.probe::<u64>().answer(3), place.probe::<u64>().answer(4)), (Some(3), None));
        place.store::<u64>(3, false, 1);
        assert_eq!((place.probe::<u64>().answer(3), place.probe::<u64>().answer(4)), (Some(3), Some(3)));
    }
}
