//! What requests share: the limits on time and memory, and the engines that are kept between them.

use std::sync::Arc;
use std::time::Duration;

use claimeven::coach::Scorecard;
use claimeven::repertoire::Repertoire;
use claimeven::{Engine, Options, Player, Position, Rules, cause};
use serde::Serialize;

use crate::engines::{self, Engines};
use crate::recent::Recent;
use crate::{ApiError, Budget};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The most games in one report.
pub(crate) const MOST_GAMES: usize = 500;

/// Where a repertoire starts, its side, and how many moves it covers.
pub(crate) type Opening = (Position, Player, u32);

/// The settings and the engines behind the API. What it keeps from earlier requests makes answers come sooner, and
/// changes none.
pub struct Service {
    /// The options of each game's engine, apart from its threads and memory.
    pub options: Box<dyn Fn(&Rules) -> Options + Send + Sync>,
    /// The threads of an engine. The default is every core.
    pub threads: usize,
    /// The bytes for all searches together. The default is 1 GiB, or what a container allows.
    pub memory: u64,
    /// The longest search that a request may ask for. The default is 30 seconds.
    pub time: Duration,
    engines: Engines,
    /// The scorecards of games, by the game and the side whose moves count.
    pub(crate) scorecards: Recent<(Position, Option<Player>), Scorecard, MOST_GAMES>,
    /// Repertoires, by their opening and by whether they were built around a learner's cards.
    pub(crate) repertoires: Recent<(Opening, bool), Arc<Repertoire>, 8>,
}

impl Default for Service {
    fn default() -> Self {
        Self {
            options: Box::new(|_| Options::default()),
            threads: Options::default().thread_count().unwrap_or(1),
            memory: Options::fitting_memory(1 << 30),
            time: Duration::from_secs(30),
            engines: Engines::default(),
            scorecards: Recent::default(),
            repertoires: Recent::default(),
        }
    }
}

impl Service {
    /// The budget of a request that asks for `milliseconds` for each of its `searches`. Each gets less if together they
    /// would exceed the server's limit on one search, at which a request is given up.
    pub(crate) fn budget(&self, milliseconds: Option<u64>, searches: u32) -> Result<Option<Budget>, ApiError> {
        let time = match milliseconds.map(Duration::from_millis) {
            None => DEFAULT_TIME.min(self.time),
            Some(time) if !time.is_zero() && time <= self.time => time,
            Some(_) => return Err(ApiError::invalid(cause::bad_time(self.time.as_millis()))),
        };
        Ok(Some(Budget { time: time.min(self.time / searches.max(1)), searches }))
    }

    /// The memory of each engine that is kept. One more share of that size is divided among the running searches.
    fn share(&self) -> u64 {
        self.memory / (engines::KEPT as u64 + 1)
    }

    /// The memory that one search may take for itself. Each of a server's two queues runs one search on each thread,
    /// and one more.
    pub(crate) fn search_memory(&self) -> u64 {
        self.share() / (2 * (self.threads as u64 + 1))
    }

    /// The memory of a textbook player, or of an engine that serves one request. A request may need both.
    pub(crate) fn player_memory(&self) -> u64 {
        self.search_memory() / 2
    }

    /// Lends `work` the engine for `rules`.
    pub(crate) fn with_engine<T>(
        &self,
        rules: &Rules,
        work: impl FnOnce(&Arc<Engine>) -> Result<T, ApiError>,
    ) -> Result<T, ApiError> {
        let build =
            |memory| Engine::new(rules, (self.options)(rules).threads(self.threads).memory(memory)).map(Arc::new);
        // If other games' searches are using every kept engine, this request gets a temporary one.
        let slot = self.engines.slot(rules);
        let engine = match &slot {
            Some(slot) => slot.engine(|| build(self.share())).map_err(ApiError::beyond)?,
            None => build(self.player_memory()).map_err(|_| ApiError::busy(cause::engines_full(engines::KEPT)))?,
        };
        work(&engine)
    }
}

/// The server's limits and load.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Status {
    /// The version of claimeven.
    pub version: &'static str,
    /// What a request may ask for.
    pub limits: ServerLimits,
    /// The searches under way.
    pub running: usize,
    /// The searches that wait for a thread.
    pub waiting: usize,
}

/// What a request may ask for.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ServerLimits {
    /// The most that its `time_ms` may be.
    pub time_ms: u64,
    /// The size of its body.
    pub body_bytes: usize,
    /// The requests that may wait in each queue.
    pub queue: usize,
    /// The memory of all searches together.
    pub memory_bytes: u64,
}
