//! The search for the outcome: does one side, the attacker, win?
//!
//! It is a null-window search on a scale where a win is [`WIN`] and a draw 0. Target 1 asks whether the mover wins, and
//! target 0 whether he avoids a loss. A target further from zero asks the same with the attacker held to a limited
//! effort: each of his moves brings it nearer to `WIN`, the more so the lower the move ranks, and there he gives up. A
//! bound strictly between 0 and `WIN`, of either sign, only records such a failure. It proves nothing, and answers no
//! question with more effort left.

use claimeven_core::bits::{Counts, Ones};

use super::canonical::CanonicalKey;
use super::follow_up::{Assured, assured};
use super::lines::Members;
use super::node::{Node, pegs};
use super::order::CubeWeights;
use super::tactics::has_sequence;
use crate::solver::guide::{Guide, GuideSettings, RankRequest};
use crate::solver::network::Evaluator;
use crate::solver::runtime::{
    Agenda, Bound, Detected, History, Kernel, LastMove, MOST_CREDIT, Place, Vector, Worker, call_kernel, highest,
    with_kernel,
};

pub(super) const WIN: i32 = 63;
/// Positions with at most this many empty cells go in the private table.
const PRIVATE_EMPTIES: i32 = 14;
/// The positions that each node may spend on sequences of threats.
pub(super) const SEQUENCE_EFFORT: u64 = 60;
/// The attacker's best move costs `MOVE_COST` of his effort, or 1 less if it forces the reply. Another costs 1 more
/// for each `RANKS_PER_COST` that it ranks lower.
const MOVE_COST: i32 = 2;
const RANKS_PER_COST: i32 = 25;
/// What the most credit in the history adds to a rank.
const CREDIT_RANK: i32 = 100;
const GUIDE_SETTINGS: GuideSettings = GuideSettings { least_work: 10, deeper_work: 12, rank: 100.0 };

/// One thread's search.
pub struct Search<'a> {
    weights: &'a CubeWeights,
    pub worker: Worker<'a, u128>,
    history: &'a mut History,
    guide: Guide<'a>,
    /// Is shown each node whose moves are about to be ranked, with its target, so that the trainer can sample them.
    #[cfg(feature = "unstable-training")]
    pub observer: Option<&'a mut dyn FnMut(Node, i32)>,
}

impl<'a> Search<'a> {
    pub fn new(
        weights: &'a CubeWeights,
        network: Option<&'a Evaluator>,
        history: &'a mut History,
        worker: Worker<'a, u128>,
    ) -> Self {
        Self {
            weights,
            guide: Guide::new(network, GUIDE_SETTINGS, worker.budget()),
            worker,
            history,
            #[cfg(feature = "unstable-training")]
            observer: None,
        }
    }

    /// Searches the root, whose mover must not be able to win at once. AVX-512 has nothing to add to AVX2 here.
    pub fn run(&mut self, instructions: Detected, node: &Node, target: i32) -> Bound {
        with_kernel!(instructions, u64, [Usual], |kernel| self.recurse(kernel, node, target, LastMove::default()))
    }

    #[inline(always)]
    fn recurse<K: Vector + Counts>(&mut self, kernel: Kernel<K>, node: &Node, target: i32, last: LastMove) -> Bound {
        call_kernel!(Self::descend, self, kernel, node, (target, last))
    }

    /// Searches any node. Forced moves need no ordering and no table, so they are played out here.
    #[inline(always)]
    fn descend<K: Vector + Counts>(
        &mut self,
        kernel: Kernel<K>,
        node: &Node,
        (mut target, mut last): (i32, LastMove),
    ) -> Bound {
        let mut node = *node;
        let mut sign = 1;
        loop {
            self.worker.nodes += 1;
            let moves = node.safe();
            if moves == 0 {
                return Ok(if node.is_full() { 0 } else { -sign * WIN });
            }
            if !moves.is_power_of_two() {
                break;
            }
            last = LastMove::on(moves);
            node = node.play(moves.trailing_zeros() as usize);
            (target, sign) = (1 - target, -sign);
        }
        self.worker.poll_if_due()?;
        // Most wins end in a sequence of threats, which is quicker to find again than to remember.
        if has_sequence(&node, usize::MAX, SEQUENCE_EFFORT, &mut self.worker.nodes) {
            return Ok(sign * WIN);
        }
        let (canonical, height) = (CanonicalKey::new(&node), node.empties());
        let place = self.place(canonical, height);
        if let Some(known) = place.probe::<K>().answer(target) {
            return Ok(sign * known);
        }
        let visit = self.worker.enter(place, height > PRIVATE_EMPTIES, height, target);
        let bound = self.branch(kernel, &node, canonical.needless, target, last)?;
        self.worker.leave::<K>(visit, bound, bound >= target);
        Ok(sign * bound)
    }

