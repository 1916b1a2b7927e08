//! A guess at a position's margin.

use crate::games::kalah::{Kalah, Position};

/// In hundredths of a seed, for the mover.
pub(super) fn judge(_game: &Kalah, position: Position) -> i32 {
    let [own, other] = position.seeds();
    25 * (own - other) + 200
}
