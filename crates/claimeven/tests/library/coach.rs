//! Reviews, reasons and tactics, checked against the solvers and against play.

mod claims;
mod course;
mod decisions;
mod summaries;
mod why;

use std::sync::Arc;

use claimeven::coach::{self, Failure, Goal, Line, NimCase, Parity, Promise, Rule, Scenario, Verdict, Why};
use claimeven::players::{Agent, Strategy};
use claimeven::{
    Cancel, Engine, ErrorKind, Layout, Limits, Move, Options, Outcome, Player, Position, Precision, Rules, Status,
};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

fn engine(spec: &str) -> Engine {
    Engine::new(&spec.parse().unwrap(), Options::default().threads(1).memory(32 << 20).no_book()).unwrap()
}

fn position(spec: &str, moves: &str) -> Position {
    spec.parse::<Rules>().unwrap().position(moves).unwrap()
}

fn is_over(position: &Position) -> bool {
    matches!(position.status(), Status::Over(_))
}

fn after(position: &Position, moves: &[Move]) -> Position {
    moves.iter().fold(position.clone(), |position, &next| position.play(next).unwrap())
}

/// A random game of up to so many `plies` that puts off its end while it can.
fn long_game(rules: &Rules, plies: usize, random: &mut ChaCha8Rng) -> Position {
    let mut game = rules.start();
    while !is_over(&game) && game.history().len() < plies {
        let all: Vec<_> = game.legal_moves().into_iter().map(|next| game.play(next).unwrap()).collect();
        let ongoing: Vec<_> = all.iter().filter(|next| !is_over(next)).collect();
        game = ongoing.choose(random).copied().unwrap_or(&all[0]).clone();
    }
    game
}

/// The outcome of an unfinished position for `player`.
fn outcome(engine: &Engine, position: &Position, player: Player) -> Outcome {
    match engine.solve(position, Precision::Weak, &Limits::none()).unwrap().value.outcome().unwrap() {
        outcome if position.status() == Status::Ongoing(player) => outcome,
        Outcome::Win => Outcome::Loss,
        Outcome::Draw => Outcome::Draw,
        Outcome::Loss => Outcome::Win,
    }
}

fn ending(position: &Position, player: Player) -> Outcome {
    match position.status() {
        Status::Over(Some(winner)) if winner == player => Outcome::Win,
        Status::Over(Some(_)) => Outcome::Loss,
        Status::Over(None) => Outcome::Draw,
        Status::Ongoing(_) => panic!("{position:?} is not over"),
    }
}

#[test]
fn verdicts_and_lines_agree_with_solving_each_position() {
    let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for spec in ["connect4:5x4", "connect4:4x4,connect=3", "kalah:3x3", "kalah:3x2,capture=empty", "nim:2-3-5"] {
        let engine = engine(spec);
        for _ in 0..6 {
            let game = long_game(engine.rules(), 99, &mut random);
            let review = coach::review(&engine, &game, &Limits::none(), |_| {}).unwrap();
            assert_eq!((review.is_complete(), review.graph().len()), (true, game.history().len() + 1));
            for (index, judged) in review.moves.iter().enumerate() {
                let (before, next, player) = (game.truncated(index), game.truncated(index + 1), judged.player);
                let had = outcome(&engine, &before, player);
                let has = if is_over(&next) { ending(&next, player) } else { outcome(&engine, &next, player) };
                let best = engine.solve(&before, Precision::Exact, &Limits::none()).unwrap().value;
                let expected = match () {
                    () if has < had => Verdict::OutcomeChanging,
                    () if judged.value.score() < best.score() => Verdict::Slower,
                    () => Verdict::Best,
                };
                assert_eq!((judged.number, judged.verdict, judged.proven), (index + 1, expected, true), "{next:?}");
                assert_eq!(judged.best_value, best);
                assert_eq!(judged.best == judged.played, expected == Verdict::Best);
                let own = if player == Player::First { judged.after.advantage } else { -judged.after.advantage };
                assert_eq!((own >= 0.5, own <= -0.5), (has == Outcome::Win, has == Outcome::Loss));
                assert_eq!(judged.better.is_some(), has < had);
                if let Some(lines) = judged.better.as_ref().zip(judged.refutation.as_ref()) {
                    let (Line::Proven(better), Line::Proven(refutation)) = lines else { panic!("{lines:?}") };
                    assert_eq!(better.moves()[0], judged.best);
                    assert_eq!(ending(&after(&before, better.moves()), player), had);
                    assert_eq!(ending(&after(&next, refutation.moves()), player), has);
                }
                seen.push(expected);
            }
        }
    }
    assert!([Verdict::Best, Verdict::Slower, Verdict::OutcomeChanging].iter().all(|verdict| seen.contains(verdict)));
}

