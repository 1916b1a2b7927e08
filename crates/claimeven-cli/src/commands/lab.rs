//! `lab`

mod choices;
mod folder;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use claimeven::Rules;
use claimeven_lab::report::Run;
use claimeven_lab::{Experiment, Halt, Lab, Results};
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::json;

use crate::flags::{Format, Shared};
use crate::output::Overwrite;
use crate::report::{csv, json};
use crate::{Verdict, interrupt, terminal};
use choices::Choices;
use folder::Folder;

/// How often partial results are saved. A kill loses at most this much work, beside the part that is under way.
const SAVE_EVERY: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  claimeven lab                                 every experiment, each on its usual game
  claimeven lab depth accuracy --game kalah --output kalah
  claimeven lab depth --algorithms pvs,mtdf --heuristics cells,groups:two=6 --depths 2-10
  claimeven lab --plan lab-results/depth.toml --output again

--time limits the whole run. It and Ctrl-C leave a report of all the work that was finished.")]
pub struct Args {
    /// The experiments to run [default: all that use the settings given]
    #[arg(value_parser = experiment_names(), value_name = "EXPERIMENT")]
    experiments: Vec<String>,
    /// The folder for the tables, the charts and report.html
    #[arg(long, short, value_name = "FOLDER", default_value = "lab-results")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    choices: Choices,
}

fn experiment_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Experiment::ALL.iter().map(|it| PossibleValue::new(it.name()).help(it.summary())))
}

/// Runs an experiment, while another thread saves what it has finished every few seconds. If it ends early, all that
/// it finished is saved, and the table's path is returned too.
fn run_keeping(
    experiment: Experiment,
    lab: &Lab,
    rules: &Rules,
    run: &Run,
    folder: &mut Folder,
) -> Result<(Result<Results, Halt>, Option<String>)> {
    let (sender, parts) = mpsc::channel();
    let mut lab = lab.clone();
    lab.on_step = Arc::new(move |step| terminal::show(format!("{}: {step}", experiment.name())));
    lab.on_part = Arc::new(move |results| drop(sender.send(results)));
    let (mut unsaved, mut path) = (None, None);
    let result = thread::scope(|scope| {
        let (unsaved, path, folder) = (&mut unsaved, &mut path, &mut *folder);
        scope.spawn(move || {
            let mut due = Instant::now() + SAVE_EVERY;
            loop {
                match parts.recv_timeout(due.saturating_duration_since(Instant::now())) {
                    Ok(results) => *unsaved = Some(results),
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        match unsaved.take().map(|results| folder.save_unfinished(run, results)).transpose() {
                            Ok(saved) => *path = saved.or(path.take()),
                            Err(error) => terminal::note(format_args!("{error:#}")),
                        }
                        due = Instant::now() + SAVE_EVERY;
                    }
                }
            }
        });
        // Dropping the lab closes the channel, which ends the other thread.
        let lab = lab;
        experiment.run(&lab, rules)
    });
    let last = unsaved.filter(|_| result.is_err()).map(|results| folder.save_unfinished(run, results)).transpose()?;
    Ok((result, last.or(path)))
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    let (plan, shared) = args.choices.plan(shared, &args.experiments)?;
    let is_named = !plan.experiments.is_empty();
    let mut lab = Lab::new(shared.options()?)?;
    (lab.plan, lab.time, lab.cancel) = (plan, shared.time, interrupt::switch().clone());
    let planned = Experiment::planned(&lab.plan)?.into_iter().map(|experiment| {
        let rules: Rules = shared.game.clone().map_or_else(|| experiment.usual_game(&lab.plan).parse(), Ok)?;
        Ok((experiment, Run { name: experiment.name(), plan: experiment.own_plan(&lab, &rules)? }, rules))
    });
    let planned = planned.collect::<Result<Vec<_>>>()?;
    let mut folder = Folder::open(&args.output, args.overwrite)?;
    planned.iter().try_for_each(|(_, run, _)| folder.check(run))?;
    if shared.format == Format::Csv {
        terminal::print(&csv::row(["experiment", "game", "file"]));
    }

    let (mut has_results, mut verdict) = (false, Verdict::Fine);
    for (experiment, run, rules) in planned {
        let name = experiment.name();
        let (result, unfinished) = run_keeping(experiment, &lab, &rules, &run, &mut folder)?;
        has_results |= result.is_ok() || unfinished.is_some();
        let kept = unfinished.map_or(String::new(), |path| format!("; {path} holds what was"));
        match result {
            Ok(results) => terminal::print(&summary(shared.format, &name, &results, &folder.save(run, &results)?)),
            Err(Halt::Unfit(cause)) if !is_named => terminal::note(format_args!("{name} is left out: {cause}")),
            Err(Halt::Unfit(cause)) => {
                terminal::error(format_args!("{name} cannot be run: {cause}"));
                verdict = Verdict::Faulty;
            }
            Err(Halt::Stopped) => {
                terminal::note(format_args!("stopped before {name} was finished{kept}"));
                break;
            }
            Err(Halt::Failed(error)) => return Err(error.into()),
        }
    }
    if shared.format == Format::Text && has_results {
        terminal::print(&format!("The report is {}\n", folder.report().display()));
    }
    Ok(verdict)
}

fn summary(format: Format, name: &str, results: &Results, files: &[String]) -> String {
    let game = results.rules.to_string();
    match format {
        Format::Text => {
            let findings: String = results.findings.iter().map(|finding| format!("  {finding}\n")).collect();
            format!("{}\n{findings}  Wrote {}\n\n", results.title, files.join(", "))
        }
        Format::Json => {
            json::line(&json!({"experiment": name, "game": game, "files": files, "rows": results.table.records()}))
        }
        Format::Csv => files.iter().map(|file| csv::row([name, &game, file])).collect(),
    }
}
