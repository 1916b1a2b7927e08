//! What each algorithm costs, by depth and by the size of the board.

use claimeven::eval::Heuristic;
use claimeven::search::{Algorithm, Report, Search};
use claimeven::{Error, Position, Rules};
use serde_json::{Value, json};

use crate::chart::{Axis, Chart, Scale, Series};
use crate::entrants::Entrant;
use crate::lab::{Halt, Lab, affordable_depth, mean};
use crate::results::{Results, Table};

const RIVALS: [(&str, &str); 6] = [
    ("minimax", "minimax"),
    ("plain alpha-beta", "alpha-beta:table=no,ordering=no"),
    ("alpha-beta", "alpha-beta"),
    ("PVS", "pvs"),
    ("MTD(f)", "mtdf"),
    ("NegaC*", "negacstar"),
];
const BEST_CASE: &str = "alpha-beta's best case";

const USUAL_METHOD: &str = "Minimax and plain alpha-beta go from left to right and keep no table. The others have move \
    ordering and the table, without deepening, and MTD(f) starts from its default guess. ";
const METHOD: &str = "Where plain minimax runs, the best case is the smallest tree that alpha-beta can search without a \
    table, under perfect ordering, in a uniform tree as large as minimax found. A search can go below it by its table, \
    and by choosing lines that end early. Times are from one thread.";

/// The mean cost of one entrant's searches.
struct Cost {
    label: String,
    nodes: f64,
    seconds: f64,
}

/// The costs at one point of the horizontal axis.
struct Point {
    x: u32,
    /// The point in words, and in the first and last columns of the table.
    place: String,
    cells: [Value; 2],
    costs: Vec<Cost>,
    best_case: Option<f64>,
}

fn measure(
    lab: &Lab,
    entrants: &[Entrant],
    positions: &[Position],
    depth: u32,
) -> Result<(Vec<Cost>, Option<f64>), Halt> {
    let (mut costs, mut full_tree) = (Vec::new(), None);
    for Entrant { label, search, .. } in entrants {
        let timed = |(number, position): (u32, &Position)| {
            lab.show(format_args!(
                "{label} to depth {depth} on {}, position {number} of {}",
                position.rules(),
                positions.len()
            ));
            timed(lab, &search.clone().depth(depth), position)
        };
        let reports = (1..).zip(positions).map(timed).collect::<Result<Vec<_>, _>>()?;
        let nodes = mean(reports.iter().map(|report| report.counters.nodes as f64));
        let is_plain = |report: &Report| report.counters.table_hits == 0 && report.iterations.is_empty();
        if search.algorithm() == Algorithm::Minimax && reports.iter().all(is_plain) {
            full_tree = Some(nodes);
        }
        costs.push(Cost {
            label: label.clone(),
            nodes,
            seconds: mean(reports.iter().map(|it| it.elapsed.as_secs_f64())),
        });
    }
    Ok((costs, full_tree.map(|nodes| best_case(nodes, depth))))
}

/// A short search is the fastest of three, since one interruption by the system would outweigh it.
fn timed(lab: &Lab, search: &Search, position: &Position) -> Result<Report, Halt> {
    let mut report = lab.search(search.clone(), position)?;
    for _ in 0..if report.counters.nodes < 50_000 { 2 } else { 0 } {
        report.elapsed = report.elapsed.min(lab.search(search.clone(), position)?.elapsed);
    }
    Ok(report)
}

/// Knuth and Moore's minimal tree, which has b^⌈d/2⌉ + b^⌊d/2⌋ - 1 nodes at ply d, for the b that gives a full tree `nodes`.
fn best_case(nodes: f64, depth: u32) -> f64 {
    let plies = || 0..=depth as i32;
    let (mut low, mut high) = (1.0, nodes);
    for _ in 0..100 {
        let middle: f64 = (low + high) / 2.0;
        *(if plies().map(|ply| middle.powi(ply)).sum::<f64>() < nodes { &mut low } else { &mut high }) = middle;
    }
    plies().map(|ply| low.powi((ply + 1) / 2) + low.powi(ply / 2) - 1.0).sum()
}

