//! Iterative deepening, which turns depth-limited searches into bounds on a score. Each side's depth grows by one move at a
//! time, so the first win that is found is the quickest. The two sides take turns, on growing shares of nodes.
//!
//! Until a win is known, most of each share goes to selective searches, which often find one far sooner.

use claimeven_core::Bounds;
use claimeven_core::games::connect4::Position;
use claimeven_core::games::popout::HORIZON;

use super::prover::Prove;
use super::search::{MOST_MOVES, NEVER, Query};
use crate::limits::{Meter, Stopped};
use crate::solver::runtime::Histories;

/// The nodes in each share of the first round.
const FIRST_SHARE: u64 = 1000;
/// In each round, the side that looks better gets this many shares, and the other side one.
const FAVOURITE_SHARES: u64 = 3;
/// While selective searches look for a win, the full searches get only one part in this many of a share.
const FULL_SEARCH_PART: u64 = 4;

/// When the bounds are narrow enough, and whom to report to until then.
#[derive(Clone, Copy)]
pub(super) struct Stopping<'a> {
    pub enough: &'a dyn Fn(Bounds) -> bool,
    pub meter: &'a Meter<'a>,
    pub show: &'a dyn Fn(Bounds),
}

impl<'a> Stopping<'a> {
    /// A stopping that shows no progress.
    pub fn quiet(meter: &'a Meter<'a>, enough: &'a dyn Fn(Bounds) -> bool) -> Self {
        Self { enough, meter, show: &|_| {} }
    }
}

/// Narrows `bounds` until they meet the `stopping`, or the meter reaches `budget_end` nodes, or the greatest depth has been
/// tried. Returns whether they meet it. They must already hold what two plies of look-ahead prove.
pub(super) fn deepen(
    prover: &dyn Prove,
    discs: Position,
    bounds: &mut Bounds,
    budget_end: u64,
    stopping: Stopping<'_>,
) -> Result<bool, Stopped> {
    let Stopping { enough, meter, show } = stopping;
    if enough(*bounds) {
        return Ok(true);
    }
    let favourite = !prover.expects_loss(discs);
    let mut share = FIRST_SHARE;
    let wanted = |bounds, mover_attacks| next(bounds, mover_attacks).filter(|_| !enough(bounds));
    let (histories, mut selective_depths) = (<[Histories; 2]>::default(), [2; 2]);
    while meter.nodes() < budget_end && wanted(*bounds, true).or(wanted(*bounds, false)).is_some() {
        for (mover_attacks, shares) in [(favourite, FAVOURITE_SHARES), (!favourite, 1)] {
            let (side, nodes) = (usize::from(mover_attacks), share.saturating_mul(shares));
            let ask = |query, end: u64| match end.min(budget_end).saturating_sub(meter.nodes()) {
                0 => Ok(None),
                budget => meter.check().and_then(|()| prover.ask(discs, query, budget, &histories[side], meter)),
            };
            let hunts = |bounds, depth| turned(bounds, mover_attacks).lower <= 0 && depth < MOST_MOVES;
            let full_share = if hunts(*bounds, selective_depths[side]) && share > FIRST_SHARE {
                nodes / FULL_SEARCH_PART
            } else {
                nodes
            };
            let (end, full_end) = (meter.nodes().saturating_add(nodes), meter.nodes().saturating_add(full_share));
            while let Some(query) = wanted(*bounds, mover_attacks)
                && let Some(verdict) = ask(query, full_end)?
            {
                *bounds = tightened(*bounds, mover_attacks, verdict);
                show(*bounds);
            }
            while let Some(query) = wanted(*bounds, mover_attacks).filter(|_| hunts(*bounds, selective_depths[side]))
                && let depth = (selective_depths[side].max(query.depth) + 1).min(MOST_MOVES)
                && let Some(verdict) = ask(Query { depth, is_selective: true, ..query }, end)?
            {
                selective_depths[side] = depth;
                if verdict > 0 || verdict == -NEVER {
                    *bounds = tightened(*bounds, mover_attacks, verdict);
                    show(*bounds);
                }
            }
        }
        share = share.saturating_add(share / 2);
    }
    Ok(enough(*bounds))
}

/// Turns `bounds` for the mover into bounds for the attacker, or back.
pub(super) fn turned(bounds: Bounds, mover_attacks: bool) -> Bounds {
    if mover_attacks { bounds } else { bounds.negated() }
}

/// The search for the attacker's quickest win that is not ruled out, if there is one to make.
fn next(bounds: Bounds, mover_attacks: bool) -> Option<Query> {
    let Bounds { lower, upper } = turned(bounds, mover_attacks);
    let depth = (HORIZON + 1 + i32::from(mover_attacks) - upper) / 2;
    (upper > lower.max(0) && depth <= MOST_MOVES).then_some(Query { mover_attacks, depth, is_selective: false })
}

fn tightened(bounds: Bounds, mover_attacks: bool, verdict: i32) -> Bounds {
    let score = if verdict == -NEVER { 0 } else { HORIZON + i32::from(mover_attacks) - 2 * verdict.abs() };
    let Bounds { lower, upper } = turned(bounds, mover_attacks);
    let found =
        if verdict > 0 { Bounds { lower: lower.max(score), upper } } else { Bounds { lower, upper: upper.min(score) } };
    turned(found, mover_attacks)
}
