//! What decides a game within two plies, for drops and pops alike.
//!
//! A side's gaps are the cells, empty or not, at which one more disc of his would complete a line that is not vertical.
//! Such a line has one cell in each column, so a pop completes one exactly if it lowers a disc into a gap. No pop
//! completes a vertical line.

use claimeven_core::bits::{Bits, Word};
use claimeven_core::games::connect4::{Geometry, MAX_CONNECT, Packing, Position, Size};

/// A position in which nobody has a line. Of the gaps, the first are the mover's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<W> {
    pub mine: W,
    pub occupied: W,
    pub gaps: [W; 2],
}

impl<W: Word> Node<W> {
    #[inline(always)]
    pub fn theirs(&self) -> W {
        self.mine ^ self.occupied
    }

    /// The mover's discs and the opponent's, as the network takes them.
    #[inline(always)]
    pub fn pieces(&self) -> [u128; 2] {
        [self.mine.widen(), self.theirs().widen()]
    }
}

#[derive(Clone)]
pub(super) struct Board<W, const PACKING: Packing> {
    pub geometry: Geometry<W, PACKING>,
}

impl<W: Word, const PACKING: Packing> Board<W, PACKING> {
    pub fn new(size: Size) -> Self {
        Self { geometry: Geometry::new(size) }
    }

    pub fn import(&self, discs: Position) -> Node<W> {
        self.node(self.geometry.import(discs.mine), self.geometry.import(discs.occupied))
    }

    #[inline(always)]
    pub fn node(&self, mine: W, occupied: W) -> Node<W> {
        Node { mine, occupied, gaps: [self.gaps(mine), self.gaps(mine ^ occupied)] }
    }

    #[inline(always)]
    pub fn gaps<V: Bits<Word = W>>(&self, discs: V) -> V {
        let (geometry, mut gaps) = (&self.geometry, V::splat(W::ZERO));
        let [_, steps @ ..] = geometry.directions();
        let Size { columns, connect, .. } = geometry.size;
        for step in steps {
            if geometry.four() {
                let (before, after) = (discs.up(step), discs.down(step));
                let (two_before, two_after) = (before & before.up(step), after & after.down(step));
                gaps = gaps | two_before & (after | two_before.up(step)) | two_after & (before | two_after.down(step));
            } else if columns >= connect {
                // The cells with n discs in a row before them, and those with n behind them.
                let mut runs = [[!V::splat(W::ZERO); 2]; MAX_CONNECT];
                let runs = &mut runs[..connect as usize];
                for length in 1..runs.len() {
                    let [before, after] = runs[length - 1];
                    runs[length] = [(discs & before).far_up(step), (discs & after).far_down(step)];
                }
                for length in 0..runs.len() {
                    gaps = gaps | runs[length][0] & runs[runs.len() - 1 - length][1];
                }
            }
        }
        gaps & V::splat(geometry.board)
    }

    /// The empty cells that would complete a line of `discs`, playable or not.
    #[inline(always)]
    pub fn threats<V: Bits<Word = W>>(&self, discs: V, gaps: V, occupied: V) -> V {
        let mut crowns = discs.up(1);
        for _ in 2..if self.geometry.four() { 4 } else { self.geometry.size.connect } {
            crowns = (crowns & discs).up(1);
        }
        (gaps | crowns) & V::splat(self.geometry.board) & !occupied
    }

    /// The cells of the columns whose bottom disc is one of `discs`.
    #[inline(always)]
    pub fn poppable<V: Bits<Word = W>>(&self, discs: V) -> V {
        let board = V::splat(self.geometry.board);
        board & !board.plus(discs & V::splat(self.geometry.bottom))
    }

    /// The gaps that the owner of `discs` can fill by a pop.
    #[inline(always)]
    pub fn winning_pops<V: Bits<Word = W>>(&self, discs: V, gaps: V) -> V {
        gaps & discs.down(1) & self.poppable(discs)
    }

    #[inline(always)]
    pub fn winning_drops(&self, node: &Node<W>) -> W {
        self.threats(node.mine, node.gaps[0], node.occupied) & self.geometry.playable(node.occupied)
    }

    #[inline(always)]
    pub fn wins_at_once(&self, node: &Node<W>) -> bool {
        (self.winning_drops(node) | self.winning_pops(node.mine, node.gaps[0])).any()
    }

    /// The drops after which the owner of `discs` cannot win at once. No drop stops a pop.
    #[inline(always)]
    pub fn drops_against<V: Bits<Word = W>>(&self, discs: V, gaps: V, occupied: V) -> V {
        let (playable, threats) = (self.geometry.playable(occupied), self.threats(discs, gaps, occupied));
        let forced = playable & threats;
        let hopeless = (forced ^ forced.lowest()) | self.winning_pops(discs, gaps);
        ((forced | playable.unless(forced)) & !threats.down(1)).unless(hopeless)
    }

    #[inline(always)]
    pub fn safe_drops(&self, node: &Node<W>) -> W {
        self.drops_against(node.theirs(), node.gaps[1], node.occupied)
    }

    /// The bottom discs that the mover may pop.
    #[inline(always)]
    pub fn pops(&self, node: &Node<W>) -> W {
        node.mine & self.geometry.bottom
    }

    /// The position after the mover pops `disc`, unless that gives the opponent a line or a win at once. The pop must
    /// not win.
    #[inline(always)]
    pub fn safe_pop(&self, node: &Node<W>, disc: W) -> Option<Node<W>> {
        let column = self.poppable(disc);
        let (theirs, occupied) = (Self::fallen(node.theirs(), column), Self::fallen(node.occupied, column));
        if (theirs & column & node.gaps[1]).any() {
            return None;
        }
        let child = Node { mine: theirs, occupied, gaps: [self.gaps(theirs), W::ZERO] };
        if self.wins_at_once(&child) {
            return None;
        }
        Some(Node { gaps: [child.gaps[0], self.gaps(theirs ^ occupied)], ..child })
    }

    #[inline(always)]
    pub fn fallen(cells: W, column: W) -> W {
        cells & !column | cells.down(1) & column
    }

    #[inline(always)]
    pub fn is_full(&self, node: &Node<W>) -> bool {
        node.occupied == self.geometry.board
    }

    /// Whether every move loses within two plies. The mover must not be able to win at once.
    #[inline(always)]
    pub fn is_lost(&self, node: &Node<W>) -> bool {
        if self.safe_drops(node).any() || self.is_full(node) {
            return false;
        }
        for disc in Singles(self.pops(node)) {
            if self.safe_pop(node, disc).is_some() {
                return false;
            }
        }
        true
    }

    /// The mover's discs with one more bit on top of each column, or their mirror image if that is less.
    #[inline(always)]
    pub fn key(&self, node: &Node<W>) -> W {
        let key = node.mine | node.occupied.plus(self.geometry.bottom);
        key.lesser(self.geometry.mirror(key))
    }

    pub fn key_bits(&self) -> u32 {
        self.geometry.cap.widen().ilog2() + 1
    }
}

/// Each set bit by itself, lowest first.
pub(super) struct Singles<W>(pub W);

impl<W: Word> Iterator for Singles<W> {
    type Item = W;

    #[inline(always)]
    fn next(&mut self) -> Option<W> {
        let cell = self.0.lowest();
        self.0 = self.0 ^ cell;
        cell.any().then_some(cell)
    }
}
