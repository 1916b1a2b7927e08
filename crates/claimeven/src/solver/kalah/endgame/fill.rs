//! Computes one level of the database: every position with the same number of seeds.
//!
//! A move that banks a seed leads to a lower level, which is complete. Any other move is quiet: it lowers the rank of
//! the mover's row, leaves the other row alone and passes the turn. So a pair of rows is solved for both movers at once,
//! after the pairs of lower ranks. The pairs are cut into square tiles, and those on one diagonal are independent.
//!
//! Within a tile, one move of one row is played against all the other rows in a tight loop. What it does to those rows
//! depends on little, so that is worked out once for the tile.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::bits::Word;
use crate::solver::kalah::board::{Board, byte, single};
use crate::solver::kalah::index::Index;

/// The rows along each side of a tile. A row's place among them, its lane, fits in a byte.
const SIDE: u64 = 256;

/// Rows with the same number of seeds and consecutive ranks.
#[derive(Clone)]
struct Span {
    seeds: u8,
    ranks: Range<u64>,
}

pub(super) struct Tile([Span; 2]);

/// The tiles of the level with `seeds`, each with its wave.
pub(super) fn tiles<W: Word, const PITS: usize>(index: &Index<W, PITS>, seeds: u8) -> Vec<(usize, Tile)> {
    let spans = |seeds| {
        let rows = index.rows(seeds);
        (0..rows.div_ceil(SIDE)).map(move |at| Span { seeds, ranks: at * SIDE..rows.min((at + 1) * SIDE) }).enumerate()
    };
    let mut tiles = Vec::new();
    for fewer in 0..=seeds / 2 {
        for (down, first) in spans(seeds - fewer) {
            // With as many seeds in each row, the tiles past the diagonal would repeat the others.
            let seconds = spans(fewer).filter(|&(across, _)| 2 * fewer < seeds || across <= down);
            tiles.extend(seconds.map(|(across, second)| (down + across, Tile([first.clone(), second]))));
        }
    }
    tiles
}

/// How a move ends, and against which of the other rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Again,
    Pass,
    /// Against the rows from which this pit is captured.
    Capture(u8),
    /// Against the rows that escape a capture, because this pit is empty.
    Miss(u8),
}

/// All that a move's result depends on, but for the rank of the mover's new row.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Effect<W> {
    ending: Ending,
    /// What is sown in the other row.
    sown: W,
    /// The seeds left in the mover's row.
    kept: u8,
}

/// One side of a tile, as the rows that are not to move.
struct Opponents<W> {
    span: Span,
    rows: Vec<W>,
    /// For the effects met so far, each row's lane, and above it the number of the result if the mover's rank is 0.
    results: Vec<(Effect<W>, Vec<u64>)>,
}

pub(super) struct Filler<'a, W, const PITS: usize> {
    pub board: &'a Board<W, PITS>,
    pub index: &'a Index<W, PITS>,
    pub takes: &'a [AtomicU8],
}

