//! Asking the user for a line.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::Context;

use crate::interrupt;
use crate::terminal::print;

/// Asks for a line of standard input. It comes in lower case without any comment, or as `None` at the end of the input.
pub fn read_line(prompt: &str) -> anyhow::Result<Option<String>> {
    const LONGEST_LINE: u64 = 64 << 10;
    print(&format!("{prompt}> "));
    let mut bytes = Vec::new();
    let read = interrupt::idle(|| io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes));
    let text = String::from_utf8_lossy(&bytes).to_lowercase();
    let is_noise = |character: char| character.is_control() || matches!(character, '\u{feff}' | '\u{fffd}');
    let line = text.split('#').next().unwrap_or_default().replace(is_noise, "").trim().to_owned();
    if !io::stdin().is_terminal() || bytes.is_empty() {
        print(&format!("{line}\n"));
    }
    Ok((read.context("cannot read standard input")? > 0).then_some(line))
}
