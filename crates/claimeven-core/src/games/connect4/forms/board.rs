//! A board in the user's own marks: which is the empty cell, which are the discs, and whose turn it is said to be.

use crate::error::{Error, cause};
use crate::game::marks::{Mark, Side, Stated, Words};
use crate::layout::Layout;
use crate::value::Player::{self, First, Second};

/// The marks that may stand for an empty cell on a board that has no [blank](Mark::Blank).
const MAY_BE_EMPTY: [Mark; 5] = [Mark::Zero, Mark::White, Mark::Black, Mark::Blue, Mark::MinusOne];

/// A board in its own colours: [`First`] is red, whether or not red began.
pub(crate) struct Board {
    pub layout: Layout,
    /// How red's discs and yellow's are written, if the board has any.
    pub words: Words,
    /// The side to move of a FEN.
    pub mover: Option<Player>,
    /// A FEN's move number, if it could also be meant as a move.
    pub move_number: Option<u32>,
    pub stated: Stated,
}

impl Board {
    /// The board that `rows` show from the top. With `may_flip` they are read from the bottom if only that way lets
    /// every disc rest on another.
    pub(super) fn new(rows: &[Vec<String>], may_flip: bool, stated: Stated) -> Result<Self, Error> {
        let width = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            return Err(cause::uneven_rows(odd + 1, rows[odd].len(), width));
        }
        let mark = |word: &String| Mark::of(word).ok_or_else(|| cause::not_a_cell(word));
        let mut marks = rows.iter().map(|row| row.iter().map(mark).collect()).collect::<Result<Vec<Vec<_>>, _>>()?;
        if stated.is_bottom_first {
            marks.reverse();
        }
        let flipped: Vec<_> = marks.iter().rev().cloned().collect();
        let ((mut empty, is_sound), (flipped_empty, is_sound_flipped)) = (empty_mark(&marks), empty_mark(&flipped));
        if may_flip && !is_sound && is_sound_flipped {
            (marks, empty) = (flipped, flipped_empty);
        } else if may_flip && is_sound_flipped && flipped != marks && stated.mover.is_some() && !stated.is_bottom_first
        {
            // With only full columns, the board is sound either way up. OpenSpiel, which marks empty cells with a
            // point, lists the bottom row first, and other programs the top.
            if rows.iter().flatten().any(|word| word == ".") {
                return Err(cause::unclear_row_order());
            }
        }
        let word = |wanted: Mark| rows.iter().flatten().find(|word| Mark::of(word) == Some(wanted)).cloned();
        let discs = match disc_marks(&marks, empty)[..] {
            // CodinGame writes `.` for empty, 0 for the first player and 1 for the second.
            [Mark::One] if word(empty).as_deref() == Some(".") => [None, Some(Mark::One)],
            [only] if only >= Mark::Two => [None, Some(only)],
            ref discs @ ([] | [_] | [_, _]) => [discs.first().copied(), discs.get(1).copied()],
            ref discs => return Err(cause::too_many_colours(discs.len())),
        };
        let cell = |mark| (mark != empty).then_some(if Some(mark) == discs[0] { First } else { Second });
        let column = |column: usize| marks.iter().rev().map(|row| cell(row[column])).collect();
        let layout = Layout::Grid { columns: (0..width).map(column).collect(), winning: Vec::new() };
        Ok(Self { layout, words: discs.map(|disc| word(disc?)), mover: None, move_number: None, stated })
    }

    /// The colour that `side` is on this board.
    pub fn colour(&self, side: Option<Side>) -> Option<Player> {
        side?.colour([0, 1].map(|index| Mark::of(self.words[index].as_ref()?)))
    }

    /// The colour that is said to be to move.
    pub fn stated_mover(&self) -> Option<Player> {
        let Stated { mover, likely_mover, last_mover, .. } = self.stated;
        self.mover.or(self.colour(mover.or(likely_mover))).or(self.colour(last_mover).map(Player::other))
    }

    /// Whether something beside the board may say that yellow is to move, but is not clear.
    pub fn is_in_doubt(&self) -> bool {
        let Stated { mover, likely_mover, last_mover, began, mentioned, .. } = self.stated;
        mover.or(likely_mover).or(last_mover).or(began).is_some() || self.colour(mentioned) == Some(Second)
    }
}

/// The marks other than `empty`, in order.
fn disc_marks(rows: &[Vec<Mark>], empty: Mark) -> Vec<Mark> {
    let mut discs: Vec<_> = rows.iter().flatten().copied().filter(|&mark| mark != empty).collect();
    discs.sort_unstable();
    discs.dedup();
    discs
}

/// The mark of the empty cells, and whether the board is then sound: no disc floats, and two sides took turns. That
/// test tells blue holes from blue discs, and a 0 for nobody from a 0 for the first player.
fn empty_mark(rows: &[Vec<Mark>]) -> (Mark, bool) {
    let count = |mark| rows.iter().flatten().filter(|&&other| other == mark).count();
    let bears_nothing = |mark| {
        rows.windows(2).all(|pair| pair[0].iter().zip(&pair[1]).all(|(&above, &below)| below != mark || above == mark))
    };
    let is_sound = |empty| {
        let counts: Vec<_> = disc_marks(rows, empty).into_iter().map(count).chain([0, 0]).collect();
        bears_nothing(empty) && counts.len() <= 4 && counts[0].abs_diff(counts[1]) < 2
    };
    let others = MAY_BE_EMPTY.into_iter().rev().filter(|&mark| count(Mark::Blank) == 0 && count(mark) > 0);
    // A full board has no empty cell. `Blank` is chosen for it, since no cell has that mark.
    let likeliest = [Mark::Blank].into_iter().chain(others);
    let likeliest = likeliest.max_by_key(|&mark| (is_sound(mark), count(mark) > 0, bears_nothing(mark), count(mark)));
    let empty = likeliest.unwrap_or(Mark::Blank);
    (empty, is_sound(empty))
}
