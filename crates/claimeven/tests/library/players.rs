//! Strategies, the referee and the exam.

use std::collections::HashSet;
use std::sync::Arc;

use claimeven::players::{Agent, Chooser, Decision, Ending, Exam, Fault, Match, Phase, Record, Standing, Strategy};
use claimeven::search::Algorithm;
use claimeven::{Cancel, Engine, Limits, Move, Options, Outcome, Position, Precision, Rules, Status};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn engine(game: &str) -> Arc<Engine> {
    let options = Options::default().threads(1).memory(32 << 20);
    Engine::new(&game.parse().unwrap(), if game == "connect4" { options } else { options.no_book() }).unwrap().into()
}

fn agent(engine: &Arc<Engine>, text: &str, seed: u64) -> Agent {
    Agent::new(Strategy::parse(engine.rules(), text).unwrap(), engine.clone(), seed)
}

fn choice(agent: &mut Agent, position: &Position, limits: &Limits) -> Move {
    let Decision::Play(played) = agent.choose(position, limits).unwrap() else { panic!("it resigned") };
    played
}

/// The unfinished positions of some random games.
fn positions(rules: &Rules, games: u64) -> Vec<Position> {
    let game = |seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let next = move |position: &Position| position.play(*position.legal_moves().choose(&mut rng)?).ok();
        std::iter::successors(Some(rules.start()), next).take(80)
    };
    (0..games).flat_map(game).filter(|position| !position.legal_moves().is_empty()).collect()
}

fn play(contest: &Match, one: &mut dyn Chooser, other: &mut dyn Chooser) -> (Standing, Vec<Record>) {
    let mut records = Vec::new();
    (contest.run(one, other, &Limits::none(), |record| records.push(record.clone())).unwrap(), records)
}

fn wins(position: &Position, played: Move) -> bool {
    let Status::Ongoing(mover) = position.status() else { return false };
    position.play(played).unwrap().status() == Status::Over(Some(mover))
}

fn loses(position: &Position, played: Move) -> bool {
    let (Status::Ongoing(mover), after) = (position.status(), position.play(played).unwrap()) else { return false };
    after.status() == Status::Over(Some(mover.other()))
        || (after.status() != position.status() && after.legal_moves().into_iter().any(|reply| wins(&after, reply)))
}

#[test]
fn a_best_move_is_named_as_soon_as_it_is_proven() {
    // None of these positions could be analysed in full. In the last, the only safe move has no proven value.
    for (game, moves, best) in [
        ("score4", "a1 a4 b1 b4 c1 c3", &["d1"][..]),
        ("connect4:9x7", "4151", &["3", "6"]),
        ("connect4:9x7", "12121", &["1"]),
    ] {
        let engine = engine(game);
        let position = engine.rules().position(moves).unwrap();
        for limits in [Limits::none(), Limits::none().nodes(1 << 40)] {
            let analysis = engine.best_move(&position, &limits).unwrap();
            assert!(analysis.is_best_proven() && analysis.solution.nodes < 500_000, "{game} {analysis:?}");
            assert!(best.contains(&analysis.best.unwrap().to_string().as_str()), "{game} {analysis:?}");
            let mut perfect = agent(&engine, "perfect", 1);
            assert!(best.contains(&choice(&mut perfect, &position, &limits).to_string().as_str()));
            assert_eq!(perfect.unproven_moves(), 0);
        }
    }
}

#[test]
fn the_best_move_is_that_of_a_full_analysis() {
    for game in ["connect4:5x4", "connect4:4x4,connect=3", "kalah:4x3", "nim:3-4-5"] {
        let engine = engine(game);
        for position in positions(engine.rules(), 6) {
            let full = engine.analyze_moves(&position, Precision::Exact, &Limits::none()).unwrap();
            for limits in [Limits::none(), Limits::none().nodes(1 << 40)] {
                let quick = engine.best_move(&position, &limits).unwrap();
                assert_eq!((quick.best, quick.is_best_proven()), (full.best, true), "{game} {position}");
                for (some, all) in quick.moves.iter().zip(&full.moves) {
                    let (some, all) = (some.value.bounds(), all.value.bounds());
                    assert!(some.lower <= all.lower && all.upper <= some.upper, "{game} {position}");
                }
            }
        }
    }
}

