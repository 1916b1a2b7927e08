//! `learn`

mod naive;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use claimeven::players::{Flaw, Learner, Mark, Opponent, Training};
use claimeven::{Engine, Limits, Rules};
use indicatif::HumanCount;

use crate::flags::{Format, Shared};
use crate::report::{self, counted};
use crate::{Verdict, interrupt, terminal};

/// The points of a curve, unless `--every` sets them.
const POINTS: u64 = 20;
/// The games between two checks of the clock.
const BATCH: u64 = 100;
/// How often the lessons are saved.
const SAVE_EVERY: Duration = Duration::from_secs(2);
/// The part of the memory that goes to the list of positions and the lessons, and not to the solver.
const TRAINING_SHARE: f64 = 0.75;
const BAR: u64 = 40;

#[derive(clap::Args)]
#[command(after_help = "\
The game is that of the memory file, or else nim:3-4-5, unless --game says otherwise. --time limits the whole training.

Examples:
  claimeven learn --memory-file nim.json                 train, and watch the mistakes fall
  claimeven learn --memory-file nim.json --list          what it has learned
  claimeven match learner:nim.json perfect --game nim    how it fares
  claimeven learn --naive --opponent quitter             the classroom form, which can learn what is false")]
pub struct Args {
    /// Go on from the lessons in this file, and add the new ones to it [default: keep nothing]
    #[arg(long, value_name = "FILE")]
    memory_file: Option<PathBuf>,
    /// The number of games that it plays against itself
    #[arg(long, short = 'n', value_name = "N", default_value_t = 5000)]
    games: u64,
    /// Mark it after every N games [default: 20 times in all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// Begin every game at the start, and not at a random reachable position
    #[arg(long)]
    from_start: bool,
    /// Play lost games out instead of resigning
    #[arg(long)]
    play_on: bool,
    /// Print the lessons in the memory file, and do not train
    #[arg(long, requires = "memory_file", conflicts_with_all = ["games", "every", "from_start", "play_on"])]
    list: bool,
    /// Train the learner in its classroom form, for Nim, whose records prove nothing
    #[arg(long, conflicts_with_all = ["from_start", "play_on"])]
    naive: bool,
    /// Whom the naive learner plays: itself, random, perfect, or quitter, who sometimes gives up too soon [default: itself]
    #[arg(long, value_name = "NAME", requires = "naive", conflicts_with = "list")]
    opponent: Option<Opponent>,
}

pub fn run(shared: &Shared, args: &Args) -> Result<Verdict> {
    if args.naive {
        return naive::run(shared, args);
    }
    let began = Instant::now();
    let learner = match (&shared.game, &args.memory_file) {
        (Some(rules), Some(path)) => Some(Learner::open(rules, path)?),
        (Some(rules), None) => Some(Learner::new(rules)),
        (None, Some(path)) => Learner::load(path)?,
        (None, None) => None,
    };
    let nim: Rules = "nim".parse()?;
    let mut learner = learner.unwrap_or_else(|| Learner::new(&nim)).plays_on(args.play_on);
    if let Some(path) = args.memory_file.as_ref().filter(|_| args.list) {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        list(shared.format, &learner);
        return Ok(Verdict::Fine);
    }

    terminal::show("solving the game, to mark the learner".to_owned());
    let (options, bytes) = shared.options()?.split_memory(TRAINING_SHARE)?;
    let solving = shared.limits("solving");
    let training = Training::within(&Engine::new(learner.rules(), options)?, &solving, bytes)?;
    let mut training = training.seed(shared.seed()).random_starts(!args.from_start);
    let name = args.memory_file.as_ref().map_or("memory".to_owned(), |path| path.display().to_string());
    let mut mark = training.mark(&learner).with_context(|| format!("{name} was left as it is"))?;
    let save = |learner: &mut Learner| args.memory_file.iter().try_for_each(|path| learner.save(path));
    // A file that cannot be written should be found out before the work.
    if args.games > 0 {
        save(&mut learner)?;
    }
    if mark.mistakes.is_none() {
        terminal::note(format_args!("{} is too large to list and solve, so mistakes are not counted", learner.rules()));
    }
    let first = mark;
    print(shared.format, learner.rules(), mark, None);

    let limits = Limits::none().cancel(interrupt::switch().clone());
    let goes_on = || !limits.is_cancelled() && shared.time.is_none_or(|time| began.elapsed() < time);
    let (every, mut saved) = (args.every.unwrap_or(args.games.div_ceil(POINTS)), Instant::now());
    while mark.games < args.games && goes_on() {
        let (mut games, due) = (mark.games, mark.games.saturating_add(every).min(args.games));
        show_games(games, args);
        while games < due && goes_on() {
            let played = training.play(&mut learner, BATCH.min(due - games), &limits);
            games += played.or_else(|error| save(&mut learner).and(Err(error)))?;
            if saved.elapsed() >= SAVE_EVERY {
                save(&mut learner)?;
                saved = Instant::now();
                show_games(games, args);
            }
        }
        if games == args.games || !goes_on() {
            save(&mut learner)?;
        }
        mark = training.mark(&learner)?;
        print(shared.format, learner.rules(), mark, Some(first));
    }
    if mark.games < args.games {
        save(&mut learner)?;
    }
    if shared.format == Format::Text {
        terminal::print(&summary(mark, args));
    }
    Ok(Verdict::Fine)
}