#[test]
fn a_verdict_that_a_short_search_calls_proven_is_right() {
    let (mut random, mut counts, sure) = (ChaCha8Rng::seed_from_u64(2), [0; 2], engine("connect4:6x5"));
    for nodes in [1, 300, 3000, 1, 300, 3000] {
        let game = long_game(sure.rules(), 22, &mut random);
        let hurried = coach::review(&engine("connect4:6x5"), &game, &Limits::none().nodes(nodes), |_| {}).unwrap();
        for (index, judged) in hurried.moves.iter().enumerate() {
            counts[usize::from(judged.proven)] += 1;
            assert!(judged.after.proven || judged.after.advantage.abs() < 0.5);
            if judged.proven {
                let truth = coach::review_move(&sure, &game, index, &Limits::none()).unwrap();
                assert_eq!(judged.verdict, truth.verdict, "move {} of {game}", index + 1);
            }
        }
    }
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?} estimated and proven");
}

#[test]
fn a_move_that_repeats_for_the_third_time_is_worth_a_draw() {
    let (engine, limits) = (engine("popout:5x4"), Limits::none().nodes(2000));
    let game = position("popout:5x4", "1 2 p1 p2 1 2 p1 p2");
    let judged = coach::review_move(&engine, &game, 7, &limits).unwrap();
    assert_eq!((game.status(), judged.value.outcome()), (Status::Over(None), Some(Outcome::Draw)));
}

#[test]
fn a_cancelled_review_keeps_the_moves_it_has_judged() {
    let (engine, cancel) = (engine("nim"), Cancel::new());
    let (game, limits) = (position("nim", "1:1 2:1 3:1 1:1"), Limits::none().cancel(cancel.clone()));
    let stop = |judged: &coach::Judgement| {
        if judged.number == 3 {
            cancel.cancel();
        }
    };
    let review = coach::review(&engine, &game, &limits, stop).unwrap();
    assert_eq!(review.moves.iter().map(|judged| judged.number).collect::<Vec<_>>(), [3, 4]);
    assert!(!review.is_complete());
    assert_eq!(coach::review_move(&engine, &game, 0, &limits).unwrap_err().kind(), ErrorKind::Stopped);
    let missing = coach::review_move(&engine, &game, 4, &Limits::none()).unwrap_err();
    assert_eq!(missing.to_string(), "there is no move 5: the game has 4");
}

fn stacks(position: &Position) -> Vec<Vec<Option<Player>>> {
    let (Layout::Grid { columns: stacks, .. } | Layout::Cube { pegs: stacks, .. }) = position.layout() else {
        panic!("{position:?} has no stacks");
    };
    stacks
}

#[test]
fn the_solver_agrees_with_follow_ups_and_forced_lines() {
    let (mut random, mut rules_seen, mut wins) = (ChaCha8Rng::seed_from_u64(3), Vec::new(), 0);
    // Each game, the ply from which it is quick to solve, and the number of games.
    let games = [
        ("connect4:7x6", 20, 60),
        ("connect4:6x5", 10, 60),
        ("connect4:5x5", 6, 60),
        ("connect4:6x4", 4, 60),
        ("connect4:4x7", 4, 60),
        ("connect4:5x4,connect=3", 0, 60),
        ("connect4:4x5,connect=3", 0, 60),
        ("connect4:6x6,connect=5", 14, 20),
        ("connect4:3x3,connect=2", 0, 10),
        ("score4", 54, 60),
    ];
    for (spec, from, count) in games {
        let engine = engine(spec);
        for game in (0..count).map(|_| long_game(engine.rules(), 99, &mut random)).collect::<Vec<_>>() {
            for position in (from..game.history().len()).map(|plies| game.truncated(plies)) {
                let reasons = coach::reasons(&position);
                if let Some(winner) = reasons.forced.winner {
                    let line: Vec<_> = reasons.forced.steps.iter().map(|step| step.played).collect();
                    assert_eq!(after(&position, &line).status(), Status::Over(Some(winner)));
                    assert_eq!(outcome(&engine, &position, winner), Outcome::Win, "{position:?}");
                    wins += usize::from(line.len() > 4);
                }
                let Some(proof) = reasons.follow_up else { continue };
                let least = if proof.result == Promise::Win { Outcome::Win } else { Outcome::Draw };
                assert!(outcome(&engine, &position, proof.player) >= least, "{position:?}");
                rules_seen.push((proof.rule, proof.result, proof.player));
            }
        }
    }
    let count = |wanted| rules_seen.iter().filter(|&&seen| seen == wanted).count();
    for player in [Player::First, Player::Second] {
        let kinds =
            [(Rule::Claimeven, Promise::AtLeastDraw), (Rule::Claimeven, Promise::Win), (Rule::Threat, Promise::Win)];
        let counts = kinds.map(|(rule, result)| count((rule, result, player)));
        assert!(counts.iter().all(|&count| count >= 5), "{counts:?} for the {player} player");
    }
    assert!(wins >= 50, "{wins} long forced wins");
}

