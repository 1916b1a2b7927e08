//! What the network is told about a position: the kind of each cell, the pattern of each live line, and a context.

use claimeven_core::games::connect4::{MAX_COLUMNS, Size};
use claimeven_core::games::popout::POP;
use claimeven_core::games::score4::DIRECTIONS;

pub const MAX_STACKS: usize = MAX_COLUMNS;
/// A move is its stack, and a pop is its stack plus [`MAX_STACKS`], as in the games' own codes.
pub const MAX_MOVES: usize = 2 * MAX_STACKS;
const _: () = assert!(POP as usize == MAX_STACKS);
pub const MAX_CELLS: usize = 128;
/// More than any board has, leaving aside the vertical lines.
const MAX_LINES: usize = 256;

/// A cell's kind is `2 * (4 * content + room) + parity`.
///
/// - `content` is 0 for the mover's piece and 1 for the opponent's. 2 to 8 are the playable cell: in an empty stack, on
///   a run of 1, 2 or 3 of the mover's pieces, or on such a run of the opponent's. 9 and 10 are the next two cells, and
///   11 is any cell higher still.
/// - `room` is the number of cells above it, up to 3.
/// - `parity` is 1 if the mover gets the cell when the player of the last piece answers every move on top of it.
///
/// With pops, nobody can count on a row. So there `parity` is 1 if the mover may pop the cell's stack, and a piece's
/// `room` is what a pop would lower into its place: 0 the mover's piece, 1 the opponent's, 2 nothing.
pub const CELL_KINDS: usize = 96;
/// What a line sees of each `content`: 0 the mover's piece, 1 the opponent's, 2 playable, 3 next above that, 4 higher.
const STATES: [u16; 12] = [0, 1, 2, 2, 2, 2, 2, 2, 2, 3, 4, 4];
/// A line's pattern is its four states as digits in base 5, plus 625 if its first cell has parity 1, plus 1250 if it
/// rises. With pops the parity is left out.
pub const PATTERNS: usize = 2500;

/// Whether four states, as digits in base 5, leave the line to at least one side.
const IS_LIVE: [bool; 625] = {
    let (mut live, mut pattern) = ([false; 625], 0);
    while pattern < 625 {
        let states = 1 << (pattern % 5) | 1 << (pattern / 5 % 5) | 1 << (pattern / 25 % 5) | 1 << (pattern / 125);
        live[pattern] = states & 3 != 3;
        pattern += 1;
    }
    live
};

/// The context is one row from each of these ranges: the parity of the empty cells, their number, the width, the height.
const CONTEXT_RANGES: [usize; 4] = [2, 32, 16, 16];
pub const CONTEXT_ROWS: usize = 66;

/// The cells and lines of one board. The cells are numbered stack by stack, from the bottom.
#[derive(Clone)]
pub struct Lattice {
    pub stacks: usize,
    pub levels: usize,
    /// Whether pieces can be popped. Then no line is dead for good, and the network reads the pieces' cells too.
    pub has_pops: bool,
    /// The distance, in the bitboards that are read, from one stack to the next and from one level to the next.
    steps: [usize; 2],
    /// Each line's cells, lowest first, and whether it rises.
    pub lines: Vec<([u8; 4], bool)>,
}

pub struct Features {
    pub cells: [u8; MAX_CELLS],
    pub heights: [u8; MAX_STACKS],
    pub contexts: [u8; CONTEXT_RANGES.len()],
    states: [u16; MAX_CELLS],
    lines: [(u16, [u8; 4]); MAX_LINES],
    live: usize,
}

impl Features {
    pub fn new() -> Self {
        let (cells, states, lines) = ([0; MAX_CELLS], [0; MAX_CELLS], [(0, [0; 4]); MAX_LINES]);
        Self { cells, heights: [0; MAX_STACKS], contexts: [0; _], states, lines, live: 0 }
    }

    /// The pattern and the cells of each line that one side can still complete.
    #[inline(always)]
    pub fn live_lines(&self) -> &[(u16, [u8; 4])] {
        &self.lines[..self.live]
    }
}

