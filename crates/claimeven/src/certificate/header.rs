//! The five lines of text with which a certificate begins, and what they tell about a file that is there already.

use std::io::Read;
use std::path::Path;

use claimeven_core::{Error, cause};

use crate::platform::fs::{self, File};

const MAGIC: &str = "claimeven certificate ";
const VERSION: u32 = 3;
/// More than any header takes.
const MOST_BYTES: u64 = 1000;

/// `subject` is the lines for the rules and the board.
pub(super) fn write(subject: &str, claims: [Option<i32>; 2]) -> String {
    let [lower, upper] = claims.map(|bound| bound.map_or("any".into(), |score| score.to_string()));
    format!("{MAGIC}{VERSION}\n{subject}\nat least {lower}\nat most {upper}\n")
}

/// Fails if the file at `path` holds more than a certificate about `subject` would, which proves a score if `is_exact`
/// and otherwise an outcome.
pub(super) fn check_loses_nothing(path: &Path, subject: &str, is_exact: bool) -> Result<(), Error> {
    if !fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut start));
    read.map_err(|error| cause::cannot_read(path, cause::system(error)))?;
    let loss = match read_header(&String::from_utf8_lossy(&start)) {
        None => cause::output_is_no_certificate(path),
        Some((earlier, _)) if earlier != subject => cause::output_proves_other(path),
        Some((_, claims)) if !is_exact && !is_outcome(claims) => cause::output_proves_more(path),
        Some(_) => return Ok(()),
    };
    Err(cause::left_as_it_is(loss))
}

/// What [`write`] was given, in this version or an earlier one.
fn read_header(text: &str) -> Option<(String, [Option<i32>; 2])> {
    let [magic, rules, board, lower, upper, _] = text.splitn(6, '\n').collect::<Vec<_>>()[..] else { return None };
    let version: u32 = magic.strip_prefix(MAGIC)?.parse().ok()?;
    let claims = [lower.strip_prefix("at least ")?, upper.strip_prefix("at most ")?].map(|bound| bound.parse().ok());
    (version <= VERSION).then(|| (format!("{rules}\n{board}"), claims))
}

/// The least and the most that the mover scores in a game whose outcome has this `sign`.
pub(super) fn outcome_claims(sign: i32) -> [Option<i32>; 2] {
    [(sign >= 0).then_some(sign), (sign <= 0).then_some(sign)]
}

fn is_outcome(claims: [Option<i32>; 2]) -> bool {
    [-1, 0, 1].map(outcome_claims).contains(&claims)
}
