//! The report on many games, and the puzzles that its mistakes make.

use claimeven::coach::{self, Direction, Scorecard, Summary, Verdict};
use claimeven::puzzles::Composer;
use claimeven::{Limits, Options, Outcome, Player};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{engine, long_game, outcome, position};

fn cards(spec: &str, games: &[&str]) -> Vec<Scorecard> {
    let engine = engine(spec);
    let card = |moves: &&str| {
        coach::scorecard(&engine, &position(spec, moves), Some(Player::Second), &Limits::none()).unwrap()
    };
    games.iter().map(card).collect()
}

#[test]
fn a_scorecard_has_the_turning_points_of_a_review_and_each_makes_a_puzzle() {
    let (mut random, mut count) = (ChaCha8Rng::seed_from_u64(4), 0);
    for spec in ["connect4:5x4", "kalah:4x3", "popout:4x4,connect=3", "nim"].repeat(4) {
        let (engine, limits) = (engine(spec), Limits::none());
        let game = long_game(engine.rules(), 16, &mut random);
        let review = coach::review(&engine, &game, &limits, |_| {}).unwrap();
        let summary = Summary::of(&[coach::scorecard(&engine, &game, None, &limits).unwrap()]);
        let numbers: Vec<_> = summary.mistakes.iter().map(|mistake| mistake.position.history().len() + 1).collect();
        assert_eq!(numbers, Vec::from_iter(review.turning_points().map(|point| point.number)), "{game:?}");
        let had_result = review.moves.iter().filter(|it| it.best_value.outcome() != Some(Outcome::Loss));
        assert_eq!(summary.kept.moves, had_result.clone().count() as u64);
        assert_eq!(summary.kept.kept, had_result.filter(|it| it.verdict != Verdict::OutcomeChanging).count() as u64);
        assert_eq!(summary.themes.iter().map(|theme| theme.allowed + theme.missed).sum::<usize>(), numbers.len());

        for mistake in &summary.mistakes {
            let puzzle = Composer::new(engine.rules(), Options::default())
                .of_mistake(&engine, mistake, &limits)
                .unwrap()
                .unwrap();
            for played in mistake.position.legal_moves() {
                let after = mistake.position.play(played).unwrap();
                let result = if super::is_over(&after) {
                    super::ending(&after, mistake.player)
                } else {
                    outcome(&engine, &after, mistake.player)
                };
                assert_eq!(
                    result == puzzle.outcome,
                    played == puzzle.solution[0] || puzzle.also.contains(&played),
                    "{puzzle:?}"
                );
            }
            count += 1;
        }
    }
    assert!(count > 20, "{count}");
}

#[test]
fn a_mistake_counts_as_repeated_in_its_mirror_image_too() {
    // On this board, each second move but those beside the first two discs allows an open three.
    let summary = Summary::of(&cards("connect4:5x4", &["3322", "3344", "3324", "3323"]));
    let [habit] = &summary.repeated[..] else { panic!("{summary:?}") };
    assert_eq!((habit.latest.position.to_string(), habit.times, habit.reached), ("332".to_owned(), 3, 4));
    assert_eq!(Vec::from_iter(habit.tried.iter().map(ToString::to_string)), ["2", "3"]);
    assert!(summary.trend.is_empty() && summary.direction.is_none());
}

#[test]
fn only_a_change_that_chance_would_not_make_is_a_trend() {
    let (bad, good) = ("3322", "3324");
    let direction = |games: &[&str]| Summary::of(&cards("connect4:5x4", games)).direction.unwrap();
    assert_eq!(direction(&[[bad; 6], [good; 6]].concat()), Direction::Improving);
    assert_eq!(direction(&[[good; 6], [bad; 6]].concat()), Direction::Declining);
    assert_eq!(direction(&[bad, bad, good, good, bad, good]), Direction::Unclear);
}
