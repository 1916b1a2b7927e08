//! `verify`

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use bytesize::ByteSize;
use claimeven::proof::Audit;
use claimeven::{Bounds, Certificate, cause};
use claimeven_check::{Progress, Theorem};
use indicatif::HumanCount;
use serde::Serialize;

use super::book;
use crate::flags::Shared;
use crate::report::{self, counted};
use crate::{Verdict, interrupt, output, terminal};

/// The positions of a certificate between two checks of the clock and of Ctrl-C.
const POSITIONS_PER_POLL: usize = 4096;
/// The advice on memory is for this many times the positions that a certificate is expected to have.
const SPARE_POSITIONS: f64 = 1.5;

#[derive(clap::Args)]
pub struct Args {
    /// A certificate, a journal or a book
    file: PathBuf,
    #[command(flatten)]
    extent: Extent,
}

/// How much of a journal or a book to solve afresh. A certificate is always checked in full.
#[derive(clap::Args, Clone)]
pub struct Extent {
    /// How many of a journal's jobs or a book's entries to solve afresh
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub sample: usize,
    /// Solve everything that it rests on afresh; run it again to resume
    #[arg(long, conflicts_with = "sample")]
    pub all: bool,
    /// With --all: note how far the check has come in this file [default: the file's name with .checked]
    #[arg(long, value_name = "FILE", requires = "all")]
    checkpoint: Option<PathBuf>,
}

impl Extent {
    /// Where the check of `file` notes how far it has come. A built-in book has no file, and so no default.
    pub fn checkpoint(&self, file: Option<impl AsRef<Path>>) -> Option<PathBuf> {
        self.checkpoint.clone().or_else(|| Some(file?.as_ref().with_added_extension("checked")))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Certificate,
    Journal,
    Other,
}

impl FileKind {
    /// By the words with which the file at `path` begins.
    pub fn of(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(32).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {}", path.display()))?;
        let beginning = String::from_utf8_lossy(&bytes);
        Ok(if beginning.contains(claimeven_check::MAGIC) {
            Self::Certificate
        } else if beginning.contains("claimeven journal") {
            Self::Journal
        } else {
            Self::Other
        })
    }
}

pub fn run(shared: &Shared, Args { file, extent }: &Args) -> Result<Verdict> {
    output::check_not_stdout(file)?;
    match interrupt::idle(|| FileKind::of(file))? {
        FileKind::Certificate => certificate(shared, file),
        FileKind::Journal => journal(shared, file, extent),
        FileKind::Other => book::verify_file(shared, file, extent),
    }
}

fn certificate(shared: &Shared, path: &Path) -> Result<Verdict> {
    #[derive(Serialize)]
    struct Summary<'a> {
        subject: &'a str,
        lower: Option<i32>,
        upper: Option<i32>,
        checked: usize,
        unchecked: usize,
    }
    let theorem = check_within_limits(shared, path)?;
    let (lower, upper, checked) = (theorem.at_least, theorem.at_most, theorem.positions);
    report::print(shared.format, &[Summary { subject: &theorem.subject, lower, upper, checked, unchecked: 0 }], || {
        format!("{theorem}The whole proof was checked: {}.\n", counted(checked as u64, "position"))
    });
    Ok(Verdict::Fine)
}

/// Runs the checker within `--memory` and `--time`, and until Ctrl-C.
fn check_within_limits(shared: &Shared, path: &Path) -> Result<Theorem> {
    let began = Instant::now();
    let file = File::open(path)?;
    let options = shared.resources();
    let (length, allowed) = (file.metadata()?.len(), options.memory_limit());
    let (_, room) = options.split_memory(1.0)?;
    let mut limit = None;
    let checked = claimeven_check::check_watched(file, &mut |Progress { positions, memory, read }| {
        let percent = 100 * read / length.max(1);
        if memory > room {
            // Positions come at a steady rate through the file.
            let expected = positions as f64 * length as f64 / read.max(1) as f64;
            let needed = Certificate::memory_for(expected * SPARE_POSITIONS);
            limit = Some(cause::certificate_check_too_large(percent, ByteSize::b(allowed), needed >> 20));
        } else if positions % POSITIONS_PER_POLL == 0 {
            terminal::show(format!("checking the certificate: {percent}%"));
            let is_stopped =
                interrupt::switch().is_cancelled() || shared.time.is_some_and(|time| began.elapsed() >= time);
            limit = is_stopped.then(|| cause::certificate_check_stopped(percent));
        }
        if limit.is_some() { Err(String::new()) } else { Ok(()) }
    });
    checked.map_err(|reason| match limit {
        Some(limit) => cause::in_file(path, limit).into(),
        None => anyhow!("{}: not proven: {reason}", path.display()),
    })
}

fn journal(shared: &Shared, path: &Path, extent: &Extent) -> Result<Verdict> {
    #[derive(Serialize)]
    struct Summary {
        game: String,
        position: String,
        lower: i32,
        upper: i32,
        jobs: u64,
        resolved: u64,
        unchecked: u64,
        stopped: u64,
        damaged: u64,
        faults: u64,
    }
    let progress = |done, due| terminal::show(format!("{done} of {due} jobs solved afresh"));
    let (options, limits) = (shared.resources(), shared.quiet_limits());
    let audit = if extent.all {
        Audit::of_all(path, options, extent.checkpoint(Some(path)).as_deref(), &limits, progress)?
    } else {
        Audit::of(path, options, extent.sample, shared.seed(), &limits, progress)?
    };
    audit.faults.iter().for_each(terminal::error);
    let Audit { bounds: Bounds { lower, upper }, jobs, resolved, stopped, damaged, .. } = audit;
    let (game, position) = (audit.position.rules().to_string(), audit.position.to_string());
    let score = if lower == upper { lower.to_string() } else { format!("{lower} to {upper}") };
    let title = format!("By its jobs, the position {position} of {game} scores {score}.");
    let (unchecked, faults) = (jobs - resolved, audit.faults.len() as u64);
    let summary = Summary { game, position, lower, upper, jobs, resolved, unchecked, stopped, damaged, faults };
    report::print(shared.format, &[summary], || {
        let rows = [
            ("jobs, which agree with each other", jobs),
            ("solved afresh", resolved),
            ("not solved afresh", unchecked),
            ("of those, sampled but stopped", stopped),
            ("damaged lines", damaged),
            ("faults", faults),
        ];
        let table = report::aligned(&rows.map(|(what, count)| vec![what.to_owned(), HumanCount(count).to_string()]), 1);
        let advice = if resolved + stopped < jobs { "\n--all solves every job.\n" } else { "" };
        format!("{title}\n\n{table}{advice}")
    });
    if stopped > 0 {
        let why = if interrupt::switch().is_cancelled() { "were interrupted" } else { "timed out: allow more --time" };
        terminal::error(format_args!(
            "the check is incomplete, since {stopped} of the {} sampled jobs {why}",
            resolved + stopped
        ));
    }
    Ok(if faults == 0 && stopped == 0 { Verdict::Fine } else { Verdict::Faulty })
}
