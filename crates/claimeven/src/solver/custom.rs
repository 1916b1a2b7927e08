//! The solver of a user's own game: null-window alpha-beta on win, draw and loss, with a transposition table. It knows
//! nothing but the rules, and searches on one thread.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use claimeven_core::game::{Code, Game, Packed};
use claimeven_core::games::custom::Custom;
use claimeven_core::{Bounds, Error};

use super::runtime::Permit;
use super::{NarrowRequest, Resources, Role, Solvable, Solver, Stage};
use crate::limits::{Halt, Meter};

const UNKNOWN: Bounds = Bounds { lower: -1, upper: 1 };
/// The most that the map takes for an entry, which is while it doubles.
const BYTES_PER_ENTRY: usize = 176;

pub(crate) struct PlainSolver {
    game: Custom,
    table: Mutex<HashMap<Packed, Bounds>>,
    most_entries: usize,
}

impl Solvable for Custom {
    type Solver = PlainSolver;

    fn solver(&self, resources: &Resources) -> Result<PlainSolver, Error> {
        let most_entries = resources.table_bytes / BYTES_PER_ENTRY;
        Ok(PlainSolver { game: self.clone(), table: Mutex::default(), most_entries })
    }
}

impl PlainSolver {
    fn table(&self) -> MutexGuard<'_, HashMap<Packed, Bounds>> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the mover scores at least `target`.
    fn reaches(&self, position: Packed, target: i32, meter: &Meter<'_>) -> Result<bool, Halt> {
        let stored = || self.table().get(&position).copied().unwrap_or(UNKNOWN);
        let mut bounds = self.game.result(position).map_or_else(stored, Bounds::exactly);
        if let Some(answer) = bounds.settles(target) {
            return Ok(answer);
        }
        meter.count(1);
        meter.check()?;
        let mut is_reached = false;
        for code in self.game.moves(position) {
            let step = self.game.step(position, code);
            let asked = if step.again { target } else { 1 - target };
            if self.reaches(step.position, asked, meter)? == step.again {
                is_reached = true;
                break;
            }
        }
        bounds.tighten(target, target - i32::from(!is_reached));
        let mut table = self.table();
        if table.len() >= self.most_entries {
            table.clear();
        }
        table.insert(position, bounds);
        Ok(is_reached)
    }
}

impl Solver for PlainSolver {
    type Game = Custom;

    fn game(&self) -> &Custom {
        &self.game
    }

    fn permit(&self) -> Option<Permit<'_>> {
        None
    }

    fn known(&self, _: Packed) -> Bounds {
        UNKNOWN
    }

    fn narrow(&self, position: Packed, bounds: &mut Bounds, request: NarrowRequest<'_>) -> Result<(), Halt> {
        while request.stage != Stage::ShallowProbe && bounds.exact().is_none() {
            let target = bounds.upper;
            bounds.tighten(target, self.test(position, target, Role::Question, request.meter)?);
            (request.show)(*bounds);
        }
        Ok(())
    }

    fn test(&self, position: Packed, target: i32, _: Role<'_>, meter: &Meter<'_>) -> Result<i32, Halt> {
        let is_reached = self.reaches(position, target, meter)?;
        Ok((target - i32::from(!is_reached)).clamp(UNKNOWN.lower, UNKNOWN.upper))
    }

    fn ranked(&self, position: Packed) -> Vec<Code> {
        self.game.moves(position).collect()
    }

    fn evaluate(&self, _: Packed) -> i32 {
        0
    }
}
