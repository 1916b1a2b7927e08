//! Ties the [graph](super::graph) to the game: makes the node for a claim, expands it, and records a trial's result.
//!
//! Whatever took time to find goes into the *notes*, which are saved as the checkpoint. A resumed build makes the graph
//! again from them.

use std::collections::BTreeMap;

use claimeven_core::game::{Code, Step};
use claimeven_core::{Bounds, Error};

use super::super::results::BuildResults;
use super::forecast::Forecast;
use super::graph::{Claim, ClaimGraph, ClaimNode, ClaimState, NodeId};
use crate::book::keys::{KeyedChild, Keys, numbered};
use crate::book::record::{BookRecord, Fact, Outlook, effort, nodes_of};
use crate::proof::Finding;

/// A position's *surprise* is the logarithm of how much harder it was than forecast. Its children are expected to have
/// this share of it.
const INHERITED: f32 = 0.7;
/// [`Outlook::surprise`] is a natural logarithm times this.
const SURPRISE_STEPS: f32 = 16.0;

pub(super) struct Claims<'a> {
    pub graph: ClaimGraph,
    /// A lower bound in the notes was proven by a cold engine within the budget, so its position is a leaf.
    pub notes: BTreeMap<u128, BookRecord>,
    keys: &'a Keys,
    forecast: Forecast,
    /// What the books that the build starts from hold.
    stored: &'a BuildResults<'a>,
    ids: BTreeMap<Claim, NodeId>,
}

impl<'a> Claims<'a> {
    pub fn new(stored: &'a BuildResults<'a>, forecast: Forecast, notes: BTreeMap<u128, BookRecord>) -> Self {
        let keys = stored.keys;
        Self { graph: ClaimGraph::new(keys.rules.scale()), notes, keys, forecast, stored, ids: BTreeMap::new() }
    }

    /// Gives a position a note, unless it has one.
    pub fn note(&mut self, key: u128, outlook: Outlook) {
        self.notes.entry(key).or_insert(BookRecord { outlook, ..BookRecord::proven(Fact::new(Bounds::UNKNOWN, None)) });
    }

    /// The node for a claim whose position has a note. Whatever the notes say was expanded below it is linked in too.
    pub fn node(&mut self, claim: Claim) -> NodeId {
        let mut unlinked = Vec::new();
        let id = self.insert(claim, &mut unlinked);
        self.link_all(unlinked);
        id
    }

    /// Gives a node its children. `guesses` are the values of its moves by a heuristic search.
    pub fn expand(&mut self, id: NodeId, guesses: &[(Code, i32)]) {
        let claim = self.graph.nodes[id].claim;
        let excess = self.graph.nodes[id].own_cost().ln() as f32 - self.plain_forecast(claim);
        let surprise = (SURPRISE_STEPS * INHERITED * excess) as u8;
        for (code, step) in self.keys.moves(claim.key) {
            let of_move = guesses.iter().find(|&&(guessed, _)| guessed == code).map_or(0, |&(_, guess)| guess);
            let guess = if step.again { of_move - 100 * step.gain } else { 100 * step.gain - of_move };
            if let Some(key) = step.position.key {
                self.note(key, Outlook::new(guess, surprise));
            }
        }
        self.notes.entry(claim.key).and_modify(|note| note.outlook.is_expanded = true);
        self.link_all(vec![id]);
    }

    /// Records what a trial of a node has found. A trial that settled nothing is ignored unless it used up its
    /// `budget`.
    pub fn record(&mut self, id: NodeId, budget: u64, finding: &Finding, source: &str) -> Result<(), Error> {
        let Claim { key, target, .. } = self.graph.nodes[id].claim;
        self.stored.check(key, finding.raw, source)?;
        let found = match finding.raw.settles(target) {
            // Where there are scores, only the target is stored, since a higher bound would take longer to confirm.
            // Where there are none, the bound is the deadline of a win, and is needed in full so that play makes
            // progress.
            Some(true) if self.keys.rules.has_scores() => Bounds { lower: target, ..Bounds::UNKNOWN },
            Some(true) => Bounds { lower: finding.raw.lower, ..Bounds::UNKNOWN },
            Some(false) => Bounds { upper: target - 1, ..Bounds::UNKNOWN },
            None if finding.nodes >= budget => Bounds::UNKNOWN,
            None => return Ok(()),
        };
        let Some(note) = self.notes.get_mut(&key) else { return Ok(()) };
        if note.fact.bounds().contradicts(found) {
            let earlier = format!("the checkpoint's result for {}", self.keys.name(key));
            return Err(Error::contradiction(&earlier, note.fact.bounds(), source, found));
        }
        note.fact = note.fact.and(Fact::new(found, None));
        if found == Bounds::UNKNOWN {
            note.effort = note.effort.max(Some(effort(budget)));
        }
        let (state, tried) = self.standing(self.graph.nodes[id].claim);
        (self.graph.nodes[id].state, self.graph.nodes[id].tried) = (state, tried);
        Ok(())
    }

