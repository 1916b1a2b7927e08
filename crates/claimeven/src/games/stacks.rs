//! Boards whose pieces pile up: the checks on one that was set up and not played.

use crate::value::Player;

/// What messages call the parts of a board.
pub(crate) struct Words {
    pub piece: &'static str,
    /// Names a column or peg by its index.
    pub stack: fn(usize) -> String,
}

/// The pieces of the first and the second player, with `bit` placing each cell. Refuses a piece that floats.
pub(crate) fn gather(
    stacks: &[Vec<Option<Player>>],
    words: &Words,
    bit: impl Fn(u32, u32) -> u128,
) -> Result<[u128; 2], String> {
    let mut pieces = [0; 2];
    for (index, stack) in stacks.iter().enumerate() {
        for (height, cell) in stack.iter().enumerate() {
            let Some(player) = cell else { continue };
            if height > 0 && stack[height - 1].is_none() {
                return Err(format!(
                    "a {} floats in {}: the cell below it is empty",
                    words.piece,
                    (words.stack)(index)
                ));
            }
            pieces[player.index()] |= bit(index as u32, height as u32);
        }
    }
    Ok(pieces)
}

/// Whose turn it is in a game where no piece ever leaves. Refuses wrong counts, and a line that play went on after.
pub(crate) fn turn(
    pieces: [u128; 2],
    claimed: Option<Player>,
    words: &Words,
    has_line: impl Fn(u128) -> bool,
) -> Result<Player, String> {
    let [first, second] = pieces.map(u128::count_ones);
    let counts = format!("the first player has {first} and the second {second}");
    let mover = match first.checked_sub(second) {
        Some(0) => Player::First,
        Some(1) => Player::Second,
        _ => {
            let rule = "the first must have as many or one more";
            return Err(format!("the count of {}s is wrong: {counts}, but {rule}", words.piece));
        }
    };
    if let Some(claimed) = claimed.filter(|&claimed| claimed != mover) {
        return Err(format!("it cannot be the {claimed} player's turn: of the {}s, {counts}", words.piece));
    }
    match [mover, mover.other()].map(|player| has_line(pieces[player.index()])) {
        [true, true] => Err("there are two winners: both players have a line".to_owned()),
        [true, false] => Err(format!("the {mover} player has a line, but the other has moved since")),
        _ => Ok(mover),
    }
}

/// The cells of `count` stacks of `height`, from the pieces of the first and the second player.
pub(crate) fn scatter(
    pieces: [u128; 2],
    (count, height): (u32, u32),
    bit: impl Fn(u32, u32) -> u128,
) -> Vec<Vec<Option<Player>>> {
    let owner = |cell: u128| [Player::First, Player::Second].into_iter().find(|side| pieces[side.index()] & cell != 0);
    (0..count).map(|stack| (0..height).map(|level| owner(bit(stack, level))).collect()).collect()
}

/// The stack and level of each of `cells`.
pub(crate) fn places(cells: u128, (count, height): (u32, u32), bit: impl Fn(u32, u32) -> u128) -> Vec<[u32; 2]> {
    let all = (0..count).flat_map(|stack| (0..height).map(move |level| [stack, level]));
    all.filter(|&[stack, level]| cells & bit(stack, level) != 0).collect()
}
