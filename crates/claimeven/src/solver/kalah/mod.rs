//! The solver for Kalah. docs/inside/kalah.md explains it.
//!
//! The search counts the mover's *take*: how many of the seeds in the pits end in his store. With `n` seeds in the
//! pits, a take of `t` is a margin of `2t - n`. Without the final sweep it counts half seeds: see `Board::points`.

pub(super) mod board;
mod endgame;
mod evaluation;
pub(super) mod index;
pub(super) mod network;
mod order;
mod prover;
mod search;
#[cfg(test)]
mod tests;
mod turns;

use std::cmp::Reverse;
use std::path::PathBuf;

use claimeven_core::game::{Code, Game};
use claimeven_core::games::kalah::{Kalah, Position};
use claimeven_core::{Bounds, Error};

use super::heuristic_search::Calibration;
use super::runtime::Permit;
use super::{NarrowRequest, Resources, Solvable, Solver, Stage, heuristic_search};
use crate::limits::{Halt, Meter};
use crate::short_list;
use crate::solver::Role;
use prover::Prove;

/// The nodes that a shallow probe may spend on each test.
const PROBE_NODES: u64 = 4096;
/// Each pair is a budget and a depth. If a test outlasts the budget, a heuristic search of that depth chooses a better
/// target.
const GUESSES: [(u64, u32); 3] = [(20_000, 8), (400_000, 14), (50_000_000, 22)];

pub(crate) struct KalahSolver {
    game: Kalah,
    prover: Box<dyn Prove>,
    threads: usize,
    cache: Option<PathBuf>,
}

impl Solvable for Kalah {
    type Solver = KalahSolver;

    fn solver(&self, resources: &Resources) -> Result<KalahSolver, Error> {
        let prover = prover::prover(self, resources)?;
        Ok(KalahSolver { game: self.clone(), prover, threads: resources.threads, cache: resources.cache.clone() })
    }
}

impl KalahSolver {
    /// A bound that settles whether the margin is at least `target`, or `None` if that takes over `budget` nodes.
    fn settle(
        &self,
        position: Position,
        target: i32,
        budget: u64,
        role: Role<'_>,
        meter: &Meter<'_>,
    ) -> Result<Option<i32>, Halt> {
        let seeds = self.game.unbanked(position);
        if let Some(margin) = self.game.result(position) {
            Ok(Some(margin))
        } else if target <= -seeds || target > seeds {
            Ok(Some(target.clamp(-seeds, seeds)))
        } else if seeds <= self.prover.most_seeds() {
            self.prover.test(position, target, budget, role, meter)
        } else {
            self.settle_crowded(position, target, budget, role, meter)
        }
    }

    /// [`Self::settle`] with more seeds than the prover can hold: plays by the plain rules until there are fewer.
    fn settle_crowded(
        &self,
        position: Position,
        target: i32,
        budget: u64,
        role: Role<'_>,
        meter: &Meter<'_>,
    ) -> Result<Option<i32>, Halt> {
        let budget_end = meter.nodes().saturating_add(budget);
        let mut best = i32::MIN;
        meter.count(1);
        for pit in self.ranked(position) {
            meter.check()?;
            let Some(budget) = budget_end.checked_sub(meter.nodes()) else { return Ok(None) };
            let step = self.game.step(position, pit);
            let needed = if step.again { target - step.gain } else { step.gain + 1 - target };
            let Some(bound) = self.settle(step.position, needed, budget, role, meter)? else { return Ok(None) };
            best = best.max(Kalah::SCALE.lift(&step, bound));
            if best >= target {
                break;
            }
        }
        Ok(Some(best))
    }

    /// What a heuristic search of `depth` plies makes of the margin.
    fn guess(&self, position: Position, depth: u32, meter: &Meter<'_>) -> i32 {
        // A shallow search ends before a second thread could start.
        let threads = if depth > GUESSES[0].1 { self.threads } else { 1 };
        let guesses = heuristic_search::moves(
            self,
            position,
            &self.ranked(position),
            heuristic_search::GuessSettings { depth, threads, network: None },
            meter,
        );
        guesses.into_iter().max().map_or(0, |guess| guess.0.div_euclid(100))
    }
}

