//! The files that a build reads and writes, and the checks that it destroys none of them.

use std::path::{Path, PathBuf};

use claimeven_core::{Error, Rules, cause};

use super::BuildPlan;
use super::memory::BookMemory;
use crate::book::format::Purpose;
use crate::book::{Book, about};
use crate::engine::Options;
use crate::platform::fs;

/// The stored results that a build starts from.
pub(super) struct Sources<'a> {
    plan: &'a BuildPlan,
    /// The book that is in the output file already.
    earlier: Option<Book>,
    /// What the checkpoint held at the start.
    saved: Option<Book>,
    pub checkpoint: Option<PathBuf>,
}

impl<'a> Sources<'a> {
    /// Reads the plan's files, and fails if the build would destroy one.
    pub fn open(rules: &Rules, plan: &'a BuildPlan, options: &Options) -> Result<Self, Error> {
        plan.known.clone().map(|book| book.checked_for(rules)).transpose()?;
        if let Some(book) = plan.known.as_ref().filter(|book| book.file.purpose == Purpose::StrategySoFar) {
            return Err(cause::output_is_checkpoint(&*book.name));
        }
        let checkpoint =
            plan.checkpoint.clone().or_else(|| Some(plan.output.as_ref()?.with_added_extension("partial")));
        if let Some((output, checkpoint)) = plan.output.as_ref().zip(checkpoint.as_ref())
            && resolved(output) == resolved(checkpoint)
        {
            return Err(cause::book_is_checkpoint(output.as_path()));
        }
        let saved = checkpoint.as_ref().filter(|path| path.exists()).map(|path| Book::open_within(path, options));
        let saved = saved.transpose()?.map(|book| book.checked_for(rules)).transpose()?;
        let purpose = if plan.is_strategy { Purpose::StrategySoFar } else { Purpose::ScoresSoFar };
        if let Some(book) = saved.as_ref().filter(|book| book.file.purpose != purpose) {
            let is_checkpoint = book.file.is_checkpoint();
            let cause = if is_checkpoint { cause::checkpoint_of_other_build() } else { cause::not_a_checkpoint() };
            return Err(cause::in_file(&*book.name, cause));
        }
        let output = plan.output.as_ref().filter(|_| !plan.replaces);
        let earlier = output.map(|path| occupant(path, rules, options)).transpose()?.flatten();
        let reach = plan.known.iter().chain(&saved).map(|book| book.last_stage).chain(plan.plies).max().unwrap_or(0);
        let counts_plies = rules.as_connect4().is_some() && plan.expand_above.is_none() && !plan.is_strategy;
        if let Some(book) = earlier.as_ref().filter(|book| counts_plies && book.has_only_scores())
            && book.last_stage > reach
        {
            return Err(cause::left_as_it_is(cause::output_is_deeper(&*book.name, book.last_stage, reach)));
        }
        let sources = Self { plan, earlier, saved, checkpoint };
        if let Some(book) = sources.books().find(|book| plan.is_strategy && !book.is_proven() && !sources.trusts(book))
        {
            return Err(cause::strategy_from_claims(&*book.name));
        }
        Ok(sources)
    }

    /// The books whose facts the build starts from, with the checkpoint of a build of scores last.
    pub fn books(&self) -> impl Iterator<Item = &Book> {
        self.plan.known.iter().chain(&self.earlier).chain(self.saved.as_ref().filter(|_| !self.plan.is_strategy))
    }

    /// The checkpoint of the search for a strategy.
    pub fn strategy_so_far(&self) -> Option<&Book> {
        self.saved.as_ref().filter(|_| self.plan.is_strategy)
    }

    /// The memory of `options`, less what the books take.
    pub fn budget(&self, options: &Options) -> Result<BookMemory, Error> {
        let mut budget = BookMemory::new(options)?;
        self.books().chain(self.strategy_so_far()).try_for_each(|book| budget.hold(book.heap_bytes(), &book.name))?;
        Ok(budget)
    }

    /// Whether the new book must keep this position however easy it is, because a finished book that the build starts
    /// from has it. A checkpoint's easy positions are only intermediate results.
    pub fn must_keep(&self, key: u128) -> bool {
        let known = self.plan.known.iter().filter(|book| !book.file.is_checkpoint() || self.plan.plies.is_none());
        known.chain(&self.earlier).any(|book| book.file.find(key).is_some())
    }

    pub fn was_in_checkpoint(&self, key: u128) -> bool {
        self.saved.as_ref().is_some_and(|book| book.file.find(key).is_some())
    }

    /// Tells the user what becomes of the stored results, where that is not obvious.
    pub fn announce(&self, notice: fn(&str)) {
        if let Some(book) = &self.earlier {
            notice(&format!("the entries that {} has already are kept: --force starts afresh", book.name));
        }
        for book in self.books().filter(|book| !book.is_proven() && !self.trusts(book)) {
            let advice = if book.file.predates_proof() { ": --trust takes them as they are" } else { "" };
            notice(&format!("the scores in {} are not known to be proven, so each is proven again{advice}", book.name));
        }
    }

    /// Whether the user has vouched for the scores in `book` with `--trust`, which never covers imported text.
    pub fn trusts(&self, book: &Book) -> bool {
        self.plan.trusts && book.file.predates_proof()
    }

    /// Saves the finished `book`, if the plan has an output.
    pub fn save(&self, book: &Book, options: &Options) -> Result<(), Error> {
        let Some(path) = &self.plan.output else { return Ok(()) };
        // Another build may have written the file in the meantime.
        if !self.plan.replaces
            && let Some(other) = occupant(path, book.rules(), options)?
            && other.file.records().any(|(key, _)| book.file.find(key).is_none())
        {
            return Err(cause::left_as_it_is(cause::output_has_grown(&*other.name)));
        }
        book.save(path)
    }

    /// Removes the checkpoint, unless the user named it or may have started from it.
    pub fn remove_checkpoint(&self) -> Result<(), Error> {
        let is_input = self.saved.is_some() && self.plan.known.as_ref().is_some_and(|book| book.file.is_checkpoint());
        let path = self.checkpoint.as_ref().filter(|path| self.plan.checkpoint.is_none() && !is_input && path.exists());
        path.map_or(Ok(()), |path| fs::remove_file(path).map_err(|cause| about(path, &cause)))
    }
}

impl Book {
    /// Fails if `path` holds something other than a book for `rules`, which saving one there would destroy.
    /// [`BuildPlan::output`] also sees that a book there loses no entry.
    pub fn check_replaceable(path: impl AsRef<Path>, rules: &Rules) -> Result<(), Error> {
        occupant(path.as_ref(), rules, &Options::default()).map(drop)
    }
}

/// The finished book for `rules` at `path`, or `None` if nothing is there. Anything else is an error.
fn occupant(path: &Path, rules: &Rules, options: &Options) -> Result<Option<Book>, Error> {
    if fs::metadata(path).map_or(true, |file| file.is_file() && file.len() == 0) {
        return Ok(None);
    }
    match path.is_file().then(|| Book::open_within(path, options)) {
        Some(Ok(book)) if book.file.is_checkpoint() => Err(cause::left_as_it_is(cause::output_is_checkpoint(path))),
        Some(Ok(book)) if *book.rules() == rules.for_books() => Ok(Some(book)),
        Some(Err(error)) if error.kind() == crate::ErrorKind::Options => Err(error),
        _ => Err(cause::left_as_it_is(cause::output_is_no_book(path, rules.to_string()))),
    }
}

/// `path` without links or detours, whether or not its file exists.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}
