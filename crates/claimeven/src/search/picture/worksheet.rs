//! An exercise in alpha-beta to print, and its key. As in most textbooks, all values are for the side that moves first.

use std::cmp::Reverse;

use claimeven_core::{Drawing, Error, Move, Player, Position, Status, cause};

use super::outline::{self, CUT, INK, Item, document, paragraph, placed, text};
use crate::eval::Heuristic;
use crate::limits::Limits;
use crate::search::tree::value_name;
use crate::search::{Algorithm, Search};
use crate::short_list;

const DEEPEST: u32 = 5;
/// The most leaves that fit on a page. Positions keep only their best moves, so as to stay within it.
const MOST_LEAVES: usize = 49;
/// A4 in landscape, at 96 units an inch.
const PAGE: [f32; 2] = [1123.0, 794.0];
const MARGIN: f32 = 40.0;
/// The height of the board and the words beside it.
const HEAD: f32 = 170.0;
const NODE_WIDTH: f32 = 104.0;

/// Two SVG pictures, each of which fills a page of A4.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Worksheet {
    /// A tree with the values of its leaves, and room to write.
    pub exercise: String,
    /// The same tree with each window, value and cut-off, and the best move.
    pub key: String,
}

struct SheetNode {
    parent: Option<usize>,
    played: Option<Move>,
    is_max: bool,
    /// A leaf has none.
    children: Vec<usize>,
    /// A leaf's own, and otherwise what alpha-beta returns, if it gets there.
    value: Option<i64>,
    /// The window on entry, if alpha-beta gets there.
    window: Option<[i64; 2]>,
}

struct SheetTree {
    nodes: Vec<SheetNode>,
    /// Values the moves of a position by the heuristic.
    one_ply: Search,
    maximiser: Player,
    most_moves: usize,
    is_narrowed: bool,
}

impl Worksheet {
    /// The exercise for a search of `position` to `depth`, which is from 2 to 5, with the values that `heuristic` gives.
    ///
    /// ```
    /// use claimeven::Rules;
    /// use claimeven::eval::Heuristic;
    /// use claimeven::search::Worksheet;
    ///
    /// let rules = Rules::default();
    /// let sheet = Worksheet::new(&rules.position("4453")?, 3, Heuristic::named(&rules, "cells")?)?;
    /// assert!(sheet.key.contains("Best move") && sheet.exercise.starts_with("<svg"));
    /// # Ok::<(), claimeven::Error>(())
    /// ```
    pub fn new(position: &Position, depth: u32, heuristic: Heuristic) -> Result<Self, Error> {
        let Status::Ongoing(maximiser) = position.status() else { return Err(cause::game_over()) };
        if !(2..=DEEPEST).contains(&depth) {
            return Err(cause::bad_worksheet_depth(DEEPEST));
        }
        let most_moves = (2..).take_while(|moves: &usize| moves.pow(depth) <= MOST_LEAVES).last().unwrap_or(2);
        let one_ply = Search::new(Algorithm::Minimax).heuristic(heuristic).depth(1);
        let mut exercise = SheetTree { nodes: Vec::new(), one_ply, maximiser, most_moves, is_narrowed: false };
        exercise.grow(position, None, depth)?;
        exercise.alpha_beta(0, [i64::MIN, i64::MAX]);
        Ok(Self { exercise: exercise.page(position, false), key: exercise.page(position, true) })
    }
}

impl SheetTree {
    fn add(&mut self, position: &Position, parent: Option<usize>, value: Option<i64>) -> usize {
        let (played, is_max) = (parent.and(position.history().last().copied()), position.mover() == self.maximiser);
        self.nodes.push(SheetNode { parent, played, is_max, children: Vec::new(), value, window: None });
        let index = self.nodes.len() - 1;
        if let Some(parent) = parent {
            self.nodes[parent].children.push(index);
        }
        index
    }

    /// Adds a position that goes on, and `depth` plies below it.
    fn grow(&mut self, position: &Position, parent: Option<usize>, depth: u32) -> Result<(), Error> {
        let index = self.add(position, parent, None);
        let mut moves = self.one_ply.run(position, &Limits::none())?.moves;
        self.is_narrowed |= moves.len() > self.most_moves;
        short_list::sort_by_key(&mut moves, |entry| Reverse(entry.value));
        moves.truncate(self.most_moves);
        short_list::sort_by_key(&mut moves, |entry| entry.played.code());
        let sign = if self.nodes[index].is_max { 1 } else { -1 };
        for entry in moves {
            let after = position.play(entry.played)?;
            if depth > 1 && matches!(after.status(), Status::Ongoing(_)) {
                self.grow(&after, Some(index), depth - 1)?;
            } else {
                self.add(&after, Some(index), entry.value.map(|value| sign * value));
            }
        }
        Ok(())
    }

    /// Alpha-beta in the form with MAX and MIN that the sheet asks for. The one in `alpha_beta.rs` is negamax.
    fn alpha_beta(&mut self, index: usize, [mut alpha, mut beta]: [i64; 2]) -> i64 {
        self.nodes[index].window = Some([alpha, beta]);
        let SheetNode { is_max, value, .. } = self.nodes[index];
        let mut best = value.unwrap_or(if is_max { i64::MIN } else { i64::MAX });
        for child in self.nodes[index].children.clone() {
            let value = self.alpha_beta(child, [alpha, beta]);
            if is_max {
                best = best.max(value);
                alpha = alpha.max(best);
            } else {
                best = best.min(value);
                beta = beta.min(best);
            }
            if alpha >= beta {
                break;
            }
        }
        self.nodes[index].value = Some(best);
        best
    }

