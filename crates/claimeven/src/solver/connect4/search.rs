//! The null-window search: is the mover's score at least `target`?
//!
//! Every step returns a proven bound. One that reaches `target` is a lower bound on the score, and one that falls short
//! is an upper bound. The child's question is the opposite one, so its target is `1 - target`.

use claimeven_core::bits::Ones;
use claimeven_core::games::connect4::{MAX_COLUMNS, Packing};

use super::board::{Board, Children, Node, joined};
use super::choice::OnBoard;
use super::order::{Order, Ranks};
use super::small_network::INPUT_LIST;
use super::{follow_up, survival};
use crate::solver::guide::{Guide, RankRequest};
use crate::solver::runtime::{
    Agenda, Bound, CreditRows, Detected, History, INFINITE, Kernel, LastMove, Place, Slot, Vector, Vectorised, Worker,
    call_kernel, with_kernel,
};

/// Positions with at most this many empty cells go in the private table.
const PRIVATE_EMPTIES: i32 = 22;
/// With at most this many empty cells, a node that is expected to fail is ordered by the history alone.
const HISTORY_ONLY_EMPTIES: i32 = 23;

/// What a node is asked, and how the search came to it. It is small enough to be passed in one register.
#[derive(Clone, Copy)]
struct Arrival {
    target: i32,
    last: LastMove,
    /// A node is expected to fail after the first move of one that is expected to succeed.
    expects_failure: bool,
}

/// One thread's search. A board is a `W`, and an entry of the tables is a `K`.
pub struct Search<'a, W, K, const PACKING: Packing> {
    board: &'a Board<W, PACKING>,
    order: &'a Order,
    pub worker: Worker<'a, K>,
    /// Whether keys treat a position and its mirror image as one.
    mirrors: bool,
    history: &'a mut History,
    guide: Guide<'a>,
    /// Working space for the small network.
    inputs: [u16; INPUT_LIST],
    /// Is shown each node that has several moves, with its target, so that the trainer can sample them.
    #[cfg(feature = "unstable-training")]
    pub observer: Option<&'a mut dyn FnMut(Node<W>, i32)>,
}

impl<'a, W: Vectorised, K: Slot, const PACKING: Packing> Search<'a, W, K, PACKING> {
    pub fn new(
        board: &'a Board<W, PACKING>,
        order: &'a Order,
        history: &'a mut History,
        worker: Worker<'a, K>,
    ) -> Self {
        Self {
            board,
            order,
            guide: order.guide(worker.budget()),
            worker,
            mirrors: true,
            history,
            inputs: [0; INPUT_LIST],
            #[cfg(feature = "unstable-training")]
            observer: None,
        }
    }

    /// Searches the root with the widest vectors that `instructions` have.
    pub fn run(&mut self, instructions: Detected, node: Node<W>, target: i32) -> Bound {
        self.mirrors = self.board.has_mirror_images(&node);
        let root = Arrival { target, last: LastMove::default(), expects_failure: false };
        with_kernel!(instructions, W, [Widest, Usual], |kernel| call_kernel!(Self::descend, self, kernel, node, root))
    }

    /// Searches any node. Forced moves need no vectors, no ordering and no table, so they are played out here.
    #[inline(always)]
    fn descend<V: Vector<Word = W>>(&mut self, kernel: Kernel<V>, mut node: Node<W>, mut arrival: Arrival) -> Bound {
        let board = self.board;
        let mut sign = 1;
        while !node.moves.several() {
            self.worker.nodes += 1;
            let target = arrival.target;
            let child = Children::new(board, &node, node.moves);
            if !child.replies.any() {
                return Ok(sign * node.win_in(3));
            }
            if target > node.win_in(5) {
                return Ok(sign * node.win_in(5));
            }
            if target <= -node.win_in(4) {
                return Ok(sign * -node.win_in(4));
            }
            if child.replies.several() && follow_up::proves(board, &node, &child, target) & 1 != 0 {
                return Ok(sign * target.max(0));
            }
            arrival = Arrival {
                target: 1 - target,
                last: LastMove::on(node.moves),
                expects_failure: !arrival.expects_failure,
            };
            node = node.child(node.moves, child.replies, child.threats);
            sign = -sign;
        }
        let key = joined(board.key(node.mine, node.occupied, self.mirrors));
        let place = self.worker.table(node.empties > PRIVATE_EMPTIES).place(key);
        let bound = match place.probe::<V::Counts>().answer(arrival.target) {
            Some(known) => known,
            None => self.search_and_store(kernel, node, arrival, place)?,
        };
        Ok(sign * bound)
    }

