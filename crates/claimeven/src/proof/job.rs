//! The unit of work: a small question, and what came of it.

use claimeven_core::{Bounds, Error, Position, Precision, Rules, cause};
use serde::{Deserialize, Serialize, Serializer, ser};

use super::fingerprint::fingerprint;
use super::lemmas::Briefing;
use crate::engine::Engine;
use crate::exchange::{Exchange, Lemma};
use crate::limits::{Limits, Meter};
use crate::solver::Role;

/// Rules, a position, a threshold and a budget of nodes, and what other workers have proven lately. With `serde` it
/// travels to a worker, which refuses to read it unless both have the same [`fingerprint`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "JobJson")]
pub struct Job {
    position: Position,
    threshold: Option<i32>,
    nodes: Option<u64>,
    /// Whether it starts from empty tables, so that its nodes are those that a user's first question would take.
    is_cold: bool,
    pub(super) briefing: Option<Briefing>,
}

#[derive(Serialize, Deserialize)]
struct JobJson {
    game: String,
    position: String,
    threshold: Option<i16>,
    nodes: Option<u64>,
    #[serde(default)]
    cold: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    exchange: Option<SealedBriefing>,
}

/// A briefing with the fingerprint of the build that made it. A worker sends table entries only if it has had a
/// briefing, so checking this one fingerprint protects both directions.
#[derive(Serialize, Deserialize)]
struct SealedBriefing {
    fingerprint: u32,
    briefing: Briefing,
}

impl SealedBriefing {
    fn seal(briefing: Briefing, rules: &Rules) -> Result<Self, Error> {
        Ok(Self { fingerprint: fingerprint(rules)?, briefing })
    }

    fn open(self, rules: &Rules) -> Result<Briefing, Error> {
        let own = fingerprint(rules)?;
        if self.fingerprint == own { Ok(self.briefing) } else { Err(cause::other_fingerprint(self.fingerprint, own)) }
    }
}

impl Serialize for Job {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = self.position.rules();
        let exchange = self.briefing.clone().map(|briefing| SealedBriefing::seal(briefing, rules)).transpose();
        let wire = JobJson {
            game: rules.to_string(),
            position: self.position.to_string(),
            threshold: self.threshold.map(|threshold| threshold as i16),
            nodes: self.nodes,
            cold: self.is_cold,
            exchange: exchange.map_err(ser::Error::custom)?,
        };
        wire.serialize(serializer)
    }
}

impl TryFrom<JobJson> for Job {
    type Error = Error;

    fn try_from(wire: JobJson) -> Result<Self, Error> {
        let position = wire.game.parse::<Rules>()?.position(&wire.position)?;
        let briefing = wire.exchange.map(|sealed| sealed.open(position.rules())).transpose()?;
        Ok(Self { position, threshold: wire.threshold.map(i32::from), nodes: wire.nodes, is_cold: wire.cold, briefing })
    }
}

impl Job {
    pub(crate) fn new(position: &Position, threshold: Option<i32>, nodes: Option<u64>) -> Self {
        Self { position: position.clone(), threshold, nodes, is_cold: false, briefing: None }
    }

    /// The same question, for an engine with empty tables.
    pub(crate) fn cold(self) -> Self {
        Self { is_cold: true, ..self }
    }

    /// The position that it asks about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// It asks whether the score is at least this, or else for the exact score.
    pub fn threshold(&self) -> Option<i32> {
        self.threshold
    }

    /// The nodes after which it gives up.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }
}

/// The bounds that a [`Job`] proved, and its costliest results on the way. With `serde` it travels back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// On the game's own scale, banked points included.
    #[serde(rename = "bounds")]
    pub(crate) raw: Bounds,
    pub(crate) nodes: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) lemmas: Vec<Lemma>,
}

impl Finding {
    /// The nodes that it took.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The finding of a job that was stopped after `nodes`, and has shown nothing.
    pub(super) fn empty(nodes: u64) -> Self {
        Self { raw: Bounds { lower: i16::MIN.into(), upper: i16::MAX.into() }, nodes, lemmas: Vec::new() }
    }
}

impl Engine {
    /// Does a job. Its table stays warm for the next.
    pub fn work(&self, job: &Job, limits: &Limits) -> Result<Finding, Error> {
        if job.is_cold {
            return self.cold()?.work(&Job { is_cold: false, ..job.clone() }, limits);
        }
        let exchange = job.briefing.as_ref().map(|it| Exchange::new(it.lemmas.clone(), it.least_nodes));
        // The jobs of a proof have a briefing. Those of a book build have none, and are not related to each other.
        let role = if job.briefing.is_some() { Role::Job(exchange.as_ref()) } else { Role::Question };
        let finding = self.work_within(job, role, &self.begin(&job.position, limits)?)?;
        Ok(Finding { lemmas: exchange.map_or(Vec::new(), Exchange::into_proven), ..finding })
    }

    pub(crate) fn work_within(&self, job: &Job, role: Role<'_>, meter: &Meter<'_>) -> Result<Finding, Error> {
        let before = meter.nodes();
        let state = job.position.state();
        let raw = meter.with_node_budget(job.nodes.unwrap_or(u64::MAX), || match job.threshold {
            Some(threshold) => self.backend().test(state, threshold, role, meter),
            None => self.bounds(state, Precision::Exact, meter),
        })?;
        Ok(Finding { raw, nodes: meter.nodes() - before, lemmas: Vec::new() })
    }
}
