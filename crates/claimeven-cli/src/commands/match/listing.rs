//! A file of positions for players to move in.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use claimeven::Position;

use crate::flags::Shared;
use crate::{interrupt, source};

/// How to read the command's `--input`.
#[derive(clap::Args)]
pub struct Listing {
    /// The column of a table, by name or number, or the field of JSON, that holds the positions
    #[arg(long, value_name = "NAME", requires = "input")]
    column: Option<String>,
    /// The last field of each line is a recorded score: pass over it
    #[arg(long, requires = "input")]
    scored: bool,
}

impl Listing {
    /// The positions in the file. One bad line refuses them all, since a result would rest on less than was asked for.
    pub fn positions(&self, shared: &Shared, path: &Path) -> Result<Vec<Position>> {
        let entries = source::read(path, shared.reader(self.scored, self.column.as_deref()))?;
        let name = if path == "-" { "standard input".to_owned() } else { path.display().to_string() };
        let positions = entries.map(|entry| {
            let entry = entry?;
            entry.position.with_context(|| format!("{name}, line {}", entry.line))
        });
        let positions: Vec<_> = interrupt::idle(|| positions.collect::<Result<_>>())?;
        ensure!(!positions.is_empty(), "{name} holds no position");
        Ok(positions)
    }
}
