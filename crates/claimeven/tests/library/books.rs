//! Opening books: building, resuming, reading back and refusing.

use std::fs;

use claimeven::bench::{Play, openings};
use claimeven::{Book, BuildPlan, Cancel, Engine, ErrorKind, Limits, Notation, Options, Precision, Rules};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn rules() -> Rules {
    "connect4:6x4".parse().unwrap()
}

fn build(plan: &BuildPlan) -> Book {
    Book::build(&rules(), Options::default().threads(1), plan, |_| {}).unwrap()
}

fn text(book: &Book) -> String {
    book.entries().map(Result::unwrap).map(|(position, score)| format!("{position} {score}\n")).collect()
}

fn faults(book: &Book, sample: usize) -> Vec<String> {
    book.verify(Options::default(), sample, 0, &Limits::none(), |_| {}).unwrap().faults
}

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_whole_book_has_every_position_once_with_its_true_score() {
    let book = build(&BuildPlan::new(3).keep_above(0));
    assert_eq!(book.positions_by_ply(), [1, 3, 18, 78]);
    assert_eq!(faults(&book, usize::MAX), [""; 0]);
    let [position, mirrored] = ["124", "653"].map(|moves| book.score(&rules().position(moves).unwrap()));
    assert!(position.is_some() && position == mirrored);
    assert_eq!(book.score(&Rules::default().start()), None);
}

#[test]
fn only_hard_positions_are_kept_and_the_hardest_are_expanded() {
    let book = build(&BuildPlan::new(2).keep_above(1000).expand_above(3000));
    let counts = book.positions_by_ply();
    assert!(counts.len() > 3 && counts[3] < 78 && counts[0] == 1, "{counts:?}");
    assert_eq!(faults(&book, usize::MAX), [""; 0]);
}

#[test]
fn a_book_changes_the_cost_and_nothing_else() {
    let analyze = |options: Options| {
        Engine::new(&rules(), options.threads(1))
            .unwrap()
            .analyze(&rules().start(), Precision::Exact, &Limits::none())
            .unwrap()
    };
    let (with, without) =
        (analyze(Options::default().book(build(&BuildPlan::new(4).keep_above(0)))), analyze(Options::default()));
    assert_eq!((&with.moves, &with.line), (&without.moves, &without.line));
    assert!(with.solution.nodes < without.solution.nodes / 2);
}

/// Positions that are missing get bounds from their parents and children, and a last move its score from its siblings.
#[test]
fn any_part_of_a_book_gives_the_same_answers() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for game in ["connect4:5x4", "connect4:4x5,connect=3", "connect4:10x2,connect=3"] {
        let rules: Rules = game.parse().unwrap();
        let whole = text(&Book::build(&rules, Options::default(), &BuildPlan::new(4).keep_above(0), |_| {}).unwrap());
        let part: String = whole.split_inclusive('\n').filter(|_| random.random()).collect();
        let book = Book::from_text(&rules, part.as_bytes(), Notation::default()).unwrap();
        let proven = Book::build(&rules, Options::default(), &BuildPlan::converting(book.clone()), |_| {}).unwrap();
        let options = [Options::default().book(book), Options::default().book(proven), Options::default()];
        let engines = options.map(|options| Engine::new(&rules, options).unwrap());
        for position in openings(&rules, 150, 0..=5, Play::Random, 1).unwrap() {
            let precision = if random.random_ratio(1, 4) { Precision::Weak } else { Precision::Exact };
            let [guessing, with, without] = engines.each_ref().map(|engine| {
                let analysis = engine.analyze(&position, precision, &Limits::none()).unwrap();
                (engine.solve(&position, precision, &Limits::none()).unwrap().value, analysis.moves, analysis.line)
            });
            assert_eq!([&guessing, &with], [&without; 2], "{position:?}");
        }
    }
}

#[test]
fn every_game_with_a_search_has_books_of_exact_values() {
    for game in ["kalah:4x3", "kalah:4x2,sowing=avalanche", "kalah:3x3,sweep=no,swap=yes", "popout:3x3,connect=3"] {
        let rules: Rules = game.parse().unwrap();
        let plan = BuildPlan::new(3).keep_above(0).expand_above(500);
        let book = Book::build(&rules, Options::default().threads(1), &plan, |_| {}).unwrap();
        assert_eq!(faults(&book, usize::MAX), [""; 0], "{game}");
        let engines =
            [Options::default(), Options::default().book(book.clone())].map(|it| Engine::new(&rules, it).unwrap());
        for position in openings(&rules, 40, 0..=5, Play::Random, 1).unwrap() {
            let [without, with] =
                engines.each_ref().map(|engine| engine.analyze(&position, Precision::Exact, &Limits::none()).unwrap());
            assert_eq!((&with.moves, &with.line), (&without.moves, &without.line), "{position:?}");
            assert!(!without.solution.rests_on_book && (with.solution.rests_on_book || position.history().len() > 3));
            assert!(book.score(&position).is_none_or(|score| Some(score) == without.solution.value.score()));
        }
        if rules.has_scores() {
            let imported = Book::from_text(book.rules(), text(&book).as_bytes(), Notation::default()).unwrap();
            let proven = Book::build(&rules, Options::default(), &BuildPlan::converting(imported), |_| {}).unwrap();
            assert!(proven.is_proven() && text(&proven) == text(&book), "{game}");
        }
    }
    for game in ["nim", "kalah:8x8"] {
        let refusal = Book::build(&game.parse().unwrap(), Options::default(), &BuildPlan::new(1), |_| {}).unwrap_err();
        assert!(refusal.to_string().starts_with("there are no books for"), "{refusal}");
    }
}

