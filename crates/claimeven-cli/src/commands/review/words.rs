//! The coach's findings in English, without colour.

use claimeven::coach::{Cell, FollowUp, Forced, NimCase, NimSum, Parity, Promise, Reasons, Rule, Sowing, Threat, Why};
use claimeven::{Move, Player, Position, Precision, Rules, Value};
use serde::Serialize;

use crate::report::{counted, text};

/// What a side is called.
pub fn side(rules: &Rules, player: Player) -> &'static str {
    let names = match rules.name() {
        "nim" => ["First", "Second"],
        "kalah" => ["South", "North"],
        _ => ["Red", "Yellow"],
    };
    names[player.index()]
}

/// The name that a variant has in JSON.
pub fn tag(variant: impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

pub fn moves(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// The command line that runs `name` on a position.
pub fn command(name: &str, position: &Position) -> String {
    let (rules, moves) = (position.rules().to_string(), position.to_string());
    let game = if *position.rules() == Rules::default() { vec![] } else { vec!["--game", &rules] };
    shell_words::join(["claimeven", name].into_iter().chain(game).chain([moves.as_str()]))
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

/// A sentence for each finding, or for Nim a line of the sum.
pub fn reasons(position: &Position, reasons: &Reasons) -> Vec<String> {
    let (rules, mut lines) = (position.rules(), Vec::new());
    for player in [Player::First, Player::Second] {
        let name = side(rules, player);
        let threats: Vec<_> =
            reasons.threats.iter().filter(|it| it.player == player).map(|it| threat(rules, it)).collect();
        let pops: Vec<_> = reasons.pops.iter().filter(|it| it.player == player).map(|it| it.cell[0] + 1).collect();
        let sowings: Vec<_> = reasons.sowings.iter().filter(|it| it.player == player).map(sowing).collect();
        lines.extend((!threats.is_empty()).then(|| format!("{name} threatens {}.", list(&threats, "and"))));
        lines.extend((!pops.is_empty()).then(|| format!("{name} can win by popping column {}.", list(&pops, "or"))));
        lines.extend((!sowings.is_empty()).then(|| format!("{name}'s {}.", list(&sowings, "and"))));
    }
    lines.extend(forced(rules, &reasons.forced));
    // A win by force says it all.
    lines.extend(reasons.follow_up.iter().filter(|_| reasons.forced.winner.is_none()).map(|it| follow_up(rules, it)));
    lines.extend(reasons.nim.iter().flat_map(nim));
    lines
}

fn place(rules: &Rules, [stack, level]: Cell) -> String {
    if rules.name() == "score4" {
        format!("{} level {}", rules.moves()[stack as usize], level + 1)
    } else {
        format!("column {} row {}", stack + 1, level + 1)
    }
}

fn threat(rules: &Rules, threat: &Threat) -> String {
    let parity = if threat.parity == Parity::Odd { "odd" } else { "even" };
    format!("{} ({})", place(rules, threat.cell), if threat.playable { "playable" } else { parity })
}

fn sowing(sowing: &Sowing) -> String {
    let gain = if sowing.again {
        "earns another move".into()
    } else {
        format!("captures {}", counted(sowing.captures, "seed"))
    };
    format!("pit {} {gain}", sowing.pit + 1)
}

fn forced(rules: &Rules, forced: &Forced) -> Option<String> {
    let (first, line) = (forced.steps.first()?, moves(&forced.steps.iter().map(|it| it.played).collect::<Vec<_>>()));
    Some(match forced.winner {
        Some(winner) if first.why == Why::Wins => format!("{} wins at once with {line}.", side(rules, winner)),
        Some(winner) => format!("{} wins by force: {line}.", side(rules, winner)),
        None if forced.steps.len() == 1 => format!("{} must play {line}.", side(rules, first.player)),
        None => format!("These moves are forced: {line}."),
    })
}

fn follow_up(rules: &Rules, proof: &FollowUp) -> String {
    let result = if proof.result == Promise::Win { "wins" } else { "draws at least" };
    let first = proof.after.map_or(String::new(), |played| format!("playing {played} and then "));
    let rule = if proof.rule == Rule::Claimeven { "claimeven" } else { "up to a threat" };
    let shared = proof.shared.iter().map(|cell| rules.moves()[cell[0] as usize]);
    let shared = match list(shared, "and") {
        none if none.is_empty() => none,
        stacks => format!(" The next cells of {stacks} answer one another instead."),
    };
    format!("{} {result} by {first}answering each move on top of it ({rule}).{shared}", side(rules, proof.player))
}

fn nim(nim: &NimSum) -> Vec<String> {
    let width = nim.counts.iter().map(|count| count.max(&1).ilog2() as usize + 1).max().unwrap_or(1);
    let row = |name: String, count: u32| format!("{name:<7} {count:>3} = {count:0width$b}");
    let mut lines: Vec<_> = nim.period.iter().map(|period| format!("Each heap counts modulo {period}.")).collect();
    lines.extend((1..).zip(&nim.counts).map(|(number, &count)| row(format!("heap {number}"), count)));
    lines.push(row("sum".to_owned(), nim.sum) + ", without carrying");
    let winning = list(&nim.winning, "or");
    lines.push(match nim.case {
        NimCase::Zero => "Every move spoils a sum of 0, so the mover loses.".to_owned(),
        NimCase::NotZero => format!("The mover wins by making the sum 0, with {winning}."),
        NimCase::OneLargeHeap => format!("The mover wins by leaving an odd number of 1s, with {winning}."),
        NimCase::EvenOnes => "An even number of 1s is left, so the mover wins.".to_owned(),
        NimCase::OddOnes => "An odd number of 1s is left, so the mover loses.".to_owned(),
    });
    lines
}
