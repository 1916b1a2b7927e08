//! Move ordering. It decides how soon an answer comes, never what it is.
//!
//! A move's rank is the sum of up to four opinions:
//!
//! | Opinion | Where |
//! |---|---|
//! | What the [history](crate::solver::runtime::History) of this search says of the move | At every node |
//! | A weighted sum of [`features`] | Except near the end of the game, where every move is expected to fail |
//! | A [`SmallNetwork`] | There too, on the boards that have one, while many cells are empty |
//! | The [`Guide`] | Where much work is expected, on any board |

use std::cmp::Reverse;

use claimeven_core::bits::{Bits, Counts, Word};
use claimeven_core::games::connect4::{MAX_COLUMNS, Packing};

use super::board::{Board, Children, Node};
use super::choice::OnBoard;
use super::features::{FEATURES, GOALS, features, goal};
use super::small_network::{INPUT_LIST, SmallNetwork};
use super::weights;
use crate::short_list;
use crate::solver::guide::{Choice, Guide, GuideSettings, RankRequest};
use crate::solver::network::{self, Evaluator, Lattice};
use crate::solver::runtime::{Detected, MOST_CREDIT, Vectorised};

/// With this many empty cells or fewer, the small network costs more than it saves.
const NETWORK_EMPTIES: i32 = 16;

const USUAL_GUIDE: GuideSettings = GuideSettings { least_work: 9, deeper_work: 11, rank: 1000.0 };
/// On a board of at most this many cells that has a small network, the guide adds less, so it is used less.
const LIGHT_GUIDE_CELLS: u32 = 42;
const LIGHT_GUIDE: GuideSettings = GuideSettings { least_work: 10, deeper_work: 12, rank: 600.0 };

/// What the most credit in the history adds to a rank. The low figure applies where a small network runs, and on boards
/// of up to [`SMALL_BOARD`] cells, where lines transpose often enough without the history.
const LOW_CREDIT_RANK: i32 = 300;
const HIGH_CREDIT_RANK: i32 = 850;
const SMALL_BOARD: u32 = 36;

pub struct Order {
    pub linear: Linear,
    pub small: Option<SmallNetwork>,
    pub large: Option<Evaluator>,
    /// What the most credit in the history adds to a rank, where no small network applies.
    credit_rank: i32,
    guide_settings: GuideSettings,
}

impl Order {
    pub fn linear() -> Self {
        Self {
            linear: Linear::decode(weights::linear()),
            small: None,
            large: None,
            credit_rank: LOW_CREDIT_RANK,
            guide_settings: USUAL_GUIDE,
        }
    }

    /// With the board's small network, if it has one.
    pub fn small<W: Word, const PACKING: Packing>(board: &Board<W, PACKING>) -> Self {
        let small = weights::network(board.size).map(|bytes| SmallNetwork::decode(board.board.low(), bytes));
        let credit_rank =
            if board.size.cells() > SMALL_BOARD || small.is_some() { HIGH_CREDIT_RANK } else { LOW_CREDIT_RANK };
        let guide_settings =
            if small.is_some() && board.size.cells() <= LIGHT_GUIDE_CELLS { LIGHT_GUIDE } else { USUAL_GUIDE };
        Self { small, credit_rank, guide_settings, ..Self::linear() }
    }

    pub fn built_in<W: Word, const PACKING: Packing>(board: &Board<W, PACKING>, instructions: Detected) -> Self {
        let lattice = Lattice::grid(board.size, board.stride());
        let large =
            lattice.and_then(|lattice| Some(Evaluator::new(lattice, network::LineWeights::connect4()?, instructions)));
        Self { large, ..Self::small(board) }
    }

    /// The ranks by the features and the small network alone.
    pub fn static_ranks<W: Vectorised, const PACKING: Packing>(
        &self,
        board: &Board<W, PACKING>,
        node: &Node<W>,
        target: i32,
    ) -> Ranks {
        let network = self.small_network(node);
        let mut ranks = Ranks::default();
        let mut moves = node.moves;
        for index in 0..node.moves.count() as usize {
            let child = Children::<W>::next(board, node, &mut moves);
            ranks.set(index, self.weights(network, node, target).rate(board, node, &child));
        }
        if let Some(network) = network {
            network.refine::<W, PACKING>(board, node, target, &mut [0; INPUT_LIST], &mut ranks);
        }
        ranks
    }

