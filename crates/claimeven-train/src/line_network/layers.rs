//! The line network in floating point, forwards and backwards. The library's `solver/network` describes the layers.
//!
//! A *slope* is the derivative of the loss with respect to a number. `of_view` is short for the slopes of the view.

use std::array::from_fn;
use std::iter::zip;
use std::ops::Range;

use claimeven::internals::network::arithmetic::{self, dot, plus, rectified};
use claimeven::internals::network::{
    CELL_KINDS, CONTEXT_ROWS, Features, HALF, Lattice, MAX_CELLS, MAX_MOVES, MAX_STACKS, PATTERNS, Policy, Units, WIDTH,
};

// The weights are rows of `Units`, in the order of their file. The rows of the cells come first, and each other part
// begins at one of these.
pub const LINES: usize = CELL_KINDS;
pub const CONTEXTS: usize = LINES + 4 * PATTERNS;
pub const TO_STACK: usize = CONTEXTS + 3 * CONTEXT_ROWS;
pub const TO_BOARD: usize = TO_STACK + HALF + WIDTH;
const BOARD_TO_STACK: usize = TO_BOARD + 2 * WIDTH;
const ODDS_HEADS: usize = BOARD_TO_STACK + WIDTH;
const DROP_HEAD: usize = ODDS_HEADS + 2;
pub const BIASES: usize = DROP_HEAD + 1;
pub const POP_HEAD: usize = BIASES + 1;
pub const ROWS: usize = POP_HEAD + 1;

pub const ZEROS: Units = [0.0; WIDTH];

/// What the network says of a position, or the slope of each of those numbers.
#[derive(Clone, Copy, Default)]
pub struct Outputs {
    /// The advantage, and a number whose absolute value is the draw margin.
    pub odds: [f32; 2],
    pub policy: Policy,
}

/// What the layers held for the last position, which the backward pass needs.
#[repr(C, align(64))]
pub struct Pass {
    cells: [Units; MAX_CELLS],
    /// For each cell: the fold of it and all above it.
    folds: [[f32; HALF]; MAX_CELLS],
    stacks: [Units; MAX_STACKS],
    sum: Units,
    most: Units,
    view: Units,
    /// What the view adds to each stack for the policy.
    shift: Units,
    of_cells: [Units; MAX_CELLS],
    features: Features,
}

