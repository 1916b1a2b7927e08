//! Which jobs are worth doing, and in what order.
//!
//! A question is answered "yes" by one good move, and "no" only by all its moves. So a move's job is needed only if the
//! moves before it fail. Where "no" is expected that is nearly sure, and all moves may start at once. Where "yes" is, the
//! later moves are a bet for workers with nothing better to do. What to expect comes from belief propagation (Judea
//! Pearl, 1982), in two passes over the open questions:
//!
//! 1. Upwards, each question gathers *evidence*: how much likelier all that is known below it would be if its answer
//!    were "yes". That is the network's opinion at the leaves, and every move that has failed. A move whose proof is
//!    going badly so drops behind the next, as in proof-number search, and need not be refuted to the end.
//! 2. Downwards, each gets its *prior* from the rest of the graph, and from both the chance that it is needed.
//!
//! # The scheduler as a whole
//!
//! | Part | How it works |
//! |---|---|
//! | Beliefs | Each open question has a chance of "yes". It starts from the network's glance at the position, and belief propagation revises it with every move that fails, up and down the graph |
//! | Order | A move is needed only if those before it fail. The jobs likeliest to be needed go out first, so where a position is expected to fail, all its moves can start at once. Spare workers take longer shots, and the root's next threshold |
//! | Changes of mind | A move whose proof is going badly drops behind the next, as in proof-number search. A job that nothing depends on any more is stopped |
//! | Budgets | A job lasts about a 256th of the time so far, and at least 400,000 nodes, so a solve spreads quickly. Each first move in a row gets half as much, down to a 16th, so the way down costs about two jobs |
//! | Warm tables | A worker keeps its table and its history of moves, and prefers jobs near its last |
//! | Lemmas | A job returns the table entries that cost a 64th of a usual budget or more. Each worker gets the others' with its next job, 131,072 at most. Without them, workers prove the same transpositions again and again |
//!
//! Lemmas are trusted as a worker's findings are, and are not kept in the journal.

use super::graph::ProofGraph;
use super::tasks::{Branch, ProofTasks};

/// Given that a question has a good move, the first move is one with the chance `FIRST_MOVE_WORKS`. The move at index
/// `n` is one with the chance `LATER_MOVE_WORKS / n`. Several moves may be good.
const FIRST_MOVE_WORKS: f64 = 0.8;
const LATER_MOVE_WORKS: f64 = 0.4;
/// Each later move has its need scaled by this once more, since it gets cheaper once those before it are settled.
const LATER_MOVE_DISCOUNT: f64 = 0.7;
/// The network's log odds at a leaf are scaled by this. It is low because the network errs alike on related positions.
const NETWORK_WEIGHT: f64 = 0.3;
/// Odds are kept between this and its inverse.
const MOST_ODDS: f64 = 50.0;

/// An open question that has not been split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub task: usize,
    /// The chance that its answer is needed.
    pub need: f64,
    /// How many first moves in a row lead to it.
    pub first_moves: u32,
}

/// What is believed of one open question.
#[derive(Clone, Copy, Default)]
struct Belief {
    /// The likelihood ratio of "yes". It is 0 for a question that has not been reached.
    evidence: f64,
    /// The odds of "yes" without that evidence, given that the answer is needed.
    prior: f64,
    need: f64,
    first_moves: u32,
}

/// A move that may still succeed.
struct OpenMove {
    branch: Branch,
    /// The chance that it succeeds, if any move does.
    share: f64,
    /// The likelihood ratio of its success.
    evidence: f64,
}

/// The moves of a question that may still succeed, likeliest first, with two chances that treat the moves as
/// independent.
struct OpenMoves {
    candidates: Vec<OpenMove>,
    /// The chance, before any search, that the moves which have failed would all fail.
    failed: f64,
    /// The chance, before any search, that every move would fail.
    none: f64,
}

pub(super) struct Schedule<'a> {
    graph: &'a ProofGraph,
    tasks: &'a ProofTasks,
    beliefs: Vec<Belief>,
    /// The open questions that were reached, each after all those below it.
    order: Vec<usize>,
}

impl<'a> Schedule<'a> {
    pub fn new(graph: &'a ProofGraph, tasks: &'a ProofTasks) -> Self {
        Self { graph, tasks, beliefs: vec![Belief::default(); tasks.len()], order: Vec::new() }
    }