    /// Searches a node with several moves.
    #[inline(always)]
    fn branch<V: Vector<Word = W>>(&mut self, kernel: Kernel<V>, node: Node<W>, arrival: Arrival) -> Bound {
        let Arrival { target, last, expects_failure } = arrival;
        let board = self.board;
        self.worker.nodes += 1;
        #[cfg(feature = "unstable-training")]
        if let Some(observer) = &mut self.observer {
            observer(node, target);
        }
        self.worker.poll_if_due()?;

        // 1. The mover has a safe move, so he loses in four plies at worst.
        if target <= -node.win_in(4) {
            return Ok(-node.win_in(4));
        }

        // 2. Look at all children at once, a move in each lane.
        let is_shared = node.empties - 1 > PRIVATE_EMPTIES;
        let table = self.worker.table(is_shared);
        let [mut cells, mut replies, mut threats, mut low_keys, mut high_keys] = [[W::ZERO; MAX_COLUMNS]; 5];
        // A bit for each move that is still open, and for each that leaves the opponent a choice.
        let (mut open, mut branching) = (0, 0);
        let mut unseen = node.moves;
        let mut lanes = 0;
        while unseen.any() {
            let children = Children::<V>::next(board, &node, &mut unseen);
            let first = lanes % MAX_COLUMNS;
            let used = children.played.nonzero();
            lanes += V::LANES;
            // A move that leaves no safe reply wins in three plies, or fills the board. Nothing is better.
            if used & !children.replies.nonzero() != 0 {
                return Ok(node.win_in(3));
            }
            if target > node.win_in(5) {
                continue;
            }
            open |= used << first;
            let several = used & (children.replies ^ children.replies.lowest()).nonzero();
            branching |= several << first;
            if used & follow_up::proves(board, &node, &children, target) != 0 {
                // A wider vector would have seen a win in three among the later moves. Every width must return the same
                // bound.
                return Ok(if self.wins_in_three::<V>(&node, unseen) { node.win_in(3) } else { target.max(0) });
            }
            let [low, high] = board.key(children.theirs, children.mine | children.theirs, self.mirrors);
            low.store(&mut low_keys[first..]);
            high.store(&mut high_keys[first..]);
            if is_shared {
                for index in first..first + V::LANES {
                    table.place(joined([low_keys[index], high_keys[index]])).prefetch();
                }
            }
            children.played.store(&mut cells[first..]);
            children.replies.store(&mut replies[first..]);
            children.threats.store(&mut threats[first..]);
        }
        let place = |index: usize| table.place(joined([low_keys[index % MAX_COLUMNS], high_keys[index % MAX_COLUMNS]]));

        // 3. With no win in three plies, the best is a win in five.
        if target > node.win_in(5) {
            return Ok(node.win_in(5));
        }

        // 4. The opponent may have a plan that holds out past the target's deadline.
        if target >= 1 && survival::refutes(board, &node, target) {
            return Ok(target - 1);
        }

        // 5. Enhanced transposition cutoff (Plaat, Schaeffer, Pijls and de Bruin, 1996): a child that is already in the
        // table may settle the node, or at least itself.
        let all = open;
        let mut best = -INFINITE;

        for index in Ones(branching) {
            let entry = place(index).probe::<V::Counts>();
            if -entry.upper() >= target {
                return Ok(-entry.upper());
            }
            let fails = -entry.lower() < target;
            best = best.max(if fails { -entry.lower() } else { best });
            open ^= u32::from(fails) << index;
        }

        // 6. Rank the moves that are left, if there is a choice.
        let rows = History::rows::<W>(node.empties, last);
        let mut ranks = Ranks::default();
        if open & open.wrapping_sub(1) != 0 {
            self.rank::<V>(&node, arrival, [&cells, &threats, &replies], open, rows, &mut ranks);
            // The network knows who wins but not how soon. So the further the target is from a draw, the less it is
            // consulted.
            let work = self.history.usual_work(node.empties) - (2 * target - 1).abs() / 2;
            if self.guide.is_worth_asking(work) {
                self.consult(node, target, open, work, &mut ranks);
            }
        }

        // 7. Search them, best first. With several threads, another may have answered or taken some.
        let mut agenda = Agenda::new(open, (all ^ open).count_ones());
        let nodes_before = self.worker.nodes;
        let shared =
            |index: usize| (is_shared && branching >> index & 1 == 1).then(|| (node.empties - 1, place(index)));
        while let Some(index) = agenda.next(self.worker.abdada.as_ref(), |moves| ranks.best(moves), shared) {
            let failed = open & !agenda.remaining() & !(1 << index);
            let next = Arrival {
                target: 1 - target,
                last: LastMove::on(cells[index]),
                expects_failure: !expects_failure && failed == 0,
            };
            let (child, place) = (node.child(cells[index], replies[index], threats[index]), place(index));
            let child_began = self.worker.nodes;
            let bound = -if branching >> index & 1 == 0 {
                self.descend(kernel, child, next)?
            } else if self.worker.abdada.is_some()
                && let Some(known) = place.probe::<V::Counts>().answer(1 - target)
            {
                known
            } else {
                self.search_and_store(kernel, child, next, place)?
            };
            if bound >= target {
                let failed = Ones(failed).map(|index| cells[index % MAX_COLUMNS]);
                self.history.learn(rows, cells[index], failed, [nodes_before, child_began, self.worker.nodes]);
                return Ok(bound);
            }
            best = best.max(bound);
        }
        Ok(best)
    }

