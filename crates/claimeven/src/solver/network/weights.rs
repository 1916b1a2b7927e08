//! The weights of the line network. After the [header](crate::solver::weights_file), their file holds:
//!
//! | Bytes | Hold |
//! |---|---|
//! | 32 for each row | The 8-bit rows: one for each kind of cell, then four for each pattern of a line |
//! | The rest | The dense layers as little-endian 32-bit floats, in the order of the fields of [`Network`](super::Network) |

use super::WIDTH;
use super::lattice::{CELL_KINDS, PATTERNS};
use crate::platform::data::built_in;
use crate::solver::weights_file;

const DENSE_START: usize = (CELL_KINDS + 4 * PATTERNS) * WIDTH;

#[derive(Clone, Copy)]
pub(crate) struct LineWeights(&'static [u8]);

/// The 8-bit rows, which are used where they lie.
pub(super) struct Sections<'a> {
    pub cell_rows: &'a [[u8; WIDTH]],
    pub line_rows: &'a [[u8; WIDTH]],
}

impl LineWeights {
    /// `None` if the file is damaged.
    pub fn read(file: &'static [u8]) -> Option<Self> {
        weights_file::body(file).map(Self)
    }

    /// For Connect Four on any board. A browser may not have them yet.
    pub fn connect4() -> Option<Self> {
        Self::read(built_in!("weights/connect4.nn")?)
    }

    /// For 3D Connect Four.
    pub fn score4() -> Option<Self> {
        Self::read(built_in!("weights/score4.nn")?)
    }

    /// For PopOut on any board.
    pub fn popout() -> Option<Self> {
        Self::read(built_in!("weights/popout.nn")?)
    }

    #[inline(always)]
    pub(super) fn sections(&self) -> Sections<'_> {
        let (cell_rows, line_rows) = self.0[..DENSE_START].as_chunks().0.split_at(CELL_KINDS);
        Sections { cell_rows, line_rows }
    }

    pub(super) fn dense(&self) -> impl Iterator<Item = f32> {
        self.0[DENSE_START..].as_chunks().0.iter().copied().map(f32::from_le_bytes)
    }
}
