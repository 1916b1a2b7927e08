//! Moves, values and commands in English, without colour.

use claimeven::coach::{NimSum, Reasons, Remark, Sowing, Topic};
use claimeven::{DrawnBy, Move, Player, Position, Precision, Rules, Value};
use serde::Serialize;

use crate::report::{counted, text};

/// What a side is called.
pub fn side(rules: &Rules, player: Player) -> &'static str {
    rules.info().sides.name(player)
}

/// The name that a variant has in JSON.
pub fn tag(variant: impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

pub fn moves(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// The command line that runs `name`, which may have flags, on a position.
pub fn command(name: &str, position: &Position) -> String {
    let (rules, moves) = (position.rules().to_string(), position.to_string());
    let game = if *position.rules() == Rules::default() { vec![] } else { vec!["--game", &rules] };
    shell_words::join(["claimeven"].into_iter().chain(name.split(' ')).chain(game).chain([moves.as_str()]))
}

/// "1, 2 and 5", with `word` before the last.
pub fn list(items: impl IntoIterator<Item = impl ToString>, word: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {word} {last}", items.join(", ")) }
}

/// A move's value as a verb: "wins in 3 moves", "is estimated at +0.25".
pub fn value(rules: &Rules, value: Value) -> String {
    match value.estimate().filter(|_| value.outcome().is_none()) {
        Some(estimate) => format!("is estimated at {estimate:+.2}"),
        None => text::result(rules, value, Precision::Exact).replace("unknown", "is unknown"),
    }
}

/// [`value`], with the chances if the outcome is not proven.
pub fn value_and_chances(rules: &Rules, value: Value) -> String {
    let chances = text::open_chances(value).map_or(String::new(), |chances| format!(": {chances}"));
    self::value(rules, value) + &chances
}

/// Why a game is drawn, as a sentence.
pub fn drawn(rule: DrawnBy) -> &'static str {
    match rule {
        DrawnBy::FullBoard => "The board is full.",
        DrawnBy::Repetition => "The same position stood for the third time.",
        DrawnBy::Claimed => "The draw was claimed on a full board.",
        DrawnBy::EvenStores => "Both stores hold as many seeds.",
    }
}

/// What a move of Kalah earns, as a sentence.
pub fn earned(rules: &Rules, sowing: &Sowing) -> String {
    let gain = if sowing.again {
        "earns another move".into()
    } else {
        format!("captures {}", counted(sowing.captures, "seed"))
    };
    format!("{}'s pit {} {gain}.", side(rules, sowing.player), sowing.pit + 1)
}

/// The coach's sentences, after the lines of the sum in Nim.
pub fn reasons(reasons: &Reasons) -> Vec<String> {
    // Where there is a forced win, a follow-up proof adds nothing.
    let is_needed = |remark: &&Remark| remark.about != Topic::FollowUp || reasons.forced.winner.is_none();
    let sentences = reasons.text.iter().filter(is_needed).map(|remark| remark.sentence.to_string());
    reasons.nim.iter().flat_map(binary_sum).chain(sentences).collect()
}

fn binary_sum(nim: &NimSum) -> Vec<String> {
    let width = nim.counts.iter().map(|count| count.max(&1).ilog2() as usize + 1).max().unwrap_or(1);
    let row = |name: String, count: u32| format!("{name:<7} {count:>3} = {count:0width$b}");
    let heaps = (1..).zip(&nim.counts).map(|(number, &count)| row(format!("heap {number}"), count));
    heaps.chain([row("sum".to_owned(), nim.sum)]).collect()
}
