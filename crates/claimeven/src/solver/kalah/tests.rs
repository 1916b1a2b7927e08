//! The packed rules, the numbering and the search's edges, against the plain rules.

use claimeven_core::bits::{Ones, Word};
use claimeven_core::games::kalah::{Landing, MAX_PITS};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::board::{Board, MOST_SEEDS, Node};
use super::index::{Index, positions};
use super::network::{Networks, ProofGoal};
use super::*;
use crate::engine::Options;
use crate::limits::Limits;
use crate::platform::clock::system_clock;

/// An unfinished game with `seeds` in the pits, at least 2. They may be spread evenly or lie in a few heaps.
fn scatter(pits: usize, seeds: i32, random: &mut ChaCha8Rng) -> Position {
    let (mut rows, mut left) = ([[0; MAX_PITS]; 2], seeds as u16 - 2);
    rows.iter_mut().for_each(|row| row[random.random_range(0..pits)] = 1);
    let handful = 1 << random.random_range(0..9);
    while left > 0 {
        let heap = random.random_range(1..=left.min(handful));
        rows[random.random_range(0..2)][random.random_range(0..pits)] += heap;
        left -= heap;
    }
    Position::new(rows)
}

const LANDINGS: [Landing; 3] = [Landing::StandardCapture, Landing::EmptyCapture, Landing::Avalanche];

/// Whether the mover takes at least `target` seeds in a game with the final sweep, or `None` if `fuel` runs out.
fn takes(game: &Kalah, position: Position, target: i32, fuel: &mut u32) -> Option<bool> {
    *fuel = fuel.checked_sub(1)?;
    let all = game.unbanked(position);
    if target <= 0 || target > all || game.result(position).is_some() {
        return Some(position.seeds()[0] >= target);
    }
    let mut steps: Vec<_> = game.moves(position).map(|pit| game.step(position, pit)).collect();
    steps.sort_by_key(|step| Reverse((step.gain, step.again)));
    for step in steps {
        let needed = if step.again { target - step.gain } else { all + 1 - target };
        if takes(game, step.position, needed, fuel)? == step.again {
            return Some(true);
        }
    }
    Some(false)
}

fn check_moves<W: Word>(game: &Kalah, random: &mut ChaCha8Rng) {
    let (board, mut sure) = (Board::<W, 0>::new(game), 0);
    for _ in 0..300 {
        let most = if random.random() { MOST_SEEDS } else { 6 * game.pits as i32 };
        let position = scatter(game.pits, random.random_range(2..=most), random);
        let node = Node::<W>::new(position);
        assert!(Ones(board.moves(node.own)).eq(game.moves(position).map(|pit| pit as usize)));
        for pit in game.moves(position) {
            let (child, step) = (board.step(node, pit as usize), game.step(position, pit));
            assert_eq!((child.node, child.gain, child.again), (Node::new(step.position), step.gain, step.again));
        }
        let take = board.sure_take(node.own);
        let proof = takes(game, position, take, &mut 2000);
        assert_ne!(proof, Some(false), "{position:?}");
        sure += u32::from(take > 0 && proof.is_some());
    }
    assert!(sure > 100);
}

#[test]
fn packed_moves_follow_the_rules_and_the_sure_take_is_sure() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (pits, landing) in (1..=MAX_PITS).flat_map(|pits| LANDINGS.map(|landing| (pits, landing))) {
        let game = Kalah::new(pits, 12, landing);
        check_moves::<u128>(&game, &mut random);
        if pits < 8 {
            check_moves::<u64>(&game, &mut random);
        }
    }
}

#[test]
fn a_number_gives_back_its_position() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for pits in 1..=MAX_PITS {
        let index = Index::<u128, 0>::new(pits, MOST_SEEDS);
        for seeds in 2..=MOST_SEEDS {
            let node = Node::<u128>::new(scatter(pits, seeds, &mut random));
            let ((own, _), (other, _), number) = (index.rank(node.own), index.rank(node.other), index.of(node));
            assert!((positions(pits, seeds - 1)..positions(pits, seeds)).contains(&number));
            assert!(number < index.block(own + 1, other - 1));
            let (within, rows) = (number - index.block(own, other), u128::from(index.rows(other)));
            let row = |seeds, rank: u128| index.row(seeds, rank as u64);
            assert_eq!(Node { own: row(own, within / rows), other: row(other, within % rows) }, node);
        }
    }
}

/// No full board can be solved, but a target near either end can be: with more seeds than packed rows hold, and with
/// more than the table's scores reach.
#[test]
fn bounds_are_right_on_full_boards() {
    let (mut random, limits) = (ChaCha8Rng::seed_from_u64(3), Limits::none());
    let (meter, mut checked) = (Meter::new(&limits, system_clock), [[0; 2]; 2]);
    for (pits, landing) in [(6, 0), (7, 1), (11, 1), (12, 0)] {
        let game = Kalah::new(pits, 12, LANDINGS[landing]);
        let resources = Options::default().no_book().threads(1).memory(8 << 20).resources().unwrap();
        let (solver, total) = (game.solver(&resources).unwrap(), game.total_seeds() as i32);
        for _ in 0..150 {
            let seeds = total - random.random_range(0..40);
            let (position, need) = (scatter(pits, seeds, &mut random), random.random_range(1..8));
            let take = if random.random() { need } else { seeds + 1 - need };
            let Some(expected) = takes(&game, position, take, &mut 3000) else { continue };
            // Either search may start on a move that it cannot finish.
            let Some(bound) =
                solver.settle(position, 2 * take - seeds, 5000, crate::solver::Role::Question, &meter).unwrap()
            else {
                continue;
            };
            assert_eq!(bound >= 2 * take - seeds, expected, "{position:?} {take}");
            let bounding_take = (bound + seeds) / 2 + i32::from(!expected);
            assert_ne!(takes(&game, position, bounding_take, &mut 3000), Some(!expected), "{position:?} {take}");
            checked[usize::from(seeds > MOST_SEEDS)][usize::from(expected)] += 1;
        }
    }
    assert!(checked.as_flattened().iter().all(|&count| count >= 15), "{checked:?}");
}

#[test]
fn the_networks_know_which_goals_are_cheap() {
    for (pits, landing) in (4..=8).flat_map(|pits| [(pits, LANDINGS[0]), (pits, LANDINGS[1])]) {
        let game = Kalah::new(pits, 4, landing);
        let (networks, start) = (Networks::<0>::built_in(&game).unwrap(), Node::<u128>::new(game.start()));
        let cost = |target, mover_wins| networks.cost::<u64, _>(start, ProofGoal { target, top: 12 }, mover_wins);
        let half = 4 * pits as i32;
        assert!(cost(half / 2, true) < cost(half, true) && cost(half * 3 / 2, false) < cost(half, false));
    }
}
