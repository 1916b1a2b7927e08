//! Connect Four, on any board.
//!
//! The players take turns to drop a disc into a column that has room. Whoever first has `connect` or more in a row,
//! in any of the four directions, wins. A full board is a draw. Under the swap rule, the second player may take the
//! first disc for his own instead of dropping one.

pub mod forms;
mod geometry;
mod notation;
mod setup;
mod size;

pub use geometry::{BYTES, DENSE, Geometry, Packing, SENTINELS, VERTICAL};
pub use size::{MAX_COLUMNS, MAX_CONNECT, Size};

use crate::bits::{Bits, Word};
use crate::game::{Code, Game, Packed, SWAP, Scale, Step};

/// The discs on the board, laid out as [`Geometry`] describes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs of the side to move.
    pub mine: u128,
    pub occupied: u128,
    /// Under the swap rule: until the second move is made.
    pub may_swap: bool,
}

impl Position {
    /// A position in which no swap is to come.
    #[inline]
    pub fn new(mine: u128, occupied: u128) -> Self {
        Self { mine, occupied, may_swap: false }
    }

    /// Whether the mover may swap.
    #[inline]
    pub fn offers_swap(self) -> bool {
        self.may_swap && self.occupied != 0
    }

    #[inline]
    pub fn discs(self) -> u32 {
        self.occupied.count_ones()
    }

    /// The discs of the side that just moved.
    #[inline]
    pub fn theirs(self) -> u128 {
        self.mine ^ self.occupied
    }
}

#[derive(Clone, Debug)]
pub struct Connect4 {
    pub geometry: Geometry<u128>,
    pub has_swap: bool,
}

impl Connect4 {
    pub fn new(size: Size) -> Self {
        Self { geometry: Geometry::new(size), has_swap: false }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.geometry.size
    }

    /// Whether the last move made a line.
    #[inline]
    pub fn is_won(&self, position: Position) -> bool {
        self.geometry.lines(position.theirs()).any()
    }

    #[inline]
    pub fn is_over(&self, position: Position) -> bool {
        position.occupied == self.geometry.board || self.is_won(position)
    }

    /// The number of discs in a column.
    pub fn height(&self, position: Position, column: u32) -> u32 {
        (position.occupied & self.geometry.column[column as usize]).count_ones()
    }

    /// The mover's score in a finished game.
    #[inline]
    pub fn final_score(&self, position: Position) -> i32 {
        if self.is_won(position) { -((self.size().cells() + 2 - position.discs()) as i32 / 2) } else { 0 }
    }

    #[inline]
    pub fn play(&self, position: Position, column: u32) -> Position {
        let cell = self.geometry.playable(position.occupied) & self.geometry.column[column as usize];
        let may_swap = position.may_swap && position.occupied == 0;
        Position { mine: position.theirs(), occupied: position.occupied | cell, may_swap }
    }

    /// Each column that may have been played last, with the board before that move. That board may be unreachable.
    pub fn parents(&self, position: Position) -> impl DoubleEndedIterator<Item = (u32, Position)> {
        let tops = position.theirs() & !(position.occupied >> 1);
        (0..self.size().columns).filter_map(move |column| {
            let disc = tops & self.geometry.column[column as usize];
            (disc != 0).then(|| (column, Position::new(position.theirs() ^ disc, position.occupied ^ disc)))
        })
    }
}

impl Game for Connect4 {
    type Position = Position;
    const SCALE: Scale = Scale::Earliness;

    fn start(&self) -> Position {
        Position { may_swap: self.has_swap, ..Position::default() }
    }

    /// A move is a column, counted from 0, or [`SWAP`].
    #[inline]
    fn moves(&self, position: Position) -> impl Iterator<Item = Code> {
        let playable = if self.is_won(position) { 0 } else { self.geometry.playable(position.occupied) };
        let swap = (position.offers_swap() && position.occupied != self.geometry.board).then_some(SWAP);
        let is_open = move |&column: &Code| (playable & self.geometry.column[column as usize]).any();
        (0..self.size().columns).filter(is_open).chain(swap)
    }

    #[inline]
    fn step(&self, position: Position, legal: Code) -> Step<Position> {
        if legal == SWAP {
            return Step { swaps: true, ..Step::to(self.past_swap(position)) };
        }
        Step::to(self.play(position, legal))
    }

    #[inline]
    fn result(&self, position: Position) -> Option<i32> {
        self.is_over(position).then(|| self.final_score(position))
    }

    #[inline]
    fn longest(&self, position: Position) -> Option<u32> {
        Some(self.size().cells() - position.discs() + u32::from(position.may_swap))
    }

    #[inline(always)]
    fn past_swap(&self, position: Position) -> Position {
        Position { may_swap: false, ..position }
    }

    #[inline(always)]
    fn may_swap(&self, position: Position) -> bool {
        position.may_swap
    }

    fn plies(&self, position: Position, score: i32) -> Option<u32> {
        // Before a swap, the score does not tell which colour wins. With an even number of cells, a win for the second
        // player takes as many plies either way.
        let second_wins = (score > 0) == position.offers_swap();
        if position.may_swap && !(second_wins && self.size().cells().is_multiple_of(2)) {
            return None;
        }
        // The score allows two lengths, and only one of them gives the last move to the winner.
        let longest = (self.size().cells() + 2 - position.discs()).checked_sub(2 * score.unsigned_abs())?;
        (score != 0).then(|| longest - u32::from((longest % 2 == 1) != (score > 0)))
    }

    fn images(&self, position: Position) -> Vec<Position> {
        let [mine, occupied] = [position.mine, position.occupied].map(|discs| self.geometry.mirror(discs));
        vec![Position { mine, occupied, ..position }]
    }

    #[inline]
    fn canonical(&self, position: Position) -> Packed {
        let [packed, may_swap] = self.pack(position);
        [packed.max(self.geometry.mirror(packed)), may_swap]
    }

    /// The mover's discs, with one more bit on top of each column.
    #[inline]
    fn pack(&self, position: Position) -> Packed {
        [position.mine | position.occupied.plus(self.geometry.bottom), position.may_swap.into()]
    }

    #[inline]
    fn unpack(&self, [packed, may_swap]: Packed) -> Position {
        let mut occupied = 0;
        for _ in 0..self.size().rows {
            occupied |= (packed | occupied) >> 1 & self.geometry.board;
        }
        Position { mine: packed & occupied, occupied, may_swap: may_swap != 0 }
    }

    fn packed_bits(&self) -> u32 {
        if self.has_swap { 129 } else { self.size().columns * (self.size().rows + 1) }
    }

    /// Wins, then blocks, then from the centre outward.
    #[inline]
    fn move_score(&self, position: Position) -> impl Fn(Code) -> u16 {
        let playable = self.geometry.playable(position.occupied);
        let [wins, blocks] = [position.mine, position.theirs()].map(|discs| self.geometry.threats(discs, playable));
        move |column| {
            if column == SWAP {
                return 0;
            }
            let holds = |cells: u128| u16::from(cells & self.geometry.column[column as usize] != 0);
            200 * holds(wins) + 100 * holds(blocks) + 50 - (2 * column + 1).abs_diff(self.size().columns) as u16
        }
    }

    #[inline]
    fn pieces(&self, position: Position) -> [u128; 2] {
        [position.mine, position.theirs()]
    }
}
