//! The parts of the tuned search, each against the naive one. `tests/library/solver.rs` checks the whole.

use std::collections::HashMap;

use claimeven_core::bits::{Bits, Word};
use claimeven_core::game::Game;
use claimeven_core::games::connect4::{BYTES, Connect4, DENSE, Packing, SENTINELS, Size};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::board::{Board, Children, Node};
use super::order::{Linear, Order};
use super::search::Search;
use super::small_network::used_rows;
use super::{follow_up, survival, weights};
use crate::Instructions;
use crate::pairing::Frame;
use crate::solver::runtime::{Detected, History, Slot, Table, Vectorised, Worker};
use crate::solver::simd::BLOCK;

mod middle_game;
#[path = "../../../tests/library/naive/mod.rs"]
mod naive;
mod whole_trees;

/// Even and odd heights and widths, several line lengths, and boards past 64 bits.
const SIZES: [(u32, u32, u32); 21] = [
    (7, 6, 4),
    (6, 7, 4),
    (7, 5, 4),
    (8, 5, 4),
    (5, 4, 4),
    (4, 9, 4),
    (9, 4, 4),
    (7, 7, 4),
    (10, 6, 4),
    (8, 8, 4),
    (9, 7, 4),
    (16, 4, 4),
    (4, 16, 4),
    (12, 5, 4),
    (9, 9, 4),
    (5, 4, 3),
    (4, 5, 3),
    (3, 8, 3),
    (7, 6, 5),
    (8, 7, 5),
    (8, 8, 6),
];

/// Calls `check` on seeded positions with few enough empty cells for the naive search.
fn for_positions(per_size: usize, mut check: impl FnMut(&Board<u128, SENTINELS>, Node<u128>, &mut naive::Game)) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (columns, rows, connect) in SIZES {
        let size = Size::new(columns, rows, connect).unwrap();
        let (game, board) = (Connect4::new(size), Board::new(size));
        for _ in 0..per_size {
            let mut plain = naive::Game::quiet(columns, rows, connect, random.random_range(4..=15), &mut random);
            let position =
                plain.moves().iter().fold(game.start(), |position, &column| game.play(position, column as u32));
            if let (true, Ok(node)) = (plain.empties() <= 16, board.node(position)) {
                check(&board, node, &mut plain);
            }
        }
    }
}

/// Checks every claim that `rule` makes for a move, and counts those for a draw, a win and an early win.
fn check_follow_up(rule: impl Fn(&Board<u128, SENTINELS>, &Node<u128>, &Children<u128>, i32) -> bool) -> [u32; 3] {
    let mut claims = [0; 3];
    for_positions(600, |board, node, plain| {
        for column in (0..board.size.columns as usize).filter(|&column| (node.moves & board.column[column]).any()) {
            let child = Children::new(board, &node, node.moves & board.column[column]);
            if let Some(target) = (0..=node.win_in(5)).rev().find(|&target| rule(board, &node, &child, target)) {
                let score = plain.move_score(column);
                assert!(score >= target, "{plain:?}: column {column} is claimed to score {target}, but scores {score}");
                claims[target.min(2) as usize] += 1;
            }
        }
    });
    claims
}

#[test]
fn every_proof_by_following_up_has_a_witness() {
    let claims = check_follow_up(|board, node, child, target| {
        let is_proven = board.four() && target <= 1 && follow_up::proves(board, node, child, target) & 1 != 0;
        let frame = || Frame::grid(&Connect4::new(board.size));
        let has_witness = || frame().follow_ups(child.mine, child.empty, child.threats, -target).next().is_some();
        assert!(!is_proven || has_witness(), "{:?} {node:?}: {:#x} for {target}", board.size, child.played);
        is_proven
    });
    assert!(claims[0] > 100 && claims[1] > 100, "{claims:?}");
}

/// The columns of the mover's threats that shift a column's pairs.
fn shifting_columns(board: &Board<u128, SENTINELS>, child: &Children<u128>) -> Vec<u128> {
    let threats = child.threats & !board.follower_rows & !child.playable;
    board.column.into_iter().filter(|column| column & threats != 0).collect()
}

