//! The discs of Connect Four and PopOut, or the beads of the 3D game, as sets of cells.

use claimeven_core::games::AnyGame;
use claimeven_core::{Move, Player, Position};

use crate::pairing::{Frame, cells_of};

/// A column and a row, or a peg and a level, counted from 0 as in [`Layout`](crate::Layout).
pub type Cell = [u32; 2];

pub(in crate::coach) struct Discs {
    pub frame: Frame,
    /// The first player's, and the second's.
    discs: [u128; 2],
}

impl Discs {
    /// `None` in a game without lines.
    pub fn of(position: &Position) -> Option<Self> {
        let (frame, mut discs) = match position.rules().game() {
            AnyGame::Connect4(game) => {
                let inner = position.inner(game);
                (Frame::grid(game), [inner.mine, inner.theirs()])
            }
            AnyGame::PopOut(game) => {
                let inner = position.inner(game).discs;
                (Frame::grid(&game.grid), [inner.mine, inner.theirs()])
            }
            AnyGame::Score4(game) => {
                let inner = position.inner(game);
                (Frame::cube(), [inner.mine, inner.theirs()].map(Frame::by_peg))
            }
            _ => return None,
        };
        if position.mover() == Player::Second {
            discs.reverse();
        }
        Some(Self { frame, discs })
    }

    pub fn discs(&self, player: Player) -> u128 {
        self.discs[player.index()]
    }

    pub fn empty(&self) -> u128 {
        self.frame.board & !(self.discs[0] | self.discs[1])
    }

    pub fn playable(&self) -> u128 {
        self.frame.playable(self.empty())
    }

    /// The empty cells that would complete a line of `player`'s.
    pub fn threats(&self, player: Player) -> u128 {
        self.frame.threats(self.discs(player), self.empty())
    }

    /// The cell that a legal move fills, or none if it is no drop.
    pub fn landing(&self, played: Move) -> u128 {
        // The codes of drops are their columns, and all others are greater.
        self.frame.columns.get(played.code() as usize).map_or(0, |column| column & self.playable())
    }

    /// The column and the row of each of `cells`, in order.
    pub fn places(&self, cells: u128) -> Vec<Cell> {
        cells_of(cells).map(|cell| self.frame.place(cell)).collect()
    }
}
