//! The positions of a proof and their bounds, merged by transposition and symmetry.
//!
//! Bounds and targets here leave out banked points, so Kalah positions that differ only in their stores are one node.

use std::collections::HashMap;

use claimeven_core::game::{Code, Game, Packed, Scale, Step};
use claimeven_core::{Bounds, Error, Position, with_game};

use crate::engine::Engine;

pub(super) const ROOT: usize = 0;

/// Is this node's score at least this target?
pub(super) type NodeQuestion = (usize, i32);

/// Where a bound comes from, for the message if another contradicts it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    /// What the engine knows without a search.
    Known,
    /// This line of the journal.
    Line(u64),
    /// A job of this run.
    Job,
}

#[derive(Clone, Copy, Debug)]
struct Source {
    origin: Origin,
    /// Whether it is a result for a later position, which reached this one through its moves.
    is_inherited: bool,
}

#[derive(Debug)]
pub(super) struct ProofNode {
    /// The position, with the first sequence of moves that reached it.
    pub position: Position,
    pub bounds: Bounds,
    /// Of the lower and the upper bound.
    sources: [Source; 2],
    /// Each move and the node that it leads to. Empty until a question about the node is split.
    moves: Vec<(Code, Step<usize>)>,
    parents: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct ProofGraph {
    scale: Scale,
    nodes: Vec<ProofNode>,
    index: HashMap<Packed, usize>,
    /// Set once any bounds would have crossed. Then some result is false, and nothing in the graph can be trusted.
    contradiction: Option<Error>,
}

/// The same for all positions that are the same by symmetry.
pub(super) fn key(position: &Position) -> Packed {
    with_game!(position.rules(), game => game.canonical(position.inner(game)))
}

impl ProofGraph {
    pub fn new(engine: &Engine, root: &Position) -> Self {
        let mut graph =
            Self { scale: root.rules().scale(), nodes: Vec::new(), index: HashMap::new(), contradiction: None };
        graph.insert(engine, root);
        graph
    }

    pub fn node(&self, node: usize) -> &ProofNode {
        &self.nodes[node]
    }

    pub fn nodes(&self) -> &[ProofNode] {
        &self.nodes
    }

    pub fn find(&self, position: &Position) -> Option<usize> {
        self.index.get(&key(position)).copied()
    }

    pub fn insert(&mut self, engine: &Engine, position: &Position) -> usize {
        *self.index.entry(key(position)).or_insert_with(|| {
            let bounds = engine.backend().known(position.state().position);
            let (position, sources) = (position.clone(), [Source { origin: Origin::Known, is_inherited: false }; 2]);
            self.nodes.push(ProofNode { position, bounds, sources, moves: Vec::new(), parents: Vec::new() });
            self.nodes.len() - 1
        })
    }

    /// Narrows a node's bounds, and with them those of all the nodes above it.
    pub fn learn(&mut self, node: usize, found: Bounds, origin: Origin) -> Result<(), Error> {
        self.narrow(node, found, [Source { origin, is_inherited: false }; 2]);
        self.check()
    }

    /// Fails if any results have contradicted each other.
    pub fn check(&self) -> Result<(), Error> {
        self.contradiction.clone().map_or(Ok(()), Err)
    }

    fn narrow(&mut self, node: usize, found: Bounds, sources: [Source; 2]) {
        let ProofNode { bounds: known, sources: earlier, ref position, .. } = self.nodes[node];
        let bounds = found.and(known);
        if bounds.lower > bounds.upper {
            let (old, new) =
                if found.lower > known.upper { (earlier[1], sources[0]) } else { (earlier[0], sources[1]) };
            let (old, new, lead) =
                (self.name(old), format!("{} for {position}", self.name(new)), position.state().lead());
            self.contradiction.get_or_insert(Error::contradiction(&old, known.plus(lead), &new, found.plus(lead)));
        } else if bounds != known {
            let source = |end: usize, is_same| if is_same { earlier[end] } else { sources[end] };
            self.nodes[node].sources = [source(0, bounds.lower == known.lower), source(1, bounds.upper == known.upper)];
            self.nodes[node].bounds = bounds;
            self.nodes[node].parents.clone().into_iter().for_each(|parent| self.gather(parent));
        }
    }

    fn name(&self, Source { origin, is_inherited }: Source) -> String {
        let origin = match origin {
            Origin::Known => "the rules or the opening book".to_owned(),
            Origin::Line(line) => format!("line {line}"),
            Origin::Job => "a job of this run".to_owned(),
        };
        if is_inherited { format!("{origin} through the moves") } else { origin }
    }

    /// A node's score is that of its best move.
    fn gather(&mut self, node: usize) {
        let best = |end: usize| {
            let bound = |step: &Step<usize>| [self.lifted(step).lower, self.lifted(step).upper][end];
            let step = self.nodes[node].moves.iter().map(|(_, step)| step).max_by_key(|step| bound(step))?;
            // When the turn passes, the child's upper bound gives the lower one here.
            let source = self.nodes[step.position].sources[if step.again { end } else { 1 - end }];
            Some((bound(step), Source { is_inherited: true, ..source }))
        };
        if let Some(((lower, below), (upper, above))) = best(0).zip(best(1)) {
            self.narrow(node, Bounds { lower, upper }, [below, above]);
        }
    }

    /// The answer to a question, if it is known.
    pub fn answer(&self, (node, target): NodeQuestion) -> Option<bool> {
        self.nodes[node].bounds.settles(target)
    }

    /// The bounds of a move, for the player who makes it.
    fn lifted(&self, step: &Step<usize>) -> Bounds {
        self.scale.lift_bounds(step, self.nodes[step.position].bounds)
    }

    /// The question that settles whether a move scores at least `target`.
    pub fn below(&self, step: &Step<usize>, target: i32) -> NodeQuestion {
        (step.position, self.scale.needed(step, target) + i32::from(!step.again))
    }

    /// The moves of a node that is [linked](Self::link), in the order of a search for `target` and without twins.
    pub fn ranked(&self, engine: &Engine, (node, target): NodeQuestion) -> Vec<Step<usize>> {
        let (ProofNode { position, moves, .. }, mut order) = (&self.nodes[node], Vec::<Step<usize>>::new());
        for code in engine.backend().ranked_for(position.state().position, target) {
            let step = moves.iter().find(|(own, _)| *own == code).map(|&(_, step)| step);
            order.extend(step.filter(|step| !order.contains(step)));
        }
        order
    }

    /// Adds the positions after a node's moves, unless it has them. That may narrow its bounds.
    pub fn link(&mut self, engine: &Engine, node: usize) {
        if !self.nodes[node].moves.is_empty() {
            return;
        }
        let position = self.nodes[node].position.clone();
        for legal in position.legal_moves() {
            let mut after = position.clone();
            let step = with_game!(position.rules(), game => {
                after.push(game, legal.code());
                game.step(position.inner(game), legal.code()).map(drop)
            });
            let child = self.insert(engine, &after);
            self.nodes[child].parents.push(node);
            self.nodes[node].moves.push((legal.code(), step.map(|()| child)));
        }
        self.gather(node);
    }
}
