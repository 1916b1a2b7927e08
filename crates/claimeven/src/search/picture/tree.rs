//! The tree that a search visited, with a small board at each node.

use claimeven_core::{Drawing, Error, Position};

use super::outline::{self, CUT, INK, Item, document, paragraph, placed, text};
use crate::search::tree::{Reason, Tree, TreeNode};

/// The width of a node, the room around its board, and the height of a line of its text.
const WIDTH: f32 = 112.0;
const PADDING: f32 = 6.0;
const LINE: f32 = 14.0;
/// The greatest height of a small board, and its greatest scale.
const BOARD_HEIGHT: f32 = 80.0;
const BOARD_SCALE: f32 = 0.45;
/// The margin around the tree, and the least width for the legend above it.
const MARGIN: f32 = 16.0;
const LEGEND_WIDTH: f32 = 760.0;

impl Tree {
    /// The tree as an SVG picture, on one line. `root` is the position that was searched.
    pub fn to_svg(&self, root: &Position) -> Result<String, Error> {
        let (mut positions, mut items) = (Vec::<Position>::new(), Vec::new());
        for node in &self.nodes {
            positions.push(match node.parent.zip(node.played) {
                Some((parent, played)) => positions[parent].play(played)?,
                None => root.clone(),
            });
            let drawing = card(node, &positions[positions.len() - 1], node.to_move == self.nodes[0].to_move);
            let edge = node.played.map_or(String::new(), |played| played.to_string());
            items.push(Item { parent: node.parent, edge, is_cut: false, drawing });
        }
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.pruned > 0) {
            let words = format!("{} {} cut off", node.pruned, if node.pruned == 1 { "move" } else { "moves" });
            let drawing = Drawing { size: [WIDTH, 20.0], shapes: text([WIDTH / 2.0, 17.0], 12, CUT, &words) };
            items.push(Item { parent: Some(index), edge: String::new(), is_cut: true, drawing });
        }

        let title = format!("{}: {root}", root.rules().description());
        let mover = root.rules().info().sides.name(root.mover());
        let mut legend = vec![
            title.clone(),
            format!("{mover} is to move at the square nodes. Each shows its window (α, β) and its value, both for its own mover."),
            "Moves are searched from left to right, and down each column. A shaded node reached β, and cut off its other moves.".to_owned(),
        ];
        legend.extend(self.truncated.then(|| "The deepest nodes are left out.".to_owned()));
        let (tree, top) = (outline::draw(&items), MARGIN + 20.0 * legend.len() as f32 + MARGIN);
        let size = [tree.size[0].max(LEGEND_WIDTH) + MARGIN, top + tree.size[1] + MARGIN];
        let shapes = paragraph([MARGIN, MARGIN - 8.0], 13, &legend) + &placed(&tree, [0.0, top], 1.0);
        Ok(document(&title, size, size.map(|pixels| format!("{pixels:.0}")), &shapes))
    }
}

fn card(node: &TreeNode, position: &Position, is_square: bool) -> Drawing {
    let board = position.layout().drawing(&[], false);
    let scale = ((WIDTH - 2.0 * PADDING) / board.size[0]).min(BOARD_HEIGHT / board.size[1]).min(BOARD_SCALE);
    let (lines, foot) = (node.label(), PADDING + scale * board.size[1]);
    let height = (foot + LINE * lines.len() as f32 + PADDING).round();
    let (fill, radius) =
        (if node.reason == Some(Reason::CutOff) { "#f6dcd9" } else { "#fff" }, if is_square { 0 } else { 14 });
    let mut shapes =
        format!("<rect width=\"{WIDTH}\" height=\"{height}\" rx=\"{radius}\" fill=\"{fill}\" stroke=\"{INK}\"/>");
    shapes += &placed(&board, [(WIDTH - scale * board.size[0]) / 2.0, PADDING], scale);
    for (number, line) in (1..).zip(&lines) {
        shapes += &text([WIDTH / 2.0, foot + LINE * number as f32], 11, INK, line);
    }
    Drawing { size: [WIDTH, height], shapes }
}
