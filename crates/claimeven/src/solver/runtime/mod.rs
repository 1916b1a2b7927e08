//! What every tuned solver runs on, whatever its game.
//!
//! | File | Holds |
//! |---|---|
//! | [`resources`] | The threads, memory and instructions that a solver is given |
//! | [`pool`] | The thread pool, which runs one null-window search to its end |
//! | [`worker`] | One thread's tables, node count and polling |
//! | [`instructions`], [`dispatch`] | The choice of vector instructions at run time |
//! | [`budget`] | The permits that share the threads between several questions |
//! | [`abdada`] | How the threads of one search divide its tree |
//! | [`history`] | What one search learns about its moves |
//! | [`tables`] | The shared transposition table, and a private one for each thread |
//! | [`table`] | One transposition table |
//! | [`bucket`] | One cache line of a table |

mod abdada;
mod bucket;
mod budget;
mod dispatch;
mod history;
mod instructions;
mod pool;
mod resources;
mod table;
mod tables;
mod worker;

pub(super) use abdada::{Agenda, highest};
pub(super) use bucket::Bucket;
pub use bucket::Slot;
pub(crate) use budget::Permit;
#[cfg(test)]
pub(super) use budget::ThreadBudget;
pub use dispatch::Detected;
pub(super) use dispatch::{Kernel, Vector, Vectorised, call_kernel, with_kernel};
pub use history::History;
pub(super) use history::{CreditRows, Histories, LastMove, MOST_CREDIT, work_of};
pub use instructions::Instructions;
pub(super) use pool::ThreadPool;
pub(crate) use resources::Resources;
pub use table::Table;
pub(super) use table::{INFINITE, Place};
pub(super) use worker::Bound;
pub use worker::Worker;