impl Solver for KalahSolver {
    type Game = Kalah;

    fn game(&self) -> &Kalah {
        &self.game
    }

    fn permit(&self) -> Option<Permit<'_>> {
        Some(self.prover.permit())
    }

    fn known(&self, position: Position) -> Bounds {
        let seeds = self.game.unbanked(position);
        Bounds { lower: -seeds, upper: seeds }
    }

    fn source(&self) -> String {
        let cached = |folder: &PathBuf| format!("the search with the databases cached in {}", folder.display());
        self.cache.as_ref().map_or("the search".to_owned(), cached)
    }

    /// MTD(f): each test is next to the bound that the last one returned.
    fn narrow(&self, position: Position, bounds: &mut Bounds, request: NarrowRequest<'_>) -> Result<(), Halt> {
        let NarrowRequest { stage, lead, meter, show, .. } = request;
        // Without a limit the probe is needless. Its purpose is to keep a hard move from using up an easy one's time.
        if stage == Stage::ShallowProbe && !meter.limits().has_budget() {
            return Ok(());
        }
        let fits = self.game.unbanked(position) <= self.prover.most_seeds();
        // With avalanches, a heuristic search sees too little of one turn to improve on this guess.
        let by_turn = fits.then(|| self.prover.guess_by_turn(position)).flatten();
        let mut guess = by_turn.unwrap_or_else(|| self.evaluate(position) / 100);
        let mut guesses = GUESSES.iter().filter(|_| by_turn.is_none()).peekable();
        while bounds.exact().is_none() && (stage == Stage::Score || bounds.plus(lead).outcome().is_none()) {
            let (wanted, budget) = match stage {
                Stage::ShallowProbe => (i32::from(guess + lead > 0) - lead, PROBE_NODES),
                Stage::Outcome => (i32::from(guess + lead > 0) - lead, u64::MAX),
                Stage::Score => (guess, guesses.peek().map_or(u64::MAX, |next| next.0)),
            };
            let target = wanted.clamp(bounds.lower + 1, bounds.upper);
            if let Some(bound) = self.settle(position, target, budget, Role::Question, meter)? {
                *bounds = request.tightened(*bounds, target, bound)?;
                show(*bounds);
                guess = bound;
            } else if let Some(&(_, depth)) = guesses.next().filter(|_| stage == Stage::Score) {
                guess = self.guess(position, depth, meter);
            } else {
                break;
            }
        }
        Ok(())
    }

    fn test(&self, position: Position, target: i32, role: Role<'_>, meter: &Meter<'_>) -> Result<i32, Halt> {
        self.settle(position, target, u64::MAX, role, meter)?.ok_or(Halt::Stopped)
    }

    fn ranked(&self, position: Position) -> Vec<Code> {
        let mut moves = Vec::new();
        self.candidates(position, &mut moves);
        moves
    }

    /// The more seeds are in play, the less a margin tells.
    fn calibration(&self, position: Position) -> Calibration {
        let sureness = 32.0 / self.game.unbanked(position).max(16) as f32;
        Calibration { advantage: 8.5 * sureness, draw_margin: 0.85 * sureness, network_margin: 0.0 }
    }

    fn evaluate(&self, position: Position) -> i32 {
        let seeds = self.game.unbanked(position);
        let learned = if seeds <= self.prover.most_seeds() { self.prover.evaluate(position) } else { None };
        learned.unwrap_or_else(|| evaluation::evaluate(&self.game, position)).clamp(-100 * seeds, 100 * seeds)
    }

    fn candidates(&self, position: Position, moves: &mut Vec<Code>) {
        if self.game.unbanked(position) <= self.prover.most_seeds() {
            return self.prover.rank(position, moves);
        }
        let first = moves.len();
        moves.extend(self.game.moves(position));
        short_list::sort_by_cached_key(&mut moves[first..], |&pit| {
            let step = self.game.step(position, pit);
            // A large capture may settle a question at once, where an extra turn could spoil it.
            Reverse((step.gain + 2 * i32::from(step.again), pit))
        });
    }
}
