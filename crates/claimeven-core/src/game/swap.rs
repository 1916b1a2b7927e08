//! The swap rule, or pie rule. After the first player's whole first turn, the second may take over that side, and the
//! first player then moves with the other.
//!
//! A position is seen from the side to move, so a swap leaves it as it is. Only the player who is to move changes.

use super::Code;
use super::spec::is_second;
use crate::error::Error;

/// The move that swaps, in the games that have one. It comes after every column and pit.
pub const SWAP: Code = 16;
pub(crate) const NAME: &str = "swap";
/// The names of the move. CodinGame uses the second.
pub(crate) const WORDS: [&str; 2] = [NAME, "steal"];
pub(crate) const OPTION: &str = "swap=no|yes";

/// Whether the value of [`OPTION`] switches the rule on.
pub(crate) fn is_on(value: Option<&str>) -> Result<bool, Error> {
    is_second(NAME, value, ["no", "yes"])
}

/// What the rule adds to a game's rules as `--game` takes them, and to their description.
pub(crate) fn suffixes(is_on: bool) -> [&'static str; 2] {
    if is_on { [",swap=yes", ", with the swap rule"] } else { [""; 2] }
}

/// The names of the moves in `text`. `split` reads those on either side of a swap, and is told whether there is one.
pub(crate) fn names<'a>(
    text: &'a str,
    split: impl Fn(&'a str, bool) -> Result<Vec<&'a str>, Error>,
) -> Result<Vec<&'a str>, Error> {
    // A shortcut for the usual case: both words start with this letter.
    if !text.contains('s') {
        return split(text, false);
    }
    let parts: Vec<_> = text.split(WORDS[0]).flat_map(|part| part.split(WORDS[1])).collect();
    let mut names = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        names.extend((index > 0).then_some(NAME).into_iter().chain(split(part, parts.len() > 1)?));
    }
    Ok(names)
}

/// The name of a move in a game whose moves are [`NAME`] and up to 16 numbers from 1.
pub(crate) fn numbered_name(code: Code) -> &'static str {
    const NUMBERS: [&str; 16] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16"];
    if code == SWAP { NAME } else { NUMBERS[code as usize] }
}
