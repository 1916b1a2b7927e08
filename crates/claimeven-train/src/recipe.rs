//! How each file of weights is trained.

use anyhow::Result;

use crate::{connect4, kalah, score4};

/// `rounds` are the millions of nodes that each round spends on samples.
pub enum Recipe {
    /// With no blocks of hidden units, these are the linear weights that all boards share.
    Connect4 {
        columns: u32,
        rows: u32,
        blocks: usize,
        rounds: &'static [u32],
    },
    Score4 {
        rounds: &'static [u32],
    },
    Kalah {
        pits: usize,
        captures_empty: bool,
        games: u32,
    },
}

impl Recipe {
    pub fn for_file(name: &str) -> Option<Self> {
        let stem = name.strip_suffix(".bin")?;
        Some(match stem {
            "linear" => Self::Connect4 { columns: 7, rows: 6, blocks: 0, rounds: &[100, 200] },
            "7x6" => Self::Connect4 { columns: 7, rows: 6, blocks: 1, rounds: &[200, 600, 1400] },
            "score4" => Self::Score4 { rounds: &[20, 80, 200] },
            "kalah/6" => Self::Kalah { pits: 6, captures_empty: false, games: 500_000 },
            "kalah/6-empty" => Self::Kalah { pits: 6, captures_empty: true, games: 300_000 },
            _ if let Some(pits) = stem.strip_prefix("kalah/") => {
                Self::Kalah { pits: pits.parse().ok()?, captures_empty: false, games: 100_000 }
            }
            _ => {
                let (columns, rows) = stem.split_once('x')?;
                Self::Connect4 {
                    columns: columns.parse().ok()?,
                    rows: rows.parse().ok()?,
                    blocks: 1,
                    rounds: &[150, 450],
                }
            }
        })
    }

    /// The weights, after this `share` of the usual training.
    pub fn train(&self, share: f64, seed: u64) -> Result<Vec<u8>> {
        let nodes = |rounds: &[u32]| Vec::from_iter(rounds.iter().map(|&it| (f64::from(it) * 1e6 * share) as u64));
        match *self {
            Self::Connect4 { columns, rows, blocks, rounds } => {
                connect4::train(columns, rows, blocks, &nodes(rounds), seed)
            }
            Self::Score4 { rounds } => score4::train(&nodes(rounds), seed),
            Self::Kalah { pits, captures_empty, games } => {
                kalah::train(pits, captures_empty, (f64::from(games) * share) as u32, seed)
            }
        }
    }
}
