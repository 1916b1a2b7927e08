//! Connect Four on any board, and 3D Connect Four. In both, discs fall down columns, and a full line wins.
//!
//! A win scores (cells + 2 - discs) / 2, with the winning disc counted, and a draw 0.

mod answers;
mod follow_up;
mod hold_out;
mod witness;

use std::io::Read;

use crate::Result;
use crate::proof::{Game, Range, Step};
use crate::reader::Reader;

/// A set of cells. Each column has one bit for each row from the bottom up, and then one that stays clear.
pub type Cells = u128;

pub struct Stacks {
    name: String,
    pub rows: usize,
    pub columns: Vec<Cells>,
    pub board: Cells,
    bottom: Cells,
    pub lines: Vec<Cells>,
    /// The lines through each cell.
    through: Vec<Vec<Cells>>,
}

/// In each pair the mover comes first.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub discs: [Cells; 2],
    /// The discs with the columns in reverse order. In 3D that turns the board half round.
    mirrored: [Cells; 2],
    /// The cells that are all that one of a side's lines lacks. They may be taken by now.
    pub threats: [Cells; 2],
    /// Whether the last move made a line.
    is_won: bool,
}

impl Stacks {
    pub fn connect_four(columns: usize, rows: usize, connect: usize) -> Result<Self> {
        if columns * (rows + 1) > 128 {
            return Err("the board is too large".into());
        }
        let name = format!("Connect Four, {columns} columns, {rows} rows, {connect} in a row");
        Ok(Self::new(name, [columns, 1, rows], connect))
    }

    pub fn cube() -> Self {
        Self::new("3D Connect Four, pegs a1 to d1, a2 to d2 and so on".into(), [4, 4, 4], 4)
    }

    fn new(name: String, [width, depth, rows]: [usize; 3], connect: usize) -> Self {
        let cell = |[x, y, z]: [isize; 3]| -> Option<Cells> {
            let within = |place: isize, size: usize| usize::try_from(place).ok().filter(|&place| place < size);
            Some(1 << ((within(y, depth)? * width + within(x, width)?) * (rows + 1) + within(z, rows)?))
        };
        let mut lines: Vec<Cells> = Vec::new();
        for index in 0..width * depth * rows {
            let start = [index % width, index / width % depth, index / width / depth].map(|place| place as isize);
            // Of the 27 steps to a neighbour, 13 is no step, and those after it reverse those before.
            for direction in 0..13 {
                let step = [direction % 3 - 1, direction / 3 % 3 - 1, direction / 9 - 1];
                let cells = (0..connect as isize).map(|n| cell([0, 1, 2].map(|axis| start[axis] + n * step[axis])));
                lines.extend(cells.sum::<Option<Cells>>());
            }
        }
        let through = (0..128).map(|bit| lines.iter().copied().filter(|line| line >> bit & 1 == 1).collect()).collect();
        let columns: Vec<Cells> = (0..width * depth).map(|column| ((1 << rows) - 1) << (column * (rows + 1))).collect();
        let bottom = columns.iter().map(|column| column & !(column << 1)).sum();
        Self { name, rows, board: columns.iter().sum(), bottom, columns, lines, through }
    }

    /// Reads each column's discs from the bottom up, with `x` for the mover's and `o` for the other's.
    pub fn position(&self, text: &str) -> Result<Position> {
        let columns: Vec<_> = text.split(',').collect();
        let fits = |column: &&str| column.len() <= self.rows && column.chars().all(|disc| "xo".contains(disc));
        if columns.len() != self.columns.len() || !columns.iter().all(fits) {
            return Err("the board does not fit the game".into());
        }
        let mut position = Position::default();
        for (column, discs) in columns.iter().enumerate() {
            for (row, disc) in discs.chars().enumerate() {
                self.place(&mut position, usize::from(disc == 'o'), column, row);
            }
        }
        if position.is_won { Err("the game is over".into()) } else { Ok(position) }
    }

    fn place(&self, position: &mut Position, side: usize, column: usize, row: usize) {
        let bit = |column: usize| column * (self.rows + 1) + row;
        position.discs[side] |= 1 << bit(column);
        position.mirrored[side] |= 1 << bit(self.columns.len() - 1 - column);
        for line in &self.through[bit(column)] {
            let lacking = line & !position.discs[side];
            position.is_won |= lacking == 0;
            if lacking & lacking.wrapping_sub(1) == 0 {
                position.threats[side] |= lacking;
            }
        }
    }

    pub fn empty(&self, position: &Position) -> Cells {
        self.board & !(position.discs[0] | position.discs[1])
    }

    /// The lowest empty cell of each column.
    pub fn playable(&self, position: &Position) -> Cells {
        ((position.discs[0] | position.discs[1]) << 1 | self.bottom) & self.empty(position)
    }

    /// All the cells of each column that holds one of `cells`.
    pub fn columns_with(&self, cells: Cells) -> Cells {
        self.columns.iter().filter(|&column| column & cells != 0).sum()
    }

    /// The cells that lie below one of `cells`, in its column.
    pub fn beneath(&self, cells: Cells) -> Cells {
        let in_column = |&column: &Cells| (cells & column).checked_ilog2().map_or(0, |top| column & ((1 << top) - 1));
        self.columns.iter().map(in_column).sum()
    }
}

/// The score of a win that leaves this many cells empty, or 0 if that is fewer than none.
pub fn win_leaving(empty: i32) -> i32 {
    if empty < 0 { 0 } else { empty / 2 + 1 }
}

pub fn count(cells: Cells) -> i32 {
    cells.count_ones() as i32
}

impl Game for Stacks {
    type Position = Position;
    type Key = [Cells; 2];

    fn move_count(&self) -> usize {
        self.columns.len()
    }

    fn play(&self, position: &Position, column: usize) -> Option<Step<Position>> {
        let row = self.rows - count(self.empty(position) & self.columns[column]) as usize;
        if row == self.rows {
            return None;
        }
        let mut next = *position;
        self.place(&mut next, 0, column, row);
        for pair in [&mut next.discs, &mut next.mirrored, &mut next.threats] {
            pair.reverse();
        }
        Some(Step { position: next, gain: 0, again: false })
    }

    fn range(&self, position: &Position) -> Range {
        let empty = count(self.empty(position));
        if position.is_won {
            (-win_leaving(empty), -win_leaving(empty))
        } else if position.threats[0] & self.playable(position) != 0 {
            (win_leaving(empty - 1), win_leaving(empty - 1))
        } else {
            (-win_leaving(empty - 2), win_leaving(empty - 3))
        }
    }

    fn key(&self, position: &Position) -> [Cells; 2] {
        position.discs.min(position.mirrored)
    }

    fn forced(&self, position: &Position) -> Option<usize> {
        let blocks = position.threats[1] & self.playable(position);
        self.columns.iter().position(|column| column & blocks != 0)
    }

    fn rule(&self, position: &Position, reader: &mut Reader<impl Read>) -> Result<i32> {
        // Version 1 has only the follow-up.
        if reader.version > 1 && reader.bit()? {
            hold_out::upper_bound(self, position, reader)
        } else {
            follow_up::upper_bound(self, position, reader)
        }
    }

    fn describe(&self, position: &Position, _lead: i32) -> String {
        let mut text = format!("{}. x is to move.\n", self.name);
        for row in (0..self.rows).rev() {
            for column in 0..self.columns.len() {
                let side = position.discs.iter().position(|discs| discs >> (column * (self.rows + 1) + row) & 1 == 1);
                text += side.map_or(" .", |side| [" x", " o"][side]);
            }
            text += "\n";
        }
        text
    }
}
