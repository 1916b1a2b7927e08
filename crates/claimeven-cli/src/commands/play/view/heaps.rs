//! The matches of Nim. Those that the cursor would take are crossed out.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};

use super::accent;
use super::scene::Scene;

/// With heads on the matches, without, and with only the end of a large heap.
pub fn boards(scene: &Scene<'_>, heaps: &[u32]) -> Vec<Text<'static>> {
    // The drawing keeps its width as the heaps shrink.
    let claimeven::Layout::Heaps { heaps: start } = scene.position.truncated(0).layout() else { return Vec::new() };
    let largest = start.into_iter().max().unwrap_or(0) as usize;
    [(2, 21), (1, 30), (1, 10)].map(|(width, most)| board(scene, heaps, width, largest.min(most))).to_vec()
}

/// Each match takes `width` characters, and no more than `most` are drawn.
fn board(scene: &Scene<'_>, heaps: &[u32], width: usize, most: usize) -> Text<'static> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for (heap, count) in heaps.iter().map(|&count| count as usize).enumerate() {
        let taken = scene.cursor.filter(|(cursor, _)| cursor.across == heap).map_or(0, |(cursor, _)| cursor.along + 1);
        let (drawn, style) = (count.min(most), if taken > 0 { accent() } else { Style::new() });
        let crossed = taken.min(drawn);
        let run = |mark: &str, count: usize| format!("{mark:<width$}").repeat(count);
        if width == 2 {
            let heads =
                [" ".repeat(11).into(), run("▄", drawn - crossed).light_red(), Span::styled(run("▄", crossed), style)];
            lines.push(heads.to_vec().into());
        }
        let label = format!(
            "{} heap {:<2} {}",
            if taken > 0 { "▶" } else { " " },
            heap + 1,
            if count > most { "…" } else { " " }
        );
        let sticks =
            [run(if width == 2 { "┃" } else { "|" }, drawn - crossed).yellow(), Span::styled(run("╳", crossed), style)];
        let total = format!("{}{count:>4}", run(" ", most - drawn));
        lines.push([Span::styled(label, style)].into_iter().chain(sticks).chain([total.into()]).collect());
        lines.extend((width == 2).then(Line::default));
    }
    lines.into()
}
