//! Trains the weights in `crates/claimeven/weights`. `docs/inside/networks.md` has the methods.

mod connect4;
mod kalah;
mod line_network;
mod move_costs;
mod optimiser;
mod recipe;
mod score4;
mod streams;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use claimeven::internals::{PADDING, SIGNATURE};
use clap::Parser;
use recipe::Recipe;

/// Trains one of the files of weights that the library has built in
#[derive(Parser)]
struct Args {
    /// Its name in the weights folder, such as 7x6.bin, kalah/6.bin or connect4.nn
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
    /// Where a line network keeps its rounds, to go on after a stop
    #[arg(long, default_value = "target/training")]
    work: PathBuf,
}

fn main() -> Result<()> {
    let Args { name, output, share, seed, work } = Args::parse();
    let recipe = Recipe::for_file(&name).with_context(|| format!("there is no recipe for {name}"))?;
    let weights = recipe.train(share, seed, &work.join(format!("{name}-{share}-{seed}")))?;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../claimeven/weights");
    Ok(fs::write(output.unwrap_or(folder.join(name)), with_header(&weights))?)
}

fn with_header(weights: &[u8]) -> Vec<u8> {
    let rest = [&[0; PADDING], weights].concat();
    [&SIGNATURE[..], &crc32fast::hash(&rest).to_le_bytes(), &rest].concat()
}
