//! The static rules at every position that can follow some seeded ones. That reaches the rare cases in which several claims,
//! guards and pairs meet in one column. The reference is minimax with a table, and knows only the safe moves.

use std::collections::HashMap;

use super::middle_game::{Plain, children};
use super::*;

/// How many positions to check on each board.
const POSITIONS: usize = 250_000;

struct Tree<'a> {
    board: &'a Plain,
    scores: HashMap<u64, i32>,
    /// The claims that rest on guards: of following up past a vertical line, past another line, and of survival.
    guarded: &'a mut [u32; 3],
}

impl Tree<'_> {
    /// The mover's score. Checks the rules here and at every position that can follow.
    fn score(&mut self, node: Node<u64>) -> i32 {
        let (board, key) = (self.board, self.board.key(node.mine, node.occupied, true)[0]);
        if let Some(&score) = self.scores.get(&key) {
            return score;
        }
        let mut best = i32::MIN;
        for child in children(board, node) {
            let after = node.child(child.played, child.replies, child.threats);
            let score = if child.replies == 0 { node.win_in(3) } else { -self.score(after) };
            let proves = |target| follow_up::proves(board, &node, &child, target) & 1 != 0;
            let is_overclaimed = (score + 1..=node.win_in(5)).any(proves);
            assert!(!is_overclaimed, "{:?} {node:?}: {:#x} scores only {score}", board.size, child.played);
            if node.plays_last_disc() && child.threats == 0 && proves(0) {
                self.guarded[0] += u32::from(needs_guard(board, &child, 0));
                self.guarded[1] += u32::from((1..4).any(|direction| needs_guard(board, &child, direction)));
            }
            best = best.max(score);
        }
        let refutes = |target| survival::refutes(board, &node, target);
        assert!(!(1..=best).any(refutes), "{:?} {node:?} scores {best}", board.size);
        self.guarded[2] += u32::from(allows_only_guards(board, &node) && refutes(1));
        self.scores.insert(key, best);
        best
    }
}

/// Whether following up would leave the attacker a line that no pair stops, and that lies above none of the defender's.
fn needs_guard(board: &Plain, child: &Children<u64>, direction: usize) -> bool {
    let claimed = child.empty & board.follower_rows & !child.playable;
    let open = board.starts(child.theirs | (child.empty & !claimed), direction);
    let pairable = if direction == 0 { 0 } else { board.with_two(board.follower_rows & child.playable, direction) };
    open & !pairable & board.up_to(board.starts(child.mine | claimed, direction)) != 0
}

/// Whether the mover has a line on the second row that no pair stops, and the opponent can afford no claim.
fn allows_only_guards(board: &Plain, node: &Node<u64>) -> bool {
    let (empty, playable) = (board.board & !node.occupied, board.playable(node.occupied));
    let lines = board.starts(node.mine | empty, 1) & board.above(board.bottom) & !board.with_two(playable, 1);
    node.plays_last_disc() && node.danger == 0 && node.empties > 8 && lines != 0
}

#[test]
fn no_rule_claims_too_much_anywhere_in_a_tree_and_guards_are_used() {
    let (mut random, mut guarded) = (ChaCha8Rng::seed_from_u64(7), [0; 3]);
    let sizes =
        [(7, 6, 4), (6, 7, 4), (7, 5, 4), (8, 5, 4), (5, 8, 4), (5, 4, 4), (6, 3, 4), (4, 6, 4), (6, 6, 5), (5, 5, 3)];
    for (columns, rows, connect) in sizes {
        let size = Size::new(columns, rows, connect).unwrap();
        let (game, board) = (Connect4::new(size), Plain::new(size));
        let mut checked = 0;
        while checked < POSITIONS {
            let plain = naive::Game::quiet(columns, rows, connect, random.random_range(12..=17), &mut random);
            let position = plain.moves().iter().fold(game.start(), |position, &it| game.play(position, it as u32));
            let mut tree = Tree { board: &board, scores: HashMap::new(), guarded: &mut guarded };
            if let (true, Ok(node)) = (plain.empties() <= 17, board.node(position)) {
                tree.score(node);
            }
            // A game that leads nowhere counts for the time that it took.
            checked += tree.scores.len() + 200;
        }
    }
    assert!(guarded.iter().all(|&count| count > 50), "{guarded:?}");
}