    /// Asks for the answer to `task`, which is needed with the chance `need`. Returns the chance that it is "yes".
    pub fn add_goal(&mut self, task: usize, need: f64) -> f64 {
        let evidence = self.gather(task);
        let belief = &mut self.beliefs[task];
        (belief.need, belief.prior) = (belief.need + need, 1.0);
        chance(evidence)
    }

    /// The leaves, the least needed first, and for each task whether any goal still depends on it.
    pub fn finish(mut self) -> (Vec<Leaf>, Vec<bool>) {
        let mut leaves = Vec::new();
        while let Some(task) = self.order.pop() {
            let Belief { need, first_moves, .. } = self.beliefs[task];
            match self.choice(task) {
                Some(choice) => self.pass_down(self.beliefs[task], &choice),
                None => leaves.push(Leaf { task, need, first_moves }),
            }
        }
        leaves.sort_by(|one, other| one.need.total_cmp(&other.need));
        (leaves, self.beliefs.iter().map(|belief| belief.evidence > 0.0).collect())
    }

    fn gather(&mut self, task: usize) -> f64 {
        if self.beliefs[task].evidence == 0.0 {
            let tasks = self.tasks;
            for branch in tasks.get(task).branches.iter().flatten() {
                if self.graph.answer(tasks.get(branch.task).question).is_none() {
                    self.gather(branch.task);
                }
            }
            let evidence = self.choice(task).map_or_else(
                || (NETWORK_WEIGHT * tasks.get(task).log_odds).exp(),
                |OpenMoves { candidates, failed, none }| (failed * weight(&candidates) - none) / (1.0 - none),
            );
            self.beliefs[task].evidence = evidence.clamp(1.0 / MOST_ODDS, MOST_ODDS);
            self.order.push(task);
        }
        self.beliefs[task].evidence
    }

    /// `None` for a leaf.
    fn choice(&self, task: usize) -> Option<OpenMoves> {
        let mut choice = OpenMoves { candidates: Vec::new(), failed: 1.0, none: 1.0 };
        for (rank, &branch) in self.tasks.get(task).branches.as_ref()?.iter().enumerate() {
            let share = if rank == 0 { FIRST_MOVE_WORKS } else { LATER_MOVE_WORKS / rank as f64 };
            choice.none *= 1.0 - share;
            if self.graph.answer(self.tasks.get(branch.task).question).is_some() {
                choice.failed *= 1.0 - share;
            } else {
                let evidence = for_mover(branch, self.beliefs[branch.task].evidence);
                choice.candidates.push(OpenMove { branch, share, evidence });
            }
        }
        let odds = |it: &OpenMove| it.evidence * it.share / (1.0 - it.share);
        choice.candidates.sort_by(|one, other| odds(other).total_cmp(&odds(one)));
        Some(choice)
    }

    /// Gives each candidate its prior and its need, on the assumption that all candidates before it fail.
    fn pass_down(&mut self, parent: Belief, choice: &OpenMoves) {
        let (yes, mut failed, mut need) = (parent.prior / (1.0 - choice.none), choice.failed, parent.need);
        for (index, &OpenMove { branch, share, evidence }) in choice.candidates.iter().enumerate() {
            let rest = failed * weight(&choice.candidates[index + 1..]);
            let odds = yes * rest * share / (1.0 + yes * (rest * (1.0 - share) - choice.none));
            let odds = odds.clamp(1.0 / MOST_ODDS, MOST_ODDS);
            let child = &mut self.beliefs[branch.task];
            if need >= child.need {
                let first_moves = if index == 0 && failed == 1.0 { parent.first_moves + 1 } else { 0 };
                (child.need, child.prior, child.first_moves) = (need, for_mover(branch, odds), first_moves);
            }
            (need, failed) = (need * LATER_MOVE_DISCOUNT * (1.0 - chance(odds * evidence)), failed * (1.0 - share));
        }
    }
}

/// How much likelier the candidates' evidence is if each succeeds with its `share` than if they all fail.
fn weight(candidates: &[OpenMove]) -> f64 {
    candidates.iter().map(|it| 1.0 - it.share + it.share * it.evidence).product()
}

/// Turns the odds of "yes" for a branch's question into those of its move's success, and back.
fn for_mover(branch: Branch, odds: f64) -> f64 {
    if branch.succeeds_on { odds } else { 1.0 / odds }
}

fn chance(odds: f64) -> f64 {
    odds / (1.0 + odds)
}
