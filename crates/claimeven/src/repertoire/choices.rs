//! The positions that a side can meet, each with the moves that are proven to keep its outcome.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use claimeven_core::{Error, Move, Outcome, Player, Position, Precision, Status, cause};

use super::deck::Deck;
use super::selection::{self, Fork, ForkMove};
use crate::coach::{self, Motif};
use crate::engine::Engine;
use crate::limits::Limits;
use crate::players::sight::{Prospect, prospect_of};
use crate::short_list;
use crate::solver::heuristic_search::Judge;

/// The most nodes for the proof that an alternative move keeps the outcome.
const CHOICE_NODES: u64 = 5_000;
/// The most nodes for the proof of a position's outcome, and of one move that keeps it.
const PROOF_NODES: u64 = 200_000_000;
/// The moves so far are selected, and their alternatives dropped, before the next move is looked at, if more positions
/// than this follow them.
const WIDEST: usize = 2000;
/// The same happens if one of those positions takes more nodes than this.
const EASY_NODES: u64 = 50_000;
/// The most positions that are looked at.
const MOST_POSITIONS: usize = 1_000_000;
/// The cost of remembering a position.
const COST: i64 = 10;
/// How much less it costs if a rule takes over after its move.
const RULE_RELIEF: i64 = 3;

/// A position in which the side is to move, and cannot win at once.
pub(super) struct OwnTurn {
    pub position: Position,
    /// The only move that stops the opponent from winning at once. It need not be remembered.
    pub block: Option<Move>,
    /// `None` if it is not known yet, or is too hard to prove.
    pub outcome: Option<Outcome>,
    /// The moves that keep the outcome, each with the rule that shows after it. [`Fork::branches`] has the same order.
    pub moves: Vec<(Move, Option<Motif>)>,
}

pub(super) struct Choices<'a> {
    pub engine: &'a Engine,
    pub side: Player,
    deck: &'a Deck,
    limits: &'a Limits,
    start: Duration,
    /// An entry for each position, in the same order as `forks`.
    pub decisions: Vec<OwnTurn>,
    pub forks: Vec<Fork>,
    /// The place of each position, by the number of the side's move and its key.
    places: HashMap<(u32, String), usize>,
}

impl<'a> Choices<'a> {
    pub fn new(engine: &'a Engine, side: Player, deck: &'a Deck, limits: &'a Limits) -> Self {
        let (decisions, forks, places) = Default::default();
        Self { engine, side, deck, limits, start: engine.now(), decisions, forks, places }
    }

    /// The place of a position that has been met before the side's move with this `number`.
    pub fn place_of(&self, number: u32, position: &Position) -> Option<usize> {
        self.places.get(&(number, position.key())).copied()
    }

    /// Finds the choices for so many `moves` from `start`, and selects among them.
    pub fn grow(&mut self, start: &Position, moves: u32) -> Result<(), Error> {
        let roots = self.replies(start, 1)?;
        let mut frontier = roots.clone();
        for number in 1..moves {
            let first_new = self.decisions.len();
            for place in frontier {
                self.look_at(place, Some(number + 1))?;
            }
            frontier = (first_new..self.decisions.len()).collect();
            if number + 1 == moves || frontier.len() > WIDEST || !self.are_easy(&frontier)? {
                let needed = selection::select(&mut self.forks, &roots);
                frontier.retain(|&place| needed[place]);
                self.drop_unselected();
            }
        }
        frontier.into_iter().try_for_each(|place| self.look_at(place, None))
    }

