//! The best move, its turn and its line come before the other moves, and can be had without them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use claimeven::coach::{self, Line};
use claimeven::{Analysis, Cancel, Engine, Limits, Move, Options, Outcome, Position, Precision, Rules, Status};

use crate::estimates::random_positions;

const AVALANCHE: (&str, &str) = ("kalah,sowing=avalanche", "3 5 2 4 6 4 / 3 5 2 4 6 4");

/// An engine with empty tables.
fn engine(rules: &Rules) -> Engine {
    Engine::new(rules, Options::default().threads(1).memory(32 << 20).no_book()).unwrap()
}

fn position((game, text): (&str, &str)) -> Position {
    game.parse::<Rules>().unwrap().position(text).unwrap()
}

fn after(position: &Position, moves: &[Move]) -> Position {
    moves.iter().fold(position.clone(), |position, &next| position.play(next).unwrap())
}

fn is_turn_whole(analysis: &Analysis) -> bool {
    let position = &analysis.solution.position;
    after(position, analysis.turn()).status() != position.status()
}

/// Positions of every game that are solved in a moment.
fn easy_positions() -> Vec<Position> {
    let games = [
        ("connect4:6x5", 8),
        ("connect4:4x4,swap=yes", 1),
        ("popout:4x3,connect=3", 3),
        ("score4", 36),
        ("kalah:4x3", 3),
        ("kalah:3x3,swap=yes", 1),
        ("kalah:4x2,sowing=avalanche", 1),
        ("nim:3-4-5-6,max=3", 2),
    ];
    games.into_iter().flat_map(|(game, plies)| random_positions(&game.parse().unwrap(), plies, 6)).collect()
}

#[test]
fn the_best_move_alone_has_the_value_that_every_move_gives() {
    for position in easy_positions() {
        let (rules, none) = (position.rules(), Limits::none());
        let every = engine(rules).analyze_moves(&position, Precision::Exact, &none).unwrap();
        let best = engine(rules).analyze_best(&position, Precision::Exact, &none).unwrap();
        let full = engine(rules).analyze(&position, Precision::Exact, &none).unwrap();
        assert_eq!((&full.moves, full.best), (&every.moves, every.best), "{rules} {position}");
        assert_eq!(best.solution.value, every.solution.value, "{rules} {position}");
        assert!(best.moves.len() == 1 && every.moves.contains(&best.moves[0]), "{rules} {position}");
        assert!(every.perfect_moves().contains(&best.line[0]) && is_turn_whole(&best), "{rules} {position}");
        assert!(best.best != full.best || best.line == full.line, "{rules} {position}");
    }
}

#[test]
fn every_move_of_a_weak_turn_keeps_the_outcome() {
    let mut long_turns = 0;
    for start in easy_positions() {
        let (engine, none) = (engine(start.rules()), Limits::none());
        let best = engine.analyze_best(&start, Precision::Weak, &none).unwrap();
        assert!(best.is_best_proven() && is_turn_whole(&best), "{start}");
        for (index, played) in best.turn().iter().enumerate() {
            let every = engine.analyze_moves(&after(&start, &best.turn()[..index]), Precision::Weak, &none).unwrap();
            let entry = every.moves.iter().find(|entry| entry.played == *played).unwrap();
            assert_eq!(entry.value.outcome(), best.solution.value.outcome(), "{} {start}", start.rules());
        }
        long_turns += usize::from(best.turn().len() > 1);
    }
    assert!(long_turns >= 3);
}

#[test]
fn a_move_that_keeps_the_outcome_costs_about_one_weak_solve() {
    let limits = Limits::none().nodes(50_000_000);
    for (game, plies) in [("connect4", 9), ("connect4:8x8", 34), ("kalah:6x3", 3), ("score4", 26)] {
        let (rules, mut nodes) = (game.parse().unwrap(), [0; 2]);
        for position in random_positions(&rules, plies, 10) {
            let solution = engine(&rules).solve(&position, Precision::Weak, &limits).unwrap();
            let best = engine(&rules).analyze_best(&position, Precision::Weak, &limits).unwrap();
            assert_eq!(best.solution.value.outcome(), solution.value.outcome());
            nodes = [nodes[0] + solution.nodes, nodes[1] + best.solution.nodes];
        }
        assert!(nodes[1] < nodes[0] + nodes[0] / 10 + 50_000, "{game}: {nodes:?}");
    }
}

