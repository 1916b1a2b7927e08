//! One search, from `go` to `bestmove`.
//!
//! A worker finds ever better moves, the first within a moment. A second thread keeps the time and prints, so the
//! answer is punctual even if the worker is not.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;
use claimeven::players::ugi;
use claimeven::players::{Agent, Decision, Strategy};
use claimeven::{Cancel, Engine, Error, Limits, Move, Outcome, Position, Value};

use super::budget::Budget;
use super::{complain, say};

/// The level whose move is played if there is no time for more.
const QUICK_LEVEL: u8 = 6;
/// The first of the doubling times of an endless search.
const FIRST_ROUND: Duration = Duration::from_millis(50);
/// How often a long search reports its nodes.
const REPORT_EVERY: Duration = Duration::from_secs(1);
/// A proven win of unknown length, in hundredths.
const WON: i32 = 10_000;

pub struct SearchTask {
    pub engine: Arc<Engine>,
    pub position: Position,
    pub level: u8,
    pub budget: Budget,
    pub seed: u64,
    pub began: Instant,
}

enum Event {
    /// A better move, as the first of the line that is expected. It has a value if the solver was asked.
    Found(Vec<Move>, Option<Value>),
    /// The nodes of the whole search so far.
    Searched(u64),
    Done(Result<(), Error>),
    Stop,
}

pub struct Search {
    events: Sender<Event>,
    speaker: JoinHandle<()>,
    is_endless: bool,
}

impl Search {
    pub fn begin(task: SearchTask) -> Result<Self> {
        let (events, inbox) = mpsc::channel();
        let cancel = Cancel::new();
        let limits = Limits::none().cancel(cancel.clone());
        let task = Arc::new(task);
        let (outbox, work) = (events.clone(), task.clone());
        thread::Builder::new().spawn(move || drop(outbox.send(Event::Done(work.search(&limits, &outbox)))))?;
        let is_endless = task.budget.is_endless;
        let speaker = thread::Builder::new().spawn(move || {
            let best = task.listen(&inbox).map(|best| ugi::word(task.position.rules(), best));
            cancel.cancel();
            say(format_args!("bestmove {}", best.as_deref().unwrap_or("none")));
        })?;
        Ok(Self { events, speaker, is_endless })
    }

    /// Makes it send the best move so far, unless it has sent one already.
    pub fn stop(self) {
        // Either can fail only because the search is over.
        let _ = self.events.send(Event::Stop);
        let _ = self.speaker.join();
    }

    /// Waits for the move, and stops a search that would never send one.
    pub fn finish(self) {
        if self.is_endless { self.stop() } else { drop(self.speaker.join()) }
    }
}

impl SearchTask {
    fn search(&self, limits: &Limits, outbox: &Sender<Event>) -> Result<(), Error> {
        self.play(Strategy::level(self.level.min(QUICK_LEVEL))?, &Limits::none(), outbox)?;
        if self.level <= QUICK_LEVEL || self.position.legal_moves().len() == 1 {
            return Ok(());
        }
        // The search gets a little less than the time that is left, so that it can finish in time.
        let time = self.budget.time.map(|time| time.saturating_sub(self.began.elapsed()) * 9 / 10);
        if time.is_some_and(|time| time < Duration::from_millis(1)) {
            return Ok(());
        }
        let limits = limits.clone().time_if_any(time).nodes_if_any(self.budget.nodes);
        match self.budget.depth {
            _ if self.level < Strategy::TOP_LEVEL => self.play(Strategy::level(self.level)?, &limits, outbox),
            Some(depth) => self.play(Strategy::lookahead(depth)?, &limits, outbox),
            None if self.budget.is_endless => {
                // An endless search runs in rounds of doubling time. A round that is cancelled makes no estimate, so
                // the last whole round supplies the move.
                let (mut time, mut nodes) = (FIRST_ROUND, 0);
                while !self.solve(&limits.clone().time(time), &mut nodes, outbox)? && !limits.is_cancelled() {
                    thread::sleep(FIRST_ROUND);
                    time = time.saturating_mul(2);
                }
                Ok(())
            }
            None => self.solve(&limits, &mut 0, outbox).map(drop),
        }
    }

