//! The follow-up rules in a form that says how they hold. The coach and the writer of certificates share it.
//!
//! The solvers have faster forms of the same rules, which keep no witness. `docs/certificates.md` states the rules, and
//! says why they are sound.

mod follow_up;
mod frame;

pub(crate) use follow_up::{Answer, Pairing};
pub(crate) use frame::{Frame, cells_of, pairs_of, win_leaving};
