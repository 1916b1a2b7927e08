//! The clock, threads, memory, files and other programs. No other folder of this crate talks to the operating system, so it is
//! the only one that differs between a desktop and a browser.

pub(crate) mod autosave;
pub(crate) mod batch;
#[cfg(browser)]
pub(crate) mod browser;
pub(crate) mod clock;
pub(crate) mod data;
pub(crate) mod files;
pub(crate) mod memory;
pub(crate) mod program;
pub(crate) mod record_file;
pub(crate) mod threads;

/// A browser needs no substitute for the file system: there the standard library fails every call with an error.
pub(crate) use std::fs;
