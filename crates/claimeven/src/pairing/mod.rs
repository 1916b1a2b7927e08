//! The follow-up rules, in a form that returns the cells by which they hold. The coach and the writer of certificates
//! share it.
//!
//! The solvers have faster forms of the same rules, which keep no witness. The checker's README states the rules, and
//! says why they are sound.

mod follow_up;
mod frame;

pub(crate) use follow_up::{Answer, Pairing};
pub(crate) use frame::{Frame, cells_of, pairs_of, win_leaving};
