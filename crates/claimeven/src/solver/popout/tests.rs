//! What the solver does when it cannot finish, and when repetitions stand in the way of a win.

use std::collections::HashMap;

use claimeven_core::Outcome;
use claimeven_core::games::connect4::{Connect4, Size};
use claimeven_core::games::popout::HORIZON;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::search::{NEVER, Query};
use super::*;
use crate::limits::Limits;
use crate::platform::clock::system_clock;
use crate::solver::Instructions;
use crate::solver::runtime::Histories;

fn solver(columns: u32, rows: u32, connect: u32, table_bytes: usize) -> PopOutSolver {
    let game = PopOut { grid: Connect4::new(Size::new(columns, rows, connect).unwrap()), repeated: Vec::new() };
    let resources = Resources {
        threads: 1,
        table_bytes,
        instructions: Instructions::best(),
        network: true,
        cache: None,
        notice: |_| {},
    };
    let mut solver = game.solver(&resources).unwrap();
    Arc::get_mut(&mut solver.boards).unwrap().node_budget = 200_000;
    solver
}

fn narrow(
    solver: &PopOutSolver,
    position: Position,
    bounds: &mut Bounds,
    stage: Stage,
) -> Result<(), crate::limits::Halt> {
    let limits = Limits::none();
    solver.narrow(
        position,
        bounds,
        NarrowRequest {
            stage,
            lead: 0,
            meter: &Meter::new(&limits, system_clock),
            show: &|_| {},
            guess: None,
            source: &String::new,
        },
    )
}

fn outcome_of_the_start(solver: &PopOutSolver) -> Option<Outcome> {
    let mut bounds = solver.known(Position::default());
    let finished = narrow(solver, Position::default(), &mut bounds, Stage::Outcome);
    assert_eq!(finished.is_ok(), bounds.outcome().is_some());
    bounds.outcome()
}

#[test]
fn a_draw_beyond_memory_is_given_up_as_unknown() {
    assert_eq!(outcome_of_the_start(&solver(4, 4, 4, 4 << 20)), Some(Outcome::Draw));
    assert_eq!(outcome_of_the_start(&solver(4, 4, 4, 900_000)), None);
}

#[test]
fn distances_that_outgrow_the_byte_prove_no_draw() {
    let mut solver = solver(4, 4, 4, 4 << 20);
    Arc::get_mut(&mut solver.boards).unwrap().retrograde.as_mut().unwrap().most_plies = 6;
    assert_eq!(outcome_of_the_start(&solver), None);
}

/// The score of every position that play can reach, by repeated minimax until nothing changes.
fn exhaust(game: &PopOut, start: Position) -> HashMap<Position, i32> {
    let (mut positions, mut numbers, mut edges) = (vec![start], HashMap::from([(start, 0)]), Vec::new());
    while let Some(&position) = positions.get(edges.len()) {
        let mut number = |next| {
            *numbers.entry(next).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        };
        edges.push(game.moves(position).map(|code| number(game.step(position, code).position)).collect::<Vec<_>>());
    }
    let mut scores: Vec<_> = positions.iter().map(|&position| game.result(position).unwrap_or(0)).collect();
    loop {
        let best = |(edges, &own): (&Vec<usize>, _)| {
            edges.iter().map(|&to| scores[to].signum() - scores[to]).max().unwrap_or(own)
        };
        let next: Vec<_> = edges.iter().zip(&scores).map(best).collect();
        if next == scores {
            return positions.into_iter().zip(scores).collect();
        }
        scores = next;
    }
}

/// The two kinds of search share a table, so they take turns at random on one.
#[test]
fn a_selective_search_finds_only_true_wins_and_leaves_the_table_true() {
    let (solver, limits) = (solver(4, 3, 3, 4 << 20), Limits::none());
    let (mut random, histories) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Histories::default());
    let mut positions = Vec::from_iter(exhaust(&solver.game, Position::default()));
    positions.retain(|&(position, score)| solver.game.result(position).is_none() && score.abs() < HORIZON - 2);
    positions.sort_by_key(|(position, _)| (position.discs.mine, position.discs.occupied));
    let mut found = 0;
    for &(position, score) in positions.choose_multiple(&mut random, 3000) {
        let mover_attacks = random.random();
        let own = if mover_attacks { score } else { -score };
        let needed = if own > 0 { (HORIZON + i32::from(mover_attacks) - own) / 2 } else { NEVER };
        let depth = (needed + random.random_range(-1..=1)).clamp(2, 9);
        let query = Query { mover_attacks, depth, is_selective: random.random() };
        let meter = Meter::new(&limits, system_clock);
        let verdict =
            solver.boards.prover.ask(position.discs, query, u64::MAX, &histories, &meter).ok().flatten().unwrap();
        if verdict > 0 {
            assert!(needed <= verdict, "{position:?} {query:?}");
            found += u32::from(query.is_selective);
        } else if !query.is_selective || verdict == -NEVER {
            assert!(needed >= -verdict && -verdict > query.depth, "{position:?} {query:?}");
        }
    }
    assert!(found > 100, "{found}");
}

