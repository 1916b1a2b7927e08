//! The moves of the position that was asked about: what is proven of each, and in which order to prove more.

mod best_first;

use std::cmp::Reverse;

use claimeven_core::game::{Code, Game, Step};
use claimeven_core::{Bounds, Error, Outcome, Precision};

use super::driver::{Question, known, last_stage};
use super::{PositionOf, Role, Solver, Stage};
use crate::limits::{Halt, unless_stopped};
use crate::short_list;
pub(crate) use best_first::BestFirst;

/// Under a limit, the moves take turns to prove their outcomes, with each of these budgets of nodes in turn.
const OUTCOME_TURNS: [u64; 3] = [200_000, 4_000_000, u64::MAX];

#[derive(Clone, Copy)]
struct RootChild<P> {
    code: Code,
    step: Step<P>,
    /// The bounds of the position that it leads to.
    after: Bounds,
}

/// What is proven about each legal move, for the player who makes it and with his lead.
pub(crate) type MoveBounds = Vec<(Code, Bounds)>;

/// Every legal move of a question, likeliest first. Scores leave out the lead until [`Self::into_values`] adds it.
pub(crate) struct RootMoves<'a, S: Solver> {
    question: Question<'a, S>,
    precision: Precision,
    /// What is proven about the position itself, apart from its moves.
    own: Bounds,
    moves: Vec<RootChild<PositionOf<S>>>,
}

impl<'a, S: Solver> RootMoves<'a, S> {
    fn new(question: Question<'a, S>, precision: Precision) -> Self {
        let Question { solver, position, .. } = question;
        let start = |code| {
            let step = solver.game().step(position, code);
            RootChild { code, step, after: known(solver, step.position) }
        };
        let moves = solver.ranked(position).into_iter().map(start).collect();
        Self { question, precision, own: known(solver, position), moves }
    }

    /// What is proven about each legal move when `precision` or a limit is reached. The result follows `order`.
    pub fn solve_all(question: Question<'a, S>, precision: Precision, order: &[Code]) -> Result<MoveBounds, Error> {
        let _permit = question.solver.permit();
        let mut root = Self::new(question, precision);
        if !question.meter.limits().has_budget() && root.own_score().is_some() {
            // The best move is often the hardest, so it goes last. Once all others fall short of the known score, it
            // needs no search.
            root.moves.reverse();
        }
        unless_stopped(question.reserving_for_estimate(|| root.narrow_all(root.stages())))?;
        root.into_values(order)
    }

    /// Proves no more than it takes to name a best move: the first in `order`, if several are equal. If a strategy
    /// makes a `promise`, a move that keeps it is found first. Under a limit, the strategy's stored move ends the
    /// search.
    pub fn solve_best(
        question: Question<'a, S>,
        order: &[Code],
        promise: Option<Outcome>,
    ) -> Result<MoveBounds, Error> {
        let Question { solver, position, meter, .. } = question;
        let _permit = solver.permit();
        let mut root = Self::new(question, Precision::Exact);
        if let Some(outcome) = promise {
            unless_stopped(question.reserving_for_estimate(|| root.keep(outcome)))?;
            if meter.limits().has_budget() && solver.strategy_move(position).is_some() {
                return root.into_values(order);
            }
        }
        let search = question.reserving_for_estimate(|| match (root.find_score()?, root.clear_leader()) {
            (Some(score), _) => {
                root.own = Bounds::exactly(score);
                root.find_move(score, order).map(drop)
            }
            // The choice is made, but the move's value is worth a short search.
            (None, Some(leader)) => root.narrow(leader, Stage::Score, OUTCOME_TURNS[0]),
            (None, None) => Ok(()),
        });
        unless_stopped(search)?;
        root.into_values(order)
    }

    /// Finds a move that gets at least `outcome`, if there is one.
    fn keep(&mut self, outcome: Outcome) -> Result<(), Halt> {
        let Question { solver, position, lead, meter } = self.question;
        let mut score = outcome.sign() - lead;
        if self.own.settles(score).is_none() {
            self.own =
                self.question.tightened(self.own, score, solver.test(position, score, Role::Question, meter)?)?;
            score = score.max(self.own.lower);
        }
        if self.own.lower >= score { self.any_move_reaching(score).map(drop) } else { Ok(()) }
    }

