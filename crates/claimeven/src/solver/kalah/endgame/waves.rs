//! Short tasks shared between threads, which a limit can interrupt and a later question can resume.

use crate::platform::threads;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::limits::{Meter, Stopped};
use crate::solver::runtime::Permit;

/// Tasks that each belong to a numbered wave. None starts until all of the earlier waves are finished.
pub(super) struct Waves<T> {
    /// Each task, with the number of tasks that must be finished before it starts.
    tasks: Vec<(usize, T)>,
    finished: usize,
}

impl<T: Sync> Waves<T> {
    pub fn new(mut tasks: Vec<(usize, T)>) -> Self {
        tasks.sort_by_key(|task| task.0);
        let (mut wave, mut first) = (0, 0);
        for (place, task) in tasks.iter_mut().enumerate() {
            if task.0 != wave {
                (wave, first) = (task.0, place);
            }
            task.0 = first;
        }
        Self { tasks, finished: 0 }
    }

    /// Works through the tasks that are left, with a helper in each of `permits`.
    pub fn run(
        &mut self,
        permits: Vec<Permit<'_>>,
        meter: &Meter<'_>,
        work: impl Fn(&T) + Sync,
    ) -> Result<(), Stopped> {
        // How many tasks are started, and how many finished. Every task that starts is finished.
        let (counts, progress) = (Mutex::new((self.finished, self.finished)), Condvar::new());
        let lock = || counts.lock().unwrap_or_else(PoisonError::into_inner);
        let work_through = || {
            while meter.check().is_ok() {
                let is_early = |&mut (next, finished): &mut (usize, usize)| {
                    self.tasks.get(next).is_some_and(|task| finished < task.0)
                };
                let mut turn = progress.wait_while(lock(), is_early).unwrap_or_else(PoisonError::into_inner);
                let Some((_, task)) = self.tasks.get(turn.0) else { return };
                turn.0 += 1;
                drop(turn);
                work(task);
                lock().1 += 1;
                progress.notify_all();
            }
        };
        threads::with_helpers(|helpers| {
            for permit in permits {
                helpers.start(|| {
                    let _permit = permit;
                    work_through();
                });
            }
            work_through();
        });
        self.finished = lock().1;
        if self.finished == self.tasks.len() { Ok(()) } else { Err(Stopped) }
    }
}
