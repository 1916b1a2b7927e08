//! The board as the static rules of a certificate see it.

use claimeven_core::bits::Bits;

/// Columns and their lines. A column has a bit for each row from the bottom up, and then one that stays clear.
pub(super) struct Frame {
    pub rows: u32,
    pub columns: Vec<u128>,
    pub board: u128,
    bottom: u128,
    /// The top row, and every second row below it.
    pub upper: u128,
    pub lines: Vec<u128>,
    /// The cells below each line.
    pub beneath: Vec<u128>,
}

/// The score of a win that leaves this many cells empty, if there can be one.
pub(super) fn win_leaving(empty: i32) -> i32 {
    (empty + 2).max(0) / 2
}

/// Each cell on its own, lowest first.
pub(super) fn cells_of(mut cells: u128) -> impl Iterator<Item = u128> + Clone {
    std::iter::from_fn(move || {
        let cell = cells.lowest();
        cells ^= cell;
        (cell != 0).then_some(cell)
    })
}

impl Frame {
    pub fn new(columns: u32, rows: u32, lines: Vec<u128>) -> Self {
        let bottom: u128 = (0..columns).map(|column| 1 << (column * (rows + 1))).sum();
        let columns: Vec<u128> = cells_of(bottom).map(|cell| (cell << rows) - cell).collect();
        let upper = (0..rows).rev().step_by(2).map(|row| bottom << row).sum();
        let below = |cell: u128| (cell - 1) & columns[(cell.ilog2() / (rows + 1)) as usize];
        let beneath = lines.iter().map(|&line| cells_of(line).fold(0, |all, cell| all | below(cell))).collect();
        Self { rows, board: columns.iter().sum(), columns, bottom, upper, lines, beneath }
    }

    pub fn playable(&self, empty: u128) -> u128 {
        ((self.board ^ empty) + self.bottom) & self.board
    }

    /// The column of the lowest of `cells`.
    pub fn column_of(&self, cells: u128) -> u32 {
        cells.trailing_zeros() / (self.rows + 1)
    }

    /// With the columns in the opposite order.
    pub fn reversed(&self, cells: u128) -> u128 {
        let (stride, first) = (self.rows + 1, self.columns[0]);
        (0..self.columns.len() as u32)
            .fold(0, |all, column| all.unbounded_shl(stride) | (cells >> (column * stride) & first))
    }

    /// The column that holds `cell`.
    pub fn column_with(&self, cell: u128) -> u128 {
        self.columns[self.column_of(cell) as usize]
    }
}
