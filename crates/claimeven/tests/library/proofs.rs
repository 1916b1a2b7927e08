//! Resumable solves: the proof graph against the plain solver, and the journal against every kind of stop.

use std::fs;
use std::path::Path;

use claimeven::bench::{Play, openings};
use claimeven::proof::{Audit, Job, Proof};
use claimeven::{Book, BuildPlan, Engine, ErrorKind, Limits, Options, Position, Precision, Rules, Value};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn engine(game: &str) -> Engine {
    Engine::new(&game.parse().unwrap(), Options::default().no_book().threads(1)).unwrap()
}

fn plain(position: &Position, precision: Precision) -> Value {
    engine(&position.rules().to_string()).solve(position, precision, &Limits::none()).unwrap().value
}

fn open(engine: &Engine, path: &Path) -> Proof {
    Proof::open(engine, &engine.rules().start(), Precision::Exact, path).unwrap().job_nodes(600)
}

#[test]
fn workers_in_any_order_reach_the_plain_answer() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let games = [
        ("connect4:6x5", 3..=8),
        ("connect4:9x7", 38..=42),
        ("kalah:4x4", 0..=4),
        ("kalah:5x2,capture=empty", 0..=3),
        ("score4", 32..=38),
        ("nim", 0..=2),
    ];
    let mut splits = 0;
    for (game, plies) in games {
        let (driver, workers) = (engine(game), [engine(game), engine(game), engine(game)]);
        for position in openings(driver.rules(), 6, plies, Play::Careful, 1).unwrap() {
            let precision = if random.random() { Precision::Exact } else { Precision::Weak };
            let mut proof = Proof::new(&driver, &position, precision).unwrap().job_nodes(random.random_range(1..3000));
            let (mut running, mut last) = (Vec::<Job>::new(), None);
            loop {
                running.extend((running.len()..5).map_while(|_| proof.next_job(&driver, last.as_ref())));
                if proof.is_done() {
                    break;
                }
                let job = running.swap_remove(random.random_range(0..running.len()));
                if random.random_ratio(1, 10) {
                    proof.release(&job);
                    continue;
                }
                let sent: Job = serde_json::from_str(&serde_json::to_string(&job).unwrap()).unwrap();
                proof.record(&job, workers[random.random_range(0..3)].work(&sent, &Limits::none()).unwrap()).unwrap();
                last = Some(job);
            }
            assert_eq!(proof.solution(&driver).unwrap().value, plain(&position, precision), "{position:?}");
            let tally = proof.tally(&driver);
            assert!(tally.open == 0 && proof.longest_chain(&driver) <= tally.nodes);
            splits += tally.split;
        }
    }
    assert!(splits > 100, "{splits}");
}

#[test]
fn a_journal_cut_or_damaged_anywhere_goes_on_to_the_same_answer() {
    let (folder, random) = (tempfile::tempdir().unwrap(), &mut ChaCha8Rng::seed_from_u64(2));
    let path = folder.path().join("journal");
    let finish = || {
        let engine = engine("connect4:6x4");
        let mut proof = open(&engine, &path);
        let before = proof.tally(&engine);
        (engine.solve_resumably(&mut proof, &Limits::none()).unwrap(), before)
    };
    let (whole, journal) = (finish().0, fs::read(&path).unwrap());
    assert_eq!(whole.value, plain(&whole.position, Precision::Exact));
    assert_eq!((finish().0.nodes, fs::read(&path).unwrap()), (0, journal.clone()));

    let header = journal.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    for cut in [0, 5, header - 1, header, header + 3, journal.len() / 2, journal.len() - 1, journal.len() - 4] {
        fs::write(&path, &journal[..cut]).unwrap();
        let (solution, before) = finish();
        let records = journal[..(cut + 1).min(journal.len())].iter().filter(|&&byte| byte == b'\n').count().max(1) - 1;
        assert_eq!((solution.value, before.proven + before.split), (whole.value, records as u64), "cut at {cut}");
        assert!(fs::read(&path).unwrap().starts_with(&journal[..cut]) && finish().0.nodes == 0);
    }
    for _ in 0..10 {
        let mut damaged = journal.clone();
        damaged[random.random_range(header..journal.len() - 1)] ^= 1;
        fs::write(&path, damaged).unwrap();
        let (solution, before) = finish();
        assert!(solution.value == whole.value && before.damaged > 0);
    }
}

#[test]
fn a_limit_keeps_what_was_proven() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut runs) = (folder.path().join("journal"), 0);
    let value = loop {
        let engine = engine("connect4:6x5");
        let value = engine.solve_resumably(&mut open(&engine, &path), &Limits::none().nodes(60_000)).unwrap().value;
        runs += 1;
        assert!((value.bounds().lower..=value.bounds().upper).contains(&0) && runs < 200);
        if value.is_proven() {
            break value;
        }
    };
    assert!(value.score() == Some(0) && runs > 1);
}

