//! `book build`, `verify`, `export` and `info`

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;
use claimeven::{Book, BuildPlan, BuildProgress, ErrorKind};
use indicatif::HumanCount;
use serde::Serialize;

use crate::flags::{Format, Shared};
use crate::report::{self, counted};
use crate::{Verdict, interrupt, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve the openings of a board and store the hard ones; run it again to resume
    Build(Build),
    /// Check every entry against its children, and solve a sample afresh
    Verify(Verify),
    /// Print every entry as moves and score
    Export(Which),
    /// Describe a book
    Info(Which),
}

#[derive(clap::Args)]
pub struct Build {
    /// The book to write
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
    /// Start from the entries of this book, or of this text that `book export` wrote
    #[arg(long, visible_alias = "input", value_name = "FILE")]
    from: Option<PathBuf>,
    /// Keep the work so far in this file, even when done [default: the book's name with .partial, until done]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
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
        let book = Book::open(path)?;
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

fn build(shared: &Shared, args: &Build) -> Result<Book> {
    let (rules, output) = (shared.rules(), &args.output);
    Book::check_replaceable(output, &rules)?;
    let import = |path: &PathBuf| match path.to_str() {
        Some("-") => Book::from_text(&rules, std::io::stdin(), shared.notation()),
        _ => Book::import(&rules, path, shared.notation()),
    };
    let known = interrupt::idle(|| args.from.as_ref().map(import).transpose())?;
    if let Some(book) = known.as_ref().filter(|_| args.plies.is_none() && args.expand_above.is_none()) {
        book.save(output)?;
        return Ok(book.clone());
    }

    let checkpoint = args.checkpoint.clone().unwrap_or_else(|| partial(output));
    let plan = BuildPlan::new(args.plies.unwrap_or(6))
        .keep_above(args.keep_above)
        .checkpoint(&checkpoint)
        .cancel(interrupt::switch().clone());
    let plan = args.expand_above.into_iter().fold(plan, BuildPlan::expand_above);
    let plan = shared.time.into_iter().fold(known.into_iter().fold(plan, BuildPlan::starting_from), BuildPlan::time);
    let (mut started, mut shown) = (Instant::now(), Instant::now());
    let built = Book::build(&rules, shared.resources(), &plan, |BuildProgress { ply, done, total, .. }| {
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
    let book = match built {
        Err(error) if error.kind() == ErrorKind::Stopped => {
            bail!("{error}: the same command goes on from {}", checkpoint.display())
        }
        other => other?,
    };
    book.save(output)?;
    if args.checkpoint.is_none() {
        fs::remove_file(&checkpoint).with_context(|| format!("cannot remove {}", checkpoint.display()))?;
    }
    Ok(book)
}

fn partial(book: &Path) -> PathBuf {
    let mut name = book.as_os_str().to_owned();
    name.push(".partial");
    name.into()
}

fn verify(shared: &Shared, args: &Verify) -> Result<Verdict> {
    #[derive(Serialize)]
    struct Summary {
        checked: u64,
        resolved: u64,
        faults: usize,
    }
    let (book, limits) = (args.which.open(shared)?, shared.quiet_limits());
    terminal::show("checking entries against their children".to_owned());
    let progress = |done| terminal::show(format!("{done} of {} entries solved afresh", args.sample));
    let found = book.verify(shared.resources(), args.sample, shared.seed(), &limits, progress)?;
    found.faults.iter().for_each(terminal::error);
    let summary = [Summary { checked: found.checked, resolved: found.resolved, faults: found.faults.len() }];
    report::print(shared.format, &summary, || {
        let faults = counted(found.faults.len() as u64, "fault");
        format!(
            "{} checked against their children and {} solved afresh: {faults}\n",
            counted(found.checked, "position"),
            found.resolved
        )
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
    let mut text = if shared.format == Format::Csv { "position,score\n".to_owned() } else { String::new() };
    for entry in book.entries().take_while(|_| !interrupt::switch().is_cancelled()) {
        let (position, score) = entry?;
        text += &match shared.format {
            Format::Text => format!("{position} {score}\n"),
            Format::Csv => format!("{position},{score}\n"),
            Format::Json => {
                report::json::line(&serde_json::json!({ "position": position.to_string(), "score": score }))
            }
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
        by_ply: (shared.format == Format::Json).then_some(&by_ply),
    };
    report::print(shared.format, &[info], || {
        let mut cells = vec![vec!["ply".to_owned(), "positions".to_owned()]];
        cells.extend(by_ply.iter().enumerate().map(|(ply, count)| vec![ply.to_string(), count.to_string()]));
        let (game, size, positions) =
            (book.rules().description(), ByteSize::b(book.bytes()), counted(positions, "position"));
        format!("{game}\n{positions} in {size}, format version {}\n\n{}", book.version(), report::aligned(&cells, 0))
    });
}
