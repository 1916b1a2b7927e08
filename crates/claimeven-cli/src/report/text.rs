//! The board, and the result in words beside it.

use anstyle::{AnsiColor, Style};
use claimeven::{Analysis, Entry, Move, Outcome, Player, Precision, Solution, Status, Value};
use indicatif::HumanCount;

use super::{Reply, aligned, counted};
use crate::terminal::{painted, time};

/// Nothing for a refusal, which is no result.
pub fn reply(reply: &Reply<'_>) -> String {
    let Ok(answer) = reply.answer else { return String::new() };
    let solution = answer.solution();
    let position = &solution.position;
    let mut facts = vec![position.rules().description()];
    facts.push(if position.history().is_empty() { "Empty board".to_owned() } else { format!("After {position}") });
    facts.extend(verdict(solution, reply.precision));
    facts.extend(
        reply.entry.recorded.zip(reply.agrees).map(|(score, agrees)| {
            format!("The recorded score {score} {}", if agrees { "agrees" } else { "is wrong" })
        }),
    );
    let moves = answer.analysis().map_or(String::new(), |analysis| moves(analysis, reply.precision));
    beside(&position.diagram(), &facts) + &moves
}

pub fn disagreement(entry: &Entry, value: Value) -> String {
    format!("the recorded score {} disagrees: the score is {}", entry.recorded.unwrap_or_default(), score(value))
}

fn style(player: Player) -> Style {
    if player == Player::First { AnsiColor::Red } else { AnsiColor::Yellow }.on_default().bold()
}

fn name(player: Player) -> String {
    format!("{} ({player} player)", painted(if player == Player::First { "Red" } else { "Yellow" }, style(player)))
}

fn beside(diagram: &str, facts: &[String]) -> String {
    let rows: Vec<_> = diagram.lines().collect();
    let blank = " ".repeat(rows.first().map_or(0, |row| row.len()));
    let line = |index: usize| {
        let row = rows.get(index).copied().unwrap_or(&blank);
        let row =
            row.replace('X', &painted('X', style(Player::First))).replace('O', &painted('O', style(Player::Second)));
        facts.get(index).map_or_else(|| format!("{row}\n"), |fact| format!("{row}    {fact}\n"))
    };
    (0..rows.len().max(facts.len())).map(line).collect()
}

fn verdict(solution: &Solution, precision: Precision) -> Vec<String> {
    let mover = match solution.position.status() {
        Status::Over(Some(winner)) => return vec![format!("The game is over: {} has won", name(winner))],
        Status::Over(None) => return vec!["The game is over: it is a draw".to_owned()],
        Status::Ongoing(mover) => mover,
    };
    let value = solution.value;
    let result = match value.outcome() {
        Some(Outcome::Win) => format!("{} wins{}", name(mover), length(value)),
        Some(Outcome::Loss) => format!("{} wins{}", name(mover.other()), length(value)),
        Some(Outcome::Draw) => "Perfect play is a draw".to_owned(),
        None => match value.bounds() {
            Some(bounds) if bounds.lower == 0 => format!("{} draws at least", name(mover)),
            Some(bounds) if bounds.upper == 0 => format!("{} draws at least", name(mover.other())),
            _ => "The outcome is unknown".to_owned(),
        },
    };
    let score = match (value.is_proven(), precision) {
        (true, Precision::Exact) => format!("Score {}, after", score(value)),
        (true, _) => "Proven after".to_owned(),
        (false, _) => format!("Stopped early with the score from {}, after", score(value)),
    };
    let nodes = format!("{} node{}", HumanCount(solution.nodes), if solution.nodes == 1 { "" } else { "s" });
    let disc = painted(if mover == Player::First { 'X' } else { 'O' }, style(mover));
    vec![
        format!("{} is to move, playing {disc}", name(mover)),
        result,
        format!("{score} {nodes} in {}", time(solution.elapsed)),
    ]
}

/// In the winner's moves, as players count.
fn length(value: Value) -> String {
    value.plies().map_or(String::new(), |plies| format!(" in {}", counted(plies.div_ceil(2), "move")))
}

fn score(value: Value) -> String {
    match (value.score(), value.bounds()) {
        (Some(score), _) => score.to_string(),
        (None, Some(bounds)) => format!("{} to {}", bounds.lower, bounds.upper),
        (None, None) => String::new(),
    }
}

fn moves(analysis: &Analysis, precision: Precision) -> String {
    let Some(best) = analysis.best else { return String::new() };
    let is_settled = analysis.solution.value.is_proven();
    let mut cells = vec![["Column", "Result", "Score", ""].map(str::to_owned).to_vec()];
    cells.extend(analysis.moves.iter().map(|entry| {
        let result = match entry.value.outcome() {
            Some(Outcome::Win) => format!("wins{}", length(entry.value)),
            Some(Outcome::Loss) => format!("loses{}", length(entry.value)),
            Some(Outcome::Draw) => "draws".to_owned(),
            None => match entry.value.bounds() {
                Some(bounds) if bounds.lower == 0 => "draws or wins",
                Some(bounds) if bounds.upper == 0 => "draws or loses",
                _ => "unknown",
            }
            .to_owned(),
        };
        let is_best = is_settled && entry.value.score() == analysis.solution.value.score();
        vec![format!("{:>6}", entry.played), result, score(entry.value), if is_best { "best" } else { "" }.to_owned()]
    }));
    let line: Vec<_> = analysis.line.iter().map(Move::to_string).collect();
    let ending = match (is_settled, precision) {
        (true, Precision::Exact) => format!("Best move: {best}\nExpected line: {}", line.join(" ")),
        (true, _) => format!("Best move: {best}"),
        (false, _) => format!("Best move so far: {best}"),
    };
    format!("\n{}\n{ending}\n", aligned(&cells, 2))
}
