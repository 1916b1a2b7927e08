//! Monte Carlo tree search with UCT (Kocsis and Szepesvári, 2006): grow a tree towards the moves that do well in random
//! games.
//!
//! Proven results are propagated. Each node keeps the range of scores that is still possible, which starts as all that
//! the rules allow and narrows by minimax. Moves that can no longer matter are not tried, and once the root's range is
//! a single score the search is over.

use claimeven_core::game::{Code, GameNotation, Scale};
use rand_chacha::ChaCha8Rng;

use super::findings::{Findings, MoveFindings};
use super::observer::Observer;
use super::order::MoveList;
use super::plan::{DEEPEST, SearchPlan};
use super::poller::Poller;
use super::recorder::Recorder;
use super::report::{Bound, Ending};
use super::window::{MoveEffect, Range, Score, Window, raised};
use crate::eval::playouts::{generator, playout};
use crate::limits::Meter;

/// The simulations of a search that has a depth, but nothing else to end it.
const USUAL_SIMULATIONS: u64 = 10_000;

/// A move and the position after it. Everything is as the player who made the move sees it.
struct MctsNode {
    played: Code,
    turn: MoveEffect,
    /// Its children's places in the list of nodes. Empty until it is expanded.
    children: std::ops::Range<u32>,
    visits: u64,
    /// Wins less losses, and the sum of the scores.
    balance: i64,
    margin: i64,
    proven: Range,
}

struct Mcts<'a, G> {
    game: &'a G,
    plan: &'a SearchPlan,
    nodes: Vec<MctsNode>,
    is_full: bool,
    random: ChaCha8Rng,
    visited: u64,
}

impl<G: GameNotation> Mcts<'_, G> {
    /// One simulation through the node `index`, whose `position` has a mover who leads by `lead` and cares only for
    /// scores inside `window`. Returns that mover's score.
    fn simulate(&mut self, index: usize, position: G::Position, lead: Score, window: Window, depth: u32) -> Score {
        self.visited += 1;
        // Expansion: a leaf gets its children on its second visit.
        let node = &self.nodes[index];
        if node.children.is_empty() && (node.visits > 0 || index == 0) && depth > 0 {
            self.expand(index, position);
        }
        let window = window.within(self.possible(index, position));
        let score = match self.select(index, window) {
            // Selection: down the tree while there is one.
            Some(child) => {
                let MctsNode { played, turn, .. } = self.nodes[child];
                let (next, lead) = (self.game.step(position, played).position, turn.lead_after(lead));
                turn.lift(self.simulate(child, next, lead, turn.lower_window(window), depth - 1))
            }
            // Simulation: a random game from where it ends.
            None => playout(self.game, position, &mut self.random),
        };
        // Backpropagation, of the proof as well as the result. The result is clamped to the scores that are still
        // possible.
        let possible = self.possible(index, position);
        let (score, node) = (score.clamp(possible.lower, possible.upper), &mut self.nodes[index]);
        node.proven = node.turn.lift_range(possible);
        node.visits += 1;
        node.margin += node.turn.lift(score);
        node.balance += (node.turn.lift(score + lead) - node.turn.lift(0)).signum();
        score
    }

    fn expand(&mut self, index: usize, position: G::Position) {
        let moves = MoveList::likeliest_first(self.game, position);
        let (first, most) = (self.nodes.len(), (self.plan.bytes / size_of::<MctsNode>()).min(u32::MAX as usize));
        let end = first + moves.remaining();
        if end > most && index > 0 {
            self.is_full = true;
            return;
        }
        if end > self.nodes.capacity() {
            self.nodes.reserve_exact((2 * end).min(most).max(end) - first);
        }
        self.nodes.extend(moves.map(|played| {
            let step = self.game.step(position, played);
            MctsNode::new(played, MoveEffect::of(&step), Range::possible(self.game, step.position))
        }));
        self.nodes[index].children = first as u32..end as u32;
    }

    /// The scores that the mover after node `index` may still get.
    fn possible(&self, index: usize, position: G::Position) -> Range {
        let best =
            |one: Range, other: Range| Range { lower: one.lower.max(other.lower), upper: one.upper.max(other.upper) };
        let by_rules = Range::possible(self.game, position);
        self.children(index).map(|(_, child)| child.proven).reduce(best).map_or(by_rules, |range| range.and(by_rules))
    }

    /// UCB1 among the children that may still raise alpha: the share of wins, plus a bonus for having few visits.
    fn select(&self, index: usize, window: Window) -> Option<usize> {
        let log_visits = (self.nodes[index].visits.max(1) as f64).ln();
        let urgency = |child: &MctsNode| match child.visits as f64 {
            0.0 => f64::INFINITY,
            visits => {
                (child.balance as f64 / visits + 1.0) / 2.0 + self.plan.exploration * (log_visits / visits).sqrt()
            }
        };
        let open =
            self.children(index).filter(|(_, child)| window.alpha < window.beta && child.proven.upper > window.alpha);
        let rated = open.map(|(index, child)| (index, urgency(child)));
        rated.rev().max_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
    }

    fn children(&self, index: usize) -> impl DoubleEndedIterator<Item = (usize, &MctsNode)> {
        self.nodes[index].children.clone().map(|child| (child as usize, &self.nodes[child as usize]))
    }

    /// The move to play: a proven best or winning one, or else the most visited of those not proven to lose. A proven
    /// draw goes before a move that loses most of its games.
    fn choose(&self, index: usize, lead: Score) -> Option<(usize, &MctsNode)> {
        let surest = self.children(index).rev().max_by_key(|(_, child)| child.proven.lower)?;
        let floor = surest.1.proven.lower;
        let open = self.children(index).filter(|(_, child)| child.proven.upper > floor);
        match open.rev().max_by_key(|(_, child)| (child.proven.upper + lead >= 0, child.visits)) {
            Some(favourite) if floor + lead < 0 || (floor + lead == 0 && favourite.1.balance > 0) => Some(favourite),
            _ => Some(surest),
        }
    }

    fn record(&self, index: usize, recorder: &mut Recorder<'_>) {
        let node = &self.nodes[index];
        recorder.enter((index > 0).then_some(node.played), node.turn, Window::FULL);
        let value = if node.proven.is_exact() { Some(raised::<G>(node.proven.lower)) } else { node.mean::<G>() };
        if let Some(written) = recorder.current() {
            written.visits = Some(node.visits);
            written.bound = if node.proven.is_exact() { Bound::Exact } else { Bound::Estimate };
            let seen = self.children(index).filter(|(_, child)| child.visits > 0 || child.proven.is_exact());
            seen.for_each(|(child, _)| self.record(child, recorder));
        }
        recorder.leave(value.map_or(Range::UNKNOWN, |value| Range::exactly(node.turn.lower(value))));
    }
}