    /// Sets the `ranks` of the `open` moves. Late nodes that are expected to fail skip the features and the small
    /// network.
    #[inline(always)]
    fn rank<V: Vector<Word = W>>(
        &mut self,
        node: &Node<W>,
        Arrival { target, expects_failure, .. }: Arrival,
        [cells, threats, replies]: [&[W; MAX_COLUMNS]; 3],
        open: u32,
        rows: CreditRows,
        ranks: &mut Ranks,
    ) {
        let (board, network) = (self.board, self.order.small_network(node));
        if node.empties > HISTORY_ONLY_EMPTIES || !expects_failure || self.history.is_empty() {
            for first in (0..MAX_COLUMNS).step_by(V::LANES).take_while(|first| open >> first != 0) {
                let [played, threats, replies] =
                    [V::load(&cells[first..]), V::load(&threats[first..]), V::load(&replies[first..])];
                let children = Children::restore(board, node, played, threats, replies);
                ranks.set(first, self.order.weights(network, node, target).rate(board, node, &children));
            }
            if let Some(network) = network {
                network.refine::<V, PACKING>(board, node, target, &mut self.inputs, ranks);
            }
        }
        for index in Ones(open) {
            ranks.add(index, self.order.credit_rank(self.history.credit(rows, cells[index % MAX_COLUMNS]), network));
        }
    }

    /// Adds the guide's opinion to the `ranks` of the `open` moves.
    #[inline(never)]
    fn consult(&mut self, node: Node<W>, target: i32, open: u32, work: i32, ranks: &mut Ranks) {
        let choice = OnBoard { board: self.board, node };
        let request = RankRequest { stacks: choice.columns(open), needs_win: target >= 1, work };
        ranks.follow(self.guide.ranks(&choice, request, &mut self.worker.nodes), self.board.columns_with(node.moves));
    }

    /// Whether one of `moves` leaves no safe reply.
    #[inline(always)]
    fn wins_in_three<V: Vector<Word = W>>(&self, node: &Node<W>, mut moves: W) -> bool {
        while moves.any() {
            let children = Children::<V>::next(self.board, node, &mut moves);
            if children.played.nonzero() & !children.replies.nonzero() != 0 {
                return true;
            }
        }
        false
    }

    /// Searches a node with several moves, and stores the result at its `place` in the table.
    #[inline(always)]
    fn search_and_store<V: Vector<Word = W>>(
        &mut self,
        kernel: Kernel<V>,
        node: Node<W>,
        arrival: Arrival,
        place: Place<'a, K>,
    ) -> Bound {
        let target = arrival.target;
        let visit = self.worker.enter(place, node.empties > PRIVATE_EMPTIES, node.empties, target);
        let bound = call_kernel!(Self::branch, &mut *self, kernel, node, arrival)?;
        self.worker.leave::<V::Counts>(visit, bound, bound >= target);
        Ok(bound)
    }
}