#[test]
fn the_perfect_players_guesses_are_counted() {
    let (engine, limits) = (engine("connect4:9x7"), Limits::none().nodes(500));
    let (mut perfect, mut random) = (agent(&engine, "perfect", 1), agent(&engine, "random", 1));
    let mut counts = Vec::new();
    let contest = Match::new(engine.rules()).games(2);
    let standing =
        contest.run(&mut perfect, &mut random, &limits, |record| counts.push(record.unproven_moves)).unwrap();
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
    assert_eq!((standing.unproven_moves, standing.opponent_unproven_moves), (counts.iter().sum(), 0));

    let engine = self::engine("connect4:6x6");
    let exam = Exam::new().positions(vec![engine.rules().start()]);
    let stranger = self::engine("connect4:6x6");
    for (limits, unproven) in [(Limits::none().nodes(10), 1), (Limits::none(), 0)] {
        let grade = exam.run(&engine, &mut agent(&stranger, "perfect", 1), &limits, |_| {}).unwrap();
        assert_eq!(grade.all.unproven_moves, unproven);
    }
}

#[test]
fn from_level_3_no_win_or_block_in_one_is_missed() {
    for game in ["connect4", "connect4:9x5,connect=3", "popout:5x4", "score4", "nim:2-3-4,last=wins"] {
        let (engine, limits) = (engine(game), Limits::none().nodes(300));
        let (mut tests, mut lapses) = (0, 0);
        for (seed, position) in (0..).zip(positions(engine.rules(), 8)) {
            let moves = position.legal_moves();
            let mut right: Vec<_> = moves.iter().filter(|&&played| wins(&position, played)).collect();
            if right.is_empty() {
                right.extend(moves.iter().filter(|&&played| !loses(&position, played)));
            }
            if right.is_empty() || right.len() == moves.len() {
                continue;
            }
            let is_right = |level| {
                right.contains(&&choice(&mut agent(&engine, &format!("level:{level}"), seed), &position, &limits))
            };
            (3..=10).for_each(|level| assert!(is_right(level), "level {level} in {position:?}"));
            (tests, lapses) = (tests + 1, lapses + u32::from(!is_right(1)));
        }
        assert!(tests >= 8 && lapses > 0, "{game}: {lapses} of {tests}");
    }
}

#[test]
fn low_levels_miss_the_deep_threat_that_higher_ones_see() {
    let engine = engine("connect4");
    let open_three = engine.rules().position("415").unwrap();
    let parries = |level| {
        let played = |seed| choice(&mut agent(&engine, level, seed), &open_three, &Limits::none()).to_string();
        (0..40).map(played).filter(|played| played == "3" || played == "6").count()
    };
    assert!(parries("level:3") < 30);
    assert_eq!([parries("level:5"), parries("level:7")], [40; 2]);
}

#[test]
fn higher_levels_win_in_every_game() {
    for game in ["connect4", "popout:5x4", "score4", "kalah:4x4", "nim:5-6-7"] {
        let engine = engine(game);
        for (higher, lower) in [("level:3", "random"), ("level:6", "level:3")] {
            let contest = Match::new(engine.rules()).games(60);
            let (standing, _) = play(&contest, &mut agent(&engine, higher, 0), &mut agent(&engine, lower, 0));
            assert!(standing.score_low > 0.5, "{game}: {higher} against {lower}: {standing:?}");
        }
    }
}

#[test]
fn the_first_level_with_a_network_is_one_step_above_the_last_without() {
    for game in ["connect4:8x8", "connect4:10x10", "score4"] {
        let engine = engine(game);
        let (mut higher, mut lower) = (agent(&engine, "level:7", 1), agent(&engine, "level:6", 2));
        let standing = play(&Match::new(engine.rules()).games(100), &mut higher, &mut lower).0;
        assert!((0.55..0.9).contains(&standing.score), "{game}: {standing:?}");
    }
}

#[test]
fn the_top_level_is_perfect_where_the_game_is_solved() {
    for game in ["connect4:5x4", "popout:4x3,connect=3", "kalah:3x3", "nim"] {
        let engine = engine(game);
        for (seed, position) in (0..).zip(positions(engine.rules(), 4)) {
            let analysis = engine.analyze_moves(&position, Precision::Exact, &Limits::none()).unwrap();
            let mut top = agent(&engine, "level:10", seed);
            let played = choice(&mut top, &position, &Limits::none());
            let value = analysis.moves.iter().find(|entry| entry.played == played).unwrap().value;
            assert_eq!((value, top.value()), (analysis.solution.value, Some(value)), "{position:?}");
        }
    }
}