#[test]
fn a_journal_for_something_else_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let refusal = |game: &str, moves: &str| {
        let (engine, before) = (engine(game), fs::read(&path).unwrap());
        let error = Proof::open(&engine, &engine.rules().position(moves).unwrap(), Precision::Weak, &path).unwrap_err();
        assert_eq!(fs::read(&path).unwrap(), before);
        error.to_string()
    };
    let held = open(&engine("connect4:5x4"), &path);
    // On Windows nobody else can even read the file while it is locked.
    let second =
        Proof::open(&engine("connect4:5x4"), &"connect4:5x4".parse::<Rules>().unwrap().start(), Precision::Weak, &path);
    assert!(second.unwrap_err().to_string().contains("another solve is using"));
    drop(held);
    assert!(refusal("kalah", "-").contains("journal: the journal is for connect4:5x4, not kalah:6x4"));
    assert!(refusal("connect4:5x4", "3").contains("for the position -, not 3"));
    assert!(refusal("popout", "-").contains("positions recur"));
    for (text, message) in [
        ("4453\n", "not a claimeven journal"),
        ("claimeven journal 3\tx\n", "version 3"),
        ("claimeven journal 1\tx\n", "damaged"),
    ] {
        fs::write(&path, text).unwrap();
        assert!(refusal("connect4:5x4", "-").contains(message), "{text}");
    }
}

#[test]
fn results_that_contradict_each_other_are_refused_at_any_distance() {
    let (folder, engine) = (tempfile::tempdir().unwrap(), engine("connect4:5x4"));
    let path = folder.path().join("journal");
    let seal = |line: &str| format!("{line}\t{:08x}\n", crc32fast::hash(line.as_bytes()));
    // The root is at best a draw, and yet one of the records after it makes it a win.
    for records in
        ["-\t1\t1\t9\t5", "3\t0\t-9\t-1\t5", "3\t1\t-9\t9\t5\n31\t1\t1\t9\t5\n32\t1\t1\t9\t5\n33\t1\t1\t9\t5"]
    {
        let text = format!("claimeven journal 1\tconnect4:5x4\t-\n-\t0\t-9\t0\t5\n{records}");
        let text: String = text.lines().map(seal).collect();
        fs::write(&path, &text).unwrap();
        let error = Proof::open(&engine, &engine.rules().start(), Precision::Exact, &path).unwrap_err();
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Contradiction);
        assert!(
            message.contains("journal: ") && message.contains("by line 2, ") && message.ends_with(" for -"),
            "{message}"
        );
        assert_eq!(message.matches("by line ").count(), 2, "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_false_finding_is_an_error_and_stays_out_of_the_journal() {
    let (folder, engine) = (tempfile::tempdir().unwrap(), engine("connect4:5x4"));
    let path = folder.path().join("journal");
    for (bound, cause) in [(50, "by the rules or the opening book, but 50 by a job"), (i32::MIN, "holds no score")] {
        let mut proof = open(&engine, &path);
        let finding = format!(r#"{{"bounds":{{"lower":{bound},"upper":{bound}}},"nodes":1}}"#);
        let job = proof.next_job(&engine, None).unwrap();
        let message = proof.record(&job, serde_json::from_str(&finding).unwrap()).unwrap_err().to_string();
        drop(proof);
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 1);
    }
}

#[test]
fn version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, stored) = (folder.path().join("journal"), include_str!("../fixtures/v1.journal"));
    for text in [stored.to_owned(), format!("\u{feff}{}", stored.replace('\n', "\r\n"))] {
        fs::write(&path, text).unwrap();
        let engine = engine("connect4:6x4");
        let mut proof = open(&engine, &path);
        let tally = proof.tally(&engine);
        assert_eq!((tally.proven + tally.split, tally.damaged), (stored.lines().count() as u64 - 1, 0));
        assert_eq!(engine.solve_resumably(&mut proof, &Limits::none()).unwrap().value.score(), Some(-1));
    }
}

#[test]
fn the_published_journals_give_their_value_and_agree_with_each_other() {
    let results = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/results");
    let [first, second] = ["first", "second"].map(|run| results.join(format!("kalah-6x6-{run}.journal")));
    let (folder, [one, other]) =
        (tempfile::tempdir().unwrap(), [&first, &second].map(|it| fs::read_to_string(it).unwrap()));
    let both = folder.path().join("both");
    fs::write(&both, one + other.split_once('\n').unwrap().1).unwrap();
    for journal in [first, second, both] {
        let audit = Audit::of(&journal, Options::default(), 0, 0, &Limits::none(), |_, _| {}).unwrap();
        assert_eq!((audit.bounds.exact(), audit.damaged), (Some(4), 0), "{journal:?}");
    }
}

#[test]
fn a_book_built_elsewhere_is_the_same_book() {
    let rules: Rules = "connect4:5x4".parse().unwrap();
    let (plan, worker) = (BuildPlan::new(3).keep_above(0), engine("connect4:5x4"));
    let work = |jobs: &[Job]| jobs.iter().map(|job| worker.work(job, &Limits::none()).ok()).collect();
    let entries = |book: Book| book.entries().map(Result::unwrap).collect::<Vec<_>>();
    let elsewhere = Book::build_elsewhere(&rules, Options::default(), &plan, 7, work, |_| {}).unwrap();
    assert_eq!(entries(elsewhere), entries(Book::build(&rules, Options::default(), &plan, |_| {}).unwrap()));
    assert!(Book::build_elsewhere(&rules, Options::default(), &plan, 7, |_| None, |_| {}).is_err());
}
