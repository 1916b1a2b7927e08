//! `lab`

mod accuracy;
mod bench;
mod chart;
mod effort;
mod first_guess;
mod html;
mod learning;
mod sheet;
mod tournament;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use claimeven::Rules;
use clap::ValueEnum;
use serde_json::json;

use crate::flags::{Format, Shared};
use crate::report::{csv, json};
use crate::{Verdict, terminal};
use bench::{Bench, Halt};
use sheet::Sheet;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  claimeven lab                                 every experiment, each on its usual game
  claimeven lab depth accuracy --game kalah
  claimeven lab --quick --output trial

--time limits the whole run. It and Ctrl-C leave a report of the experiments that were finished.")]
pub struct Args {
    /// The experiments to run [default: all]
    #[arg(value_enum, value_name = "EXPERIMENT")]
    experiments: Vec<Experiment>,
    /// The folder for the tables, the charts and report.html
    #[arg(long, short, value_name = "FOLDER", default_value = "lab-results")]
    output: PathBuf,
    /// Use few positions, few games and small depths
    #[arg(long)]
    quick: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Experiment {
    /// Nodes and time of each algorithm, by depth
    Depth,
    /// The same by board size, from 4x4 to 10x10
    Size,
    /// How often each heuristic finds a perfect move, and one that keeps the outcome
    Accuracy,
    /// Every heuristic against every other
    Tournament,
    /// The heuristic features against cells, as Kang, Wang and Hu played it
    Duel,
    /// The passes of MTD(f) against the error of its first guess
    Guess,
    /// The learning player's curve
    Learner,
}

impl Experiment {
    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    fn run(self, bench: &Bench<'_>, game: Option<&Rules>) -> Result<Sheet, Halt> {
        let usual = match self {
            Self::Guess => "kalah",
            Self::Learner => "nim",
            _ => "connect4",
        };
        let rules = &game.cloned().map_or_else(|| usual.parse(), Ok)?;
        match self {
            Self::Depth => effort::by_depth(bench, rules),
            Self::Size => effort::by_size(bench, rules),
            Self::Accuracy => accuracy::run(bench, rules),
            Self::Tournament => tournament::round_robin(bench, rules),
            Self::Duel => tournament::duel(bench, rules),
            Self::Guess => first_guess::run(bench, rules),
            Self::Learner => learning::run(bench, rules),
        }
    }
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let mut bench = Bench::new(shared, args.quick)?;
    fs::create_dir_all(&args.output).with_context(|| format!("cannot make the folder {}", args.output.display()))?;
    if shared.format == Format::Csv {
        terminal::print(&csv::row(["experiment", "game", "file"]));
    }
    let is_wanted = |experiment: &&Experiment| args.experiments.is_empty() || args.experiments.contains(experiment);
    let (mut sections, mut verdict, report) = (Vec::new(), Verdict::Fine, args.output.join("report.html"));
    for experiment in Experiment::value_variants().iter().filter(is_wanted) {
        let name = experiment.name();
        bench.label.clone_from(&name);
        match experiment.run(&bench, shared.game.as_ref()) {
            Ok(sheet) => {
                let charts = sheet.charts.iter().map(|chart| chart.svg()).collect::<Result<Vec<_>>>()?;
                let files = save(&args.output, &name, &sheet, &charts)?;
                sections.push(html::Section::new(&name, &sheet, &charts));
                write(&report, &html::page(&sections, shared.seed(), args.quick))?;
                terminal::print(&summary(shared.format, &name, &sheet, &files));
            }
            Err(Halt::Unfit(cause)) if args.experiments.is_empty() => {
                terminal::note(format_args!("{name} is left out: {cause}"));
            }
            Err(Halt::Unfit(cause)) => {
                terminal::error(format_args!("{name} cannot be run: {cause}"));
                verdict = Verdict::Faulty;
            }
            Err(Halt::Stopped) => {
                terminal::note(format_args!("stopped before {name} was finished"));
                break;
            }
            Err(Halt::Failed(error)) => return Err(error.into()),
        }
    }
    if shared.format == Format::Text && !sections.is_empty() {
        terminal::print(&format!("The report is {}\n", report.display()));
    }
    Ok(verdict)
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes the table and the charts, and returns their paths.
fn save(folder: &Path, name: &str, sheet: &Sheet, charts: &[String]) -> Result<Vec<String>> {
    let charts =
        sheet.charts.iter().zip(charts).map(|(chart, svg)| (format!("{name}-{}.svg", chart.name), svg.clone()));
    let files = [(format!("{name}.csv"), sheet.table.csv())].into_iter().chain(charts);
    files
        .map(|(file, text)| write(&folder.join(&file), &text).map(|()| folder.join(file).display().to_string()))
        .collect()
}

fn summary(format: Format, name: &str, sheet: &Sheet, files: &[String]) -> String {
    let game = sheet.rules.to_string();
    match format {
        Format::Text => {
            let findings: String = sheet.findings.iter().map(|finding| format!("  {finding}\n")).collect();
            format!("{}\n{findings}  Wrote {}\n\n", sheet.title, files.join(", "))
        }
        Format::Json => {
            json::line(&json!({"experiment": name, "game": game, "files": files, "rows": sheet.table.records()}))
        }
        Format::Csv => files.iter().map(|file| csv::row([name, &game, file])).collect(),
    }
}
