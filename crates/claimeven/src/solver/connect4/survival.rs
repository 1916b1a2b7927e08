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
//! - Vertical lines need no choice. He pairs all other cells in a column with their neighbours. The choices above leave at
//!   most single cells between two pairs, so the attacker gets three in a row at most.
//!
//! The rules may share a column if no cell gets two different answers, and no four cells in a row are left to the attacker.
//! A claim on `c` takes the pairs `(c - 1, c)`, `(c + 1, c + 2)` and so on, a guard of `g` takes `(g, g + 1)`, and a playable
//! pair takes the playable cell `p` alone. So these conflict, and whichever comes first strikes the other from the [`Plan`]:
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
struct Plan<W> {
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

/// A plan to go back to, with the ways to block its next line that have not been tried.
struct Choice<W> {
    plan: Plan<W>,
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
    /// Lines that hold two of the attacker's discs. They leave few choices, so they go first.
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
    let bare = Plan { lines, frozen: W::ZERO, stopped: W::ZERO, guarded, guardable, claimable, pairable };
    let plan = planner.claim(bare, first);
    planner.lasts(&plan) && planner.complete(plan, MOST_STEPS.min(node.empties as usize))
}

impl<W: Word, const PACKING: Packing> Planner<'_, W, PACKING> {
    /// Adds claims on `cells`, at most one a column.
    #[inline(always)]
    fn claim(&self, mut plan: Plan<W>, cells: W) -> Plan<W> {
        let board = self.board;
        let columns = board.columns_of(cells);
        let upwards = (columns & !board.up_to(cells)) | cells;
        let from_playable = board.columns_of(cells & self.odd);
        let in_step = !(self.odd ^ from_playable);
        let blocked = upwards & (in_step | board.columns_of(cells & self.threats));
        for direction in 1..4 {
            plan.lines[direction - 1] = plan.lines[direction - 1] & board.starts(!blocked, direction);
        }
        let claimed = upwards & in_step & self.empty;
        plan.frozen = plan.frozen | upwards | cells.down(1);
        plan.stopped = plan.stopped | board.columns_of(claimed & self.threats);
        plan.guarded = plan.guarded | claimed;
        plan.guardable = plan.guardable & !board.two_below(cells); // Conflict 2.
        plan.claimable = plan.claimable & (in_step | !columns); // Conflict 1.
        plan.pairable = plan.pairable & !from_playable; // Conflict 3.
        plan
    }

    /// Whether the defender has a move at every turn before the deadline, that is while more than `spare` cells are
    /// empty. He is stuck only when all that are left are frozen.
    #[inline(always)]
    fn lasts(&self, &Plan { frozen, stopped, .. }: &Plan<W>) -> bool {
        let excess = frozen.count().saturating_sub(self.spare);
        // With an odd excess it is the attacker's turn when only frozen cells are left. Their pairs are all answered,
        // so to pass the turn he has to fill a column with an odd number of them, and each may take too long.
        let odd_columns = frozen & !self.board.above(frozen) & self.board.follower_rows & !stopped;
        excess == 0 || (excess % 2 == 1 && !(odd_columns & !self.board.leaving[excess as usize / 2 % 64]).any())
    }

    /// Whether `plan` can be extended to block all its lines, in so many `steps`.
    #[inline(always)]
    fn complete(&self, mut plan: Plan<W>, mut steps: usize) -> bool {
        let mut choices = ArrayVec::<_, MOST_STEPS>::new();
        while let Some((line, direction)) = self.take_line(&mut plan) {
            if steps == 0 {
                return false;
            }
            steps -= 1;
            let threats_below = self.board.up_to(line) & self.board.columns_of(line) & self.threats;
            let (pair, claims) = (line & plan.pairable, (line | threats_below) & plan.claimable);
            choices.push(Choice { plan, pair, before: self.line_before(&plan, line, direction), claims });
            plan = loop {
                let Some(choice) = choices.last_mut() else { return false };
                match self.try_next(choice) {
                    Some(plan) => break plan,
                    None => choices.pop(),
                };
            };
        }
        true
    }