/// On a small board a selective search misses nothing, so this holds it to full searches on the standard one.
#[test]
fn a_win_that_a_selective_search_misses_is_still_found() {
    let ([plain, mixed], limits) = ([(); 2].map(|()| solver(7, 6, 4, 16 << 20)), Limits::none());
    let (mut random, mut missed) = (rand_chacha::ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..150 {
        let mut position = Position::default();
        for _ in 0..random.random_range(6..16) {
            let steps = plain.game.moves(position).map(|code| plain.game.step(position, code).position);
            let is_open = |next: &Position| plain.game.result(*next).is_none() && plain.known(*next).exact().is_none();
            position = Vec::from_iter(steps.filter(is_open)).choose(&mut random).copied().unwrap_or(position);
        }
        let histories = Histories::default();
        let ask = |solver: &PopOutSolver, depth, is_selective| {
            let (query, meter) =
                (Query { mover_attacks: true, depth, is_selective }, Meter::new(&limits, system_clock));
            solver.boards.prover.ask(position.discs, query, u64::MAX, &histories, &meter).ok().flatten().unwrap()
        };
        for depth in 3..=7 {
            let (wins, selective) = (ask(&plain, depth, false) > 0, ask(&mixed, depth, true));
            assert!(wins || !(1..=depth).contains(&selective), "{position:?} {depth}");
            assert_eq!(ask(&mixed, depth, false) > 0, wins, "{position:?} {depth}");
            missed += u32::from(wins && selective < 0);
        }
    }
    assert!(missed > 0);
}

/// Real games seldom repeat a board on the way to a win, so this puts repeated boards there.
#[test]
fn repeated_boards_delay_a_win_or_take_it_away() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let (mut delayed, mut drawn, mut unproven) = (0, 0, 0);
    for (columns, rows) in [(3, 3), (4, 2), (5, 2)] {
        let plain = solver(columns, rows, 3, 4 << 20);
        let (game, scores) = (&plain.game, exhaust(&plain.game, Position::default()));
        let mut decided: Vec<_> =
            scores.keys().copied().filter(|at| (1..HORIZON - 3).contains(&scores[at].abs())).collect();
        decided.sort_by_key(|&position| game.pack(position));
        for &root in decided.choose_multiple(&mut random, 40) {
            let on_the_way = |_| {
                let best_play = |position| {
                    let mut next: Vec<_> =
                        game.moves(position).map(|code| game.step(position, code).position).collect();
                    next.retain(|next| scores[next].signum() - scores[next] == scores[&position]);
                    next
                };
                let plies = random.random_range(1..HORIZON - scores[&root].abs());
                (0..plies).fold(root, |position, _| *best_play(position).choose(&mut random).unwrap())
            };
            let solver = plain.for_game(game.after_repetitions((0..2).map(on_the_way).collect())).unwrap();
            let (truth, mut bounds) = (exhaust(&solver.game, root)[&root], solver.known(root));
            let _ = narrow(&solver, root, &mut bounds, Stage::Score);
            assert!((bounds.lower..=bounds.upper).contains(&truth), "{root:?}: {bounds:?} against {truth}");
            assert!(truth == 0 || bounds.exact().is_some(), "{root:?}: {bounds:?} against {truth}");
            delayed += u32::from(truth != 0 && truth != scores[&root]);
            drawn += u32::from(bounds.exact() == Some(0));
            unproven += u32::from(bounds.exact().is_none());
        }
    }
    assert!(delayed > 5 && drawn > 10 && unproven < drawn, "{delayed} {drawn} {unproven}");
}
