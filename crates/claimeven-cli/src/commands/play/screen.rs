//! The real terminal: taking it over, reading its keys, and giving it back however the program ends.

use std::io::{self, BufWriter, Write};
use std::panic;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use ratatui::crossterm::{cursor, execute, style};

use super::app::{App, Page, TICK};
use super::view;
use crate::interrupt;

/// How often an idle screen looks for an interrupt that came as a signal.
const IDLE: Duration = Duration::from_millis(200);

pub fn run(app: &mut App) -> Result<()> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore(&mut io::stdout());
        report(panic);
    }));
    #[cfg(unix)]
    watch_signals().context("cannot listen for signals")?;
    let result = enter().context("cannot use the terminal: try --plain").and_then(|()| interact(app));
    restore(&mut io::stdout());
    result
}

fn interact(app: &mut App) -> Result<()> {
    let mut terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let (mut ticked, mut is_stale) = (Instant::now(), true);
    while app.page != Page::Closed && !interrupt::switch().is_cancelled() {
        if std::mem::take(&mut is_stale) {
            terminal.draw(|frame| view::draw(frame, app, has_colour))?;
        }
        if event::poll(if app.is_busy() { TICK.saturating_sub(ticked.elapsed()) } else { IDLE })? {
            is_stale = true;
            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Release => {}
                // AltGr arrives as Ctrl with Alt, and types a character.
                Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                    KeyCode::Char('c') => interrupt::switch().cancel(),
                    KeyCode::Char('d') => app.page = Page::Closed,
                    KeyCode::Char('j') => app.press(KeyCode::Enter),
                    KeyCode::Char('h') => app.press(KeyCode::Backspace),
                    KeyCode::Char('l') => terminal.clear()?,
                    #[cfg(unix)]
                    KeyCode::Char('z') => {
                        restore(&mut io::stdout());
                        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
                        enter()?;
                        terminal.clear()?;
                    }
                    _ => {}
                },
                Event::Key(key) => app.press(key.code),
                _ => {}
            }
        }
        if app.is_busy() && ticked.elapsed() >= TICK {
            app.tick()?;
            (ticked, is_stale) = (Instant::now(), true);
        }
    }
    Ok(())
}

fn enter() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)
}

/// Gives the terminal back. Errors are ignored, since it may be gone.
fn restore(out: &mut impl Write) {
    let _ = disable_raw_mode();
    let _ = execute!(out, style::ResetColor, LeaveAlternateScreen, cursor::Show);
}

/// Restores the terminal on a signal that ends the program. That takes a thread, because reading from a terminal that
/// has hung up may never return.
#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGQUIT])?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            if signal == SIGHUP {
                // If the terminal is still there, the game ends by itself in this time, as after Ctrl-C.
                std::thread::sleep(5 * IDLE);
            }
            // The lock keeps any further frame off the screen.
            let mut out = io::stdout().lock();
            restore(&mut out);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
