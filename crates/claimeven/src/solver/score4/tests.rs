//! Each static rule by itself, against a search that knows only the rules of the game.

use std::cmp::Reverse;
use std::collections::HashMap;

use claimeven_core::game::Game;
use claimeven_core::games::score4::{PEG, Position, Score4, lines};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::canonical::CanonicalKey;
use super::follow_up::{Assured, assured};
use super::lines::Members;
use super::node::Node;
use super::order::CubeWeights;
use super::search::{Search, WIN};
use super::tactics::has_sequence;
use crate::pairing::Frame;
use crate::solver::Instructions;
use crate::solver::network::{self, Evaluator, Lattice};
use crate::solver::runtime::{Detected, History, Table, Worker};

fn children(position: Position) -> impl Iterator<Item = Position> {
    Score4.moves(position).map(move |peg| Score4.step(position, peg).position)
}

fn wins_at_once(position: Position) -> bool {
    children(position).any(|child| lines(child.theirs()) != 0)
}

/// Whether the mover's outcome, from -1 to 1, is at least `target`.
fn reaches(position: Position, target: i32, seen: &mut HashMap<(Position, i32), bool>) -> bool {
    if let Some(score) = Score4.result(position) {
        return score.signum() >= target;
    }
    if let Some(&known) = seen.get(&(position, target)) {
        return known;
    }
    let found = wins_at_once(position) || children(position).any(|child| !reaches(child, 1 - target, seen));
    seen.insert((position, target), found);
    found
}

/// The positions of seeded games in which nobody allows a win at once.
fn positions(games: usize, seed: u64) -> Vec<Position> {
    let (mut random, mut all) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    for _ in 0..games {
        let (mut position, choices) = (Position::default(), random.random_range(1..=3));
        let spared = (0..random.random_range(0..6)).fold(0, |pegs, _| pegs | PEG << random.random_range(0..16));
        loop {
            // Moves that leave the opponent few lines make long games, and spared pegs give them deep endings.
            let safe = children(position).filter(|&child| !wins_at_once(child)).choose_multiple(&mut random, choices);
            let cost =
                |&child: &Position| ((child.occupied & spared).count_ones(), Node::new(child).live[0].count_ones());
            let Some(next) = safe.into_iter().min_by_key(cost) else { break };
            position = next;
            all.extend(Score4.result(position).is_none().then_some(position));
        }
    }
    all
}

#[test]
fn a_node_follows_the_rules() {
    for position in positions(60, 1) {
        let node = Node::new(position);
        let cells = |wanted: &dyn Fn(u64) -> bool| {
            Members(!position.occupied).map(|cell| 1 << cell).filter(|&cell| wanted(cell)).sum::<u64>()
        };
        assert_eq!(
            node.threats,
            [position.mine, position.theirs()].map(|beads| cells(&|cell| lines(beads | cell) != 0))
        );
        for (cell, child) in
            Members(position.playable()).map(|cell| (cell, Score4.step(position, cell as u32 % 16).position))
        {
            assert_eq!(node.play(cell), Node::new(child));
            assert_eq!(node.safe() >> cell & 1 == 1, !wins_at_once(child));
            assert_eq!(node.forcing() >> cell & 1 == 1, wins_at_once(Position { mine: child.theirs(), ..child }));
        }
    }
}

