//! The forced line: moves that are the only way not to lose at once, and wins by one threat after another.

use claimeven_core::game::{Code, Game, GameNotation};
use claimeven_core::games::AnyGame;
use claimeven_core::{Move, Player, Position, Status};
use serde::Serialize;

use super::board::{Cell, Discs};

/// The most threats in a win that is looked for.
const MOST_THREATS: u32 = 12;
/// The most positions that are searched for one.
const MOST_POSITIONS: u32 = 1500;
/// The most moves in a line. In PopOut, moves can be forced for ever.
const LONGEST: usize = 64;

/// The part that a move has in a forced line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Why {
    /// It wins the game.
    Wins,
    /// It leaves the opponent one answer at most, on the way to a win.
    Forces,
    /// Any other move loses at once, or there is none.
    OnlyMove,
    /// Every move loses at once, and this is one of them.
    Hopeless,
}

/// A move of a forced line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ForcedMove {
    /// Who makes it.
    pub player: Player,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// Where its piece lands. A pop has no cell.
    pub cell: Option<Cell>,
    /// Its part in the line.
    pub why: Why,
    /// Whether no other move is legal.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_legal: bool,
}

/// Play that leaves no choice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Forced {
    /// The moves, from the mover's on. There are none if nothing is forced.
    pub steps: Vec<ForcedMove>,
    /// Who wins at the end of them. That is proven, though a quiet move may win sooner.
    pub winner: Option<Player>,
}

/// The forced line. Only the games with lines have one.
pub(in crate::coach) fn find(position: &Position) -> Forced {
    match position.rules().game() {
        AnyGame::Connect4(game) => find_in(game, position),
        AnyGame::Score4(game) => find_in(game, position),
        AnyGame::PopOut(game) => find_in(game, position),
        _ => Forced::default(),
    }
}

fn find_in(game: &impl GameNotation, position: &Position) -> Forced {
    let line = ForcedLineSearch::new(game, position).line(position.inner(game));
    let (mut position, mut steps) = (position.clone(), Vec::new());
    for (code, why) in line {
        let (Status::Ongoing(player), Some(board)) = (position.status(), Discs::of(&position)) else { break };
        let played = Move::new(game, code);
        let cell = board.places(board.landing(played)).pop();
        let only_legal = position.legal_moves().len() == 1;
        steps.push(ForcedMove { player, played, cell, why, only_legal });
        position.push(game, code);
    }
    Forced { steps, winner: if let Status::Over(winner) = position.status() { winner } else { None } }
}

/// The moves that win at once.
pub(in crate::coach) fn wins<G: Game>(game: &G, position: G::Position) -> impl Iterator<Item = Code> {
    game.moves(position).filter(move |&code| game.result(game.step(position, code).position).is_some_and(|it| it < 0))
}

struct ForcedLineSearch<'a, G: Game> {
    game: &'a G,
    budget: u32,
    /// Every position of the game and of the line so far. The third repetition is a draw, and so a way out.
    passed: Vec<G::Position>,
}

impl<'a, G: Game> ForcedLineSearch<'a, G> {
    fn new(game: &'a G, position: &Position) -> Self {
        let mut passed = vec![position.truncated(0).inner(game)];
        for (index, played) in position.history().iter().enumerate() {
            passed.push(game.step(passed[index], played.code()).position);
        }
        Self { game, budget: MOST_POSITIONS, passed }
    }

    /// Whether a move to `next` ends the game by the third repetition.
    fn repeats(&self, next: G::Position) -> bool {
        G::CYCLIC && self.passed.iter().filter(|&&earlier| earlier == next).count() >= 2
    }

    /// Runs `search` as if the game had moved on to `next`, unless that move draws by repetition.
    fn after<T>(&mut self, next: G::Position, search: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.repeats(next) {
            return None;
        }
        self.passed.push(next);
        let found = search(self);
        self.passed.pop();
        found
    }

    fn line(&mut self, mut position: G::Position) -> Vec<(Code, Why)> {
        let mut line = Vec::new();
        while line.len() < LONGEST && self.game.result(position).is_none() {
            if let Some(win) = (0..=MOST_THREATS).find_map(|threats| self.win(position, threats)) {
                line.extend(win);
                break;
            }
            let Some(answer) = self.answer(position) else { break };
            line.push(answer);
            position = self.game.step(position, answer.0).position;
            if self.repeats(position) {
                break;
            }
            self.passed.push(position);
        }
        line
    }

    /// A win for the mover with no more than so many `threats` before the winning move.
    fn win(&mut self, position: G::Position, threats: u32) -> Option<Vec<(Code, Why)>> {
        let game = self.game;
        if let Some(code) = wins(game, position).next() {
            return Some(vec![(code, Why::Wins)]);
        }
        let threats = threats.checked_sub(1)?;
        self.budget = self.budget.checked_sub(1)?;
        game.moves(position).find_map(|code| {
            let after = game.step(position, code).position;
            self.after(after, |finder| {
                let answer = finder.answer(after)?;
                let next = game.step(after, answer.0).position;
                let rest = match game.result(next) {
                    Some(score) => (score > 0).then(Vec::new)?,
                    None => finder.after(next, |finder| finder.win(next, threats))?,
                };
                Some([(code, Why::Forces), answer].into_iter().chain(rest).collect())
            })
        })
    }

    /// The mover's move, if no more than one avoids losing at once.
    fn answer(&self, position: G::Position) -> Option<(Code, Why)> {
        let game = self.game;
        // How many wins a move leaves to the opponent. A pop that completes his line for him counts as worst of all.
        let dangers = |code: Code, most: usize| {
            let after = game.step(position, code).position;
            if game.result(after).is_some_and(|score| score > 0) {
                usize::MAX
            } else if self.repeats(after) {
                0
            } else {
                wins(game, after).take(most).count()
            }
        };
        let blocks = |code: Code| {
            let mut others = game.moves(position).filter(|&other| other != code);
            others.any(|other| wins(game, game.step(position, other).position).any(|win| win == code))
        };
        let mut safe = game.moves(position).filter(|&code| dangers(code, 1) == 0);
        match (safe.next(), safe.next()) {
            (Some(code), None) => Some((code, Why::OnlyMove)),
            (None, _) => {
                let toughest = game.moves(position).min_by_key(|&code| (dangers(code, usize::MAX), !blocks(code)))?;
                Some((toughest, Why::Hopeless))
            }
            _ => None,
        }
    }
}
