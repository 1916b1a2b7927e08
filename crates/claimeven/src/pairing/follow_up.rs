//! Finds the witness of a follow-up: the columns that the defender shifts, and the answers that stop each open line.
//!
//! The defender has just moved. He pairs the empty cells of each column from the top down, or in a *shifted* column
//! from a threat of his. He answers the lower cell of a pair with the upper one, and so *claims* the upper one. An
//! upper cell that is playable has no partner, and is *loose*. The number of loose cells must be even, so that he can
//! answer one with another. Each line that this leaves to the attacker needs an [`Answer`] of its own.

use claimeven_core::bits::Bits;

use super::frame::{Frame, cells_of, pairs_of, win_leaving};

/// How many sets of answers are tried for one choice of shifted columns.
const MOST_TRIES: u32 = 200;
/// How many of the columns that could be shifted are looked at.
const MOST_SHIFTS: usize = 6;

/// A way to stop a line. The names in brackets are those of Victor Allis (1988). An answer costs the claims in its
/// columns, up to the cell above its own cell. No column has two answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// Two playable cells. The defender answers either with the other (baseinverse). If both are lower cells, he is
    /// also sure to get one of the two cells above them.
    Pair(u128),
    /// A playable cell, which he answers with the cell above (vertical). It can also stop a line that lies just above a
    /// line of his own. If he claims or guards every cell of his own line, that one is complete first (before).
    Guard(u128),
    /// Two lower cells that are not playable. He answers the first move below either by taking it, and claims the cell
    /// above the other (lowinverse and highinverse).
    Inverse(u128),
}

impl Answer {
    /// The cells that it names.
    pub fn cells(self) -> u128 {
        match self {
            Self::Pair(cells) | Self::Inverse(cells) => cells,
            Self::Guard(cell) => cell | cell << 1,
        }
    }
}

/// How the defender answers every move.
#[derive(Clone, Debug)]
pub(crate) struct Pairing {
    /// All cells of the shifted columns.
    pub shifted: u128,
    /// The empty cells that are the upper one of their pair, or loose.
    pub upper: u128,
    pub claimed: u128,
    pub answers: Vec<Answer>,
    /// The lines that he completes with his claims. If there is one, he wins.
    pub own_lines: Vec<u128>,
}

/// What stays the same while the answers are looked for.
struct FollowUpSearch<'a> {
    frame: &'a Frame,
    defender: u128,
    empty: u128,
    playable: u128,
    threats: u128,
    at_most: i32,
    shifted: u128,
    upper: u128,
    tries: u32,
}

impl Frame {
    /// The pairings which show that the attacker, who is to move, scores no more than `at_most`. Those that shift the
    /// fewest columns come first. `threats` are the defender's.
    pub fn follow_ups(
        &self,
        defender: u128,
        empty: u128,
        threats: u128,
        at_most: i32,
    ) -> impl Iterator<Item = Pairing> {
        let playable = self.playable(empty);
        let stops = threats & !self.upper & !playable;
        let mut shifts = vec![0];
        for column in self.columns.iter().filter(|&column| column & stops != 0).take(MOST_SHIFTS) {
            shifts.extend(shifts.clone().into_iter().map(|others| others | column));
        }
        // Each shift changes the number of loose cells by one.
        shifts.retain(|shifted| ((self.upper ^ shifted) & playable).count_ones().is_multiple_of(2));
        shifts.sort_by_key(|shifted| shifted.count_ones());
        shifts.into_iter().filter_map(move |shifted| {
            let upper = (self.upper ^ shifted) & empty;
            let tries = MOST_TRIES;
            let mut finder =
                FollowUpSearch { frame: self, defender, empty, playable, threats, at_most, shifted, upper, tries };
            finder.complete(Vec::new())
        })
    }
}

