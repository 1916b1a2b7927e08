//! The board as the search sees it, and the scores that the length of the game allows.

use std::ops::Deref;

use claimeven_core::Bounds;
use claimeven_core::bits::{Bits, Word};
use claimeven_core::games::connect4::{BYTES, DENSE, Geometry, Packing, Position, Size};

/// A geometry with the masks that the search needs besides.
pub struct Board<W, const PACKING: Packing> {
    geometry: Geometry<W, PACKING>,
    /// The top row and every second row below it. The player of the last disc gets these by answering each move on top.
    pub follower_rows: W,
    /// `with_pairs_above[n]` holds the cells with at least `2 * n` cells above them.
    pub with_pairs_above: [W; 64],
    /// The middle column, or the middle two.
    pub centre: W,
    /// In each column, as many cells as there are columns between it and the nearer edge. Their count measures
    /// centrality.
    pub slope: W,
}

impl<W, const PACKING: Packing> Deref for Board<W, PACKING> {
    type Target = Geometry<W, PACKING>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.geometry
    }
}

/// A position in which the mover cannot win at once, and need not lose at once.
#[derive(Clone, Copy, Debug)]
pub struct Node<W> {
    /// The mover's discs.
    pub mine: W,
    pub occupied: W,
    /// The playable cells that do not let the opponent win at once. Never empty.
    pub moves: W,
    /// The empty cells that would complete a line of the opponent's.
    pub danger: W,
    /// The number of empty cells.
    pub empties: i32,
}

impl<W: Word> Node<W> {
    #[inline(always)]
    pub fn theirs(&self) -> W {
        self.mine ^ self.occupied
    }

    /// The node after the move on `cell`, given the opponent's safe `replies` and the mover's `threats` there.
    #[inline(always)]
    pub fn child(&self, cell: W, replies: W, threats: W) -> Self {
        let (occupied, empties) = (self.occupied | cell, self.empties - 1);
        Self { mine: self.theirs(), occupied, moves: replies, danger: threats, empties }
    }

    /// What the score can be: from a loss in four plies to a win in three.
    pub fn bounds(&self) -> Bounds {
        Bounds { lower: -self.win_in(4), upper: self.win_in(3) }
    }

    /// The mover's discs and the opponent's.
    pub fn pieces(&self) -> [u128; 2] {
        [self.mine.widen(), self.theirs().widen()]
    }

    /// Whether the mover would play the last disc if the board filled up.
    #[inline(always)]
    pub fn plays_last_disc(&self) -> bool {
        self.empties & 1 == 1
    }

    /// The mover's score if the game ends with his win `plies` from now; 0 if the board is full before then.
    #[inline(always)]
    pub fn win_in(&self, plies: i32) -> i32 {
        ((self.empties + 2 - plies) >> 1).max(0)
    }
}

impl<W: Word, const PACKING: Packing> Board<W, PACKING> {
    pub fn new(size: Size) -> Self {
        let geometry = Geometry::<W, PACKING>::new(size);
        Self {
            follower_rows: geometry.rows(|row| (size.rows - row) % 2 == 1),
            with_pairs_above: std::array::from_fn(|pairs| geometry.rows(|row| size.rows - row > 2 * pairs as u32)),
            centre: geometry.column[size.columns as usize / 2] | geometry.column[(size.columns as usize - 1) / 2],
            slope: (0..size.columns).fold(W::ZERO, |slope, column| {
                let distance = column.min(size.columns - 1 - column);
                slope | (geometry.column[column as usize] & geometry.rows(|row| row < distance))
            }),
            geometry,
        }
    }

    /// The node for an unfinished position, or its score if that is settled within two plies.
    pub fn node(&self, position: Position) -> Result<Node<W>, i32> {
        let (mine, occupied) = (self.import(position.mine), self.import(position.occupied));
        let (empty, playable) = (self.board & !occupied, self.playable(occupied));
        let danger = self.threats(mine ^ occupied, empty);
        let node =
            Node { mine, occupied, moves: safe_moves(self, playable, danger), danger, empties: empty.count() as i32 };
        if (self.threats(mine, empty) & playable).any() {
            Err(node.win_in(1))
        } else if node.moves.any() {
            Ok(node)
        } else {
            Err(-node.win_in(2))
        }
    }

    /// A number that no other position has, in a low and a high word: the mover's discs, with one more bit on top of
    /// each column. In the dense packing a full column has no room for that bit, so the high word marks the full
    /// columns. With `mirrors`, a position and its mirror image get the same number.
    #[inline(always)]
    pub fn key<V: Bits<Word = W>>(&self, mine: V, occupied: V, mirrors: bool) -> [V; 2] {
        if PACKING != DENSE {
            let key = mine | occupied.plus(V::splat(self.bottom));
            return [if PACKING == BYTES || mirrors { key.lesser(self.mirror(key)) } else { key }, V::splat(W::ZERO)];
        }
        let (low, high) = (mine | self.playable(occupied), (occupied & V::splat(self.cap)).down(self.size.rows - 1));
        if !mirrors {
            return [low, high];
        }
        let (least, other_high) = (low.lesser(self.mirror(low)), self.mirror(high));
        [least, other_high ^ (other_high ^ high).unless(least ^ low)]
    }

