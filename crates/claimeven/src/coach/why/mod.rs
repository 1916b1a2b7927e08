//! Why a position is won: play that keeps the win, up to a position in which a person can see the reason.

mod lines;
mod pits;

use std::cmp::Reverse;
use std::time::Duration;

use claimeven_core::{BoardKind, Error, Marked, Move, Outcome, Player, Position, Precision, Status};
use serde::Serialize;

use super::facts::{Cell, Motif, NimCase, Reasons, Sentence, Sighting};
use super::words::{self, reasons};
use crate::engine::Engine;
use crate::limits::Limits;
use crate::players::as_text;
use crate::short_list;
use crate::solver::heuristic_search::Judge;

/// The defence looks this many plies ahead, which is about what a good club player sees.
const DEFENCE_DEPTH: u32 = 6;
const DEFENCE_NODES: u64 = 3000;
/// Replies whose values differ by no more than this look equally good, where 1000 is a clear advantage. It is the error
/// of level 6.
const DEFENCE_MARGIN: i32 = 110;
const MOST_DEFENCES: usize = 2;

/// Why one side wins. It is `why` in JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Rationale {
    /// That side.
    pub winner: Player,
    /// The idea.
    pub kind: Motif,
    /// The moves that lead to [`Self::position`]. Each of the winner's is proven to keep the win. The loser's are those
    /// that a person would try, and others may hold out longer.
    pub line: Vec<Move>,
    /// The position in which the reason can be seen.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub position: Position,
    /// The moves from there that [`Self::text`] mentions: a forced line, or a turn of Kalah.
    pub finish: Vec<Move>,
    /// The cells that decide it. In Kalah a cell is a side, 0 or 1, and one of its pits.
    pub cells: Vec<Cell>,
    /// The signs for a picture of the position: a `*` on each of those cells, and an `=` on each that a follow-up does not
    /// answer on top.
    pub marks: Vec<Marked>,
    /// What [`reasons()`] says of the position.
    pub reasons: Reasons,
    /// The reason in a few sentences.
    pub text: Sentence,
}

impl Rationale {
    /// The position with its [marks](Self::marks), as [lines of text](Position::diagram).
    pub fn diagram(&self) -> String {
        self.position.layout().marked_diagram(&self.marks)
    }

    /// The same as an SVG picture.
    pub fn svg(&self) -> String {
        self.position.layout().svg(&self.text.to_string(), &self.marks)
    }
}

/// Why `position` is won, by whichever side. `limits` are for all the work. There is no answer in a drawn or finished
/// game, or if the limits end the work before a reason is found.
///
/// ```
/// use claimeven::coach::{self, Motif};
/// use claimeven::{Engine, Limits, Options, Player, Rules};
///
/// let engine = Engine::new(&Rules::default(), Options::default())?;
/// let why = coach::why(&engine, &engine.rules().position("4455")?, &Limits::none())?.unwrap();
/// assert_eq!((why.winner, why.kind), (Player::First, Motif::DoubleThreat));
/// println!("{}{}", why.diagram(), why.text);
/// # Ok::<(), claimeven::Error>(())
/// ```
pub fn why(engine: &Engine, position: &Position, limits: &Limits) -> Result<Option<Rationale>, Error> {
    let Status::Ongoing(mover) = position.status() else { return Ok(None) };
    let start = engine.now();
    let winner = match engine.outcome_for(position, mover, limits)? {
        Some(Outcome::Win) => mover,
        Some(Outcome::Loss) => mover.other(),
        _ => return Ok(None),
    };
    Walk { engine, winner, limits, start, known: position.history().len() }.explain(position)
}

/// Why `winner` wins once `first` is played in `position`, which must be proven already. The line starts with that move.
pub(super) fn after(
    engine: &Engine,
    position: &Position,
    first: Move,
    winner: Player,
    limits: &Limits,
) -> Result<Option<Rationale>, Error> {
    let walk = Walk { engine, winner, limits, start: engine.now(), known: position.history().len() };
    let after = position.play(first)?;
    if position.rules().info().board == BoardKind::Pits {
        return pits::explain(&walk, position, Some(first));
    } else if let Status::Over(_) = after.status() {
        let text = words::game_ending(position, first, winner);
        let kind = if position.rules().info().board == BoardKind::Heaps { Motif::NimSum } else { Motif::ImmediateWin };
        return Ok(Some(walk.rationale(kind, after, Vec::new(), Vec::new(), text)));
    }
    walk.explain(&after)
}

