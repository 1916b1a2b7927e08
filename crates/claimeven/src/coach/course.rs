//! A short course, by doing. `course.toml` has its words and its positions.

use claimeven_core::{Position, Rules};
use serde::{Deserialize, Serialize};

use super::facts::Sentence;
use crate::engine::AnswerJson;

/// One lesson of the course.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unit {
    /// A name that stays, such as `odd_threats`.
    pub name: String,
    /// What to call it.
    pub title: Sentence,
    /// The idea, in a paragraph.
    pub text: Sentence,
    /// The easiest comes first.
    pub exercises: Vec<Exercise>,
}

/// A position that the side to move has to win against the engine. The lesson's idea does it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "AnswerJson<ExerciseRecord<'static>>"))]
#[serde(try_from = "Written")]
#[non_exhaustive]
pub struct Exercise {
    /// The position.
    pub position: Position,
    /// What to look for.
    pub hint: Sentence,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct ExerciseRecord<'a> {
    /// What to look for.
    hint: &'a Sentence,
}

impl Serialize for Exercise {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        AnswerJson::new(&self.position, ExerciseRecord { hint: &self.hint }).serialize(serializer)
    }
}

#[derive(Deserialize)]
struct Written {
    game: String,
    position: String,
    hint: Sentence,
}

impl TryFrom<Written> for Exercise {
    type Error = claimeven_core::Error;

    fn try_from(Written { game, position, hint }: Written) -> Result<Self, Self::Error> {
        Ok(Self { position: game.parse::<Rules>()?.position(&position)?, hint })
    }
}

/// The lessons in order: double threats, zugzwang, odd and even threats, claimeven, and Kalah's extra turns and captures.
pub fn course() -> Vec<Unit> {
    #[derive(Deserialize)]
    struct Course {
        lessons: Vec<Unit>,
    }
    toml::from_str::<Course>(include_str!("course.toml")).expect("the course is tested").lessons
}
