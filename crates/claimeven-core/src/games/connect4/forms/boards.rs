//! Whole boards as text: FEN, the UCI data set's row, a drawing and a list of cells.

use super::board::Board;
use super::drawing::DrawnBoard;
use crate::error::{Error, cause};
use crate::game::marks::{Mark, Side, Stated};
use crate::game::spec::number;
use crate::game::typed::is_separator;
use crate::games::connect4::Size;
use crate::value::Player::{First, Second};

/// The board that [`plain`](crate::game::typed::plain) `text` starts with, if any, and the moves after it.
pub(crate) fn board(size: Size, text: &str, stated: Stated) -> Result<(Option<Board>, &str), Error> {
    if let Some((board, moves)) = fen(size, text, stated)? {
        return Ok((Some(board), moves));
    }
    let found = data_set_row(size, text, stated).or_else(|| drawing(size, text, stated)).transpose()?;
    let moves = if found.is_some() { "" } else { text };
    Ok((found, moves))
}

fn wrong_count(size: Size, found: usize) -> Error {
    cause::wrong_cell_count(found, size.to_string(), size.cells())
}

/// `7/7/7/7/3y3/3rr2 y 2`, where the side and the move number may be missing.
fn fen(size: Size, text: &str, stated: Stated) -> Result<Option<(Board, &str)>, Error> {
    fn next(text: &str) -> (&str, &str) {
        let text = text.trim_start_matches(is_separator);
        text.split_at(text.find(is_separator).unwrap_or(text.len()))
    }
    let (rows, mut rest) = next(text);
    let mover = [("r", First), ("y", Second)].into_iter().find(|side| side.0 == next(rest).0).map(|side| side.1);
    let is_empty_board = size.rows > 1 && rows.split('/').eq((0..size.rows).map(|_| size.columns.to_string()));
    let has_discs = rows.contains('/') && rows.contains(['r', 'y']);
    let is_fen = !rows.is_empty() && rows.chars().all(|letter| matches!(letter, '0'..='9' | 'r' | 'y' | '/'));
    // In a FEN no count of empty cells begins with a 0. In a drawing, 0 is an empty cell.
    let is_drawn = rows.split(['/', 'r', 'y']).any(|gap| gap.starts_with('0'));
    if !is_fen || is_drawn || !(mover.is_some() || is_empty_board || has_discs) {
        return Ok(None);
    }
    let row = |row: &str| {
        let mut cells = Vec::new();
        for run in row.split_inclusive(['r', 'y']) {
            let (gap, disc) = run.split_at(run.find(['r', 'y']).unwrap_or(run.len()));
            let gap = number(gap).unwrap_or(0);
            if gap > 128 {
                return Err(cause::row_too_long(row));
            }
            cells.extend((0..gap).map(|_| String::new()).chain(disc.chars().map(String::from)));
        }
        Ok(cells)
    };
    rest = if mover.is_some() { next(rest).1 } else { rest };
    let move_number = number(next(rest).0).filter(|_| mover.is_some());
    rest = if move_number.is_some() { next(rest).1 } else { rest };
    let (move_number, moves) = if next(rest).0 == "moves" { (None, next(rest).1) } else { (move_number, rest) };
    // If the FEN has a side or moves, then what is stated beside it is about the position after those, and is checked
    // later.
    let is_bare = mover.is_none() && next(moves).0.is_empty();
    let stated = if is_bare { stated } else { Stated { began: stated.began, ..Stated::default() } };
    let board = Board::new(&rows.split('/').map(row).collect::<Result<Vec<_>, _>>()?, false, stated)?;
    Ok(Some((Board { mover, move_number, ..board }, if next(moves).0.is_empty() { "" } else { moves })))
}

/// `b,b,x,o,...,win`: by column from the bottom.
fn data_set_row(size: Size, text: &str, stated: Stated) -> Option<Result<Board, Error>> {
    let mut cells: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let has_result = cells.pop_if(|last| matches!(*last, "win" | "loss" | "draw")).is_some();
    // Without a `b`, the empty cells may have no mark at all, as in a drawing.
    let is_whole = cells.len() == size.cells() as usize;
    if !cells.iter().all(|cell| matches!(*cell, "b" | "x" | "o")) || text.trim().contains('\n') {
        return None;
    } else if !is_whole {
        let is_meant = cells.len() > 8 && (has_result || (cells.contains(&"x") && cells.contains(&"b")));
        return is_meant.then(|| Err(wrong_count(size, cells.len())));
    }
    let word = |&cell: &&str| if cell == "b" { String::new() } else { cell.to_owned() };
    let row = |row: usize| cells[row..].iter().step_by(size.rows as usize).map(word).collect();
    let rows: Vec<_> = (0..size.rows as usize).rev().map(row).collect();
    // A board of one column, such as `b,b,b,b`, could also be moves in column b. It counts only with a result.
    let is_row = (has_result || size.columns > 1) && text.matches('(').count() < 2;
    is_row.then(|| Board::new(&rows, false, stated))
}

/// Rows from the top, or all the cells in one row.
fn drawing(size: Size, text: &str, mut stated: Stated) -> Option<Result<Board, Error>> {
    let (width, area) = (size.columns as usize, size.cells() as usize);
    let Some(DrawnBoard { mut rows, captions, is_array }) =
        DrawnBoard::of(text, width).filter(|it| !it.rows.is_empty())
    else {
        let stray = text.split(is_separator).find(|word| Mark::of(word).is_none());
        return stated.is_board.then(|| Err(stray.map_or_else(|| wrong_count(size, 0), cause::not_a_cell)));
    };
    captions.iter().for_each(|caption| stated.read_caption(caption));
    let has = |wanted: Mark| rows.iter().flatten().any(|cell| Mark::of(cell) == Some(wanted));
    // Digits may be moves, and so may `b` and `o`. Dashes and points may stand between moves.
    let has_disc = has(Mark::Red) || rows.iter().flatten().any(|cell| !cell.is_ascii() || cell == "y");
    let has_digit = rows.iter().flatten().any(|cell| number(cell).is_some());
    let is_drawn = match &rows[..] {
        // One row with a digit for each cell is a board, since no game has so many moves in the first three columns. On
        // a board of three columns it could be moves.
        [cells] if size.rows > 1 && (width > 3 || stated.is_board) && (area..=area + 1).contains(&cells.len()) => {
            // One extra value may be the winner or the mover.
            stated.mentioned = cells.get(area).and_then(|side| Side::of(side)).or(stated.mentioned);
            rows = cells[..area].chunks(width).map(<[_]>::to_vec).collect();
            true
        }
        [cells] if size.rows > 1 && (stated.is_board || (has_disc && cells.len() > 16)) => {
            return Some(Err(wrong_count(size, cells.len())));
        }
        [_] => has_disc && (has(Mark::Blank) || !text.is_ascii()),
        _ if has_disc || text.contains('|') || (has(Mark::Blank) && !has_digit) => true,
        _ => rows.iter().all(|row| row.len() > 2) && (has(Mark::Blank) || has(Mark::Zero) || rows[0].len() == width),
    };
    (is_drawn || stated.is_board).then(|| Board::new(&rows, is_array, stated))
}
