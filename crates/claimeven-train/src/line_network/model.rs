//! The numbers that are learned, how they make up the network's weights, and how they are fitted to examples.

use aligned_vec::{AVec, avec};
use claimeven::internals::network::arithmetic::plus;
use claimeven::internals::network::{HALF, Lattice, ONE, PATTERNS, Units, WIDTH};
use rand::Rng;
use rand::seq::SliceRandom;

use super::example::Example;
use super::layers::{BIASES, Backwards, CONTEXTS, LINES, POP_HEAD, Pass, ROWS, TO_BOARD, TO_STACK, ZEROS};
use crate::optimiser::AdamW;

const BATCH: usize = 2048;
/// The number of classes that [`Sources::class`] tells apart.
const CLASSES: usize = 500;
/// The most that an 8-bit weight can stand for.
const MOST_WEIGHT: f32 = 127.0 / ONE;
/// A sum over the stacks is larger than their maximum, so its weights are learned at this smaller scale.
const SUM_SCALE: f32 = 0.25;

/// The parameters: a row for each row of the weights, and then one for each class of lines.
pub struct Model {
    pub rows: Vec<Units>,
    sources: Vec<Sources>,
}

/// The two rows of parameters whose sum is the weights for one place in one pattern of a line.
struct Sources {
    /// A flat line reads the same from either end, so it shares this row with its mirror image.
    own: usize,
    /// A class ignores how high the line's other empty cells lie, so that a rare pattern learns from the common ones.
    class: usize,
}

impl Sources {
    fn new(pattern: usize, place: usize) -> Self {
        let states = [1, 5, 25, 125].map(|digit| pattern / digit % 5);
        let (first_parity, rises) = (pattern / 625 % 2, pattern / 1250);
        let reversed = states.iter().fold(0, |digits, state| 5 * digits + state) + 625 * first_parity;
        let row = 4 * pattern + place;
        let own = if rises == 0 { row.min(4 * reversed + 3 - place) } else { row };
        let [mine, theirs] = [0, 1].map(|side| states.iter().filter(|&&state| state == side).count());
        let parity = (first_parity + rises * place) % 2;
        let class = (((mine * 5 + theirs) * 5 + states[place]) * 2 + parity) * 2 + rises;
        Self { own: LINES + own, class: ROWS + class }
    }
}

impl Model {
    pub fn new(random: &mut impl Rng) -> Self {
        let mut rows = vec![ZEROS; ROWS + CLASSES];
        for part in [0..LINES, TO_STACK..ROWS + CLASSES] {
            rows[part].as_flattened_mut().fill_with(|| random.random_range(-0.2..0.2));
        }
        // At first a cell passes on most of what lies above it, and draws are rare.
        rows[..LINES].iter_mut().flat_map(|row| &mut row[HALF..]).for_each(|gate| *gate += 0.7);
        rows[BIASES] = ZEROS;
        rows[BIASES][1] = 0.3;
        Self { rows, sources: (0..4 * PATTERNS).map(|row| Sources::new(row / 4, row % 4)).collect() }
    }

    /// Learns from about `count` of the `examples`, in random order. The learning rate begins at `rate`.
    pub fn fit(
        &mut self,
        boards: &[Lattice],
        examples: &mut [Example],
        count: usize,
        rate: f32,
        random: &mut impl Rng,
    ) {
        let steps = count.div_ceil(BATCH);
        // Most patterns are rare, so their own rows learn slowly and decay fast.
        let parts =
            [(0..LINES, rate, 0.01), (LINES..CONTEXTS, rate / 3.0, 0.1), (CONTEXTS..ROWS + CLASSES, rate, 0.01)];
        let mut optimisers =
            parts.map(|(rows, rate, decay)| (AdamW::new(rows.len() * WIDTH, steps, rate, decay), rows));
        let (mut pass, mut gradient) = (Pass::new(), avec![ZEROS; ROWS + CLASSES]);
        let mut steps_left = steps;
        while steps_left > 0 {
            examples.shuffle(random);
            for batch in examples.chunks(BATCH).take(steps_left) {
                let weights = self.weights();
                let backwards = Backwards::new(&weights);
                for example in batch {
                    let board = &boards[example.board as usize];
                    let (_, slopes) = example.loss(&pass.forward(&weights, board, example.pieces));
                    pass.backward(&backwards, board, &slopes, &mut gradient);
                }
                self.pass_to_sources(&mut gradient);
                for (optimiser, rows) in &mut optimisers {
                    optimiser
                        .step(self.rows[rows.clone()].as_flattened_mut(), gradient[rows.clone()].as_flattened_mut());
                }
                steps_left -= 1;
            }
        }
    }

    pub fn mean_loss(&self, boards: &[Lattice], examples: &[Example]) -> f64 {
        let (weights, mut pass) = (self.weights(), Pass::new());
        let loss = |example: &Example| {
            example.loss(&pass.forward(&weights, &boards[example.board as usize], example.pieces)).0
        };
        examples.iter().map(loss).map(f64::from).sum::<f64>() / examples.len() as f64
    }

    /// The weights as the library's `network/weights.rs` reads them.
    pub fn encode(&self, has_pops: bool) -> Vec<u8> {
        let weights = self.weights();
        let (sparse, dense) = weights[..if has_pops { ROWS } else { POP_HEAD }].split_at(CONTEXTS);
        let sparse = sparse.as_flattened().iter().map(|weight| (weight * ONE).round() as i8 as u8);
        sparse.chain(dense.as_flattened().iter().flat_map(|weight| weight.to_le_bytes())).collect()
    }

    /// They are aligned with the cache's lines, which makes training faster.
    pub fn weights(&self) -> AVec<Units> {
        let mut weights = AVec::from_slice(0, &self.rows[..ROWS]);
        for (row, sources) in weights[LINES..].iter_mut().zip(&self.sources) {
            *row = plus(self.rows[sources.own], &self.rows[sources.class]);
        }
        for weight in weights[..CONTEXTS].as_flattened_mut() {
            *weight = weight.clamp(-MOST_WEIGHT, MOST_WEIGHT);
        }
        for weight in weights[TO_BOARD..][..WIDTH].as_flattened_mut() {
            *weight *= SUM_SCALE;
        }
        weights
    }

    /// Turns the `gradient` of the weights into that of the parameters. It ignores `SUM_SCALE`, since the optimiser's
    /// steps do not depend on a slope's scale.
    fn pass_to_sources(&self, gradient: &mut [Units]) {
        for (row, sources) in (LINES..).zip(&self.sources) {
            // An own row never comes after a row that shares it, so no slope is passed on twice.
            let slopes = std::mem::replace(&mut gradient[row], ZEROS);
            for source in [sources.own, sources.class] {
                gradient[source] = plus(gradient[source], &slopes);
            }
        }
    }
}
