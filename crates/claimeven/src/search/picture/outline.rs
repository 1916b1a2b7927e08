//! Places the nodes of a tree, and draws its edges.
//!
//! A node stands above the middle of its children. Children that are all leaves hang in one column below their parent,
//! which keeps the picture narrow enough to read.

use claimeven_core::{Drawing, escaped};

/// The gap between two columns. Most of it is for a hanging node's edge and its label.
const GAP_ACROSS: f32 = 40.0;
/// The gap between a node and its children.
const GAP_DOWN: f32 = 54.0;
/// The gap between two hanging nodes.
const GAP_HANGING: f32 = 8.0;

pub(super) const INK: &str = "#1c1c1c";
pub(super) const CUT: &str = "#b3261e";

/// A node, which comes after its parent.
pub(super) struct Item {
    pub parent: Option<usize>,
    /// The label of the edge that leads to it.
    pub edge: String,
    /// Whether that edge is drawn as cut off.
    pub is_cut: bool,
    pub drawing: Drawing,
}

struct Outline<'a> {
    items: &'a [Item],
    children: Vec<Vec<usize>>,
    /// The width of every column, and the height of every ply.
    pitch: [f32; 2],
    columns: usize,
    shapes: String,
    bottom: f32,
}

pub(super) fn draw(items: &[Item]) -> Drawing {
    let mut children = vec![Vec::new(); items.len()];
    for (index, item) in items.iter().enumerate() {
        if let Some(parent) = item.parent {
            children[parent].push(index);
        }
    }
    let largest = |axis: usize| items.iter().map(|item| item.drawing.size[axis]).fold(0.0, f32::max);
    let pitch = [largest(0) + GAP_ACROSS, largest(1) + GAP_DOWN];
    let mut outline = Outline { items, children, pitch, columns: 0, shapes: String::new(), bottom: 0.0 };
    for root in (0..items.len()).filter(|&index| items[index].parent.is_none()) {
        outline.subtree(root, 0.0);
    }
    Drawing { size: [outline.columns as f32 * pitch[0] + GAP_ACROSS, outline.bottom], shapes: outline.shapes }
}

/// Centred on `x`, with its baseline at `y`.
pub(super) fn text([x, y]: [f32; 2], size: u32, colour: &str, text: &str) -> String {
    format!("<text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"{size}\" fill=\"{colour}\">{}</text>", escaped(text))
}

/// Lines of text, from their top left `corner`.
pub(super) fn paragraph([x, y]: [f32; 2], size: u32, lines: &[String]) -> String {
    let line =
        |(index, line): (usize, &String)| text([x, y + 1.4 * (size * (index as u32 + 1)) as f32], size, INK, line);
    format!("<g text-anchor=\"start\">{}</g>", lines.iter().enumerate().map(line).collect::<String>())
}

/// `drawing`, moved to have its top left corner at a point, and scaled.
pub(super) fn placed(drawing: &Drawing, [x, y]: [f32; 2], scale: f32) -> String {
    format!("<g transform=\"translate({x:.0} {y:.0}) scale({scale:.3})\">{}</g>", drawing.shapes)
}

/// A whole picture on one line. `shown` is its width and its height, with their unit.
pub(super) fn document(title: &str, [width, height]: [f32; 2], shown: [String; 2], shapes: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"claimeven-tree\" width=\"{}\" height=\"{}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" font-family=\"sans-serif\" text-anchor=\"middle\">\
         <title>{}</title><rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>{shapes}</svg>\n",
        shown[0],
        shown[1],
        escaped(title)
    )
}

impl Outline<'_> {
    /// Draws a node whose upper edge is at `top`, and its descendants. Returns the x of the node's middle.
    fn subtree(&mut self, index: usize, top: f32) -> f32 {
        let children = self.children[index].clone();
        let foot = top + self.items[index].drawing.size[1];
        let middle = if children.iter().all(|&child| self.children[child].is_empty()) {
            let middle = GAP_ACROSS + self.columns as f32 * self.pitch[0] + (self.pitch[0] - GAP_ACROSS) / 2.0;
            self.columns += 1;
            self.hang(&children, middle, foot);
            middle
        } else {
            let below = top + self.pitch[1];
            let middles: Vec<f32> = children.iter().map(|&child| self.subtree(child, below)).collect();
            let middle = (middles[0] + middles[middles.len() - 1]) / 2.0;
            let rail = below - GAP_DOWN / 2.0 - 4.0;
            for (&child, x) in children.iter().zip(middles) {
                self.edge(
                    child,
                    format!("M{middle:.0} {foot:.0}V{rail:.0}H{x:.0}"),
                    format!("M{x:.0} {rail:.0}V{below:.0}"),
                );
                self.label(child, [x + 16.0, below - 8.0]);
            }
            middle
        };
        self.node(index, middle, top);
        middle
    }

    /// Draws `leaves` one below the other, under a parent that ends at `foot`.
    fn hang(&mut self, leaves: &[usize], middle: f32, foot: f32) {
        let (spine, mut top) = (middle - self.pitch[0] / 2.0 - 10.0, foot + 3.0 * GAP_HANGING);
        for &leaf in leaves {
            let [width, height] = self.items[leaf].drawing.size;
            let (y, left) = (top + height / 2.0 + 4.0, middle - width / 2.0);
            let trunk = format!("M{middle:.0} {foot:.0}v{GAP_HANGING}H{spine:.0}V{y:.0}");
            self.edge(leaf, trunk, format!("M{spine:.0} {y:.0}H{left:.0}"));
            self.label(leaf, [spine + 15.0, y - 4.0]);
            self.node(leaf, middle, top);
            top += height + GAP_HANGING;
        }
    }

    /// The edge to a node: the `trunk` that it shares with its siblings, and its own `twig`.
    fn edge(&mut self, index: usize, trunk: String, twig: String) {
        let own = if self.items[index].is_cut {
            format!("stroke=\"{CUT}\" stroke-dasharray=\"4 3\" stroke-width=\"2\"")
        } else {
            "stroke=\"#777\"".to_owned()
        };
        self.shapes +=
            &format!("<path d=\"{trunk}\" fill=\"none\" stroke=\"#777\"/><path d=\"{twig}\" fill=\"none\" {own}/>");
    }

    fn label(&mut self, index: usize, place: [f32; 2]) {
        self.shapes += &text(place, 12, INK, &self.items[index].edge);
    }

    fn node(&mut self, index: usize, middle: f32, top: f32) {
        let drawing = &self.items[index].drawing;
        self.shapes += &placed(drawing, [middle - drawing.size[0] / 2.0, top], 1.0);
        self.bottom = self.bottom.max(top + drawing.size[1]);
    }
}
