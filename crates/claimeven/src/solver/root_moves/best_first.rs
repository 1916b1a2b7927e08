//! Proves what a user wants to know first: the position's value, a move that has it, that move's turn and its line.
//!
//! One search of the position is far cheaper than a search of each move, since a poor move is refuted long before its
//! value is known. That search leaves its proof in the table, where the move that it rests on is soon found again.

use std::cmp::Reverse;

use claimeven_core::game::{Code, Game, GameNotation};
use claimeven_core::{Bounds, Error, Move, Outcome, Precision};

use super::{MoveBounds, OUTCOME_TURNS, RootMoves};
use crate::limits::{Halt, unless_stopped};
use crate::solver::driver::{Question, known, last_stage};
use crate::solver::{Solver, Stage};

/// The first budget for testing a move. It is enough if the table still holds that move's proof.
const RECALL_NODES: u64 = 1024;

/// Each move's bounds, and the line of a move that is proven best or proven to keep the outcome. The line may be empty.
type ProvenMoves = (MoveBounds, Vec<Code>);

/// The moves of a question, and the best line that is proven so far.
pub(crate) struct BestFirst<'a, S: Solver> {
    root: RootMoves<'a, S>,
    /// The legal moves, in the order to choose among equals.
    order: &'a [Code],
    line: Vec<Code>,
    /// The score that `line` is proven to reach.
    line_score: i32,
    /// Whether `line` is perfect play to the end.
    is_line_complete: bool,
}

impl<'a, S: Solver<Game: GameNotation>> BestFirst<'a, S> {
    pub fn new(question: Question<'a, S>, precision: Precision, order: &'a [Code]) -> Self {
        let root = RootMoves::new(question, precision);
        Self { root, order, line: Vec::new(), line_score: i32::MIN, is_line_complete: false }
    }

    /// Proves the best move and its line, and no more about the other moves than that takes.
    pub fn solve_best(mut self) -> Result<ProvenMoves, Error> {
        let question = self.root.question;
        let _permit = question.solver.permit();
        unless_stopped(question.reserving_for_estimate(|| {
            self.narrow_position(Stage::ShallowProbe)?;
            self.prove_best()
        }))?;
        // A value from a book leaves no proof in the table, so finding its move may still be out of reach.
        let rest = if self.is_value_proven() && (self.has_searched() || !self.line.is_empty()) {
            // No estimate is needed, so its time is free for the line.
            self.find_turn().and_then(|()| self.complete_line())
        } else {
            // The choice will rest on estimates, but a quick win or loss can still be proven.
            self.root.narrow_all([(Stage::ShallowProbe, u64::MAX)])
        };
        unless_stopped(rest)?;
        self.into_proven_moves()
    }

    /// Proves the best move and its line, and then the value of every other move.
    pub fn solve_all(mut self) -> Result<ProvenMoves, Error> {
        let question = self.root.question;
        let _permit = question.solver.permit();
        unless_stopped(question.reserving_for_estimate(|| self.prove_in_order()))?;
        // If no move needs an estimate, the time set aside for one can go to the line. Which of several equal moves
        // comes first may be known only now.
        if (0..self.root.moves.len()).all(|index| self.is_settled(self.root.value(index))) {
            let is_exact = self.root.precision == Precision::Exact;
            unless_stopped(if is_exact { self.complete_line() } else { self.prefer_by_order() })?;
        }
        self.into_proven_moves()
    }

    fn prove_in_order(&mut self) -> Result<(), Halt> {
        let meter = self.root.question.meter;
        self.root.narrow_all([(Stage::ShallowProbe, u64::MAX)])?;
        self.narrow_position(Stage::ShallowProbe)?;
        if unless_stopped(meter.first_try(|| self.prove_best()))?.is_none() {
            // The position may be out of reach. Then the outcomes of its easy moves are all that can be had.
            let budgets = OUTCOME_TURNS.into_iter().filter(|&nodes| nodes < u64::MAX);
            self.root.narrow_all(budgets.map(|nodes| (Stage::Outcome, nodes)))?;
            self.prove_best()?;
        }
        self.root.narrow_all(self.root.stages().into_iter().filter(|&(stage, _)| stage != Stage::ShallowProbe))
    }

    /// Proves the outcome and then the score, each with a turn that keeps it, and then the line.
    fn prove_best(&mut self) -> Result<(), Halt> {
        for stage in [Stage::Outcome, last_stage(self.root.precision)] {
            self.narrow_position(stage)?;
            self.find_turn()?;
        }
        self.complete_line()
    }

    /// Searches the position itself, unless what `stage` asks is known.
    fn narrow_position(&mut self, stage: Stage) -> Result<(), Halt> {
        if self.is_value_proven() || (stage == Stage::Outcome && self.outcome().is_some()) {
            return Ok(());
        }
        let RootMoves { question, precision, .. } = self.root;
        let of_moves = self.root.best_of_moves();
        question.narrow(&mut self.root.own, stage, &|bounds| question.show(bounds.and(of_moves), precision))
    }

    /// If the outcome is proven, sets the line to a turn that achieves what is proven about the position.
    fn find_turn(&mut self) -> Result<(), Halt> {
        let lead = self.root.question.lead;
        let is_exact = self.root.precision == Precision::Exact;
        let score = match self.outcome() {
            None => return Ok(()),
            // Only the exact score tells the best of the losing moves.
            Some(Outcome::Loss) if !self.is_value_proven() => return Ok(()),
            Some(_) if self.has_searched() => self.proven().lower,
            // The table holds no proof, so looking for just any best move would only delay `complete_line`.
            Some(_) if is_exact && self.is_value_proven() => return Ok(()),
            Some(Outcome::Loss) => self.root.best_of_moves().lower,
            Some(outcome) => outcome.sign() - lead,
        };
        if score > self.line_score
            && let Some(index) = self.root.any_move_reaching(score)?
        {
            self.line = self.root.turn_reaching(index, score)?;
            self.line_score = score;
        }
        self.show_turn();
        Ok(())
    }

