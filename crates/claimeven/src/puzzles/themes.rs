//! What a puzzle is about, read off its line of perfect play.

use std::fmt;
use std::str::FromStr;

use claimeven_core::games::AnyGame;
use claimeven_core::games::kalah::Landing;
use claimeven_core::{BoardKind, Error, Outcome, Player, Position, Rules, cause};
use serde::{Deserialize, Serialize};

use super::solution::PuzzleSolution;
use crate::coach::{self, NimCase, Parity, Promise, Reasons, Sowing};

/// The fewest plies of a line of threats, and the fewest moves of a chain, that are worth the name.
const FORCING_PLIES: usize = 5;
const CHAIN_MOVES: usize = 3;

/// An idea that a puzzle shows. It prints and parses as its name in JSON, such as `double_threat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Theme {
    /// The solution ends with two ways to win at once, of which only one can be stopped.
    DoubleThreat,
    /// The solution ends with a threat whose block allows another win, as when one lies above the other.
    StackedThreats,
    /// Each move leaves the opponent one answer at most, all the way to the win.
    ForcingLine,
    /// The first move wins, though it neither threatens nor blocks anything. In Kalah it banks no seed.
    QuietMove,
    /// Perfect play ends with the opponent under no threat, but with only moves that lose at once.
    Zugzwang,
    /// The zugzwang falls on a threat in an odd row, which stands once the first move is made.
    OddThreat,
    /// The same in an even row.
    EvenThreat,
    /// After the first move, answering each move by a follow-up rule is enough.
    FollowUp,
    /// The solution has a pop.
    Pop,
    /// The first turn has three moves or more.
    ExtraTurnChain,
    /// The solution has a capture.
    Capture,
    /// The first move makes the sum of the heaps 0.
    NimSum,
    /// The first move leaves an odd number of heaps that count 1, and none that counts more.
    MisereEnding,
    /// Every other move loses, and this one draws, or wins while it parries a threat.
    OnlyDefence,
    /// The position is won, and no other theme says how.
    OnlyWin,
}

use Theme::*;

impl Theme {
    const ALL: [Self; 15] = [
        DoubleThreat,
        StackedThreats,
        ForcingLine,
        QuietMove,
        Zugzwang,
        OddThreat,
        EvenThreat,
        FollowUp,
        Pop,
        ExtraTurnChain,
        Capture,
        NimSum,
        MisereEnding,
        OnlyDefence,
        OnlyWin,
    ];

    /// The themes that a game's puzzles can have.
    pub fn of(rules: &Rules) -> Vec<Self> {
        let (board, has_pops) = (rules.info().board, rules.info().has_pops);
        let has_lines = matches!(board, BoardKind::Grid | BoardKind::Cube);
        let suits = |theme: &Self| match (theme, rules.game()) {
            (DoubleThreat | StackedThreats | ForcingLine | Zugzwang, _) => has_lines,
            (OddThreat | EvenThreat | FollowUp, _) => has_lines && !has_pops,
            (QuietMove, _) => has_lines || board == BoardKind::Pits,
            (Pop, _) => has_pops,
            (ExtraTurnChain, _) => board == BoardKind::Pits,
            (Capture, game) => matches!(game, AnyGame::Kalah(game) if game.landing != Landing::Avalanche),
            (NimSum, _) => board == BoardKind::Heaps,
            (MisereEnding, game) => matches!(game, AnyGame::Nim(game) if !game.last_wins),
            (OnlyDefence | OnlyWin, _) => board != BoardKind::Heaps,
        };
        Self::ALL.into_iter().filter(suits).collect()
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let wanted = name.trim().to_lowercase().replace([' ', '-'], "_").replace("defense", "defence");
        let found = Self::ALL.into_iter().find(|theme| theme.to_string() == wanted);
        found.ok_or_else(|| cause::unknown_theme(name, Vec::from_iter(Self::ALL.iter().map(Self::to_string))))
    }
}

