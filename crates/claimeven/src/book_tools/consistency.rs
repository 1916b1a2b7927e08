//! Checks a book against itself and the rules, with no search.

use claimeven_core::game::{Packed, Step};
use claimeven_core::{Bounds, Error, cause};

use super::Verification;
use crate::book::Book;
use crate::book::keys::{KeyedChild, numbered};
use crate::book::record::Fact;
use crate::limits::Limits;

/// What is known of a position's moves without a search.
#[derive(Clone, Copy)]
pub(super) struct KnownMoves {
    /// What follows from them for the position.
    pub bounds: Bounds,
    /// Whether any move ends the game or leads to an entry.
    pub has_any: bool,
    /// Whether every move does.
    pub has_all: bool,
}

impl Book {
    /// Fails if an entry contradicts the rules or its children.
    pub(super) fn check_consistent(&self) -> Result<(), Error> {
        let fault = self.check_entries(&Limits::none()).faults.into_iter().next();
        fault.map_or(Ok(()), |fault| Err(cause::inconsistent_book(fault)))
    }

    /// Checks every entry as far as that takes no search, unless `limits` are cancelled first.
    pub(super) fn check_entries(&self, limits: &Limits) -> Verification {
        let (mut report, mut read) = (Verification::default(), 0);
        for (key, record) in self.file.records().take_while(|_| !limits.is_cancelled()) {
            read += 1;
            if self.keys().packed(key).is_none() {
                report.add_fault(|| "an entry is no position".to_owned());
                continue;
            }
            let (moves, bounds) = (self.moves(key, &|_| Bounds::UNKNOWN), record.fact.bounds());
            report.checked += u64::from(moves.has_any);
            report.checked_fully += u64::from(moves.has_all);
            let entry = || format!("{} has the score {}", self.keys().name(key), bounds.in_words());
            if moves.has_any && moves.bounds.contradicts(bounds) {
                let best = if moves.bounds.lower > bounds.upper { moves.bounds.lower } else { moves.bounds.upper };
                report.add_fault(|| format!("{}, but its best move in the book scores {best}", entry()));
            } else if !self.keys().allows(key, bounds) {
                report.add_fault(|| format!("{}, which no game from there can have", entry()));
            } else if let Some(fault) = self.strategy_fault(key, record.fact) {
                report.add_fault(|| format!("the strategy's move at {} {fault}", self.keys().name(key)));
            }
        }
        let entries = self.file.entries as u64;
        if read < entries && !limits.is_cancelled() {
            report.add_fault(|| format!("only {read} of the {entries} entries can be read"));
        }
        Verification { entries, ..report }
    }

    /// What the book knows of a position's moves. `by_rules` adds what is known of an unfinished child without the
    /// book.
    pub(super) fn moves(&self, key: u128, by_rules: &dyn Fn(Packed) -> Bounds) -> KnownMoves {
        let lowest = Bounds::exactly(Bounds::UNKNOWN.lower);
        let mut moves = KnownMoves { bounds: lowest, has_any: false, has_all: true };
        for (_, step) in self.keys().moves(key) {
            let KeyedChild { packed, result, .. } = step.position;
            let entry = self.fact_after(&step).map(Fact::bounds);
            let after = result.map_or_else(|| by_rules(packed).and(entry.unwrap_or(Bounds::UNKNOWN)), Bounds::exactly);
            moves.bounds = moves.bounds.better(self.rules().scale().lift_bounds(&step, after));
            moves.has_any |= result.is_some() || entry.is_some();
            moves.has_all &= result.is_some() || entry.is_some();
        }
        moves
    }

    fn fact_after(&self, step: &Step<KeyedChild>) -> Option<Fact> {
        self.file.find(step.position.key?).map(|record| record.fact)
    }

    /// What is wrong with the move that a strategy plays, if there is one.
    fn strategy_fault(&self, key: u128, fact: Fact) -> Option<String> {
        let number = usize::from(fact.strategy_move?);
        let Some(&(_, step)) = numbered(self.keys().moves(key)).get(number) else {
            return Some("is no legal move".to_owned());
        };
        let gap = self.unanswered(&step, step.again)?;
        Some(format!("leads to {}, which has no answer in the book", self.keys().name(gap)))
    }

    /// Looks for a gap in a strategy: a position after `step`, or after the opponent's replies to it, that lacks the
    /// entry which the strategy needs.
    fn unanswered(&self, step: &Step<KeyedChild>, is_own_turn: bool) -> Option<u128> {
        let key = step.position.key?;
        let bounds = self.fact_after(step).map_or(Bounds::UNKNOWN, Fact::bounds);
        if is_own_turn {
            return (bounds.lower == Bounds::UNKNOWN.lower).then_some(key);
        }
        if bounds.upper == Bounds::UNKNOWN.upper {
            return Some(key);
        }
        self.keys().moves(key).iter().find_map(|(_, reply)| self.unanswered(reply, !reply.again))
    }
}
