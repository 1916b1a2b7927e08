//! Whether a position is a puzzle, and how much of perfect play belongs to its solution.

use claimeven_core::{Error, Move, Outcome, Player, Position, Precision, Scoring, Status};

use crate::coach::Mistake;
use crate::engine::Engine;
use crate::limits::Limits;
use crate::players::sight::{Prospect, prospect_of};

/// A win that ends the game within this many plies is played out.
const SHORT_WIN: usize = 11;
/// Any other solution goes on while the solver has only one good move, for at most this many turns of his.
const MOST_TURNS: usize = 4;

pub(super) enum Candidate {
    Puzzle(PuzzleSolution),
    /// It is lost, or has several good moves, or its one good move is obvious.
    Plain,
    /// The limits did not suffice to tell.
    TooDeep,
}

/// A position in which the solver can go wrong, even if he sees every win and loss in one.
pub(super) struct Test {
    pub position: Position,
    /// The moves that are not proven to spoil the outcome.
    pub good: Vec<Move>,
}

pub(super) struct PuzzleSolution {
    pub player: Player,
    pub outcome: Outcome,
    /// Perfect play, as far as it is proven, and the position before each of its moves and after the last.
    pub line: Vec<Move>,
    pub positions: Vec<Position>,
    /// How many moves of the line are the solution.
    length: usize,
    /// The tests within the solution. The first is the puzzle itself.
    pub tests: Vec<Test>,
    /// The other first moves that are proven to keep the outcome.
    pub also: Vec<Move>,
    /// Whether every first move that spoils the outcome loses.
    pub others_lose: bool,
}

/// What is proven about the moves of one position.
struct MoveClasses {
    /// The moves that are not proven to spoil the outcome, and those of them that are proven to keep it.
    good: Vec<Move>,
    proven_good: Vec<Move>,
    /// Whether a move that spoils the outcome looks as sound as a good one.
    can_mislead: bool,
    others_lose: bool,
}

impl MoveClasses {
    fn of(engine: &Engine, position: &Position, outcome: Outcome, limits: &Limits) -> Result<Self, Error> {
        let moves = engine.analyze_moves(position, Precision::Weak, limits)?.moves.into_iter();
        let (good, bad): (Vec<_>, Vec<_>) = moves.partition(|entry| entry.value.bounds().upper >= outcome.sign());
        let is_obvious = good.iter().any(|entry| prospect_of(position, entry.played) < Prospect::Open);
        Ok(Self {
            can_mislead: !is_obvious && bad.iter().any(|entry| prospect_of(position, entry.played) == Prospect::Open),
            others_lose: bad.iter().all(|entry| entry.value.outcome() == Some(Outcome::Loss)),
            good: good.iter().map(|entry| entry.played).collect(),
            proven_good: good
                .iter()
                .filter(|it| it.value.bounds().lower >= outcome.sign())
                .map(|it| it.played)
                .collect(),
        })
    }
}

impl PuzzleSolution {
    pub fn find(engine: &Engine, position: &Position, limits: &Limits) -> Result<Candidate, Error> {
        let outcome = engine.solve(position, Precision::Weak, limits)?.value.outcome();
        let (outcome, player) = match (outcome, position.status()) {
            (None, _) => return Ok(Candidate::TooDeep),
            (Some(Outcome::Loss), _) | (_, Status::Over(_)) => return Ok(Candidate::Plain),
            (Some(outcome), Status::Ongoing(player)) => (outcome, player),
        };
        // Some move must achieve the position's outcome. So if all but one are proven to fall short, that one achieves
        // it.
        let choice = MoveClasses::of(engine, position, outcome, limits)?;
        let (&[first], true) = (&choice.good[..], choice.can_mislead) else { return Ok(Candidate::Plain) };
        let Some(line) = engine.line_after(position, first, limits)? else { return Ok(Candidate::TooDeep) };
        Self::along(engine, position, (player, outcome), choice, line, limits).map(Candidate::Puzzle)
    }

    /// For the position of a mistake, however many good moves it has. If its score is too deep, the solution is one move.
    pub fn of_mistake(engine: &Engine, mistake: &Mistake, limits: &Limits) -> Result<Self, Error> {
        let Mistake { ref position, player, outcome, better, .. } = *mistake;
        let choice = MoveClasses::of(engine, position, outcome, limits)?;
        let analysis = engine.analyze_best(position, Precision::Exact, limits)?;
        let line = if analysis.solution.value.is_proven() { analysis.line } else { vec![better] };
        Self::along(engine, position, (player, outcome), choice, line, limits)
    }

    fn along(
        engine: &Engine,
        position: &Position,
        (player, outcome): (Player, Outcome),
        MoveClasses { good, mut proven_good, others_lose, .. }: MoveClasses,
        line: Vec<Move>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        proven_good.retain(|&played| played != line[0]);
        let mut positions = vec![position.clone()];
        for (index, &played) in line.iter().enumerate() {
            positions.push(positions[index].play(played)?);
        }
        let tests = vec![Test { position: position.clone(), good }];
        let mut solution = Self { player, outcome, line, positions, length: 1, tests, also: proven_good, others_lose };
        solution.extend(engine, limits)?;
        Ok(solution)
    }

    pub fn moves(&self) -> &[Move] {
        &self.line[..self.length]
    }

    /// The index of each of the solver's own moves.
    pub fn own_moves(&self) -> impl Iterator<Item = usize> {
        (0..self.length).filter(|&index| self.is_own(index))
    }

    /// Whether the line is a win that runs to the end of the game.
    pub fn is_won_out(&self) -> bool {
        self.positions[self.line.len()].status() == Status::Over(Some(self.player))
    }

    fn is_own(&self, index: usize) -> bool {
        self.positions[index].status() == Status::Ongoing(self.player)
    }

    /// Lengthens the solution. It takes the rest of the first turn. Then it takes all of a short win, or else goes on
    /// while there is only one good move.
    fn extend(&mut self, engine: &Engine, limits: &Limits) -> Result<(), Error> {
        let is_for_margin = engine.rules().info().scoring == Scoring::Margin;
        let is_played_out = self.is_won_out() && self.line.len() <= SHORT_WIN && !is_for_margin;
        let mut turns = 1;
        for index in 1..self.line.len() {
            if !self.is_own(index) {
                continue;
            }
            turns += usize::from(!self.is_own(index - 1));
            let position = &self.positions[index];
            let MoveClasses { good, can_mislead, .. } = MoveClasses::of(engine, position, self.outcome, limits)?;
            let is_due = is_played_out || turns == 1;
            if !is_due && (good.len() > 1 || turns > MOST_TURNS) {
                break;
            }
            // A solution does not trail off in moves that nobody could miss.
            if is_due || can_mislead {
                self.length = index + 1;
            }
            self.tests.extend(can_mislead.then(|| Test { position: position.clone(), good }));
        }
        Ok(())
    }
}
