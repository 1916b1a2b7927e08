//! Heuristics: guesses at the value of a position, made without searching it.
//!
//! ```
//! use claimeven::Rules;
//! use claimeven::eval::Heuristic;
//!
//! let rules = Rules::default();
//! let cells = Heuristic::named(&rules, "cells")?.weight("d1", 9)?;
//! // The mover holds the centre cell, and the opponent a corner worth 3.
//! assert_eq!(cells.explain(&rules.position("41")?)?.value, 9 - 3);
//! # Ok::<(), claimeven::Error>(())
//! ```

mod board;
mod cells;
mod custom;
mod explanation;
mod features;
mod file;
mod groups;
mod lines;
pub(crate) mod playouts;
mod seeds;
mod tally;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use claimeven_core::game::{Game, State};
use claimeven_core::games::AnyGame;
use claimeven_core::{Error, Position, Rules, cause};

use board::BoardCells;
pub use custom::Evaluate;
pub use explanation::{Explanation, Share, Term};
use tally::{Sum, Tally};

/// The most that a weight may be, either way.
const HEAVIEST: i64 = 100_000_000;
/// The most that any heuristic returns, either way. It lies below every real win.
const HIGHEST: i64 = 900_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum HeuristicKind {
    Cells,
    Groups,
    Features,
    Lines,
    Seeds,
    Stores,
    Playouts,
    None,
}

impl HeuristicKind {
    /// The default comes first.
    fn offered(rules: &Rules) -> &'static [Self] {
        match rules.game() {
            AnyGame::Connect4(_) => {
                &[Self::Cells, Self::Groups, Self::Features, Self::Lines, Self::Playouts, Self::None]
            }
            AnyGame::PopOut(_) => &[Self::Lines, Self::Cells, Self::Groups, Self::Features, Self::Playouts, Self::None],
            AnyGame::Score4(_) => &[Self::Lines, Self::Cells, Self::Playouts, Self::None],
            AnyGame::Kalah(_) => &[Self::Seeds, Self::Stores, Self::Playouts],
            _ => &[Self::None, Self::Playouts],
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Groups => "groups",
            Self::Features => "features",
            Self::Lines => "lines",
            Self::Seeds => "seeds",
            Self::Stores => "stores",
            Self::Playouts => "playouts",
            Self::None => "none",
        }
    }
}

/// One heuristic with its weights, for one game and board. It prints as its name.
#[derive(Clone)]
pub struct Heuristic {
    rules: Rules,
    kind: HeuristicKind,
    board: Arc<BoardCells>,
    names: Arc<[String]>,
    weights: Vec<i64>,
    /// A user's heuristic takes the place of the kind, which is then `None`.
    custom: Option<Arc<dyn Evaluate>>,
}

