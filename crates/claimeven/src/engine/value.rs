//! What is proven about a position.

use claimeven_core::{Bounds, Outcome};
use serde::{Serialize, Serializer};

use super::chances::{Chances, Prospects};
use crate::solver::network::Odds;

/// A balance of chances beyond this, in thousandths, is too near to certainty to tell two moves apart.
const NEARLY_SURE: i32 = 990;

/// The first of a position's moves that is proven to be at least as good as every other, given their bounds.
pub(crate) fn proven_best(moves: impl Iterator<Item = Bounds> + Clone) -> Option<usize> {
    let floor = moves.clone().map(|bounds| bounds.lower).max()?;
    let mut may_be_better = moves.clone().enumerate().filter(|(_, bounds)| bounds.upper > floor);
    match (may_be_better.next(), may_be_better.next()) {
        (None, _) => moves.into_iter().position(|bounds| bounds.lower == floor),
        (Some((index, only)), None) if only.lower == floor => Some(index),
        _ => None,
    }
}

/// What a search found, for the side that moves. A part that is not proven is `None`, and only
/// [`Self::chances`], [`Self::leaning`] and [`Self::estimate`] are guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "ValueJson"))]
pub struct Value {
    /// On the game's own scale, or signs alone for a weak question.
    pub(crate) raw: Bounds,
    pub(crate) has_score: bool,
    /// Whether the score counts the points by which the game is won, as an exact one in Kalah does.
    pub(crate) has_margin: bool,
    pub(crate) plies: Option<u32>,
    pub(crate) within: Option<u32>,
    /// A heuristic search's score in thousandths, on the scale of `raw`, and the chances that go with it. That search
    /// knows nothing of the proofs, so its score may lie outside the bounds.
    pub(crate) guess: Option<(i32, Prospects)>,
}

impl Value {
    /// Whether the search finished. If a limit stopped it, [`Self::bounds`] and maybe [`Self::outcome`] still hold.
    pub fn is_proven(&self) -> bool {
        self.raw.exact().is_some()
    }

    /// Win, draw or loss.
    pub fn outcome(&self) -> Option<Outcome> {
        self.raw.outcome()
    }

    /// The score, in a game that [has one](crate::Rules::has_scores). In Kalah it is the final margin, stores included.
    /// In Connect Four a draw is 0, a win is `(cells + 1 - n) / 2` with `n` discs on the board before the winning move,
    /// and a loss is the negative of the opponent's win.
    pub fn score(&self) -> Option<i32> {
        self.raw.exact().filter(|_| self.has_score)
    }

    /// The range that the score lies in. In a game without scores, a loss is -1, a draw 0 and a win 1.
    pub fn bounds(&self) -> Bounds {
        if self.has_score { self.raw } else { self.raw.signs() }
    }

    /// The number of moves by both sides to the end of a won or lost game, the winner hurrying and the loser delaying.
    /// Kalah and Nim have none.
    pub fn plies(&self) -> Option<u32> {
        self.plies
    }

    /// In PopOut, where [`Self::plies`] is not proven: a number of plies within which the winner is proven to win.
    pub fn within(&self) -> Option<u32> {
        self.within
    }

    /// A guess at a value that is not proven, within [`Self::bounds`]. It is the [balance](Chances::balance) of the
    /// chances, unless a score can be guessed: the margin in Kalah, or how soon a game ends whose end is in sight.
    pub fn estimate(&self) -> Option<f64> {
        let ((_, prospects), thousandths) = (self.guess?, self.merit());
        let is_score = self.has_margin || self.outcome().is_some() || thousandths.abs() >= 1000;
        let estimate = if is_score { f64::from(thousandths) / 1000.0 } else { prospects.chances().balance() };
        let Bounds { lower, upper } = self.bounds();
        Some(estimate.clamp(lower.into(), upper.into()))
    }

    /// How likely each outcome is, if the value is not proven.
    pub fn chances(&self) -> Option<Chances> {
        self.guess.map(|(_, prospects)| prospects.chances())
    }