fn table([first, last]: [&'static str; 2], points: &[Point]) -> Table {
    let mut table = Table::new(&[first, "algorithm", "nodes", "seconds", last]);
    for Point { cells: [first, last], costs, best_case, .. } in points {
        costs.iter().for_each(|cost| table.push(json!([first, cost.label, cost.nodes, cost.seconds, last])));
        best_case.iter().for_each(|nodes| table.push(json!([first, BEST_CASE, nodes, null, last])));
    }
    table
}

fn charts(subject: &str, x: &Axis, points: &[Point]) -> Vec<Chart> {
    let line =
        |y: &dyn Fn(&Point) -> Option<f64>| Vec::from_iter(points.iter().filter_map(|it| Some((it.x.into(), y(it)?))));
    let chart = |name, title: &str, y_label, y: &dyn Fn(&Point, &Cost) -> Option<f64>| {
        let series = points[0].costs.iter().enumerate().map(|(index, Cost { label, .. })| {
            Series::line(label, index, line(&|point| y(point, point.costs.get(index)?)))
        });
        let (title, series) = (format!("{title} {subject}"), series.collect());
        Chart { name, title, x: x.clone(), y: Axis::new(y_label, Scale::Log), series }
    };
    let mut nodes = chart("nodes", "Nodes", "Nodes per search (log scale)", &|_, cost| Some(cost.nodes));
    let time =
        chart("time", "Time", "Milliseconds per search (log scale)", &|_, cost| Some(1e3 * cost.seconds.max(1e-7)));
    if points.iter().all(|point| point.best_case.is_none()) {
        return vec![nodes, time];
    }
    let over_best = |point: &Point, cost: &Cost| Some(cost.nodes / point.best_case?);
    let mut ratio = chart("ratio", "Nearness to the best case", "Nodes over the best case (log scale)", &over_best);
    nodes.series.push(Series::reference(BEST_CASE, line(&|point| point.best_case)));
    ratio.series.push(Series::reference(BEST_CASE, line(&|_| Some(1.0))));
    vec![nodes, ratio, time]
}

/// The first entrant beside each of the others.
fn finding(Point { place, costs, .. }: &Point) -> String {
    let Cost { label, nodes, seconds } = &costs[0];
    let beside = |other: &Cost| {
        format!(
            "{} takes {} the nodes and {} the time",
            other.label,
            part(other.nodes / nodes),
            part(other.seconds / seconds)
        )
    };
    let others = costs[1..].iter().map(beside).collect::<Vec<_>>().join("; ");
    let others = if others.is_empty() { others } else { format!(" Beside that, {others}.") };
    format!("{place} {label} takes {nodes:.0} nodes and {:.3} ms.{others}", 1e3 * seconds)
}

/// "2.5 times" or "1/2.5 of", so that neither a small ratio nor a large one is rounded away.
fn part(ratio: f64) -> String {
    if ratio >= 1.0 { format!("{ratio:.1} times") } else { format!("1/{:.1} of", 1.0 / ratio) }
}

fn method(lab: &Lab, rules: &Rules, positions: usize) -> Result<String, Error> {
    let cast = lab.cast(rules, &Heuristic::names(rules)[..1])?;
    let usual = if lab.plan.algorithms.is_empty() { USUAL_METHOD } else { "" };
    Ok(format!("Means over {positions} positions {}, with {cast}. {usual}{METHOD}", lab.origin()))
}

pub fn by_depth(lab: &Lab, rules: &Rules) -> Result<Results, Halt> {
    let entrants = lab.entrants(rules, &RIVALS, &Heuristic::names(rules)[..1])?;
    let positions = lab.positions(rules, lab.count(24, 3))?;
    let depths = lab.depths(1..=affordable_depth(&positions, lab.size(6e6, 3e3), 10));
    let method = method(lab, rules, positions.len())?;
    let point = |depth: u32| {
        let (costs, best_case) = measure(lab, &entrants, &positions, depth)?;
        Ok(Point {
            x: depth,
            place: format!("At depth {depth}"),
            cells: [json!(depth), json!(rules.to_string())],
            costs,
            best_case,
        })
    };
    lab.in_parts(depths, point, |points| {
        let is_quoted = |point: &&Point| point.x == 4 || point.x == points[points.len() - 1].x;
        let mut findings: Vec<_> = points.iter().filter(is_quoted).map(finding).collect();
        if *rules == Rules::default() && lab.plan.algorithms.is_empty() {
            findings.push(
                "Nasa et al. report alpha-beta about 6 times as fast at depth 4, and 55 times at depth 8.".to_owned(),
            );
        }
        Results {
            title: format!("The algorithms by depth: {}", rules.description()),
            rules: rules.clone(),
            method: method.clone(),
            findings,
            table: table(["depth", "game"], points),
            charts: charts(&format!("by depth, {rules}"), &Axis::new("Depth (plies)", Scale::Linear), points),
        }
    })
}

/// The plan's boards, or else the square ones of Connect Four. A bare size keeps the options of `rules`.
pub fn boards(lab: &Lab, rules: &Rules) -> Result<Vec<Rules>, Halt> {
    let spec = rules.to_string();
    let options = spec.find(',').map_or("", |comma| &spec[comma..]);
    let board = |text: &str| match text.trim() {
        size if size.starts_with(|first: char| first.is_ascii_digit()) => {
            format!("{}:{size}{options}", rules.name()).parse()
        }
        whole => whole.parse::<Rules>(),
    };
    if !lab.plan.boards.is_empty() {
        Ok(lab.plan.boards.iter().map(|text| board(text)).collect::<Result<_, _>>()?)
    } else if rules.info() == Rules::default().info() {
        Ok((4..=10).map(|side| board(&format!("{side}x{side}"))).collect::<Result<_, _>>()?)
    } else {
        Err(Halt::Unfit("its usual boards are those of connect4, and it was given no others".to_owned()))
    }
}

pub fn by_size(lab: &Lab, rules: &Rules) -> Result<Results, Halt> {
    let (boards, count, depths) = (boards(lab, rules)?, lab.count(12, 2), lab.depths([lab.size(6, 3)]));
    let entrants = |board| lab.entrants(board, &RIVALS, &Heuristic::names(board)[..1]);
    let entrants = boards.iter().map(entrants).collect::<Result<Vec<_>, _>>()?;
    let name = |board: &Rules| board.to_string().replacen(&format!("{}:", rules.name()), "", 1);
    let point = |(x, (board, entrants)): (u32, (&Rules, &Vec<Entrant>))| {
        let (positions, mut costs, mut best_case) = (lab.positions(board, count)?, Vec::new(), None);
        for &depth in &depths {
            let (found, best) = measure(lab, entrants, &positions, depth)?;
            let suffix = if depths.len() > 1 { format!(", depth {depth}") } else { String::new() };
            costs.extend(found.into_iter().map(|cost| Cost { label: cost.label + &suffix, ..cost }));
            best_case = best.filter(|_| depths.len() == 1);
        }
        let size = name(board);
        let side = size
            .split_once('x')
            .filter(|(columns, rows)| columns == rows)
            .and_then(|(side, _)| side.parse::<u32>().ok());
        Ok(Point { x, place: format!("On {size}"), cells: [json!(side), json!(board.to_string())], costs, best_case })
    };
    let method = method(lab, &boards[0], count)?;
    let depths_in_words = depths.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    lab.in_parts((1..).zip(boards.iter().zip(&entrants)), point, |points| Results {
        title: format!("The algorithms by board size: {}, depth {depths_in_words}", rules.info().title),
        rules: rules.clone(),
        method: method.clone(),
        findings: points.iter().step_by((points.len() - 1).max(1)).map(finding).collect(),
        table: table(["side", "game"], points),
        charts: charts(
            &format!("by board size, at depth {depths_in_words}"),
            &Axis::new("Board", Scale::named(boards.iter().map(name))),
            points,
        ),
    })
}

#[test]
fn the_best_case_is_knuth_and_moores() {
    assert!((best_case(1.0 + 7.0 + 49.0 + 343.0, 3) - (1.0 + 7.0 + 13.0 + 55.0)).abs() < 1e-6);
}
