//! Answers a stream of entries on all the threads, in order.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use claimeven::{Engine, Entry};
use indicatif::HumanCount;

use crate::interrupt::{self, Busy};
use crate::source::Entries;
use crate::{Verdict, terminal};

/// Passing an easy entry to a thread and writing its answer take longer than answering it. So entries go to the threads
/// in runs. A run grows by one while it takes less than this, and goes back to one entry when it takes more.
const QUICK_RUN: Duration = Duration::from_millis(2);
const LONGEST_RUN: usize = 256;

/// Runs `answer` on every entry, over the engine's threads, and passes the results to `deliver` in order. `at_hand`
/// says that the entries can be read without waiting. If not, each is answered before the next is read.
pub fn answer_each<R: Send>(
    engine: &Engine,
    mut entries: Entries<'_>,
    at_hand: bool,
    answer: impl Fn(&Entry) -> R + Sync,
    mut deliver: impl FnMut(&Entry, R) -> Verdict + Send,
) -> Result<Verdict> {
    let mut result = Ok(Verdict::Fine);
    let mut answered = 0;
    let mut shown = Instant::now();
    let length = AtomicUsize::new(1);
    let runs = std::iter::repeat_with(|| (Vec::from_iter(entries.by_ref().take(length.load(Relaxed))), Busy::new()))
        .take_while(|(run, _)| !run.is_empty() && !interrupt::switch().is_cancelled());
    let work = |(run, busy): (Vec<Result<Entry>>, Busy)| {
        let began = Instant::now();
        let answers = Vec::from_iter(run.into_iter().map(|entry| entry.map(|entry| (answer(&entry), entry))));
        let is_quick = at_hand && began.elapsed() < QUICK_RUN;
        length.store(if is_quick { LONGEST_RUN.min(answers.len() + 1) } else { 1 }, Relaxed);
        (answers, busy)
    };
    interrupt::idle(|| {
        engine.spread(runs, work, |(answers, _busy)| {
            answered += answers.len() as u64;
            terminal::at_once(|| {
                for answer in answers {
                    match answer.map(|(answer, entry)| deliver(&entry, answer)) {
                        Ok(Verdict::Fine) => {}
                        other => result = other,
                    }
                }
            });
            // Entries that arrive one by one may be typed by a person, so progress is shown only for a large number.
            if (at_hand || answered % 64 == 0) && answered >= 64 && shown.elapsed() > Duration::from_millis(100) {
                shown = Instant::now();
                terminal::show(format!("{} positions answered", HumanCount(answered)));
            }
            ControlFlow::Continue(())
        });
    });
    if answered == 0 && !interrupt::switch().is_cancelled() {
        terminal::note("the input holds no position");
    }
    result
}
