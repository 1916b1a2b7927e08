//! Whole boards as text.

use super::Size;
use crate::layout::Layout;
use crate::value::Player;

/// A board, and whose turn it is if the text says.
pub(crate) type Board = (Layout, Option<Player>);

/// The board that `text` starts with, if any, and the moves after it.
pub(crate) fn board(size: Size, text: &str) -> Result<(Option<Board>, &str), String> {
    let (rows, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    let (side, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    let player =
        |letter: &str| ["r", "y"].iter().position(|&name| name == letter).map(|at| [Player::First, Player::Second][at]);
    let Some(mover) = player(side) else { return Ok((None, text)) };
    let mut columns = vec![Vec::new(); size.columns as usize];
    for row in rows.rsplit('/') {
        let cells = row.chars().flat_map(|letter| match letter.to_digit(10) {
            Some(count) => vec![None; count as usize],
            None => vec![player(&letter.to_string())],
        });
        columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
    }
    Ok((
        Some((Layout::Grid { columns, winning: vec![] }, Some(mover))),
        rest.split_once(' ').map_or("", |(_, moves)| moves),
    ))
}

/// `7/7/7/7/3y3/3rr2 y 2`
pub(crate) fn fen(columns: &[Vec<Option<Player>>], mover: Player) -> String {
    let letter = |player| if player == Player::First { "r" } else { "y" };
    let row = |row: usize| {
        let cells: Vec<_> = columns.iter().map(|column| column[row]).collect();
        let run =
            |run: &[Option<Player>]| run[0].map_or(run.len().to_string(), |player| letter(player).repeat(run.len()));
        cells.chunk_by(PartialEq::eq).map(run).collect::<String>()
    };
    let rows: Vec<_> = (0..columns[0].len()).rev().map(row).collect();
    format!("{} {} {}", rows.join("/"), letter(mover), columns.iter().flatten().flatten().count() / 2 + 1)
}
