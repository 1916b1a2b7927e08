//! Collects examples: nodes from searches of random openings, with what each move costs there.

use anyhow::Result;
use claimeven::Instructions;
use claimeven::internals::connect4::{Board, Children, Node, Order, Search};
use claimeven::internals::{Detected, History, Table, Worker};
use claimeven_core::games::connect4::BYTES;
use rand::Rng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::move_costs::{self, Cost, Spacing, small_table};

/// The nodes that the search of one opening may take.
const OPENING_NODES: u64 = 300_000;
/// One in this many of the deepest nodes is sampled.
const SPACING: f64 = 150.0;

/// A node at which some move reaches the target.
#[derive(Clone, Copy)]
pub struct Sample {
    pub node: Node<u64>,
    pub target: i32,
    pub costs: [Cost; 8],
}

struct Sampler<'a> {
    board: &'a Board<u64, BYTES>,
    order: &'a Order,
    table: &'a Table<u64>,
    scratch: Table<u64>,
    spent: u64,
}

/// Spends about `nodes` on samples.
pub fn collect(board: &Board<u64, BYTES>, order: &Order, nodes: u64, mut random: ChaCha8Rng) -> Result<Vec<Sample>> {
    let table = small_table(board.key_bits())?;
    let mut sampler = Sampler { board, order, table: &table, scratch: small_table(board.key_bits())?, spent: 0 };
    let (mut samples, mut spacing) = (Vec::new(), Spacing::new(SPACING));
    while sampler.spent < nodes {
        let Some(root) = opening(board, &mut random) else { continue };
        table.clear();
        let mut observer = |node: Node<u64>, target| {
            if spacing.samples(node.empties, &mut random) {
                samples.extend(sampler.label(node, target));
            }
        };
        let mut history = History::new();
        let mut search = Search::new(board, order, &mut history, Worker::alone(table.view(), OPENING_NODES));
        search.observer = Some(&mut observer);
        let mut bounds = root.bounds();
        while bounds.exact().is_none() {
            let target = bounds.next_target();
            let Ok(bound) = search.run(Detected::new(Instructions::best()), root, target) else { break };
            bounds.tighten(target, bound);
        }
        let searched = search.worker.nodes;
        drop(search);
        sampler.spent += searched;
    }
    Ok(samples)
}

/// The end of 3 to 14 random safe moves, unless that runs into a quick win.
fn opening(board: &Board<u64, BYTES>, random: &mut ChaCha8Rng) -> Option<Node<u64>> {
    let mut node = board.node(Default::default()).ok()?;
    for _ in 0..random.random_range(3..=14) {
        node = child(board, &node, columns(board, &node).choose(random)?);
    }
    (node.moves != 0).then_some(node)
}

pub fn columns(board: &Board<u64, BYTES>, node: &Node<u64>) -> impl Iterator<Item = usize> {
    (0..8).filter(|&column| node.moves & board.column[column] != 0)
}

fn child(board: &Board<u64, BYTES>, node: &Node<u64>, column: usize) -> Node<u64> {
    let after = Children::new(board, node, node.moves & board.column[column]);
    node.child(after.played, after.replies, after.threats)
}

impl Sampler<'_> {
    fn label(&mut self, node: Node<u64>, target: i32) -> Option<Sample> {
        // The order of moves matters only where one of them succeeds, and has to be searched to show it.
        let (bound, work) = self.search(node, target, OPENING_NODES / 3)?;
        if bound < target || work <= 1 {
            return None;
        }
        let board = self.board;
        let costs = move_costs::costs(columns(board, &node), work, |column, budget| {
            self.search(child(board, &node, column), 1 - target, budget).map(|(bound, nodes)| (-bound >= target, nodes))
        })?;
        Some(Sample { node, target, costs })
    }

    /// The bound and the nodes it took, on a copy of the table.
    fn search(&mut self, node: Node<u64>, target: i32, budget: u64) -> Option<(i32, u64)> {
        self.scratch.copy_from(self.table);
        let mut history = History::new();
        let mut search = Search::new(self.board, self.order, &mut history, Worker::alone(self.scratch.view(), budget));
        let bound = search.run(Detected::new(Instructions::best()), node, target).ok();
        self.spent += search.worker.nodes;
        Some((bound?, search.worker.nodes))
    }
}
