//! The file that `--tree` names.

use std::path::Path;

use anyhow::{Result, bail};
use claimeven::search::Tree;
use serde::Serialize;

use super::{SearchResult, has_extension};
use crate::output::{Output, Overwrite, Records};
use crate::report::json;

const GRAPHS: Records = Records {
    noun: "tree",
    begins: |line| {
        let starts = ["  n", "  cut", "  edge [", "  label=", "  ordering=", "  ranksep="];
        let is_statement = starts.iter().any(|start| line.starts_with(start)) && line.ends_with(';');
        if line == "digraph search {" { Some(true) } else { (is_statement || line == "}").then_some(false) }
    },
};

const JSON_LINES: Records = Records {
    noun: "tree",
    begins: |line| {
        let record: serde_json::Map<_, _> = serde_json::from_str(line).ok()?;
        let fields = ["game", "position", "nodes", "truncated"];
        (record.len() == fields.len() && fields.iter().all(|&field| record.contains_key(field))).then_some(true)
    },
};

pub const PICTURES: Records = Records {
    noun: "picture",
    begins: |line| (line.starts_with("<svg ") && line.contains(" class=\"claimeven-tree\" ")).then_some(true),
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum TreeFormat {
    Svg,
    Graphviz,
    Json,
}

/// A file with one graph, or one line of JSON, for each position. A picture can hold only one position.
pub struct TreeFile {
    output: Output,
    format: TreeFormat,
    is_empty: bool,
}

impl TreeFile {
    /// A file for at most `most` trees.
    pub fn create(path: &Path, overwrite: &Overwrite, most: usize) -> Result<Self> {
        let (format, records) = if has_extension(path, &["svg"]) {
            (TreeFormat::Svg, &PICTURES)
        } else if has_extension(path, &["dot", "gv"]) {
            (TreeFormat::Graphviz, &GRAPHS)
        } else {
            (TreeFormat::Json, &JSON_LINES)
        };
        let output = Output::create(path, records, overwrite)?;
        output.check_enough(most as u64)?;
        Ok(Self { output, format, is_empty: true })
    }

    pub fn add(&mut self, answer: &SearchResult) -> Result<()> {
        #[derive(Serialize)]
        struct TreeJson<'a> {
            game: String,
            position: String,
            #[serde(flatten)]
            tree: &'a Tree,
        }
        let (position, Some(tree)) = (&answer.report.position, &answer.tree) else { return Ok(()) };
        if !std::mem::take(&mut self.is_empty) && self.format == TreeFormat::Svg {
            bail!("a picture holds one tree, so this one was left out: give each position a file of its own");
        }
        self.output.write(&match self.format {
            TreeFormat::Svg => tree.to_svg(position)?,
            TreeFormat::Graphviz => tree.to_dot(),
            TreeFormat::Json => {
                json::line(&TreeJson { game: position.rules().to_string(), position: position.to_string(), tree })
            }
        })
    }

    pub fn finish(self) -> Result<()> {
        self.output.finish()
    }
}
