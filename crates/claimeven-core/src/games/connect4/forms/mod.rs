//! The forms in which other tools write a position.

mod board;
mod boards;
mod drawing;
mod fen;
mod records;

pub(crate) use board::Board;
pub(crate) use boards::board;
pub use drawing::{DrawnBoard, drawn_row, is_caption, is_cell, is_rule, label_count};
pub use fen::fen;
pub(super) use records::moves;
