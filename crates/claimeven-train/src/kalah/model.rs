//! One of Kalah's networks, in floating point.

use claimeven::internals::BLOCK;
use claimeven::internals::kalah::{Inputs, Node, ONE, ProofGoal, input_count, list_inputs};
use claimeven_core::bits::Word;
use rand::Rng;

use crate::optimiser::AdamW;

const LEARNING_RATE: f32 = 0.02;
/// The largest weight that fits in a byte.
const LARGEST: f32 = 127.0 / ONE as f32;
/// A larger error counts as this one.
const LARGEST_ERROR: f32 = 4.0;

type Row = [f32; BLOCK];

pub struct Model {
    pits: usize,
    /// A row for each input, and then the output's.
    rows: Vec<Row>,
    /// Of the squared errors since the last step.
    gradient: Vec<Row>,
    /// Whether the output's row is rounded, and learns no more.
    is_fixed: bool,
}

/// Adds up the rows of a position's inputs.
struct Sum<'a>(&'a [Row], Row);

impl Inputs for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, input: usize) {
        add_to(&mut self.1, &self.0[input]);
    }
}

/// Adds one row to the row of each of a position's inputs.
struct Spread<'a>(&'a mut [Row], Row);

impl Inputs for Spread<'_> {
    #[inline(always)]
    fn add(&mut self, input: usize) {
        add_to(&mut self.0[input], &self.1);
    }
}

#[inline(always)]
fn add_to(sum: &mut Row, row: &Row) {
    *sum = std::array::from_fn(|unit| sum[unit] + row[unit]);
}

impl Model {
    /// A network with no goal, and random weights.
    pub fn new(pits: usize, random: &mut impl Rng) -> Self {
        let row = |_| std::array::from_fn(|_| random.random_range(-0.09..0.11));
        let output = std::array::from_fn(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 });
        Self::of(pits, (0..input_count(pits, false)).map(row).collect(), output)
    }

    /// A network with a goal, which starts as half of this one, times `sign`.
    pub fn with_goal(&self, sign: f32) -> Self {
        let mut rows = self.rows[..self.output_row()].to_vec();
        rows.resize(input_count(self.pits, true), [0.0; BLOCK]);
        Self::of(self.pits, rows, self.rows[self.output_row()].map(|weight| weight * sign / 2.0))
    }

    fn of(pits: usize, mut rows: Vec<Row>, output: Row) -> Self {
        rows.push(output);
        Self { pits, gradient: vec![[0.0; BLOCK]; rows.len()], rows, is_fixed: false }
    }

    fn output_row(&self) -> usize {
        self.rows.len() - 1
    }

    /// Rounds the output's row, so that the other rows can learn to make up for that.
    pub fn fix_output(&mut self) {
        let output = self.output_row();
        self.rows[output] = self.rows[output].map(|weight| f32::from(to_byte(weight)) / ONE as f32);
        self.is_fixed = true;
    }

    #[inline(always)]
    fn units<W: Word>(&self, node: Node<W>, goal: Option<ProofGoal>) -> Row {
        let mut sum = Sum(&self.rows, [0.0; BLOCK]);
        list_inputs(self.pits, node, goal, &mut sum);
        sum.1.map(|unit| if unit > 0.0 { unit } else { 0.0 })
    }

    #[inline(always)]
    fn combine(&self, units: &Row) -> f32 {
        let output = &self.rows[self.output_row()];
        // Separate sums let the compiler use vectors.
        let mut sums = [0.0; 8];
        (0..BLOCK).for_each(|unit| sums[unit % 8] += units[unit] * output[unit]);
        sums.iter().sum()
    }

    pub fn guess<W: Word>(&self, node: Node<W>, goal: Option<ProofGoal>) -> f32 {
        self.combine(&self.units(node, goal))
    }

    /// Adds an example of this `weight` to the gradient, and returns the guess's error on it.
    pub fn learn<W: Word>(&mut self, node: Node<W>, goal: Option<ProofGoal>, wanted: f32, weight: f32) -> f32 {
        let units = self.units(node, goal);
        let error = self.combine(&units) - wanted;
        let slope = weight * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let output = self.output_row();
        let back = std::array::from_fn(|unit| if units[unit] > 0.0 { slope * self.rows[output][unit] } else { 0.0 });
        list_inputs(self.pits, node, goal, &mut Spread(&mut self.gradient, back));
        add_to(&mut self.gradient[output], &units.map(|unit| slope * unit));
        error
    }

    pub fn optimiser(&self, steps: u32) -> AdamW {
        AdamW::new(self.rows.len() * BLOCK, steps as usize, LEARNING_RATE, 0.0)
    }

    /// Learns from the examples since the last step.
    pub fn step(&mut self, optimiser: &mut AdamW) {
        let learning = self.rows.len() - usize::from(self.is_fixed);
        let weights = self.rows[..learning].as_flattened_mut();
        optimiser.step(weights, self.gradient.as_flattened_mut());
        weights.iter_mut().for_each(|weight| *weight = weight.clamp(-LARGEST, LARGEST));
    }

    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.rows.iter().flatten().map(|&weight| to_byte(weight).cast_unsigned())
    }
}

fn to_byte(weight: f32) -> i8 {
    (weight * ONE as f32).round() as i8
}