fn show_games(played: u64, args: &Args) {
    terminal::show(format!("{} of {} games", HumanCount(played), HumanCount(args.games)));
}

/// One point of the curve, after the heading if there is no `first` one yet.
fn print(format: Format, rules: &Rules, mark: Mark, first: Option<Mark>) {
    let Mark { games, lessons, won_positions, mistakes, .. } = mark;
    let cell = |count: Option<u64>| count.map_or(String::new(), |count| count.to_string());
    let heading = match format {
        _ if first.is_some() => String::new(),
        Format::Text => {
            let last = if mistakes.is_some() { "  mistakes" } else { "" };
            format!("{}\n\n     games   lessons{last}\n", rules.description())
        }
        Format::Csv => "games,lessons,won_positions,mistakes\n".to_owned(),
        Format::Json => String::new(),
    };
    let row = match format {
        Format::Text => {
            let most = first.unwrap_or(mark).mistakes.unwrap_or(0).max(1);
            let bar = "#".repeat((mistakes.unwrap_or(0) * BAR).div_ceil(most).min(BAR) as usize);
            format!("{games:>10}{lessons:>10}{:>10}  {bar}", cell(mistakes)).trim_end().to_owned() + "\n"
        }
        Format::Csv => format!("{games},{lessons},{},{}\n", cell(won_positions), cell(mistakes)),
        Format::Json => report::json::line(&mark),
    };
    terminal::print(&(heading + &row));
}

fn summary(mark: Mark, args: &Args) -> String {
    let skill = match mark.won_positions.zip(mark.mistakes) {
        Some((won, 0)) => format!("It keeps every win, in all {}.\n", counted(won, "won position")),
        Some((won, mistakes)) => format!("It could still throw away {mistakes} of {}.\n", counted(won, "won position")),
        None => String::new(),
    };
    let lessons = counted(mark.lessons, "lesson");
    match &args.memory_file {
        Some(path) if path.exists() => format!("\n{skill}{} holds its {lessons}.\n", path.display()),
        Some(_) => format!("\n{skill}"),
        None => format!("\n{skill}To keep its {lessons}, give --memory-file.\n"),
    }
}

fn list(format: Format, learner: &Learner) {
    let lessons = learner.lessons();
    report::print(format, &lessons, || {
        let mut rows = vec![["position", "move", "flaw"].map(str::to_owned).to_vec()];
        rows.extend(lessons.iter().map(|lesson| {
            let flaw = if lesson.flaw == Flaw::Loses { "loses" } else { "does not win" };
            vec![lesson.position.clone(), lesson.played.to_string(), flaw.to_owned()]
        }));
        let table = if lessons.is_empty() { String::new() } else { format!("\n{}", report::aligned(&rows, 3)) };
        format!("{}: {}\n{table}", learner.rules().description(), counted(lessons.len() as u64, "lesson"))
    });
}
