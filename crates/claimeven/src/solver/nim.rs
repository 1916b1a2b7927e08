//! Nim, by Bouton's theory.
//!
//! Add the heaps in binary without carrying. From a sum of zero every move leaves another sum, and from any other some
//! move leaves zero, so whoever leaves zero keeps doing so and takes the last match. If the last match loses, he plays
//! the same way until no heap holds more than one, and then leaves an odd number of them.
//!
//! With a cap on one move, each heap counts as its remainder after division by the cap plus one: whatever a player
//! takes from a multiple of that, the other can take the rest.

use std::cmp::Reverse;

use claimeven_core::game::{Code, Game};
use claimeven_core::games::nim::{Nim, Position, taken};
use claimeven_core::{Bounds, Error};

use super::runtime::Permit;
use super::{NarrowRequest, Resources, Role, Solvable, Solver};
use crate::limits::{Halt, Meter};

pub(crate) struct Theory(pub Nim);

impl Solvable for Nim {
    type Solver = Theory;

    fn solver(&self, _: &Resources) -> Result<Theory, Error> {
        Ok(Theory(self.clone()))
    }
}

impl Theory {
    /// What each heap counts as.
    pub fn counts(&self, mut position: Position) -> Position {
        position.iter_mut().for_each(|heap| *heap = self.count(*heap));
        position
    }

    fn count(&self, heap: u8) -> u8 {
        self.0.cap.checked_add(1).map_or(heap, |period| heap % period)
    }

    /// The sum without carries, and whether the ending of the misère game has come.
    pub fn sum(&self, position: Position) -> (u8, bool) {
        let counts = self.counts(position);
        (counts.iter().fold(0, |sum, count| sum ^ count), !self.0.last_wins && counts.iter().all(|&count| count <= 1))
    }

    fn score(&self, position: Position) -> i32 {
        let (sum, is_ending) = self.sum(position);
        if (sum != 0) != is_ending { 1 } else { -1 }
    }
}

impl Solver for Theory {
    type Game = Nim;

    fn game(&self) -> &Nim {
        &self.0
    }

    fn permit(&self) -> Option<Permit<'_>> {
        None
    }

    fn known(&self, position: Position) -> Bounds {
        Bounds::exactly(self.score(position))
    }

    fn narrow(&self, position: Position, bounds: &mut Bounds, _: NarrowRequest<'_>) -> Result<(), Halt> {
        *bounds = self.known(position);
        Ok(())
    }

    fn test(&self, position: Position, _: i32, _: Role<'_>, _: &Meter<'_>) -> Result<i32, Halt> {
        Ok(self.score(position))
    }

    /// The winner takes as much as he can. The loser takes one from the largest heap, which leaves most room to err.
    fn ranked(&self, position: Position) -> Vec<Code> {
        let is_won = self.score(position) > 0;
        let (counts, (sum, _)) = (self.counts(position), self.sum(position));
        let mut moves: Vec<_> = self.0.moves(position).collect();
        let rank = |code: Code| {
            let (heap, count) = taken(code);
            // Only a move that leaves a sum of 0 or 1 can win, and that is far quicker to test than the score.
            let sum_after = sum ^ counts[heap] ^ self.count(position[heap] - count);
            let wins = is_won && sum_after <= 1 && self.score(self.0.step(position, code).position) < 0;
            if wins { (1, count) } else { (0, if count == 1 { position[heap] } else { 0 }) }
        };
        // No more than one move in each heap can win.
        let best = moves.iter().enumerate().min_by_key(|&(_, &code)| Reverse(rank(code))).map_or(0, |(index, _)| index);
        moves[..=best].rotate_right(1);
        moves
    }

    fn evaluate(&self, position: Position) -> i32 {
        1000 * self.score(position)
    }

    fn reason(&self, position: Position) -> Vec<String> {
        let (counts, (sum, is_ending)) = (self.counts(position), self.sum(position));
        let width = counts.iter().map(|count| 8 - count.leading_zeros() as usize).max().unwrap_or(0).max(1);
        let mut lines = Vec::new();
        if counts != position {
            let (cap, period) = (self.0.cap, self.0.cap + 1);
            lines
                .push(format!("With at most {cap} a move, a heap counts as its remainder after division by {period}."));
        }
        for (heap, count) in (1..).zip(counts.iter()) {
            lines.push(format!("heap {heap:>2}  {count:>3} = {count:0width$b}"));
        }
        lines.push(format!("sum      {sum:>3} = {sum:0width$b}  (without carrying)"));
        let verdict = match (is_ending, sum == 0) {
            (true, true) => "No heap counts more than 1, and an even number do: the opponent takes the last match.",
            (true, false) => "No heap counts more than 1, and an odd number do: the mover takes the last match.",
            (false, true) => "The sum is 0 and every move changes it, so the mover loses.",
            (false, false) if !self.0.last_wins && counts.iter().filter(|&&count| count > 1).count() == 1 => {
                "Only one heap counts more than 1: the mover wins by making it 0 or 1, to leave an odd number of 1s."
            }
            (false, false) => "The sum is not 0: the mover wins by making it 0.",
        };
        lines.push(verdict.to_owned());
        lines
    }
}
