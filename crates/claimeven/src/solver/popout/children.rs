//! The positions after each move that does not lose within two plies. The drops are worked out a column to a lane.

use claimeven_core::bits::{Bits, Ones, Word};
use claimeven_core::games::connect4::{BYTES, Packing};
use claimeven_core::games::popout::{MAX_COLUMNS, POP};

use super::board::{Board, Node};
use super::evaluation::lead;

/// A move's index is its code: a drop's column, or this plus a pop's column.
const FIRST_POP: usize = POP as usize;
pub(super) const MOVES: usize = FIRST_POP + MAX_COLUMNS as usize;

/// The sets hold indexes. The mover must not be able to win at once.
pub(super) struct Children<'a, W, const PACKING: Packing> {
    board: &'a Board<W, PACKING>,
    parent: &'a Node<W>,
    pub all: u32,
    /// The moves that leave the opponent no safe drop.
    pub crushing: u32,
    drops: W,
    /// The mover's gaps after each move, and the opponent's after each pop.
    gaps: [W; MOVES],
    rival_gaps: [W; MAX_COLUMNS as usize],
    ranks: [u64; MOVES],
}

impl<'a, W: Word, const PACKING: Packing> Children<'a, W, PACKING> {
    #[inline(always)]
    pub fn new(board: &'a Board<W, PACKING>, parent: &'a Node<W>) -> Self {
        let (gaps, rival_gaps, drops) = ([W::ZERO; _], [W::ZERO; _], board.safe_drops(parent));
        Self { board, parent, all: 0, crushing: 0, drops, gaps, rival_gaps, ranks: [0; _] }
    }

    #[inline(always)]
    pub fn add_drops<V: Bits<Word = W>>(&mut self, ranked: bool) {
        let (board, parent) = (self.board, self.parent);
        let mut first = 0;
        while first < if PACKING == BYTES { 8 } else { board.geometry.size.columns as usize } {
            let played = V::splat(self.drops) & V::load(&board.geometry.column[first..]);
            let used = played.nonzero();
            if used != 0 {
                let (discs, occupied) = (V::splat(parent.mine) | played, V::splat(parent.occupied) | played);
                let gaps = board.gaps(discs);
                let replies = board.drops_against(discs, gaps, occupied);
                self.all |= used << first;
                self.crushing |= (used & !replies.nonzero()) << first;
                gaps.store(&mut self.gaps[first..]);
                if ranked {
                    lead(board, discs ^ occupied, occupied, [V::splat(parent.gaps[1]), gaps])
                        .store(&mut self.ranks[first..]);
                }
            }
            first += V::LANES;
        }
    }

    #[inline(always)]
    pub fn add_pops(&mut self, ranked: bool) {
        let (board, pops) = (self.board, self.board.pops(self.parent));
        for column in 0..board.geometry.size.columns as usize {
            let disc = pops & board.geometry.column[column];
            if disc.any()
                && let Some(child) = board.safe_pop(self.parent, disc)
            {
                let (index, replies) = (FIRST_POP + column, board.safe_drops(&child));
                self.all |= 1 << index;
                self.crushing |= u32::from(!replies.any()) << index;
                [self.rival_gaps[column], self.gaps[index]] = child.gaps;
                if ranked {
                    self.ranks[index] = lead(board, child.mine, child.occupied, child.gaps);
                }
            }
        }
    }

    #[inline(always)]
    pub fn node(&self, index: usize) -> Node<W> {
        let (parent, columns) = (self.parent, &self.board.geometry.column);
        match index.checked_sub(FIRST_POP) {
            None => Node {
                mine: parent.theirs(),
                occupied: parent.occupied | self.drops & columns[index],
                gaps: [parent.gaps[1], self.gaps[index]],
            },
            Some(column) => Node {
                mine: Board::<W, PACKING>::fallen(parent.theirs(), columns[column]),
                occupied: Board::<W, PACKING>::fallen(parent.occupied, columns[column]),
                gaps: [self.rival_gaps[column], self.gaps[index]],
            },
        }
    }

    #[inline(always)]
    pub fn key(&self, index: usize) -> W {
        self.board.key(&self.node(index))
    }

    /// A cell that stands for the move in the history: where a drop lands, or the spare bit above a pop's column.
    #[inline(always)]
    pub fn cell(&self, index: usize) -> W {
        let geometry = &self.board.geometry;
        let column = geometry.column[index % FIRST_POP];
        if index < FIRST_POP { self.drops & column } else { column.up(1) & !column }
    }

    #[inline(always)]
    pub fn add_rank(&mut self, index: usize, amount: i32) {
        self.ranks[index] = self.ranks[index].wrapping_add_signed(amount.into());
    }

    #[inline(always)]
    pub fn rank(&self, index: usize) -> i32 {
        self.ranks[index] as i32
    }

    /// The likeliest move of a set that is not empty.
    #[inline(always)]
    pub fn best(&self, set: u32) -> usize {
        let mut best = i32::MIN;
        for index in Ones(set) {
            best = best.max(self.rank(index) << 5 | index as i32);
        }
        best as usize & 31
    }
}
