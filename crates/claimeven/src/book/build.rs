//! Builds a book.
//!
//! 1. Solve every position after a fixed number of plies. The positions before them follow from their children.
//! 2. While any of the last ply's positions was very hard, solve its children too, since analysing it needs them all.
//! 3. Keep the positions that were hard. One may have looked easy only because the table held its proof, so each of
//!    the others is first tried again with a table too small for that.
//!
//! All results so far, easy ones included, are saved now and then as a book with each entry's effort. A build that
//! finds such a file goes on from it.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use super::format::{Record, effort};
use super::{Book, game_of, key};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind};
use crate::game::Game;
use crate::games::connect4::{Connect4, Position};
use crate::limits::{Cancel, Limits};
use crate::options::Options;
use crate::proof::{Finding, Job};
use crate::rules::Rules;

/// The most positions in one ply, which bounds the memory that a build takes beside its engine's.
const LARGEST_PLY: usize = 40_000_000;

const SAVE_EVERY: Duration = Duration::from_secs(10);
/// The memory for each thread while hardness is measured.
const MEASURING_BYTES: u64 = 4 << 20;

/// What goes into a book, and how the build survives interruption.
#[derive(Clone, Debug)]
pub struct BuildPlan {
    plies: u32,
    keep_above: u64,
    expand_above: u64,
    known: Option<Book>,
    checkpoint: Option<PathBuf>,
    time: Option<Duration>,
    cancel: Cancel,
}

impl BuildPlan {
    /// Solves every position of up to `plies` moves, and keeps those that take more than 10,000 nodes.
    pub fn new(plies: u32) -> Self {
        Self {
            plies,
            keep_above: 10_000,
            expand_above: u64::MAX,
            known: None,
            checkpoint: None,
            time: None,
            cancel: Cancel::new(),
        }
    }

    /// Keeps the positions that take at least about this many nodes. With 0 it keeps all.
    #[must_use]
    pub fn keep_above(self, nodes: u64) -> Self {
        Self { keep_above: nodes, ..self }
    }

    /// Goes on past the last ply wherever a position takes at least about this many nodes.
    #[must_use]
    pub fn expand_above(self, nodes: u64) -> Self {
        Self { expand_above: nodes, ..self }
    }

    /// Starts from the entries of another book, and keeps them all.
    #[must_use]
    pub fn starting_from(self, book: Book) -> Self {
        Self { known: Some(book), ..self }
    }

    /// Saves the work so far in this file, and goes on from it if it exists. It serves any plan for the same rules.
    #[must_use]
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Saves the checkpoint and stops after this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Saves the checkpoint and stops when `cancel` is switched.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }
}

/// How far a build has come with one ply.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuildProgress {
    /// The number of moves in the positions being solved.
    pub ply: u32,
    /// How many of them this run has solved.
    pub done: u64,
    /// How many it has to solve.
    pub total: u64,
}

struct Builder<'a> {
    engine: Engine,
    game: &'a Connect4,
    plan: &'a BuildPlan,
    options: Options,
    records: HashMap<u128, Record>,
    /// On the engine's clock.
    start: Duration,
    /// Where the positions are solved, if not on `engine`, and how many go there at once.
    elsewhere: Option<(Workers<'a>, usize)>,
}

type Workers<'a> = &'a mut (dyn FnMut(&[Job]) -> Option<Vec<Finding>> + Send + Sync);

impl Book {
    /// Builds a book on all of the engine's threads, using no stored answer but those that `plan` names.
    pub fn build(
        rules: &Rules,
        options: Options,
        plan: &BuildPlan,
        progress: impl FnMut(BuildProgress) + Send,
    ) -> Result<Self, Error> {
        Self::build_with(rules, options, plan, None, progress)
    }

    /// [`Self::build`], with the positions solved elsewhere. `workers` gets up to `batch` jobs at a time, and returns
    /// what [`Engine::work`] found for each on an engine with no book, or `None` to stop the build. Only the last look
    /// at the easy positions runs here.
    pub fn build_elsewhere(
        rules: &Rules,
        options: Options,
        plan: &BuildPlan,
        batch: usize,
        mut workers: impl FnMut(&[Job]) -> Option<Vec<Finding>> + Send + Sync,
        progress: impl FnMut(BuildProgress) + Send,
    ) -> Result<Self, Error> {
        Self::build_with(rules, options, plan, Some((&mut workers, batch.max(1))), progress)
    }

