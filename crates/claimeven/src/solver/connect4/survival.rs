//! A static proof that the mover cannot win by a deadline, even if he wins later. Its answers are the claimeven,
//! baseinverse, vertical and before rules of Victor Allis (1988).
//!
//! Exact scores spend most of their nodes on showing that the loser can hold out. This rule looks for a set of answers
//! that blocks every line the attacker could finish in time:
//!
//! - *A claim.* The defender answers the cell below a chosen cell by taking it, and every second cell above likewise.
//!   He must not play into that part of the column himself: it is frozen. A claim on his own threat also blocks
//!   everything above it.
//! - *A playable pair.* He answers one of two playable cells with the other.
//! - *A before.* He takes an open line of his own, and guards each of its empty cells: he answers it with the cell above.
//!   The attacker gets the cell above only once the defender has the guarded one. So he cannot get all the cells above
//!   before the defender's line is complete. That freezes nothing.
//! - Vertical lines need no backtrack. He pairs all other cells in a column with their neighbours. The backtracks above leave at
//!   most single cells between two pairs, so the attacker gets three in a row at most.
//!
//! The rules may share a column if no cell gets two different answers, and no four cells in a row are left to the attacker.
//! A claim on `c` takes the pairs `(c - 1, c)`, `(c + 1, c + 2)` and so on, a guard of `g` takes `(g, g + 1)`, and a playable
//! pair takes the playable cell `p` alone. So these conflict, and whichever comes first strikes the other from the [`Defence`]:
//!
//! | | One | Other | Because |
//! |---|---|---|---|
//! | 1 | Claim on `c` | Claim an odd number of rows from `c` | Their pairs overlap |
//! | 2 | Claim on `c` | Guard of `c - 2` | Their pairs overlap. A guard further up is one of the claim's own pairs, or cells |
//! | 3 | Claim an odd number of rows above `p` | Playable pair with `p` | The claim's pairs run down to `(p, p + 1)` |
//! | 4 | Guard of `g` | Guard of `g - 1` or `g + 1` | Their pairs overlap |
//! | 5 | Guard of `p` | Playable pair with `p` | `p` has two answers |
//! | 6 | Guard of `p + 2` | Playable pair with `p` | The attacker could add `p`, `p + 1` and `p + 2` to a disc below |
//! | 7 | Playable pair with `p` | Another with `p` | `p` has two answers |
//!
//! When no answer is due he plays any cell that is not frozen, which spoils nothing. He runs out of those only when
//! nothing but frozen cells is left, so the fewer cells he freezes, the longer he lasts. A short depth-first search
//! looks for a set that freezes few enough.

use std::mem::replace;

use arrayvec::ArrayVec;
use claimeven_core::bits::Word;
use claimeven_core::games::connect4::Packing;

use super::board::{Board, Node};

/// The search gives up after it has tried to block as many lines as there are empty cells, or this many.
const MOST_STEPS: usize = 32;

/// The attacker's lines that are not blocked yet, by direction, and what the defender has committed to.
#[derive(Clone, Copy)]
struct Defence<W> {
    lines: [W; 3],
    frozen: W,
    /// The columns with a claim on a threat of the defender's, which the attacker cannot fill.
    stopped: W,
    /// The cells that are the defender's whenever the cell above is the attacker's: his discs, his claims and his guards.
    guarded: W,
    /// The cells that can still be guarded.
    guardable: W,
    /// The cells that can still be claimed.
    claimable: W,
    /// The playable cells that can still be paired.
    pairable: W,
}

/// A point to backtrack to: a defence, and the ways to block its next line that have not been tried.
struct Backtrack<W> {
    defence: Defence<W>,
    pair: W,
    before: W,
    claims: W,
}

struct Planner<'a, W, const PACKING: Packing> {
    board: &'a Board<W, PACKING>,
    empty: W,
    /// The defender's discs.
    discs: W,
    /// The cells an odd number of rows above their column's playable cell.
    odd: W,
    /// The defender's threats.
    threats: W,
    /// Lines that hold two of the attacker's discs. They leave few backtracks, so they go first.
    urgent: [W; 3],
    /// How many moves the attacker has.
    moves: u64,
    /// How many cells are empty after the last of them.
    spare: u64,
}

