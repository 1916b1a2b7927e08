//! Kalah's extra turns and captures.

use claimeven_core::game::Game;
use claimeven_core::games::AnyGame;
use claimeven_core::games::kalah::{Kalah, Position, Sown};
use claimeven_core::{Move, Player};
use serde::Serialize;

/// A pit whose seeds earn an extra turn or a capture. For the side that is not to move, it is a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Sowing {
    /// Whose pit it is.
    pub player: Player,
    /// The pit, counted from 0 in sowing order.
    pub pit: u32,
    /// Whether the last seed falls into his store, so that he moves again. A move that ends the game earns none.
    pub again: bool,
    /// The seeds that he captures, his own last one included.
    pub captures: u32,
    /// In a capture, his own pit that the last seed falls into.
    pub lands: Option<u32>,
}

impl Sowing {
    /// What the move `played` earns in `position`, if that is an extra turn or a capture.
    pub fn of(position: &crate::Position, played: Move) -> Option<Self> {
        let AnyGame::Kalah(game) = position.rules().game() else { return None };
        let mover = position.mover();
        find(game, position.inner(game), mover).into_iter().find(|it| (it.player, it.pit) == (mover, played.code()))
    }
}

/// The mover's, and then the opponent's.
pub(in crate::coach) fn find(game: &Kalah, position: Position, mover: Player) -> Vec<Sowing> {
    let [own, other] = position.rows;
    let sowing = move |player, position: Position, pit: u32| {
        let (step, Sown { last, stored, .. }) = (game.step(position, pit), game.sow(position, pit, |_, _| {}));
        let captures = step.gain as u32 - u32::from(stored);
        let lands = (captures > 0).then_some(last as u32);
        let again = step.again && game.result(step.position).is_none();
        (again || captures > 0).then_some(Sowing { player, pit, again, captures, lands })
    };
    let side = |(player, position)| game.moves(position).filter_map(move |pit| sowing(player, position, pit));
    let sides = [(mover, Position::new([own, other])), (mover.other(), Position::new([other, own]))];
    sides.into_iter().flat_map(side).collect()
}
