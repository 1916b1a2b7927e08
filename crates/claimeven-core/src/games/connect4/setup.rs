//! Boards that are given as cells and not as moves.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::forms::Board;
use super::{Connect4, Position};
use crate::error::{Error, cause};
use crate::game::marks::{Stated, Words};
use crate::game::notation::State;
use crate::games::stacks;
use crate::layout::Layout;
use crate::value::Player;

const MOST_DEAD_ENDS: usize = 2_000_000;

impl Connect4 {
    /// The discs of the first and the second player. Refuses a board of another size, and a disc that floats.
    pub fn gather(&self, layout: &Layout) -> Result<[u128; 2], Error> {
        let size = self.size();
        let Layout::Grid { columns, .. } = layout else { return Err(cause::not_a_grid()) };
        let odd_column = columns.iter().find(|column| column.len() != size.rows as usize);
        if columns.len() != size.columns as usize || odd_column.is_some() {
            let rows = odd_column.map_or(size.rows as usize, Vec::len);
            return Err(cause::wrong_board_size(columns.len(), rows, size.to_string()));
        }
        let discs = stacks::gather(columns, |column, row| self.geometry.cell(column, row));
        discs.map_err(|column| cause::floating_disc(column + 1))
    }

    /// The position with these discs of the first and the second player, if a game can reach it.
    pub(super) fn checked(&self, discs: [u128; 2], mover: Option<Player>) -> Result<State<Position>, Error> {
        let is_swapped = self.has_swap && self.is_swapped(discs, mover)?;
        let began = if is_swapped { Player::Second } else { Player::First };
        let mover = stacks::turn(discs, began, mover, |discs| self.geometry.lines(discs) != 0)?;
        let occupied = discs[0] | discs[1];
        let may_swap = self.has_swap && !is_swapped && occupied.count_ones() < 2;
        Ok(State { mover, ..State::new(Position { mine: discs[mover.index()], occupied, may_swap }) })
    }

    /// Under the swap rule: whether the second player has taken over the side that began.
    fn is_swapped(&self, discs: [u128; 2], mover: Option<Player>) -> Result<bool, Error> {
        let ([first, second], lines) =
            (discs.map(u128::count_ones), discs.map(|discs| self.geometry.lines(discs) != 0));
        match mover {
            _ if first != second || first == 0 => Ok(first + 1 == second),
            Some(mover) => Ok(mover == Player::Second),
            None if lines == [false; 2] => Err(cause::unknown_swap()),
            None => Ok(lines[0]),
        }
    }

    /// The position on a board whose colours do not say who began.
    ///
    /// The side with more discs began. With as many of each, it was the loser, or the side to move if the text names
    /// one, or else red. Where the answer has to name the players, it also returns the user's marks for the two.
    pub(super) fn recoloured(&self, board: &Board) -> Result<(State<Position>, Option<Words>), Error> {
        let [red, yellow] = self.gather(&board.layout)?;
        let (discs, is_level) = ((red | yellow).count_ones(), red.count_ones() == yellow.count_ones());
        if let Some(number) = board.move_number.filter(|&number| number > discs + 1) {
            return Err(cause::move_or_move_number(number));
        }
        let has_line = |discs| self.geometry.lines(discs) != 0;
        // Programs disagree on whose turn it is once the game is over.
        let is_over = has_line(red) || has_line(yellow) || discs == self.size().cells();
        let mover = if is_over { board.mover } else { board.stated_mover() };
        let began = board.colour(board.stated.began).filter(|_| is_level && discs > 0 && !is_over);
        let is_assumed = is_level && discs > 0 && !is_over && mover.is_none();
        if is_assumed && began.is_none() && board.is_in_doubt() {
            return Err(cause::unclear_mover());
        }
        if self.has_swap {
            // Here red is always the first player, and yellow has begun if he has swapped.
            return Ok((self.checked([red, yellow], mover.or(began))?, None));
        }
        let yellow_began = match (red.count_ones().cmp(&yellow.count_ones()), mover.or(began)) {
            (Ordering::Equal, Some(side)) => side == Player::Second,
            (Ordering::Equal, None) => has_line(red),
            (counts, _) => counts == Ordering::Less,
        };
        let (mut sides, mut marks) = ([red, yellow], board.words.clone());
        if yellow_began {
            sides.reverse();
            marks.reverse();
        }
        let state = self.checked(sides, mover.map(|side| if yellow_began { side.other() } else { side }))?;
        Ok((state, (is_assumed || yellow_began).then_some(marks)))
    }

    /// [`Self::recoloured`] for `rows` from the top that hold only 0 for empty, 1 and 2, if they are a position.
    pub(crate) fn numbered(&self, rows: &[Vec<u8>]) -> Option<(State<Position>, Option<Words>)> {
        let width = self.size().columns as usize;
        if rows.iter().any(|row| row.len() != width || row.iter().any(|&cell| cell > 2)) {
            return None;
        }
        let owner = |cell: u8| [None, Some(Player::First), Some(Player::Second)][usize::from(cell)];
        let column = |column: usize| rows.iter().rev().map(|row| owner(row[column])).collect();
        let layout = Layout::Grid { columns: (0..width).map(column).collect(), winning: Vec::new() };
        let words = [1, 2].map(|cell| rows.iter().any(|row| row.contains(&cell)).then(|| cell.to_string()));
        self.recoloured(&Board { layout, words, mover: None, move_number: None, stated: Stated::default() }).ok()
    }

    /// The columns from the left, each from the bottom.
    pub(super) fn cells(&self, State { position, mover, .. }: State<Position>) -> Vec<Vec<Option<Player>>> {
        let discs = [mover, mover.other()].map(|side| [position.mine, position.theirs()][side.index()]);
        stacks::scatter(discs, (self.size().columns, self.size().rows), |column, row| self.geometry.cell(column, row))
    }

    /// The discs in the winner's lines. Where both sides have one, the side that just moved has won.
    pub(super) fn winning(&self, position: Position) -> Vec<[u32; 2]> {
        let geometry = &self.geometry;
        let discs = if self.is_won(position) { position.theirs() } else { position.mine };
        let cells =
            (0..4).fold(0, |cells, direction| cells | geometry.spread(geometry.starts(discs, direction), direction));
        stacks::places(cells, (self.size().columns, self.size().rows), |column, row| geometry.cell(column, row))
    }

    /// Moves that lead to `position`, if a bounded search finds any.
    pub fn moves_to(&self, position: Position) -> Option<Vec<u32>> {
        self.unwind(position, &mut HashSet::new())
    }

    fn unwind(&self, position: Position, dead_ends: &mut HashSet<u128>) -> Option<Vec<u32>> {
        if position.occupied == 0 {
            return Some(Vec::new());
        }
        for (column, before) in self.parents(position).rev() {
            if dead_ends.len() < MOST_DEAD_ENDS
                && self.geometry.lines(before.mine) == 0
                && dead_ends.insert(before.occupied)
                && let Some(mut moves) = self.unwind(before, dead_ends)
            {
                moves.push(column);
                return Some(moves);
            }
        }
        None
    }
}
