//! What is said past the proofs: chances, and the network's moves.

use claimeven::{Engine, Limits, Options, Outcome, Position, Precision, Rules, Status};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn engine(rules: &Rules, network: bool) -> Engine {
    let options = Options::default().threads(1).no_book();
    Engine::new(rules, if network { options } else { options.no_network() }).unwrap()
}

fn random_positions(rules: &Rules, plies: usize, count: usize) -> Vec<Position> {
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
    for game in ["connect4:9x7", "connect4:10x10", "connect4:9x6,connect=5", "popout", "score4", "kalah:6x6"] {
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