impl MctsNode {
    fn new(played: Code, turn: MoveEffect, after: Range) -> Self {
        Self { played, turn, children: 0..0, visits: 0, balance: 0, margin: 0, proven: turn.lift_range(after) }
    }

    fn mean<G: GameNotation>(&self) -> Option<Score> {
        let total = if G::SCALE == Scale::Margin { self.margin as f64 } else { 1000.0 * self.balance as f64 };
        (self.visits > 0).then(|| (total / self.visits as f64).round() as Score)
    }
}

pub(super) fn run<G: GameNotation>(
    game: &G,
    position: G::Position,
    plan: &SearchPlan,
    meter: &Meter<'_>,
    recorder: Option<&mut Recorder<'_>>,
) -> Findings {
    let nodes = vec![MctsNode::new(0, MoveEffect::NONE, Range::possible(game, position))];
    let mut search =
        Mcts { game, plan, nodes, is_full: false, random: generator(game, position, plan.seed), visited: 0 };
    let has_budget = meter.limits().has_budget();
    let most = plan.simulations.or((plan.depth.is_some() && !has_budget).then_some(USUAL_SIMULATIONS));
    let mut poller = Poller::new(meter, 64);
    let ending = loop {
        search.simulate(0, position, plan.lead, Window::FULL, plan.depth.unwrap_or(DEEPEST));
        let (root, is_stopped) = (&search.nodes[0], poller.count(search.visited - poller.nodes).is_err());
        match root.proven {
            proven if proven.is_exact() => break Ending::of_proof::<G>(proven.lower),
            _ if most.is_some_and(|most| root.visits >= most) => break Ending::CutOff,
            _ if is_stopped => break Ending::Stopped,
            // With a limit to end it, the search goes on when memory is full, without growing its tree.
            _ if search.is_full && most.is_none() && !has_budget => break Ending::OutOfMemory,
            _ => {}
        }
    };

    let mut findings = Findings { is_certain: true, depth: plan.depth, ending, ..Findings::default() };
    (findings.counters.nodes, findings.counters.simulations) = (search.visited, search.nodes[0].visits);
    findings.elapsed = meter.elapsed();
    findings.value = search.nodes[0].proven.map(raised::<G>);
    findings.mean = search.choose(0, plan.lead).and_then(|(_, best)| match best.proven {
        proven if proven.is_exact() => Some(proven.lower),
        _ => best.mean::<G>(),
    });
    let root_move = |(_, child): (usize, &MctsNode)| MoveFindings {
        mean: child.mean::<G>(),
        visits: Some(child.visits),
        ..MoveFindings::new(child.played, child.proven.map(raised::<G>))
    };
    findings.moves = search.children(0).map(root_move).collect();
    let (mut index, mut lead) = (0, plan.lead);
    while let Some((next, node)) = search.choose(index, lead) {
        findings.line.push(node.played);
        (index, lead) = (next, node.turn.lead_after(lead));
    }
    findings.best = findings.line.first().copied();
    if let Some(recorder) = recorder {
        search.record(0, recorder);
    }
    findings
}
