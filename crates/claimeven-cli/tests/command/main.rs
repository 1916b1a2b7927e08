//! The command as users run it. These tests are one program, since each program takes its own time to build.

mod books;
mod certificates;
mod checkpoints;
mod cli;
mod coach;
mod costs;
mod folder;
mod lab;
mod play;
mod players;
mod programs;
mod search;
mod serve;
mod stopping;
mod teaching;
mod ugi;
mod waiting;
