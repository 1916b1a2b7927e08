//! A turn that wins a game of Kalah.

use claimeven_core::{Layout, Move, Player, Position};

use super::{Cell, Motif, Sowing};

/// The play that shows why a game of Kalah is won. It is one turn of the winner's, except for a starved row or a store
/// lead, where it runs on over several.
pub(in crate::coach) struct WinningTurn {
    pub motif: Motif,
    pub winner: Player,
    pub before: Position,
    pub after: Position,
    /// What the motif earns.
    pub seeds: u32,
    /// The capture that ends it.
    pub capture: Option<Sowing>,
}

impl WinningTurn {
    pub fn moves(&self) -> &[Move] {
        &self.after.history()[self.before.history().len()..]
    }

    /// The winner's store and the loser's, afterwards.
    pub fn stores(&self) -> [u32; 2] {
        let stores = layout(&self.after).1;
        [self.winner, self.winner.other()].map(|side| stores[side.index()])
    }

    pub fn cells(&self) -> Vec<Cell> {
        let (rows, side) = (layout(&self.before).0, self.winner.index() as u32);
        let pits = rows[0].len() as u32;
        let mut cells: Vec<Cell> = match (self.motif, self.capture.and_then(|capture| capture.lands)) {
            (Motif::Capture, Some(pit)) => vec![[side, pit], [1 - side, pits - 1 - pit]],
            (Motif::StarvedRow, _) => (0..pits).map(|pit| [1 - side, pit]).collect(),
            (Motif::StoreLead, _) => Vec::new(),
            _ => self.moves().iter().map(|played| [side, played.code()]).collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

/// The first player's row and the second's, and their stores.
pub(in crate::coach) fn layout(position: &Position) -> ([Vec<u32>; 2], [u32; 2]) {
    match position.layout() {
        Layout::Pits { pits, stores } => (pits, stores),
        _ => Default::default(),
    }
}
