//! What is said past the proofs: chances, and the network's moves.

use std::collections::HashSet;

use claimeven::coach::{self, Verdict};
use claimeven::{Engine, Limits, Options, Outcome, Player, Position, Precision, Rules, Status, Value};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

const UNSOLVED: [&str; 6] =
    ["connect4:9x7", "connect4:10x10", "connect4:9x6,connect=5", "popout", "score4", "kalah:6x6"];

/// The chance of a win less that of a loss, also where the value is proven.
fn balance(value: Value) -> f64 {
    value.chances().map_or_else(|| value.outcome().unwrap().sign().into(), |chances| chances.balance())
}

fn engine(rules: &Rules, network: bool) -> Engine {
    let options = Options::default().threads(1).no_book();
    Engine::new(rules, if network { options } else { options.no_network() }).unwrap()
}

pub fn random_positions(rules: &Rules, plies: usize, count: usize) -> Vec<Position> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut walk = || {
        (0..plies)
            .try_fold(rules.start(), |position, _| position.play(*position.legal_moves().choose(&mut random)?).ok())
    };
    let ends = std::iter::repeat_with(&mut walk).flatten();
    ends.filter(|position| matches!(position.status(), Status::Ongoing(_))).take(count).collect()
}

#[test]
fn every_unproven_value_has_chances_that_agree_with_its_bounds() {
    for game in UNSOLVED {
        let rules: Rules = game.parse().unwrap();
        let (engine, mut unproven) = (engine(&rules, true), 0);
        for position in random_positions(&rules, 8, 6) {
            let analysis = engine.analyze(&position, Precision::Exact, &Limits::none().nodes(5000)).unwrap();
            for value in analysis.moves.iter().map(|entry| entry.value).chain([analysis.solution.value]) {
                assert_eq!(value.chances().is_none(), value.is_proven(), "{game} {position}");
                let (Some(chances), bounds) = (value.chances(), value.bounds()) else { continue };
                assert!((chances.win + chances.draw + chances.loss - 1.0).abs() < 1e-9, "{chances:?}");
                assert_eq!([chances.win > 0.0, chances.loss > 0.0], [bounds.upper > 0, bounds.lower < 0]);
                unproven += 1;
            }
        }
        assert!(unproven > 10, "{game}");
    }
}

/// The book knows the truth on the standard board, and no network has seen it.
#[test]
fn the_network_judges_openings_better_than_the_formula() {
    let rules: Rules = "connect4".parse().unwrap();
    let (oracle, limits) = (Engine::new(&rules, Options::default()).unwrap(), Limits::none().nodes(2000));
    let (engines, mut errors) = ([true, false].map(|network| engine(&rules, network)), [0.0; 2]);
    let positions = random_positions(&rules, 6, 150);
    for position in &positions {
        let outcome = oracle.solve(position, Precision::Weak, &Limits::none()).unwrap().value.outcome();
        for (engine, error) in engines.iter().zip(&mut errors) {
            let chances = engine.solve(position, Precision::Weak, &limits).unwrap().value.chances();
            let miss = chances.map_or(0.0, |chances| chances.win - f64::from(outcome == Some(Outcome::Win)));
            *error += miss * miss / positions.len() as f64;
        }
    }
    assert!(errors[0] < 0.11 && errors[0] < 0.7 * errors[1], "{errors:?}");
}

#[test]
fn chances_come_true_about_as_often_as_they_say() {
    let rules: Rules = "connect4".parse().unwrap();
    let (oracle, engine) = (Engine::new(&rules, Options::default()).unwrap(), engine(&rules, true));
    let mut fifths = [(0.0, 0.0); 5];
    for position in random_positions(&rules, 5, 300) {
        let truth = oracle.analyze(&position, Precision::Weak, &Limits::none()).unwrap();
        let guess = engine.analyze(&position, Precision::Weak, &Limits::none().nodes(10_000)).unwrap();
        for (guess, truth) in guess.moves.iter().zip(&truth.moves) {
            let Some(chances) = guess.value.chances() else { continue };
            let given = [(chances.win, Outcome::Win), (chances.draw, Outcome::Draw), (chances.loss, Outcome::Loss)];
            for (chance, outcome) in given {
                let (excess, count) = &mut fifths[((5.0 * chance) as usize).min(4)];
                *excess += chance - f64::from(truth.value.outcome() == Some(outcome));
                *count += 1.0;
            }
        }
    }
    assert!(fifths.iter().all(|&(excess, count)| count > 100.0 && excess.abs() < 0.07 * count), "{fifths:?}");
}

#[test]
fn the_estimate_the_leaning_and_the_best_move_follow_the_chances() {
    for game in UNSOLVED {
        let rules: Rules = game.parse().unwrap();
        let (engine, mut leanings) = (engine(&rules, true), HashSet::new());
        for position in random_positions(&rules, 8, 8) {
            let analysis = engine.analyze(&position, Precision::Exact, &Limits::none().nodes(5000)).unwrap();
            let best = analysis.moves.iter().find(|entry| Some(entry.played) == analysis.best).unwrap().value;
            for value in analysis.moves.iter().map(|entry| entry.value) {
                assert!(balance(value) <= balance(best) + 0.011, "{game} {position}");
                assert_eq!(value.leaning().is_some(), value.outcome().is_none());
                let Some(leaning) = value.leaning() else { continue };
                let expected = if balance(value).abs() < 0.2 { 0 } else { balance(value).signum() as i32 };
                assert_eq!(leaning.sign(), expected);
                let estimate = value.estimate().unwrap();
                let is_score = game.starts_with("kalah") || estimate.abs() >= 1.0;
                assert!(if is_score { estimate * f64::from(expected) >= 0.0 } else { estimate == balance(value) });
                leanings.insert(leaning);
            }
        }
        assert!(leanings.len() > 1, "{game}");
    }
}

#[test]
fn estimated_verdicts_and_the_graph_follow_the_chances() {
    let mut turning_points = 0;
    for game in UNSOLVED {
        let rules: Rules = game.parse().unwrap();
        let engine = engine(&rules, true);
        for played in random_positions(&rules, 10, 3) {
            let review = coach::review(&engine, &played, &Limits::none().nodes(5000), |_| {}).unwrap();
            for (index, it) in review.moves.iter().enumerate().filter(|(_, it)| !it.proven) {
                let (fall, place) = (balance(it.best_value) - balance(it.value), format!("{game} {played}: {it:?}"));
                let is_turning = it.verdict == Verdict::OutcomeChanging;
                assert!(if is_turning { fall > 0.19 } else { fall < 0.67 }, "{place}");
                turning_points += usize::from(is_turning);
                let side = if it.player == Player::First { 1.0 } else { -1.0 };
                if !it.after.proven {
                    assert!((side * it.after.advantage - 0.49 * balance(it.value)).abs() < 0.001, "{place}");
                }
                // The graph moves as far as the verdict says, and no further.
                if let Some(last) = review.moves[..index].last().filter(|last| !last.after.proven && !it.after.proven) {
                    let step = side * (last.after.advantage - it.after.advantage);
                    assert!((step - 0.49 * fall).abs() < 0.01, "{place}");
                }
            }
        }
    }
    assert!(turning_points > 10);
}

#[test]
fn the_turning_point_is_the_move_that_gives_the_chances_away() {
    let rules: Rules = "connect4:8x8".parse().unwrap();
    let (game, limits) = (rules.position("75754558875").unwrap(), Limits::none().nodes(50_000));
    let review = coach::review(&engine(&rules, true), &game, &limits, |_| {}).unwrap();
    assert_eq!(review.turning_points().last().unwrap().number, 9);
}
