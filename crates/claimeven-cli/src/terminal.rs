//! Everything that is printed goes through here: results, messages and the progress line.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use claimeven::{Limits, Progress};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// How often the progress line is drawn.
const TICK: Duration = Duration::from_millis(100);
/// A search that has no limit is pointed out once it has run for this long.
const LONG_SEARCH: Duration = Duration::from_secs(2);

/// The progress line, if one is showing.
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Whether to go on when printing fails. It is set once the program is asked to stop, since the terminal or the pipe
/// may be gone while there are still files to save.
pub static OUTLASTS_OUTPUT: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The results that [`at_once`] is holding back.
    static HELD: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Writes and flushes results. If nobody reads them any more, the program ends quietly.
pub fn print(text: &str) {
    if HELD.with_borrow_mut(|held| held.as_mut().map(|held| held.push_str(text))).is_none() {
        write(text);
    }
}

/// Runs `work`, and writes what it [prints](print) in one piece, which is much quicker.
pub fn at_once(work: impl FnOnce()) {
    HELD.set(Some(String::new()));
    work();
    write(&HELD.take().unwrap_or_default());
}

fn write(text: &str) {
    static ON_SCREEN: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    if *ON_SCREEN {
        clear_progress();
    }
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(_) if OUTLASTS_OUTPUT.load(Relaxed) => {}
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {
            clear_progress();
            process::exit(0);
        }
        Err(cause) => {
            error(format_args!("cannot write the results: {cause}"));
            process::exit(1);
        }
    }
}

/// `text` in `style`, if the results go where colour is welcome.
pub fn painted(text: impl Display, style: Style) -> String {
    static COLOUR: LazyLock<bool> =
        LazyLock::new(|| AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi);
    if *COLOUR { format!("{style}{text}{style:#}") } else { text.to_string() }
}

pub fn error(message: impl Display) {
    if let Some(earlier) = HELD.with_borrow_mut(|held| held.as_mut().map(std::mem::take)) {
        write(&earlier);
    }
    clear_progress();
    tell("error", AnsiColor::Red, message);
}

/// Prints a note above the progress line.
pub fn note(message: impl Display) {
    let tell = || tell("note", AnsiColor::Cyan, &message);
    match &*progress_line() {
        Some(line) => line.suspend(tell),
        None => tell(),
    }
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    // If standard error fails, there is nowhere left to report that.
    let _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
}

fn shows_progress() -> bool {
    static ON_SCREEN: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
    *ON_SCREEN
}

fn progress_line() -> MutexGuard<'static, Option<ProgressBar>> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn clear_progress() {
    if let Some(line) = progress_line().take() {
        line.finish_and_clear();
    }
}

/// Changes the progress line: a clock that runs by itself, the work's stage as a prefix, and the search as a message.
fn change_progress(change: impl FnOnce(&ProgressBar)) {
    let start = || {
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {prefix}{msg}");
        let line = ProgressBar::new_spinner().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        line.enable_steady_tick(TICK);
        line
    };
    if shows_progress() {
        change(progress_line().get_or_insert_with(start));
    }
}

/// Shows how far the work as a whole has come, as in "3 of 100 positions".
pub fn show(stage: String) {
    change_progress(|line| {
        line.set_message("");
        line.set_prefix(stage);
    });
}

/// Shows how far a search has come, after the stage of the work if there is one.
pub fn show_search(label: &str, progress: &Progress) {
    let bounds =
        progress.bounds.map_or(String::new(), |bounds| format!("score {} to {}, ", bounds.lower, bounds.upper));
    let best = progress.turn.first().map_or(String::new(), |best| format!("best move {best}, "));
    let jobs = progress.jobs.map_or(String::new(), |jobs| {
        let rate = progress.nodes as f64 / progress.elapsed.as_secs_f64() / 1e6;
        format!("{} jobs proven and {} open, {rate:.1}M nodes/s, ", HumanCount(jobs.proven), HumanCount(jobs.open))
    });
    change_progress(|line| {
        let gap = if line.prefix().is_empty() { "" } else { "; " };
        line.set_message(format!("{gap}{label}: {bounds}{best}{jobs}{} nodes", HumanCount(progress.nodes)));
    });
}

/// [`show_search`], and a note for the first search that runs long with no limit. That goes to a log as well.
pub fn report_search(label: &str, progress: &Progress) {
    static NOTED: Once = Once::new();
    if !progress.has_limit && progress.elapsed >= LONG_SEARCH {
        NOTED.call_once(|| note("a search with no time limit may never end: set one with --time, as in --time 10s"));
    }
    show_search(label, progress);
}

/// `limits` under which every search is [reported](report_search) as `label`.
pub fn watching(limits: Limits, label: impl Into<String>) -> Limits {
    let label = label.into();
    limits.on_progress(move |progress| report_search(&label, progress))
}

/// A time to about three figures.
pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..0.001 => format!("{:.0} µs", seconds * 1e6),
        seconds @ ..0.1 => format!("{:.1} ms", seconds * 1e3),
        seconds @ ..100.0 => format!("{seconds:.2} s"),
        _ => humantime::format_duration(Duration::from_secs(time.as_secs())).to_string(),
    }
}
