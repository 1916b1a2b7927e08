//! Opening books: the exact scores of positions that are slow to search.

mod build;
mod format;
mod import;
mod key;
mod verify;

use std::borrow::Cow;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::{fmt, fs, io};

pub use build::{BuildPlan, BuildProgress};
pub use verify::{Census, Verification};

use crate::error::Error;
use crate::game::Game;
use crate::games::connect4::{self, Connect4};
use crate::position::Position;
use crate::rules::Rules;
use format::{File, Record};

/// A checked opening book for one board. Cheap to clone.
///
/// ```
/// use claimeven::{Book, Rules};
///
/// let rules = Rules::default();
/// let book = Book::built_in(&rules).unwrap();
/// assert_eq!(book.score(&rules.start()), Some(1));
/// ```
#[derive(Clone)]
pub struct Book {
    file: Arc<File>,
    rules: Rules,
    game: Arc<Connect4>,
    plies: u32,
    /// What messages call it.
    name: Arc<str>,
}

impl Book {
    /// The book that comes with this library for `rules`. There is one for the standard board.
    pub fn built_in(rules: &Rules) -> Option<Self> {
        static STANDARD: LazyLock<Option<Book>> = LazyLock::new(|| {
            Book::new(Cow::Borrowed(include_bytes!("../../books/7x6.book")), "the built-in book").ok()
        });
        if *rules == Rules::default() { STANDARD.clone() } else { None }
    }

    /// Reads a book file. One that is truncated, damaged or from a later release is refused by name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let read = || {
            let (mut file, mut bytes) = (fs::File::open(path)?, Vec::new());
            // Something that does not even start like a book may be endless.
            Read::by_ref(&mut file).take(16).read_to_end(&mut bytes)?;
            if format::is_book(&bytes) {
                file.read_to_end(&mut bytes)?;
            }
            Ok(bytes)
        };
        Self::new(read().map_err(|cause| about(path, &cause))?.into(), &path.display().to_string())
    }

    fn new(bytes: Cow<'static, [u8]>, name: &str) -> Result<Self, Error> {
        let file = File::new(bytes).map_err(|cause| Error::io(format!("{name}: {cause}")))?;
        let (rules, game) = (Rules::of(file.size), Arc::new(Connect4::new(file.size)));
        let plies = file.last_key().map_or(0, |last| key::plies(&game, last));
        Ok(Self { file: file.into(), rules, game, plies, name: name.into() })
    }

    fn of(rules: &Rules, mut records: Vec<(u128, Record)>, with_effort: bool) -> Result<Self, Error> {
        records.sort_unstable_by_key(|&(key, _)| key);
        Self::new(format::encode(game_of(rules)?.size(), &records, with_effort).into(), "the book")
    }

    /// Writes the book. Whatever happens, `path` holds either what it did before or the whole book.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let write = || {
            let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
            file.write_all(self.file.bytes())?;
            file.commit()
        };
        write().map_err(|cause| about(path, &cause))
    }

    /// Fails if `path` holds something other than a book for `rules`, which saving one there would destroy.
    pub fn check_replaceable(path: impl AsRef<Path>, rules: &Rules) -> Result<(), Error> {
        let path = path.as_ref();
        let is_free = fs::metadata(path).map_or(true, |file| file.is_file() && file.len() == 0);
        if is_free || Self::open(path).is_ok_and(|book| book.rules == *rules) {
            return Ok(());
        }
        Err(Error::io(format!(
            "{} exists and is not a book for {rules}: remove it or choose another name",
            path.display()
        )))
    }

    /// The game that the book is for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The version of its file format.
    pub fn version(&self) -> u32 {
        self.file.version.into()
    }

    /// The size of its file.
    pub fn bytes(&self) -> u64 {
        self.file.bytes().len() as u64
    }

    /// How many positions it holds after 0, 1, 2... moves. Mirror images count once.
    pub fn positions_by_ply(&self) -> Vec<u64> {
        let mut counts = Vec::new();
        for ply in self.file.records().map(|(key, _)| key::plies(self.game(), key) as usize) {
            counts.resize(counts.len().max(ply + 1), 0);
            counts[ply] += 1;
        }
        counts
    }

    /// The exact score of `position`, if the book has it.
    pub fn score(&self, position: &Position) -> Option<i32> {
        Some(position)
            .filter(|position| *position.rules() == self.rules)
            .and_then(|position| self.lookup(position.inner(self.game())))
    }

    /// Every position with its score, shortest first. An error means that no game reaches an entry.
    pub fn entries(&self) -> impl Iterator<Item = Result<(Position, i32), Error>> {
        self.file.records().map(|(key, record)| Ok((self.position(key)?, record.score.into())))
    }

    fn position(&self, key: u128) -> Result<Position, Error> {
        key::position(&self.rules, self.game(), key)
            .ok_or_else(|| Error::io(format!("{}: the book is damaged: an entry is no position", self.name)))
    }

    fn game(&self) -> &Connect4 {
        &self.game
    }

    pub(crate) fn lookup(&self, position: connect4::Position) -> Option<i32> {
        let key = if position.discs() <= self.plies { key::encode(self.game(), position)? } else { return None };
        self.file.find(key).map(|record| record.score.into())
    }

    /// The least that `position` can score, going by its neighbours in the book: the mover can go to any child, and no
    /// parent's move to here was better than that parent's best. It is often the score itself.
    pub(crate) fn floor(&self, position: connect4::Position) -> Option<i32> {
        if position.discs() > self.plies + 1 {
            return None;
        }
        let game = self.game();
        let children = game.moves(position).map(|column| game.play(position, column));
        let parents = game.parents(position).map(|(_, parent)| parent);
        children.chain(parents).filter_map(|other| Some(-self.lookup(other)?)).max()
    }

    pub(crate) fn checked_for(self, rules: &Rules) -> Result<Self, Error> {
        if self.rules != *rules {
            return Err(Error::io(format!("{}: the book is for {}, not {rules}", self.name, self.rules)));
        }
        Ok(self)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Book({}, {} positions)", self.rules, self.file.entries)
    }
}

fn game_of(rules: &Rules) -> Result<&Connect4, Error> {
    rules.as_connect4().ok_or_else(|| Error::rules(format!("opening books are for connect4, not {}", rules.name())))
}

fn about(path: &Path, cause: &io::Error) -> Error {
    Error::io(format!("{}: {cause}", path.display()))
}
