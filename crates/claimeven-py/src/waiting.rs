//! Runs long work with the GIL released, while the calling thread keeps an ear out for Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use claimeven::{Cancel, Limits};
use pyo3::prelude::*;

use crate::errors::OptionsError;

const LISTEN_EVERY: Duration = Duration::from_millis(50);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on a thread of its own, with limits of `seconds` that an exception from a signal or `tick` cancels.
pub fn watched<T: Send>(
    python: Python<'_>,
    seconds: Option<f64>,
    mut tick: impl FnMut(Python<'_>) -> PyResult<()> + Send,
    work: impl FnOnce(&Limits) -> T + Send,
) -> PyResult<T> {
    let time = seconds.filter(|&seconds| seconds != f64::INFINITY).map(Duration::try_from_secs_f64).transpose();
    let time = time.map_err(|_| OptionsError::new_err("the time must be a number of seconds from 0 up"))?;
    let cancel = Cancel::new();
    let limits = time.into_iter().fold(Limits::none().cancel(cancel.clone()), Limits::time);
    python.detach(|| {
        thread::scope(|scope| {
            // The sender is dropped when the work ends, however it ends.
            let (working, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                let _working = working;
                work(&limits)
            })?;
            let mut heard = Ok(());
            while heard.is_ok() && ended.recv_timeout(LISTEN_EVERY) == Err(RecvTimeoutError::Timeout) {
                heard = Python::attach(|python| python.check_signals().and_then(|()| tick(python)));
            }
            if heard.is_err() {
                cancel.cancel();
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            heard.map(|()| result)
        })
    })
}

/// [`watched`] with nothing else to do meanwhile.
pub fn interruptible<T: Send>(
    python: Python<'_>,
    seconds: Option<f64>,
    work: impl FnOnce(&Limits) -> T + Send,
) -> PyResult<T> {
    watched(python, seconds, |_| Ok(()), work)
}
