//! The solver's static rules and move ordering, one position at a time, for the textbook algorithms to use as aids.
//! Nothing here searches, or remembers anything from one call to the next.

use claimeven_core::Bounds;
use claimeven_core::games::connect4::{BYTES, DENSE, MAX_COLUMNS, Packing, Position, SENTINELS, Size};

use super::board::{Board, Children, Node};
use super::order::Order;
use super::{follow_up, survival};
use crate::solver::runtime::Vectorised;

/// The mover's discs and the opponent's, in a game that goes on.
type Pieces = [u128; 2];

/// For each column, how good it looks.
pub(crate) type ColumnScores = [u16; MAX_COLUMNS];

/// What can be seen in a position without searching it.
pub(crate) trait Knowledge {
    /// What the next three plies prove about the score.
    fn near_bounds(&self, pieces: Pieces) -> Bounds;
    /// A bit for each column that does not let the opponent win at once. All are set if the next two plies end the game.
    fn safe_moves(&self, pieces: Pieces) -> u32;
    /// Whether some move lets the mover [follow up](follow_up) for a score of at least `target`, which is 0 or more.
    fn follows_up(&self, pieces: Pieces, target: i32) -> bool;
    /// Whether the opponent [survives](survival) long enough to hold the score below `target`, which is 1 or more.
    fn is_held_below(&self, pieces: Pieces, target: i32) -> bool;
    /// How many empty cells would complete a line of the mover's after each move.
    fn threats(&self, pieces: Pieces) -> ColumnScores;
    /// What the trained weights make of each move, for a mover who is after `target`.
    fn learned_scores(&self, pieces: Pieces, target: i32) -> ColumnScores;
}

pub(crate) fn knowledge(size: Size) -> Box<dyn Knowledge> {
    if size.fits_bytes() {
        Box::new(StaticRules::<u64, BYTES>::new(size))
    } else if size.fits_densely() {
        Box::new(StaticRules::<u64, DENSE>::new(size))
    } else {
        Box::new(StaticRules::<u128, SENTINELS>::new(size))
    }
}

struct StaticRules<W, const PACKING: Packing> {
    board: Board<W, PACKING>,
    order: Order,
}

impl<W: Vectorised, const PACKING: Packing> StaticRules<W, PACKING> {
    fn new(size: Size) -> Self {
        let board = Board::new(size);
        Self { order: Order::small(&board), board }
    }

    /// The node, or the score if the next two plies settle it.
    fn node(&self, [mine, theirs]: Pieces) -> Result<Node<W>, i32> {
        self.board.node(Position::new(mine, mine | theirs))
    }

    /// The position after each safe move, from the left.
    fn children(&self, node: Node<W>) -> impl Iterator<Item = Children<W>> {
        let mut moves = node.moves;
        std::iter::from_fn(move || moves.any().then(|| Children::next(&self.board, &node, &mut moves)))
    }

    /// `scores`, which are those of the safe moves from the left, by column.
    fn by_column(&self, node: &Node<W>, scores: impl Iterator<Item = u16>) -> ColumnScores {
        let mut by_column = ColumnScores::default();
        self.board.columns_with(node.moves).zip(scores).for_each(|(column, score)| by_column[column] = score);
        by_column
    }
}

impl<W: Vectorised, const PACKING: Packing> Knowledge for StaticRules<W, PACKING> {
    fn near_bounds(&self, pieces: Pieces) -> Bounds {
        match self.node(pieces) {
            Err(score) => Bounds::exactly(score),
            Ok(node) if self.children(node).any(|child| !child.replies.any()) => Bounds::exactly(node.win_in(3)),
            Ok(node) => Bounds { upper: node.win_in(5), ..node.bounds() },
        }
    }

    fn safe_moves(&self, pieces: Pieces) -> u32 {
        self.node(pieces).map_or(u32::MAX, |node| self.board.columns_with(node.moves).map(|column| 1 << column).sum())
    }

    fn follows_up(&self, pieces: Pieces, target: i32) -> bool {
        self.node(pieces).is_ok_and(|node| {
            let proves = |child: Children<W>| {
                child.replies.any() && follow_up::proves(&self.board, &node, &child, target) & 1 != 0
            };
            target <= node.win_in(5) && self.children(node).any(proves)
        })
    }

    fn is_held_below(&self, pieces: Pieces, target: i32) -> bool {
        self.node(pieces).is_ok_and(|node| target <= node.win_in(5) && survival::refutes(&self.board, &node, target))
    }

    fn threats(&self, pieces: Pieces) -> ColumnScores {
        let Ok(node) = self.node(pieces) else { return ColumnScores::default() };
        self.by_column(&node, self.children(node).map(|child| 1 + child.threats.count() as u16))
    }

    fn learned_scores(&self, pieces: Pieces, target: i32) -> ColumnScores {
        let Ok(node) = self.node(pieces) else { return ColumnScores::default() };
        let centred = |rank: i32| (rank + 0x8000).clamp(1, u16::MAX.into()) as u16;
        self.by_column(&node, self.order.static_ranks(&self.board, &node, target).values().map(centred))
    }
}
