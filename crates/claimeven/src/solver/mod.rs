//! The tuned solvers, and the tables and threads that they run on.

pub(crate) mod connect4;
mod crew;
mod memory;
mod table;
mod tables;
