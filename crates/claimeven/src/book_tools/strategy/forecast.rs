//! How many nodes a proof is expected to take. It decides what is searched next, and never what is true.
//!
//! The logarithm of the nodes falls steadily as the game goes on, and as a heuristic search thinks better of the side
//! that has to prove its result. The factors were fitted to cold searches of random positions, whose logarithms lie
//! about 2 from the forecast, and then adjusted so that whole strategies on 7x6, 8x6 and 6x8 took least time.

use claimeven_core::Rules;
use claimeven_core::game::Scale;
use claimeven_core::games::AnyGame;

/// What is added to the guess of a side that needs only a draw.
const DRAW_ADVANTAGE: i32 = 200;
/// A guess is clamped to this, since a larger one predicts no easier a proof.
const CLEAREST_ADVANTAGE: i32 = 3000;

#[derive(Clone, Copy)]
pub(super) struct Forecast {
    scale: Scale,
    /// The natural logarithm of the nodes at the start of a level game.
    at_start: f32,
    /// How much the logarithm falls with each piece played or seed banked.
    per_stage: f32,
    /// How much it falls with each 100 of a guess.
    per_advantage: f32,
    /// The nodes that a cold engine searches in about half a second.
    pub leaf_nodes: u64,
}

impl Forecast {
    pub fn new(rules: &Rules) -> Self {
        let (at_start, per_stage, per_advantage, leaf_nodes) = match rules.game() {
            AnyGame::Connect4(game) => (8.4 + 0.22 * game.size().cells() as f32, 0.4, 0.53, 2_000_000),
            AnyGame::Kalah(game) => (3.3 + 0.25 * game.total_seeds() as f32, 0.25, 0.27, 1_000_000),
            AnyGame::PopOut(_) => (12.8, 0.0, 1.1, 3_000_000),
            _ => (30.0, 0.6, 0.53, 2_000_000),
        };
        Self { scale: rules.scale(), at_start, per_stage, per_advantage, leaf_nodes }
    }

    /// The natural logarithm of the nodes in a proof. It shows that the mover's score is at least `target` if
    /// `is_reached`, and otherwise that it is less. `guess` is the mover's value by a heuristic search.
    pub fn log_nodes(&self, stage: u32, guess: i32, target: i32, is_reached: bool) -> f32 {
        let sign = if is_reached { 1 } else { -1 };
        let advantage = if self.scale == Scale::Margin {
            sign * (guess - 100 * target + 50)
        } else {
            let needs_only_draw = (target <= 0) == is_reached;
            sign * guess + if needs_only_draw { DRAW_ADVANTAGE } else { 0 }
        };
        let advantage = advantage.clamp(-CLEAREST_ADVANTAGE, CLEAREST_ADVANTAGE) as f32 / 100.0;
        // To show that the mover fails takes a proof for each move, which costs about as much as being one stage
        // earlier.
        let stage = stage as f32 - if is_reached { 0.0 } else { 1.0 };
        self.at_start - self.per_stage * stage - self.per_advantage * advantage
    }
}