    /// Sends the move of a player that does not ask the solver.
    fn play(&self, strategy: Strategy, limits: &Limits, outbox: &Sender<Event>) -> Result<(), Error> {
        let mut agent = Agent::new(strategy, self.engine.clone(), self.seed);
        if let Decision::Play(played) = agent.choose(&self.position, &reporting(limits, 0, outbox))? {
            let _ = outbox.send(Event::Found(vec![played], agent.value()));
        }
        Ok(())
    }

    /// Sends the solver's move, and adds its nodes to `nodes`. Returns whether the move is proven to be the best.
    fn solve(&self, limits: &Limits, nodes: &mut u64, outbox: &Sender<Event>) -> Result<bool, Error> {
        let found = self.engine.best_move(&self.position, &reporting(limits, *nodes, outbox))?;
        let is_proven = found.is_best_proven();
        *nodes += found.solution.nodes;
        let _ = outbox.send(Event::Searched(*nodes));
        let _ = outbox.send(Event::Found(found.line, Some(found.solution.value)));
        Ok(is_proven)
    }

    /// The last move that the worker found before it was done, time ran out, or `stop` came.
    fn listen(&self, inbox: &Receiver<Event>) -> Option<Move> {
        let mut best = None;
        let mut is_due = false;
        let mut nodes = 0;
        let mut reported = self.began;
        // The score and the line of the best move.
        let mut finding = (String::new(), String::new());
        while best.is_none() || !is_due {
            let left = self.budget.time.filter(|_| !is_due).map(|time| time.saturating_sub(self.began.elapsed()));
            match left.map_or_else(|| Ok(inbox.recv()?), |left| inbox.recv_timeout(left)) {
                Ok(Event::Found(line, value)) => {
                    best = line.first().copied().or(best);
                    finding = (value.and_then(score).unwrap_or_default(), ugi::words(self.position.rules(), &line));
                    self.report(nodes, &finding);
                }
                Ok(Event::Searched(total)) => {
                    nodes = total;
                    if reported.elapsed() >= REPORT_EVERY {
                        reported = Instant::now();
                        self.report(nodes, &finding);
                    }
                }
                Ok(Event::Done(Ok(()))) => is_due |= !self.budget.is_endless,
                Ok(Event::Stop) | Err(RecvTimeoutError::Timeout) => is_due = true,
                Ok(Event::Done(Err(error))) => {
                    complain(&error.into());
                    break;
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        // The protocol asks for a last report just before the move.
        best.inspect(|_| self.report(nodes, &finding))
    }

    fn report(&self, nodes: u64, (score, line): &(String, String)) {
        let elapsed = self.began.elapsed();
        let rate = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
        say(format_args!("info {score}time {} nodes {nodes} nps {rate} pv {line}", elapsed.as_millis()));
    }
}

/// `limits` that also send the nodes searched, on top of `earlier` ones.
fn reporting(limits: &Limits, earlier: u64, outbox: &Sender<Event>) -> Limits {
    let outbox = outbox.clone();
    limits.clone().on_progress(move |progress| drop(outbox.send(Event::Searched(earlier + progress.nodes))))
}

/// `mate` counts the plies to the end, and `cp` hundredths of the game's own score.
fn score(value: Value) -> Option<String> {
    let (sign, bound) = if value.outcome() == Some(Outcome::Loss) { (-1, "upperbound") } else { (1, "lowerbound") };
    let hundredths = match (value.plies(), value.within(), value.score(), value.outcome()) {
        (Some(plies), ..) => return Some(format!("score mate {} ", sign * plies as i32)),
        (_, Some(most), ..) => return Some(format!("score mate {} {bound} ", sign * most as i32)),
        (_, _, Some(score), _) => 100 * score,
        (.., Some(Outcome::Draw)) => 0,
        (.., Some(_)) if value.is_proven() => sign * WON,
        _ => (100.0 * value.estimate()?).round() as i32,
    };
    Some(format!("score cp {hundredths} "))
}
