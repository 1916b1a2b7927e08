//! A sample for Kalah: the position with ever fewer seeds.
//!
//! The cost of Kalah goes by its seeds, and by the database that the search has earned so far. A single series of deals
//! earns that much as one solve would.

use claimeven_core::{Layout, Position, Precision, Status};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::proves;
use super::trend::{self, Estimate};
use crate::engine::Engine;
use crate::limits::Meter;

/// The seeds by which one deal differs from the next.
const STEP: usize = 2;
/// The share of the nodes for all the deals up to one that it would take by itself.
const OWN_SHARE: f64 = 1.0 / 3.0;

/// From the `root` itself on, or `None` if it has no pits. The pits shrink in proportion, and none is emptied.
pub(super) fn thinned(root: &Position) -> Option<Vec<Position>> {
    let (Layout::Pits { mut pits, stores }, Status::Ongoing(mover)) = (root.layout(), root.status()) else {
        return None;
    };
    let mut places: Vec<_> = (0..pits[0].len()).flat_map(|pit| [(0, pit), (1, pit)]).collect();
    places.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    // Each seed but a pit's last, with the share of the pit that is there before it goes.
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
pub(super) fn price(engine: &Engine, deals: &[Position], precision: Precision, meter: &Meter<'_>) -> Option<Estimate> {
    let solved = deals.iter().rev().take_while(|deal| proves(engine, deal, precision, meter));
    let totals: Vec<_> = solved.map(|_| meter.nodes()).collect();
    Some(trend::grow(&totals, deals.len() - totals.len())?.map(|nodes| OWN_SHARE * nodes))
}
