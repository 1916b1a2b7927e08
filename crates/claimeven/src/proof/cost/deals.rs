//! A sample for Kalah: the position with ever fewer seeds.
//!
//! The cost of Kalah goes by its seeds, and by the database that the search has earned so far. A single series of deals
//! earns that much as one solve would.

use claimeven_core::{Error, Layout, Position, Precision, Status};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::proves;
use super::trend::{self, Estimate};
use crate::engine::Engine;
use crate::limits::Meter;

/// The seeds by which one deal differs from the next.
const STEP: usize = 2;
/// One deal, solved alone, is taken to cost this share of the whole series up to it.
const OWN_SHARE: f64 = 1.0 / 3.0;

/// The `root` and then ever smaller deals, or `None` if the game has no pits. The pits shrink in proportion, and none
/// is emptied.
pub(super) fn thinned(root: &Position) -> Option<Vec<Position>> {
    let (Layout::Pits { mut pits, stores }, Status::Ongoing(mover)) = (root.layout(), root.status()) else {
        return None;
    };
    let mut places: Vec<_> = (0..pits[0].len()).flat_map(|pit| [(0, pit), (1, pit)]).collect();
    places.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    // List every seed but each pit's last, with how full its pit is when it is taken. The fullest go first.
    let mut seeds = Vec::new();
    for (side, pit) in places {
        seeds.extend((2..=pits[side][pit]).map(|left| (f64::from(left) / f64::from(pits[side][pit]), side, pit)));
    }
    seeds.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut deals = vec![root.clone()];
    for taken in seeds.chunks(STEP) {
        taken.iter().for_each(|&(_, side, pit)| pits[side][pit] -= 1);
        deals.extend(root.rules().arrange(&Layout::Pits { pits: pits.clone(), stores }, Some(mover)));
    }
    Some(deals)
}

/// The nodes of the first of `deals`, which are solved from the last on until a limit is reached.
pub(super) fn price(
    engine: &Engine,
    deals: &[Position],
    precision: Precision,
    meter: &Meter<'_>,
) -> Result<Option<Estimate>, Error> {
    let mut totals = Vec::new();
    for deal in deals.iter().rev() {
        if !proves(engine, deal, precision, meter)? {
            break;
        }
        totals.push(meter.nodes());
    }
    let series = trend::grow(&totals, deals.len() - totals.len());
    Ok(series.map(|series| series.map(|nodes| OWN_SHARE * nodes)))
}
