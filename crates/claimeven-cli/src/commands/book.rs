//! `book build`, `verify`, `export` and `info`

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;
use claimeven::{Book, BookEntry, BuildPlan, BuildProgress, ErrorKind, Player, Rules, Scoring, Verification};
use indicatif::HumanCount;
use serde::Serialize;

use super::verify::{Extent, FileKind};
use crate::flags::{Format, Shared};
use crate::output::{self, Overwrite};
use crate::report::{self, counted};
use crate::{Verdict, interrupt, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Store the scores of hard openings, or a whole strategy; run it again to resume
    Build(Build),
    /// Check the entries against their children in the book, and solve a sample afresh
    Verify(Verify),
    /// Print the rules, and every entry as its position and what is known of it
    Export(Which),
    /// Describe a book
    Info(Which),
}

#[derive(clap::Args)]
pub struct Build {
    /// The book to write; the entries of one that is there already are kept
    #[arg(value_name = "FILE")]
    output: PathBuf,
    /// Store the moves that keep the better side's result against every reply, as far as they are slow to find
    #[arg(long, conflicts_with = "expand_above")]
    strategy: bool,
    /// With --strategy: the side that is known to win, which saves trying the others
    #[arg(long, value_name = "SIDE", value_enum, requires = "strategy")]
    winner: Option<Side>,
    /// Solve every position of up to this many moves [default: 6; 0 with --strategy; none with --from]
    #[arg(long, short, value_name = "N")]
    plies: Option<u32>,
    /// Keep the positions that take at least this many nodes; 0 keeps all [default: 10000, or half a second's worth with --strategy]
    #[arg(long, value_name = "NODES")]
    keep_above: Option<u64>,
    /// Go on past the last ply wherever a position takes at least this many nodes
    #[arg(long, value_name = "NODES")]
    expand_above: Option<u64>,
    /// Start from this book, from the journal of a solve, or from text that `book export` wrote, whose scores are proven again
    #[arg(long, visible_alias = "input", value_name = "FILE")]
    from: Option<PathBuf>,
    /// Keep the work so far in this file, even when done [default: the book's name with .partial, until done]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Count the scores in books and checkpoints before format 3 as proven; only if nothing was imported into them
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    First,
    Second,
}

#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    extent: Extent,
    /// Also count the won, drawn and lost positions after these numbers of moves
    #[arg(long, value_name = "PLIES", value_delimiter = ',')]
    census: Vec<u32>,
}

#[derive(clap::Args)]
pub struct Which {
    /// The book [default: the built-in one]
    file: Option<PathBuf>,
}

impl Which {
    fn open(&self, shared: &Shared) -> Result<Book> {
        let Some(path) = self.file.as_ref().or(shared.book.as_ref()) else {
            return Book::built_in(&shared.rules())
                .with_context(|| format!("there is no built-in book for {}: name a file", shared.rules()));
        };
        output::check_not_stdout(path)?;
        let book = interrupt::idle(|| Book::open_within(path, &shared.resources()))?;
        check_game(shared, path, book)
    }
}

/// `book`, unless `--game` names other rules.
fn check_game(shared: &Shared, path: &Path, book: Book) -> Result<Book> {
    match &shared.game {
        Some(rules) if rules.for_books() != *book.rules() => {
            bail!("{}: the book is for {}, not {rules}", path.display(), book.rules())
        }
        _ => Ok(book),
    }
}

pub fn run(shared: &Shared, command: &Command) -> Result<Verdict> {
    match command {
        Command::Build(args) => info(shared, &build(shared, args)?),
        Command::Verify(args) => return verify(shared, args),
        Command::Export(which) => export(shared, &which.open(shared)?)?,
        Command::Info(which) => info(shared, &which.open(shared)?),
    }
    Ok(Verdict::Fine)
}

fn import(shared: &Shared, path: &Path) -> Result<Book> {
    let (rules, notation, options) = (shared.game.as_ref(), shared.notation(), shared.resources());
    if path == "-" {
        return Ok(Book::read(std::io::stdin(), "standard input", rules, notation, &options)?);
    }
    output::check_not_stdout(path)?;
    if path.is_file() && FileKind::of(path)? == FileKind::Journal {
        let book = Book::from_journal(path, &options)?;
        return check_game(shared, path, book);
    }
    let name = path.display().to_string();
    Ok(Book::read(File::open(path).context(name.clone())?, &name, rules, notation, &options)?)
}

const USUAL_PLIES: u32 = 6;

