//! One report over many games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use claimeven_core::{Move, Outcome, Position, Status};
use serde::Serialize;

use super::facts::{Motif, Sentence};
use super::scorecard::{Mistake, Scorecard};
use crate::players::Phase;
use crate::short_list;

/// The most periods in the trend.
const MOST_PERIODS: usize = 8;
/// The fewest games in a period.
const PERIOD_GAMES: usize = 3;
/// The earlier games and the later ones differ clearly if their rates lie this many standard errors apart. Chance does
/// that one time in twenty.
const CLEAR_DIFFERENCE: f64 = 1.96;

/// The moves in positions that were won or drawn, and how many of them kept that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Kept {
    /// The moves that had a result to keep.
    pub moves: u64,
    /// Those that kept it.
    pub kept: u64,
}

impl Kept {
    /// The share that kept the result, if there were any moves.
    pub fn rate(self) -> Option<f64> {
        (self.moves > 0).then(|| self.kept as f64 / self.moves as f64)
    }

    pub(super) fn count(&mut self, is_kept: bool) {
        self.moves += 1;
        self.kept += u64::from(is_kept);
    }

    fn sum(parts: impl IntoIterator<Item = Self>) -> Self {
        parts
            .into_iter()
            .fold(Self::default(), |all, part| Self { moves: all.moves + part.moves, kept: all.kept + part.kept })
    }

    fn in_games(cards: &[Scorecard]) -> Self {
        Self::sum(cards.iter().flat_map(|card| card.phases))
    }
}

/// The moves of one third of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stage {
    /// Which third.
    pub phase: Phase,
    /// Its moves.
    #[serde(flatten)]
    pub kept: Kept,
}

/// The moves of some games in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Period {
    /// The numbers of its first game and its last, from 1.
    pub games: [usize; 2],
    /// Its moves.
    #[serde(flatten)]
    pub kept: Kept,
}

/// How the later half of the games compares with the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Clearly more of its moves keep the result.
    Improving,
    /// The difference may well be chance.
    Unclear,
    /// Clearly fewer do.
    Declining,
}

/// A position that went wrong more than once, as it stood or mirrored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Habit {
    /// The latest mistake in it.
    #[serde(flatten)]
    pub latest: Mistake,
    /// How often it went wrong.
    pub times: usize,
    /// How often it arose.
    pub reached: usize,
    /// Each wrong move that was tried, as it would be in the latest position. The commonest comes first.
    pub tried: Vec<Move>,
}

/// The mistakes that have one idea in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Weakness {
    /// The idea.
    pub kind: Motif,
    /// What to call it.
    pub title: Sentence,
    /// How often the opponent was allowed such a win.
    pub allowed: usize,
    /// How often such a win was missed for a draw.
    pub missed: usize,
}

/// What many games say about a player. It serialises as the JSON of `claimeven review --summary`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Summary {
    /// The number of games.
    pub games: usize,
    /// How many the player won, of the finished games in which his side is known.
    pub won: usize,
    /// How many of those were drawn.
    pub drawn: usize,
    /// How many he lost.
    pub lost: usize,
    /// All his moves.
    #[serde(flatten)]
    pub kept: Kept,
    /// The moves that are left out, because the limits kept their outcome from being proven.
    pub unproven: u64,
    /// His moves in the opening, the middle and the end.
    pub stages: Vec<Stage>,
    /// His moves over time, taking the games to be in the order of their play. It is empty with fewer than six games.
    pub trend: Vec<Period>,
    /// Whether he is getting better. There is none without a trend.
    pub direction: Option<Direction>,
    /// The positions that went wrong most often come first.
    pub repeated: Vec<Habit>,
    /// The commonest comes first.
    pub themes: Vec<Weakness>,
    /// Every mistake, in the order of the games.
    pub mistakes: Vec<Mistake>,
}

impl Summary {
    /// One mistake for each position, of those that are wanted. The repeated ones come first, and with `only_repeated`
    /// there are no others.
    pub fn to_practise(&self, only_repeated: bool, is_wanted: impl Fn(&Mistake) -> bool) -> Vec<&Mistake> {
        let (repeated, mut seen) = (self.repeated.iter().map(|habit| &habit.latest), HashSet::new());
        repeated
            .chain(self.mistakes.iter().filter(|_| !only_repeated))
            .filter(|mistake| is_wanted(mistake))
            .filter(|mistake| seen.insert((mistake.position.rules().to_string(), mistake.position.key())))
            .collect()
    }

    /// Sums up games, of which the earliest comes first.
    pub fn of(cards: &[Scorecard]) -> Self {
        let ended_in = |outcome: Outcome| cards.iter().filter(|card| result(card) == Some(outcome)).count();
        let stage =
            |phase: Phase| Stage { phase, kept: Kept::sum(cards.iter().map(|card| card.phases[phase as usize])) };
        let mistakes: Vec<_> = cards.iter().flat_map(|card| card.mistakes.clone()).collect();
        let trend = periods(cards);
        Self {
            games: cards.len(),
            won: ended_in(Outcome::Win),
            drawn: ended_in(Outcome::Draw),
            lost: ended_in(Outcome::Loss),
            kept: Kept::in_games(cards),
            unproven: cards.iter().map(|card| card.unproven).sum(),
            stages: Phase::ALL.map(stage).into(),
            direction: (!trend.is_empty()).then(|| direction(cards)),
            trend,
            repeated: habits(cards, &mistakes),
            themes: weaknesses(&mistakes),
            mistakes,
        }
    }
}

