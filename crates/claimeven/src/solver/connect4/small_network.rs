//! A small quantised network, with an accumulator as in NNUE (Yu Nasu, 2018), that ranks the moves on one board size.
//!
//! Its inputs are the set bits of a few bit planes, the target and the number of empty cells. Each adds a row of 8-bit
//! weights to the hidden units. A move's rank grows by the rectified units times the row of the cell it lands on.
//! All arithmetic is on integers, so every instruction set orders moves alike.

use claimeven_core::bits::{Bits, Word};
use claimeven_core::games::connect4::{BYTES, Packing};

use super::board::{Board, Node};
use super::order::{Linear, Ranks};
use crate::solver::simd::{Accumulator, BLOCK, Lanes, Row};

pub(super) const PLANES: usize = 11;
/// The first row after the planes'. 32 rows stand for the target and who plays the last disc, then 32 for the empty
/// cells.
const CONTEXT_ROW: usize = PLANES * 64;
/// The row of each cell's output weights comes last.
pub const OUTPUT_ROW: usize = CONTEXT_ROW + 64;
pub const ROWS: usize = OUTPUT_ROW + 64;
/// The sum of a move's products is shifted down by this much.
pub const OUTPUT_SHIFT: u32 = 5;
/// The length of a list of inputs: room for every input at once, and for the extra entries that `list_bits` writes.
pub const INPUT_LIST: usize = CONTEXT_ROW + 64;

#[derive(Clone)]
pub struct SmallNetwork {
    pub linear: Linear,
    blocks: Vec<Box<[Row; ROWS]>>,
}

/// The rows that a board of these `cells` uses, in the order of a weights file.
pub fn used_rows(cells: u64) -> impl Iterator<Item = usize> {
    (0..ROWS).filter(move |&row| (CONTEXT_ROW..OUTPUT_ROW).contains(&row) || cells >> (row % 64) & 1 == 1)
}

/// Lists the rows of the inputs that are on, and returns how many there are.
#[inline(always)]
pub fn inputs<C: Lanes, W: Word, const PACKING: Packing>(
    board: &Board<W, PACKING>,
    node: &Node<W>,
    target: i32,
    list: &mut [u16; INPUT_LIST],
) -> usize {
    let empty = board.board & !node.occupied;
    let mut planes = [W::ZERO; PLANES];
    planes[0] = board.playable(node.occupied);
    planes[1] = board.threats(node.mine, empty);
    planes[2] = node.danger;
    // For each side: the discs that lie in a line he could still finish, and where those lines start.
    for (first, discs) in [(3, node.mine), (7, node.theirs())] {
        for direction in 0..4 {
            let lines = board.starts(discs | empty, direction);
            planes[first] = planes[first] | (board.spread(lines, direction) & discs);
            if direction > 0 {
                planes[first + direction] = lines;
            }
        }
    }
    list[0] = (CONTEXT_ROW as i32 + (target.clamp(-7, 8) + 7) * 2 + (node.empties & 1)) as u16;
    list[1] = (CONTEXT_ROW as i32 + 32 + node.empties / 2) as u16;
    let mut count = 2;
    for (index, plane) in planes.into_iter().enumerate() {
        count += C::list_bits(plane.low(), index as u16 * 64, &mut list[count..]);
    }
    count
}

impl SmallNetwork {
    /// Reads a weights file: the [`Linear`] weights, then for each block its [`used_rows`].
    pub fn decode(cells: u64, bytes: &[u8]) -> Self {
        let (linear, rest) = bytes.split_at(Linear::BYTES);
        let block = |bytes: &[u8]| {
            let mut rows = Box::new([Row([0; BLOCK]); ROWS]);
            for (row, weights) in used_rows(cells).zip(bytes.chunks_exact(BLOCK)) {
                rows[row] = Row(std::array::from_fn(|unit| weights[unit] as i8));
            }
            rows
        };
        let blocks = rest.chunks_exact(used_rows(cells).count() * BLOCK).map(block).collect();
        Self { linear: Linear::decode(linear), blocks }
    }

    /// Adds the network's opinion to the rank of each move.
    #[inline(always)]
    pub fn refine<V: Bits<Counts: Lanes>, const PACKING: Packing>(
        &self,
        board: &Board<V::Word, PACKING>,
        node: &Node<V::Word>,
        target: i32,
        list: &mut [u16; INPUT_LIST],
        ranks: &mut Ranks,
    ) {
        if PACKING != BYTES {
            return;
        }
        let count = inputs::<V::Counts, _, PACKING>(board, node, target, list);
        for rows in &self.blocks {
            let mut hidden = V::Counts::zeros();
            for &input in &list[..count] {
                hidden = V::Counts::add_row(hidden, &rows[usize::from(input)]);
            }
            let hidden = V::Counts::rectify(hidden);
            let (mut moves, mut index) = (node.moves.low(), 0);
            while moves != 0 {
                let cell = moves.trailing_zeros() as usize;
                moves &= moves - 1;
                ranks.add(index, V::Counts::dot(hidden, &rows[OUTPUT_ROW + cell]) >> OUTPUT_SHIFT);
                index += 1;
            }
        }
    }
}
