//! Tells apart builds whose table entries mean different things, so that they never [exchange](crate::exchange) any.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use claimeven_core::{Error, Position, Rules};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::engine::{Engine, Options};
use crate::exchange::{Exchange, Lemma};
use crate::limits::Limits;
use crate::solver::Role;

/// The probes are every third position of a seeded random game, within its first 16.
const PROBE_EVERY: usize = 3;
const PROBE_PLIES: usize = 16;
/// Each is tested against these thresholds, for this many nodes.
const THRESHOLDS: [i32; 2] = [0, 1];
const PROBE_NODES: u64 = 10_000;
/// Enough for the smallest table of any game. Little of it is touched.
const PROBE_MEMORY: u64 = 48 << 20;

/// A checksum of the table entries that this build stores in some fixed searches under `rules`.
///
/// It changes by itself with the keys, the hash, the layout of an entry or the meaning of a stored score, and with most
/// other changes to the search. It does not depend on the machine. A [`Job`](super::Job) carries it, and a build with
/// another one refuses the job.
pub fn fingerprint(rules: &Rules) -> Result<u32, Error> {
    static KNOWN: Mutex<BTreeMap<String, u32>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&fingerprint) = known.get(&rules.to_string()) {
        return Ok(fingerprint);
    }
    // The probes of a tiny board may store nothing, so those of the game's usual board count too.
    let usual = rules.name().parse()?;
    let entries = [probe_entries(rules, Options::default())?, probe_entries(&usual, Options::default())?];
    let fingerprint = checksum(&entries.concat());
    known.insert(rules.to_string(), fingerprint);
    Ok(fingerprint)
}

fn checksum(entries: &[Lemma]) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    for Lemma(hash, entry) in entries {
        sum.update(&hash.to_le_bytes());
        sum.update(&entry.to_le_bytes());
    }
    sum.finalize()
}

/// Every entry that the probes' searches store in the shared table, in the form in which it would travel.
fn probe_entries(rules: &Rules, options: Options) -> Result<Vec<Lemma>, Error> {
    let engine = Engine::new(rules, options.threads(1).memory(PROBE_MEMORY).no_book().no_network())?;
    let exchange = Exchange::new(Vec::new(), 0);
    let limits = Limits::none().nodes(PROBE_NODES);
    for position in probes(rules) {
        for threshold in THRESHOLDS {
            let meter = engine.begin(&position, &limits)?;
            engine.backend().test(position.state(), threshold, Role::Job(Some(&exchange)), &meter)?;
        }
    }
    Ok(exchange.into_proven())
}

fn probes(rules: &Rules) -> Vec<Position> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let next = |position: &Position| position.play(*position.legal_moves().choose(&mut random)?).ok();
    let game = std::iter::successors(Some(rules.start()), next).take(PROBE_PLIES).step_by(PROBE_EVERY);
    game.filter(|position| !position.legal_moves().is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Instructions;

    #[test]
    fn the_probes_store_many_entries_and_the_same_on_any_machine() {
        let games = "connect4 connect4:6x5 connect4:8x8 connect4:9x7 connect4:10x10 connect4:7x6,swap=yes score4 kalah \
                     kalah:6x6 kalah:5x4,sweep=no kalah:8x3 kalah:6x3,sowing=avalanche";
        for game in games.split_whitespace() {
            let rules: Rules = game.parse().unwrap();
            let entries = probe_entries(&rules, Options::default()).unwrap();
            assert!(entries.len() >= 100, "{game}: {}", entries.len());
            for instructions in Instructions::available() {
                let elsewhere = probe_entries(&rules, Options::default().instructions(instructions)).unwrap();
                assert!(elsewhere == entries, "{game} with {instructions}");
            }
        }
    }

    #[test]
    fn every_bit_of_a_hash_or_an_entry_counts() {
        let mut entries = probe_entries(&Rules::default(), Options::default()).unwrap();
        let (own, Lemma(hash, entry)) = (checksum(&entries), entries[0]);
        let other_hashes = (0..64).map(|bit| Lemma(hash ^ 1 << bit, entry));
        for changed in other_hashes.chain((0..128).map(|bit| Lemma(hash, entry ^ 1 << bit))) {
            entries[0] = changed;
            assert_ne!(checksum(&entries), own);
        }
    }
}
