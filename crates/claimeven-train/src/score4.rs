//! Fits the move ordering of 3D Connect Four to the solver's own searches.

use std::iter::zip;

use anyhow::Result;
use claimeven::Instructions;
use claimeven::internals::score4::{CanonicalKey, CubeWeights, FEATURES, Members, Node, SETS, Search, features, set};
use claimeven::internals::{Detected, History, Table, Worker};
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::move_costs::{Label, Spacing, cheapest, costs, into_slopes, small_table};
use crate::optimiser::AdamW;

/// The nodes that the search of one opening may take, and the search of one sampled node.
const OPENING_NODES: u64 = 100_000;
const SAMPLE_NODES: u64 = 3000;
/// One in this many of the deepest nodes is sampled.
const SPACING: f64 = 40.0;
const EPOCHS: usize = 30;
const BATCH: usize = 256;
const LEARNING_RATE: f32 = 0.03;
const CROSS_ENTROPY: f32 = 0.5;
/// The difference in rank that stands for a factor of e in the odds of being the best move.
const RANK_SCALE: f32 = 50.0;

/// The weights in floating point. The last set is added to each of the others, so that a set with few samples can learn
/// from the rest.
type Model = [[f32; FEATURES]; SETS + 1];

/// A node at which some move reaches the target.
struct Sample {
    /// The set of weights and the features of each move.
    moves: Vec<(usize, [i8; FEATURES])>,
    labels: Vec<Label>,
    /// Costly nodes count for more.
    weight: f32,
}

/// Each of `rounds` spends its nodes on new samples, searching with the weights of the round before, and then fits new
/// weights to all the samples so far.
pub fn train(rounds: &[u64], seed: u64) -> Result<Vec<u8>> {
    let (mut random, mut samples) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    // The first round prefers the cells that lie on many live lines.
    let mut weights =
        CubeWeights([std::array::from_fn(|feature| if (1..=5).contains(&feature) { 10 } else { 0 }); SETS]);
    for (round, &nodes) in (1..).zip(rounds) {
        collect(&weights, nodes, &mut random, &mut samples)?;
        weights = fit(&samples, &mut random);
        eprintln!("round {round}: {} samples", samples.len());
    }
    Ok(weights.0.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect())
}

/// Spends about `nodes` on searching random openings, and on costing the moves of some of the nodes in those searches.
fn collect(weights: &CubeWeights, nodes: u64, random: &mut ChaCha8Rng, samples: &mut Vec<Sample>) -> Result<()> {
    let (table, instructions) = (small_table(u128::BITS)?, Detected::new(Instructions::best()));
    let mut sampler = Sampler { weights, instructions, table: &table, scratch: small_table(u128::BITS)?, spent: 0 };
    let mut spacing = Spacing::new(SPACING);
    while sampler.spent < nodes {
        let Some(root) = opening(random) else { continue };
        table.clear();
        let mut observer = |node: Node, target| {
            if spacing.samples(node.empties(), random) {
                samples.extend(sampler.label(&node, target));
            }
        };
        let mut history = History::new();
        let mut search = Search::new(weights, None, &mut history, Worker::alone(table.view(), OPENING_NODES));
        search.observer = Some(&mut observer);
        // The solver asks whether the mover wins and, if he does not, whether he draws.
        if search.run(instructions, &root, 1).is_ok_and(|bound| bound == 0) {
            let _ = search.run(instructions, &root, 0);
        }
        let searched = search.worker.nodes;
        drop(search);
        sampler.spent += searched;
    }
    Ok(())
}

/// The end of 18 to 32 random moves that do not lose at once, unless a player runs out of such moves.
fn opening(random: &mut ChaCha8Rng) -> Option<Node> {
    let start = Node::new(Default::default());
    (0..random.random_range(18..=32)).try_fold(start, |node, _| Some(node.play(Members(node.safe()).choose(random)?)))
}

struct Sampler<'a> {
    weights: &'a CubeWeights,
    instructions: Detected,
    table: &'a Table<u128>,
    scratch: Table<u128>,
    spent: u64,
}

impl Sampler<'_> {
    fn label(&mut self, node: &Node, target: i32) -> Option<Sample> {
        // The order of moves matters only where there is a choice, and one of them succeeds.
        let cells = node.safe() & !CanonicalKey::new(node).needless;
        let (bound, work) = self.search(node, target, SAMPLE_NODES)?;
        if bound < target || cells.count_ones() < 2 {
            return None;
        }
        let costs: [_; 64] = costs(Members(cells), work, |cell, budget| {
            self.search(&node.play(cell), 1 - target, budget).map(|(bound, nodes)| (-bound >= target, nodes))
        })?;
        let cheapest = cheapest(&costs);
        let describe = |cell| (set(node, cell), features(node, cell, &node.play(cell)).map(|count| count as i8));
        Some(Sample {
            moves: Members(cells).map(describe).collect(),
            labels: Members(cells).map(|cell| Label::new(costs[cell], cheapest)).collect(),
            weight: cheapest.sqrt(),
        })
    }

    /// The bound and the nodes that it took, on a copy of the table.
    fn search(&mut self, node: &Node, target: i32, budget: u64) -> Option<(i32, u64)> {
        self.scratch.copy_from(self.table);
        let mut history = History::new();
        let mut search = Search::new(self.weights, None, &mut history, Worker::alone(self.scratch.view(), budget));
        let bound = search.run(self.instructions, node, target).ok();
        self.spent += search.worker.nodes;
        Some((bound?, search.worker.nodes))
    }
}

/// Minimises the loss of [`into_slopes`].
fn fit(samples: &[Sample], random: &mut ChaCha8Rng) -> CubeWeights {
    let mut model: Model = [[0.0; FEATURES]; SETS + 1];
    let mut order: Vec<_> = samples.iter().collect();
    let steps = EPOCHS * samples.len().div_ceil(BATCH);
    let mut optimiser = AdamW::new(model.as_flattened().len(), steps, LEARNING_RATE, 0.0);
    for _ in 0..EPOCHS {
        order.shuffle(random);
        for batch in order.chunks(BATCH) {
            let mut gradient = gradient(&model, batch);
            optimiser.step(model.as_flattened_mut(), gradient.as_flattened_mut());
        }
    }
    let quantised = |set: usize, feature: usize| (RANK_SCALE * (model[set][feature] + model[SETS][feature])).round();
    CubeWeights(std::array::from_fn(|set| std::array::from_fn(|feature| quantised(set, feature) as i16)))
}

fn gradient(model: &Model, batch: &[&Sample]) -> Model {
    let mut gradient = [[0.0; FEATURES]; SETS + 1];
    // Each set's own weights are pulled towards zero, so that it differs from the common set only where samples insist.
    for (slope, weight) in zip(gradient[..SETS].as_flattened_mut(), model.as_flattened()) {
        *slope = *weight;
    }
    for sample in batch {
        let rank = |(set, features): &(usize, [i8; FEATURES])| {
            (0..FEATURES).map(|index| (model[*set][index] + model[SETS][index]) * f32::from(features[index])).sum()
        };
        let mut slopes: Vec<f32> = sample.moves.iter().map(rank).collect();
        into_slopes(&mut slopes, &sample.labels, CROSS_ENTROPY);
        for (slope, (set, features)) in zip(slopes, &sample.moves) {
            for set in [*set, SETS] {
                zip(&mut gradient[set], features)
                    .for_each(|(sum, &count)| *sum += sample.weight * slope * f32::from(count));
            }
        }
    }
    gradient
}