/// Whether the mover provably scores less than `target`, which is at least 1 and at most a win in three plies.
#[inline(always)]
pub(super) fn refutes<W: Word, const PACKING: Packing>(board: &Board<W, PACKING>, node: &Node<W>, target: i32) -> bool {
    if !board.four() {
        return false;
    }
    let moves = (node.win_in(1) - target + 1) as u64;
    let spare = node.empties as u64 + 1 - 2 * moves;
    let (empty, playable) = (board.board & !node.occupied, board.playable(node.occupied));
    let open = node.mine | empty;
    let lines = [board.starts(open, 1), board.starts(open, 2), board.starts(open, 3)];
    let odd = (board.follower_rows ^ board.columns_of(playable & board.follower_rows)) & empty;
    // Above two of the attacker's discs, the next two cells have to be a pair.
    let tall = playable & board.above(node.mine & board.above(node.mine));
    let claimable = empty & !playable & (odd | !board.columns_of(tall));
    // A threat of the attacker's has to be claimed, unless any threat lies below it.
    let threats = board.threats(node.mine, empty);
    let first = threats & board.up_to(threats | node.danger);
    if (first & !claimable).any() {
        return false;
    }

    let urgent = [board.with_two(node.mine, 1), board.with_two(node.mine, 2), board.with_two(node.mine, 3)];
    let planner = Planner { board, empty, discs: node.theirs(), odd, threats: node.danger, urgent, moves, spare };
    let (guarded, guardable, pairable) = (node.theirs(), empty & !board.above(tall), playable & !tall);
    let bare = Defence { lines, frozen: W::ZERO, stopped: W::ZERO, guarded, guardable, claimable, pairable };
    let defence = planner.claim(bare, first);
    planner.lasts(&defence) && planner.complete(defence, MOST_STEPS.min(node.empties as usize))
}

