//! `tactics`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use claimeven::coach::{Failure, Goal, Scenario, Trial};
use claimeven::players::{Agent, Strategy};
use claimeven::{Engine, ErrorKind};

use super::review::words;
use crate::flags::{Format, Shared};
use crate::report::text::{beside, heading, status};
use crate::report::{self, counted};
use crate::terminal::{self, painted, time};
use crate::{Verdict, interrupt};

/// For each move, unless `--time` says otherwise.
const TIME: Duration = Duration::from_secs(10);
const COLUMNS: &str = "name,game,position,play,win_in,survive,passed,failure,moves,seconds,unproven_moves";
const EXAMPLES: &str = "\
Each move may take up to 10 seconds, or --time. The exit status is 1 if a scenario fails.

Examples:
  claimeven tactics --player alpha-beta:depth=4
  claimeven tactics --template > mine.toml
  claimeven tactics mine.toml --player level:3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files of scenarios [default: the five built-in scenarios]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The player to test, as in level:3, perfect, random or alpha-beta:depth=4
    #[arg(long, short, value_name = "PLAYER", default_value = "perfect")]
    player: String,
    /// Print the built-in scenarios as a file to edit
    #[arg(long, conflicts_with_all = ["files", "player"])]
    template: bool,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    if args.template {
        terminal::print(Scenario::STANDARD_FILE);
        return Ok(Verdict::Fine);
    }
    let (scenarios, start) = (scenarios(shared, args)?, Instant::now());
    let strategies = scenarios.iter().map(|scenario| Strategy::parse(scenario.position().rules(), &args.player));
    let mut strategies = strategies.collect::<Result<Vec<_>, _>>()?;
    let options = shared.options_beside(&mut strategies, 1)?;
    let limits = shared.quiet_limits().time(shared.time.unwrap_or(TIME));
    if shared.format == Format::Csv {
        terminal::print(&format!("{COLUMNS}\n"));
    }
    let (mut last_engine, mut trials) = (None::<Arc<Engine>>, Vec::new());
    for (scenario, strategy) in scenarios.iter().zip(strategies) {
        let rules = scenario.position().rules();
        let engine = match last_engine.take().filter(|engine| engine.rules() == rules) {
            Some(engine) => engine,
            None => Arc::new(Engine::new(rules, options.clone())?),
        };
        terminal::show(format!("playing out {}", scenario.name()));
        let trial = match scenario.run(&engine, &mut Agent::new(strategy, engine.clone(), shared.seed()), &limits) {
            Err(error) if error.kind() == ErrorKind::Stopped && interrupt::switch().is_cancelled() => break,
            other => other?,
        };
        terminal::print(&match shared.format {
            Format::Text => text(&trial),
            Format::Json => report::json::line(&trial),
            Format::Csv => report::csv::row(row(&trial)),
        });
        trials.push(trial);
        last_engine = Some(engine);
    }
    let passed = trials.iter().filter(|trial| trial.passed()).count();
    if shared.format == Format::Text {
        let (count, own) = (counted(trials.len() as u64, "scenario"), time(trials.iter().map(|it| it.elapsed).sum()));
        let (player, total) = (&args.player, time(start.elapsed()));
        terminal::print(&format!("{player} passed {passed} of {count}. It thought for {own}, of {total} in total.\n"));
    }
    Ok(if passed == trials.len() { Verdict::Fine } else { Verdict::Faulty })
}

fn scenarios(shared: &Shared, args: &Args) -> Result<Vec<Scenario>> {
    if !args.files.is_empty() {
        let files = args.files.iter().map(|path| Scenario::load(path, &shared.rules()));
        return Ok(files.collect::<Result<Vec<_>, _>>()?.concat());
    }
    let standard = Scenario::standard();
    let (wanted, own) = (shared.rules(), standard[0].position().rules());
    anyhow::ensure!(wanted == *own, "the built-in scenarios are for {own}: give a file of scenarios for {wanted}");
    Ok(standard)
}

fn text(trial: &Trial) -> String {
    let scenario = &trial.scenario;
    let plies = |plies| if plies == 1 { "1 ply".to_owned() } else { format!("{plies} plies") };
    let play = (!scenario.play().is_empty()).then(|| format!("play {}", words::list(scenario.play(), "or")));
    let goal = match scenario.goal() {
        Some(Goal::WinIn(count)) => Some(format!("win within {}", plies(count))),
        Some(Goal::Survive(count)) => Some(format!("survive {}", plies(count))),
        _ => None,
    };
    let mut task = heading(scenario.position());
    task.extend([status(scenario.position()), format!("Task: {}", words::list(play.into_iter().chain(goal), "and"))]);

    let failed = |cause: &str| format!("{}: {cause}", painted("FAIL", AnsiColor::Red.on_default().bold()));
    let result = match trial.failure {
        None => painted("PASS", AnsiColor::Green.on_default().bold()),
        Some(Failure::WrongMove) => failed(&format!("it played {}", trial.moves[0])),
        Some(Failure::NoWin) => failed("it did not win in time"),
        Some(Failure::Resigned) => failed("it resigned"),
        Some(_) => failed("it lost"),
    };
    let played =
        format!("Played out: {}", if trial.moves.is_empty() { "nothing".into() } else { words::moves(&trial.moves) });
    let mut outcome = vec![played, status(&trial.end), format!("Thinking time: {}", time(trial.elapsed)), result];
    outcome.extend((trial.unproven_moves > 0).then(|| report::unproven_moves("Perfect play", trial.unproven_moves)));
    let [before, after] = [beside(&scenario.position().diagram(), &task), beside(&trial.end.diagram(), &outcome)];
    format!("{}\n{before}\n{after}\n", painted(scenario.name(), Style::new().bold().underline()))
}

fn row(trial: &Trial) -> Vec<String> {
    let (scenario, position) = (&trial.scenario, trial.scenario.position());
    let goal = match scenario.goal() {
        Some(Goal::WinIn(plies)) => [plies.to_string(), String::new()],
        Some(Goal::Survive(plies)) => [String::new(), plies.to_string()],
        _ => Default::default(),
    };
    let mut cells = vec![scenario.name().to_owned(), position.rules().to_string(), report::csv::position(position)];
    cells.push(words::moves(scenario.play()));
    cells.extend(goal);
    cells.extend([trial.passed().to_string(), words::tag(trial.failure), words::moves(&trial.moves)]);
    cells.push(format!("{:.6}", trial.elapsed.as_secs_f64()));
    cells.push(trial.unproven_moves.to_string());
    cells
}
