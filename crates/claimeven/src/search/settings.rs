//! The settings of a search as plain data. The command line, the HTTP API, Python and players all fill these in.

use std::collections::BTreeMap;
use std::path::PathBuf;

use claimeven_core::{Error, Rules, cause};
use serde::Deserialize;

use super::{Aid, Algorithm, Search};
use crate::eval::Heuristic;

/// One algorithm with its settings, by name. Whatever is left out has the default of [`Search`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Settings {
    /// `minimax`, `alpha-beta`, `pvs`, `mtdf`, `negacstar`, `zero-window`, `mcts` or `proof-number`.
    pub algorithm: String,
    /// The plies to look ahead. The default is to the end of the game.
    pub depth: Option<u32>,
    /// The name of a heuristic.
    pub heuristic: Option<String>,
    /// A TOML file of weights. JSON cannot name one, since it may come from a stranger.
    #[serde(skip)]
    pub weights_file: Option<PathBuf>,
    /// The weights that differ from the heuristic's own.
    #[serde(default)]
    pub weights: BTreeMap<String, i64>,
    /// Whether to keep a transposition table.
    pub table: Option<bool>,
    /// Whether to try likely moves first.
    pub ordering: Option<bool>,
    /// Other aids to switch on or off, by name, such as `symmetry` or `follow-up`.
    #[serde(default)]
    pub aids: BTreeMap<String, bool>,
    /// Whether to deepen iteratively.
    pub deepening: Option<bool>,
    /// The first guess of MTD(f), or the target of the zero-window test.
    pub guess: Option<i64>,
    /// The most simulations for MCTS.
    pub simulations: Option<u64>,
    /// The exploration constant of MCTS.
    pub exploration: Option<f64>,
    /// The seed for playouts.
    #[serde(default)]
    pub seed: u64,
    /// Record up to this many nodes of the searched tree.
    pub tree: Option<usize>,
}

impl Settings {
    /// The heuristic that they name, with the file's weights and then their own.
    pub fn heuristic(&self, rules: &Rules) -> Result<Heuristic, Error> {
        let heuristic = match (&self.heuristic, &self.weights_file) {
            (Some(name), Some(file)) => Heuristic::named(rules, name)?.load(file)?,
            (Some(name), None) => Heuristic::named(rules, name)?,
            (None, Some(file)) => Heuristic::open(rules, file)?,
            (None, None) => Heuristic::default_for(rules),
        };
        self.weights.iter().try_fold(heuristic, |heuristic, (name, &value)| heuristic.weight(name, value))
    }

    /// The search that they describe, for a game of `rules`. Fails if its algorithm would ignore one of them.
    pub fn search(&self, rules: &Rules) -> Result<Search, Error> {
        self.check_use()?;
        let Self { depth, deepening, guess, simulations, seed, tree, .. } = *self;
        let (usual, heuristic) = (Search::new(self.algorithm.parse()?), Some(self.heuristic(rules)?));
        let exploration = self.exploration.unwrap_or(usual.exploration);
        let named = self.aids.iter().map(|(name, &on)| Ok((name.parse()?, on)));
        let basic = [(Aid::Table, self.table), (Aid::Ordering, self.ordering)];
        let aids = named
            .chain(basic.into_iter().filter_map(|(aid, on)| Some(Ok((aid, on?)))))
            .collect::<Result<_, Error>>()?;
        Ok(Search { depth, heuristic, aids, deepening, guess, simulations, exploration, seed, tree, ..usual })
    }

    /// Fails if the algorithm is unknown, or would ignore one of the settings.
    pub fn check_use(&self) -> Result<(), Error> {
        let algorithm: Algorithm = self.algorithm.parse()?;
        let of_mcts = [("simulations", self.simulations.is_some()), ("exploration", self.exploration.is_some())];
        if let Some(&(name, _)) = of_mcts.iter().find(|&&(_, is_given)| is_given && algorithm != Algorithm::Mcts) {
            return Err(cause::mcts_setting(name, algorithm.to_string()));
        }
        let is_family = algorithm.is_minimax_family();
        let others = [
            ("heuristic", self.heuristic.is_some(), is_family),
            ("weights", self.weights_file.is_some() || !self.weights.is_empty(), is_family),
            ("table", self.table.is_some(), is_family),
            ("ordering", self.ordering.is_some(), is_family),
            ("aids", !self.aids.is_empty(), is_family),
            ("deepening", self.deepening.is_some(), is_family),
            ("guess", self.guess.is_some(), matches!(algorithm, Algorithm::Mtdf | Algorithm::ZeroWindow)),
        ];
        match others.into_iter().find(|&(_, is_given, is_used)| is_given && !is_used) {
            Some((name, ..)) => Err(cause::ignored_setting(algorithm.to_string(), name)),
            None => Ok(()),
        }
    }
}
