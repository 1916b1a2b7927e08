//! Boards and labels as rows of 16-bit numbers, which `_arrays.py` gives their shapes.

use claimeven::{Analysis, Error, Layout, Move, Outcome, Player, Position, Rules, Status};

/// The score of a move that cannot be played.
const ILLEGAL: i16 = -1000;
/// A score or a value that is not proven.
const UNPROVEN: i16 = -999;

pub fn to_bytes(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_ne_bytes()).collect()
}

pub fn from_bytes(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_ne_bytes(pair)).collect()
}

/// 0 for nobody, and 1 or 2 for a player.
pub fn number(owner: Option<Player>) -> i16 {
    owner.map_or(0, |player| if player == Player::First { 1 } else { 2 })
}

pub fn owner(number: i16) -> Option<Player> {
    [Player::First, Player::Second].into_iter().find(|&player| self::number(Some(player)) == number)
}

/// The shape of a board's array, and its cells. A grid has its top row first, a cube its pegs from the bottom up, and
/// Kalah each player's pits and then his store.
pub fn cells(layout: &Layout) -> (Vec<usize>, Vec<i16>) {
    match layout {
        Layout::Grid { columns, .. } => {
            let rows = columns[0].len();
            let row = |row: usize| columns.iter().map(move |column| number(column[row]));
            (vec![rows, columns.len()], (0..rows).rev().flat_map(row).collect())
        }
        Layout::Cube { pegs, .. } => (vec![pegs.len(), 4], pegs.iter().flatten().map(|&cell| number(cell)).collect()),
        Layout::Pits { pits, stores } => {
            let seeds = pits.iter().zip(stores).flat_map(|(row, store)| row.iter().chain([store]));
            (vec![2, pits[0].len() + 1], seeds.map(|&count| count as i16).collect())
        }
        Layout::Heaps { heaps } => (vec![heaps.len()], heaps.iter().map(|&count| count as i16).collect()),
        _ => (vec![0], Vec::new()),
    }
}

/// The position with these [`cells`]. `start` is the layout at the start of the game, and so shows the kind of board.
pub fn position(rules: &Rules, start: &Layout, cells: &[i16], mover: Option<Player>) -> Result<Position, Error> {
    let counts = |cells: &[i16]| Vec::from_iter(cells.iter().map(|&count| u32::from(count.unsigned_abs())));
    let layout = match start {
        Layout::Grid { columns, .. } => {
            let column = |at: usize| cells[at..].iter().step_by(columns.len()).rev().map(|&it| owner(it)).collect();
            Layout::Grid { columns: (0..columns.len()).map(column).collect(), winning: Vec::new() }
        }
        Layout::Cube { .. } => {
            let pegs = cells.chunks(4).map(|peg| peg.iter().map(|&it| owner(it)).collect());
            Layout::Cube { pegs: pegs.collect(), winning: Vec::new() }
        }
        Layout::Pits { .. } => {
            let mut pits = <[_; 2]>::from(cells.split_at(cells.len() / 2)).map(counts);
            let stores = pits.each_mut().map(|row| row.pop().unwrap_or(0));
            Layout::Pits { pits, stores }
        }
        _ => Layout::Heaps { heaps: counts(cells) },
    };
    rules.arrange(&layout, mover)
}

/// The score of each of `moves`, and then the position's value: 1, 0 or -1. A finished game has the value of its result
/// for the side that would move next.
pub fn labels(analysis: &Analysis, moves: &[Move]) -> Vec<i16> {
    let score = |played: &Move| match analysis.moves.iter().find(|entry| entry.played == *played) {
        Some(entry) if entry.value.is_proven() => entry.value.bounds().lower as i16,
        Some(_) => UNPROVEN,
        None => ILLEGAL,
    };
    let position = &analysis.solution.position;
    let value = match (position.status(), analysis.solution.value.outcome()) {
        (Status::Over(Some(winner)), _) if winner == position.mover() => 1,
        (Status::Over(Some(_)), _) | (Status::Ongoing(_), Some(Outcome::Loss)) => -1,
        (Status::Over(None), _) | (_, Some(Outcome::Draw)) => 0,
        (_, Some(Outcome::Win)) => 1,
        (_, None) => UNPROVEN,
    };
    moves.iter().map(score).chain([value]).collect()
}
