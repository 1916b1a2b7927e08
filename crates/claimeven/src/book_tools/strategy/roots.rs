//! The positions that a build finds strategies from. Which side is the better one is not known beforehand.

use super::graph::{ClaimGraph, ClaimState, NodeId, rank};

/// What is added to the logarithmic forecast of a draw. Most games that look level are won, and the search for the
/// loser's draw would be wasted. So draws are tried only once both wins have turned out far harder than they looked.
const DRAW_DOUBT: f32 = 2.5;

/// One way to settle a root: the claim of one side's win, or the claims of both sides' draws.
pub(super) type RootGoal = Vec<NodeId>;

pub(super) struct Root {
    pub key: u128,
    pub goals: Vec<RootGoal>,
}

/// Where a root stands after an update of the graph.
pub(super) struct RootStanding<'a> {
    pub root: &'a Root,
    /// The goal that is proven, or else the one to work on.
    pub goal: &'a RootGoal,
    /// The nodes that it is expected to take from now on.
    pub cost: f64,
    pub is_proven: bool,
}

/// Updates the graph. Returns the roots with the cheapest first.
pub(super) fn standings<'a>(roots: &'a [Root], graph: &mut ClaimGraph) -> Vec<RootStanding<'a>> {
    graph.begin_pass();
    let mut standings = Vec::new();
    for root in roots {
        let ranked = root.goals.iter().map(|goal| {
            let cost: f64 = goal.iter().map(|&id| graph.update(id)).sum();
            let forecast = goal.iter().map(|&id| graph.nodes[id].forecast).fold(f32::MIN, f32::max);
            let forecast = forecast + if goal.len() > 1 { DRAW_DOUBT } else { 0.0 };
            let is_proven = goal.iter().all(|&id| matches!(graph.nodes[id].state, ClaimState::Proven(_)));
            (rank(forecast, cost), RootStanding { root, goal, cost, is_proven })
        });
        standings.extend(ranked.min_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, standing)| standing));
    }
    standings.sort_by(|one, other| one.cost.total_cmp(&other.cost));
    standings
}
