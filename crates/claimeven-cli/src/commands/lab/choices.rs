//! The flags that say what the experiments compare, and the plan that they make together with a file.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use claimeven_lab::Plan;

use crate::commands::r#match::listing::Listing;
use crate::flags::{self, Shared, range};

#[derive(clap::Args)]
#[command(next_help_heading = "Your own experiment")]
pub struct Choices {
    /// Take the settings from this TOML file, such as the one beside each table; a flag overrides it
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// The algorithms, as in pvs,mtdf,alpha-beta:table=no
    #[arg(long, short, visible_alias = "algorithm", value_name = "LIST")]
    algorithms: Vec<String>,
    /// The heuristics with any weights, as in cells,groups:two=6,three=30 or mine.toml
    #[arg(long, short = 'e', visible_aliases = ["heuristic", "eval", "weights"], value_name = "LIST")]
    heuristics: Vec<String>,
    /// The depths, as in 2,4,6 or 1-8
    #[arg(long, short, visible_alias = "depth", value_name = "LIST", value_delimiter = ',', value_parser = range)]
    depths: Vec<RangeInclusive<u32>>,
    /// The boards of `size`, as in 5x4,6x5,7x6
    #[arg(long, visible_alias = "board", value_name = "LIST")]
    boards: Vec<String>,
    /// Take the positions from this file, or from standard input with -
    #[arg(long, short, visible_alias = "positions", value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    listing: Listing,
    /// How many positions to draw
    #[arg(long, value_name = "N", conflicts_with = "input")]
    count: Option<u32>,
    /// The games in each pairing, or of training
    #[arg(long, short = 'n', value_name = "N")]
    games: Option<u64>,
    /// The most nodes for a search to the end of the game
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Use few positions, few games and small depths
    #[arg(long)]
    quick: bool,
}

impl Choices {
    /// The plan, from the file and the flags, which override it. Also returns the shared flags, with the plan's
    /// settings in place of those that were not given.
    pub fn plan(&self, shared: &Shared, experiments: &[String]) -> Result<(Plan, Shared)> {
        let file = self.plan.as_deref().map(Plan::open).transpose()?.unwrap_or_default();
        let mut shared = shared.clone();
        shared.game =
            shared.game.map_or_else(|| file.game.as_deref().map(str::parse).transpose(), |game| Ok(Some(game)))?;
        shared.threads = shared.threads.or(file.threads);
        let memory = file
            .memory
            .as_deref()
            .map(flags::memory)
            .transpose()
            .map_err(|cause| anyhow!("the plan's memory: {cause}"))?;
        shared.memory = shared.memory.or(memory);
        if shared.book.is_none() && !shared.no_book {
            (shared.book, shared.no_book) = (file.book, file.no_book);
        }
        shared.no_network |= file.no_network;
        let positions = self.input.as_ref().map(|path| self.listing.positions(&shared, path)).transpose()?;
        shared.game = shared.game.or_else(|| positions.as_ref().map(|positions| positions[0].rules().clone()));

        let options = shared.resources();
        let plan = Plan {
            version: None,
            experiments: or_else(experiments.to_vec(), file.experiments),
            game: shared.game.as_ref().map(ToString::to_string),
            seed: shared.seed.unwrap_or(file.seed),
            quick: self.quick || file.quick,
            algorithms: or_else(items(&self.algorithms), file.algorithms),
            heuristics: or_else(items(&self.heuristics), file.heuristics),
            depths: or_else(self.depths.iter().flat_map(|range| range.clone().take(1001)).collect(), file.depths),
            boards: or_else(items(&self.boards), file.boards),
            positions: or_else(positions.iter().flatten().map(ToString::to_string).collect(), file.positions),
            count: self.count.or(file.count),
            games: self.games.or(file.games),
            nodes: self.nodes.or(file.nodes),
            threads: Some(options.thread_count()?),
            memory: Some(format!("{}KiB", options.memory_limit() >> 10)),
            book: shared.book.as_deref().map(std::path::absolute).transpose()?,
            no_book: shared.no_book,
            no_network: shared.no_network,
        };
        Ok((plan, shared))
    }
}

fn or_else<T>(given: Vec<T>, otherwise: Vec<T>) -> Vec<T> {
    if given.is_empty() { otherwise } else { given }
}

/// Splits lists in which commas separate both the items and an item's settings. A setting is `key=value`.
fn items(lists: &[String]) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for list in lists {
        for (index, piece) in list.split(',').map(str::trim).filter(|piece| !piece.is_empty()).enumerate() {
            match items.last_mut().filter(|_| index > 0 && is_setting(piece)) {
                Some(item) => *item += &format!(",{piece}"),
                None => items.push(piece.to_owned()),
            }
        }
    }
    items
}

fn is_setting(piece: &str) -> bool {
    piece.contains('=') && !piece.contains(':') && !piece.to_ascii_lowercase().ends_with(".toml")
}
