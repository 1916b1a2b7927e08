//! A depth-limited proof search, like a mate search in chess: does one side, the attacker, win within `depth` moves of his
//! own?
//!
//! Positions recur in PopOut, so no search can run to the end of the game. Calling a repetition a draw would make a result
//! depend on the path to its node, and storing that in a table is unsound. This is the graph history interaction problem.
//! So a repeated position is searched like any other, with less depth left, and no result depends on the path.
//!
//! The table holds only positions with the attacker to move. Its score is the negative of the moves that he needs.
//!
//! To show that there is no win in time, every move of the attacker's has to be refuted, and nearly all the work goes
//! there. A *selective* search spares most of it: a move uses up more of the depth the lower it ranks. The defender still
//! has every move, so a win that it finds is proven, though it may not be the quickest. Its failures prove nothing. The
//! table keeps them as upper bounds above 0, which are true of every score.

use claimeven_core::bits::Ones;
use claimeven_core::games::connect4::Packing;

use super::board::{Board, Node};
use super::children::Children;
use crate::solver::network::{Evaluator, Scratch};
use crate::solver::runtime::{
    Agenda, Bound, CreditRows, Detected, History, INFINITE, Kernel, LastMove, MOST_CREDIT, Place, Vector, Vectorised,
    Worker, call_kernel, with_kernel,
};

/// If positive, the attacker wins within that many moves. If negative, he needs at least as many.
pub(super) type Verdict = Bound;

/// The greatest depth that the table can record.
pub(super) const MOST_MOVES: i32 = 61;
/// The moves needed by an attacker who can never win.
pub(super) const NEVER: i32 = 63;
/// Up to this depth, positions go in the private table.
const PRIVATE_DEPTH: i32 = 4;
/// What the most credit in the history adds to a rank.
const CREDIT_RANK: i32 = 600;
/// In a selective search, a move costs one more of the depth for each `RANKS_A_MOVE` by which it ranks below the best.
const RANKS_A_MOVE: i32 = 300;
/// From this depth up, a selective search has the network's policy rank the attacker's moves. Each unit by which a
/// move's log odds are below the likeliest move's takes `POLICY_RANK` off its rank.
const POLICY_DEPTH: i32 = 6;
const POLICY_RANK: f32 = 300.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Query {
    pub mover_attacks: bool,
    /// At least 2.
    pub depth: i32,
    pub is_selective: bool,
}

/// One thread's search.
pub(super) struct Search<'a, W, const PACKING: Packing> {
    board: &'a Board<W, PACKING>,
    worker: Worker<'a, W>,
    history: &'a mut History,
    is_selective: bool,
    network: Option<&'a Evaluator>,
    scratch: Option<Box<Scratch>>,
}

impl<'a, W: Vectorised, const PACKING: Packing> Search<'a, W, PACKING> {
    pub fn new(
        board: &'a Board<W, PACKING>,
        network: Option<&'a Evaluator>,
        history: &'a mut History,
        worker: Worker<'a, W>,
    ) -> Self {
        Self { board, worker, history, is_selective: false, network, scratch: None }
    }

    /// Searches the root, whose mover must not be able to win at once. AVX-512 processors run the AVX2 kernel.
    pub fn run(mut self, instructions: Detected, node: &Node<W>, query: Query) -> Verdict {
        self.is_selective = query.is_selective;
        with_kernel!(instructions, W, [Usual], |kernel| if query.mover_attacks {
            self.attack(kernel, node, query.depth, LastMove::default())
        } else {
            self.defend(kernel, node, query.depth, LastMove::default())
        })
    }

    #[inline(always)]
    fn attack<V: Vector<Word = W>>(
        &mut self,
        kernel: Kernel<V>,
        node: &Node<W>,
        depth: i32,
        last: LastMove,
    ) -> Verdict {
        call_kernel!(Self::attacker_node, self, kernel, node, (depth, last))
    }

    #[inline(always)]
    fn defend<V: Vector<Word = W>>(
        &mut self,
        kernel: Kernel<V>,
        node: &Node<W>,
        depth: i32,
        last: LastMove,
    ) -> Verdict {
        call_kernel!(Self::defender_node, self, kernel, node, (depth, last))
    }

