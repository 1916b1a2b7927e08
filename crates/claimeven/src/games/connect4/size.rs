//! The size of a board and the length of a line.

use std::fmt;

use crate::error::Error;
use crate::games::spec::{Spec, number};
use crate::games::spelling::counted;

pub(crate) const MAX_COLUMNS: usize = 16;
pub(crate) const MAX_CONNECT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub columns: u32,
    pub rows: u32,
    pub connect: u32,
}

impl Size {
    pub const STANDARD: Self = Self { columns: 7, rows: 6, connect: 4 };

    pub fn new(columns: u32, rows: u32, connect: u32) -> Result<Self, Error> {
        let bits = u64::from(columns) * (u64::from(rows) + 1);
        let problem = if columns == 0 || rows == 0 {
            "a board needs at least 1 column and 1 row".to_owned()
        } else if columns as usize > MAX_COLUMNS {
            format!("too many columns: the limit is {MAX_COLUMNS}")
        } else if bits > 128 {
            let most = 128 / columns - 1;
            format!("too many rows: the limit is columns x (rows + 1) <= 128, which allows {columns}x{most}")
        } else if !(2..=MAX_CONNECT as u32).contains(&connect) {
            format!("connect must be from 2 to {MAX_CONNECT}")
        } else {
            return Ok(Self { columns, rows, connect });
        };
        Err(Error::rules(problem))
    }

    pub fn parse(spec: &Spec<'_>) -> Result<Self, Error> {
        let (columns, rows) = spec.dimensions((7, 6), "columns x rows")?;
        let [connect] = spec.options(["connect=N"])?;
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
