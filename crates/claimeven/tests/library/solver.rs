//! The engine against the naive search, against itself, and against published values.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use claimeven::bench::{self, Play};
use claimeven::{
    Cancel, Engine, ErrorKind, Instructions, Limits, Options, Outcome, Position, Precision, Rules, Status,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::naive;

fn engine(game: &str, options: Options) -> Engine {
    Engine::new(&game.parse().unwrap(), options.no_book()).unwrap()
}

fn score(engine: &Engine, position: &Position) -> i32 {
    engine.solve(position, Precision::Exact, &Limits::none()).unwrap().value.score().unwrap()
}

/// An engine with the least memory that its board allows.
fn cramped(rules: &Rules, options: Options) -> Engine {
    (8..40).find_map(|power| Engine::new(rules, options.clone().no_book().memory(1 << power)).ok()).unwrap()
}

/// Any legal size, with the usual ones drawn more often.
fn sizes() -> impl Strategy<Value = (u32, u32, u32)> {
    let any = (1..=16_u32).prop_flat_map(|columns| (Just(columns), 1..128 / columns, 2..=8_u32));
    prop_oneof![any, (4..=10_u32, 3..=10_u32, Just(4)), (3..=9_u32, 3..=9_u32, 3..=6_u32)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_path_agrees_with_the_naive_search((columns, rows, connect) in sizes(), empties in 1..=13_usize, threads in 1..=3_usize, seed: u64) {
        let mut plain = naive::Game::quiet(columns, rows, connect, empties, &mut ChaCha8Rng::seed_from_u64(seed));
        let rules = Rules::connect4(columns, rows, connect).unwrap();
        let position = rules.position(&plain.letters()).unwrap();
        let legal = plain.legal();
        prop_assert_eq!(position.legal_moves().len(), legal.len());
        for (next, &column) in position.legal_moves().into_iter().zip(&legal) {
            let is_won = matches!(position.play(next).unwrap().status(), Status::Over(Some(_)));
            prop_assert_eq!(is_won, plain.wins(column), "{:?} {}", plain, next);
        }
        // A game that could not get that far still has a win at once to check.
        let wins_at_once = legal.iter().any(|&column| plain.wins(column));
        prop_assume!(plain.empties() <= 13 || wins_at_once);
        let expected = plain.score();
        let moves: Option<Vec<_>> = (plain.empties() <= 13).then(|| legal.iter().map(|&column| Some(plain.move_score(column))).collect());

        for instructions in Instructions::available() {
            let engine = cramped(&rules, Options::default().instructions(instructions).threads(threads));
            let weak = engine.solve(&position, Precision::Weak, &Limits::none()).unwrap().value;
            prop_assert_eq!((weak.score(), weak.plies()), (Some(expected.signum()), None), "{:?}", plain);
            prop_assert_eq!(score(&engine, &position), expected, "{:?}", plain);
            let Some(moves) = &moves else { continue };
            let analysis = engine.analyze(&position, Precision::Exact, &Limits::none()).unwrap();
            prop_assert_eq!(&analysis.moves.iter().map(|entry| entry.value.score()).collect::<Vec<_>>(), moves, "{:?}", plain);

            // The line is a whole game, as long as promised, and each of its moves keeps the score.
            let (mut replay, mut wanted) = (plain.clone(), expected);
            for next in &analysis.line {
                let column = next.to_string().parse::<usize>().unwrap() - 1;
                prop_assert_eq!(replay.move_score(column), wanted);
                replay.play(column);
                wanted = -wanted;
            }
            prop_assert_eq!(analysis.line.len() as u32, analysis.solution.value.plies().unwrap_or(plain.empties() as u32));
        }
    }
}

/// Positions too deep for the naive search, where threads really share work and tables grow or overflow.
#[test]
fn threads_instructions_and_memory_do_not_change_a_score() {
    for (game, plies) in
        [("connect4", 7..=10), ("connect4:6x7", 7..=9), ("connect4:9x4", 9..=11), ("connect4:10x6", 28..=30)]
    {
        let rules: Rules = game.parse().unwrap();
        let positions = bench::openings(&rules, 10, plies, Play::Careful, 5).unwrap();
        let scores = |engine: Engine| positions.iter().map(|position| score(&engine, position)).collect::<Vec<_>>();
        let expected = scores(engine(game, Options::default().threads(1).no_network()));
        let sets: Vec<_> = Instructions::available().collect();
        for (threads, instructions) in [2, 3, 8].into_iter().zip(sets.into_iter().cycle()) {
            let options = Options::default().instructions(instructions).threads(threads);
            assert_eq!(scores(engine(game, options.clone().memory(4 << 20))), expected, "{game} {instructions}");
            assert_eq!(scores(engine(game, options)), expected, "{game} {instructions}");
        }
    }
}

#[test]
fn questions_from_several_threads_share_one_engine() {
    let engine = engine("connect4", Options::default().threads(2));
    let positions = bench::openings(engine.rules(), 24, 7..=12, Play::Random, 6).unwrap();
    let found = std::thread::scope(|scope| {
        let asked: Vec<_> = positions.iter().map(|position| scope.spawn(|| score(&engine, position))).collect();
        asked.into_iter().map(|thread| thread.join().unwrap()).collect::<Vec<_>>()
    });
    let alone = self::engine("connect4", Options::default().threads(1));
    assert_eq!(found, positions.iter().map(|position| score(&alone, position)).collect::<Vec<_>>());
}

/// The move on which perfect play ends, from the tables of John Tromp and Christophe Steininger.
#[test]
fn empty_boards_have_their_published_values() {
    let published = [
        ("4x4", None),
        ("5x5", None),
        ("6x4", Some(24)),
        ("7x4", None),
        ("8x4", Some(32)),
        ("4x8", None),
        ("5x7", None),
        ("6x5", None),
        ("7x5", None),
        ("6x6", Some(36)),
        ("7x6", Some(41)),
    ];
    for (size, plies) in published {
        let engine = engine(&format!("connect4:{size}"), Options::default());
        let value = engine.solve(&engine.rules().start(), Precision::Exact, &Limits::none()).unwrap().value;
        let outcome = plies.map_or(Outcome::Draw, |plies| if plies % 2 == 1 { Outcome::Win } else { Outcome::Loss });
        assert_eq!((value.outcome(), value.plies()), (Some(outcome), plies), "{size}");
    }
}

#[test]
fn a_stopped_search_proves_only_what_is_true() {
    let reference = engine("connect4", Options::default());
    let stopped = engine("connect4", Options::default().threads(2));
    let mut unproven = 0;
    for position in bench::openings(reference.rules(), 8, 8..=10, Play::Random, 7).unwrap() {
        let truth = reference.analyze_moves(&position, Precision::Exact, &Limits::none()).unwrap();
        for nodes in [0, 3000, 50_000] {
            let partial = stopped.analyze(&position, Precision::Exact, &Limits::none().nodes(nodes)).unwrap();
            let pairs = partial.moves.iter().zip(&truth.moves).map(|(partial, truth)| (partial.value, truth.value));
            for (partial, truth) in pairs.chain([(partial.solution.value, truth.solution.value)]) {
                let bounds = partial.bounds();
                assert!((bounds.lower..=bounds.upper).contains(&truth.score().unwrap()), "{position}");
                assert!(partial.outcome().is_none_or(|outcome| Some(outcome) == truth.outcome()));
                assert_eq!(partial.is_proven(), partial.score().is_some());
                unproven += u32::from(!partial.is_proven());
            }
        }
        assert_eq!(Some(score(&stopped, &position)), truth.solution.value.score());
    }
    assert!(unproven > 20);
}

#[test]
fn time_is_read_from_the_given_clock_and_progress_shows_bounds() {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let engine =
        engine("connect4:9x9", Options::default().clock(|| Duration::from_millis(10 * TICKS.fetch_add(1, Relaxed))));
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let limits = Limits::none()
        .time(Duration::from_secs(2))
        .on_progress(move |progress| log.lock().unwrap().push(progress.bounds));
    let solution = engine.solve(&engine.rules().start(), Precision::Exact, &limits).unwrap();
    assert!(!solution.value.is_proven() && solution.elapsed >= Duration::from_secs(2));
    assert_eq!(seen.lock().unwrap().last(), Some(&Some(solution.value.bounds())));
}

#[test]
fn cancelling_stops_a_search_that_would_never_end() {
    let (engine, cancel) = (engine("connect4:10x10", Options::default()), Cancel::new());
    let limits = Limits::none().cancel(cancel.clone()).on_progress(move |_| cancel.cancel());
    let analysis = engine.analyze(&engine.rules().start(), Precision::Exact, &limits).unwrap();
    assert_eq!((analysis.solution.value.outcome(), analysis.moves.len()), (None, 10));
    assert_eq!(engine.perft(&engine.rules().start(), 30, &limits).unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn impossible_settings_are_refused() {
    let message = |game: &str, options| Engine::new(&game.parse().unwrap(), options).unwrap_err().to_string();
    assert!(message("connect4", Options::default().threads(0)).contains("1 to 1024"));
    assert!(message("connect4", Options::default().memory(u64::MAX)).contains("more memory than this machine has"));
    assert!(message("connect4:8x7", Options::default().threads(1).memory(1 << 20)).contains("needs 4.0 MiB"));
    let other = "connect4:5x4".parse::<Rules>().unwrap().start();
    let refusal = engine("connect4", Options::default()).solve(&other, Precision::Weak, &Limits::none()).unwrap_err();
    assert_eq!(refusal.to_string(), "the position is from connect4:5x4, not connect4:7x6");
}

/// Any change to the search or its weights changes this number. A change that is meant to keep them must not.
#[test]
fn the_node_signature_is_pinned_on_every_instruction_set() {
    for instructions in Instructions::available() {
        assert_eq!(
            bench::signature(&Options::default().instructions(instructions), |_, _| {}).unwrap(),
            3_215_378,
            "{instructions}"
        );
    }
}
