//! Each heuristic is written once, as a function that reports its features to a [`Tally`]. For a search the tally is a
//! [`Sum`], and for an explanation it is a [`Ledger`].

use std::collections::BTreeMap;

/// 0 for the mover and 1 for the opponent.
pub(super) type Side = usize;

pub(super) trait Tally {
    /// Reports that `side` has `count` of the feature with the index `weight`, on the cells or pits in the mask
    /// `places`.
    fn add(&mut self, weight: usize, side: Side, count: u32, places: u128);

    /// Reports that `side` has a run from each of `starts`, of `length` cells that lie `step` bits apart.
    fn add_runs(&mut self, weight: usize, side: Side, starts: u128, step: u32, length: u32);
}

/// The mover's weighted features, less the opponent's.
pub(super) struct Sum<'a> {
    pub weights: &'a [i64],
    pub total: i64,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, weight: usize, side: Side, count: u32, _: u128) {
        self.total += [1, -1][side] * self.weights[weight] * i64::from(count);
    }

    #[inline(always)]
    fn add_runs(&mut self, weight: usize, side: Side, starts: u128, _: u32, _: u32) {
        if starts != 0 {
            self.add(weight, side, starts.count_ones(), starts);
        }
    }
}

/// One side's instances of one feature.
#[derive(Clone, Default)]
pub(super) struct LedgerEntry {
    /// Every cell or pit that is part of it.
    pub places: u128,
    /// How many are counted at each place. A run or a line is counted at the first of its cells.
    pub counts: BTreeMap<u32, u32>,
}

/// An entry for each weight and side.
pub(super) struct Ledger(pub Vec<[LedgerEntry; 2]>);

impl Tally for Ledger {
    fn add(&mut self, weight: usize, side: Side, count: u32, places: u128) {
        let entry = &mut self.0[weight][side];
        entry.places |= places;
        *entry.counts.entry(places.trailing_zeros()).or_default() += count;
    }

    fn add_runs(&mut self, weight: usize, side: Side, starts: u128, step: u32, length: u32) {
        for start in ones(starts) {
            self.add(weight, side, 1, (0..length).fold(0, |places, index| places | 1 << (start + index * step)));
        }
    }
}

/// The number of each set bit, from the lowest.
pub(super) fn ones(mut bits: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}
