//! An algorithm with its settings, as one piece of text: `NAME[:key=value,...]`.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use claimeven_core::game::plain;
use claimeven_core::{Error, ErrorKind, Rules, cause};

use super::{Aid, Algorithm, Settings};

const KEYS: &str = "depth, eval, weights, nodes, table, ordering, deepening, simulations, exploration, and the aids";

/// [`Settings`] that were read from text, as in `pvs:depth=8,eval=groups,two=6,table=no`. It prints as such text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Named {
    /// What the text sets. All else is left at its default.
    pub settings: Settings,
    /// The most nodes for one search, if the text says.
    pub nodes: Option<u64>,
    name: String,
}

impl Named {
    /// Reads an algorithm's name and its settings, for a game of `rules`. Any file of weights is read too.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Error> {
        let (name, settings) = text.split_once([':', ',']).unwrap_or((text, ""));
        Self::read(rules, name.parse()?, settings, true)
    }

    pub(crate) fn read(rules: &Rules, algorithm: Algorithm, text: &str, allows_files: bool) -> Result<Self, Error> {
        let pairs = pairs(text)?;
        let given = |wanted| pairs.iter().find(|(key, _)| key == wanted).map(|&(_, value)| value);
        let mut settings = Settings {
            algorithm: algorithm.to_string(),
            heuristic: given("eval").map(str::to_owned),
            weights_file: given("weights").map(|name| named_file(name, allows_files)).transpose()?,
            ..Settings::default()
        };
        let (heuristic, mut nodes) = (settings.heuristic(rules)?, None);
        for (key, value) in &pairs {
            match key.as_str() {
                "depth" => settings.depth = Some(number(key, value)?),
                "nodes" => nodes = Some(number(key, value)?),
                "simulations" => settings.simulations = Some(number(key, value)?),
                "exploration" => settings.exploration = Some(number(key, value)?),
                _ if !algorithm.is_minimax_family() => {
                    let more = if algorithm == Algorithm::Mcts { &["simulations", "exploration"][..] } else { &[] };
                    let choices = Vec::from_iter(["depth", "nodes"].iter().chain(more).map(|&key| key.to_owned()));
                    return Err(cause::unknown_setting(algorithm.to_string(), key, choices));
                }
                "eval" | "weights" => {}
                "deepening" => settings.deepening = Some(switch(key, value)?),
                aid if aid.parse::<Aid>().is_ok() => _ = settings.aids.insert(key.clone(), switch(key, value)?),
                _ => {
                    heuristic.clone().weight(key, 1).map_err(|error| cause::with_other_settings(error, KEYS))?;
                    settings.weights.insert(key.clone(), number(key, value)?);
                }
            }
        }
        settings.check_use()?;
        let written: Vec<_> = pairs.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let name =
            if written.is_empty() { algorithm.to_string() } else { format!("{algorithm}:{}", written.join(",")) };
        Ok(Self { settings, nodes, name })
    }
}

impl fmt::Display for Named {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.name)
    }
}

/// Each key in plain form, with its value as it was written. A bare number is the depth.
fn pairs(text: &str) -> Result<Vec<(String, &str)>, Error> {
    let mut pairs: Vec<(String, &str)> = Vec::new();
    for setting in text.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
        let (key, value) = match setting.split_once('=') {
            Some((key, value)) => (plain(key).trim().to_owned(), value.trim()),
            None if setting.bytes().all(|byte| byte.is_ascii_digit()) => ("depth".to_owned(), setting),
            None => return Err(cause::not_a_setting(setting)),
        };
        if pairs.iter().any(|(earlier, _)| *earlier == key) {
            return Err(cause::repeated_option(key).of_kind(ErrorKind::Options));
        }
        pairs.push((key, value));
    }
    Ok(pairs)
}

fn number<T: FromStr>(key: &str, value: &str) -> Result<T, Error> {
    plain(value).parse().map_err(|_| cause::bad_number(key, key != "exploration", value))
}

pub(crate) fn switch(key: &str, value: &str) -> Result<bool, Error> {
    match plain(value).trim() {
        "yes" | "on" | "true" => Ok(true),
        "no" | "off" | "false" => Ok(false),
        other => Err(cause::bad_switch(key, other)),
    }
}

pub(crate) fn named_file(name: &str, allows_files: bool) -> Result<PathBuf, Error> {
    if allows_files { Ok(name.into()) } else { Err(cause::file_not_allowed(name)) }
}