    fn build_with<'a>(
        rules: &'a Rules,
        options: Options,
        plan: &'a BuildPlan,
        elsewhere: Option<(Workers<'a>, usize)>,
        mut progress: impl FnMut(BuildProgress) + Send,
    ) -> Result<Self, Error> {
        if plan.plies > key::MAX_PLIES {
            return Err(Error::options(format!("too many plies: a book holds up to {}", key::MAX_PLIES)));
        }
        let (game, engine) = (game_of(rules)?, Engine::new(rules, options.clone().no_book())?);
        let (start, records) = (engine.now(), HashMap::new());
        let mut builder = Builder { start, engine, game, plan, options: options.clone(), records, elsewhere };
        let known = plan.known.clone().map(|book| book.checked_for(rules)).transpose()?;
        builder.records.extend(known.iter().flat_map(|book| book.file.records()));
        if let Some(path) = plan.checkpoint.as_ref().filter(|path| path.exists()) {
            let saved = Self::open(path)?.checked_for(rules)?;
            if !saved.file.has_effort {
                return Err(Error::io(format!("{}: this is a finished book, not a checkpoint", path.display())));
            }
            builder.records.extend(saved.file.records());
        }
        // A checkpoint that cannot be written should fail now, not after hours.
        save(&builder.engine, plan, &builder.records)?;

        let mut levels = vec![Vec::from_iter(key::encode(builder.game, builder.game.start()))];
        for _ in 0..plan.plies {
            levels.push(builder.children(&levels[levels.len() - 1])?);
        }
        let mut level = levels.pop().unwrap_or_default();
        builder.solve(&level, &mut progress)?;
        for parents in levels.iter().rev() {
            builder.derive(parents);
        }
        while plan.expand_above != u64::MAX && !level.is_empty() {
            level.retain(|key| builder.records[key].effort >= Some(effort(plan.expand_above)));
            level = builder.children(&level)?;
            builder.solve(&level, &mut progress)?;
        }

        let is_imported =
            |key| known.as_ref().is_some_and(|book| !book.file.has_effort && book.file.find(key).is_some());
        let is_kept = |key, record: Record| {
            plan.keep_above == 0 || record.effort >= Some(effort(plan.keep_above)) || is_imported(key)
        };
        let mut doubtful: Vec<_> =
            builder.records.iter().filter(|&(&key, &record)| !is_kept(key, record)).map(|(&key, _)| key).collect();
        doubtful.sort_unstable();
        let memory = MEASURING_BYTES * (builder.engine.threads() as u64 + 1);
        builder.engine = Engine::new(rules, options.no_book().memory(memory))?;
        builder.elsewhere = None;
        for level in doubtful.chunk_by(|&one, &other| key::plies(game, one) == key::plies(game, other)) {
            builder.search(level.to_vec(), plan.keep_above, &mut progress)?;
        }
        Self::of(rules, builder.records.into_iter().filter(|&(key, record)| is_kept(key, record)).collect(), false)
    }
}

fn save(engine: &Engine, plan: &BuildPlan, records: &HashMap<u128, Record>) -> Result<(), Error> {
    let Some(path) = &plan.checkpoint else { return Ok(()) };
    Book::of(engine.rules(), records.iter().map(|(&key, &record)| (key, record)).collect(), true)?.save(path)
}

