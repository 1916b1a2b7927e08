//! The rules and notation of claimeven's games. Nothing here reads a file or a clock, or starts a thread, so it runs
//! wherever Rust does. The `claimeven` crate adds the solvers, and exports everything at the top of this one again.
//!
//! ```
//! use claimeven_core::{Player, Rules, Status};
//!
//! let position = "connect4:5x4".parse::<Rules>()?.position("1212121")?;
//! assert_eq!(position.status(), Status::Over(Some(Player::First)));
//! # Ok::<(), claimeven_core::Error>(())
//! ```
//!
//! Each game has a folder under `games/`, and implements the traits in [`game`]. The hidden items are what the solvers
//! and the readers in `claimeven` need of the rules. No front end uses them.

#[doc(hidden)]
pub mod bits;
mod error;
pub mod game;
#[doc(hidden)]
pub mod games;
mod info;
mod layout;
mod position;
mod value;

pub use error::{Error, ErrorKind, Language};
pub use error::{cause, quoted};
pub use game::Notation;
pub use games::custom::CustomGame;
pub use info::{BoardKind, GameInfo, Parameter, Scoring, Sides};
#[doc(hidden)]
pub use layout::{Drawing, escaped};
pub use layout::{Layout, Marked};
pub use position::{DrawnBy, Form, Move, Position, Rules};
#[doc(hidden)]
pub use position::{Field, Fields, as_text, folded, members, named_parts, printed_rules};
pub use value::{Bounds, Outcome, Player, Precision, Status};
