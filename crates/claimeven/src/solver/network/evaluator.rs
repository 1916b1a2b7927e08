//! A network with its board, for callers outside a kernel.

use super::{Lattice, LineWeights, Network, Odds, Policy, Scratch};
use crate::solver::runtime::{Detected, Kernel, Vector, call_kernel, with_kernel};

/// Its `pieces` are always the mover's and then the opponent's.
pub struct Evaluator {
    lattice: Lattice,
    network: Network,
    instructions: Detected,
}

impl Evaluator {
    pub fn new(lattice: Lattice, weights: LineWeights, instructions: Detected) -> Self {
        Self { network: Network::new(weights, lattice.has_pops), lattice, instructions }
    }

    pub fn value(&self, pieces: [u128; 2], scratch: &mut Scratch) -> Odds {
        self.read(pieces, None, scratch)
    }

    /// Whether a loss is likelier than a win.
    pub fn expects_loss(&self, pieces: [u128; 2]) -> bool {
        self.value(pieces, &mut Scratch::new()).advantage < 0.0
    }

    pub fn policy(&self, pieces: [u128; 2], scratch: &mut Scratch) -> Policy {
        let mut policy = Policy::default();
        self.read(pieces, Some(&mut policy), scratch);
        policy
    }

    /// The value, and the policy too if there is a place for it.
    pub fn read(&self, pieces: [u128; 2], policy: Option<&mut Policy>, scratch: &mut Scratch) -> Odds {
        let question = (pieces, policy);
        with_kernel!(self.instructions, u64, [Widest, Usual], |kernel| call_kernel!(
            Self::run,
            self,
            kernel,
            question,
            scratch
        ))
    }

    #[inline(always)]
    fn run<V: Vector>(&self, _: Kernel<V>, question: ([u128; 2], Option<&mut Policy>), scratch: &mut Scratch) -> Odds {
        let view = self.network.view(&self.lattice, question.0, scratch);
        if let Some(policy) = question.1 {
            *policy = self.network.policy(&self.lattice, &view, scratch);
        }
        self.network.odds(&view)
    }
}

#[cfg(test)]
mod tests {
    use claimeven_core::game::Game;
    use claimeven_core::games::connect4::{Connect4, Size};
    use rand::seq::IteratorRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::Instructions;

    #[test]
    fn every_instruction_set_reads_alike_and_a_mirror_image_has_the_same_value() {
        let (mut random, mut scratch) = (ChaCha8Rng::seed_from_u64(1), Scratch::new());
        let sizes = [(7, 6), (9, 7), (10, 10), (4, 4), (16, 7), (4, 31), (5, 1)];
        for ((columns, rows), has_pops) in sizes.into_iter().flat_map(|size| [(size, false), (size, true)]) {
            let Ok(size) = Size::new(columns, rows, 4) else { continue };
            let game = Connect4::new(size);
            let evaluator = |set| {
                let lattice = Lattice::grid(size, game.geometry.stride()).unwrap();
                let (lattice, weights) = if has_pops {
                    (lattice.with_pops(), LineWeights::popout())
                } else {
                    (lattice, LineWeights::connect4())
                };
                Evaluator::new(lattice, weights.unwrap(), Detected::new(set))
            };
            let evaluators: Vec<_> = Instructions::available().map(evaluator).collect();
            for _ in 0..30 {
                let mut position = game.start();
                for _ in 0..random.random_range(0..size.cells()) {
                    let next = game.play(position, game.moves(position).choose(&mut random).unwrap());
                    position = if game.result(next).is_none() { next } else { position };
                }
                let pieces = game.pieces(position);
                let values: Vec<_> = evaluators.iter().map(|it| it.value(pieces, &mut scratch)).collect();
                assert!(values.iter().all(|value| *value == values[0]), "{values:?}");
                let mirrored = evaluators[0].value(pieces.map(|side| game.geometry.mirror(side)), &mut scratch);
                assert!((mirrored.advantage - values[0].advantage).abs() < 1e-3, "{mirrored:?} {values:?}");
            }
        }
    }
}