    /// Makes `passes` over the moves. Each has its stage, and the nodes that one move may take in it.
    fn narrow_all(&mut self, passes: impl IntoIterator<Item = (Stage, u64)>) -> Result<(), Halt> {
        for (stage, nodes) in passes {
            for index in 0..self.moves.len() {
                self.deduce(index);
                self.narrow(index, stage, nodes)?;
            }
        }
        Ok(())
    }

    /// Each pass over the moves, with the nodes that one move may take in it. If time may run out, easy outcomes come
    /// before hard ones, and every move's outcome before any move's score.
    fn stages(&self) -> Vec<(Stage, u64)> {
        let turns = if self.question.meter.limits().has_budget() { &OUTCOME_TURNS[..] } else { &[] };
        let outcomes = turns.iter().map(|&nodes| (Stage::Outcome, nodes));
        [(Stage::ShallowProbe, u64::MAX)]
            .into_iter()
            .chain(outcomes)
            .chain([(last_stage(self.precision), u64::MAX)])
            .collect()
    }

    /// The position's exact score, or `None` if one move turns out to beat all the others before that is known.
    fn find_score(&mut self) -> Result<Option<i32>, Halt> {
        for (stage, nodes) in self.stages() {
            if stage == Stage::Score {
                short_list::sort_by_key(&mut self.moves, |entry| {
                    Reverse(S::Game::SCALE.lift_bounds(&entry.step, entry.after).lower)
                });
            }
            for index in 0..self.moves.len() {
                if self.whole().exact().is_some() || self.clear_leader().is_some() {
                    return Ok(self.whole().exact());
                }
                if stage == Stage::Score && !self.question.meter.limits().has_budget() {
                    // One search of the position is quickest. Only under a limit is it worth knowing about each move.
                    self.own = self.question.settle(Precision::Exact)?;
                    if self.own.exact().is_none() {
                        // The solver gave up. What it did prove still needs the move that proves it.
                        let ranked: Vec<_> = self.moves.iter().map(|entry| entry.code).collect();
                        self.find_move(self.own.lower, &ranked)?;
                    }
                    return Ok(self.own.exact());
                }
                self.challenge(index, stage, nodes)?;
            }
        }
        Ok(self.whole().exact())
    }

    /// Narrows one move, but only if it can still beat the best of the others.
    fn challenge(&mut self, index: usize, stage: Stage, nodes: u64) -> Result<(), Halt> {
        let Some(floor) = self.others(index).map(|other| other.lower).max() else { return Ok(()) };
        let (value, lead) = (self.value(index), self.question.lead);
        if stage != Stage::ShallowProbe && floor >= value.lower && floor + lead >= 0 {
            let is_outcome_settled = stage == Stage::Outcome && floor + lead > 0;
            if is_outcome_settled || self.reaches(index, floor + 1, nodes)? != Some(true) {
                return Ok(());
            }
        }
        if self.value(index).upper < floor { Ok(()) } else { self.narrow(index, stage, nodes) }
    }

    /// Finds the first move in `order` that scores `score`, and returns its index.
    fn find_move(&mut self, score: i32, order: &[Code]) -> Result<Option<usize>, Halt> {
        self.take_turns(score, order, u64::MAX)
    }

    /// The index of a move that scores at least `score`. The moves are tested in `order`, each for `first_nodes`, and
    /// then again and again for four times as many.
    fn take_turns(&mut self, score: i32, order: &[Code], first_nodes: u64) -> Result<Option<usize>, Halt> {
        for nodes in std::iter::successors(Some(first_nodes), |nodes| nodes.checked_mul(4)) {
            for index in self.indices(order) {
                self.deduce(index);
                if self.reaches(index, score, nodes)? == Some(true) {
                    return Ok(Some(index));
                }
            }
        }
        Ok(None)
    }

    /// Whether a move scores at least `score`, or `None` if `nodes` are too few to tell.
    fn reaches(&mut self, index: usize, score: i32, nodes: u64) -> Result<Option<bool>, Halt> {
        if self.value(index).settles(score).is_none() {
            let Question { solver, meter, .. } = self.question;
            let step = self.moves[index].step;
            let target = S::Game::SCALE.needed(&step, score) + i32::from(!step.again);
            self.within(nodes, |root| {
                let bound = solver.test(step.position, target, Role::Question, meter)?;
                let after = root.moves[index].after;
                root.moves[index].after = root.question.tightened(after, target, bound)?;
                Ok(())
            })?;
        }
        Ok(self.value(index).settles(score))
    }