#[test]
fn a_parent_in_the_book_spares_its_children_nodes() {
    let rules: Rules = "connect4:6x5".parse().unwrap();
    let book = Book::build(&rules, Options::default().threads(1), &BuildPlan::new(3).keep_above(0), |_| {}).unwrap();
    let nodes = |options: Options| -> u64 {
        let solve = |position| {
            let engine = Engine::new(&rules, options.clone().threads(1)).unwrap();
            engine.solve(position, Precision::Exact, &Limits::none()).unwrap().nodes
        };
        openings(&rules, 30, 4..=4, Play::Careful, 1).unwrap().iter().map(solve).sum()
    };
    assert!(nodes(Options::default().book(book)) < nodes(Options::default()) * 9 / 10);
}

#[test]
fn a_stopped_build_goes_on_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (plan, cancel) = (BuildPlan::new(4).keep_above(0).checkpoint(folder.path().join("work")), Cancel::new());
    let (mut done, mut total) = (0, 0);
    let stopped =
        Book::build(&rules(), Options::default().threads(1), &plan.clone().cancel(cancel.clone()), |progress| {
            (done, total) = (progress.done, progress.total);
            if done == 100 {
                cancel.cancel();
            }
        });
    assert_eq!((stopped.unwrap_err().kind(), done), (ErrorKind::Stopped, 100));
    let resumed =
        Book::build(&rules(), Options::default(), &plan, |progress| assert_eq!(progress.total, total - 100)).unwrap();
    assert_eq!(text(&resumed), text(&build(&BuildPlan::new(4).keep_above(0))));

    let before = fs::read(folder.path().join("work")).unwrap();
    let refusal = Book::build(&Rules::default(), Options::default(), &plan, |_| {}).unwrap_err().to_string();
    assert!(refusal.ends_with("work: the book is for connect4:6x4, not connect4:7x6"), "{refusal}");
    assert_eq!(fs::read(folder.path().join("work")).unwrap(), before);
}

#[test]
fn exported_text_comes_back_whole_and_can_be_deepened() {
    for game in ["connect4:6x4", "connect4:12x2,connect=3"] {
        let rules = game.parse().unwrap();
        let build = |plan: BuildPlan| Book::build(&rules, Options::default(), &plan.keep_above(0), |_| {}).unwrap();
        let exported = text(&build(BuildPlan::new(2)));
        assert!(exported.starts_with("- "));
        let imported = Book::from_text(&rules, exported.as_bytes(), Notation::default()).unwrap();
        assert_eq!(text(&imported), exported);
        assert_eq!(text(&build(BuildPlan::new(3).starting_from(imported))), text(&build(BuildPlan::new(3))));
    }
}

#[test]
fn false_scores_are_caught() {
    let import = |text: &str| Book::from_text(&rules(), text.as_bytes(), Notation::default());
    assert_eq!(
        import("1 1\n6 0").unwrap_err().to_string(),
        "the text: line 2: line 1 has this position or its mirror image with the score 1"
    );
    assert_eq!(
        import("- -1\n3 -2").unwrap_err().to_string(),
        "the text: - has the score -1, but its best move in the book scores 2"
    );
    assert_eq!(import("1122 12").unwrap_err().to_string(), "the text: line 1: no game from this position can score 12");
    assert_eq!(import("").unwrap_err().to_string(), "the text: there is no unfinished position in it");
    assert_eq!(faults(&import("- 3").unwrap(), 1), ["- has the score 3, but solves to -1"]);
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused_by_name() {
    let (whole, folder) = (fs::read(fixture("v4.book")).unwrap(), tempfile::tempdir().unwrap());
    let path = folder.path().join("my.book");
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 1 << (at % 8);
        for bytes in [&whole[..at], &changed] {
            fs::write(&path, bytes).unwrap();
            assert!(Book::open(&path).unwrap_err().to_string().contains("my.book: "), "byte {at}");
        }
    }
    let refusal =
        Engine::new(&Rules::default(), Options::default().book(Book::open(fixture("v1.book")).unwrap())).unwrap_err();
    assert!(refusal.to_string().ends_with("v1.book: the book is for connect4:6x4, not connect4:7x6"));
}

#[test]
fn files_of_every_format_still_open() {
    let expected = text(&build(&BuildPlan::new(4).keep_above(0)));
    for version in [1, 2, 3, 4, 5] {
        let book = Book::open(fixture(&format!("v{version}.book"))).unwrap();
        assert_eq!((book.version(), book.is_proven(), text(&book)), (version, version >= 3, expected.clone()));

        // The scores in an earlier checkpoint may have been imported, so they are searched again unless trusted.
        for trusts in [false, true] {
            let (folder, mut searches) = (tempfile::tempdir().unwrap(), false);
            fs::copy(fixture(&format!("v{version}.checkpoint")), folder.path().join("work")).unwrap();
            let plan = BuildPlan::new(4).keep_above(0).checkpoint(folder.path().join("work"));
            let plan = if trusts { plan.trusting() } else { plan };
            let resumed = Book::build(&rules(), Options::default(), &plan, |_| searches = true).unwrap();
            assert_eq!((text(&resumed), resumed.is_proven()), (expected.clone(), true));
            assert_eq!(searches, version < 3 && !trusts);
        }
    }
}

/// The counts were published by Böck in 2025.
#[test]
fn the_built_in_book_is_small_and_has_the_published_counts() {
    let book = Book::built_in(&Rules::default()).unwrap();
    assert!(book.bytes() <= 4 << 20 && book.is_proven());
    for (ply, expected) in [(2, (27, 12, 10)), (4, (690, 200, 230)), (6, (10_889, 1943, 3590))] {
        let census = book.census(Options::default(), ply, &Limits::none()).unwrap();
        assert_eq!((census.won, census.drawn, census.lost), expected);
    }
}
