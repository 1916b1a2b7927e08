//! Being asked to stop: by Ctrl-C, by the SIGTERM of a job scheduler or `timeout`, or by the SIGHUP of a lost
//! connection. The work under way stops, and saves and reports what it has. A second request ends the program at once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use claimeven::Cancel;

use crate::terminal;

pub const STATUS: u8 = 130;

/// One request often arrives twice, since `timeout` and shells signal both a process and its group. So Ctrl-C counts as
/// a second request only this long after the first.
const CTRL_C_ECHO: Duration = Duration::from_millis(100);
/// The same for the other signals, which a shell that is closing repeats later.
#[cfg(unix)]
const SIGNAL_ECHO: Duration = Duration::from_secs(5);
/// The time between two checks of whether anything is still busy.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

struct Pending {
    /// How many things have something left to report.
    busy: isize,
    last_task: Option<Box<dyn FnOnce() + Send>>,
}

fn pending() -> MutexGuard<'static, Pending> {
    static PENDING: Mutex<Pending> = Mutex::new(Pending { busy: 0, last_task: None });
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn switch() -> &'static Cancel {
    static SWITCH: LazyLock<Cancel> = LazyLock::new(Cancel::new);
    &SWITCH
}

/// While one of these exists, a request to stop waits for it.
pub struct Busy(());

impl Busy {
    pub fn new() -> Self {
        pending().busy += 1;
        Self(())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        pending().busy -= 1;
    }
}

/// Runs `wait`, which may block on input for ever, without the main thread counting as busy.
pub fn idle<T>(wait: impl FnOnce() -> T) -> T {
    pending().busy -= 1;
    let result = wait();
    pending().busy += 1;
    result
}

/// While this exists, its task is run if the program is stopped during an [`idle`] wait. The main thread never returns
/// from that wait, and so cannot save or report anything itself. There is one at a time.
pub struct LastTask(());

impl LastTask {
    pub fn new(task: impl FnOnce() + Send + 'static) -> Self {
        pending().last_task = Some(Box::new(task));
        Self(())
    }
}

impl Drop for LastTask {
    fn drop(&mut self) {
        pending().last_task = None;
    }
}

/// Sets the handlers for the signals. Where that fails, a signal simply ends the program.
pub fn listen() {
    let _ = ctrlc::set_handler(|| request_stop(CTRL_C_ECHO));
    #[cfg(unix)]
    {
        // Under `nohup` the user wants the work to outlast the connection.
        let wanted = [libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
        if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
            let _ = thread::Builder::new().spawn(move || signals.forever().for_each(|_| request_stop(SIGNAL_ECHO)));
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zero bytes are a valid `sigaction`. Without a new action, the call only writes the present one to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Handles a signal. One that comes within `echo` of the first counts as the same request.
fn request_stop(echo: Duration) {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    let first = FIRST.get_or_init(|| {
        terminal::OUTLASTS_OUTPUT.store(true, Relaxed);
        switch().cancel();
        let _ = thread::Builder::new().spawn(exit_when_idle);
        Instant::now()
    });
    if first.elapsed() > echo {
        process::exit(STATUS.into());
    }
}

/// Exits once nothing is busy in two checks in a row. One is not enough: a wait that has just ended still counts as
/// idle for a moment.
fn exit_when_idle() {
    let mut was_idle = false;
    loop {
        thread::sleep(POLL_INTERVAL);
        // The lock is held through the exit, so that nothing can become busy and be cut short.
        let mut pending = pending();
        if was_idle && pending.busy <= 0 {
            if let Some(task) = pending.last_task.take() {
                task();
            }
            terminal::clear_progress();
            process::exit(STATUS.into());
        }
        was_idle = pending.busy <= 0;
    }
}
