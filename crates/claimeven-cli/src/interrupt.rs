//! Ctrl-C: the work under way stops and reports what it has. A second one ends the program at once.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};
use std::time::Duration;
use std::{process, thread};

use claimeven::Cancel;

use crate::terminal;

pub const STATUS: u8 = 130;

/// How many things have something left to report.
static BUSY: AtomicIsize = AtomicIsize::new(0);

pub fn switch() -> &'static Cancel {
    static SWITCH: LazyLock<Cancel> = LazyLock::new(Cancel::new);
    &SWITCH
}

/// While one of these exists, Ctrl-C waits for it.
pub struct Busy(());

impl Busy {
    pub fn new() -> Self {
        BUSY.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, SeqCst);
    }
}

/// Runs `wait`, which may block on input for ever, without the main thread counting as busy.
pub fn idle<T>(wait: impl FnOnce() -> T) -> T {
    BUSY.fetch_sub(1, SeqCst);
    let result = wait();
    BUSY.fetch_add(1, SeqCst);
    result
}

pub fn listen() {
    // Where no handler can be set, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(|| {
        if switch().is_cancelled() {
            process::exit(STATUS.into());
        }
        switch().cancel();
        let _ = thread::Builder::new().spawn(|| {
            while BUSY.load(SeqCst) > 0 {
                thread::sleep(Duration::from_millis(2));
            }
            terminal::clear_progress();
            process::exit(STATUS.into());
        });
    });
}
