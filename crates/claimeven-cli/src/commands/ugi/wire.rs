//! Positions and options, as the Universal Game Interface writes them.

use anyhow::{Context, Result, bail};
use claimeven::{Position, Rules};

/// What the words after `position` set up.
pub fn position(rules: &Rules, words: &[&str]) -> Result<Position> {
    let at = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
    let start = match &words[..at] {
        ["startpos"] | ["fen", "startpos"] => rules.start(),
        ["fen", board @ ..] if !board.is_empty() => rules.position(&board.join(" "))?,
        _ => bail!("write position startpos or position fen BOARD, and then any moves after the word moves"),
    };
    play(start, words.get(at + 1..).unwrap_or_default())
}

/// The position after the moves that follow the word `moves`.
pub fn play(start: Position, moves: &[&str]) -> Result<Position> {
    (1..).zip(moves).try_fold(start, |position, (number, name)| {
        position.parse_move(name).and_then(|next| position.play(next)).with_context(|| format!("move {number}"))
    })
}

/// The name, in lower case, and the value that the words after `setoption` give.
pub fn option(words: &[&str]) -> Result<(String, String)> {
    let at = words.iter().position(|&word| word == "value").filter(|_| words[0] == "name");
    let at = at.context("write setoption name NAME value VALUE")?;
    Ok((words[1..at].join(" ").to_lowercase(), words[at + 1..].join(" ")))
}
