//! The static rules with 20 to 30 empty cells, where they cut most. The naive search is too slow there, so the reference
//! is a null-window search with a table. It knows only the safe moves, which are checked against the naive search.

use std::cmp::Reverse;

use rand::seq::IteratorRandom;

use super::*;

pub(super) type Plain = Board<u64, SENTINELS>;

/// A claim is left unchecked if the reference needs more nodes than this.
const FUEL: u32 = 30_000;

pub(super) fn children(board: &Plain, node: Node<u64>) -> impl Iterator<Item = Children<u64>> {
    let cells = board.column.into_iter().map(move |column| node.moves & column).filter(|&cell| cell != 0);
    cells.map(move |cell| Children::new(board, &node, cell))
}

struct Reference<'a> {
    board: &'a Plain,
    table: &'a Table<u64>,
    fuel: u32,
}

impl Reference<'_> {
    /// Whether the mover scores at least `target`, or `None` if the fuel runs out.
    fn reaches(&mut self, node: Node<u64>, target: i32) -> Option<bool> {
        self.fuel = self.fuel.checked_sub(1)?;
        let place = self.table.view().place(self.board.key(node.mine, node.occupied, true)[0]);
        let known = place.probe::<u64>().answer(target).map(|bound| bound >= target);
        if let Some(known) = node.bounds().settles(target).or(known) {
            return Some(known);
        }
        let (mut moves, fuel, mut reaches) = (Vec::from_iter(children(self.board, node)), self.fuel, false);
        let centrality = |child: &Children<u64>| (self.board.columns_of(child.played) & self.board.slope).count();
        moves.sort_by_key(|child| Reverse((child.threats.count(), centrality(child))));
        for child in moves {
            reaches = reaches || self.move_reaches(node, &child, target)?;
        }
        place.store::<u64>(target - i32::from(!reaches), reaches, (fuel - self.fuel).into());
        Some(reaches)
    }

    fn move_reaches(&mut self, node: Node<u64>, child: &Children<u64>, target: i32) -> Option<bool> {
        if child.replies == 0 {
            return Some(node.win_in(3) >= target);
        }
        Some(!self.reaches(node.child(child.played, child.replies, child.threats), 1 - target)?)
    }
}

/// Plays seeded games of safe moves, and shows `check` their nodes with 20 to 30 empty cells. A game ends once `check`
/// returns true, so each gives its earliest claim.
fn for_middle_games(games: usize, mut check: impl FnMut(&mut Reference<'_>, Node<u64>) -> bool) {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for (columns, rows, connect) in [(7, 6, 4), (6, 7, 4), (6, 6, 4), (7, 5, 4), (8, 5, 4), (5, 8, 4), (6, 6, 5)] {
        let board = Plain::new(Size::new(columns, rows, connect).unwrap());
        let table = Table::new(board.key_bits(), 4 << 20, 4 << 20).unwrap();
        for _ in 0..games {
            let (mut node, first) = (board.node(Default::default()).unwrap(), random.random_range(22..=30));
            while node.empties >= 20
                && !(node.empties <= first && check(&mut Reference { board: &board, table: &table, fuel: FUEL }, node))
                && let Some(child) = children(&board, node).filter(|child| child.replies != 0).choose(&mut random)
            {
                node = node.child(child.played, child.replies, child.threats);
            }
        }
    }
}

#[test]
fn following_up_is_sound() {
    // The confirmed claims of a draw, a win and an early win; then those without control, and those with over 25 empties.
    let (mut claims, mut unchecked) = ([0; 5], 0);
    for_middle_games(400, |reference, node| {
        let board = reference.board;
        let claim = |child| {
            let target =
                (0..=node.win_in(5)).rev().find(|&target| follow_up::proves(board, &node, &child, target) & 1 != 0);
            Some((child, target?))
        };
        let Some((child, target)) = children(board, node).find_map(claim) else { return false };
        let holds = reference.move_reaches(node, &child, target);
        assert_ne!(holds, Some(false), "{:?} {node:?}: {:#x} is claimed to score {target}", board.size, child.played);
        let checked = u32::from(holds.is_some());
        claims[target.min(2) as usize] += checked;
        claims[3] += checked * u32::from(!node.plays_last_disc());
        claims[4] += checked * u32::from(node.empties > 25);
        unchecked += 1 - checked;
        true
    });
    assert!(claims.iter().all(|&count| count > 20) && unchecked < 400, "{claims:?} {unchecked}");
}

#[test]
fn survival_is_sound() {
    // The confirmed claims; those that rule out every win, those that are exact, and those with over 25 empties.
    let (mut claims, mut unchecked) = ([0; 4], 0);
    for_middle_games(150, |reference, node| {
        let board = reference.board;
        let Some(target) = (1..=node.win_in(7)).find(|&target| survival::refutes(board, &node, target)) else {
            return false;
        };
        let wins = reference.reaches(node, target);
        assert_ne!(wins, Some(true), "{:?} {node:?} is claimed to score under {target}", board.size);
        let checked = u32::from(wins.is_some());
        claims[0] += checked;
        claims[1] += checked * u32::from(target == 1);
        claims[2] += checked * u32::from(reference.reaches(node, target - 1) == Some(true));
        claims[3] += checked * u32::from(node.empties > 25);
        unchecked += 1 - checked;
        true
    });
    assert!(claims.iter().all(|&count| count > 10) && unchecked < 100, "{claims:?} {unchecked}");
}