impl Pass {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            features: Features::new(),
            cells: [ZEROS; _],
            folds: [[0.0; HALF]; _],
            stacks: [ZEROS; _],
            sum: ZEROS,
            most: ZEROS,
            view: ZEROS,
            shift: ZEROS,
            of_cells: [ZEROS; _],
        })
    }

    /// `pieces` are the mover's and the opponent's.
    pub fn forward(&mut self, weights: &[Units], lattice: &Lattice, pieces: [u128; 2]) -> Outputs {
        lattice.describe(pieces, &mut self.features);
        let context = |part| self.context_rows(part).iter().fold(ZEROS, |sum, &row| plus(sum, &weights[row]));
        let [to_cells, to_stacks, to_board] = [0, 1, 2].map(context);

        // 1. The cells.
        for (cell, &kind) in zip(&mut self.cells, &self.features.cells[..lattice.cells()]) {
            *cell = plus(to_cells, &weights[usize::from(kind)]);
        }
        for_each_line_row(&self.features, |cell, row| add(&mut self.cells[cell], 1.0, &weights[row]));

        // 2. The stacks.
        (self.stacks, self.sum, self.most) = ([ZEROS; _], ZEROS, ZEROS);
        for stack in 0..lattice.stacks {
            let Some(read) = self.cells_read(lattice, stack) else { continue };
            let mut fold = [0.0; HALF];
            for cell in read.clone().rev() {
                let units = rectified(self.cells[cell]);
                for unit in 0..HALF {
                    fold[unit] = units[unit] + fold[unit] * units[HALF + unit].min(1.0);
                }
                (self.cells[cell], self.folds[cell]) = (units, fold);
            }
            let sums = layer(to_stacks, &fold, &weights[TO_STACK..]);
            let units = rectified(layer(sums, &self.cells[read.start], &weights[TO_STACK + HALF..]));
            self.sum = plus(self.sum, &units);
            self.most = pairwise(&self.most, &units, f32::max);
            self.stacks[stack] = units;
        }

        // 3. The board, and the heads.
        let sums = layer(to_board, &self.sum, &weights[TO_BOARD..]);
        self.view = rectified(layer(sums, &self.most, &weights[TO_BOARD + WIDTH..]));
        self.shift = layer(ZEROS, &self.view, &weights[BOARD_TO_STACK..]);
        let mut policy = [0.0; MAX_MOVES];
        for (code, head) in moves(lattice) {
            policy[code] = dot(&self.move_units(code), &weights[head]);
        }
        Outputs { odds: from_fn(|head| dot(&self.view, &weights[ODDS_HEADS + head]) + weights[BIASES][head]), policy }
    }

    /// Adds to `gradient` the slope of each weight, given the `slopes` of the last position's outputs.
    pub fn backward(&mut self, weights: &Backwards, lattice: &Lattice, slopes: &Outputs, gradient: &mut [Units]) {
        // 3. The heads, and the board.
        let (mut of_view, mut of_shift, mut of_stacks) = (ZEROS, ZEROS, [ZEROS; MAX_STACKS]);
        for (head, slope) in slopes.odds.into_iter().enumerate() {
            add(&mut gradient[ODDS_HEADS + head], slope, &self.view);
            gradient[BIASES][head] += slope;
            add(&mut of_view, slope, &weights.rows[ODDS_HEADS + head]);
        }
        if slopes.policy != Policy::default() {
            for (code, head) in moves(lattice) {
                let (slope, units) = (slopes.policy[code], self.move_units(code));
                let of_units = before_rectifying(&weights.rows[head], &units);
                add(&mut gradient[head], slope, &units);
                add(&mut of_shift, slope, &of_units);
                add(&mut of_stacks[code % MAX_STACKS], slope, &of_units);
            }
            add_products(&mut gradient[BOARD_TO_STACK..], &self.view, of_shift);
            of_view = layer(of_view, &of_shift, &weights.to_view);
        }
        let of_board = before_rectifying(&of_view, &self.view);
        add_products(&mut gradient[TO_BOARD..], &self.sum, of_board);
        add_products(&mut gradient[TO_BOARD + WIDTH..], &self.most, of_board);
        let (of_sum, mut of_most) =
            (layer(ZEROS, &of_board, &weights.to_sum), layer(ZEROS, &of_board, &weights.to_most));

        // 2. The stacks.
        let (mut of_all_cells, mut of_all_stacks) = (ZEROS, ZEROS);
        self.of_cells[..lattice.cells()].fill(ZEROS);
        for (stack, of_stack) in of_stacks.iter().enumerate().take(lattice.stacks) {
            let Some(read) = self.cells_read(lattice, stack) else { continue };
            // The slope of a maximum goes to the first stack that reaches it.
            let is_most = pairwise(&self.stacks[stack], &self.most, |own, most| f32::from(own == most));
            let own_part = pairwise(&of_most, &is_most, |slope, is_most| slope * is_most);
            add(&mut of_most, -1.0, &own_part);
            let of_units = before_rectifying(&plus(plus(of_sum, of_stack), &own_part), &self.stacks[stack]);
            add(&mut of_all_stacks, 1.0, &of_units);
            add_products(&mut gradient[TO_STACK..], &self.folds[read.start], of_units);
            add_products(&mut gradient[TO_STACK + HALF..], &self.cells[read.start], of_units);
            self.unfold(
                read.clone(),
                layer(ZEROS, &of_units, &weights.to_fold),
                layer(ZEROS, &of_units, &weights.to_cell),
            );
            for cell in read {
                add(&mut gradient[usize::from(self.features.cells[cell])], 1.0, &self.of_cells[cell]);
                add(&mut of_all_cells, 1.0, &self.of_cells[cell]);
            }
        }

        // 1. The lines, and the context.
        for_each_line_row(&self.features, |cell, row| add(&mut gradient[row], 1.0, &self.of_cells[cell]));
        for (part, slopes) in [of_all_cells, of_all_stacks, of_board].iter().enumerate() {
            for row in self.context_rows(part) {
                add(&mut gradient[row], 1.0, slopes);
            }
        }
    }

    /// Sets the slopes of a stack's `cells`, from those of its fold and those that its lowest cell has besides.
    fn unfold(&mut self, cells: Range<usize>, mut of_fold: Units, mut of_cell: Units) {
        for cell in cells.clone() {
            let units = self.cells[cell];
            let above = if cell + 1 < cells.end { self.folds[cell + 1] } else { [0.0; HALF] };
            for unit in 0..HALF {
                let gate = units[HALF + unit];
                of_cell[unit] += of_fold[unit];
                of_cell[HALF + unit] += if gate < 1.0 { of_fold[unit] * above[unit] } else { 0.0 };
                of_fold[unit] *= gate.min(1.0);
            }
            self.of_cells[cell] = before_rectifying(&of_cell, &units);
            of_cell = ZEROS;
        }
    }

    /// The cells of a stack that the network reads, unless there are none.
    fn cells_read(&self, lattice: &Lattice, stack: usize) -> Option<Range<usize>> {
        let lowest = if lattice.has_pops { 0 } else { usize::from(self.features.heights[stack]) };
        (lowest < lattice.levels).then(|| stack * lattice.levels + lowest..(stack + 1) * lattice.levels)
    }

    /// The rows that the context adds to every cell (`part` 0), to every stack (1) or to the board (2).
    fn context_rows(&self, part: usize) -> [usize; 4] {
        self.features.contexts.map(|row| CONTEXTS + 3 * usize::from(row) + part)
    }

    fn move_units(&self, code: usize) -> Units {
        rectified(plus(self.shift, &self.stacks[code % MAX_STACKS]))
    }
}

