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
    /// A stable identifier, such as `odd_threats`.
    pub name: String,
    /// What to call it.
    pub title: Sentence,
    /// The idea, in a paragraph.
    pub text: Sentence,
    /// The easiest comes first.
    pub exercises: Vec<Exercise>,
}

/// A position that the side to move has to win against the engine, by the lesson's idea.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "AnswerJson<ExerciseJson<'static>>"))]
#[serde(try_from = "ExerciseToml")]
#[non_exhaustive]
pub struct Exercise {
    /// The position.
    pub position: Position,
    /// What to look for.
    pub hint: Sentence,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct ExerciseJson<'a> {
    /// What to look for.
    hint: &'a Sentence,
}

impl Serialize for Exercise {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        AnswerJson::new(&self.position, ExerciseJson { hint: &self.hint }).serialize(serializer)
    }
}

#[derive(Deserialize)]
struct ExerciseToml {
    game: String,
    position: String,
    hint: Sentence,
}

impl TryFrom<ExerciseToml> for Exercise {
    type Error = claimeven_core::Error;

    fn try_from(ExerciseToml { game, position, hint }: ExerciseToml) -> Result<Self, Self::Error> {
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
