//! Texts that name their parts: a JSON object, Kaggle's record of a whole game, and our own printed answer.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::fields::folded;
use crate::error::{Error, cause};
use crate::info::GameInfo;

/// The fields whose own fields count as those of the object around them.
const NESTED: &str =
    "configuration config settings options rules size dimensions game state gamestate observation board";
/// What stands between our diagram and the facts to its right.
const MARGIN: &str = "    ";

/// A string's content, nothing for null, and any other value as it was written.
pub fn as_text(json: &str) -> String {
    serde_json::from_str::<Option<String>>(json).map_or_else(|_| json.to_owned(), Option::unwrap_or_default)
}

/// The fields of a JSON object. Values stay as they were written, since a run of moves may be too long for any number.
pub fn members(json: &str) -> serde_json::Result<BTreeMap<String, &RawValue>> {
    serde_json::from_str(json)
}

/// The name and the text of each part, if `text` names them.
pub fn named_parts(text: &str) -> Option<Result<Vec<(String, String)>, Error>> {
    if !text.trim_start().starts_with('{') {
        return printed(text).map(Ok);
    }
    // Python prints a dictionary much like JSON.
    let from_python =
        || text.replace('\'', "\"").replace("None", "null").replace("True", "true").replace("False", "false");
    Some(object(text, 0).or_else(|error| object(&from_python(), 0).map_err(|_| error)))
}

fn object(json: &str, depth: u32) -> Result<Vec<(String, String)>, Error> {
    let members = members(json).map_err(|error| cause::bad_json(error.line(), error.column().max(1)))?;
    let (mut parts, mut inner) = (Vec::new(), Vec::new());
    for (name, value) in members {
        match value.get() {
            steps if name == "steps" && steps.starts_with('[') => parts.push(("position".to_owned(), episode(steps)?)),
            nested if depth < 3 && nested.starts_with('{') && NESTED.split(' ').any(|known| known == folded(&name)) => {
                inner.push(nested);
            }
            value => parts.push((name, as_text(value))),
        }
    }
    for nested in inner {
        parts.extend(object(nested, depth + 1)?);
    }
    Ok(parts)
}

#[derive(Deserialize)]
struct Agent {
    action: Value,
    #[serde(default)]
    observation: Value,
    status: Option<String>,
}

/// The moves of Kaggle's steps, as letters. A game that an agent forfeits ends before the move that failed.
fn episode(steps: &str) -> Result<String, Error> {
    // The start, and then the state after each move, with an entry for each agent.
    let steps: Vec<[Agent; 2]> = serde_json::from_str(steps).map_err(|_| cause::bad_episode())?;
    let letter = |(index, pair): (usize, &[[Agent; 2]])| {
        let (agent, [before, after]) = (&pair[1][index % 2], [0, 1].map(|step| &pair[step][0].observation["board"]));
        let has_failed = !matches!(agent.status.as_deref(), None | Some("ACTIVE" | "INACTIVE" | "DONE"));
        let column = agent.action.as_u64().filter(|_| !has_failed && (after.is_null() || before != after))?;
        Some(char::from(b'a' + column.min(25) as u8))
    };
    let letters: String = steps.windows(2).enumerate().map_while(letter).collect();
    Ok(if letters.is_empty() { "-".to_owned() } else { letters })
}

/// The description of the rules, if `line` begins one of our printed answers.
pub fn printed_rules(line: &str) -> Option<&str> {
    let (_, fact) = line.trim_end().rsplit_once(MARGIN)?;
    GameInfo::ALL.iter().any(|game| fact.starts_with(game.title)).then_some(fact)
}

/// Our own answer has the game beside its diagram's first line, and the position beside the second.
fn printed(text: &str) -> Option<Vec<(String, String)>> {
    let mut lines = text.trim_start_matches(['\r', '\n']).lines();
    let (game, place) = (printed_rules(lines.next()?)?, lines.next()?.trim_end().rsplit_once(MARGIN)?.1);
    let position = place.strip_prefix("After ").or(place.strip_prefix("From ")).unwrap_or("-");
    let parts = [("game", game), ("position", position), ("diagram", text)];
    Some(parts.map(|(name, text)| (name.to_owned(), text.to_owned())).into())
}
