//! Learns Connect Four's move ordering from the solver's own searches.

mod fit;
mod samples;

use anyhow::{Result, ensure};
use claimeven::internals::connect4::{Board, FeatureWeights, GOALS, Linear, Order, SmallNetwork};
use claimeven_core::games::connect4::Size;

use crate::streams;

/// Sampling is split into this many streams, so that the result does not depend on the number of threads.
const STREAMS: u64 = 16;
/// Where the linear weights start: make threats and pairs, block lines, and stay near the centre.
const UNTRAINED: FeatureWeights = FeatureWeights([100, 50, 0, 0, 0, 0, 10, 20, 0, -10, 0, -10, 0, -10, 0, 0, 0, 0]);

/// The weights of a network with so many `blocks` of 64 hidden units. Each of `rounds` spends its nodes on new samples,
/// searching with the weights of the round before, and then fits new weights to all the samples so far.
pub fn train(columns: u32, rows: u32, blocks: usize, rounds: &[u64], seed: u64) -> Result<Vec<u8>> {
    let size = Size::new(columns, rows, 4)?;
    ensure!(size.fits_bytes() && size.cells() >= 25, "the board must have 25 cells or more, and be at most 8x7");
    let board = Board::new(size);
    let mut order = Order::linear();
    if blocks == 0 {
        order.linear = Linear([UNTRAINED; GOALS]);
    }
    let mut samples = Vec::new();
    let mut weights = Vec::new();
    for (round, &nodes) in (0..).zip(rounds) {
        let random = |stream: u64| streams::random(seed, round * (STREAMS + 1) + stream);
        let sample = |stream| samples::collect(&board, &order, nodes / STREAMS, random(stream));
        samples.extend(streams::collect(0..STREAMS, sample)?);
        let (fitted, regret) = fit::fit(&board, &samples, blocks, random(STREAMS));
        eprintln!("round {}: {} samples, held-out regret {regret:.4}", round + 1, samples.len());
        weights = fitted;
        if blocks == 0 {
            order.linear = Linear::decode(&weights);
        } else {
            order.small = Some(SmallNetwork::decode(board.board, &weights));
        }
    }
    Ok(weights)
}