    /// Adds the history's opinion to the ranks of the `open` moves, and returns its rows for a node of that `height`.
    #[inline(always)]
    fn consult_history(
        &self,
        children: &mut Children<'_, W, PACKING>,
        open: u32,
        height: i32,
        last: LastMove,
    ) -> CreditRows {
        let rows = History::rows::<W>(height, last);
        for index in Ones(open) {
            children.add_rank(index, self.history.credit(rows, children.cell(index)) * CREDIT_RANK / MOST_CREDIT);
        }
        rows
    }

    /// Adds the network's opinion to the ranks of the moves of `node`.
    #[inline(never)]
    fn consult_policy(&mut self, node: &Node<W>, children: &mut Children<'_, W, PACKING>) {
        let Some(network) = self.network else { return };
        self.worker.nodes += 1;
        let policy = network.policy(node.pieces(), self.scratch.get_or_insert_with(Scratch::new));
        let top = Ones(children.all).map(|index| policy[index]).fold(f32::MIN, f32::max);
        for index in Ones(children.all) {
            children.add_rank(index, (POLICY_RANK * (policy[index] - top)) as i32);
        }
    }

    /// Searches a node with the attacker to move, and no win at once. One winning move is enough.
    #[inline(always)]
    fn attacker_node<V: Vector<Word = W>>(
        &mut self,
        kernel: Kernel<V>,
        node: &Node<W>,
        (depth, last): (i32, LastMove),
    ) -> Verdict {
        self.worker.nodes += 1;
        let board = self.board;
        let mut children = Children::new(board, node);

        // 1. A move that leaves no safe reply wins in two.
        children.add_drops::<V>(depth > 2);
        children.add_pops(depth > 2);
        for index in Ones(children.crushing) {
            if board.is_lost(&children.node(index)) {
                return Ok(2);
            }
        }
        if depth <= 2 {
            return Ok(-3);
        }

        // 2. Search the moves, best first.
        let all = children.all;
        if self.is_selective && depth >= POLICY_DEPTH && all.count_ones() > 1 {
            self.consult_policy(node, &mut children);
        }
        let rows = self.consult_history(&mut children, all, height(depth, true), last);
        let nodes_before = self.worker.nodes;
        let mut open = all;
        let mut fewest = NEVER;
        // Moves lag behind the first one that has not been refuted for ever. Until there is such a move, none is left
        // out. So `NEVER` is a proof in a selective search too.
        let mut top = None;
        while open != 0 {
            let index = children.best(open);
            let lag = top.filter(|_| self.is_selective).map_or(0, |top| top - children.rank(index));
            let cost = 1 + lag / RANKS_A_MOVE;
            if depth - cost < 2 {
                break;
            }
            let child_began = self.worker.nodes;
            match self.defend(kernel, &children.node(index), depth - cost, LastMove::on(children.cell(index)))? {
                moves @ 1..MOST_MOVES => {
                    let failed = Ones(all ^ open).map(|index| children.cell(index));
                    self.history.learn(
                        rows,
                        children.cell(index),
                        failed,
                        [nodes_before, child_began, self.worker.nodes],
                    );
                    return Ok(moves + 1);
                }
                failure => fewest = fewest.min(failure.abs()),
            }
            top = top.or((fewest < NEVER).then(|| children.rank(index)));
            open ^= 1 << index;
        }
        Ok(match fewest {
            NEVER => -NEVER,
            _ if self.is_selective => -(depth + 1),
            _ => -(fewest + 1).min(NEVER - 1),
        })
    }

