//! The flags that commands share. `flag_use.rs` says which command uses which.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use claimeven::players::Strategy;
use claimeven::{Book, Engine, Error, Instructions, Limits, Notation, Options, Precision, Reader, Rules};
use clap::{Args, ValueEnum};

use serde::de::{DeserializeOwned, IntoDeserializer};

use crate::{interrupt, terminal};

const HEADING: &str = "Shared options";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Colour {
    #[value(aliases = ["x", "1"])]
    Red,
    #[value(aliases = ["o", "2", "-1", "blue"])]
    Yellow,
}

#[derive(Args, Clone)]
pub struct Shared {
    /// The game: connect4, popout, score4, kalah (or mancala) or nim, with any size and options, as in connect4:8x8, kalah:6x4,capture=empty or nim:1-3-5-7,last=wins [default: connect4]
    #[arg(long, short, global = true, help_heading = HEADING, value_name = "GAME")]
    pub game: Option<Rules>,
    /// How to write results; json is one object a line
    #[arg(long, short, global = true, help_heading = HEADING, value_enum, default_value = "text")]
    pub format: Format,
    /// The number of threads [default: all cores]
    #[arg(long, short = 'j', global = true, help_heading = HEADING, value_name = "N")]
    pub threads: Option<usize>,
    /// The most memory to use, as in 512MiB or 4GiB [default: 256MiB]
    #[arg(long, short, global = true, help_heading = HEADING, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<u64>,
    /// Stop each position after this long, as in 500ms, 2s or 1h, and print what is proven
    #[arg(long, short, global = true, help_heading = HEADING, value_name = "TIME", value_parser = duration)]
    pub time: Option<Duration>,
    /// Use this opening book instead of the built-in one
    #[arg(long, global = true, help_heading = HEADING, value_name = "FILE", conflicts_with = "no_book", hide_short_help = true)]
    pub book: Option<PathBuf>,
    /// Use no opening book and no cached database: search for every value
    #[arg(long, global = true, help_heading = HEADING, hide_short_help = true)]
    pub no_book: bool,
    /// Keep large Kalah endgame databases in this folder [default: claimeven in the user's cache folder]
    #[arg(long, global = true, help_heading = HEADING, value_name = "FOLDER", env = "CLAIMEVEN_CACHE", hide_short_help = true)]
    cache: Option<PathBuf>,
    /// Read column numbers as starting at 0; output still counts from 1
    #[arg(long, global = true, help_heading = HEADING, hide_short_help = true)]
    zero_based: bool,
    /// Who began, on a board where both sides have as many discs: red is also x and 1, and yellow is o, 2 and -1 [default: red]
    #[arg(long, global = true, help_heading = HEADING, value_name = "COLOUR", value_enum, allow_hyphen_values = true, hide_short_help = true)]
    began: Option<Colour>,
    /// The seed for everything that is chosen at random [default: 0, except in play]
    #[arg(long, global = true, help_heading = HEADING, value_name = "N")]
    pub seed: Option<u64>,
    /// The vector instructions to use: avx512, avx2, neon or portable [default: the fastest]
    #[arg(long, global = true, help_heading = HEADING, value_name = "SET", env = "CLAIMEVEN_INSTRUCTIONS", hide_short_help = true)]
    instructions: Option<Instructions>,
    /// Order moves and estimate without the trained networks
    #[arg(long, global = true, help_heading = HEADING, hide_short_help = true)]
    pub no_network: bool,
}

impl Shared {
    pub fn rules(&self) -> Rules {
        self.game.clone().unwrap_or_default()
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub fn notation(&self) -> Notation {
        let notation = Notation::default().zero_based(self.zero_based);
        self.began.map_or(notation, |colour| notation.yellow_began(colour == Colour::Yellow))
    }

    /// A reader that takes the rules from the file, unless `--game` has named them.
    pub fn reader(&self, scored: bool, column: Option<&str>) -> Reader {
        let mut reader = Reader::new(&self.rules(), self.notation().scored(scored));
        if let Some(column) = column {
            reader = reader.column(column);
        }
        let reader = reader.memory(self.resources().memory_limit());
        if self.game.is_some() { reader } else { reader.any_rules() }
    }

    /// These flags, as if `--game` had named `rules`.
    pub fn with_rules(&self, rules: &Rules) -> Self {
        Self { game: Some(rules.clone()), ..self.clone() }
    }

    /// The options, apart from the book.
    pub fn resources(&self) -> Options {
        let mut options = Options::default().on_notice(|message| terminal::note(message));
        if let Some(cache) = &self.cache {
            options = options.cache(cache);
        }
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(memory) = self.memory {
            options = options.memory(memory);
        }
        if let Some(instructions) = self.instructions {
            options = options.instructions(instructions);
        }
        if self.no_network { options.no_network() } else { options }
    }

    pub fn options(&self) -> Result<Options, Error> {
        Ok(match &self.book {
            Some(path) => self.resources().book(Book::open_within(path, &self.resources())?),
            None if self.no_book => self.resources().no_book(),
            None => self.resources(),
        })
    }

    /// The options of an engine that shares `--memory` with `strategies`, of which up to `searches` think at once.
    /// Each strategy is given its part.
    pub fn options_beside<'a>(
        &self,
        strategies: impl IntoIterator<Item = &'a mut Strategy>,
        searches: u64,
    ) -> Result<Options, Error> {
        let needy: Vec<_> = strategies.into_iter().filter(|strategy| strategy.has_own_memory()).collect();
        if needy.is_empty() {
            return self.options();
        }
        let (options, bytes) = self.options()?.split_memory(0.5)?;
        needy.into_iter().for_each(|strategy| *strategy = strategy.clone().memory(bytes / searches));
        Ok(options)
    }

    pub fn engine(&self) -> Result<Engine, Error> {
        Engine::new(&self.rules(), self.options()?)
    }

    /// `--time` and Ctrl-C.
    pub fn quiet_limits(&self) -> Limits {
        Limits::none().cancel(interrupt::switch().clone()).time_if_any(self.time)
    }

    /// The same, showing progress on the work called `label`.
    pub fn limits(&self, label: impl Into<String>) -> Limits {
        terminal::watching(self.quiet_limits(), label)
    }
}

pub fn precision(weak: bool) -> Precision {
    if weak { Precision::Weak } else { Precision::Exact }
}

/// A variant by the name that it has in JSON.
pub fn named<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let name = text.trim().to_lowercase().replace([' ', '-'], "_");
    let refusal =
        |error: serde::de::value::Error| error.to_string().replace("unknown variant", "there is no").replace('`', "'");
    T::deserialize(name.into_deserializer()).map_err(refusal)
}

pub fn memory(text: &str) -> Result<u64, String> {
    let size = text.trim().parse::<ByteSize>().map_err(|_| "write a size with its unit, as in 512MiB or 4GiB")?;
    if size < ByteSize::kib(64) {
        return Err(format!("{size} is too little memory: the least is 64KiB, and a bare number counts bytes"));
    }
    Ok(size.as_u64())
}

/// A bare number counts seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text.trim()).ok());
    time.ok_or_else(|| "write a time with its unit, as in 500ms, 2s or 1h".to_owned())
}

pub fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let range = least.trim().parse().and_then(|least| Ok(least..=most.trim().parse()?));
    range
        .ok()
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "write a number or a rising range, as in 6-11".to_owned())
}
