//! A proof by follow-up, with the cells that it hands to each side. `pairing/` finds it.

use claimeven_core::bits::Bits;
use claimeven_core::{Move, Player, Position, Status};
use serde::Serialize;

use super::board::{Cell, Discs};
use crate::pairing::{Answer, Pairing, cells_of};

/// What following up is sure to achieve. A win compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Promise {
    /// The follower does not lose. Other play may win.
    AtLeastDraw,
    /// The follower wins.
    Win,
}

/// How the follower pairs the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// He pairs every stack from its top. With an even number of rows he gets the even ones.
    Claimeven,
    /// He pairs some stacks from a threat of his, and the others from the top. With an even number of rows, that is the
    /// rule of the odd threat.
    Threat,
    /// One of those, with [pairs](FollowUp::pairs) or [inverses](FollowUp::inverses) that stop the lines which it would
    /// leave open.
    Combined,
}

/// An empty cell, and who will get it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Claim {
    /// The cell.
    pub cell: Cell,
    /// Who gets it.
    pub player: Player,
}

/// A proof that one side needs only to answer each move: a move to a [shared](Self::shared) cell with any other shared
/// cell, and every other move on top of it. Only the rule [`Rule::Combined`] has further answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FollowUp {
    /// The follower.
    pub player: Player,
    /// What he achieves.
    pub result: Promise,
    /// How he pairs the cells.
    pub rule: Rule,
    /// The move that he makes first, if it is his turn. Its cell is among [`Self::cells`].
    pub after: Option<Move>,
    /// Who gets which cell. Those above a threat that ends the game go to nobody.
    pub cells: Vec<Claim>,
    /// Cells that may go to either side. He answers one with any other that is playable. If there is none, he takes a
    /// playable cell of a pair, and the rest of that pair counts as shared.
    pub shared: Vec<Cell>,
    /// He answers a move to either cell of a pair with the other. Both are playable, or one is on top of the other.
    pub pairs: Vec<[Cell; 2]>,
    /// In 3D: two cells of the third level, of which he gets one, as he does of the two above. He never starts on them.
    /// If they are playable he answers one with the other, and then the tops form a pair. If not, he answers the first
    /// move below either by taking it, and the other on top. The cells that are left of those pegs count as shared.
    pub inverses: Vec<[Cell; 2]>,
    /// A line that his cells complete, if he wins.
    pub line: Vec<Cell>,
}

impl FollowUp {
    /// How much there is to remember besides answering on top.
    pub(in crate::coach) fn exceptions(&self) -> usize {
        usize::from(!self.shared.is_empty()) + self.pairs.len() + 2 * self.inverses.len()
    }
}

/// The strongest proof for the side that has just moved, or for the mover after one move. Of equally strong ones it
/// takes the simplest.
pub(in crate::coach) fn find(position: &Position, board: &Discs, mover: Player) -> Option<FollowUp> {
    let after_move = |played: Move| {
        let after = position.play(played).ok().filter(|after| matches!(after.status(), Status::Ongoing(_)))?;
        let mut proof = prove(&Discs::of(&after)?, mover)?;
        proof.cells.insert(0, Claim { cell: board.frame.place(board.landing(played)), player: mover });
        Some(FollowUp { after: Some(played), ..proof })
    };
    let proofs =
        prove(board, mover.other()).into_iter().chain(position.legal_moves().into_iter().filter_map(after_move));
    proofs.min_by_key(|proof| (std::cmp::Reverse(proof.result), proof.pairs.len() + proof.inverses.len()))
}

/// Whether a pairing of cells holds in `position`. A pop undoes it, and a swap hands it to the other player.
pub(in crate::coach) fn applies(position: &Position) -> bool {
    !position.rules().info().has_pops && !position.may_swap()
}

/// The strongest proof for the `follower`, who has just moved.
pub(in crate::coach) fn prove(board: &Discs, follower: Player) -> Option<FollowUp> {
    let simplest = |opponents_most: i32| {
        let pairings =
            board.frame.follow_ups(board.discs(follower), board.empty(), board.threats(follower), opponents_most);
        pairings.min_by_key(|pairing| pairing.answers.len())
    };
    let drawing = simplest(0)?;
    let pairing = if drawing.own_lines.is_empty() { simplest(-1).unwrap_or(drawing) } else { drawing };
    Some(describe(board, follower, &pairing))
}

fn describe(board: &Discs, follower: Player, pairing: &Pairing) -> FollowUp {
    let frame = &board.frame;
    let reach = board.empty() & !frame.above(pairing.claimed & board.threats(follower));
    let claimed = pairing.claimed & reach;
    let claim = |cell: u128| {
        let player = if cell & claimed != 0 { follower } else { follower.other() };
        Claim { cell: frame.place(cell), player }
    };

    let (mut pairs, mut inverses, mut shared) = (Vec::new(), Vec::new(), reach & !(claimed | claimed >> 1));
    for &answer in &pairing.answers {
        let cells = answer.cells();
        let places = [cells, cells ^ cells.lowest()].map(|cell| frame.place(cell));
        if matches!(answer, Answer::Guard(_)) || cells & pairing.upper != 0 {
            pairs.push(places);
            shared &= !cells;
        } else {
            inverses.push(places);
            shared &= !(cells >> 1 | cells | cells << 1);
        }
    }

    // The line to show is one that is nearly complete, and low.
    let lacking = |line: u128| line & board.empty();
    let reachable = pairing.own_lines.iter().copied().filter(|&line| lacking(line) & !reach == 0);
    let line = reachable.min_by_key(|&line| (lacking(line).count_ones(), lacking(frame.below(line)).count_ones()));
    let rule = match (pairing.answers.is_empty(), pairing.shifted) {
        (false, _) => Rule::Combined,
        (true, 0) => Rule::Claimeven,
        (true, _) => Rule::Threat,
    };
    FollowUp {
        player: follower,
        result: if line.is_some() { Promise::Win } else { Promise::AtLeastDraw },
        rule,
        after: None,
        cells: cells_of(claimed | claimed >> 1).map(claim).collect(),
        shared: board.places(shared),
        pairs,
        inverses,
        line: board.places(line.unwrap_or(0)),
    }
}
