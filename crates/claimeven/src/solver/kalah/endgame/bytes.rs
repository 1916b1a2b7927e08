//! The memory under the endgame database: zeroed pages, seen as atomic bytes.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::AtomicU8;

use memmap2::{MmapOptions, MmapRaw};

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// The system supplies each page when it is first touched.
pub(super) struct Bytes {
    map: MmapRaw,
    /// Where in `map` the first byte lies.
    offset: usize,
    length: usize,
}

impl Bytes {
    pub fn new(length: usize) -> io::Result<Self> {
        let map = MmapRaw::from(MmapOptions::new().len(length + HUGE_PAGE).no_reserve_swap().map_anon()?);
        let offset = map.as_ptr().align_offset(HUGE_PAGE);
        // The first touch of a huge page takes as long as an easy position does, so the small levels do without. A
        // system that refuses gives ordinary pages, which work as well.
        #[cfg(target_os = "linux")]
        if length > HUGE_PAGE {
            let _ = map.advise_range(memmap2::Advice::HugePage, offset + HUGE_PAGE, length - HUGE_PAGE);
        }
        Ok(Self { map, offset, length })
    }

    pub fn all(&self) -> &[AtomicU8] {
        // SAFETY: the range lies within the map, which lives as long as `self`. Zero bytes are valid atomics, and
        // nothing reaches the map but through them.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().add(self.offset).cast(), self.length) }
    }
}

#[inline(always)]
pub(in crate::solver::kalah) fn prefetch(_byte: &AtomicU8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing that the program can see, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_byte.as_ptr().cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch reads nothing that the program can see, and every AArch64 has it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _byte, options(readonly, nostack, preserves_flags));
    }
}
