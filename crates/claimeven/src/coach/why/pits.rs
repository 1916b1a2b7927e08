//! Plays a won game of Kalah forward, and picks the turn of the winner's that does most to win it.

use std::cmp::Reverse;

use claimeven_core::game::Game;
use claimeven_core::games::AnyGame;
use claimeven_core::games::kalah::{self, Kalah};
use claimeven_core::{Error, Move, Player, Position, Status};

use super::{Rationale, Walk};
use crate::coach::facts::turn::layout;
use crate::coach::facts::{Motif, Sowing, WinningTurn};
use crate::coach::words;
use crate::short_list;

/// The most nodes for the proof that a move which banks much also keeps the win.
const CHOICE_NODES: u64 = 300_000;
/// The most positions in which the longest chain after a move is looked for.
const CHAIN_POSITIONS: u32 = 500;
/// The fewest moves of a chain, and the fewest seeds of a capture or a starved row, that are worth the name.
const CHAIN_MOVES: usize = 3;
const NOTABLE_SEEDS: u32 = 3;
/// Of two turns, one that comes this many moves later must bank one seed more to be the one that is shown.
const MOVES_A_SEED: usize = 3;
/// A turn that banks all seeds divided by this is reason enough, and play goes no further.
const DECISIVE_PART: u32 = 8;

/// Explains `position`, or with a `first` move the position after it.
pub(super) fn explain(walk: &Walk<'_>, position: &Position, first: Option<Move>) -> Result<Option<Rationale>, Error> {
    let AnyGame::Kalah(game) = position.rules().game() else { return Ok(None) };
    let (rows, stores) = layout(position);
    let all_seeds: u32 = rows.iter().flatten().chain(&stores).sum();
    let start = first.map_or_else(|| Ok(position.clone()), |first| position.play(first))?;

    let (mut now, mut turns) = (start.clone(), Vec::new());
    let mut last_start = start.clone();
    while !is_decided(&now, walk.winner)
        && turns.iter().all(|turn: &WinningTurn| turn.seeds * DECISIVE_PART < all_seeds)
    {
        while now.status() == Status::Ongoing(walk.winner.other()) {
            now = walk.defences(&now)?.swap_remove(0);
        }
        if now.status() != Status::Ongoing(walk.winner) {
            break;
        }
        last_start = now.clone();
        let Some(after) = whole_turn(walk, game, &now)? else { break };
        turns.extend(notable(walk.winner, &now, &after));
        now = after;
    }
    turns.extend(starved_row(walk.winner, &start, &now));

    let merit =
        |turn: &WinningTurn| (MOVES_A_SEED * turn.seeds as usize) as isize - turn.before.history().len() as isize;
    let lead = is_decided(&now, walk.winner).then(|| WinningTurn {
        motif: Motif::StoreLead,
        winner: walk.winner,
        before: last_start,
        after: now,
        seeds: 0,
        capture: None,
    });
    Ok(turns.into_iter().min_by_key(|turn| Reverse(merit(turn))).or(lead).map(|turn| {
        walk.rationale(turn.motif, turn.before.clone(), turn.moves().to_vec(), turn.cells(), words::turn(&turn))
    }))
}

/// Whether the game is over, or the loser cannot catch up with the `winner` even with all seeds that are left.
fn is_decided(position: &Position, winner: Player) -> bool {
    let (rows, stores) = layout(position);
    let within_reach = stores[winner.other().index()] + rows.iter().flatten().sum::<u32>();
    matches!(position.status(), Status::Over(_)) || (stores[winner.index()] > within_reach && !position.may_swap())
}

/// The position after the winner's turn. Of the moves that keep the win, each is the one that can bank most in it.
fn whole_turn(walk: &Walk<'_>, game: &Kalah, start: &Position) -> Result<Option<Position>, Error> {
    let mut position = start.clone();
    while position.status() == Status::Ongoing(walk.winner) {
        let mut moves = position.legal_moves();
        short_list::sort_by_cached_key(&mut moves, |played| {
            let mut budget = CHAIN_POSITIONS;
            Reverse((haul(game, position.inner(game), played.code(), &mut budget), played.code()))
        });
        let mut chosen = None;
        for played in moves {
            if chosen.is_none() && walk.keeps_win(&position.play(played)?, CHOICE_NODES)? {
                chosen = Some(played);
            }
        }
        if chosen.is_none() && !walk.left().are_reached() {
            chosen = walk.winning_move(&position)?;
        }
        let Some(played) = chosen else { return Ok(None) };
        position = position.play(played)?;
    }
    Ok(Some(position))
}

/// The most that a turn which starts with `pit` can bank, as far as the `budget` of positions shows.
fn haul(game: &Kalah, position: kalah::Position, pit: u32, budget: &mut u32) -> i32 {
    let step = game.step(position, pit);
    if !step.again || *budget == 0 {
        return step.gain;
    }
    *budget -= 1;
    step.gain + game.moves(step.position).map(|next| haul(game, step.position, next, budget)).max().unwrap_or(0)
}

/// The winner's turn from one position to the other, if it is a chain or ends in a capture.
fn notable(winner: Player, before: &Position, after: &Position) -> Option<WinningTurn> {
    let (moves, &last) = (after.history().len() - before.history().len(), after.history().last()?);
    let capture = Sowing::of(&after.truncated(after.history().len() - 1), last).filter(|sowing| sowing.captures > 0);
    let captured = capture.map_or(0, |capture| capture.captures);
    let seeds = (banked(after, winner) - banked(before, winner)).max(0) as u32;
    let motif = if captured >= NOTABLE_SEEDS && 2 * captured >= seeds {
        Motif::Capture
    } else if moves >= CHAIN_MOVES {
        Motif::ExtraTurnChain
    } else {
        return None;
    };
    Some(WinningTurn { motif, winner, before: before.clone(), after: after.clone(), seeds, capture })
}

/// The end of the play from `start` to `end`, if the loser's row runs empty and the winner banks the rest of his own.
fn starved_row(winner: Player, start: &Position, end: &Position) -> Option<WinningTurn> {
    let seeds = layout(end).1[winner.index()] - banked(end, winner) as u32;
    if seeds < NOTABLE_SEEDS || end.status() != Status::Over(Some(winner)) {
        return None;
    }
    // It starts after the last move of the winner's that put a seed into the loser's row.
    let losers_seeds = |moves: usize| layout(&end.truncated(moves)).0[winner.other().index()].iter().sum::<u32>();
    let feeds = |moves: usize| {
        end.truncated(moves).status() == Status::Ongoing(winner) && losers_seeds(moves + 1) > losers_seeds(moves)
    };
    let first = (start.history().len()..end.history().len()).rev().take_while(|&moves| !feeds(moves)).last()?;
    Some(WinningTurn {
        motif: Motif::StarvedRow,
        winner,
        before: end.truncated(first),
        after: end.clone(),
        seeds,
        capture: None,
    })
}

/// What `side` has in his store, without the final sweep.
fn banked(position: &Position, side: Player) -> i32 {
    position.state().banked[usize::from(position.mover() != side)]
}
