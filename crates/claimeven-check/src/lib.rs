//! Checks a proof certificate. It depends on no other crate, and searches for nothing: it plays the certificate's
//! moves against every defence. This crate's README has the format, and the proof of each rule.
//!
//! Read `proof.rs` first, then the games in `stacks/mod.rs` and `kalah.rs`, and then the rules in `stacks/`.
#![forbid(unsafe_code)]

mod kalah;
mod proof;
mod reader;
mod stacks;

use std::fmt;
use std::io::Read;

use kalah::Kalah;
use proof::{Claim, Game, Proof};
use reader::{Reader, number};
use stacks::Stacks;

/// How every certificate begins. Its version follows.
pub const MAGIC: &str = "claimeven certificate ";

/// The error says why the certificate proves nothing.
type Result<T> = std::result::Result<T, String>;

/// Is told how far a check has come, before each position is remembered.
pub type Watch<'a> = &'a mut dyn FnMut(Progress) -> Result<()>;

/// How far a check has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The positions that are remembered.
    pub positions: usize,
    /// The most bytes that they take at any moment until the next one is remembered too.
    pub memory: u64,
    /// The bytes of the proof that have been read.
    pub read: u64,
}

/// What a certificate has proven. It prints as a claim in words, with the board.
#[derive(Clone, Debug)]
pub struct Theorem {
    /// The rules and the board, as lines of text.
    pub subject: String,
    /// The least that the player to move scores, if that is claimed.
    pub at_least: Option<i32>,
    /// The most that he scores, if that is claimed.
    pub at_most: Option<i32>,
    /// The positions that the proof spells out.
    pub positions: usize,
}

/// Reads a certificate to its end. Time and memory grow in proportion to its length.
pub fn check(certificate: impl Read) -> Result<Theorem> {
    check_watched(certificate, &mut |_| Ok(()))
}

/// [`check`], which ends with the error of `watch` as soon as that gives one.
pub fn check_watched(certificate: impl Read, watch: Watch<'_>) -> Result<Theorem> {
    let mut reader = Reader::new(certificate)?;
    let (rules, board) = (reader.line()?, reader.line()?);
    let board = board.strip_prefix("board ").ok_or("the board is missing")?;
    match rules.split(' ').collect::<Vec<_>>()[..] {
        ["connect4", columns, rows, connect] => {
            let game = Stacks::connect_four(number(columns, 1..=16)?, number(rows, 1..=127)?, number(connect, 2..=8)?)?;
            prove(&game, game.position(board)?, 0, reader, watch)
        }
        ["score4"] => {
            let game = Stacks::cube();
            prove(&game, game.position(board)?, 0, reader, watch)
        }
        ["kalah", landing, ending] => {
            let (game, position, lead) = Kalah::parse(landing, ending, board)?;
            prove(&game, position, lead, reader, watch)
        }
        _ => Err(format!("{rules:?} names no game")),
    }
}

/// `lead` is the points that the player to move has banked, less the other's. Claims count it, and games do not.
fn prove<G: Game>(
    game: &G,
    position: G::Position,
    lead: i32,
    mut reader: Reader<impl Read>,
    watch: Watch<'_>,
) -> Result<Theorem> {
    let bound = |line: String, words: &str| match line.strip_prefix(words) {
        Some("any") => Ok(None),
        Some(score) => number(score, -10_000..=10_000).map(Some),
        None => Err(format!("{line:?} should begin with {words:?}")),
    };
    let (at_least, at_most) = (bound(reader.line()?, "at least ")?, bound(reader.line()?, "at most ")?);
    let claims = [at_least.map(|score| Claim::AtLeast(score - lead)), at_most.map(|score| Claim::AtMost(score - lead))];
    if claims == [None, None] {
        return Err("it claims nothing".into());
    }
    let mut proof = Proof::new(game, &mut reader, watch);
    for claim in claims.into_iter().flatten() {
        proof.prove(&position, claim, 0)?;
    }
    let positions = proof.positions();
    reader.end()?;
    Ok(Theorem { subject: game.describe(&position, lead), at_least, at_most, positions })
}

impl fmt::Display for Theorem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lower, upper) = (self.at_least.unwrap_or(i32::MIN), self.at_most.unwrap_or(i32::MAX));
        let outcome = match (lower.signum(), upper.signum()) {
            (1, _) => "wins",
            (_, -1) => "loses",
            (0, 0) => "draws",
            (0, _) => "wins or draws",
            (_, 0) => "loses or draws",
            _ => "finishes",
        };
        let score = match (self.at_least, self.at_most) {
            _ if lower == upper => format!("exactly {lower}"),
            (Some(_), Some(_)) => format!("{lower} to {upper}"),
            (Some(_), None) => format!("at least {lower}"),
            (None, _) => format!("at most {upper}"),
        };
        writeln!(
            out,
            "{}Proven: with perfect play the player to move {outcome}, with a score of {score}.",
            self.subject
        )
    }
}