    /// Whether it takes little to prove the outcomes of these positions, as where a book has them.
    fn are_easy(&self, places: &[usize]) -> Result<bool, Error> {
        for &place in places {
            if self.engine.outcome_for(&self.decisions[place].position, self.side, &self.left(EASY_NODES)?)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Leaves each position with the move that was selected for it.
    fn drop_unselected(&mut self) {
        for (decision, fork) in self.decisions.iter_mut().zip(&mut self.forks).filter(|(it, _)| !it.moves.is_empty()) {
            decision.moves = vec![decision.moves[fork.chosen]];
            fork.branches = vec![fork.branches.swap_remove(fork.chosen)];
            fork.chosen = 0;
        }
    }

    /// Finds the moves of a position, and adds the positions that they lead to, under the `next` number. With no next
    /// move, one good move is enough.
    fn look_at(&mut self, place: usize, next: Option<u32>) -> Result<(), Error> {
        let (position, block) = (self.decisions[place].position.clone(), self.decisions[place].block);
        let outcome = match self.decisions[place].outcome {
            None => self.engine.outcome_for(&position, self.side, &self.left(PROOF_NODES)?)?,
            known => known,
        };
        let mut moves = Vec::new();
        if let Some(outcome @ (Outcome::Win | Outcome::Draw)) = outcome {
            let most = if next.is_some() { usize::MAX } else { 1 };
            moves = block.map_or_else(|| self.keeping(&position, outcome, most), |block| Ok(vec![(block, None)]))?;
        }
        // A search that the time has cut short must not pass for a position that is too hard.
        self.left(0)?;
        for &(played, rule) in &moves {
            let children = next.map_or(Ok(Vec::new()), |next| self.replies(&position.play(played)?, next))?;
            if outcome == Some(Outcome::Win) {
                children.iter().for_each(|&child| self.decisions[child].outcome = outcome);
            }
            self.forks[place]
                .branches
                .push(ForkMove { children, relief: if rule.is_some() { RULE_RELIEF } else { 0 } });
        }
        (self.decisions[place].outcome, self.decisions[place].moves) = (outcome, moves);
        Ok(())
    }

    /// Up to `most` moves that keep the `outcome`, the easiest to remember first.
    fn keeping(&self, position: &Position, outcome: Outcome, most: usize) -> Result<Vec<(Move, Option<Motif>)>, Error> {
        let keeps = |after: &Position, nodes| {
            Ok::<_, Error>(self.engine.secures(after, self.side, outcome, &self.left(nodes)?)? == Some(true))
        };
        let rule = |played: Move| coach::motif_in(&position.play(played).ok()?, self.side);
        if let Some(learnt) = self.deck.card(position).and_then(|card| card.move_in(position))
            && keeps(&position.play(learnt)?, PROOF_NODES)?
        {
            return Ok(vec![(learnt, rule(learnt))]);
        }

        let mut guesses = self.engine.guess(position, 2, Judge::Network, &Limits::none())?;
        short_list::sort_by_cached_key(&mut guesses, |&(played, guess)| {
            (most == 1 && rule(played).is_none(), Reverse(guess))
        });
        let (mut moves, mut keys) = (Vec::new(), Vec::new());
        for (played, _) in guesses {
            let after = position.play(played)?;
            if moves.len() < most && !keys.contains(&after.key()) && keeps(&after, CHOICE_NODES)? {
                moves.push((played, rule(played)));
                keys.push(after.key());
            }
        }
        if moves.is_empty() {
            let analysis = self.engine.analyze_best(position, Precision::Weak, &self.left(PROOF_NODES)?)?;
            moves.extend(analysis.best.filter(|_| analysis.solution.value.is_proven()).map(|best| (best, rule(best))));
        }
        Ok(moves)
    }

    /// The places of the positions that the opponent can leave for the side's move with this `number`.
    fn replies(&mut self, position: &Position, number: u32) -> Result<Vec<usize>, Error> {
        let mut places = match position.status() {
            Status::Over(_) => Vec::new(),
            Status::Ongoing(mover) if mover == self.side => Vec::from_iter(self.add(position, number)?),
            Status::Ongoing(_) => {
                let after = |played| self.replies(&position.play(played)?, number);
                position.legal_moves().into_iter().map(after).collect::<Result<Vec<_>, _>>()?.concat()
            }
        };
        places.sort_unstable();
        places.dedup();
        Ok(places)
    }

    /// The place of a position in which the side is to move, unless it wins at once.
    fn add(&mut self, position: &Position, number: u32) -> Result<Option<usize>, Error> {
        let key = (number, position.key());
        if let Some(&place) = self.places.get(&key) {
            return Ok(Some(place));
        } else if self.decisions.len() >= MOST_POSITIONS {
            return Err(cause::repertoire_too_large(MOST_POSITIONS));
        }
        let prospects: Vec<_> = position.legal_moves().into_iter().map(|it| (it, prospect_of(position, it))).collect();
        if prospects.iter().any(|&(_, prospect)| prospect == Prospect::EndsInWin) {
            return Ok(None);
        }
        let block = only_block(position, &prospects);
        self.places.insert(key, self.decisions.len());
        self.decisions.push(OwnTurn { position: position.clone(), block, outcome: None, moves: Vec::new() });
        self.forks.push(Fork { cost: if block.is_some() { 0 } else { COST }, branches: Vec::new(), chosen: 0 });
        Ok(Some(self.decisions.len() - 1))
    }

    /// The limits for a search of so many `nodes`, or an error if those of the whole work are reached.
    fn left(&self, nodes: u64) -> Result<Limits, Error> {
        let left = self.limits.rest_after(self.engine.now().saturating_sub(self.start));
        if left.are_reached() { Err(cause::repertoire_stopped()) } else { Ok(left.at_most_nodes(nodes)) }
    }
}

/// The move that the opponent threatens to win with, if it is the only one that does not lose at once.
fn only_block(position: &Position, prospects: &[(Move, Prospect)]) -> Option<Move> {
    let (losing, safe): (Vec<_>, Vec<_>) =
        prospects.iter().partition(|&&(_, prospect)| prospect == Prospect::LosesAtOnce);
    let (&[&(block, _)], &(other, _)) = (&safe[..], *losing.first()?) else { return None };
    let punished = position.play(other).and_then(|after| after.play(block)).ok()?;
    (punished.status() == Status::Over(Some(position.mover().other()))).then_some(block)
}
