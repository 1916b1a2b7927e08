//! Shares a fixed number of threads between the questions under way.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// Counts the threads at work. A question always gets a seat; a helper only takes one that is free, and gives it up
/// when more questions arrive. So many easy questions get a thread each, and the last hard one gets them all.
pub(crate) struct Crew {
    free: AtomicIsize,
}

/// One thread's place in a [`Crew`], held until it is dropped.
pub(crate) struct Seat<'a>(&'a Crew);

impl Crew {
    pub fn new(threads: usize) -> Self {
        Self { free: (threads as isize).into() }
    }

    pub fn seat(&self) -> Seat<'_> {
        self.free.fetch_sub(1, Relaxed);
        Seat(self)
    }

    pub fn free_seat(&self) -> Option<Seat<'_>> {
        self.free.fetch_update(Relaxed, Relaxed, |free| (free > 0).then_some(free - 1)).ok().map(|_| Seat(self))
    }

    pub fn has_room(&self) -> bool {
        self.free.load(Relaxed) > 0
    }

    pub fn is_crowded(&self) -> bool {
        self.free.load(Relaxed) < 0
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.free.fetch_add(1, Relaxed);
    }
}
