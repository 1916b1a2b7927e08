//! The engine as WebAssembly, and the files that it is handed while it runs.

use std::env;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::Folders;
use crate::files::{self, Files};

const TARGET: &str = "wasm32-unknown-unknown";
/// The library's folders of files that other platforms have compiled in.
const BUILT_IN: [&str; 2] = ["books", "weights"];
/// These are so small that the engine has them compiled in here too.
const IN_ENGINE: [&str; 2] = ["weights/linear.bin", "weights/score4.bin"];

/// Builds `engine.wasm` with cargo's `flags`, and returns it with the books and the weights.
pub fn build(folders: &Folders, flags: &[String]) -> Result<Files> {
    let built = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--package", "claimeven-wasm", "--profile", "wasm", "--target", TARGET, "--target-dir"])
        .arg(&folders.target)
        .args(flags)
        // These are meant for this machine, and would replace the engine's flags in `.cargo/config.toml`.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .status()?;
    ensure!(built.success(), "the engine did not build. It needs `rustup target add {TARGET}`");
    let module = files::read(&folders.target.join(TARGET).join("wasm/claimeven_wasm.wasm"))?;
    let mut data = Files::from([("engine.wasm".to_owned(), module)]);
    for folder in BUILT_IN {
        files::gather(&folders.crates.join("claimeven"), folder, &mut data)?;
    }
    data.retain(|name, _| !IN_ENGINE.contains(&name.as_str()));
    Ok(data)
}
