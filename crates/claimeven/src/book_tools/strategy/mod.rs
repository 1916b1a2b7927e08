//! Finds a strategy for the better side: one move wherever it is that side's turn, against every reply, down to *leaves*
//! that a cold engine proves within a budget.
//!
//! The work goes in rounds. Each takes the open ends of the [plan](graph) that are expected to be hardest, since they are
//! likeliest to change it. An end that may be a leaf gets a *trial*: a search by a cold engine, on a budget that grows
//! from one trial to the next. Any other is *expanded*: a heuristic search values its moves, which become new ends.

mod claims;
mod forecast;
mod graph;
mod roots;

use std::ops::ControlFlow;

use claimeven_core::game::Code;
use claimeven_core::{Error, Player, Position, cause};

use super::deadline::Deadline;
use super::memory::BookMemory;
use super::results::BuildResults;
use super::scores::next_level;
use super::sources::Sources;
use super::workers::Workers;
use super::{BuildPlan, BuildProgress};
use crate::book::Book;
use crate::book::format::Purpose;
use crate::book::keys::Keys;
use crate::book::record::{BookRecord, Outlook};
use crate::engine::Engine;
use crate::limits::Limits;
use crate::platform::autosave::Autosave;
use crate::proof::{Finding, Job};
use crate::solver::heuristic_search::{DEEPEST, Judge};
use claims::Claims;
use forecast::Forecast;
use graph::{Claim, ClaimNode, ClaimState, NodeId};
use roots::{Root, RootStanding, standings};

/// Every position of the strategy's side gets a trial of at least the budget divided by this, since some are far easier
/// than they look.
const LEAST_TRIAL_SHARE: u64 = 100;
/// A trial gets this many times the expected nodes. A position that is expected to take more than this many times the
/// budget gets only the least trial.
const TRIAL_MARGIN: f64 = 4.0;
/// The nodes of the heuristic search that values a position's moves, with a network and without.
const NETWORK_GUESS_NODES: u64 = 2000;
const FORMULA_GUESS_NODES: u64 = 10_000;
/// A round takes the plan's ends divided by this.
const ROUND_SHARE: usize = 32;
/// A round takes at most this many ends for each thread.
const MOST_ENDS_A_THREAD: usize = 48;
/// A node of the graph and its note take as much memory as this many positions of a book.
const POSITIONS_A_NODE: u64 = 3;

pub(super) struct StrategyBuilder<'a> {
    keys: &'a Keys,
    sources: &'a Sources<'a>,
    budget: &'a BookMemory,
    deadline: Deadline<'a>,
    engine: Engine,
    claims: Claims<'a>,
    roots: Vec<Root>,
    /// The most nodes that a leaf may take.
    leaf_nodes: u64,
    /// The nodes of this run's trials.
    spent: u64,
}

impl<'a> StrategyBuilder<'a> {
    pub fn new(
        plan: &'a BuildPlan,
        sources: &'a Sources<'a>,
        budget: &'a BookMemory,
        stored: &'a BuildResults<'a>,
        deadline: Deadline<'a>,
    ) -> Result<Self, Error> {
        let (keys, forecast) = (stored.keys, Forecast::new(&stored.keys.rules));
        let notes = sources.strategy_so_far().into_iter().flat_map(|book| book.file.records()).collect();
        let mut builder = Self {
            keys,
            sources,
            budget,
            deadline,
            engine: Engine::new(&keys.rules, budget.engine_options(budget.room(), u64::MAX))?,
            claims: Claims::new(stored, forecast, notes),
            roots: Vec::new(),
            leaf_nodes: plan.keep_above.unwrap_or(forecast.leaf_nodes).max(1),
            spent: 0,
        };
        builder.add_roots(plan.plies.unwrap_or(0), plan.winner)?;
        // A checkpoint that cannot be written should fail now, not after hours.
        builder.save_checkpoint().map(|()| builder)
    }

    /// Works until every root has its strategy, or the build has to stop.
    pub fn run(
        &mut self,
        mut workers: Option<Workers<'_>>,
        progress: &mut (dyn FnMut(BuildProgress) + Send),
    ) -> Result<(), Error> {
        let mut autosave = Autosave::new(self.deadline.clock);
        let mut work = || {
            while let Some(ends) = self.next_round(workers.as_ref().map(|workers| workers.batch), progress)? {
                self.deadline.limits()?;
                let count = self.claims.graph.nodes.len() as u64;
                self.budget.check(POSITIONS_A_NODE * count, || cause::large_strategy(count))?;
                let budgets = ends.into_iter().map(|id| (id, self.trial_budget(&self.claims.graph.nodes[id])));
                let (trials, expansions): (Vec<_>, Vec<_>) = budgets.partition(|&(_, budget)| budget > 0);
                self.expand(expansions.into_iter().map(|(id, _)| id).collect())?;
                self.try_all(&trials, workers.as_mut())?;
                autosave.tick(|| self.save_checkpoint())?;
            }
            Ok(())
        };
        let finished = work();
        self.save_checkpoint().and(finished)
    }

