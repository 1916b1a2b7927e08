//! Proof-number search (Allis, van der Meulen and van den Herik, 1994): grow the tree where the fewest leaves stand
//! between a claim and its proof or disproof.
//!
//! One proof settles one claim, "the mover scores at least this". The first claims are a win and a draw, and further
//! ones halve the range of scores until one is left. No heuristic is used: a position at the depth limit scores 0, or
//! in Kalah what is banked.

use claimeven_core::game::{Code, GameNotation, Scale};

use super::findings::{Findings, MoveFindings};
use super::observer::Observer;
use super::order::MoveList;
use super::plan::{DEEPEST, SearchPlan};
use super::poller::{Poller, USUAL_INTERVAL};
use super::recorder::Recorder;
use super::report::Ending;
use super::window::{MoveEffect, Range, Score, WIN, Window, raised};
use crate::limits::Meter;

const INFINITE: u32 = u32::MAX;

/// A position, with the claim that its own mover reaches the beta of a zero window.
struct ProofNumberNode {
    played: Code,
    turn: MoveEffect,
    /// The fewest leaves that must go the mover's way to prove the claim, and against him to disprove it.
    proof: u32,
    disproof: u32,
    children: Box<[ProofNumberNode]>,
}

impl ProofNumberNode {
    fn is_solved(&self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    /// Its numbers for its parent's claim. If the turn has passed, to prove that claim is to disprove this one.
    fn for_parent(&self) -> (u32, u32) {
        if self.turn.again { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    /// One move is enough for a proof, while a disproof must answer them all.
    fn update(&mut self) {
        let numbers = || self.children.iter().map(Self::for_parent);
        self.proof = numbers().map(|(proof, _)| proof).min().unwrap_or(INFINITE);
        let sum = numbers().map(|(_, disproof)| u64::from(disproof)).sum::<u64>();
        self.disproof = if self.proof == 0 { INFINITE } else { sum.min(u64::from(INFINITE - 1)) as u32 };
    }

    /// The index of the child that is nearest to proving the claim. If the claim is disproved, it is the child with the
    /// largest subtree.
    fn leader(&self) -> Option<usize> {
        let children = self.children.iter().enumerate();
        let leader = match self.disproof {
            0 => children.rev().max_by_key(|(_, child)| child.descendants()),
            _ => children.min_by_key(|(_, child)| child.for_parent().0),
        };
        leader.map(|(index, _)| index)
    }

    fn descendants(&self) -> usize {
        self.children.iter().map(|child| 1 + child.descendants()).sum()
    }

    fn line(&self) -> Vec<Code> {
        let line = std::iter::successors(Some(self), |node| node.leader().map(|index| &node.children[index]));
        line.skip(1).map(|node| node.played).collect()
    }
}

struct ProofNumberSearch<'a, G> {
    game: &'a G,
    plan: &'a SearchPlan,
    poller: Poller<'a>,
    /// The nodes in memory.
    live: usize,
    /// How many there may be before the subtrees of solved nodes are freed.
    kept: usize,
    met_horizon: bool,
}

impl<G: GameNotation> ProofNumberSearch<'_, G> {
    /// Expands the most-proving leaf below `node`, again and again until the numbers of `node` change.
    fn develop(
        &mut self,
        node: &mut ProofNumberNode,
        position: G::Position,
        claim: Window,
        depth: u32,
    ) -> Result<(), Ending> {
        let before = (node.proof, node.disproof);
        while (node.proof, node.disproof) == before {
            match node.leader().map(|index| &mut node.children[index]) {
                Some(child) => {
                    let next = self.game.step(position, child.played).position;
                    self.develop(child, next, child.turn.lower_window(claim), depth - 1)?;
                    self.shrink(child);
                }
                None => node.children = self.expand(position, claim, depth)?,
            }
            node.update();
        }
        Ok(())
    }

    fn expand(&mut self, position: G::Position, claim: Window, depth: u32) -> Result<Box<[ProofNumberNode]>, Ending> {
        let moves = MoveList::likeliest_first(self.game, position);
        self.poller.count(moves.remaining() as u64).map_err(|_| Ending::Stopped)?;
        self.live += moves.remaining();
        // The allocator keeps up to 16 bytes of its own for a node.
        if self.live * (size_of::<ProofNumberNode>() + 16) > self.plan.bytes {
            return Err(Ending::OutOfMemory);
        }
        let mut children = Vec::with_capacity(moves.remaining());
        for played in moves {
            let step = self.game.step(position, played);
            let turn = MoveEffect::of(&step);
            let (possible, target) = (self.possible(step.position, depth - 1), turn.lower_window(claim).beta);
            let (proof, disproof) = match possible {
                Range { lower, .. } if lower >= target => (0, INFINITE),
                Range { upper, .. } if upper < target => (INFINITE, 0),
                _ => (1, 1),
            };
            children.push(ProofNumberNode { played, turn, proof, disproof, children: Box::default() });
        }
        Ok(children.into())
    }

    /// Frees all of a solved node's tree but one line.
    fn shrink(&mut self, node: &mut ProofNumberNode) {
        if node.is_solved()
            && self.live > self.kept
            && let Some(leader) = node.leader()
        {
            self.live -= node.descendants();
            node.children = Box::new([std::mem::take(&mut node.children).into_vec().swap_remove(leader)]);
            self.live += node.descendants();
        }
    }

    /// Whether a win scores 1 plus the depth left, as it does under a depth limit in a game without scores.
    fn is_hurried(&self) -> bool {
        matches!(G::SCALE, Scale::Distance { .. }) && self.plan.depth.is_some()
    }

    /// The scores that a position may have, before any search of it.
    fn possible(&mut self, position: G::Position, depth: u32) -> Range {
        match Range::possible(self.game, position) {
            open if depth == 0 && !open.is_exact() => {
                self.met_horizon = true;
                Range::exactly(0)
            }
            range if self.is_hurried() => range.map(|sign| sign * (1 + Score::from(depth))),
            range => range,
        }
    }

    fn search_value(&self, score: Score) -> Score {
        if self.is_hurried() { score + score.signum() * (WIN - 1) } else { raised::<G>(score) }
    }

    fn record(&self, node: &ProofNumberNode, is_root: bool, claim: Window, recorder: &mut Recorder<'_>) {
        let shown = Window { alpha: self.search_value(claim.alpha), beta: self.search_value(claim.beta) };
        recorder.enter((!is_root).then_some(node.played), node.turn, shown);
        if let Some(written) = recorder.current() {
            written.proof_numbers = (!node.is_solved()).then_some([node.proof, node.disproof]);
            node.children.iter().for_each(|child| self.record(child, false, child.turn.lower_window(claim), recorder));
        }
        recorder.leave(settled((node.proof, node.disproof), shown));
    }
}

/// What a claim's proof and disproof numbers show.
fn settled(numbers: (u32, u32), claim: Window) -> Range {
    match numbers {
        (0, _) => claim.shows(claim.beta),
        (_, 0) => claim.shows(claim.alpha),
        _ => Range::UNKNOWN,
    }
}

pub(super) fn run<G: GameNotation>(
    game: &G,
    position: G::Position,
    plan: &SearchPlan,
    meter: &Meter<'_>,
    mut recorder: Option<&mut Recorder<'_>>,
) -> Findings {
    let poller = Poller::new(meter, USUAL_INTERVAL);
    let kept = recorder.as_ref().map_or(0, |recorder| recorder.cap());
    let mut prover = ProofNumberSearch { game, plan, poller, live: 0, kept, met_horizon: false };
    let depth = plan.depth.unwrap_or(DEEPEST);
    let mut range = prover.possible(position, depth);
    let moves = game.moves(position).map(|played| MoveFindings::new(played, Range::UNKNOWN)).collect();
    let mut findings = Findings { moves, ..Findings::default() };
    let mut interruption = None;
    while !range.is_exact() && interruption.is_none() {
        let targets = [1 - plan.lead, -plan.lead, range.lower + (range.upper - range.lower + 1) / 2];
        let target = targets.into_iter().find(|&target| range.lower < target && target <= range.upper);
        let claim = Window::at_least(target.unwrap_or(range.upper));
        let mut root =
            ProofNumberNode { played: 0, turn: MoveEffect::NONE, proof: 1, disproof: 1, children: Box::default() };
        (prover.live, prover.poller.nodes) = (1, prover.poller.nodes + 1);
        findings.counters.passes += 1;
        while !root.is_solved() && interruption.is_none() {
            interruption = prover.develop(&mut root, position, claim, depth).err();
        }

        range = range.and(settled((root.proof, root.disproof), claim));
        for child in &root.children {
            let found = findings.moves.iter_mut().filter(|found| found.played == child.played);
            found.for_each(|found| found.value = found.value.and(settled(child.for_parent(), claim)));
        }
        // The line of the last proven claim is kept. Until there is one, any line will do.
        if root.proof == 0 || findings.moves.iter().all(|found| found.value.lower == Range::UNKNOWN.lower) {
            findings.line = root.line();
        }
        if let Some(recorder) = recorder.as_deref_mut() {
            prover.record(&root, true, claim, recorder);
        }
    }

    findings.best = findings.line.first().copied();
    for found in &mut findings.moves {
        if Some(found.played) == findings.best && range.is_exact() {
            found.value = range;
        }
        found.value = found.value.map(|score| prover.search_value(score));
    }
    // A stopped search reports only the ends of the range that a proof has moved.
    let widest = prover.possible(position, depth);
    let lower = if range.lower > widest.lower || range.is_exact() { range.lower } else { Range::UNKNOWN.lower };
    let upper = if range.upper < widest.upper || range.is_exact() { range.upper } else { Range::UNKNOWN.upper };
    findings.value = Range { lower, upper }.map(|score| prover.search_value(score));
    findings.ending = interruption.unwrap_or(match Ending::of_proof::<G>(range.lower) {
        Ending::Exhausted if prover.met_horizon => Ending::CutOff,
        ending => ending,
    });
    findings.counters.nodes = prover.poller.nodes;
    Findings { is_certain: !prover.met_horizon, depth: plan.depth, elapsed: meter.elapsed(), ..findings }
}
