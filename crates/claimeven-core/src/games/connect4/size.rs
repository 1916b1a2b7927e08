//! The size of a board and the length of a line.

use std::fmt;

use crate::error::{Error, cause};
use crate::game::notation::counted;
use crate::game::spec::{Spec, number};

pub const MAX_COLUMNS: usize = 16;
pub const MAX_CONNECT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub columns: u32,
    pub rows: u32,
    pub connect: u32,
}

impl Size {
    pub const STANDARD: Self = Self { columns: 7, rows: 6, connect: 4 };

    pub fn new(columns: u32, rows: u32, connect: u32) -> Result<Self, Error> {
        let bits = u64::from(columns) * (u64::from(rows) + 1);
        if columns == 0 || rows == 0 {
            Err(cause::board_too_small())
        } else if columns as usize > MAX_COLUMNS {
            Err(cause::too_many_columns("connect4", MAX_COLUMNS))
        } else if bits > 128 {
            Err(cause::too_many_rows(columns, 128 / columns - 1))
        } else if !(2..=MAX_CONNECT as u32).contains(&connect) {
            Err(cause::bad_line_length(MAX_CONNECT))
        } else {
            Ok(Self { columns, rows, connect })
        }
    }

    /// The size in `spec`, with the value of its option `connect`.
    pub fn parse(spec: &Spec<'_>, connect: Option<&str>) -> Result<Self, Error> {
        let (columns, rows) = spec.dimensions((7, 6)).map_err(cause::bad_board_size)?;
        Self::new(columns, rows, connect.map_or(4, |connect| number(connect).unwrap_or(0)))
    }

    pub fn description(self) -> String {
        let line = if self.connect == 4 { String::new() } else { format!(", {} in a row", self.connect) };
        format!("{}, {}{line}", counted(self.columns, "column"), counted(self.rows, "row"))
    }

    pub fn cells(self) -> u32 {
        self.columns * self.rows
    }

    /// Whether the board has the fastest layout: a byte for each column of a 64-bit word, and lines of four.
    pub fn fits_bytes(self) -> bool {
        self.columns <= 8 && self.rows <= 7 && self.connect == 4
    }

    /// Whether the cells fit a 64-bit word with no sentinel row, and lines of four fit in every direction.
    pub fn fits_densely(self) -> bool {
        self.cells() <= 64 && self.connect == 4 && self.columns >= 4 && self.rows >= 4
    }

    /// Whether the cells fit a 64-bit word with a sentinel row.
    pub fn fits_64_bits(self) -> bool {
        self.columns * (self.rows + 1) <= 64
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.columns, self.rows)?;
        if self.connect == 4 { Ok(()) } else { write!(out, ",connect={}", self.connect) }
    }
}
