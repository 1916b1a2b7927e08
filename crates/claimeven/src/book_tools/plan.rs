//! What goes into a book, and which files its build reads and writes.

use std::path::PathBuf;
use std::time::Duration;

use claimeven_core::Player;

use crate::book::Book;
use crate::limits::Cancel;

/// How far a build has come: with one ply of exact scores, or with its strategies.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuildProgress {
    /// The number of moves in the positions being solved. For a strategy it is 0.
    pub ply: u32,
    /// How many of them this run has solved, or how many of the plan's positions have their strategy.
    pub done: u64,
    /// How many there are to do.
    pub total: u64,
    /// The nodes that this run has spent on them.
    pub nodes: u64,
    /// A rough estimate of the nodes that the current strategy still needs.
    pub nodes_left: Option<u64>,
}

/// What goes into a book, and how the build survives interruption.
#[derive(Clone, Debug)]
pub struct BuildPlan {
    /// `None` if the build only converts `known`.
    pub(super) plies: Option<u32>,
    pub(super) is_strategy: bool,
    pub(super) winner: Option<Player>,
    pub(super) keep_above: Option<u64>,
    pub(super) expand_above: Option<u64>,
    pub(super) known: Option<Book>,
    pub(super) trusts: bool,
    pub(super) output: Option<PathBuf>,
    pub(super) replaces: bool,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) time: Option<Duration>,
    pub(super) cancel: Cancel,
}

impl BuildPlan {
    /// Solves every position of up to `plies` moves, and keeps those that take more than 10,000 nodes.
    pub fn new(plies: u32) -> Self {
        Self {
            plies: Some(plies),
            is_strategy: false,
            winner: None,
            keep_above: None,
            expand_above: None,
            known: None,
            trusts: false,
            output: None,
            replaces: false,
            checkpoint: None,
            time: None,
            cancel: Cancel::new(),
        }
    }

    /// Finds a strategy for the better side from every position of up to `plies` moves, the easiest first. With 0 that is
    /// the start alone. A drawn position gets one for each side.
    ///
    /// A strategy stores a move against every reply, down to positions that a cold engine proves in about half a second.
    /// A build that is stopped saves what it has proven as a book, beside its checkpoint.
    pub fn strategy(plies: u32) -> Self {
        Self { is_strategy: true, ..Self::new(plies) }
    }

    /// Looks only for this side's win from the start. That saves the time of trying the other side's win and the draw.
    #[must_use]
    pub fn winner(self, side: Player) -> Self {
        Self { winner: Some(side), ..self }
    }

    /// Proves the entries of `book` that are [not proven](Book::is_proven), and adds no others.
    pub fn converting(book: Book) -> Self {
        Self { plies: None, ..Self::new(0).starting_from(book) }
    }

    /// Keeps the positions that take at least about this many nodes. With 0 it keeps all. A strategy goes on until a
    /// cold engine needs no more than these.
    #[must_use]
    pub fn keep_above(self, nodes: u64) -> Self {
        Self { keep_above: Some(nodes), ..self }
    }

    /// Goes on past the last ply wherever a position takes at least about this many nodes. A strategy ignores it.
    #[must_use]
    pub fn expand_above(self, nodes: u64) -> Self {
        Self { expand_above: Some(nodes).filter(|&nodes| nodes < u64::MAX), ..self }
    }

    /// Starts from the entries of another book, and keeps them all. Those that are not proven are proven first.
    #[must_use]
    pub fn starting_from(self, book: Book) -> Self {
        Self { known: Some(book), ..self }
    }

    /// Counts the scores in books and checkpoints before format 3 as proven, without a search. A false one then makes
    /// the engine wrong, so this is only for files into which nothing was imported. Text is always proven again.
    #[must_use]
    pub fn trusting(self) -> Self {
        Self { trusts: true, ..self }
    }

    /// Saves the book in this file, and keeps the entries of a book that is there already. The build is refused if
    /// that book is deeper than the plan, or the file holds anything else.
    ///
    /// Unless a [checkpoint](Self::checkpoint) is named, the work is kept in `PATH.partial` until the book is saved.
    #[must_use]
    pub fn output(self, path: impl Into<PathBuf>) -> Self {
        Self { output: Some(path.into()), ..self }
    }

    /// Replaces the [output](Self::output), whatever it holds.
    #[must_use]
    pub fn replacing(self) -> Self {
        Self { replaces: true, ..self }
    }

    /// Saves the work so far in this file, and goes on from it if it exists. It serves any plan of the same kind
    /// for the same rules.
    #[must_use]
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Saves the checkpoint and stops after this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Saves the checkpoint and stops when `cancel` is switched.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }
}