    /// If the exact score is asked for and proven, makes the line perfect play after the first move that has it.
    fn complete_line(&mut self) -> Result<(), Halt> {
        let question = self.root.question;
        let Some(score) = self.proven().exact().filter(|_| self.root.precision == Precision::Exact) else {
            return Ok(());
        };
        self.root.own = Bounds::exactly(score);
        let Some(index) = self.root.find_move(score, self.order)? else { return Ok(()) };
        let first = self.root.moves[index].code;
        if self.is_line_complete && self.line[0] == first {
            return Ok(());
        }
        let line = question.line(first, score + question.lead)?;
        let finished = question.meter.check();
        // A line that a limit has cut short must not replace a longer one, nor a whole turn by a part of one.
        let is_no_loss = line.len() >= self.line.len() && self.turn_length(&line).is_some();
        if finished.is_ok() || is_no_loss || self.line_score < score {
            self.line = line;
            self.line_score = score;
            self.is_line_complete = finished.is_ok();
            self.show_turn();
        }
        Ok(finished?)
    }

    /// Makes the line the turn of the first move that keeps the outcome. Every move's outcome must be proven.
    fn prefer_by_order(&mut self) -> Result<(), Halt> {
        let (root, outcome) = (&self.root, self.outcome());
        let keeps = |&index: &usize| root.value(index).plus(root.question.lead).outcome() == outcome;
        if let Some(index) = root.indices(self.order).into_iter().find(keeps)
            && self.line.first() != Some(&root.moves[index].code)
        {
            self.line = root.turn_reaching(index, root.value(index).lower)?;
        }
        Ok(())
    }

    /// How many moves of `line` make the first turn, or `None` if the line ends before the turn does.
    fn turn_length(&self, line: &[Code]) -> Option<usize> {
        let Question { solver, mut position, .. } = self.root.question;
        let passes = |&code: &Code| {
            let step = solver.game().step(position, code);
            position = step.position;
            !step.again || solver.game().result(position).is_some()
        };
        line.iter().position(passes).map(|last| last + 1)
    }

    fn show_turn(&self) {
        if let Some(length) = self.turn_length(&self.line).filter(|_| self.is_value_proven()) {
            let Question { solver, meter, .. } = self.root.question;
            meter.show_turn(self.line[..length].iter().map(|&code| Move::new(solver.game(), code)));
        }
    }

    /// What the search of the position and those of its moves prove together, without the lead.
    fn proven(&self) -> Bounds {
        self.root.own.and(self.root.best_of_moves())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.proven().plus(self.root.question.lead).outcome()
    }

    fn is_value_proven(&self) -> bool {
        self.is_settled(self.proven())
    }

    /// Whether `bounds` are as narrow as the question asks.
    fn is_settled(&self, bounds: Bounds) -> bool {
        self.root.precision.report(bounds.plus(self.root.question.lead)).exact().is_some()
    }

    /// Whether a search has proven more about the position than was known without one.
    fn has_searched(&self) -> bool {
        self.proven() != self.root.own || self.root.own != known(self.root.question.solver, self.root.question.position)
    }

    fn into_proven_moves(self) -> Result<ProvenMoves, Error> {
        let is_outdone = self.root.precision == Precision::Exact
            && self.root.best_of_moves().exact().is_some_and(|score| score > self.line_score);
        Ok((self.root.into_values(self.order)?, if is_outdone { Vec::new() } else { self.line }))
    }
}

impl<S: Solver> RootMoves<'_, S> {
    /// The index of whichever move is soonest proven to score at least `score`.
    pub(super) fn any_move_reaching(&mut self, score: i32) -> Result<Option<usize>, Halt> {
        let Question { solver, position, meter, .. } = self.question;
        // The strategy's move comes first. The book may know a better one, but has the rest of the game only for this
        // one.
        let prepared = solver.strategy_move(position).map(|code| self.indices(&[code])[0]);
        let best_proven = (0..self.moves.len()).min_by_key(|&index| Reverse(self.value(index).lower));
        if let Some(index) = prepared.into_iter().chain(best_proven).find(|&index| self.value(index).lower >= score) {
            return Ok(Some(index));
        }
        // In a game with cycles, a move that merely keeps the win might never finish it. So it must keep the search's
        // deadline.
        let score = solver.search_again(position, score, meter)?.filter(|_| S::Game::CYCLIC).unwrap_or(score);
        self.take_turns(score, &solver.ranked_for(position, score), RECALL_NODES)
    }

    /// The move at `index`, which scores at least `score`, and as many more as keep that score until the turn passes.
    fn turn_reaching(&self, index: usize, score: i32) -> Result<Vec<Code>, Halt> {
        let (step, mut turn) = (self.moves[index].step, vec![self.moves[index].code]);
        if step.again && self.question.solver.game().result(step.position).is_none() {
            let mut next = RootMoves::new(self.question.after(&step), self.precision);
            let needed = S::Game::SCALE.needed(&step, score);
            if let Some(index) = next.any_move_reaching(needed)? {
                turn.extend(next.turn_reaching(index, needed)?);
            }
        }
        Ok(turn)
    }
}
