//! Takes back a book that was written out as `moves score` text.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::format::{self, Record};
use super::{Book, about, game_of, key};
use crate::error::Error;
use crate::game::Game;
use crate::input::{Entry, Reader};
use crate::rules::{Notation, Rules};

impl Book {
    /// Reads either a book file for `rules` or `moves score` text, as [`Self::from_text`] does.
    pub fn import(rules: &Rules, path: impl AsRef<Path>, notation: Notation) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut file = BufReader::new(fs::File::open(path).map_err(|cause| about(path, &cause))?);
        if format::is_book(file.fill_buf().map_err(|cause| about(path, &cause))?) {
            return Self::open(path)?.checked_for(rules);
        }
        Self::from_text(rules, file, notation)
            .map_err(|cause| Error::new(cause.kind(), format!("{}: {cause}", path.display())))
    }

    /// Makes a book of `moves score` lines, refusing any that is impossible or contradicts another.
    ///
    /// The scores are otherwise taken on trust, and an engine will report them as proven: see [`Self::verify`].
    pub fn from_text(rules: &Rules, text: impl Read, notation: Notation) -> Result<Self, Error> {
        let (game, mut scores) = (game_of(rules)?, HashMap::new());
        for entry in Reader::new(rules, notation.scored(true)).entries(text) {
            let Entry { line, position, recorded, .. } = entry?;
            let refuse = |cause: &str| Error::position(format!("line {line}: {cause}"));
            let discs = position.map_err(|cause| refuse(&cause.to_string()))?.inner(game);
            let score = recorded.unwrap_or_default();
            if game.is_over(discs) {
                continue;
            }
            if score != 0 && game.plies(discs, score).is_none() {
                return Err(refuse(&format!("no game from this position can score {score}")));
            }
            let key = key::encode(game, discs)
                .ok_or_else(|| refuse(&format!("a book holds up to {} moves", key::MAX_PLIES)))?;
            let (first_line, first_score) = *scores.entry(key).or_insert((line, score));
            if first_score != score {
                return Err(refuse(&format!(
                    "line {first_line} has this position or its mirror image with the score {first_score}"
                )));
            }
        }
        if scores.is_empty() {
            return Err(Error::position("there is no unfinished position in it"));
        }
        let records = scores.into_iter().map(|(key, (_, score))| (key, Record { score: score as i8, effort: None }));
        let book = Self::of(rules, records.collect(), false)?;
        let fault = book.contradictions().next();
        fault.map_or(Ok(book), |fault| Err(Error::position(fault)))
    }
}
