//! A board of columns or pegs, as sets of cells.

use claimeven_core::bits::{Bits, Word};
use claimeven_core::games::connect4::Connect4;
use claimeven_core::games::score4::DIRECTIONS;

/// Columns and their lines. A column has a bit for each row from the bottom up, and then a sentinel bit that stays
/// clear.
pub(crate) struct Frame {
    pub rows: u32,
    pub columns: Vec<u128>,
    pub board: u128,
    bottom: u128,
    /// The top row, and every second row below it.
    pub upper: u128,
    pub lines: Vec<u128>,
    /// The cells below each line.
    pub beneath: Vec<u128>,
    /// Whether the columns are the pegs of the 3D game.
    pub is_cube: bool,
}

/// The score of a win that leaves this many cells empty, if there can be one.
pub(crate) fn win_leaving(empty: i32) -> i32 {
    (empty + 2).max(0) / 2
}

/// Each cell on its own, lowest first.
pub(crate) fn cells_of(mut cells: u128) -> impl Iterator<Item = u128> + Clone {
    std::iter::from_fn(move || {
        let cell = cells.lowest();
        cells ^= cell;
        (cell != 0).then_some(cell)
    })
}

/// Every set of two of `cells`.
pub(crate) fn pairs_of(cells: u128) -> impl Iterator<Item = u128> {
    cells_of(cells).flat_map(move |one| cells_of(cells & (one - 1)).map(move |other| one | other))
}

impl Frame {
    pub fn grid(game: &Connect4) -> Self {
        let (geometry, size) = (&game.geometry, game.size());
        let lines = (0..4).flat_map(|direction| {
            cells_of(geometry.starts(geometry.board, direction)).map(move |start| geometry.spread(start, direction))
        });
        Self::new(size.columns, size.rows, lines.collect())
    }

    pub fn cube() -> Self {
        let lines = DIRECTIONS.iter().flat_map(|&(step, starts)| {
            cells_of(starts.into()).map(move |start| Self::by_peg((0..4).map(|n| (start as u64) << (n * step)).sum()))
        });
        Self { is_cube: true, ..Self::new(16, 4, lines.collect()) }
    }

    /// Converts cells from the 3D game's layout, level by level, to this one, peg by peg.
    pub fn by_peg(cells: u64) -> u128 {
        (0..64).filter(|cell| cells >> cell & 1 == 1).map(|cell| 1 << (cell % 16 * 5 + cell / 16)).sum()
    }

    fn new(columns: u32, rows: u32, lines: Vec<u128>) -> Self {
        let bottom: u128 = (0..columns).map(|column| 1 << (column * (rows + 1))).sum();
        let columns: Vec<u128> = cells_of(bottom).map(|cell| (cell << rows) - cell).collect();
        let upper = (0..rows).rev().step_by(2).map(|row| bottom << row).sum();
        let board = columns.iter().sum();
        let mut frame = Self { rows, board, columns, bottom, upper, lines, beneath: Vec::new(), is_cube: false };
        frame.beneath = frame.lines.iter().map(|&line| frame.below(line)).collect();
        frame
    }

    pub fn playable(&self, empty: u128) -> u128 {
        ((self.board ^ empty) + self.bottom) & self.board
    }

    /// Those of the `empty` cells that would complete a line of `discs`.
    pub fn threats(&self, discs: u128, empty: u128) -> u128 {
        let lacking = self.lines.iter().map(|line| line & !discs);
        lacking.filter(|cells| !cells.several()).fold(0, |all, cell| all | cell) & empty
    }

    /// The cell in a column and a row.
    pub fn cell(&self, [column, row]: [u32; 2]) -> u128 {
        1 << (column * (self.rows + 1) + row)
    }

    /// The column and the row of the first of `cells`.
    pub fn place(&self, cells: u128) -> [u32; 2] {
        [self.column_of(cells), cells.trailing_zeros() % (self.rows + 1)]
    }

    /// The column of the first of `cells`.
    pub fn column_of(&self, cells: u128) -> u32 {
        cells.trailing_zeros() / (self.rows + 1)
    }

    /// All the cells of each column that holds one of `cells`.
    pub fn columns_with(&self, cells: u128) -> u128 {
        cells_of(cells).fold(0, |all, cell| all | self.columns[self.column_of(cell) as usize])
    }

    /// The cells that lie below one of `cells`, in its column.
    pub fn below(&self, cells: u128) -> u128 {
        cells_of(cells).fold(0, |all, cell| all | (cell - 1) & self.columns_with(cell))
    }

    /// The cells that lie above one of `cells`, in its column.
    pub fn above(&self, cells: u128) -> u128 {
        cells_of(cells).fold(0, |all, cell| all | !(cell | (cell - 1)) & self.columns_with(cell))
    }

    /// With the columns in the opposite order.
    pub fn reversed(&self, cells: u128) -> u128 {
        let (stride, first) = (self.rows + 1, self.columns[0]);
        (0..self.columns.len() as u32)
            .fold(0, |all, column| all.unbounded_shl(stride) | (cells >> (column * stride) & first))
    }
}
