//! The rules on packed rows: a byte for each pit, so that sowing is two additions.

use claimeven_core::bits::Word;
use claimeven_core::games::kalah::{Kalah, Landing, Position};

/// The most seeds that a [`Node`] may have in its pits. Then no sum of pits overflows a byte.
pub const MOST_SEEDS: i32 = 255;

#[inline(always)]
pub(super) fn byte<W: Word>(row: W, pit: usize) -> u8 {
    row.shift_right(8 * pit as u32 % W::BITS).low() as u8
}

/// In each byte, the seeds in that pit and all before it.
#[inline(always)]
pub(super) fn running_sums<W: Word>(row: W) -> W {
    row.product(W::narrow(u128::MAX / 255))
}

#[inline(always)]
pub fn seeds<W: Word>(row: W) -> i32 {
    running_sums(row).shift_right(W::BITS - 8).low() as i32
}

/// The top bit of every byte.
#[inline(always)]
fn tops<W: Word>() -> W {
    W::narrow(u128::MAX / 255 * 128)
}

/// The top bit of each byte that is not zero.
#[inline(always)]
fn occupied<W: Word>(row: W) -> W {
    ((row & !tops::<W>()).plus(!tops::<W>()) | row) & tops()
}

/// A row with seeds in one pit.
#[inline(always)]
pub fn single<W: Word>(pit: usize, seeds: u8) -> W {
    W::narrow(seeds.into()).shift_left(8 * pit as u32 % W::BITS)
}

/// A position: the mover's row and the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node<W> {
    pub own: W,
    pub other: W,
}

impl<W: Word> Node<W> {
    pub fn new(position: Position) -> Self {
        let row = |row: &[u16]| W::narrow(row.iter().rev().fold(0, |all, &seeds| all << 8 | u128::from(seeds)));
        Self { own: row(&position.rows[0]), other: row(&position.rows[1]) }
    }

    #[inline(always)]
    pub fn seeds(self) -> i32 {
        seeds(self.own.plus(self.other))
    }

    #[inline(always)]
    pub fn is_over(self) -> bool {
        !self.own.any() || !self.other.any()
    }
}

/// What sowing some number of seeds from some pit does, short of a capture or an avalanche.
#[derive(Clone, Copy)]
pub struct Sowing<W> {
    /// What is added to each row. That includes emptying the pit, by wrapping around.
    pub own: W,
    pub other: W,
    pub gain: u8,
    pub again: bool,
    /// The mover's pit in which the last seed falls. If there is none, a pit past the end, which stays empty.
    pub last: u8,
    /// The pit that faces it.
    pub opposite: u8,
    /// Where the last seed falls. Places run through the mover's row, his store and the other row.
    place: u8,
}

/// What a move leads to. `node` is seen from the side that moves next.
#[derive(Clone, Copy)]
pub struct Child<W> {
    pub node: Node<W>,
    /// In [points](Board::points).
    pub gain: i32,
    pub again: bool,
}

impl<W> Child<W> {
    /// What the move takes of `all` the points, given the next mover's `take`. An opponent leaves him the rest.
    #[inline(always)]
    pub fn take(&self, all: i32, take: i32) -> i32 {
        std::hint::select_unpredictable(self.again, self.gain + take, all - take)
    }
}

/// The rules for rows of `PITS` pits, or of any number if that is 0. A row leaves at least one byte of `W` unused.
pub struct Board<W, const PITS: usize> {
    pits: usize,
    pub landing: Landing,
    pub sweeps: bool,
    /// For each pit, the seeds that end in the store.
    distances: W,
    /// By place and number of seeds. Only an avalanche sows from the other row.
    sowings: Box<[[Sowing<W>; 256]]>,
}

impl<W: Word, const PITS: usize> Board<W, PITS> {
    pub fn new(game: &Kalah) -> Self {
        let pits = game.pits;
        assert!(pits < size_of::<W>() && (PITS == 0 || PITS == pits));
        let from = |pit: usize| {
            let mut sowing =
                Sowing { own: W::ZERO, other: W::ZERO, gain: 0, again: false, last: 0, opposite: 0, place: 0 };
            // Each sowing is the one before it with one more seed.
            std::array::from_fn(|count| {
                let (before, place) = (sowing, (pit + count + 1) % (2 * pits + 1));
                match pit.checked_sub(pits + 1) {
                    None => sowing.own = sowing.own.minus(single(pit, 1)),
                    Some(pit) => sowing.other = sowing.other.minus(single(pit, 1)),
                }
                sowing.place = place as u8;
                (sowing.again, sowing.last, sowing.opposite) = (place == pits, pits as u8, pits as u8);
                match place.checked_sub(pits) {
                    None => {
                        sowing.own = sowing.own.plus(single(place, 1));
                        (sowing.last, sowing.opposite) = (place as u8, (pits - 1 - place) as u8);
                    }
                    Some(0) => sowing.gain += 1,
                    Some(beyond) => sowing.other = sowing.other.plus(single(beyond - 1, 1)),
                }
                before
            })
        };
        let distances = (0..pits).fold(W::ZERO, |row, pit| row | single(pit, (pits - pit) as u8));
        let places = if game.landing == Landing::Avalanche { 2 * pits + 1 } else { pits };
        Self { pits, distances, landing: game.landing, sweeps: game.sweeps, sowings: (0..places).map(from).collect() }
    }