#[test]
fn following_up_is_sound_for_both_players() {
    let mut counts = HashMap::new();
    for position in positions(1500, 2).into_iter().filter(|position| position.occupied.count_zeros() <= 14) {
        let node = Node::new(position);
        let claim = assured(&node);
        if claim != Assured::Nothing {
            assert!(!reaches(position, i32::from(claim == Assured::Draw), &mut HashMap::new()), "{position:?}");
            *counts.entry((node.plays_last_bead(), claim == Assured::Win)).or_insert(0) += 1;
        }
    }
    assert!(counts.len() == 4 && counts.values().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn every_proof_by_following_up_has_a_witness() {
    let (frame, mut count) = (Frame::cube(), 0);
    for position in positions(300, 3) {
        let (node, defender, empty) =
            (Node::new(position), Frame::by_peg(position.theirs()), Frame::by_peg(!position.occupied));
        // With no line but vertical ones left, there is nothing to pair.
        if assured(&node) != Assured::Nothing && node.live[0] != 0 {
            let at_most = -i32::from(assured(&node) == Assured::Win);
            assert!(
                frame.follow_ups(defender, empty, frame.threats(defender, empty), at_most).next().is_some(),
                "{position:?}"
            );
            count += 1;
        }
    }
    assert!(count > 500, "{count}");
}

/// A search that is fast enough for the middle game, and knows no static rule: only the safe moves, and their order.
struct Reference {
    weights: CubeWeights,
    table: Table<u128>,
    fuel: u32,
}

impl Reference {
    /// Whether the mover's outcome is at least `target`, or `None` if the fuel runs out. He cannot win at once.
    fn reaches(&mut self, node: &Node, target: i32) -> Option<bool> {
        if node.safe() == 0 {
            return Some(node.is_full() && target <= 0);
        }
        self.fuel = self.fuel.checked_sub(1)?;
        let key = u128::from(node.mine) << 64 | u128::from(node.occupied);
        if let Some(bound) = self.table.view().place(key).probe::<u64>().answer(target) {
            return Some(bound >= target);
        }
        let (mut cells, fuel, mut reaches) = (Vec::from_iter(Members(node.safe())), self.fuel, false);
        cells.sort_by_cached_key(|&cell| Reverse(self.weights.rank(node, cell, &node.play(cell))));
        for cell in cells {
            reaches = reaches || !self.reaches(&node.play(cell), 1 - target)?;
        }
        self.table.view().place(key).store::<u64>(target - i32::from(!reaches), reaches, (fuel - self.fuel).into());
        Some(reaches)
    }
}

#[test]
fn following_up_is_sound_with_20_to_30_empty_cells() {
    let table = Table::new(u128::BITS, 16 << 20, 16 << 20).unwrap();
    let (mut reference, mut counts, mut unchecked) =
        (Reference { weights: CubeWeights::built_in(), table, fuel: 0 }, HashMap::new(), 0);
    let mut early = 0;
    for node in positions(1500, 6).into_iter().map(Node::new).filter(|node| (20..=30).contains(&node.empties())) {
        let claim = assured(&node);
        if claim == Assured::Nothing {
            continue;
        }
        reference.fuel = 20_000;
        let Some(escapes) = reference.reaches(&node, i32::from(claim == Assured::Draw)) else {
            unchecked += 1;
            continue;
        };
        assert!(!escapes, "{node:?}");
        *counts.entry((node.plays_last_bead(), claim == Assured::Win)).or_insert(0) += 1;
        early += u32::from(node.empties() > 25);
    }
    assert!(counts.values().sum::<u32>() > 100, "{counts:?} {early} {unchecked}");
}

#[test]
fn the_whole_search_is_right_with_20_to_34_empty_cells() {
    let [table, own_table] = [(); 2].map(|()| Table::new(u128::BITS, 16 << 20, 16 << 20).unwrap());
    let (mut reference, mut checked) = (Reference { weights: CubeWeights::built_in(), table, fuel: 0 }, [0; 2]);
    let (weights, instructions) = (CubeWeights::built_in(), Detected::new(Instructions::best()));
    let network = Evaluator::new(Lattice::cube(), network::LineWeights::score4().unwrap(), instructions);
    let nodes = positions(150, 7).into_iter().map(Node::new).filter(|node| (20..=34).contains(&node.empties()));
    for (node, target) in nodes.zip([0, 1, 1].into_iter().cycle()) {
        reference.fuel = 20_000;
        let Some(reaches) = reference.reaches(&node, target) else { continue };
        let mut history = History::new();
        let mut search = Search::new(&weights, Some(&network), &mut history, Worker::alone(own_table.view(), u64::MAX));
        // A hunt for the same win comes first, and leaves its failures in the table.
        let hunted = if target == 1 { WIN - 4 } else { 5 - WIN };
        let found = search.run(instructions, &node, hunted).ok().unwrap();
        assert!(found.abs() < WIN || (found > 0) == reaches, "{node:?}");
        assert_eq!(
            search.run(instructions, &node, target).ok().map(|bound| bound >= target),
            Some(reaches),
            "{node:?}"
        );
        checked[usize::from(reaches)] += 1;
    }
    assert!(checked.iter().all(|&count| count > 20), "{checked:?}");
}

#[test]
fn a_sequence_of_threats_wins() {
    let (mut found, mut long) = (0, 0);
    for position in positions(1500, 3).into_iter().filter(|position| position.occupied.count_zeros() <= 16) {
        let node = Node::new(position);
        if has_sequence(&node, usize::MAX, 100, &mut 0) {
            assert!(reaches(position, 1, &mut HashMap::new()), "{position:?}");
            found += 1;
            long += u32::from(!has_sequence(&node, 1, 100, &mut 0));
        }
    }
    assert!(found > 200 && long > 50, "{found} {long}");
}

#[test]
fn the_canonical_key_keeps_the_outcome() {
    let (mut seen, mut outcomes, mut merged, mut pruned) = (HashMap::new(), HashMap::new(), 0, 0);
    let mut outcome =
        |position| i32::from(reaches(position, 1, &mut seen)) - i32::from(!reaches(position, 0, &mut seen));
    let late = positions(300, 4).into_iter().filter(|position| position.occupied.count_zeros() <= 10);
    let recolourings = |position: Position| {
        Members(position.occupied).step_by(5).map(move |cell| Position { mine: position.mine ^ 1 << cell, ..position })
    };
    for position in late.flat_map(|position| recolourings(position).chain(children(position))) {
        if Score4.result(position).is_some() || lines(position.mine) != 0 || wins_at_once(position) {
            continue;
        }
        let (canonical, truth) = (CanonicalKey::new(&Node::new(position)), outcome(position));
        if let Some((other, known)) = outcomes.insert(canonical.key, (position, truth)) {
            assert_eq!(known, truth, "{position:?} {other:?}");
            merged += u32::from(other != position);
        }
        let moves = Members(position.playable() & !canonical.needless);
        let best = moves.map(|cell| -outcome(Score4.step(position, cell as u32 % 16).position)).max();
        assert_eq!(best.unwrap_or(0), truth, "{position:?}");
        pruned += u32::from(position.playable() & canonical.needless != 0);
    }
    assert!(merged > 1000 && pruned > 500, "{merged} {pruned}");
}

#[test]
fn early_images_share_a_key() {
    let key = |position| CanonicalKey::new(&Node::new(position)).key;
    for position in positions(20, 5).into_iter().filter(|position| position.occupied.count_ones() <= 10) {
        assert!(Score4.images(position).into_iter().all(|image| key(image) == key(position)));
    }
}
