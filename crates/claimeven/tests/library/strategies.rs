//! Books of strategies: building them, playing by them and checking them.

use std::fs;
use std::sync::Arc;

use claimeven::players::{Agent, Decision, Strategy};
use claimeven::proof::{Job, Proof};
use claimeven::{
    Book, BookEntry, BuildPlan, Cancel, Engine, ErrorKind, Limits, Move, Options, Outcome, Player, Position, Precision,
    Rules, Status,
};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// Small games of every kind, with leaves so small that their strategies are many moves deep.
const GAMES: [(&str, u64); 5] = [
    ("connect4:6x4", 100),
    ("connect4:5x5", 100),
    ("kalah:4x4", 100),
    ("kalah:5x4,capture=empty", 300),
    ("popout:7x6", 20_000),
];

fn options() -> Options {
    Options::default().threads(1).no_book()
}

fn strategy(game: &str, leaf_nodes: u64) -> Book {
    Book::build(&game.parse().unwrap(), options(), &BuildPlan::strategy(0).keep_above(leaf_nodes), |_| {}).unwrap()
}

fn contents(book: &Book) -> Vec<BookEntry> {
    book.contents().map(Result::unwrap).collect()
}

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Plays `side` against seeded random moves and those of `opponent`, and returns how the game ends for it.
fn play(
    rules: &Rules,
    side: Player,
    opponent: Strategy,
    seed: u64,
    mut choose: impl FnMut(&Position) -> Move,
) -> Outcome {
    let mut opponent = Agent::new(opponent, Arc::new(Engine::new(rules, options()).unwrap()), seed);
    let mut position = rules.start();
    loop {
        let next = match position.status() {
            Status::Over(None) => return Outcome::Draw,
            Status::Over(winner) => return if winner == Some(side) { Outcome::Win } else { Outcome::Loss },
            Status::Ongoing(mover) if mover == side => choose(&position),
            Status::Ongoing(_) if position.history().len() < 2 => {
                *position.legal_moves().choose(&mut ChaCha8Rng::seed_from_u64(seed)).unwrap()
            }
            Status::Ongoing(_) => match opponent.choose(&position, &Limits::none()).unwrap() {
                Decision::Play(played) => played,
                Decision::Resign => unreachable!(),
            },
        };
        position = position.play(next).unwrap();
    }
}

/// The move that a fresh engine proves to keep `outcome` within `nodes`.
fn cold_move(book: &Book, position: &Position, outcome: Outcome, nodes: u64) -> Move {
    let engine = Engine::new(position.rules(), options().book(book.clone())).unwrap();
    let analysis = engine.analyze_best(position, Precision::Weak, &Limits::none().nodes(nodes)).unwrap();
    let kept = analysis.moves.iter().find(|entry| Some(entry.played) == analysis.best).unwrap();
    assert!(kept.value.bounds().lower >= outcome.sign(), "{position:?}: {analysis:?}");
    kept.played
}

/// The side that the book says does not lose, and its outcome.
fn better_side(book: &Book) -> (Player, Outcome) {
    let engine = Engine::new(book.rules(), options().book(book.clone())).unwrap();
    let solution = engine.solve(&book.rules().start(), Precision::Weak, &Limits::none()).unwrap();
    assert!(solution.rests_on_book && solution.nodes == 0, "{book:?}");
    match solution.value.outcome().unwrap() {
        Outcome::Loss => (Player::Second, Outcome::Win),
        outcome => (Player::First, outcome),
    }
}