impl<W: Word, const PACKING: Packing> Planner<'_, W, PACKING> {
    /// Adds claims on `cells`, at most one a column.
    #[inline(always)]
    fn claim(&self, mut defence: Defence<W>, cells: W) -> Defence<W> {
        let board = self.board;
        let columns = board.columns_of(cells);
        let upwards = (columns & !board.up_to(cells)) | cells;
        let from_playable = board.columns_of(cells & self.odd);
        let in_step = !(self.odd ^ from_playable);
        let blocked = upwards & (in_step | board.columns_of(cells & self.threats));
        for direction in 1..4 {
            defence.lines[direction - 1] = defence.lines[direction - 1] & board.starts(!blocked, direction);
        }
        let claimed = upwards & in_step & self.empty;
        defence.frozen = defence.frozen | upwards | cells.down(1);
        defence.stopped = defence.stopped | board.columns_of(claimed & self.threats);
        defence.guarded = defence.guarded | claimed;
        defence.guardable = defence.guardable & !board.two_below(cells); // Conflict 2.
        defence.claimable = defence.claimable & (in_step | !columns); // Conflict 1.
        defence.pairable = defence.pairable & !from_playable; // Conflict 3.
        defence
    }

    /// Whether the defender has a move at every turn before the deadline, that is while more than `spare` cells are
    /// empty. He is stuck only when all that are left are frozen.
    #[inline(always)]
    fn lasts(&self, &Defence { frozen, stopped, .. }: &Defence<W>) -> bool {
        let excess = frozen.count().saturating_sub(self.spare);
        // With an odd excess, it is the attacker's turn when only frozen cells are left. The defender answers each of
        // their pairs. So the attacker can hand him the turn only by filling a column with an odd number of frozen
        // cells, and the defence holds if every such column takes too long.
        let odd_columns = frozen & !self.board.above(frozen) & self.board.follower_rows & !stopped;
        excess == 0
            || (excess % 2 == 1 && !(odd_columns & !self.board.with_pairs_above[excess as usize / 2 % 64]).any())
    }

    /// Whether `defence` can be extended to block all its lines, in so many `steps`.
    #[inline(always)]
    fn complete(&self, mut defence: Defence<W>, mut steps: usize) -> bool {
        let mut backtracks = ArrayVec::<_, MOST_STEPS>::new();
        while let Some((line, direction)) = self.take_line(&mut defence) {
            if steps == 0 {
                return false;
            }
            steps -= 1;
            let threats_below = self.board.up_to(line) & self.board.columns_of(line) & self.threats;
            let (pair, claims) = (line & defence.pairable, (line | threats_below) & defence.claimable);
            backtracks.push(Backtrack { defence, pair, before: self.line_before(&defence, line, direction), claims });
            defence = loop {
                let Some(backtrack) = backtracks.last_mut() else { return false };
                match self.try_next(backtrack) {
                    Some(defence) => break defence,
                    None => backtracks.pop(),
                };
            };
        }
        true
    }

    /// The next defence that blocks the line of a `backtrack`. What freezes nothing goes first.
    #[inline(always)]
    fn try_next(&self, backtrack: &mut Backtrack<W>) -> Option<Defence<W>> {
        if backtrack.pair.several() {
            let cells = replace(&mut backtrack.pair, W::ZERO);
            return Some(self.pair(backtrack.defence, cells.lowest(), (cells ^ cells.lowest()).lowest()));
        }
        if backtrack.before.any() {
            return Some(self.guard(backtrack.defence, replace(&mut backtrack.before, W::ZERO)));
        }
        while backtrack.claims.any() {
            let cell = self.likeliest(backtrack.claims, backtrack.defence.frozen);
            backtrack.claims = backtrack.claims ^ cell;
            let defence = self.claim(backtrack.defence, cell);
            if self.lasts(&defence) {
                return Some(defence);
            }
        }
        None
    }

    /// The empty cells and the direction of a line that the attacker could finish in time. Takes it out of `defence`, along
    /// with those that he could not.
    #[inline(always)]
    fn take_line(&self, defence: &mut Defence<W>) -> Option<(W, usize)> {
        loop {
            let all = defence.lines;
            let urgent = [all[0] & self.urgent[0], all[1] & self.urgent[1], all[2] & self.urgent[2]];
            let lines = if (urgent[0] | urgent[1] | urgent[2]).any() { urgent } else { all };
            if !(lines[0] | lines[1] | lines[2]).any() {
                return None;
            }
            let index = if lines[0].any() { 0 } else { 2 - usize::from(lines[1].any()) };
            let start = lines[index].lowest();
            let line = self.board.spread(start, index + 1) & self.empty;
            let needed = self.board.up_to(line) & self.board.columns_of(line) & self.empty;
            defence.lines[index] = defence.lines[index] ^ start;
            if line.count() <= self.moves && needed.count() < 2 * self.moves {
                return Some((line, index + 1));
            }
        }
    }

    /// The empty cells of a line of the defender's, if each of them can be guarded and lies just below the attacker's `line`.
    #[inline(always)]
    fn line_before(&self, defence: &Defence<W>, line: W, direction: usize) -> W {
        let below = self.board.below(line) & (defence.guarded | defence.guardable) & self.empty;
        let own = self.board.starts(self.discs | below, direction).lowest();
        let threats = below & self.threats;
        if threats.any() { threats.lowest() } else { self.board.spread(own, direction) & self.empty }
    }

    /// Guards `cells`, which are all that a line of the defender's lacks.
    #[inline(always)]
    fn guard(&self, mut defence: Defence<W>, cells: W) -> Defence<W> {
        let (board, added) = (self.board, cells & !defence.guarded);
        defence.guarded = defence.guarded | added;
        for direction in 1..4 {
            let past_threats = board.starts(!board.above(cells & self.threats), direction);
            let too_late = board.above(board.starts(defence.guarded, direction));
            defence.lines[direction - 1] = defence.lines[direction - 1] & past_threats & !too_late;
        }
        defence.guardable = defence.guardable & !(board.above(added) | board.below(added)); // Conflict 4.
        defence.claimable = defence.claimable & !board.two_above(added); // Conflict 2.
        defence.pairable = defence.pairable & !(added | board.two_below(added)); // Conflicts 5 and 6.
        defence
    }

    #[inline(always)]
    fn pair(&self, mut defence: Defence<W>, one: W, other: W) -> Defence<W> {
        for direction in 1..4 {
            let without_both = self.board.starts(!one, direction) | self.board.starts(!other, direction);
            defence.lines[direction - 1] = defence.lines[direction - 1] & without_both;
        }
        defence.claimable = defence.claimable & !(self.board.columns_of(one | other) & self.odd); // Conflict 3.
        defence.guardable = defence.guardable & !(one | other | self.board.two_above(one | other)); // Conflicts 5 and 6.
        defence.pairable = defence.pairable ^ one ^ other; // Conflict 7.
        defence
    }

    /// The claim to try first: one that freezes little and blocks much.
    #[inline(always)]
    fn likeliest(&self, cells: W, frozen: W) -> W {
        let mut cells = cells;
        for preferred in [self.board.columns_of(frozen), self.board.centre] {
            cells = if (cells & preferred).any() { cells & preferred } else { cells };
        }
        cells.lowest()
    }
}
