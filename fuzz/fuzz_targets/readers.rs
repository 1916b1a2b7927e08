//! Every parser and file reader. The first byte chooses one, and the second the game. None may panic, and what is
//! accepted must be usable and read back the same.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use claimeven::coach::Scenario;
use claimeven::eval::Heuristic;
use claimeven::players::{Learner, Strategy};
use claimeven::proof::Proof;
use claimeven::{Book, Engine, Form, Limits, Notation, Options, Position, Precision, Reader, Rules};
use libfuzzer_sys::fuzz_target;
use tempfile::NamedTempFile;

const GAMES: [&str; 10] = [
    "connect4",
    "connect4:3x2,connect=2",
    "connect4:16x7",
    "connect4:6x4",
    "popout:3x3",
    "popout:8x15",
    "score4",
    "kalah:2x2",
    "kalah:12x12",
    "nim",
];

static RULES: LazyLock<[Rules; 10]> = LazyLock::new(|| GAMES.map(|game| game.parse().unwrap()));
static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

fn reads_back(position: &Position) {
    let rules = position.rules();
    assert_eq!(rules.position(&position.to_string()).as_ref(), Ok(position));
    assert!(!position.diagram().is_empty());
    for form in [Form::Fen, Form::Kaggle, Form::Grid, Form::Uci] {
        if let Ok(text) = position.write(form) {
            assert_eq!(rules.position(&text).map(|read| read.layout()), Ok(position.layout()), "{text}");
        }
    }
}

/// Checksums are made right, so that the fuzzer gets past them.
fn book(bytes: &[u8]) {
    fs::write(FILE.path(), [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()).unwrap();
    let Ok(book) = Book::open(FILE.path()) else { return };
    book.score(&book.rules().start());
    book.positions_by_ply();
    book.entries().take(8).flatten().for_each(|(position, _)| reads_back(&position));
}

fn journal(rules: &Rules, text: &str) {
    let header = format!("claimeven journal 1\t{rules}\t-");
    let seal = |line: &str| format!("{line}\t{:08x}\n", crc32fast::hash(line.as_bytes()));
    fs::write(FILE.path(), [&*header].into_iter().chain(text.lines()).map(seal).collect::<String>()).unwrap();
    let engine = Engine::new(rules, Options::default().threads(1).no_book().no_network()).unwrap();
    if let Ok(mut proof) = Proof::open(&engine, &rules.start(), Precision::Exact, FILE.path()) {
        assert_eq!(proof.next_job(&engine, None).is_none(), proof.is_done());
        engine.solve_resumably(&mut proof, &Limits::none().nodes(0)).unwrap();
    }
}

fuzz_target!(|data: &[u8]| {
    let [reader, game, bytes @ ..] = data else { return };
    let (rules, text) = (&RULES[usize::from(game % 10)], String::from_utf8_lossy(bytes));
    let notation = Notation::default().zero_based(game & 64 != 0).scored(game & 128 != 0);
    match reader % 10 {
        0 => rules.position_in(&text, notation).iter().for_each(reads_back),
        1 => Reader::new(rules, notation)
            .entries(bytes)
            .flatten()
            .flat_map(|entry| entry.position)
            .for_each(|at| reads_back(&at)),
        2 => Reader::new(rules, notation).column(if game & 32 == 0 { "2" } else { "a" }).entries(bytes).for_each(drop),
        3 => {
            text.parse::<Rules>().iter().for_each(|rules| assert_eq!(rules.to_string().parse().as_ref(), Ok(rules)));
            if let Ok(strategy) = Strategy::parse_sealed(rules, &text) {
                assert!(Strategy::parse_sealed(rules, &strategy.to_string()).is_ok());
            }
        }
        4 => book(bytes),
        5 => drop(Book::from_text(rules, bytes, notation)),
        6 => journal(rules, &text),
        7 => {
            if let Ok(learner) = Learner::from_json(rules, &text) {
                assert_eq!(Learner::from_json(rules, &learner.to_json()).unwrap().to_json(), learner.to_json());
            }
        }
        8 => drop(Scenario::parse(&text, rules)),
        _ => {
            fs::write(FILE.path(), bytes).unwrap();
            if let Ok(heuristic) = Heuristic::open(rules, FILE.path()) {
                assert!(!heuristic.to_toml().is_empty());
            }
        }
    }
});