#[test]
fn every_entry_of_a_strategy_is_true_and_it_holds_against_any_opponent() {
    for (game, leaf_nodes) in GAMES {
        let book = strategy(game, leaf_nodes);
        assert!(book.strategy_moves() > 2 && book.is_proven() && !book.has_only_scores(), "{game}");
        let found = book.verify_all(options(), None, &Limits::none(), |_, _| {}).unwrap();
        assert_eq!((found.faults, found.resolved, found.unchecked), (vec![], found.leaves, 0), "{game}");
        assert!(found.leaves > 0 && found.leaves < found.entries - book.strategy_moves(), "{game}");

        let plain = Engine::new(book.rules(), options()).unwrap();
        for entry in contents(&book).into_iter().filter(|_| book.rules().has_scores()) {
            let score = |position| plain.solve(position, Precision::Exact, &Limits::none()).unwrap().value.score();
            let truth = score(&entry.position).unwrap();
            assert!(entry.lower.unwrap_or(truth) <= truth && truth <= entry.upper.unwrap_or(truth), "{entry:?}");
        }
        let (side, outcome) = better_side(&book);
        for (seed, opponent) in (0..6).zip([1, 3, 8].into_iter().cycle()) {
            let choose = |position: &Position| cold_move(&book, position, outcome, 100_000 + 10 * leaf_nodes);
            assert!(play(book.rules(), side, Strategy::level(opponent).unwrap(), seed, choose) >= outcome, "{game}");
        }
    }
}

#[test]
fn a_strategy_changes_no_answer() {
    for (game, leaf_nodes) in GAMES.into_iter().filter(|(game, _)| !game.starts_with("popout")) {
        let book = strategy(game, leaf_nodes);
        // A book also serves its game with the swap rule.
        for rules in [game.to_owned(), format!("{game},swap=yes")].map(|game| game.parse::<Rules>().unwrap()) {
            let engines =
                [options(), options().book(book.clone())].map(|options| Engine::new(&rules, options).unwrap());
            for position in claimeven::bench::openings(&rules, 30, 0..=5, claimeven::bench::Play::Random, 1).unwrap() {
                let [without, with] = engines.each_ref().map(|engine| {
                    let [weak, exact] = [Precision::Weak, Precision::Exact]
                        .map(|precision| engine.analyze(&position, precision, &Limits::none()).unwrap());
                    (weak.moves, exact.moves, exact.line, engine.best_move(&position, &Limits::none()).unwrap().best)
                });
                assert_eq!(with, without, "{position:?}");
            }
        }
    }
}

#[test]
fn a_drawn_board_gets_a_strategy_for_each_side() {
    let book = strategy("connect4:5x5", 100);
    assert_eq!(book.score(&book.rules().start()), Some(0));
    let choose = |position: &Position| cold_move(&book, position, Outcome::Draw, 100_000);
    assert!(play(book.rules(), Player::Second, Strategy::perfect(), 1, choose) >= Outcome::Draw);
}

#[test]
fn a_side_that_is_said_to_win_gets_a_strategy_only_if_it_does() {
    let rules = "connect4:6x4".parse().unwrap();
    let build = |side| Book::build(&rules, options(), &BuildPlan::strategy(0).winner(side), |_| {});
    assert_eq!(better_side(&build(Player::Second).unwrap()), (Player::Second, Outcome::Win));
    assert!(build(Player::First).unwrap_err().to_string().contains("the side does not win"));
}

#[test]
fn every_position_of_the_first_plies_can_have_its_own_strategy() {
    let rules: Rules = "connect4:6x4".parse().unwrap();
    let book = Book::build(&rules, options(), &BuildPlan::strategy(2).keep_above(300), |_| {}).unwrap();
    let engines = [options(), options().book(book)].map(|options| Engine::new(&rules, options).unwrap());
    for moves in ["-", "1", "3", "11", "16", "34", "52"] {
        let position = rules.position(moves).unwrap();
        let [without, with] =
            engines.each_ref().map(|it| it.solve(&position, Precision::Weak, &Limits::none()).unwrap());
        assert_eq!((with.value, with.nodes), (without.value, 0), "{moves}");
    }
}

