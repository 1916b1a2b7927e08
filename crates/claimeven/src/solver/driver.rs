//! Puts questions to any game's solver: the value of a position, and the line of perfect play.

use std::collections::HashSet;

use claimeven_core::game::{Code, Game, Packed, Scale, State, Step};
use claimeven_core::{Bounds, Error, Precision};

use super::{NarrowRequest, PositionOf, Role, Solver, Stage, heuristic_search, tightened};
use crate::limits::{Halt, Meter, ProofOutlook, unless_stopped};

/// The most plies in the line of a draw that could go on for ever.
const LONGEST_DRAWN_LINE: usize = 40;
/// After a limit is reached, a line still grows by moves that need no search, but only to this length. A game of Nim
/// can have thousands of moves.
const LONGEST_LATE_LINE: usize = 48;
/// A position is lopsided if, without a search, one side's win has at least these odds: about three to one.
const LOPSIDED_LOG_ODDS: f32 = 1.0;
/// With no more plies to play than this, a proof takes about as long as asking the network.
const ENDING_PLIES: u32 = 20;

/// A position, with the points by which its mover leads. The public methods take and return bounds that include that
/// lead.
pub(crate) struct Question<'a, S: Solver> {
    pub solver: &'a S,
    pub position: PositionOf<S>,
    pub lead: i32,
    pub meter: &'a Meter<'a>,
}

impl<S: Solver> Clone for Question<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Solver> Copy for Question<'_, S> {}

pub(crate) fn known<S: Solver>(solver: &S, position: PositionOf<S>) -> Bounds {
    solver.game().result(position).map_or_else(|| solver.known(position), Bounds::exactly)
}

pub(super) fn last_stage(precision: Precision) -> Stage {
    if precision == Precision::Weak { Stage::Outcome } else { Stage::Score }
}

impl<'a, S: Solver> Question<'a, S> {
    pub fn new(solver: &'a S, state: State<Packed>, meter: &'a Meter<'a>) -> Self {
        Self { solver, position: solver.game().unpack(state.position), lead: state.lead(), meter }
    }

    /// What is proven about the mover's score when `precision` or a limit is reached.
    pub fn solve(&self, precision: Precision) -> Result<Bounds, Error> {
        let _permit = self.solver.permit();
        Ok(self.settle(precision)?.plus(self.lead))
    }

    /// Runs a `proof` about this position that stops early enough to leave room for an estimate.
    pub fn reserving_for_estimate<T>(&self, proof: impl FnOnce() -> T) -> T {
        // Only a time limit is divided by the outlook, and an easy position should not pay for a network's opinion.
        let outlook =
            if self.meter.limits().time_allowed().is_some() { self.outlook() } else { ProofOutlook::Uncertain };
        self.meter.reserving_for_estimate(outlook, proof)
    }

    /// A lopsided position has a short proof far more often than a balanced one, and needs a fine estimate less.
    fn outlook(&self) -> ProofOutlook {
        let game = self.solver.game();
        let is_ending = || {
            game.result(self.position).is_some()
                || game.longest(self.position).is_some_and(|plies| plies <= ENDING_PLIES)
        };
        let reaches = |score: i32| heuristic_search::log_odds(self.solver, self.position, score - self.lead);
        if self.solver.is_out_of_reach(self.position) {
            ProofOutlook::OutOfReach
        } else if !is_ending() && (reaches(1) > LOPSIDED_LOG_ODDS || reaches(0) < -LOPSIDED_LOG_ODDS) {
            ProofOutlook::Promising
        } else {
            ProofOutlook::Uncertain
        }
    }

    /// The question about the position that `step` leads to.
    pub fn after(&self, step: &Step<PositionOf<S>>) -> Self {
        let lead = if step.again { self.lead + step.gain } else { -self.lead - step.gain };
        Self { position: step.position, lead, ..*self }
    }

