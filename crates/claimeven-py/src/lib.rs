//! The native part of claimeven's Python package. It is private: results are passed as JSON, and the Python modules
//! give them their types and their documentation.

mod arrays;
mod batch;
mod books;
mod certificates;
mod cluster;
mod coach;
mod count;
mod engine;
mod errors;
mod files;
mod matches;
mod players;
mod position;
mod sample;
mod search;
mod task;

use std::ffi::OsString;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::{label_boards, label_positions},
        books::{Book, build_book},
        certificates::{certify, check_certificate},
        cluster::{Job, Proof, build_book_elsewhere, fingerprint},
        coach::{course, puzzles, reasons, repertoire, review, summary, why},
        count::count_positions,
        engine::Engine,
        files::save_failures,
        matches::play_matches,
        players::{Agent, grade},
        position::Position,
        run_command,
        sample::Sampler,
        search::search,
        task::{Task, take_notices},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the `claimeven` command, and returns its exit status.
#[pyfunction]
fn run_command(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| claimeven_cli::run(arguments))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results have only string keys")
}