fn plan(shared: &Shared, args: &Build, known: Option<Book>) -> BuildPlan {
    let mut plan = match known {
        Some(book) if args.strategy => BuildPlan::strategy(args.plies.unwrap_or(0)).starting_from(book),
        None if args.strategy => BuildPlan::strategy(args.plies.unwrap_or(0)),
        Some(book) if args.plies.is_none() && args.expand_above.is_none() => BuildPlan::converting(book),
        Some(book) => BuildPlan::new(args.plies.unwrap_or(USUAL_PLIES)).starting_from(book),
        None => BuildPlan::new(args.plies.unwrap_or(USUAL_PLIES)),
    };
    plan = plan.output(&args.output).cancel(interrupt::switch().clone());
    plan = match args.winner {
        Some(Side::First) => plan.winner(Player::First),
        Some(Side::Second) => plan.winner(Player::Second),
        None => plan,
    };
    if let Some(keep_above) = args.keep_above {
        plan = plan.keep_above(keep_above);
    }
    if let Some(expand_above) = args.expand_above {
        plan = plan.expand_above(expand_above);
    }
    if let Some(checkpoint) = &args.checkpoint {
        plan = plan.checkpoint(checkpoint);
    }
    if let Some(time) = shared.time {
        plan = plan.time(time);
    }
    plan = if args.trust { plan.trusting() } else { plan };
    if args.overwrite.force { plan.replacing() } else { plan }
}

fn build(shared: &Shared, args: &Build) -> Result<Book> {
    output::check_not_stdout(&args.output)?;
    let known = interrupt::idle(|| args.from.as_deref().map(|path| import(shared, path)).transpose());
    let rules = known.iter().flatten().next().map_or_else(|| shared.rules(), |book| book.rules().clone());
    let may_be_for_other_rules = args.from.is_some() && shared.game.is_none() && rules == Rules::default();
    known.and_then(|known| run_plan(shared, &rules, &plan(shared, args, known))).inspect_err(|error| {
        let kind = error.downcast_ref().map(claimeven::Error::kind);
        if may_be_for_other_rules && kind == Some(ErrorKind::Contradiction) {
            terminal::note(format_args!("text that names no rules is read as {rules}: for another board, give --game"));
        }
    })
}

fn run_plan(shared: &Shared, rules: &Rules, plan: &BuildPlan) -> Result<Book> {
    let options = if shared.no_book { shared.resources().no_book() } else { shared.resources() };
    let (mut started, mut shown) = (Instant::now(), Instant::now());
    let built = Book::build(rules, options, plan, |progress| {
        if progress.nodes == 0 {
            started = Instant::now();
        } else if shown.elapsed() < Duration::from_millis(100) {
            return;
        }
        shown = Instant::now();
        terminal::show(progress_line(progress, started.elapsed()));
    });
    Ok(built?)
}

fn progress_line(
    BuildProgress { ply, done, total, nodes, nodes_left, .. }: BuildProgress,
    elapsed: Duration,
) -> String {
    let left = |part_left: u64, part_done: u64| {
        let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * part_left as f64 / part_done as f64);
        left.map_or(String::new(), |left| format!(", about {} left", terminal::time(left)))
    };
    match nodes_left {
        None => {
            format!("ply {ply}: {} of {} positions{}", HumanCount(done), HumanCount(total), left(total - done, done))
        }
        Some(to_go) => format!("strategy {} of {total}: {} nodes{}", done + 1, HumanCount(nodes), left(to_go, nodes)),
    }
}

/// `book verify FILE`, for the command that verifies any kind of file.
pub fn verify_file(shared: &Shared, file: &Path, extent: &Extent) -> Result<Verdict> {
    verify(shared, &Verify { which: Which { file: Some(file.to_owned()) }, extent: extent.clone(), census: Vec::new() })
}

fn verify(shared: &Shared, args: &Verify) -> Result<Verdict> {
    #[derive(Serialize)]
    struct Summary {
        entries: u64,
        checked: u64,
        checked_fully: u64,
        leaves: u64,
        resolved: u64,
        unchecked: u64,
        faults: u64,
    }
    let (book, limits) = (args.which.open(shared)?, shared.quiet_limits());
    args.census.iter().try_for_each(|&ply| book.check_census(&shared.resources(), ply))?;
    terminal::show("checking entries against their children".to_owned());
    let show = |done, due| terminal::show(format!("{} of {} solved afresh", HumanCount(done), HumanCount(due)));
    let found = if args.extent.all {
        let checkpoint = args.extent.checkpoint(args.which.file.as_ref().or(shared.book.as_ref()));
        book.verify_all(shared.resources(), checkpoint.as_deref(), &limits, show)?
    } else {
        let sample = args.extent.sample;
        book.verify(shared.resources(), sample, shared.seed(), &limits, |done| show(done, sample as u64))?
    };
    found.faults.iter().for_each(terminal::error);
    let Verification { entries, checked, checked_fully, leaves, resolved, unchecked, fault_count: faults, .. } = found;
    let summary = Summary { entries, checked, checked_fully, leaves, resolved, unchecked, faults };
    report::print(shared.format, &[summary], || {
        let rows = [
            ("entries", entries),
            ("checked against all their moves", checked_fully),
            ("checked against some of their moves", checked - checked_fully),
            ("leaves, on which the others rest", leaves),
            ("solved afresh", resolved),
            ("neither checked nor solved", unchecked),
            ("faults", faults),
        ];
        let table = report::aligned(&rows.map(|(what, count)| vec![what.to_owned(), HumanCount(count).to_string()]), 1);
        if resolved < leaves { format!("{table}\n--all solves every leaf.\n") } else { table }
    });

    let count = |&ply| {
        terminal::show(format!("counting the outcomes after {}", counted(ply, "move")));
        book.census(shared.resources(), ply, &limits)
    };
    let counts = args.census.iter().map(count).collect::<Result<Vec<_>, _>>()?;
    report::print(shared.format, &counts, || {
        let line = |census: &claimeven::Census| {
            format!(
                "after {}, for the first player: {} won, {} drawn, {} lost\n",
                counted(census.ply, "move"),
                census.won,
                census.drawn,
                census.lost
            )
        };
        counts.iter().map(line).collect()
    });
    Ok(if found.faults.is_empty() { Verdict::Fine } else { Verdict::Faulty })
}