impl Lattice {
    /// A flat board whose columns lie `stride` bits apart, if it has lines of four across it.
    pub fn grid(size: Size, stride: u32) -> Option<Self> {
        let (stacks, levels) = (size.columns as i32, size.rows as i32);
        let mut lines = Vec::new();
        for (right, up) in [(1, 0), (1, 1), (-1, 1)] {
            for (stack, level) in (0..stacks * levels).map(|cell| (cell / levels, cell % levels)) {
                if (0..stacks).contains(&(stack + 3 * right)) && level + 3 * up < levels {
                    let cell = |place: i32| ((stack + place * right) * levels + level + place * up) as u8;
                    lines.push(([0, 1, 2, 3].map(cell), up == 1));
                }
            }
        }
        let is_suited = size.connect == 4 && stacks >= 4;
        is_suited.then_some(Self {
            stacks: stacks as usize,
            levels: levels as usize,
            has_pops: false,
            steps: [stride as usize, 1],
            lines,
        })
    }

    /// The same board for PopOut.
    pub fn with_pops(self) -> Self {
        Self { has_pops: true, ..self }
    }

    /// The board of 3D Connect Four.
    pub fn cube() -> Self {
        let mut lines = Vec::new();
        for (step, starts) in DIRECTIONS.into_iter().filter(|&(step, _)| step != 16) {
            for start in (0..64).filter(|start| starts >> start & 1 == 1) {
                let bits = [0, 1, 2, 3].map(|place| start + place * step);
                lines.push((bits.map(|bit| (bit % 16 * 4 + bit / 16) as u8), bits[0] / 16 != bits[1] / 16));
            }
        }
        Self { stacks: 16, levels: 4, has_pops: false, steps: [1, 16], lines }
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.stacks * self.levels
    }

    /// The bits of one stack, lowest level first.
    #[inline(always)]
    fn stack(&self, bits: u128, index: usize) -> u32 {
        let bits = (bits >> (index * self.steps[0] % 128)) as u64;
        let gathered =
            if self.steps[1] == 1 { bits } else { bits & 1 | bits >> 15 & 2 | bits >> 30 & 4 | bits >> 45 & 8 };
        (gathered & ((1 << self.levels) - 1)) as u32
    }

    #[inline(always)]
    pub fn describe(&self, [mine, theirs]: [u128; 2], features: &mut Features) {
        let empties = self.cells() - (mine | theirs).count_ones() as usize;
        for index in 0..self.stacks {
            let (others, height) = (self.stack(theirs, index), self.stack(mine | theirs, index).trailing_ones());
            // The top piece is moved to the top bit, where the length of its run can be counted.
            let from_top = others.unbounded_shl(32 - height);
            let run = (from_top.leading_zeros() + from_top.leading_ones()).min(height).min(3);
            let playable = 2 + run + 3 * (from_top >> 31);
            features.heights[index] = height as u8;
            for level in 0..self.levels {
                let depth = level as i32 - height as i32;
                let empty = if depth == 0 { playable } else { 8 + depth.clamp(0, 3) as u32 };
                let content = if depth < 0 { others >> level & 1 } else { empty } as usize;
                let (cell, room) = ((index * self.levels + level) % MAX_CELLS, self.levels - 1 - level);
                let [room, parity] = if self.has_pops {
                    let lowered = if depth < -1 { (others >> (level + 1) & 1) as usize } else { 2 };
                    [if depth < 0 { lowered } else { room }, usize::from(height > 0 && others & 1 == 0)]
                } else {
                    [room, (room + empties) % 2]
                };
                features.cells[cell] = (2 * (4 * content + room.min(3)) + parity) as u8;
                features.states[cell] = STATES[content % 12];
            }
        }

        let mut live = 0;
        for &(cells, rises) in &self.lines {
            let [a, b, c, d] = [0, 1, 2, 3].map(|place| usize::from(cells[place]) % MAX_CELLS);
            let digits =
                features.states[a] + 5 * features.states[b] + 25 * features.states[c] + 125 * features.states[d];
            // Every line is written down, and the next one overwrites a dead one. That avoids a branch.
            let parity = features.cells[a] % 2 == 1 && !self.has_pops;
            features.lines[live % MAX_LINES] = (digits + 625 * u16::from(parity) + 1250 * u16::from(rises), cells);
            live += usize::from(IS_LIVE[usize::from(digits).min(624)] | self.has_pops);
        }
        features.live = live;

        let rows = [empties % 2, empties / 4, self.stacks - 1, self.levels - 1];
        let mut first = 0;
        for (index, range) in CONTEXT_RANGES.into_iter().enumerate() {
            (features.contexts[index], first) = ((first + rows[index].min(range - 1)) as u8, first + range);
        }
    }
}
