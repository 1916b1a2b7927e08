//! The files that the package writes for its user.

use std::path::PathBuf;

use claimeven::{RecordFile, Records};
use pyo3::prelude::*;

use crate::errors::Raise;

const FAILURES: Records = Records {
    noun: "position",
    begins: |line| line.split_once("  # played ").is_some_and(|(_, rest)| rest.contains(", best ")).then_some(true),
};

/// Writes the `lines` of `Grade.save_failures`, with the same care as `grade --failed`.
#[pyfunction]
pub fn save_failures(path: PathBuf, lines: Vec<String>, force: bool) -> PyResult<()> {
    let mut file = RecordFile::create(&path, &FAILURES, force).raise()?;
    lines.iter().try_for_each(|line| file.write(line)).raise()?;
    file.finish().raise()
}