impl<W: Word, const PITS: usize> Filler<'_, W, PITS> {
    /// Solves a tile, all of whose earlier waves are solved.
    pub fn fill(&self, Tile([first, second]): &Tile) {
        if second.seeds == 0 {
            // The game is over.
            for rank in first.ranks.clone() {
                self.takes[self.place(first.seeds, rank, 0, 0)].store(first.seeds, Relaxed);
                self.takes[self.place(0, 0, first.seeds, rank)].store(0, Relaxed);
            }
            return;
        }
        let [mut firsts, mut seconds] = [first, second].map(|span| Opponents {
            span: span.clone(),
            rows: span.ranks.clone().map(|rank| self.index.row(span.seeds, rank)).collect(),
            results: Vec::new(),
        });
        // The second rows' quiet moves must wait for the first rows' values.
        for &row in &seconds.rows {
            self.solve_row(row, &mut firsts, false);
        }
        let quiet = self.quiet_moves(&seconds, first.seeds);
        let seeds = first.seeds + second.seeds;
        for (rank, &row) in first.ranks.clone().zip(&firsts.rows) {
            self.solve_row(row, &mut seconds, true);
            let (before, after) =
                (&self.takes[rank as usize..], &self.takes[self.place(first.seeds, rank, second.seeds, 0)..]);
            for (_, moves) in quiet.iter().enumerate().filter(|&(pit, _)| byte(row, pit) == 0) {
                for &(from, to) in moves {
                    before[from].store(before[from].load(Relaxed).max(seeds - after[to].load(Relaxed)), Relaxed);
                }
            }
        }
    }

    fn place(&self, own: u8, own_rank: u64, other: u8, other_rank: u64) -> usize {
        (self.index.block(own, other).low() + own_rank * self.index.rows(other) + other_rank) as usize
    }

    /// Stores what `row` takes against each of `others`, with its quiet moves or without.
    fn solve_row(&self, row: W, others: &mut Opponents<W>, with_quiet: bool) {
        let (own, rank) = self.index.rank(row);
        let seeds = own + others.span.seeds;
        let mut best = [0; SIDE as usize];
        for pit in self.board.moves(row) {
            let sowing = self.board.sowing(row, pit as usize);
            let mut play = |ending, after| {
                let (kept, rank) = self.index.rank(after);
                let given = seeds - sowing.gain - kept;
                let results = self.results(others, Effect { ending, sown: sowing.other, kept });
                if ending == Ending::Again {
                    self.improve(&mut best, results, rank * self.index.rows(given), |take| sowing.gain + take);
                } else {
                    self.improve(&mut best, results, rank, |take| seeds - take);
                }
            };
            let after = row.plus(sowing.own);
            if byte(after, sowing.last.into()) == 1 {
                play(Ending::Capture(sowing.opposite), after.minus(single(sowing.last.into(), 1)));
                // A move that has been round the board has left no pit of the other row empty.
                if with_quiet && !self.board.captures_empty && sowing.gain == 0 {
                    play(Ending::Miss(sowing.opposite), after);
                }
            } else if with_quiet || sowing.gain > 0 {
                play(if sowing.again { Ending::Again } else { Ending::Pass }, after);
            }
        }
        let first = self.place(own, rank, others.span.seeds, others.span.ranks.start);
        for (take, best) in self.takes[first..][..others.rows.len()].iter().zip(best) {
            take.store(best, Relaxed);
        }
    }

    #[inline(always)]
    fn improve(&self, best: &mut [u8; SIDE as usize], results: &[u64], offset: u64, lift: impl Fn(u8) -> u8) {
        let takes = &self.takes[offset as usize..];
        for &result in results {
            let best = &mut best[usize::from(result as u8)];
            *best = lift(takes[(result >> 8) as usize].load(Relaxed)).max(*best);
        }
    }

    fn results<'o>(&self, others: &'o mut Opponents<W>, effect: Effect<W>) -> &'o [u64] {
        let result = |(lane, row): (u64, &W)| {
            let row = row.plus(effect.sown);
            let (seeds, rank) = self.index.rank(match effect.ending {
                Ending::Capture(pit) if self.board.captures_empty || byte(row, pit.into()) > 0 => {
                    row & !single::<W>(pit.into(), u8::MAX)
                }
                Ending::Miss(pit) if byte(row, pit.into()) == 0 => row,
                Ending::Capture(_) | Ending::Miss(_) => return None,
                Ending::Again | Ending::Pass => row,
            });
            let is_again = effect.ending == Ending::Again;
            let place = if is_again {
                self.place(effect.kept, 0, seeds, rank)
            } else {
                self.place(seeds, rank, effect.kept, 0)
            };
            Some((place as u64) << 8 | lane)
        };
        let found = others.results.iter().position(|known| known.0 == effect).unwrap_or_else(|| {
            let mut results = Vec::with_capacity(others.rows.len());
            results.extend((0..).zip(&others.rows).filter_map(result));
            others.results.push((effect, results));
            others.results.len() - 1
        });
        &others.results[found].1
    }

    /// The quiet moves of `movers`, listed by the pit that must be empty in the other row, or one past the end. Each is
    /// its position's number against the first row with `other` seeds, and the rank of the mover's new row.
    fn quiet_moves(&self, movers: &Opponents<W>, other: u8) -> Vec<Vec<(usize, usize)>> {
        let mut lists = vec![Vec::new(); self.board.pits() + 1];
        for (rank, &row) in movers.span.ranks.clone().zip(&movers.rows) {
            for pit in self.board.moves(row) {
                let sowing = self.board.sowing(row, pit as usize);
                let after = row.plus(sowing.own);
                let may_capture = byte(after, sowing.last.into()) == 1;
                if sowing.gain == 0 && !(may_capture && self.board.captures_empty) {
                    let list = if may_capture { sowing.opposite.into() } else { self.board.pits() };
                    lists[list]
                        .push((self.place(movers.span.seeds, rank, other, 0), self.index.rank(after).1 as usize));
                }
            }
        }
        lists
    }
}
