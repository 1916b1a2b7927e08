//! The flags that choose an algorithm and a heuristic.

use std::path::{Path, PathBuf};

use claimeven::eval::Heuristic;
use claimeven::search::{Algorithm, Search};
use claimeven::{Error, Rules};

use super::has_extension;
use crate::terminal;

#[derive(clap::Args)]
pub struct Settings {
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

impl Settings {
    pub fn heuristic(&self, rules: &Rules) -> Result<Heuristic, Error> {
        let chosen = match self.eval.as_deref() {
            Some(path) if has_extension(Path::new(path), &["toml"]) => Some(Heuristic::open(rules, path)?),
            name => name.map(|name| Heuristic::named(rules, name)).transpose()?,
        };
        let heuristic = match (chosen, &self.weights) {
            (Some(chosen), Some(path)) => chosen.load(path)?,
            (None, Some(path)) => Heuristic::open(rules, path)?,
            (chosen, None) => chosen.unwrap_or_else(|| Heuristic::default_for(rules)),
        };
        self.weight.iter().try_fold(heuristic, |heuristic, (name, value)| heuristic.weight(name, *value))
    }

    pub fn search(&self) -> Search {
        let switch = |on: bool, off: bool| (on || off).then_some(on).into_iter();
        let mut search = self.depth.into_iter().fold(Search::new(self.algorithm), Search::depth);
        search = switch(self.table, self.no_table).fold(search, Search::table);
        search = switch(self.ordering, self.no_ordering).fold(search, Search::ordering);
        search = switch(self.deepening, self.no_deepening).fold(search, Search::deepening);
        search = self.guess.into_iter().fold(search, Search::guess);
        search = self.simulations.into_iter().fold(search, Search::simulations);
        self.exploration.into_iter().fold(search, Search::exploration)
    }

    /// Tells of flags that the algorithm has no use for. They are no error, so that one script can run every algorithm.
    pub fn note_unused(&self) {
        let (is_family, is_mcts) = (self.algorithm.is_minimax_family(), self.algorithm == Algorithm::Mcts);
        let flags = [
            ("a heuristic", self.eval.is_some() || self.weights.is_some() || !self.weight.is_empty(), is_family),
            ("--table", self.table, is_family),
            ("--no-ordering", self.no_ordering, is_family),
            ("--deepening", self.deepening, is_family),
            ("--guess", self.guess.is_some(), matches!(self.algorithm, Algorithm::Mtdf | Algorithm::ZeroWindow)),
            ("--simulations", self.simulations.is_some(), is_mcts),
            ("--exploration", self.exploration.is_some(), is_mcts),
        ];
        for (flag, ..) in flags.into_iter().filter(|&(_, is_given, is_used)| is_given && !is_used) {
            terminal::note(format_args!("{} does not use {flag}", self.algorithm));
        }
    }
}

fn weight(text: &str) -> Result<(String, i64), &'static str> {
    let parsed = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.to_owned(), value.trim().replace('_', "").parse().ok()?)));
    parsed.ok_or("write a name and a whole number, as in three=25")
}
