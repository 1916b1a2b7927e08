//! Scenarios as TOML that people write by hand.

use std::path::Path;

use claimeven_core::game::is_separator;
use claimeven_core::{Error, ErrorKind, Rules, cause};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::scenario::{Goal, Scenario};
use crate::platform::files;

const VERSION: u32 = 1;
const LARGEST: u64 = 4 << 20;

/// The part that every version of the file has. A file without a version is of version 1.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    #[serde(rename = "version")]
    _version: Option<Value>,
    game: Option<String>,
    #[serde(default)]
    scenario: Vec<Spanned<ScenarioToml>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioToml {
    name: Option<String>,
    game: Option<String>,
    position: Value,
    play: Option<Value>,
    win_in: Option<Value>,
    survive: Option<Value>,
}

impl Scenario {
    /// The file that holds [`Self::standard`], with comments on how to write more.
    pub const STANDARD_FILE: &str = include_str!("standard.toml");

    /// Five scenarios of Connect Four: wins in 1, 3 and 5 plies, and two defences.
    pub fn standard() -> Vec<Self> {
        Self::parse(Self::STANDARD_FILE, &Rules::default()).expect("the built-in scenarios are tested")
    }

    /// The scenarios in a file, in any usual encoding. Those that name no game are played under `rules`.
    pub fn load(path: impl AsRef<Path>, rules: &Rules) -> Result<Vec<Self>, Error> {
        let path = path.as_ref();
        let bytes = files::read_at_most(path, LARGEST)?;
        Self::parse(&crate::input::text(&bytes), rules)
            .map_err(|error| cause::in_file(path, error).of_kind(ErrorKind::Io))
    }

    /// The scenarios in the text of a file. Those that name no game are played under `rules`.
    pub fn parse(text: &str, rules: &Rules) -> Result<Vec<Self>, Error> {
        // Text that is copied from a web page has no-break spaces.
        let text = &text.replace('\u{a0}', " ");
        let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let malformed = |error: toml::de::Error| {
            let number = error.span().map_or(1, |span| line(span.start));
            cause::bad_toml(number, text.lines().nth(number - 1).unwrap_or_default().trim(), error.message().trim())
        };
        let version =
            count("version", &toml::from_str::<Versioned>(text).map_err(malformed)?.version)?.unwrap_or(VERSION);
        if version != VERSION {
            return Err(cause::newer_scenarios(version, VERSION));
        }
        let contents: ScenarioFile = toml::from_str(text).map_err(malformed)?;
        if contents.scenario.is_empty() {
            return Err(cause::no_scenario());
        }
        let rules = contents.game.map_or_else(|| Ok(rules.clone()), |game| game.parse())?;
        let read = |(number, written): (usize, &Spanned<ScenarioToml>)| {
            let place =
                |error| cause::in_scenario(number, line(written.span().start), error).of_kind(ErrorKind::Position);
            written.get_ref().read(number, &rules).map_err(place)
        };
        (1..).zip(&contents.scenario).map(read).collect()
    }
}

impl ScenarioToml {
    fn read(&self, number: usize, rules: &Rules) -> Result<Scenario, Error> {
        let rules = self.game.as_ref().map_or_else(|| Ok(rules.clone()), |game| game.parse())?;
        let position = rules.position(&moves("position", &self.position)?)?;
        let play = self.play.as_ref().map(|play| moves("play", play)).transpose()?.unwrap_or_default();
        let names = play.split(is_separator).filter(|name| !name.is_empty());
        let play = names.map(|name| position.parse_move(name)).collect::<Result<Vec<_>, _>>();
        let play = play.map_err(cause::in_play)?;
        if self.win_in.is_some() && self.survive.is_some() {
            return Err(cause::two_goals());
        }
        let name = self.name.clone().unwrap_or_else(|| format!("Scenario {number}"));
        let (win_in, survive) = (count("win_in", &self.win_in)?, count("survive", &self.survive)?);
        Scenario::new(&name, position, &play, win_in.map(Goal::WinIn).or(survive.map(Goal::Survive)))
    }
}

/// A whole number, in quotes or not.
fn count(key: &str, value: &Option<Value>) -> Result<Option<u32>, Error> {
    let read = |value: &Value| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        text.trim().parse().map_err(|_| cause::not_a_whole_number(key, &text))
    };
    value.as_ref().map(read).transpose()
}

/// Moves as text, whether they were written as a string, a bare number or a list.
fn moves(key: &str, value: &Value) -> Result<String, Error> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number @ 0..) => Ok(number.to_string()),
        Value::Array(items) => Ok(items.iter().map(|item| moves(key, item)).collect::<Result<Vec<_>, _>>()?.join(" ")),
        _ => Err(cause::unquoted_moves(key, value.to_string())),
    }
}
