//! How one side did in one game, by outcomes alone. That takes far less search than a review.

use claimeven_core::{Error, Move, Outcome, Player, Position, Precision, Status};
use serde::Serialize;

use super::facts::Motif;
use super::summary::Kept;
use super::why;
use crate::engine::{AnswerJson, Engine};
use crate::limits::Limits;
use crate::players::Phase;

/// Once one position has been too hard to prove, each earlier one gets only this many nodes. That is enough for a book
/// to answer.
const GLANCE_NODES: u64 = 20_000;

/// A move that is proven to have changed the outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "AnswerJson<MistakeJson>"))]
#[non_exhaustive]
pub struct Mistake {
    /// The game up to the move.
    pub position: Position,
    /// Who made it.
    pub player: Player,
    /// The third of the game that it was in.
    pub phase: Phase,
    /// The move.
    pub played: Move,
    /// A move that keeps the outcome.
    pub better: Move,
    /// That outcome, for the player.
    pub outcome: Outcome,
    /// His outcome after the move played.
    pub left: Outcome,
    /// The idea of the win that it allowed, or else of the win that it missed, if that was found in time.
    pub kind: Option<Motif>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct MistakeJson {
    to_move: Player,
    phase: Phase,
    played: Move,
    /// A move that keeps the outcome.
    better: Move,
    /// The mover's outcome with the better move.
    outcome: Outcome,
    /// His outcome with the move played.
    left: Outcome,
    /// The idea of the win that it allowed, or else of the win that it missed.
    kind: Option<Motif>,
}

impl Serialize for Mistake {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { player: to_move, phase, played, better, outcome, left, kind, .. } = *self;
        AnswerJson::new(&self.position, MistakeJson { to_move, phase, played, better, outcome, left, kind })
            .serialize(serializer)
    }
}

/// What a [`Summary`](super::Summary) needs to know of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scorecard {
    /// The game.
    pub game: Position,
    /// The side whose moves count. Without one, both do.
    pub side: Option<Player>,
    /// Its mistakes, in order.
    pub mistakes: Vec<Mistake>,
    /// Its moves in each [`Phase`].
    pub(super) phases: [Kept; 3],
    /// Its moves of which it is not proven whether they changed the outcome.
    pub(super) unproven: u64,
}

/// Finds which moves of `side` kept the outcome of `game`, and why the others did not. `limits` apply to each search.
pub fn scorecard(engine: &Engine, game: &Position, side: Option<Player>, limits: &Limits) -> Result<Scorecard, Error> {
    let mut card =
        Scorecard { game: game.clone(), side, mistakes: Vec::new(), phases: Default::default(), unproven: 0 };
    let mut proving = limits.clone();
    let mut first_players_outcome = |position: &Position| {
        let outcome = engine.outcome_for(position, Player::First, &proving)?;
        if outcome.is_none() {
            proving = limits.at_most_nodes(GLANCE_NODES);
        }
        Ok::<_, Error>(outcome)
    };
    // A game is easiest to solve at its end, and each proof helps with the position before.
    let mut later = first_players_outcome(game)?;
    for (index, &played) in game.history().iter().enumerate().rev() {
        let position = game.truncated(index);
        let earlier = first_players_outcome(&position)?;
        let outcomes = [earlier, std::mem::replace(&mut later, earlier)];
        let Status::Ongoing(player) = position.status() else { continue };
        if side.is_some_and(|side| side != player) {
            continue;
        }
        match outcomes.map(|outcome| if player == Player::First { outcome } else { outcome.map(Outcome::reversed) }) {
            // A lost position has no result to keep.
            [Some(Outcome::Loss), _] => {}
            [Some(outcome), Some(left)] => {
                card.phases[Phase::of(&position) as usize].count(left == outcome);
                if left != outcome {
                    card.mistakes.extend(mistake(engine, position, played, [outcome, left], limits)?);
                }
            }
            _ => card.unproven += 1,
        }
    }
    card.mistakes.reverse();
    Ok(card)
}

/// `None` if the limits keep a better move from being found.
fn mistake(
    engine: &Engine,
    position: Position,
    played: Move,
    [outcome, left]: [Outcome; 2],
    limits: &Limits,
) -> Result<Option<Mistake>, Error> {
    let analysis = engine.analyze_best(&position, Precision::Weak, limits)?;
    let player = position.mover();
    let Some(better) = analysis.best.filter(|_| analysis.solution.value.is_proven()) else { return Ok(None) };
    let (first, winner) = if left == Outcome::Loss { (played, player.other()) } else { (better, player) };
    let kind = why::after(engine, &position, first, winner, limits)?.map(|why| why.kind);
    Ok(Some(Mistake { phase: Phase::of(&position), position, player, played, better, outcome, left, kind }))
}
