//! A board as an SVG picture.

use super::{Layout, Marked, sign_at};
use crate::value::Player;

/// A cell is this wide and high, in the picture's own units and in pixels.
const CELL: f32 = 40.0;
/// A longer heap is drawn with this many matches, and its number says how many there are.
const MOST_MATCHES: u32 = 30;

const FRAME: &str = "#2456b3";
const WOOD: &str = "#c89b66";
const RED: &str = "#d6332b";
const YELLOW: &str = "#f4c430";
const INK: &str = "#1c1c1c";
const MARK: &str = "#0b8a4b";

/// Shapes for a larger picture to place. Text is centred, and takes its font from that picture.
pub struct Drawing {
    /// Its width and its height.
    pub size: [f32; 2],
    /// The SVG elements.
    pub shapes: String,
}

/// `text` as it has to be written in SVG.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(char::is_control, " ")
}

impl Layout {
    /// As an SVG picture on one line, with a `title` for those who cannot see it. A cell that is marked with `*` gets a
    /// ring, and any other sign is written on its cell.
    pub fn svg(&self, title: &str, marks: &[Marked]) -> String {
        let Drawing { size: [width, height], shapes } = self.drawing(marks, true);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             role=\"img\" font-family=\"sans-serif\" text-anchor=\"middle\"><title>{}</title>\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>{shapes}</svg>",
            escaped(title)
        )
    }

    /// The board, with or without the names of its columns, pegs or pits.
    #[doc(hidden)]
    pub fn drawing(&self, marks: &[Marked], has_labels: bool) -> Drawing {
        let mut pen = Pen { shapes: String::new(), marks, has_labels };
        let cells = match self {
            Self::Grid { columns, winning } => pen.grid(columns, winning),
            Self::Cube { pegs, winning } => pen.cube(pegs, winning),
            Self::Pits { pits, stores } => pen.pits(pits, *stores),
            Self::Heaps { heaps } => pen.heaps(heaps),
            Self::Diagram { text } => pen.lines(text),
        };
        Drawing { size: cells.map(|count| (count * CELL).round()), shapes: pen.shapes }
    }
}

/// Draws in cells from the top left. Each kind of board returns its size in cells.
struct Pen<'a> {
    shapes: String,
    marks: &'a [Marked],
    has_labels: bool,
}

