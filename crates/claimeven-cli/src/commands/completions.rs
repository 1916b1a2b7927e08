//! `completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Verdict, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(args: &Args) -> Verdict {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "claimeven", &mut script);
    terminal::print(&String::from_utf8_lossy(&script));
    Verdict::Fine
}
