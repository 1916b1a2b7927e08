//! Where a review says that a game was decided, and what it admits to be estimated.

use std::cell::Cell;
use std::time::Duration;

use claimeven::coach::{self, Cause, Line, Review, Verdict};
use claimeven::{Engine, Limits, Options, Outcome, Player, Position};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{ending, engine, is_over, long_game, outcome, position};

fn review(spec: &str, moves: &str, nodes: u64) -> Review {
    coach::review(&engine(spec), &position(spec, moves), &Limits::none().nodes(nodes), |_| {}).unwrap()
}

/// The first player's outcome at the start and after each move.
fn outcomes(engine: &Engine, game: &Position) -> Vec<Outcome> {
    let of = |it: Position| if is_over(&it) { ending(&it, Player::First) } else { outcome(engine, &it, Player::First) };
    (0..=game.history().len()).map(|plies| of(game.truncated(plies))).collect()
}

#[test]
fn whatever_a_review_calls_proven_or_decided_is_so() {
    let (mut random, mut causes) = (ChaCha8Rng::seed_from_u64(6), Vec::new());
    for spec in ["connect4:5x5", "kalah:4x3", "nim:2-3", "popout:4x3,connect=3"] {
        let sure = engine(spec);
        for (plies, nodes) in [(99, Some(1)), (12, Some(2000)), (99, None), (7, None), (1, None)] {
            let game = long_game(sure.rules(), plies, &mut random);
            let (truth, limits) = (outcomes(&sure, &game), nodes.into_iter().fold(Limits::none(), Limits::nodes));
            let review = coach::review(&engine(spec), &game, &limits, |_| {}).unwrap();
            for (point, outcome) in review.graph().iter().zip(&truth).filter(|(point, _)| point.proven) {
                assert_eq!(point.advantage.total_cmp(&0.0), outcome.cmp(&Outcome::Draw), "{game:?}");
            }
            for judged in &review.moves {
                let changed = truth[judged.number - 1] != truth[judged.number];
                let is_estimated = review.estimated().iter().any(|stretch| stretch.contains(&judged.number));
                assert!(is_estimated || changed == (judged.verdict == Verdict::OutcomeChanging), "{judged:?}");
            }
            assert!(nodes.is_some() || (review.estimated().is_empty() && review.decision().is_some()));
            let Some(decision) = review.decision() else { continue };
            let result = decision.winner.map_or(Outcome::Draw, |side| [Outcome::Win, Outcome::Loss][side.index()]);
            assert!(truth[decision.at..].iter().all(|&outcome| outcome == result), "{game:?}");
            match decision.cause {
                Cause::Mistake => assert_ne!(truth[decision.at - 1], result),
                Cause::Start => assert_eq!((decision.at, truth[0]), (1, result)),
                Cause::Unknown => assert!(!review.moves[decision.at - 1].is_settled()),
            }
            causes.push(decision.cause);
        }
    }
    assert!([Cause::Mistake, Cause::Start].iter().all(|cause| causes.contains(cause)), "{causes:?}");
}

#[test]
fn the_move_that_allows_a_forced_win_is_found_on_a_board_too_large_to_solve() {
    for nodes in [20_000, 60_000] {
        let review = review("connect4:9x7", "322733396354544", nodes);
        let (decision, blunder) = (review.decision().unwrap(), &review.moves[9]);
        assert_eq!((decision.at, decision.winner, decision.cause), (10, Some(Player::First), Cause::Unknown));
        assert_eq!((blunder.verdict, blunder.proven, blunder.value.plies()), (Verdict::Slower, false, Some(6)));
        // By then the game was as good as lost, so the turning point is an earlier move.
        let turning = review.turning_points().last().unwrap();
        assert!(blunder.best_value.chances().unwrap().loss > 0.9 && turning.number < 10);
        assert!(matches!((&turning.better, &turning.refutation), (Some(Line::Guessed(_)), Some(Line::Guessed(_)))));
        assert_eq!(review.estimated(), [1..=10]);
    }
}

#[test]
fn a_move_from_fair_chances_to_a_proven_loss_is_a_turning_point_with_a_proven_refutation() {
    let review = review("connect4:9x7", "22339", 20_000);
    let blunder = &review.moves[3];
    assert_eq!((blunder.verdict, blunder.proven, blunder.value.plies()), (Verdict::OutcomeChanging, false, Some(4)));
    assert!(matches!((&blunder.better, &blunder.refutation), (Some(Line::Guessed(_)), Some(Line::Proven(_)))));
}

#[test]
fn a_game_whose_last_position_is_open_is_not_decided() {
    let review = review("connect4:8x8", "4354", 2000);
    assert_eq!((review.decision(), review.estimated()), (None, vec![1..=4]));
}

thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });

/// A millisecond passes whenever it is read, which a search does at regular counts of nodes.
fn ticking() -> Duration {
    Duration::from_millis(TICKS.replace(TICKS.get() + 1))
}

#[test]
fn the_time_that_the_ending_saves_carries_the_proof_further_back() {
    let game = position("connect4", "2252576253462244111563365343671351441");
    let (average, moves) = (Duration::from_millis(40), game.history().len());
    let limits = Limits::none().time(average);
    let new = || Engine::new(game.rules(), Options::default().threads(1).memory(32 << 20).no_book().clock(ticking));
    let (shared, even) = (new().unwrap(), new().unwrap());

    let start = ticking();
    let review = coach::review(&shared, &game, &limits, |_| {}).unwrap();
    // An estimate and a guessed line are made even with no time left, and each look at this clock costs some.
    assert!(ticking() - start <= average * (moves as u32 + 5));
    let alone = (0..moves).rev().map(|index| coach::review_move(&even, &game, index, &limits).unwrap());
    let reached = alone.take_while(|judged| judged.after.proven).count();
    let proven = review.moves.iter().rev().take_while(|judged| judged.after.proven).count();
    assert!(proven > reached, "{proven} against {reached}");
}
