//! Retrograde analysis (Ströhlein, 1970; Thompson, 1986): the exact value of every arrangement of a small board, a byte
//! each.
//!
//! A column's code is its discs, 1 for the mover's, with one more bit on top. A position's index has those codes, less
//! 1, as its digits. The first pass marks what ends within two plies, and counts the other positions' safe moves. Each
//! later pass takes back one move from every position decided at one distance: before a loss the mover wins, and before
//! a win he has a safe move less. With none left he loses. When a pass finds nothing, all the rest is drawn.
//!
//! A pass is cut into chunks that any thread may take, and each is finished once begun. So a limit loses no work, and
//! the next question goes on from there. A distance is exact from the moment that it is written.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use claimeven_core::games::connect4::{Position, SENTINELS, Size};
use claimeven_core::games::popout::{HORIZON, MAX_COLUMNS};
use portable_atomic::AtomicU64;

use super::board::{Board, Singles};
use crate::limits::{Meter, Stopped};
use crate::platform::memory::Pages;
use crate::platform::threads;
use crate::solver::runtime::{Bucket, Permit, Slot};

/// A byte below this counts safe moves. From here on it is this plus the plies to the end: odd if the mover wins.
const DECIDED: u8 = 2 * MAX_COLUMNS as u8 + 2;
const MOST_PLIES: u8 = u8::MAX - DECIDED;
/// The positions in a chunk, which takes about a millisecond at most.
const CHUNK: usize = 1 << 14;

/// The phases of the analysis, in the order in which it goes through them.
const FRESH: u32 = 0;
const BEGUN: u32 = 1;
/// Distances have outgrown the byte, so an undecided position may be anything.
const OVERFLOWED: u32 = 2;
const COMPLETE: u32 = 3;

#[derive(Default)]
struct Pass {
    /// The distance that it takes moves back from, or 0 in the first pass.
    plies: u8,
    /// The first position that no thread has taken.
    next: usize,
    /// How many chunks are being worked on.
    busy: usize,
    has_found: bool,
}

pub(super) struct Retrograde {
    board: Board<u64, SENTINELS>,
    /// How many codes a column has.
    base: usize,
    positions: usize,
    memory: Pages<Bucket>,
    pass: Mutex<Pass>,
    phase: AtomicU32,
    pub most_plies: u8,
}

impl Retrograde {
    /// An analysis that has not begun, if one fits in `bytes`. It takes no memory until then.
    pub fn new(size: Size, bytes: usize) -> Option<Self> {
        let base = 1_usize.checked_shl(size.rows + 1)? - 1;
        let positions = base.checked_pow(size.columns).filter(|&positions| positions < bytes && size.fits_64_bits())?;
        Some(Self {
            board: Board::new(size),
            base,
            positions,
            memory: Pages::new(positions.div_ceil(size_of::<Bucket>())).ok()?,
            pass: Mutex::default(),
            phase: FRESH.into(),
            most_plies: MOST_PLIES,
        })
    }

    /// The number of positions, which is also the bytes that the analysis takes.
    pub fn positions(&self) -> usize {
        self.positions
    }

    pub fn has_begun(&self) -> bool {
        self.phase.load(Ordering::Acquire) != FRESH
    }

    /// The mover's score, if it is known by now.
    pub fn score(&self, discs: Position) -> Option<i32> {
        let phase = Some(self.phase.load(Ordering::Acquire)).filter(|&phase| phase != FRESH)?;
        let (size, codes) =
            (self.board.geometry.size, (discs.mine as u64) | (discs.occupied as u64 + self.board.geometry.bottom));
        let digit = |column| (codes >> (column * (size.rows + 1))) as usize & self.base;
        let (word, shift) =
            self.slot((0..size.columns).rev().fold(0, |index, column| index * self.base + digit(column) - 1));
        match ((u64::read::<u64>(word) >> shift) as u8).checked_sub(DECIDED).map(i32::from) {
            Some(plies) => Some(if plies % 2 == 1 { HORIZON - plies } else { plies - HORIZON }),
            None => (phase == COMPLETE).then_some(0),
        }
    }

