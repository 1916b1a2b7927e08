//! Shares a fixed number of threads between the questions under way.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// Counts the threads at work. A question always gets a permit, even if that overdraws the budget. A helper takes only
/// a spare permit, and gives it back when the budget is overdrawn. So in a batch each easy question gets one thread,
/// and the last hard one gets them all.
pub(crate) struct ThreadBudget {
    free: AtomicIsize,
}

/// The right to keep one thread busy. Dropping it returns it to its [`ThreadBudget`].
pub(crate) struct Permit<'a>(&'a ThreadBudget);

impl ThreadBudget {
    pub fn new(threads: usize) -> Self {
        Self { free: (threads as isize).into() }
    }

    pub fn permit(&self) -> Permit<'_> {
        self.free.fetch_sub(1, Relaxed);
        Permit(self)
    }

    pub fn spare_permit(&self) -> Option<Permit<'_>> {
        self.free.fetch_update(Relaxed, Relaxed, |free| (free > 0).then_some(free - 1)).ok().map(|_| Permit(self))
    }

    pub fn has_spare(&self) -> bool {
        self.free.load(Relaxed) > 0
    }

    pub fn is_overdrawn(&self) -> bool {
        self.free.load(Relaxed) < 0
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.0.free.fetch_add(1, Relaxed);
    }
}
