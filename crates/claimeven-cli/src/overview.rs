//! `claimeven --help`: the commands, grouped by who needs them.

use std::fmt::Write;

use clap::Command;

/// Each heading with its commands. A test checks that none is missing.
const GROUPS: [(&str, &[&str]); 5] = [
    ("To play and learn", &["serve", "play", "analyze", "solve", "review", "puzzles", "repertoire"]),
    ("For students and teachers", &["search", "match", "tactics", "learn", "lab"]),
    ("For bot authors", &["sample", "grade", "ugi", "pons", "convert"]),
    ("To solve large boards", &["book", "verify", "perft", "bench"]),
    ("Other", &["completions"]),
];

/// `cli` with those groups in the place of its one list of commands.
pub fn grouping_commands(cli: Command) -> Command {
    let (heading, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let width = cli.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut groups = String::new();
    for (title, names) in GROUPS {
        let _ = write!(groups, "\n{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|name| cli.find_subcommand(name)) {
            let about = command.get_about().cloned().unwrap_or_default();
            let _ = writeln!(groups, "  {literal}{:width$}{literal:#}  {about}", command.get_name());
        }
    }
    let options = format!("{heading}Options:{heading:#}\n{{options}}");
    cli.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n{groups}\n{options}{{after-help}}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let cli = crate::Cli::command();
        let mut commands = Vec::from_iter(cli.get_subcommands().map(Command::get_name));
        let mut grouped = GROUPS.map(|group| group.1).concat();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, commands);
    }
}