impl Pen<'_> {
    fn panel(&mut self, corner: [f32; 2], size: [f32; 2], colour: &str) {
        let [[x, y], [width, height]] = [corner, size].map(|pair| pair.map(|cells| (cells * CELL).round()));
        self.shapes +=
            &format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"{colour}\"/>");
    }

    /// In the cell that has this `corner`.
    fn circle(&mut self, corner: [f32; 2], radius: u32, paint: &str) {
        let [x, y] = corner.map(|cells| ((cells + 0.5) * CELL).round());
        self.shapes += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}/>");
    }

    /// In the middle of the cell that has this `corner`.
    fn text(&mut self, corner: [f32; 2], size: u32, text: impl ToString) {
        let [x, middle] = corner.map(|cells| ((cells + 0.5) * CELL).round());
        let (y, text) = (middle + (0.35 * size as f32).round(), escaped(&text.to_string()));
        self.shapes += &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{INK}\">{text}</text>");
    }

    fn label(&mut self, corner: [f32; 2], text: impl ToString) {
        if self.has_labels {
            self.text(corner, 16, text);
        }
    }

    /// The room that a row or a column of labels takes.
    fn margin(&self) -> f32 {
        if self.has_labels { 0.7 } else { 0.0 }
    }

    /// The second player's discs have a dot, so that they differ by more than colour.
    fn cell(&mut self, corner: [f32; 2], cell: [usize; 2], owner: Option<Player>, winning: &[[u32; 2]]) {
        let colour = owner.map_or("#fff", |player| [RED, YELLOW][player.index()]);
        self.circle(corner, 16, &format!("fill=\"{colour}\""));
        if owner == Some(Player::Second) {
            self.circle(corner, 5, "fill=\"#7a5c00\"");
        }
        match sign_at(self.marks, cell) {
            _ if winning.contains(&cell.map(|part| part as u32)) => self.ring(corner, INK),
            Some('*') => self.ring(corner, MARK),
            Some(sign) => self.text(corner, 22, sign),
            None => {}
        }
    }

    fn ring(&mut self, corner: [f32; 2], colour: &str) {
        self.circle(corner, 15, &format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"6\""));
    }

    fn grid(&mut self, columns: &[Vec<Option<Player>>], winning: &[[u32; 2]]) -> [f32; 2] {
        let (left, width, rows) = (self.margin(), columns.len() as f32, columns[0].len());
        self.panel([left, 0.0], [width, rows as f32], FRAME);
        for (column, cells) in columns.iter().enumerate() {
            let x = left + column as f32;
            self.label([x, rows as f32 - 0.15], column + 1);
            for (row, &owner) in cells.iter().enumerate() {
                self.cell([x, (rows - 1 - row) as f32], [column, row], owner, winning);
            }
        }
        (0..rows).for_each(|row| self.label([-0.15, (rows - 1 - row) as f32], row + 1));
        [left + width, rows as f32 + self.margin()]
    }

    /// The four levels, each seen from above, in two rows with the lowest first.
    fn cube(&mut self, pegs: &[Vec<Option<Player>>], winning: &[[u32; 2]]) -> [f32; 2] {
        let (margin, gap) = (self.margin(), 0.3);
        let [across, down] = [margin + 4.0 + gap, 2.0 * margin + 4.0 + gap];
        for level in 0..4 {
            let [left, top] = [margin + across * (level % 2) as f32, margin + down * (level / 2) as f32];
            self.label([left + 1.5, top - 0.85], format_args!("level {}", level + 1));
            self.panel([left, top], [4.0, 4.0], FRAME);
            for (index, file) in ('a'..='d').enumerate() {
                self.label([left + index as f32, top + 3.85], file);
                self.label([left - 0.85, top + (3 - index) as f32], index + 1);
            }
            for (peg, beads) in pegs.iter().enumerate() {
                self.cell([left + (peg % 4) as f32, top + (3 - peg / 4) as f32], [peg, level], beads[level], winning);
            }
        }
        [2.0 * across - gap, 2.0 * down - gap]
    }

    /// The first player sits below and sows to the right.
    fn pits(&mut self, rows: &[Vec<u32>; 2], stores: [u32; 2]) -> [f32; 2] {
        let (count, top) = (rows[0].len(), 2.0 * self.margin());
        let width = count as f32 + 2.0;
        self.panel([0.0, top], [width, 2.0], WOOD);
        for (side, (row, name)) in rows.iter().zip(["South", "North"]).enumerate() {
            let (store, y, outwards) = if side == 0 { (width - 1.0, top + 1.0, 1.0) } else { (0.0, top, -1.0) };
            self.panel([store + 0.1, top + 0.1], [0.8, 1.8], "#fff");
            self.text([store, top + 0.5], if stores[side] < 100 { 22 } else { 13 }, stores[side]);
            self.label([(width - 1.0) / 2.0, y + 1.5 * outwards], name);
            for (pit, &seeds) in row.iter().enumerate() {
                let x = if side == 0 { pit + 1 } else { count - pit } as f32;
                self.cell([x, y], [side, pit], None, &[]);
                self.text([x, y], if seeds < 100 { 20 } else { 15 }, seeds);
                self.label([x, y + 0.85 * outwards], pit + 1);
            }
        }
        [width, 2.0 + 2.0 * top]
    }

    fn heaps(&mut self, heaps: &[u32]) -> [f32; 2] {
        let left = if self.has_labels { 2.8 } else { 0.9 };
        for (heap, &count) in heaps.iter().enumerate() {
            let y = heap as f32;
            self.label([0.5, y], format_args!("heap {}:", heap + 1));
            self.text([left - 1.0, y], 20, count);
            for x in (0..count.min(MOST_MATCHES)).map(|index| left + 0.3 * index as f32) {
                self.panel([x + 0.05, y + 0.15], [0.1, 0.75], WOOD);
                self.panel([x, y + 0.1], [0.2, 0.25], RED);
            }
        }
        let longest = heaps.iter().max().map_or(0, |&count| count.min(MOST_MATCHES));
        [left + 0.3 * longest as f32 + 0.1, heaps.len() as f32]
    }

    /// The text of a custom game, a character to each half of a cell.
    fn lines(&mut self, text: &str) -> [f32; 2] {
        for (row, line) in text.lines().enumerate() {
            for (column, sign) in line.chars().enumerate().filter(|(_, sign)| !sign.is_whitespace()) {
                self.text([0.5 * column as f32, 0.7 * row as f32], 24, sign);
            }
        }
        let widest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        [0.5 * widest as f32 + 0.5, 0.7 * text.lines().count() as f32 + 0.3]
    }
}
