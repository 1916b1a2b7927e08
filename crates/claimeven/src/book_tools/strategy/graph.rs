//! The claims of a strategy, as an AND/OR graph with an expected cost for each.
//!
//! A claim about a position in which the strategy's side moves needs one move that keeps it. One in which the opponent
//! moves needs all his moves. The *plan* is what is reached by the cheapest-looking move of the first kind and every
//! move of the second, as in AO* (Nilsson, 1980). A move that turns out costly drops out of the plan, and is never
//! refuted to the end. That is why a strategy can cost less than a plain solve.

use claimeven_core::game::{Scale, Step};

/// Moves are ranked by a blend of their first forecast, with this weight, and their present expected cost. Exploring a
/// move nearly always reveals more cost, so by present cost alone the plan would keep switching to unexplored moves.
const COMMITMENT: f64 = 0.7;
/// A position that a trial did not settle is expected to take this many times that trial's nodes.
const AFTER_FAILURE: f64 = 6.0;

pub(super) type NodeId = usize;

/// What a strategy asserts about a position. On the strategy's own turn, the mover's score is at least `target`. On the
/// opponent's, it is less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    pub key: u128,
    pub target: i32,
    pub is_own_turn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ClaimState {
    Open,
    /// With the bound that is proven: a lower one on the side's own turn, and otherwise an upper one.
    Proven(i32),
    /// It is false, or cannot be stored.
    Failed,
}

pub(super) struct ClaimNode {
    /// Its key is 0 in a finished game.
    pub claim: Claim,
    pub state: ClaimState,
    /// The natural logarithm of the nodes that it was first expected to take.
    pub forecast: f32,
    /// The nodes of the longest trial that did not settle it.
    pub tried: f64,
    /// Empty until it is expanded.
    pub moves: Vec<Step<NodeId>>,
    /// On the side's own turn: the index of the move in the plan, or of the move that proves it.
    pub chosen: Option<usize>,
    /// The nodes that it is expected to take from now on.
    pub cost: f64,
    /// The last pass over the graph that has visited it.
    pass: u32,
}

impl ClaimNode {
    pub fn new(claim: Claim, state: ClaimState, forecast: f32, tried: f64) -> Self {
        Self { claim, state, forecast, tried, moves: Vec::new(), chosen: None, cost: 0.0, pass: 0 }
    }

    /// The expected cost of a node that is not expanded.
    pub fn own_cost(&self) -> f64 {
        f64::from(self.forecast).exp() + AFTER_FAILURE * self.tried
    }
}

pub(super) struct ClaimGraph {
    pub nodes: Vec<ClaimNode>,
    scale: Scale,
    pass: u32,
}

/// The rank of a move or a goal, by [`COMMITMENT`]. The lowest is chosen.
pub(super) fn rank(forecast: f32, cost: f64) -> f64 {
    COMMITMENT * f64::from(forecast) + (1.0 - COMMITMENT) * cost.ln()
}

impl ClaimGraph {
    pub fn new(scale: Scale) -> Self {
        Self { nodes: Vec::new(), scale, pass: 0 }
    }

    /// Starts a pass, in which [`Self::update`] or [`Self::walk`] visits each node at most once.
    pub fn begin_pass(&mut self) {
        self.pass += 1;
    }

    /// Brings the states, the costs and the plan below a node up to date, and returns its cost.
    pub fn update(&mut self, id: NodeId) -> f64 {
        let node = &mut self.nodes[id];
        match node.state {
            ClaimState::Proven(_) => return 0.0,
            ClaimState::Failed => return f64::INFINITY,
            ClaimState::Open if node.pass == self.pass => return node.cost,
            ClaimState::Open => node.pass = self.pass,
        }
        if node.moves.is_empty() {
            node.cost = node.own_cost();
            return node.cost;
        }
        // While its children are updated, the node's cost is infinite. So a line that cycles back to it is never
        // chosen.
        node.cost = f64::INFINITY;
        let cost = if node.claim.is_own_turn { self.update_choice(id) } else { self.update_replies(id) };
        self.nodes[id].cost = cost;
        cost
    }

    fn update_choice(&mut self, id: NodeId) -> f64 {
        let (mut best_appeal, mut best_cost, mut chosen) = (f64::INFINITY, f64::INFINITY, None);
        for index in 0..self.nodes[id].moves.len() {
            let child = self.nodes[id].moves[index].position;
            let cost = self.update(child);
            let rank = rank(self.nodes[child].forecast, cost);
            if rank < best_appeal {
                (best_appeal, best_cost, chosen) = (rank, cost, Some(index));
            }
        }
        let moves = &self.nodes[id].moves;
        let state = match chosen.and_then(|index| self.bound(&moves[index])) {
            Some(bound) => ClaimState::Proven(bound),
            None if moves.iter().all(|step| self.nodes[step.position].state == ClaimState::Failed) => {
                ClaimState::Failed
            }
            None => ClaimState::Open,
        };
        (self.nodes[id].chosen, self.nodes[id].state) = (chosen, state);
        best_cost
    }

    fn update_replies(&mut self, id: NodeId) -> f64 {
        let cost = (0..self.nodes[id].moves.len()).map(|index| self.update(self.nodes[id].moves[index].position)).sum();
        let moves = &self.nodes[id].moves;
        let best_reply = moves.iter().try_fold(i32::MIN, |best, step| Some(best.max(self.bound(step)?)));
        self.nodes[id].state = match best_reply {
            Some(bound) => ClaimState::Proven(bound),
            None if moves.iter().any(|step| self.nodes[step.position].state == ClaimState::Failed) => {
                ClaimState::Failed
            }
            None => ClaimState::Open,
        };
        cost
    }

    /// The bound on a move's score, if the claim that it leads to is proven.
    fn bound(&self, step: &Step<NodeId>) -> Option<i32> {
        let ClaimState::Proven(bound) = self.nodes[step.position].state else { return None };
        Some(self.scale.lift(step, bound))
    }

    /// Calls `visit` with the node. If that returns true, it goes on to the children that the plan or the proof uses.
    pub fn walk(&mut self, id: NodeId, visit: &mut impl FnMut(NodeId, &ClaimNode) -> bool) {
        if std::mem::replace(&mut self.nodes[id].pass, self.pass) == self.pass || !visit(id, &self.nodes[id]) {
            return;
        }
        let ClaimNode { claim, chosen, ref moves, .. } = self.nodes[id];
        let followed = if claim.is_own_turn { chosen.map_or(0..0, |index| index..index + 1) } else { 0..moves.len() };
        for index in followed {
            self.walk(self.nodes[id].moves[index].position, visit);
        }
    }
}
