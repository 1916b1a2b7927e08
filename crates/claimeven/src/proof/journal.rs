//! The file that a proof goes on from: lines of text, each with its own checksum, only ever appended to.
//!
//! Every record is true on its own, so one that is torn or damaged costs its job and nothing else.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use claimeven_core::{Bounds, Error, Position, Rules, cause};

use crate::book::near_wins;
use crate::platform::fs::{File, OpenOptions, TryLockError};

const MAGIC: &str = "claimeven journal ";
const VERSION: u32 = 2;
/// Ends each record of 3D Connect Four from version 2 on. A journal of version 1 that was resumed has records on both
/// scales, so the header cannot tell which a record is on.
const WITH_DISTANCES: &str = "\tdistances";
/// A longer line is no header and no record, and may be endless.
const LONGEST_LINE: u64 = 70_000;

/// What one job found. If the bounds do not settle the threshold, it ran out of nodes.
pub(super) struct JournalRecord {
    pub position: Position,
    pub threshold: i32,
    pub bounds: Bounds,
    pub nodes: u64,
}

#[derive(Debug)]
pub(super) struct Journal {
    file: File,
    path: PathBuf,
    /// Whether the file ends within a line.
    is_torn: bool,
}

fn sealed(text: &str) -> String {
    format!("{text}\t{:08x}\n", crc32fast::hash(text.as_bytes()))
}

fn unsealed(line: &[u8]) -> Option<&str> {
    let line = str::from_utf8(line).ok()?.trim_end();
    let text = line.rsplit_once('\t')?.0;
    (sealed(text).trim_end() == line).then_some(text)
}

impl Journal {
    /// Passes `replay` each line's number and its record, or `None` if it is damaged.
    pub fn open(
        path: &Path,
        root: &Position,
        replay: impl FnMut(u64, Option<JournalRecord>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let refuse = |error| cause::in_file(path, error);
        let failed = |error| refuse(cause::system(error));
        // Windows can lock a file that is open for appending only if it is also open for reading.
        let file = OpenOptions::new().read(true).append(true).create(true).open(path).map_err(failed)?;
        // A file system without locks leaves the check to the user.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refuse(cause::journal_in_use()));
        }
        let header = sealed(&format!("{MAGIC}{VERSION}\t{}\t{root}", root.rules()));
        let (mut reader, mut line) = (BufReader::new(&file), Vec::new());
        reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(failed)?;
        // A new file is empty, and one whose first write was cut short holds the start of its header.
        let missing = header.as_bytes().strip_prefix(&line[..]).unwrap_or_default();
        if missing.is_empty() {
            check_header(&line, root).map_err(refuse)?;
        }

        let is_header_torn = missing.is_empty() && !line.ends_with(b"\n");
        let is_torn = read_records(reader, root, replay).map_err(refuse)? || is_header_torn;
        let mut journal = Self { file, path: path.to_owned(), is_torn };
        if !missing.is_empty() {
            journal.write(missing)?;
        }
        Ok(journal)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(
        &mut self,
        JournalRecord { position, threshold, bounds, nodes }: &JournalRecord,
    ) -> Result<(), Error> {
        let scale = if near_wins::applies_to(position.rules()) { WITH_DISTANCES } else { "" };
        let line = sealed(&format!("{position}\t{threshold}\t{}\t{}\t{nodes}{scale}", bounds.lower, bounds.upper));
        self.write(format!("{}{line}", if self.is_torn { "\n" } else { "" }).as_bytes())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = self.file.write_all(bytes).and_then(|()| self.file.sync_data());
        self.is_torn = written.is_err();
        written.map_err(|error: io::Error| cause::cannot_write_journal(self.path.as_path(), cause::system(error)))
    }
}

impl Drop for Journal {
    /// Windows may take its time to release the lock of a file that is merely closed.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

/// Opens a journal only to read it, which a solve that is still writing allows. Returns its position, and the rest.
pub(super) fn read_header(path: &Path) -> Result<(Position, impl BufRead), Error> {
    let (mut reader, mut line) = (BufReader::new(File::open(path).map_err(cause::system)?), Vec::new());
    reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(cause::system)?;
    let [game, position] = header_fields(&line)?;
    let root = game.parse::<Rules>().and_then(|rules| rules.position(position));
    Ok((root.map_err(|_| cause::damaged_journal())?, reader))
}

/// Passes `replay` the lines after the header, as [`Journal::open`] does. Returns whether the last one is torn.
pub(super) fn read_records(
    mut reader: impl BufRead,
    root: &Position,
    mut replay: impl FnMut(u64, Option<JournalRecord>) -> Result<(), Error>,
) -> Result<bool, Error> {
    let (mut line, mut is_torn) = (Vec::new(), false);
    for number in 2.. {
        line.clear();
        match reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(cause::system)? as u64 {
            0 => break,
            LONGEST_LINE if !line.ends_with(b"\n") => _ = reader.skip_until(b'\n').map_err(cause::system)?,
            _ => {}
        }
        is_torn = !line.ends_with(b"\n");
        if !line.trim_ascii().is_empty() {
            replay(number, unsealed(&line).and_then(|text| parse(text, root)))?;
        }
    }
    Ok(is_torn)
}

/// The game and the position.
fn header_fields(line: &[u8]) -> Result<[&str; 2], Error> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let rest = line.strip_prefix(MAGIC.as_bytes()).ok_or_else(cause::not_a_journal)?;
    let version = String::from_utf8_lossy(rest).split('\t').next().and_then(|version| version.parse::<u32>().ok());
    if let Some(version) = version.filter(|&version| version > VERSION) {
        return Err(cause::newer_journal(version, VERSION));
    }
    let fields: Vec<_> = unsealed(line).map_or(Vec::new(), |text| text.split('\t').collect());
    let [_, game, position] = fields[..] else { return Err(cause::damaged_journal()) };
    Ok([game, position])
}

fn check_header(line: &[u8], root: &Position) -> Result<(), Error> {
    let [game, position] = header_fields(line)?;
    if game.parse().as_ref() != Ok(root.rules()) {
        return Err(cause::journal_for_other_game(game, root.rules().to_string()));
    }
    if root.rules().position(position).map(|position| position.state()) != Ok(root.state()) {
        return Err(cause::journal_for_other_position(position, root.to_string()));
    }
    Ok(())
}

fn parse(text: &str, root: &Position) -> Option<JournalRecord> {
    let fields: Vec<_> = text.trim_end_matches(WITH_DISTANCES).split('\t').collect();
    let [position, threshold, lower, upper, nodes] = fields[..] else { return None };
    let score = |text: &str| text.parse::<i16>().ok().map(i32::from);
    let (mut threshold, mut bounds) = (score(threshold)?, Bounds { lower: score(lower)?, upper: score(upper)? });
    if near_wins::applies_to(root.rules()) && !text.ends_with(WITH_DISTANCES) {
        (threshold, bounds) = (near_wins::threshold(threshold), near_wins::bounds(bounds));
    }
    Some(JournalRecord {
        position: root.rules().position(position).ok()?,
        threshold,
        bounds,
        nodes: nodes.parse().ok()?,
    })
}