    /// The entries of each strategy that is complete, and of the complete parts of the others.
    pub fn into_records(mut self) -> Vec<(u128, BookRecord)> {
        let graph = &mut self.claims.graph;
        let goals: Vec<_> = standings(&self.roots, graph).iter().flat_map(|standing| standing.goal).copied().collect();
        let mut tops = Vec::new();
        graph.begin_pass();
        for &goal in &goals {
            graph.walk(goal, &mut |id, node| {
                // In an unfinished strategy, a proven leaf with no proven parent is left out: a search finds it at once
                // anyway.
                tops.extend((matches!(node.state, ClaimState::Proven(_)) && !node.moves.is_empty()).then_some(id));
                node.state == ClaimState::Open
            });
        }
        let mut proven = Vec::new();
        graph.begin_pass();
        for top in goals.into_iter().chain(tops) {
            graph.walk(top, &mut |id, node| {
                proven.push(id);
                node.state != ClaimState::Open
            });
        }
        proven.into_iter().filter_map(|id| Claims::entry(self.keys, &graph.nodes[id], &graph.nodes)).collect()
    }

    /// Makes a root of every position of up to `plies` moves. `winner` is the side that is said to win from the start.
    fn add_roots(&mut self, plies: u32, winner: Option<Player>) -> Result<(), Error> {
        let (mut all, mut level) = (vec![self.keys.start], vec![self.keys.start]);
        for ply in 1..=plies {
            let fits = |fresh| {
                let count = all.len() as u64 + fresh;
                self.budget.check(4 * POSITIONS_A_NODE * count, || cause::large_ply(ply, count))
            };
            level = next_level(self.keys, &level, |_| true, fits, self.deadline)?;
            all.extend(&level);
        }
        all.sort_unstable();
        all.dedup();
        for key in all {
            self.deadline.limits()?;
            if !self.claims.notes.contains_key(&key) {
                let best = self.guesses(key)?.into_iter().map(|(_, guess)| guess).max().unwrap_or(0);
                self.claims.note(key, Outlook::new(best, 0));
            }
            let mut claim = |target, is_own_turn| self.claims.node(Claim { key, target, is_own_turn });
            let mut goals = vec![vec![claim(1, true)], vec![claim(0, false)]];
            if let Some(winner) = winner.filter(|_| key == self.keys.start) {
                goals = vec![goals.swap_remove(winner.index())];
            } else if !self.keys.rules.is_cyclic() {
                // In a game with cycles, a drawing strategy never ends in leaves.
                goals.push(vec![claim(0, true), claim(1, false)]);
            }
            self.roots.push(Root { key, goals });
        }
        Ok(())
    }

    /// The ends to work on next, or `None` if all is done. `batch` is how many the workers want, if there are any.
    fn next_round(
        &mut self,
        batch: Option<usize>,
        progress: &mut (dyn FnMut(BuildProgress) + Send),
    ) -> Result<Option<Vec<NodeId>>, Error> {
        let graph = &mut self.claims.graph;
        let (proven, open): (Vec<_>, Vec<_>) =
            standings(&self.roots, graph).into_iter().partition(|standing| standing.is_proven);
        let nodes_left = open.first().map(|standing| standing.cost as u64);
        let (done, total) = (proven.len() as u64, self.roots.len() as u64);
        progress(BuildProgress { ply: 0, done, total, nodes: self.spent, nodes_left });
        match open.first() {
            None => return Ok(None),
            Some(RootStanding { root, cost: f64::INFINITY, .. }) => {
                return Err(cause::no_strategy(self.keys.name(root.key)));
            }
            Some(_) => {}
        }

        let least = batch.unwrap_or(self.engine.threads());
        let mut round = Vec::new();
        graph.begin_pass();
        for standing in open.iter().take_while(|standing| standing.cost.is_finite()) {
            let mut ends = Vec::new();
            for &goal in standing.goal {
                graph.walk(goal, &mut |id, node| {
                    ends.extend((node.state == ClaimState::Open && node.moves.is_empty()).then_some(id));
                    node.state == ClaimState::Open
                });
            }
            ends.sort_by(|&one, &other| graph.nodes[other].cost.total_cmp(&graph.nodes[one].cost));
            let most = batch.unwrap_or(MOST_ENDS_A_THREAD * least);
            round.extend(&ends[..(ends.len() / ROUND_SHARE).clamp(least, most).min(ends.len())]);
            if round.len() >= least {
                break;
            }
        }
        round.truncate(batch.unwrap_or(usize::MAX));
        Ok(Some(round))
    }

