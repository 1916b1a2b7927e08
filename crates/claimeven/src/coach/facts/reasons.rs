//! Everything that can be seen in a position without solving it.

use claimeven_core::games::popout::{self, POP, PopOut};
use claimeven_core::games::{AnyGame, connect4};
use claimeven_core::{Player, Position, Status};
use serde::Serialize;

use super::board::{Cell, Discs};
use super::follow_up::{self, FollowUp};
use super::forced::{self, Forced};
use super::heaps::{self, NimSum};
use super::sentence::Remark;
use super::sowing::{self, Sowing};
use crate::pairing::cells_of;

/// Whether a row or level is odd or even, counted from 1 as players do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Parity {
    /// The bottom row, the third and so on.
    Odd,
    /// The second row, the fourth and so on.
    Even,
}

impl Parity {
    pub(in crate::coach) fn of([_, row]: Cell) -> Self {
        if row.is_multiple_of(2) { Self::Odd } else { Self::Even }
    }
}

/// An empty cell that would complete a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Threat {
    /// Whose line it would be.
    pub player: Player,
    /// The cell.
    pub cell: Cell,
    /// Its row's parity.
    pub parity: Parity,
    /// Whether a piece would land on it now.
    pub playable: bool,
}

/// A disc that wins a game of PopOut if its owner pops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Pop {
    /// Its owner.
    pub player: Player,
    /// Its cell, in the bottom row.
    pub cell: Cell,
}

/// What decides a position. The parts that a game does not have are empty, and so is everything once it is over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reasons {
    /// The first player's threats, and then the second's. Connect Four, PopOut and 3D.
    pub threats: Vec<Threat>,
    /// The mover's winning pops, and then the opponent's. PopOut.
    pub pops: Vec<Pop>,
    /// The forced line. Connect Four, PopOut and 3D.
    pub forced: Forced,
    /// A follow-up rule that proves a result. Connect Four and 3D.
    pub follow_up: Option<FollowUp>,
    /// The mover's extra turns and captures, and then the opponent's. Kalah.
    pub sowings: Vec<Sowing>,
    /// The heaps' sum. Nim.
    pub nim: Option<NimSum>,
    /// All of that in words, in the same order.
    pub text: Vec<Remark>,
}

/// Everything but the text.
pub(in crate::coach) fn find(position: &Position) -> Reasons {
    let mut reasons = Reasons::default();
    let Status::Ongoing(mover) = position.status() else { return reasons };
    reasons.forced = forced::find(position);
    match position.rules().game() {
        AnyGame::PopOut(game) => reasons.pops = pops(game, position.inner(game), mover),
        AnyGame::Kalah(game) => reasons.sowings = sowing::find(game, position.inner(game), mover),
        AnyGame::Nim(game) => reasons.nim = Some(heaps::add(game, position.inner(game))),
        // A new game needs no reasons of its own.
        _ => {}
    }
    if let Some(board) = Discs::of(position) {
        reasons.threats = [Player::First, Player::Second].into_iter().flat_map(|side| threats(&board, side)).collect();
        if follow_up::applies(position) {
            reasons.follow_up = follow_up::find(position, &board, mover);
        }
    }
    reasons
}

fn threats(board: &Discs, player: Player) -> impl Iterator<Item = Threat> {
    cells_of(board.threats(player)).map(move |cell| {
        let (playable, cell) = (cell & board.playable() != 0, board.frame.place(cell));
        Threat { player, cell, parity: Parity::of(cell), playable }
    })
}

pub(in crate::coach) fn pops(game: &PopOut, position: popout::Position, mover: Player) -> Vec<Pop> {
    let discs = connect4::Position { mine: position.discs.theirs(), ..position.discs };
    let side = |(player, position)| {
        forced::wins(game, position).filter_map(move |code| Some(Pop { player, cell: [code.checked_sub(POP)?, 0] }))
    };
    [(mover, position), (mover.other(), popout::Position { discs, ..position })].into_iter().flat_map(side).collect()
}
