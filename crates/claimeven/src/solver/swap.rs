//! The swap rule, on top of any game's solver.
//!
//! Once the moment for a swap has passed, a position is worth what it is worth without the rule. So this searches the
//! first turn and its answer by the plain rules, and leaves everything below them to the tuned solver and its book.

use claimeven_core::Bounds;
use claimeven_core::game::{Code, Game, SWAP};

use super::driver;
use super::heuristic_search::Calibration;
use super::network::Evaluator;
use super::runtime::Permit;
use super::{NarrowRequest, PositionOf, Role, Solver, Stage};
use crate::limits::{Halt, Meter};

/// Adds the swap rule to a solver, which itself is never asked about a position with a swap to come.
pub(crate) struct WithSwap<S>(pub S);

impl<S: Solver> WithSwap<S> {
    /// `moves` of the same board with no swap to come, and then the swap if it is on offer.
    fn with_swap(&self, position: PositionOf<S>, moves: impl FnOnce(PositionOf<S>) -> Vec<Code>) -> Vec<Code> {
        let mut moves = moves(self.game().past_swap(position));
        moves.extend(self.offered(position));
        moves
    }

    fn offered(&self, position: PositionOf<S>) -> Option<Code> {
        self.game().may_swap(position).then(|| self.game().moves(position).find(|&code| code == SWAP)).flatten()
    }
}

impl<S: Solver> Solver for WithSwap<S> {
    type Game = S::Game;

    fn game(&self) -> &S::Game {
        self.0.game()
    }

    fn for_game(&self, game: S::Game) -> Option<Self> {
        self.0.for_game(game).map(Self)
    }

    fn source(&self) -> String {
        self.0.source()
    }

    fn permit(&self) -> Option<Permit<'_>> {
        self.0.permit()
    }

    fn known(&self, position: PositionOf<S>) -> Bounds {
        let game = self.game();
        if !game.may_swap(position) {
            return self.0.known(position);
        }
        let widest = |position| Bounds { lower: -game.swing(position), upper: game.swing(position) };
        let value = |code| {
            let step = game.step(position, code);
            // A first turn of many moves may branch too widely to be walked here.
            let after = if step.again { widest(step.position) } else { driver::known(self, step.position) };
            S::Game::SCALE.lift_bounds(&step, after)
        };
        let bounds = game.moves(position).map(value).reduce(Bounds::better).unwrap_or(widest(position));
        // Either the swap or the best other move is worth at least a draw, so the mover cannot lose.
        let draw = self.offered(position).map(|swap| game.step(position, swap).gain / 2);
        Bounds { lower: draw.map_or(bounds.lower, |draw| draw.max(bounds.lower)), ..bounds }
    }

    fn narrow(&self, position: PositionOf<S>, bounds: &mut Bounds, request: NarrowRequest<'_>) -> Result<(), Halt> {
        let NarrowRequest { stage, lead, meter, show, .. } = request;
        if !self.game().may_swap(position) {
            return self.0.narrow(position, bounds, request);
        }
        let is_open = |bounds: Bounds| match stage {
            Stage::ShallowProbe => false,
            Stage::Outcome => bounds.plus(lead).outcome().is_none(),
            Stage::Score => bounds.exact().is_none(),
        };
        while is_open(*bounds) {
            let target = bounds.plus(lead).next_target() - lead;
            let bound = self.test(position, target, Role::Question, meter)?;
            *bounds = request.tightened(*bounds, target, bound)?;
            show(*bounds);
        }
        Ok(())
    }

    fn test(&self, position: PositionOf<S>, target: i32, role: Role<'_>, meter: &Meter<'_>) -> Result<i32, Halt> {
        if !self.game().may_swap(position) {
            return self.0.test(position, target, role, meter);
        }
        meter.count(1);
        meter.check()?;
        let mut best = i32::MIN;
        for code in self.ranked_for(position, target) {
            let step = self.game().step(position, code);
            let needed = S::Game::SCALE.needed(&step, target) + i32::from(!step.again);
            let known = driver::known(self, step.position);
            let bound = match known.settles(needed) {
                Some(true) => known.lower,
                Some(false) => known.upper,
                None => self.test(step.position, needed, role, meter)?,
            };
            best = best.max(S::Game::SCALE.lift(&step, bound));
            if best >= target {
                break;
            }
        }
        Ok(best)
    }

    fn is_in_book(&self, position: PositionOf<S>) -> bool {
        self.0.is_in_book(self.game().past_swap(position))
    }

    fn has_strategy(&self) -> bool {
        self.0.has_strategy()
    }

    fn strategy_move(&self, position: PositionOf<S>) -> Option<Code> {
        self.0.strategy_move(position)
    }

    fn search_again(&self, position: PositionOf<S>, target: i32, meter: &Meter<'_>) -> Result<Option<i32>, Halt> {
        if self.game().may_swap(position) { Ok(None) } else { self.0.search_again(position, target, meter) }
    }

    fn ranked(&self, position: PositionOf<S>) -> Vec<Code> {
        self.with_swap(position, |position| self.0.ranked(position))
    }

    fn ranked_for(&self, position: PositionOf<S>, target: i32) -> Vec<Code> {
        self.with_swap(position, |position| self.0.ranked_for(position, target))
    }

    fn preferred(&self, position: PositionOf<S>) -> Vec<Code> {
        self.with_swap(position, |position| self.0.preferred(position))
    }

    fn evaluate(&self, position: PositionOf<S>) -> i32 {
        self.0.evaluate(self.game().past_swap(position))
    }

    fn network(&self) -> Option<&Evaluator> {
        self.0.network()
    }

    fn is_out_of_reach(&self, position: PositionOf<S>) -> bool {
        self.0.is_out_of_reach(position)
    }

    fn calibration(&self, position: PositionOf<S>) -> Calibration {
        self.0.calibration(position)
    }

    fn evaluate_threats(&self, position: PositionOf<S>) -> Option<i32> {
        self.0.evaluate_threats(position)
    }

    fn candidates(&self, position: PositionOf<S>, moves: &mut Vec<Code>) {
        self.0.candidates(self.game().past_swap(position), moves);
        moves.extend(self.offered(position));
    }

    fn unranked_candidates(&self, position: PositionOf<S>, moves: &mut Vec<Code>) {
        self.0.unranked_candidates(self.game().past_swap(position), moves);
        moves.extend(self.offered(position));
    }

    fn reason(&self, position: PositionOf<S>) -> Vec<String> {
        self.0.reason(position)
    }
}
