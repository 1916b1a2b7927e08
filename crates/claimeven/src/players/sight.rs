//! What any player can see without a search: a win in one, and a move that allows one.

use claimeven_core::game::{Code, Game, Scale, State};
use claimeven_core::{Move, Outcome, Player, Position, with_game};

pub(super) type StateOf<G> = State<<G as Game>::Position>;

/// The outcome for `side` if the game is over, or if one side has banked more than the other can still reach.
pub(super) fn settled<G: Game>(game: &G, state: StateOf<G>, side: Player) -> Option<Outcome> {
    let is_out_of_reach = || G::SCALE == Scale::Margin && state.lead().abs() > game.swing(state.position);
    let score = game.result(state.position).or_else(|| is_out_of_reach().then_some(0))? + state.lead();
    Some(match if side == state.mover { score } else { -score } {
        1.. => Outcome::Win,
        0 => Outcome::Draw,
        _ => Outcome::Loss,
    })
}

/// Whether a move wins, or leaves only one move, which does. That is how misère Nim is won: by leaving one match.
pub(super) fn wins_at_once<G: Game>(game: &G, state: StateOf<G>, code: Code) -> bool {
    let after = state.after(game, code);
    let after_only_move = || {
        let mut moves = game.moves(after.position);
        let only = moves.next().filter(|_| moves.next().is_none())?;
        settled(game, after.after(game, only), state.mover)
    };
    settled(game, after, state.mover).or_else(after_only_move) == Some(Outcome::Win)
}

/// The best that a move can still lead to, looking no further than the opponent's wins at once.
pub(super) fn hope<G: Game>(game: &G, state: StateOf<G>, code: Code) -> Outcome {
    let after = state.after(game, code);
    settled(game, after, state.mover).unwrap_or_else(|| {
        let is_punished =
            after.mover != state.mover && game.moves(after.position).any(|reply| wins_at_once(game, after, reply));
        if is_punished { Outcome::Loss } else { Outcome::Win }
    })
}

/// How a move looks without a search. Better comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prospect {
    EndsInWin,
    WinsAtOnce,
    Open,
    LosesAtOnce,
}

/// The prospect of a legal move, with the repetitions so far counted.
pub(crate) fn prospect_of(position: &Position, played: Move) -> Prospect {
    with_game!(position.rules(), game => {
        let (here, state) = (position.game_from_here(game), position.state().map(|packed| game.unpack(packed)));
        prospect(here.as_ref().unwrap_or(game), state, played.code())
    })
}

/// Whether a legal move needs no search to be proven best. Where a margin counts, a move that wins may win by too little.
pub(super) fn is_plainly_best(position: &Position, played: Move) -> bool {
    let wins = || position.rules().scale() != Scale::Margin && prospect_of(position, played) == Prospect::EndsInWin;
    position.legal_moves().len() == 1 || wins()
}

pub(super) fn prospect<G: Game>(game: &G, state: StateOf<G>, code: Code) -> Prospect {
    if !wins_at_once(game, state, code) {
        if hope(game, state, code) == Outcome::Loss { Prospect::LosesAtOnce } else { Prospect::Open }
    } else if game.result(game.step(state.position, code).position).is_some() {
        Prospect::EndsInWin
    } else {
        Prospect::WinsAtOnce
    }
}
