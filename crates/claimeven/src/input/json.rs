//! JSON Lines: an object a line, with the position in one of its fields.

use serde_json::{Map, Value};

use super::sheet::POSITION_NAMES;
use crate::error::{Error, quoted};
use crate::rules::Rules;

/// The position's text in an object, and if `scored` the score's. `None` if `line` is not meant as one.
pub(super) fn read(
    line: &str,
    rules: &Rules,
    key: Option<&str>,
    scored: bool,
) -> Option<Result<(String, Option<String>), Error>> {
    let line =
        Some(line.trim_start_matches('\u{feff}').trim().trim_end_matches(',')).filter(|line| line.starts_with('{'))?;
    let object: Map<String, Value> = match serde_json::from_str(line) {
        Ok(object) => object,
        // Kaggle's form is also read as Python prints it.
        Err(_) if line.contains("board") => return None,
        Err(cause) => {
            let cause =
                format!("the line is not a whole JSON object: it goes wrong at character {}", cause.column().max(1));
            return Some(Err(Error::position(cause)));
        }
    };
    let text = |value: &Value| match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let game = object.get("game").and_then(Value::as_str).and_then(|game| game.parse::<Rules>().ok());
    if let Some(game) = game.filter(|game| game != rules) {
        return Some(Err(Error::position(format!("the line is for {game}, not {rules}: use --game {game}"))));
    }
    let position = match key.or_else(|| POSITION_NAMES.into_iter().find(|&name| object.contains_key(name))) {
        // Kaggle's form, where another field says whose turn it is.
        Some("board") if object.get("board").is_some_and(Value::is_array) => Ok(line.to_owned()),
        Some(key) => (object.get(key).filter(|value| !value.is_null()).map(text))
            .ok_or_else(|| Error::position(format!("the object has no field {}", quoted(key)))),
        None => Err(Error::position("the object has no field 'position': name another with --column")),
    };
    Some(position.map(|position| (position, scored.then(|| object.get("score").map(text).unwrap_or_default()))))
}
