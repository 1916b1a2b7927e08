//! Which questions to ask of the root.

use claimeven_core::game::Scale;
use claimeven_core::{Bounds, Position, Precision};

use crate::engine::Engine;
use crate::limits::Limits;
use crate::solver::heuristic_search::{DEEPEST, Judge};

/// Bounds and targets here include the root's lead.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goals {
    precision: Precision,
    /// The margin to close in on, as in MTD(f). Other scores are searched from a draw outwards.
    margin: Option<i32>,
    /// If the mover is expected to lose, the first test is for a draw. When that fails, no test for a win is needed.
    expects_loss: bool,
}

impl Goals {
    /// Goes by what a heuristic search of so many `nodes` makes of the `root`.
    pub fn new(engine: &Engine, root: &Position, precision: Precision, nodes: u64) -> Self {
        let limits = Limits::none().nodes(nodes);
        let guesses = engine.backend().guess(root, DEEPEST, Judge::Network, &engine.meter(&limits));
        let hundredths = 100 * root.state().lead() + guesses.into_iter().map(|(_, guess)| guess.0).max().unwrap_or(0);
        let has_margin = root.rules().scale() == Scale::Margin && precision == Precision::Exact;
        Self { precision, margin: has_margin.then_some(hundredths.div_euclid(100)), expects_loss: hundredths < 0 }
    }

    /// The target to test next, unless `bounds` are the answer. One that was `begun` comes first.
    pub fn target(self, bounds: Bounds, mut begun: impl Iterator<Item = i32>) -> Option<i32> {
        let reported = self.precision.report(bounds);
        let Bounds { lower, upper } = reported;
        let fresh = || match self.margin {
            // Most margins go in steps of two.
            Some(margin) => (lower + 2 * ((margin - lower + 1) / 2).max(1)).min(upper),
            None if self.expects_loss && lower < 0 && upper > 0 => 0,
            None => reported.next_target(),
        };
        (lower < upper).then(|| begun.find(|&target| reported.settles(target).is_none()).unwrap_or_else(fresh))
    }

    /// What `bounds` would likely become if `target` were or were not reached.
    pub fn after(self, bounds: Bounds, target: i32, is_reached: bool) -> Bounds {
        let step = if self.margin.is_some() { 2 } else { 1 };
        if is_reached { Bounds { lower: target, ..bounds } } else { Bounds { upper: target - step, ..bounds } }
    }
}