    /// Searches a node with the defender to move, and no win at once. One reply that holds out is enough.
    #[inline(always)]
    fn defender_node<V: Vector<Word = W>>(
        &mut self,
        kernel: Kernel<V>,
        node: &Node<W>,
        (depth, last): (i32, LastMove),
    ) -> Verdict {
        self.worker.nodes += 1;
        self.worker.poll_if_due()?;

        // 1. On a full board he claims a draw.
        if self.board.is_full(node) {
            return Ok(-NEVER);
        }

        // 2. Near the end of the depth almost any drop will do, so pops are worked out only if none does.
        let mut children = Children::new(self.board, node);
        children.add_drops::<V>(depth > 2);
        if depth <= 2 {
            // At this depth the attacker's node ranks no moves, so it needs no last move.
            for index in Ones(children.all) {
                if let failure @ ..0 = self.attack(kernel, &children.node(index), depth, LastMove::default())? {
                    return Ok(failure);
                }
            }
            let drops = children.all;
            children.add_pops(false);
            for index in Ones(children.all ^ drops) {
                if let failure @ ..0 = self.attack(kernel, &children.node(index), depth, LastMove::default())? {
                    return Ok(failure);
                }
            }
            return Ok(if children.all == 0 { 1 } else { 2 });
        }
        children.add_pops(true);

        // 3. A reply that is in the table may settle the node, or at least itself.
        let table = self.worker.table(depth > PRIVATE_DEPTH);
        let mut open = children.all;
        let mut longest = 1;
        if depth > PRIVATE_DEPTH {
            for index in Ones(open) {
                table.place(children.key(index)).prefetch();
            }
        }
        for index in Ones(open) {
            match self.recall::<V>(table.place(children.key(index)), depth) {
                Some(failure @ ..0) => return Ok(failure),
                Some(moves) => (longest, open) = (longest.max(moves), open ^ 1 << index),
                None => {}
            }
        }

        // 4. Search the others, best first. With several threads, another may have answered or taken some.
        let rows = self.consult_history(&mut children, open, height(depth, false), last);
        let mut agenda = Agenda::new(open, 0);
        let nodes_before = self.worker.nodes;
        let shared = |index: usize| (depth > PRIVATE_DEPTH).then(|| (depth, table.place(children.key(index))));
        while let Some(index) = agenda.next(self.worker.abdada.as_ref(), |moves| children.best(moves), shared) {
            let place = table.place(children.key(index));
            let child_began = self.worker.nodes;
            let known = if self.worker.abdada.is_some() { self.recall::<V>(place, depth) } else { None };
            let verdict = match known {
                Some(verdict) => verdict,
                None => self.search_and_store(
                    kernel,
                    &children.node(index),
                    depth,
                    LastMove::on(children.cell(index)),
                    place,
                )?,
            };
            if verdict < 0 {
                let failed = Ones(open & !agenda.remaining() & !(1 << index)).map(|index| children.cell(index));
                self.history.learn(rows, children.cell(index), failed, [nodes_before, child_began, self.worker.nodes]);
                return Ok(verdict);
            }
            longest = longest.max(verdict);
        }
        Ok(longest)
    }

    /// Searches a node with the attacker to move, and stores the result at its `place`.
    #[inline(always)]
    fn search_and_store<V: Vector<Word = W>>(
        &mut self,
        kernel: Kernel<V>,
        node: &Node<W>,
        depth: i32,
        last: LastMove,
        place: Place<'a, W>,
    ) -> Verdict {
        let visit = self.worker.enter(place, depth > PRIVATE_DEPTH, depth, -depth);
        let verdict = self.attack(kernel, node, depth, last)?;
        let proves_nothing = self.is_selective && verdict < 0 && verdict != -NEVER;
        let score = if proves_nothing { NEVER - depth } else { -verdict.abs() };
        self.worker.leave::<V::Counts>(visit, score, verdict > 0);
        Ok(verdict)
    }

    /// The verdict that the table has for the attacker's position at `place`.
    #[inline(always)]
    fn recall<V: Vector<Word = W>>(&self, place: Place<'_, W>, depth: i32) -> Option<i32> {
        let entry = place.probe::<V::Counts>();
        match entry.answer(-depth) {
            Some(score) => Some(if score >= -depth { -score } else { score }),
            None if !self.is_selective => None,
            None if entry.lower() > -INFINITE => Some(-entry.lower()),
            None => (1..=NEVER - depth).contains(&entry.upper()).then_some(-(depth + 1)),
        }
    }
}

/// A number for the history that falls with each ply, and whose parity tells the side.
#[inline(always)]
fn height(depth: i32, mover_attacks: bool) -> i32 {
    2 * depth + 16 - i32::from(mover_attacks)
}
