//! `learn`

use anyhow::{Result, bail};

use crate::Verdict;
use crate::flags::Shared;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Shared, _: &Args) -> Result<Verdict> {
    bail!("this command is not built yet")
}
