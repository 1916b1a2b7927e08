//! What the referee asks of a player.

use claimeven_core::{Error, Move, Player, Position};

use crate::limits::Limits;

/// What a player does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// It makes this move.
    Play(Move),
    /// It gives the game up.
    Resign,
}

/// How a game came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By the rules.
    Played,
    /// This side gave up.
    Resigned(Player),
    /// This side broke down, or chose an illegal move.
    Forfeited(Player),
    /// The referee called a draw in a game that could go on for ever.
    TooLong,
}

/// Why a player could not choose. It forfeits the game, with this as the reason.
pub type Fault = Box<dyn std::error::Error + Send + Sync>;

/// Anything that chooses moves: an [`Agent`](super::Agent), another program, or a closure.
///
/// ```
/// use claimeven::players::{Fault, Match};
/// use claimeven::{Limits, Move, Position, Rules};
///
/// let mut leftmost = |position: &Position| -> Result<Move, Fault> { Ok(position.legal_moves()[0]) };
/// let mut central = |position: &Position| -> Result<Move, Fault> { Ok(position.parse_move("4")?) };
/// let contest = Match::new(&Rules::default()).games(2).opening_plies(0);
/// assert_eq!(contest.run(&mut leftmost, &mut central, &Limits::none(), |_| {})?.score, 0.5);
/// # Ok::<(), claimeven::Error>(())
/// ```
pub trait Chooser: Send {
    /// A new game begins. A player that takes its random numbers from `seed` makes a match repeatable.
    fn new_game(&mut self, _seed: u64) {}

    /// Chooses in a game that goes on. `limits` are for this one move.
    fn decide(&mut self, position: &Position, limits: &Limits) -> Result<Decision, Fault>;

    /// For a player that seeks a proof of each move: how many of all its moves so far rested on estimates.
    fn unproven_moves(&self) -> u64 {
        0
    }

    /// The game in which it played `side` has ended. An error stops the whole match.
    fn game_over(&mut self, _game: &Position, _side: Player, _ending: Ending) -> Result<(), Error> {
        Ok(())
    }
}

impl<F: FnMut(&Position) -> Result<Move, Fault> + Send> Chooser for F {
    fn decide(&mut self, position: &Position, _: &Limits) -> Result<Decision, Fault> {
        self(position).map(Decision::Play)
    }
}
