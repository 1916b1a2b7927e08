//! Plays a won game of lines forward, and chooses the winner's moves so that a reason shows soon.
//!
//! The loser plays only the few replies that look best to a person. A beam search goes through those and the winner's
//! choices, turn by turn. A first pass with a beam of one line finds some answer quickly, and a second, wider one looks
//! for a clearer one.

use std::cmp::Reverse;
use std::collections::HashSet;

use claimeven_core::{Error, Position, Status};

use super::{Rationale, Walk};
use crate::coach::facts::Sighting;
use crate::coach::words;
use crate::limits::Limits;
use crate::short_list;
use crate::solver::heuristic_search::Judge;

/// How many lines go on from each turn in the second pass.
const WIDTH: usize = 16;
/// The most nodes for the proof that one of the winner's choices keeps the win, in the first pass and in the second.
const FIRST_NODES: u64 = 200_000;
const SECOND_NODES: u64 = 30_000;
/// The most turns in a line. Only in PopOut can one be longer.
const MOST_TURNS: usize = 60;

struct ReasonSearch<'a> {
    walk: &'a Walk<'a>,
    /// The clearest reason so far: its cost, the position, and what can be seen there.
    clearest: Option<(usize, Position, Sighting)>,
}

pub(super) fn explain(walk: &Walk<'_>, position: &Position) -> Result<Option<Rationale>, Error> {
    let mut search = ReasonSearch { walk, clearest: None };
    // What can be seen already needs no play.
    if !search.look_at(position) {
        let starts = walk.defences(position)?;
        starts.iter().for_each(|start| _ = search.look_at(start));
        search.follow(starts[..1].to_vec(), 1, FIRST_NODES)?;
        search.follow(starts, WIDTH, SECOND_NODES)?;
    }
    Ok(search.clearest.map(|(_, position, sighting)| {
        let (kind, text) = (sighting.motif(), words::sighting(&position, &sighting));
        let (finish, cells) = sighting.into_parts();
        walk.rationale(kind, position, finish, cells, text)
    }))
}

impl ReasonSearch<'_> {
    /// Keeps the reason that `position` shows, if it is the clearest so far. Tells whether it shows one.
    fn look_at(&mut self, position: &Position) -> bool {
        let Some(sighting) = Sighting::of(position, self.walk.winner) else { return false };
        let cost = position.history().len() + sighting.obscurity();
        if self.may_improve(cost) {
            self.clearest = Some((cost, position.clone(), sighting));
        }
        true
    }

    fn may_improve(&self, cost: usize) -> bool {
        self.clearest.as_ref().is_none_or(|(least, ..)| cost < *least)
    }

    /// The beam search from `lines`, in which the winner is to move. It keeps up to `width` of his moves in each turn.
    /// The proof that one of them keeps the win may take so many `nodes`.
    fn follow(&mut self, mut lines: Vec<Position>, width: usize, nodes: u64) -> Result<(), Error> {
        let (walk, mut seen) = (self.walk, HashSet::new());
        for _ in 0..MOST_TURNS {
            lines.retain(|line| {
                line.status() == Status::Ongoing(walk.winner) && self.may_improve(line.history().len() + 1)
            });
            let Some(first) = lines.first().cloned() else { break };
            if walk.left().are_reached() && self.clearest.is_some() {
                break;
            }
            let mut choices = Vec::new();
            for line in &lines {
                for (played, guess) in walk.engine.guess(line, 1, Judge::Network, &Limits::none())? {
                    let next = line.play(played)?;
                    if matches!(next.status(), Status::Ongoing(_)) && seen.insert(next.state()) {
                        choices.push((guess, next));
                    }
                }
            }
            // A reason that shows proves the win by itself.
            choices.retain(|(_, next)| !self.look_at(next));
            if walk.left().are_reached() || !self.may_improve(first.history().len() + 2) {
                break;
            }
            short_list::sort_by_key(&mut choices, |&(guess, _)| Reverse(guess));

            // In a game with cycles, moves that merely keep the win may go round in a circle. The solver's own move
            // comes from a win within a number of plies, so the first pass takes that.
            let is_roundabout = width == 1 && first.rules().is_cyclic();
            let mut winning = Vec::new();
            for (_, next) in choices.into_iter().take(if is_roundabout { 0 } else { 2 * width }) {
                if winning.len() == width || walk.left().are_reached() {
                    break;
                } else if walk.keeps_win(&next, nodes)? {
                    winning.push(next);
                }
            }
            if winning.is_empty() && self.clearest.is_none() {
                winning.extend(walk.winning_move(&first)?.map(|played| first.play(played)).transpose()?);
            }
            if walk.left().are_reached() && self.clearest.is_some() {
                break;
            }
            lines = winning.iter().map(|next| walk.defences(next)).collect::<Result<Vec<_>, _>>()?.concat();
            if width == 1 {
                lines.truncate(1);
            }
            lines.iter().for_each(|line| _ = self.look_at(line));
        }
        Ok(())
    }
}
