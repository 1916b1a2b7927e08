//! A node as the [guide](crate::solver::guide) sees it.

use claimeven_core::games::score4::PEG;

use super::node::{Node, pegs};
use super::search::SEQUENCE_EFFORT;
use super::tactics::has_sequence;
use crate::solver::guide::{Choice, Next};

impl Choice for Node {
    fn pieces(&self) -> [u128; 2] {
        [self.mine.into(), self.theirs().into()]
    }

    fn stacks(&self) -> u32 {
        pegs(self.safe()) as u32
    }

    fn after(&self, peg: usize) -> Next<Self> {
        let (mut node, mut is_own, mut moves) = (*self, true, self.playable() & PEG << peg);
        while moves.is_power_of_two() {
            (node, is_own) = (node.play(moves.trailing_zeros() as usize), !is_own);
            moves = node.safe();
        }
        let win = if is_own { 1 } else { -1 };
        match moves {
            0 if node.is_full() => Next::Settled(0),
            0 => Next::Settled(-win),
            _ if has_sequence(&node, usize::MAX, SEQUENCE_EFFORT, &mut 0) => Next::Settled(win),
            _ => Next::choice(node, is_own),
        }
    }
}
