//! Whole boards as text: FEN, a drawn grid, Kaggle's list and the UCI data set's row.

use crate::error::quoted;
use crate::games::connect4::Size;
use crate::games::spec::number;
use crate::games::typed::is_separator;
use crate::layout::Layout;
use crate::value::Player::{self, First, Second};

type Cell = Option<Player>;

/// A board, and whose turn it is if the text says.
pub(crate) type Board = (Layout, Option<Player>);

/// The board that [`plain`](crate::games::typed::plain) `text` starts with, if any, and the moves after it.
pub(crate) fn board(size: Size, text: &str) -> Result<(Option<Board>, &str), String> {
    if let Some((board, moves)) = fen(size, text)? {
        return Ok((Some(board), moves));
    }
    let found = kaggle(size, text).or_else(|| data_set_row(size, text)).or_else(|| grid(text)).transpose()?;
    let moves = if found.is_some() { "" } else { text };
    Ok((found, moves))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn from_rows(rows: &[Vec<Cell>]) -> Result<Layout, String> {
    if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
        return Err(format!(
            "row {} from the top has {} cells, but the first has {}",
            odd + 1,
            rows[odd].len(),
            rows[0].len()
        ));
    }
    let column = |column: usize| rows.iter().rev().map(|row| row[column]).collect();
    Ok(Layout::Grid { columns: (0..rows[0].len()).map(column).collect(), winning: Vec::new() })
}

fn wrong_count(size: Size, found: usize) -> String {
    format!(
        "the board has {found} cells, but {} have {}: choose the size with --game",
        size.description(),
        size.cells()
    )
}

/// `7/7/7/7/3y3/3rr2 y 2`, where the side and the move number may be missing.
fn fen(size: Size, text: &str) -> Result<Option<(Board, &str)>, String> {
    fn next(text: &str) -> (&str, &str) {
        let text = text.trim_start_matches(is_separator);
        text.split_once(is_separator).unwrap_or((text, ""))
    }
    let side =
        |letter: &str| [("r", First), ("y", Second)].into_iter().find(|side| side.0 == letter).map(|side| side.1);
    let (rows, mut rest) = next(text);
    let mover = side(next(rest).0);
    let is_empty_board = size.rows > 1 && rows.split('/').eq((0..size.rows).map(|_| size.columns.to_string()));
    let has_discs = rows.contains('/') && rows.contains(['r', 'y']);
    let is_fen = !rows.is_empty() && rows.chars().all(|letter| matches!(letter, '0'..='9' | 'r' | 'y' | '/'));
    if !is_fen || !(mover.is_some() || is_empty_board || has_discs) {
        return Ok(None);
    }
    let row = |row: &str| {
        let mut cells = Vec::new();
        for run in row.split_inclusive(['r', 'y']) {
            let (gap, disc) = run.split_at(run.find(['r', 'y']).unwrap_or(run.len()));
            let gap = number(gap).unwrap_or(0);
            if gap > 128 {
                return Err(format!("the row {} is longer than any board", quoted(row)));
            }
            cells.extend((0..gap).map(|_| None).chain(side(disc).map(Some)));
        }
        Ok(cells)
    };
    let layout = from_rows(&rows.split('/').map(row).collect::<Result<Vec<_>, _>>()?)?;
    if mover.is_some() {
        rest = next(rest).1;
        rest = if number(next(rest).0).is_some() { next(rest).1 } else { rest };
    }
    Ok(Some(((layout, mover), if next(rest).0 == "moves" { next(rest).1 } else { rest })))
}

