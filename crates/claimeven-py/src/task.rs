//! Long work on a thread of its own, which `_tasks.py` waits for.
//!
//! No Rust code here calls into Python. The work sends its questions and notices to the waiting thread, which deals with
//! them in Python code. So Ctrl-C, an exception in the user's function, and the interpreter's exit under a daemon thread
//! all behave as they do in any Python program.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use claimeven::{Cancel, Limits};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::OptionsError;
use crate::position::Position;

/// The longest that one wait lasts. Python handles signals between two waits.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// The size of the work's stack, which is as much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// The engines' notices that Python has not fetched yet.
static NOTICES: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn keep_notice(message: &str) {
    lock(&NOTICES).push(message.to_owned());
}

#[pyfunction]
pub fn take_notices() -> Vec<String> {
    mem::take(&mut lock(&NOTICES))
}

/// A question or a result, on its way to Python.
#[derive(IntoPyObject)]
pub enum Message {
    Text(String),
    Bytes(Vec<u8>),
    TextAndBytes(String, Vec<u8>),
    Position(Position),
    /// A position for the player with this number to move in.
    Turn(usize, Position),
}

impl Message {
    pub fn json(value: &impl serde::Serialize) -> Self {
        Self::Text(crate::json(value))
    }
}

enum Event {
    Question(Message),
    Done(PyResult<Message>),
}

/// The Python code that waits for the work, as the work sees it.
#[derive(Clone)]
pub struct Caller {
    /// The time that the caller allows, and the switch.
    pub limits: Limits,
    /// It is switched when the caller no longer wants the result.
    pub cancel: Cancel,
    /// How many items the work has finished.
    pub done: Arc<AtomicUsize>,
    events: Sender<Event>,
    answers: Arc<Mutex<Receiver<String>>>,
}

impl Caller {
    /// Waits for the caller's answer. There is none once the task is cancelled.
    pub fn ask(&self, question: Message) -> Option<String> {
        // The lock comes first, so that no other thread can take this question's answer.
        let answers = lock(&self.answers);
        self.events.send(Event::Question(question)).ok()?;
        answers.recv().ok()
    }
}

#[pyclass(frozen, module = "claimeven._native")]
pub struct Task {
    cancel: Cancel,
    done: Arc<AtomicUsize>,
    events: Mutex<Receiver<Event>>,
    /// `None` once the task is cancelled.
    answers: Mutex<Option<Sender<String>>>,
}

impl Task {
    /// Starts `work`, with a limit of `seconds`.
    pub fn start(
        seconds: Option<f64>,
        work: impl FnOnce(&Caller) -> PyResult<Message> + Send + 'static,
    ) -> PyResult<Self> {
        let time = seconds.filter(|&seconds| seconds != f64::INFINITY).map(Duration::try_from_secs_f64).transpose();
        let time = time.map_err(|_| OptionsError::new_err("the time must be a number of seconds from 0 up"))?;
        let (cancel, done) = (Cancel::new(), Arc::new(AtomicUsize::new(0)));
        let ((event_sender, events), (answers, answer_receiver)) = (mpsc::channel(), mpsc::channel());
        let caller = Caller {
            limits: Limits::none().cancel(cancel.clone()).time_if_any(time),
            cancel: cancel.clone(),
            done: done.clone(),
            events: event_sender,
            answers: Arc::new(answer_receiver.into()),
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // The caller may have stopped waiting.
            let _ = caller.events.send(Event::Done(work(&caller)));
        })?;
        Ok(Self { cancel, done, events: events.into(), answers: Some(answers).into() })
    }

    fn next_event(&self, python: Python<'_>) -> Result<Event, RecvTimeoutError> {
        python.detach(|| lock(&self.events).recv_timeout(LONGEST_WAIT))
    }
}

#[pymethods]
impl Task {
    /// Waits a moment. Returns the work's next question and its result, of which at most one is not `None`.
    fn poll(&self, python: Python<'_>) -> PyResult<(Option<Message>, Option<Message>)> {
        match self.next_event(python) {
            Ok(Event::Question(question)) => Ok((Some(question), None)),
            Ok(Event::Done(result)) => Ok((None, Some(result?))),
            Err(RecvTimeoutError::Timeout) => Ok((None, None)),
            Err(RecvTimeoutError::Disconnected) => Err(PyRuntimeError::new_err("the work met a bug in claimeven")),
        }
    }

    fn answer(&self, answer: String) {
        // If the work has ended, the next poll says so.
        let _ = lock(&self.answers).as_ref().map(|answers| answers.send(answer));
    }

    fn done(&self) -> usize {
        self.done.load(Relaxed)
    }

    /// Tells the work to end early, with the result that it has by then.
    fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Tells the work to stop, and waits a moment. Returns whether it has ended.
    fn stop(&self, python: Python<'_>) -> bool {
        self.cancel.cancel();
        lock(&self.answers).take();
        matches!(self.next_event(python), Err(RecvTimeoutError::Disconnected))
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
