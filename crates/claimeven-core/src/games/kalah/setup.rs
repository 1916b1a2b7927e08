//! Boards that are given as seeds and not as moves.
//!
//! One form is `<n,mover's store,other store,mover's pits...,other pits...>`. Another is two rows in sowing order, the
//! mover's first, each perhaps with its store in brackets: `1 0 2 0 3 1 (25) / 0 2 1 0 4 1 (8)`. The third is one list
//! round the board: a row, its store, the other row and its store.

use super::{Kalah, MAX_IN_ALL, MAX_IN_PITS, Position, Swap};
use crate::error::{Error, cause};
use crate::game::Game;
use crate::game::list::{fields, gaps};
use crate::game::notation::{GameNotation, Notation, State, bracketed, write_bracketed};
use crate::game::spec::number;
use crate::game::typed::is_separator;
use crate::value::Player;

/// The word after a board that makes the second player its mover.
const NORTH: &str = "north";
/// The words after a board that say whether a swap is to come, where that differs from what [`Kalah::state`] assumes.
const SWAP_WORDS: [&str; 2] = ["swap=no", "swap=yes"];

/// A board's counts, if the text has a board, and the text after them.
type Counted<'a> = (Option<Vec<u32>>, &'a str);

/// One of two typed rows.
struct Row<'a> {
    pits: Vec<&'a str>,
    store: Option<&'a str>,
    /// What follows the store, or a colon or a word.
    rest: &'a str,
}

impl<'a> Row<'a> {
    fn read(text: &'a str) -> Self {
        // Brackets round one field that follows others hold the store. Any others only enclose a list.
        let store = text.rmatch_indices('(').find_map(|(at, _)| {
            let (inner, rest) = text[at + 1..].split_once(')')?;
            let pits: Vec<_> = fields(&text[..at]).collect();
            let [store] = <[_; 1]>::try_from(Vec::from_iter(fields(inner))).ok()?;
            (!pits.is_empty()).then_some(Self { pits, store: Some(store), rest })
        });
        store.unwrap_or_else(|| {
            let end = [":", NORTH, "swap="].into_iter().filter_map(|mark| text.find(mark)).min().unwrap_or(text.len());
            Self { pits: fields(&text[..end]).collect(), store: None, rest: &text[end..] }
        })
    }
}

