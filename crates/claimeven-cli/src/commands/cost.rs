//! `solve --estimate-cost`

use anyhow::Result;
use claimeven::proof::{Cost, Estimate};
use claimeven::{Engine, Position, Precision};
use indicatif::HumanCount;
use serde::Serialize;

use crate::flags::{Format, Shared};
use crate::report::{csv, json};
use crate::source::Source;
use crate::{Verdict, interrupt, terminal};

/// A position that has no estimate has only its text and the error.
#[derive(Default, Serialize)]
struct CostRow {
    game: Option<String>,
    position: String,
    nodes: Option<Nodes>,
    nodes_low: Option<Nodes>,
    nodes_high: Option<Nodes>,
    core_hours: Option<f64>,
    core_hours_low: Option<f64>,
    core_hours_high: Option<f64>,
    measured: Option<bool>,
    sampled_nodes: Option<u64>,
    /// Only CSV has this column. JSON has a record for a refusal.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// A whole number, unless it is too large for one.
#[derive(Serialize)]
#[serde(untagged)]
enum Nodes {
    Whole(u64),
    Vast(f64),
}

pub fn run(shared: &Shared, source: &Source, precision: Precision) -> Result<Verdict> {
    let mut verdict = Verdict::Fine;
    let mut has_header = false;
    let mut entries = interrupt::idle(|| source.entries(shared))?;
    // Sampling ends by itself, so it needs no note on --time.
    let limits = shared.quiet_limits().on_progress(|progress| terminal::show_search("sampling", progress));
    while !interrupt::switch().is_cancelled()
        && let Some(entry) = interrupt::idle(|| entries.next())
    {
        let (entry, options) = (entry?, shared.options()?.threads(1));
        let priced = entry.position.clone().and_then(|position| {
            // What one position leaves in the table would make the next seem cheaper.
            let engine = Engine::new(position.rules(), options)?;
            Ok((engine.estimate_cost(&position, precision, &limits)?, position))
        });
        verdict = if priced.is_ok() { verdict } else { Verdict::Faulty };
        match (shared.format, priced) {
            (Format::Text, Ok((cost, position))) => terminal::print(&text(&position, &cost)),
            (Format::Text, Err(error)) => terminal::error(format_args!("{}: {error}", source.place(&entry))),
            (Format::Json, Ok((cost, position))) => terminal::print(&json::line(&row(&position, &cost))),
            (Format::Json, Err(error)) => terminal::print(&json::refusal(&entry, source.line(&entry), &error)),
            (Format::Csv, priced) => {
                let table = csv::table(&[match priced {
                    Ok((cost, position)) => CostRow { error: Some(String::new()), ..row(&position, &cost) },
                    Err(error) => {
                        CostRow { position: entry.text, error: Some(error.to_string()), ..CostRow::default() }
                    }
                }]);
                let (_, cells) = table.split_once('\n').unwrap_or_default();
                terminal::print(if std::mem::replace(&mut has_header, true) { cells } else { &table });
            }
        }
    }
    Ok(verdict)
}

fn row(position: &Position, cost: &Cost) -> CostRow {
    let shown =
        |Estimate { value, low, high }| [value, low, high].map(|it| if cost.is_measured { it } else { rounded(it) });
    let count = |nodes: f64| if nodes < u64::MAX as f64 { Nodes::Whole(nodes as u64) } else { Nodes::Vast(nodes) };
    let [nodes, nodes_low, nodes_high] = shown(cost.nodes).map(count).map(Some);
    let [core_hours, core_hours_low, core_hours_high] = shown(cost.core_hours).map(Some);
    CostRow {
        game: Some(position.rules().to_string()),
        position: position.to_string(),
        nodes,
        nodes_low,
        nodes_high,
        core_hours,
        core_hours_low,
        core_hours_high,
        measured: Some(cost.is_measured),
        sampled_nodes: Some(cost.sampled_nodes),
        error: None,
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