    /// The entry in the book for a node that is proven, unless its game is over.
    pub fn entry(keys: &Keys, node: &ClaimNode, nodes: &[ClaimNode]) -> Option<(u128, BookRecord)> {
        let (ClaimState::Proven(bound), Claim { key: key @ 1.., is_own_turn, .. }) = (node.state, node.claim) else {
            return None;
        };
        let bounds = if is_own_turn {
            Bounds { lower: bound, ..Bounds::UNKNOWN }
        } else {
            Bounds { upper: bound, ..Bounds::UNKNOWN }
        };
        let number = node.chosen.and_then(|index| {
            let chosen = node.moves[index];
            let destination = (Some(nodes[chosen.position].claim.key), chosen.again);
            numbered(keys.moves(key)).iter().position(|(_, step)| (step.position.key, step.again) == destination)
        });
        Some((key, BookRecord::proven(Fact::new(bounds, number.map(|number| number as u8)))))
    }

    fn insert(&mut self, claim: Claim, unlinked: &mut Vec<NodeId>) -> NodeId {
        if let Some(&id) = self.ids.get(&claim) {
            return id;
        }
        let id = self.graph.nodes.len();
        let (state, tried) = self.standing(claim);
        let outlook = self.outlook(claim.key);
        let forecast = self.plain_forecast(claim) + f32::from(outlook.surprise) / SURPRISE_STEPS;
        // A node on the strategy's turn must have had its trial before it is linked. Its position may have been
        // expanded for the other side's claim, which needs no trial.
        if state == ClaimState::Open && outlook.is_expanded && (!claim.is_own_turn || tried > 0.0) {
            unlinked.push(id);
        }
        self.graph.nodes.push(ClaimNode::new(claim, state, forecast, tried));
        self.ids.insert(claim, id);
        id
    }

    fn link_all(&mut self, mut unlinked: Vec<NodeId>) {
        while let Some(id) = unlinked.pop() {
            let claim = self.graph.nodes[id].claim;
            let mut moves = Vec::new();
            for (_, step) in self.keys.moves(claim.key) {
                let step = step.map(|_| self.after(claim, &step, &mut unlinked));
                moves.extend((!moves.contains(&step)).then_some(step));
            }
            self.graph.nodes[id].moves = moves;
        }
    }

    /// The node for the claim that must hold after `step`, if that move is to support `claim`.
    fn after(&mut self, claim: Claim, step: &Step<KeyedChild>, unlinked: &mut Vec<NodeId>) -> NodeId {
        let target = self.keys.rules.scale().needed(step, claim.target) + i32::from(!step.again);
        let next = Claim { key: step.position.key.unwrap_or(0), target, is_own_turn: claim.is_own_turn == step.again };
        if step.position.key.is_some() {
            self.note(next.key, Outlook::default());
            return self.insert(next, unlinked);
        }
        let result = step.position.result.filter(|&score| (score >= target) == next.is_own_turn);
        self.graph.nodes.push(ClaimNode::new(next, result.map_or(ClaimState::Failed, ClaimState::Proven), 0.0, 0.0));
        self.graph.nodes.len() - 1
    }

    /// The state of a claim by the notes and the stored books, and the nodes of its longest trial that settled nothing.
    fn standing(&self, Claim { key, target, is_own_turn }: Claim) -> (ClaimState, f64) {
        let unknown = Fact::new(Bounds::UNKNOWN, None);
        let stored = self.stored.get(key).map_or(unknown, |record| record.fact);
        let note = self.notes.get(&key).copied().unwrap_or(BookRecord::proven(unknown));
        let ready = if stored.strategy_move.is_some() { stored.and(note.fact) } else { note.fact };
        let state = if stored.and(note.fact).bounds().settles(target) == Some(!is_own_turn) {
            ClaimState::Failed
        } else if is_own_turn && ready.bounds().lower >= target {
            ClaimState::Proven(ready.bounds().lower)
        } else {
            ClaimState::Open
        };
        (state, note.effort.filter(|_| is_own_turn).map_or(0.0, nodes_of))
    }

    fn outlook(&self, key: u128) -> Outlook {
        self.notes.get(&key).map_or(Outlook::default(), |note| note.outlook)
    }

    /// The forecast for a claim without the surprise that it inherits.
    fn plain_forecast(&self, Claim { key, target, is_own_turn }: Claim) -> f32 {
        self.forecast.log_nodes(self.keys.stage(key), self.outlook(key).guess.into(), target, is_own_turn)
    }
}
