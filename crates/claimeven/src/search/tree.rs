//! The searched tree, for looking at.

use std::fmt::Write;

use claimeven_core::{Move, Player};
use serde::Serialize;

use super::report::Bound;
use super::window::WIN;

/// The nodes that a search visited. Under iterative deepening they are those of the last finished depth.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tree {
    /// In the order of their visits, so each comes after its parent. Every pass has a root of its own.
    pub nodes: Vec<TreeNode>,
    /// Whether nodes were left out to keep to the cap. The deepest plies go first.
    pub truncated: bool,
}

/// One visit to a position. Its numbers are search values for its own mover, with Kalah's stores included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TreeNode {
    /// The index of its parent in [`Tree::nodes`]. A root has none.
    pub parent: Option<usize>,
    /// The move from the parent.
    #[serde(rename = "move")]
    pub played: Option<Move>,
    /// The moves from the root.
    pub ply: u32,
    /// The side to move.
    pub to_move: Player,
    /// The lower end of the window on entry, unless that was infinite.
    pub alpha: Option<i64>,
    /// The upper end, likewise.
    pub beta: Option<i64>,
    /// What the visit returned.
    pub value: Option<i64>,
    /// How to read the value.
    pub bound: Bound,
    /// Why it did not search all its moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// How many moves a cut-off saved.
    pub pruned: u32,
    /// In MCTS, the simulations that passed through it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visits: Option<u64>,
    /// In proof-number search, the proof and disproof numbers of "the mover gets at least beta", while that is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof_numbers: Option<[u32; 2]>,
}

/// Why a node has its value without all its moves being searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The game is over.
    Over,
    /// The depth ran out, so the heuristic gave the value.
    Horizon,
    /// The transposition table gave the value.
    Table,
    /// An [aid](super::Aid) gave the value, by a rule that needs no search.
    Rule,
    /// A move reached beta.
    CutOff,
}

impl Tree {
    /// The tree in Graphviz's DOT language. The root's mover has boxes and the opponent rounded ones.
    pub fn to_dot(&self) -> String {
        let mut dot = String::from("digraph search {\n  ordering=out;\n  ranksep=0.5;\n  nodesep=0.12;\n");
        dot +=
            "  node [shape=box, fontname=\"Helvetica\", fontsize=10, margin=\"0.06,0.04\", width=0.3, height=0.3];\n";
        dot += "  edge [fontname=\"Helvetica\", fontsize=10, arrowhead=none];\n";
        if self.truncated {
            dot += "  label=\"Some nodes are left out.\";\n";
        }
        // Writing to a string cannot fail.
        for (index, node) in self.nodes.iter().enumerate() {
            let corners = if node.to_move == self.nodes[0].to_move { "solid" } else { "rounded" };
            let fill = if node.reason == Some(Reason::CutOff) { "gray85" } else { "white" };
            let _ = writeln!(
                dot,
                "  n{index} [label=\"{}\", style=\"{corners},filled\", fillcolor={fill}];",
                node.label().join("\\n")
            );
            if let Some((parent, played)) = node.parent.zip(node.played) {
                let _ = writeln!(dot, "  n{parent} -> n{index} [label=\" {played}\"];");
            }
        }
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.pruned > 0) {
            let _ = writeln!(dot, "  cut{index} [label=\"{} cut\", shape=plaintext];", node.pruned);
            let _ = writeln!(dot, "  n{index} -> cut{index} [style=dashed];");
        }
        dot + "}\n"
    }
}

impl TreeNode {
    /// What a picture says of it, in lines.
    pub(super) fn label(&self) -> Vec<String> {
        let end = |end: Option<i64>, infinite: &str| end.map_or(infinite.to_owned(), value_name);
        let sign = match self.bound {
            Bound::Lower => "≥ ",
            Bound::Upper => "≤ ",
            Bound::Estimate => "≈ ",
            Bound::Exact | Bound::Unknown => "",
        };
        let is_leaf = matches!(self.reason, Some(Reason::Over | Reason::Horizon));
        let lines = [
            (!is_leaf && self.visits.is_none())
                .then(|| format!("({}, {})", end(self.alpha, "-∞"), end(self.beta, "∞"))),
            self.value.map(|value| format!("{sign}{}", value_name(value))),
            (self.reason == Some(Reason::Table)).then(|| "table".to_owned()),
            (self.reason == Some(Reason::Rule)).then(|| "rule".to_owned()),
            (self.reason == Some(Reason::Over)).then(|| "over".to_owned()),
            self.visits.map(|visits| format!("n = {visits}")),
            self.proof_numbers.map(|[proof, disproof]| format!("pn {proof}, dn {disproof}")),
        ];
        lines.into_iter().flatten().collect()
    }
}

/// A search value as it is shown. A real win or loss is named, and followed by what it adds for being early, if anything.
/// A window's end may lie 1 short of one.
pub fn value_name(value: i64) -> String {
    let (name, beyond) = (if value > 0 { "win" } else { "loss" }, value - value.signum() * WIN);
    match beyond {
        _ if value.abs() < WIN - 1 => value.to_string(),
        0 => name.to_owned(),
        _ => format!("{name}{beyond:+}"),
    }
}
