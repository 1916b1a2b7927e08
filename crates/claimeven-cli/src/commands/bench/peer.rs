//! Another solver, driven through Pons's line format.
//!
//! Pons's solver prints nothing for a line that it rejects, which looks just like a long search. So a question that is
//! not answered at once is followed by a *probe*: an ending that the peer has answered before. Answers come in order,
//! so if the probe's comes first, the question was rejected.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use claimeven::bench::{Play, openings};
use claimeven::{Position, Rules};

use crate::commands::pons::moves;
use crate::{interrupt, terminal};
use claimeven::{Program, Silence, quoted};

const PROBE_AFTER: Duration = Duration::from_millis(250);

pub struct Peer {
    command: String,
    /// `None` after a search that was given up, until the next question.
    program: Option<Program>,
    /// How many scores a reply has.
    scores: usize,
    /// The moves of the probe. A game that is not played on a board of cells has none.
    probe: Option<String>,
    /// How long it may take to start, and to overrun the time of a question.
    grace: Duration,
}

pub struct PeerScores {
    pub scores: Vec<i32>,
    pub nodes: Option<u64>,
    /// By the peer's own clock if it reports one, and otherwise the round trip.
    pub elapsed: Duration,
}

/// What came of a question.
pub enum PeerAnswer {
    Scores(PeerScores),
    /// The peer printed nothing for it, or an empty line.
    Rejected,
    /// The peer was stopped after this long.
    Late(Duration),
    /// The user pressed Ctrl-C.
    Interrupted,
}

impl Peer {
    pub fn start(command: &str, rules: &Rules, analyze: bool, grace: Duration) -> Result<Self> {
        let cells = rules.start().diagram().matches('.').count() as u32;
        let mut lengths = (0..cells.saturating_sub(2)).rev();
        let ending = lengths.find_map(|plies| openings(rules, 1, plies..=plies, Play::Random, 0).ok()?.pop());
        let scores = if analyze { rules.moves().len() } else { 1 };
        let probe = ending.as_ref().map(moves);
        let mut peer = Self { command: command.to_owned(), program: None, scores, probe, grace };
        peer.program = Some(peer.launch()?);
        Ok(peer)
    }

    /// Starts the program, and waits for it to answer the probe so that its set-up is not timed.
    fn launch(&self) -> Result<Program> {
        let mut program = Program::start(&self.command)?;
        let Some(probe) = &self.probe else { return Ok(program) };
        let check = "check that it plays this game";
        let outcome = self.exchange(&mut program, probe, None, self.grace).and_then(|answer| match answer {
            PeerAnswer::Scores(_) | PeerAnswer::Interrupted => Ok(program),
            PeerAnswer::Rejected => bail!("it rejected the line: {check}"),
            PeerAnswer::Late(time) => bail!(
                "nothing came within {}: {check} and flushes its output, or allow more time with --grace",
                terminal::time(time)
            ),
        });
        outcome.with_context(|| format!("{} gave no answer to {probe}", self.command))
    }

    /// Gives the peer `time` and its grace for `position`.
    pub fn ask(&mut self, position: &Position, time: Duration) -> Result<PeerAnswer> {
        let mut program = self.program.take().map_or_else(|| self.launch(), Ok)?;
        let (moves, timeout) = (moves(position), time.saturating_add(self.grace));
        let probe = self.probe.as_deref().filter(|&probe| after(&moves, probe).is_none());
        let answer = self.exchange(&mut program, &moves, probe, timeout);
        let answer = answer.with_context(|| format!("{} gave no answer to {position}", self.command))?;
        self.program = (!matches!(answer, PeerAnswer::Late(_))).then_some(program);
        Ok(answer)
    }

    fn exchange(
        &self,
        program: &mut Program,
        moves: &str,
        probe: Option<&str>,
        timeout: Duration,
    ) -> Result<PeerAnswer> {
        let start = Instant::now();
        program.send(moves);
        let mut line = program.receive(probe.map_or(timeout, |_| PROBE_AFTER.min(timeout)), is_interrupted);
        let sent_probe = probe.filter(|_| matches!(line, Err(Silence::Late)));
        if let Some(probe) = sent_probe {
            program.send(probe);
            line = program.receive(timeout.saturating_sub(start.elapsed()), is_interrupted);
        }
        let round_trip = start.elapsed();
        let line = match line {
            Ok(line) if sent_probe.is_some_and(|probe| after(&line, probe).is_some()) => {
                return Ok(PeerAnswer::Rejected);
            }
            Ok(line) => line,
            Err(silence) => return unanswered(silence, round_trip),
        };
        // The probe's answer must be out of the way before the next question.
        if sent_probe.is_some()
            && let Err(silence) = program.receive(self.grace, is_interrupted)
        {
            return unanswered(silence, start.elapsed());
        }
        if line.trim().is_empty() {
            Ok(PeerAnswer::Rejected)
        } else {
            self.read(&line, moves, round_trip).map(PeerAnswer::Scores)
        }
    }

    fn read(&self, line: &str, moves: &str, round_trip: Duration) -> Result<PeerScores> {
        let numbers = |rest: &str| rest.split_whitespace().map(|field| field.parse().ok()).collect();
        let fields: Vec<f64> = after(line, moves).and_then(numbers).unwrap_or_default();
        let Some((scores, stats)) = fields.split_at_checked(self.scores) else {
            bail!("it said {}, not the moves and {} score(s)", quoted(line.trim()), self.scores);
        };
        let (nodes, elapsed) = match *stats {
            [] => (None, round_trip),
            [nodes, micros] => {
                (Some(nodes as u64), Duration::try_from_secs_f64(micros / 1e6).unwrap_or(round_trip).min(round_trip))
            }
            _ => bail!("it said {}: after the score come the nodes and microseconds, or nothing", quoted(line.trim())),
        };
        Ok(PeerScores { scores: scores.iter().map(|&score| score as i32).collect(), nodes, elapsed })
    }
}

fn is_interrupted() -> bool {
    interrupt::switch().is_cancelled()
}

fn unanswered(silence: Silence, elapsed: Duration) -> Result<PeerAnswer> {
    match silence {
        Silence::Late => Ok(PeerAnswer::Late(elapsed)),
        Silence::Interrupted => Ok(PeerAnswer::Interrupted),
        Silence::Closed(_) => Err(anyhow!("it has ended")),
    }
}

/// The rest of `line`, if its first fields are `moves`.
fn after<'a>(line: &'a str, moves: &str) -> Option<&'a str> {
    line.strip_prefix(moves).filter(|rest| moves.is_empty() || rest.chars().next().is_none_or(char::is_whitespace))
}
