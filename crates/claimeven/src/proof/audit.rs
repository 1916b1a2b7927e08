//! Checks a journal against itself and against the solver.

use std::path::Path;

use claimeven_core::{Bounds, Error, Position, Precision, cause};
use rand::SeedableRng;
use rand::seq::index;
use rand_chacha::ChaCha8Rng;

use super::Proof;
use super::journal::{self, Record};
use super::memory::MemorySplit;
use crate::engine::{Engine, Options};
use crate::limits::Limits;

/// What a position takes in the graph of a proof, with its questions and its job but without its history of moves.
const BYTES_A_NODE: usize = 600;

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
        let placed = |error| cause::in_file(path.as_ref(), error);
        let options = memory_beside(path.as_ref(), options, limits).map_err(placed)?;
        let (position, reader) = journal::read_header(path.as_ref()).map_err(placed)?;
        let engine = Engine::new(position.rules(), options)?;
        let mut proof = Proof::new(&engine, &position, Precision::Exact)?;
        let (mut jobs, mut damaged) = (Vec::new(), 0);
        let take_in = |line, record: Option<Record>| {
            check_cancelled(limits)?;
            damaged += u64::from(record.is_none());
            let Some(record) = record else { return Ok(()) };
            proof.take_in(&engine, &record, line)?;
            proof.tasks.link(&mut proof.graph, &engine);
            let state = record.position.state();
            let known = engine.backend().known(state.position).plus(state.lead());
            jobs.extend((known.and(record.bounds) != known).then_some((line, record)));
            Ok(())
        };
        journal::read_records(reader, &position, take_in).map_err(placed)?;
        proof.check().map_err(placed)?;

        let mut audit = Self {
            position,
            bounds: proof.bounds(),
            jobs: jobs.len() as u64,
            resolved: 0,
            stopped: 0,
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
        audit.stopped = chosen.len() as u64 - audit.resolved;
        Ok(audit)
    }
}

fn check_cancelled(limits: &Limits) -> Result<(), Error> {
    if limits.is_cancelled() { Err(cause::audit_stopped()) } else { Ok(()) }
}

/// Options with no book, less the memory that the graph of the journal at `path` will take. Fails if that is too much.
fn memory_beside(path: &Path, options: Options, limits: &Limits) -> Result<Options, Error> {
    let (root, reader) = journal::read_header(path)?;
    let (mut lines, mut bytes) = (0, 0);
    journal::read_records(reader, &root, |line, record| {
        lines = line;
        if let Some(Record { position, threshold, bounds, .. }) = record {
            // A job that was split brings the position after each of its moves into the graph.
            let children = if bounds.settles(threshold).is_none() { position.legal_moves().len() } else { 0 };
            bytes += ((1 + children) * (BYTES_A_NODE + 2 * size_of_val(position.history()))) as u64;
        }
        check_cancelled(limits)
    })?;
    let memory = MemorySplit::new(&options)?;
    memory.check(bytes, || cause::large_journal(lines))?;
    Ok(memory.engine_options(bytes, u64::MAX))
}
