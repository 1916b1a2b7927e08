//! Parallel search by ABDADA (Jean-Christophe Weill, 1996). All threads search the same tree through one transposition
//! table, and a thread defers a move whose node another thread is busy with.
//!
//! The original counts the threads at a node in its table entry. Here each thread publishes the path that it is on
//! instead. A path only steers the other threads, so a stale entry can cost time but never changes a result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bucket::Slot;
use super::table::Place;

/// Near the root, a move that turns out not to be needed wastes much work. So there all threads search the same move,
/// until this many of the node's moves have failed.
const CAUTIOUS_FAILURES: u32 = 3;

/// The nodes that one thread is busy with: a fingerprint for each height. A height is any number that falls on the way
/// down the tree, such as the number of empty cells.
#[repr(align(128))]
pub(super) struct Path([AtomicU64; 128]);

impl Path {
    pub fn new() -> Self {
        Self([const { AtomicU64::new(0) }; 128])
    }

    #[inline(always)]
    fn at(&self, height: i32) -> &AtomicU64 {
        &self.0[height as usize % 128]
    }
}

/// One thread's view of where all the threads are.
pub(crate) struct Abdada<'a, W> {
    paths: &'a [Path],
    own: &'a Path,
    eager_height: i32,
    /// The nodes that this thread is busy with, each with its target, from the root down.
    nodes: Vec<(Place<'a, W>, i32)>,
}

impl<'a, W: Slot> Abdada<'a, W> {
    /// Below `eager_height`, threads take different moves once one move has failed. With more than two threads that
    /// height is raised, since they need more work to share.
    pub(super) fn new(paths: &'a [Path], member: usize, eager_height: i32) -> Self {
        let eager_height = eager_height + 4 * (paths.len().ilog2() as i32 - 1);
        Self { paths, own: &paths[member], eager_height, nodes: Vec::new() }
    }

    #[inline(never)]
    pub fn enter(&mut self, height: i32, place: Place<'a, W>, target: i32) {
        self.own.at(height).store(place.fingerprint(), Relaxed);
        self.nodes.push((place, target));
    }

    #[inline(always)]
    pub fn leave(&mut self, height: i32) {
        self.own.at(height).store(0, Relaxed);
        self.nodes.pop();
    }

    /// Whether to defer the child at `place` until the node's other moves are done, after `failures` of them have failed.
    /// Once some moves have failed, probably all will. Then all have to be searched, and each thread may take its own.
    #[inline(always)]
    fn should_defer(&self, height: i32, place: Place<'_, W>, failures: u32) -> bool {
        let needed = if height < self.eager_height { 1 } else { CAUTIOUS_FAILURES };
        failures >= needed && self.is_busy(height, place.fingerprint())
    }

    #[inline(never)]
    fn is_busy(&self, height: i32, fingerprint: u64) -> bool {
        self.paths.iter().any(|path| path.at(height).load(Relaxed) == fingerprint)
    }

    /// Whether another thread has settled a node that this one is still searching.
    pub fn is_overtaken(&self) -> bool {
        self.nodes.iter().any(|&(place, target)| place.probe::<u64>().answer(target).is_some())
    }
}

/// The moves of one node that are still to be searched, as the bits of a set.
pub(crate) struct Agenda {
    open: u32,
    /// The moves that were left for last, because another thread was busy with them.
    deferred: u32,
    failures: u32,
}

impl Agenda {
    /// `failures` counts the node's moves that are known to fail without a search.
    #[inline(always)]
    pub fn new(moves: u32, failures: u32) -> Self {
        Self { open: moves, deferred: 0, failures }
    }

    /// The moves that [`Self::next`] has not given yet.
    #[inline(always)]
    pub fn remaining(&self) -> u32 {
        self.open | self.deferred
    }

    /// The move to search now, given that those before it have failed. `best` chooses from a set of moves. `child` gives
    /// a move's height and its place, if that is in the shared table.
    #[inline(always)]
    pub fn next<'a, W: Slot>(
        &mut self,
        abdada: Option<&Abdada<'_, W>>,
        best: impl Fn(u32) -> usize,
        child: impl Fn(usize) -> Option<(i32, Place<'a, W>)>,
    ) -> Option<usize> {
        while self.remaining() != 0 {
            let is_last_round = self.open == 0;
            let index = best(if is_last_round { self.deferred } else { self.open });
            (self.open, self.deferred) = (self.open & !(1 << index), self.deferred & !(1 << index));
            if let Some(abdada) = abdada
                && !is_last_round
                && let Some((height, place)) = child(index)
                && abdada.should_defer(height, place, self.failures)
            {
                self.deferred |= 1 << index;
            } else {
                self.failures += 1;
                return Some(index);
            }
        }
        None
    }
}

/// The move with the highest rank among those whose bits are set in `moves`, which is not 0. No rank may be beyond 2^26
/// either way.
#[inline(always)]
pub(crate) fn highest<const N: usize>(ranks: &[i32; N], moves: u32) -> usize {
    let mut top = i32::MIN;
    for (index, &rank) in ranks.iter().enumerate() {
        top = top.max(if moves >> index & 1 == 1 { rank << 5 | index as i32 } else { i32::MIN });
    }
    top as usize % 32
}

/// An interrupted search unwinds without leaving its nodes, so they are freed here.
impl<W> Drop for Abdada<'_, W> {
    fn drop(&mut self) {
        self.own.0.iter().for_each(|node| node.store(0, Relaxed));
    }
}
