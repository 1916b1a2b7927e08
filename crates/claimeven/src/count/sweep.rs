//! Reads all boards at once, a cell at a time, and adds up what is left at the end.

use claimeven_core::Error;

use super::cells::Cells;
use super::layer::{CellRules, Layer};
use super::lines::Crossing;
use super::stacking::{Diagram, NONE};
use super::turns::{Transitions, Turns};

/// A layer's real memory is about this many times its bytes: its vectors grow by doubling, and the allocator keeps some
/// of what is freed.
const SLACK: f64 = 1.3;

/// The positions after each number of moves.
pub(super) struct CountsByPly {
    pub without_line: Vec<u128>,
    pub won: Vec<u128>,
}

/// `watch` is called with how many cells are done and the bytes in use, and may stop the sweep.
pub(super) fn sweep(
    cells: Cells,
    crossings: &[Crossing],
    threads: usize,
    mut watch: impl FnMut(usize, u64) -> Result<(), Error> + Send,
) -> Result<CountsByPly, Error> {
    let (mut diagram, boards) = Diagram::stackable(cells, |bytes| watch(0, bytes))?;
    let (mut layer, mut states) = (Layer::start(), vec![Turns::Unmarked(boards)]);
    for (done, &crossing) in crossings.iter().enumerate() {
        let transitions = Transitions::new(&mut diagram, &states, &layer.in_use);
        let cell = CellRules {
            crossing,
            transitions: &transitions,
            next_crossing: crossings.get(done + 1).copied().unwrap_or_default(),
        };
        let beside = diagram.bytes() + transitions.bytes();
        layer = layer.advance(&cell, threads, |bytes| watch(done, beside + (SLACK * bytes as f64) as u64))?;
        states = transitions.states;
    }

    // A won board's signed terms lie under one state, so no sum is negative.
    let mut tally = CountsByPly { without_line: vec![0; cells.count() + 1], won: vec![0; cells.count() + 1] };
    layer.total().drain(|state, fewest, sums| {
        let (counts, first_moved_last) = match states[state as usize] {
            Turns::Unmarked([first_to_move, _]) => (&mut tally.without_line, first_to_move == NONE),
            Turns::Marked { winner, .. } => (&mut tally.won, winner == 0),
        };
        for (discs, &sum) in (fewest..).zip(sums) {
            counts[2 * discs - usize::from(first_moved_last)] += sum as u128;
        }
    });
    Ok(tally)
}
