//! Where cells lie in a bitboard, and what a line is.
//!
//! Each column takes `stride` bits, bottom row first. Usually it has a spare *sentinel* bit on top, so that no shift
//! carries a line from one column into the next. A 4x3 board:
//!
//! ```text
//!  3  7 11 15   sentinel
//!  2  6 10 14
//!  1  5  9 13
//!  0  4  8 12   bottom
//! ```
//!
//! The sentinels are what push 8x8 and 9x7 past 64 bits, so the [`DENSE`] packing has none. There a shift does carry bits
//! into the next column, and a mask of the cells where a line can start removes them.

use super::{MAX_COLUMNS, MAX_CONNECT, Size};
use crate::bits::{Bits, Word};

/// How the columns are packed into a word. It is a number, since a const parameter cannot be an enum.
pub type Packing = u8;
/// A sentinel bit above each column. This suits any board and any length of line.
pub const SENTINELS: Packing = 0;
/// A byte for each column with its sentinel, and lines of four. Shifts are constants, and mirroring is a shuffle.
pub const BYTES: Packing = 1;
/// No sentinels, and lines of four.
pub const DENSE: Packing = 2;

/// The index of the vertical direction among a geometry's [directions](Geometry::directions).
pub const VERTICAL: usize = 0;

/// The masks of one board size.
#[derive(Clone, Debug)]
pub struct Geometry<W, const PACKING: Packing = SENTINELS> {
    pub size: Size,
    /// Whether the short formulas for lines of four apply.
    four: bool,
    pub bottom: W,
    pub board: W,
    /// The highest bit of each column: its sentinel, or else its top cell.
    pub cap: W,
    /// The cells of each column; zero past the last.
    pub column: [W; MAX_COLUMNS],
    /// Without sentinels: for each direction, the lowest bit of every line of four on the board.
    line_starts: [W; 4],
}

impl<W: Word, const PACKING: Packing> Geometry<W, PACKING> {
    pub fn new(size: Size) -> Self {
        let stride = Self::stride_of(size);
        assert!(size.columns * stride <= W::BITS && [true, size.fits_bytes(), size.fits_densely()][PACKING as usize]);
        let mut column = [W::ZERO; MAX_COLUMNS];
        let (mut bottom, mut board, mut line_starts) = (W::ZERO, W::ZERO, [W::ZERO; 4]);
        for index in 0..size.columns {
            let cells = W::narrow(((1 << size.rows) - 1) << (index * stride));
            (column[index as usize], bottom, board) = (cells, bottom | cells.lowest(), board | cells);
            let (low, high) = (cells & cells.down(3), cells & cells.up(3));
            let starts =
                if index + 4 <= size.columns { [low, cells, high, low] } else { [low, W::ZERO, W::ZERO, W::ZERO] };
            line_starts = std::array::from_fn(|direction| line_starts[direction] | starts[direction]);
        }
        let four = size.connect == 4 && size.columns >= 4 && stride <= 30;
        let cap = if PACKING == DENSE { bottom.up(size.rows - 1) } else { board.plus(bottom) };
        Self { size, four, bottom, board, cap, column, line_starts }
    }

    #[inline(always)]
    fn stride_of(size: Size) -> u32 {
        if PACKING == BYTES { 8 } else { size.rows + u32::from(PACKING == SENTINELS) }
    }

    #[inline(always)]
    pub fn stride(&self) -> u32 {
        Self::stride_of(self.size)
    }

    /// Whether lines are four long, and fit in every direction that matters.
    #[inline(always)]
    pub fn four(&self) -> bool {
        PACKING != SENTINELS || self.four
    }

    /// `cells` moved up a row. One that leaves the board is dropped, or lands on a sentinel.
    #[inline(always)]
    pub fn above<V: Bits<Word = W>>(&self, cells: V) -> V {
        if PACKING == DENSE { cells.up(1) & !V::splat(self.bottom) } else { cells.up(1) }
    }

    /// `cells` moved down a row, likewise.
    #[inline(always)]
    pub fn below<V: Bits<Word = W>>(&self, cells: V) -> V {
        if PACKING == DENSE { cells.down(1) & !V::splat(self.cap) } else { cells.down(1) }
    }

    /// `starts` without those whose line would leave the board. With sentinels there are none.
    #[inline(always)]
    fn on_board<V: Bits<Word = W>>(&self, starts: V, direction: usize) -> V {
        if PACKING == DENSE { starts & V::splat(self.line_starts[direction]) } else { starts }
    }

    /// The bit distance between neighbours in a line: vertical, horizontal and the two diagonals.
    #[inline(always)]
    pub fn directions(&self) -> [u32; 4] {
        let stride = self.stride();
        [1, stride, stride - 1, stride + 1]
    }

    #[inline(always)]
    fn fits(&self, direction: usize) -> bool {
        direction == 0 || self.size.columns >= self.size.connect
    }

    /// The cell that a disc would land on, in each column that has room.
    #[inline(always)]
    pub fn playable<V: Bits<Word = W>>(&self, occupied: V) -> V {
        if PACKING == DENSE {
            // A full column spills only onto the bottom cell of the next, which is in `bottom` anyway.
            return (occupied.up(1) | V::splat(self.bottom)) & (occupied ^ V::splat(self.board)) & V::splat(self.board);
        }
        occupied.plus(V::splat(self.bottom)) & V::splat(self.board)
    }

