//! The games of one sitting, as the commands that bring them back once the program has ended.

use claimeven::Position;

use super::session::Seat;
use crate::commands::review::words;

/// A game as it stood when it was left.
#[derive(Clone)]
pub struct LeftGame {
    pub position: Position,
    /// The players, if the game can be resumed.
    pub seats: Option<[Seat; 2]>,
}

impl LeftGame {
    /// Whether `other` is this game, perhaps with more moves.
    pub fn is_part_of(&self, other: &Self) -> bool {
        other.position.truncated(self.position.history().len()) == self.position
    }

    pub fn commands(&self) -> String {
        let resume = self.seats.as_ref().map_or(String::new(), |seats| {
            let [first, second] = seats.each_ref().map(|seat| shell_words::quote(&seat.to_string()).into_owned());
            format!("Resume: {} --first {first} --second {second}\n", words::command("play", &self.position))
        });
        format!("{resume}Review: {}\n", words::command("review", &self.position))
    }
}
