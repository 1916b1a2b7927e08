//! Keeps levels of the database in files.
//!
//! A file is named like `kalah-6-standard-17.v1`, `kalah-6-empty-17.v1` or `kalah-6-standard_unswept-17.v1`:
//!
//! | Bytes | Contents |
//! |---|---|
//! | 12 | `claimeven-kd` |
//! | 1 | The version, 1 |
//! | 1 | The pits in a row |
//! | 1 | 0 for standard capture, 1 for empty capture, and 2 more without the final sweep |
//! | 1 | The level's seeds |
//! | One for each position | The takes, in the database's order |
//! | 4 | The CRC-32 of all bytes before, little-endian |
//!
//! Within a level, positions are ordered by the seeds in the mover's row, then that row's rank, then the other row's. With
//! `p` pits, and `s(i)` seeds in a row's first `i` pits, its rank is the sum of `C(s(i) + i - 1, i)` for `i` from 1 to
//! `p - 1`.
//!
//! A file is written under a name that ends in `.kalah-part` and then renamed, so no run sees half of one. If a killed
//! process leaves such a file, the next run removes it. A file with the wrong length, header or checksum is rebuilt, with a
//! notice. If a file cannot be written, a notice says so and the run goes on without saving.
//!
//! When a level is read, every take must be possible, and 4,096 of them must equal that of their best move. A file that
//! fails this despite its checksum is removed, and the question ends in an error that names it.
//!
//! Reading and writing go a piece at a time, so that a limit can interrupt them and a later question can go on.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use claimeven_core::games::kalah::Landing;
use crc32fast::Hasher;

use crate::platform::files::{self, PartFile};
use crate::platform::fs::{self, File};

const MAGIC: &[u8; 12] = b"claimeven-kd";
const VERSION: u8 = 1;
const PIECE: usize = 256 << 10;
/// How the name of a file ends while it is being written.
pub(super) const PART_SUFFIX: &str = ".kalah-part";
/// The name of each set of rules, by its number in the header.
pub(super) const RULES: [&str; 4] = ["standard", "empty", "standard_unswept", "empty_unswept"];

/// The file for one level under one set of rules.
pub(super) struct LevelFile {
    pub path: PathBuf,
    header: Vec<u8>,
}

/// A file that is partly read or written.
pub(super) struct Transfer<F> {
    file: F,
    done: usize,
    checksum: Hasher,
    buffer: Vec<u8>,
    /// The greatest take that was read so far.
    pub greatest: u8,
}

impl<F> Transfer<F> {
    fn new(file: F, header: &[u8]) -> Self {
        let mut checksum = Hasher::new();
        checksum.update(header);
        Self { file, done: 0, checksum, buffer: vec![0; PIECE], greatest: 0 }
    }
}

fn damage(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what)
}

impl LevelFile {
    pub fn new(folder: &Path, pits: usize, landing: Landing, sweeps: bool, seeds: u8) -> Self {
        let rules = usize::from(landing == Landing::EmptyCapture) + 2 * usize::from(!sweeps);
        Self {
            path: folder.join(format!("kalah-{pits}-{}-{seeds}.v{VERSION}", RULES[rules])),
            header: [&MAGIC[..], &[VERSION, pits as u8, rules as u8, seeds]].concat(),
        }
    }

    /// The size of the file for a level of `length` positions.
    pub fn bytes(&self, length: usize) -> u64 {
        (self.header.len() + length + size_of::<u32>()) as u64
    }

    /// Starts to read a level of `length` positions, if the file exists.
    pub fn open(&self, length: usize) -> io::Result<Option<Transfer<File>>> {
        let Some(found) = fs::metadata(&self.path).ok() else { return Ok(None) };
        if found.len() != self.bytes(length) {
            return Err(damage("it has the wrong length"));
        }
        let (mut file, mut header) = (File::open(&self.path)?, vec![0; self.header.len()]);
        file.read_exact(&mut header)?;
        if header != self.header {
            return Err(damage("it has the wrong header"));
        }
        // The time of modification records the last use, since many systems keep no time of access. A cache that
        // cannot be written can still be read.
        let _ = files::touch(&self.path);
        Ok(Some(Transfer::new(file, &header)))
    }

    /// Starts to write, under another name.
    pub fn create(&self) -> io::Result<Transfer<PartFile>> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = PartFile::create(&self.path, PART_SUFFIX)?;
        file.write_all(&self.header)?;
        Ok(Transfer::new(file, &self.header))
    }
}

impl Transfer<File> {
    /// Reads a piece into `level`, and tells whether that was the last. Until then `level` is not to be trusted.
    pub fn read(&mut self, level: &[AtomicU8]) -> io::Result<bool> {
        let piece = &mut self.buffer[..PIECE.min(level.len() - self.done)];
        self.file.read_exact(piece)?;
        self.checksum.update(piece);
        self.greatest = piece.iter().copied().fold(self.greatest, u8::max);
        level[self.done..].iter().zip(&*piece).for_each(|(take, &byte)| take.store(byte, Relaxed));
        self.done += piece.len();
        if self.done < level.len() {
            return Ok(false);
        }
        let mut recorded = [0; 4];
        self.file.read_exact(&mut recorded)?;
        if recorded != self.checksum.clone().finalize().to_le_bytes() {
            return Err(damage("its checksum is wrong"));
        }
        Ok(true)
    }
}

impl Transfer<PartFile> {
    /// Writes a piece of `level`, and tells whether that was the last.
    pub fn write(&mut self, level: &[AtomicU8]) -> io::Result<bool> {
        let piece = &mut self.buffer[..PIECE.min(level.len() - self.done)];
        piece.iter_mut().zip(&level[self.done..]).for_each(|(byte, take)| *byte = take.load(Relaxed));
        self.checksum.update(piece);
        self.file.write_all(piece)?;
        self.done += piece.len();
        Ok(self.done == level.len())
    }

    /// Completes the file after the last piece, and gives it its name.
    pub fn commit(mut self) -> io::Result<()> {
        // Nothing waits for the disk: if the power fails first, the checksum tells.
        self.file.write_all(&self.checksum.finalize().to_le_bytes())?;
        self.file.commit()
    }
}
