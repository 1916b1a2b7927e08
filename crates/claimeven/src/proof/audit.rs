//! Checks a journal against itself and against the solver.

use std::path::Path;

use claimeven_core::{Bounds, Error, Position, Precision, cause};
use rand::SeedableRng;
use rand::seq::index;
use rand_chacha::ChaCha8Rng;

use super::Proof;
use super::journal::{self, Record};
use crate::engine::{Engine, Options};
use crate::limits::Limits;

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
    /// The lines that cannot be read, on which nothing rests.
    pub damaged: u64,
    /// One message for each job that is wrong. A sound journal has none.
    pub faults: Vec<String>,
}

impl Audit {
    /// Checks that the jobs of the journal at `path` agree with each other, and searches `sample` of them afresh,
    /// chosen by `seed`, with no book. `limits` apply to each of those, and `progress` hears how many are done, of how
    /// many. The file is only read.
    pub fn of(
        path: impl AsRef<Path>,
        options: Options,
        sample: usize,
        seed: u64,
        limits: &Limits,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Self, Error> {
        let placed = |error| cause::in_file(path.as_ref(), error);
        let (position, reader) = journal::read_header(path.as_ref()).map_err(placed)?;
        let engine = Engine::new(position.rules(), options.no_book())?;
        let mut proof = Proof::new(&engine, &position, Precision::Exact)?;
        let (mut jobs, mut damaged) = (Vec::new(), 0);
        let take_in = |line, record: Option<Record>| {
            damaged += u64::from(record.is_none());
            let Some(record) = record else { return Ok(()) };
            proof.take_in(&engine, &record, line)?;
            let state = record.position.state();
            let known = engine.backend().known(state.position).plus(state.lead());
            jobs.extend((known.and(record.bounds) != known).then_some((line, record)));
            Ok(())
        };
        journal::read_records(reader, &position, take_in).map_err(placed)?;
        proof.tasks.link(&mut proof.graph, &engine);
        proof.check().map_err(placed)?;

        let mut audit = Self {
            position,
            bounds: proof.bounds(),
            jobs: jobs.len() as u64,
            resolved: 0,
            damaged,
            faults: Vec::new(),
        };
        // In the journal's order, the table is as warm as it was for the jobs themselves.
        let mut chosen =
            index::sample(&mut ChaCha8Rng::seed_from_u64(seed), jobs.len(), sample.min(jobs.len())).into_vec();
        chosen.sort_unstable();
        for (done, &index) in chosen.iter().enumerate().take_while(|_| !limits.is_cancelled()) {
            progress(done, chosen.len());
            let (line, Record { position, bounds, .. }) = &jobs[index];
            let meter = engine.begin(position, limits)?;
            let reaches = |threshold| engine.backend().test(position.state(), threshold, &meter).settles(threshold);
            let answers = meter.finish([reaches(bounds.lower), reaches(bounds.upper + 1).map(|reaches| !reaches)])?;
            if answers.contains(&Some(false)) {
                audit
                    .faults
                    .push(format!("line {line}: the score of {position} is not {} to {}", bounds.lower, bounds.upper));
            }
            audit.resolved += u64::from(answers.contains(&Some(false)) || !answers.contains(&None));
        }
        Ok(audit)
    }
}