    fn narrow(&mut self, index: usize, stage: Stage, nodes: u64) -> Result<(), Halt> {
        self.within(nodes, |root| {
            let question = root.question;
            let RootChild { step, mut after, .. } = root.moves[index];
            let show = |after| {
                let whole = root.others(index).fold(root.lifted(&step, after), Bounds::better);
                question.show(whole, root.precision);
            };
            let finished = question.after(&step).narrow(&mut after, stage, &show);
            root.moves[index].after = after;
            finished
        })
    }

    /// Runs `work` on a budget of `nodes`. Using that up is not a stop, but reaching a limit of the whole question is.
    fn within(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> Result<(), Halt>) -> Result<(), Halt> {
        let meter = self.question.meter;
        match meter.with_node_budget(nodes, || work(self)) {
            Err(Halt::Stopped) if nodes < u64::MAX => Ok(meter.check()?),
            finished => finished,
        }
    }

    /// If every other move falls short of the position's score, this one has it.
    fn deduce(&mut self, index: usize) {
        let is_left = |&score: &i32| self.others(index).all(|other| other.upper < score);
        if let Some(score) = self.own_score().filter(is_left)
            && self.value(index).upper >= score
        {
            self.moves[index].after = Bounds::exactly(S::Game::SCALE.needed(&self.moves[index].step, score));
        }
    }

    fn own_score(&self) -> Option<i32> {
        self.own.exact().filter(|_| S::Game::SCALE.has_scores())
    }

    /// A move's bounds, from those `after` it. They are capped by the position's own, since no move is better than its
    /// position.
    fn lifted(&self, step: &Step<PositionOf<S>>, after: Bounds) -> Bounds {
        let bounds = S::Game::SCALE.lift_bounds(step, after);
        // Bounds that cross are reported by `into_values`, and must not derail the search before then.
        if bounds.lower > self.own.upper {
            bounds
        } else {
            Bounds { upper: bounds.upper.min(self.own.upper), ..bounds }
        }
    }

    fn value(&self, index: usize) -> Bounds {
        self.lifted(&self.moves[index].step, self.moves[index].after)
    }

    fn others(&self, index: usize) -> impl Iterator<Item = Bounds> {
        (0..self.moves.len()).filter(move |&other| other != index).map(|other| self.value(other))
    }

    /// What the moves prove about their position.
    fn best_of_moves(&self) -> Bounds {
        self.others(0).fold(self.value(0), Bounds::better)
    }

    /// All that is proven about the position.
    fn whole(&self) -> Bounds {
        if self.own.exact().is_some() { self.own } else { self.best_of_moves() }
    }

    /// The move that is proven to be better than every other, if there is one.
    fn clear_leader(&self) -> Option<usize> {
        let floor = self.best_of_moves().lower;
        let mut contenders = (0..self.moves.len()).filter(|&index| self.value(index).upper >= floor);
        contenders.next().filter(|_| contenders.next().is_none())
    }

    /// Where each move of `order` stands among the moves.
    fn indices(&self, order: &[Code]) -> Vec<usize> {
        let mut sorted: Vec<_> = self.moves.iter().enumerate().map(|(index, entry)| (entry.code, index)).collect();
        sorted.sort_unstable();
        order.iter().map(|&code| sorted[sorted.partition_point(|other| other.0 < code)].1).collect()
    }

    /// Each move's bounds, in `order`. Fails if they contradict the position's own.
    fn into_values(self, order: &[Code]) -> Result<MoveBounds, Error> {
        let Question { solver, lead, .. } = self.question;
        let moves = self.best_of_moves();
        if moves.lower > self.own.upper || moves.upper < self.own.lower {
            return Err(Error::contradiction(&solver.source(), self.own, "the values of its moves", moves));
        }
        let value = |index: usize| (self.moves[index].code, self.value(index).plus(lead));
        Ok(self.indices(order).into_iter().map(value).collect())
    }
}
