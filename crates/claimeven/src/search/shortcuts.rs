//! The [aids](Aid) of a search to the end of the game. They bound a node's value before it is searched, and choose and
//! order its moves. Each can be switched on or off by itself, and none searches.

use claimeven_core::Bounds;
use claimeven_core::game::{Code, GameNotation};

use super::aid::Aid;
use super::context::{Context, Node};
use super::observer::Observer;
use super::window::{INFINITY, Range, Score, Window, least_score, raised};
use crate::solver::connect4::{ColumnScores, Knowledge};

impl<G: GameNotation, O: Observer> Context<'_, G, O> {
    /// The game's knowledge, if `aid` is on and no swap is to come.
    fn knowledge(&self, aid: Aid, node: Node<G>) -> Option<&dyn Knowledge> {
        self.knowledge.as_deref().filter(|_| self.aids.has(aid) && !self.game.may_swap(node.position))
    }

    /// What the next few plies, and the number that are left, prove about the value of `node`.
    pub(super) fn near_range(&self, node: Node<G>) -> Range {
        let mut range = Range::UNKNOWN;
        if self.aids.has(Aid::Bounds) {
            range = Range::possible(self.game, node.position);
        }
        if let Some(knowledge) = self.knowledge(Aid::SafeMoves, node) {
            let Bounds { lower, upper } = knowledge.near_bounds(self.game.pieces(node.position));
            range = range.and(Range { lower: lower.into(), upper: upper.into() });
        }
        range.map(raised::<G>)
    }

    /// What the follow-up rules prove about the value of `node`. Each is asked about the bound that would answer
    /// `window`, and in a wide window also about a draw and a win.
    pub(super) fn follow_up_range(&self, node: Node<G>, window: Window) -> Range {
        let Some(knowledge) = self.knowledge(Aid::FollowUp, node) else { return Range::UNKNOWN };
        let (pieces, [low, high]) = (self.game.pieces(node.position), targets::<G>(window));
        let lower = [(high > 1).then_some(high), Some(1), Some(0)].into_iter().flatten();
        let lower = lower.filter(|target| (low..=high).contains(target)).find(|&it| knowledge.follows_up(pieces, it));
        let upper =
            Some(low.max(lower.unwrap_or(0) + 1)).filter(|&it| it <= high && knowledge.is_held_below(pieces, it));
        Range { lower: lower.map_or(-INFINITY, Score::from), upper: upper.map_or(INFINITY, |it| Score::from(it) - 1) }
            .map(raised::<G>)
    }

    /// The least that `node` is worth by what the table holds about its children.
    pub(super) fn child_range(&self, node: Node<G>) -> Range {
        let Some(table) = self.table.as_ref().filter(|_| self.aids.has(Aid::ChildLookup)) else {
            return Range::UNKNOWN;
        };
        let is_tried = self.tried_moves(node);
        let known = self.game.moves(node.position).filter(|&played| is_tried(played)).filter_map(|played| {
            let (child, turn) = node.child(self.game, played);
            Some(turn.lift_range(table.find(self.key(child), child.depth).0?.range()).lower)
        });
        Range { lower: known.max().filter(|&lower| lower > -INFINITY / 2).unwrap_or(-INFINITY), upper: INFINITY }
    }

    /// Whether a move is worth trying. At the root all are, since their values are wanted too.
    pub(super) fn tried_moves(&self, node: Node<G>) -> impl Fn(Code) -> bool + use<G, O> {
        let knowledge = self.knowledge(Aid::SafeMoves, node).filter(|_| !node.is_root);
        let safe = knowledge.map(|knowledge| knowledge.safe_moves(self.game.pieces(node.position)));
        move |played| safe.is_none_or(|safe| safe >> played & 1 == 1)
    }

    /// A score for each column, by the learned ordering if that is on, and otherwise by the ordering by threats.
    pub(super) fn column_scores(&self, node: Node<G>, window: Window) -> Option<ColumnScores> {
        let pieces = self.game.pieces(node.position);
        let learned = self.knowledge(Aid::LearnedOrdering, node).map(|knowledge| {
            // In a wide window, the first question is who wins.
            let [low, high] = targets::<G>(window);
            knowledge.learned_scores(pieces, 1.min(high).max(low))
        });
        learned.or_else(|| self.knowledge(Aid::ThreatOrdering, node).map(|knowledge| knowledge.threats(pieces)))
    }
}

/// The least scores of the game that would raise alpha, and that would reach beta.
fn targets<G: GameNotation>(window: Window) -> [i32; 2] {
    [window.alpha + 1, window.beta].map(|value| least_score::<G>(value).clamp(-1000, 1000) as i32)
}
