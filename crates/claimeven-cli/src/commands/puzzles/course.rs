//! `puzzles --course`

use anstyle::Style;
use claimeven::coach::{self, Exercise, Unit};
use claimeven::{Player, Status, csv_position, csv_row};

use crate::commands::review::why::wrapped;
use crate::commands::review::words;
use crate::flags::Format;
use crate::report::json;
use crate::report::text::{beside, status};
use crate::terminal::{self, painted};

const WIDTH: usize = 96;
const HINT_WIDTH: usize = 56;

pub fn print(format: Format) {
    let lessons = coach::course();
    terminal::print(&match format {
        Format::Text => (1..).zip(&lessons).map(|(number, lesson)| text(number, lesson)).collect::<Vec<_>>().join("\n"),
        Format::Json => lessons.iter().map(json::line).collect(),
        Format::Csv => csv_row(["lesson", "game", "position", "hint"]) + &lessons.iter().map(rows).collect::<String>(),
    });
}

fn text(number: u32, lesson: &Unit) -> String {
    let title = painted(format!("Lesson {number}: {}", lesson.title), Style::new().bold());
    let exercises: String = lesson.exercises.iter().map(exercise).collect();
    format!("{title}\n{}\n{exercises}", wrapped(&lesson.text.to_string(), WIDTH).join("\n"))
}

fn exercise(Exercise { position, hint, .. }: &Exercise) -> String {
    let mut facts = vec![status(position)];
    facts.extend(wrapped(&hint.to_string(), HINT_WIDTH));
    let engine = if position.status() == Status::Ongoing(Player::First) { "second" } else { "first" };
    format!(
        "\n{} Win it: {} --{engine} perfect\n",
        beside(&position.diagram(), &facts),
        words::command("play", position)
    )
}

fn rows(lesson: &Unit) -> String {
    let row = |it: &Exercise| {
        csv_row([lesson.name.clone(), it.position.rules().to_string(), csv_position(&it.position), it.hint.to_string()])
    };
    lesson.exercises.iter().map(row).collect()
}
