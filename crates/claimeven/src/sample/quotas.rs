//! How many positions are still wanted at each ply and of each outcome, and when to stop looking for them.

use claimeven_core::Outcome;

use super::Request;

/// A ply is given up after this many games in a row that brought nothing.
const PATIENCE: u32 = 3000;
/// A position that could not be proven in time counts as this many such games.
const UNPROVEN_COST: u32 = 300;

#[derive(Clone, Debug)]
pub(super) struct Quotas {
    first_ply: u32,
    /// The positions still wanted, by ply and then by outcome. If the request does not divide them by one of those,
    /// that dimension has a single entry.
    wanted: Vec<Vec<u64>>,
    /// For each ply, the games in a row that brought nothing.
    misses: Vec<u32>,
}

impl Quotas {
    pub fn new(request: &Request) -> Self {
        let plies = request.plies.clone().count();
        let rows = parts(request.count, &vec![1; if request.even_plies { plies } else { 1 }]);
        let row = |count| request.outcomes.map_or(vec![count], |shares| parts(count, &shares));
        Self { first_ply: *request.plies.start(), wanted: rows.into_iter().map(row).collect(), misses: vec![0; plies] }
    }

    pub fn missing(&self) -> u64 {
        self.wanted.iter().flatten().sum()
    }

    /// The plies at which it is still worth looking.
    pub fn open_plies(&self) -> Vec<u32> {
        let is_open =
            |&(ply, &misses): &(u32, &u32)| misses < PATIENCE && self.wanted[self.row(ply)].iter().any(|&it| it > 0);
        (self.first_ply..).zip(&self.misses).filter(is_open).map(|(ply, _)| ply).collect()
    }

    pub fn is_over(&self) -> bool {
        self.open_plies().is_empty()
    }

    pub fn has_room(&self, ply: u32, outcome: Outcome) -> bool {
        self.wanted[self.row(ply)][self.column(outcome)] > 0
    }

    pub fn take(&mut self, ply: u32, outcome: Outcome) {
        let (row, column) = (self.row(ply), self.column(outcome));
        self.wanted[row][column] -= 1;
        self.misses[(ply - self.first_ply) as usize] = 0;
    }

    pub fn miss(&mut self, ply: u32) {
        self.misses[(ply - self.first_ply) as usize] += 1;
    }

    pub fn miss_unproven(&mut self, ply: u32) {
        self.misses[(ply - self.first_ply) as usize] += UNPROVEN_COST;
    }

    fn row(&self, ply: u32) -> usize {
        (ply - self.first_ply) as usize % self.wanted.len()
    }

    fn column(&self, outcome: Outcome) -> usize {
        outcome.reversed() as usize % self.wanted[0].len()
    }
}

/// `count` in whole parts that follow `shares` as nearly as they can.
fn parts(count: u64, shares: &[u64]) -> Vec<u64> {
    let total: u128 = shares.iter().map(|&share| u128::from(share)).sum();
    let (mut share_so_far, mut given) = (0, 0);
    let part = |&share: &u64| {
        share_so_far += u128::from(share);
        let due = (count as f64 * (share_so_far as f64 / total as f64)).round() as u64;
        let due = if share_so_far == total { count } else { due.min(count) };
        due - std::mem::replace(&mut given, due)
    };
    shares.iter().map(part).collect()
}
