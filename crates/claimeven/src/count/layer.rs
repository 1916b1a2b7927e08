//! The counts of all boards up to one cell, and the step from there to the next.
//!
//! The rows are divided into *shards*, by the part of their lines that the next cell cannot change. So all rows that
//! lead to the same next row lie in one shard. Each shard is worked on by one thread, fits in its cache, and is freed
//! at once.

use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use foldhash::fast::FixedState;

use super::lines::{Crossing, LineState, Mark};
use super::rows::{RowSum, rows};
use super::turns::Transitions;
use crate::platform::batch::spread;

/// The bytes that a shard should have, unless that would make too many.
const SHARD_BYTES: u64 = 256 << 10;
const MOST_SHARDS: u64 = 2048;

pub(super) struct Layer {
    /// Each has a piece from every thread.
    shards: Vec<Vec<Vec<u8>>>,
    /// For each state of the turns, whether any row has it.
    pub in_use: Vec<bool>,
}

/// One thread's part of the next layer.
struct LayerPart {
    sum: RowSum,
    pieces: Vec<Vec<u8>>,
    in_use: Vec<bool>,
}

/// What [`Layer::advance`] needs to know about the cell that it reads.
pub(super) struct CellRules<'a> {
    pub crossing: Crossing,
    pub transitions: &'a Transitions,
    pub next_crossing: Crossing,
}

impl Layer {
    /// Before any cell.
    pub fn start() -> Self {
        let (mut bytes, mut in_use) = (Vec::new(), vec![false]);
        RowSum::start().write(LineState::default(), &mut bytes, &mut in_use);
        Self { shards: vec![vec![bytes]], in_use }
    }

    pub fn bytes(&self) -> u64 {
        self.pieces().map(|piece| piece.len() as u64).sum()
    }

    /// The sum of all rows.
    pub fn total(&self) -> RowSum {
        let mut sum = RowSum::new(self.in_use.len());
        self.pieces().flat_map(|piece| rows(piece)).for_each(|(_, entries)| sum.add(entries, Some, 0, false));
        sum
    }

    fn pieces(&self) -> impl Iterator<Item = &Vec<u8>> {
        self.shards.iter().flatten()
    }

    /// The layer after `cell`. `watch` sees the bytes in both layers after each shard, and may stop the work.
    pub fn advance<E: Send>(
        self,
        cell: &CellRules<'_>,
        threads: usize,
        mut watch: impl FnMut(u64) -> Result<(), E> + Send,
    ) -> Result<Self, E> {
        let (mut bytes, states) = (self.bytes(), cell.transitions.states.len());
        let count = (2 * bytes / SHARD_BYTES).clamp(1, MOST_SHARDS) as usize;
        let spare = Mutex::new(Vec::new());
        let outputs = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |shard: Vec<Vec<u8>>| {
            let waiting = outputs().pop();
            let fresh =
                || LayerPart { sum: RowSum::new(states), pieces: vec![Vec::new(); count], in_use: vec![false; states] };
            let mut output = waiting.unwrap_or_else(fresh);
            let written = output.take_in(&shard, cell);
            outputs().push(output);
            (written, shard.iter().map(|piece| piece.len() as u64).sum::<u64>())
        };
        let mut watched = Ok(());
        spread(threads, self.shards.into_iter(), work, |(written, freed)| {
            bytes = bytes + written - freed;
            watched = watch(bytes);
            if watched.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        watched?;

        let mut next = Self { shards: vec![Vec::new(); count], in_use: vec![false; states] };
        for output in outputs().drain(..) {
            next.shards.iter_mut().zip(output.pieces).for_each(|(shard, piece)| shard.push(piece));
            next.in_use.iter_mut().zip(output.in_use).for_each(|(all, own)| *all |= own);
        }
        Ok(next)
    }
}

impl LayerPart {
    /// Adds the rows that follow from those of `shard`, and returns their bytes.
    fn take_in(&mut self, shard: &[Vec<u8>], cell: &CellRules<'_>) -> u64 {
        let mut moves = Vec::new();
        for (lines, entries) in shard.iter().flat_map(|piece| rows(piece)) {
            lines.steps(cell.crossing, |step, after| moves.push((after.pack(), step, entries)));
        }
        moves.sort_unstable_by_key(|&([low, high], ..)| u128::from(high) << 64 | u128::from(low));
        let mut written = 0;
        for merging in moves.chunk_by(|one, other| one.0 == other.0) {
            for &(_, step, entries) in merging {
                let next = |state| cell.transitions.after(state, step);
                self.sum.add(entries, next, usize::from(step.content == 0), step.mark == Mark::Further);
            }
            let lines = LineState::unpack(merging[0].0);
            let shard = FixedState::default().hash_one(lines.unaffected(cell.next_crossing)) % self.pieces.len() as u64;
            let piece = &mut self.pieces[shard as usize];
            let before = piece.len();
            self.sum.write(lines, piece, &mut self.in_use);
            written += (piece.len() - before) as u64;
        }
        written
    }
}
