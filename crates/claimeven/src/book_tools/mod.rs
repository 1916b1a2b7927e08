//! Builds, imports, verifies and counts books. These are the methods of [`Book`] that need an engine or its
//! options. They stand apart from `book/`, which the engine itself reads.

mod build;
mod census;
mod consistency;
mod deadline;
mod import;
mod memory;
mod plan;
mod results;
mod scores;
mod searches;
mod sources;
mod strategy;
mod verify;
mod workers;

use std::path::Path;

use claimeven_core::Error;

use crate::book::Book;
use crate::engine::Options;
pub use census::Census;
use memory::BookMemory;
pub use plan::{BuildPlan, BuildProgress};
pub use verify::Verification;

impl Book {
    /// [`Self::open`], which refuses a book that would not fit in the memory of `options` without reading it.
    pub fn open_within(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let mut budget = BookMemory::new(options)?;
        Self::open_file(path.as_ref(), |bytes, name| budget.hold(bytes, name))
    }

    /// The memory of `options`, less what this book takes.
    fn budget(&self, options: &Options) -> Result<BookMemory, Error> {
        let mut budget = BookMemory::new(options)?;
        budget.hold(self.heap_bytes(), &self.name).map(|()| budget)
    }
}
