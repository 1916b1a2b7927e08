//! What a book's strategy promises the side to move.

use claimeven_core::{Outcome, Position, Status};

use crate::solver::Solver;

/// The win or the draw that a strategy gives the mover, in this position or at his last turn that is in the book. A
/// strategy ends where a short search can take over, so past its end such a search is expected to keep that outcome.
pub(super) fn promise<S: Solver>(solver: &S, position: &Position) -> Option<Outcome> {
    if !solver.has_strategy() || position.may_swap() || matches!(position.status(), Status::Over(_)) {
        return None;
    }
    let turns = (0..=position.history().len()).rev().map(|moves| position.truncated(moves));
    let mut own_turns = turns.filter(|turn| turn.status() == position.status());
    own_turns.find_map(|turn| {
        let board = Some(turn.inner(solver.game())).filter(|&board| solver.is_in_book(board))?;
        match solver.known(board).lower + turn.state().lead() {
            ..0 => None,
            0 => Some(Outcome::Draw),
            1.. => Some(Outcome::Win),
        }
    })
}