    /// The columns of the node's moves, in the order in which a search for `target` would begin.
    pub fn ranked<W: Vectorised, const PACKING: Packing>(
        &self,
        board: &Board<W, PACKING>,
        node: &Node<W>,
        target: i32,
    ) -> Vec<u32> {
        let mut ranks = self.static_ranks(board, node, target);
        let choice = OnBoard { board, node: *node };
        let request = RankRequest { stacks: choice.stacks(), needs_win: target >= 1, work: 0 };
        ranks.follow(self.guide(u64::MAX).first_look(&choice, request), board.columns_with(node.moves));
        let mut columns: Vec<_> = board.columns_with(node.moves).zip(ranks.values()).collect();
        short_list::sort_by_key(&mut columns, |&(_, rank)| Reverse(rank));
        columns.into_iter().map(|(column, _)| column as u32).collect()
    }

    pub fn guide(&self, budget: u64) -> Guide<'_> {
        Guide::new(self.large.as_ref(), self.guide_settings, budget)
    }

    /// What a move's `credit` in the history adds to its rank, at a node with or without a small `network`.
    #[inline(always)]
    pub fn credit_rank(&self, credit: i32, network: Option<&SmallNetwork>) -> i32 {
        (credit * if network.is_some() { LOW_CREDIT_RANK } else { self.credit_rank }) >> MOST_CREDIT.ilog2()
    }

    /// The small network, if it is worth running at `node`.
    #[inline(always)]
    pub fn small_network<W>(&self, node: &Node<W>) -> Option<&SmallNetwork> {
        self.small.as_ref().filter(|_| node.empties > NETWORK_EMPTIES)
    }

    /// A network is trained together with weights of its own.
    #[inline(always)]
    pub fn weights<'a, W: Word>(
        &'a self,
        network: Option<&'a SmallNetwork>,
        node: &Node<W>,
        target: i32,
    ) -> &'a FeatureWeights {
        let linear = match network {
            Some(network) => &network.linear,
            None => &self.linear,
        };
        &linear.0[goal(node, target)]
    }
}

/// A weight for each feature.
#[derive(Clone, Copy)]
pub struct FeatureWeights(pub [i32; FEATURES]);

impl FeatureWeights {
    #[inline(always)]
    pub fn rate<V: Bits, const PACKING: Packing>(
        &self,
        board: &Board<V::Word, PACKING>,
        node: &Node<V::Word>,
        children: &Children<V>,
    ) -> V::Counts {
        let mut sum = V::Counts::splat(0);
        for (count, weight) in features(board, node, children).into_iter().zip(self.0) {
            sum = sum.plus(count.times(weight));
        }
        sum
    }
}

/// The weights for each goal.
#[derive(Clone)]
pub struct Linear(pub [FeatureWeights; GOALS]);

impl Linear {
    /// The length of the encoding: little-endian 16-bit numbers, goal by goal.
    pub const BYTES: usize = 2 * GOALS * FEATURES;

    pub fn decode(bytes: &[u8]) -> Self {
        let number = |index: usize| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]).into();
        Self(std::array::from_fn(|goal| {
            FeatureWeights(std::array::from_fn(|feature| number(goal * FEATURES + feature)))
        }))
    }
}

/// The rank of each move of a node, from the left.
#[derive(Default)]
pub struct Ranks([u64; MAX_COLUMNS]);

impl Ranks {
    pub fn values(&self) -> impl Iterator<Item = i32> {
        self.0.iter().map(|&rank| rank as i32)
    }

    #[inline(always)]
    pub fn set<C: Counts>(&mut self, first: usize, ranks: C) {
        ranks.store(&mut self.0[first..]);
    }

    #[inline(always)]
    pub fn add(&mut self, index: usize, amount: i32) {
        self.0[index] = self.0[index].wrapping_add_signed(amount.into());
    }

    /// Adds the guide's `advice` to the rank of the move in each of `columns`.
    pub fn follow(&mut self, advice: [i32; MAX_COLUMNS], columns: impl Iterator<Item = usize>) {
        for (index, column) in columns.enumerate() {
            self.add(index, advice[column]);
        }
    }

    /// The best of the moves whose bits are set in `among`, which is not 0.
    #[inline(always)]
    pub fn best(&self, among: u32) -> usize {
        let mut top = i32::MIN;
        // Going four at a time, whether needed or not, avoids mispredicted branches.
        for first in (0..MAX_COLUMNS).step_by(4).take_while(|first| among >> first != 0) {
            for index in first..first + 4 {
                let labelled = (self.0[index] as i32) << 4 | index as i32;
                top = top.max(if among >> index & 1 != 0 { labelled } else { i32::MIN });
            }
        }
        top as usize % MAX_COLUMNS
    }
}
