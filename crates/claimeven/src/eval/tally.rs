//! Each heuristic lists what it sees once. A search adds the list up, and an explanation writes it down.

/// 0 for the mover and 1 for the opponent.
pub(super) type Side = usize;

pub(super) trait Tally {
    /// `side` has `count` of what weight number `weight` is for, on the cells or pits that are the bits of `places`.
    fn add(&mut self, weight: usize, side: Side, count: u32, places: u128);

    /// `side` has a row of `length` cells that lie `step` bits apart, from each of `starts`.
    fn add_runs(&mut self, weight: usize, side: Side, starts: u128, step: u32, length: u32) {
        if starts != 0 {
            let places = (0..length).fold(0, |places, index| places | starts.unbounded_shl(index * step));
            self.add(weight, side, starts.count_ones(), places);
        }
    }
}

/// Own minus opponent's.
pub(super) struct Sum<'a> {
    pub weights: &'a [i64],
    pub total: i64,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, weight: usize, side: Side, count: u32, _: u128) {
        self.total += [1, -1][side] * self.weights[weight] * i64::from(count);
    }
}

/// The count and the places of each weight, for each side.
pub(super) struct Ledger(pub Vec<[(u32, u128); 2]>);

impl Tally for Ledger {
    fn add(&mut self, weight: usize, side: Side, count: u32, places: u128) {
        let entry = &mut self.0[weight][side];
        *entry = (entry.0 + count, entry.1 | places);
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