/// The weights, with each dense layer also transposed, so that slopes flow back through it as values flow forwards.
#[repr(C, align(64))]
pub struct Backwards<'a> {
    /// Only the first half of its outputs mean anything.
    to_fold: [Units; WIDTH],
    to_cell: [Units; WIDTH],
    to_sum: [Units; WIDTH],
    to_most: [Units; WIDTH],
    to_view: [Units; WIDTH],
    rows: &'a [Units],
}

impl<'a> Backwards<'a> {
    pub fn new(rows: &'a [Units]) -> Self {
        let transposed = |first: usize| from_fn(|output| from_fn(|input| rows[first + input][output]));
        Self {
            rows,
            to_fold: transposed(TO_STACK),
            to_cell: transposed(TO_STACK + HALF),
            to_sum: transposed(TO_BOARD),
            to_most: transposed(TO_BOARD + WIDTH),
            to_view: transposed(BOARD_TO_STACK),
        }
    }
}

/// The code of each move of a board, and the row of its head.
fn moves(lattice: &Lattice) -> impl Iterator<Item = (usize, usize)> {
    let pops = if lattice.has_pops { lattice.stacks } else { 0 };
    let drops = (0..lattice.stacks).map(|stack| (stack, DROP_HEAD));
    drops.chain((0..pops).map(|stack| (MAX_STACKS + stack, POP_HEAD)))
}

/// Visits each cell of each live line, with the row that the line adds to it.
fn for_each_line_row(features: &Features, mut visit: impl FnMut(usize, usize)) {
    for &(pattern, cells) in features.live_lines() {
        for (place, cell) in cells.into_iter().enumerate() {
            visit(cell.into(), LINES + 4 * usize::from(pattern) + place);
        }
    }
}

#[inline(always)]
fn pairwise(left: &Units, right: &Units, combine: impl Fn(f32, f32) -> f32) -> Units {
    let mut units = ZEROS;
    for unit in 0..WIDTH {
        units[unit] = combine(left[unit], right[unit]);
    }
    units
}

#[inline(always)]
fn add(sum: &mut Units, factor: f32, row: &Units) {
    *sum = pairwise(sum, row, |sum, term| sum + factor * term);
}

/// The slopes of the sums that were rectified into `units`.
#[inline(always)]
fn before_rectifying(slopes: &Units, units: &Units) -> Units {
    pairwise(slopes, units, |slope, unit| if unit > 0.0 { slope } else { 0.0 })
}

/// Kept out of line, where it is vectorised well.
#[inline(never)]
fn layer(sums: Units, inputs: &[f32], rows: &[Units]) -> Units {
    arithmetic::layer(sums, inputs, rows)
}

/// Adds to the `gradient` of a dense layer, whose outputs have these `slopes`.
#[inline(never)]
fn add_products(gradient: &mut [Units], inputs: &[f32], slopes: Units) {
    for (row, &input) in zip(gradient, inputs) {
        add(row, input, &slopes);
        // Without this the compiler vectorises across the rows, which makes training over three times as slow.
        std::hint::black_box(());
    }
}