#[test]
fn every_player_moves_on_the_largest_boards_even_when_cancelled() {
    let cancel = Cancel::new();
    cancel.cancel();
    let nim = format!("nim:{}", ["255"; 16].join("-"));
    let algorithms = Algorithm::ALL.iter().map(Algorithm::to_string);
    let names: Vec<_> = algorithms
        .chain(["random", "level:1", "level:9", "level:10", "perfect", "lookahead:9", "learner"].map(String::from))
        .collect();
    for game in ["connect4:16x7", "popout:9x9", "score4", "kalah:12x12", &nim] {
        let engine = engine(game);
        for name in &names {
            let start = engine.rules().start();
            let played = choice(&mut agent(&engine, name, 0), &start, &Limits::none().cancel(cancel.clone()));
            assert!(start.legal_moves().contains(&played), "{game}: {name}");
        }
    }
}

#[test]
fn play_is_varied_and_repeats_by_seed_at_any_number_of_tables() {
    let engine = engine("connect4");
    let games = |seed, tables| {
        let mut players = vec![[agent(&engine, "level:6", 1), agent(&engine, "mcts:simulations=30", 2)]; tables];
        let tables = players.iter_mut().map(|[one, other]| [one as &mut dyn Chooser, other]).collect();
        let (contest, mut games) = (Match::new(engine.rules()).games(12).opening_plies(0).seed(seed), Vec::new());
        contest.run_at(tables, &Limits::none(), |record| games.push(record.position.to_string())).unwrap();
        games
    };
    assert_eq!(games(1, 1), games(1, 3));
    assert_eq!(games(1, 1).into_iter().chain(games(2, 1)).collect::<HashSet<_>>().len(), 24);
}

