//! The positions of any game by their [keys](super::key), for code that need not know which game it is.

use claimeven_core::game::{Code, Game, Packed, Scale, Step};
use claimeven_core::{Bounds, Error, Position, Rules, cause, with_game};

use super::key::Keyed;
use crate::short_list;

/// The position after a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyedChild {
    pub packed: Packed,
    /// Its mover's score, if the game is over.
    pub result: Option<i32>,
    /// `None` if the game is over, or the position is too large for a book.
    pub key: Option<u128>,
}

/// Rules that have books, without the swap.
#[derive(Clone, Debug)]
pub(crate) struct Keys {
    pub rules: Rules,
    /// The key of the position before any move.
    pub start: u128,
}

impl Keys {
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let rules = rules.for_books();
        let start = with_game!(rules, game => game.key(game.start()));
        let start = start.ok_or_else(|| cause::no_books_for_game(rules.to_string()))?;
        Ok(Self { rules, start })
    }

    /// The key of a `position` of these rules, with the swap or without.
    pub fn of(&self, position: &Position) -> Option<u128> {
        with_game!(self.rules, game => game.key(position.inner(game)))
    }

    /// The unfinished position that has `key`, if there is one.
    pub fn packed(&self, key: u128) -> Option<Packed> {
        with_game!(self.rules, game => game.decode(key).map(|board| game.pack(board)))
    }

    /// The unfinished position that has `key` as users see it, with nothing banked.
    pub fn position(&self, key: u128) -> Option<Position> {
        with_game!(self.rules, game => game.reach(&self.rules, game.decode(key)?))
    }

    /// What a message calls the position.
    pub fn name(&self, key: u128) -> String {
        self.position(key).map_or("a board that no game reaches".to_owned(), |position| position.to_string())
    }

    /// See [`Keyed::stage`].
    pub fn stage(&self, key: u128) -> u32 {
        with_game!(self.rules, game => game.board(key).map_or(0, |board| game.stage(board)))
    }

    /// Each move of the position that [`Self::packed`] gives.
    pub fn moves(&self, key: u128) -> Vec<(Code, Step<KeyedChild>)> {
        with_game!(self.rules, game => game.decode(key).map_or(Vec::new(), |board| children(game, board)))
    }

    /// Whether `bounds` are possible for the unfinished position under the rules, and are safe for a proof to rest on.
    pub fn allows(&self, key: u128, bounds: Bounds) -> bool {
        with_game!(self.rules, game => game.decode(key).is_some_and(|board| allows(game, board, bounds)))
    }
}

pub(super) fn children<G: Keyed>(game: &G, position: G::Position) -> Vec<(Code, Step<KeyedChild>)> {
    let child = |board| {
        let result = game.result(board);
        KeyedChild { packed: game.pack(board), result, key: game.key(board).filter(|_| result.is_none()) }
    };
    game.moves(position).map(|code| (code, game.step(position, code).map(child))).collect()
}

/// The moves that a book can name, in the order that numbers them: by the keys that they lead to. So a number means the
/// same move in every image of a position.
pub(crate) fn numbered(mut moves: Vec<(Code, Step<KeyedChild>)>) -> Vec<(Code, Step<KeyedChild>)> {
    let destination = |(_, step): &(Code, Step<KeyedChild>)| (step.position.key, step.again);
    moves.retain(|(_, step)| step.position.key.is_some());
    short_list::sort_by_key(&mut moves, destination);
    moves.dedup_by_key(|entry| destination(entry));
    moves
}

fn allows<G: Game>(game: &G, position: G::Position, bounds: Bounds) -> bool {
    let most = match G::SCALE {
        Scale::Earliness => game.longest(position).map_or(0, |plies| plies.div_ceil(2) as i32),
        Scale::Margin => game.swing(position),
        Scale::Distance { horizon } => horizon,
    };
    let has_no_length = |score| G::SCALE == Scale::Earliness && score != 0 && game.plies(position, score).is_none();
    // In a game with cycles, entries that say "won, with no deadline" could each be justified by the next in a circle.
    let has_no_deadline = G::CYCLIC && (bounds.lower == 1 || bounds.upper == -1);
    bounds.lower <= most && bounds.upper >= -most && !bounds.exact().is_some_and(has_no_length) && !has_no_deadline
}
