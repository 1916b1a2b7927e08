//! The tuned Connect Four solver. `docs/solver.md` is the guide; [`search`] is the place to start reading.

mod board;
mod features;
mod follow_up;
mod kernel;
mod network;
mod order;
mod prover;
mod search;
mod survival;
mod team;
#[cfg(test)]
mod tests;
#[cfg(feature = "unstable-training")]
pub mod training;
mod weights;
mod windows;

use crate::book::Book;
use crate::error::Error;
use crate::game::Game;
use crate::games::connect4::{Connect4, Position};
use crate::limits::{Meter, Stopped};
use crate::value::{Bounds, Precision};
pub(crate) use prover::Resources;
use prover::{Prove, Prover};
use windows::Stage;

/// Answers questions about the positions of one board.
pub(crate) struct Solver {
    game: Connect4,
    prover: Box<dyn Prove>,
    book: Option<Book>,
}

impl Solver {
    pub fn new(game: &Connect4, resources: Resources, book: Option<Book>) -> Result<Self, Error> {
        let size = game.size();
        let prover: Box<dyn Prove> = if size.fits_bytes() {
            Box::new(Prover::<u64, true>::new(size, resources)?)
        } else if size.fits_64_bits() {
            Box::new(Prover::<u64, false>::new(size, resources)?)
        } else {
            Box::new(Prover::<u128, false>::new(size, resources)?)
        };
        Ok(Self { game: game.clone(), prover, book })
    }

    /// What is proven about the mover's score when `precision` or a limit is reached.
    pub fn solve(&self, position: Position, precision: Precision, meter: &Meter<'_>) -> Bounds {
        let _seat = self.prover.seat();
        let mut bounds = self.known(position);
        if bounds.exact().is_none() && self.book.as_ref().is_some_and(|book| position.discs() < book.plies()) {
            let children = self.game.moves(position).map(|column| self.known(self.game.play(position, column)));
            bounds.lower = children.map(|child| -child.upper).fold(bounds.lower, i32::max);
        }
        let show = |bounds| meter.show(precision.report(bounds));
        let mut stages = [Stage::Glance, last_stage(precision)].into_iter();
        // After a limit, the bounds so far are the answer.
        let _ = stages.try_for_each(|stage| windows::narrow(&*self.prover, position, &mut bounds, stage, meter, show));
        bounds
    }

    /// What is proven about each legal move, for the player who makes it.
    pub fn solve_moves(&self, position: Position, precision: Precision, meter: &Meter<'_>) -> Vec<(u32, Bounds)> {
        let _seat = self.prover.seat();
        let ceiling = self.known(position).upper;
        let first_bounds = |column| {
            let bounds = self.known(self.game.play(position, column)).negated();
            (column, Bounds { upper: bounds.upper.min(ceiling), ..bounds })
        };
        let mut moves: Vec<_> = self.ranked(position).into_iter().map(first_bounds).collect();
        // If time may run out, every move's outcome comes before any move's score.
        let middle = if meter.limits().is_rationed() { Stage::Outcome } else { Stage::Glance };
        let mut stages = vec![Stage::Glance, middle, last_stage(precision)];
        stages.dedup();
        'stages: for stage in stages {
            for index in 0..moves.len() {
                let (column, bounds) = moves[index];
                let show = |child: Bounds| {
                    let others = moves.iter().filter(|other| other.0 != column).map(|other| other.1);
                    meter.show(precision.report(others.fold(child.negated(), Bounds::better)));
                };
                let (child, mut bounds) = (self.game.play(position, column), bounds.negated());
                let finished = windows::narrow(&*self.prover, child, &mut bounds, stage, meter, show);
                moves[index].1 = bounds.negated();
                if finished.is_err() {
                    break 'stages;
                }
            }
        }
        moves.sort_by_key(|&(column, _)| column);
        moves
    }

    /// Perfect play by both sides from a position whose exact `score` is known, to the end of the game or a limit.
    /// The line depends on neither the tables nor the book nor the threads.
    pub fn line(&self, mut position: Position, mut score: i32, meter: &Meter<'_>) -> Vec<u32> {
        let _seat = self.prover.seat();
        let mut line = Vec::new();
        while let Ok(Some(column)) = self.move_scoring(position, score, meter) {
            line.push(column);
            (position, score) = (self.game.play(position, column), -score);
        }
        line
    }

    /// The first move in rank that keeps the position's exact `score`.
    fn move_scoring(&self, position: Position, score: i32, meter: &Meter<'_>) -> Result<Option<u32>, Stopped> {
        let mut columns = self.ranked(position);
        let last = columns.pop();
        for column in columns {
            let child = self.game.play(position, column);
            let mut bounds = self.known(child);
            if bounds.lower <= -score && -score < bounds.upper {
                let bound = self.prover.test(child, 1 - score, u64::MAX, meter)?.ok_or(Stopped)?;
                windows::tighten(&mut bounds, 1 - score, bound);
            }
            if bounds.upper <= -score {
                return Ok(Some(column));
            }
        }
        Ok(last)
    }

    /// The legal moves, likeliest first.
    fn ranked(&self, position: Position) -> Vec<u32> {
        let mut columns: Vec<_> = self.game.moves(position).collect();
        if !columns.is_empty() {
            let promising = self.prover.ranked(position);
            columns.sort_by_key(|column| promising.iter().position(|other| other == column).unwrap_or(usize::MAX));
        }
        columns
    }

    /// What is known without a search.
    fn known(&self, position: Position) -> Bounds {
        if self.game.is_over(position) {
            return Bounds::exactly(self.game.final_score(position));
        }
        let bounds = self.prover.first_bounds(position);
        let book = self.book.as_ref().filter(|_| bounds.exact().is_none());
        book.and_then(|book| book.lookup(position)).map_or(bounds, Bounds::exactly)
    }
}

fn last_stage(precision: Precision) -> Stage {
    if precision == Precision::Weak { Stage::Outcome } else { Stage::Score }
}
