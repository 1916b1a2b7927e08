//! What can be seen in a position without a solver, as data. `words/` puts it into sentences.

mod board;
mod contrast;
pub(super) mod follow_up;
mod forced;
mod heaps;
mod motif;
pub(super) mod reasons;
mod sentence;
mod sighting;
mod sowing;
pub(super) mod turn;

pub use board::Cell;
pub(super) use board::Discs;
pub(super) use contrast::Contrast;
pub use follow_up::{Claim, FollowUp, Promise, Rule};
pub use forced::{Forced, ForcedMove, Why};
pub use heaps::{NimCase, NimSum};
pub use motif::Motif;
pub use reasons::{Parity, Pop, Reasons, Threat};
pub use sentence::{Remark, Sentence, Topic};
pub(super) use sighting::{Combination, Sighting};
pub use sowing::Sowing;
pub(super) use turn::WinningTurn;
