//! A review for people: the moves, a graph, and a board at each turning point.

use anstyle::{AnsiColor, Style};
use claimeven::coach::{self, Judgement, Line, Point, Review, Verdict};
use claimeven::{Player, Precision, Rules, Scoring, Value};

use super::findings::findings;
use super::why;
use super::words::{self, side};
use crate::report::text::{beside, heading, open_chances, result, status, style};
use crate::report::{aligned, counted};
use crate::terminal::painted;

/// The graph's rows on each side of its axis, and the most points in one strip of it.
const GRAPH_ROWS: i32 = 3;
const GRAPH_WIDTH: usize = 70;
const LONGEST_LINE: usize = 16;
const TEXT_WIDTH: usize = 95;

pub fn review(review: &Review) -> String {
    let mut facts = heading(&review.game);
    facts.push(status(&review.game));
    facts.extend(review.game.drawn_by().map(|rule| words::drawn(rule).to_owned()));
    let board = beside(&review.game.diagram(), &facts);
    if review.game.history().is_empty() {
        return format!("{board}\nThere is no move to review.\n");
    }
    [board, details(review), conclusion(review)].join("\n")
}

/// Where the game was decided, and which moves are only estimated.
pub fn conclusion(review: &Review) -> String {
    findings(review).iter().map(|finding| painted(finding, Style::new().bold()) + "\n").collect()
}

/// The moves, the graph, the turning points and each side's verdicts.
pub fn details(review: &Review) -> String {
    if review.moves.is_empty() {
        return String::new();
    }
    let mut parts = vec![table(review), graph(review)];
    parts.extend(review.turning_points().map(|judgement| turning_point(review, judgement)));
    parts.push(tallies(review));
    parts.join("\n")
}

fn verdict(rules: &Rules, verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Best => "best",
        Verdict::Slower if rules.info().scoring == Scoring::Margin => "worse margin",
        Verdict::Slower => "slower",
        Verdict::OutcomeChanging => "outcome-changing",
    }
}

/// The word for a verdict. "Slower" implies that the move keeps the outcome, so a move whose outcome is open is
/// "worse".
fn verdict_of(rules: &Rules, judgement: &Judgement) -> &'static str {
    if judgement.verdict == Verdict::Slower && !judgement.is_settled() {
        "worse"
    } else {
        verdict(rules, judgement.verdict)
    }
}

/// What is proven, or else the chances of a win and a loss. Where a margin counts, its estimate comes first.
fn brief_value(rules: &Rules, value: Value) -> String {
    let Some([win, _, loss]) = open_chances(value).map(|chances| chances.percentages()) else {
        return result(rules, value, Precision::Exact);
    };
    let margin = value.estimate().filter(|_| rules.info().scoring == Scoring::Margin);
    format!(
        "{}win {win}%, loss {loss}%",
        margin.map_or(String::new(), |margin| format!("about {:+}, ", margin.round() as i32))
    )
}

fn table(review: &Review) -> String {
    let rules = review.game.rules();
    let value = |value| brief_value(rules, value);
    let row = |it: &Judgement| {
        let better = if it.best == it.played { String::new() } else { format!("{} {}", it.best, value(it.best_value)) };
        let verdict = format!("{}{}", verdict_of(rules, it), if it.proven { "" } else { "?" });
        let (number, name) = (format!("{:>3}", it.number), side(rules, it.player).to_owned());
        vec![number, name, it.played.to_string(), verdict, value(it.value), better]
    };
    let header = ["No.", "Side", "Move", "Verdict", "Result", "Better"].map(str::to_owned).to_vec();
    let rows: Vec<_> = [header].into_iter().chain(review.moves.iter().map(row)).collect();
    let emphasis = |judgement: &Judgement| match judgement.verdict {
        Verdict::OutcomeChanging => AnsiColor::Magenta.on_default().bold(),
        _ => Style::new(),
    };
    let styles = [Style::new().bold()].into_iter().chain(review.moves.iter().map(emphasis));
    aligned(&rows, 6).lines().zip(styles).map(|(line, style)| painted(line, style) + "\n").collect()
}

