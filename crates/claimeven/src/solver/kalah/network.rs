//! Small learned networks. They order moves and evaluate positions, and prove nothing.
//!
//! Each input, such as the seeds in one pit, picks a row of weights. The rows' sum, rectified, is multiplied by one more.

use claimeven_core::bits::Word;
use claimeven_core::games::kalah::{Kalah, Landing};

use super::board::{Node, byte, seeds};
use crate::platform::data::built_in;
use crate::solver::simd::{Accumulator, BLOCK, Row};
use crate::solver::weights_file;

/// A weight of 1.
pub const ONE: i32 = 32;
/// A margin of one seed, as a network gives it.
pub(super) const SEED: i32 = ONE * ONE;
/// How many totals of a row are told apart.
const TOTALS: usize = 64;
/// How many values of each part of a [`ProofGoal`] are told apart.
const GOALS: usize = 32;

/// What, besides the position, decides how long its search takes.
#[derive(Clone, Copy)]
pub struct ProofGoal {
    /// The seeds that the mover must take.
    pub target: i32,
    /// The most seeds that the database covers.
    pub top: i32,
}

/// Receives the index of each input that is on.
pub trait Inputs {
    fn add(&mut self, input: usize);
}

/// How many counts of a pit are told apart: a lap of the board, and a little more.
const fn counts(pits: usize) -> usize {
    2 * pits + 4
}

/// How many inputs there are, with a goal or without.
pub const fn input_count(pits: usize, has_goal: bool) -> usize {
    2 * (pits * counts(pits) + TOTALS) + if has_goal { 3 * GOALS } else { 0 }
}

#[inline(always)]
pub fn list_inputs<W: Word>(pits: usize, node: Node<W>, goal: Option<ProofGoal>, inputs: &mut impl Inputs) {
    for (side, row) in [(0, node.own), (1, node.other)] {
        for pit in 0..pits {
            inputs.add((side * pits + pit) * counts(pits) + usize::from(byte(row, pit)).min(counts(pits) - 1));
        }
        // Large totals go in steps of 4.
        let total = seeds(row) as usize;
        inputs.add(2 * pits * counts(pits) + side * TOTALS + total.min(total / 4 + TOTALS * 3 / 8).min(TOTALS - 1));
    }
    if let Some(ProofGoal { target, top }) = goal {
        let all = node.seeds();
        for (part, value) in [(0, target), (1, all + 1 - target), (2, all - top)] {
            inputs.add(input_count(pits, false) + part * GOALS + (value as usize).min(GOALS - 1));
        }
    }
}

struct InputSum<'a, U: Accumulator> {
    rows: &'a [Row],
    units: U::Block,
}

impl<U: Accumulator> Inputs for InputSum<'_, U> {
    #[inline(always)]
    fn add(&mut self, input: usize) {
        self.units = U::add_row(self.units, &self.rows[input]);
    }
}

/// The three networks for rows of `PITS` pits, or of any one number if that is 0.
pub(super) struct Networks<const PITS: usize> {
    pits: usize,
    /// Those of the margin, of the cost with the loser to move, and of the cost with the winner to move. Each network
    /// has a row for every input, and then its output's.
    rows: Box<[Row]>,
}

impl<const PITS: usize> Networks<PITS> {
    /// `docs/inside/networks.md` says how each file is made.
    pub fn built_in(game: &Kalah) -> Option<Self> {
        let file: &[u8] = match (game.pits, game.landing) {
            _ if !game.sweeps => None,
            (_, Landing::Avalanche) => None,
            (4, _) => built_in!("weights/kalah/4.bin"),
            (5, _) => built_in!("weights/kalah/5.bin"),
            (6, Landing::StandardCapture) => built_in!("weights/kalah/6.bin"),
            (6, Landing::EmptyCapture) => built_in!("weights/kalah/6-empty.bin"),
            (7, _) => built_in!("weights/kalah/7.bin"),
            (8, _) => built_in!("weights/kalah/8.bin"),
            _ => None,
        }?;
        let rows =
            weights_file::body(file)?.as_chunks::<BLOCK>().0.iter().map(|row| Row(row.map(u8::cast_signed))).collect();
        Some(Self { pits: game.pits, rows })
    }

    /// A guess at the mover's margin, in [`SEED`]s.
    #[inline(always)]
    pub fn margin<U: Accumulator, W: Word>(&self, node: Node<W>) -> i32 {
        self.output::<U, W>(0, node, None)
    }

    /// A guess at the logarithm of the nodes that it takes to prove that the mover reaches his goal, if `mover_wins`,
    /// or else that he does not. What is probably false costs much.
    #[inline(always)]
    pub fn cost<U: Accumulator, W: Word>(&self, node: Node<W>, goal: ProofGoal, mover_wins: bool) -> i32 {
        let skipped = usize::from(mover_wins) * (input_count(self.pits(), true) + 1);
        self.output::<U, W>(input_count(self.pits(), false) + 1 + skipped, node, Some(goal))
    }

    #[inline(always)]
    fn pits(&self) -> usize {
        if PITS == 0 { self.pits } else { PITS }
    }

    #[inline(always)]
    fn output<U: Accumulator, W: Word>(&self, first: usize, node: Node<W>, goal: Option<ProofGoal>) -> i32 {
        let count = input_count(self.pits(), goal.is_some());
        let mut sum = InputSum::<U> { rows: &self.rows[first..][..=count], units: U::zeros() };
        list_inputs(self.pits(), node, goal, &mut sum);
        U::dot(U::rectify(sum.units), &sum.rows[count])
    }
}
