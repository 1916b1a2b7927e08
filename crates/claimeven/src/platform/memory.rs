//! Large blocks of memory, and how much of it the machine has.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU8;

#[cfg(not(browser))]
use memmap2::MmapRaw as Map;
use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

#[cfg(browser)]
use super::browser::{Map, map};

pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// The memory that this process may have, in bytes, where the system tells: the machine's, or the limit of the
/// container, Slurm job or systemd unit that it runs in.
pub(crate) fn installed() -> Option<u64> {
    static BYTES: LazyLock<Option<u64>> = LazyLock::new(|| {
        let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let only_this = ProcessesToUpdate::Some(&[own]);
        system.refresh_processes_specifics(only_this, false, ProcessRefreshKind::nothing().without_tasks());
        // Unlike the system's, the limits of a process are those of its own cgroup and of all above it.
        let limits = system.process(own).and_then(Process::cgroup_limits);
        Some(limits.map_or(system.total_memory(), |limits| limits.total_memory)).filter(|&bytes| bytes > 0)
    });
    *BYTES
}

#[cfg(not(browser))]
fn map(bytes: usize) -> io::Result<Map> {
    memmap2::MmapOptions::new().len(bytes).no_reserve_swap().map_anon().map(Map::from)
}

/// What [`Pages`] can hold.
///
/// # Safety
///
/// Zero bytes must be a valid value, and the type must need no dropping.
pub(crate) unsafe trait Zeroed: Sync {}

// SAFETY: an atomic integer has the layout of the integer.
unsafe impl Zeroed for AtomicU8 {}

/// Zeroed items. The system supplies each page when it is first touched, so unused ones cost nothing.
pub(crate) struct Pages<T> {
    map: Map,
    /// Where in `map` the first item lies.
    offset: usize,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Zeroed> Pages<T> {
    pub fn new(length: usize) -> io::Result<Self> {
        let bytes = length * size_of::<T>();
        let alignment = if bytes >= HUGE_PAGE && !cfg!(browser) { HUGE_PAGE } else { align_of::<T>() };
        let map = map(bytes + alignment)?;
        Ok(Self { offset: map.as_mut_ptr().align_offset(alignment), map, length, items: PhantomData })
    }

    /// Asks for huge pages from now on, for all but the first `_skipped` bytes. They spare address translation, but the
    /// first touch of each takes as long as an easy position does. A system that refuses gives ordinary pages.
    pub fn prefer_huge_pages(&self, _skipped: usize) {
        #[cfg(target_os = "linux")]
        if let Some(bytes @ 1..) = (self.length * size_of::<T>()).checked_sub(_skipped) {
            let _ = self.map.advise_range(memmap2::Advice::HugePage, self.offset + _skipped, bytes);
        }
    }

    pub fn all(&self) -> &[T] {
        // SAFETY: the range is aligned and lies within the map, which lives as long as `self`. Zero bytes are valid
        // items, and nothing reaches the map but through them.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().add(self.offset).cast(), self.length) }
    }
}

/// Starts to fetch `_item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing that the program can see, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch reads nothing that the program can see, and every AArch64 has it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _item, options(readonly, nostack, preserves_flags));
    }
}
