//! Work in streams that each have their own random numbers, so that the result does not depend on the number of threads.

use std::ops::{ControlFlow, Range};

use anyhow::Result;
use claimeven::Options;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub fn random(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

/// Runs `find` for each of `streams` on all cores, and joins the results in their order.
pub fn collect<T: Send>(streams: Range<u64>, find: impl Fn(u64) -> Result<Vec<T>> + Send + Sync) -> Result<Vec<T>> {
    let mut found = Vec::new();
    claimeven::spread(Options::default().thread_count()?, streams, find, |items| {
        found.push(items);
        ControlFlow::Continue(())
    });
    Ok(found.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}
