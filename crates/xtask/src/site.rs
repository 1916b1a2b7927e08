//! The static site.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::files::{self, Files};
use crate::{Folders, engine, layout};

/// The app's own files that it fetches while it runs.
const FETCHED: [&str; 2] = ["js/worker.js", "puzzles.jsonl"];

/// Returns the site's folder.
pub fn build(folders: &Folders, flags: &[String]) -> Result<PathBuf> {
    let mut app = Files::new();
    // The site's own files come second, and so its transport takes the place of the server's.
    for folder in ["claimeven-web/assets", "claimeven-web/site"] {
        files::gather(&folders.crates.join(folder), "", &mut app)?;
    }
    app.retain(|name, _| !name.ends_with(".d.ts"));
    let mut data = engine::build(folders, flags)?;
    for name in FETCHED {
        data.insert(name.to_owned(), app.remove(name).context(name)?);
    }
    let (site, mut contents) = (folders.target.join("site"), layout::site(app, data)?);
    files::add_licences(&folders.root, &mut contents)?;
    files::replace_folder(&site, contents)?;
    Ok(site)
}
