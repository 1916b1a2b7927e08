//! What an algorithm found, and how that becomes a report.

use std::time::Duration;

use claimeven_core::game::{Code, GameNotation, Scale};
use claimeven_core::{Move, Outcome, Position};

use super::order::MoveList;
use super::plan::SearchPlan;
use super::report::{Bound, Counters, Ending, Iteration, Report, RootMove};
use super::window::{INFINITY, Range, Score, WIN, finite};

/// What an algorithm found. Its values are search values, without the points that are banked already.
pub(super) struct Findings {
    pub value: Range,
    /// Whether no value rests on the heuristic.
    pub is_certain: bool,
    /// The mean result of the playouts of MCTS.
    pub mean: Option<Score>,
    pub best: Option<Code>,
    pub line: Vec<Code>,
    pub moves: Vec<MoveFindings>,
    pub depth: Option<u32>,
    pub ending: Ending,
    pub iterations: Vec<Iteration>,
    pub counters: Counters,
    pub elapsed: Duration,
}

impl Default for Findings {
    fn default() -> Self {
        Self {
            value: Range::UNKNOWN,
            is_certain: false,
            mean: None,
            best: None,
            line: Vec::new(),
            moves: Vec::new(),
            depth: None,
            ending: Ending::Exhausted,
            iterations: Vec::new(),
            counters: Counters::default(),
            elapsed: Duration::ZERO,
        }
    }
}

pub(super) struct MoveFindings {
    pub played: Code,
    pub value: Range,
    /// Whether the value rests on the heuristic even if the root's does not.
    pub is_guessed: bool,
    pub mean: Option<Score>,
    pub visits: Option<u64>,
    pub line: Vec<Code>,
}

impl MoveFindings {
    pub fn new(played: Code, value: Range) -> Self {
        Self { played, value, is_guessed: false, mean: None, visits: None, line: Vec::new() }
    }
}

/// Turns search values into reported ones.
struct Reading {
    scale: Scale,
    lead: Score,
    /// Whether values are reported as the game's own scores.
    is_exact: bool,
    /// The plies by which deepening stopped short of the depth asked for. Where a win's value counts the depth left,
    /// they are added to it.
    unsearched: Score,
}

impl Reading {
    fn is_decisive(&self, value: Score) -> bool {
        self.scale != Scale::Margin && value.abs() >= WIN
    }

    /// The bounds on the game's score that `range` proves. A bound at a win or a loss is proven even where the
    /// heuristic was used: any win past the horizon comes later, and so scores nearer to 0.
    fn scores(&self, range: Range, is_certain: bool) -> Range {
        let end = |end: Score, unknown: Score| match self.scale {
            _ if finite(end).is_none() || !(is_certain || self.is_decisive(end)) => unknown,
            Scale::Margin => end + self.lead,
            Scale::Earliness => end - end.signum() * WIN,
            Scale::Distance { .. } => end.signum(),
        };
        match (self.scale, end(range.lower, -INFINITY), end(range.upper, INFINITY)) {
            (Scale::Distance { .. }, 1, _) => Range::exactly(1),
            (Scale::Distance { .. }, _, -1) => Range::exactly(-1),
            (Scale::Distance { .. }, lower, upper) => {
                Range { lower: if lower < 0 { -INFINITY } else { 0 }, upper: if upper > 0 { INFINITY } else { 0 } }
            }
            (_, lower, upper) => Range { lower, upper },
        }
    }

    fn outcome(&self, range: Range, is_certain: bool) -> Option<Outcome> {
        match self.scores(range, is_certain) {
            Range { lower: 1.., .. } => Some(Outcome::Win),
            Range { upper: ..0, .. } => Some(Outcome::Loss),
            Range { lower: 0, upper: 0 } => Some(Outcome::Draw),
            _ => None,
        }
    }

    fn range(&self, range: Range, is_certain: bool) -> Range {
        if self.is_exact {
            return self.scores(range, is_certain);
        }
        range.map(|end| match self.scale {
            Scale::Distance { .. } if self.is_decisive(end) => end + end.signum() * self.unsearched,
            _ => end + self.lead,
        })
    }

    /// One number for a range, and how to read it: the exact value, the playouts' mean unless the winner is known, or
    /// else the more informative bound.
    fn value(&self, range: Range, is_certain: bool, mean: Option<Score>) -> (Option<Score>, Bound) {
        let (outcome, range) = (self.outcome(range, is_certain), self.range(range, is_certain));
        match (finite(range.lower), finite(range.upper), mean) {
            (lower, ..) if range.is_exact() => (lower, Bound::Exact),
            (.., Some(mean)) if outcome.is_none() && !self.is_exact => (Some(mean + self.lead), Bound::Estimate),
            (Some(lower), upper, _) if upper.is_none() || outcome == Some(Outcome::Win) => (Some(lower), Bound::Lower),
            (_, Some(upper), _) => (Some(upper), Bound::Upper),
            _ => (None, Bound::Unknown),
        }
    }
}

impl Findings {
    pub fn report<G: GameNotation>(self, game: &G, position: &Position, plan: &SearchPlan) -> Report {
        let is_finished = matches!(self.ending, Ending::Found | Ending::Exhausted);
        let unsearched = plan.depth.zip(self.depth).filter(|_| is_finished).map_or(0, |(asked, done)| asked - done);
        let is_exact = plan.depth.is_none() && is_finished;
        let reading = Reading { scale: G::SCALE, lead: plan.lead, is_exact, unsearched: unsearched.into() };
        let named = |line: &[Code]| line.iter().map(|&played| Move::new(game, played)).collect::<Vec<_>>();

        // No move is worth more than the position.
        let ceiling = Range { lower: -INFINITY, upper: self.value.upper };
        let root_move = |played: Move| {
            let unsearched = MoveFindings::new(played.code(), Range::UNKNOWN);
            let found = self.moves.iter().find(|found| found.played == played.code()).unwrap_or(&unsearched);
            let is_certain = self.is_certain && !found.is_guessed;
            let is_unproven = is_exact && !is_certain && !reading.is_decisive(found.value.upper);
            let (range, is_certain) = match is_unproven {
                true => (ceiling, self.is_certain),
                false => (found.value.and(ceiling), is_certain),
            };
            let (value, bound) = reading.value(range, is_certain, found.mean);
            let outcome = reading.outcome(range, is_certain);
            RootMove { played, value, bound, outcome, visits: found.visits, line: named(&found.line) }
        };
        let moves: Vec<_> = position.legal_moves().into_iter().map(root_move).collect();

        let likeliest = || MoveList::likeliest_first(game, position.inner(game)).next();
        let best = self.best.or_else(likeliest).filter(|_| !moves.is_empty());
        let (value, bound) = reading.value(self.value, self.is_certain, self.mean);
        Report {
            position: position.clone(),
            algorithm: plan.algorithm,
            heuristic: plan.algorithm.is_minimax_family().then(|| plan.heuristic.name()),
            depth: self.depth,
            best: best.map(|best| Move::new(game, best)),
            value,
            bound,
            is_score: is_exact,
            outcome: reading.outcome(self.value, self.is_certain),
            ending: self.ending,
            line: if self.line.is_empty() { named(best.as_slice()) } else { named(&self.line) },
            moves,
            iterations: self.iterations,
            counters: self.counters,
            elapsed: self.elapsed,
            tree: None,
        }
    }
}

impl Ending {
    /// The ending of a search that has proven this score.
    pub(super) fn of_proof<G: GameNotation>(score: Score) -> Self {
        if G::SCALE == Scale::Margin || score == 0 { Self::Exhausted } else { Self::Found }
    }
}
