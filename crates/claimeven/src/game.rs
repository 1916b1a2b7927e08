//! What every game provides, whatever its rules.

use std::hash::Hash;

/// The rules of a two-player game. A value holds the sizes and options; positions are seen from the mover's side.
pub(crate) trait Game: Sync {
    type Position: Copy + Eq + Hash + Send + Sync;
    type Move: Copy;

    fn start(&self) -> Self::Position;
    /// The legal moves. There are none once the game is over.
    fn moves(&self, position: Self::Position) -> impl Iterator<Item = Self::Move>;
    /// The position after a legal move.
    fn play(&self, position: Self::Position, legal: Self::Move) -> Self::Position;

    /// A number that no other position has.
    fn pack(&self, position: Self::Position) -> u128;
    fn unpack(&self, packed: u128) -> Self::Position;
    /// How many low bits [`Self::pack`] uses.
    fn packed_bits(&self) -> u32;
}
