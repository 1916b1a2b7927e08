//! 3D Connect Four, also sold as Score Four.
//!
//! Sixteen pegs stand in a square, and each holds four beads. The players take turns to slide a bead down a peg.
//! Whoever first fills one of the 76 straight lines of four wins. A full board is a draw.
//!
//! A cell's bit is `16 * level + peg`, and a peg is `4 * rank + file`, so `a1` is 0, `d1` is 3 and `d4` is 15.

mod notation;

use crate::bits::{Bits, Ones};
use crate::game::{Code, Game, Packed, Scale, Step};

pub const BOTTOM: u64 = 0xffff;
/// The cells of peg 0.
pub const PEG: u64 = 0x0001_0001_0001_0001;
/// The score of a win in no plies. A win with the last of the 64 beads still scores more than 1, and so has a distance.
pub const HORIZON: i32 = 66;

/// For each of the 13 directions: the bit distance between neighbours, and the lowest cell of each line.
pub const DIRECTIONS: [(u32, u64); 13] = {
    let mut directions = [(0, 0); 13];
    let mut index = 0;
    while index < 13 {
        // The numbers 14 to 26 in base 3, less 1 in each digit, are the steps that lead to a higher bit.
        let (file, rank, level) =
            ((index as i32 + 14) % 3 - 1, (index as i32 + 14) / 3 % 3 - 1, (index as i32 + 14) / 9 - 1);
        directions[index].0 = (16 * level + 4 * rank + file) as u32;
        let mut cell = 0;
        while cell < 64 {
            let last = [cell % 4 + 3 * file, cell / 4 % 4 + 3 * rank, cell / 16 + 3 * level];
            if (last[0] | last[1] | last[2]) & !3 == 0 {
                directions[index].1 |= 1 << cell;
            }
            cell += 1;
        }
        index += 1;
    }
    directions
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The beads of the side to move.
    pub mine: u64,
    pub occupied: u64,
}

impl Position {
    #[inline]
    pub fn theirs(self) -> u64 {
        self.mine ^ self.occupied
    }

    /// The cell that a bead would land on, on each peg that has room.
    #[inline]
    pub fn playable(self) -> u64 {
        (self.occupied << 16 | BOTTOM) & !self.occupied
    }
}

/// Every cell of the lines that lie within `cells`.
#[inline(always)]
pub fn lines<V: Bits<Word = u64>>(cells: V) -> V {
    let mut found = V::splat(0);
    for (step, starts) in DIRECTIONS {
        let pairs = cells & cells.down(step);
        let starts = pairs & pairs.down(2 * step) & V::splat(starts);
        let pairs = starts | starts.up(step);
        found = found | pairs | pairs.up(2 * step);
    }
    found
}

/// `cells` under each of the square's eight symmetries, the identity first.
#[inline(always)]
pub fn symmetries(cells: u64) -> [u64; 8] {
    let swapped = |cells: u64, low: u64, distance: u32| {
        let differing = (cells ^ cells >> distance) & (low * PEG);
        cells ^ differing ^ differing << distance
    };
    let files = |cells| swapped(swapped(cells, 0x5555, 1), 0x3333, 2);
    let ranks = |cells| swapped(swapped(cells, 0x0f0f, 4), 0x00ff, 8);
    let turned = swapped(swapped(cells, 0x0a0a, 3), 0x00cc, 6);
    let (flipped, both) = (files(cells), files(turned));
    [cells, flipped, ranks(cells), ranks(flipped), turned, both, ranks(turned), ranks(both)]
}

#[derive(Clone, Debug)]
pub struct Score4;

impl Game for Score4 {
    type Position = Position;
    const SCALE: Scale = Scale::Distance { horizon: HORIZON };

    fn start(&self) -> Position {
        Position::default()
    }

    /// A move is a peg.
    #[inline]
    fn moves(&self, position: Position) -> impl Iterator<Item = Code> {
        let open = if lines(position.theirs()) == 0 { !position.occupied >> 48 } else { 0 };
        Ones(open as u32).map(|peg| peg as Code)
    }

    #[inline]
    fn step(&self, position: Position, peg: Code) -> Step<Position> {
        Step::to(Position { mine: position.theirs(), occupied: position.occupied | position.playable() & PEG << peg })
    }

    #[inline]
    fn result(&self, position: Position) -> Option<i32> {
        if lines(position.theirs()) != 0 { Some(-HORIZON) } else { (position.occupied == u64::MAX).then_some(0) }
    }

    #[inline]
    fn longest(&self, position: Position) -> Option<u32> {
        Some(position.occupied.count_zeros())
    }

    fn images(&self, position: Position) -> Vec<Position> {
        let images = symmetries(position.mine).into_iter().zip(symmetries(position.occupied));
        images.skip(1).map(|(mine, occupied)| Position { mine, occupied }).collect()
    }

    #[inline]
    fn pack(&self, position: Position) -> Packed {
        [u128::from(position.occupied) << 64 | u128::from(position.mine), 0]
    }

    #[inline]
    fn unpack(&self, [packed, _]: Packed) -> Position {
        Position { mine: packed as u64, occupied: (packed >> 64) as u64 }
    }

    fn packed_bits(&self) -> u32 {
        128
    }

    /// Wins, then blocks, then the cells that lie on seven lines.
    #[inline]
    fn move_score(&self, position: Position) -> impl Fn(Code) -> u16 {
        const CORNERS_AND_CORE: u64 = 0x9009_0660_0660_9009;
        move |peg| {
            let cell = position.playable() & PEG << peg;
            let completes = |beads: u64| u16::from(lines(beads | cell) != 0);
            4 * completes(position.mine) + 2 * completes(position.theirs()) + u16::from(cell & CORNERS_AND_CORE != 0)
        }
    }

    #[inline]
    fn pieces(&self, position: Position) -> [u128; 2] {
        [position.mine.into(), position.theirs().into()]
    }
}