    /// Works on every free thread until the score of `discs` is known, or never can be.
    pub fn solve<'a>(
        &self,
        discs: Position,
        spare_permit: impl Fn() -> Option<Permit<'a>>,
        meter: &Meter<'_>,
    ) -> Result<Option<i32>, Stopped> {
        self.phase.fetch_max(BEGUN, Ordering::AcqRel);
        let is_wanted = || self.phase.load(Ordering::Acquire) == BEGUN && self.score(discs).is_none();
        let help = |_permit: Permit<'_>| {
            while is_wanted() && meter.check().is_ok() {
                self.advance(meter);
            }
        };
        threads::with_helpers(|helpers| {
            while is_wanted() {
                meter.check()?;
                if let Some(permit) = (self.positions > 16 * CHUNK).then(&spare_permit).flatten() {
                    helpers.start(move || help(permit));
                }
                self.advance(meter);
            }
            Ok(self.score(discs))
        })
    }

    /// Does one chunk, or waits a moment for other threads to end the pass.
    fn advance(&self, meter: &Meter<'_>) {
        let lock = || self.pass.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pass = lock();
        let (plies, chunk) = (pass.plies, pass.next..self.positions.min(pass.next + CHUNK));
        if chunk.is_empty() {
            drop(pass);
            return threads::pause();
        }
        (pass.next, pass.busy) = (chunk.end, pass.busy + 1);
        drop(pass);

        let found = if plies == 0 { self.survey(chunk) } else { self.retract_all(chunk, plies) };
        meter.count(found);

        let mut pass = lock();
        (pass.busy, pass.has_found) = (pass.busy - 1, pass.has_found || found > 0);
        if pass.busy == 0 && pass.next == self.positions {
            let plies = (plies + 1).max(2);
            if pass.has_found && plies < self.most_plies {
                *pass = Pass { plies, ..Pass::default() };
            } else {
                self.phase.store(if pass.has_found { OVERFLOWED } else { COMPLETE }, Ordering::Release);
            }
        }
    }

    /// The word that holds a position's byte, and the byte's place in it.
    #[inline(always)]
    fn slot(&self, index: usize) -> (&AtomicU64, usize) {
        (&u64::slots(&self.memory.all()[index / 64])[index / 8 % 8], index % 8 * 8)
    }

    /// The code of each column, from the left.
    #[inline(always)]
    fn codes(&self, mut index: usize) -> impl Iterator<Item = usize> {
        (0..self.board.geometry.size.columns).map(move |_| {
            let code = index % self.base + 1;
            index /= self.base;
            code
        })
    }

    /// Writes the first bytes of a chunk, and returns how many.
    fn survey(&self, chunk: Range<usize>) -> u64 {
        let (stride, mut bytes) = (self.board.geometry.stride(), 0);
        let column = |code: usize| (code as u64 ^ 1 << code.ilog2(), (1_u64 << code.ilog2()) - 1);
        let (mut first, mut mine, mut occupied) = (self.base, 0, 0);
        for index in chunk.clone() {
            // Only the first column changes, until it has been through all its codes.
            first += 1;
            if first > self.base {
                (first, mine, occupied) = (index % self.base + 1, 0, 0);
                for (place, (own, all)) in (0..).zip(self.codes(index).map(column)).skip(1) {
                    (mine, occupied) = (mine | own << (place * stride), occupied | all << (place * stride));
                }
            }
            let (own, all) = column(first);
            bytes |= u64::from(self.first_byte(mine | own, occupied | all)) << (index % 8 * 8);
            if index % 8 == 7 || index + 1 == chunk.end {
                u64::write::<u64>(self.slot(index).0, std::mem::take(&mut bytes));
            }
        }
        chunk.len() as u64
    }

    #[inline(always)]
    fn first_byte(&self, mine: u64, occupied: u64) -> u8 {
        let board = &self.board;
        if board.geometry.lines(mine) | board.geometry.lines(mine ^ occupied) != 0 {
            return DECIDED;
        }
        let node = board.node(mine, occupied);
        if board.wins_at_once(&node) {
            return DECIDED + 1;
        }
        // A claim of a draw is a move that nothing takes back, so a full board is never lost.
        let pops = Singles(board.pops(&node)).filter(|&disc| board.safe_pop(&node, disc).is_some()).count();
        match board.safe_drops(&node).count_ones() as u8 + pops as u8 + u8::from(board.is_full(&node)) {
            0 => DECIDED + 2,
            moves => moves,
        }
    }

    /// Takes moves back from the positions of a chunk that are `plies` from the end, and returns how many there are.
    fn retract_all(&self, chunk: Range<usize>, plies: u8) -> u64 {
        const ONES: u64 = u64::MAX / 255;
        let (wanted, mut found) = (u64::from(DECIDED + plies) * ONES, 0);
        let buckets = &self.memory.all()[chunk.start / 64..chunk.end.div_ceil(64)];
        for (word, slot) in buckets.iter().flat_map(u64::slots).enumerate() {
            let differences = u64::read::<u64>(slot) ^ wanted;
            // The top bit of each byte that is zero.
            let equal = !(((differences & (127 * ONES)) + 127 * ONES) | differences) & (128 * ONES);
            for bit in Singles(equal) {
                self.retract(chunk.start + 8 * word + bit.trailing_zeros() as usize / 8, plies);
                found += 1;
            }
        }
        found
    }

    #[inline(always)]
    fn retract(&self, index: usize, plies: u8) {
        // The same discs as the side that made the last move sees them.
        let (mut columns, mut turned, mut weight) = ([(0, 0); MAX_COLUMNS as usize], 0, 1);
        for (column, code) in columns.iter_mut().zip(self.codes(index)) {
            *column = (code ^ ((1 << code.ilog2()) - 1), weight);
            turned += (column.0 - 1) * weight;
            weight *= self.base;
        }
        for &(code, weight) in &columns[..self.board.geometry.size.columns as usize] {
            let top = 1 << code.ilog2();
            if code & top >> 1 != 0 {
                self.inform(turned - top * weight, plies);
            }
            if 2 * code < self.base {
                self.inform(turned + (code + 1) * weight, plies);
            }
        }
    }

    /// Updates a position, one of whose moves leads to a position that is `plies` from the end.
    #[inline(always)]
    fn inform(&self, index: usize, plies: u8) {
        let (word, shift) = self.slot(index);
        let _ = word.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |bytes| {
            let old = Some((bytes >> shift) as u8).filter(|&old| old < DECIDED)?;
            let new = if plies.is_multiple_of(2) || old == 1 { DECIDED + plies + 1 } else { old - 1 };
            Some(bytes ^ u64::from(old ^ new) << shift)
        });
    }
}