impl Kalah {
    /// The counts of the form with `<`, and the text after them, if `text` is two rows. A slash may also stand between
    /// two short turns of moves.
    fn two_rows<'a>(&self, text: &'a str) -> Option<Result<Counted<'a>, Error>> {
        let [own, other] = <[_; 2]>::try_from(text.split('/').collect::<Vec<_>>()).ok()?.map(Row::read);
        let lengths = [own.pits.len(), other.pits.len()];
        let is_alike = lengths[0] == lengths[1] && lengths[0] >= self.pits.min(3);
        let has_typo = lengths.contains(&self.pits) && lengths[0].abs_diff(lengths[1]) == 1 && self.pits > 3;
        if text.contains('<') || !(is_alike || has_typo || own.store.is_some() || other.store.is_some()) {
            return None;
        }
        if let Some(&length) = lengths.iter().find(|&&length| length != self.pits) {
            return Some(Err(cause::with_store_in_brackets(cause::wrong_pit_count(length, self.spec(), self.pits))));
        }
        let stores = [own.store, other.store].map(|store| store.unwrap_or("0"));
        let counts = stores.into_iter().chain(own.pits).chain(other.pits).map(|field| number(field).ok_or(field));
        let counts = [Ok(self.pits as u32)].into_iter().chain(counts).chain(fields(own.rest).map(Err));
        let rest = other.rest.trim_start().trim_start_matches(':');
        Some(counts.collect::<Result<_, _>>().map(|counts| (Some(counts), rest)).map_err(cause::not_a_count))
    }

    /// The board, if `text` lists it round the circle. Such a list of numbers could also be moves. So unless it is
    /// known to be a board, it must add up to the game's seeds, have a number that is no pit, and not be playable as
    /// moves.
    pub(super) fn read_circle(&self, text: &str, notation: Notation) -> Option<Result<State<Position>, Error>> {
        let counts: Vec<_> = fields(text).map(number).collect::<Option<_>>()?;
        let is_plain =
            gaps(text).is_ok_and(|gaps| gaps.iter().all(|gap| *gap == gaps[0])) && !text.contains(['<', '/']);
        let play = |position: Position, &count: &u32| {
            let pit = count.checked_sub(u32::from(!notation.zero_based))?;
            self.moves(position).any(|legal| legal == pit).then(|| self.step(position, pit).position)
        };
        let is_meant = || {
            counts.iter().map(|&count| u64::from(count)).sum::<u64>() == 2 * self.pits as u64 * u64::from(self.seeds)
                && counts.iter().any(|&count| count == 0 || count > self.pits as u32)
                && counts.iter().try_fold(self.start(), play).is_none()
        };
        if counts.len() != 2 * self.pits + 2 || !is_plain {
            let wrong_length = || Err(cause::wrong_cell_count(counts.len(), self.spec(), 2 * self.pits + 2));
            return (notation.stated.is_board && !text.contains('/')).then(wrong_length);
        } else if !notation.stated.is_board && !is_meant() {
            return None;
        }
        let stated = notation.stated.mover.or(notation.stated.likely_mover);
        let Some(mover) = stated.map_or(Some(Player::First), |side| side.colour([None; 2])) else {
            return Some(Err(cause::unclear_mover()));
        };
        let sides = [mover, mover.other()].map(|side| &counts[side.index() * (self.pits + 1)..][..=self.pits]);
        Some(self.state(sides.map(|side| &side[..self.pits]), sides.map(|side| side[self.pits]), mover, None))
    }

    /// The board that `text` starts with, if any, and the moves after it.
    pub(super) fn read_setup<'a>(&self, text: &'a str) -> Result<(Option<State<Position>>, &'a str), Error> {
        let (Some(counts), mut rest) = self.two_rows(text).unwrap_or_else(|| bracketed(text))? else {
            return Ok((None, text));
        };
        let mut follows = |word| rest.trim_start_matches(is_separator).strip_prefix(word).map(|it| rest = it).is_some();
        let mover = if follows(NORTH) { Player::Second } else { Player::First };
        let may_swap = SWAP_WORDS.into_iter().position(follows).map(|index| index == 1);
        let wanted = 2 * counts.first().map_or(self.pits as u64, |&pits| pits.into()) + 3;
        let (&[_, own, other, ref rows @ ..], true) = (&counts[..], counts.len() as u64 == wanted) else {
            return Err(cause::bad_pit_list(counts.len(), wanted));
        };
        Ok((Some(self.state(rows.split_at(rows.len() / 2).into(), [own, other], mover, may_swap)?), rest))
    }

    pub(super) fn write_board(&self, State { position, mover, banked }: State<Position>) -> String {
        let pits = position.rows.iter().flat_map(|row| &row[..self.pits]).map(|&seeds| seeds.into());
        let stores = banked.map(i32::cast_unsigned);
        let board = write_bracketed([self.pits as u32].into_iter().chain(stores).chain(pits));
        let may_swap = position.swap != Swap::Past;
        let swap = (may_swap != self.is_fresh_deal(stores, mover)).then_some(SWAP_WORDS[usize::from(may_swap)]);
        [Some(&*board), (mover == Player::Second).then_some(NORTH), swap]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Whether a board is taken for the start of a game, with a swap to come.
    fn is_fresh_deal(&self, stores: [u32; 2], mover: Player) -> bool {
        self.has_swap && stores == [0; 2] && mover == Player::First
    }

    /// The board with these rows and stores, the mover's first. Unless `may_swap` says, only a fresh deal has a swap to
    /// come.
    pub(super) fn state(
        &self,
        rows: [&[u32]; 2],
        stores: [u32; 2],
        mover: Player,
        may_swap: Option<bool>,
    ) -> Result<State<Position>, Error> {
        if let Some(row) = rows.iter().find(|row| row.len() != self.pits) {
            return Err(cause::wrong_pit_count(row.len(), self.spec(), self.pits));
        }
        let sum = |counts: &[u32]| counts.iter().fold(0, |sum: u32, &count| sum.saturating_add(count));
        let in_pits = sum(&rows.map(sum));
        let in_all = in_pits.saturating_add(sum(&stores));
        if in_pits > MAX_IN_PITS || in_all > MAX_IN_ALL {
            return Err(cause::too_many_seeds(MAX_IN_PITS, MAX_IN_ALL));
        }
        let swap = match (may_swap.unwrap_or(self.is_fresh_deal(stores, mover)), mover, stores) {
            (false, ..) => Swap::Past,
            _ if !self.has_swap => return Err(cause::no_swap_rule(SWAP_WORDS[1])),
            (_, Player::First, [store, 0]) if in_all <= MAX_IN_PITS => Swap::Ahead(store as u16),
            (_, Player::Second, [0, store]) if in_all <= MAX_IN_PITS => Swap::Offered(store as u16),
            _ => return Err(cause::swap_out_of_turn()),
        };
        let rows = rows.map(|row| std::array::from_fn(|pit| row.get(pit).map_or(0, |&seeds| seeds as u16)));
        Ok(State { position: Position { rows, swap }, mover, banked: stores.map(u32::cast_signed) })
    }
}
