//! The engine's options, and the solver that is made from them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use claimeven::players::Strategy;
use claimeven::{Engine, Rules};

use super::say;
use crate::flags::Shared;

const MOST_HASH: u64 = 1 << 20;
const MOST_THREADS: u64 = 1024;
const USUAL_OVERHEAD: u64 = 10;
const MOST_OVERHEAD: u64 = 5000;

pub struct EngineOptions<'a> {
    shared: &'a Shared,
    pub rules: Rules,
    pub level: u8,
    pub overhead: Duration,
    hash: Option<u64>,
    threads: Option<usize>,
    uses_book: bool,
    /// Built when it is first needed after a change of the settings, or in a new game.
    engine: Option<Arc<Engine>>,
}

impl<'a> EngineOptions<'a> {
    pub fn new(shared: &'a Shared, level: u8) -> Self {
        Self {
            shared,
            rules: shared.rules(),
            level,
            overhead: Duration::from_millis(USUAL_OVERHEAD),
            hash: None,
            threads: None,
            uses_book: !shared.no_book,
            engine: None,
        }
    }

    pub fn list(&self) {
        let hash = self.hash.unwrap_or_else(|| self.shared.resources().memory_limit().div_ceil(1 << 20));
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let (threads, overhead) =
            (self.threads.or(self.shared.threads).unwrap_or_else(cores), self.overhead.as_millis());
        say(format_args!("option name game type string default {}", self.rules));
        say(format_args!("option name level type spin default {} min 1 max {}", self.level, Strategy::TOP_LEVEL));
        say(format_args!("option name hash type spin default {hash} min 1 max {MOST_HASH}"));
        say(format_args!("option name threads type spin default {threads} min 1 max {MOST_THREADS}"));
        say(format_args!("option name ownbook type check default {}", self.uses_book));
        say(format_args!("option name overhead type spin default {overhead} min 0 max {MOST_OVERHEAD}"));
    }

    /// `name` is in lower case.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let number = |least: u64, most: u64| {
            let number = value.parse().ok().filter(|number| (least..=most).contains(number));
            number.with_context(|| format!("{name} must be from {least} to {most}"))
        };
        match name {
            "level" => self.level = number(1, Strategy::TOP_LEVEL.into())? as u8,
            "overhead" => self.overhead = Duration::from_millis(number(0, MOST_OVERHEAD)?),
            "game" => (self.rules, self.engine) = (value.parse()?, None),
            "hash" => (self.hash, self.engine) = (Some(number(1, MOST_HASH)?), None),
            "threads" => (self.threads, self.engine) = (Some(number(1, MOST_THREADS)? as usize), None),
            "ownbook" => {
                self.uses_book = value.to_lowercase().parse().ok().context("ownbook must be true or false")?;
                self.engine = None;
            }
            other => bail!("unknown option {other}"),
        }
        Ok(())
    }

    /// Drops all that the solver has learned.
    pub fn clear_tables(&mut self) {
        self.engine = None;
    }

    pub fn engine(&mut self) -> Result<Arc<Engine>> {
        if let Some(engine) = &self.engine {
            return Ok(engine.clone());
        }
        let mut options = match self.uses_book {
            true if self.shared.book.is_some() => self.shared.options()?,
            true => self.shared.resources(),
            false => self.shared.resources().no_book(),
        };
        options = self.hash.into_iter().fold(options, |options, hash| options.memory(hash << 20));
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        Ok(self.engine.insert(Engine::new(&self.rules, options)?.into()).clone())
    }
}