impl Builder<'_> {
    fn after(&self, key: u128) -> impl Iterator<Item = Position> {
        let game = self.game;
        key::decode(game, key)
            .into_iter()
            .flat_map(move |parent| game.moves(parent).map(move |column| game.play(parent, column)))
    }

    /// The keys of the unfinished positions one move on, in order.
    fn children(&self, parents: &[u128]) -> Result<Vec<u128>, Error> {
        let mut keys = Vec::new();
        for (index, &parent) in parents.iter().enumerate() {
            keys.extend(
                self.after(parent)
                    .filter(|&child| !self.game.is_over(child))
                    .filter_map(|child| key::encode(self.game, child)),
            );
            if keys.len() > 2 * LARGEST_PLY || index + 1 == parents.len() {
                keys.sort_unstable();
                keys.dedup();
                if keys.len() > LARGEST_PLY {
                    let ply = key::plies(self.game, parent) + 1;
                    return Err(Error::options(format!(
                        "too many positions after {ply} moves: the limit is {LARGEST_PLY}"
                    )));
                }
            }
            if index % 4096 == 0 {
                self.limits()?;
            }
        }
        Ok(keys)
    }

    /// The limits for a position that starts now.
    fn limits(&self) -> Result<Limits, Error> {
        let limits = Limits::none().cancel(self.plan.cancel.clone());
        let left = self.plan.time.map(|time| time.saturating_sub(self.engine.now() - self.start));
        if self.plan.cancel.is_cancelled() || left == Some(Duration::ZERO) {
            return Err(stopped());
        }
        Ok(left.into_iter().fold(limits, Limits::time))
    }

    /// Solves the positions of one ply that are not known yet.
    fn solve(&mut self, level: &[u128], progress: &mut (impl FnMut(BuildProgress) + Send)) -> Result<(), Error> {
        // An imported entry has no effort, so whether to go on past it takes a search to find out.
        let expands = self.plan.expand_above != u64::MAX;
        let is_due = |key: &u128| self.records.get(key).is_none_or(|record| expands && record.effort.is_none());
        let due: Vec<_> = level.iter().copied().filter(is_due).collect();
        let Some(ply) = due.first().map(|&key| key::plies(self.game, key)) else { return Ok(()) };
        // The scores of the ply before, where they are known, give each search a floor.
        let records = self.records.iter().map(|(&key, &record)| (key, record));
        let parents: Vec<_> = records.filter(|&(key, _)| key::plies(self.game, key) + 1 == ply).collect();
        if !parents.is_empty() {
            let rules = self.engine.rules();
            self.engine = Engine::new(rules, self.options.clone().book(Book::of(rules, parents, false)?))?;
        }
        self.search(due, self.plan.expand_above, progress)
    }

    /// Searches positions of one ply: an unknown one to the end, and a known one for up to `budget` nodes, to see how
    /// hard it is.
    fn search(
        &mut self,
        keys: Vec<u128>,
        budget: u64,
        progress: &mut (impl FnMut(BuildProgress) + Send),
    ) -> Result<(), Error> {
        let due: Vec<_> = keys.into_iter().map(|key| (key, self.records.get(&key).copied())).collect();
        let Some(&(first, _)) = due.first() else { return Ok(()) };
        let mut report = BuildProgress { ply: key::plies(self.game, first), done: 0, total: due.len() as u64 };
        progress(report);

        let (mut records, mut elsewhere) = (std::mem::take(&mut self.records), self.elsewhere.take());
        let mut next_save = self.engine.now() + SAVE_EVERY;
        let mut keep = |(key, known): (u128, Option<Record>), Finding { raw, nodes }| {
            let score =
                raw.exact().map(|score| score as i8).or(known.map(|record| record.score).filter(|_| nodes >= budget));
            let effort = Some(effort(nodes)).max(known.and_then(|record| record.effort));
            records.insert(key, Record { score: score.ok_or_else(stopped)?, effort });
            report.done += 1;
            progress(report);
            let now = self.engine.now();
            if now >= next_save {
                save(&self.engine, self.plan, &records)?;
                // However large the file grows, saving takes no more than a hundredth of the time.
                next_save = now + SAVE_EVERY.max((self.engine.now() - now) * 100);
            }
            Ok(())
        };
        let job = |&(key, known): &(u128, Option<Record>)| self.job(key, known.map(|_| budget));
        let mut outcome = Ok(());
        if let Some((workers, batch)) = &mut elsewhere {
            outcome = due.chunks(*batch).try_for_each(|due| {
                self.limits()?;
                let findings = workers(&due.iter().map(job).collect::<Result<Vec<_>, _>>()?);
                let findings = findings.filter(|findings| findings.len() == due.len()).ok_or_else(stopped)?;
                due.iter().zip(findings).try_for_each(|(&entry, finding)| keep(entry, finding))
            });
        } else {
            let work = |entry| Ok((entry, self.engine.work(&job(&entry)?, &self.limits()?)?));
            self.engine.spread(due, work, |found: Result<_, Error>| {
                outcome = found.and_then(|(entry, finding)| keep(entry, finding));
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        (self.records, self.elsewhere) = (records, elsewhere);
        save(&self.engine, self.plan, &self.records).and(outcome)
    }

    fn job(&self, key: u128, nodes: Option<u64>) -> Result<Job, Error> {
        let position = key::position(self.engine.rules(), self.game, key);
        Ok(Job::new(&position.ok_or_else(|| Error::io("the book is damaged: an entry is no position"))?, None, nodes))
    }

    /// Scores the positions of one ply from their children.
    fn derive(&mut self, parents: &[u128]) {
        for &parent in parents {
            let score = |child| {
                if self.game.is_over(child) {
                    return Some(self.game.final_score(child) as i8);
                }
                Some(self.records.get(&key::encode(self.game, child)?)?.score)
            };
            if let Some(least) = self.after(parent).filter_map(score).min() {
                self.records.entry(parent).or_insert(Record { score: -least, effort: None });
            }
        }
    }
}

fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "stopped before the book was complete")
}
