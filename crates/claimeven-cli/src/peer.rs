//! Another solver, driven through Pons's line format.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use claimeven::bench::{Play, openings};
use claimeven::{Position, Rules};

use crate::commands::pons::moves;
use crate::interrupt;

const LONGEST_REPLY: u64 = 4096;

pub struct Peer {
    command: String,
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// How many scores a reply has.
    scores: usize,
}

pub struct Reply {
    pub scores: Vec<i32>,
    pub nodes: Option<u64>,
    /// By the peer's own clock if it reports one, and otherwise the round trip.
    pub elapsed: Duration,
}

impl Peer {
    /// Starts the peer, and waits for it to answer an ending so that its set-up is not timed.
    pub fn start(command: &str, rules: &Rules, analyze: bool) -> Result<Self> {
        let words = shell_words::split(command).with_context(|| format!("cannot read the command {command}"))?;
        let (program, arguments) = words.split_first().context("the peer's command is empty")?;
        let spawned = Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("cannot start {program}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("the peer has no pipes")?;
        let scores = if analyze { rules.moves().len() } else { 1 };
        let mut peer = Self { command: command.to_owned(), child, input, output: BufReader::new(output), scores };

        let cells = rules.start().diagram().matches('.').count() as u32;
        let ending = (0..cells.saturating_sub(2))
            .rev()
            .find_map(|plies| openings(rules, 1, plies..=plies, Play::Random, 0).ok());
        for position in ending.unwrap_or_default() {
            peer.ask(&position)?;
        }
        Ok(peer)
    }

    pub fn ask(&mut self, position: &Position) -> Result<Reply> {
        self.exchange(&moves(position)).with_context(|| format!("{} gave no answer to {position}", self.command))
    }

    fn exchange(&mut self, moves: &str) -> Result<Reply> {
        let (mut line, start) = (String::new(), Instant::now());
        self.input.write_all(format!("{moves}\n").as_bytes()).context("it has ended")?;
        let length = interrupt::idle(|| self.output.by_ref().take(LONGEST_REPLY).read_line(&mut line))?;
        let round_trip = start.elapsed();
        ensure!(length > 0, "it has ended");

        let fields = line
            .strip_prefix(moves)
            .map(|rest| rest.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>());
        let Some((scores, stats)) =
            fields.as_ref().and_then(|fields| fields.as_ref().ok()?.split_at_checked(self.scores))
        else {
            bail!("it said {:?}, not the moves and {} score(s)", line.trim_end(), self.scores);
        };
        let (nodes, elapsed) = match *stats {
            [] => (None, round_trip),
            [nodes, micros] => {
                (Some(nodes as u64), Duration::try_from_secs_f64(micros / 1e6).unwrap_or(round_trip).min(round_trip))
            }
            _ => bail!("it said {:?}: after the score come the nodes and microseconds, or nothing", line.trim_end()),
        };
        Ok(Reply { scores: scores.iter().map(|&score| score as i32).collect(), nodes, elapsed })
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
