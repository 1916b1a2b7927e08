//! The transposition table (Greenblatt, Eastlake and Crocker, 1967): what earlier visits showed about a position.
//!
//! Bounds are reused only at the depth that they were found at. A deeper result would often be better, but then a
//! value would depend on the order of the search, and the algorithms would no longer agree. Keys are whole positions.

use claimeven_core::game::{Code, Packed};

use super::window::{INFINITY, Range, Score, finite};

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 32;

/// What tells one position from another.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct TableKey {
    pub position: Packed,
    /// Whose turn it is and what he has banked, if a user's heuristic can see those. Otherwise 0.
    pub turn: u16,
}

#[derive(Clone, Copy, Default)]
pub(super) struct TableEntry {
    position: Packed,
    turn: u16,
    /// 0 in an empty slot, since leaves are not stored.
    depth: u16,
    lower: i32,
    upper: i32,
    best: u16,
    /// The logarithm of the nodes that it cost, plus 1. In a full bucket, the cheapest entry is replaced.
    work: u8,
    /// Whether the bounds rest on a heuristic value.
    pub is_guessed: bool,
}

impl TableEntry {
    pub fn new(key: TableKey, depth: u32, range: Range, best: Code, nodes: u64, is_guessed: bool) -> Self {
        let narrow = |end: Score| finite(end).map_or(end.signum() as i32 * i32::MAX, |end| end as i32);
        let (lower, upper, work) = (narrow(range.lower), narrow(range.upper), (nodes + 1).ilog2() as u8 + 1);
        let TableKey { position, turn } = key;
        Self { position, turn, depth: depth as u16, lower, upper, best: best as u16, work, is_guessed }
    }

    fn key(&self) -> TableKey {
        TableKey { position: self.position, turn: self.turn }
    }

    pub fn range(&self) -> Range {
        let wide = |end: i32| if end.abs() == i32::MAX { Score::from(end.signum()) * INFINITY } else { end.into() };
        Range { lower: wide(self.lower), upper: wide(self.upper) }
    }
}

type EntryBucket = [TableEntry; WAYS];

/// Starts small and grows, so that a short search does not pay for a large table.
pub(super) struct TranspositionTable {
    buckets: Vec<EntryBucket>,
    filled: usize,
    most_buckets: usize,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Self {
        // While it doubles, the old buckets and the new exist together, and both must fit.
        let most_buckets = (bytes / 3 * 2 / size_of::<EntryBucket>()).max(1);
        Self { buckets: vec![EntryBucket::default(); FIRST_BUCKETS.min(most_buckets)], filled: 0, most_buckets }
    }

    fn index(&self, key: Packed) -> usize {
        let words = [key[0] as u64, (key[0] >> 64) as u64, key[1] as u64, (key[1] >> 64) as u64];
        let mix = |hash: u64, word: u64| (hash ^ hash >> 32 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(words.into_iter().fold(0, mix)) * self.buckets.len() as u128) >> 64) as usize
    }

    /// The entry for this very depth, and the best move of the deepest search of the position.
    pub fn find(&self, key: TableKey, depth: u32) -> (Option<&TableEntry>, Option<Code>) {
        let bucket = &self.buckets[self.index(key.position)];
        let entries = || bucket.iter().filter(move |entry| entry.depth > 0 && entry.key() == key);
        let same = entries().find(|entry| u32::from(entry.depth) == depth);
        (same, same.or_else(|| entries().max_by_key(|entry| entry.depth)).map(|entry| entry.best.into()))
    }

    pub fn store(&mut self, new: TableEntry) {
        if 2 * self.filled > WAYS * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        self.place(new);
    }

    fn place(&mut self, new: TableEntry) {
        let index = self.index(new.position);
        let bucket = &mut self.buckets[index];
        if let Some(old) = bucket.iter_mut().find(|old| old.depth == new.depth && old.key() == new.key()) {
            // When every move failed low, none of them was shown to be the best.
            let best = if new.lower > old.lower { new.best } else { old.best };
            let (lower, upper) = (old.lower.max(new.lower), old.upper.min(new.upper));
            let (work, is_guessed) = (old.work.max(new.work), old.is_guessed || new.is_guessed);
            *old = TableEntry { lower, upper, best, work, is_guessed, ..new };
        } else if let Some(cheapest) = bucket.iter_mut().min_by_key(|old| old.work) {
            self.filled += usize::from(cheapest.depth == 0);
            *cheapest = new;
        }
    }

    fn grow(&mut self) {
        // The last step goes straight to the limit, so that every step at least doubles the size.
        let doubled = 2 * self.buckets.len();
        let count = if 2 * doubled > self.most_buckets { self.most_buckets } else { doubled };
        let old = std::mem::replace(&mut self.buckets, vec![EntryBucket::default(); count]);
        self.filled = 0;
        old.iter().flatten().filter(|entry| entry.depth > 0).for_each(|&entry| self.place(entry));
    }
}
