//! The rules and notation of each game.

pub(crate) mod connect4;
pub(crate) mod typed;
