//! The parts that witnesses are made of.

use std::io::Read;

use super::{Cells, Stacks, count};
use crate::Result;
use crate::reader::Reader;

/// Reads a column.
pub fn column(game: &Stacks, reader: &mut Reader<impl Read>) -> Result<Cells> {
    Ok(game.columns[reader.choice(game.columns.len())?])
}

/// Reads a column and a row.
pub fn cell(game: &Stacks, reader: &mut Reader<impl Read>) -> Result<Cells> {
    let column = column(game, reader)?;
    Ok(1 << (column.trailing_zeros() as usize + reader.choice(game.rows)?))
}

/// Reads a list of columns.
pub fn columns(game: &Stacks, reader: &mut Reader<impl Read>) -> Result<Cells> {
    let mut columns = 0;
    while reader.bit()? {
        columns |= column(game, reader)?;
    }
    Ok(columns)
}

/// Reads a list of pairs of `loose` cells. No cell is in two of them.
pub fn pairs(game: &Stacks, mut loose: Cells, reader: &mut Reader<impl Read>) -> Result<Vec<Cells>> {
    let mut pairs = Vec::new();
    while reader.bit()? {
        let pair = (column(game, reader)? | column(game, reader)?) & loose;
        if count(pair) != 2 {
            return Err("one of its witnesses pairs cells that are not loose".into());
        }
        pairs.push(pair);
        loose &= !pair;
    }
    Ok(pairs)
}
