//! The answer that the user wants comes first, and a wait that may never end is pointed out.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::folder::Folder;

const AVALANCHE: &str = "--game kalah,sowing=avalanche <6,0,0,3,5,2,4,6,4,3,5,2,4,6,4> --no-book";

/// The first message of a command that would go on for very long.
fn first_message(arguments: &str) -> String {
    let folder = Folder::new();
    let mut command = folder.command(&format!("{arguments} --threads 1"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut message = String::new();
    BufReader::new(child.stderr.take().unwrap()).read_line(&mut message).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    message
}

#[test]
fn best_gives_the_move_with_its_turn_and_line_and_no_other_move() {
    let folder = Folder::new();
    let found = folder.json(&format!("analyze --best {AVALANCHE}"));
    assert_eq!(found["moves"], json!([{"move": "5", "proven": true, "outcome": "win", "score": 42}]));
    assert_eq!([&found["turn"], &found["line"]].map(|moves| moves.as_array().unwrap().len()), [22, 37]);
    assert!(folder.run(&format!("analyze --best --weak {AVALANCHE}")).contains("\nThe whole turn: "));
    let table = folder.run("analyze --best 414141 --format csv");
    assert!(table.contains(",best,line,move_1,") && table.contains(",4,4,,,,18,,,,"), "{table}");
}

#[test]
fn a_slow_analysis_names_its_best_move_at_once() {
    let message = first_message("analyze --game connect4:10x10 4151");
    assert!(message.contains("is proven best") && message.contains("--best"), "{message}");
}

#[test]
fn a_search_that_may_never_end_names_the_time_limit() {
    let endless = ["solve", "sample --plies 2", "match perfect perfect", "search", "perft --depth 30"];
    std::thread::scope(|scope| {
        for command in endless {
            scope.spawn(move || {
                let message = first_message(&format!("{command} --game connect4:10x10"));
                assert!(message.contains("may never end") && message.contains("--time"), "{command}: {message}");
            });
        }
    });
}
