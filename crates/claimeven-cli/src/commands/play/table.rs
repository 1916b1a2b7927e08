//! A game together with the computer: what a player can ask for, and what the computer does in return.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use claimeven::coach::{Rationale, Review};
use claimeven::players::{Agent, Decision, Ending, Strategy};
use claimeven::{Analysis, Engine, Move, Options};

use super::engine_thread::{EngineReply, EngineTask, EngineThread};
use super::session::{Seat, Session, Setup};
use crate::commands::review::words;
use crate::report::counted;
use crate::report::text::turn_title;

const OVER: &str = "The game is over.";

/// What the computer may use.
pub struct ComputerLimits {
    pub options: Options,
    pub time: Duration,
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub enum Action {
    Play(Move),
    Undo,
    Redo,
    Hint,
    PlayBest,
    Review,
    NewGame,
    Swap,
    Pause,
    Step,
}

/// What a human has asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wish {
    Hint,
    PlayBest,
    Review,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Activity {
    Idle,
    Choosing(Instant),
    Analyzing,
    Explaining,
    /// With so many moves judged.
    Reviewing(usize),
    Observing,
}

pub struct Table {
    pub session: Session,
    /// Something to tell the player, until the next action.
    pub notice: Option<String>,
    /// Whether to analyse every position that the computer is not about to move in.
    pub wants_values: bool,
    /// Whether to explain those positions too.
    pub wants_why: bool,
    engine_thread: EngineThread,
    work: Activity,
    /// The latest analysis of the position, and whether it is the last.
    analysis: Option<(Box<Analysis>, bool)>,
    /// Whether that analysis, or the one under way, leaves out all moves but the best.
    is_only_best: bool,
    review: Option<Box<Review>>,
    why: Option<Option<Box<Rationale>>>,
    wish: Option<Wish>,
    is_paused: bool,
    is_stepping: bool,
}

impl Table {
    pub fn new(setup: Setup, computer: &ComputerLimits) -> Result<Self> {
        let rules = setup.start.rules();
        // Half of the memory is kept for a player that is a textbook algorithm, of which one thinks at a time.
        let (options, spare) = computer.options.clone().split_memory(0.5)?;
        let is_needy = |seat: &Seat| Strategy::parse(rules, &seat.to_string()).is_ok_and(|it| it.has_own_memory());
        let options = if setup.seats.iter().any(is_needy) { options } else { computer.options.clone() };
        let engine = Arc::new(Engine::new(rules, options)?);
        let agent = |side: usize| {
            let Seat::Computer(text) = &setup.seats[side] else { return Ok(None) };
            let seed = computer.seed.wrapping_add(side as u64);
            Strategy::parse(rules, text).map(|strategy| Some(Agent::new(strategy.memory(spare), engine.clone(), seed)))
        };
        Ok(Self {
            engine_thread: EngineThread::new(engine.clone(), [agent(0)?, agent(1)?], computer.time)?,
            session: Session::new(setup),
            notice: None,
            wants_values: false,
            wants_why: false,
            work: Activity::Idle,
            analysis: None,
            is_only_best: false,
            review: None,
            why: None,
            wish: None,
            is_paused: false,
            is_stepping: false,
        })
    }

    /// The value of every move, as far as it is known.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.latest_analysis().filter(|_| !self.is_only_best)
    }

