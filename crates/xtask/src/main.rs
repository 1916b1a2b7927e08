//! Builds what `cargo build` alone cannot. Any further arguments are flags for the build of the engine as WebAssembly.
//!
//! - `cargo xtask site` writes the browser app with that engine to `target/site`.
//! - `cargo xtask npm` writes the npm package to `target/npm`.

mod engine;
mod files;
mod layout;
mod npm;
mod site;

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// Where the sources are, and where the results go.
struct Folders {
    root: PathBuf,
    crates: PathBuf,
    target: PathBuf,
}

fn main() -> Result<()> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no folder of crates")?.to_owned();
    let root = crates.parent().context("no workspace")?.to_owned();
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| Ok(root.join("target")), std::path::absolute)?;
    let (folders, arguments) = (Folders { root, crates, target }, Vec::from_iter(env::args().skip(1)));
    let result = match arguments.split_first() {
        Some((task, flags)) if task == "site" => site::build(&folders, flags)?,
        Some((task, flags)) if task == "npm" => npm::build(&folders, flags)?,
        _ => bail!("the tasks are `cargo xtask site` and `cargo xtask npm`"),
    };
    println!("{}", result.display());
    Ok(())
}