/// `{"board":[0,0,...],"mark":2}`, or the list alone.
fn kaggle(size: Size, text: &str) -> Option<Result<Board, String>> {
    let after = |key: &str| {
        let value = text.split_once(key)?.1.trim_start().strip_prefix([':', '='])?;
        Some(value.split(|character: char| character.is_alphabetic() || character == '}').next().unwrap_or_default())
    };
    let cell =
        |word: &str| [("0", None), ("1", Some(First)), ("2", Some(Second))].into_iter().find(|cell| cell.0 == word);
    // On a wider board no game has so many moves in the first three columns.
    let is_list = size.columns > 3
        && words(text).count() == size.cells() as usize
        && words(text).all(|word| cell(word).is_some());
    let list = after("board").or(is_list.then_some(text))?;
    let read = || {
        let refuse = |word| {
            format!("{} is not a cell: write 0 for empty, 1 for the first player or 2 for the second", quoted(word))
        };
        let cells = words(list)
            .map(|word| Ok(cell(word).ok_or_else(|| refuse(word))?.1))
            .collect::<Result<Vec<_>, String>>()?;
        if cells.len() != size.cells() as usize {
            return Err(wrong_count(size, cells.len()));
        }
        let mark = after("mark")
            .map(|mark| words(mark).next().and_then(|word| cell(word)?.1).ok_or("the mark must be 1 or 2"));
        let rows: Vec<_> = cells.chunks(size.columns as usize).map(<[_]>::to_vec).collect();
        Ok((from_rows(&rows)?, mark.transpose()?))
    };
    Some(read())
}

/// `b,b,x,o,...,win`: by column from the bottom.
fn data_set_row(size: Size, text: &str) -> Option<Result<Board, String>> {
    let mut fields: Vec<_> = words(text).collect();
    let has_result = fields.pop_if(|last| matches!(*last, "win" | "loss" | "draw")).is_some();
    let cell =
        |&word: &&str| [("b", None), ("x", Some(First)), ("o", Some(Second))].into_iter().find(|cell| cell.0 == word);
    let cells: Vec<_> = fields.iter().map(|word| Some(cell(word)?.1)).collect::<Option<_>>()?;
    if cells.len() != size.cells() as usize {
        let is_meant = fields.len() > 8 && (has_result || (fields.contains(&"x") && fields.contains(&"b")));
        return is_meant.then(|| Err(wrong_count(size, cells.len())));
    }
    // `b` is also a column, and one full column may be a whole board.
    (has_result || size.columns > 1).then(|| {
        Ok((
            Layout::Grid {
                columns: cells.chunks(size.rows as usize).map(<[_]>::to_vec).collect(),
                winning: Vec::new(),
            },
            None,
        ))
    })
}

/// Rows from the top, between slashes or line ends.
fn grid(text: &str) -> Option<Result<Board, String>> {
    let lines = text.split(['/', '\n']).filter(|line| grid_row(line).is_some() || !is_frame(line));
    let rows: Vec<_> = lines.map(grid_row).collect::<Option<_>>()?;
    // `o` alone is column 15.
    let is_drawn = text.contains(|mark| matches!(mark, 'x' | '.' | '|' | '_') || !mark.is_ascii());
    let is_grid = is_drawn && (rows.len() > 1 || rows.first()?.contains(&Some(First)) && rows[0].contains(&None));
    is_grid.then(|| Ok((from_rows(&rows)?, None)))
}

/// The cells of one line of a drawn board.
pub(crate) fn grid_row(line: &str) -> Option<Vec<Cell>> {
    let cell = |mark| match mark {
        'x' | 'r' | '🔴' | '🟥' => Some(Some(First)),
        'o' | 'y' | '🟡' | '🟨' => Some(Some(Second)),
        '.' | '_' | '·' | '⚪' | '⚫' | '⬜' | '⬛' | '🔵' | '🟦' | '◯' | '○' => Some(None),
        _ => None,
    };
    let marks = |text: &str| {
        text.chars().filter(|&mark| !is_separator(mark) && mark != '\u{fe0f}').map(cell).collect::<Option<Vec<_>>>()
    };
    let cells = match line.trim().strip_prefix('|').and_then(|inner| inner.strip_suffix('|')) {
        Some(inner) if inner.contains('|') => {
            inner.split('|').map(|text| Some(marks(text).filter(|cells| cells.len() < 2)?.pop().flatten())).collect()
        }
        _ => marks(line),
    };
    cells.filter(|cells| !cells.is_empty())
}

/// Whether a line is only a rule, a blank, or the columns' labels.
pub(crate) fn is_frame(line: &str) -> bool {
    let is_rule =
        |mark| is_separator(mark) || matches!(mark, '-' | '+' | '=' | ':' | '\u{fe0f}' | '\u{20e3}' | '─'..='╿');
    let labels: String = line.chars().filter(|&mark| !is_rule(mark)).collect();
    let runs = ["12345678910111213141516", "0123456789101112131415", "abcdefghijklmnop"];
    labels.len() != 1 && runs.iter().any(|run| run.starts_with(&labels))
}
