//! What each aid is worth to a search to the end of the game, as they are added in turn.

use claimeven::eval::Heuristic;
use claimeven::sample::{Play, Request, Sampler};
use claimeven::search::{Aid, Search};
use claimeven::{Engine, Layout, Position, Rules};
use serde_json::json;

use crate::chart::{Axis, Chart, Scale, Series};
use crate::entrants::Entrant;
use crate::lab::{Halt, Lab, mean};
use crate::results::{Results, Table};

const ALGORITHMS: [(&str, &str); 2] = [("alpha-beta", "alpha-beta"), ("MTD(f)", "mtdf")];
/// The empty cells in each set of positions. A search with few aids can finish only the first set, and the last aids
/// show their worth only on the last.
const EMPTY_CELLS: [usize; 3] = [18, 26, 34];

/// Positions, and what tables and charts call them.
struct Set {
    label: String,
    positions: Vec<Position>,
}

/// One entrant on one set, with the first `aids` of the game's.
struct Cost<'a> {
    entrant: &'a Entrant,
    set: &'a Set,
    aids: usize,
    /// The mean nodes and seconds, if every search finished.
    means: Option<[f64; 2]>,
}

/// The plan's positions, or else on a grid those with so many empty cells that are not soon over.
fn sets(lab: &Lab, rules: &Rules) -> Result<Vec<Set>, Halt> {
    let count = lab.count(6, 2);
    let (Layout::Grid { columns, .. }, true) = (rules.start().layout(), lab.plan.positions.is_empty()) else {
        let positions = lab.positions(rules, count)?;
        return Ok(vec![Set {
            label: format!("{} position{}", positions.len(), if positions.len() == 1 { "" } else { "s" }),
            positions,
        }]);
    };
    let (cells, engine) = (columns.concat().len(), Engine::new(rules, lab.options.clone())?);
    let mut empties: Vec<_> = lab.size(&EMPTY_CELLS[..], &[10, 14]).iter().map(|&empty| empty.min(cells)).collect();
    empties.dedup();
    let set = |empty: usize| {
        lab.show(format_args!("drawing positions with {empty} empty cells"));
        let (ply, seed, mut positions) = ((cells - empty) as u32, lab.plan.seed, Vec::new());
        let request =
            Request { count: 20 * count as u64, plies: ply..=ply, play: Play::WellPlayed, seed, ..Request::default() };
        let mut sampler = Sampler::new(request)?;
        while positions.len() < count
            && sampler.draw(&engine, &lab.limits(), |analysis| {
                let is_long = analysis.solution.value.plies().is_none_or(|plies| 3 * plies as usize > 2 * empty);
                positions.extend(is_long.then_some(analysis.solution.position));
            })?
        {
            lab.check()?;
        }
        positions.truncate(count);
        lab.check().map(|()| Set { label: format!("{empty} empty cells"), positions })
    };
    let mut sets = empties.into_iter().map(set).collect::<Result<Vec<_>, _>>()?;
    sets.retain(|set| !set.positions.is_empty());
    if sets.is_empty() { Err(Halt::Unfit(format!("{rules} is over too soon"))) } else { Ok(sets) }
}

/// The mean nodes and seconds, unless some position takes more than `nodes`.
fn measure(lab: &Lab, search: &Search, set: &Set, nodes: u64, label: &str) -> Result<Option<[f64; 2]>, Halt> {
    let mut costs = Vec::new();
    for (number, position) in (1..).zip(&set.positions) {
        lab.show(format_args!("{label}, {}, position {number} of {}", set.label, set.positions.len()));
        let report = lab.search_within(search.clone().memory(lab.spare_bytes), position, &lab.limits().nodes(nodes))?;
        if !report.is_score {
            return Ok(None);
        }
        costs.push([report.counters.nodes as f64, report.elapsed.as_secs_f64()]);
    }
    Ok(Some([0, 1].map(|kind| mean(costs.iter().map(|cost| cost[kind])))))
}