fn result(card: &Scorecard) -> Option<Outcome> {
    let (side, Status::Over(winner)) = (card.side?, card.game.status()) else { return None };
    Some(winner.map_or(Outcome::Draw, |winner| if winner == side { Outcome::Win } else { Outcome::Loss }))
}

fn periods(cards: &[Scorecard]) -> Vec<Period> {
    let count = (cards.len() / PERIOD_GAMES).min(MOST_PERIODS);
    let period = |index: usize| {
        let [start, end] = [index, index + 1].map(|index| index * cards.len() / count);
        Period { games: [start + 1, end], kept: Kept::in_games(&cards[start..end]) }
    };
    if count < 2 { Vec::new() } else { (0..count).map(period).collect() }
}

/// Compares the two halves by Welch's test. The moves of one game are correlated, so each game counts as one
/// observation.
fn direction(cards: &[Scorecard]) -> Direction {
    let (earlier, later) = cards.split_at(cards.len() / 2);
    let (Some((before, one_variance)), Some((after, other_variance))) = (estimate(earlier), estimate(later)) else {
        return Direction::Unclear;
    };
    // With few games the variance is uncertain too. This is close to the quantile of Student's distribution.
    let freedom = (cards.len() - 2) as f64;
    let clear = (CLEAR_DIFFERENCE + 2.4 / freedom + 3.5 / (freedom * freedom)) * (one_variance + other_variance).sqrt();
    match after - before {
        gain if gain > clear => Direction::Improving,
        gain if gain < -clear => Direction::Declining,
        _ => Direction::Unclear,
    }
}

/// The share of the moves in some games that kept the result, and the variance of that share.
fn estimate(cards: &[Scorecard]) -> Option<(f64, f64)> {
    let (all, games) = (Kept::in_games(cards), cards.len() as f64);
    let rate = all.rate()?;
    let surplus = |kept: Kept| kept.kept as f64 - rate * kept.moves as f64;
    let squares: f64 = cards.iter().map(|card| surplus(Kept::sum(card.phases)).powi(2)).sum();
    Some((rate, squares * games / (games - 1.0) / (all.moves as f64).powi(2)))
}

fn habits(cards: &[Scorecard], mistakes: &[Mistake]) -> Vec<Habit> {
    let name = |position: &Position| (position.rules().to_string(), position.key());
    let mut groups: BTreeMap<_, Vec<&Mistake>> = BTreeMap::new();
    for mistake in mistakes {
        groups.entry(name(&mistake.position)).or_default().push(mistake);
    }
    groups.retain(|_, group| group.len() > 1);

    let mut reached: HashMap<_, usize> = HashMap::new();
    for card in cards {
        let positions = (0..card.game.history().len()).map(|moves| card.game.truncated(moves));
        for position in positions.filter(|it| card.side.is_none_or(|side| it.status() == Status::Ongoing(side))) {
            if groups.contains_key(&name(&position)) {
                *reached.entry(name(&position)).or_default() += 1;
            }
        }
    }

    let habit = |(name, group): (_, Vec<&Mistake>)| {
        let latest = (*group.last()?).clone();
        let in_latest =
            |mistake: &&Mistake| mistake.position.same_moves(mistake.played, &latest.position).first().copied();
        let same_moves: Vec<_> = group.iter().filter_map(in_latest).collect();
        let mut tried: Vec<_> =
            latest.position.legal_moves().into_iter().filter(|it| same_moves.contains(it)).collect();
        short_list::sort_by_key(&mut tried, |played| Reverse(same_moves.iter().filter(|&it| it == played).count()));
        Some(Habit { latest, times: group.len(), reached: *reached.get(&name)?, tried })
    };
    let mut habits: Vec<_> = groups.into_iter().filter_map(habit).collect();
    habits.sort_by_key(|habit| (Reverse(habit.times), habit.latest.position.history().len()));
    habits
}

fn weaknesses(mistakes: &[Mistake]) -> Vec<Weakness> {
    let mut themes = BTreeMap::new();
    for mistake in mistakes {
        let Some(kind) = mistake.kind else { continue };
        let theme = themes.entry(kind).or_insert_with(|| Weakness { kind, title: kind.title(), allowed: 0, missed: 0 });
        *if mistake.left == Outcome::Loss { &mut theme.allowed } else { &mut theme.missed } += 1;
    }
    let mut themes: Vec<_> = themes.into_values().collect();
    short_list::sort_by_key(&mut themes, |theme| Reverse(theme.allowed + theme.missed));
    themes
}
