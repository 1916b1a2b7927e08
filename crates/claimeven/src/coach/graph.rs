//! Who is ahead, on one scale for every game.

use claimeven_core::game::Scale;
use claimeven_core::{Outcome, Player, Rules};
use serde::Serialize;

use crate::engine::Value;

/// A point of a game's graph.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Point {
    /// From -1 to 1, for the first player. A proven win is 0.5 or more, and grows as it comes nearer or, in Kalah,
    /// with its margin. A draw is 0. An outcome that is not proven has 0.49 times the balance of its chances.
    pub advantage: f64,
    /// Whether the outcome is proven.
    pub proven: bool,
}

impl Point {
    /// The point for a `value` that is seen from `player`'s side.
    pub fn new(rules: &Rules, player: Player, value: Value) -> Self {
        let own = advantage(rules, value);
        let advantage = if player == Player::First { own } else { -own };
        // Adding zero turns -0 into 0.
        Self { advantage: (advantage * 1000.0).round() / 1000.0 + 0.0, proven: value.outcome().is_some() }
    }
}

/// [`Point::advantage`] for the side whose value it is.
pub(super) fn advantage(rules: &Rules, value: Value) -> f64 {
    let likely = value.estimate().unwrap_or_else(|| 0.clamp(value.bounds().lower, value.bounds().upper).into());
    let size = match (rules.scale(), value.plies().or(value.within())) {
        (Scale::Margin, _) => likely.abs() / (likely.abs() + 6.0),
        (_, Some(plies)) => 8.0 / f64::from(7 + plies.max(1)),
        (Scale::Distance { horizon: 1 }, None) => 1.0,
        (_, None) => 0.1,
    };
    match value.outcome() {
        Some(Outcome::Win) => 0.5 + size / 2.0,
        Some(Outcome::Loss) => -0.5 - size / 2.0,
        Some(Outcome::Draw) => 0.0,
        None => 0.49 * value.outlook().balance(),
    }
}
