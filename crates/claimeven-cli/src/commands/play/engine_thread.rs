//! The thread that owns the computer players, so that the keyboard never waits for a search.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use claimeven::coach::{self, Judgement, Rationale, Review};
use claimeven::players::{Agent, Decision, Ending};
use claimeven::{Analysis, Cancel, Engine, Error, Limits, Player, Position, Precision};

use crate::commands::review;

/// The time for a quick first analysis, which is shown while a longer one runs.
const GLANCE: Duration = Duration::from_millis(200);

pub enum EngineTask {
    Choose(Player),
    /// Finds the best move with its turn, and unless `only_best` every other move's value.
    Analyze {
        only_best: bool,
    },
    Review,
    /// Finds why the position is won.
    Explain,
    /// Shows a finished game to the players. This cannot be cancelled.
    Observe(Ending),
    /// Puts the players on each other's sides. This cannot be cancelled.
    Swap,
}

pub enum EngineReply {
    Decided(Decision, Duration),
    Analyzed {
        analysis: Box<Analysis>,
        is_final: bool,
    },
    /// A review, which works backwards, has reached the move with this number.
    Judged(usize),
    Reviewed(Box<Review>),
    Explained(Option<Box<Rationale>>),
    /// A learner has so many new lessons.
    Learned(usize),
}

struct Request {
    task: EngineTask,
    position: Position,
    cancel: Cancel,
}

pub struct EngineThread {
    requests: Option<Sender<Request>>,
    replies: Receiver<(Result<EngineReply, Error>, Cancel)>,
    /// The switch of the search that was last asked for.
    cancel: Cancel,
    thread: Option<JoinHandle<()>>,
}

impl EngineThread {
    pub fn new(engine: Arc<Engine>, agents: [Option<Agent>; 2], time: Duration) -> Result<Self> {
        let ((requests, inbox), (outbox, replies)) = (mpsc::channel::<Request>(), mpsc::channel());
        let mut mind = Thinker { engine, agents, time };
        let thread = thread::Builder::new().stack_size(8 << 20).spawn(move || {
            for request in inbox.iter().filter(|request| !request.cancel.is_cancelled()) {
                // Sending fails once the game has been left, which does no harm.
                let tell = |reply| outbox.send((reply, request.cancel.clone())).unwrap_or_default();
                if let Err(error) = mind.think(&request, |reply| tell(Ok(reply))) {
                    tell(Err(error));
                }
            }
        })?;
        Ok(Self { requests: Some(requests), replies, cancel: Cancel::new(), thread: Some(thread) })
    }

    /// Cancels the search under way, and queues `task`.
    pub fn ask(&mut self, task: EngineTask, position: &Position) {
        self.cancel();
        let cancel = Cancel::new();
        if matches!(task, EngineTask::Choose(_) | EngineTask::Analyze { .. } | EngineTask::Review | EngineTask::Explain)
        {
            self.cancel = cancel.clone();
        }
        if let Some(queue) = &self.requests {
            // If the thread has died, `next` says so.
            let _ = queue.send(Request { task, position: position.clone(), cancel });
        }
    }

    /// Stops the search under way, and discards its results.
    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    /// The next reply, if one comes within `wait`.
    pub fn next(&self, wait: Duration) -> Result<Option<Result<EngineReply, Error>>> {
        loop {
            match self.replies.recv_timeout(wait) {
                Ok((_, cancel)) if cancel.is_cancelled() => {}
                Ok((reply, _)) => return Ok(Some(reply)),
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => bail!("the computer player has stopped"),
            }
        }
    }
}

impl Drop for EngineThread {
    /// Waits for the thread, which may be saving a learner's memory.
    fn drop(&mut self) {
        self.cancel();
        self.requests = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Thinker {
    engine: Arc<Engine>,
    agents: [Option<Agent>; 2],
    time: Duration,
}

impl Thinker {
    fn think(&mut self, Request { task, position, cancel }: &Request, tell: impl Fn(EngineReply)) -> Result<(), Error> {
        let limits = |time| Limits::none().cancel(cancel.clone()).time(time);
        match *task {
            EngineTask::Choose(player) => {
                if let (Some(agent), start) = (&mut self.agents[player.index()], Instant::now()) {
                    tell(EngineReply::Decided(agent.choose(position, &limits(self.time))?, start.elapsed()));
                }
            }
            EngineTask::Analyze { only_best } => {
                let analyze = if only_best { Engine::analyze_best } else { Engine::analyze };
                for time in [GLANCE.min(self.time), self.time] {
                    let analysis = Box::new(analyze(&self.engine, position, Precision::Exact, &limits(time))?);
                    let is_final = time == self.time || analysis.moves.iter().all(|entry| entry.value.is_proven());
                    tell(EngineReply::Analyzed { analysis, is_final });
                    if is_final || cancel.is_cancelled() {
                        break;
                    }
                }
            }
            EngineTask::Review => {
                let judged = |judgement: &Judgement| tell(EngineReply::Judged(judgement.number));
                let found = coach::review(&self.engine, position, &limits(self.time.min(review::TIME)), judged)?;
                tell(EngineReply::Reviewed(Box::new(found)));
            }
            EngineTask::Explain => {
                tell(EngineReply::Explained(coach::why(&self.engine, position, &limits(self.time))?.map(Box::new)))
            }
            EngineTask::Observe(ending) => {
                let mut lessons = 0;
                for (side, agent) in [Player::First, Player::Second].into_iter().zip(&mut self.agents) {
                    lessons += agent.as_mut().map_or(Ok(Vec::new()), |it| it.observe(position, side, ending))?.len();
                }
                tell(EngineReply::Learned(lessons));
            }
            EngineTask::Swap => self.agents.reverse(),
        }
        Ok(())
    }
}
