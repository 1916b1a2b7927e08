//! `search`

mod csv;
mod explain;
mod settings;
mod text;
mod trees;
mod worksheet;

use std::path::{Path, PathBuf};

use anyhow::Result;
use claimeven::search::{Bound, Report, Tree};
use claimeven::{BoardKind, Engine, Entry, Error, Limits};
use serde::Serialize;

use crate::batch::answer_each;
use crate::flags::{Format, Shared};
use crate::output::Overwrite;
use crate::report::json;
use crate::source::Source;
use crate::{Verdict, terminal};
use explain::Explained;
use settings::SearchFlags;
use trees::TreeFile;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("files").args(["tree", "worksheet"]).multiple(true))]
#[command(mut_arg("force", |force| force.requires("files")), after_help = "\
Examples:
  claimeven search 4453 --algorithm mtdf --depth 8
  claimeven search 4453 --depth 2 --eval features --explain
  claimeven search --game nim --algorithm proof-number
  claimeven search --game kalah --depth 3 --tree tree.svg
  claimeven search 4453 --depth 3 --worksheet exercise.svg")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    settings: SearchFlags,
    /// Stop each position after about this many nodes, which unlike --time is repeatable
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Show how the heuristic's value adds up, and which leaf gives each move its value
    #[arg(long)]
    explain: bool,
    /// Write the searched tree to this file: a picture if it ends in .svg, Graphviz if in .dot or .gv, and JSON if in .json
    #[arg(long, value_name = "FILE", value_parser = tree_path)]
    tree: Option<PathBuf>,
    /// The most nodes in that tree; the deepest plies are left out first
    #[arg(long, value_name = "N", default_value_t = 500, requires = "tree", value_parser = clap::value_parser!(u32).range(1..))]
    tree_nodes: u32,
    /// Write a printable exercise in alpha-beta to this .svg file, or else to that of --tree, and its key beside it, with -key in the name; --depth is from 2 to 5 [default: 3]
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    worksheet: Option<Option<PathBuf>>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print the heuristic's weights as a file for --weights, and do not search
    #[arg(long)]
    print_weights: bool,
}

/// The result of one position's search.
#[derive(Serialize)]
struct SearchResult {
    #[serde(flatten)]
    report: Report,
    #[serde(flatten)]
    explained: Option<Explained>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agrees: Option<bool>,
    #[serde(skip)]
    tree: Option<Tree>,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let source = &args.source;
    let (shared, entries) = source.entries_of_one_game(shared)?;
    let (rules, shared) = (shared.rules(), &shared);
    let settings = args.settings.checked(shared.seed())?;
    let heuristic = settings.heuristic(&rules)?;
    if args.print_weights {
        terminal::print(&heuristic.to_toml());
        return Ok(Verdict::Fine);
    }
    if let Some(own_path) = &args.worksheet {
        return worksheet::write(args, own_path.as_deref(), entries, heuristic).map(|()| Verdict::Fine);
    }
    // The engine is used only to spread the positions over the threads. Each of those gets a share of the memory.
    let engine = Engine::new(&rules, shared.resources().no_book())?;
    let (_, memory) = shared.resources().split_memory(1.0)?;
    let most = entries.size_hint().1.unwrap_or(usize::MAX);
    let at_once = most.clamp(1, engine.threads());
    let search = settings.search(&rules)?.explain(args.explain).memory(memory / at_once as u64);
    let search = if args.tree.is_some() { search.tree(args.tree_nodes as usize) } else { search };
    let limits = |limits: Limits| limits.nodes_if_any(args.nodes);
    // The settings are checked on a sample position before any work. In Nim that is a single match, since a given
    // position may be short enough to search when the start is not.
    let sample = if rules.info().board == BoardKind::Heaps && source.is_given() {
        rules.position("<1>").ok()
    } else {
        Some(rules.start())
    };
    sample.map_or(Ok(()), |sample| search.check(&sample, &limits(shared.quiet_limits())))?;
    let mut trees = args.tree.as_deref().map(|path| TreeFile::create(path, &args.overwrite, most)).transpose()?;

    let answer = |entry: &Entry| -> Result<SearchResult, Error> {
        let position = entry.position.as_ref().map_err(Error::clone)?;
        let label =
            source.line(entry).map_or_else(|| args.settings.algorithm.to_string(), |line| format!("line {line}"));
        let mut report = search.run(position, &limits(shared.limits(label)))?;
        let explained = args.explain.then(|| Explained::new(&report, &heuristic, shared.seed())).transpose()?;
        let score = report.value.filter(|_| report.is_score && report.bound == Bound::Exact);
        let agrees = score.zip(entry.recorded).map(|(score, recorded)| score == i64::from(recorded));
        Ok(SearchResult { tree: report.tree.take(), report, explained, recorded: entry.recorded, agrees })
    };
    let columns = rules.moves();
    if shared.format == Format::Csv {
        terminal::print(&csv::header(&columns));
    }
    let mut separator = "";
    let verdict = answer_each(&engine, entries, source.is_at_hand(), answer, |entry, answer| {
        let line = source.line(entry);
        let output = match (shared.format, &answer) {
            (Format::Text, Ok(answer)) => {
                [std::mem::replace(&mut separator, "\n"), &text::answer(answer, &args.settings)].concat()
            }
            (Format::Text, Err(_)) => String::new(),
            (Format::Json, Ok(answer)) => json::line(answer),
            (Format::Json, Err(error)) => json::refusal(entry, line, error),
            (Format::Csv, answer) => csv::row(entry, line, answer.as_ref(), &columns),
        };
        terminal::print(&output);
        let fault = match answer {
            Ok(answer) => match trees.as_mut().map_or(Ok(()), |file| file.add(&answer)) {
                Err(error) => format!("{error:#}"),
                Ok(()) => match (answer.agrees, answer.recorded, answer.report.value) {
                    (Some(false), Some(recorded), Some(score)) => {
                        format!("the recorded score {recorded} disagrees: the score is {score}")
                    }
                    _ => return Verdict::Fine,
                },
            },
            Err(error) if shared.format == Format::Text => error.to_string(),
            // JSON and CSV carry a refusal in the line's own record.
            Err(_) => return Verdict::Faulty,
        };
        terminal::error(format_args!("{}: {fault}", source.place(entry)));
        Verdict::Faulty
    })?;
    trees.map_or(Ok(()), TreeFile::finish)?;
    Ok(verdict)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

fn tree_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = Some(PathBuf::from(text)).filter(|path| has_extension(path, &["svg", "dot", "gv", "json", "jsonl"]));
    path.ok_or("end the name in .svg for a picture, in .dot or .gv for Graphviz, or in .json")
}
