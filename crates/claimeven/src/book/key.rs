//! A book's key for a position: short, and the same for all its symmetric images.
//!
//! On a board of stacks it is, from the top: a leading one; each stack's height in unary, as ones closed by a zero; and
//! one bit for each piece, set if it is the mover's. In Kalah it is a leading one, and each pit's seeds in unary.
//! Positions of one shape have neighbouring keys, so the gaps between the keys of a book are small.

use claimeven_core::game::{Game, GameNotation, State};
use claimeven_core::games::connect4::{self, Connect4};
use claimeven_core::games::custom::Custom;
use claimeven_core::games::kalah::{self, Kalah};
use claimeven_core::games::nim::Nim;
use claimeven_core::games::popout::{self, PopOut};
use claimeven_core::games::score4::{self, Score4};
use claimeven_core::{Player, Position, Rules};

/// The most pieces that a key has room for.
pub(crate) const MAX_PLIES: u32 = 55;

/// A game as books see it. With the default methods it has no books.
pub(crate) trait Keyed: GameNotation {
    /// `None` if the position is too large, or has a swap to come.
    fn key(&self, _position: Self::Position) -> Option<u128> {
        None
    }

    /// The board that has `key`, unchecked: for a key that no board has, it may return any board. See [`Self::decode`].
    fn board(&self, _key: u128) -> Option<Self::Position> {
        None
    }

    /// How far a game has come: the pieces on the board, or the seeds in the stores. It must be monotonic in the key,
    /// so that a book's entries are grouped by stage.
    fn stage(&self, _position: Self::Position) -> u32 {
        0
    }

    /// Boards from which a move leads here, and passes the turn with nothing banked. The list may be incomplete.
    fn parents(&self, _position: Self::Position) -> Vec<Self::Position> {
        Vec::new()
    }

    /// `board` as users see it, unless no game reaches it.
    fn reach(&self, rules: &Rules, board: Self::Position) -> Option<Position> {
        let mover = if self.stage(board).is_multiple_of(2) { Player::First } else { Player::Second };
        Some(Position::at(rules, self, State { mover, ..State::new(board) }))
    }

    /// The unfinished position that has `key`, if there is one.
    fn decode(&self, key: u128) -> Option<Self::Position> {
        self.board(key).filter(|&board| self.result(board).is_none() && self.key(board) == Some(key))
    }
}

/// Nim is solved by a formula, and needs no book.
impl Keyed for Nim {}

/// A book's file could not name a custom game's rules.
impl Keyed for Custom {}

/// A stack's height, and a bit for each of its pieces from the bottom, set if it is the mover's.
type Stack = (u32, u128);

/// `bits`, followed by `count` ones and a zero.
fn with_unary(bits: u128, count: u32) -> u128 {
    (bits << count | ((1 << count) - 1)) << 1
}

fn key_of_stacks(stacks: impl Iterator<Item = Stack>, pieces: u32) -> u128 {
    let (mut shape, mut colours) = (1_u128, 0_u128);
    for (height, own) in stacks {
        shape = with_unary(shape, height);
        colours = colours << height | own;
    }
    shape << pieces | colours
}

/// Each of the `count` stacks in `key` with its number, the last first. None is taller than `tallest`.
fn stacks_of_key(key: u128, count: u32, tallest: u32) -> impl Iterator<Item = (u32, Stack)> {
    let leading_bit = key.max(1).ilog2();
    let pieces = leading_bit.saturating_sub(count) / 2;
    let (mut shape, mut colours) = ((key ^ 1 << leading_bit) >> pieces, key);
    (0..count).rev().map(move |index| {
        let height = (shape >> 1).trailing_ones().min(tallest).min(MAX_PLIES);
        let own = colours & ((1 << height) - 1);
        shape >>= height + 1;
        colours >>= height;
        (index, (height, own))
    })
}

/// The discs of `key`, whether or not drops alone can lead to them.
fn grid_of_key(grid: &Connect4, key: u128) -> connect4::Position {
    let mut position = connect4::Position::default();
    for (column, (height, own)) in stacks_of_key(key, grid.size().columns, grid.size().rows) {
        let first_bit = column * grid.geometry.stride();
        position.occupied |= ((1 << height) - 1) << first_bit;
        position.mine |= own << first_bit;
    }
    position
}

impl Keyed for Connect4 {
    fn key(&self, position: connect4::Position) -> Option<u128> {
        let discs = position.discs();
        if discs > MAX_PLIES || position.may_swap {
            return None;
        }
        let stack = |column| {
            let height = self.height(position, column);
            (height, position.mine >> (column * self.geometry.stride()) & ((1 << height) - 1))
        };
        let stacks = (0..self.size().columns).map(stack);
        Some(key_of_stacks(stacks.clone(), discs).min(key_of_stacks(stacks.rev(), discs)))
    }

