//! Files in memory.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// Contents by path, with `/` between the names.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Adds the file or folder `name` of `base`. Hidden files are left out, since many hosts do not serve them.
pub fn gather(base: &Path, name: &str, files: &mut Files) -> Result<()> {
    let path = base.join(name);
    if !path.is_dir() {
        files.insert(name.to_owned(), read(&path)?);
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let inner = entry?.file_name().to_string_lossy().into_owned();
        if !inner.starts_with('.') {
            gather(base, format!("{name}/{inner}").trim_start_matches('/'), files)?;
        }
    }
    Ok(())
}

/// `root` is that of the repository.
pub fn add_licences(root: &Path, files: &mut Files) -> Result<()> {
    ["LICENSE-APACHE", "LICENSE-MIT"].into_iter().try_for_each(|name| gather(root, name, files))
}

/// Makes `folder` hold these `files` and nothing else.
pub fn replace_folder(folder: &Path, files: Files) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for (name, contents) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
