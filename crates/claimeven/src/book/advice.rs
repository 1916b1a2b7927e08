//! A book as a solver sees it.

use claimeven_core::Bounds;
use claimeven_core::game::{Code, Step};

use super::Book;
use super::key::Keyed;
use super::keys::{children, numbered};
use super::record::Fact;
use crate::solver::{Advice, Neighbour, OpeningBook};

impl Book {
    fn fact<G: Keyed>(&self, game: &G, position: G::Position) -> Option<Fact> {
        if game.stage(position) > self.last_stage {
            return None;
        }
        self.file.find(game.key(position)?).map(|record| record.fact)
    }
}

impl<G: Keyed> OpeningBook<G> for Book {
    fn name(&self) -> &str {
        &self.name
    }

    fn is_proven(&self) -> bool {
        self.file.is_proven
    }

    fn lookup(&self, game: &G, position: G::Position) -> Option<Bounds> {
        self.fact(game, position).map(Fact::bounds)
    }

    /// Finds the position's own entry, and the best lower bound that a neighbour's entry gives. A child gives one
    /// because the mover can go there. A parent gives one because the move from it to here cannot have been better for
    /// the opponent than the parent's score.
    fn advice(&self, game: &G, position: G::Position) -> Option<Advice<G::Position>> {
        if game.stage(position) > self.last_stage + 1 {
            return None;
        }
        let neighbour = |step: Step<G::Position>| {
            let bounds = self.lookup(game, step.position)?;
            let floor = G::SCALE.lift_bounds(&step, bounds).lower;
            Some(Neighbour { position: step.position, floor, is_exact: bounds.exact().is_some() })
        };
        let children = game.moves(position).map(|code| game.step(position, code));
        let neighbours = children.chain(game.parents(position).into_iter().map(Step::to)).filter_map(neighbour);
        let neighbour = neighbours.max_by_key(|neighbour| neighbour.floor);
        let entry = self.lookup(game, position);
        (entry.is_some() || neighbour.is_some()).then_some(Advice { position, entry, neighbour })
    }

    fn strategy_move(&self, game: &G, position: G::Position) -> Option<Code> {
        let number = self.fact(game, position)?.strategy_move?;
        numbered(children(game, position)).get(usize::from(number)).map(|&(code, _)| code)
    }

    fn has_strategy(&self) -> bool {
        Book::has_strategy(self)
    }

    fn position_name(&self, game: &G, position: G::Position) -> String {
        let reached = game.reach(self.rules(), position);
        reached.map_or("a board that no game reaches".to_owned(), |position| position.to_string())
    }
}
