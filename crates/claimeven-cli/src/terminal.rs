//! Everything that is printed goes through here: results, messages and the progress line.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use claimeven::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// The progress line, if one is showing.
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Set once the program is asked to stop. That may have taken its terminal or its pipe, and it has files left to save.
pub static OUTLASTS_OUTPUT: AtomicBool = AtomicBool::new(false);

/// Writes and flushes results. If nobody reads them any more, the program ends quietly.
pub fn print(text: &str) {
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
    tell("error", AnsiColor::Red, message);
}

pub fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    clear_progress();
    let style = colour.on_default().bold();
    // There is nowhere left to report a failure to report.
    let _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
}

pub fn shows_progress() -> bool {
    static ON_SCREEN: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
    *ON_SCREEN
}

pub fn clear_progress() {
    if let Some(line) = LINE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        line.finish_and_clear();
    }
}

pub fn show(message: String) {
    if shows_progress() {
        let style =
            || ProgressStyle::with_template("{spinner} {msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
        let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
        let line = line.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style()));
        line.set_message(message);
        line.tick();
    }
}

pub fn show_search(label: &str, progress: &Progress) {
    let bounds =
        progress.bounds.map_or(String::new(), |bounds| format!("score {} to {}, ", bounds.lower, bounds.upper));
    let jobs = progress.jobs.map_or(String::new(), |jobs| {
        let rate = progress.nodes as f64 / progress.elapsed.as_secs_f64() / 1e6;
        format!("{} jobs proven and {} open, {rate:.1}M nodes/s, ", HumanCount(jobs.proven), HumanCount(jobs.open))
    });
    show(format!("{label}: {bounds}{jobs}{} nodes, {}", HumanCount(progress.nodes), time(progress.elapsed)));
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