#[test]
fn a_stopped_strategy_is_a_valid_book_and_goes_on_where_it_was() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), "kalah:4x5,capture=empty".parse().unwrap());
    let path = folder.path().join("book");
    let plan = BuildPlan::strategy(0).keep_above(1000).output(&path);
    let mut whole = 0;
    Book::build(&rules, options(), &BuildPlan::strategy(0).keep_above(1000), |progress| whole = progress.nodes)
        .unwrap();

    let cancel = Cancel::new();
    let stopped = Book::build(&rules, options(), &plan.clone().cancel(cancel.clone()), |progress| {
        if progress.nodes > whole * 9 / 10 {
            cancel.cancel();
        }
    });
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
    let part = Book::open(&path).unwrap();
    assert!(part.strategy_moves() > 0);
    assert_eq!(part.verify_all(options(), None, &Limits::none(), |_, _| {}).unwrap().faults, [""; 0]);
    let refusal = Book::build(&rules, options(), &BuildPlan::new(2).output(&path), |_| {}).unwrap_err();
    assert!(refusal.to_string().contains("another kind of build"), "{refusal}");

    let mut rest = 0;
    let book = Book::build(&rules, options(), &plan, |progress| rest = progress.nodes).unwrap();
    assert!(rest < whole / 4, "{rest} of {whole}");
    assert_eq!(better_side(&book), (Player::First, Outcome::Win));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn workers_elsewhere_find_a_strategy_and_false_findings_are_an_error() {
    let rules: Rules = "kalah:4x4".parse().unwrap();
    let (plan, worker) = (BuildPlan::strategy(0).keep_above(100), Engine::new(&rules, options()).unwrap());
    let sent = |job: &Job| serde_json::from_str::<Job>(&serde_json::to_string(job).unwrap()).unwrap();
    let work = |jobs: &[Job]| jobs.iter().map(|job| worker.work(&sent(job), &Limits::none()).ok()).collect();
    let elsewhere = Book::build_elsewhere(&rules, options(), &plan, 4, work, |_| {}).unwrap();
    assert_eq!(better_side(&elsewhere), (Player::First, Outcome::Win));
    assert_eq!(elsewhere.verify_all(options(), None, &Limits::none(), |_, _| {}).unwrap().faults, [""; 0]);

    let finding = r#"{"bounds":{"lower":-20,"upper":-20},"nodes":1}"#;
    let lie = |jobs: &[Job]| Some(vec![serde_json::from_str(finding).unwrap(); jobs.len()]);
    let error = Book::build_elsewhere(&rules, options(), &plan, 4, lie, |_| {}).unwrap_err();
    assert!(error.kind() == ErrorKind::Contradiction && error.to_string().contains("a worker"), "{error}");
}

/// The bytes of `book` after `change`, with a checksum to match.
fn forged(book: &Book, change: impl FnOnce(&mut Vec<u8>)) -> Option<Book> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("forged.book");
    book.save(&path).unwrap();
    let mut bytes = fs::read(&path).unwrap();
    bytes.truncate(bytes.len() - 4);
    change(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    fs::write(&path, bytes).unwrap();
    Book::open(&path).ok()
}

#[test]
fn whatever_passes_the_whole_check_is_true() {
    let book = strategy("connect4:6x4", 1000);
    let plain = Engine::new(book.rules(), options()).unwrap();
    let mut messages = String::new();
    for at in 45..book.bytes() as usize - 4 {
        let Some(changed) = forged(&book, |bytes| bytes[at] ^= 1 << (at % 5)) else { continue };
        let faults = changed.verify_all(options(), None, &Limits::none(), |_, _| {}).unwrap().faults;
        for entry in if faults.is_empty() { contents(&changed) } else { Vec::new() } {
            let truth = plain.solve(&entry.position, Precision::Exact, &Limits::none()).unwrap().value.score().unwrap();
            assert!(entry.lower.unwrap_or(truth) <= truth && truth <= entry.upper.unwrap_or(truth), "byte {at}");
        }
        messages += &faults.concat();
    }
    assert!(messages.contains("which has no answer in the book") && messages.contains("but solves to"), "{messages}");
}

