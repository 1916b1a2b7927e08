//! All that a journal holds, read without opening it for more.

use std::path::Path;

use claimeven_core::{Bounds, Error, Position, Precision, cause};

use super::Proof;
use super::journal::{self, JournalRecord};
use super::memory::MemorySplit;
use crate::engine::{Engine, Options};
use crate::limits::Limits;

/// What a position takes in the graph of a proof, with its questions and its job but without its history of moves.
const BYTES_A_NODE: usize = 600;

pub(crate) struct Journaled {
    /// It has no book, and the memory that the graph leaves.
    pub(super) engine: Engine,
    pub(super) proof: Proof,
    /// Each job that proved something, with its line.
    pub(super) jobs: Vec<(u64, JournalRecord)>,
    /// The lines that cannot be read.
    pub(super) damaged: u64,
}

impl Journaled {
    /// Fails if the jobs contradict each other, or would not fit in the memory of `options`.
    pub fn read(path: &Path, options: Options, limits: &Limits) -> Result<Self, Error> {
        let placed = |error| cause::in_file(path, error);
        let options = memory_beside(path, options, limits).map_err(placed)?;
        let (position, reader) = journal::read_header(path).map_err(placed)?;
        let engine = Engine::new(position.rules(), options)?;
        let mut proof = Proof::new(&engine, &position, Precision::Exact)?;
        let (mut jobs, mut damaged) = (Vec::new(), 0);
        let take_in = |line, record: Option<JournalRecord>| {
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
        Ok(Self { engine, proof, jobs, damaged })
    }

    pub fn root(&self) -> &Position {
        &self.proof.root
    }

    /// Each position of which more is proven than the rules show, with those bounds. They leave out banked points.
    pub fn findings(&self) -> impl Iterator<Item = (&Position, Bounds)> {
        self.proof.graph.nodes().iter().filter_map(|node| {
            let known = self.engine.backend().known(node.position.state().position);
            let found = node.bounds.beyond(known);
            (found != Bounds::UNKNOWN).then_some((&node.position, found))
        })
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
        if let Some(JournalRecord { position, threshold, bounds, .. }) = record {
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