    /// A take is counted in points. With the final sweep a seed is one point. Without it a seed is two, and each seed
    /// that is left on the board counts one for each side. Either way the two takes add up to the whole.
    #[inline(always)]
    pub fn points(&self, seeds: i32) -> i32 {
        seeds << u32::from(!self.sweeps)
    }

    /// The mover's take in a finished game.
    #[inline(always)]
    pub fn final_take(&self, node: Node<W>) -> i32 {
        if self.sweeps { seeds(node.own) } else { node.seeds() }
    }

    #[inline(always)]
    pub fn pits(&self) -> usize {
        if PITS == 0 { self.pits } else { PITS }
    }

    /// A bit for each pit of `row` that holds seeds.
    #[inline(always)]
    pub fn moves(&self, row: W) -> u32 {
        // The product gathers the top bit of each byte.
        let gather = |half: u64| (half.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32;
        let pits = occupied(row).widen();
        gather(pits as u64) | gather((pits >> 64) as u64) << 8
    }

    /// The top bit of each pit whose own seeds end in the store, and of each whose seeds get at least that far.
    #[inline(always)]
    pub fn store_moves(&self, row: W) -> [W; 2] {
        let pits = occupied(self.distances);
        [pits & !occupied(row ^ self.distances), ((row | tops()).minus(self.distances) | row) & pits]
    }

    /// The points that the mover is sure to bank in this turn. He plays each pit whose seeds end in his store, nearest
    /// first, so that none disturbs another. Then he banks one more: by a pit whose seeds pass the store, or by the
    /// last pit if those moves have put a seed in it.
    #[inline(always)]
    pub fn sure_take(&self, row: W) -> i32 {
        let [ending, reaching] = self.store_moves(row);
        let earlier = ending & occupied(self.distances).shift_right(8);
        self.points(ending.count() as i32 + i32::from(((reaching ^ ending) | earlier).any()))
    }

    #[inline(always)]
    pub fn sowing(&self, row: W, pit: usize) -> &Sowing<W> {
        &self.sowings[pit][usize::from(byte(row, pit))]
    }

    /// Plays a legal move.
    #[inline(always)]
    pub fn step(&self, node: Node<W>, pit: usize) -> Child<W> {
        if self.landing == Landing::Avalanche {
            return self.avalanche(node, pit);
        }
        let sowing = self.sowing(node.own, pit);
        let (own, other) = (node.own.plus(sowing.own), node.other.plus(sowing.other));
        let (last, opposite) = (sowing.last.into(), sowing.opposite.into());
        let facing = byte(other, opposite);
        let captures = u8::from((byte(own, last) == 1) & ((self.landing == Landing::EmptyCapture) | (facing > 0)));
        let (own, other) = (own.minus(single(last, captures)), other.minus(single(opposite, captures * facing)));
        let gain = i32::from(sowing.gain) + i32::from(captures) * (i32::from(facing) + 1);
        let (own, other) = std::hint::select_unpredictable(sowing.again, (own, other), (other, own));
        Child { node: Node { own, other }, gain: self.points(gain), again: sowing.again }
    }

    #[inline(always)]
    fn avalanche(&self, Node { mut own, mut other }: Node<W>, pit: usize) -> Child<W> {
        let (mut sowing, mut gain) = (self.sowing(own, pit), 0);
        loop {
            (own, other, gain) = (own.plus(sowing.own), other.plus(sowing.other), gain + i32::from(sowing.gain));
            // The store reads as the empty pit past the end of the mover's row.
            let place = usize::from(sowing.place);
            let (row, pit) = std::hint::select_unpredictable(
                place <= self.pits(),
                (own, place),
                (other, place.wrapping_sub(self.pits() + 1)),
            );
            let count = byte(row, pit % size_of::<W>());
            if count <= 1 {
                let (own, other) = std::hint::select_unpredictable(sowing.again, (own, other), (other, own));
                return Child { node: Node { own, other }, gain: self.points(gain), again: sowing.again };
            }
            sowing = &self.sowings[place][usize::from(count)];
        }
    }
}
