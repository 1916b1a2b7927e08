//! The board with the result beside it, then the moves, the depths and the counters.

use claimeven::search::{Algorithm, Bound, Ending, Iteration, Report, RootMove, WIN, value_name};
use claimeven::{Move, Outcome, Scoring, Status};
use indicatif::HumanCount;

use super::SearchResult;
use super::settings::SearchFlags;
use crate::report::text::{beside, heading, name, status};
use crate::report::{aligned, counted};
use crate::terminal::time;

/// The most rows in the table of moves, and in that of depths.
const LONGEST_TABLE: usize = 24;

pub fn answer(answer: &SearchResult, settings: &SearchFlags) -> String {
    let (report, position) = (&answer.report, &answer.report.position);
    let mut facts = heading(position);
    facts.push(status(position));
    let (Status::Ongoing(mover), Some(best)) = (position.status(), report.best) else {
        return beside(&position.diagram(), &facts);
    };
    facts.extend([method(report, settings), verdict(report)]);
    facts.extend(report.outcome.map(|outcome| match outcome {
        Outcome::Win => format!("Proven: {} wins", name(position.rules(), mover).replace("The ", "the ")),
        Outcome::Loss => format!("Proven: {} wins", name(position.rules(), mover.other()).replace("The ", "the ")),
        Outcome::Draw => "Proven: perfect play is a draw".to_owned(),
    }));
    facts.extend(
        answer.recorded.zip(answer.agrees).map(|(score, agrees)| {
            format!("The recorded score {score} {}", if agrees { "agrees" } else { "is wrong" })
        }),
    );
    let so_far = if matches!(report.ending, Ending::Stopped | Ending::OutOfMemory) { " so far" } else { "" };
    format!(
        "{}\n{}{}\nBest move{so_far}: {best}\nExpected line: {}\n{}\n{}",
        beside(&position.diagram(), &facts),
        moves(report),
        depths(report),
        spaced(&report.line),
        work(report),
        answer.explained.as_ref().map_or(String::new(), |explained| explained.text(report)),
    )
}

pub fn spaced(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

pub fn number(value: i64) -> String {
    format!("{}{}", if value < 0 { "-" } else { "" }, HumanCount(value.unsigned_abs()))
}

fn search_value(report: &Report, value: i64) -> String {
    let is_plain = value.abs() < WIN || report.position.rules().info().scoring == Scoring::Margin;
    if is_plain { number(value) } else { value_name(value) }
}

pub fn value(report: &Report, value: Option<i64>, bound: Bound) -> String {
    let sign = match bound {
        Bound::Lower => "at least ",
        Bound::Upper => "at most ",
        Bound::Estimate => "about ",
        _ => "",
    };
    value.map_or("unknown".to_owned(), |value| format!("{sign}{}", search_value(report, value)))
}

fn method(report: &Report, settings: &SearchFlags) -> String {
    let reach = settings.depth.map_or("to the end".to_owned(), |depth| format!("to depth {depth}"));
    let heuristic = report.heuristic.filter(|_| report.counters.evaluations > 0);
    let heuristic = heuristic.map_or(String::new(), |name| format!(", with the heuristic {name}"));
    let ending = match (report.ending, report.iterations.last()) {
        (Ending::Stopped, Some(last)) => format!(": stopped after depth {}", last.depth),
        (Ending::Stopped, None) => ": stopped early".to_owned(),
        (Ending::OutOfMemory, _) => ": stopped with the memory full, which --memory raises".to_owned(),
        _ => String::new(),
    };
    format!("Searched by {} {reach}{heuristic}{ending}", report.algorithm)
}

fn verdict(report: &Report) -> String {
    let noun = if report.is_score && report.position.rules().has_scores() { "Score" } else { "Value" };
    let remark = match (report.algorithm, report.bound) {
        (Algorithm::ZeroWindow, Bound::Lower) => ": the test succeeds",
        (Algorithm::ZeroWindow, Bound::Upper) => ": the test fails",
        (Algorithm::Mcts, Bound::Estimate) if report.position.rules().info().scoring != Scoring::Margin => {
            ", where 1,000 wins every playout"
        }
        (algorithm, Bound::Unknown) if algorithm.is_minimax_family() && report.ending == Ending::Stopped => {
            "; with --deepening a stopped search has one"
        }
        _ => "",
    };
    format!("{noun} {}{remark}", value(report, report.value, report.bound))
}

fn moves(report: &Report) -> String {
    let is_best = |entry: &RootMove| Some(entry.played) == report.best;
    let has_visits = report.algorithm == Algorithm::Mcts;
    let row = |[played, value, visits, mark]: [String; 4]| {
        [played, value].into_iter().chain(has_visits.then_some(visits)).chain([mark]).collect()
    };
    let mut rows: Vec<Vec<_>> = vec![row(["Move", "Value", "Visits", ""].map(str::to_owned))];
    for (_, entry) in report.moves.iter().enumerate().filter(|(index, entry)| *index < LONGEST_TABLE || is_best(entry))
    {
        let (visits, mark) = (HumanCount(entry.visits.unwrap_or(0)), if is_best(entry) { "best" } else { "" });
        rows.push(row([
            entry.played.to_string(),
            value(report, entry.value, entry.bound),
            visits.to_string(),
            mark.to_owned(),
        ]));
    }
    let others = match report.moves.len() + 1 - rows.len() {
        0 => String::new(),
        hidden => format!("--format json has {} more.\n", counted(hidden as u64, "move")),
    };
    aligned(&rows, 0) + &others
}

fn depths(report: &Report) -> String {
    let row = |step: &Iteration| {
        let best = step.best.map_or(String::new(), |best| best.to_string());
        vec![
            step.depth.to_string(),
            search_value(report, step.value),
            best,
            HumanCount(step.nodes).to_string(),
            step.ending.to_string(),
        ]
    };
    let mut rows = vec![["Depth", "Value", "Best", "Nodes", "Ending"].map(str::to_owned).to_vec()];
    rows.extend(report.iterations.iter().skip(report.iterations.len().saturating_sub(LONGEST_TABLE)).map(row));
    if report.iterations.is_empty() { String::new() } else { format!("\n{}", aligned(&rows, 0)) }
}

fn work(report: &Report) -> String {
    let (counters, algorithm) = (report.counters, report.algorithm);
    let is_family = algorithm.is_minimax_family();
    let counts = [
        (counters.nodes, "node", "s", true),
        (counters.evaluations, "evaluation", "s", is_family),
        (counters.cutoffs, "cut-off", "s", is_family),
        (counters.table_hits, "table hit", "s", is_family),
        (counters.researches, "re-search", "es", algorithm == Algorithm::Pvs),
        (counters.passes, "pass", "es", counters.passes > 1),
        (counters.simulations, "simulation", "s", algorithm == Algorithm::Mcts),
    ];
    let shown = counts.into_iter().filter(|count| count.3);
    let shown = shown.map(|(count, noun, plural, _)| {
        format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { plural })
    });
    format!("{}, in {}", shown.collect::<Vec<_>>().join(", "), time(report.elapsed))
}
