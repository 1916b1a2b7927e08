//! Weights as a TOML file. Any line may be left out, and the weights may also stand without their heading.
//!
//! ```toml
//! version = 1
//! heuristic = "groups"
//!
//! [weights]
//! three = 25
//! ```

use std::path::Path;

use claimeven_core::{Error, ErrorKind, Rules, cause};
use toml::de::{DeTable, DeValue};

use super::Heuristic;
use crate::platform::files;
use crate::short_list;

const VERSION: i64 = 1;
const LARGEST: u64 = 1 << 20;

/// Where in the text it went wrong, and why.
type ErrorAtOffset = (usize, Error);

impl Heuristic {
    /// The heuristic that a TOML file names, or else the game's default, with the file's weights.
    pub fn open(rules: &Rules, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::default_for(rules).read(path.as_ref(), true)
    }

    /// Changes the weights that a TOML file lists. Fails if the file names another heuristic.
    pub fn load(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        self.read(path.as_ref(), false)
    }

    /// All its weights, as a file that [`Self::open`] reads.
    pub fn to_toml(&self) -> String {
        let weights: String = self.weights().iter().map(|(name, weight)| format!("{name} = {weight}\n")).collect();
        format!("version = {VERSION}\nheuristic = \"{self}\"\n\n[weights]\n{weights}")
    }

    fn read(self, path: &Path, may_switch: bool) -> Result<Self, Error> {
        let bytes = files::read_at_most(path, LARGEST)?;
        let text = crate::input::text(&bytes);
        self.parse(&text, may_switch).map_err(|(offset, error)| {
            let line = 1 + text.trim_end().bytes().take(offset).filter(|&byte| byte == b'\n').count();
            cause::at_line_of(path, line, error).of_kind(ErrorKind::Io)
        })
    }

    fn parse(mut self, text: &str, may_switch: bool) -> Result<Self, ErrorAtOffset> {
        let document = DeTable::parse(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let before = text.get(..offset).unwrap_or_default();
            let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
            (offset, cause::weights_not_toml(line.trim(), error.message().trim()))
        })?;
        if document.get_ref().is_empty() {
            return Err((0, cause::no_weights()));
        }
        let mut weights = Vec::new();
        for (key, value) in document.get_ref() {
            let fault = |error: Error| (key.span().start, error);
            match (key.get_ref().as_ref(), value.get_ref()) {
                ("version", version) if whole(version) == Some(VERSION) => {}
                ("version", _) => {
                    let written = text.get(value.span()).unwrap_or_default();
                    return Err(fault(cause::newer_weights(written, VERSION)));
                }
                ("heuristic", DeValue::String(name)) => {
                    let named = Self::named(&self.rules, name).map_err(fault)?;
                    if may_switch {
                        self = named;
                    } else if named.kind != self.kind {
                        return Err(fault(cause::weights_for_other_heuristic(named.to_string(), self.to_string())));
                    }
                }
                ("heuristic", _) => return Err(fault(cause::unquoted_heuristic())),
                ("weights", DeValue::Table(table)) => weights.extend(table),
                (other, DeValue::Table(_)) => {
                    return Err(fault(cause::unknown_table(other)));
                }
                _ => weights.push((key, value)),
            }
        }
        short_list::sort_by_key(&mut weights, |(key, _)| key.span().start);
        weights.into_iter().try_fold(self, |heuristic, (key, value)| {
            let (name, fault) = (key.get_ref(), |error: Error| (key.span().start, error));
            let Some(weight) = whole(value.get_ref()) else {
                let written = text.get(value.span()).unwrap_or_default();
                return Err(fault(cause::weight_not_whole(name.as_ref(), written)));
            };
            heuristic.weight(name, weight).map_err(fault)
        })
    }
}

/// A whole number, written as `10`, `10.0` or `1e3`. `1.000` is refused, since it may be a thousand as Germans write
/// it.
fn whole(value: &DeValue<'_>) -> Option<i64> {
    match value {
        DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix()).ok(),
        DeValue::Float(float) if !float.as_str().ends_with(".000") => {
            float.as_str().parse::<f64>().ok().filter(|float| float.fract() == 0.0).map(|float| float as i64)
        }
        _ => None,
    }
}
