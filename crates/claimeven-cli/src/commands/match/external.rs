//! Another program as a player, over the Universal Game Interface.
//!
//! Nothing that the program does can hold up the referee: threads do the reading and writing, and every wait has a
//! deadline. After a fault the program is ended, and started afresh when it is next needed.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use claimeven::players::{Chooser, Decision, Fault};
use claimeven::{Limits, Position, Rules};

use super::wire;
use crate::{interrupt, terminal};

const LONGEST_LINE: u64 = 64 << 10;
/// A banner or a little debugging is forgiven. This many lines outside the protocol, in one wait, are not.
const MOST_NOISE: usize = 1000;
const KEYWORDS: [&str; 7] = ["id", "option", "ugiok", "readyok", "info", "response", "bestmove"];
/// How long a program gets to end by itself.
const FAREWELL: Duration = Duration::from_millis(200);
const TICK: Duration = Duration::from_millis(5);

#[derive(Clone)]
pub struct Setup {
    pub command: String,
    pub rules: Rules,
    pub options: Vec<(String, String)>,
    pub move_time: Duration,
    pub grace: Duration,
}

pub struct External {
    setup: Setup,
    process: Option<Process>,
}

struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    is_greeted: bool,
    is_in_game: bool,
}

impl External {
    /// Fails only if the program cannot be run at all. Whatever it does once it runs is judged game by game.
    pub fn start(setup: Setup) -> Result<Self> {
        Ok(Self { process: Some(Process::spawn(&setup.command)?), setup })
    }

    fn ask(&mut self, position: &Position) -> Result<Decision> {
        let Setup { command, move_time, grace, .. } = &self.setup;
        let mut process = self.process.take().map_or_else(|| Process::spawn(command), Ok)?;
        if !std::mem::replace(&mut process.is_greeted, true) {
            process.greet(&self.setup)?;
        }
        if !std::mem::replace(&mut process.is_in_game, true) {
            process.send("uginewgame");
        }
        // Whatever it said out of turn is gone by the time that it is ready.
        process.send("isready");
        process.wait_for("readyok", *grace, |_| {})?;
        process.send(wire::command(position));
        process.send(format!("go movetime {}", move_time.as_millis().max(1)));
        let reply = process.wait_for("bestmove", move_time.saturating_add(*grace), |_| {})?;
        self.process = Some(process);
        let name = reply.split_whitespace().nth(1).context("its bestmove names no move")?;
        Ok(Decision::Play(position.parse_move(name).with_context(|| format!("illegal move {}", shown(name)))?))
    }
}

impl Chooser for External {
    fn new_game(&mut self, _: u64) {
        self.process.iter_mut().for_each(|process| process.is_in_game = false);
    }

    fn decide(&mut self, position: &Position, _: &Limits) -> Result<Decision, Fault> {
        self.ask(position).map_err(|error| format!("{error:#}").into())
    }
}

impl Process {
    fn spawn(command: &str) -> Result<Self> {
        let words = shell_words::split(command).with_context(|| format!("cannot read the command {command}"))?;
        let (program, arguments) = words.split_first().context("ugi: needs a command, as in ugi:./my-engine")?;
        let spawned = Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let child = spawned.with_context(|| format!("cannot start {program}"))?;
        let ((input, commands), (lines, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(64));
        let mut process = Self { child, input, output, is_greeted: false, is_in_game: false };
        let pipes = process.child.stdin.take().zip(process.child.stdout.take());
        let (mut stdin, stdout) = pipes.context("the engine has no pipes")?;
        thread::Builder::new().spawn(move || commands.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                && lines.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(process)
    }

    /// A program that has stopped listening shows that by not answering.
    fn send(&self, line: impl Into<String>) {
        let _ = self.input.send(line.into() + "\n");
    }

    fn greet(&mut self, setup: &Setup) -> Result<()> {
        let mut knows_games = false;
        self.send("ugi");
        self.wait_for("ugiok", setup.grace, |line| {
            knows_games |= line.to_lowercase().split_whitespace().take(4).eq(["option", "name", "game", "type"]);
        })?;
        if knows_games {
            self.send(format!("setoption name game value {}", setup.rules));
        }
        setup.options.iter().for_each(|(name, value)| self.send(format!("setoption name {name} value {value}")));
        Ok(())
    }

    /// The next line that starts with `keyword`. Those before it go to `hear`.
    fn wait_for(&mut self, keyword: &str, patience: Duration, mut hear: impl FnMut(&str)) -> Result<String> {
        let (began, mut noise, mut last_noise) = (Instant::now(), 0, None);
        while began.elapsed() < patience && !interrupt::switch().is_cancelled() {
            let line = match self.output.recv_timeout(TICK) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => match self.exit() {
                    Some(status) => bail!("it ended ({status}) before its {keyword}"),
                    None => bail!("it closed its output before its {keyword}"),
                },
            };
            match line.trim_start_matches('\u{feff}').split_whitespace().next() {
                Some(first) if first == keyword => return Ok(line),
                Some(first) if KEYWORDS.contains(&first) => hear(&line),
                _ => {
                    (noise, last_noise) = (noise + 1, Some(shown(&line)));
                    ensure!(noise < MOST_NOISE, "it wrote {noise} lines that are not UGI, the last {}", shown(&line));
                }
            }
        }
        let instead = last_noise.map_or(String::new(), |line| format!(", but it wrote {line}"));
        Err(anyhow!("no {keyword} came within {}{instead}", terminal::time(patience)))
    }

    /// How the program ended, if it does so soon.
    fn exit(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if began.elapsed() < FAREWELL => thread::sleep(TICK),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        if self.exit().is_none() {
            // It may have ended in this very moment.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// A program's words, fit for a message.
fn shown(text: &str) -> String {
    let (text, longest) = (text.trim(), 40);
    let start: String = text.chars().take(longest).collect();
    format!("'{}{}'", start.escape_debug(), if start == text { "" } else { "…" })
}
