//! Move ordering: the sooner the best move comes, the more of the others are cut off.

use claimeven_core::game::{Code, Game};

/// The moves that fit without an allocation, which is enough for every game but Nim.
const FEW: usize = 20;

/// The moves of one node. Each is stored as `rank << 16 | move`, and the lowest rank comes first.
pub(super) struct MoveList {
    few: [u64; FEW],
    /// Takes over when `few` overflows.
    many: Vec<u64>,
    left: std::ops::Range<usize>,
}

impl MoveList {
    /// In the order given.
    pub fn plain(moves: impl Iterator<Item = Code>) -> Self {
        Self::of(moves.map(u64::from))
    }

    /// All the moves of a position, the most promising first by the game's rules.
    pub fn likeliest_first<G: Game>(game: &G, position: G::Position) -> Self {
        let move_score = game.move_score(position);
        Self::ordered(game.moves(position), |played| move_score(played).into())
    }

    /// From the highest `score` down.
    pub fn ordered(moves: impl Iterator<Item = Code>, score: impl Fn(Code) -> u32) -> Self {
        let mut moves = Self::of(moves.map(|played| u64::from(!score(played)) << 16 | u64::from(played)));
        moves.all().sort_unstable();
        moves
    }

    fn of(entries: impl Iterator<Item = u64>) -> Self {
        let (mut few, mut many, mut count) = ([0; FEW], Vec::new(), 0);
        for entry in entries {
            match count {
                ..FEW => few[count] = entry,
                FEW => many = [&few[..], &[entry]].concat(),
                _ => many.push(entry),
            }
            count += 1;
        }
        Self { few, many, left: 0..count }
    }

    fn all(&mut self) -> &mut [u64] {
        self.few.get_mut(..self.left.end).unwrap_or(&mut self.many)
    }

    pub fn remaining(&self) -> usize {
        self.left.len()
    }
}

impl Iterator for MoveList {
    type Item = Code;

    #[inline]
    fn next(&mut self) -> Option<Code> {
        self.left.next().map(|index| self.all()[index] as Code & 0xffff)
    }
}
