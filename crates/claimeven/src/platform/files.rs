//! Reads a file within a limit, replaces one in a single step, and clears away what a killed process left half written.
//!
//! The new contents go into a part file beside the target, which is then renamed. The writer holds a lock on the part
//! file, and the system releases it when the process ends. So a part file that nobody has locked is abandoned.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bytesize::ByteSize;
use claimeven_core::{Error, cause};
use tempfile::NamedTempFile;

const SUFFIX: &str = ".claimeven-part";

/// Where results are kept between runs, unless the user names another folder.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("claimeven"))
}

/// The contents of a file that may be no larger than `most` bytes.
pub(crate) fn read_at_most(path: &Path, most: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    if read.map_err(|error| cause::cannot_read(path, cause::system(error)))? as u64 > most {
        return Err(cause::file_too_large(path, ByteSize::b(most)));
    }
    Ok(bytes)
}

/// Sets a file's time of modification to now.
pub(crate) fn touch(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?.set_modified(SystemTime::now())
}

/// A file that is being written under another name. Dropping it removes it.
pub(crate) struct PartFile {
    file: NamedTempFile,
    target: PathBuf,
}

impl PartFile {
    /// Starts the next contents of `target`, in a file whose name ends in `suffix`.
    pub fn create(target: &Path, suffix: &str) -> io::Result<Self> {
        let (folder, prefix) = place(target)?;
        let file =
            tempfile::Builder::new().prefix(&prefix).suffix(suffix).make_in(folder, |path| File::create_new(path))?;
        // On a file system without locks, the worst that can happen is that a second writer makes this one fail.
        let _ = file.as_file().try_lock();
        Ok(Self { file, target: target.to_owned() })
    }

    /// Starts the next contents of a user's file. A symbolic link is followed, and the file keeps its permissions.
    pub fn replacing(path: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let (folder, prefix) = place(&target)?;
        remove_abandoned(folder, &prefix, SUFFIX);
        let part = Self::create(&target, SUFFIX)?;
        if let Ok(earlier) = fs::metadata(&target) {
            if !earlier.is_file() {
                return Err(io::Error::other("it is not a file"));
            }
            part.file.as_file().set_permissions(earlier.permissions())?;
        }
        Ok(part)
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)
    }

    /// Waits until all that was written is on the disk. Some file systems report a full disk only then.
    pub fn sync(&self) -> io::Result<()> {
        self.file.as_file().sync_all()
    }

    /// Puts it in the place of the target.
    pub fn commit(self) -> io::Result<()> {
        // On Windows a lock also shuts out readers, so it must be gone before they can find the file.
        let _ = self.file.as_file().unlock();
        self.file.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

/// The folder for the part files of `target`, and how their names begin.
fn place(target: &Path) -> io::Result<(&Path, String)> {
    let name = target.file_name().ok_or(io::ErrorKind::IsADirectory)?;
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    Ok((folder, format!(".{}.", name.to_string_lossy())))
}

/// Removes the abandoned part files in `folder` whose names have this `prefix` and `suffix`, as far as it can.
pub(crate) fn remove_abandoned(folder: &Path, prefix: &str, suffix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_part = entry.file_name().to_str().is_some_and(|name| name.starts_with(prefix) && name.ends_with(suffix));
        let is_free = |file: File| !matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        if is_part && entry.file_type().is_ok_and(|kind| kind.is_file()) && File::open(entry.path()).is_ok_and(is_free)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Writes `bytes` to `path`, which whatever happens holds either what it did before or all of them.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    written_beside(path, bytes)?.commit()
}

/// Gives each file its new text, but only once all of the texts are on the disk. So a full disk changes none of them.
pub fn replace_files(files: &[(PathBuf, String)]) -> Result<(), Error> {
    let parts = files.iter().map(|(path, text)| written_beside(path, text.as_bytes()).map_err(unwritable(path)));
    let parts = parts.collect::<Result<Vec<_>, _>>()?;
    files.iter().zip(parts).try_for_each(|((path, _), part)| part.commit().map_err(unwritable(path)))
}

fn written_beside(path: &Path, bytes: &[u8]) -> io::Result<PartFile> {
    let mut part = PartFile::replacing(path)?;
    part.write_all(bytes)?;
    part.sync().map(|()| part)
}

/// Words a failure to write `path`.
pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| cause::cannot_write(path, cause::system(error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_abandoned_part_files_of_the_target_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let mut in_use = PartFile::create(&path("book"), SUFFIX).unwrap();
        let names = [".book.a1b2c3.claimeven-part", ".book.backup", ".other.a1b2c3.claimeven-part"];
        names.iter().for_each(|name| fs::write(path(name), "half").unwrap());

        replace(&path("book"), b"first").unwrap();
        assert_eq!(names.map(|name| path(name).exists()), [false, true, true]);
        in_use.write_all(b"second").unwrap();
        in_use.commit().unwrap();
        assert_eq!((fs::read(path("book")).unwrap(), folder.path().read_dir().unwrap().count()), (b"second".into(), 3));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