#[test]
fn a_search_that_contradicts_a_bound_is_an_error_that_names_both() {
    // The start is a leaf here, and its only fact is that the first player wins. The board becomes one where he loses.
    let book = strategy("connect4:6x4,connect=3", 1_000_000);
    let length = |bytes: &[u8]| bytes.iter().position(|&byte| byte == b'=').unwrap() + 1;
    let wrong = forged(&book, |bytes| {
        let at = length(bytes);
        bytes[at] = b'5';
    });
    let (wrong, rules) = (wrong.unwrap(), "connect4:6x4,connect=5".parse::<Rules>().unwrap());
    let engine = Engine::new(&rules, options().book(wrong)).unwrap();
    let error = engine.analyze_best(&rules.start(), Precision::Weak, &Limits::none()).unwrap_err().to_string();
    assert!(
        error.contains("the entry for - in") && error.contains("forged.book") && error.contains("a search"),
        "{error}"
    );
}

#[test]
fn the_whole_check_goes_on_where_it_was() {
    let (folder, book, cancel) = (tempfile::tempdir().unwrap(), strategy("connect4:6x4", 100), Cancel::new());
    let path = folder.path().join("checked");
    let stop_at_10 = |done, _| {
        if done == 10 {
            cancel.cancel()
        }
    };
    let stopped = book.verify_all(options(), Some(&path), &Limits::none().cancel(cancel.clone()), stop_at_10);
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);

    let mut first = None;
    let found = book.verify_all(options(), Some(&path), &Limits::none(), |done, _| _ = first.get_or_insert(done));
    let found = found.unwrap();
    assert!(first > Some(10) && found.resolved == found.leaves && found.unchecked == 0 && !path.exists());

    fs::write(&path, "my notes").unwrap();
    assert!(book.verify_all(options(), Some(&path), &Limits::none(), |_, _| {}).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"my notes");
}

#[test]
fn a_journal_becomes_a_book_that_follows_from_its_jobs() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), "kalah:4x4".parse::<Rules>().unwrap());
    let (path, engine) = (folder.path().join("journal"), Engine::new(&rules, options()).unwrap());
    let mut proof = Proof::open(&engine, &rules.start(), Precision::Exact, &path).unwrap().job_nodes(300);
    let score = engine.solve_resumably(&mut proof, &Limits::none()).unwrap().value.score();
    drop(proof);
    let journaled = Book::from_journal(&path, &options()).unwrap();
    let plan = BuildPlan::strategy(0).keep_above(300).starting_from(journaled.clone());
    for book in [journaled, Book::build(&rules, options(), &plan, |_| {}).unwrap()] {
        let found = book.verify_all(options(), None, &Limits::none(), |_, _| {}).unwrap();
        assert!(score.is_some() && book.score(&rules.start()) == score);
        assert!(found.faults.is_empty() && found.leaves < found.entries, "{found:?}");
    }
}

#[test]
fn files_of_a_strategy_still_open() {
    let book = Book::open(fixture("v4.strategy.book")).unwrap();
    assert_eq!((book.version(), better_side(&book)), (4, (Player::First, Outcome::Win)));
    assert_eq!(book.verify_all(options(), None, &Limits::none(), |_, _| {}).unwrap().faults, [""; 0]);

    let folder = tempfile::tempdir().unwrap();
    let [work, checked] = ["v4.strategy.checkpoint", "v1.checked"].map(|name| {
        fs::copy(fixture(name), folder.path().join(name)).unwrap();
        folder.path().join(name)
    });
    let (plan, mut nodes) = (BuildPlan::strategy(0).keep_above(100).checkpoint(work), 0);
    let resumed = Book::build(book.rules(), options(), &plan, |progress| nodes = progress.nodes).unwrap();
    assert!(nodes < 10_000, "{nodes}");
    assert_eq!(better_side(&resumed), better_side(&book));
    let mut first = None;
    book.verify_all(options(), Some(&checked), &Limits::none(), |done, _| _ = first.get_or_insert(done)).unwrap();
    assert!(first > Some(1));
}

