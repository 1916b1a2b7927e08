//! `solve --estimate-cost`

use anyhow::Result;
use claimeven::proof::{Cost, Estimate};
use claimeven::{Engine, Position, Precision};
use indicatif::HumanCount;
use serde::Serialize;

use crate::flags::{Format, Shared};
use crate::source::Source;
use crate::{Verdict, interrupt, report, terminal};

#[derive(Serialize)]
struct Row {
    game: String,
    position: String,
    nodes: f64,
    nodes_low: f64,
    nodes_high: f64,
    core_hours: f64,
    core_hours_low: f64,
    core_hours_high: f64,
    measured: bool,
    sampled_nodes: u64,
}

pub fn run(shared: &Shared, source: &Source, precision: Precision) -> Result<Verdict> {
    let mut rows = Vec::new();
    let verdict = estimate_each(shared, source, precision, |position, cost| match shared.format {
        Format::Csv => rows.push(row(position, cost)),
        format => report::print(format, &[row(position, cost)], || text(position, cost)),
    });
    // The rows so far took minutes, and are printed even if a later position has failed.
    if shared.format == Format::Csv {
        report::print(shared.format, &rows, String::new);
    }
    verdict
}

fn estimate_each(
    shared: &Shared,
    source: &Source,
    precision: Precision,
    mut deliver: impl FnMut(&Position, &Cost),
) -> Result<Verdict> {
    let mut verdict = Verdict::Fine;
    for entry in source.entries(shared)?.take_while(|_| !interrupt::switch().is_cancelled()) {
        let entry = entry?;
        let position = match &entry.position {
            Ok(position) => position,
            Err(error) => {
                terminal::error(format_args!("{}: {error}", source.place(&entry)));
                verdict = Verdict::Faulty;
                continue;
            }
        };
        // What one position leaves in the table would make the next seem cheaper.
        let engine = Engine::new(position.rules(), shared.options()?.threads(1))?;
        let cost = engine.estimate_cost(position, precision, &shared.limits(|| "sampling".to_owned()))?;
        deliver(position, &cost);
    }
    Ok(verdict)
}

fn row(position: &Position, cost: &Cost) -> Row {
    let shown =
        |Estimate { value, low, high }| [value, low, high].map(|it| if cost.is_measured { it } else { rounded(it) });
    let ([nodes, nodes_low, nodes_high], [core_hours, core_hours_low, core_hours_high]) =
        (shown(cost.nodes), shown(cost.core_hours));
    let (game, position) = (position.rules().to_string(), position.to_string());
    let (measured, sampled_nodes) = (cost.is_measured, cost.sampled_nodes);
    Row {
        game,
        position,
        nodes,
        nodes_low,
        nodes_high,
        core_hours,
        core_hours_low,
        core_hours_high,
        measured,
        sampled_nodes,
    }
}

fn text(position: &Position, cost: &Cost) -> String {
    let name = format!("{}, position {position}", position.rules());
    let sampled = HumanCount(cost.sampled_nodes);
    if cost.is_measured {
        let hours = number(cost.core_hours.value);
        return format!("{name}: {sampled} nodes and {hours} core-hours, which is so little that it was measured\n");
    }
    let line = |label: &str, Estimate { value, low, high }| {
        format!("  {label}about {}, and likely from {} to {}\n", number(value), number(low), number(high))
    };
    format!("{name}, from samples of {sampled} nodes:\n")
        + &line("Nodes       ", cost.nodes)
        + &line("Core-hours  ", cost.core_hours)
}

/// To two figures, since an estimate has no more.
fn rounded(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}

fn number(value: f64) -> String {
    if value < 1e6 { rounded(value).to_string() } else { format!("{value:.1e}") }
}