    fn page(&self, position: &Position, is_key: bool) -> String {
        let item = |node: &SheetNode| Item {
            parent: node.parent,
            edge: node.played.map_or(String::new(), |played| played.to_string()),
            is_cut: is_key && node.window.is_none(),
            drawing: if node.children.is_empty() { leaf(node, is_key) } else { fork(node, is_key) },
        };
        let tree = outline::draw(&Vec::from_iter(self.nodes.iter().map(item)));
        let board = position.layout().drawing(&[], true);
        let board_scale = ((HEAD - 20.0) / board.size[1]).min(300.0 / board.size[0]).min(1.0);
        let room = [PAGE[0] - 2.0 * MARGIN, PAGE[1] - 2.0 * MARGIN - HEAD];
        let scale = (room[0] / tree.size[0]).min(room[1] / tree.size[1]).min(1.3);

        let title = format!("Alpha-beta{}: {}", if is_key { ", the key" } else { "" }, position.rules().description());
        let left = MARGIN + board_scale * board.size[0] + 24.0;
        let shapes = [
            placed(&board, [MARGIN, MARGIN], board_scale),
            paragraph([left, MARGIN - 12.0], 19, std::slice::from_ref(&title)),
            paragraph([left, MARGIN + 22.0], 13, &self.words(position, is_key)),
            placed(&tree, [(PAGE[0] - scale * tree.size[0]) / 2.0, MARGIN + HEAD], scale),
        ];
        document(&title, PAGE, ["297mm", "210mm"].map(str::to_owned), &shapes.concat())
    }

    fn words(&self, position: &Position, is_key: bool) -> Vec<String> {
        let [max, min] = [self.maximiser, self.maximiser.other()].map(|side| position.rules().info().sides.name(side));
        let mut lines =
            vec![format!("{max} is MAX and {min} is MIN. Each leaf shows its value for MAX, and each edge its move.")];
        lines.extend(
            self.is_narrowed
                .then(|| format!("Only the {} moves that look best are shown for each position.", self.most_moves)),
        );
        let root = &self.nodes[0];
        let leaves = || self.nodes.iter().filter(|node| node.children.is_empty());
        if is_key {
            let best = root.children.iter().map(|&child| &self.nodes[child]).find(|child| child.value == root.value);
            let best = best.and_then(|child| child.played).map_or(String::new(), |played| played.to_string());
            let seen = leaves().filter(|leaf| leaf.window.is_some()).count();
            lines.push(
                "Each node has its window on entry. A value outside that is only a bound. What is cut off is dashed."
                    .to_owned(),
            );
            lines.push(format!(
                "Best move: {best}.   Its value: {}.   Leaves looked at: {seen} of {}.",
                number(root.value),
                leaves().count()
            ));
        } else {
            lines.push(
                "Search the moves from left to right, and down each column. Write each node's α and β on entry,"
                    .to_owned(),
            );
            lines.push(
                "and the value that it returns. Stop at a node once α ≥ β, and cross out what you need not look at."
                    .to_owned(),
            );
            lines.push(String::new());
            lines.push(
                "Best move: ______    Its value: ______    Leaves looked at: ______    Name: ______________________"
                    .to_owned(),
            );
        }
        lines
    }
}

fn number(value: Option<i64>) -> String {
    match value {
        None => String::new(),
        Some(i64::MIN) => "-∞".to_owned(),
        Some(i64::MAX) => "∞".to_owned(),
        Some(value) => value_name(value),
    }
}

fn frame([width, height]: [f32; 2], radius: u32, is_cut: bool) -> String {
    let stroke =
        if is_cut { format!("stroke=\"{CUT}\" stroke-dasharray=\"4 3\"") } else { format!("stroke=\"{INK}\"") };
    format!("<rect width=\"{width}\" height=\"{height}\" rx=\"{radius}\" fill=\"#fff\" {stroke}/>")
}

fn leaf(node: &SheetNode, is_key: bool) -> Drawing {
    let (size, is_cut) = ([NODE_WIDTH - 30.0, 26.0], is_key && node.window.is_none());
    let value = text([size[0] / 2.0, 18.0], 14, if is_cut { CUT } else { INK }, &number(node.value));
    Drawing { size, shapes: frame(size, 0, is_cut) + &value }
}

fn fork(node: &SheetNode, is_key: bool) -> Drawing {
    let size = [NODE_WIDTH, 78.0];
    let lines = match (is_key, node.window, node.value) {
        (false, ..) => ["α ________".to_owned(), "β ________".to_owned(), "value ______".to_owned()],
        (true, Some([alpha, beta]), Some(value)) => {
            let bound = if value <= alpha {
                "≤"
            } else if value >= beta {
                "≥"
            } else {
                "="
            };
            [
                format!("α = {}", number(Some(alpha))),
                format!("β = {}", number(Some(beta))),
                format!("value {bound} {}", number(Some(value))),
            ]
        }
        _ => [String::new(), "cut off".to_owned(), String::new()],
    };
    let mut shapes = frame(size, if node.is_max { 0 } else { 14 }, is_key && node.window.is_none());
    shapes += &text([size[0] / 2.0, 15.0], 12, INK, if node.is_max { "MAX" } else { "MIN" });
    for (row, line) in lines.iter().enumerate() {
        shapes += &text([size[0] / 2.0, 34.0 + 18.0 * row as f32], 12, INK, line);
    }
    Drawing { size, shapes }
}
