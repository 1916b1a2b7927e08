//! What one search learns about its moves as it goes: the history heuristic (Jonathan Schaeffer, 1983) and the
//! countermove heuristic (Jos Uiterwijk, 1992).
//!
//! A move that succeeds gains credit, both in itself and as the answer to the move before it, and the moves that failed
//! first lose some. That finds good moves. It also makes the search answer a move in the same way wherever it comes, so
//! that different lines transpose into the same positions.

use std::sync::{Mutex, PoisonError};

use claimeven_core::bits::Word;

/// A credit approaches this either way, and never passes it.
pub(crate) const MOST_CREDIT: i32 = 1 << 13;
/// A shorter search learns nothing, and so does not pay for clearing the credits.
const LEAST_NODES: u64 = 200;
/// Work is the number of bits in a count of nodes. The usual work is kept in sixteenths.
const SIXTEENTHS: i32 = 16;
/// The credit, for each unit of [`weight`], of a move that succeeds as the first, of one that does after others have
/// failed, and of one of those.
const AT_ONCE: i32 = 10;
const AFTER_OTHERS: i32 = 75;
const FAILED: i32 = -62;
/// The credit for each bit of work that a success took less than usual.
const SAVED: i32 = 50;

/// The two rows of credits that apply at a node: the mover's own, and his answers to the last move.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    starts: [usize; 2],
    empties: i32,
}

pub(crate) struct History {
    /// For each side, a row for each last move and then the side's own row. A row has a credit for each cell.
    credits: Vec<i16>,
    /// For each number of empty cells: how far the usual work has proved to lie from the first guess.
    corrections: [i16; 128],
}

/// The histories of a question's threads. A thread starts again from the root whenever another overtakes it or the table
/// grows, and goes on with what it has learned.
#[derive(Default)]
pub(crate) struct Histories(Mutex<Vec<History>>);

impl Histories {
    pub fn lend<T>(&self, search: impl FnOnce(&mut History) -> T) -> T {
        let spare = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut history = spare().pop().unwrap_or_else(History::new);
        let result = search(&mut history);
        spare().push(history);
        result
    }
}

impl History {
    pub fn new() -> Self {
        Self { credits: Vec::new(), corrections: [0; 128] }
    }

    /// The rows for a node with so many `empties`, which the move on the cell `last` led to.
    #[inline(always)]
    pub fn rows<W: Word>(empties: i32, last: W) -> Rows {
        let (cells, side) = (W::BITS as usize, empties as usize % 2);
        let first = side * (cells + 1) * cells;
        Rows { starts: [first + cells * cells, first + last.trailing_zeros() as usize * cells], empties }
    }

    /// From -2 to 2 times [`MOST_CREDIT`].
    #[inline(always)]
    pub fn credit<W: Word>(&self, rows: Rows, cell: W) -> i32 {
        let credit = |row: usize| self.credits.get(row + cell.trailing_zeros() as usize).map_or(0, |&it| i32::from(it));
        credit(rows.starts[0]) + credit(rows.starts[1])
    }

    /// How many bits the nodes below a successful move usually take, at a node with so many `empties`.
    #[inline(always)]
    pub fn usual_work(&self, empties: i32) -> i32 {
        self.expected(empties) / SIXTEENTHS
    }

    /// A running mean of the work of a successful move, in sixteenths. It starts at a guess.
    #[inline(always)]
    fn expected(&self, empties: i32) -> i32 {
        i32::from(self.corrections[empties as usize % 128]) + 10 * (empties - 18)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.credits.is_empty()
    }

    /// Credits the move on `cell`, which succeeded, and debits those that `failed` first. It earns more if it was cheaper
    /// than usual, and much more if others had been tried. The search's counts of nodes are from when the node's first
    /// move began, when this one began, and now.
    #[inline(always)]
    pub fn learn<W: Word>(
        &mut self,
        rows: Rows,
        cell: W,
        failed: impl Iterator<Item = W>,
        [node_began, move_began, now]: [u64; 3],
    ) {
        if self.is_empty() {
            if now < LEAST_NODES {
                return;
            }
            self.credits = vec![0; 2 * (W::BITS as usize + 1) * W::BITS as usize];
        }
        let saved = self.expected(rows.empties) - SIXTEENTHS * work_of(now - move_began);
        self.corrections[rows.empties as usize % 128] -= (saved / 8) as i16;
        let weight = weight(now - node_began);
        let step = weight * if move_began == node_began { AT_ONCE } else { AFTER_OTHERS };
        self.add(rows, cell, step + SAVED * saved / SIXTEENTHS);
        for cell in failed {
            self.add(rows, cell, FAILED * weight);
        }
    }

    /// A credit moves by less the nearer it is to its limit, so that old lessons fade.
    #[inline(always)]
    fn add<W: Word>(&mut self, rows: Rows, cell: W, step: i32) {
        for (row, step) in [(rows.starts[0], step), (rows.starts[1], step * 3 / 2)] {
            let (credit, step) =
                (&mut self.credits[row + cell.trailing_zeros() as usize], step.clamp(-MOST_CREDIT, MOST_CREDIT));
            *credit += (step - i32::from(*credit) * step.abs() / MOST_CREDIT) as i16;
        }
    }
}

/// The work of so many nodes, rounded up.
#[inline(always)]
pub(crate) fn work_of(nodes: u64) -> i32 {
    (u64::BITS - nodes.leading_zeros()) as i32
}

/// A lesson that cost more counts for more.
#[inline(always)]
fn weight(nodes: u64) -> i32 {
    4 + work_of(nodes)
}
