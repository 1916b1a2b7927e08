//! The learner's memory as JSON, and in a file.

use std::path::Path;

use claimeven_core::{Error, ErrorKind, Rules, cause};
use serde::{Deserialize, Serialize};

use super::{Flaw, Learner, Lesson};
use crate::players::memory_file::{self, SOUND_FORMAT, Stored};

/// One position's lessons.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::players) struct PositionLessons {
    position: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    loses: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    does_not_win: Vec<String>,
}

impl Stored for Learner {
    const FORMAT: &str = SOUND_FORMAT;
    type Line = PositionLessons;

    fn blank(rules: &Rules) -> Result<Self, Error> {
        Ok(Self::new(rules))
    }

    fn game(&self) -> &Rules {
        &self.rules
    }

    fn lines(&self) -> Vec<PositionLessons> {
        let line = |lessons: &[Lesson]| {
            let moves = |flaw| {
                lessons.iter().filter(|lesson| lesson.flaw == flaw).map(|lesson| lesson.played.to_string()).collect()
            };
            PositionLessons {
                position: lessons[0].position.clone(),
                loses: moves(Flaw::Loses),
                does_not_win: moves(Flaw::DoesNotWin),
            }
        };
        self.lessons().chunk_by(|one, other| one.position == other.position).map(line).collect()
    }

    fn take_in(&mut self, line: &PositionLessons) -> Result<(), Error> {
        let damaged = |error: Error| cause::in_position(&line.position, error);
        let position = self.rules.position(&line.position).map_err(damaged)?;
        for (names, flaw) in [(&line.loses, Flaw::Loses), (&line.does_not_win, Flaw::DoesNotWin)] {
            for name in names {
                self.memory.store((position.state(), position.parse_move(name).map_err(damaged)?.code(), flaw));
            }
        }
        Ok(())
    }
}

impl Learner {
    /// Its memory as versioned JSON, with one position a line.
    pub fn to_json(&self) -> String {
        memory_file::to_json(self)
    }

    /// The learner whose memory is `text`, which must be for `rules`. Blank text is an empty memory.
    pub fn from_json(rules: &Rules, text: &str) -> Result<Self, Error> {
        let refuse = |error| cause::unreadable_memory(error).of_kind(ErrorKind::Io);
        Ok(memory_file::parse(text, Some(rules)).map_err(refuse)?.unwrap_or_else(|| Self::new(rules)))
    }

    /// The learner in a file, whatever its game, or `None` if the file is missing or blank.
    pub fn load(path: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        memory_file::read(path.as_ref(), None)
    }

    /// The learner in a file, which must be for `rules`, or a new one if the file is missing or blank.
    pub fn open(rules: &Rules, path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(memory_file::read(path.as_ref(), Some(rules))?.unwrap_or_else(|| Self::new(rules)))
    }

    /// Adds its lessons to the file, and takes in those that others have put there meanwhile.
    ///
    /// The file is replaced in one step, while a lock on `.NAME.lock` beside it keeps other learners waiting. A file
    /// that cannot be read as a memory of this game is an error, and stays as it is.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let merge = |own: &mut Self, stored: Self| stored.memory.lessons().for_each(|it| _ = own.memory.store(it));
        memory_file::save(self, path.as_ref(), merge)
    }
}
