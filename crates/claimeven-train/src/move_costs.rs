//! What the trainers of move ordering share: which nodes they sample, what each move costs there, and the loss.
//!
//! A move is costed on a copy of the table as the search had it at that node. A move that transposes into work already
//! done is cheap, and an ordering that ignores this spreads the search over needlessly many positions.

use anyhow::Result;
use claimeven::internals::{Slot, Table};
use rand::Rng;

/// The search of a move is given up once it costs this many times the cheapest move so far.
const CUT_OFF: u64 = 8;
/// A move whose cost is unknown counts as this many times the cheapest.
const WORST_RATIO: f32 = 12.0;

/// A table that is small enough to copy before every move that is costed.
pub fn small_table<W: Slot>(key_bits: u32) -> Result<Table<W>> {
    let bytes = Table::<W>::least_bytes(key_bits).max(256 << 10);
    Ok(Table::new(key_bits, bytes, bytes)?)
}

/// Decides which nodes are sampled, by their number of empty cells alone. Preferring the nodes that turned out costly
/// would select the present ordering's mistakes, and so teach the opposite of that ordering.
pub struct Spacing {
    /// One in this many of the deepest nodes is sampled.
    deepest: f64,
    visits: [f64; 64],
    all_visits: f64,
}

impl Spacing {
    pub fn new(deepest: f64) -> Self {
        Self { deepest, visits: [1000.0; 64], all_visits: 64_000.0 }
    }

    /// Counts a node, and tells whether to sample it. Nodes near the root are rare and matter most, so they are
    /// favoured, but only by a square root, since they also cost most to label.
    pub fn samples(&mut self, empties: i32, random: &mut impl Rng) -> bool {
        self.visits[empties as usize] += 1.0;
        self.all_visits += 1.0;
        let above: f64 = self.visits[empties as usize..].iter().sum();
        random.random::<f64>() * self.deepest < (self.all_visits / above).sqrt()
    }
}

/// What searching one move first costs.
#[derive(Clone, Copy, Default)]
pub enum Cost {
    /// The move reaches the target after this many nodes.
    Succeeds(u32),
    /// It falls short, after this many.
    Fails(u32),
    /// Too many to wait for, or not a safe move.
    #[default]
    Unknown,
}

/// The cost of each of `moves`, at a node that reached its target in `work` nodes, unless none succeeds in time. `search`
/// takes a move and a node budget. If that suffices, it returns whether the move succeeds and the nodes that it took.
pub fn costs<const MOVES: usize>(
    moves: impl Iterator<Item = usize>,
    work: u64,
    mut search: impl FnMut(usize, u64) -> Option<(bool, u64)>,
) -> Option<[Cost; MOVES]> {
    let (mut costs, mut cheapest) = ([Cost::Unknown; MOVES], work);
    for index in moves {
        match search(index, cheapest * CUT_OFF + 16) {
            Some((true, nodes)) => (costs[index], cheapest) = (Cost::Succeeds(nodes as u32), cheapest.min(nodes)),
            Some((false, nodes)) => costs[index] = Cost::Fails(nodes as u32),
            None => {}
        }
    }
    costs.iter().any(|cost| matches!(cost, Cost::Succeeds(_))).then_some(costs)
}

/// A few nodes are added to every cost, so that a difference of one or two does not count as a large ratio.
fn padded(nodes: u32) -> f32 {
    nodes as f32 + 3.0
}

/// The cost of the cheapest move that succeeds.
pub fn cheapest(costs: &[Cost]) -> f32 {
    let successes = costs.iter().filter_map(|cost| if let Cost::Succeeds(nodes) = cost { Some(*nodes) } else { None });
    padded(successes.min().unwrap_or(0))
}

/// How good it is to search a move first.
#[derive(Clone, Copy)]
pub struct Label {
    /// The logarithm of its cost over the cheapest move's.
    pub regret: f32,
    /// Its share of the cross-entropy's target, before normalising.
    merit: f32,
}

impl Label {
    pub fn new(cost: Cost, cheapest: f32) -> Self {
        let (ratio, merit) = match cost {
            Cost::Succeeds(nodes) => (padded(nodes) / cheapest, cheapest / padded(nodes)),
            Cost::Fails(nodes) => (1.0 + nodes as f32 / cheapest, 0.0),
            Cost::Unknown => (WORST_RATIO, 0.0),
        };
        Self { regret: ratio.min(WORST_RATIO).ln(), merit }
    }
}

/// Replaces the `ranks` of a node's moves by the slope of the loss with respect to each.
///
/// The ranks are read as a softmax over the moves. The loss is the expected regret, which punishes a move that is often
/// best but sometimes ruinous, plus `cross_entropy` times the cross-entropy, which keeps the softmax from saturating.
pub fn into_slopes(ranks: &mut [f32], labels: &[Label], cross_entropy: f32) {
    let top = ranks.iter().copied().fold(f32::MIN, f32::max);
    // The floor keeps denormal numbers, which are slow, out of the gradient.
    ranks.iter_mut().for_each(|rank| *rank = (*rank - top).max(-20.0).exp());
    let (total, merits): (f32, f32) = (ranks.iter().sum(), labels.iter().map(|label| label.merit).sum());
    let expected: f32 = ranks.iter().zip(labels).map(|(share, label)| share / total * label.regret).sum();
    for (rank, label) in ranks.iter_mut().zip(labels) {
        let share = *rank / total;
        *rank = share * (label.regret - expected) + cross_entropy * (share - label.merit / merits);
    }
}