    pub fn key_bits(&self) -> u32 {
        (self.size.columns - 1) * self.stride() + 1 + if PACKING == DENSE { W::BITS } else { self.size.rows }
    }

    /// Whether play from `root` can lead both to some position and to its mirror image. It cannot once two discs of
    /// different colours mirror each other.
    pub fn has_mirror_images(&self, root: &Node<W>) -> bool {
        !(root.mine & self.mirror(root.theirs())).any()
    }

    /// The columns that hold one of `cells`, from the left.
    pub fn columns_with(&self, cells: W) -> impl Iterator<Item = usize> {
        (0..self.size.columns as usize).filter(move |&column| (cells & self.column[column]).any())
    }

    /// `cells` moved up two rows. None lands in another column.
    #[inline(always)]
    pub fn two_above<V: Bits<Word = W>>(&self, cells: V) -> V {
        self.above(self.above(cells) & V::splat(self.board))
    }

    /// `cells` moved down two rows, likewise.
    #[inline(always)]
    pub fn two_below<V: Bits<Word = W>>(&self, cells: V) -> V {
        self.below(self.below(cells) & V::splat(self.board))
    }

    /// The lowest bit of each line, in a direction that is not vertical, that holds at least two of `discs`.
    #[inline(always)]
    pub fn with_two<V: Bits<Word = W>>(&self, discs: V, direction: usize) -> V {
        if !self.four() {
            return V::splat(W::ZERO);
        }
        let step = self.directions()[direction];
        let (both, either) = (discs & discs.down(step), discs | discs.down(step));
        both | both.down(2 * step) | (either & either.down(2 * step))
    }
}

/// The `playable` cells that neither leave a threat open nor uncover one.
#[inline(always)]
pub(super) fn safe_moves<V: Bits, const PACKING: Packing>(
    geometry: &Geometry<V::Word, PACKING>,
    playable: V,
    danger: V,
) -> V {
    let forced = playable & danger;
    let second = forced & forced.minus(V::splat(V::Word::ONE));
    (forced | playable.unless(forced)).unless(second) & !geometry.below(danger)
}

/// The positions after several moves of one node, one in each lane. "Mine" is still the player who made the move.
#[derive(Clone, Copy)]
pub struct Children<V> {
    /// The move, or nothing in a lane that is not used.
    pub played: V,
    pub mine: V,
    pub theirs: V,
    pub empty: V,
    pub playable: V,
    /// The empty cells that would complete a line of mine.
    pub threats: V,
    /// The opponent's moves that do not lose at once.
    pub replies: V,
}

impl<V: Bits> Children<V> {
    /// Makes the lowest of `moves`, as many as there are lanes, and takes them out of `moves`.
    #[inline(always)]
    pub fn next<const PACKING: Packing>(
        board: &Board<V::Word, PACKING>,
        node: &Node<V::Word>,
        moves: &mut V::Word,
    ) -> Self {
        let mut cells = [V::Word::ZERO; 8];
        for cell in &mut cells[..V::LANES] {
            (*cell, *moves) = (moves.lowest(), *moves & moves.minus(V::Word::ONE));
        }
        Self::new(board, node, V::load(&cells))
    }

    /// The children that [`Self::next`] made earlier, from the `threats` and `replies` that the search kept.
    #[inline(always)]
    pub fn restore<const PACKING: Packing>(
        board: &Board<V::Word, PACKING>,
        node: &Node<V::Word>,
        played: V,
        threats: V,
        replies: V,
    ) -> Self {
        Self { threats, replies, ..Self::new(board, node, played) }
    }

    #[inline(always)]
    pub fn new<const PACKING: Packing>(board: &Board<V::Word, PACKING>, node: &Node<V::Word>, played: V) -> Self {
        let (mine, occupied) = (V::splat(node.mine) | played, V::splat(node.occupied) | played);
        let (empty, playable) = (V::splat(board.board) & !occupied, board.playable(occupied));
        let threats = board.threats(mine, empty);
        let replies = safe_moves(board, playable, threats);
        Self { played, mine, theirs: V::splat(node.theirs()), empty, playable, threats, replies }
    }
}

/// The two words of a [key](Board::key) as one.
#[inline(always)]
pub(super) fn joined<W: Word, K: Word>([low, high]: [W; 2]) -> K {
    K::narrow(if K::BITS > W::BITS { high.widen() << 64 | low.widen() } else { low.widen() })
}
