//! Plays, solves and explains Connect Four on any board, PopOut, 3D Connect Four, Kalah and Nim.
//!
//! Parse [`Rules`], read a [`Position`], and ask an [`Engine`]:
//!
//! ```
//! use claimeven::{Engine, Limits, Options, Outcome, Precision, Rules};
//! use std::time::Duration;
//!
//! let rules: Rules = "connect4:6x5".parse()?;
//! let engine = Engine::new(&rules, Options::default())?;
//! let limits = Limits::none().time(Duration::from_secs(60));
//! let solution = engine.solve(&rules.start(), Precision::Exact, &limits)?;
//! assert_eq!(solution.value.outcome(), Some(Outcome::Draw));
//! # Ok::<(), claimeven::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | value a position, its best move, or each move | [`Engine::solve`], [`Engine::analyze_best`], [`Engine::analyze`] |
//! | stop early, or follow progress | [`Limits`], [`Cancel`] |
//! | read a file of positions, and answer it on all threads | [`Reader`], [`Engine::spread`] |
//! | write the command line's JSON | `serde` on [`Solution`] and [`Analysis`] |
//! | count games and positions | [`Engine::perft`], [`Engine::count_positions`], [`count`] |
//! | build, check and read books and strategies | [`Book`] |
//! | resume a long solve, or spread it over machines | [`proof`] |
//! | run a textbook algorithm with a heuristic | [`search`], [`eval`] |
//! | bring your own game or heuristic | [`CustomGame`], [`eval::Evaluate`] |
//! | draw labelled positions for training | [`sample`] |
//! | play, learn, referee and grade | [`players`] |
//! | review a game or many, and see why a position is won | [`coach`] |
//! | build an opening to remember, and drill it | [`repertoire`] |
//! | make puzzles | [`puzzles`] |
//! | measure speed | [`mod@bench`] |

pub mod bench;
mod book;
mod book_tools;
mod certificate;
pub mod coach;
pub mod count;
mod engine;
pub mod eval;
mod exchange;
mod input;
mod limits;
mod pairing;
mod platform;
pub mod players;
pub mod proof;
pub mod puzzles;
pub mod repertoire;
pub mod sample;
pub mod search;
mod short_list;
#[cfg_attr(
    feature = "unstable-training",
    allow(
        missing_docs,
        private_bounds,
        private_interfaces,
        clippy::new_without_default,
        reason = "`internals` is no part of the interface"
    )
)]
mod solver;

pub use book::{Book, BookEntry};
pub use book_tools::{BuildPlan, BuildProgress, Census, Verification};
pub use certificate::Certificate;
pub use claimeven_core::cause;
pub use claimeven_core::{
    BoardKind, Bounds, CustomGame, DrawnBy, Error, ErrorKind, Form, GameInfo, Language, Layout, Marked, Move, Notation,
    Outcome, Parameter, Player, Position, Precision, Rules, Scoring, Sides, Status, quoted,
};
pub use engine::{Analysis, Chances, Engine, MoveValue, Options, Solution, Value};
pub use input::{Entry, Reader, csv_position, csv_row};
pub use limits::{Cancel, Limits, Progress};
pub use platform::batch::spread;
#[cfg(browser)]
pub use platform::browser::supply;
pub use platform::files::replace_files;
pub use platform::program::{Program, Silence};
pub use platform::record_file::{RecordFile, Records};
pub use solver::Instructions;
#[cfg(feature = "unstable-training")]
pub use solver::internals;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
