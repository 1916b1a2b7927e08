//! Words in each language.

use std::fmt;

use claimeven_core::Language;
use serde::{Deserialize, Serialize};

/// Some words in each language. It prints in English, and is `{"en": ..., "de": ...}` in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sentence {
    pub(in crate::coach) en: String,
    pub(in crate::coach) de: String,
}

impl Sentence {
    /// The words in `language`.
    pub fn worded(&self, language: Language) -> &str {
        if language == Language::German { &self.de } else { &self.en }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.en)
    }
}

/// The part of the [`Reasons`](super::Reasons) that a remark is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Topic {
    /// One threat, pop or sowing.
    Threat,
    /// The forced line.
    Forced,
    /// The proof by follow-up.
    FollowUp,
    /// The heaps' sum.
    Nim,
}

/// One of the [`Reasons`](super::Reasons) in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Remark {
    /// Which one.
    pub about: Topic,
    /// The words.
    #[serde(flatten)]
    pub sentence: Sentence,
}
