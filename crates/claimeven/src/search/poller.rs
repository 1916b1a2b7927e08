//! Counts nodes, and polls the limits at an interval.

use claimeven_core::Error;

use crate::limits::{Meter, Stopped};

/// The nodes between two polls. They take about a tenth of a millisecond.
pub(super) const USUAL_INTERVAL: u64 = 1024;

pub(super) struct Poller<'a> {
    meter: &'a Meter<'a>,
    interval: u64,
    pub nodes: u64,
    /// How many of them the meter knows about.
    reported: u64,
    /// How many more times a limit may be found reached before the work stops.
    extra_polls: u32,
    /// Why the search cannot go on, as when a user's heuristic has failed.
    pub failure: Option<Error>,
}

impl<'a> Poller<'a> {
    pub fn new(meter: &'a Meter<'a>, interval: u64) -> Self {
        Self { meter, interval, nodes: 0, reported: 0, extra_polls: 0, failure: None }
    }

    #[inline(always)]
    pub fn count(&mut self, nodes: u64) -> Result<(), Stopped> {
        self.nodes += nodes;
        if self.nodes - self.reported < self.interval { Ok(()) } else { self.check() }
    }

    /// Lets the work go on for this many more polls once the limits are reached, unless it has failed.
    pub fn allow(&mut self, extra_polls: u32) {
        self.extra_polls = extra_polls;
    }

    /// Ends the search in `error`, at the next node.
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
        self.interval = 0;
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        self.meter.count(self.nodes - self.reported);
        self.reported = self.nodes;
        if self.failure.is_some() {
            return Err(Stopped);
        }
        if self.meter.check().is_err() {
            self.extra_polls = self.extra_polls.checked_sub(1).ok_or(Stopped)?;
        }
        Ok(())
    }
}