    /// The line of perfect play that starts with `first`, a move that has the position's exact `score`. It runs to the
    /// end of the game or to a limit. It does not depend on the tables, the book or the threads. The caller holds the
    /// solver's permit.
    pub fn line(&self, first: Code, score: i32) -> Result<Vec<Code>, Error> {
        let game = self.solver.game();
        let mut line = vec![first];
        let (mut position, mut score) = (self.position, score - self.lead);
        let mut seen = HashSet::new();
        loop {
            let step = game.step(position, line[line.len() - 1]);
            (position, score) = (step.position, S::Game::SCALE.needed(&step, score));
            if let Scale::Distance { horizon } = S::Game::SCALE {
                // With a horizon of 1, as in Nim, a score does not grow as the end comes nearer.
                score = score.clamp(-horizon, horizon);
            }
            let is_endless = S::Game::CYCLIC
                && score == 0
                && (line.len() == LONGEST_DRAWN_LINE || !seen.insert((position, line.len() % 2)));
            let is_late = line.len() >= LONGEST_LATE_LINE && self.meter.check().is_err();
            if is_endless || is_late || game.result(position).is_some() {
                return Ok(line);
            }
            let Some(code) = unless_stopped(self.move_scoring(position, score))?.flatten() else { return Ok(line) };
            line.push(code);
        }
    }

    /// The bounds, without the lead, when `precision` or a limit is reached.
    pub(super) fn settle(&self, precision: Precision) -> Result<Bounds, Error> {
        let show = &|bounds| self.show(bounds, precision);
        let mut bounds = known(self.solver, self.position);
        if precision.report(bounds.plus(self.lead)).exact().is_some() {
            return Ok(bounds);
        }
        let mut stages = [Stage::ShallowProbe, last_stage(precision)].into_iter();
        unless_stopped(stages.try_for_each(|stage| self.narrow(&mut bounds, stage, show)))?;
        Ok(bounds)
    }

    /// The first move in rank that keeps the position's exact `score`. The last needs no search.
    fn move_scoring(&self, position: PositionOf<S>, score: i32) -> Result<Option<Code>, Halt> {
        let mut moves = self.solver.ranked(position);
        let last = moves.pop();
        for code in moves {
            if self.keeps(position, code, score)? {
                return Ok(Some(code));
            }
        }
        Ok(last)
    }

    /// Whether the move `code` has the exact `score` of its position.
    fn keeps(&self, position: PositionOf<S>, code: Code, score: i32) -> Result<bool, Halt> {
        let step = self.solver.game().step(position, code);
        let bounds = S::Game::SCALE.lift_bounds(&step, known(self.solver, step.position));
        let needed = S::Game::SCALE.needed(&step, score);
        let test = |target| self.solver.test(step.position, target, Role::Question, self.meter);
        Ok(match bounds.settles(score) {
            Some(keeps) => keeps,
            None if step.again => test(needed)? >= needed,
            None => test(needed + 1)? <= needed,
        })
    }

    pub(super) fn narrow(&self, bounds: &mut Bounds, stage: Stage, show: &dyn Fn(Bounds)) -> Result<(), Halt> {
        if bounds.exact().is_some() {
            return Ok(());
        }
        let Self { solver, position, lead, meter } = *self;
        let source = &|| solver.source();
        solver.narrow(position, bounds, NarrowRequest { stage, lead, meter, show, guess: None, source })
    }

    /// `bounds` with the `bound` that a search for `target` returned, unless the two contradict each other.
    pub fn tightened(&self, bounds: Bounds, target: i32, bound: i32) -> Result<Bounds, Error> {
        tightened(bounds, target, bound, &|| self.solver.source())
    }

    /// Shows `bounds`, which are without the lead, as the progress so far.
    pub(super) fn show(&self, bounds: Bounds, precision: Precision) {
        let bounds = bounds.plus(self.lead);
        self.meter.show(if S::Game::SCALE.has_scores() { precision.report(bounds) } else { bounds.signs() });
    }
}
