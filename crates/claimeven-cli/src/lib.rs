//! The `claimeven` command.

mod batch;
mod commands;
mod flag_use;
mod flags;
mod interrupt;
mod output;
mod overview;
mod prompt;
mod report;
mod source;
mod terminal;

use std::ffi::OsString;
use std::fmt;

use claimeven::ErrorKind;
use clap::{Parser, Subcommand};

use commands::{
    bench, book, completions, convert, grade, lab, learn, r#match, perft, play, pons, puzzles, repertoire, review,
    sample, search, serve, solve, tactics, ugi, verify,
};
use flags::Shared;

const EXAMPLES: &str = "\
Examples:
  claimeven serve --open                       play and learn in the browser
  claimeven analyze 3246666773                 the value of every column
  claimeven solve --game connect4:6x7          who wins the empty board, and how soon
  claimeven solve --input games.txt --format csv

`claimeven COMMAND -h` shows a command's usual options, and --help all of them.";

/// Plays, solves and explains Connect Four on any board, PopOut, 3D Connect Four, Kalah and Nim.
#[derive(Parser)]
#[command(name = "claimeven", bin_name = "claimeven", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    /// Find who wins a position, and how soon
    Solve {
        #[command(flatten)]
        args: solve::Args,
        #[command(flatten)]
        proofs: solve::Proofs,
    },
    /// Find the best move, the expected line and the value of every move
    #[command(alias = "analyse")]
    Analyze {
        #[command(flatten)]
        args: solve::Args,
        /// Prove only the best move, with its line and its whole turn; with --weak, any move that keeps the outcome
        #[arg(long)]
        best: bool,
        /// Also show why the position is won: play that leads to a reason which a person can see
        #[arg(long)]
        why: bool,
    },
    /// Judge every move of a game and explain its turning points, or sum up many games
    Review(review::Args),
    /// Make puzzles, from scratch or from your own mistakes, or show a short course
    Puzzles(puzzles::Args),
    /// Build an opening that is small enough to remember, and drill it
    Repertoire(repertoire::Args),
    /// Play in the terminal
    Play(play::Args),
    /// Play and analyse in the browser, and serve the HTTP API
    Serve(serve::Args),
    /// Run one textbook algorithm, and see what it did
    Search(search::Args),
    /// Train the learning player
    Learn(learn::Args),
    /// Draw distinct positions with every move's value, to train or test a bot with
    Sample(sample::Args),
    /// Referee games between two or more players, and rate them
    Match(r#match::Args),
    /// Mark a player's moves against perfect play
    Grade(grade::Args),
    /// Play out tactical scenarios against a player
    Tactics(tactics::Args),
    /// Run the experiments, and write their tables and charts
    Lab(lab::Args),
    /// Write positions in another tool's form
    Convert(convert::Args),
    /// Build, verify, export or describe an opening book
    #[command(subcommand)]
    Book(book::Command),
    /// Check a certificate, a journal or a book, and say how much of it was checked
    Verify(verify::Args),
    /// Answer positions on standard input in the line format of Pascal Pons's solver
    Pons(pons::Args),
    /// Play as an engine, over the Universal Game Interface
    Ugi(ugi::Args),
    /// Count move sequences or distinct positions
    Perft(perft::Args),
    /// Measure speed, print the node signature, or race another solver
    Bench(bench::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Fine,
    /// Some input was refused or disagreed, and the user has been told.
    Faulty,
}

/// Flags that do not go together, in a way that the parser cannot see.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Runs the command line `arguments`, of which the first is the program's name, and returns the exit status.
///
/// It takes the process over: it handles Ctrl-C, and may exit. So call it once, as the last thing that a program does.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let Cli { command, shared } = flag_use::parse(arguments);
    let _busy = interrupt::Busy::new();
    interrupt::listen();
    let result = match command {
        Command::Solve { args, proofs } => {
            solve::run(&shared, &args, &proofs, solve::Question { depth: solve::Scope::Position, why: false })
        }
        Command::Analyze { args, best, why } => {
            let depth = if best { solve::Scope::BestMove } else { solve::Scope::EveryMove };
            solve::run(&shared, &args, &Default::default(), solve::Question { depth, why })
        }
        Command::Review(args) => review::run(&shared, &args),
        Command::Puzzles(args) => puzzles::run(&shared, &args),
        Command::Repertoire(args) => repertoire::run(&shared, &args),
        Command::Play(args) => play::run(&shared, &args),
        Command::Serve(args) => serve::run(&shared, &args),
        Command::Search(args) => search::run(&shared, &args),
        Command::Learn(args) => learn::run(&shared, &args),
        Command::Sample(args) => sample::run(&shared, &args),
        Command::Match(args) => r#match::run(&shared, &args),
        Command::Tactics(args) => tactics::run(&shared, &args),
        Command::Lab(args) => lab::run(&shared, &args),
        Command::Convert(args) => convert::run(&shared, &args),
        Command::Grade(args) => grade::run(&shared, &args),
        Command::Ugi(args) => ugi::run(&shared, &args),
        Command::Book(command) => book::run(&shared, &command),
        Command::Verify(args) => verify::run(&shared, &args),
        Command::Pons(args) => pons::run(&shared, &args),
        Command::Perft(args) => perft::run(&shared, &args),
        Command::Bench(args) => bench::run(&shared, &args),
        Command::Completions(args) => Ok(completions::run(&args)),
    };
    terminal::clear_progress();
    let status = match result {
        Ok(verdict) => u8::from(verdict == Verdict::Faulty),
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            let kind = error.downcast_ref::<claimeven::Error>().map(claimeven::Error::kind);
            if error.is::<Usage>() || matches!(kind, Some(ErrorKind::Options | ErrorKind::Rules)) { 2 } else { 1 }
        }
    };
    if interrupt::switch().is_cancelled() { interrupt::STATUS } else { status }
}