    /// The next plan that blocks the line of a `choice`. What freezes nothing goes first.
    #[inline(always)]
    fn try_next(&self, choice: &mut Choice<W>) -> Option<Plan<W>> {
        if choice.pair.several() {
            let cells = replace(&mut choice.pair, W::ZERO);
            return Some(self.pair(choice.plan, cells.lowest(), (cells ^ cells.lowest()).lowest()));
        }
        if choice.before.any() {
            return Some(self.guard(choice.plan, replace(&mut choice.before, W::ZERO)));
        }
        while choice.claims.any() {
            let cell = self.likeliest(choice.claims, choice.plan.frozen);
            choice.claims = choice.claims ^ cell;
            let plan = self.claim(choice.plan, cell);
            if self.lasts(&plan) {
                return Some(plan);
            }
        }
        None
    }

    /// The empty cells and the direction of a line that the attacker could finish in time. Takes it out of `plan`, along
    /// with those that he could not.
    #[inline(always)]
    fn take_line(&self, plan: &mut Plan<W>) -> Option<(W, usize)> {
        loop {
            let all = plan.lines;
            let urgent = [all[0] & self.urgent[0], all[1] & self.urgent[1], all[2] & self.urgent[2]];
            let lines = if (urgent[0] | urgent[1] | urgent[2]).any() { urgent } else { all };
            if !(lines[0] | lines[1] | lines[2]).any() {
                return None;
            }
            let index = if lines[0].any() { 0 } else { 2 - usize::from(lines[1].any()) };
            let start = lines[index].lowest();
            let line = self.board.spread(start, index + 1) & self.empty;
            let needed = self.board.up_to(line) & self.board.columns_of(line) & self.empty;
            plan.lines[index] = plan.lines[index] ^ start;
            if line.count() <= self.moves && needed.count() < 2 * self.moves {
                return Some((line, index + 1));
            }
        }
    }

    /// The empty cells of a line of the defender's, if each of them can be guarded and lies just below the attacker's `line`.
    #[inline(always)]
    fn line_before(&self, plan: &Plan<W>, line: W, direction: usize) -> W {
        let below = self.board.below(line) & (plan.guarded | plan.guardable) & self.empty;
        let own = self.board.starts(self.discs | below, direction).lowest();
        let threats = below & self.threats;
        if threats.any() { threats.lowest() } else { self.board.spread(own, direction) & self.empty }
    }

    /// Guards `cells`, which are all that a line of the defender's lacks.
    #[inline(always)]
    fn guard(&self, mut plan: Plan<W>, cells: W) -> Plan<W> {
        let (board, added) = (self.board, cells & !plan.guarded);
        plan.guarded = plan.guarded | added;
        for direction in 1..4 {
            let past_threats = board.starts(!board.above(cells & self.threats), direction);
            let too_late = board.above(board.starts(plan.guarded, direction));
            plan.lines[direction - 1] = plan.lines[direction - 1] & past_threats & !too_late;
        }
        plan.guardable = plan.guardable & !(board.above(added) | board.below(added)); // Conflict 4.
        plan.claimable = plan.claimable & !board.two_above(added); // Conflict 2.
        plan.pairable = plan.pairable & !(added | board.two_below(added)); // Conflicts 5 and 6.
        plan
    }

    #[inline(always)]
    fn pair(&self, mut plan: Plan<W>, one: W, other: W) -> Plan<W> {
        for direction in 1..4 {
            let without_both = self.board.starts(!one, direction) | self.board.starts(!other, direction);
            plan.lines[direction - 1] = plan.lines[direction - 1] & without_both;
        }
        plan.claimable = plan.claimable & !(self.board.columns_of(one | other) & self.odd); // Conflict 3.
        plan.guardable = plan.guardable & !(one | other | self.board.two_above(one | other)); // Conflicts 5 and 6.
        plan.pairable = plan.pairable ^ one ^ other; // Conflict 7.
        plan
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