#[test]
fn following_up_with_control_is_sound() {
    let claims = check_follow_up(|board, node, child, target| {
        node.plays_last_disc() && follow_up::claiming(board, child, board.follower_rows, target) & 1 != 0
    });
    assert!(claims.iter().all(|&count| count > 100), "{claims:?}");
}

#[test]
fn pairing_the_cells_that_are_left_over_is_sound() {
    let claims = check_follow_up(|board, node, child, target| {
        let left_over = board.follower_rows & child.playable;
        let attacker = child.theirs | (child.empty & !board.follower_rows) | left_over;
        let needs_pair = |direction| board.starts(attacker, direction) & board.with_two(left_over, direction) != 0;
        node.plays_last_disc()
            && (1..4).any(needs_pair)
            && follow_up::claiming(board, child, board.follower_rows, target) & 1 != 0
    });
    assert!(claims.iter().sum::<u32>() > 30, "{claims:?}");
}

#[test]
fn one_shifting_threat_gains_control() {
    let claims = check_follow_up(|board, node, child, target| {
        let holds = |column| follow_up::claiming(board, child, board.follower_rows ^ column, target) & 1 != 0;
        !node.plays_last_disc() && shifting_columns(board, child).into_iter().any(holds)
    });
    assert!(claims[1] + claims[2] > 100, "{claims:?}");
}

#[test]
fn two_shifting_threats_keep_control() {
    let claims = check_follow_up(|board, node, child, target| {
        let holds =
            |pair: &[u128]| follow_up::claiming(board, child, board.follower_rows ^ pair[0] ^ pair[1], target) & 1 != 0;
        node.plays_last_disc() && shifting_columns(board, child).windows(2).any(holds)
    });
    assert!(claims[1] + claims[2] > 10, "{claims:?}");
}

#[test]
fn the_follow_up_rules_are_sound_together() {
    let claims = check_follow_up(|board, node, child, target| follow_up::proves(board, node, child, target) & 1 != 0);
    assert!(claims.iter().all(|&count| count > 100), "{claims:?}");
}

#[test]
fn survival_is_sound_and_also_helps_a_loser() {
    let (mut claims, mut by_losers) = (0, 0);
    for_positions(1500, |board, node, plain| {
        if let Some(target) = (1..=node.win_in(3)).find(|&target| survival::refutes(board, &node, target)) {
            let score = plain.score();
            assert!(score < target, "{plain:?} is claimed to score under {target}, but scores {score}");
            claims += 1;
            by_losers += u32::from(score > 0 && score == target - 1);
        }
    });
    assert!(claims > 1000 && by_losers > 100, "{claims} {by_losers}");
}

#[test]
fn safe_moves_are_those_that_do_not_lose_at_once() {
    for_positions(100, |board, node, plain| {
        for column in plain.legal() {
            assert_eq!((node.moves & board.column[column]).any(), !plain.gives_away(column), "{plain:?} {column}");
        }
    });
}

/// Every target on every instruction set, with the smallest table that keeps keys exact.
fn check_search<W: Vectorised, K: Slot, const PACKING: Packing>(size: Size, random: &mut ChaCha8Rng) {
    let (game, board) = (Connect4::new(size), Board::<W, PACKING>::new(size));
    let bytes = Table::<K>::least_bytes(board.key_bits());
    let tables: Vec<_> =
        Instructions::available().map(|set| (set, Table::new(board.key_bits(), bytes, bytes).unwrap())).collect();
    for _ in 0..40 {
        let mut plain = naive::Game::quiet(size.columns, size.rows, size.connect, random.random_range(2..=15), random);
        let position = plain.moves().iter().fold(game.start(), |position, &column| game.play(position, column as u32));
        let (true, Ok(node)) = (plain.empties() <= 16, board.node(position)) else { continue };
        let score = plain.score();
        for target in node.bounds().lower..=node.bounds().upper + 1 {
            let run = |(set, table): &(Instructions, Table<K>)| {
                let order = Order::built_in(&board, Detected::new(*set));
                let mut history = History::new();
                let mut search = Search::new(&board, &order, &mut history, Worker::alone(table.view(), u64::MAX));
                (search.run(Detected::new(*set), node, target).ok().unwrap(), search.worker.nodes)
            };
            let results: Vec<_> = tables.iter().map(run).collect();
            let bound = results[0].0;
            assert!(if bound >= target { score >= bound } else { score <= bound }, "{plain:?}: {bound} for {target}");
            assert!(results.iter().all(|result| *result == results[0]), "{plain:?}: {results:?}");
        }
    }
}

