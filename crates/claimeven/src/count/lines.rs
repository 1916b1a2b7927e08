//! What the sweep remembers about lines: which of the windows that it has partly read can still become one.
//!
//! A game ends with its first line, so a board has either none, or only lines through its last disc. The sweep *marks*
//! a disc as that one in every possible way. A line may then be completed only if it holds all the marks.

use super::cells::{Cells, Content, EMPTY};

/// A set of windows. Each has a bit from its first cell to its last, which then passes to another.
type Windows = u64;
/// The highest bit is left for a flag.
const MOST_OPEN: u32 = Windows::BITS - 1;
const FLAG: Windows = 1 << MOST_OPEN;

/// The windows that hold one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossing {
    all: Windows,
    /// Those whose first cell it is, and those whose last.
    opening: Windows,
    closing: Windows,
}

/// The crossing at each cell, or `None` if too many windows are open at once.
pub(super) fn crossings(cells: Cells) -> Option<Vec<Crossing>> {
    let mut crossings = vec![Crossing::default(); cells.count()];
    let mut free_from = [0; MOST_OPEN as usize];
    for window in cells.windows() {
        let (first, last) = (window[0], window[window.len() - 1]);
        let bit = free_from.iter().position(|&cell| cell <= first)?;
        free_from[bit] = last + 1;
        window.iter().for_each(|&cell| crossings[cell].all |= 1 << bit);
        crossings[first].opening |= 1 << bit;
        crossings[last].closing |= 1 << bit;
    }
    Some(crossings)
}

/// Whether a disc is marked as the last one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Without,
    First,
    /// A board may have several discs that could each be the last. They all lie in one line.
    Further,
}

/// What the sweep does at one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub content: Content,
    pub mark: Mark,
    /// Whether a further mark may follow.
    pub stays_open: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct LineState {
    /// For each player, the open windows that hold only his discs so far.
    live: [Windows; 2],
    /// Those of the winner's that hold all the marks. While there are none, the other two fields are 0 and false.
    allowed: Windows,
    winner: usize,
    has_line: bool,
}

impl LineState {
    /// Calls `visit` with each step that can be taken at a cell, and what is remembered after it.
    #[inline]
    pub fn steps(self, crossing: Crossing, mut visit: impl FnMut(Step, Self)) {
        let mut attempt = |content, mark| {
            if let Some(after) = self.after(crossing, content, mark) {
                visit(Step { content, mark, stays_open: after.allowed != 0 && !after.has_line }, after);
            }
        };
        [0, 1, EMPTY].into_iter().for_each(|content| attempt(content, Mark::Without));
        if self.allowed == 0 {
            [0, 1].into_iter().for_each(|player| attempt(player, Mark::First));
        } else if !self.has_line {
            attempt(self.winner, Mark::Further);
        }
    }

    #[inline]
    fn after(self, crossing: Crossing, content: Content, mark: Mark) -> Option<Self> {
        let live = [0, 1].map(|player| {
            if content == player { self.live[player] | crossing.opening } else { self.live[player] & !crossing.all }
        });
        let (winner, allowed) = match mark {
            Mark::Without => (self.winner, self.allowed & live[self.winner]),
            Mark::First => (content, crossing.all & live[content]),
            Mark::Further => (self.winner, crossing.all & self.allowed),
        };
        let completed = (live[0] | live[1]) & crossing.closing;
        let has_line = self.has_line || completed != 0;
        let is_marked = self.allowed != 0 || mark != Mark::Without;
        if completed & !allowed != 0 || (is_marked && allowed == 0 && !has_line) {
            return None;
        }
        let (live, allowed) = (live.map(|windows| windows & !crossing.closing), allowed & !crossing.closing);
        // Once the marks are behind it, a board goes on as one without a line does.
        Some(if allowed == 0 { Self { live, ..Self::default() } } else { Self { live, allowed, winner, has_line } })
    }

    /// The part that no step at `crossing` changes. Only states that agree in it can lead to the same one.
    pub fn unaffected(self, crossing: Crossing) -> [Windows; 2] {
        self.live.map(|windows| windows & !crossing.all)
    }

    /// No window is live for both players, so both bits can stand for one that is allowed.
    pub fn pack(self) -> [u64; 2] {
        let flags = [self.winner == 1, self.has_line].map(|flag| if flag { FLAG } else { 0 });
        [0, 1].map(|player| self.live[player] | self.allowed | flags[player])
    }

    pub fn unpack(packed: [u64; 2]) -> Self {
        let (winner, has_line) = (usize::from(packed[0] & FLAG != 0), packed[1] & FLAG != 0);
        let allowed = packed[0] & packed[1] & !FLAG;
        let mut live = packed.map(|windows| windows & !FLAG);
        live[1 - winner] &= !allowed;
        Self { live, allowed, winner, has_line }
    }
}