#[test]
fn a_limit_that_leaves_other_moves_open_does_not_cut_the_line() {
    for (asked, length) in [(AVALANCHE, 37), (("popout", "4 4"), 19)] {
        let position = position(asked);
        let limits = Limits::none().nodes(3_000_000);
        let analysis = engine(position.rules()).analyze(&position, Precision::Exact, &limits).unwrap();
        assert!(analysis.moves.iter().any(|entry| !entry.value.is_proven()));
        assert!(matches!(after(&position, &analysis.line).status(), Status::Over(_)));
        assert_eq!((analysis.line.len(), analysis.best), (length, Some(analysis.line[0])));
    }
}

#[test]
fn a_long_win_in_3d_gets_a_winning_move_before_its_distance() {
    for moves in ["d1 d1 c3 c1 c3 d1 c2 a3 c4 c2 d1 d4 b2 c1", "a1 c1 b3 a2 a1 c2 d1 a4 b4 b4 c2 a2"] {
        let position = position(("score4", moves));
        let (engine, limits) = (engine(position.rules()), Limits::none().nodes(1_000_000));
        let best = engine.analyze_best(&position, Precision::Exact, &limits).unwrap();
        let next = engine.solve(&after(&position, &best.line[..1]), Precision::Weak, &limits).unwrap();
        assert_eq!([best.solution.value.outcome(), next.value.outcome()], [Outcome::Win, Outcome::Loss].map(Some));
    }
}

#[test]
fn progress_tells_of_the_best_turn_before_the_other_moves_are_done() {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let position = position(AVALANCHE);
    let options = Options::default().threads(1).clock(|| Duration::from_millis(TICKS.fetch_add(1, Relaxed)));
    let (cancel, told) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let turn = told.clone();
    let limits = Limits::none().cancel(cancel.clone()).on_progress(move |progress| {
        assert!(!progress.has_limit);
        if !progress.turn.is_empty() {
            turn.lock().unwrap().clone_from(&progress.turn);
            cancel.cancel();
        }
    });
    let analysis =
        Engine::new(position.rules(), options).unwrap().analyze(&position, Precision::Exact, &limits).unwrap();
    assert_eq!(analysis.solution.value.score(), Some(42));
    assert!(analysis.moves.iter().any(|entry| !entry.value.is_proven()) && is_turn_whole(&analysis));
    assert_ne!(after(&position, &told.lock().unwrap()).status(), position.status());
}

#[test]
fn a_position_out_of_reach_still_gets_a_whole_turn() {
    let position = position(("kalah:6x6", "-"));
    for analyze in [Engine::analyze, Engine::analyze_best] {
        let limits = Limits::none().nodes(100_000);
        let analysis = analyze(&engine(position.rules()), &position, Precision::Exact, &limits).unwrap();
        assert!(!analysis.is_best_proven() && analysis.moves.len() == 6);
        assert!(analysis.turn().len() > 1 && is_turn_whole(&analysis));
    }
}

#[test]
fn the_lines_of_a_long_game_of_nim_end_with_the_time() {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let rules: Rules = format!("nim:{}", ["255"; 30].join("-")).parse().unwrap();
    let options = Options::default().clock(|| Duration::from_millis(TICKS.fetch_add(1, Relaxed)));
    let (engine, game) = (Engine::new(&rules, options).unwrap(), rules.position("1:1 2:2").unwrap());
    let length = |limits| {
        let review = coach::review(&engine, &game, &limits, |_| {}).unwrap();
        let Some(Line::Proven(line)) = &review.moves[1].better else { panic!("the second move gave the win away") };
        line.moves().len()
    };
    assert!(length(Limits::none().time(Duration::from_millis(10))) < 200);
    assert!(length(Limits::none()) > 3000);
}
