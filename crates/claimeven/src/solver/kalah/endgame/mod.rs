//! The endgame database, as in the solution of Kalah by Irving, Donkers and Uiterwijk (2000): what the mover takes in
//! every position of up to some number of seeds, a byte for each.
//!
//! It starts empty and gains a level, one seed more, whenever the searches so far have cost enough to justify it.

mod cache;
mod check;
mod fill;
mod folder;
#[cfg(test)]
mod tests;
mod waves;

use std::io;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI32, AtomicU8, AtomicU64};

use claimeven_core::bits::Word;
use claimeven_core::cause;
use claimeven_core::games::kalah::{Kalah, Landing};

use super::board::Board;
use super::index::{Index, positions};
use crate::limits::{Halt, Meter};
use crate::platform::files::PartFile;
use crate::platform::fs::{self, File};
use crate::platform::memory::{HUGE_PAGE, Pages};
use crate::solver::Resources;
use crate::solver::runtime::Permit;
use cache::{LevelFile, Transfer};
use fill::{Filler, Tile};
use folder::CACHE_LIMIT;
use waves::Waves;

/// A level of fewer positions is computed in a moment, and is not worth a file.
const LEAST_CACHED: usize = 16 << 20;
/// A level of fewer positions is not worth a second thread.
const LEAST_SHARED: usize = 200_000;
/// How many positions of the database each searched node pays for. The eager rate applies until the database covers
/// `EAGER_PERCENT` of the question's seeds, and the steady rate after that.
const EAGER_RATE: u64 = 80;
const STEADY_RATE: u64 = 12;
const EAGER_PERCENT: i32 = 36;

/// How far the next level has come.
enum LevelStage {
    Idle,
    /// Touching each page of its memory. The system is slow to supply them, so this uses threads and heeds limits.
    Touching(Waves<usize>),
    Reading(LevelFile, Transfer<File>),
    Filling(Waves<Tile>),
    /// Saving it. The level is complete by now, and searches use it.
    Writing(LevelFile, Transfer<PartFile>),
}

struct LevelBuilder {
    stage: LevelStage,
    cache: Option<PathBuf>,
    /// False after a failure, so that it is reported once.
    may_write: bool,
}

pub(super) struct Endgame {
    bytes: Pages<AtomicU8>,
    /// For each level that the memory allows, how many positions there are in it and below.
    ends: Vec<usize>,
    /// The seeds in the top level that is complete.
    top: AtomicI32,
    /// The nodes of all searches so far.
    searched: AtomicU64,
    builder: Mutex<LevelBuilder>,
    least_cached: usize,
    /// The most bytes in the cache folder.
    cache_limit: u64,
    notice: fn(&str),
}

impl Endgame {
    /// A database that may grow to `most` seeds and to `limit` bytes.
    pub fn new(game: &Kalah, most: i32, limit: usize, resources: &Resources) -> io::Result<Self> {
        let most = match game.landing {
            // An avalanche depends on both rows, so these levels would cost more to fill than they save.
            Landing::Avalanche => 0,
            _ if game.sweeps => most,
            // A seed is two points here, and a take must still fit its byte.
            _ => most.min(i32::from(u8::MAX) / 2),
        };
        let ends = (0..=most).map(|seeds| positions(game.pits, seeds)).take_while(|&end| end <= limit.max(1) as u128);
        let ends: Vec<_> = ends.map(|end| end as usize).collect();
        if let Some(cache) = &resources.cache {
            folder::trim(cache, CACHE_LIMIT);
        }
        // The small levels, which are all that an easy question needs, do without huge pages.
        let bytes = Pages::new(ends[ends.len() - 1])?;
        bytes.prefer_huge_pages(HUGE_PAGE);
        Ok(Self {
            bytes,
            ends,
            top: 0.into(),
            searched: 0.into(),
            builder: LevelBuilder { stage: LevelStage::Idle, cache: resources.cache.clone(), may_write: true }.into(),
            least_cached: LEAST_CACHED,
            cache_limit: CACHE_LIMIT,
            notice: resources.notice,
        })
    }

    /// The most memory that it will take.
    pub fn capacity(&self) -> usize {
        self.bytes.all().len()
    }

    /// The most seeds that it covers now, and the takes by each position's number.
    pub fn view(&self) -> (i32, &[AtomicU8]) {
        let top = self.top.load(Acquire);
        (top, &self.bytes.all()[..self.ends[top as usize]])
    }

    pub fn credit(&self, nodes: u64) {
        self.searched.fetch_add(nodes, Relaxed);
    }

    /// How many more nodes must be searched before a question with `seeds` earns another level.
    pub fn shortfall(&self, seeds: i32) -> u64 {
        let next = self.top.load(Relaxed) + 1;
        let Some(&end) = self.ends.get(next as usize).filter(|_| next <= seeds) else { return u64::MAX };
        let rate = if 100 * next <= EAGER_PERCENT * seeds { EAGER_RATE } else { STEADY_RATE };
        (end as u64 / rate).saturating_sub(self.searched.load(Relaxed))
    }

