//! What the sweep remembers about the order of play: how the board may go on, so that it can be [stacked](super::stacking).
//!
//! A won board counts if it can be stacked without a marked disc, with the winner then to move. It should count once
//! however many discs would do. By inclusion and exclusion, that is the sum over every set of marks for which each of
//! them will do, with the sign reversed for each mark after the first.

use foldhash::{HashMap, HashMapExt};

use super::cells::EMPTY;
use super::lines::{Mark, Step};
use super::stacking::{Diagram, DiagramNode, NONE};

const MARKS: [Mark; 3] = [Mark::Without, Mark::First, Mark::Further];
const STEPS: usize = 3 * MARKS.len() * 2;
const REJECTED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Turns {
    /// How the board may go on, for each player to be on move at the end.
    Unmarked([DiagramNode; 2]),
    Marked {
        winner: usize,
        /// How it may go on, so that it can be stacked without any one of the marked discs.
        without_each: DiagramNode,
        /// How it may go on with all those discs, for the winner to be on move. A further mark starts from here.
        with_all: DiagramNode,
    },
}

impl Turns {
    fn after(self, diagram: &mut Diagram, Step { content, mark, stays_open }: Step) -> Option<Self> {
        let (winner, without_each, with_all) = match (self, mark) {
            (Self::Unmarked(boards), Mark::Without) => {
                let boards = boards.map(|node| diagram.after(node, content));
                return (boards != [NONE; 2]).then_some(Self::Unmarked(boards));
            }
            (Self::Unmarked(boards), Mark::First) if content != EMPTY => {
                // The board must be stackable with the disc too, or the disc could float.
                let (without, with) =
                    (diagram.after(boards[content], EMPTY), diagram.after(boards[1 - content], content));
                (content, diagram.intersection(without, with), boards[content])
            }
            (Self::Marked { winner, without_each, with_all }, Mark::Without) => {
                (winner, diagram.after(without_each, content), with_all)
            }
            (Self::Marked { winner, without_each, with_all }, Mark::Further) if content == winner => {
                let (without_earlier, without_this) =
                    (diagram.after(without_each, content), diagram.after(with_all, EMPTY));
                (winner, diagram.intersection(without_earlier, without_this), with_all)
            }
            _ => return None,
        };
        let with_all = if stays_open { diagram.after(with_all, content) } else { NONE };
        (without_each != NONE).then_some(Self::Marked { winner, without_each, with_all })
    }
}

/// The states before one cell, numbered, and where each step leads from each.
pub(super) struct Transitions {
    next: Vec<[u32; STEPS]>,
    /// The states after the cell, by their numbers.
    pub states: Vec<Turns>,
}

fn index(Step { content, mark, stays_open }: Step) -> usize {
    (content * MARKS.len() + mark as usize) * 2 + usize::from(stays_open)
}

impl Transitions {
    /// For those of the `states` before the cell that are `in_use`.
    pub fn new(diagram: &mut Diagram, states: &[Turns], in_use: &[bool]) -> Self {
        let mut transitions = Self { next: vec![[REJECTED; STEPS]; states.len()], states: Vec::new() };
        let mut numbers = HashMap::new();
        let steps = (0..=EMPTY).flat_map(|content| {
            MARKS.into_iter().flat_map(move |mark| [false, true].map(|stays_open| Step { content, mark, stays_open }))
        });
        for (number, state) in states.iter().enumerate().filter(|&(number, _)| in_use[number]) {
            for step in steps.clone() {
                let Some(after) = state.after(diagram, step) else { continue };
                transitions.next[number][index(step)] = *numbers.entry(after).or_insert_with(|| {
                    transitions.states.push(after);
                    transitions.states.len() as u32 - 1
                });
            }
        }
        transitions
    }

    #[inline]
    pub fn after(&self, state: u32, step: Step) -> Option<u32> {
        Some(self.next[state as usize][index(step)]).filter(|&next| next != REJECTED)
    }

    /// About what it takes, with the sums that each thread keeps by state.
    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.next[..]) + 2 * size_of_val(&self.states[..])) as u64
    }
}
