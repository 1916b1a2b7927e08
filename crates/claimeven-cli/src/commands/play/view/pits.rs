//! The board of Kalah. The side below sows to the right, towards its store.

use claimeven::Player;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};

use super::scene::Scene;
use super::{accent, colour};
use crate::commands::play::cursor::Cursor;
use crate::commands::review::words::side;

/// From no seed to eight, as dots.
const SEEDS: [char; 9] = [' ', '⠂', '⠢', '⠪', '⠫', '⠻', '⠿', '⡿', '⣿'];
const STORE: usize = 7;

/// With boxes for pits, and with brackets.
pub fn boards(scene: &Scene<'_>, pits: &[Vec<u32>; 2], stores: [u32; 2]) -> Vec<Text<'static>> {
    let board = Board { scene, pits, stores };
    vec![board.large(), board.small()]
}

/// `count` seeds, spread over three characters.
fn dots(count: u32) -> String {
    [1, 2, 0].map(|extra| SEEDS[((count as usize + extra) / 3).min(8)]).iter().collect()
}

struct Board<'a> {
    scene: &'a Scene<'a>,
    pits: &'a [Vec<u32>; 2],
    stores: [u32; 2],
}

impl Board<'_> {
    fn is_chosen(&self, player: Player, pit: usize) -> bool {
        self.scene.cursor.is_some_and(|(cursor, mover)| (mover, cursor.across) == (player, pit))
    }

    /// A `part` for each of a player's pits from left to right, between two ends.
    fn row(&self, player: Player, ends: [Span<'static>; 2], part: impl Fn(usize) -> Span<'static>) -> Line<'static> {
        let count = self.pits[0].len();
        let pits = (0..count).map(|place| if player == self.scene.bottom { place } else { count - 1 - place });
        let [left, right] = ends;
        [left].into_iter().chain(pits.map(part)).chain([right]).collect()
    }

    /// A player's pit numbers, the last one played in brackets, and further out the values of his moves.
    fn labels(&self, player: Player, margin: usize, width: usize) -> Vec<Line<'static>> {
        let ends = || [" ".repeat(margin).into(), "".into()];
        let number = |pit: usize| {
            let name = (pit + 1).to_string();
            let is_last = self.scene.last.is_some_and(|turn| turn.player == player && turn.played.to_string() == name);
            let style = if self.is_chosen(player, pit) { accent() } else { Style::new() };
            Span::styled(format!("{:^width$}", if is_last { format!("[{name}]") } else { name }), style)
        };
        let value = |across| match self.scene.cursor {
            Some((_, mover)) if mover == player => self.scene.value(Cursor { across, along: 0 }, width),
            _ => "".into(),
        };
        let mut lines = vec![self.row(player, ends(), number)];
        lines.extend(self.scene.has_values.then(|| self.row(player, ends(), value)));
        if player != self.scene.bottom {
            lines.reverse();
        }
        lines
    }

    fn large(&self) -> Text<'static> {
        let (bottom, top) = (self.scene.bottom, self.scene.bottom.other());
        let store = |player: Player, line: usize| {
            let (count, name) = (self.stores[player.index()], side(self.scene.position.rules(), player));
            let text = match line {
                0 => "╭─────╮".to_owned(),
                2 => format!("│{name}│"),
                4 => format!("│{count:^5}│"),
                5 => format!("│ {} │", dots(count.min(24))),
                6 => format!("│ {} │", dots(count.saturating_sub(24))),
                7 => "╰─────╯".to_owned(),
                _ => "│     │".to_owned(),
            };
            Span::styled(text, colour(player))
        };
        let mut lines = self.labels(top, STORE, 5);
        for line in 0..8 {
            let player = if line < 4 { top } else { bottom };
            lines.push(self.row(player, [store(top, line), store(bottom, line)], |pit| {
                let (count, is_chosen) = (self.pits[player.index()][pit], self.is_chosen(player, pit));
                let [lid, wall, floor] = if is_chosen {
                    ["┏━━━┓", "┃", "┗━━━┛"]
                } else {
                    ["╭───╮", "│", "╰───╯"]
                };
                let text = match line % 4 {
                    0 => lid.to_owned(),
                    1 => format!("{wall}{count:^3}{wall}"),
                    2 => format!("{wall}{}{wall}", dots(count)),
                    _ => floor.to_owned(),
                };
                Span::styled(text, if is_chosen { accent() } else { colour(player) })
            }));
        }
        lines.extend(self.labels(bottom, STORE, 5));
        lines.into()
    }

    fn small(&self) -> Text<'static> {
        let (bottom, top) = (self.scene.bottom, self.scene.bottom.other());
        let store =
            |player: Player| Span::styled(format!("[{:>3}]", self.stores[player.index()]), colour(player).bold());
        let row = |player: Player, ends| {
            self.row(player, ends, |pit| {
                let text = Span::styled(format!("({:>2})", self.pits[player.index()][pit]), colour(player));
                if self.is_chosen(player, pit) { text.reversed() } else { text }
            })
        };
        let rows = vec![row(top, [store(top), "".into()]), row(bottom, ["     ".into(), store(bottom)])];
        [self.labels(top, 5, 4), rows, self.labels(bottom, 5, 4)].concat().into()
    }
}
