//! `book build`, `verify`, `export` and `info`

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;
use claimeven::{Book, BuildPlan, BuildProgress, ErrorKind, Rules, Verification};
use indicatif::HumanCount;
use serde::Serialize;

use crate::flags::{Format, Shared};
use crate::output::{self, Overwrite};
use crate::report::{self, counted};
use crate::{Verdict, interrupt, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve the openings of a board and store the hard ones; run it again to resume
    Build(Build),
    /// Check the entries against their children in the book, and solve a sample afresh
    Verify(Verify),
    /// Print the rules, and every entry as moves and score
    Export(Which),
    /// Describe a book
    Info(Which),
}

#[derive(clap::Args)]
pub struct Build {
    /// The book to write; the entries of one that is there already are kept
    #[arg(value_name = "FILE")]
    output: PathBuf,
    /// Solve every position of up to this many moves [default: 6, or none with --from]
    #[arg(long, short, value_name = "N")]
    plies: Option<u32>,
    /// Keep the positions that take at least this many nodes; 0 keeps all
    #[arg(long, value_name = "NODES", default_value_t = 10_000)]
    keep_above: u64,
    /// Go on past the last ply wherever a position takes at least this many nodes
    #[arg(long, value_name = "NODES")]
    expand_above: Option<u64>,
    /// Start from the entries of this book, or of this text that `book export` wrote, whose scores are proven again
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

#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    which: Which,
    /// How many entries to solve afresh
    #[arg(long, value_name = "N", default_value_t = 100)]
    sample: usize,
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
        match &shared.game {
            Some(rules) if rules != book.rules() => {
                bail!("{}: the book is for {}, not {rules}", path.display(), book.rules())
            }
            _ => Ok(book),
        }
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
    let name = path.display().to_string();
    Ok(Book::read(File::open(path).context(name.clone())?, &name, rules, notation, &options)?)
}

fn plan(shared: &Shared, args: &Build, known: Option<Book>) -> BuildPlan {
    let mut plan = match known {
        Some(book) if args.plies.is_none() && args.expand_above.is_none() => BuildPlan::converting(book),
        known => known.into_iter().fold(BuildPlan::new(args.plies.unwrap_or(6)), BuildPlan::starting_from),
    };
    plan = plan.output(&args.output).keep_above(args.keep_above).cancel(interrupt::switch().clone());
    plan = args.expand_above.into_iter().fold(plan, BuildPlan::expand_above);
    plan = args.checkpoint.iter().fold(plan, BuildPlan::checkpoint);
    plan = shared.time.into_iter().fold(plan, BuildPlan::time);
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
    let built = Book::build(rules, options, plan, |BuildProgress { ply, done, total, .. }| {
        if done == 0 {
            started = Instant::now();
        } else if shown.elapsed() < Duration::from_millis(100) {
            return;
        }
        shown = Instant::now();
        let left = Duration::try_from_secs_f64(started.elapsed().as_secs_f64() * (total - done) as f64 / done as f64);
        let left = left.map_or(String::new(), |left| format!(", about {} left", terminal::time(left)));
        terminal::show(format!("ply {ply}: {} of {} positions{left}", HumanCount(done), HumanCount(total)));
    });
    Ok(built?)
}

/// `book verify FILE`, for the command that verifies any kind of file.
pub fn verify_file(shared: &Shared, file: &Path, sample: usize) -> Result<Verdict> {
    verify(shared, &Verify { which: Which { file: Some(file.to_owned()) }, sample, census: Vec::new() })
}

fn verify(shared: &Shared, args: &Verify) -> Result<Verdict> {
    #[derive(Serialize)]
    struct Summary {
        entries: u64,
        checked: u64,
        checked_fully: u64,
        resolved: u64,
        unchecked: u64,
        faults: u64,
    }
    let (book, limits) = (args.which.open(shared)?, shared.quiet_limits());
    args.census.iter().try_for_each(|&ply| book.check_census(&shared.resources(), ply))?;
    terminal::show("checking entries against their children".to_owned());
    let due = book.positions_by_ply().into_iter().sum::<u64>().min(args.sample as u64);
    let progress = |done| terminal::show(format!("{done} of {due} entries solved afresh"));
    let found = book.verify(shared.resources(), args.sample, shared.seed(), &limits, progress)?;
    found.faults.iter().for_each(terminal::error);
    let Verification { entries, checked, checked_fully, resolved, unchecked, fault_count: faults, .. } = found;
    report::print(shared.format, &[Summary { entries, checked, checked_fully, resolved, unchecked, faults }], || {
        let rows = [
            ("entries", entries),
            ("checked against all their moves", checked_fully),
            ("checked against some of their moves", checked - checked_fully),
            ("solved afresh", resolved),
            ("neither checked nor solved", unchecked),
            ("faults", faults),
        ];
        let table = report::aligned(&rows.map(|(what, count)| vec![what.to_owned(), HumanCount(count).to_string()]), 1);
        if resolved < entries { format!("{table}\n--sample {entries} solves every entry.\n") } else { table }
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
    let game = book.rules().to_string();
    let end_of_row = report::csv::row([&game]);
    let mut text = match shared.format {
        Format::Text => book.text_heading(),
        Format::Csv => "position,score,game\n".to_owned(),
        Format::Json => String::new(),
    };
    for entry in book.entries().take_while(|_| !interrupt::switch().is_cancelled()) {
        let (position, score) = entry?;
        text += &match shared.format {
            Format::Text => format!("{position} {score}\n"),
            Format::Csv => format!("{},{score},{end_of_row}", report::csv::position(position)),
            Format::Json => report::json::line(
                &serde_json::json!({ "game": game, "position": position.to_string(), "score": score }),
            ),
        };
        if text.len() > 1 << 14 {
            terminal::print(&std::mem::take(&mut text));
        }
    }
    terminal::print(&text);
    Ok(())
}

fn info(shared: &Shared, book: &Book) {
    #[derive(Serialize)]
    struct Info<'a> {
        game: String,
        version: u32,
        bytes: u64,
        positions: u64,
        proven: bool,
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
        by_ply: (shared.format == Format::Json).then_some(&by_ply),
    };
    report::print(shared.format, &[info], || {
        let mut cells = vec![vec!["ply".to_owned(), "positions".to_owned()]];
        cells.extend(by_ply.iter().enumerate().map(|(ply, count)| vec![ply.to_string(), count.to_string()]));
        let (game, size, positions) =
            (book.rules().description(), ByteSize::b(book.bytes()), counted(positions, "position"));
        let (version, caveat) = (book.version(), if book.is_proven() { "" } else { ", not known to be proven" });
        format!("{game}\n{positions} in {size}, format version {version}{caveat}\n\n{}", report::aligned(&cells, 0))
    });
}
