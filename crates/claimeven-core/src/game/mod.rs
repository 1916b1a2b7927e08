//! What every game provides: [`Game`] is its rules, and [`GameNotation`] is how they are read and written.

pub(crate) mod list;
pub(crate) mod marks;
pub(crate) mod notation;
pub(crate) mod spec;
pub(crate) mod swap;
pub(crate) mod typed;

use std::fmt::Debug;
use std::hash::Hash;

use crate::value::Bounds;
pub use list::{KEPT_DIGITS, is_padded, undo_number};
pub use notation::{GameNotation, Notation, Script, State};
pub use spec::{Spec, number};
pub use swap::SWAP;
pub use typed::{is_separator, plain, whole_number};

/// A move, numbered as its game likes.
pub type Code = u32;

/// A position of any game as a number, low half first.
pub type Packed = [u128; 2];

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<P> {
    /// The position after it.
    pub position: P,
    /// The points that the mover banks.
    pub gain: i32,
    /// Whether the same side moves again. If not, `position` is seen from the other side.
    pub again: bool,
    /// Whether the players change sides, each leaving his banked points to the other. `gain` makes up for that.
    pub swaps: bool,
}

impl<P> Step<P> {
    /// A move that banks nothing and passes the turn.
    #[inline(always)]
    pub fn to(position: P) -> Self {
        Self { position, gain: 0, again: false, swaps: false }
    }

    /// The same move with its position in another form.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Step<Q> {
        Step { position: convert(self.position), gain: self.gain, again: self.again, swaps: self.swaps }
    }
}

/// What a game's scores count. On every scale more is better for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// 0 is a draw, and a win scores by how early in the whole game it comes, so a move only flips the sign.
    Earliness,
    /// The points that the mover is still to bank, less the opponent's.
    Margin,
    /// 0 is a draw, and a win in `p` plies scores `horizon - p`, or 1 if that is less. Users see only the sign.
    Distance {
        /// The score of a win in no plies.
        horizon: i32,
    },
}

impl Scale {
    /// Whether users see a score beside the outcome.
    pub fn has_scores(self) -> bool {
        !matches!(self, Self::Distance { .. })
    }

    /// The score of a move, given the score of the position that it leads to.
    #[inline(always)]
    pub fn lift<P>(self, step: &Step<P>, after: i32) -> i32 {
        let aged = matches!(self, Self::Distance { .. }) && after.abs() > 1;
        let after = after - if aged { after.signum() } else { 0 };
        step.gain + if step.again { after } else { -after }
    }

    /// The inverse of [`Self::lift`], for a move that is to score at least `score`. If the same side moves again, it is
    /// the least that the next position may score. Otherwise it is the most.
    pub fn needed<P>(self, step: &Step<P>, score: i32) -> i32 {
        let after = if step.again { score - step.gain } else { step.gain - score };
        let grows =
            matches!(self, Self::Distance { .. }) && (after.abs() > 1 || after == if step.again { -1 } else { 1 });
        after + if grows { after.signum() } else { 0 }
    }

    /// [`Self::lift`] for both ends of a range.
    pub fn lift_bounds<P>(self, step: &Step<P>, after: Bounds) -> Bounds {
        let (one, other) = (self.lift(step, after.lower), self.lift(step, after.upper));
        Bounds { lower: one.min(other), upper: one.max(other) }
    }
}

/// The rules of a two-player game. A value holds the sizes and options. A position is seen from the mover's side, and
/// holds only what bears on the future: colours, banked points and history are kept by [`crate::Position`].
pub trait Game: Clone + Send + Sync + 'static {
    /// The board, from the side of the player to move.
    type Position: Copy + Eq + Hash + Debug + Send + Sync;
    /// What its scores count.
    const SCALE: Scale;
    /// Whether a position can recur. Such a game must never be searched without a bound on the depth.
    const CYCLIC: bool = false;

    /// The position before any move.
    fn start(&self) -> Self::Position;
    /// The legal moves, in the order that users see. There are none exactly when the game is over.
    fn moves(&self, position: Self::Position) -> impl Iterator<Item = Code>;
    /// Plays a legal move.
    fn step(&self, position: Self::Position, legal: Code) -> Step<Self::Position>;
    /// The mover's score, if the game is over.
    fn result(&self, position: Self::Position) -> Option<i32>;
    /// The most plies that the game can still last, where that is simple to say.
    fn longest(&self, position: Self::Position) -> Option<u32>;

    /// In a [cyclic](Self::CYCLIC) game: these rules from a point at which the `repeated` positions have stood twice,
    /// so that a move to one of them ends the game in a draw.
    fn after_repetitions(&self, _repeated: Vec<Self::Position>) -> Self {
        self.clone()
    }

    /// The points that are still to be banked.
    fn unbanked(&self, _position: Self::Position) -> i32 {
        0
    }

    /// The most that the margin can still change either way.
    fn swing(&self, position: Self::Position) -> i32 {
        self.unbanked(position)
    }

    /// The same board once the moment for a [`SWAP`] has passed. From there on the swap rule makes no difference.
    #[inline(always)]
    fn past_swap(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// Whether a [`SWAP`] is on offer, or is still to be offered.
    #[inline(always)]
    fn may_swap(&self, _position: Self::Position) -> bool {
        false
    }

    /// How many plies the game lasts, if the mover's exact `score` tells.
    fn plies(&self, _position: Self::Position, score: i32) -> Option<u32> {
        let Scale::Distance { horizon } = Self::SCALE else { return None };
        u32::try_from(horizon - score.abs()).ok().filter(|_| score.abs() > 1)
    }

    /// The other positions that have the same value by symmetry.
    fn images(&self, position: Self::Position) -> Vec<Self::Position>;

    /// The same [packed](Self::pack) position for a position and all its [images](Self::images).
    fn canonical(&self, position: Self::Position) -> Packed {
        self.images(position).into_iter().map(|image| self.pack(image)).fold(self.pack(position), Packed::max)
    }

    /// A number that no other position has.
    fn pack(&self, position: Self::Position) -> Packed;
    /// The inverse of [`Self::pack`].
    fn unpack(&self, packed: Packed) -> Self::Position;
    /// How many low bits [`Self::pack`] uses.
    fn packed_bits(&self) -> u32;

    /// How good each move looks without a search. The textbook algorithms try the highest first.
    fn move_score(&self, _position: Self::Position) -> impl Fn(Code) -> u16 {
        |_| 0
    }

    /// What a heuristic sees. On a board of cells, that is a bitboard of the mover's pieces and one of the opponent's.
    /// Other games give the [packed](Self::pack) position.
    fn pieces(&self, position: Self::Position) -> [u128; 2] {
        self.pack(position)
    }
}
