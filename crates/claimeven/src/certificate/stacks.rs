//! Connect Four and 3D Connect Four as a certificate sees them: columns, and the lines through their cells.

use claimeven_core::Bounds;
use claimeven_core::game::{Code, Game, Packed};
use claimeven_core::games::connect4::Connect4;
use claimeven_core::games::score4::Score4;

use super::strategy::Provable;
use super::witness::Witness;
use crate::pairing::{Frame, cells_of, win_leaving};

/// Given one side's discs and some empty cells, returns those of the cells that would complete a line for that side.
type Threats = Box<dyn Fn(u128, u128) -> u128>;

pub(super) struct Stacks<'a, G: Game> {
    game: &'a G,
    name: String,
    frame: Frame,
    /// The mover's discs and the other side's, laid out as in [`Frame`].
    discs: fn(G::Position) -> [u128; 2],
    threats: Threats,
}

impl<'a> Stacks<'a, Connect4> {
    pub fn connect4(game: &'a Connect4) -> Self {
        let (geometry, size) = (game.geometry.clone(), game.size());
        Self {
            game,
            name: format!("connect4 {} {} {}", size.columns, size.rows, size.connect),
            frame: Frame::grid(game),
            discs: |position| [position.mine, position.theirs()],
            threats: Box::new(move |discs, empty| geometry.threats(discs, empty)),
        }
    }
}

impl<'a> Stacks<'a, Score4> {
    pub fn score4(game: &'a Score4) -> Self {
        let frame = Frame::cube();
        let threats = move |discs, empty| frame.threats(discs, empty);
        let discs = |position: <Score4 as Game>::Position| [position.mine, position.theirs()].map(Frame::by_peg);
        Self { game, name: "score4".into(), frame: Frame::cube(), discs, threats: Box::new(threats) }
    }
}

impl<G: Game> Stacks<'_, G> {
    /// The empty cells, and the playable ones in which `side` would win. Side 0 is the mover.
    fn wins(&self, position: G::Position, side: usize) -> (u128, u128) {
        let discs = (self.discs)(position);
        let empty = self.frame.board & !(discs[0] | discs[1]);
        (empty, (self.threats)(discs[side], self.frame.playable(empty)))
    }
}

impl<G: Game> Provable for Stacks<'_, G> {
    type Game = G;

    fn game(&self) -> &G {
        self.game
    }

    fn header(&self, position: G::Position, _lead: i32) -> String {
        let [mine, theirs] = (self.discs)(position);
        let disc = |cell: u128| if cell & mine != 0 { 'x' } else { 'o' };
        let columns: Vec<String> =
            self.frame.columns.iter().map(|column| cells_of(column & (mine | theirs)).map(disc).collect()).collect();
        format!("{}\nboard {}", self.name, columns.join(","))
    }

    fn move_count(&self) -> u32 {
        self.frame.columns.len() as u32
    }

    fn range(&self, position: G::Position) -> Bounds {
        let (empty, wins) = self.wins(position, 0);
        let empty = empty.count_ones() as i32;
        let (lower, upper) = if self.game.result(position).is_some_and(|score| score < 0) {
            (-win_leaving(empty), -win_leaving(empty))
        } else if wins != 0 {
            (win_leaving(empty - 1), win_leaving(empty - 1))
        } else {
            (-win_leaving(empty - 2), win_leaving(empty - 3))
        };
        Bounds { lower, upper }
    }

    fn key(&self, position: G::Position) -> Packed {
        let discs = (self.discs)(position);
        discs.min(discs.map(|cells| self.frame.reversed(cells)))
    }

    fn lookahead(&self) -> u32 {
        if self.move_count() <= 8 { 4 } else { 2 }
    }

    fn forced(&self, position: G::Position) -> Option<Code> {
        let (_, blocks) = self.wins(position, 1);
        (blocks != 0).then(|| self.frame.column_of(blocks))
    }

    fn witness(&self, position: G::Position, at_most: i32) -> Option<Witness> {
        let [attacker, defender] = (self.discs)(position);
        let empty = self.frame.board & !(attacker | defender);
        let threats = (self.threats)(defender, empty);
        match self.frame.follow_ups(defender, empty, threats, at_most).next() {
            Some(pairing) => Some(Witness::of_follow_up(&self.frame, &pairing)),
            None => self.frame.hold_out(defender, empty, threats, at_most),
        }
    }
}
