//! What a better move does that the move played does not.

use claimeven_core::{Error, Layout, Move, Outcome, Player, Position, Precision, Status};

use super::facts::{Contrast, Discs, Sentence, Sowing, follow_up};
use super::why::Rationale;
use super::words::{self, reasons};
use crate::engine::Engine;
use crate::limits::Limits;

/// The most contrasts that are put into words.
const MOST_CONTRASTS: usize = 2;

/// Two moves in a position, of which one is proven to have the better outcome.
pub(super) struct MovePair<'a> {
    pub position: &'a Position,
    pub played: Move,
    pub better: Move,
    /// The outcome that the better move is sure of. The move played has a worse one.
    pub kept: Outcome,
    /// The opponent's win after the move played.
    pub allowed: Option<&'a Rationale>,
    /// The mover's win after the better move.
    pub missed: Option<&'a Rationale>,
}

impl MovePair<'_> {
    pub fn mover(&self) -> Player {
        self.position.mover()
    }

    pub fn difference(&self, engine: &Engine, limits: &Limits) -> Result<Sentence, Error> {
        let (after_better, after_played) = (self.position.play(self.better)?, self.position.play(self.played)?);
        let reply = self.reply(engine, &after_played, limits)?;
        let mut contrasts = match self.position.layout() {
            _ if after_better.status() == Status::Over(Some(self.mover())) => vec![Contrast::Wins],
            Layout::Pits { .. } => self.in_pits(&after_better, &after_played),
            Layout::Heaps { .. } => {
                let sum = |position| Some(reasons(position).nim?.sum);
                let sums =
                    sum(&after_better).zip(sum(&after_played)).filter(|&(better, played)| better == 0 && played != 0);
                Vec::from_iter(sums.map(|sums| Contrast::Sum(sums.1)))
            }
            _ => self.in_lines(&after_better, &after_played, reply).unwrap_or_default(),
        };
        contrasts.truncate(MOST_CONTRASTS);
        if contrasts.is_empty() {
            let answer = self.answer(engine, &after_better, reply, limits)?;
            contrasts.push(answer.unwrap_or(Contrast::Keeps(self.kept)));
        }
        Ok(words::difference(self.position, [self.better, self.played], &contrasts))
    }

    fn in_lines(&self, after_better: &Position, after_played: &Position, reply: Option<Move>) -> Option<Vec<Contrast>> {
        let (mover, opponent) = (self.mover(), self.mover().other());
        let [board, better_board, played_board] =
            [Discs::of(self.position)?, Discs::of(after_better)?, Discs::of(after_played)?];
        let (better, played) = (board.landing(self.better), board.landing(self.played));
        let on_top = played << 1 & board.frame.board & !(better << 1);
        let first_of = |cells: u128| board.places(cells).first().copied();

        let blocked = first_of(better & played_board.threats(opponent) & played_board.playable());
        if let Some(at_once) =
            blocked.map(Contrast::Blocks).or(first_of(on_top & board.threats(opponent)).map(Contrast::OpensWin))
        {
            return Some(vec![at_once]);
        }
        let reply = reply.map_or(0, |reply| played_board.landing(reply));
        // The cells that decide a win. In PopOut there are none, since a pop on the way moves the discs.
        let deciding = |win: Option<&Rationale>| {
            let cells = win.iter().filter(|_| !self.position.rules().info().has_pops).flat_map(|win| &win.cells);
            cells.fold(0, |all, &cell| all | board.frame.cell(cell))
        };
        let (needed, defence) = if self.allowed.is_some() { (reply | deciding(self.allowed), 0) } else { (0, reply) };
        let new_threats = better_board.threats(mover) & !played_board.threats(mover) & !board.threats(mover) & !played;
        let holds = self.kept == Outcome::Draw
            && after_better.status() == Status::Ongoing(opponent)
            && follow_up::applies(after_better)
            && follow_up::prove(&better_board, mover).is_some_and(|proof| proof.exceptions() == 0);
        let contrasts = [
            first_of(on_top & board.threats(mover)).map(Contrast::SpoilsThreat),
            first_of(better & needed).map(Contrast::TakesCell),
            first_of(new_threats)
                .map(Contrast::Threatens)
                .or(first_of(better & deciding(self.missed)).map(Contrast::BuildsLine)),
            first_of(better & defence).map(Contrast::TakesDefence),
            first_of(on_top & reply & !board.threats(mover)).map(Contrast::OpensCell),
            holds.then_some(Contrast::Holds),
        ];
        Some(contrasts.into_iter().flatten().collect())
    }

    fn in_pits(&self, after_better: &Position, after_played: &Position) -> Vec<Contrast> {
        let (mover, opponent) = (self.mover(), self.mover().other());
        let [better, played] = [self.better, self.played].map(|pit| Sowing::of(self.position, pit));
        let again = |sowing: Option<Sowing>| sowing.is_some_and(|sowing| sowing.again);
        let captures = |sowing: Option<Sowing>| sowing.map_or(0, |sowing| sowing.captures);
        let [better_sowings, played_sowings] = [after_better, after_played].map(|position| reasons(position).sowings);
        let largest_capture = |sowings: &[Sowing]| {
            sowings.iter().copied().filter(|it| it.player == opponent && it.captures > 0).max_by_key(|it| it.captures)
        };
        // A pit of `side`'s that earns an extra turn in the sowings `with`, and not in those `without`.
        let extra_turn = |side: Player, with: &[Sowing], without: &[Sowing]| {
            let found = with.iter().find(|it| it.player == side && it.again && !without.contains(it));
            found.map(|sowing| sowing.pit)
        };
        let opponents_seeds = |position: &Position| match position.layout() {
            Layout::Pits { pits, .. } => pits[opponent.index()].iter().sum(),
            _ => 0,
        };
        let passes_turn = after_played.status() == Status::Ongoing(opponent);
        let allowed =
            largest_capture(&played_sowings).filter(|it| it.captures > captures(largest_capture(&better_sowings)));
        let spoilt = extra_turn(mover, &better_sowings, &played_sowings).filter(|&pit| pit != self.played.code());
        let fed = u32::saturating_sub(opponents_seeds(after_played), opponents_seeds(after_better));
        let contrasts = [
            (again(better) && !again(played)).then_some(Contrast::MovesAgain),
            (captures(better) > captures(played)).then(|| Contrast::Captures(captures(better))),
            allowed.filter(|_| passes_turn).map(Contrast::AllowsCapture),
            extra_turn(opponent, &played_sowings, &better_sowings)
                .filter(|_| passes_turn)
                .map(Contrast::AllowsExtraTurn),
            spoilt.map(Contrast::SpoilsExtraTurn),
        ];
        let contrasts: Vec<_> = contrasts.into_iter().flatten().collect();
        let starves = fed > 0 && matches!(after_better.status(), Status::Ongoing(_));
        if contrasts.is_empty() && starves { vec![Contrast::Feeds(fed)] } else { contrasts }
    }

    /// The opponent's reply that punishes the move played.
    fn reply(&self, engine: &Engine, after_played: &Position, limits: &Limits) -> Result<Option<Move>, Error> {
        let opponent = self.mover().other();
        let shown = self.allowed.and_then(|win| win.line.iter().chain(&win.finish).nth(1));
        match shown.filter(|_| after_played.status() == Status::Ongoing(opponent)) {
            Some(&reply) => Ok(Some(reply)),
            None => proven_move(engine, after_played, opponent, limits),
        }
    }

    /// How the better move meets that `reply`.
    fn answer(
        &self,
        engine: &Engine,
        after_better: &Position,
        reply: Option<Move>,
        limits: &Limits,
    ) -> Result<Option<Contrast>, Error> {
        let Some(reply) = reply.filter(|_| after_better.status() == Status::Ongoing(self.mover().other())) else {
            return Ok(None);
        };
        let Ok(replied) = after_better.play(reply) else { return Ok(None) };
        Ok(proven_move(engine, &replied, self.mover(), limits)?.map(|answer| Contrast::Answers { reply, answer }))
    }
}

/// A move of `side`'s that is proven to keep the outcome, if it is his turn.
fn proven_move(engine: &Engine, position: &Position, side: Player, limits: &Limits) -> Result<Option<Move>, Error> {
    if position.status() != Status::Ongoing(side) {
        return Ok(None);
    }
    let analysis = engine.analyze_best(position, Precision::Weak, limits)?;
    Ok(analysis.best.filter(|_| analysis.solution.value.is_proven()))
}
