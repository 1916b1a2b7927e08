//! Counts move sequences and positions, to check a game's rules against published numbers.

use std::ops::ControlFlow;

use crate::batch;
use crate::bits::Word;
use crate::error::{Error, ErrorKind};
use crate::game::Game;
use crate::limits::{Meter, Stopped};

/// Subtrees this shallow are counted without a look at the limits.
const UNWATCHED_DEPTH: u32 = 4;
/// Threads share the positions this many moves in.
const SPLIT_DEPTH: u32 = 3;

fn stopped(_: Stopped) -> Error {
    Error::new(ErrorKind::Stopped, "stopped before the count was complete")
}

pub(crate) fn sequences<G: Game>(
    game: &G,
    start: G::Position,
    depth: u32,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<u64, Error> {
    let split = depth.min(SPLIT_DEPTH);
    let mut roots = vec![start];
    for _ in 0..split {
        roots = roots.into_iter().flat_map(|position| children(game, position)).collect();
    }
    let mut total = Ok(0);
    batch::in_order(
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
    game.moves(position).map(move |legal| game.play(position, legal))
}

fn watched<G: Game>(game: &G, position: G::Position, depth: u32, meter: &Meter<'_>) -> Result<u64, Stopped> {
    meter.check()?;
    if depth > UNWATCHED_DEPTH {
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

pub(crate) fn distinct<G: Game>(
    game: &G,
    start: G::Position,
    depth: u32,
    bytes: usize,
    meter: &Meter<'_>,
    found: impl FnMut(u64),
) -> Result<(), Error> {
    if game.packed_bits() <= 64 {
        by_ply::<G, u64>(game, start, depth, bytes, meter, found)
    } else {
        by_ply::<G, u128>(game, start, depth, bytes, meter, found)
    }
}

/// Builds each ply from the one before. Duplicates go by sorting, a share of the hash range at a time, so that only
/// the distinct positions have to fit in memory.
fn by_ply<G: Game, W: Word>(
    game: &G,
    start: G::Position,
    depth: u32,
    bytes: usize,
    meter: &Meter<'_>,
    mut found: impl FnMut(u64),
) -> Result<(), Error> {
    /// Sorting this many takes a moment, during which no limit is looked at.
    const LARGEST_SHARE: usize = 1 << 23;
    let capacity = bytes / size_of::<W>();
    let share_size = (capacity / 4).clamp(1, LARGEST_SHARE);
    let mut level = vec![vec![W::narrow(game.pack(start))]];
    found(1);
    for ply in 1..=depth {
        let parents = || level.iter().flatten().map(|packed| game.unpack(packed.widen()));
        let too_many =
            || Error::options(format!("the positions after {ply} moves do not fit in memory: raise --memory"));
        let mut held: usize = level.iter().map(Vec::len).sum();
        let branching = parents().step_by(held / 1000 + 1).map(|parent| game.moves(parent).count()).max().unwrap_or(0);
        let shares = (held * branching).div_ceil(share_size).max(1) as u64;
        let (mut next, mut count) = (Vec::new(), 0);
        for share in 0..shares {
            let mut positions = Vec::new();
            for (index, parent) in parents().enumerate() {
                if index % 4096 == 0 {
                    meter.count(4096);
                    meter.check().map_err(stopped)?;
                }
                let packed = children(game, parent).map(|child| game.pack(child));
                positions.extend(packed.filter(|&packed| share_of(packed, shares) == share).map(W::narrow));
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

fn share_of(packed: u128, shares: u64) -> u64 {
    let hash = (packed as u64 ^ (packed >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((hash >> 32) * shares) >> 32
}
