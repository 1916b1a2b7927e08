//! The line network, which reads any board of stacks: Connect Four or PopOut of any size, or the cube. It orders
//! moves and estimates values. It never proves anything. `docs/inside/networks.md` has the design and the training.
//!
//! 1. Each line of four that one side can still complete adds a row of 8-bit weights to each of its cells. The row
//!    depends on what the line holds. This sparse first layer is the accumulator of NNUE (Yu Nasu, 2018).
//! 2. Each stack is folded from the top down. A cell passes on only part of what lies above it, much as a threat hides
//!    the cells above it.
//! 3. Small dense layers turn the stacks into one view of the board, and that into a value and a rank for each move.
//!
//! No weight belongs to a place on the board, so one network serves every size. Every instruction set does the same
//! additions and multiplications in the same order, and so gets the same numbers.

pub mod arithmetic;
mod evaluator;
pub(super) mod lattice;
mod weights;

use std::array::from_fn;

use arithmetic::{dot, greater, layer, lesser, plus, rectified};
pub use evaluator::Evaluator;
pub use lattice::Lattice;
pub(crate) use lattice::MAX_STACKS;
use lattice::{CELL_KINDS, CONTEXT_ROWS, Features, MAX_CELLS, MAX_MOVES, PATTERNS};
pub(crate) use weights::LineWeights;
use weights::Sections;

/// The units of each layer.
pub const WIDTH: usize = 32;
/// Half of a cell's units are values, and the others say how much of the values above it passes.
pub const HALF: usize = WIDTH / 2;
/// What 1 is in the 8-bit weights.
pub const ONE: f32 = 48.0;

pub type Units = [f32; WIDTH];

struct Network {
    weights: LineWeights,
    /// For each context row: what it adds to every cell, to every stack, and to the view of the board.
    contexts: Vec<[Units; 3]>,
    /// From a stack's fold and its playable cell, or with pops its bottom cell.
    to_stack: [Units; HALF + WIDTH],
    /// From the stacks' sum and their maximum.
    to_board: [Units; 2 * WIDTH],
    board_to_stack: [Units; WIDTH],
    /// To the advantage and the draw margin, and to a move's rank.
    heads: [Units; 3],
    biases: [f32; 2],
    /// To a pop's rank. Only the weights for a board with pops have it.
    pop_head: Option<Units>,
}

/// An ordered logit model (McCullagh, 1980), for the side to move: a win has the odds `exp(advantage - draw_margin)`, a
/// loss has `exp(-advantage - draw_margin)`, and a draw takes the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Odds {
    pub advantage: f32,
    pub draw_margin: f32,
}

impl Odds {
    pub fn win_and_loss(self) -> [f32; 2] {
        [self.advantage, -self.advantage].map(|advantage| 1.0 / (1.0 + (self.draw_margin - advantage).exp()))
    }
}

/// For each move: the logarithm of its odds of being the best.
pub type Policy = [f32; MAX_MOVES];

/// Working space, which is too large to set up for every position.
pub(crate) struct Scratch {
    features: Features,
    cells: [[i16; WIDTH]; MAX_CELLS],
    stacks: [Units; MAX_STACKS],
}

impl Scratch {
    pub fn new() -> Box<Self> {
        Box::new(Self { features: Features::new(), cells: [[0; WIDTH]; MAX_CELLS], stacks: [[0.0; WIDTH]; MAX_STACKS] })
    }
}

impl Network {
    fn new(weights: LineWeights, has_pops: bool) -> Self {
        let mut dense = weights.dense();
        let mut row = || -> Units { from_fn(|_| dense.next().expect("the weights are whole")) };
        let contexts = (0..CONTEXT_ROWS).map(|_| from_fn(|_| row())).collect();
        let (to_stack, to_board, board_to_stack) = (from_fn(|_| row()), from_fn(|_| row()), from_fn(|_| row()));
        let (heads, last) = (from_fn(|_| row()), row());
        let pop_head = has_pops.then(row);
        drop(dense);
        Self { weights, contexts, to_stack, to_board, board_to_stack, heads, biases: [last[0], last[1]], pop_head }
    }

