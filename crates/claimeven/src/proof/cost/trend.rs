//! Fits a straight line to the samples' last results, and gives its extrapolation an interval.

/// The nodes for each sample in the first round, and the factor from one round to the next.
const FIRST_BUDGET: f64 = 1000.0;
const GROWTH: f64 = 1.5;
/// The first rounds, whose budgets go on the looks for quick wins and gain next to nothing.
const IDLE_ROUNDS: usize = 5;
/// The line is fitted to this many of the last rounds, leaving out the idle ones.
const FITTED_ROUNDS: usize = 10;
/// Later rounds gain less than the line predicts. So the rounds still to go are increased by `SLOWING` for each of
/// them, and by `MOST_SLOWING` at most.
const SLOWING: f64 = 0.01;
const MOST_SLOWING: f64 = 0.25;
/// The standard error of the rounds to go has two parts besides the samples' scatter: `BASE_ERROR` rounds, and
/// `EXTRAPOLATION_ERROR` times the rounds that are extrapolated.
const BASE_ERROR: f64 = 0.8;
const EXTRAPOLATION_ERROR: f64 = 0.12;
/// The base error grows by this for each round that the fit is short of [`FITTED_ROUNDS`].
const ERROR_PER_MISSING_ROUND: f64 = 0.7;
/// The least standard error of one sample, in rounds. A single sample shows no scatter of its own.
const LEAST_SCATTER: f64 = 2.0;
/// For a single series of totals, the line is fitted to this many of the last.
const FITTED_TOTALS: usize = 10;
/// The standard error of the logarithm of such a total.
const TOTAL_SCATTER: f64 = 0.7;
/// Nine values in ten lie within this many standard deviations of the mean.
const NINETY_PERCENT: f64 = 1.645;

/// An estimate, and the interval in which the truth is expected nine times in ten.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    pub(super) fn exactly(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    pub(super) fn between(low: f64, high: f64) -> Self {
        Self { value: (low * high).sqrt(), low, high }
    }

    pub(super) fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }
}

/// The nodes that each sample has had by the end of a round.
pub(super) fn budget(round: f64) -> f64 {
    FIRST_BUDGET * GROWTH.powf(round)
}

/// The budget at which the samples would reach the position. Each of `rounds` has the moves that each sample still had
/// to go.
pub(super) fn extrapolate(rounds: &[Vec<u32>]) -> Option<Estimate> {
    let first = rounds.len().checked_sub(FITTED_ROUNDS)?.max(IDLE_ROUNDS);
    let middle = (rounds.len() - first - 1) as f64 / 2.0;
    // By least squares: each sample's steps in the middle of those rounds, and its gain in a round.
    let line = |sample: usize| {
        let points = || rounds[first..].iter().zip(0..).map(|(it, x)| (f64::from(x) - middle, f64::from(it[sample])));
        (mean(points().map(|(_, y)| y)), -mean(points().map(|(x, y)| x * y)) / mean(points().map(|(x, _)| x * x)))
    };
    let lines: Vec<_> = (0..rounds[first].len()).map(line).collect();
    let gain = Some(mean(lines.iter().map(|line| line.1))).filter(|&gain| gain > 1e-9)?;
    let to_go = mean(lines.iter().map(|line| line.0)) / gain;
    let scatter = mean(lines.iter().map(|&(steps, own)| ((steps - to_go * own) / gain).powi(2)));
    let scatter = scatter.max(LEAST_SCATTER.powi(2)) / lines.len() as f64;
    let left = (to_go - middle) * (1.0 + (SLOWING * (to_go - middle)).min(MOST_SLOWING));
    let roughness = BASE_ERROR + ERROR_PER_MISSING_ROUND * (first + FITTED_ROUNDS - rounds.len()) as f64;
    let spread = NINETY_PERCENT * (scatter + roughness.powi(2) + (EXTRAPOLATION_ERROR * left).powi(2)).sqrt();
    let estimate = Estimate { value: left, low: left - spread, high: left + spread };
    Some(estimate.map(|left| budget((rounds.len() - 1) as f64 + left))).filter(|it| it.high.is_finite())
}

/// What a series of growing `totals` would come to in so many more `steps`.
pub(super) fn grow(totals: &[u64], steps: usize) -> Option<Estimate> {
    let logarithms = || totals.iter().rev().take(FITTED_TOTALS).map(|&total| (total.max(1) as f64).ln());
    let (value, growth) = if steps == 0 {
        (logarithms().next()?, 0.0)
    } else if totals.len() >= FITTED_TOTALS {
        let middle = (FITTED_TOTALS - 1) as f64 / 2.0;
        let points = || logarithms().zip(0..).map(|(y, back)| (middle - f64::from(back), y));
        let slope = mean(points().map(|(x, y)| x * y)) / mean(points().map(|(x, _)| x * x));
        (mean(logarithms()) + slope * (middle + steps as f64), slope * steps as f64)
    } else {
        return None;
    };
    let spread = NINETY_PERCENT * TOTAL_SCATTER.hypot(EXTRAPOLATION_ERROR * growth);
    Some(Estimate { value, low: value - spread, high: value + spread }.map(f64::exp)).filter(|it| it.high.is_finite())
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_gain_is_drawn_out_a_little_past_its_end() {
        let rounds: Vec<_> = (0..12).map(|round| vec![58 - 2 * round, 62 - 2 * round]).collect();
        let estimate = extrapolate(&rounds).unwrap();
        assert!(budget(30.0) < estimate.value && estimate.value < budget(35.0), "{estimate:?}");
        assert!(estimate.low < budget(30.0), "{estimate:?}");
        assert_eq!((extrapolate(&rounds[..9]), extrapolate(&vec![vec![5]; 12])), (None, None));
    }

    #[test]
    fn totals_that_double_go_on_doubling() {
        let totals: Vec<u64> = (0..12).map(|step| 1 << step).collect();
        for (steps, expected) in [(0, 2048.0), (3, 16384.0)] {
            let estimate = grow(&totals, steps).unwrap();
            assert!((estimate.value / expected - 1.0).abs() < 1e-9 && estimate.low < expected, "{estimate:?}");
        }
        assert_eq!(grow(&totals[..9], 1), None);
    }
}
