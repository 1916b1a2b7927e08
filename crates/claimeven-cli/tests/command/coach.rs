//! `review`, `puzzles` and `tactics`, run as a user or a script runs them.

use assert_cmd::assert::Assert;
use serde_json::{Value, json};

fn run(arguments: &[&str]) -> Assert {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_claimeven")).args(arguments).args(["--threads", "1"]).assert()
}

fn out(done: &Assert) -> String {
    String::from_utf8_lossy(&done.get_output().stdout).into_owned()
}

fn err(done: &Assert) -> String {
    String::from_utf8_lossy(&done.get_output().stderr).into_owned()
}

fn records(done: &Assert) -> Vec<Value> {
    out(done).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Yellow's second move lets Red make an open three.
const GAME: [&str; 6] = ["review", "--game", "connect4:5x4", "--time", "1h", "3322415"];

#[test]
fn a_review_shows_the_turning_point_with_its_board_and_lines() {
    let text = out(&run(&GAME).success());
    let expected = [
        "Turning point: move 4",
        "Yellow played 2, which loses in 2 moves",
        "Refutation: 4 ",
        "Why 2 loses: double threat",
        "Red goes on with column 4.",
        "Move 4 decided the game: from there on it is a proven win for Red.",
        "Try again: claimeven play --game connect4:5x4 332",
        " . X X . .",
        "██",
    ];
    expected.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in\n{text}"));
    assert!(!text.contains(['?', '\x1b']));
}

#[test]
fn a_review_as_json_has_the_documented_shape() {
    let done = run(&["review", "--game", "nim:1-2", "1:1 2:1 2:1", "3:1", "--format", "json"]).code(1);
    let [review, refusal] = &records(&done)[..] else { panic!("{}", out(&done)) };
    let first = json!({
        "number": 1, "player": "first", "move": "1:1", "verdict": "outcome_changing", "proven": true,
        "value": {"proven": true, "outcome": "loss"}, "best": "2:2", "best_value": {"proven": true, "outcome": "win"},
        "before": {"advantage": 1.0, "proven": true}, "after": {"advantage": -1.0, "proven": true},
        "better": {"moves": ["2:2", "1:1"], "proven": true}, "refutation": {"moves": ["2:1", "2:1"], "proven": true},
    });
    let mut judged = review["moves"][0].clone();
    let [why, better, difference] =
        ["why", "why_better", "difference"].map(|key| judged.as_object_mut().unwrap().remove(key).unwrap());
    assert_eq!(judged, first);
    let facts = ["winner", "position", "kind"].map(|key| why[key].clone());
    assert_eq!(
        (facts, &why["reasons"]["nim"]["sum"]),
        ([json!("second"), json!("1:1"), json!("misere_ending")], &json!(2))
    );
    assert_eq!(better["line"], json!(["2:2"]));
    assert_eq!(difference["en"], "Taking 2 from heap 2 keeps the win, and taking 1 from heap 1 gives it away.");
    let facts = ["status", "winner", "complete", "turning_points"].map(|key| review[key].clone());
    assert_eq!(facts, [json!("over"), json!("second"), json!(true), json!([1])]);
    let decision = ["decided_at", "decision", "estimated"].map(|key| review[key].clone());
    assert_eq!(decision, [json!(1), json!({"winner": "second", "cause": "mistake"}), json!([])]);
    assert_eq!(review["graph"].as_array().unwrap().len(), 4);
    let refused = ["position", "code", "error"].map(|key| refusal[key].clone());
    assert_eq!(refused, ["3:1", "no_such_heap", "move 1: there is no heap 3: heaps are 1 to 2"]);
}

#[test]
fn a_review_as_csv_has_a_row_for_each_move_or_refusal() {
    let text = out(&run(&[&GAME[..], &["=9", "--format", "csv"]].concat()).code(1));
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let rows: Vec<std::collections::HashMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    let cells = ["number", "player", "move", "verdict", "proven", "outcome", "plies"].map(|name| &rows[3][name]);
    assert_eq!(cells, ["4", "second", "2", "outcome_changing", "true", "loss", "4"]);
    assert_eq!(["refutation_proven", "decided_at"].map(|name| &rows[3][name]), ["true", "4"]);
    assert_eq!((rows.len(), rows[7]["position"].as_str(), rows[7]["error"].is_empty()), (8, "'=9", false));
}

#[test]
fn verdicts_that_rest_on_estimates_are_marked() {
    let text = out(&run(&["review", "--game", "connect4:9x9", "--time", "10ms", "51"]).success());
    assert!(text.contains("? marks 2 verdicts resting on estimates") && !text.contains("Turning point"), "{text}");
    assert!(text.contains("Moves 1 to 2 are only estimated") && !text.contains("No move changed"), "{text}");
}

#[test]
fn a_review_needs_a_game() {
    assert!(err(&run(&["review"]).code(2)).contains("give the moves of a game"));
    assert!(out(&run(&["review", "-"]).success()).contains("no move to review"));
}

#[test]
fn the_standard_tactics_pass_with_boards_and_the_total_time() {
    let text = out(&run(&["tactics", "--player", "alpha-beta:depth=6", "--time", "300ms"]).success());
    assert_eq!((text.matches("PASS").count(), text.matches(" 1 2 3 4 5 6 7").count()), (5, 10), "{text}");
    assert!(text.contains("passed 5 of 5 scenarios") && text.ends_with("in total.\n"), "{text}");
}

#[test]
fn an_edited_template_runs_and_a_failure_sets_the_status() {
    let template = out(&run(&["tactics", "--template"]).success());
    let edited = template.split("[[scenario]]").take(2).collect::<Vec<_>>().join("[[scenario]]").replace("[4]", "[1]");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, edited).unwrap();
    let tactics = |format| run(&["tactics", file.path().to_str().unwrap(), "--player", "level:3", "--format", format]);

    let mut record = records(&tactics("json").code(1)).remove(0);
    assert!(record.as_object_mut().unwrap().remove("seconds").is_some());
    let expected = json!({
        "name": "Win at once", "game": "connect4:7x6", "position": "414141", "play": ["1"], "win_in": 1,
        "passed": false, "failure": "wrong_move", "moves": ["4"], "unproven_moves": 0,
    });
    assert_eq!(record, expected);
    assert!(out(&tactics("csv")).contains("\nWin at once,connect4:7x6,414141,1,1,,false,wrong_move,4,"));
    assert!(out(&tactics("text")).contains("FAIL: it played 4"));
}

