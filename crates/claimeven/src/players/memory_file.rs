//! The file in which a learning player keeps its memory: versioned JSON that names its game, with one position a line.
//! Each kind of learner has a format name of its own, so that none reads another's memory by mistake.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use claimeven_core::{Error, ErrorKind, Rules, cause};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::input;
use crate::platform::files;
use crate::platform::fs::{self, File};

pub(super) const SOUND_FORMAT: &str = "claimeven-learner";
pub(super) const NAIVE_FORMAT: &str = "claimeven-naive-learner";
const VERSION: u32 = 1;

/// The fields that every version has.
#[derive(Deserialize)]
struct FormatTag {
    format: String,
    version: u32,
}

#[derive(Deserialize)]
struct MemoryJson<Line> {
    game: String,
    positions: Vec<Line>,
}

/// A player with a memory to keep.
pub(super) trait Stored: Sized {
    const FORMAT: &str;
    /// What the file says about one position.
    type Line: Serialize + DeserializeOwned;

    fn blank(rules: &Rules) -> Result<Self, Error>;
    fn game(&self) -> &Rules;
    fn lines(&self) -> Vec<Self::Line>;
    fn take_in(&mut self, line: &Self::Line) -> Result<(), Error>;
}

pub(super) fn to_json<S: Stored>(player: &S) -> String {
    let line = |line| format!("\n    {}", serde_json::to_string(line).expect("a line holds only strings"));
    let (game, lines) = (player.game(), player.lines().iter().map(line).collect::<Vec<_>>().join(","));
    let header = format!("\"format\": \"{}\",\n  \"version\": {VERSION},\n  \"game\": \"{game}\"", S::FORMAT);
    format!("{{\n  {header},\n  \"positions\": [{lines}\n  ]\n}}\n")
}

/// The player whose memory is `text`, which must be for the `wanted` rules if there are any. Blank text has none.
pub(super) fn parse<S: Stored>(text: &str, wanted: Option<&Rules>) -> Result<Option<S>, Error> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.trim().is_empty() {
        return Ok(None);
    }
    let damaged = |error: serde_json::Error| cause::damaged_memory(error.to_string());
    let FormatTag { format, version } = serde_json::from_str(text).map_err(damaged)?;
    match format.as_str() {
        own if own == S::FORMAT => {}
        NAIVE_FORMAT => return Err(cause::naive_memory()),
        SOUND_FORMAT => return Err(cause::sound_memory()),
        _ => return Err(cause::other_format(format, S::FORMAT)),
    }
    if version != VERSION {
        return Err(cause::newer_memory(version, VERSION));
    }
    let contents: MemoryJson<S::Line> = serde_json::from_str(text).map_err(damaged)?;
    // The rules of a custom game cannot be read from their name.
    let rules = wanted
        .filter(|rules| rules.to_string() == contents.game)
        .map_or_else(|| contents.game.parse(), |it| Ok(it.clone()))?;
    if let Some(wanted) = wanted.filter(|&wanted| *wanted != rules) {
        return Err(cause::file_for_other_game(rules.to_string(), wanted.to_string()));
    }
    let mut player = S::blank(&rules)?;
    contents.positions.iter().try_for_each(|line| player.take_in(line))?;
    Ok(Some(player))
}

/// [`parse`] for a file. One that is missing is blank.
pub(super) fn read<S: Stored>(path: &Path, wanted: Option<&Rules>) -> Result<Option<S>, Error> {
    let read = match fs::metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        // Saving would put a file in the place of a device or a pipe.
        Ok(found) if !found.is_file() => Err(cause::not_a_file()),
        _ => fs::read(path).map_err(cause::system).and_then(|bytes| parse(&input::text(&bytes), wanted)),
    };
    read.map_err(|error| cause::unusable_memory(path, error).of_kind(ErrorKind::Io))
}

/// Locks the file, passes what it holds by now to `merge`, and then replaces it in one step.
pub(super) fn save<S: Stored>(player: &mut S, path: &Path, merge: impl FnOnce(&mut S, S)) -> Result<(), Error> {
    let unwritable = |error: io::Error| cause::cannot_write(path, cause::system(error));
    // Links are resolved, so that learners that reach one file by different paths use the same lock.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let lock = lock(&target).map_err(unwritable)?;
    let saved = read(path, Some(player.game())).and_then(|stored| {
        if let Some(stored) = stored {
            merge(player, stored);
        }
        files::replace(&target, to_json(player).as_bytes()).map_err(unwritable)
    });
    // Windows may take its time to release the lock of a file that is merely closed.
    let _ = lock.unlock();
    saved
}

/// Locks a file beside the memory. The memory itself cannot carry the lock, since every save replaces it by another
/// file.
fn lock(target: &Path) -> io::Result<File> {
    let name = target.file_name().ok_or(io::ErrorKind::IsADirectory)?;
    let path: PathBuf = target.with_file_name(OsString::from_iter([".".as_ref(), name, ".lock".as_ref()]));
    // Windows cannot lock a file that is open only for appending.
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.lock()?;
    Ok(file)
}
