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

/// Handing out an easy entry and writing its answer take longer than answering it. So entries go in runs, which grow
/// while one takes less than this, and start from a single entry again when one takes more.
const QUICK_RUN: Duration = Duration::from_millis(2);
const LONGEST_RUN: usize = 64;

/// Runs `answer` on every entry, over the engine's threads, and passes the results to `deliver` in order. Unless the
/// entries are all `at_hand`, each is answered before the next is waited for.
pub fn answer_each<R: Send>(
    engine: &Engine,
    mut entries: Entries<'_>,
    at_hand: bool,
    answer: impl Fn(&Entry) -> R + Sync,
    mut deliver: impl FnMut(&Entry, R) -> Verdict + Send,
) -> Result<Verdict> {
    let (mut result, mut answered, mut shown) = (Ok(Verdict::Fine), 0, Instant::now());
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
            // A few answers that come one by one are progress enough, and may be a person typing.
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
