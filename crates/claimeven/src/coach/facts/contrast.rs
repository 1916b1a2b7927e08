//! What tells a better move from a worse one.

use claimeven_core::{Move, Outcome};

use super::{Cell, Sowing};

/// Something that is true after one of the two moves, and not after the other.
#[derive(Clone, Copy)]
pub(in crate::coach) enum Contrast {
    /// The better move wins at once.
    Wins,
    /// The better move fills the cell in which the opponent would win at once.
    Blocks(Cell),
    /// The move played lets the opponent win at once, in the cell on top of it.
    OpensWin(Cell),
    /// The move played lets the opponent block the mover's threat on top of it.
    SpoilsThreat(Cell),
    /// The better move takes a cell that the opponent's win goes through.
    TakesCell(Cell),
    /// The better move takes the cell with which the opponent escapes after the move played.
    TakesDefence(Cell),
    /// The better move takes a cell of the line that the mover wins with.
    BuildsLine(Cell),
    /// The move played offers the cell on top of it, and the opponent's best reply takes that.
    OpensCell(Cell),
    /// The better move makes this threat.
    Threatens(Cell),
    /// After the better move, following up is enough not to lose.
    Holds,
    /// The better move earns another.
    MovesAgain,
    /// The better move captures so many seeds, and the other fewer.
    Captures(u32),
    /// The move played leaves the opponent this capture, and the better move none as large.
    AllowsCapture(Sowing),
    /// The move played leaves this pit of the opponent's an extra turn.
    AllowsExtraTurn(u32),
    /// The move played spoils the extra turn that this pit of the mover's has after the better move.
    SpoilsExtraTurn(u32),
    /// The move played sows so many more seeds into the opponent's row.
    Feeds(u32),
    /// The better move makes the heaps' sum 0, and the move played makes it this.
    Sum(u32),
    /// The opponent's best `reply` to the move played does not work against the better move, because of the `answer`.
    Answers { reply: Move, answer: Move },
    /// Nothing shows but that the better move has at least this outcome, and the move played has not.
    Keeps(Outcome),
}
