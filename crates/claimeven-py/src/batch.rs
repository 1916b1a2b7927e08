//! Many positions in, every move's score out.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use claimeven::{Error, Precision};
use pyo3::prelude::*;

use crate::arrays;
use crate::engine::{Engine, precision};
use crate::errors::{PositionError, Raise};
use crate::position::Position;
use crate::task::{Caller, Message, Task};

/// Each row of `boards` has `width` numbers: its [cells](arrays::cells), and the side to move or 0. The result has the
/// [labels](arrays::labels) of each.
#[pyfunction]
pub fn label_boards(engine: &Engine, boards: &[u8], width: usize, weak: bool, seconds: Option<f64>) -> PyResult<Task> {
    let (engine, numbers) = (engine.0.clone(), arrays::from_bytes(boards));
    Task::start(seconds, move |caller| {
        let (rules, start) = (engine.rules(), engine.rules().start().layout());
        let read = |row: &&[i16]| arrays::position(rules, &start, &row[..width - 1], arrays::owner(row[width - 1]));
        label(&engine, &Vec::from_iter(numbers.chunks_exact(width)), read, precision(weak), caller)
    })
}

#[pyfunction]
pub fn label_positions(
    engine: &Engine,
    positions: Vec<PyRef<'_, Position>>,
    weak: bool,
    seconds: Option<f64>,
) -> PyResult<Task> {
    let (engine, positions) = (engine.0.clone(), Vec::from_iter(positions.iter().map(|it| it.0.clone())));
    Task::start(seconds, move |caller| {
        let read = |&index: &usize| Ok(positions[index].clone());
        label(&engine, &Vec::from_iter(0..positions.len()), read, precision(weak), caller)
    })
}

/// Every board is checked before any is solved, and each distinct one is solved once.
fn label<Board: Eq + Hash + Sync>(
    engine: &claimeven::Engine,
    boards: &[Board],
    read: impl Fn(&Board) -> Result<claimeven::Position, Error> + Sync,
    precision: Precision,
    Caller { limits, done, .. }: &Caller,
) -> PyResult<Message> {
    let (moves, mut places, mut distinct) = (engine.rules().moves(), HashMap::<_, Vec<usize>>::new(), Vec::new());
    for (index, board) in boards.iter().enumerate().take_while(|_| !limits.is_cancelled()) {
        let places = places.entry(board).or_default();
        if places.is_empty() {
            let position = read(board).map_err(|error| PositionError::new_err(format!("board {index}: {error}")))?;
            if let Some(stray) = position.legal_moves().iter().find(|played| !moves.contains(played)) {
                let game = engine.rules();
                let cause = format!("board {index}: {game} has no column for the move {stray}, so name a larger game");
                return Err(PositionError::new_err(cause));
            }
            distinct.push(board);
        }
        places.push(index);
    }
    let width = moves.len() + 1;
    let (mut labels, mut outcome) = (vec![0; boards.len() * width], Ok(()));
    let analyze = |board| Ok((board, arrays::labels(&engine.analyze_moves(&read(board)?, precision, limits)?, &moves)));
    engine.spread(distinct, analyze, |found: Result<_, Error>| {
        outcome = found.map(|(board, row)| {
            places[board].iter().for_each(|place| labels[place * width..][..width].copy_from_slice(&row));
            done.fetch_add(places[board].len(), Relaxed);
        });
        if outcome.is_ok() && !limits.is_cancelled() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    outcome.map(|()| Message::Bytes(arrays::to_bytes(&labels))).raise()
}
