//! How far the check of a whole book or journal has come without a fault.
//!
//! The file is one line, with tabs between `claimeven check 1`, the CRC-32 of the file under check, and the last key or
//! line that was found right.

use std::path::Path;

use claimeven_core::{Error, cause};

use crate::book::about;
use crate::platform::autosave::Autosave;
use crate::platform::clock::Clock;
use crate::platform::{files, fs};

const MAGIC: &str = "claimeven check 1";
const MOST_BYTES: u64 = 1 << 10;

pub(crate) struct Bookmark<'a> {
    /// Without one, nothing is saved.
    path: Option<&'a Path>,
    subject: u32,
    last_done: Option<u128>,
    autosave: Autosave,
}

impl<'a> Bookmark<'a> {
    /// For the file whose checksum is `subject`. If that has changed since `path` was written, the check starts afresh.
    pub fn open(path: Option<&'a Path>, subject: u32, clock: Clock) -> Result<Self, Error> {
        let mut last_done = None;
        if let Some(path) = path.filter(|path| path.exists()) {
            let saved = files::read_at_most(path, MOST_BYTES).ok().and_then(|bytes| parse(&bytes));
            let (checked, mark) = saved.ok_or_else(|| cause::in_file(path, cause::not_a_bookmark()))?;
            last_done = (checked == subject).then_some(mark);
        }
        Ok(Self { path, subject, last_done, autosave: Autosave::new(clock) })
    }

    /// Whether an earlier run has checked the key or line `mark`.
    pub fn has_passed(&self) -> impl Fn(u128) -> bool + Sync + use<> {
        let last_done = self.last_done;
        move |mark| Some(mark) <= last_done
    }

    /// Notes that all is sound up to `mark`.
    pub fn advance(&mut self, mark: u128) -> Result<(), Error> {
        self.last_done = Some(mark);
        self.autosave.tick(|| save(self.path, self.subject, mark))
    }

    /// Removes the file once the check `is_complete`, and otherwise brings it up to date.
    pub fn close(self, is_complete: bool) -> Result<(), Error> {
        match (self.path, self.last_done) {
            (Some(path), _) if is_complete && path.exists() => {
                fs::remove_file(path).map_err(|error| about(path, &error))
            }
            (_, Some(mark)) if !is_complete => save(self.path, self.subject, mark),
            _ => Ok(()),
        }
    }
}

fn parse(bytes: &[u8]) -> Option<(u32, u128)> {
    let (subject, mark) = str::from_utf8(bytes).ok()?.strip_prefix(MAGIC)?.trim().split_once('\t')?;
    Some((u32::from_str_radix(subject, 16).ok()?, mark.parse().ok()?))
}

fn save(path: Option<&Path>, subject: u32, mark: u128) -> Result<(), Error> {
    let Some(path) = path else { return Ok(()) };
    let line = format!("{MAGIC}\t{subject:08x}\t{mark}\n");
    files::replace(path, line.as_bytes()).map_err(|error| about(path, &error))
}
