//! The questions of a proof, and how those whose jobs ran out of nodes were split. Together they are an AND/OR graph.

use std::collections::HashMap;

use super::graph::{NodeQuestion, ProofGraph, ROOT};
use crate::engine::Engine;

#[derive(Debug)]
pub(super) struct ProofTask {
    pub question: NodeQuestion,
    /// The logarithm of the odds that the answer is "yes", at a glance.
    pub log_odds: f64,
    /// Once it is split: the moves that could succeed, likeliest first.
    pub branches: Option<Vec<Branch>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub task: usize,
    /// The answer to that task with which the move succeeds: "no", unless the same side moves again.
    pub succeeds_on: bool,
}

#[derive(Debug, Default)]
pub(super) struct ProofTasks {
    tasks: Vec<ProofTask>,
    index: HashMap<NodeQuestion, usize>,
    /// The targets for which the root was split, the earliest first.
    root_targets: Vec<i32>,
    /// Those that were split, and have not got their branches yet.
    unlinked: Vec<NodeQuestion>,
    /// The nodes of the jobs for each question.
    spent: HashMap<NodeQuestion, u64>,
}

impl ProofTasks {
    pub fn len(&self) -> usize {
        self.tasks.len()
    }

    pub fn get(&self, task: usize) -> &ProofTask {
        &self.tasks[task]
    }

    pub fn find(&self, question: NodeQuestion) -> Option<usize> {
        self.index.get(&question).copied()
    }

    pub fn root_targets(&self) -> &[i32] {
        &self.root_targets
    }

    pub fn insert(&mut self, graph: &ProofGraph, engine: &Engine, question: NodeQuestion) -> usize {
        *self.index.entry(question).or_insert_with(|| {
            let glance = || engine.backend().log_odds(graph.node(question.0).position.state().position, question.1);
            let log_odds = if graph.answer(question).is_none() { glance().into() } else { 0.0 };
            self.tasks.push(ProofTask { question, log_odds, branches: None });
            self.tasks.len() - 1
        })
    }

    /// Notes the end of a job.
    pub fn note(&mut self, question: NodeQuestion, nodes: u64, is_split: bool) {
        let spent = self.spent.entry(question).or_default();
        *spent = spent.saturating_add(nodes);
        self.unlinked.extend(is_split.then_some(question));
        self.root_targets.extend((is_split && question.0 == ROOT).then_some(question.1));
    }

    /// Gives every question that was split its branches, needed or not, so that no contradiction stays hidden.
    pub fn link(&mut self, graph: &mut ProofGraph, engine: &Engine) {
        for question in std::mem::take(&mut self.unlinked) {
            graph.link(engine, question.0);
            let (task, mut branches) = (self.insert(graph, engine, question), Vec::new());
            // In a finished game there is nothing to rank.
            let moves = if graph.node(question.0).position.legal_moves().is_empty() {
                Vec::new()
            } else {
                graph.ranked(engine, question)
            };
            for step in moves {
                let below = graph.below(&step, question.1);
                // A move that is known to fail without any job is left out, since its failure is no evidence about the
                // other moves.
                if graph.answer(below) != Some(!step.again) || self.was_tried(below) {
                    branches.push(Branch { task: self.insert(graph, engine, below), succeeds_on: step.again });
                }
            }
            self.tasks[task].branches = Some(branches);
        }
    }

    fn was_tried(&self, question: NodeQuestion) -> bool {
        self.index.contains_key(&question) || self.spent.contains_key(&question)
    }

    /// The nodes on the longest chain of jobs of which each came from splitting the one before.
    pub fn longest_chain(&self) -> u64 {
        let mut known = vec![None; self.len()];
        (0..self.len()).map(|task| self.chain(task, &mut known)).max().unwrap_or(0)
    }

    fn chain(&self, task: usize, known: &mut [Option<u64>]) -> u64 {
        if known[task].is_none() {
            let ProofTask { question, branches, .. } = &self.tasks[task];
            let below = branches.iter().flatten().map(|branch| self.chain(branch.task, known)).max();
            known[task] = Some(self.spent.get(question).unwrap_or(&0).saturating_add(below.unwrap_or(0)));
        }
        known[task].unwrap_or(0)
    }
}
