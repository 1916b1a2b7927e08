//! What is on the board, for drawing it or setting it up.

mod svg;
mod text;

use serde::{Deserialize, Serialize};

use crate::value::Player;
pub use svg::{Drawing, escaped};

/// A board as a player sees it. Everything is counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// Connect Four and PopOut.
    Grid {
        /// The columns from the left, each with all its cells from the bottom.
        columns: Vec<Vec<Option<Player>>>,
        /// The column and row of each disc in a winning line.
        #[serde(default)]
        winning: Vec<[u32; 2]>,
    },
    /// 3D Connect Four.
    Cube {
        /// The pegs `a1`, `b1`, `c1`, `d1`, `a2` and so on to `d4`, each with its four cells from the bottom.
        pegs: Vec<Vec<Option<Player>>>,
        /// The peg and level of each bead in a winning line.
        #[serde(default)]
        winning: Vec<[u32; 2]>,
    },
    /// Kalah. After the final sweep, every seed is in a store.
    Pits {
        /// The first player's row and the second's, each in sowing order.
        pits: [Vec<u32>; 2],
        /// The first player's store and the second's.
        stores: [u32; 2],
    },
    /// Nim.
    Heaps {
        /// The matches in each heap.
        heaps: Vec<u32>,
    },
    /// A [custom game](crate::CustomGame), which only the library knows.
    #[cfg_attr(feature = "schema", schemars(skip))]
    #[serde(skip_deserializing)]
    Diagram {
        /// The board as the game draws it.
        text: String,
    },
}

/// A cell and the sign to put on it. In Kalah a cell is a side, 0 or 1, and one of its pits.
pub type Marked = ([u32; 2], char);

fn sign_at(marks: &[Marked], cell: [usize; 2]) -> Option<char> {
    marks.iter().find(|(marked, _)| marked.map(|part| part as usize) == cell).map(|&(_, sign)| sign)
}
