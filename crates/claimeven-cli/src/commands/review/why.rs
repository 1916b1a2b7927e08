//! The reason for a win as text: a board with the cells that decide it, and the coach's words beside it.

use claimeven::coach::{self, Judgement, Rationale};
use claimeven::{Position, Status};

use super::words::{self, side};
use crate::report::text::beside;

/// The most characters in a line, board included.
const WIDTH: usize = 96;
/// The least width of the words beside a wide board.
const NARROWEST: usize = 40;

/// `lead` says whose win it is.
fn rationale(lead: &str, why: &Rationale) -> String {
    let diagram = why.diagram();
    let board_width = diagram.lines().map(|row| row.chars().count()).max().unwrap_or(0);
    let width = WIDTH.saturating_sub(board_width + 4).max(NARROWEST);
    let lines = sentences(lead, why).into_iter().flat_map(|text| wrapped(&text, width));
    beside(&diagram, &Vec::from_iter(lines))
}

/// The heading, the play that leads to the reason, and the reason.
pub fn sentences(lead: &str, why: &Rationale) -> Vec<String> {
    let mut lines = vec![format!("{lead}: {}", why.kind.title().to_string().to_lowercase())];
    let mover = match why.position.status() {
        Status::Ongoing(mover) => format!(", with {} to move", side(why.position.rules(), mover)),
        Status::Over(_) => String::new(),
    };
    lines.extend((!why.line.is_empty()).then(|| format!("After {}{mover}:", words::moves(&why.line))));
    lines.push(why.text.to_string());
    lines
}

/// "Why Red wins".
pub fn lead(why: &Rationale) -> String {
    format!("Why {} wins", side(why.position.rules(), why.winner))
}

/// The block for one of a turning point's reasons.
pub fn at_turning_point(judgement: &Judgement, why: &Rationale) -> String {
    let lead = match why.winner == judgement.player {
        true => format!("Why {} would have won", judgement.best),
        false => format!("Why {} loses", judgement.played),
    };
    rationale(&lead, why)
}

/// What `analyze --why` and the terminal game say of a position.
pub fn of_position(position: &Position, why: Option<&Rationale>) -> String {
    let Some(why) = why else {
        let mut lines = vec![no_reason(position).to_owned()];
        lines.extend(words::reasons(&coach::reasons(position)));
        return lines.iter().flat_map(|line| wrapped(line, WIDTH)).map(|line| line + "\n").collect();
    };
    rationale(&lead(why), why) + &other_defences(why)
}

pub fn no_reason(position: &Position) -> &'static str {
    match position.status() {
        Status::Over(_) => "The game is over.",
        Status::Ongoing(_) => "There is no win to explain: the game is drawn, or no win was proven in time.",
    }
}

/// How to ask about another defence than the last of the line.
fn other_defences(why: &Rationale) -> String {
    let moves = why.position.history().len();
    let mut before = (moves - why.line.len()..moves).rev().map(|moves| why.position.truncated(moves));
    let defence = before.find(|position| position.status() == Status::Ongoing(why.winner.other()));
    defence.map_or(String::new(), |position| {
        format!("For another defence, add a move to: {}\n", words::command("analyze --why", &position))
    })
}

pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(text, width).into_iter().map(String::from).collect()
}