    /// The lowest bit of each line that lies wholly within `cells`, for one of the [`Self::directions`].
    #[inline(always)]
    pub fn starts<V: Bits<Word = W>>(&self, cells: V, direction: usize) -> V {
        let step = self.directions()[direction];
        if self.four() {
            let pairs = cells & cells.down(step);
            return self.on_board(pairs & pairs.down(2 * step), direction);
        }
        if !self.fits(direction) {
            return V::splat(W::ZERO);
        }
        let mut runs = cells;
        for _ in 1..self.size.connect {
            runs = cells & runs.far_down(step);
        }
        runs
    }

    /// Every cell of the lines that begin at `starts`.
    #[inline(always)]
    pub fn spread<V: Bits<Word = W>>(&self, starts: V, direction: usize) -> V {
        let step = self.directions()[direction];
        if self.four() {
            let pairs = starts | starts.up(step);
            return pairs | pairs.up(2 * step);
        }
        let mut cells = starts;
        if self.fits(direction) {
            for _ in 1..self.size.connect {
                cells = starts | cells.far_up(step);
            }
        }
        cells
    }

    /// Not zero if a line lies within `cells`.
    #[inline(always)]
    pub fn lines<V: Bits<Word = W>>(&self, cells: V) -> V {
        self.starts(cells, 0) | self.starts(cells, 1) | self.starts(cells, 2) | self.starts(cells, 3)
    }

    /// The cells among `empty` that would complete a line of `discs`, playable or not.
    #[inline(always)]
    pub fn threats<V: Bits<Word = W>>(&self, discs: V, empty: V) -> V {
        let directions = self.directions();
        if PACKING == DENSE {
            let mut found = self.on_board(discs & discs.down(1) & discs.down(2), 0).up(3);
            for (direction, step) in [(1, directions[1]), (2, directions[2]), (3, directions[3])] {
                // At each start of a line: whether its second cell is held, its first two, its last two, and so on.
                let (second, third, fourth) = (discs.down(step), discs.down(2 * step), discs.down(3 * step));
                let (front, back) =
                    (self.on_board(discs & second, direction), self.on_board(third & fourth, direction));
                found = found | (back & second) | (back & discs).up(step);
                found = found | (front & fourth).up(2 * step) | (front & third).up(3 * step);
            }
            return found & empty;
        }
        if self.four() {
            let mut found = discs.up(1) & discs.up(2) & discs.up(3);
            for step in [directions[1], directions[2], directions[3]] {
                let (before, after) = (discs.up(step), discs.down(step));
                let pairs = discs & after;
                found = found | (pairs.up(2 * step) & (after | before.up(2 * step)));
                found = found | (pairs.down(step) & (before | after.down(2 * step)));
            }
            return found & empty;
        }
        let mut found = V::splat(W::ZERO);
        let others = self.size.connect as usize - 1;
        for (direction, step) in directions.into_iter().enumerate() {
            if self.fits(direction) {
                // `before[n]` holds the cells with n discs in a row before them, and `after` likewise behind them.
                let mut before = [!V::splat(W::ZERO); MAX_CONNECT];
                for run in 1..=others {
                    before[run] = (discs & before[run - 1]).far_up(step);
                }
                let mut after = before[0];
                for run in 0..=others {
                    found = found | (before[others - run] & after);
                    after = (discs & after).far_down(step);
                }
            }
        }
        found & empty
    }

    /// In each column, the bits from the bottom up to and including its lowest one in `cells`, or else its cap.
    #[inline(always)]
    pub fn up_to<V: Bits<Word = W>>(&self, cells: V) -> V {
        let stops = cells | V::splat(self.cap);
        stops ^ stops.minus(V::splat(self.bottom))
    }

    /// The whole of each column that holds one of `cells`.
    #[inline(always)]
    pub fn columns_of<V: Bits<Word = W>>(&self, cells: V) -> V {
        if PACKING == DENSE {
            // Any cell below the top carries into it.
            let lower = V::splat(self.board ^ self.cap);
            let tops = ((cells & lower).plus(lower) | cells) & V::splat(self.cap);
            return tops | tops.minus(tops.down(self.size.rows - 1));
        }
        let sentinels = cells.plus(V::splat(self.board)) & V::splat(self.cap);
        sentinels.minus(if self.four() { sentinels.down(self.size.rows) } else { sentinels.far_down(self.size.rows) })
    }

    /// Reflects `cells`, sentinels included, from left to right.
    #[inline(always)]
    pub fn mirror<V: Bits<Word = W>>(&self, cells: V) -> V {
        let columns = self.size.columns;
        if PACKING == BYTES {
            return cells.reverse_bytes().down(W::BITS - 8 * columns);
        }
        let mut mirrored = cells;
        for left in 0..columns / 2 {
            let distance = (columns - 1 - 2 * left) * self.stride();
            let column = self.column[left as usize];
            let differing = (cells ^ cells.far_down(distance)) & V::splat(column | self.above(column));
            mirrored = mirrored ^ differing ^ differing.far_up(distance);
        }
        mirrored
    }

    /// The bit of one cell, both counted from 0.
    pub fn cell(&self, column: u32, row: u32) -> W {
        W::ONE.shift_left(column * self.stride() + row)
    }

    /// Every cell of the rows that `wanted` picks.
    pub fn rows(&self, wanted: impl Fn(u32) -> bool) -> W {
        (0..self.size.rows).filter(|&row| wanted(row)).fold(W::ZERO, |cells, row| cells | self.bottom.shift_left(row))
    }

    /// Converts cells from the rules' own layout.
    pub fn import(&self, cells: u128) -> W {
        let rows = self.size.rows;
        (0..self.size.columns).fold(W::ZERO, |all, column| {
            let bits = (cells >> (column * (rows + 1))) & ((1 << rows) - 1);
            all | W::narrow(bits << (column * self.stride()))
        })
    }
}
