//! The answers of a follow-up that stop single lines: Allis's baseinverse, vertical, before, lowinverse and highinverse.

use std::io::Read;

use super::{Cells, Position, Stacks, count, witness};
use crate::Result;
use crate::reader::Reader;

#[derive(Default)]
pub struct Answers {
    /// Sets of cells of which the attacker never gets all.
    pub splits: Vec<Cells>,
    /// The attacker gets the cell above one of these only after the defender has got that one.
    pub guarded: Cells,
    /// The cells that the defender no longer claims.
    pub given_up: Cells,
    /// All cells of the columns that have an answer.
    used: Cells,
}

impl Answers {
    /// Reads the pairs and guards of a witness, and its inverses.
    pub fn read(game: &Stacks, position: &Position, upper: Cells, reader: &mut Reader<impl Read>) -> Result<Self> {
        let (playable, mut answers) = (game.playable(position), Self::default());
        let lower = game.empty(position) & !upper & game.board >> 1;
        while reader.bit()? {
            let (one, other) = (witness::column(game, reader)?, witness::column(game, reader)?);
            let mut cells = (one | other) & playable;
            if one == other {
                answers.guarded |= cells;
                cells |= cells << 1 & one;
            } else if cells & !lower == 0 {
                answers.splits.push(cells << 1);
            }
            answers.add(game, cells)?;
        }
        // Versions 1 and 2 have no inverses.
        while reader.version > 2 && reader.bit()? {
            let [one, other] = [witness::cell(game, reader)?, witness::cell(game, reader)?];
            if (one | other) & (playable | !lower) != 0 || game.columns_with(one) & other != 0 {
                return Err("one of its witnesses has an inverse of cells that do not allow one".into());
            }
            answers.add(game, one | other)?;
            answers.splits.push((one | other) << 1);
            answers.splits.extend([one, other].map(|cell| cell >> 1 | cell | cell << 1));
        }
        Ok(answers)
    }

    /// Adds an answer that keeps the attacker from one of two `cells`.
    fn add(&mut self, game: &Stacks, cells: Cells) -> Result<()> {
        if count(cells) != 2 || cells & self.used != 0 {
            return Err("one of its witnesses pairs cells that are not free".into());
        }
        self.splits.push(cells);
        self.given_up |= game.beneath(cells) | cells | cells << 1;
        self.used |= game.columns_with(cells);
        Ok(())
    }
}
