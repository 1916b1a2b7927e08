//! A solver's tables, within one memory budget.
//!
//! Most nodes lie near the end of the game, where searching again is cheaper than waiting for main memory. Each thread
//! keeps those in a private table that fits its cache. The others go in one shared table, which starts small and
//! doubles as hard questions fill it, so that an easy question never pays for memory it does not use.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, TryLockError};

use bytesize::ByteSize;
use claimeven_core::{Error, cause};

use super::bucket::Slot;
use super::resources::Resources;
use super::table::Table;
use crate::exchange::Lemma;
use crate::limits::{Meter, Stopped};
use crate::platform::threads;

/// The size of a private table, and the first size of the shared one.
const CACHE_BYTES: usize = 512 << 10;
/// After importing this many lemmas, the shared table gets a chance to grow.
const IMPORTED_AT_ONCE: usize = 4096;

pub(crate) struct Tables<W> {
    shared: RwLock<Table<W>>,
    /// How many entries hard questions have written to the shared table.
    written: AtomicU64,
    /// Asks every search to let go of the shared table, so that it can grow.
    must_grow: AtomicBool,
    /// The private tables that no thread is using.
    spare: Mutex<Vec<Table<W>>>,
    private_bytes: usize,
    key_bits: u32,
}

impl<W: Slot> Tables<W> {
    pub fn new(key_bits: u32, bytes: usize, threads: usize) -> Result<Self, Error> {
        let least = Table::<W>::least_bytes(key_bits);
        if bytes < least * (threads + 1) {
            let needed = Resources::memory_for(least * (threads + 1));
            return Err(cause::too_little_memory(needed, threads));
        }
        let private_bytes = (bytes / (2 * threads)).clamp(least, CACHE_BYTES);
        let limit = bytes - private_bytes * threads;
        let table = |first, limit| {
            Table::new(key_bits, first, limit).map_err(|error| cause::cannot_reserve(ByteSize::b(limit as u64), error))
        };
        let spare = (0..threads).map(|_| table(private_bytes, private_bytes)).collect::<Result<Vec<_>, _>>()?;
        let shared = table(limit.min(CACHE_BYTES), limit)?.into();
        Ok(Self { shared, written: 0.into(), must_grow: false.into(), spare: spare.into(), private_bytes, key_bits })
    }

    /// Grows the shared table to about `bytes` before any search, if its limit allows.
    pub fn grow_to(&mut self, bytes: usize) {
        let table = self.shared.get_mut().unwrap_or_else(PoisonError::into_inner);
        while table.can_grow() && table.capacity() * (size_of::<W>() as u64) < bytes as u64 {
            while !table.grow() {}
        }
    }

    /// The shared table, grown first if that is due.
    pub fn shared(&self, meter: &Meter<'_>) -> Result<RwLockReadGuard<'_, Table<W>>, Stopped> {
        loop {
            if !self.must_grow() {
                // An entry is written whole, in one store, so a panic elsewhere leaves nothing to repair.
                let table = self.shared.read().unwrap_or_else(PoisonError::into_inner);
                // While this thread waited for the lock, another may have begun to grow the table and been stopped.
                if !self.must_grow() {
                    return Ok(table);
                }
            }
            meter.check()?;
            // This must not block. If another thread grows the table first, searches take the read lock again and may
            // keep it for hours.
            let mut table = match self.shared.try_write() {
                Ok(table) => table,
                Err(TryLockError::Poisoned(table)) => table.into_inner(),
                Err(TryLockError::WouldBlock) => {
                    threads::pause();
                    continue;
                }
            };
            if self.must_grow() && table.grow() {
                self.must_grow.store(false, Relaxed);
            }
        }
    }

    /// Puts what other solvers have proven into the shared table.
    pub fn import(&self, lemmas: &[Lemma], meter: &Meter<'_>) -> Result<(), Stopped> {
        for lemmas in lemmas.chunks(IMPORTED_AT_ONCE) {
            let shared = self.shared(meter)?;
            lemmas.iter().for_each(|&lemma| shared.import(lemma));
            // Lemmas count four times towards growth, since unlike most of a search's own entries they are all worth
            // keeping.
            self.note_writes(&shared, 4 * lemmas.len() as u64);
        }
        Ok(())
    }

    /// Counts `entries` that were written to `shared`. It has to grow once they would have filled it twice.
    pub fn note_writes(&self, shared: &Table<W>, entries: u64) {
        if shared.can_grow() && self.written.fetch_add(entries, Relaxed) > 2 * shared.capacity() {
            self.must_grow.store(true, Relaxed);
        }
    }

    pub fn must_grow(&self) -> bool {
        self.must_grow.load(Relaxed)
    }

    /// Lends `work` a private table. If callers bring more threads than were planned, and the system has no memory
    /// for another, it gets none.
    pub fn with_private<T>(&self, work: impl FnOnce(Option<&Table<W>>) -> T) -> T {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = spare().pop();
        let table = waiting.or_else(|| Table::new(self.key_bits, self.private_bytes, self.private_bytes).ok());
        let result = work(table.as_ref());
        spare().extend(table);
        result
    }
}
