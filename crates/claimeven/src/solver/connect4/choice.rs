//! A node as the [guide](crate::solver::guide) sees it.

use claimeven_core::bits::Word;
use claimeven_core::games::connect4::Packing;

use super::board::{Board, Children, Node};
use crate::solver::guide::{Choice, Next};

#[derive(Clone, Copy)]
pub(super) struct OnBoard<'a, W, const PACKING: Packing> {
    pub board: &'a Board<W, PACKING>,
    pub node: Node<W>,
}

impl<W: Word, const PACKING: Packing> OnBoard<'_, W, PACKING> {
    /// A bit for the column of each move whose bit is set in `among`, where the moves count from the left.
    pub fn columns(&self, among: u32) -> u32 {
        let moves = self.board.columns_with(self.node.moves).enumerate();
        moves.fold(0, |columns, (index, column)| columns | (among >> index & 1) << column)
    }
}

impl<W: Word, const PACKING: Packing> Choice for OnBoard<'_, W, PACKING> {
    fn pieces(&self) -> [u128; 2] {
        self.node.pieces()
    }

    fn stacks(&self) -> u32 {
        self.columns(u32::MAX)
    }

    fn after(&self, column: usize) -> Next<Self> {
        let Self { board, mut node } = *self;
        let (mut cell, mut is_own) = (node.moves & board.column[column], true);
        loop {
            let child = Children::new(board, &node, cell);
            if !child.replies.any() {
                return Next::Settled(node.win_in(3).signum() * if is_own { 1 } else { -1 });
            }
            (node, is_own) = (node.child(cell, child.replies, child.threats), !is_own);
            if node.moves.several() {
                return Next::choice(Self { board, node }, is_own);
            }
            cell = node.moves;
        }
    }
}