#[test]
fn strategies_read_back_and_bad_ones_name_their_fault() {
    let rules = Rules::default();
    for (text, name) in [
        ("Level 7", "level:7"),
        ("10", "level:10"),
        (" RANDOM ", "random"),
        ("learner,resign=no", "learner:resign=no"),
        ("lookahead:8", "lookahead:8"),
        ("MTD(f):4", "mtdf:depth=4"),
        ("pvs: eval=groups, three=-5, table=off", "pvs:eval=groups,three=-5,table=off"),
    ] {
        assert_eq!(Strategy::parse(&rules, text).unwrap().to_string(), name);
        assert_eq!(Strategy::parse_sealed(&rules, name).unwrap().to_string(), name);
    }
    for (text, cause) in [
        ("level:11", "no level 11"),
        ("level:x", "no level 'x'"),
        ("", "unknown player ''"),
        ("perfect:3", "no settings"),
        ("pvs:depth=0", "depth must be from 1"),
        ("pvs:depth=3,depth=4", "twice"),
        ("pvs:eval=groups,dept=3", "no weight 'dept'"),
        ("pvs:eval=seeds", "no heuristic 'seeds'"),
        ("pvs:table=maybe", "yes or no"),
        ("mcts:eval=cells", "not 'eval'"),
        ("learner:memory.json", "cannot use a file"),
        ("pvs:weights=mine.toml", "cannot use a file"),
    ] {
        let error = Strategy::parse_sealed(&rules, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn an_algorithm_plays_by_its_weights() {
    let (engine, folder) = (engine("connect4"), tempfile::tempdir().unwrap());
    let path = folder.path().join("weights.toml");
    std::fs::write(&path, "heuristic = \"cells\"\n[weights]\nb1 = 99\n").unwrap();
    let first = |text: &str| choice(&mut agent(&engine, text, 0), &engine.rules().start(), &Limits::none()).to_string();
    assert_eq!(first("alpha-beta:depth=1,eval=cells"), "4");
    assert_eq!(first("alpha-beta:depth=1,eval=cells,g1=99"), "7");
    assert_eq!(first(&format!("alpha-beta:depth=1,weights={}", path.display())), "2");
}

#[test]
fn each_opening_is_played_with_either_side() {
    let engine = engine("connect4:5x4");
    let (standing, records) =
        play(&Match::new(engine.rules()).games(39), &mut agent(&engine, "pvs:2", 0), &mut agent(&engine, "pvs:2", 0));
    assert_eq!((standing.games, standing.score, standing.elo), (40, 0.5, Some(0.0)));
    assert!(records.chunks(2).all(|pair| pair[0].position == pair[1].position && pair[0].side != pair[1].side));
    assert_eq!(records.iter().map(|record| record.opening.to_string()).collect::<HashSet<_>>().len(), 20);
}

#[test]
fn the_interval_holds_the_true_score_19_times_in_20() {
    // Whoever moves wins by taking both matches. A random player does that half of the time, so it scores a quarter.
    let engine = engine("nim:2,last=wins");
    let (mut random, mut perfect) = (agent(&engine, "random", 0), agent(&engine, "perfect", 0));
    let contest = |seed| Match::new(engine.rules()).games(60).opening_plies(0).seed(seed);
    let standings: Vec<_> = (0..300).map(|seed| play(&contest(seed), &mut random, &mut perfect).0).collect();
    let covered = standings.iter().filter(|standing| (standing.score_low..standing.score_high).contains(&0.25)).count();
    assert!((280..300).contains(&covered), "{covered}");
    let even = standings.iter().find(|standing| standing.score == 0.25).unwrap();
    assert_eq!(even.elo.map(f64::round), Some(-191.0));
    assert!(even.elo_low < even.elo && even.elo < even.elo_high);
}

#[test]
fn a_player_that_fails_forfeits_and_the_match_goes_on() {
    let engine = engine("connect4");
    let elsewhere = "connect4:9x6".parse::<Rules>().unwrap().moves()[8];
    let mut turns = 0;
    let mut broken = |_: &Position| -> Result<Move, Fault> {
        turns += 1;
        if turns % 2 == 1 { Err("out of ideas".into()) } else { Ok(elsewhere) }
    };
    let (standing, records) = play(&Match::new(engine.rules()).games(4), &mut broken, &mut agent(&engine, "random", 0));
    assert_eq!((standing.losses, standing.forfeits, standing.opponent_forfeits), (4, 4, 0));
    assert_eq!((standing.elo, standing.elo_low, standing.elo_high.is_some()), (None, None, true));
    assert_eq!(records[0].reason.as_deref(), Some("out of ideas"));
    assert!(records[1].reason.as_ref().unwrap().starts_with("illegal move: there is no column 9"));
    assert!(records.iter().all(|record| record.ending == Ending::Forfeited(record.side)));
}

#[test]
fn a_cancelled_match_counts_its_finished_pairs() {
    let (engine, cancel) = (engine("connect4"), Cancel::new());
    let (mut one, mut other) = (agent(&engine, "random", 0), agent(&engine, "random", 0));
    let stop = |record: &Record| {
        if record.number == 6 {
            cancel.cancel();
        }
    };
    let standing = Match::new(engine.rules()).run(&mut one, &mut other, &Limits::none().cancel(cancel.clone()), stop);
    assert_eq!(standing.unwrap().games, 6);
}

#[test]
fn an_exam_tells_perfect_from_good_from_bad() {
    let engine = engine("connect4");
    // 4 wins at once in the first, is the only move that keeps the second from being lost at once, and is full in the last.
    let exam = Exam::new()
        .positions(["414141", "41414", "4151", "444444"].map(|text| engine.rules().position(text).unwrap()).to_vec());
    let mut central = |position: &Position| -> Result<Move, Fault> { Ok(position.rules().moves()[3]) };
    let mut attempts = Vec::new();
    let grade = exam.run(&engine, &mut central, &Limits::none(), |attempt| attempts.push(attempt.clone())).unwrap();
    let marks: Vec<_> = attempts.iter().map(|attempt| (attempt.perfect, attempt.good)).collect();
    assert_eq!(marks, [(true, true), (true, true), (false, true), (false, false)]);
    assert_eq!((attempts[2].outcome, attempts[2].best.len()), (Outcome::Win, 2));
    assert_eq!(
        (grade.opening.perfect, grade.all.good, grade.all.forfeits, grade.end.good),
        (Some(0.5), Some(0.75), 1, None)
    );
    // Wilson's interval for 2 of 4.
    assert_eq!([grade.all.perfect_low, grade.all.perfect_high].map(|end| (1000.0 * end).round()), [150.0, 850.0]);
}

#[test]
fn an_exam_draws_every_phase_and_marks_only_what_is_proven() {
    for game in ["connect4:5x4", "kalah:4x3", "nim:5-6-7", "popout:4x3"] {
        let (engine, exam) = (engine(game), Exam::new().count(31));
        let mut seen = Vec::new();
        let best =
            exam.run(&engine, &mut agent(&engine, "perfect", 0), &Limits::none(), |attempt| seen.push(attempt.phase));
        let counts = [Phase::Opening, Phase::Middle, Phase::End]
            .map(|phase| seen.iter().filter(|&&other| other == phase).count());
        assert_eq!((counts, best.unwrap().all.perfect), ([11, 10, 10], Some(1.0)), "{game}");
        let worst = exam.run(&engine, &mut agent(&engine, "random", 0), &Limits::none(), |_| {}).unwrap().all;
        assert!(worst.perfect < Some(1.0) && worst.perfect <= worst.good, "{game}");
    }
    let (engine, exam) = (engine("connect4:8x8"), Exam::new().count(1).proof(Limits::none().nodes(100)));
    let grade = exam.run(&engine, &mut agent(&engine, "random", 0), &Limits::none(), |_| {}).unwrap();
    assert_eq!((grade.all.positions, grade.opening.unproven), (0, 5));
}
