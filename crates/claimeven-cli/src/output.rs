//! Writing a file without destroying one. Unless `--force` is given, a command may replace only its own earlier
//! output, and only with at least as much.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
pub use claimeven::Records;
use claimeven::{Error, RecordFile};
use same_file::Handle;

use crate::interrupt::LastTask;
use crate::{flag_use, terminal};

/// The `--force` flag, for a command to flatten into its arguments.
#[derive(clap::Args, Clone, Copy)]
pub struct Overwrite {
    /// Replace a file even if that loses what it holds
    #[arg(long)]
    pub force: bool,
}

impl Overwrite {
    /// Fails unless `--force` was given. `loss` completes a sentence about `path`, saying why it should be kept.
    pub fn confirm(&self, path: &Path, loss: &str) -> Result<()> {
        if !self.force {
            bail!(
                "{} {loss}, so it was left as it is: choose another name, or replace it with --force",
                path.display()
            );
        }
        Ok(())
    }
}

/// Whether the output at `path`, which is one of the command's arguments, is also another of them or standard input.
/// It looks at every path on the command line, so that no command has to list its inputs.
fn is_input(path: &Path) -> bool {
    let Some(output) = identity(path) else { return false };
    let mentions = flag_use::paths().iter().filter(|other| identity(other).as_ref() == Some(&output)).count();
    mentions > 1 || Handle::stdin().is_ok_and(|input| input == output)
}

/// The identity of a regular file, whichever path or link leads to it. Anything else has none, since opening a pipe
/// could block.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// Fails if the results are being appended to the file at `input`, as by `>> FILE`.
pub fn check_not_stdout(input: &Path) -> Result<()> {
    if identity(input).is_some_and(|input| Handle::stdout().is_ok_and(|results| results == input)) {
        bail!("{} is both the input and where the results go: send them to another file", input.display());
    }
    Ok(())
}

/// A [`RecordFile`] that a command writes. It is completed even if the command is stopped while it waits for input.
pub struct Output {
    /// `None` once the file is finished.
    file: Arc<Mutex<Option<RecordFile>>>,
    _finish_when_stopped: LastTask,
}

impl Output {
    /// Fails if `path`, which must be one of the command's arguments, cannot be written, is also an input, or holds
    /// anything but such `records`.
    pub fn create(path: &Path, records: &Records, overwrite: &Overwrite) -> Result<Self> {
        if fs::metadata(path).is_ok_and(|file| file.len() > 0) && is_input(path) {
            overwrite.confirm(path, "is also an input of this command")?;
        }
        let file = Arc::new(Mutex::new(Some(RecordFile::create(path, records, overwrite.force)?)));
        let shared = file.clone();
        Ok(Self { file, _finish_when_stopped: LastTask::new(move || finish(&shared).unwrap_or_else(terminal::error)) })
    }

    /// As [`RecordFile::check_enough`].
    pub fn check_enough(&self, most: u64) -> Result<()> {
        Ok(lock(&self.file).as_ref().map_or(Ok(()), |file| file.check_enough(most))?)
    }

    /// As [`RecordFile::write`].
    pub fn write(&mut self, record: &str) -> Result<()> {
        Ok(lock(&self.file).as_mut().map_or(Ok(()), |file| file.write(record))?)
    }

    /// As [`RecordFile::finish`].
    pub fn finish(self) -> Result<()> {
        Ok(finish(&self.file)?)
    }
}

fn lock(file: &Mutex<Option<RecordFile>>) -> MutexGuard<'_, Option<RecordFile>> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}

fn finish(file: &Mutex<Option<RecordFile>>) -> Result<(), Error> {
    lock(file).take().map_or(Ok(()), RecordFile::finish)
}
