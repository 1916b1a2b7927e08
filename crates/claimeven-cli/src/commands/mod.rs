//! One file a command.

pub mod bench;
pub mod book;
mod certify;
pub mod completions;
pub mod convert;
mod cost;
pub mod grade;
pub mod lab;
pub mod learn;
pub mod r#match;
pub mod perft;
pub mod play;
pub mod pons;
pub mod puzzles;
pub mod repertoire;
pub mod review;
pub mod sample;
pub mod search;
pub mod serve;
pub mod solve;
pub mod tactics;
pub mod ugi;
pub mod verify;
