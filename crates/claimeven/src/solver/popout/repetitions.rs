//! Values in a game in which some positions have stood twice, so that a move to one of them draws.
//!
//! Positions that have stood once do not matter, since a quickest win never passes through a position twice. Those that
//! have stood twice act as extra drawn endings. They can delay a win or take it away, but never make one. So a position's
//! value lies between its board's value and a draw, and is its board's value if none of them can be reached in time.
//! What is left is a small search near those positions, which asks the solver of boards about every node.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use claimeven_core::Bounds;
use claimeven_core::game::{Code, Game};
use claimeven_core::games::popout::{HORIZON, PopOut, Position};

use super::BoardSolver;
use super::deepening::{Stopping, turned};
use super::search::MOST_MOVES;
use crate::limits::{Meter, Stopped};

/// The most positions that one question may visit. Past that it ends unproven.
const MOST_POSITIONS: usize = 50_000;

/// Whether the attacker wins within the plies that he is allowed. Better for him compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum AttackResult {
    Never,
    NotInTime,
    Wins,
}

/// What is proven about a position, for its mover.
#[derive(Clone, Copy)]
struct Valuation {
    /// As if nothing had stood before.
    board: Bounds,
    /// In this game.
    game: Bounds,
}

pub(super) struct Repetitions {
    game: PopOut,
    boards: Arc<BoardSolver>,
    visited: Mutex<HashMap<Position, Valuation>>,
}

impl Repetitions {
    pub fn new(game: PopOut, boards: Arc<BoardSolver>) -> Self {
        Self { game, boards, visited: Mutex::default() }
    }

    /// The moves that end the game in a draw.
    pub fn drawing_moves(&self, position: Position) -> impl Iterator<Item = Code> {
        self.game.moves(position).filter(move |&code| self.game.step(position, code).position.is_drawn)
    }

    pub fn known(&self, position: Position) -> Bounds {
        self.entry(position).game
    }

    pub fn shallow_probe(
        &self,
        position: Position,
        bounds: &mut Bounds,
        stopping: Stopping<'_>,
    ) -> Result<(), Stopped> {
        let stopping = Stopping::quiet(stopping.meter, stopping.enough);
        let finished = self.narrow_board(position, |board| self.boards.shallow_probe(position, board, stopping));
        *bounds = bounds.and(self.known(position));
        finished
    }

    /// Narrows `bounds` until they meet the `stopping`.
    pub fn settle(&self, position: Position, bounds: &mut Bounds, stopping: Stopping<'_>) -> Result<(), Stopped> {
        let Stopping { enough, meter, show } = stopping;
        let is_enough = |board| enough(board) || enough(bounds.and(self.implied(position, board)));
        let mut finished = self
            .narrow_board(position, |board| self.boards.settle(position, board, Stopping::quiet(meter, &is_enough)));
        // If that is not enough, the board alone is a win for one side. Test that win with one more move allowed each
        // time.
        let mover_attacks = self.entry(position).board.lower > 0;
        loop {
            *bounds = bounds.and(self.known(position));
            show(*bounds);
            if enough(*bounds) {
                return Ok(());
            }
            finished?;
            let plies = HORIZON - turned(*bounds, mover_attacks).upper;
            if plies > 2 * MOST_MOVES {
                return Err(Stopped);
            }
            finished = self.attack(position, mover_attacks, plies, meter).map(drop);
        }
    }

    /// Whether the attacker wins within `plies`.
    fn attack(
        &self,
        position: Position,
        mover_attacks: bool,
        plies: i32,
        meter: &Meter<'_>,
    ) -> Result<AttackResult, Stopped> {
        let target = HORIZON - plies;
        if let Some(score) = self.game.result(position) {
            return Ok(if turned(Bounds::exactly(score), mover_attacks).lower > 0 {
                AttackResult::Wins
            } else {
                AttackResult::Never
            });
        }
        let verdict = |bounds| {
            let bounds = turned(bounds, mover_attacks);
            let failure = if bounds.upper <= 0 { AttackResult::Never } else { AttackResult::NotInTime };
            bounds.settles(target).map(|wins| if wins { AttackResult::Wins } else { failure })
        };
        if verdict(self.known(position)).is_none() {
            meter.count(1);
            meter.check()?;
            let is_settled = |board| verdict(board).is_some();
            self.narrow_board(position, |board| {
                self.boards.settle(position, board, Stopping::quiet(meter, &is_settled))
            })?;
        }
        if let Some(verdict) = verdict(self.known(position)) {
            return Ok(verdict);
        }

        // The board is won in time, but a repetition may be in the way.
        let (mut found, decisive) = if mover_attacks {
            (AttackResult::Never, AttackResult::Wins)
        } else {
            (AttackResult::Wins, AttackResult::Never)
        };
        for code in self.game.moves(position) {
            let reply = self.attack(self.game.step(position, code).position, !mover_attacks, plies - 1, meter)?;
            found = if mover_attacks { found.max(reply) } else { found.min(reply) };
            if found == decisive {
                break;
            }
        }
        let mut entry = self.entry(position);
        let Bounds { lower, upper } = turned(entry.game, mover_attacks);
        let narrowed = match found {
            AttackResult::Wins => Bounds { lower: target, upper },
            AttackResult::NotInTime => Bounds { lower, upper: target - 2 },
            AttackResult::Never => Bounds { lower, upper: 0 },
        };
        entry.game = entry.game.and(turned(narrowed, mover_attacks));
        self.store(position, entry).map(|()| found)
    }

    /// Lets `search` narrow the value of the board alone, and notes what follows from that.
    fn narrow_board(
        &self,
        position: Position,
        search: impl FnOnce(&mut Bounds) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut entry = self.entry(position);
        let finished = search(&mut entry.board);
        entry.game = entry.game.and(self.implied(position, entry.board));
        self.store(position, entry).and(finished)
    }

    /// What the value of the board alone proves about the position's value in this game.
    fn implied(&self, position: Position, board: Bounds) -> Bounds {
        let distances = self.game.repeated.iter().map(|&discs| self.game.plies_between(position.discs, discs));
        // A position comes back after four plies at the soonest.
        let nearest = distances.map(|plies| if plies == 0 { 4 } else { plies }).min().unwrap_or(u32::MAX);
        let comes_first = |win: i32| win <= 0 || (HORIZON - win).unsigned_abs() <= nearest;
        let lower = if comes_first(board.lower) { board.lower } else { 0 };
        let upper = if comes_first(-board.upper) { board.upper } else { 0 };
        Bounds { lower: if self.drawing_moves(position).next().is_some() { lower.max(0) } else { lower }, upper }
    }

    fn entry(&self, position: Position) -> Valuation {
        let stored = self.visited.lock().unwrap_or_else(PoisonError::into_inner).get(&position).copied();
        stored.unwrap_or_else(|| {
            let board = self.boards.known(position);
            Valuation { board, game: self.implied(position, board) }
        })
    }

    fn store(&self, position: Position, entry: Valuation) -> Result<(), Stopped> {
        let mut visited = self.visited.lock().unwrap_or_else(PoisonError::into_inner);
        visited.insert(position, entry);
        if visited.len() > MOST_POSITIONS { Err(Stopped) } else { Ok(()) }
    }
}
