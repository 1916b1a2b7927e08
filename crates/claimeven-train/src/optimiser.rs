//! AdamW (Loshchilov and Hutter, 2019), with a short warm-up and a learning rate that falls to nothing.

use std::iter::zip;

const WARM_UP_STEPS: f32 = 100.0;
/// How much of the running means of the gradient and of its square each step keeps.
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.99;

pub struct AdamW {
    first_rate: f32,
    weight_decay: f32,
    steps: f32,
    steps_done: f32,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl AdamW {
    /// For so many `weights`, which will be given so many `steps`.
    pub fn new(weights: usize, steps: usize, first_rate: f32, weight_decay: f32) -> Self {
        let zeros = vec![0.0; weights];
        Self { first_rate, weight_decay, steps: steps as f32, steps_done: 0.0, means: zeros.clone(), squares: zeros }
    }

    /// Moves `weights` against their `gradient`, and sets that to zero.
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32]) {
        self.steps_done += 1.0;
        let warm_up = (self.steps_done / WARM_UP_STEPS).min(1.0);
        let rate = self.first_rate * warm_up * (1.0 - self.steps_done / self.steps).max(0.0);
        let decay = 1.0 - rate * self.weight_decay;
        for ((weight, slope), (mean, square)) in zip(weights, &*gradient).zip(zip(&mut self.means, &mut self.squares)) {
            // The small terms keep the means away from denormal numbers, which are slow, and the divisor away from zero.
            *mean = MEAN_KEPT * *mean + (1.0 - MEAN_KEPT) * slope + 1e-12;
            *square = SQUARE_KEPT * *square + (1.0 - SQUARE_KEPT) * slope * slope + 1e-8;
            *weight = *weight * decay - rate * *mean / square.sqrt();
        }
        gradient.fill(0.0);
    }
}