impl FollowUpSearch<'_> {
    /// Adds to `answers` until they stop every line that the attacker could complete in time.
    fn complete(&mut self, answers: Vec<Answer>) -> Option<Pairing> {
        self.tries = self.tries.checked_sub(1)?;
        let pairing = self.pairing(answers)?;
        let used = self.frame.columns_with(pairing.answers.iter().fold(0, |all, answer| all | answer.cells()));
        let mut fewest: Option<Vec<Vec<Answer>>> = None;
        for (&line, &beneath) in self.frame.lines.iter().zip(&self.frame.beneath) {
            if self.is_stopped(&pairing, line, beneath) {
                continue;
            }
            let remedies = self.remedies(&pairing, line, beneath, used);
            if remedies.is_empty() {
                return None;
            } else if fewest.as_ref().is_none_or(|known| remedies.len() < known.len()) {
                fewest = Some(remedies);
            }
        }
        let Some(remedies) = fewest else { return Some(pairing) };
        remedies.into_iter().find_map(|added| self.complete([&pairing.answers[..], &added].concat()))
    }

    /// The pairing with these `answers`, unless the claims that they leave are too few to reach the bound.
    fn pairing(&self, answers: Vec<Answer>) -> Option<Pairing> {
        let frame = self.frame;
        let named = answers.iter().fold(0, |all, answer| all | answer.cells());
        let claimed = self.upper & !self.playable & !(named << 1 | named | frame.below(named));
        let stops = claimed & self.threats;
        if self.shifted & !frame.columns_with(stops) != 0 {
            return None;
        }
        let own_lines: Vec<u128> =
            frame.lines.iter().copied().filter(|line| line & !(self.defender | claimed) == 0).collect();
        let is_enough = match self.at_most {
            0.. => true,
            -1 => !own_lines.is_empty(),
            _ => !own_lines.is_empty() && -self.least_win(&own_lines, stops) <= self.at_most,
        };
        is_enough.then_some(Pairing { shifted: self.shifted, upper: self.upper, claimed, answers, own_lines })
    }

    /// The least that the defender's win scores, given his own lines and his claimed threats.
    fn least_win(&self, own_lines: &[u128], stops: u128) -> i32 {
        let cells_above = |cell: u128| (self.frame.rows - 1 - self.frame.place(cell)[1]) as i32;
        let stops = self.frame.columns.iter().map(|column| (column & stops).lowest()).filter(|&stop| stop != 0);
        let frozen: i32 = stops.map(|stop| cells_above(stop) + 2).sum();
        let left_empty = own_lines.iter().filter_map(|line| cells_of(line & self.empty).map(cells_above).min());
        win_leaving(left_empty.fold(frozen - 2, i32::max))
    }

    /// Whether the attacker cannot complete `line`, or not soon enough to matter.
    fn is_stopped(&self, pairing: &Pairing, line: u128, beneath: u128) -> bool {
        if line & (self.defender | pairing.claimed) != 0 {
            return true;
        }
        let is_late = win_leaving((self.empty & !(line | beneath)).count_ones() as i32) <= self.at_most;
        let holds = |cells: u128| cells & !line == 0;
        let is_split = pairing.answers.iter().any(|&answer| match answer {
            Answer::Pair(cells) => holds(cells) || (cells & self.upper == 0 && holds(cells << 1)),
            Answer::Guard(_) => holds(answer.cells()),
            Answer::Inverse(cells) => {
                holds(cells) || holds(cells << 1) || cells_of(cells).any(|cell| holds(cell >> 1 | cell | cell << 1))
            }
        });
        is_late || is_split || self.lines_before(pairing, line, beneath, 0).next().is_some()
    }

    /// The defender's lines that are complete before the attacker's `line` is, if he also guards the cells `added`.
    fn lines_before<'a>(
        &'a self,
        pairing: &'a Pairing,
        line: u128,
        beneath: u128,
        added: u128,
    ) -> impl Iterator<Item = u128> {
        let guard = |answer: &Answer| if let Answer::Guard(cell) = *answer { cell } else { 0 };
        let guarded = pairing.answers.iter().map(guard).fold(added, |all, cell| all | cell);
        let held_first = self.defender | pairing.claimed & beneath | guarded & line >> 1;
        // Without a guard under the line, only the lines that his claims complete can come first.
        let lines = if guarded & line >> 1 == 0 { &pairing.own_lines } else { &self.frame.lines };
        lines.iter().copied().filter(move |own| own & !held_first == 0)
    }

    /// Each set of answers that would stop `line`, and keeps clear of the `used` columns. The cheapest come first.
    fn remedies(&self, pairing: &Pairing, line: u128, beneath: u128, used: u128) -> Vec<Vec<Answer>> {
        let free = self.empty & !used;
        let loose = self.upper & self.playable & free;
        let mut remedies: Vec<_> = pairs_of(line & loose).map(|cells| vec![Answer::Pair(cells)]).collect();
        let guardable = loose & line >> 1;
        if guardable & line != 0 {
            remedies.push(vec![Answer::Guard(guardable & line)]);
        } else if guardable != 0 {
            let befores = self.lines_before(pairing, line, beneath, guardable);
            remedies.extend(befores.map(|own| cells_of(own & guardable).map(Answer::Guard).collect()));
        }
        // These answers give up claims. They are tried only in 3D, since on a flat board they seldom succeed.
        if self.frame.is_cube {
            let third_level = self.frame.board >> 1 & !(self.frame.board >> 2);
            let lower = line & free & !self.upper & third_level;
            let costly = pairs_of(line & (loose | lower & self.playable)).filter(|cells| cells & lower != 0);
            remedies.extend(costly.map(|cells| vec![Answer::Pair(cells)]));
            remedies.extend(pairs_of(lower & !self.playable).map(|cells| vec![Answer::Inverse(cells)]));
        }
        remedies
    }
}
