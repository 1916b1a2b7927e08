//! A labelled position, and the loss of the network's outputs on it.

use claimeven::internals::network::MAX_MOVES;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::layers::Outputs;

/// How much the policy's loss counts beside that of the chances.
const POLICY_WEIGHT: f32 = 0.25;
/// Keeps the loss of a draw finite where the draw margin is 0.
const LEAST_MARGIN: f32 = 0.01;

#[derive(Clone, Copy, FromBytes, Immutable, IntoBytes)]
#[repr(C)]
pub struct Example {
    /// The mover's and the opponent's.
    pub pieces: [u128; 2],
    /// The chances of a win and of a loss.
    pub chances: [f32; 2],
    /// Which of the run's boards it is on.
    pub board: u64,
    /// For each move: 0 if it is no candidate, and otherwise 1 more than its weight in the policy.
    pub policy: [u8; MAX_MOVES],
}

impl Example {
    /// The loss, which is a sum of two cross-entropies, and its slope with respect to each of the `outputs`.
    pub fn loss(&self, outputs: &Outputs) -> (f32, Outputs) {
        let mut slopes = Outputs::default();
        let chances = self.loss_of_chances(outputs.odds, &mut slopes.odds);
        (chances + self.loss_of_policy(&outputs.policy, &mut slopes.policy), slopes)
    }

    /// The chance that is left for a draw is the product of the chance of no win, that of no loss, and
    /// `1 - exp(-2 margin)`.
    fn loss_of_chances(&self, [advantage, signed_margin]: [f32; 2], slopes: &mut [f32; 2]) -> f32 {
        let (margin, draw) = (signed_margin.abs(), (1.0 - self.chances[0] - self.chances[1]).max(0.0));
        let room_for_draw = 1.0 - (-2.0 * (margin + LEAST_MARGIN)).exp();
        let mut loss = -draw * room_for_draw.ln();
        *slopes = [0.0, -2.0 * draw * (1.0 / room_for_draw - 1.0)];
        for (side, label) in [(1.0, self.chances[0]), (-1.0, self.chances[1])] {
            let log_odds = (side * advantage - margin).clamp(-20.0, 20.0);
            let odds = log_odds.exp();
            loss += (label + draw) * (1.0 + odds).ln() - label * log_odds;
            let slope = (label + draw) * odds / (1.0 + odds) - label;
            *slopes = [slopes[0] + side * slope, slopes[1] - slope];
        }
        slopes[1] *= signed_margin.signum();
        loss
    }

    /// The policy is a softmax over the candidates.
    fn loss_of_policy(&self, ranks: &[f32], slopes: &mut [f32]) -> f32 {
        let candidates = || (0..MAX_MOVES).filter(|&code| self.policy[code] > 0);
        let top = candidates().map(|code| ranks[code]).fold(f32::MIN, f32::max);
        let (mut total, mut weights, mut loss) = (0.0, 0.0, 0.0);
        for code in candidates() {
            // The floor keeps denormal numbers, which are slow, out of the gradient.
            slopes[code] = (ranks[code] - top).max(-20.0).exp();
            total += slopes[code];
            weights += f32::from(self.policy[code] - 1);
        }
        let log_total = top + f32::ln(total);
        for code in candidates() {
            let share = f32::from(self.policy[code] - 1) / weights;
            loss += POLICY_WEIGHT * share * (log_total - ranks[code]);
            slopes[code] = POLICY_WEIGHT * (slopes[code] / total - share);
        }
        loss
    }
}