    /// Runs the three layers, and returns the view of the board. `pieces` are the mover's and the opponent's. Call
    /// this, [`Self::odds`] and [`Self::policy`] from a kernel, so that their loops become vector instructions.
    #[inline(always)]
    fn view(&self, lattice: &Lattice, pieces: [u128; 2], scratch: &mut Scratch) -> Units {
        let Scratch { features, cells, stacks } = scratch;
        lattice.describe(pieces, features);
        let [mut to_cells, mut to_stacks, mut board] = [[0.0; WIDTH]; 3];
        for row in features.contexts {
            let [cell, stack, whole] = &self.contexts[usize::from(row)];
            (to_cells, to_stacks, board) = (plus(to_cells, cell), plus(to_stacks, stack), plus(board, whole));
        }

        // 1. The cells.
        let Sections { cell_rows, line_rows } = self.weights.sections();
        for (cell, &kind) in cells.iter_mut().zip(&features.cells[..lattice.cells()]) {
            // A copy cannot overlap the cell, which lets the loop become vector instructions.
            let row = cell_rows[usize::from(kind) % CELL_KINDS];
            for unit in 0..WIDTH {
                cell[unit] = (row[unit] as i8).into();
            }
        }
        for &(pattern, members) in features.live_lines() {
            let rows = &line_rows[4 * (usize::from(pattern) % PATTERNS)..][..4];
            for place in 0..4 {
                let (cell, row) = (&mut cells[usize::from(members[place]) % MAX_CELLS], rows[place]);
                for unit in 0..WIDTH {
                    cell[unit] = cell[unit].wrapping_add((row[unit] as i8).into());
                }
            }
        }

        // 2. The stacks.
        let (mut sum, mut most) = ([0.0; WIDTH], [0.0; WIDTH]);
        for index in 0..lattice.stacks {
            let lowest = if lattice.has_pops { 0 } else { usize::from(features.heights[index]) };
            let read = &cells[index * lattice.levels..][lowest..lattice.levels];
            if read.is_empty() {
                continue;
            }
            let (mut fold, mut units) = ([0.0; HALF], [0.0; WIDTH]);
            for cell in read.iter().rev() {
                for unit in 0..WIDTH {
                    units[unit] = greater(f32::from(cell[unit]) * (1.0 / ONE) + to_cells[unit], 0.0);
                }
                for unit in 0..HALF {
                    fold[unit] = units[unit] + fold[unit] * lesser(units[HALF + unit], 1.0);
                }
            }
            let (from_fold, from_cell) = self.to_stack.split_at(HALF);
            stacks[index] = rectified(layer(layer(to_stacks, &fold, from_fold), &units, from_cell));
            for unit in 0..WIDTH {
                sum[unit] += stacks[index][unit];
                most[unit] = greater(most[unit], stacks[index][unit]);
            }
        }

        // 3. The board.
        let (from_sum, from_most) = self.to_board.split_at(WIDTH);
        rectified(layer(layer(board, &sum, from_sum), &most, from_most))
    }

    #[inline(always)]
    fn odds(&self, view: &Units) -> Odds {
        Odds {
            advantage: dot(&self.heads[0], view) + self.biases[0],
            draw_margin: (dot(&self.heads[1], view) + self.biases[1]).abs(),
        }
    }

    /// Ranks each stack from its units, which [`Self::view`] left in `scratch`, and from the view of the whole board. The
    /// rank of an illegal move means nothing.
    #[inline(always)]
    fn policy(&self, lattice: &Lattice, view: &Units, scratch: &Scratch) -> Policy {
        let (shift, mut policy) = (layer([0.0; WIDTH], view, &self.board_to_stack), [0.0; MAX_MOVES]);
        for (index, stack) in scratch.stacks.iter().enumerate().take(lattice.stacks) {
            let units = rectified(plus(shift, stack));
            policy[index] = dot(&self.heads[2], &units);
            if let Some(pop_head) = &self.pop_head {
                policy[MAX_STACKS + index] = dot(pop_head, &units);
            }
        }
        policy
    }
}
