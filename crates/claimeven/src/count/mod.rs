//! Counts every position of Connect Four, without visiting any.
//!
//! A board is a position if turns can [stack](self#how-it-works) its discs, and play did not go on past a line. Both
//! can be checked while reading the board a cell at a time, with little to remember. So the count reads all boards at
//! once. It keeps only the distinct states of that memory, each with the number of boards that led to it.
//!
//! ```
//! use claimeven::count::{self, Sweep};
//! use claimeven::{Limits, Options};
//!
//! let count = count::positions(&"connect4:4x4".parse()?, &Options::default(), Sweep::Upwards, &Limits::none(), |_, _| {})?;
//! assert_eq!((count.total, count.by_ply[2], count.draws), (161_029, 16, 5336));
//! # Ok::<(), claimeven::Error>(())
//! ```
//!
//! # How it works
//!
//! A won board has a last disc, which lies in all its lines, and without which it can be stacked with the winner to move.
//! Several discs of one line may each be that disc, so inclusion and exclusion over the sets of them counts each board once.
//!
//! | File | Holds |
//! |---|---|
//! | `cells.rs` | The order of reading, and the places for a line |
//! | `stacking.rs` | The boards that turns can stack |
//! | `lines.rs` | What is remembered about lines, and the marks on a won board's last disc |
//! | `turns.rs` | What is remembered about stacking, with those marks |
//! | `rows.rs`, `layer.rs` | The counts up to one cell, and the step to the next |
//! | `sweep.rs` | All the steps, and the sums at the end |
//! | `memory.rs` | The memory that a sweep will need |

mod cells;
mod layer;
mod lines;
mod memory;
mod rows;
mod stacking;
mod sweep;
mod turns;

use bytesize::ByteSize;
use claimeven_core::{Error, Rules, cause};
use serde::Serialize;

use crate::engine::Options;
use crate::limits::{Limits, Meter};
use cells::Cells;
pub use cells::Sweep;

/// What the command and Python allow a count unless told otherwise. It is enough for the standard board.
pub const USUAL_MEMORY: u64 = 4 << 30;
/// A board is refused if it is expected to need this many times the memory, and that much more is advised.
const MARGIN: f64 = 1.25;

/// The positions of a whole game. Finished ones count, and so does each of two mirror images.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// All of them.
    pub total: u128,
    /// Those after 0, 1, 2... moves, as far as any game goes.
    pub by_ply: Vec<u128>,
    /// Those of each ply in which the last move made a line.
    pub won_by_ply: Vec<u128>,
    /// Those in which the first player has a line.
    pub first_wins: u128,
    /// Those in which the second player has one.
    pub second_wins: u128,
    /// The full boards with no line.
    pub draws: u128,
}

/// Whether [`positions`] can count under these `rules`: Connect Four of any size and line length, with no swap.
pub fn serves(rules: &Rules) -> bool {
    rules.as_connect4().is_some() && !rules.has_swap()
}

/// Counts the positions of a game on the threads of `options`. `progress` gets the cells read so far, and all cells.
///
/// Fails if `limits` stop it. A board that would not fit in the memory of `options` is refused within seconds, with
/// about what it needs.
pub fn positions(
    rules: &Rules,
    options: &Options,
    sweep: Sweep,
    limits: &Limits,
    mut progress: impl FnMut(usize, usize) + Send,
) -> Result<Count, Error> {
    let size = rules.grid().filter(|_| serves(rules)).ok_or_else(|| cause::no_whole_count(rules.to_string()))?;
    let (threads, allowed) = (options.thread_count()?, options.working_bytes()? as u64);
    let meter = Meter::new(limits, options.clock);
    let go_on = || meter.check().map_err(|_| cause::count_stopped());
    let too_large = |bytes: f64| {
        let advised = (MARGIN * bytes + (options.memory_limit() - allowed) as f64) as u64;
        cause::count_needs_memory(rules.to_string(), ByteSize::b(advised), ByteSize::b(options.memory_limit()))
    };
    let needed = memory::needed(size, allowed, threads, &go_on)?;
    if let Some(needed) = needed.filter(|&needed| needed > MARGIN * allowed as f64) {
        return Err(too_large(needed));
    }

    let cells = Cells { size, sweep };
    let crossings = lines::crossings(cells).ok_or_else(|| cause::too_tall_to_count(rules.to_string()))?;
    let tally = sweep::sweep(cells, &crossings, threads, |done, bytes| {
        progress(done, cells.count());
        if bytes > allowed { Err(too_large(needed.unwrap_or(0.0).max(MARGIN * bytes as f64))) } else { go_on() }
    })?;

    let mut by_ply: Vec<_> = tally.without_line.iter().zip(&tally.won).map(|(open, won)| open + won).collect();
    by_ply.retain(|&count| count > 0);
    Ok(Count {
        total: by_ply.iter().sum(),
        first_wins: tally.won.iter().skip(1).step_by(2).sum(),
        second_wins: tally.won.iter().step_by(2).sum(),
        draws: tally.without_line[cells.count()],
        won_by_ply: tally.won[..by_ply.len()].to_vec(),
        by_ply,
    })
}
