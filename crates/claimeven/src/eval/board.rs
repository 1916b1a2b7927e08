//! The cells and lines of a board, as heuristics see them.

use claimeven_core::Rules;
use claimeven_core::game::GameNotation;
use claimeven_core::games::connect4::Connect4;
use claimeven_core::games::{AnyGame, score4};

use super::tally::ones;

pub(super) struct NamedCell {
    pub bit: u32,
    /// The column or peg, and the level.
    pub place: [u32; 2],
    pub name: String,
}

/// Empty in a game without cells.
#[derive(Default)]
pub(super) struct BoardCells {
    /// The length of a winning line.
    pub connect: u32,
    pub cells: Vec<NamedCell>,
    /// For each bit, its index in `cells`.
    pub index: Vec<usize>,
    pub lines: Vec<u128>,
    /// Every cell, and those of the bottom row.
    pub all: u128,
    pub bottom: u128,
    /// On a flat board, the bit distance between neighbours in each direction.
    pub steps: Vec<u32>,
    /// On a flat board, the centre column or two, those one and two further out, and all the rest.
    pub bands: [u128; 4],
    pub has_pops: bool,
}

impl BoardCells {
    pub fn of(rules: &Rules) -> Self {
        let mut board = match rules.game() {
            AnyGame::Connect4(game) => Self::flat(game),
            AnyGame::PopOut(game) => Self { has_pops: true, ..Self::flat(&game.grid) },
            AnyGame::Score4(game) => Self::cube(game),
            _ => Self::default(),
        };
        board.index = vec![0; 128];
        for (index, cell) in board.cells.iter().enumerate() {
            board.index[cell.bit as usize] = index;
        }
        board
    }

    fn flat(game: &Connect4) -> Self {
        let (geometry, size) = (&game.geometry, game.size());
        let cell = |index: u32| {
            let (column, row) = (index % size.columns, index / size.columns);
            let name = format!("{}{}", char::from(b'a' + column as u8), row + 1);
            NamedCell { bit: geometry.cell(column, row).trailing_zeros(), place: [column, row], name }
        };
        let lines = (0..4).flat_map(|direction| {
            ones(geometry.starts(geometry.board, direction))
                .map(move |start| geometry.spread(1u128 << start, direction))
        });
        let mut bands = [0; 4];
        for column in 0..size.columns {
            bands[((2 * column + 1).abs_diff(size.columns) / 2).min(3) as usize] |= geometry.column[column as usize];
        }
        Self {
            connect: size.connect,
            cells: (0..size.cells()).map(cell).collect(),
            lines: lines.collect(),
            all: geometry.board,
            bottom: geometry.bottom,
            steps: geometry.directions().into(),
            bands,
            ..Self::default()
        }
    }

    fn cube(game: &score4::Score4) -> Self {
        let cell = |bit: u32| {
            let name = format!("{}_{}", game.move_name(bit % 16), bit / 16 + 1);
            NamedCell { bit, place: [bit % 16, bit / 16], name }
        };
        let lines = score4::DIRECTIONS.into_iter().flat_map(|(step, starts)| {
            ones(starts.into()).map(move |start| (0..4).map(|index| 1u128 << (start + index * step)).sum::<u128>())
        });
        Self { connect: 4, cells: (0..64).map(cell).collect(), lines: lines.collect(), ..Self::default() }
    }
}

/// The lowest cell of each run of `length` or more of `discs`, along `step`.
pub(super) fn long_runs(discs: u128, step: u32, length: u32) -> u128 {
    let firsts = discs & !discs.unbounded_shl(step);
    (1..length).fold(firsts, |starts, index| starts & discs.unbounded_shr(index * step))
}

/// The lowest cell of each run of exactly `length`.
pub(super) fn runs(discs: u128, step: u32, length: u32) -> u128 {
    long_runs(discs, step, length) & !discs.unbounded_shr(length * step)
}
