//! The positions of a proof and their bounds, merged by transposition and symmetry.
//!
//! Bounds and targets here leave out banked points, so Kalah positions that differ only in their stores are one node.

use std::collections::HashMap;

use crate::engine::Engine;
use crate::error::Error;
use crate::game::{Code, Game, Packed, Scale, Step};
use crate::games::with_game;
use crate::position::Position;
use crate::value::Bounds;

pub(super) const ROOT: usize = 0;

/// Is this node's score at least this target?
pub(super) type Question = (usize, i32);

#[derive(Debug)]
pub(super) struct Node {
    /// The first way to it that was met.
    pub position: Position,
    pub bounds: Bounds,
    /// Each move and the node that it leads to. Empty until a question about the node is split.
    moves: Vec<(Code, Step<usize>)>,
    parents: Vec<usize>,
}

/// What became of the job for one question.
#[derive(Debug, Default)]
pub(super) struct Attempt {
    pub nodes: u64,
    pub is_split: bool,
    /// The moves to try if it is split, likeliest first and without twins. Filled in when first needed.
    order: Vec<Step<usize>>,
}

#[derive(Debug)]
pub(super) struct Graph {
    scale: Scale,
    nodes: Vec<Node>,
    index: HashMap<Packed, usize>,
    pub attempts: HashMap<Question, Attempt>,
    /// How often any bounds have narrowed.
    pub changes: u64,
    /// A node whose bounds would have crossed. Then some result is false, and nothing in the graph can be trusted.
    contradiction: Option<usize>,
}

/// The same for all positions that are the same by symmetry.
fn key(position: &Position) -> Packed {
    with_game!(position.rules(), game => {
        let images = game.images(position.inner(game)).into_iter().map(|image| game.pack(image));
        images.fold(position.state.position, Packed::min)
    })
}

impl Graph {
    pub fn new(engine: &Engine, root: &Position) -> Self {
        let mut graph = Self {
            scale: root.rules().scale(),
            nodes: Vec::new(),
            index: HashMap::new(),
            attempts: HashMap::new(),
            changes: 0,
            contradiction: None,
        };
        graph.insert(engine, root);
        graph
    }

    pub fn node(&self, node: usize) -> &Node {
        &self.nodes[node]
    }

    pub fn find(&self, position: &Position) -> Option<usize> {
        self.index.get(&key(position)).copied()
    }

    pub fn insert(&mut self, engine: &Engine, position: &Position) -> usize {
        *self.index.entry(key(position)).or_insert_with(|| {
            let bounds = engine.backend().known(position.state.position);
            self.nodes.push(Node { position: position.clone(), bounds, moves: Vec::new(), parents: Vec::new() });
            self.nodes.len() - 1
        })
    }

    pub fn note(&mut self, question: Question, nodes: u64, is_split: bool) {
        let attempt = self.attempts.entry(question).or_default();
        attempt.nodes = attempt.nodes.saturating_add(nodes);
        attempt.is_split |= is_split;
    }

    /// Narrows a node's bounds, and with them those of all the nodes above it.
    pub fn learn(&mut self, node: usize, found: Bounds) -> Result<(), Error> {
        self.narrow(node, found);
        self.check()
    }

    /// Fails if any results have contradicted each other.
    pub fn check(&self) -> Result<(), Error> {
        let Some(node) = self.contradiction else { return Ok(()) };
        Err(Error::io(format!("the results for {} contradict each other", self.nodes[node].position)))
    }

    fn narrow(&mut self, node: usize, found: Bounds) {
        let known = self.nodes[node].bounds;
        let bounds = Bounds { lower: found.lower.max(known.lower), upper: found.upper.min(known.upper) };
        if bounds.lower > bounds.upper {
            self.contradiction.get_or_insert(node);
        } else if bounds != known {
            self.nodes[node].bounds = bounds;
            self.changes += 1;
            self.nodes[node].parents.clone().into_iter().for_each(|parent| self.gather(parent));
        }
    }

    /// A node's score is that of its best move.
    fn gather(&mut self, node: usize) {
        let moves = self.nodes[node].moves.iter().map(|(_, step)| self.lifted(step));
        if let Some(best) = moves.reduce(Bounds::better) {
            self.narrow(node, best);
        }
    }

    /// The bounds of a move, for the player who makes it.
    pub fn lifted(&self, step: &Step<usize>) -> Bounds {
        self.scale.lift_bounds(step, self.nodes[step.position].bounds)
    }

    /// The question that settles whether a move scores at least `target`.
    pub fn below(&self, step: &Step<usize>, target: i32) -> Question {
        (step.position, self.scale.needed(step, target) + i32::from(!step.again))
    }

    /// The moves of a question whose job was split, likeliest first. Linking them may settle the question.
    pub fn branches(&mut self, engine: &Engine, (node, target): Question) -> Option<Vec<Step<usize>>> {
        let attempt = self.attempts.get(&(node, target)).filter(|attempt| attempt.is_split)?;
        if !attempt.order.is_empty() {
            return Some(attempt.order.clone());
        }
        if self.nodes[node].moves.is_empty() {
            self.expand(engine, node);
        }
        let (Node { position, moves, .. }, mut order) = (&self.nodes[node], Vec::<Step<usize>>::new());
        for code in engine.backend().ranked_for(position.state.position, target) {
            let step = moves.iter().find(|(own, _)| *own == code).map(|&(_, step)| step);
            order.extend(step.filter(|step| !order.contains(step)));
        }
        self.attempts.entry((node, target)).or_default().order = order.clone();
        Some(order)
    }

    fn expand(&mut self, engine: &Engine, node: usize) {
        let position = self.nodes[node].position.clone();
        for legal in position.legal_moves() {
            let mut after = position.clone();
            let (gain, again) = with_game!(position.rules(), game => {
                after.push(game, legal.code);
                let step = game.step(position.inner(game), legal.code);
                (step.gain, step.again)
            });
            let child = self.insert(engine, &after);
            self.nodes[child].parents.push(node);
            self.nodes[node].moves.push((legal.code, Step { position: child, gain, again }));
        }
        self.gather(node);
    }
}
