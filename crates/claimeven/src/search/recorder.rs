//! The observer that writes the tree down.

use claimeven_core::game::Code;
use claimeven_core::{Move, Player};

use super::observer::Observer;
use super::report::Bound;
use super::tree::{Reason, Tree, TreeNode};
use super::window::{MoveEffect, Range, Score, Window, finite};

/// A node on the path from the root.
struct PathNode {
    /// Its index in the tree, if it is recorded.
    index: Option<usize>,
    mover: Player,
    lead: Score,
    /// The last move searched from it.
    last: Option<Code>,
    /// How many of its moves have not been searched.
    untried: u32,
}

pub(super) struct Recorder<'a> {
    name: &'a dyn Fn(Code) -> Move,
    /// The root's mover and lead.
    root: (Player, Score),
    cap: usize,
    /// Plies past this are not recorded.
    deepest: u32,
    path: Vec<PathNode>,
    tree: Tree,
    /// The tree of the last depth that was finished.
    finished: Option<Tree>,
}

impl<'a> Recorder<'a> {
    pub fn new(name: &'a dyn Fn(Code) -> Move, mover: Player, lead: Score, cap: usize) -> Self {
        Self {
            name,
            root: (mover, lead),
            cap,
            deepest: u32::MAX,
            path: Vec::new(),
            tree: Tree::default(),
            finished: None,
        }
    }

    pub fn cap(&self) -> usize {
        self.cap
    }

    /// The current node, if it is recorded.
    pub fn current(&mut self) -> Option<&mut TreeNode> {
        self.tree.nodes.get_mut(self.path.last()?.index?)
    }

    pub fn finish(self) -> Tree {
        let (mut tree, mut ancestors) = (self.finished.unwrap_or(self.tree), Vec::new());
        for (index, node) in tree.nodes.iter_mut().enumerate() {
            ancestors.truncate(node.ply as usize);
            node.parent = ancestors.last().copied();
            ancestors.push(index);
        }
        tree
    }

    /// Whether a node at `ply` can be recorded. A full tree drops its deepest ply to make room, but never the root's
    /// moves.
    fn make_room(&mut self, ply: u32) -> bool {
        let nodes = &mut self.tree.nodes;
        if nodes.len() >= self.cap && ply <= self.deepest && self.deepest > 1 {
            self.deepest = nodes.iter().map(|node| node.ply).fold(ply, u32::max).saturating_sub(1).max(1);
            nodes.retain(|node| node.ply <= self.deepest);
            self.tree.truncated = true;
            for (ply, frame) in (0..).zip(&mut self.path) {
                frame.index = frame.index.and_then(|_| nodes.iter().rposition(|node| node.ply == ply));
            }
        }
        let fits = nodes.len() < self.cap && ply <= self.deepest;
        self.tree.truncated |= !fits;
        fits
    }
}

impl Observer for Recorder<'_> {
    fn enter(&mut self, played: Option<Code>, turn: MoveEffect, window: Window) {
        let (mover, lead) = self.path.last_mut().map_or(self.root, |parent| {
            parent.untried = parent.untried.saturating_sub(u32::from(parent.last != played));
            parent.last = played;
            (if turn.again { parent.mover } else { parent.mover.other() }, turn.lead_after(parent.lead))
        });
        let ply = self.path.len() as u32;
        let index = self.make_room(ply).then(|| {
            self.tree.nodes.push(TreeNode {
                parent: None,
                played: played.map(self.name),
                ply,
                to_move: mover,
                alpha: finite(window.alpha + lead),
                beta: finite(window.beta + lead),
                value: None,
                bound: Bound::Unknown,
                reason: None,
                pruned: 0,
                visits: None,
                proof_numbers: None,
            });
            self.tree.nodes.len() - 1
        });
        self.path.push(PathNode { index, mover, lead, last: None, untried: 0 });
    }

    fn expand(&mut self, moves: usize) {
        if let Some(frame) = self.path.last_mut() {
            frame.untried = moves as u32;
        }
    }

    fn note(&mut self, reason: Reason) {
        let untried = self.path.last().map_or(0, |frame| frame.untried);
        if let Some(node) = self.current() {
            (node.reason, node.pruned) = (Some(reason), untried);
        }
    }

    fn leave(&mut self, value: Range) {
        let lead = self.path.last().map_or(0, |frame| frame.lead);
        if let Some(node) = self.current() {
            let is_exact = value.is_exact() || matches!(node.reason, Some(Reason::Over | Reason::Horizon));
            node.value = finite(value.lower).or(finite(value.upper)).map(|value| value + lead);
            node.bound = match node.value {
                None => Bound::Unknown,
                Some(_) if node.bound == Bound::Estimate => Bound::Estimate,
                Some(_) if is_exact => Bound::Exact,
                Some(_) => finite(value.lower).map_or(Bound::Upper, |_| Bound::Lower),
            };
        }
        self.path.pop();
    }

    fn abandoned(&mut self) {
        self.path.clear();
        if self.finished.is_some() {
            (self.tree, self.deepest) = (Tree::default(), u32::MAX);
        }
    }

    fn deepened(&mut self) {
        (self.finished, self.deepest) = (Some(std::mem::take(&mut self.tree)), u32::MAX);
    }
}
