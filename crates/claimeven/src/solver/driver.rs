//! Puts questions to any game's solver: a position, each of its moves, and the line of perfect play.

use std::collections::HashSet;

use super::{PositionOf, Solver, Stage};
use crate::game::{Code, Game, Step};
use crate::limits::{Meter, Stopped};
use crate::value::{Bounds, Precision};

/// The nodes that each move gets in turn to show its outcome, when the limits may not suffice for all.
const OUTCOME_TURNS: [u64; 3] = [200_000, 4_000_000, u64::MAX];
/// How much of an endless draw a line shows.
const ENDLESS_LINE: usize = 40;

/// A position with the points that its mover is ahead. All bounds that come in or go out include them.
pub(crate) struct Question<'a, S: Solver> {
    pub solver: &'a S,
    pub position: PositionOf<S>,
    pub lead: i32,
    pub meter: &'a Meter<'a>,
}

pub(crate) fn known<S: Solver>(solver: &S, position: PositionOf<S>) -> Bounds {
    solver.game().result(position).map_or_else(|| solver.known(position), Bounds::exactly)
}

fn last_stage(precision: Precision) -> Stage {
    if precision == Precision::Weak { Stage::Outcome } else { Stage::Score }
}

impl<S: Solver> Question<'_, S> {
    /// What is proven about the mover's score when `precision` or a limit is reached.
    pub fn solve(&self, precision: Precision) -> Bounds {
        let _seat = self.solver.seat();
        self.settle(precision, &|bounds| self.show(bounds.plus(self.lead), precision)).plus(self.lead)
    }

    /// What is proven about each legal move, for the player who makes it, in the order to choose among equals.
    pub fn solve_moves(&self, precision: Precision) -> Vec<(Code, Bounds)> {
        let (solver, game) = (self.solver, self.solver.game());
        let _seat = solver.seat();
        let own = known(solver, self.position);
        let score = own.exact().filter(|_| S::Game::SCALE.has_scores());
        let lifted = |step: &Step<_>, after| {
            let bounds = S::Game::SCALE.lift_bounds(step, after);
            Bounds { upper: bounds.upper.min(own.upper).max(bounds.lower), ..bounds }.plus(self.lead)
        };
        let start = |code| {
            let step = game.step(self.position, code);
            (code, step, known(solver, step.position))
        };
        let mut moves: Vec<_> = solver.ranked(self.position).into_iter().map(start).collect();
        // If time may run out, easy outcomes come before hard ones, and every move's outcome before any move's score.
        let mut stages = vec![(Stage::Glance, u64::MAX), (last_stage(precision), u64::MAX)];
        if self.meter.limits().is_rationed() {
            stages.splice(1..1, OUTCOME_TURNS.map(|nodes| (Stage::Outcome, nodes)));
        } else if score.is_some() {
            // Once all other moves fall short of the score, the last needs no search. The best is often the hardest.
            moves.reverse();
        }
        'stages: for (stage, nodes) in stages {
            for index in 0..moves.len() {
                let (code, step, mut bounds) = moves[index];
                let others = || moves.iter().filter(|other| other.0 != code).map(|other| lifted(&other.1, other.2));
                if let Some(score) = score.filter(|score| others().all(|other| other.upper < score + self.lead)) {
                    bounds = Bounds::exactly(S::Game::SCALE.needed(&step, score).clamp(bounds.lower, bounds.upper));
                }
                let show = |after| self.show(others().fold(lifted(&step, after), Bounds::better), precision);
                let lead = if step.again { self.lead + step.gain } else { -self.lead - step.gain };
                let finished =
                    self.meter.rationing(nodes, || self.narrow(step.position, lead, &mut bounds, stage, &show));
                moves[index].2 = bounds;
                if finished.is_err() && (nodes == u64::MAX || self.meter.check().is_err()) {
                    break 'stages;
                }
            }
        }
        moves.sort_by_key(|&(code, ..)| code);
        let entry = |code| &moves[moves.partition_point(|other| other.0 < code)];
        let preferred = solver.preferred(self.position).into_iter().map(entry);
        preferred.map(|(code, step, after)| (*code, lifted(step, *after))).collect()
    }

    /// Perfect play by both sides after `first`, which has the position's exact `score`, to the end of the game or a
    /// limit. The line depends on neither the tables nor the book nor the threads.
    pub fn line(&self, first: Code, score: i32) -> Vec<Code> {
        let (game, _seat) = (self.solver.game(), self.solver.seat());
        let (mut line, mut position, mut score) = (vec![first], self.position, score - self.lead);
        let mut seen = HashSet::new();
        loop {
            let step = game.step(position, line[line.len() - 1]);
            (position, score) = (step.position, S::Game::SCALE.needed(&step, score));
            let is_endless = S::Game::CYCLIC
                && score == 0
                && (line.len() == ENDLESS_LINE || !seen.insert((position, line.len() % 2)));
            if is_endless || game.result(position).is_some() {
                return line;
            }
            // A far win may have come near enough for its distance to count.
            if !S::Game::SCALE.has_scores() && score.abs() <= 2 {
                let bounds = Question { position, ..*self }.settle(Precision::Exact, &|_| {});
                let Some(exact) = bounds.exact() else { return line };
                score = exact;
            }
            let Ok(Some(code)) = self.move_scoring(position, score) else { return line };
            line.push(code);
        }
    }

    /// The bounds, without the lead, when `precision` or a limit is reached.
    fn settle(&self, precision: Precision, show: &dyn Fn(Bounds)) -> Bounds {
        let mut bounds = known(self.solver, self.position);
        let mut stages = [Stage::Glance, last_stage(precision)].into_iter();
        let _ = stages.try_for_each(|stage| self.narrow(self.position, self.lead, &mut bounds, stage, show));
        bounds
    }

    /// The first move in rank that keeps the position's exact `score`.
    fn move_scoring(&self, position: PositionOf<S>, score: i32) -> Result<Option<Code>, Stopped> {
        let mut moves = self.solver.ranked(position);
        let last = moves.pop();
        for code in moves {
            let step = self.solver.game().step(position, code);
            let bounds = S::Game::SCALE.lift_bounds(&step, known(self.solver, step.position));
            let (needed, test) =
                (S::Game::SCALE.needed(&step, score), |target| self.solver.test(step.position, target, self.meter));
            let keeps = match bounds.settles(score) {
                Some(keeps) => keeps,
                None if step.again => test(needed)? >= needed,
                None => test(needed + 1)? <= needed,
            };
            if keeps {
                return Ok(Some(code));
            }
        }
        Ok(last)
    }

    fn narrow(
        &self,
        position: PositionOf<S>,
        lead: i32,
        bounds: &mut Bounds,
        stage: Stage,
        show: &dyn Fn(Bounds),
    ) -> Result<(), Stopped> {
        if bounds.exact().is_some() {
            return Ok(());
        }
        self.solver.narrow(position, lead, bounds, stage, self.meter, show)
    }

    fn show(&self, bounds: Bounds, precision: Precision) {
        self.meter.show(if S::Game::SCALE.has_scores() { precision.report(bounds) } else { bounds.signs() });
    }
}