/// The games with a built-in strategy, and the side that it wins for.
const BUILT_IN: [(&str, Player); 5] = [
    ("connect4:8x7", Player::First),
    ("connect4:9x6", Player::Second),
    ("popout:7x6", Player::First),
    ("kalah:6x6", Player::First),
    ("connect4:8x8", Player::Second),
];

#[test]
fn the_built_in_strategies_answer_every_reply_and_a_sample_of_their_leaves_is_right() {
    for (game, side) in BUILT_IN {
        let book = Book::built_in(&game.parse().unwrap()).unwrap();
        assert_eq!(better_side(&book), (side, Outcome::Win));
        let found = book.verify(Options::default(), 12, 1, &Limits::none(), |_| {}).unwrap();
        assert_eq!((found.faults, found.resolved), (vec![], 12), "{game}");
    }
}

#[test]
fn the_built_in_books_of_kalah_give_every_first_move_at_once_and_a_sample_of_their_scores_is_right() {
    for game in ["kalah:6x4", "kalah:6x4,capture=empty", "kalah:6x4,sowing=avalanche"] {
        let rules: Rules = game.parse().unwrap();
        let engine = Engine::new(&rules, Options::default()).unwrap();
        let analysis = engine.analyze(&rules.start(), Precision::Exact, &Limits::none().nodes(1000)).unwrap();
        assert!(analysis.moves.iter().all(|entry| entry.value.score().is_some()), "{game}");

        let found = Book::built_in(&rules).unwrap().verify(Options::default(), 4, 1, &Limits::none(), |_| {}).unwrap();
        assert_eq!((found.faults, found.resolved), (vec![], 4), "{game}");
    }
}

#[test]
fn the_built_in_strategies_win_from_a_cold_engine_and_as_the_top_level() {
    for (seed, (game, side)) in (0..).zip(BUILT_IN) {
        let rules: Rules = game.parse().unwrap();
        let book = Book::built_in(&rules).unwrap();
        let choose = |position: &Position| cold_move(&book, position, Outcome::Win, 8_000_000);
        assert_eq!(play(&rules, side, Strategy::level(8).unwrap(), seed, choose), Outcome::Win, "{game}");

        let engine = Arc::new(Engine::new(&rules, Options::default().threads(1)).unwrap());
        let mut top = Agent::new(Strategy::level(10).unwrap(), engine, seed);
        let choose = |position: &Position| {
            let Decision::Play(played) = top.choose(position, &Limits::none()).unwrap() else { unreachable!() };
            assert_eq!(top.value().unwrap().outcome(), Some(Outcome::Win), "{position:?}");
            played
        };
        assert_eq!(play(&rules, side, Strategy::level(6).unwrap(), seed, choose), Outcome::Win, "{game}");
    }
}

#[test]
fn the_side_that_a_book_proves_lost_still_defends_near_the_centre() {
    for (game, moves) in [("connect4:8x8", ""), ("connect4:9x6", ""), ("connect4:8x7", "4")] {
        let rules: Rules = game.parse().unwrap();
        let (engine, position) =
            (Arc::new(Engine::new(&rules, Options::default().threads(1)).unwrap()), rules.position(moves).unwrap());
        let limits = Limits::none().nodes(40_000);
        let analysis = engine.analyze(&position, Precision::Exact, &limits).unwrap();
        assert_eq!(analysis.solution.value.outcome(), Some(Outcome::Loss), "{game}");
        let central = ["3", "4", "5", "6", "7"];
        assert!(central.contains(&analysis.best.unwrap().to_string().as_str()), "{game}");
        for seed in 0..6 {
            let decision =
                Agent::new(Strategy::level(10).unwrap(), engine.clone(), seed).choose(&position, &limits).unwrap();
            assert!(
                matches!(decision, Decision::Play(played) if central.contains(&played.to_string().as_str())),
                "{game}: {decision:?}"
            );
        }
    }
}
