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
/// *Work* is the number of bits in a count of nodes. Its running mean is kept in sixteenths of a bit.
const SIXTEENTHS: i32 = 16;
/// The credit for each unit of [`weight`]: for a move that succeeds as the first one tried, for one that succeeds after
/// others have failed, and for each of those that failed.
const FIRST_SUCCESS_CREDIT: i32 = 10;
const LATER_SUCCESS_CREDIT: i32 = 75;
const FAILURE_CREDIT: i32 = -62;
/// The credit for each bit of work that a success took less than usual.
const SAVED_WORK_CREDIT: i32 = 50;

/// The move that led to a node, as the index of its cell's bit.
#[derive(Clone, Copy, Default)]
pub(crate) struct LastMove(u8);

impl LastMove {
    #[inline(always)]
    pub fn on<W: Word>(cell: W) -> Self {
        Self(cell.trailing_zeros() as u8)
    }
}

/// The two rows of credits that apply at a node: the mover's own, and his answers to the last move.
#[derive(Clone, Copy)]
pub(crate) struct CreditRows {
    starts: [usize; 2],
    empties: i32,
}

pub struct History {
    /// For each side, a row for each last move and then the side's own row. A row has a credit for each cell.
    credits: Vec<i16>,
    /// For each number of empty cells: the running mean of the work, less the first guess at it.
    corrections: [i16; 128],
}

/// The histories of a question's threads. They outlive a restart from the root, which happens whenever another thread
/// overtakes one or the table grows.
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

    /// The rows for a node with so many `empties`, which the move `last` led to. A board is a `W`.
    #[inline(always)]
    pub fn rows<W: Word>(empties: i32, last: LastMove) -> CreditRows {
        let (cells, side) = (W::BITS as usize, empties as usize % 2);
        let first = side * (cells + 1) * cells;
        CreditRows { starts: [first + cells * cells, first + usize::from(last.0) * cells], empties }
    }

    /// From -2 to 2 times `MOST_CREDIT`.
    #[inline(always)]
    pub fn credit<W: Word>(&self, rows: CreditRows, cell: W) -> i32 {
        let credit = |row: usize| self.credits.get(row + cell.trailing_zeros() as usize).map_or(0, |&it| i32::from(it));
        credit(rows.starts[0]) + credit(rows.starts[1])
    }

    /// The work that a successful move usually takes, at a node with so many `empties`.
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

    /// Credits the move on `cell`, which succeeded, and debits those that `failed` before it. The move earns more if it
    /// was cheaper than usual, and much more if others had been tried. The last argument has the search's node count at
    /// three moments: when the node's first move began, when this move began, and now.
    #[inline(always)]
    pub fn learn<W: Word>(
        &mut self,
        rows: CreditRows,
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
        let step = weight * if move_began == node_began { FIRST_SUCCESS_CREDIT } else { LATER_SUCCESS_CREDIT };
        self.add(rows, cell, step + SAVED_WORK_CREDIT * saved / SIXTEENTHS);
        for cell in failed {
            self.add(rows, cell, FAILURE_CREDIT * weight);
        }
    }

    /// A credit moves by less the nearer it is to its limit, so that old lessons fade.
    #[inline(always)]
    fn add<W: Word>(&mut self, rows: CreditRows, cell: W, step: i32) {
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
