//! A guess at who is ahead, for boards too large to solve.
//!
//! Lines that can still be completed count by the discs in them. Threats count far more when they lie on the rows
//! that their owner gets once the other columns fill up, and are not above a threat of the opponent's on his rows.

use claimeven_core::bits::Word;
use claimeven_core::games::connect4::{Geometry, Packing, VERTICAL};

/// The mover's prospects less his opponent's, with about 1000 for a threat that should decide the game.
pub(super) fn evaluate<W: Word, const PACKING: Packing>(
    geometry: &Geometry<W, PACKING>,
    even_rows: W,
    mine: W,
    occupied: W,
) -> i32 {
    let (empty, theirs) = (geometry.board & !occupied, mine ^ occupied);
    // Whoever would play the last disc gets the top cell of each column, and every second one below it.
    let has_last_disc = empty.count() % 2 == 1;
    let my_rows = if has_last_disc { even_rows } else { geometry.board & !even_rows };
    let later = empty & !geometry.playable(occupied);
    let (my_threats, their_threats) = (geometry.threats(mine, later), geometry.threats(theirs, later));
    let (my_best, their_best) = (my_threats & my_rows, their_threats & !my_rows);
    let side = |discs: W, threats: W, best: W, rival: W, is_last: bool| {
        let reached = geometry.up_to(rival);
        let columns = |cells: W| (geometry.columns_of(cells & reached) & geometry.bottom).count() as i32;
        let stacked = columns(threats & threats.down(1));
        // The player of the last disc relies on following up, which the other side's good threat breaks. So that one
        // counts more.
        let good = columns(best).min(2) * if is_last { 330 } else { 450 };
        lines(geometry, discs, empty) + 90 * columns(threats) + good + 900 * stacked.min(1)
    };
    let total = side(mine, my_threats, my_best, their_best, has_last_disc)
        - side(theirs, their_threats, their_best, my_best, !has_last_disc);
    (total + 40).clamp(-9000, 9000)
}

/// The discs in lines that are still open, and the pairs of discs that share one.
fn lines<W: Word, const PACKING: Packing>(geometry: &Geometry<W, PACKING>, discs: W, empty: W) -> i32 {
    let mut total = 0;
    for (direction, step) in geometry.directions().into_iter().enumerate() {
        let open = geometry.starts(discs | empty, direction);
        let (mut one, mut two, mut shifted) = (W::ZERO, W::ZERO, discs);
        for _ in 0..geometry.size.connect {
            (one, two) = (one | shifted, two | one & shifted);
            shifted = shifted.far_down(step.min(126));
        }
        let worth = 8 * (open & one).count() + 22 * (open & two).count();
        total += if direction == VERTICAL { worth / 3 } else { worth } as i32;
    }
    total
}
