//! One memory limit, shared between an engine's tables and other data, such as a proof's graph or a book's entries.

use bytesize::ByteSize;
use claimeven_core::{Error, cause};

use crate::engine::Options;
use crate::solver::Resources;

#[derive(Clone, Debug)]
pub(crate) struct MemorySplit {
    options: Options,
    bytes: u64,
}

impl MemorySplit {
    pub fn new(options: &Options) -> Result<Self, Error> {
        Ok(Self { options: options.clone(), bytes: options.working_bytes()? as u64 })
    }

    /// The most bytes that the data may take. The tables always get a quarter.
    pub fn most_data(&self) -> u64 {
        self.bytes / 4 * 3
    }

    /// Fails unless so many bytes of `data` fit. The message begins with `what`, and names a limit that is enough.
    pub fn check(&self, data: u64, what: impl FnOnce() -> Error) -> Result<(), Error> {
        if data <= self.most_data() {
            return Ok(());
        }
        // The next whole MiB above is easier to type, and is sure to be enough.
        let needed = data.div_ceil(3).saturating_mul(4).min(isize::MAX as u64 / 8);
        let needed = Resources::memory_for(needed as usize).as_u64().next_multiple_of(1 << 20);
        Err(cause::needs_memory(what(), ByteSize::b(needed), Resources::memory_for(self.bytes as usize)))
    }

    /// The options for an engine with no book that works beside `data`, with at most `most` bytes for its tables.
    pub fn engine_options(&self, data: u64, most: u64) -> Options {
        let bytes = self.bytes.saturating_sub(data).min(most);
        self.options.clone().no_book().memory(Resources::memory_for(bytes as usize).as_u64())
    }
}
