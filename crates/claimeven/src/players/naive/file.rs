//! The naive learner's records in a file. Neither its format nor its fields are those of proven lessons.

use std::path::Path;

use claimeven_core::game::{GameNotation, State};
use claimeven_core::{Error, Rules, cause};
use serde::{Deserialize, Serialize};

use super::NaiveLearner;
use crate::players::memory_file::{self, NAIVE_FORMAT, Stored};

/// One position's records.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::players) struct PositionRecords {
    position: String,
    blamed: Vec<String>,
}

impl Stored for NaiveLearner {
    const FORMAT: &str = NAIVE_FORMAT;
    type Line = PositionRecords;

    fn blank(rules: &Rules) -> Result<Self, Error> {
        Self::new(rules)
    }

    fn game(&self) -> &Rules {
        &self.rules
    }

    fn lines(&self) -> Vec<PositionRecords> {
        self.records().into_iter().map(|(position, blamed)| PositionRecords { position, blamed }).collect()
    }

    fn take_in(&mut self, line: &PositionRecords) -> Result<(), Error> {
        let damaged = |error: Error| cause::in_position(&line.position, error);
        let position = self.rules.position(&line.position).map_err(damaged)?;
        for name in &line.blamed {
            let played = position.parse_move(name).map_err(damaged)?;
            self.records.entry(position.inner(&self.game)).or_default().insert(played.code());
        }
        Ok(())
    }
}

impl NaiveLearner {
    /// Each position on record as text, with the names of the moves that it blames there.
    pub fn records(&self) -> Vec<(String, Vec<String>)> {
        let records = self.records.iter().map(|(&position, moves)| {
            (
                self.game.write_setup(State::new(position)),
                moves.iter().map(|&it| self.game.move_name(it).into_owned()).collect(),
            )
        });
        records.collect()
    }

    /// The naive learner in a file, which must be for `rules` if they are given. `None` if it is missing or blank.
    pub fn load(rules: Option<&Rules>, path: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        memory_file::read(path.as_ref(), rules)
    }

    /// Adds its records to the file, as [`Learner::save`](crate::players::Learner::save) does its lessons.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let merge = |own: &mut Self, stored: Self| {
            stored
                .records
                .into_iter()
                .for_each(|(position, moves)| own.records.entry(position).or_default().extend(moves));
        };
        memory_file::save(self, path.as_ref(), merge)
    }
}
