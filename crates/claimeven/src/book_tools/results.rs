//! The facts that a build has so far. Two sources that tell of one position must agree.

use std::collections::BTreeMap;

use claimeven_core::game::Step;
use claimeven_core::{Bounds, Error};

use super::sources::Sources;
use crate::book::Book;
use crate::book::format::Purpose;
use crate::book::keys::{KeyedChild, Keys};
use crate::book::record::{BookRecord, Fact};

pub(super) struct BuildResults<'a> {
    pub keys: &'a Keys,
    sources: &'a Sources<'a>,
    records: BTreeMap<u128, BookRecord>,
}

impl<'a> BuildResults<'a> {
    /// Reads the stored facts. A claim counts as proven if the plan trusts it, or if the proven book `witness` confirms
    /// it.
    pub fn new(keys: &'a Keys, sources: &'a Sources<'a>, witness: Option<Book>) -> Result<Self, Error> {
        let mut results = Self { keys, sources, records: BTreeMap::new() };
        for book in sources.books() {
            let trusts = sources.trusts(book);
            for (key, record) in book.file.records() {
                if keys.packed(key).is_none() {
                    return Err(book.damaged());
                }
                results.add(key, BookRecord { is_proven: record.is_proven || trusts, ..record }, &book.name)?;
                if let Some(witness) = witness.as_ref().filter(|_| !record.is_proven)
                    && let Some(proven) = witness.file.find(key)
                {
                    results.add(key, BookRecord::proven(Fact::new(proven.fact.bounds(), None)), &witness.name)?;
                }
            }
        }
        Ok(results)
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn get(&self, key: u128) -> Option<BookRecord> {
        self.records.get(&key).copied()
    }

    /// The keys whose records are `wanted`, in order.
    pub fn keys_where(&self, wanted: impl Fn(u128, BookRecord) -> bool) -> Vec<u128> {
        self.all().filter(|&(key, record)| wanted(key, record)).map(|(key, _)| key).collect()
    }

    /// Adds a record from `source`, unless it contradicts what is known.
    pub fn add(&mut self, key: u128, record: BookRecord, source: &str) -> Result<(), Error> {
        self.check(key, record.fact.bounds(), source)?;
        let known = self.records.entry(key).or_insert(record);
        let fact = known.fact.and(record.fact);
        let proves_all = |record: &BookRecord| record.is_proven && record.fact.bounds() == fact.bounds();
        let is_proven = (known.is_proven && record.is_proven) || proves_all(known) || proves_all(&record);
        *known = BookRecord { fact, is_proven, effort: known.effort.max(record.effort), ..*known };
        Ok(())
    }

    /// Fails if the position's record contradicts the bounds that `source` has `found`.
    pub fn check(&self, key: u128, found: Bounds, source: &str) -> Result<(), Error> {
        let stored = self.get(key).map_or(Bounds::UNKNOWN, |record| record.fact.bounds());
        if !stored.contradicts(found) {
            return Ok(());
        }
        let origin = match self.sources.books().find(|book| book.file.find(key).is_some()) {
            Some(book) => format!("the entry for {} in {}", self.keys.name(key), book.name),
            None => format!("this build's result for {}", self.keys.name(key)),
        };
        Err(Error::contradiction(&origin, stored, source, found))
    }

    /// Scores a position from its children, if they all have proven scores.
    pub fn derive(&mut self, parent: u128) -> Result<(), Error> {
        let score = |step: Step<KeyedChild>| {
            let stored = || self.get(step.position.key?).filter(|record| record.is_proven)?.score();
            Some(self.keys.rules.scale().lift(&step, step.position.result.or_else(stored)?))
        };
        let scores: Option<Vec<_>> = self.keys.moves(parent).into_iter().map(|(_, step)| score(step)).collect();
        let Some(best) = scores.and_then(|scores| scores.into_iter().max()) else { return Ok(()) };
        self.add(parent, BookRecord::proven(Fact::new(Bounds::exactly(best), None)), "the results for its moves")
    }

    /// A book of the records that are `wanted`.
    pub fn book(&self, wanted: impl Fn(u128, BookRecord) -> bool) -> Result<Book, Error> {
        Book::of(self.keys, "the book", self.all().filter(|&(key, record)| wanted(key, record)), Purpose::Book)
    }

    /// A book of the records at one `stage` that are proven, or of those that are not. It is named for their sources.
    pub fn book_of_stage(&self, stage: u32, proven: bool) -> Result<Book, Error> {
        let sources = self.sources.books().filter(|book| proven || !book.is_proven()).map(|book| &*book.name);
        let name = sources.chain(proven.then_some("this build's results")).collect::<Vec<_>>().join(" or ");
        let records = self.all().filter(|&(key, record)| record.is_proven == proven && self.keys.stage(key) == stage);
        Book::of(self.keys, &name, records, Purpose::Book)
    }

    pub fn save_checkpoint(&self) -> Result<(), Error> {
        let Some(path) = &self.sources.checkpoint else { return Ok(()) };
        Book::of(self.keys, "the checkpoint", self.worth_saving(), Purpose::ScoresSoFar)?.save(path)
    }

    pub fn has_nothing_to_save(&self) -> bool {
        self.worth_saving().next().is_none()
    }

    /// The records for a checkpoint. Unproven claims from other files are left out. A resumed build reads those files
    /// again, so the user can correct a false claim in between.
    fn worth_saving(&self) -> impl Iterator<Item = (u128, BookRecord)> + Clone {
        self.all().filter(|&(key, record)| record.is_proven || self.sources.was_in_checkpoint(key))
    }

    fn all(&self) -> impl Iterator<Item = (u128, BookRecord)> + Clone {
        self.records.iter().map(|(&key, &record)| (key, record))
    }
}
