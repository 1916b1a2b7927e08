//! One file a command.

pub mod bench;
pub mod book;
pub mod completions;
pub mod perft;
pub mod pons;
pub mod solve;
