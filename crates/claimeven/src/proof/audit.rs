//! Checks a journal against itself and against the solver.

use std::path::Path;

use claimeven_core::{Bounds, Error, Position};
use rand::SeedableRng;
use rand::seq::index;
use rand_chacha::ChaCha8Rng;

use super::journal::JournalRecord;
use super::{Bookmark, Journaled};
use crate::book::about;
use crate::engine::Options;
use crate::limits::Limits;
use crate::platform::fs;
use crate::solver::Role;

/// What [`Audit::of`] did and found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The position that the journal is about.
    pub position: Position,
    /// What follows for its score from all the jobs, if they are right.
    pub bounds: Bounds,
    /// The jobs that proved something. Those that were split are not counted unless they did.
    pub jobs: u64,
    /// Those that were searched afresh, to the end.
    pub resolved: u64,
    /// Those that were to be searched afresh, but that a limit stopped first.
    pub stopped: u64,
    /// The lines that cannot be read, on which nothing rests.
    pub damaged: u64,
    /// One message for each job that is wrong. A sound journal has none.
    pub faults: Vec<String>,
}

impl Audit {
    /// Checks that the jobs of the journal at `path` agree with each other, and searches `sample` of them afresh,
    /// chosen by `seed`, with no book. `limits` apply to each of those, and `progress` hears how many are done, of how
    /// many. The file is only read. One that would not fit in the memory of `options` is refused.
    pub fn of(
        path: impl AsRef<Path>,
        options: Options,
        sample: usize,
        seed: u64,
        limits: &Limits,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Self, Error> {
        let journaled = Journaled::read(path.as_ref(), options, limits)?;
        let jobs = journaled.jobs.len();
        let mut chosen = index::sample(&mut ChaCha8Rng::seed_from_u64(seed), jobs, sample.min(jobs)).into_vec();
        // In the journal's order, the table is as warm as it was for the jobs themselves.
        chosen.sort_unstable();
        let mut audit = Self::begin(&journaled);
        for (done, &index) in chosen.iter().enumerate().take_while(|_| !limits.is_cancelled()) {
            progress(done, chosen.len());
            audit.search(&journaled, index, limits)?;
        }
        audit.stopped = chosen.len() as u64 - audit.resolved;
        Ok(audit)
    }

    /// [`Self::of`] with every job searched afresh. It notes how far it has come in `checkpoint`, goes on from there,
    /// and removes that file at the end.
    pub fn of_all(
        path: impl AsRef<Path>,
        options: Options,
        checkpoint: Option<&Path>,
        limits: &Limits,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Self, Error> {
        let (path, clock) = (path.as_ref(), options.clock);
        let journaled = Journaled::read(path, options, limits)?;
        let bytes = fs::read(path).map_err(|error| about(path, &error))?;
        let mut bookmark = Bookmark::open(checkpoint, crc32fast::hash(&bytes), clock)?;
        let has_passed = bookmark.has_passed();
        let mut audit = Self::begin(&journaled);
        for (index, &(line, _)) in journaled.jobs.iter().enumerate().take_while(|_| !limits.is_cancelled()) {
            progress(index, journaled.jobs.len());
            if has_passed(line.into()) {
                audit.resolved += 1;
                continue;
            }
            audit.search(&journaled, index, limits)?;
            if audit.faults.is_empty() && audit.resolved == index as u64 + 1 {
                bookmark.advance(line.into())?;
            }
        }
        audit.stopped = audit.jobs - audit.resolved;
        bookmark.close(audit.stopped == 0).map(|()| audit)
    }

    fn begin(journaled: &Journaled) -> Self {
        Self {
            position: journaled.root().clone(),
            bounds: journaled.proof.bounds(),
            jobs: journaled.jobs.len() as u64,
            resolved: 0,
            stopped: 0,
            damaged: journaled.damaged,
            faults: Vec::new(),
        }
    }

    /// Searches one job afresh.
    fn search(
        &mut self,
        Journaled { engine, jobs, .. }: &Journaled,
        index: usize,
        limits: &Limits,
    ) -> Result<(), Error> {
        let (line, JournalRecord { position, bounds, .. }) = &jobs[index];
        let meter = engine.begin(position, limits)?;
        let reaches = |threshold| {
            let found = engine.backend().test(position.state(), threshold, Role::Question, &meter)?;
            Ok::<_, Error>(found.settles(threshold))
        };
        let answers = [reaches(bounds.lower)?, reaches(bounds.upper + 1)?.map(|reaches| !reaches)];
        if answers.contains(&Some(false)) {
            self.faults
                .push(format!("line {line}: the score of {position} is not {} to {}", bounds.lower, bounds.upper));
        }
        self.resolved += u64::from(answers.contains(&Some(false)) || !answers.contains(&None));
        Ok(())
    }
}
