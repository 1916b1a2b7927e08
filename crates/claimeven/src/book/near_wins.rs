//! Reads the scores of 3D Connect Four in books before version 5 and journals before version 2.
//!
//! They tell apart only wins within 7 plies: a win in `p` plies scores `9 - p`, and any later one 1.

use claimeven_core::games::AnyGame;
use claimeven_core::games::score4::HORIZON;
use claimeven_core::{Bounds, Rules};

const OLD_HORIZON: i32 = 9;

pub(crate) fn applies_to(rules: &Rules) -> bool {
    matches!(rules.game(), AnyGame::Score4(_))
}

/// The lowest of today's scores that was written as `old` or more.
pub(crate) fn threshold(old: i32) -> i32 {
    match old {
        2..=OLD_HORIZON => old + (HORIZON - OLD_HORIZON),
        ..0 if old >= -OLD_HORIZON => old - (HORIZON - OLD_HORIZON),
        0 | 1 => old,
        // Beyond every score, as the end of bounds that are open.
        _ => old.signum() * old.abs().max(HORIZON + 1),
    }
}

pub(crate) fn bounds(old: Bounds) -> Bounds {
    Bounds { lower: threshold(old.lower), upper: -threshold(-old.upper) }
}
