//! Whether a proof fits in its memory, and how much to advise if it does not.
//!
//! The size of the whole is estimated from the part that is written, as if every defence took as much as its siblings.
//! On small boards that estimate was between 40 times too small, early in a proof, and 10 times too large. So the
//! refusal and the advice both allow a wide margin.

use bytesize::ByteSize;
use claimeven_core::{Error, cause};

use super::proven::BYTES_A_POSITION;
use crate::engine::Options;
use crate::solver::Resources;

/// After this many positions, a proof is given up if its estimate is `HOPELESS` times the memory.
const ENOUGH_TO_ESTIMATE: usize = 20_000;
const HOPELESS: f64 = 25.0;
/// The advice is for this many times the estimate. Too much costs nothing, since memory is taken only as needed.
const MARGIN: f64 = 16.0;
/// The advice is never less than this, because the estimates from the smallest parts are the worst.
const LEAST_ADVICE: u64 = 1 << 30;

/// The part of a proof that is written.
pub(super) struct PartialProof {
    pub positions: usize,
    pub bytes: usize,
    /// Its share of the whole, by the estimate.
    pub share: f64,
}

impl PartialProof {
    /// Fails once the proof outgrows `memory`, or is bound to.
    pub fn check_fits(&self, memory: u64) -> Result<(), Error> {
        let whole_positions = self.positions as f64 / self.share;
        let whole_memory = whole_positions * BYTES_A_POSITION as f64;
        let is_hopeless = self.positions >= ENOUGH_TO_ESTIMATE && whole_memory > HOPELESS * memory as f64;
        if self.positions as u64 * BYTES_A_POSITION <= memory && !is_hopeless {
            return Ok(());
        }
        let size = ByteSize::b((self.bytes as f64 / self.share) as u64);
        let too_large = cause::certificate_too_large(size, ByteSize::b(whole_memory as u64));
        let advice = Options::fitting_memory(memory_for(MARGIN * whole_positions).max(LEAST_ADVICE));
        if advice < memory_for(whole_positions) {
            return Err(cause::beyond_this_machine(too_large));
        }
        Err(cause::give_more_memory(too_large, advice >> 20))
    }
}

/// A limit for the whole process, within which a proof of so many `positions` can be both written and checked.
pub(super) fn memory_for(positions: f64) -> u64 {
    // Half of the memory is the solver's. The checker has both halves.
    let bytes = (2.0 * positions * BYTES_A_POSITION as f64).min(isize::MAX as f64 / 8.0);
    Resources::memory_for(bytes as usize).as_u64().next_multiple_of(1 << 20)
}
