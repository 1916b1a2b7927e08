//! The forms in which other tools write a position.

mod boards;
mod records;
mod write;

pub(crate) use boards::{board, grid_row, is_frame};
pub(super) use records::moves;
pub use write::Form;
pub(super) use write::fen;