    /// Searches a node with several safe moves.
    #[inline(always)]
    fn branch<K: Vector + Counts>(
        &mut self,
        kernel: Kernel<K>,
        node: &Node,
        needless: u64,
        target: i32,
        last: LastMove,
    ) -> Bound {
        if node.playable() & !needless == 0 {
            return Ok(0);
        }
        if target >= WIN {
            return Ok(WIN - 1);
        }

        // 1. A move may leave no safe reply, or let the mover follow up from then on.
        let worthwhile = node.safe() & !needless;
        let mut children = [*node; 16];
        for cell in Members(worthwhile) {
            let child = node.play(cell);
            match assured(&child) {
                Assured::Win => return Ok(WIN),
                Assured::Draw if target <= 0 => return Ok(0),
                _ if child.safe() == 0 => return Ok(WIN),
                _ => children[cell % 16] = child,
            }
        }

        #[cfg(feature = "unstable-training")]
        if let Some(observer) = &mut self.observer {
            observer(*node, target);
        }

        // 2. Enhanced transposition cutoff: a child that is in the table may settle the node, or at least itself.
        let height = node.empties() - 1;
        let table = self.worker.table(height > PRIVATE_EMPTIES);
        let mut open = worthwhile;
        let mut best = -WIN;
        // The children that leave the opponent a choice, and their keys.
        let (mut branching, mut keys) = (0, [0; 16]);
        for cell in Members(worthwhile).filter(|cell| !children[cell % 16].safe().is_power_of_two()) {
            keys[cell % 16] = CanonicalKey::new(&children[cell % 16]).key;
            table.place(keys[cell % 16]).prefetch();
            branching |= 1 << cell;
        }
        for cell in Members(branching) {
            match table.place(keys[cell % 16]).probe::<K>().answer(1 - target) {
                Some(known) if -known >= target => return Ok(-known),
                Some(known) => (best, open) = (best.max(-known), open ^ 1 << cell),
                None => {}
            }
        }

        // 3. Rank the moves that are left, if there is a choice.
        let rows = History::rows::<u64>(node.empties(), last);
        let all = pegs(open) as u32;
        let mut ranks = [0; 16];
        if all.count_ones() > 1 {
            let work = self.history.usual_work(node.empties());
            if self.guide.is_worth_asking(work) {
                let request = RankRequest { stacks: all, needs_win: target >= 1, work };
                ranks = self.guide.ranks(node, request, &mut self.worker.nodes);
            }
            for cell in Members(open) {
                let credit = self.history.credit(rows, 1_u64 << cell) * CREDIT_RANK / MOST_CREDIT;
                ranks[cell % 16] += self.weights.rank(node, cell, &children[cell % 16]) + credit;
            }
        }

        // 4. Search them, best first.
        let mut agenda = Agenda::new(all, (worthwhile ^ open).count_ones());
        let nodes_before = self.worker.nodes;
        let cell = |peg: usize| children[peg % 16].occupied ^ node.occupied;
        let shared = |peg: usize| {
            (height > PRIVATE_EMPTIES && branching & cell(peg) != 0).then(|| (height, table.place(keys[peg])))
        };
        // The rank of the first move that has not proved to lose.
        let mut top = None;
        while let Some(peg) = agenda.next(self.worker.abdada.as_ref(), |pegs| highest(&ranks, pegs), shared) {
            let child_began = self.worker.nodes;
            let rank = ranks[peg % 16];
            let lag = (top.unwrap_or(rank) - rank).max(0);
            let cost = MOVE_COST - i32::from(branching & cell(peg) == 0) + lag / RANKS_PER_COST;
            let asked = if target > 1 { target + cost } else { target };
            if asked > WIN {
                return Ok(target - 1);
            }
            let bound = -self.recurse(kernel, &children[peg % 16], 1 - asked, LastMove::on(cell(peg)))?;
            if bound >= asked {
                let failed = Ones(all & !agenda.remaining() & !(1 << peg)).map(cell);
                self.history.learn(rows, cell(peg), failed, [nodes_before, child_began, self.worker.nodes]);
                return Ok(bound);
            }
            top = top.or((bound > -WIN).then_some(rank));
            best = best.max(bound);
        }
        Ok(best.min(target - 1))
    }

    #[inline(always)]
    fn place(&self, canonical: CanonicalKey, empties: i32) -> Place<'a, u128> {
        self.worker.table(empties > PRIVATE_EMPTIES).place(canonical.key)
    }
}
