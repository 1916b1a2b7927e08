//! Trains the networks for Kalah. `docs/kalah.md` has the method and the commands.

use std::error::Error;
use std::path::PathBuf;

use claimeven::kalah_training::{Plan, train};
use clap::Parser;

#[derive(Parser)]
struct Args {
    /// The weights file to write
    output: PathBuf,
    /// The pits in a row
    #[arg(long, default_value_t = 6)]
    pits: usize,
    /// Lets an empty pit be captured
    #[arg(long)]
    captures_empty: bool,
    /// The games to play
    #[arg(long, default_value_t = 200_000)]
    games: u32,
    /// Decides the games and the first weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Args { output, pits, captures_empty, games, seed } = Args::parse();
    let weights = train(&Plan { pits, captures_empty, games, seed }, |message| eprintln!("{message}"))?;
    Ok(std::fs::write(output, weights)?)
}
