//! What makes a proof, in any game.
//!
//! The mover scores at least so much if one move does, which the certificate names. He scores at most so much if every
//! move does. A claim counts as known only once its proof is complete, so no proof can rest on itself.

use std::collections::HashMap;
use std::hash::Hash;
use std::io::Read;

use crate::reader::Reader;
use crate::{Progress, Result, Watch};

/// The most moves in a row that are followed, which keeps the stack small.
const DEEPEST: u32 = 1000;

/// A statement about the score of the player to move, with perfect play by both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    AtLeast(i32),
    AtMost(i32),
}

/// The least and the most that the player to move scores.
pub type Range = (i32, i32);

/// What a move does.
pub struct Step<P> {
    /// Seen by whoever moves next.
    pub position: P,
    /// The points that the mover banks.
    pub gain: i32,
    /// Whether he moves again.
    pub again: bool,
}

pub trait Game {
    type Position;
    type Key: Eq + Hash;

    /// Moves are numbered from 0 up to this.
    fn move_count(&self) -> usize;
    /// `None` if the move is illegal. The game is not over.
    fn play(&self, position: &Self::Position, choice: usize) -> Option<Step<Self::Position>>;
    /// What the rules tell at sight. In a finished game both ends are its score.
    fn range(&self, position: &Self::Position) -> Range;
    /// Equal only for positions that have the same score.
    fn key(&self, position: &Self::Position) -> Self::Key;
    /// The move that the certificate need not name. Any answer is safe, since the move is checked like any other.
    fn forced(&self, position: &Self::Position) -> Option<usize>;
    /// Reads the witness of a static rule, and returns the most that the mover scores by it.
    fn rule(&self, position: &Self::Position, reader: &mut Reader<impl Read>) -> Result<i32>;
    fn describe(&self, position: &Self::Position, lead: i32) -> String;
}

impl Claim {
    fn holds_within(self, (lower, upper): Range) -> bool {
        match self {
            Self::AtLeast(score) => lower >= score,
            Self::AtMost(score) => upper <= score,
        }
    }

    /// What must hold after a move, for this to hold of the move.
    fn after<P>(self, step: &Step<P>) -> Self {
        match (self, step.again) {
            (Self::AtLeast(score), true) => Self::AtLeast(score - step.gain),
            (Self::AtMost(score), true) => Self::AtMost(score - step.gain),
            (Self::AtLeast(score), false) => Self::AtMost(step.gain - score),
            (Self::AtMost(score), false) => Self::AtLeast(step.gain - score),
        }
    }
}

pub struct Proof<'a, G: Game, R> {
    game: &'a G,
    reader: &'a mut Reader<R>,
    proven: HashMap<G::Key, Range>,
    watch: Watch<'a>,
}

impl<'a, G: Game, R: Read> Proof<'a, G, R> {
    pub fn new(game: &'a G, reader: &'a mut Reader<R>, watch: Watch<'a>) -> Self {
        Self { game, reader, proven: HashMap::new(), watch }
    }

    pub fn positions(&self) -> usize {
        self.proven.len()
    }

    /// Makes room to remember one more position, if the watcher and the system allow it.
    fn make_room(&mut self) -> Result<()> {
        let (positions, capacity) = (self.proven.len(), self.proven.capacity());
        // The map keeps one slot in eight free. A full one moves into another of twice its size.
        let slots = capacity as u64 * 8 / 7 * if positions == capacity { 3 } else { 1 };
        let memory = slots * (size_of::<(G::Key, Range)>() as u64 + 1);
        (self.watch)(Progress { positions, memory, read: self.reader.read })?;
        self.proven.try_reserve(1).map_err(|_| format!("memory ran out after {positions} of its positions"))
    }

    fn is_known(&self, position: &G::Position, claim: Claim) -> bool {
        claim.holds_within(self.game.range(position))
            || self.proven.get(&self.game.key(position)).is_some_and(|&range| claim.holds_within(range))
    }

    /// Reads the proof of `claim`.
    pub fn prove(&mut self, position: &G::Position, claim: Claim, depth: u32) -> Result<()> {
        if self.is_known(position, claim) {
            return Ok(());
        }
        let game = self.game;
        let (lower, upper) = game.range(position);
        if lower == upper {
            return Err("one of its lines ends with another result than it claims".into());
        }
        if depth == DEEPEST {
            return Err(format!("one of its lines is longer than {DEEPEST} moves"));
        }
        let mut steps = (0..game.move_count()).filter_map(|choice| game.play(position, choice));
        match claim {
            Claim::AtLeast(_) => {
                let choice = match game.forced(position) {
                    Some(choice) => choice,
                    None if steps.any(|step| self.is_known(&step.position, claim.after(&step))) => return Ok(()),
                    None => self.reader.choice(game.move_count())?,
                };
                let step = game.play(position, choice).ok_or("it makes an illegal move")?;
                self.prove(&step.position, claim.after(&step), depth + 1)?;
            }
            Claim::AtMost(score) => {
                if !self.reader.bit()? {
                    steps.try_for_each(|step| self.prove(&step.position, claim.after(&step), depth + 1))?;
                } else if game.rule(position, self.reader)? > score {
                    return Err("one of its witnesses shows less than it claims".into());
                }
            }
        }
        self.make_room()?;
        let range = self.proven.entry(game.key(position)).or_insert((lower, upper));
        match claim {
            Claim::AtLeast(score) => range.0 = score,
            Claim::AtMost(score) => range.1 = score,
        }
        Ok(())
    }
}
