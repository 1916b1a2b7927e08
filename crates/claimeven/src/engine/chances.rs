//! How likely each outcome is, where none is proven.

use std::fmt;

use claimeven_core::{Bounds, Outcome};
use serde::Serialize;

use crate::solver::network::Odds;

/// A side stands better if its chance to win exceeds the other's by this much, as 60% does 40%.
const CLEAR_LEAD: f64 = 0.2;

/// The chances that perfect play ends in each outcome for the side that moves. They add up to 1, and are 0 only for an
/// outcome that is ruled out by proof.
///
/// ```
/// use claimeven::{Engine, Limits, Options, Precision};
///
/// let engine = Engine::new(&"connect4:9x7".parse()?, Options::default())?;
/// let value = engine.solve(&engine.rules().start(), Precision::Exact, &Limits::none().nodes(20_000))?.value;
/// let chances = value.chances().expect("it is not proven");
/// assert!((chances.win + chances.draw + chances.loss - 1.0).abs() < 1e-9);
/// # Ok::<(), claimeven::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Chances {
    /// The chance that the position is won.
    pub win: f64,
    /// The chance that it is drawn.
    pub draw: f64,
    /// The chance that it is lost.
    pub loss: f64,
}

impl Chances {
    /// The chances of a win, a draw and a loss in whole percent. They add up to 100, and none is 0 unless it is ruled out.
    pub fn percentages(&self) -> [u32; 3] {
        shares([self.win, self.draw, self.loss], 100)
    }

    /// The chance of a win less that of a loss, from -1 to 1.
    pub fn balance(&self) -> f64 {
        ((self.win - self.loss) * 1000.0).round() / 1000.0
    }

    /// Which way they lean: to a win or a loss if that is likelier than the other by 20 points or more, and otherwise
    /// to a draw, which here means that the two sides stand about equal.
    pub fn leaning(&self) -> Outcome {
        match self.balance() {
            CLEAR_LEAD.. => Outcome::Win,
            balance if balance <= -CLEAR_LEAD => Outcome::Loss,
            _ => Outcome::Draw,
        }
    }
}

/// As in `win 60%, draw 10%, loss 30%`.
impl fmt::Display for Chances {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [win, draw, loss] = self.percentages();
        write!(out, "win {win}%, draw {draw}%, loss {loss}%")
    }
}

/// The chances of a win, a draw and a loss in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prospects([u32; 3]);

impl Prospects {
    /// What `odds` come to, given that the score is within `bounds`.
    pub fn new(odds: Odds, bounds: Bounds) -> Self {
        let [win, loss] = odds.win_and_loss().map(f64::from);
        Self::given([win, 1.0 - win - loss, loss], bounds)
    }

    /// The same, now that the score is known to be within `bounds`.
    pub fn within(self, bounds: Bounds) -> Self {
        Self::given(self.0.map(f64::from), bounds)
    }

    /// For the other side.
    pub fn reversed(self) -> Self {
        let [win, draw, loss] = self.0;
        Self([loss, draw, win])
    }

    /// The chances of a position whose `moves` have these. Its chance of a win is the highest of theirs, and its chance
    /// of a loss the lowest.
    pub fn best_of(moves: impl Iterator<Item = Self>, bounds: Bounds) -> Self {
        let [win, loss] = moves.fold([0, 1000], |[win, loss], Self(one)| [one[0].max(win), one[2].min(loss)]);
        Self::given([win, 1000 - win - loss, loss].map(f64::from), bounds)
    }

    fn given(weights: [f64; 3], Bounds { lower, upper }: Bounds) -> Self {
        let is_possible = [upper > 0, lower <= 0 && upper >= 0, lower < 0];
        Self(shares(std::array::from_fn(|index| f64::from(is_possible[index]) * weights[index].max(1e-9)), 1000))
    }

    pub fn chances(self) -> Chances {
        let [win, draw, loss] = self.0.map(|thousandths| f64::from(thousandths) / 1000.0);
        Chances { win, draw, loss }
    }
}

/// Splits `whole` in proportion to `weights`. Only a weight of 0 gets nothing.
fn shares(weights: [f64; 3], whole: u32) -> [u32; 3] {
    let total: f64 = weights.iter().sum();
    let mut shares = weights.map(|it| ((it / total * f64::from(whole)).round() as u32).max(u32::from(it > 0.0)));
    let largest = (0..3).max_by_key(|&index| shares[index]).unwrap_or(0);
    shares[largest] = shares[largest] + whole - shares.iter().sum::<u32>();
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPEN: Bounds = Bounds { lower: -5, upper: 5 };

    #[test]
    fn only_a_proof_rules_an_outcome_out() {
        let sure = Odds { advantage: 30.0, draw_margin: 0.0 };
        assert_eq!(Prospects::new(sure, OPEN), Prospects([998, 1, 1]));
        assert_eq!(Prospects::new(sure, OPEN).chances().percentages(), [98, 1, 1]);
        assert_eq!(Prospects::new(sure, Bounds { lower: -5, upper: -2 }), Prospects([0, 0, 1000]));
        assert_eq!(Prospects([600, 100, 300]).within(Bounds { lower: -5, upper: 0 }), Prospects([0, 250, 750]));
    }

    #[test]
    fn a_position_is_as_good_as_its_best_moves() {
        let moves = [Prospects([0, 1000, 0]), Prospects([300, 100, 600])];
        assert_eq!(Prospects::best_of(moves.into_iter(), Bounds { lower: 0, upper: 5 }), Prospects([300, 700, 0]));
    }
}
