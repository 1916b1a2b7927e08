//! The 60 lines that are not vertical, as the bits of one word. The 16 vertical ones are simpler to see on the board.
//!
//! Ten lines cross the square of pegs. Each stands for six lines of cells: bit `10 * level + line` is the flat one on
//! each level, bit `40 + line` rises and bit `50 + line` falls.

pub(super) const ALL: u64 = (1 << 60) - 1;
pub(super) const FLAT: u64 = (1 << 40) - 1;
/// The bit distance from a flat line to the one above it.
pub(super) const STOREY: u32 = 10;
/// The flat lines of the third level.
pub(super) const THIRD_STOREY: u64 = ((1 << STOREY) - 1) << (2 * STOREY);

/// The cells of each line.
pub(super) static CELLS: [u64; 64] = {
    // The first peg of each line across the square, and the step to the next.
    let across = [(0, 1), (4, 1), (8, 1), (12, 1), (0, 4), (1, 4), (2, 4), (3, 4), (0, 5), (3, 3)];
    let mut cells = [0; 64];
    let mut index = 0;
    while index < 4 * 60 {
        let (line, place) = (index / 4, index % 4);
        let (first, step) = across[line % 10];
        let level = [0, 1, 2, 3, place, 3 - place][line / 10];
        cells[line] |= 1 << (16 * level + first + step * place);
        index += 1;
    }
    cells
};

/// The lines through each cell.
pub(super) static THROUGH: [u64; 64] = {
    let mut lines = [0; 64];
    let mut index = 0;
    while index < 64 * 64 {
        lines[index % 64] |= (CELLS[index / 64] >> (index % 64) & 1) << (index / 64);
        index += 1;
    }
    lines
};

/// For each value of each byte of a set, the union of its members' `words`.
struct Unions([[u64; 256]; 8]);

impl Unions {
    const fn new(words: &[u64; 64]) -> Self {
        let mut unions = [[0; 256]; 8];
        let mut index = 0;
        while index < 8 * 256 {
            let (byte, value) = (index / 256, index % 256);
            if value > 0 {
                unions[byte][value] =
                    unions[byte][value & (value - 1)] | words[8 * byte + value.trailing_zeros() as usize];
            }
            index += 1;
        }
        Self(unions)
    }

    #[inline(always)]
    fn of(&self, set: u64) -> u64 {
        let mut union = 0;
        for byte in 0..8 {
            union |= self.0[byte][(set >> (8 * byte)) as usize & 255];
        }
        union
    }
}

/// The lines through any of `cells`.
#[inline(always)]
pub(super) fn touching(cells: u64) -> u64 {
    static TOUCHING: Unions = Unions::new(&THROUGH);
    TOUCHING.of(cells)
}

/// The cells of any of `lines`.
#[inline(always)]
pub(super) fn covered(lines: u64) -> u64 {
    static COVERED: Unions = Unions::new(&CELLS);
    COVERED.of(lines)
}

/// The places of the set bits, lowest first.
pub struct Members(pub u64);

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let set = self.0;
        self.0 = set & set.wrapping_sub(1);
        (set != 0).then_some(set.trailing_zeros() as usize % 64)
    }
}
