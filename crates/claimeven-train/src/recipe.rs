//! How each file of weights is trained.

use std::path::Path;

use anyhow::Result;

use crate::line_network::{self, Effort, Stage};
use crate::{connect4, kalah, score4};

const CONNECT4_BOARDS: &[(&str, usize)] = &[
    ("connect4:8x7", 4),
    ("connect4:8x8", 4),
    ("connect4:9x7", 4),
    ("connect4:7x6", 2),
    ("connect4:10x10", 1),
    ("connect4:9x6", 1),
    ("connect4:7x9", 1),
    ("connect4:11x5", 1),
    ("connect4:10x4", 2),
    ("connect4:12x4", 1),
    ("connect4:8x5", 1),
    ("connect4:8x6", 1),
    ("connect4:7x7", 1),
];
const CONNECT4_STAGES: &[Stage] = &[
    Stage { rounds: 6, games: 300, effort: Effort { depth: 2, proof_nodes: 2000 }, lessons: 1.5, rate: 0.01 },
    Stage { rounds: 12, games: 1200, effort: Effort { depth: 2, proof_nodes: 3000 }, lessons: 6.0, rate: 0.006 },
    Stage { rounds: 4, games: 1200, effort: Effort { depth: 3, proof_nodes: 8000 }, lessons: 8.0, rate: 0.004 },
    Stage { rounds: 1, games: 1200, effort: Effort { depth: 3, proof_nodes: 8000 }, lessons: 70.0, rate: 0.004 },
];
const SCORE4_BOARDS: &[(&str, usize)] = &[("score4", 8)];
const SCORE4_STAGES: &[Stage] = &[
    Stage { rounds: 6, games: 600, effort: Effort { depth: 2, proof_nodes: 2000 }, lessons: 1.5, rate: 0.01 },
    Stage { rounds: 10, games: 2000, effort: Effort { depth: 2, proof_nodes: 2000 }, lessons: 6.0, rate: 0.006 },
    Stage { rounds: 1, games: 2000, effort: Effort { depth: 2, proof_nodes: 2000 }, lessons: 50.0, rate: 0.005 },
];
const POPOUT_BOARDS: &[(&str, usize)] = &[("popout:7x6", 6), ("popout:8x7", 1), ("popout:9x7", 1), ("popout:6x5", 1)];
const POPOUT_STAGES: &[Stage] = &[
    Stage { rounds: 4, games: 600, effort: Effort { depth: 2, proof_nodes: 2000 }, lessons: 1.0, rate: 0.01 },
    Stage { rounds: 4, games: 1500, effort: Effort { depth: 3, proof_nodes: 10_000 }, lessons: 3.0, rate: 0.006 },
    Stage { rounds: 1, games: 2500, effort: Effort { depth: 4, proof_nodes: 30_000 }, lessons: 15.0, rate: 0.004 },
];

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
    /// Each board comes with its share of the games.
    LineNetwork {
        boards: &'static [(&'static str, usize)],
        stages: &'static [Stage],
    },
}

impl Recipe {
    pub fn for_file(name: &str) -> Option<Self> {
        match name {
            "connect4.nn" => Some(Self::LineNetwork { boards: CONNECT4_BOARDS, stages: CONNECT4_STAGES }),
            "score4.nn" => Some(Self::LineNetwork { boards: SCORE4_BOARDS, stages: SCORE4_STAGES }),
            "popout.nn" => Some(Self::LineNetwork { boards: POPOUT_BOARDS, stages: POPOUT_STAGES }),
            _ => Self::for_ordering(name.strip_suffix(".bin")?),
        }
    }

    fn for_ordering(stem: &str) -> Option<Self> {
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

    /// The weights, after this `share` of the usual training. Only a line network uses the `work` folder.
    pub fn train(&self, share: f64, seed: u64, work: &Path) -> Result<Vec<u8>> {
        let nodes = |rounds: &[u32]| Vec::from_iter(rounds.iter().map(|&it| (f64::from(it) * 1e6 * share) as u64));
        match *self {
            Self::Connect4 { columns, rows, blocks, rounds } => {
                connect4::train(columns, rows, blocks, &nodes(rounds), seed)
            }
            Self::Score4 { rounds } => score4::train(&nodes(rounds), seed),
            Self::Kalah { pits, captures_empty, games } => {
                kalah::train(pits, captures_empty, (f64::from(games) * share) as u32, seed)
            }
            Self::LineNetwork { boards, stages } => line_network::train(boards, stages, share, seed, work),
        }
    }
}