    /// Which way the [chances](Self::chances) [lean](Chances::leaning), if the outcome is not proven.
    pub fn leaning(&self) -> Option<Outcome> {
        self.chances().filter(|_| self.outcome().is_none()).map(|chances| chances.leaning())
    }

    /// [`Self::chances`], in which a proven outcome is certain.
    pub(crate) fn outlook(&self) -> Chances {
        self.prospects().chances()
    }

    /// With a guess, unless the value is proven.
    pub(crate) fn with_guess(self, thousandths: i32, prospects: Prospects) -> Self {
        Self { guess: (!self.is_proven()).then(|| (thousandths, prospects.within(self.raw))), ..self }
    }

    /// With the guess of `other`, which values the same position or move by another search.
    pub(crate) fn guessed_like(self, other: Self) -> Self {
        self.with_guess(other.merit(), other.prospects())
    }

    /// For the other side.
    pub(crate) fn reversed(self) -> Self {
        let guess = self.guess.map(|(thousandths, prospects)| (-thousandths, prospects.reversed()));
        Self { raw: self.raw.negated(), guess, ..self }
    }

    /// With the guess that a position gets from all its `moves`, of which `best` is one.
    pub(crate) fn guessed_from(self, best: Self, moves: impl Iterator<Item = Self>) -> Self {
        self.with_guess(best.merit(), Prospects::best_of(moves.map(|value| value.prospects()), self.raw))
    }

    fn prospects(&self) -> Prospects {
        self.guess.map_or_else(|| Prospects::new(Odds::default(), self.raw), |(_, prospects)| prospects)
    }

    /// Ranks the moves of one analysis: by their chances, and where those are equal or nearly sure by [`Self::merit`]
    /// and then by [`Self::impression`].
    pub(crate) fn rank(&self) -> (i32, i32, i32) {
        let balance = (1000.0 * self.outlook().balance()).round() as i32;
        (balance.clamp(-NEARLY_SURE, NEARLY_SURE), self.merit(), self.impression())
    }

    /// The proven score, distance included, or else the heuristic search's within the bounds, in thousandths.
    pub(crate) fn merit(&self) -> i32 {
        self.impression().clamp(1000 * self.raw.lower, 1000 * self.raw.upper)
    }

    /// [`Self::merit`] without regard to the bounds. Where a book proves that every move loses, all have the same
    /// merit, and only this tells the stubborn defences from the poor ones.
    pub(crate) fn impression(&self) -> i32 {
        self.guess.map_or(1000 * self.raw.lower, |(thousandths, _)| thousandths)
    }
}

/// An outcome as JSON has it.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum OutcomeOrUnknown {
    Loss,
    Draw,
    Win,
    Unknown,
}

impl From<Option<Outcome>> for OutcomeOrUnknown {
    fn from(outcome: Option<Outcome>) -> Self {
        match outcome {
            Some(Outcome::Loss) => Self::Loss,
            Some(Outcome::Draw) => Self::Draw,
            Some(Outcome::Win) => Self::Win,
            None => Self::Unknown,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct ValueJson {
    /// False if a limit stopped the search.
    proven: bool,
    outcome: OutcomeOrUnknown,
    /// In Connect Four and Kalah.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    /// The moves of both sides to the end of a won or lost game.
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u32>,
    /// In PopOut: a number of plies within which the winner is proven to win.
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    /// What is proven, if the value is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<Bounds>,
    /// A guess within the bounds: in Kalah the margin, and elsewhere mostly the chance of a win less that of a loss.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<f64>,
    /// A guess at how likely each outcome is.
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<Chances>,
    /// Which way the chances lean, if the outcome is unknown. `draw` means that the sides stand about equal.
    #[serde(skip_serializing_if = "Option::is_none")]
    leaning: Option<Outcome>,
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (proven, outcome) = (self.is_proven(), self.outcome().into());
        let (bounds, estimate) = (Some(self.bounds()).filter(|_| !proven), self.estimate());
        ValueJson {
            proven,
            outcome,
            score: self.score(),
            plies: self.plies(),
            within: self.within(),
            bounds,
            estimate,
            chances: self.chances(),
            leaning: self.leaning(),
        }
        .serialize(serializer)
    }
}
