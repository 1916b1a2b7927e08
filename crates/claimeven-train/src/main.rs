//! Trains the weights in `crates/claimeven/weights`. `docs/inside/networks.md` has the methods.

mod connect4;
mod kalah;
mod move_costs;
mod optimiser;
mod recipe;
mod score4;
mod self_play;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use claimeven::internals::{PADDING, SIGNATURE};
use clap::Parser;
use recipe::Recipe;

/// Trains the weights that the library has built in
#[derive(Parser)]
enum Command {
    /// Trains one of the `.bin` files
    Weights {
        /// Its name in the weights folder, such as 7x6.bin or kalah/6.bin
        name: String,
        /// Where to write it [default: in the weights folder]
        #[arg(long)]
        output: Option<PathBuf>,
        /// The share of the usual training to do
        #[arg(long, default_value_t = 1.0)]
        share: f64,
        /// Decides the samples and the first weights
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Writes one file of examples for a line network. `python/train.py` runs this
    Examples(self_play::Args),
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Weights { name, output, share, seed } => {
            let recipe = Recipe::for_file(&name).with_context(|| format!("there is no recipe for {name}"))?;
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../claimeven/weights");
            let weights = recipe.train(share, seed)?;
            Ok(fs::write(output.unwrap_or(folder.join(name)), with_header(&weights))?)
        }
        Command::Examples(args) => self_play::run(&args),
    }
}

fn with_header(weights: &[u8]) -> Vec<u8> {
    let rest = [&[0; PADDING], weights].concat();
    [&SIGNATURE[..], &crc32fast::hash(&rest).to_le_bytes(), &rest].concat()
}
