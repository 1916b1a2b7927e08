//! Writing certificates, and checking them.

use std::io::Read;
use std::path::PathBuf;

use claimeven::{Certificate, Limits, Options, cause};
use pyo3::prelude::*;
use serde_json::json;

use crate::engine::{options, precision};
use crate::errors::{ContradictionError, OptionsError, Raise};
use crate::position::Position;
use crate::task::{Message, Task};

/// Writes the certificate once the checker has accepted it. The result is what that has proven.
#[pyfunction]
pub fn certify(
    position: &Position,
    path: PathBuf,
    weak: bool,
    force: bool,
    memory: Option<&str>,
    seconds: Option<f64>,
) -> PyResult<Task> {
    let (position, precision, options) = (position.0.clone(), precision(weak), options(memory)?);
    Certificate::check_possible(&position).and_then(|()| Certificate::check_writable(&path)).raise()?;
    Task::start(seconds, move |caller| {
        let check_replaceable =
            || if force { Ok(()) } else { Certificate::check_replaceable(&path, &position, precision) };
        let prove = || {
            let (half, spare) = options.clone().split_memory(0.5)?;
            let engine = claimeven::Engine::new(position.rules(), half)?;
            engine.certify(&engine.solve(&position, precision, &caller.limits)?, precision, spare, &caller.limits)
        };
        let certificate = check_replaceable().and_then(|()| prove()).raise()?;
        let theorem = check(certificate.bytes(), &options, &caller.limits)?;
        // Another solve may have written the file in the meantime.
        check_replaceable().and_then(|()| certificate.save(&path)).raise()?;
        Ok(theorem)
    })
}

#[pyfunction]
pub fn check_certificate(path: PathBuf, memory: Option<&str>) -> PyResult<Task> {
    let file = std::fs::File::open(&path).map_err(|error| cause::cannot_read(&*path, cause::system(error))).raise()?;
    let options = options(memory)?;
    Task::start(None, move |caller| check(file, &options, &caller.limits))
}

fn check(certificate: impl Read, options: &Options, limits: &Limits) -> PyResult<Message> {
    let ((_, room), mut stop) = (options.clone().split_memory(1.0).raise()?, Ok(()));
    let checked = claimeven_check::check_watched(certificate, &mut |progress| {
        if limits.is_cancelled() {
            stop = Err(cause::stopped()).raise();
        } else if progress.memory > room {
            stop = Err(OptionsError::new_err("the certificate is too large to check: allow more memory"));
        }
        if stop.is_ok() { Ok(()) } else { Err(String::new()) }
    });
    stop?;
    let theorem = checked.map_err(|reason| ContradictionError::new_err(format!("not proven: {reason}")))?;
    let (text, lower, upper) = (theorem.to_string(), theorem.at_least, theorem.at_most);
    Ok(Message::json(&json!({ "text": text, "lower": lower, "upper": upper, "checked": theorem.positions })))
}
