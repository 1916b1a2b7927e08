//! How the workers of a cluster learn from each other. A worker sends its costliest transposition table entries back
//! with each result, and the driver passes them on to the other workers with their next jobs. Such an entry is a
//! *lemma*.

use std::mem::take;
use std::num::ParseIntError;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

/// A table's entry, with the hash that places it in a table of any size. It means the same to every solver of the same
/// rules and fingerprint, whatever its instructions, memory and networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Lemma(pub u64, pub u128);

/// It travels in hexadecimal, since few formats keep numbers this large.
impl From<Lemma> for String {
    fn from(Lemma(hash, entry): Lemma) -> Self {
        format!("{hash:x}:{entry:x}")
    }
}

impl TryFrom<String> for Lemma {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        let (hash, entry) = text.split_once(':').unwrap_or_default();
        Ok(Self(u64::from_str_radix(hash, 16)?, u128::from_str_radix(entry, 16)?))
    }
}

/// The lemmas that one job receives, and those that it proves.
pub(crate) struct Exchange {
    /// An entry becomes a lemma if it took at least this many nodes.
    pub least_nodes: u64,
    received: Mutex<Vec<Lemma>>,
    proven: Mutex<Vec<Lemma>>,
}

impl Exchange {
    pub fn new(received: Vec<Lemma>, least_nodes: u64) -> Self {
        Self { least_nodes, received: received.into(), proven: Mutex::default() }
    }

    /// The lemmas that no search has put in its table yet.
    pub fn take_received(&self) -> Vec<Lemma> {
        take(&mut self.received.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn offer(&self, lemma: Lemma) {
        self.proven.lock().unwrap_or_else(PoisonError::into_inner).push(lemma);
    }

    pub fn into_proven(self) -> Vec<Lemma> {
        self.proven.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