fn export(shared: &Shared, book: &Book) -> Result<()> {
    let (game, has_only_scores) = (book.rules().to_string(), book.has_only_scores());
    let mut text = match shared.format {
        Format::Text => book.text_heading(),
        Format::Csv if has_only_scores => "position,score,game\n".to_owned(),
        Format::Csv => "position,score,game,lower,upper,within,move\n".to_owned(),
        Format::Json => String::new(),
    };
    for entry in book.contents().take_while(|_| !interrupt::switch().is_cancelled()) {
        let entry = entry?;
        text += &match shared.format {
            Format::Text => entry_line(&entry),
            Format::Csv => entry_row(&entry, &game, has_only_scores),
            Format::Json => entry_record(&entry, &game),
        };
        if text.len() > 1 << 14 {
            terminal::print(&std::mem::take(&mut text));
        }
    }
    terminal::print(&text);
    Ok(())
}

/// `4453 -2`, or for anything but a plain score, `4453 (at least 1, by 4)`.
fn entry_line(entry: &BookEntry) -> String {
    if let (Some(score), None) = (entry.score(), entry.strategy_move) {
        return format!("{} {score}\n", entry.position);
    }
    let facts = [
        entry.lower.map(|lower| format!("at least {lower}")),
        entry.upper.map(|upper| format!("at most {upper}")),
        entry.within.map(|plies| format!("within {plies} plies")),
        entry.strategy_move.map(|played| format!("by {played}")),
    ];
    format!("{} ({})\n", entry.position, facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn entry_row(entry: &BookEntry, game: &str, has_only_scores: bool) -> String {
    fn cell(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let mut cells = vec![report::csv::position(&entry.position), cell(entry.score()), game.to_owned()];
    if !has_only_scores {
        cells.extend([cell(entry.lower), cell(entry.upper), cell(entry.within), cell(entry.strategy_move)]);
    }
    report::csv::row(cells)
}

fn entry_record(entry: &BookEntry, game: &str) -> String {
    let (score, position) = (entry.score(), entry.position.to_string());
    let [lower, upper] = [entry.lower, entry.upper].map(|bound| bound.filter(|_| score.is_none()));
    let mut record = serde_json::json!({
        "game": game, "position": position, "score": score, "lower": lower, "upper": upper, "within": entry.within,
        "move": entry.strategy_move,
    });
    if let Some(fields) = record.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    report::json::line(&record)
}

fn info(shared: &Shared, book: &Book) {
    #[derive(Serialize)]
    struct Info<'a> {
        game: String,
        version: u32,
        bytes: u64,
        positions: u64,
        proven: bool,
        strategy_moves: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        by_ply: Option<&'a [u64]>,
    }
    let by_ply = book.positions_by_ply();
    let (game, positions) = (book.rules().to_string(), by_ply.iter().sum());
    let info = Info {
        game,
        version: book.version(),
        bytes: book.bytes(),
        positions,
        proven: book.is_proven(),
        strategy_moves: book.strategy_moves(),
        by_ply: (shared.format == Format::Json).then_some(&by_ply),
    };
    report::print(shared.format, &[info], || {
        let stage = if book.rules().info().scoring == Scoring::Margin { "seeds stored" } else { "ply" };
        let mut cells = vec![vec![stage.to_owned(), "positions".to_owned()]];
        cells.extend(by_ply.iter().enumerate().map(|(ply, count)| vec![ply.to_string(), count.to_string()]));
        let (game, size, positions) =
            (book.rules().description(), ByteSize::b(book.bytes()), counted(positions, "position"));
        let (version, caveat) = (book.version(), if book.is_proven() { "" } else { ", not known to be proven" });
        let strategy = match book.strategy_moves() {
            0 => String::new(),
            moves => format!("Its strategy has {}\n", counted(moves, "move")),
        };
        let table = report::aligned(&cells, 0);
        format!("{game}\n{positions} in {size}, format version {version}{caveat}\n{strategy}\n{table}")
    });
}