pub fn run(lab: &Lab, rules: &Rules) -> Result<Results, Halt> {
    let aids: Vec<_> = Aid::ALL.iter().copied().filter(|aid| aid.suits(rules)).collect();
    let entrants = lab.entrants(rules, &ALGORITHMS, &Heuristic::names(rules)[..1])?;
    if aids.iter().all(|aid| aid.serves_any_depth()) {
        return Err(Halt::Unfit(format!("{rules} has no end to search to")));
    } else if let Some(entrant) = entrants.iter().find(|it| !it.search.algorithm().is_minimax_family()) {
        return Err(Halt::Unfit(format!("{} takes no aids", entrant.label)));
    }
    let (sets, nodes) = (sets(lab, rules)?, lab.plan.nodes.unwrap_or(lab.size(10_000_000, 100_000)));
    let names: Vec<_> = ["none".to_owned()].into_iter().chain(aids.iter().map(|aid| format!("+ {aid}"))).collect();
    let series = sets.iter().flat_map(|set| entrants.iter().map(move |entrant| (set, entrant)));
    // The quickest searches come first, so that a run that is stopped has the most to show.
    let parts = series.flat_map(|(set, entrant)| (0..=aids.len()).rev().map(move |count| (set, entrant, count)));
    let cost = |(set, entrant, count): (_, _, usize)| {
        let Entrant { label, search, .. } = entrant as &Entrant;
        let switched =
            aids.iter().enumerate().fold(search.clone(), |search, (index, &aid)| search.aid(aid, index < count));
        let means = measure(lab, &switched.deepening(false), set, nodes, &format!("{label} {}", names[count]))?;
        Ok(Cost { entrant, set, aids: count, means })
    };
    lab.in_parts(parts, cost, |costs| results(rules, &names, nodes, costs))
}

fn results(rules: &Rules, names: &[String], nodes: u64, costs: &[Cost<'_>]) -> Results {
    let all_series = || costs.chunk_by(|one, other| one.aids > other.aids);
    let mut table = Table::new(&["positions", "algorithm", "aid", "nodes", "seconds", "nodes_saved", "time_saved"]);
    // For each aid, what it saves in the last series in which the search also finishes without it.
    let mut findings = vec![None; names.len()];
    for series in all_series() {
        for (index, cost) in series.iter().enumerate().rev() {
            let both = series.get(index + 1).and_then(|without| without.means).zip(cost.means);
            let saved = [0, 1].map(|kind| both.map(|(without, with)| without[kind] / with[kind]));
            let [nodes, seconds] = [0, 1].map(|kind| cost.means.map(|means| means[kind]));
            let (name, label) = (names[cost.aids].trim_start_matches("+ "), &cost.entrant.label);
            table.push(json!([cost.set.label, label, name, nodes, seconds, saved[0], saved[1]]));
            if let [Some(nodes), Some(time)] = saved {
                let place = format!("{label}, {}", cost.set.label);
                findings[cost.aids] =
                    Some(format!("{name} divides the nodes by {nodes:.2} and the time by {time:.2} ({place})."));
            }
        }
    }
    let chart = |kind: usize, name, what: &str, unit: &str, factor: f64| {
        let line = |(style, series): (usize, &[Cost<'_>])| {
            let points =
                series.iter().filter_map(|it| Some((it.aids as f64 + 1.0, factor * it.means?[kind].max(1e-7))));
            Series::line(&format!("{}, {}", series[0].entrant.label, series[0].set.label), style, points)
        };
        Chart {
            name,
            title: format!("{what} as the aids are added, {rules}"),
            x: Axis::new("Aids, each added to those before it", Scale::named(names.iter().cloned())),
            y: Axis::new(&format!("{unit} per search (log scale)"), Scale::Log),
            series: all_series().enumerate().map(line).collect(),
        }
    };
    Results {
        title: format!("What each aid is worth: {}", rules.description()),
        rules: rules.clone(),
        method: format!(
            "Each position is searched to the end of the game for its exact score, on one thread and without deepening: \
             first with no aid, and then with one more each time. What an aid saves is the cost without it over the cost \
             with it, and depends on the aids before it. A figure is missing where a search took more than {nodes} nodes. \
             Drawn positions on a grid come from well-played games, and last for two thirds of their empty cells or more."
        ),
        findings: findings.into_iter().flatten().collect(),
        table,
        charts: vec![chart(0, "nodes", "Nodes", "Nodes", 1.0), chart(1, "time", "Time", "Milliseconds", 1e3)],
    }
}
