//! Computes one level of the database: every position with the same number of seeds.
//!
//! A move that banks a seed leads to a lower level, which is complete. Any other move is quiet: it lowers the rank of
//! the mover's row, leaves the other row alone and passes the turn. So a pair of rows is solved for both movers at once,
//! after the pairs of lower ranks. The pairs are cut into square tiles, and those on one diagonal are independent.
//!
//! Within a tile, moves are grouped by what they do to the other row. That is worked out once for each group and row,
//! and then the group's results all lie close together in the database.

use std::ops::Range;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use claimeven_core::bits::{Ones, Word};
use claimeven_core::games::kalah::Landing;

use crate::platform::memory::prefetch;
use crate::solver::kalah::board::{Board, Node, byte, single};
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
enum MoveEnding {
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
    ending: MoveEnding,
    /// What is sown in the other row.
    sown: W,
    /// The seeds left in the mover's row.
    kept: u8,
}

/// The moves that have one effect. A move's low byte is its row's lane. Its other bits are what the mover's new row
/// adds to the number of the resulting position.
type Group<W> = (Effect<W>, Vec<u64>);

/// The takes of one side's rows against one row of the other side, by lane. The padding keeps the same lane of
/// different lines out of the same cache set.
type LaneTakes = [u8; SIDE as usize + 64];