/// A bar for each point: up where the first player is ahead, and shaded where that is only estimated.
fn graph(review: &Review) -> String {
    let (rules, first) = (review.game.rules(), review.moves[0].number - 1);
    let points: Vec<_> = (first..).zip(review.graph()).collect();
    let width = if 2 * points.len() <= GRAPH_WIDTH { 2 } else { 1 };
    let bar = |point: Point, row: i32| {
        let height = (point.advantage * f64::from(row.signum() * GRAPH_ROWS) + 0.8) as i32;
        let player = if row > 0 { Player::First } else { Player::Second };
        match (row, point.proven) {
            (0, true) => "─".repeat(width),
            (0, false) => "┄".repeat(width),
            _ if row.abs() > height => " ".repeat(width),
            (_, proven) => painted(if proven { "█" } else { "░" }.repeat(width), style(player)),
        }
    };
    let strip = |points: &[(usize, Point)]| {
        let line = |label: &str, cells: String| format!("{label:>6} {cells}").trim_end().to_owned() + "\n";
        let row = |row: i32| {
            let label = match row {
                GRAPH_ROWS => side(rules, Player::First),
                0 => "even",
                _ if row == -GRAPH_ROWS => side(rules, Player::Second),
                _ => "",
            };
            line(label, points.iter().map(|&(_, point)| bar(point, row)).collect())
        };
        let mark = |number| {
            let turn = review.turning_points().find(|judgement| judgement.number == number);
            turn.map_or("", |judgement| if judgement.proven { "^" } else { "?" })
        };
        let marks = points.iter().map(|&(number, _)| format!("{:<width$}", mark(number)));
        let numbers = points.iter().step_by(5).map(|(number, _)| format!("{number:<0$}", 5 * width));
        let marks = Some(line("", marks.collect())).filter(|marks| marks.contains(['^', '?'])).unwrap_or_default();
        (-GRAPH_ROWS..=GRAPH_ROWS).rev().map(row).collect::<String>() + &marks + &line("move", numbers.collect())
    };
    points.chunks(GRAPH_WIDTH).map(strip).collect::<Vec<_>>().join("\n")
}

fn turning_point(review: &Review, it: &Judgement) -> String {
    let rules = review.game.rules();
    let [before, after] = [it.number - 1, it.number].map(|moves| review.game.truncated(moves));
    let line = |[proven, guessed]: [&str; 2], line: &Option<Line>| {
        let (label, moves) = match line.as_ref()? {
            Line::Proven(line) => (proven, line.moves()),
            Line::Guessed(line) => (guessed, line.guesses()),
        };
        let shown = words::moves(&moves[..moves.len().min(LONGEST_LINE)]);
        (!moves.is_empty()).then(|| format!("{label}: {shown}{}", if moves.len() > LONGEST_LINE { " …" } else { "" }))
    };
    let better = if it.proven { "Better was" } else { "Probably better was" };
    let title = format!("{} point: move {}", if it.proven { "Turning" } else { "Likely turning" }, it.number);
    let name = painted(side(rules, it.player), style(it.player));
    let mut facts = vec![
        painted(title, Style::new().bold()),
        format!("{name} played {}, which {}", it.played, words::value_and_chances(rules, it.value)),
        format!("{better} {}, which {}", it.best, words::value_and_chances(rules, it.best_value)),
    ];
    // Perfect play shows a move to be better, or refutes one, only if the verdict itself is proven.
    let [with, answer] = match it.proven {
        true => ["Better line".to_owned(), "Refutation".to_owned()],
        false => [format!("Best play with {}", it.best), format!("Best play after {}", it.played)],
    };
    facts.extend(line([&with, &format!("Guessed play with {}", it.best)], &it.better));
    facts.extend(line([&answer, &format!("Guessed play after {}", it.played)], &it.refutation));
    let mut text = beside(&before.diagram(), &facts);
    let remarks = match &it.why {
        Some(_) => Vec::new(),
        None => words::reasons(&coach::reasons(&after))
            .into_iter()
            .map(|remark| format!("After the move: {remark}"))
            .collect(),
    };
    for sentence in it.difference.iter().map(ToString::to_string).chain(remarks) {
        text += &format!(" {}\n", why::wrapped(&sentence, TEXT_WIDTH).join("\n "));
    }
    for reason in it.why.iter().chain(&it.why_better) {
        text += &format!("\n{}", why::at_turning_point(it, reason));
    }
    text + &format!(" Try again: {}\n", words::command("play", &before))
}

fn tallies(review: &Review) -> String {
    let rules = review.game.rules();
    let tally = |player| {
        let count = |wanted| {
            let moves = || review.moves.iter().filter(|it| (it.player, it.verdict) == (player, wanted));
            let guessed = moves().filter(|it| !it.proven).count();
            let guessed = if guessed == 0 { String::new() } else { format!(" ({guessed} estimated)") };
            let name = verdict(rules, wanted);
            let name = moves().map(|it| verdict_of(rules, it)).find(|&own| own != name).unwrap_or(name);
            format!("{} {name}{guessed}", moves().count())
        };
        let counts = [Verdict::Best, Verdict::Slower, Verdict::OutcomeChanging].map(count);
        let proviso = if review.is_complete() && review.estimated().is_empty() { "" } else { ", as far as is known" };
        format!("{}: {}{proviso}\n", painted(side(rules, player), style(player)), counts.join(", "))
    };
    let mut text = [Player::First, Player::Second].map(tally).concat();
    let estimated = review.moves.iter().filter(|judgement| !judgement.proven).count() as u64;
    if estimated > 0 {
        text +=
            &format!("? marks {} resting on estimates: a longer --time proves more\n", counted(estimated, "verdict"));
    }
    text
}