impl Heuristic {
    /// The heuristics that a game has, its default first.
    pub fn names(rules: &Rules) -> Vec<&'static str> {
        HeuristicKind::offered(rules).iter().map(|kind| kind.name()).collect()
    }

    /// The heuristic that a search uses unless it is given another.
    pub fn default_for(rules: &Rules) -> Self {
        Self::new(rules, HeuristicKind::offered(rules)[0])
    }

    /// One of [`Self::names`], with its usual weights.
    pub fn named(rules: &Rules, name: &str) -> Result<Self, Error> {
        let kind = HeuristicKind::offered(rules).iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
        kind.map(|&kind| Self::new(rules, kind)).ok_or_else(|| {
            cause::unknown_heuristic(
                rules.name(),
                name,
                Vec::from_iter(Self::names(rules).into_iter().map(str::to_owned)),
            )
        })
    }

    /// Your own heuristic, for a game of `rules`. It has no weights that can be changed from outside.
    pub fn custom(rules: &Rules, heuristic: impl Evaluate) -> Self {
        Self { custom: Some(Arc::new(heuristic)), ..Self::new(rules, HeuristicKind::None) }
    }

    fn new(rules: &Rules, kind: HeuristicKind) -> Self {
        let board = BoardCells::of(rules);
        let owned = |usual: &[(&str, i64)]| usual.iter().map(|&(name, weight)| (name.to_owned(), weight)).collect();
        let usual: Vec<_> = match kind {
            HeuristicKind::Cells => cells::weights(&board),
            HeuristicKind::Groups => owned(&groups::WEIGHTS),
            HeuristicKind::Features => owned(&features::WEIGHTS),
            HeuristicKind::Lines => owned(lines::weights(&board)),
            HeuristicKind::Seeds => owned(&seeds::WEIGHTS),
            HeuristicKind::Playouts => owned(&playouts::WEIGHTS),
            HeuristicKind::Stores | HeuristicKind::None => Vec::new(),
        };
        let (names, weights): (Vec<_>, _) = usual.into_iter().unzip();
        Self { rules: rules.clone(), kind, board: board.into(), names: names.into(), weights, custom: None }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.custom.as_ref().map_or(self.kind.name(), |custom| custom.name())
    }

    /// The name and the value of each weight.
    pub fn weights(&self) -> Vec<(&str, i64)> {
        self.names.iter().map(String::as_str).zip(self.weights.iter().copied()).collect()
    }

    /// The values that each of its weights may have: at most 100,000,000 either way, or 1 to 10,000 playouts.
    pub fn weight_range(&self) -> RangeInclusive<i64> {
        if self.kind == HeuristicKind::Playouts { 1..=playouts::MOST_GAMES } else { -HEAVIEST..=HEAVIEST }
    }

    /// Changes one of its [weights](Self::weights), within [their range](Self::weight_range).
    pub fn weight(mut self, name: &str, value: i64) -> Result<Self, Error> {
        let wanted = name.trim().to_ascii_lowercase().replace('-', "_");
        let Some(index) = self.names.iter().position(|known| *known == wanted) else {
            return Err(match &*self.names {
                [] => cause::heuristic_without_weights(self.name(), name),
                [first, .., last] if self.kind == HeuristicKind::Cells => cause::unknown_cell_weight(name, first, last),
                names => cause::unknown_weight(self.name(), name, names.to_vec()),
            });
        };
        let (least, most) = self.weight_range().into_inner();
        if !(least..=most).contains(&value) {
            return Err(cause::bad_weight(wanted, least, most, value));
        }
        self.weights[index] = value;
        Ok(self)
    }

    /// Refuses a position from another game or board.
    pub(crate) fn check(&self, position: &Position) -> Result<(), Error> {
        if *position.rules() == self.rules {
            return Ok(());
        }
        Err(cause::heuristic_for_other_game(self.rules.to_string(), position.rules().to_string()))
    }

    /// Whether one call may take as long as thousands of nodes.
    pub(crate) fn is_slow(&self) -> bool {
        self.kind == HeuristicKind::Playouts || self.is_custom()
    }

    pub(crate) fn is_custom(&self) -> bool {
        self.custom.is_some()
    }

    /// The mover's value of an unfinished position. In Kalah it leaves out what is banked, as positions do.
    #[inline]
    pub(crate) fn value<G: Game>(&self, game: &G, state: State<G::Position>, seed: u64) -> Result<i64, Error> {
        Ok(match (&self.custom, self.kind) {
            (Some(custom), _) => {
                custom::value(&**custom, &Position::at(&self.rules, game, state))? - i64::from(state.lead())
            }
            (_, HeuristicKind::Playouts) => playouts::play(game, state.position, self.weights[0], seed).value::<G>(),
            _ => self.sum(game.pieces(state.position)),
        })
    }

    fn sum(&self, pieces: [u128; 2]) -> i64 {
        let mut sum = Sum { weights: &self.weights, total: 0 };
        self.tally(pieces, &mut sum);
        if self.kind == HeuristicKind::Seeds { rounded(sum.total, seeds::WHOLE) } else { sum.total }
            .clamp(-HIGHEST, HIGHEST)
    }

    fn tally(&self, pieces: [u128; 2], tally: &mut impl Tally) {
        match (self.kind, self.rules.game()) {
            (HeuristicKind::Cells, _) => cells::tally(&self.board, pieces, tally),
            (HeuristicKind::Groups, _) => groups::tally(&self.board, pieces, tally),
            (HeuristicKind::Features, _) => features::tally(&self.board, pieces, tally),
            (HeuristicKind::Lines, _) => lines::tally(&self.board, pieces, tally),
            (HeuristicKind::Seeds, AnyGame::Kalah(game)) => seeds::tally(game, game.unpack(pieces), tally),
            _ => {}
        }
    }
}

/// To the nearest whole number, and upward from a half.
fn rounded(total: i64, divisor: i64) -> i64 {
    (2 * total + divisor).div_euclid(2 * divisor)
}

impl PartialEq for Heuristic {
    fn eq(&self, other: &Self) -> bool {
        let address = |heuristic: &Self| heuristic.custom.as_ref().map(|custom| Arc::as_ptr(custom).addr());
        (&self.rules, self.kind, &self.weights, address(self))
            == (&other.rules, other.kind, &other.weights, address(other))
    }
}

impl Eq for Heuristic {}

impl fmt::Display for Heuristic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Debug for Heuristic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Heuristic({} {self} {:?})", self.rules, self.weights())
    }
}
