//! Each static rule by itself, against a search that knows only the rules of the game.

use std::cmp::Reverse;
use std::collections::HashMap;

use claimeven_core::game::Game;
use claimeven_core::games::score4::{PEG, Position, Score4, lines};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::canonical::CanonicalKey;
use super::deadline::{DeadlineSearch, loss_in, win_in};
use super::follow_up::{Assured, assured};
use super::lines::Members;
use super::node::Node;
use super::order::CubeWeights;
use super::search::{Search, WIN};
use super::survival::survives;
use super::tactics::{has_sequence, wins_in_two};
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

/// Whether the mover, who cannot win at once, wins within `moves` of his own. It knows only which moves are safe.
fn wins_within(node: &Node, moves: i32, seen: &mut HashMap<(u64, u64, i32), bool>) -> bool {
    if let Some(&known) = seen.get(&(node.mine, node.occupied, moves)) {
        return known;
    }
    let wins = moves > 1 && Members(node.safe()).any(|cell| loses_within(&node.play(cell), moves - 1, seen));
    seen.insert((node.mine, node.occupied, moves), wins);
    wins
}

fn loses_within(node: &Node, moves: i32, seen: &mut HashMap<(u64, u64, i32), bool>) -> bool {
    !node.is_full() && Members(node.safe()).all(|cell| wins_within(&node.play(cell), moves, seen))
}

/// The rule is likeliest to be wrong for the very deadline that the mover can meet.
#[test]
fn survival_and_a_win_in_two_are_sound() {
    let (mut just_short, mut by_zugzwang) = (0, 0);
    for node in positions(1200, 8).into_iter().map(Node::new) {
        let seen = &mut HashMap::new();
        assert_eq!(wins_in_two(&node), wins_within(&node, 2, seen), "{node:?}");
        by_zugzwang += u32::from(wins_in_two(&node) && node.forcing() & node.safe() == 0);
        let most = if node.empties() <= 18 { (node.empties() + 1) / 2 } else { 4 };
        if let Some(moves) = (2..=most).find(|&moves| wins_within(&node, moves, seen)) {
            assert!((moves..=32).all(|moves| !survives(&node, moves)), "{node:?}");
            just_short += u32::from(moves > 3 && survives(&node, moves - 1));
        }
    }
    assert!(just_short > 300 && by_zugzwang > 20, "{just_short} {by_zugzwang}");
}

#[test]
fn the_search_for_a_deadline_is_right_on_a_table_that_it_shares_with_that_for_the_outcome() {
    let table = Table::new(u128::BITS, 1 << 20, 1 << 20).unwrap();
    let (weights, instructions) = (CubeWeights::built_in(), Detected::new(Instructions::best()));
    let (worker, mut long) = (|| Worker::alone(table.view(), u64::MAX), 0);
    for node in positions(100, 9).into_iter().map(Node::new).filter(|node| (6..=22).contains(&node.empties())) {
        let (seen, history) = (&mut HashMap::new(), &mut History::new());
        assert!(Search::new(&weights, None, history, worker()).run(instructions, &node, 1).is_ok());
        for moves in 2..=(node.empties() / 2).min(8) {
            let mut reaches = |target| {
                let mut search = DeadlineSearch { weights: &weights, history, worker: worker() };
                search.run(instructions, &node, target).ok().unwrap() >= target
            };
            let [wins, loses] = [wins_within(&node, moves, seen), loses_within(&node, moves, seen)];
            assert_eq!([reaches(win_in(moves)), !reaches(loss_in(moves) + 1)], [wins, loses], "{node:?} {moves}");
            long += u32::from(wins && moves > 5 && !wins_within(&node, moves - 1, seen));
        }
    }
    assert!(long > 10, "{long}");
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
