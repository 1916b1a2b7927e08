//! Numbers the positions without gaps. The number is both a position's key and its place in the endgame database.
//!
//! Positions are ordered by the seeds in all pits, then the seeds in the mover's row, then the rank of the mover's row,
//! then the rank of the other. A row is ranked among the rows with as many seeds, by its running sums in the
//! combinatorial number system. Moving seeds along a row lowers running sums, and so it lowers the rank.

use claimeven_core::bits::Word;
use claimeven_core::games::kalah::MAX_PITS;

use super::board::{Node, byte, running_sums, single};

/// How many positions have at most `seeds` seeds in two rows of `pits`.
pub fn positions(pits: usize, seeds: i32) -> u128 {
    (1..=2 * pits as u128).fold(1, |count, place| count * (seeds as u128 + place) / place)
}

/// For rows of `PITS` pits, or of any number if that is 0.
pub(super) struct Index<W, const PITS: usize> {
    pits: usize,
    /// What each running sum adds to a row's rank, by pit.
    terms: Box<[[u64; 256]; MAX_PITS - 1]>,
    /// How many rows have each number of seeds.
    rows: Box<[u64; 256]>,
    /// The first number of each block, by the seeds in the mover's row and in the other.
    blocks: Box<[W; 1 << 16]>,
}

impl<W: Word, const PITS: usize> Index<W, PITS> {
    /// For positions of up to `most` seeds, whose numbers must fit in `W`.
    pub fn new(pits: usize, most: i32) -> Self {
        let (mut terms, mut rows) = (Box::new([[0; 256]; MAX_PITS - 1]), Box::new([1; 256]));
        for term in &mut terms[..pits - 1] {
            for sum in 1..256 {
                term[sum] = rows[sum - 1];
                rows[sum] += rows[sum - 1];
            }
        }
        let mut blocks: Box<[W; 1 << 16]> = vec![W::ZERO; 1 << 16].try_into().expect("the length is right");
        let mut next = 0;
        for seeds in 0..=most as usize {
            for own in 0..=seeds {
                blocks[own << 8 | (seeds - own)] = W::narrow(next);
                next += u128::from(rows[own]) * u128::from(rows[seeds - own]);
            }
        }
        Self { pits, terms, rows, blocks }
    }

    #[inline(always)]
    fn pits(&self) -> usize {
        if PITS == 0 { self.pits } else { PITS }
    }

    /// How many rows have `seeds` seeds.
    #[inline(always)]
    pub fn rows(&self, seeds: u8) -> u64 {
        self.rows[usize::from(seeds)]
    }

    /// The first number of the positions with these seeds in the mover's row and in the other.
    #[inline(always)]
    pub fn block(&self, own: u8, other: u8) -> W {
        self.blocks[usize::from(own) << 8 | usize::from(other)]
    }

    /// A row's seeds and its rank.
    #[inline(always)]
    pub fn rank(&self, row: W) -> (u8, u64) {
        let sums = running_sums(row);
        let terms = self.terms[..self.pits() - 1].iter().enumerate();
        (byte(sums, size_of::<W>() - 1), terms.map(|(pit, term)| term[usize::from(byte(sums, pit))]).sum())
    }

    /// The row that has `seeds` and `rank`.
    pub fn row(&self, seeds: u8, mut rank: u64) -> W {
        let (mut row, mut sum) = (W::ZERO, seeds);
        for (pit, term) in self.terms[..self.pits() - 1].iter().enumerate().rev() {
            let after = sum;
            while term[usize::from(sum)] > rank {
                sum -= 1;
            }
            rank -= term[usize::from(sum)];
            row = row | single(pit + 1, after - sum);
        }
        row | single(0, sum)
    }

    #[inline(always)]
    pub fn of(&self, node: Node<W>) -> W {
        let ((own, own_rank), (other, other_rank)) = (self.rank(node.own), self.rank(node.other));
        let before = W::narrow(own_rank.into()).product(W::narrow(self.rows(other).into()));
        self.block(own, other).plus(before).plus(W::narrow(other_rank.into()))
    }
}
