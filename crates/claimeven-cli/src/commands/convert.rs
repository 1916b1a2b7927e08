//! `convert`

use anyhow::Result;
use claimeven::Form;
use serde_json::json;

use crate::flags::{Format, Shared};
use crate::report::{csv, json};
use crate::source::Source;
use crate::{Verdict, interrupt, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The form to write: moves, letters, cells, link, grid, fen, kaggle, uci, key, which transpositions and mirror images share, or svg for a picture
    #[arg(long, value_name = "FORM", default_value = "moves")]
    to: Form,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let (mut entries, mut verdict) = (args.source.entries(shared)?, Verdict::Fine);
    if shared.format == Format::Csv {
        terminal::print(&csv::row(["position", "error"]));
    }
    while let Some(entry) = interrupt::idle(|| entries.next()).transpose()? {
        let written = entry.position.clone().and_then(|position| position.write(args.to));
        match (shared.format, written.as_deref()) {
            (Format::Text, Ok(position)) => terminal::print(&format!("{position}\n")),
            (Format::Text, Err(error)) => terminal::error(format_args!("{}: {error}", args.source.place(&entry))),
            (Format::Json, Ok(position)) => terminal::print(&json::line(&json!({ "position": position }))),
            (Format::Json, Err(error)) => terminal::print(&json::refusal(&entry, args.source.line(&entry), error)),
            (Format::Csv, Ok(position)) => terminal::print(&csv::row([&csv::position(position), ""])),
            (Format::Csv, Err(error)) => terminal::print(&csv::row([csv::position(&entry.text), error.to_string()])),
        }
        verdict = if written.is_ok() { verdict } else { Verdict::Faulty };
    }
    Ok(verdict)
}
