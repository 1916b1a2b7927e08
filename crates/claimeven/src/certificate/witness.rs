//! What a static rule needs to be told about a position.

use super::bits::Bits;

/// Columns and rows count from 0.
pub(super) struct Witness {
    /// Those that a follow-up shifts, or those whose playable cell is loose in a hold-out.
    pub columns: Vec<u32>,
    pub pairs: Vec<[u32; 2]>,
    /// Only in a hold-out.
    pub claims: Option<Claims>,
}

pub(super) struct Claims {
    /// The column and the row of each.
    pub cells: Vec<[u32; 2]>,
    /// The rows of the board.
    pub rows: u32,
}

impl Witness {
    /// How many columns and rows it names.
    pub fn length(&self) -> usize {
        self.columns.len() + 2 * (self.pairs.len() + self.claims.as_ref().map_or(0, |claims| claims.cells.len()))
    }

    pub fn write(&self, bits: &mut Bits, columns: u32) {
        bits.push(self.claims.is_some());
        bits.push_list(self.columns.iter().map(|&column| [column]), [columns]);
        bits.push_list(self.pairs.iter().copied(), [columns; 2]);
        if let Some(Claims { cells, rows }) = &self.claims {
            bits.push_list(cells.iter().copied(), [columns, *rows]);
        }
    }
}