pub(super) fn find(solution: &PuzzleSolution) -> Vec<Theme> {
    let [before, after] = [0, 1].map(|index| coach::reasons(&solution.positions[index]));
    let mut found = match solution.positions[0].rules().info().board {
        BoardKind::Grid | BoardKind::Cube => of_lines(solution, &before, &after),
        BoardKind::Pits => of_pits(solution),
        _ => Vec::from_iter(
            before.nim.as_ref().map(|sum| if sum.case == NimCase::NotZero { NimSum } else { MisereEnding }),
        ),
    };
    let opponent = solution.player.other();
    let is_under_attack = ready_wins(&before, opponent) > 0
        || before.sowings.iter().any(|sowing| sowing.player == opponent && sowing.captures > 0);
    if !solution.also.is_empty() {
        return found;
    } else if solution.outcome == Outcome::Draw || (solution.others_lose && is_under_attack) {
        found.push(OnlyDefence);
    }
    if found.is_empty() { vec![OnlyWin] } else { found }
}

/// In how many ways `player` would win if it were his turn.
fn ready_wins(reasons: &Reasons, player: Player) -> usize {
    let drops = reasons.threats.iter().filter(|threat| threat.player == player && threat.playable);
    drops.count() + reasons.pops.iter().filter(|pop| pop.player == player).count()
}

fn of_lines(solution: &PuzzleSolution, before: &Reasons, after: &Reasons) -> Vec<Theme> {
    let PuzzleSolution { player, outcome, ref line, ref positions, .. } = *solution;
    // How many wins the solver had ready when the opponent made his last move.
    let last_reply = (0..line.len()).rev().find(|&index| positions[index].mover() != player);
    let ready =
        last_reply.filter(|_| solution.is_won_out()).map(|it| ready_wins(&coach::reasons(&positions[it]), player));
    let is_played_out = solution.moves().len() + 1 >= line.len();
    let is_forcing = before.forced.winner == Some(player) && before.forced.steps.len() >= FORCING_PLIES;

    // A winning drop is into the stack that its code names, at the height that the stack has then.
    let last = line.len() - 1;
    let winning = coach::reasons(&positions[last]).threats.into_iter().filter(|threat| threat.playable);
    let winning: Vec<_> = winning.map(|threat| threat.cell).filter(|cell| cell[0] == line[last].code()).collect();
    let standing = after.threats.iter().find(|threat| threat.player == player && winning.contains(&threat.cell));
    let parity = standing.filter(|_| ready == Some(0) && !positions[0].rules().info().has_pops).map(|it| it.parity);

    let follows_up = after
        .follow_up
        .as_ref()
        .is_some_and(|proof| proof.player == player && (proof.result == Promise::Win || outcome == Outcome::Draw));
    let is_quiet = ready_wins(after, player) + ready_wins(before, player.other()) == 0;
    those([
        (DoubleThreat, is_played_out && ready > Some(1)),
        (StackedThreats, is_played_out && ready == Some(1)),
        (ForcingLine, is_forcing),
        (QuietMove, is_quiet && outcome == Outcome::Win),
        (Zugzwang, ready == Some(0)),
        (OddThreat, parity == Some(Parity::Odd)),
        (EvenThreat, parity == Some(Parity::Even)),
        (FollowUp, follows_up),
        (Pop, solution.own_moves().any(|index| line[index].to_string().starts_with('p'))),
    ])
}

fn of_pits(solution: &PuzzleSolution) -> Vec<Theme> {
    let PuzzleSolution { player, outcome, ref line, ref positions, .. } = *solution;
    let banked = |position: &Position| position.state().banked[usize::from(position.mover() != player)];
    let captures = |index: usize| Sowing::of(&positions[index], line[index]).is_some_and(|sowing| sowing.captures > 0);
    those([
        (QuietMove, banked(&positions[0]) == banked(&positions[1]) && outcome == Outcome::Win),
        (ExtraTurnChain, solution.own_moves().take(CHAIN_MOVES).eq(0..CHAIN_MOVES)),
        (Capture, solution.own_moves().any(captures)),
    ])
}

fn those<const N: usize>(themes: [(Theme, bool); N]) -> Vec<Theme> {
    themes.into_iter().filter_map(|(theme, is_shown)| is_shown.then_some(theme)).collect()
}
