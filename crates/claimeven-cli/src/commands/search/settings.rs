//! The flags that choose an algorithm and a heuristic.

use std::path::{Path, PathBuf};

use claimeven::search::{self, Aid, Algorithm};

use super::has_extension;
use crate::Usage;

#[derive(clap::Args)]
pub struct SearchFlags {
    /// minimax, alpha-beta, pvs, mtdf, negacstar, zero-window, mcts or proof-number
    #[arg(long, short, value_name = "NAME", default_value = "alpha-beta")]
    pub algorithm: Algorithm,
    /// How many plies to look ahead [default: to the end of the game]
    #[arg(long, short, value_name = "N")]
    pub depth: Option<u32>,
    /// The heuristic: cells, groups, features, lines, playouts or none, in Kalah seeds, stores or playouts, or a .toml file of weights [default: the game's own]
    #[arg(long, short, value_name = "NAME")]
    eval: Option<String>,
    /// Read the heuristic's weights from this TOML file
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Set weights, as in three=25,two=2; --print-weights lists them
    #[arg(long, short, value_name = "NAME=N", value_delimiter = ',', value_parser = weight)]
    weight: Vec<(String, i64)>,
    /// Keep a transposition table [default: in all but minimax]
    #[arg(long, overrides_with = "no_table")]
    table: bool,
    /// Keep no table
    #[arg(long)]
    no_table: bool,
    /// Try likely moves first [default: in all but minimax]
    #[arg(long, overrides_with = "no_ordering")]
    ordering: bool,
    /// Try the moves from left to right
    #[arg(long)]
    no_ordering: bool,
    /// Switch aids on: bounds, safe-moves, symmetry, threat-ordering, follow-up, learned-ordering, child-lookup, table or ordering [default: without --depth, all that the game has, except in minimax]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    aid: Vec<Aid>,
    /// Switch aids off; with `all`, only those of --aid, --table and --ordering stay on
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = aids)]
    no_aid: Vec<&'static [Aid]>,
    /// Deepen iteratively [default: without --depth, under a limit or where a line may end the game early]
    #[arg(long, overrides_with = "no_deepening")]
    deepening: bool,
    /// Search only once, to the full depth
    #[arg(long)]
    no_deepening: bool,
    /// The first guess of mtdf, or the value that zero-window tests for [default: 0, or for mtdf in Kalah the lead in the stores]
    #[arg(long, visible_alias = "target", value_name = "VALUE", allow_negative_numbers = true)]
    guess: Option<i64>,
    /// How many simulations mcts makes [default: 10000 with --depth, else until the score is proven or the memory is full]
    #[arg(long, value_name = "N")]
    simulations: Option<u64>,
    /// The exploration constant of mcts [default: 1.414]
    #[arg(long, value_name = "C")]
    exploration: Option<f64>,
}

impl SearchFlags {
    /// Fails if the algorithm would ignore one of the flags.
    pub fn checked(&self, seed: u64) -> anyhow::Result<search::Settings> {
        let switch = |on: bool, off: bool| (on || off).then_some(on);
        let is_file = |name: &&String| has_extension(Path::new(name), &["toml"]);
        let file = self.eval.as_ref().filter(is_file).map(PathBuf::from);
        if file.is_some() && self.weights.is_some() {
            return Err(Usage("--eval and --weights both name a file: give one of them".into()).into());
        }
        if let Some(aid) = self.aid.iter().find(|&&aid| self.no_aid.contains(&&[aid][..])) {
            return Err(Usage(format!("--aid and --no-aid both name {aid}: give one of them")).into());
        }
        let off = self.no_aid.iter().copied().flatten().map(|aid| (aid.to_string(), false));
        let settings = search::Settings {
            aids: off.chain(self.aid.iter().map(|aid| (aid.to_string(), true))).collect(),
            algorithm: self.algorithm.to_string(),
            depth: self.depth,
            heuristic: self.eval.clone().filter(|_| file.is_none()),
            weights_file: file.or_else(|| self.weights.clone()),
            weights: self.weight.iter().cloned().collect(),
            table: switch(self.table, self.no_table),
            ordering: switch(self.ordering, self.no_ordering),
            deepening: switch(self.deepening, self.no_deepening),
            guess: self.guess,
            simulations: self.simulations,
            exploration: self.exploration,
            seed,
            tree: None,
        };
        settings.check_use()?;
        Ok(settings)
    }
}

/// One aid, or all.
fn aids(text: &str) -> Result<&'static [Aid], claimeven::Error> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(Aid::ALL);
    }
    let named: Aid = text.parse()?;
    Ok(Aid::ALL.chunks(1).find(|aids| aids[0] == named).unwrap_or_default())
}

fn weight(text: &str) -> Result<(String, i64), &'static str> {
    let parsed = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.to_owned(), value.trim().replace('_', "").parse().ok()?)));
    parsed.ok_or("write a name and a whole number, as in three=25")
}
