//! A board as lines of text.

use super::{Layout, Marked, sign_at};
use crate::value::Player;

impl Layout {
    /// As lines of text.
    pub fn diagram(&self) -> String {
        self.marked_diagram(&[])
    }

    /// As lines of text, with a sign on each marked cell that is empty, and after the number of each marked pit.
    pub fn marked_diagram(&self, marks: &[Marked]) -> String {
        let lines = match self {
            Self::Grid { columns, .. } => grid(columns, marks),
            Self::Cube { pegs, .. } => cube(pegs, marks),
            Self::Pits { pits, stores } => rows_of_pits(pits, *stores, marks),
            Self::Heaps { heaps } => (1..).zip(heaps).map(|(number, &count)| heap(number, count)).collect(),
            Self::Diagram { text } => text.lines().map(str::to_owned).collect(),
        };
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

fn sign(stacks: &[Vec<Option<Player>>], marks: &[Marked], [stack, level]: [usize; 2]) -> char {
    match stacks[stack][level] {
        Some(Player::First) => 'X',
        Some(Player::Second) => 'O',
        None => sign_at(marks, [stack, level]).unwrap_or('.'),
    }
}

fn grid(columns: &[Vec<Option<Player>>], marks: &[Marked]) -> Vec<String> {
    let width = if columns.len() > 9 { 3 } else { 2 };
    let row = |row: usize| {
        (0..columns.len()).map(|column| format!("{:>width$}", sign(columns, marks, [column, row]))).collect()
    };
    let numbers = (1..=columns.len()).map(|number| format!("{number:>width$}")).collect();
    (0..columns[0].len()).rev().map(row).chain([numbers]).collect()
}

/// The four levels side by side, each seen from above.
fn cube(pegs: &[Vec<Option<Player>>], marks: &[Marked]) -> Vec<String> {
    let across = |part: &dyn Fn(usize) -> String| (0..4).map(part).collect::<Vec<_>>().join("   ");
    let rank = |rank: usize| {
        let level =
            |level| (0..4).map(|file| sign(pegs, marks, [4 * rank + file, level]).to_string()).collect::<Vec<_>>();
        format!(" {} {}", rank + 1, across(&|index| level(index).join(" ")))
    };
    let titles = format!("   {}", across(&|level| format!("level {}", level + 1)));
    let files = format!("   {}", across(&|_| "a b c d".to_owned()));
    [titles].into_iter().chain((0..4).rev().map(rank)).chain([files]).collect()
}

/// The first player sits below and sows to the right.
fn rows_of_pits([first, second]: &[Vec<u32>; 2], stores: [u32; 2], marks: &[Marked]) -> Vec<String> {
    let label = |side: usize, pit: usize| format!("{:>3}{}", pit + 1, sign_at(marks, [side, pit]).unwrap_or(' '));
    let pits = |counts: Vec<u32>| counts.iter().map(|count| format!("({count:>2})")).collect::<String>();
    vec![
        format!("       {}", String::from_iter((0..second.len()).rev().map(|pit| label(1, pit)))),
        format!(" O     {}", pits(second.iter().rev().copied().collect())),
        format!(" [{:>3}] {} [{:>3}]", stores[1], " ".repeat(4 * first.len()), stores[0]),
        format!("       {}     X", pits(first.clone())),
        format!("       {}", String::from_iter((0..first.len()).map(|pit| label(0, pit)))),
    ]
}

fn heap(number: u32, count: u32) -> String {
    const DRAWN: usize = 20;
    let matches: Vec<_> = vec!['|'; DRAWN.min(count as usize)].chunks(5).map(String::from_iter).collect();
    format!(" heap {number:>2}: {count:>3}  {}{}", matches.join(" "), if count as usize > DRAWN { " …" } else { "" })
}
