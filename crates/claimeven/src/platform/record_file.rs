//! A file of records, such as positions or search trees, that is written without losing an earlier one.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use claimeven_core::{Error, cause};

use super::files::{PartFile, unwritable};

/// How a writer recognises the records in its own earlier output.
pub struct Records {
    /// What one is called.
    pub noun: &'static str,
    /// Whether a line begins a record, or `None` if the writer would never have written the line.
    pub begins: fn(&str) -> Option<bool>,
}

impl Records {
    /// How many the file at `path` holds. Fails if it holds anything else.
    fn count(&self, path: &Path) -> Result<u64, Error> {
        let file = File::open(path).map_err(|error| cause::cannot_read(path, cause::system(error)))?;
        let count: Option<u64> =
            BufReader::new(file).lines().map(|line| (self.begins)(&line.ok()?).map(u64::from)).sum();
        count.ok_or_else(|| cause::left_as_it_is(cause::output_is_foreign(path)))
    }
}

/// A file of records that is being written. What it held stays untouched until [`Self::finish`] succeeds.
pub struct RecordFile {
    path: PathBuf,
    noun: &'static str,
    /// How many records the earlier contents had. It takes at least as many to replace them.
    needed: u64,
    written: u64,
    /// Where the records go, or why one of them could not be written.
    sink: Result<Sink, Error>,
}

enum Sink {
    /// The file itself, which had nothing to lose. It may be a pipe.
    InPlace(File),
    Beside(PartFile),
}

impl RecordFile {
    /// Fails if `path` cannot be written. Without `force`, it also fails if `path` holds anything but such `records`.
    pub fn create(path: &Path, records: &Records, force: bool) -> Result<Self, Error> {
        let has_contents = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        let needed = if has_contents && !force { records.count(path)? } else { 0 };
        let open = || -> io::Result<Sink> {
            // The file is opened in either case, so that one which is write-protected is refused.
            let file = File::options().append(true).create(true).open(path)?;
            Ok(if has_contents { Sink::Beside(PartFile::replacing(path)?) } else { Sink::InPlace(file) })
        };
        let sink = open().map_err(unwritable(path))?;
        Ok(Self { path: path.to_owned(), noun: records.noun, needed, written: 0, sink: Ok(sink) })
    }

    /// Fails if a run that makes at most this many records would lose some. Call it before the work, if that is known.
    pub fn check_enough(&self, most: u64) -> Result<(), Error> {
        if most < self.needed {
            return Err(cause::left_as_it_is(cause::output_has_more(&*self.path, self.needed, self.noun, most)));
        }
        Ok(())
    }

    /// Adds one record, which ends in a line break. Once that has failed, so does every later call.
    pub fn write(&mut self, record: &str) -> Result<(), Error> {
        let written = match &mut self.sink {
            Ok(Sink::InPlace(file)) => file.write_all(record.as_bytes()),
            Ok(Sink::Beside(part)) => part.write_all(record.as_bytes()),
            Err(error) => return Err(error.clone()),
        };
        self.written += 1;
        written.map_err(unwritable(&self.path)).inspect_err(|error| self.sink = Err(error.clone()))
    }

    /// Completes the file. Fails if the earlier contents had more records, and then leaves those in place.
    pub fn finish(self) -> Result<(), Error> {
        let is_enough = self.check_enough(self.written);
        match self.sink? {
            Sink::InPlace(_) => Ok(()),
            Sink::Beside(part) => {
                is_enough?;
                part.sync().and_then(|()| part.commit()).map_err(unwritable(&self.path))
            }
        }
    }
}
