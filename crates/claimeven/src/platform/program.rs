//! Another program that is spoken to in lines: a UGI engine, or a solver to race.
//!
//! Nothing that the program does can hold us up. Threads do the reading and writing, and every wait has a deadline.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use claimeven_core::{Error, cause};

/// A longer line arrives in pieces.
const LONGEST_LINE: u64 = 64 << 10;
/// How long a program gets to end by itself before it is killed.
const GRACE_PERIOD: Duration = Duration::from_millis(200);
const TICK: Duration = Duration::from_millis(5);

/// A running program. Dropping it closes the program's input, and kills it unless it then ends by itself.
#[derive(Debug)]
pub struct Program {
    child: Child,
    /// `None` once the input is closed.
    input: Option<Sender<String>>,
    output: Receiver<String>,
}

/// Why no line came.
#[derive(Clone, Copy, Debug)]
pub enum Silence {
    /// The time ran out.
    Late,
    /// The program closed its output. If it also ended, this is how.
    Closed(Option<ExitStatus>),
    /// We were asked to stop, as by Ctrl-C.
    Interrupted,
}

/// The rules by which a command is split into words.
#[derive(Clone, Copy)]
enum Syntax {
    Posix,
    /// A backslash is part of a path, unless a quote follows.
    Windows,
}

impl Syntax {
    const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    fn split(self, command: &str) -> Result<Vec<String>, Error> {
        Ok(match self {
            Self::Posix => shell_words::split(command).map_err(|_| cause::open_quote_in_command(command))?,
            Self::Windows => winsplit::split(command),
        })
    }
}

impl Program {
    /// Runs `command` without a shell. What the program writes to standard error goes to ours.
    pub fn start(command: &str) -> Result<Self, Error> {
        let words = Syntax::NATIVE.split(command)?;
        let (name, arguments) = words.split_first().ok_or_else(cause::empty_command)?;
        Self::spawn(name, arguments).map_err(|error| cause::cannot_start(name.as_str(), error.to_string()))
    }

    fn spawn(name: &str, arguments: &[String]) -> io::Result<Self> {
        let child = Command::new(name).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let ((input, commands), (lines, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(64));
        let mut program = Self { child, input: Some(input), output };
        let pipes = program.child.stdin.take().zip(program.child.stdout.take());
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().spawn(move || commands.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                && lines.send(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned()).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(program)
    }

    /// Sends a line. If the program has stopped reading, that shows when it fails to answer.
    pub fn send(&self, line: impl Into<String>) {
        let _ = self.input.as_ref().map(|input| input.send(line.into() + "\n"));
    }

    /// The next line, if it comes within `timeout` and before `is_cancelled` says so.
    pub fn receive(&mut self, timeout: Duration, is_cancelled: impl Fn() -> bool) -> Result<String, Silence> {
        let began = Instant::now();
        while began.elapsed() < timeout {
            if is_cancelled() {
                return Err(Silence::Interrupted);
            }
            match self.output.recv_timeout(TICK) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {}
                // Ctrl-C in a terminal reaches the program too.
                Err(RecvTimeoutError::Disconnected) if is_cancelled() => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Closed(self.exit_status())),
            }
        }
        Err(Silence::Late)
    }

    /// How the program ended, if it does so soon.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if began.elapsed() < GRACE_PERIOD => thread::sleep(TICK),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.input = None;
        if self.exit_status().is_none() {
            // It may have ended in this very moment.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_as_its_own_system_splits_it() {
        for (syntax, command, words) in [
            (Syntax::Windows, r".\target\new.exe ugi", [r".\target\new.exe", "ugi"]),
            (Syntax::Windows, r#""C:\Program Files\bot.exe" C:\nets\"#, [r"C:\Program Files\bot.exe", r"C:\nets\"]),
            (Syntax::Windows, r"\\host\o'brien\bot.exe  -v", [r"\\host\o'brien\bot.exe", "-v"]),
            (Syntax::Posix, r"./my\ bot 'a b'", ["./my bot", "a b"]),
        ] {
            assert_eq!(syntax.split(command).unwrap(), words);
        }
    }
}
