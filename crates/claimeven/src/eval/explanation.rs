//! How a heuristic's value adds up.

use claimeven_core::game::{Game, Scale};
use claimeven_core::games::AnyGame;
use claimeven_core::{Error, Player, Position, Status, with_game};
use serde::Serialize;

use super::tally::{Ledger, Side, ones};
use super::{HIGHEST, Heuristic, HeuristicKind, custom, playouts, rounded, seeds};
use crate::short_list;

/// A heuristic's value of one position, term by term.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Explanation {
    /// The heuristic's name.
    pub heuristic: &'static str,
    /// The side that the value is for: the mover, or in a finished game the side that would have moved.
    pub player: Player,
    /// That player's terms, then the opponent's.
    pub terms: Vec<Term>,
    /// The sum of the terms' points.
    pub total: i64,
    /// What the total is divided by. It is 1 except in Kalah, where values are whole seeds.
    pub divisor: i64,
    /// The total divided by the divisor, rounded, and clamped below the value of a real win.
    pub value: i64,
    /// Whether the game is over. A search then takes its result, and does not ask the heuristic.
    pub decided: bool,
}

/// One thing that a heuristic found on one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Term {
    /// The name of its weight. Terms with a fixed weight are `store` in Kalah, and `wins` or `margin` in playouts.
    pub name: String,
    /// Whose it is.
    pub player: Player,
    /// How many there are.
    pub count: i64,
    /// What each is worth.
    pub weight: i64,
    /// The count times the weight, negated for the opponent.
    pub points: i64,
    /// The cells that it is about, as in [`Layout`](crate::Layout). In Kalah they are a player's index and a pit.
    pub cells: Vec<[u32; 2]>,
    /// Where on the board its points are counted. They add up to [`Self::points`], except in playouts, which have none.
    pub shares: Vec<Share>,
}

/// The points of a term that are counted at one place. A run or a line is counted at the first of its discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Share {
    /// As in [`Term::cells`]. A store in Kalah is the pit after its owner's last.
    pub cell: [u32; 2],
    /// The points, negated for the opponent.
    pub points: i64,
}

impl Heuristic {
    /// Its value of `position`, term by term. Fails if the position is from other rules.
    pub fn explain(&self, position: &Position) -> Result<Explanation, Error> {
        self.explain_seeded(position, 0)
    }

    /// [`Self::explain`] with the playouts of a search that has this seed.
    pub fn explain_seeded(&self, position: &Position, seed: u64) -> Result<Explanation, Error> {
        self.check(position)?;
        let decided = matches!(position.status(), Status::Over(_));
        let mut sheet = Sheet { mover: position.mover(), terms: Vec::new() };
        let is_margin = self.rules.scale() == Scale::Margin;
        let divisor = match self.kind {
            HeuristicKind::Seeds => seeds::WHOLE,
            HeuristicKind::Playouts if is_margin => self.weights[0],
            _ => 1,
        };
        if let Some(heuristic) = self.custom.as_deref().filter(|_| !decided) {
            sheet.add(self.name(), 0, 1, custom::value(heuristic, position)?);
        } else if let AnyGame::Kalah(game) = self.rules.game() {
            for (side, banked) in position.state().banked.into_iter().enumerate() {
                let store = [sheet.player(side).index() as u32, game.pits as u32];
                sheet.add_placed("store", side, divisor, Vec::new(), vec![(store, banked.into())]);
            }
        }
        if self.kind != HeuristicKind::Playouts {
            self.list(with_game!(self.rules, game => game.pieces(position.inner(game))), &mut sheet);
        } else if !decided {
            let games = self.weights[0];
            let results = with_game!(self.rules, game => playouts::play(game, position.inner(game), games, seed));
            if is_margin {
                sheet.add("margin", usize::from(results.margin < 0), results.margin.abs(), 1);
            } else {
                sheet.add("wins", 0, results.wins, 1);
                sheet.add("wins", 1, results.losses, 1);
            }
        }
        let Sheet { mover: player, mut terms } = sheet;
        short_list::sort_by_key(&mut terms, |term| term.player != player);
        let total = terms.iter().map(|term| term.points).sum();
        let value = rounded(total, divisor).clamp(-HIGHEST, HIGHEST);
        Ok(Explanation { heuristic: self.name(), player, terms, total, divisor, value, decided })
    }

    fn list(&self, pieces: [u128; 2], sheet: &mut Sheet) {
        let mut ledger = Ledger(vec![Default::default(); self.weights.len()]);
        self.tally(pieces, &mut ledger);
        for ((name, weight), sides) in self.weights().into_iter().zip(ledger.0) {
            for (side, entry) in sides.into_iter().enumerate() {
                let place = |bit: u32| match self.kind {
                    HeuristicKind::Seeds => [sheet.player(side).index() as u32, bit],
                    _ => self.board.cells[self.board.index[bit as usize]].place,
                };
                let counts = entry.counts.into_iter().map(|(bit, count)| (place(bit), count.into())).collect();
                sheet.add_placed(name, side, weight, ones(entry.places).map(place).collect(), counts);
            }
        }
    }
}

struct Sheet {
    mover: Player,
    terms: Vec<Term>,
}

impl Sheet {
    fn player(&self, side: Side) -> Player {
        [self.mover, self.mover.other()][side]
    }

    /// Adds a term unless its count is 0, and returns it.
    fn add(&mut self, name: &str, side: Side, count: i64, weight: i64) -> Option<&mut Term> {
        if count == 0 {
            return None;
        }
        let (name, player, points) = (name.to_owned(), self.player(side), [1, -1][side] * count * weight);
        self.terms.push(Term { name, player, count, weight, points, cells: Vec::new(), shares: Vec::new() });
        self.terms.last_mut()
    }

    /// Adds a term about `cells`, given how many are counted at each place.
    fn add_placed(&mut self, name: &str, side: Side, weight: i64, cells: Vec<[u32; 2]>, counts: Vec<([u32; 2], i64)>) {
        if let Some(term) = self.add(name, side, counts.iter().map(|&(_, count)| count).sum(), weight) {
            let share = |(cell, count)| Share { cell, points: [1, -1][side] * count * weight };
            (term.cells, term.shares) = (cells, counts.into_iter().map(share).collect());
        }
    }
}
