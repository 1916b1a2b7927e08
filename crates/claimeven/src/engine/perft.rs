//! Counts move sequences and positions, to check a game's rules against published numbers.

use std::ops::ControlFlow;

use claimeven_core::game::{Game, Packed, Scale, State};
use claimeven_core::{Error, Player, cause};

use crate::limits::{Meter, Stopped};
use crate::platform::batch;

/// Subtrees this shallow are counted without a look at the limits.
const UNWATCHED_DEPTH: u32 = 4;
/// Subtrees with at most about this many leaves are counted in the same way.
const UNWATCHED_LEAVES: u64 = 100_000;
/// Past this, a game with cycles would outgrow the stack long before any count was done.
const DEEPEST: u32 = 5000;
/// Threads share the positions this many moves in.
const SPLIT_DEPTH: u32 = 3;

fn stopped(_: Stopped) -> Error {
    cause::count_stopped()
}

pub(crate) fn sequences<G: Game>(
    game: &G,
    start: G::Position,
    depth: u32,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<u64, Error> {
    if depth > game.longest(start).unwrap_or(u32::MAX) {
        return Ok(0);
    }
    if depth > DEEPEST {
        return Err(cause::count_too_deep(DEEPEST));
    }
    let (mut roots, mut split) = (vec![start], 0);
    while split < depth.min(SPLIT_DEPTH) && roots.len() < 256 {
        split += 1;
        roots = roots.into_iter().flat_map(|position| children(game, position)).collect();
    }
    let mut total = Ok(0);
    batch::spread(
        threads,
        roots.into_iter(),
        |root| watched(game, root, depth - split, meter),
        |count| {
            total = total.and_then(|total| Ok(total + count?));
            if total.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    total.map_err(stopped)
}

fn children<G: Game>(game: &G, position: G::Position) -> impl Iterator<Item = G::Position> {
    game.moves(position).map(move |legal| game.step(position, legal).position)
}

fn watched<G: Game>(game: &G, position: G::Position, depth: u32, meter: &Meter<'_>) -> Result<u64, Stopped> {
    meter.check()?;
    if depth > UNWATCHED_DEPTH || (game.moves(position).count() as u64).pow(depth) > UNWATCHED_LEAVES {
        meter.count(1);
        return children(game, position).map(|child| watched(game, child, depth - 1, meter)).sum();
    }
    let count = unwatched(game, position, depth);
    meter.count(count);
    Ok(count)
}

fn unwatched<G: Game>(game: &G, position: G::Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => game.moves(position).count() as u64,
        _ => children(game, position).map(|child| unwatched(game, child, depth - 1)).sum(),
    }
}

/// Banked points and the turn tell positions apart too.
pub(crate) fn distinct<G: Game>(
    game: &G,
    start: State<G::Position>,
    depth: u32,
    bytes: usize,
    meter: &Meter<'_>,
    found: &mut dyn FnMut(u64),
) -> Result<(), Error> {
    match game.packed_bits() + extra_bits::<G>() {
        ..=64 => by_ply::<G, 1>(game, start, depth, bytes, meter, found),
        65..=128 => by_ply::<G, 2>(game, start, depth, bytes, meter, found),
        _ => by_ply::<G, 4>(game, start, depth, bytes, meter, found),
    }
}

/// The bits that hold the turn and the mover's points. The other side's points follow from the rest.
fn extra_bits<G: Game>() -> u32 {
    if G::SCALE == Scale::Margin { 10 } else { 0 }
}

/// The extra bits lie at the top of the last word.
fn encode<G: Game, const N: usize>(game: &G, state: State<G::Position>) -> [u64; N] {
    let packed = game.pack(state.position);
    let mut words: [u64; N] = std::array::from_fn(|index| (packed[index / 2] >> (64 * (index % 2))) as u64);
    if extra_bits::<G>() > 0 {
        words[N - 1] |= (state.banked[0] as u64 * 2 + state.mover.index() as u64) << 54;
    }
    words
}

fn decode<G: Game, const N: usize>(
    game: &G,
    mut words: [u64; N],
    points: &impl Fn(G::Position) -> i32,
) -> State<G::Position> {
    let extra = if extra_bits::<G>() > 0 { words[N - 1] >> 54 } else { 0 };
    words[N - 1] ^= extra << 54;
    let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
    let packed: Packed = [word(0) | word(1) << 64, word(2) | word(3) << 64];
    let (position, own) = (game.unpack(packed), (extra / 2) as i32);
    let mover = if extra % 2 == 0 { Player::First } else { Player::Second };
    State { position, mover, banked: [own, points(position) - own] }
}

/// Builds each ply from the one before. Duplicates are removed by sorting, one share of the hash range at a time, so
/// that only the distinct positions have to fit in memory.
fn by_ply<G: Game, const N: usize>(
    game: &G,
    start: State<G::Position>,
    depth: u32,
    bytes: usize,
    meter: &Meter<'_>,
    found: &mut dyn FnMut(u64),
) -> Result<(), Error> {
    /// Sorting this many takes a moment, during which no limit is looked at.
    const LARGEST_SHARE: usize = 1 << 23;
    let capacity = bytes / size_of::<[u64; N]>();
    let share_size = (capacity / 4).clamp(1, LARGEST_SHARE);
    // Unless a swap may still exchange the stores, the points banked so far tell no positions apart. They are dropped,
    // since they might not fit the extra bits.
    let start = if game.may_swap(start.position) { start } else { State { banked: [0; 2], ..start } };
    let total = start.banked[0] + start.banked[1] + game.unbanked(start.position);
    let points = |position| total - game.unbanked(position);
    let mut level = vec![vec![encode::<G, N>(game, start)]];
    found(1);
    for ply in 1..=depth {
        let parents = || level.iter().flatten().map(|&words| decode(game, words, &points));
        let too_many = || cause::count_fills_memory(ply);
        let mut held: usize = level.iter().map(Vec::len).sum();
        let branching =
            parents().step_by(held / 1000 + 1).map(|parent| game.moves(parent.position).count()).max().unwrap_or(0);
        let shares = (held * branching).div_ceil(share_size).max(1) as u64;
        let (mut next, mut count) = (Vec::new(), 0);
        for share in 0..shares {
            let mut positions = Vec::new();
            for (index, parent) in parents().enumerate() {
                if index % 4096 == 0 {
                    meter.count(4096);
                    meter.check().map_err(stopped)?;
                }
                let packed = game.moves(parent.position).map(|legal| encode::<G, N>(game, parent.after(game, legal)));
                positions.extend(packed.filter(|&packed| share_of(packed, shares) == share));
                if held + positions.len() > capacity {
                    return Err(too_many());
                }
            }
            positions.sort_unstable();
            positions.dedup();
            count += positions.len() as u64;
            if ply < depth {
                held += positions.len();
                positions.shrink_to_fit();
                next.push(positions);
            }
        }
        if count == 0 {
            break;
        }
        found(count);
        level = next;
    }
    Ok(())
}

fn share_of<const N: usize>(words: [u64; N], shares: u64) -> u64 {
    let hash = words.iter().fold(0, |hash: u64, word| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    ((hash >> 32) * shares) >> 32
}