#[test]
fn tactics_refuses_what_it_cannot_run() {
    assert!(err(&run(&["tactics", "--player", "nobody"]).code(2)).contains("unknown player 'nobody'"));
    assert!(err(&run(&["tactics", "missing.toml"]).code(1)).contains("cannot read missing.toml"));
    assert!(err(&run(&["tactics", "--game", "nim"]).code(1)).contains("give a file of scenarios for nim"));
}

#[test]
fn puzzles_read_back_in_every_format_with_their_rules() {
    let make = |format| run(&["puzzles", "--game", "kalah:4x3,sweep=no", "--count", "3", "--format", format]).success();
    let puzzles = records(&make("json"));
    for format in ["text", "json", "csv"] {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_claimeven"));
        command.args(["analyze", "--input", "-", "--format", "json"]).write_stdin(out(&make(format)));
        let answers = records(&command.assert().success());
        assert_eq!(answers.len(), 3, "{format}");
        for (puzzle, answer) in puzzles.iter().zip(&answers) {
            assert!(["game", "position", "outcome"].iter().all(|&key| puzzle[key] == answer[key]), "{answer}");
            assert_eq!(puzzle["solution"][0], answer["best"]);
        }
    }
    assert!(err(&run(&["puzzles", "--game", "nim:1-2"]).code(1)).contains("found only 0 of the 10 puzzles"));
    assert!(err(&run(&["puzzles", "--theme", "capture"]).code(2)).contains("choose double_threat"));
}
