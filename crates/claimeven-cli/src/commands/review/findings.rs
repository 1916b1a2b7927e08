//! What a review has found about the game as a whole, and how much of that is proven.

use claimeven::coach::{Cause, Decision, Review};

use super::words::{list, side};
use crate::report::counted;

/// A sentence for each finding.
pub fn findings(review: &Review) -> Vec<String> {
    let stretches = review.estimated();
    let mut lines = Vec::new();
    match review.decision() {
        Some(decision) => lines.push(decided(review, decision)),
        None if review.moves.is_empty() => {}
        None => lines.push("The outcome is not proven, so no move is known to have decided the game.".to_owned()),
    }
    if let Some(first) = stretches.first() {
        let names = stretches.iter().map(|stretch| match (stretch.start(), stretch.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first} to {last}"),
        });
        lines.push(if stretches.len() == 1 && first.start() == first.end() {
            format!("Move {} is only estimated: it may have changed the outcome.", first.start())
        } else {
            format!("Moves {} are only estimated: any of them may have changed the outcome.", list(names, "and"))
        });
    }
    if !review.is_complete() {
        let missing = (review.game.history().len() - review.moves.len()) as u64;
        lines.push(format!("Stopped early: the first {} went unjudged.", counted(missing, "move")));
    }
    lines
}

fn decided(review: &Review, Decision { at, winner, cause, .. }: Decision) -> String {
    let result = winner.map_or("draw".to_owned(), |winner| format!("win for {}", side(review.game.rules(), winner)));
    match cause {
        Cause::Mistake => format!("Move {at} decided the game: from there on it is a proven {result}."),
        Cause::Start => format!("No move changed the outcome: the game is a proven {result} from its start."),
        Cause::Unknown => format!("From move {at} on the game is a proven {result}. It was decided there or earlier."),
    }
}
