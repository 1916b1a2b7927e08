//! Fits the weights to the samples, and quantises them. The loss is that of [`into_slopes`].

use claimeven::internals::BLOCK;
use claimeven::internals::connect4::{
    Board, Children, FEATURES, GOALS, INPUT_LIST, Node, OUTPUT_ROW, OUTPUT_SHIFT, ROWS, features, goal, inputs,
    used_rows,
};
use claimeven_core::games::connect4::BYTES;
use rand::Rng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::samples::{Sample, columns};
use crate::move_costs::{Label, cheapest, into_slopes};
use crate::optimiser::AdamW;

const EPOCHS: usize = 8;
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.005;
const WEIGHT_DECAY: f32 = 0.05;
const CROSS_ENTROPY: f32 = 0.08;
/// The quantised value of 1 in a rank, and in an input row.
const RANK_SCALE: f32 = 256.0;
const INPUT_SCALE: f32 = 96.0;
const OUTPUT_SCALE: f32 = RANK_SCALE * (1 << OUTPUT_SHIFT) as f32 / INPUT_SCALE;

type Row = [f32; BLOCK];

/// The rows of each block, then one row of linear weights for each goal.
#[derive(Clone)]
struct Model(Vec<Row>);

#[derive(Clone, Copy, Default)]
struct Choice {
    cell: usize,
    features: [f32; FEATURES],
}

/// A sample in the form that the model reads.
struct Example {
    inputs: Vec<u16>,
    goal: usize,
    choices: Vec<Choice>,
    labels: Vec<Label>,
    /// Costly nodes count for more.
    weight: f32,
}

impl Example {
    fn new(board: &Board<u64, BYTES>, sample: &Sample, mirrored: bool) -> Self {
        let Sample { mut node, target, mut costs } = *sample;
        if mirrored {
            let [mine, occupied, moves, danger] =
                [node.mine, node.occupied, node.moves, node.danger].map(|cells| board.mirror(cells));
            node = Node { mine, occupied, moves, danger, ..node };
            costs[..board.size.columns as usize].reverse();
        }
        let cheapest = cheapest(&costs);
        let choice = |column: usize| {
            let played = node.moves & board.column[column];
            let features = features(board, &node, &Children::new(board, &node, played)).map(|count| count as f32);
            Choice { cell: played.trailing_zeros() as usize, features }
        };
        let mut list = [0; INPUT_LIST];
        let count = inputs::<u64, u64, BYTES>(board, &node, target, &mut list);
        let choices = columns(board, &node).map(choice).collect();
        let labels = columns(board, &node).map(|column| Label::new(costs[column], cheapest)).collect();
        Self { inputs: list[..count].to_vec(), goal: goal(&node, target), choices, labels, weight: cheapest.sqrt() }
    }
}