#[test]
fn every_layout_and_instruction_set_returns_true_bounds_with_a_tiny_table() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for (columns, rows, connect) in SIZES {
        let size = Size::new(columns, rows, connect).unwrap();
        if size.fits_bytes() {
            check_search::<u64, u64, BYTES>(size, &mut random);
        }
        if size.fits_64_bits() {
            check_search::<u64, u64, SENTINELS>(size, &mut random);
        }
        if size.fits_densely() {
            check_search::<u64, u128, DENSE>(size, &mut random);
        }
        check_search::<u128, u128, SENTINELS>(size, &mut random);
    }
}

#[test]
fn mirroring_reverses_the_columns() {
    for_positions(5, |board, node, _| {
        let (mirrored, last) = (board.mirror(node.mine), board.size.columns as usize - 1);
        for column in 0..=last {
            let height =
                |cells: u128, column: usize| (cells & board.column[column]) >> board.column[column].lowest().ilog2();
            assert_eq!(height(mirrored, column), height(node.mine, last - column));
        }
    });
}

/// Each step of the search on its own, since a whole search could hide a mask that is wrong in a rare case.
#[test]
fn a_board_without_sentinels_sees_what_one_with_sentinels_does() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let sizes = (4..=16).flat_map(|columns| (4..=64 / columns).map(move |rows| Size::new(columns, rows, 4).unwrap()));
    for size in sizes {
        let (game, wide, dense) =
            (Connect4::new(size), Board::<u128, SENTINELS>::new(size), Board::<u64, DENSE>::new(size));
        let mut keys = HashMap::new();
        for _ in 0..40 {
            let mut position = game.start();
            while let (Ok(one), Ok(other)) = (wide.node(position), dense.node(position)) {
                assert_eq!([one.moves, one.danger].map(|cells| dense.import(cells)), [other.moves, other.danger]);
                assert_eq!(dense.import(wide.mirror(one.mine)), dense.mirror(other.mine));
                let wide_key = wide.key(one.mine, one.occupied, true);
                assert_eq!(*keys.entry(dense.key(other.mine, other.occupied, true)).or_insert(wide_key), wide_key);

                let column = wide.columns_with(one.moves).choose(&mut random).unwrap();
                let first = Children::new(&wide, &one, one.moves & wide.column[column]);
                let second = Children::new(&dense, &other, other.moves & dense.column[column]);
                for target in 0..=one.win_in(5).min(4) {
                    let proves = follow_up::proves(&wide, &one, &first, target) & 1;
                    assert_eq!(follow_up::proves(&dense, &other, &second, target) & 1, proves, "{size:?} {one:?}");
                }
                for target in 1..=one.win_in(3) {
                    let refutes = survival::refutes(&wide, &one, target);
                    assert_eq!(survival::refutes(&dense, &other, target), refutes, "{size:?} {one:?} {target}");
                }
                position = game.play(position, column as u32);
                if game.result(position).is_some() {
                    break;
                }
            }
        }
    }
}

#[test]
fn the_small_networks_are_whole() {
    assert_eq!(weights::linear().len(), Linear::BYTES);
    for (columns, rows) in [(6, 6), (6, 7), (7, 6), (7, 7), (8, 5), (8, 6)] {
        let bytes = weights::network(Size::new(columns, rows, 4).unwrap()).unwrap();
        let block = used_rows(u64::MAX >> (64 - columns * rows)).count() * BLOCK;
        assert!(bytes.len() > Linear::BYTES && (bytes.len() - Linear::BYTES).is_multiple_of(block), "{columns}x{rows}");
    }
}
