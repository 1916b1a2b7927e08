//! `perft`

use anyhow::Result;
use serde::Serialize;

use crate::flags::{Format, Shared};
use crate::report::{self, counted};
use crate::{Verdict, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The position to count from
    #[arg(default_value = "-")]
    position: String,
    /// The number of moves
    #[arg(long, short, value_name = "N")]
    depth: u32,
    /// Count the distinct positions after each number of moves, finished ones included
    #[arg(long)]
    distinct: bool,
}

#[derive(Serialize)]
struct Count {
    count: u64,
}

#[derive(Serialize)]
struct Distinct {
    /// After exactly the number of moves that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    by_ply: Vec<u64>,
    total: u64,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let engine = shared.engine()?;
    let position = engine.rules().position_in(&args.position, shared.notation())?;
    let limits = shared.limits("counting");
    if !args.distinct {
        let count = engine.perft(&position, args.depth, &limits)?;
        let text =
            || format!("{count} sequence{} of {}\n", if count == 1 { "" } else { "s" }, counted(args.depth, "move"));
        report::print(shared.format, &[Count { count }], text);
        return Ok(Verdict::Fine);
    }

    // What was counted is printed even if the rest cannot be.
    let mut by_ply = Vec::new();
    let result = engine.count_positions(&position, args.depth, &limits, |count| {
        match (shared.format, by_ply.len()) {
            (Format::Text, 0) => terminal::print(&format!("  ply    positions\n    0 {count:>12}\n")),
            (Format::Text, ply) => terminal::print(&format!("{ply:>5} {count:>12}\n")),
            (Format::Csv, 0) => terminal::print(&format!("ply,count\n0,{count}\n")),
            (Format::Csv, ply) => terminal::print(&format!("{ply},{count}\n")),
            (Format::Json, _) => {}
        }
        by_ply.push(count);
    });
    let total = by_ply.iter().sum();
    let count = result.is_ok().then(|| by_ply.get(args.depth as usize).copied().unwrap_or(0));
    match shared.format {
        Format::Text if result.is_ok() => terminal::print(&format!("total {total:>12}\n")),
        Format::Json => terminal::print(&report::json::line(&Distinct { count, by_ply, total })),
        _ => {}
    }
    Ok(result.map(|()| Verdict::Fine)?)
}
