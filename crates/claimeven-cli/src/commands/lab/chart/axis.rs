//! Axes, and where their ticks go.

use std::ops::Range;

use indicatif::HumanCount;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

/// The most steps between ticks.
const STEPS: f64 = 9.0;

#[derive(Clone)]
enum Kind {
    /// From 0.
    Linear,
    Percent,
    /// Just around the data, with ticks on whole numbers.
    Whole,
    Log,
    Named(Vec<(f64, String)>),
}

#[derive(Clone)]
pub struct Axis {
    pub label: String,
    kind: Kind,
}

impl Axis {
    fn new(label: &str, kind: Kind) -> Self {
        Self { label: label.to_owned(), kind }
    }

    pub fn linear(label: &str) -> Self {
        Self::new(label, Kind::Linear)
    }

    pub fn percent(label: &str) -> Self {
        Self::new(label, Kind::Percent)
    }

    pub fn whole(label: &str) -> Self {
        Self::new(label, Kind::Whole)
    }

    pub fn log(label: &str) -> Self {
        Self::new(label, Kind::Log)
    }

    pub fn named(label: &str, names: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self::new(label, Kind::Named(names.into_iter().collect()))
    }

    /// The axis laid over these values.
    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> Fitted {
        let is_log = matches!(self.kind, Kind::Log);
        let (least, most) = values
            .filter(|&value| !is_log || value > 0.0)
            .fold(None, |ends: Option<(f64, f64)>, value| {
                Some(ends.map_or((value, value), |ends| (ends.0.min(value), ends.1.max(value))))
            })
            .unwrap_or((1.0, 1.0));
        let ticks = match &self.kind {
            Kind::Linear => even(0.0, most.max(1.0)),
            Kind::Percent => even(least.min(90.0) - 1e-9, 100.0).into_iter().filter(|&tick| tick >= 0.0).collect(),
            Kind::Whole => even(least, most).into_iter().filter(|tick| (least..=most).contains(tick)).collect(),
            Kind::Log => logarithmic(least, most),
            Kind::Named(names) => names.iter().map(|&(value, _)| value).collect(),
        };
        let range = match self.kind {
            Kind::Whole | Kind::Named(_) => least - 0.4..most + 0.4,
            _ => ticks[0]..ticks[ticks.len() - 1],
        };
        Fitted { kind: self.kind.clone(), range, ticks }
    }
}

/// 1, 2, 5, 10, 20 and so on, from ten to the `power`.
fn round_numbers(power: i32) -> impl Iterator<Item = f64> + Clone {
    (power..300).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)))
}

/// Evenly spaced round whole numbers that take in `least` and `most`.
fn even(least: f64, most: f64) -> Vec<f64> {
    let step = round_numbers(0).find(|step| (most - least) / step <= STEPS).unwrap_or(1.0);
    ((least / step).floor() as i64..=(most / step).ceil() as i64).map(|index| index as f64 * step).collect()
}

/// Powers of ten that take in `least` and `most`, with their doubles and halves if there are few.
fn logarithmic(least: f64, most: f64) -> Vec<f64> {
    let candidates = round_numbers(least.log10().floor() as i32 - 1).step_by(if most / least > 300.0 { 3 } else { 1 });
    let first = candidates.clone().take_while(|&tick| tick <= least).count().saturating_sub(1);
    let last = candidates.clone().position(|tick| tick >= most).unwrap_or(0).max(first + 1);
    candidates.take(last + 1).skip(first).collect()
}

#[derive(Clone)]
pub(super) struct Fitted {
    kind: Kind,
    range: Range<f64>,
    ticks: Vec<f64>,
}

impl Fitted {
    pub fn name(&self, tick: f64) -> String {
        match (&self.kind, tick) {
            (Kind::Named(names), _) => {
                names.iter().find(|name| name.0 == tick).map_or(String::new(), |name| name.1.clone())
            }
            (_, 1e6..) => format!("{} M", tick / 1e6),
            (_, 1.0..) => HumanCount(tick.round() as u64).to_string(),
            _ => (tick as f32).to_string(),
        }
    }
}

impl Ranged for Fitted {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let scaled = |value: f64| if matches!(self.kind, Kind::Log) { value.ln() } else { value };
        let (start, end) = (scaled(self.range.start), scaled(self.range.end));
        first + (((scaled(*value) - start) / (end - start)).clamp(0.0, 1.0) * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}