    fn board(&self, key: u128) -> Option<connect4::Position> {
        let position = grid_of_key(self, key);
        let is_legal = position.mine.count_ones() == position.discs() / 2 && self.geometry.lines(position.mine) == 0;
        is_legal.then_some(position)
    }

    fn stage(&self, position: connect4::Position) -> u32 {
        position.discs()
    }

    fn parents(&self, position: connect4::Position) -> Vec<connect4::Position> {
        Connect4::parents(self, position).map(|(_, parent)| parent).collect()
    }

    /// As moves from the empty board.
    fn reach(&self, rules: &Rules, board: connect4::Position) -> Option<Position> {
        let mut position = rules.start();
        self.moves_to(board)?.into_iter().for_each(|column| position.push(self, column));
        Some(position)
    }
}

impl Keyed for PopOut {
    fn key(&self, position: popout::Position) -> Option<u128> {
        self.grid.key(position.discs).filter(|_| !position.is_drawn)
    }

    fn board(&self, key: u128) -> Option<popout::Position> {
        Some(popout::Position { discs: grid_of_key(&self.grid, key), is_drawn: false })
    }

    fn stage(&self, position: popout::Position) -> u32 {
        position.discs.discs()
    }
}

impl Keyed for Score4 {
    fn key(&self, position: score4::Position) -> Option<u128> {
        let beads = self.stage(position);
        let key = |image: score4::Position| {
            let own = |peg: u32| (0..4).map(|level| u128::from(image.mine >> (16 * level + peg) & 1) << level).sum();
            key_of_stacks((0..16).map(|peg| ((image.occupied & score4::PEG << peg).count_ones(), own(peg))), beads)
        };
        (beads <= MAX_PLIES).then(|| self.images(position).into_iter().map(key).fold(key(position), u128::min))
    }

    fn board(&self, key: u128) -> Option<score4::Position> {
        let mut position = score4::Position::default();
        for (peg, (height, own)) in stacks_of_key(key, 16, 4) {
            for level in 0..height {
                position.occupied |= 1 << (16 * level + peg);
                position.mine |= (own as u64 >> level & 1) << (16 * level + peg);
            }
        }
        let is_legal = position.mine.count_ones() == self.stage(position) / 2 && score4::lines(position.mine) == 0;
        is_legal.then_some(position)
    }

    fn stage(&self, position: score4::Position) -> u32 {
        position.occupied.count_ones()
    }
}

impl Keyed for Kalah {
    fn key(&self, position: kalah::Position) -> Option<u128> {
        let fits = self.unbanked(position) as usize + 2 * self.pits < 128;
        let pits = position.rows.iter().flat_map(|row| &row[..self.pits]);
        (fits && !self.may_swap(position)).then(|| pits.fold(1, |key, &seeds| with_unary(key, seeds.into())))
    }

    fn board(&self, key: u128) -> Option<kalah::Position> {
        let mut rest = key ^ 1 << key.checked_ilog2()?;
        let mut rows = [[0; kalah::MAX_PITS]; 2];
        for pit in rows.iter_mut().flat_map(|row| &mut row[..self.pits]).rev() {
            *pit = (rest >> 1).trailing_ones() as u16;
            rest >>= *pit + 1;
        }
        Some(kalah::Position::new(rows))
    }

    fn stage(&self, position: kalah::Position) -> u32 {
        self.total_seeds().saturating_sub(self.unbanked(position) as u32)
    }

    /// With empty stores, so that its score is the margin of the seeds in the pits.
    fn reach(&self, rules: &Rules, board: kalah::Position) -> Option<Position> {
        Some(Position::at(rules, self, State::new(board)))
    }
}

#[cfg(test)]
mod tests {
    use claimeven_core::with_game;
    use rand::seq::IteratorRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn check<G: Keyed>(game: &G, random: &mut ChaCha8Rng) {
        let mut position = game.start();
        while let Some(key) = game.key(position).filter(|_| game.result(position).is_none()) {
            assert_eq!(game.decode(key).map(|found| game.canonical(found)), Some(game.canonical(position)));
            assert!(game.images(position).into_iter().all(|image| game.key(image) == Some(key)));
            for other in [key ^ 1 << random.random_range(0..128), random.random(), u128::MAX, 0] {
                assert!(game.decode(other).is_none_or(|found| game.key(found) == Some(other)));
            }
            position = game.step(position, game.moves(position).choose(random).unwrap()).position;
        }
        assert_ne!(position, game.start());
    }

    #[test]
    fn every_key_reads_back_and_no_other_number_panics() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let games = ["connect4", "connect4:16x7", "connect4:1x127", "popout", "score4", "kalah:6x6", "kalah:4x12"];
        for rules in games.map(|game| game.parse::<Rules>().unwrap()) {
            (0..50).for_each(|_| with_game!(rules, game => check(game, random)));
        }
    }
}
