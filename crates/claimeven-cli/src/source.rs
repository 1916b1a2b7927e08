//! Where positions come from: the command line, a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use claimeven::{Entry, Position, Reader, Rules, cause};
use same_file::Handle;

use crate::flags::Shared;
use crate::{Verdict, interrupt, output};

#[derive(clap::Args)]
pub struct Source {
    /// Moves from the start, as in 4453, "4 4 5 3" or ddec, or a board as a FEN or a grid; - is the start itself, and the default
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    /// Read the positions from this file, or from standard input with -: lines, drawn boards, CSV or JSON
    #[arg(long, short, value_name = "FILE", conflicts_with = "positions")]
    input: Option<PathBuf>,
    /// The column of a table, by name or number, or the field of JSON, that holds the positions
    #[arg(long, value_name = "NAME", requires = "input")]
    column: Option<String>,
    /// The last field of each line is a recorded score: report it if it disagrees
    #[arg(long)]
    scored: bool,
}

pub type Entries<'a> = Box<dyn Iterator<Item = Result<Entry>> + Send + 'a>;

impl Source {
    /// The positions in a file, with no recorded scores.
    pub fn file(path: &Path, column: Option<&str>) -> Self {
        Self { positions: Vec::new(), input: Some(path.to_owned()), column: column.map(str::to_owned), scored: false }
    }

    pub fn is_given(&self) -> bool {
        self.input.is_some() || !self.positions.is_empty()
    }

    /// Whether the positions can be read once more from where they are.
    pub fn is_in_file(&self) -> bool {
        self.input.as_deref().is_some_and(Path::is_file)
    }

    pub fn is_at_hand(&self) -> bool {
        self.input.as_deref().is_some_and(is_at_hand)
    }

    /// The entry's line in a file, if it came from one.
    pub fn line(&self, entry: &Entry) -> Option<u64> {
        self.input.as_ref().map(|_| entry.line)
    }

    /// How a message points at an entry.
    pub fn place(&self, entry: &Entry) -> String {
        let text: String = entry.text.chars().take(60).collect();
        match self.line(entry) {
            Some(line) => format!("line {line}"),
            None => format!("position \"{}{}\"", text.escape_debug(), if text == entry.text { "" } else { "…" }),
        }
    }

    pub fn entries(&self, shared: &Shared) -> Result<Entries<'_>> {
        let mut reader = shared.reader(self.scored, self.column.as_deref());
        Ok(match &self.input {
            Some(path) => read(path, reader)?,
            None if self.positions.is_empty() => Box::new(std::iter::once(Ok(reader.entry("-")))),
            None => Box::new(self.positions.iter().map(move |text| Ok(reader.entry(text)))),
        })
    }

    /// [`Self::entries`] for work that serves one game, with the flags for it: that of `--game`, or else of the first
    /// entry. An entry of any other game is refused.
    pub fn entries_of_one_game(&self, shared: &Shared) -> Result<(Shared, Entries<'_>)> {
        let mut entries = self.entries(shared)?.peekable();
        let rules = first_rules(shared, &mut entries);
        let shared = shared.with_rules(&rules);
        let checked = move |position: Position| {
            let (found, wanted) = (position.rules(), &rules);
            if found == wanted { Ok(position) } else { Err(cause::other_game(found.to_string(), wanted.to_string())) }
        };
        let check = move |mut entry: Entry| {
            entry.position = entry.position.and_then(&checked);
            entry
        };
        Ok((shared, Box::new(entries.map(move |entry| entry.map(&check)))))
    }
}

fn rules_of(entry: &Result<Entry>) -> Option<Rules> {
    Some(entry.as_ref().ok()?.position.as_ref().ok()?.rules().clone())
}

/// The rules of `--game`, or else of the first entry. With `--game` no input is waited for, so settings that cannot be
/// met are refused at once.
fn first_rules(shared: &Shared, entries: &mut Peekable<Entries<'_>>) -> Rules {
    shared.game.clone().or_else(|| interrupt::idle(|| rules_of(entries.peek()?))).unwrap_or_default()
}

pub fn read(path: &Path, reader: Reader) -> Result<Entries<'static>> {
    let name = if path == "-" { "standard input".to_owned() } else { path.display().to_string() };
    output::check_not_stdout(path)?;
    let file: Box<dyn Read + Send> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(interrupt::idle(|| File::open(path)).with_context(|| format!("cannot read {name}"))?)
    };
    Ok(Box::new(reader.entries(file).map(move |entry| entry.with_context(|| format!("cannot read {name}")))))
}

/// Passes `work` each run of entries that have the same rules, with the flags for those rules. A file may name any
/// number of rules, and one engine at a time stays within `--memory`.
pub fn by_rules(
    shared: &Shared,
    entries: Entries<'_>,
    mut work: impl FnMut(&Shared, Entries<'_>) -> Result<Verdict>,
) -> Result<Verdict> {
    let (mut entries, mut verdict) = (entries.peekable(), Verdict::Fine);
    let mut rules = first_rules(shared, &mut entries);
    loop {
        let run = std::iter::from_fn(|| entries.next_if(|entry| rules_of(entry).is_none_or(|own| own == rules)));
        if work(&shared.with_rules(&rules), Box::new(run))? == Verdict::Faulty {
            verdict = Verdict::Faulty;
        }
        let next = if interrupt::switch().is_cancelled() { None } else { entries.peek().and_then(rules_of) };
        let Some(next) = next else { return Ok(verdict) };
        rules = next;
    }
}

/// Whether `path`, or standard input for `-`, is a regular file, whose next line never has to be waited for.
pub fn is_at_hand(path: &Path) -> bool {
    let file = if path == "-" { Handle::stdin().and_then(|input| input.as_file().metadata()) } else { path.metadata() };
    file.is_ok_and(|file| file.is_file())
}