    fn latest_analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref().map(|(analysis, _)| &**analysis)
    }

    /// The review of the game so far, once it is done.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_deref()
    }

    /// `None` until a reason has been looked for. Then why the position is won, if that was found.
    pub fn why(&self) -> Option<Option<&Rationale>> {
        self.why.as_ref().map(Option::as_deref)
    }

    /// How many moves the review under way has judged.
    pub fn judged(&self) -> usize {
        if let Activity::Reviewing(judged) = self.work { judged } else { 0 }
    }

    /// Returns to the game. A review that is not done is given up, but the engine keeps its proofs for another try.
    pub fn stop_review(&mut self) {
        self.wish = None;
        if let Activity::Reviewing(_) = self.work {
            self.engine_thread.cancel();
            self.work = Activity::Idle;
        }
    }

    /// The best move so far, if a hint was asked for.
    pub fn hint(&self) -> Option<Move> {
        self.latest_analysis().filter(|_| self.wish == Some(Wish::Hint))?.best
    }

    /// The hint with its value.
    pub fn advice(&self) -> Option<String> {
        let analysis = self.latest_analysis()?;
        let entry = analysis.moves.iter().find(|entry| Some(entry.played) == self.hint())?;
        let value = words::value_and_chances(self.session.position().rules(), entry.value);
        let (hint, turn) = (format!("Hint: {} {value}.", entry.played), analysis.turn());
        let title = turn_title(analysis.solution.value);
        Some(if turn.len() > 1 { format!("{hint} {title}: {}.", words::moves(turn)) } else { hint })
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused && !self.is_stepping
    }

    pub fn is_analyzing(&self) -> bool {
        self.work == Activity::Analyzing
    }

    /// How long the computer has been choosing its move.
    pub fn thinking_time(&self) -> Option<Duration> {
        if let Activity::Choosing(since) = self.work { Some(since.elapsed()) } else { None }
    }

    /// Whether [`Self::advance`] has something left to do.
    pub fn is_busy(&self) -> bool {
        self.work != Activity::Idle || self.due().is_some()
    }

    /// Why no move can be made by hand now. In a paused game one can, for either computer.
    pub fn may_move(&self) -> Result<(), &'static str> {
        match self.session.mover() {
            None => Err(OVER),
            Some(_) if self.session.is_humans_turn() || self.is_paused() => Ok(()),
            Some(_) => Err("Wait for the computer's move."),
        }
    }

    /// Does what the player asks, or says why not.
    pub fn act(&mut self, action: Action) -> Result<(), String> {
        self.notice = None;
        let refusal = match action {
            Action::Undo => (!self.session.undo()).then_some("There is no move to undo."),
            Action::Redo => (!self.session.redo()).then_some("There is no move to redo."),
            Action::NewGame | Action::Swap => None,
            Action::Review if self.session.position().history().is_empty() => Some("There is no move to review."),
            Action::Review if self.session.mover().is_none() => None,
            _ if self.session.mover().is_none() => Some(OVER),
            Action::Pause | Action::Step => {
                self.session.has_human().then_some("Only a game between two computers can be paused.")
            }
            _ => self.may_move().err(),
        };
        if let Some(refusal) = refusal {
            return Err(refusal.to_owned());
        }
        match action {
            Action::Play(played) => self.play(played, None).map_err(|error| error.to_string())?,
            Action::Undo | Action::Redo => {
                self.is_paused = !self.session.has_human();
                self.forget();
            }
            Action::NewGame => {
                self.session.restart();
                self.is_paused = false;
                self.forget();
            }
            Action::Swap => {
                self.session.swap();
                self.engine_thread.ask(EngineTask::Swap, self.session.position());
                self.is_paused = false;
                self.forget();
            }
            Action::Hint => self.wish = Some(Wish::Hint),
            Action::PlayBest => self.wish = Some(Wish::PlayBest),
            Action::Review => {
                if matches!(self.work, Activity::Analyzing | Activity::Explaining) {
                    self.forget();
                }
                self.wish = Some(Wish::Review);
            }
            Action::Pause => {
                self.is_paused = !self.is_paused();
                self.forget();
            }
            Action::Step if self.is_paused() => {
                self.forget();
                self.is_stepping = true;
            }
            Action::Step => (self.is_paused, self.is_stepping) = (true, true),
        }
        Ok(())
    }

    /// Starts the computer on whatever is due, and handles one result if that comes within `wait`.
    pub fn advance(&mut self, wait: Duration) -> Result<()> {
        if let Some(best) = self.best_to_play() {
            return Ok(self.play(best, None)?);
        }
        if let (Activity::Idle, Some(task)) = (self.work, self.due()) {
            self.work = match task {
                EngineTask::Analyze { only_best } => {
                    self.is_only_best = only_best;
                    Activity::Analyzing
                }
                EngineTask::Review => Activity::Reviewing(0),
                EngineTask::Explain => Activity::Explaining,
                _ => Activity::Choosing(Instant::now()),
            };
            self.engine_thread.ask(task, self.session.position());
        }
        match self.engine_thread.next(wait)? {
            None => {}
            Some(Ok(EngineReply::Decided(Decision::Play(played), time))) => self.play(played, Some(time))?,
            Some(Ok(EngineReply::Decided(..))) => {
                self.session.resign();
                self.moved();
            }
            Some(Ok(EngineReply::Analyzed { analysis, is_final })) => {
                self.analysis = Some((analysis, is_final));
                self.work = if is_final { Activity::Idle } else { Activity::Analyzing };
            }
            Some(Ok(EngineReply::Judged(number))) => {
                self.work = Activity::Reviewing(self.session.position().history().len() + 1 - number);
            }
            Some(Ok(EngineReply::Reviewed(review))) => (self.review, self.work) = (Some(review), Activity::Idle),
            Some(Ok(EngineReply::Explained(why))) => (self.why, self.work) = (Some(why), Activity::Idle),
            Some(Ok(EngineReply::Learned(lessons))) => {
                let notice = || format!("The learner has {}.", counted(lessons as u64, "new lesson"));
                self.notice = (lessons > 0).then(notice);
                self.work = if self.work == Activity::Observing { Activity::Idle } else { self.work };
            }
            Some(Err(error)) => return Err(error.into()),
        }
        Ok(())
    }

    fn best_to_play(&self) -> Option<Move> {
        let (analysis, is_final) = self.analysis.as_ref().filter(|_| self.wish == Some(Wish::PlayBest))?;
        analysis.best.filter(|_| *is_final || analysis.solution.value.is_proven())
    }

    fn due(&self) -> Option<EngineTask> {
        if self.wish == Some(Wish::Review) {
            return self.review.is_none().then_some(EngineTask::Review);
        }
        let mover = self.session.mover()?;
        if !self.session.is_humans_turn() && !self.is_paused() {
            return Some(EngineTask::Choose(mover));
        }
        let lacks_values = self.wants_values && self.analysis().is_none();
        let lacks_move = self.wish == Some(Wish::PlayBest) || (self.wish.is_some() && self.analysis.is_none());
        if lacks_values || lacks_move {
            return Some(EngineTask::Analyze { only_best: !self.wants_values });
        }
        (self.wants_why && self.why.is_none()).then_some(EngineTask::Explain)
    }

    fn play(&mut self, played: Move, time: Option<Duration>) -> Result<(), claimeven::Error> {
        self.session.play(played, time)?;
        self.moved();
        Ok(())
    }

    fn moved(&mut self) {
        self.forget();
        if self.session.mover().is_none() {
            let ending = self.session.resigned().map_or(Ending::Played, Ending::Resigned);
            self.engine_thread.ask(EngineTask::Observe(ending), self.session.position());
            self.work = Activity::Observing;
        }
    }

    /// Drops everything that was thought about the position.
    fn forget(&mut self) {
        self.engine_thread.cancel();
        (self.notice, self.review, self.why) = (None, None, None);
        (self.work, self.analysis, self.wish, self.is_stepping) = (Activity::Idle, None, None, false);
    }
}
