//! A witness: the cells and columns with which the checker can apply a static rule, with no search of its own.

use claimeven_core::bits::Bits as _;

use super::bits::Bits;
use crate::pairing::{Answer, Frame, Pairing, cells_of};

/// Columns and rows count from 0.
pub(super) struct Witness {
    /// The columns that a follow-up shifts, or those whose playable cell is loose in a hold-out.
    pub columns: Vec<u32>,
    /// The columns of each two playable cells that answer each other. In a follow-up, a guard has its column twice.
    pub pairs: Vec<[u32; 2]>,
    pub rule: StaticRule,
    /// The rows of the board.
    pub rows: u32,
}

/// Each cell is a column and a row.
pub(super) enum StaticRule {
    FollowUp { inverses: Vec<[[u32; 2]; 2]> },
    HoldOut { claims: Vec<[u32; 2]> },
}

impl Witness {
    pub fn of_follow_up(frame: &Frame, pairing: &Pairing) -> Self {
        let (mut pairs, mut inverses) = (Vec::new(), Vec::new());
        for answer in &pairing.answers {
            let cells = answer.cells();
            let places = [cells, cells ^ cells.lowest()].map(|cell| frame.place(cell));
            match answer {
                Answer::Inverse(_) => inverses.push(places),
                _ => pairs.push(places.map(|[column, _]| column)),
            }
        }
        let columns = cells_of(pairing.shifted & !(pairing.shifted << 1)).map(|cell| frame.column_of(cell)).collect();
        Self { columns, pairs, rule: StaticRule::FollowUp { inverses }, rows: frame.rows }
    }

    /// How many columns and rows it names.
    pub fn length(&self) -> usize {
        let cells = match &self.rule {
            StaticRule::FollowUp { inverses } => 2 * inverses.len(),
            StaticRule::HoldOut { claims } => claims.len(),
        };
        self.columns.len() + 2 * (self.pairs.len() + cells)
    }

    pub fn write(&self, bits: &mut Bits, columns: u32) {
        bits.push(matches!(self.rule, StaticRule::HoldOut { .. }));
        bits.push_list(self.columns.iter().map(|&column| [column]), [columns]);
        bits.push_list(self.pairs.iter().copied(), [columns; 2]);
        match &self.rule {
            StaticRule::FollowUp { inverses } => {
                let cells = inverses.iter().map(|&[one, other]| [one[0], one[1], other[0], other[1]]);
                bits.push_list(cells, [columns, self.rows, columns, self.rows]);
            }
            StaticRule::HoldOut { claims } => bits.push_list(claims.iter().copied(), [columns, self.rows]),
        }
    }
}
