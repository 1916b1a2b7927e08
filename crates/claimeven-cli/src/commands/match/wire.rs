//! Moves and positions as the Universal Game Interface writes them.

use claimeven::{Move, Position, Rules};

/// A move in one word, with a column as its letter.
pub fn word(rules: &Rules, played: Move) -> String {
    let name = played.to_string();
    let number = name.trim_start_matches('p');
    match number.parse::<u8>() {
        Ok(column) if matches!(rules.name(), "connect4" | "popout") => {
            name.replace(number, &char::from(b'a' + column - 1).to_string())
        }
        _ => name,
    }
}

/// The `position` command that sets up `position`.
pub fn command(position: &Position) -> String {
    let (rules, first) = (position.rules(), position.truncated(0));
    let start = if first == rules.start() { "startpos".to_owned() } else { format!("fen {first}") };
    let moves: Vec<_> = position.history().iter().map(|&played| word(rules, played)).collect();
    if moves.is_empty() { format!("position {start}") } else { format!("position {start} moves {}", moves.join(" ")) }
}