#[test]
fn forced_wins_and_winning_pops_in_popout_are_true() {
    let (mut random, engine, mut counts) = (ChaCha8Rng::seed_from_u64(4), engine("popout:4x3,connect=3"), [0; 2]);
    for plies in (6..24).cycle().take(2000) {
        let position = long_game(engine.rules(), plies, &mut random);
        let (reasons, Status::Ongoing(mover)) = (coach::reasons(&position), position.status()) else { continue };
        assert_eq!(reasons.follow_up, None);
        let wins = |next: &Move| position.play(*next).unwrap().status() == Status::Over(Some(mover));
        let pops = position.legal_moves().into_iter().filter(wins).map(|next| next.to_string());
        let found = reasons.pops.iter().filter(|pop| pop.player == mover).map(|pop| format!("p{}", pop.cell[0] + 1));
        assert_eq!(found.collect::<Vec<_>>(), pops.filter(|name| name.starts_with('p')).collect::<Vec<_>>());
        counts[0] += reasons.pops.len();
        if let Some(winner) = reasons.forced.winner {
            assert_eq!(outcome(&engine, &position, winner), Outcome::Win, "{position:?}");
            counts[1] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn threats_and_forced_moves_name_their_cells() {
    let reasons = coach::reasons(&position("connect4", "445566"));
    let threats: Vec<_> = reasons.threats.iter().map(|it| (it.player, it.cell, it.parity, it.playable)).collect();
    let (first, second) = (Player::First, Player::Second);
    let expected = [
        (first, [2, 0], Parity::Odd, true),
        (first, [6, 0], Parity::Odd, true),
        (second, [2, 1], Parity::Even, false),
        (second, [6, 1], Parity::Even, false),
    ];
    assert_eq!(threats, expected);

    let forced = coach::reasons(&position("connect4", "4151")).forced;
    let steps: Vec<_> = forced.steps.iter().map(|step| (step.cell.unwrap(), step.why)).collect();
    assert_eq!(steps, [([2, 0], Why::Forces), ([1, 0], Why::Hopeless), ([5, 0], Why::Wins)]);

    let cube = serde_json::to_value(coach::reasons(&position("score4", "a1 a4 b2 b4 c3"))).unwrap();
    assert_eq!(cube["threats"], json!([{"player": "first", "cell": [15, 0], "parity": "odd", "playable": true}]));
    assert_eq!(
        cube["forced"]["steps"][0],
        json!({"player": "second", "move": "d4", "cell": [15, 0], "why": "only_move"})
    );
}

#[test]
fn kalah_has_extra_turns_and_captures_for_both_sides() {
    let sowings = |spec, moves| {
        let found = coach::reasons(&position(spec, moves)).sowings;
        found.iter().map(|it| (it.player.index(), it.pit, it.again, it.captures, it.lands)).collect::<Vec<_>>()
    };
    let expected = [(0, 0, false, 6, Some(1)), (0, 2, true, 0, None)];
    assert_eq!(sowings("kalah:3x2", "<3,2,2,1,0,1,1,5,0>"), expected);
    // Seven seeds go once round, through the store and back into their own pit.
    assert_eq!(sowings("kalah:3x2", "<3,1,1,7,0,0,0,2,1>")[0], (0, 0, false, 3, Some(0)));
    assert_eq!(sowings("kalah", "-"), [(0, 2, true, 0, None), (1, 2, true, 0, None)]);
}

#[test]
fn the_nim_sum_agrees_with_the_values_of_the_moves() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for spec in ["nim", "nim:1-3-5-7,last=wins", "nim:9-6,max=3", "nim:15,max=2,last=wins"] {
        let engine = engine(spec);
        for plies in (0..8).cycle().take(40) {
            let position = long_game(engine.rules(), plies, &mut random);
            let Some(nim) = coach::reasons(&position).nim else { continue };
            let moves = engine.analyze_moves(&position, Precision::Exact, &Limits::none()).unwrap().moves;
            let winning = moves.iter().filter(|entry| entry.value.outcome() == Some(Outcome::Win));
            assert_eq!(nim.winning, winning.map(|entry| entry.played).collect::<Vec<_>>());
            assert_eq!(nim.winning.is_empty(), matches!(nim.case, NimCase::Zero | NimCase::OddOnes));
            assert_eq!(nim.sum, nim.counts.iter().fold(0, |sum, count| sum ^ count));
        }
    }
}

fn attempt(scenario: &Scenario, player: &str, seed: u64) -> coach::Trial {
    let rules = scenario.position().rules();
    let engine = Arc::new(engine(&rules.to_string()));
    let mut agent = Agent::new(Strategy::parse(rules, player).unwrap(), engine.clone(), seed);
    scenario.run(&engine, &mut agent, &Limits::none().nodes(50_000)).unwrap()
}

#[test]
fn a_deep_search_passes_the_standard_scenarios_and_chance_does_not() {
    let scenarios = Scenario::standard();
    let positions: Vec<_> = scenarios.iter().map(|scenario| scenario.position().to_string()).collect();
    assert_eq!(positions, ["414141", "4151", "3246666773", "41414", "415"]);
    let trials: Vec<_> = scenarios.iter().map(|scenario| attempt(scenario, "alpha-beta:depth=6", 0)).collect();
    let results: Vec<_> = trials.iter().map(|trial| (trial.failure, trial.moves.len())).collect();
    assert_eq!(results, [(None, 1), (None, 3), (None, 5), (None, 2), (None, 4)]);

    // A missed block is played out to the loss.
    let missed = (0..).map(|seed| attempt(&scenarios[3], "random", seed)).find(|trial| !trial.passed()).unwrap();
    assert_eq!((missed.failure, missed.end.status()), (Some(Failure::WrongMove), Status::Over(Some(Player::First))));
}

#[test]
fn a_goal_that_cannot_be_reached_fails_with_its_cause() {
    let failure = |moves, goal| {
        let scenario = Scenario::new("", position("connect4", moves), &[], Some(goal)).unwrap();
        attempt(&scenario, "alpha-beta:depth=4", 0).failure
    };
    assert_eq!(failure("4151", Goal::WinIn(2)), Some(Failure::NoWin));
    assert_eq!(failure("41513", Goal::Survive(2)), Some(Failure::Lost));
}

#[test]
fn a_scenario_file_of_version_1_opens_however_it_is_saved() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1.scenarios.toml");
    let scenarios = Scenario::load(path, &Rules::default()).unwrap();
    let expected = json!({"name": "Scenario 1", "game": "connect4:7x6", "position": "4151", "play": ["3", "6"]});
    assert_eq!(serde_json::to_value(&scenarios[0]).unwrap(), expected);
    let goals: Vec<_> = scenarios[1..].iter().filter_map(Scenario::goal).collect();
    assert_eq!(goals, [Goal::Survive(2), Goal::WinIn(1), Goal::WinIn(9), Goal::WinIn(4)]);
    for scenario in &scenarios {
        assert_eq!(attempt(scenario, "perfect", 0).failure, None, "{}", scenario.name());
    }

    let pasted = std::fs::read_to_string(path).unwrap().replace("= 1\n", "=\u{a0}\"1\"\n");
    assert_eq!(Scenario::parse(&pasted, &Rules::default()).unwrap(), scenarios);

    let windows = format!("\u{feff}{}", std::fs::read_to_string(path).unwrap().replace('\n', "\r\n"));
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(Scenario::load(&saved, &Rules::default()).unwrap(), scenarios);
}

#[test]
fn a_bad_scenario_is_refused_with_its_place_and_cause() {
    let cases = [
        ("", "there is no scenario"),
        ("version = 2\nnovelty = 1", "of version 2, but this release reads version 1"),
        ("[[scenario]]\nposition = 44", "scenario 1, at line 1: it asks for nothing"),
        ("\n[[scenario]]\nposition = 444444\nplay = 4", "scenario 1, at line 2: play: column 4 is full"),
        ("[[scenario]]\nposition = 4343434\nwin_in = 1", "the game is over"),
        ("[[scenario]]\nposition = 44\nwins = 1", "line 3, 'wins = 1': unknown field `wins`"),
        ("[[scenario]]\nposition = 44\nsurvive = -1", "survive cannot be '-1'"),
        ("[[scenario]]\nposition = 44\nwin_in = 0", "from 1 to 200"),
        ("[[scenario]]\nposition = 44\nwin_in = 1\nsurvive = 1", "keep one"),
        ("[[scenario]]\nposition = 4.5\nplay = 1", "position cannot be '4.5'"),
        ("[[scenario]]\ngame = 'chess'\nposition = 4\nplay = 1", "unknown game 'chess'"),
    ];
    for (text, cause) in cases {
        let message = Scenario::parse(text, &Rules::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?} gave {message:?}");
    }
}
