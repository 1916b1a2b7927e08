//! Ways to play, and their names.

use std::fmt;
use std::path::PathBuf;

use claimeven_core::game::plain;
use claimeven_core::{Error, Rules, cause, quoted};
use serde::{Serialize, Serializer};

use super::textbook::Textbook;
use super::{Learner, levels};
use crate::search::{Algorithm, Search, named_file, switch};
use crate::solver::heuristic_search::DEEPEST;

/// A way to play. It prints as text that [`Self::parse`] reads back.
///
/// | Text | Plays |
/// |---|---|
/// | `random` | any legal move |
/// | `level:1` to `level:10` | from a beginner to the best that answers promptly |
/// | `perfect` | a move with the best exact value, however long that takes |
/// | `lookahead:8` | the engine's own heuristic search, to that depth |
/// | `learner`, `learner:FILE` | the [`Learner`], with its memory in that file; add `resign=no` to play lost games out |
/// | `alpha-beta:depth=4,eval=cells` | an [algorithm](crate::search::Algorithm) with its settings and weights |
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(super) kind: StrategyKind,
}

#[derive(Clone, Debug)]
pub(super) enum StrategyKind {
    Random,
    Level(u8),
    Perfect,
    Lookahead(u32),
    Textbook(Box<Textbook>),
    Learner { learner: Learner, file: Option<PathBuf> },
}

impl Strategy {
    /// The highest level. The lowest is 1.
    pub const TOP_LEVEL: u8 = levels::TOP;

    /// Any legal move.
    pub fn random() -> Self {
        Self { kind: StrategyKind::Random }
    }

    /// A move with the best exact value.
    pub fn perfect() -> Self {
        Self { kind: StrategyKind::Perfect }
    }

    /// A level from 1 to [`Self::TOP_LEVEL`].
    pub fn level(level: u8) -> Result<Self, Error> {
        if (1..=levels::TOP).contains(&level) {
            Ok(Self { kind: StrategyKind::Level(level) })
        } else {
            Err(no_level(level))
        }
    }

    /// The engine's own heuristic search, to a `depth` from 1 to 100 plies. In Nim it is perfect.
    pub fn lookahead(depth: u32) -> Result<Self, Error> {
        if (1..=DEEPEST).contains(&depth) {
            return Ok(Self { kind: StrategyKind::Lookahead(depth) });
        }
        Err(cause::bad_lookahead(DEEPEST))
    }

    /// The strategy that `text` names, for a game of `rules`. Any file that it names is read now.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Error> {
        Self::read(rules, text, true)
    }

    /// [`Self::parse`] for text from a stranger: it refuses whatever would read or write a file.
    pub fn parse_sealed(rules: &Rules, text: &str) -> Result<Self, Error> {
        Self::read(rules, text, false)
    }

    /// The most memory that an algorithm may use for one move, in place of 48 MiB. The other strategies use the
    /// engine's.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        if let StrategyKind::Textbook(textbook) = &mut self.kind {
            textbook.memory = bytes;
        }
        self
    }

    /// Whether it is an algorithm, which takes [memory](Self::memory) of its own beside the engine's.
    pub fn has_own_memory(&self) -> bool {
        matches!(self.kind, StrategyKind::Textbook(_))
    }

    /// The learner, if that is the strategy.
    pub fn learner(&self) -> Option<&Learner> {
        if let StrategyKind::Learner { learner, .. } = &self.kind { Some(learner) } else { None }
    }

    fn read(rules: &Rules, text: &str, allows_files: bool) -> Result<Self, Error> {
        let (name, settings) = text.split_once([':', ',']).unwrap_or((text, ""));
        let (name, settings) = (plain(name), settings.trim());
        match name.trim() {
            name @ ("random" | "perfect") if !settings.is_empty() => Err(cause::no_settings(name, settings)),
            "random" => Ok(Self::random()),
            "perfect" => Ok(Self::perfect()),
            "lookahead" => Self::lookahead(plain(settings).trim_start_matches("depth=").parse().unwrap_or(0)),
            "learner" => Self::read_learner(rules, settings, allows_files),
            name if name.starts_with("level") || name.starts_with(|first: char| first.is_ascii_digit()) => {
                let level = plain(text);
                let level = level.trim().trim_start_matches("level").trim_start_matches([':', '=', ' ']);
                Self::level(level.parse().map_err(|_| no_level(quoted(level)))?)
            }
            name => {
                let unknown = |_| {
                    let others = ["perfect", "random", "learner", "lookahead"].map(String::from);
                    let choices =
                        Vec::from_iter(others.into_iter().chain(Algorithm::ALL.iter().map(Algorithm::to_string)));
                    cause::unknown_player(name, levels::TOP, choices)
                };
                let textbook = Textbook::parse(rules, name.parse().map_err(unknown)?, settings, allows_files)?;
                Ok(Self { kind: StrategyKind::Textbook(textbook.into()) })
            }
        }
    }

    /// A file's name may hold any character, so the one setting is looked for at the end.
    fn read_learner(rules: &Rules, settings: &str, allows_files: bool) -> Result<Self, Error> {
        let (before, last) = settings.rsplit_once(',').unwrap_or(("", settings));
        let (file, resigns) = match last.trim().strip_prefix("resign=") {
            Some(value) => (before.trim(), switch("resign", value)?),
            None => (settings, true),
        };
        let file = (!file.is_empty()).then(|| named_file(file, allows_files)).transpose()?;
        let learner = file.as_ref().map_or_else(|| Ok(Learner::new(rules)), |file| Learner::open(rules, file))?;
        Ok(Self { kind: StrategyKind::Learner { learner: learner.plays_on(!resigns), file } })
    }
}

fn no_level(level: impl fmt::Display) -> Error {
    cause::no_such_level(level.to_string(), levels::TOP)
}

/// An algorithm with any settings, your own heuristic included.
impl From<Search> for Strategy {
    fn from(search: Search) -> Self {
        Self { kind: StrategyKind::Textbook(Textbook::new(search).into()) }
    }
}

/// A learner that has no file.
impl From<Learner> for Strategy {
    fn from(learner: Learner) -> Self {
        Self { kind: StrategyKind::Learner { learner, file: None } }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match &self.kind {
            StrategyKind::Random => "random".to_owned(),
            StrategyKind::Level(level) => format!("level:{level}"),
            StrategyKind::Perfect => "perfect".to_owned(),
            StrategyKind::Lookahead(depth) => format!("lookahead:{depth}"),
            StrategyKind::Textbook(textbook) => textbook.to_string(),
            StrategyKind::Learner { learner, file } => {
                let file = file.iter().map(|file| file.display().to_string());
                let settings: Vec<_> = file.chain(learner.plays_on.then(|| "resign=no".to_owned())).collect();
                if settings.is_empty() { "learner".to_owned() } else { format!("learner:{}", settings.join(",")) }
            }
        })
    }
}

impl Serialize for Strategy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
