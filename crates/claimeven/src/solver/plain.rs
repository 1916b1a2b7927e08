//! A null-window search with no table, for any game.

use super::crew::Seat;
use super::{Resources, Solver, Stage};
use crate::error::Error;
use crate::game::{Code, Game};
use crate::limits::{Meter, Stopped};
use crate::value::Bounds;

pub(crate) struct Plain<G>(G);

impl<G: Game> Plain<G> {
    pub fn new(game: &G, _: &Resources) -> Result<Self, Error> {
        Ok(Self(game.clone()))
    }

    fn bounds(&self, position: G::Position, depth: u32, meter: &Meter<'_>) -> Result<Bounds, Stopped> {
        meter.count(1);
        meter.check()?;
        if let Some(score) = self.0.result(position) {
            return Ok(Bounds::exactly(score));
        }
        if depth == 0 {
            return Ok(self.known(position));
        }
        let mut best = Bounds::exactly(i32::MIN);
        for code in self.0.moves(position) {
            let step = self.0.step(position, code);
            best = best.better(G::SCALE.lift_bounds(&step, self.bounds(step.position, depth - 1, meter)?));
        }
        Ok(best)
    }
}

impl<G: Game> Solver for Plain<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.0
    }

    fn seat(&self) -> Option<Seat<'_>> {
        None
    }

    fn known(&self, _: G::Position) -> Bounds {
        let most = if let crate::game::Scale::Distance { horizon } = G::SCALE { horizon - 1 } else { 999 };
        Bounds { lower: -most, upper: most }
    }

    fn narrow(
        &self,
        position: G::Position,
        _: i32,
        bounds: &mut Bounds,
        stage: Stage,
        meter: &Meter<'_>,
        _: &dyn Fn(Bounds),
    ) -> Result<(), Stopped> {
        for depth in 1..if stage == Stage::Glance { 3 } else { 200 } {
            if bounds.exact().is_none() {
                *bounds = self.bounds(position, depth, meter)?;
            }
        }
        Ok(())
    }

    fn test(&self, position: G::Position, _: i32, meter: &Meter<'_>) -> Result<i32, Stopped> {
        let mut bounds = self.known(position);
        self.narrow(position, 0, &mut bounds, Stage::Score, meter, &|_| {})?;
        bounds.exact().ok_or(Stopped)
    }

    fn ranked(&self, position: G::Position) -> Vec<Code> {
        self.0.moves(position).collect()
    }

    fn judge(&self, _: G::Position) -> i32 {
        0
    }
}
