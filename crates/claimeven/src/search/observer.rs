//! Watches a search node by node.

use claimeven_core::game::Code;

use super::tree::Reason;
use super::window::{MoveEffect, Range, Window};

/// Every method does nothing unless it is overridden, so a search that is watched by `()` pays nothing.
pub(super) trait Observer {
    /// The search goes to a child of the current node, or with no move to the root.
    fn enter(&mut self, _played: Option<Code>, _turn: MoveEffect, _window: Window) {}
    /// The current node has this many moves.
    fn expand(&mut self, _moves: usize) {}
    /// Why the current node gets its value without all its moves being searched.
    fn note(&mut self, _reason: Reason) {}
    /// The current node is done, and its parent is current again.
    fn leave(&mut self, _value: Range) {}
    /// Iterative deepening has finished a depth.
    fn deepened(&mut self) {}
    /// A limit has stopped a depth.
    fn abandoned(&mut self) {}
}

impl Observer for () {}
