//! `search --worksheet`

use std::path::Path;

use anyhow::Result;
use claimeven::eval::Heuristic;
use claimeven::search::{Algorithm, Worksheet};

use super::trees::PICTURES;
use super::{Args, has_extension};
use crate::output::Output;
use crate::source::Entries;
use crate::{Usage, interrupt, terminal};

const USUAL_DEPTH: u32 = 3;

/// `own_path` is the file that `--worksheet` itself names.
pub fn write(args: &Args, own_path: Option<&Path>, entries: Entries<'_>, heuristic: Heuristic) -> Result<()> {
    let usage = |message: &str| Err(Usage(message.to_owned()).into());
    let Some(path) = own_path.xor(args.tree.as_deref()).filter(|path| has_extension(path, &["svg"])) else {
        return usage("a worksheet needs one file whose name ends in .svg, as in --worksheet exercise.svg");
    };
    if args.settings.algorithm != Algorithm::AlphaBeta {
        return usage("a worksheet is an exercise in alpha-beta: leave out --algorithm");
    }
    let Ok([entry]) = <[_; 1]>::try_from(interrupt::idle(|| Vec::from_iter(entries.take(2)))) else {
        return usage("a worksheet is about one position");
    };
    let sheet = Worksheet::new(&entry?.position?, args.settings.depth.unwrap_or(USUAL_DEPTH), heuristic)?;

    let mut key_name = path.file_stem().unwrap_or_default().to_owned();
    key_name.push("-key.svg");
    let key_path = path.with_file_name(key_name);
    // Both are checked before either is replaced.
    let [exercise, key] = [path, &key_path].map(|path| Output::create(path, &PICTURES, &args.overwrite));
    for (mut output, picture) in [(exercise?, &sheet.exercise), (key?, &sheet.key)] {
        output.write(picture)?;
        output.finish()?;
    }
    terminal::note(format_args!("wrote the exercise to {}, and its key to {}", path.display(), key_path.display()));
    Ok(())
}
