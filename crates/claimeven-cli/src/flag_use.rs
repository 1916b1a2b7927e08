//! Which of the [shared flags](Shared) each command uses. Its help shows only those, and any other is an error.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, Args, Command, FromArgMatches, Parser};

use crate::flags::Shared;
use crate::overview::grouping_commands;

const ENGINE: &[&str] = &["threads", "memory", "book", "no_book", "cache", "instructions", "no_network"];
/// For commands that read positions.
const NOTATION: &[&str] = &["zero_based", "began"];
const USUAL: &[&str] = &["game", "format", "time"];

static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();
static PATHS: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// The command line, from the program's name on.
pub fn arguments() -> &'static [OsString] {
    ARGUMENTS.get().map_or(&[], Vec::as_slice)
}

/// Every path on the command line, as often as it is there.
pub fn paths() -> &'static [PathBuf] {
    PATHS.get().map_or(&[], Vec::as_slice)
}

/// The names of the fields of [`Shared`] that a command uses.
fn used_by(command: &str) -> Vec<&'static str> {
    let groups: &[&[&str]] = match command {
        "solve" | "analyze" | "review" | "repertoire" => &[USUAL, ENGINE, NOTATION],
        "puzzles" | "match" | "grade" | "bench" | "lab" => &[USUAL, ENGINE, NOTATION, &["seed"]],
        "learn" | "tactics" | "sample" => &[USUAL, ENGINE, &["seed"]],
        "play" => &[ENGINE, NOTATION, &["game", "time", "seed"]],
        "pons" => &[ENGINE, NOTATION, &["game", "time"]],
        "ugi" => &[ENGINE, &["game", "time", "seed"]],
        "serve" => &[ENGINE, &["game", "time"]],
        "search" => &[USUAL, NOTATION, &["threads", "memory", "seed"]],
        "perft" => &[USUAL, NOTATION, &["threads", "memory"]],
        "convert" => &[NOTATION, &["game", "format"]],
        "build" => &[USUAL, NOTATION, &["threads", "memory", "no_book", "instructions", "no_network"]],
        "verify" => &[USUAL, &["threads", "memory", "book", "seed", "instructions", "no_network"]],
        "export" | "info" => &[&["game", "format", "memory", "book"]],
        _ => &[],
    };
    groups.concat()
}

fn shared_flags() -> Vec<Arg> {
    Shared::augment_args(Command::new("")).get_arguments().cloned().collect()
}

/// `command` with the shared flags that it does not use hidden, and likewise its subcommands.
fn hiding_unused(command: Command) -> Command {
    let used = used_by(command.get_name());
    let shown = |flag: Arg| flag.clone().hide(!used.contains(&flag.get_id().as_str()));
    // A command's own copy of a global flag replaces the one that it would inherit.
    command.args(shared_flags().into_iter().map(shown)).mut_subcommands(hiding_unused)
}

/// Parses the command line, or ends the program with a message.
pub fn parse<Cli: Parser>(arguments: Vec<OsString>) -> Cli {
    let mut cli = grouping_commands(Cli::command()).mut_args(|flag| flag.hide(true)).mut_subcommands(hiding_unused);
    let matches =
        cli.try_get_matches_from_mut(ARGUMENTS.get_or_init(|| arguments)).unwrap_or_else(|error| error.exit());
    let (mut command, mut given) = (&mut cli, &matches);
    while let Some((name, inner)) = given.subcommand() {
        (command, given) = (command.find_subcommand_mut(name).expect("the parser has found it"), inner);
    }
    let paths = given.ids().filter_map(|id| given.try_get_many::<PathBuf>(id.as_str()).ok().flatten()).flatten();
    PATHS.get_or_init(|| paths.cloned().collect());
    let used = used_by(command.get_name());
    let is_ignored = |id: &str| given.value_source(id) == Some(ValueSource::CommandLine) && !used.contains(&id);
    if let Some(flag) = shared_flags().iter().find(|flag| is_ignored(flag.get_id().as_str())) {
        let message =
            format!("{} does not use --{}: leave it out", command.get_name(), flag.get_long().unwrap_or_default());
        command.error(ErrorKind::UnknownArgument, message).exit();
    }
    FromArgMatches::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}
