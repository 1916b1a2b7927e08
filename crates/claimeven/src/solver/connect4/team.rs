//! What threads on one question tell each other, beyond the table: which nodes they are in.
//!
//! The marks only steer threads apart. A wrong one costs time, never correctness.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::solver::memory::Slot;
use crate::solver::table::Place;

const MARK_BITS: u32 = 14;

/// For each group of positions, how many threads are searching one of them.
pub(super) struct Marks(Box<[AtomicU8]>);

impl Marks {
    pub fn new() -> Self {
        Self((0..1 << MARK_BITS).map(|_| AtomicU8::new(0)).collect())
    }

    fn of<W: Slot>(&self, place: Place<'_, W>) -> &AtomicU8 {
        &self.0[(place.fingerprint() >> (64 - MARK_BITS)) as usize]
    }
}

/// One thread's part in a team.
pub(super) struct Teammate<'a, W> {
    marks: &'a Marks,
    /// The marked nodes that this thread is in, with their targets.
    path: Vec<(Place<'a, W>, i32)>,
}

impl<'a, W: Slot> Teammate<'a, W> {
    pub fn new(marks: &'a Marks) -> Self {
        Self { marks, path: Vec::new() }
    }

    #[inline(never)]
    pub fn enter(&mut self, place: Place<'a, W>, target: i32) {
        self.marks.of(place).fetch_add(1, Relaxed);
        self.path.push((place, target));
    }

    #[inline(never)]
    pub fn leave(&mut self) {
        if let Some((place, _)) = self.path.pop() {
            self.marks.of(place).fetch_sub(1, Relaxed);
        }
    }

    pub fn is_taken(&self, place: Place<'_, W>) -> bool {
        self.marks.of(place).load(Relaxed) != 0
    }

    /// Whether another thread has answered a question that this one is still working on.
    pub fn is_overtaken(&self) -> bool {
        self.path.iter().any(|&(place, target)| place.probe::<u64>().answer(target).is_some())
    }
}
