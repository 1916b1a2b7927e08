//! A position with what the searches need to know of its lines, kept up move by move.

use claimeven_core::games::score4::{BOTTOM, Position};

use super::lines::{ALL, CELLS, Members, THROUGH, covered, touching};

pub(super) const THIRD_LEVEL: u64 = BOTTOM << 32;
/// The second and the fourth.
pub(super) const EVEN_LEVELS: u64 = BOTTOM << 16 | BOTTOM << 48;

/// Of each pair, the first is the mover's and the second his opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub mine: u64,
    pub occupied: u64,
    /// The empty cells that would complete a line, playable or not.
    pub threats: [u64; 2],
    /// The lines that hold no bead of the other side.
    pub live: [u64; 2],
    /// The lines that hold at least two beads, and at least three.
    pub crowded: u64,
    pub threes: u64,
}

/// The pegs that hold one of `cells`, as their lowest cells.
#[inline(always)]
pub(super) fn pegs(cells: u64) -> u64 {
    let folded = cells | cells >> 32;
    (folded | folded >> 16) & BOTTOM
}

/// The cells above any of `cells`.
#[inline(always)]
pub(super) fn above(cells: u64) -> u64 {
    cells << 16 | cells << 32 | cells << 48
}

/// The two lowest of `cells`, if there are two.
#[inline(always)]
pub(super) fn two_of(cells: u64) -> Option<u64> {
    let rest = cells & cells.wrapping_sub(1);
    (rest != 0).then(|| cells ^ rest & (rest - 1))
}

/// The top cell of each peg that holds three of `beads` below it.
#[inline(always)]
fn crowns(beads: u64) -> u64 {
    beads << 16 & beads << 32 & beads << 48
}

impl Node {
    /// The position must not be won.
    pub fn new(position: Position) -> Self {
        let (Position { mine, occupied }, theirs) = (position, position.theirs());
        let [mut one, mut two, mut three] = [0; 3];
        for cell in Members(occupied) {
            let lines = THROUGH[cell];
            (one, two, three) = (one | lines, two | one & lines, three | two & lines);
        }
        let live = [theirs, mine].map(|beads| ALL & !touching(beads));
        let threats = |beads, live| (covered(live & three) | crowns(beads)) & !occupied;
        Self {
            mine,
            occupied,
            threats: [threats(mine, live[0]), threats(theirs, live[1])],
            live,
            crowded: two,
            threes: three,
        }
    }

    #[inline(always)]
    pub fn theirs(&self) -> u64 {
        self.mine ^ self.occupied
    }

    #[inline(always)]
    pub fn playable(&self) -> u64 {
        Position { mine: self.mine, occupied: self.occupied }.playable()
    }

    #[inline(always)]
    pub fn empties(&self) -> i32 {
        self.occupied.count_zeros() as i32
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.occupied == u64::MAX
    }

    /// Whether the mover is the side that would play the last bead: in a game from the start, the second player.
    #[inline(always)]
    pub fn plays_last_bead(&self) -> bool {
        self.empties() % 2 == 1
    }

    /// The cells that win at once.
    #[inline(always)]
    pub fn wins(&self) -> u64 {
        self.threats[0] & self.playable()
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub fn safe(&self) -> u64 {
        let playable = self.playable();
        let forced = playable & self.threats[1];
        let moves = if forced == 0 { playable } else { forced };
        if forced & forced.wrapping_sub(1) == 0 { moves & !(self.threats[1] >> 16) } else { 0 }
    }

    /// The lines with an empty cell that is not playable.
    #[inline(always)]
    pub fn hidden(&self) -> u64 {
        touching(!self.occupied << 16)
    }

    /// The cells above two of the mover's beads that begin a peg.
    #[inline(always)]
    pub fn vertical_forcing(&self) -> u64 {
        self.mine << 16 & self.mine << 32 & THIRD_LEVEL
    }

    /// The moves that threaten to win at once.
    #[inline(always)]
    pub fn forcing(&self) -> u64 {
        let mut cells = self.threats[0] >> 16 | self.vertical_forcing();
        for line in Members(self.live[0] & self.crowded & !self.hidden()) {
            cells |= CELLS[line];
        }
        cells & self.playable()
    }

    /// Plays a playable cell that does not win.
    #[inline(always)]
    pub fn play(&self, cell: usize) -> Self {
        let (bead, lines) = (1 << cell, THROUGH[cell % 64]);
        let occupied = self.occupied | bead;
        let mut threats = self.threats[0] | crowns(self.mine | bead);
        for line in Members(self.live[0] & self.crowded & lines) {
            threats |= CELLS[line];
        }
        Self {
            mine: self.theirs(),
            occupied,
            threats: [self.threats[1] & !occupied, threats & !occupied],
            live: [self.live[1] & !lines, self.live[0]],
            crowded: self.crowded | lines & !(self.live[0] & self.live[1]),
            threes: self.threes | self.crowded & lines,
        }
    }
}
