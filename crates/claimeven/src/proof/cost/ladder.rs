//! A sample for a margin: ever tighter bounds on it, from both sides. Each is a few times as hard as the one before.

use claimeven_core::{Bounds, Position, Precision};

use super::{Sample, spend};
use crate::engine::Engine;
use crate::limits::Meter;

pub(super) struct Ladder {
    position: Position,
    precision: Precision,
    bounds: Bounds,
    /// On the lower and on the upper bound.
    spent: [u64; 2],
}

impl Ladder {
    pub fn new(engine: &Engine, position: &Position, precision: Precision) -> Self {
        let bounds = engine.backend().known(position.state().position).plus(position.state().lead());
        Self { position: position.clone(), precision, bounds, spent: [0; 2] }
    }
}

impl Sample for Ladder {
    fn advance(&mut self, engine: &Engine, nodes: u64, meter: &Meter<'_>) -> u32 {
        let (bounds, precision) = (&mut self.bounds, self.precision);
        let steps_left = |bounds: Bounds| match precision {
            Precision::Weak if bounds.outcome().is_some() => 0,
            Precision::Weak => 1 + bounds.upper.min(-bounds.lower).unsigned_abs(),
            _ => bounds.upper.abs_diff(bounds.lower),
        };
        for (side, spent) in self.spent.iter_mut().enumerate() {
            spend(spent, nodes, meter, || {
                while steps_left(*bounds) > 0 && meter.check().is_ok() {
                    let threshold = [bounds.lower + 1, bounds.upper][side];
                    *bounds = bounds.and(engine.backend().test(self.position.state(), threshold, meter));
                }
            });
        }
        steps_left(*bounds)
    }
}