fn add_scaled(sum: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

fn dot(left: &Row, right: &Row) -> f32 {
    let mut sums = [0.0; 16];
    for (left, right) in left.chunks_exact(16).zip(right.chunks_exact(16)) {
        for lane in 0..16 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}

impl Model {
    fn blocks(&self) -> usize {
        self.0.len() / ROWS
    }

    /// The hidden units of each block, and the rank of each choice.
    fn forward(&self, example: &Example) -> (Vec<Row>, Vec<f32>) {
        let block = |rows: &[Row]| {
            let mut units = [0.0; BLOCK];
            for &input in &example.inputs {
                add_scaled(&mut units, 1.0, &rows[usize::from(input)]);
            }
            units.map(|unit| unit.max(0.0))
        };
        let hidden: Vec<Row> = self.0.chunks_exact(ROWS).map(block).collect();
        let linear = &self.0[self.blocks() * ROWS + example.goal];
        let rank = |choice: &Choice| {
            let outputs = hidden
                .iter()
                .zip(self.0.chunks_exact(ROWS))
                .map(|(units, rows)| dot(units, &rows[OUTPUT_ROW + choice.cell]));
            outputs.chain(choice.features.iter().zip(linear).map(|(count, weight)| count * weight)).sum()
        };
        let ranks = example.choices.iter().map(rank).collect();
        (hidden, ranks)
    }

    /// Adds the gradient of the loss on `example` to `gradient`.
    fn backward(&self, example: &Example, gradient: &mut Self) {
        let (hidden, mut slopes) = self.forward(example);
        into_slopes(&mut slopes, &example.labels, CROSS_ENTROPY);

        let mut back = vec![[0.0; BLOCK]; hidden.len()];
        for (slope, choice) in slopes.iter().map(|slope| example.weight * slope).zip(&example.choices) {
            add_scaled(&mut gradient.0[hidden.len() * ROWS + example.goal], slope, &choice.features);
            for (block, units) in hidden.iter().enumerate() {
                let row = block * ROWS + OUTPUT_ROW + choice.cell;
                add_scaled(&mut gradient.0[row], slope, units);
                add_scaled(&mut back[block], slope, &self.0[row]);
            }
        }
        for (block, units) in hidden.iter().enumerate() {
            let active: Row = std::array::from_fn(|unit| if units[unit] > 0.0 { back[block][unit] } else { 0.0 });
            for &input in &example.inputs {
                add_scaled(&mut gradient.0[block * ROWS + usize::from(input)], 1.0, &active);
            }
        }
    }

    /// The quantised value of 1 in `row`, and the largest magnitude that it can hold.
    fn scale(&self, row: usize) -> (f32, f32) {
        match (row < self.blocks() * ROWS, row % ROWS < OUTPUT_ROW) {
            (false, _) => (RANK_SCALE, i16::MAX.into()),
            (true, true) => (INPUT_SCALE, i8::MAX.into()),
            (true, false) => (OUTPUT_SCALE, i8::MAX.into()),
        }
    }

    /// Keeps each weight within what its quantised form can hold.
    fn clamp(&mut self) {
        for row in 0..self.0.len() {
            let (scale, largest) = self.scale(row);
            self.0[row] = self.0[row].map(|weight| weight.clamp(-largest / scale, largest / scale));
        }
    }

    fn encode(&self, board: &Board<u64, BYTES>) -> Vec<u8> {
        let quantised = |row: usize| self.0[row].map(|weight| (weight * self.scale(row).0).round() as i16);
        let linear = (0..GOALS).flat_map(|goal| quantised(self.blocks() * ROWS + goal).into_iter().take(FEATURES));
        let rows = (0..self.blocks()).flat_map(|block| used_rows(board.board).map(move |row| block * ROWS + row));
        linear.flat_map(i16::to_le_bytes).chain(rows.flat_map(quantised).map(|weight| weight as u8)).collect()
    }
}

/// The weights, and the mean regret of their first choice on samples that they were not fitted to.
pub fn fit(board: &Board<u64, BYTES>, samples: &[Sample], blocks: usize, mut random: ChaCha8Rng) -> (Vec<u8>, f32) {
    let (seen, held_out) = samples.split_at(samples.len() - samples.len() / 40);
    let zero = Model(vec![[0.0; BLOCK]; blocks * ROWS + GOALS]);
    let mut model = zero.clone();
    for rows in model.0.chunks_exact_mut(ROWS) {
        for row in &mut rows[..=OUTPUT_ROW] {
            *row = std::array::from_fn(|_| random.random_range(-0.1..0.1));
        }
        let first_output = rows[OUTPUT_ROW];
        rows[OUTPUT_ROW..].fill(first_output);
    }

    let mut gradient = zero;
    let mut seen = seen.to_vec();
    let steps = EPOCHS * seen.len().div_ceil(BATCH);
    let mut optimiser = AdamW::new(model.0.len() * BLOCK, steps, LEARNING_RATE, WEIGHT_DECAY);
    for _ in 0..EPOCHS {
        seen.shuffle(&mut random);
        for batch in seen.chunks(BATCH) {
            for sample in batch {
                model.backward(&Example::new(board, sample, random.random()), &mut gradient);
            }
            optimiser.step(model.0.as_flattened_mut(), gradient.0.as_flattened_mut());
            model.clamp();
        }
    }

    let (mut regret, mut weight) = (0.0, 0.0);
    for example in held_out.iter().map(|sample| Example::new(board, sample, false)) {
        let ranked = model.forward(&example).1.into_iter().zip(&example.labels);
        regret += example.weight * ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, label)| label.regret);
        weight += example.weight;
    }
    (model.encode(board), regret / weight)
}