    /// The nodes for the next trial of an end, or 0 if it is to be expanded.
    fn trial_budget(&self, node: &ClaimNode) -> u64 {
        let (most, least) = (self.leaf_nodes, self.leaf_nodes.div_ceil(LEAST_TRIAL_SHARE));
        if !node.claim.is_own_turn || node.tried >= most as f64 {
            0
        } else if node.cost <= TRIAL_MARGIN * most as f64 {
            ((TRIAL_MARGIN * node.cost) as u64).clamp(least, most)
        } else if node.tried == 0.0 {
            least
        } else {
            0
        }
    }

    fn expand(&mut self, ends: Vec<NodeId>) -> Result<(), Error> {
        let mut found = Vec::new();
        let guesses = |&id: &NodeId| self.guesses(self.claims.graph.nodes[id].claim.key);
        self.engine.spread(&ends, guesses, |guesses| {
            found.push(guesses);
            ControlFlow::Continue(())
        });
        ends.into_iter()
            .zip(found)
            .try_for_each(|(id, guesses)| guesses.map(|guesses| self.claims.expand(id, &guesses)))
    }

    /// The value of each move by a heuristic search. The moves are those of [`Keys::moves`].
    fn guesses(&self, key: u128) -> Result<Vec<(Code, i32)>, Error> {
        let nodes = if self.engine.has_network() { NETWORK_GUESS_NODES } else { FORMULA_GUESS_NODES };
        let limits = Limits::none().nodes(nodes.min(self.leaf_nodes));
        let guesses = self.engine.guess(&self.position(key)?, DEEPEST, Judge::Network, &limits)?;
        Ok(guesses.into_iter().map(|(played, guess)| (played.code(), guess.0)).collect())
    }

    /// Gives each end a trial of its budget.
    fn try_all(&mut self, trials: &[(NodeId, u64)], workers: Option<&mut Workers<'_>>) -> Result<(), Error> {
        let job = |&(id, budget): &(NodeId, u64)| {
            let Claim { key, target, .. } = self.claims.graph.nodes[id].claim;
            Ok(Job::new(&self.position(key)?, Some(target), Some(budget)).cold())
        };
        let jobs = trials.iter().map(job).collect::<Result<Vec<_>, Error>>()?;
        let (findings, source) = match workers.filter(|_| !jobs.is_empty()) {
            Some(workers) => (workers.run(&jobs, &self.engine, None)?, "a worker"),
            None => (self.work_here(&jobs)?, "a search"),
        };
        for (&(id, budget), finding) in trials.iter().zip(&findings) {
            self.spent += finding.nodes;
            self.claims.record(id, budget, finding, source)?;
        }
        if findings.len() < jobs.len() { Err(cause::build_stopped()) } else { Ok(()) }
    }

    /// The findings for `jobs`, or for the first few if the build has to stop.
    fn work_here(&self, jobs: &[Job]) -> Result<Vec<Finding>, Error> {
        let work = |job| {
            let Ok(limits) = self.deadline.limits() else { return Ok(None) };
            // Without a limit of nodes, PopOut's solver would stop at its default one.
            let finding = self.engine.work(job, &limits.nodes(u64::MAX))?;
            Ok(self.deadline.limits().is_ok().then_some(finding))
        };
        let mut found = Vec::new();
        self.engine.spread(jobs, work, |finding: Result<_, Error>| match finding.transpose() {
            Some(finding) => {
                found.push(finding);
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        });
        found.into_iter().collect()
    }

    fn position(&self, key: u128) -> Result<Position, Error> {
        self.keys.position(key).ok_or_else(cause::book_entry_no_position)
    }

    fn save_checkpoint(&self) -> Result<(), Error> {
        let Some(path) = &self.sources.checkpoint else { return Ok(()) };
        let notes = self.claims.notes.iter().map(|(&key, &note)| (key, note));
        Book::of(self.keys, "the checkpoint", notes, Purpose::StrategySoFar)?.save(path)
    }
}