/// One side of a tile.
struct TileSide<W> {
    span: Span,
    rows: Vec<W>,
    /// The moves whose results are known before the tile is solved.
    groups: Vec<Group<W>>,
    /// The quiet moves that stay within the tile, each as the lanes before and after it. They are grouped by the pit of
    /// the other row that has to be empty. The group past the last pit has the moves with no such condition.
    inner: Vec<Vec<(u8, u8)>>,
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
            return self.fill_singly(first, second);
        }
        let (firsts, seconds) = (self.side(first, second.seeds), self.side(second, first.seeds));
        let (first_takes, mut second_takes) =
            (self.outer_takes(&firsts, &seconds), self.outer_takes(&seconds, &firsts));
        let all = self.points(first.seeds + second.seeds);
        let mask = |pit| {
            std::array::from_fn(|lane| {
                u8::MAX * u8::from(seconds.rows.get(lane).is_some_and(|&row| byte(row, pit) == 0))
            })
        };
        let are_empty: Vec<[u8; SIDE as usize]> = (0..=self.board.pits()).map(mask).collect();
        let mut moves: Vec<_> = firsts.inner.iter().map(|moves| moves.iter().peekable()).collect();

        // The moves within the tile. Each first row needs only the second rows' takes against earlier first rows.
        for ((lane, rank), &row) in (0..=u8::MAX).zip(first.ranks.clone()).zip(&firsts.rows) {
            let mut takes = [0; SIDE as usize];
            takes.iter_mut().zip(&first_takes).for_each(|(take, line)| *take = line[usize::from(lane)]);
            for (moves, are_empty) in moves.iter_mut().zip(&are_empty) {
                while let Some(&(_, to)) = moves.next_if(|inner| inner.0 == lane) {
                    for ((take, reply), is_empty) in takes.iter_mut().zip(&second_takes[usize::from(to)]).zip(are_empty)
                    {
                        *take = (all.wrapping_sub(*reply) & is_empty).max(*take);
                    }
                }
            }
            let line = &mut second_takes[usize::from(lane)];
            for (_, moves) in seconds.inner.iter().enumerate().filter(|&(pit, _)| byte(row, pit) == 0) {
                for &(from, to) in moves {
                    line[usize::from(from)] = all.wrapping_sub(takes[usize::from(to)]).max(line[usize::from(from)]);
                }
            }
            self.store(first.seeds, rank, second, takes[..seconds.rows.len()].iter().copied());
        }
        for (lane, rank) in (0..=u8::MAX).zip(second.ranks.clone()) {
            self.store(second.seeds, rank, first, second_takes.iter().map(|line| line[usize::from(lane)]));
        }
    }

    fn fill_singly(&self, first: &Span, second: &Span) {
        let seconds = self.rows(second);
        for own in self.rows(first) {
            for node in seconds.iter().flat_map(|&other| [Node { own, other }, Node { own: other, other: own }]) {
                self.takes[self.index.of(node).low() as usize].store(self.best_take(node) as u8, Relaxed);
            }
        }
    }

    /// The take that the database holds.
    #[inline(always)]
    pub fn stored(&self, node: Node<W>) -> i32 {
        self.takes[self.index.of(node).low() as usize].load(Relaxed).into()
    }

    /// The take of the best move, by what the database holds for the positions after it.
    #[inline(always)]
    pub fn best_take(&self, node: Node<W>) -> i32 {
        if node.is_over() {
            return self.board.final_take(node);
        }
        let (all, moves) = (self.board.points(node.seeds()), Ones(self.board.moves(node.own)));
        moves
            .map(|pit| self.board.step(node, pit))
            .map(|child| child.take(all, self.stored(child.node)))
            .fold(0, i32::max)
    }

    fn points(&self, seeds: u8) -> u8 {
        self.board.points(seeds.into()) as u8
    }

    fn rows(&self, span: &Span) -> Vec<W> {
        span.ranks.clone().map(|rank| self.index.row(span.seeds, rank)).collect()
    }

    fn place(&self, own: u8, own_rank: u64, other: u8, other_rank: u64) -> usize {
        (self.index.block(own, other).low() + own_rank * self.index.rows(other) + other_rank) as usize
    }

    /// Stores what one row takes against each of `others`.
    fn store(&self, seeds: u8, rank: u64, others: &Span, takes: impl Iterator<Item = u8>) {
        let stored = &self.takes[self.place(seeds, rank, others.seeds, others.ranks.start)..];
        stored.iter().zip(takes).for_each(|(stored, take)| stored.store(take, Relaxed));
    }

    /// Sorts the moves of the rows in `span`, against rows with `other` seeds.
    fn side(&self, span: &Span, other: u8) -> TileSide<W> {
        let rows = self.rows(span);
        let (mut groups, mut inner) = (Vec::<Group<W>>::new(), vec![Vec::new(); self.board.pits() + 1]);
        for (lane, &row) in (0..=u8::MAX).zip(&rows) {
            for pit in Ones(self.board.moves(row)) {
                let sowing = self.board.sowing(row, pit);
                let mut add = |ending, after| {
                    let (kept, rank) = self.index.rank(after);
                    if kept == span.seeds && sowing.gain == 0 && rank >= span.ranks.start {
                        let empty = if let MoveEnding::Miss(pit) = ending { pit.into() } else { self.board.pits() };
                        return inner[empty].push((lane, (rank - span.ranks.start) as u8));
                    }
                    let stride = if ending == MoveEnding::Again {
                        self.index.rows(span.seeds + other - sowing.gain - kept)
                    } else {
                        1
                    };
                    let (effect, entry) =
                        (Effect { ending, sown: sowing.other, kept }, (rank * stride) << 8 | u64::from(lane));
                    match groups.iter_mut().find(|group| group.0 == effect) {
                        Some(group) => group.1.push(entry),
                        None => groups.push((effect, vec![entry])),
                    }
                };
                let after = row.plus(sowing.own);
                if byte(after, sowing.last.into()) == 1 {
                    add(MoveEnding::Capture(sowing.opposite), after.minus(single(sowing.last.into(), 1)));
                    // A move that has been round the board has left no pit of the other row empty.
                    if self.board.landing == Landing::StandardCapture && sowing.gain == 0 {
                        add(MoveEnding::Miss(sowing.opposite), after);
                    }
                } else {
                    add(if sowing.again { MoveEnding::Again } else { MoveEnding::Pass }, after);
                }
            }
        }
        TileSide { span: span.clone(), rows, groups, inner }
    }

    /// For each of `others`, the best that each of `movers` takes by a move that leaves the tile.
    fn outer_takes(&self, movers: &TileSide<W>, others: &TileSide<W>) -> Vec<LaneTakes> {
        const AHEAD: usize = 3;
        let (all, mut lines) = (self.points(movers.span.seeds + others.span.seeds), vec![[0; _]; others.rows.len()]);
        let mut results = Vec::with_capacity(others.rows.len());
        for (effect, moves) in &movers.groups {
            results.clear();
            results.extend(
                others.rows.iter().enumerate().filter_map(|(lane, &row)| Some((lane, self.result(effect, row)?))),
            );
            let gain = self.points(movers.span.seeds - effect.kept - self.index.rank(effect.sown).0);
            for (at, &(lane, first)) in results.iter().enumerate() {
                if effect.ending == MoveEnding::Again {
                    improve(&mut lines[lane], &self.takes[first..], moves, |take| gain.wrapping_add(take));
                    continue;
                }
                if let Some(&(_, later)) = results.get(at + AHEAD) {
                    moves.iter().step_by(16).for_each(|entry| prefetch(&self.takes[later + (entry >> 8) as usize]));
                }
                improve(&mut lines[lane], &self.takes[first..], moves, |take| all.wrapping_sub(take));
            }
        }
        lines
    }

    /// The number of the position that `effect` makes of the other `row`, if the mover's new row has rank 0.
    #[inline(always)]
    fn result(&self, effect: &Effect<W>, row: W) -> Option<usize> {
        let row = row.plus(effect.sown);
        let (seeds, rank) = self.index.rank(match effect.ending {
            MoveEnding::Capture(pit) if self.board.landing == Landing::EmptyCapture || byte(row, pit.into()) > 0 => {
                row & !single::<W>(pit.into(), u8::MAX)
            }
            MoveEnding::Miss(pit) if byte(row, pit.into()) == 0 => row,
            MoveEnding::Capture(_) | MoveEnding::Miss(_) => return None,
            MoveEnding::Again | MoveEnding::Pass => row,
        });
        let is_again = effect.ending == MoveEnding::Again;
        Some(if is_again { self.place(effect.kept, 0, seeds, rank) } else { self.place(seeds, rank, effect.kept, 0) })
    }
}

/// Raises the takes in `line` to those of `moves`, which `lift` finds from the takes of their results.
#[inline(always)]
fn improve(line: &mut LaneTakes, takes: &[AtomicU8], moves: &[u64], lift: impl Fn(u8) -> u8) {
    for &entry in moves {
        let best = &mut line[usize::from(entry as u8)];
        *best = lift(takes[(entry >> 8) as usize].load(Relaxed)).max(*best);
    }
}
