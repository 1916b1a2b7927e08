//! When a build has to stop.

use std::time::Duration;

use claimeven_core::{Error, cause};

use super::BuildPlan;
use crate::limits::Limits;
use crate::platform::clock::Clock;

#[derive(Clone, Copy)]
pub(super) struct Deadline<'a> {
    plan: &'a BuildPlan,
    pub clock: Clock,
    start: Duration,
}

impl<'a> Deadline<'a> {
    pub fn new(plan: &'a BuildPlan, clock: Clock) -> Self {
        Self { plan, clock, start: clock() }
    }

    /// The limits for a search that starts now. Fails if the build has to stop.
    pub fn limits(self) -> Result<Limits, Error> {
        let limits = Limits::none().cancel(self.plan.cancel.clone());
        let left = self.plan.time.map(|time| time.saturating_sub((self.clock)() - self.start));
        if self.plan.cancel.is_cancelled() || left == Some(Duration::ZERO) {
            return Err(cause::build_stopped());
        }
        Ok(limits.time_if_any(left))
    }
}
