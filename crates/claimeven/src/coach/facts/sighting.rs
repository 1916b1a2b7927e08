//! A win that can be seen on a board of lines without the solver, and what kind of win it is.

use claimeven_core::games::AnyGame;
use claimeven_core::games::popout::POP;
use claimeven_core::{Move, Player, Position, Status};

use super::Motif;
use super::board::{Cell, Discs};
use super::follow_up::{self, FollowUp, Promise};
use super::forced::{self, Forced, Why};
use super::reasons::{self, Parity};

/// A forced win with at least this many threats is called a forcing line, however it ends.
const FORCING_THREATS: usize = 3;

pub(in crate::coach) enum Sighting {
    Combination(Combination),
    /// With the cells that its line still lacks.
    FollowUp(FollowUp, Vec<Cell>),
}

/// A forced win.
pub(in crate::coach) struct Combination {
    pub winner: Player,
    pub moves: Vec<Move>,
    /// How many of the moves come before the loser's last, which is hopeless.
    pub lead_in: usize,
    /// The moves with which the winner threatens to win at that point.
    pub ready: Vec<Move>,
    /// How it ends. That is never [`Motif::ForcingLine`].
    pub ending: Motif,
    /// How many of the winner's moves leave one answer at most.
    threats: usize,
    /// Where he may complete a line at the end. There are none if a pop has moved the discs by then.
    cells: Vec<Cell>,
}

impl Sighting {
    /// The plainest way to see that `winner` wins a game that goes on. A follow-up counts once its first move is made.
    pub fn of(position: &Position, winner: Player) -> Option<Self> {
        let board = Discs::of(position)?;
        let has_moved = position.status() == Status::Ongoing(winner.other());
        let proof = (has_moved && follow_up::applies(position)).then(|| follow_up::prove(&board, winner)).flatten();
        let proof = proof.filter(|proof| proof.result == Promise::Win).map(|proof| Self::following_up(&board, proof));
        let combination = Combination::of(position, &forced::find(position)).filter(|it| it.winner == winner);
        combination.map(Self::Combination).into_iter().chain(proof).min_by_key(Self::obscurity)
    }

    pub fn following_up(board: &Discs, proof: FollowUp) -> Self {
        let lacking = proof.line.iter().copied().filter(|&cell| board.frame.cell(cell) & board.empty() != 0).collect();
        Self::FollowUp(proof, lacking)
    }

    pub fn motif(&self) -> Motif {
        match self {
            Self::Combination(combination) if combination.threats >= FORCING_THREATS => Motif::ForcingLine,
            Self::Combination(combination) => combination.ending,
            Self::FollowUp(_, lacking) => match lacking[..] {
                [threat] if Parity::of(threat) == Parity::Odd => Motif::OddThreat,
                [_] => Motif::EvenThreat,
                _ => Motif::Claimeven,
            },
        }
    }

    /// How hard it is for a person to see, measured in plies of play that would be as hard to follow.
    pub fn obscurity(&self) -> usize {
        match self {
            Self::Combination(combination) => combination.lead_in,
            Self::FollowUp(proof, _) => proof.exceptions(),
        }
    }

    /// The moves that its sentences mention, and the cells that decide it.
    pub fn into_parts(self) -> (Vec<Move>, Vec<Cell>) {
        match self {
            Self::Combination(combination) => (combination.moves, combination.cells),
            Self::FollowUp(proof, _) => (Vec::new(), proof.line),
        }
    }
}

impl Combination {
    /// What the `forced` line of `position` amounts to, if it ends in a win.
    pub fn of(position: &Position, forced: &Forced) -> Option<Self> {
        let (winner, steps) = (forced.winner?, &forced.steps);
        let last = steps.last()?;
        let last_reply = steps.iter().rposition(|step| step.player != winner);
        let lead_in = last_reply.unwrap_or(0);
        let cornered = steps[..lead_in].iter().try_fold(position.clone(), |it, step| it.play(step.played)).ok()?;
        let board = Discs::of(&cornered)?;
        let ready = ready_wins(&cornered, &board, winner);
        let is_stacked = |[column, row]: Cell| last.cell == Some([column, row + 1]);
        let ending = match ready.len() {
            _ if last_reply.is_none() => Motif::ImmediateWin,
            0 => Motif::Zugzwang,
            1 if ready[0].code() >= POP => Motif::Pop,
            1 if steps[lead_in].cell.is_some_and(is_stacked) => Motif::StackedThreats,
            // In PopOut, the block may be answered by a pop.
            1 => Motif::Pop,
            _ => Motif::DoubleThreat,
        };
        let threats = board.threats(winner);
        let cells = match ending {
            _ if steps[..lead_in].iter().any(|step| step.cell.is_none()) => 0,
            Motif::Zugzwang => threats & board.playable() << 1,
            Motif::StackedThreats => threats & board.playable() | last.cell.map_or(0, |cell| board.frame.cell(cell)),
            _ => threats & board.playable(),
        };
        Some(Self {
            winner,
            moves: steps.iter().map(|step| step.played).collect(),
            lead_in,
            ready,
            ending,
            threats: steps.iter().filter(|step| step.why == Why::Forces).count(),
            cells: board.places(cells),
        })
    }
}

/// The moves with which `player` would win if it were his turn.
fn ready_wins(position: &Position, board: &Discs, player: Player) -> Vec<Move> {
    let drops = board.places(board.threats(player) & board.playable()).into_iter().map(|[column, _]| column);
    let pops = match position.rules().game() {
        AnyGame::PopOut(game) => reasons::pops(game, position.inner(game), position.mover()),
        _ => Vec::new(),
    };
    let codes: Vec<_> =
        drops.chain(pops.iter().filter(|pop| pop.player == player).map(|pop| POP + pop.cell[0])).collect();
    position.rules().moves().into_iter().filter(|played| codes.contains(&played.code())).collect()
}