/// The idea by which `winner` can be seen to win a game of lines, without a search by the solver.
pub(crate) fn motif_in(position: &Position, winner: Player) -> Option<Motif> {
    Sighting::of(position, winner).map(|sighting| sighting.motif())
}

/// What stays the same while a won position is played forward.
struct Walk<'a> {
    engine: &'a Engine,
    winner: Player,
    limits: &'a Limits,
    start: Duration,
    /// How many moves of a position's history come before the line.
    known: usize,
}

impl Walk<'_> {
    fn explain(&self, position: &Position) -> Result<Option<Rationale>, Error> {
        match position.rules().info().board {
            BoardKind::Grid | BoardKind::Cube => lines::explain(self, position),
            BoardKind::Pits => pits::explain(self, position, None),
            _ => Ok(reasons(position).nim.map(|sum| {
                let is_by_sum = matches!(sum.case, NimCase::Zero | NimCase::NotZero);
                let kind = if is_by_sum { Motif::NimSum } else { Motif::MisereEnding };
                let finish = sum.winning.first().copied().into_iter().collect();
                self.rationale(kind, position.clone(), finish, Vec::new(), words::nim(position, &sum))
            })),
        }
    }

    fn rationale(
        &self,
        kind: Motif,
        position: Position,
        finish: Vec<Move>,
        cells: Vec<Cell>,
        text: Sentence,
    ) -> Rationale {
        let line = position.history()[self.known..].to_vec();
        let reasons = reasons(&position);
        let is_follow_up = matches!(kind, Motif::OddThreat | Motif::EvenThreat | Motif::Claimeven);
        let shared = reasons.follow_up.iter().filter(|_| is_follow_up).flat_map(|proof| &proof.shared);
        let marks = cells.iter().map(|&cell| (cell, '*')).chain(shared.map(|&cell| (cell, '='))).collect();
        Rationale { winner: self.winner, kind, line, reasons, position, finish, cells, marks, text }
    }

    /// The limits, with the time that is left of them.
    fn left(&self) -> Limits {
        self.limits.rest_after(self.engine.now().saturating_sub(self.start))
    }

    /// Whether so many `nodes` prove that the winner still wins.
    fn keeps_win(&self, position: &Position, nodes: u64) -> Result<bool, Error> {
        let limits = self.left().at_most_nodes(nodes);
        Ok(self.engine.secures(position, self.winner, Outcome::Win, &limits)? == Some(true))
    }

    /// Any move that is proven to win, however long the proof takes.
    fn winning_move(&self, position: &Position) -> Result<Option<Move>, Error> {
        let analysis = self.engine.analyze_best(position, Precision::Weak, &self.left())?;
        let wins =
            |played| analysis.moves.iter().any(|it| it.played == played && it.value.outcome() == Some(Outcome::Win));
        Ok(analysis.best.filter(|&best| wins(best)))
    }

    /// The positions after the replies that a person would try, the likeliest first. Those are the replies that a short
    /// search finds about equally good. If the loser is not to move, it returns the position itself.
    fn defences(&self, position: &Position) -> Result<Vec<Position>, Error> {
        if position.status() != Status::Ongoing(self.winner.other()) {
            return Ok(vec![position.clone()]);
        }
        let mut guesses =
            self.engine.guess(position, DEFENCE_DEPTH, Judge::Formula, &Limits::none().nodes(DEFENCE_NODES))?;
        short_list::sort_by_key(&mut guesses, |&(_, guess)| Reverse(guess));
        let best = guesses[0].1;
        let margin = if best.plies().is_some() { 0 } else { DEFENCE_MARGIN };
        guesses.retain(|(_, guess)| best.0 - guess.0 <= margin);
        guesses.into_iter().take(MOST_DEFENCES).map(|(reply, _)| position.play(reply)).collect()
    }
}