    /// Adds the levels that a question with `seeds` has earned, unless another thread is doing so.
    pub fn grow<'s, W: Word, const PITS: usize>(
        &self,
        (board, index): (&Board<W, PITS>, &Index<W, PITS>),
        seeds: i32,
        spare_permit: &dyn Fn() -> Option<Permit<'s>>,
        meter: &Meter<'_>,
    ) -> Result<(), Halt> {
        let Ok(mut builder) = self.builder.try_lock() else { return Ok(()) };
        while self.shortfall(seeds) == 0 || matches!(builder.stage, LevelStage::Writing(..)) {
            meter.check()?;
            self.advance(&mut builder, Filler { board, index, takes: self.bytes.all() }, spare_permit, meter)?;
        }
        Ok(())
    }

    /// Takes the next level one step further.
    fn advance<'s, W: Word, const PITS: usize>(
        &self,
        builder: &mut LevelBuilder,
        filler: Filler<'_, W, PITS>,
        spare_permit: &dyn Fn() -> Option<Permit<'s>>,
        meter: &Meter<'_>,
    ) -> Result<(), Halt> {
        let seeds = self.top.load(Relaxed) as u8 + u8::from(!matches!(builder.stage, LevelStage::Writing(..)));
        let start = self.ends[usize::from(seeds) - 1];
        let level = &self.bytes.all()[start..self.ends[usize::from(seeds)]];
        let permits = || (0..level.len() / LEAST_SHARED).map_while(|_| spare_permit()).collect();
        let filling = || LevelStage::Filling(Waves::new(fill::tiles(filler.index, seeds)));
        let file = || {
            let folder = builder.cache.as_ref().filter(|_| level.len() >= self.least_cached)?;
            Some(LevelFile::new(folder, filler.board.pits(), filler.board.landing, filler.board.sweeps, seeds))
        };
        let rebuild = |file: &LevelFile, cause: io::Error| {
            (self.notice)(&format!(
                "the cached database {} is damaged or unreadable ({cause}): rebuilding it",
                file.path.display()
            ));
            let _ = fs::remove_file(&file.path);
            filling()
        };
        // A level is of use only with all those below it, so it is saved only if they fit in the cache together.
        let may_write = builder.may_write && (start + level.len()) as u64 <= self.cache_limit;
        let mut give_up = |file: &LevelFile, cause: io::Error| {
            (self.notice)(&format!("cannot write {} ({cause}): going on without saving", file.path.display()));
            builder.may_write = false;
            LevelStage::Idle
        };
        builder.stage = match &mut builder.stage {
            LevelStage::Idle => {
                let pages = (start.next_multiple_of(HUGE_PAGE) - start..level.len()).step_by(HUGE_PAGE);
                LevelStage::Touching(Waves::new(pages.map(|page| (0, page)).collect()))
            }
            LevelStage::Touching(pages) => {
                let touch = |&page: &usize| {
                    level[page..].iter().take(HUGE_PAGE).step_by(4096).for_each(|take| take.store(0, Relaxed));
                };
                pages.run(permits(), meter, touch)?;
                match file().map(|file| (file.open(level.len()), file)) {
                    Some((Ok(Some(transfer)), file)) => LevelStage::Reading(file, transfer),
                    Some((Err(cause), file)) => rebuild(&file, cause),
                    _ => filling(),
                }
            }
            LevelStage::Reading(file, transfer) => match transfer.read(level) {
                Ok(false) => return Ok(()),
                Ok(true)
                    if i32::from(transfer.greatest) > filler.board.points(seeds.into())
                        || !check::agrees_with_rules(&filler, seeds) =>
                {
                    let _ = fs::remove_file(&file.path);
                    let error = cause::false_cache(file.path.as_path());
                    builder.stage = LevelStage::Idle;
                    return Err(error.into());
                }
                Ok(true) => {
                    self.top.store(seeds.into(), Release);
                    LevelStage::Idle
                }
                Err(cause) => rebuild(file, cause),
            },
            LevelStage::Filling(tiles) => {
                tiles.run(permits(), meter, |tile| filler.fill(tile))?;
                self.top.store(seeds.into(), Release);
                let create = |file: LevelFile| {
                    let others = self.cache_limit.saturating_sub(file.bytes(level.len()));
                    builder.cache.iter().for_each(|cache| folder::trim(cache, others));
                    (file.create(), file)
                };
                match file().filter(|_| may_write).map(create) {
                    Some((Ok(transfer), file)) => LevelStage::Writing(file, transfer),
                    Some((Err(cause), file)) => give_up(&file, cause),
                    None => LevelStage::Idle,
                }
            }
            LevelStage::Writing(file, transfer) => match transfer.write(level) {
                Ok(false) => return Ok(()),
                Ok(true) => match std::mem::replace(&mut builder.stage, LevelStage::Idle) {
                    LevelStage::Writing(file, transfer) => {
                        transfer.commit().map_or_else(|cause| give_up(&file, cause), |()| LevelStage::Idle)
                    }
                    other => other,
                },
                Err(cause) => give_up(file, cause),
            },
        };
        Ok(())
    }
}
