//! The command, run as a user or a script runs it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_claimeven");

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    /// The JSON records, without the fields that vary between runs.
    fn records(&self) -> Vec<Value> {
        let record = |line| {
            let mut record: Value = serde_json::from_str(line).unwrap();
            record.as_object_mut().unwrap().retain(|key, _| key != "nodes" && key != "seconds");
            record
        };
        self.out.lines().map(record).collect()
    }
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let output = assert_cmd::Command::new(BINARY)
        .args(shell_words::split(arguments).unwrap())
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn spawn(arguments: &str) -> Child {
    Command::new(BINARY)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn next_line(from: &mut impl BufRead) -> String {
    from.lines().next().unwrap().unwrap()
}

#[test]
fn json_has_the_documented_shape() {
    let done = run("solve 4151 4343434 4444444 --format json", "");
    let expected = [
        json!({"game": "connect4:7x6", "position": "4151", "status": "ongoing", "to_move": "first", "proven": true, "outcome": "win", "score": 18, "plies": 3, "book": true}),
        json!({"game": "connect4:7x6", "position": "4343434", "status": "over", "winner": "first", "best": null}),
        json!({"position": "4444444", "error": "move 7: column 4 is full", "code": "column_full", "params": {"column": "4", "move_number": 7}}),
    ];
    assert_eq!((done.records(), done.status, done.err.as_str()), (expected.to_vec(), 1, ""));
}

#[test]
fn analysis_values_every_move() {
    let record = &run("analyze 3246666773 --format json --no-book", "").records()[0];
    let scores: Vec<_> = record["moves"].as_array().unwrap().iter().map(|entry| entry["score"].clone()).collect();
    assert_eq!(scores, [-3, 0, -3, 14, -4, -6, -5]);
    assert_eq!(record["moves"][3], json!({"move": "4", "proven": true, "outcome": "win", "score": 14, "plies": 5}));
    assert_eq!((&record["best"], record["line"].as_array().unwrap().len()), (&json!("4"), 5));
    let weak = &run("analyze 3246666773 --format json --weak", "").records()[0];
    assert_eq!(weak["moves"][0], json!({"move": "1", "proven": true, "outcome": "loss", "score": -1}));
}

#[test]
fn text_draws_the_board_and_says_the_result() {
    let done = run("analyze 4151", "");
    for part in
        ["7 columns, 6 rows", " O . . X X . .\n 1 2 3 4 5 6 7\n", "Red (first player) wins in 2 moves", "Best move: 3"]
    {
        assert!(done.out.contains(part), "{part} in {}", done.out);
    }
    assert!(done.status == 0 && done.err.is_empty() && !done.out.contains('\u{1b}'));
}

#[test]
fn csv_has_a_row_for_every_line_and_no_formula() {
    let done = run("analyze --input - --format csv", "41414\n=1+1\n4343434\n");
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(done.out.as_bytes()).deserialize().map(Result::unwrap).collect();
    let cells = |row: usize, names: [&str; 3]| names.map(|name| rows[row][name].as_str());
    assert_eq!(cells(0, ["score", "best", "move_1"]), ["-11", "4", "-18"]);
    assert_eq!(cells(1, ["position", "input_line", "score"]), ["'=1+1", "2", ""]);
    assert_eq!(cells(2, ["status", "winner", "best"]), ["over", "first", ""]);
}

#[test]
fn every_csv_guards_a_long_position_and_our_text_reads_back() {
    let game = "123456712345";
    for command in ["solve", "analyze", "review", "convert", "search --depth 1"] {
        let csv = run(&format!("{command} {game} --format csv"), "").out;
        assert!(csv.contains(&format!("'{game},")), "{csv}");
        assert!(run("convert --input -", csv).out.starts_with(&format!("{game}\n")));
    }
    for (question, position) in [("4151", "4151"), ("3 --game kalah:4x3", "3"), ("1:1 --game nim", "1:1")] {
        assert_eq!(run("convert --input -", run(&format!("analyze {question}"), "").out).out, format!("{position}\n"));
    }
    let edited = run("solve 4151", "").out.replacen(" O . . X", " O . O X", 1);
    assert!(run("solve --input -", edited).err.contains("do not agree"));
}

#[test]
fn an_answer_names_the_side_to_move_by_the_users_mark() {
    let board = "0000000\n".repeat(5) + "0001200\n";
    assert!(run("solve --input -", board.clone()).out.contains("playing X, which is 1 on your board"));
    assert_eq!(run("solve --input - --format json --began 2", board).records()[0]["mover_mark"], "2");
}

#[test]
fn a_bad_line_gets_one_message_and_the_others_their_answers() {
    let done = run("solve --input -", "4151\n# comment\n4444444\n41414\n");
    assert_eq!((done.status, done.err.as_str()), (1, "error: line 3: move 7: column 4 is full\n"));
    assert_eq!(done.out.matches("7 columns").count(), 2);
}

#[test]
fn recorded_scores_are_checked() {
    assert_eq!(run("solve --input - --weak", "4151 18\n41414 -11\n").status, 0);
    let done = run("solve --input - --format json", "4151 17\n");
    assert_eq!(
        (done.status, done.err.as_str()),
        (1, "error: line 1: the recorded score 17 disagrees: the score is 18\n")
    );
    assert_eq!(done.records()[0]["agrees"], false);
}

#[test]
fn answers_keep_the_order_of_the_input() {
    // One slow position, and then more quick ones than the threads may run ahead.
    let mut lines = vec!["4453"];
    lines.extend(["414141", "4151", "4343434"].repeat(3000));
    let done = run("solve --input - --format json --threads 4 --no-book", lines.join("\n"));
    assert_eq!(done.records().iter().map(|record| record["position"].clone()).collect::<Vec<_>>(), lines);
}

#[test]
fn a_limit_prints_bounds_and_no_guess() {
    let done = run("solve --game connect4:9x9 --time 10ms --format json", "");
    let record = &done.records()[0];
    assert_eq!(
        (done.status, &record["proven"], &record["outcome"], record.get("score")),
        (0, &json!(false), &json!("unknown"), None)
    );
    assert!(record["bounds"]["lower"].as_i64() < record["bounds"]["upper"].as_i64());
}

#[test]
fn refusals_name_their_cause_and_set_the_status() {
    let cases = [
        ("solve --game connect4:17x4", 2, "the limit is 16"),
        ("solve --memory 999999GiB", 2, "more memory than this machine has"),
        ("solve --memory 512", 2, "counts bytes"),
        ("solve --threads 0", 2, "1 to 1024"),
        ("solve --time soon", 2, "as in 500ms"),
        ("solve --instructions mmx", 2, "avx512, avx2, neon or portable"),
        ("solve --input no-such-file", 1, "cannot read no-such-file"),
        ("solve --book Cargo.toml", 1, "Cargo.toml: this is not a claimeven book"),
        ("solve --input -", 1, "binary data"),
        ("perft 40 --depth 1", 1, "--zero-based"),
        ("bench 4151 --peer no-such-program", 1, "cannot start no-such-program"),
        ("book build Cargo.toml", 1, "is not a book"),
    ];
    for (arguments, status, message) in cases {
        let done = run(arguments, vec![0; 1000]);
        assert!(
            done.status == status && done.err.contains(message) && done.out.is_empty(),
            "{arguments}: {} {}",
            done.status,
            done.err
        );
    }
}

#[test]
fn pons_answers_each_line_before_the_next_is_sent() {
    let mut child = spawn("pons --game connect4:5x4,connect=3");
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for (question, answer) in [("\n", " 6"), ("9\n", ""), ("2233\r\n", "2233 8")] {
        input.write_all(question.as_bytes()).unwrap();
        assert_eq!(next_line(&mut output), answer);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn pons_has_the_original_flags() {
    assert_eq!(run("pons -a", "445\n444444\n").out, "445 -18 -18 2 -18 -18 2 -18\n444444 -1 0 1 -1000 1 0 -1\n");
    assert_eq!(run("pons -w -b missing.book", "4151\n").out, "4151 1\n");
    assert_eq!(run("pons --stats", "4151\n").out.split(' ').count(), 4);
}

#[test]
fn perft_counts_sequences_and_positions() {
    assert_eq!(run("perft --depth 7 --format json", "").out, "{\"count\":823536}\n");
    assert_eq!(
        run("perft --depth 3 --distinct --format json", "").records(),
        [json!({"count": 238, "by_ply": [1, 7, 49, 238], "total": 295})]
    );
    assert_eq!(run("perft --depth 1 --distinct --format csv", "").out, "ply,count\n0,1\n1,7\n");
}

#[test]
fn bench_races_a_peer_and_notices_a_wrong_answer() {
    let race = |flags: &str, peer: &str| {
        let peer = format!("{} pons {peer}", shell_words::quote(BINARY));
        run(&format!("bench --random 5 --plies 12-16 --format json {flags} --peer {}", shell_words::quote(&peer)), "")
    };
    let done = race("--analyze", "-a --stats");
    let rows = done.records();
    assert_eq!((done.status, &rows[0]["positions"], &rows[1]["positions"]), (0, &json!(5), &json!(5)));
    assert!(rows[1]["ratio"].is_number());
    let wrong = race("", "-w");
    assert!(wrong.status == 1 && wrong.err.contains("and claimeven"), "{}", wrong.err);
}

#[test]
fn a_whole_game_is_counted_in_every_format() {
    let counted = &run("perft --distinct --game connect4:4x4 --confirm --format json", "").records()[0];
    assert!(counted["total"] == 161_029 && counted["by_ply"][2] == 16 && counted["draws"] == 5336, "{counted}");
    assert!(run("perft --distinct --game connect4:4x4 --format csv", "").out.starts_with("ply,count,won\n0,1,0\n"));
    assert!(run("perft --distinct --game connect4:4x4", "").out.contains("total     161029  21404"));
    // Anything else is listed position by position.
    assert_eq!(run("perft 1 --distinct --game connect4:2x1 --format json", "").records()[0]["total"], 2);
    assert!(run("perft --distinct --game popout", "").err.contains("give --depth"));
}

#[test]
fn a_book_is_built_exported_taken_back_and_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| shell_words::quote(folder.path().join(name).to_str().unwrap()).into_owned();
    let (first, second, game) = (path("first"), path("second"), "--game connect4:5x4");
    assert_eq!(run(&format!("book build {first} {game} --plies 2 --keep-above 0"), "").status, 0);
    let exported = run(&format!("book export {first}"), "").out;
    assert_eq!(run(&format!("book build {second} {game} --from -"), exported.replace('\n', "\r\n")).status, 0);
    assert_eq!(
        std::fs::read(folder.path().join("first")).unwrap(),
        std::fs::read(folder.path().join("second")).unwrap()
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    assert_eq!(
        run(&format!("book verify {second} --format json"), "").records(),
        [
            json!({"entries": 17, "checked": 4, "checked_fully": 4, "leaves": 13, "resolved": 17, "unchecked": 0, "faults": 0})
        ]
    );
    assert!(run(&format!("solve {game} --book {second} --format json"), "").out.contains("\"nodes\":0"));
    assert!(run(&format!("solve --book {second}"), "").err.contains("the book is for connect4:5x4, not connect4:7x6"));
}

#[test]
fn completions_mention_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}"), "").out.contains("analyze"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn("solve --input -");
    drop(child.stdout.take());
    // Another test's child may hold the pipe for a moment, so one line is not sure to meet it closed.
    while child.stdin.as_mut().unwrap().write_all(b"4151\n").is_ok() {}
    let mut message = String::new();
    child.stderr.take().unwrap().read_to_string(&mut message).unwrap();
    assert_eq!((child.wait().unwrap().code(), message.as_str()), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_a_wait_for_input_and_reports_a_search() {
    for (input, records) in [("414141\n", 0), ("414141\n-\n", 1)] {
        let mut child = spawn("solve --game connect4:9x9 --input - --format json --threads 1");
        let (mut stdin, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        stdin.write_all(input.as_bytes()).unwrap();
        assert!(next_line(&mut output).contains("\"win\""));
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
        // The signal may also come before the second line is read.
        let rest: Vec<_> = output.lines().map(Result::unwrap).collect();
        assert!(rest.len() <= records && rest.iter().all(|line| line.contains("\"proven\":false")), "{rest:?}");
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

#[test]
fn each_row_is_answered_under_the_rules_that_it_names() {
    let own = run("solve 44 --game connect4:5x4 --format csv", "").out + "nim:1-2,-\n";
    let games =
        |run: Run| Vec::from_iter(run.records().iter().map(|row| row.get("game").unwrap_or(&row["code"]).clone()));
    assert_eq!(games(run("solve --input - --format json", own.clone())), ["connect4:5x4", "nim:1-2"]);
    assert_eq!(games(run("analyze --input - --format json --game nim:1-2", own.clone())), ["other_game", "nim:1-2"]);
    assert_eq!(games(run("search --input - --format json --depth 2", own.clone())), ["connect4:5x4", "other_game"]);
    assert!(run("analyze --input - --format csv", own).err.contains("use --format json"));
}

#[test]
fn a_recorded_outcome_is_checked_against_an_exact_score() {
    let run = run("solve --input - --scored --format json", "moves,outcome\n4151,win\n4151,draw\n");
    let agreement = Vec::from_iter(run.records().iter().map(|row| row["agrees"].clone()));
    assert_eq!((agreement, run.status), (vec![json!(true), json!(false)], 1));
}

#[test]
fn the_short_help_leaves_out_what_only_experts_need() {
    let run = |line: &str| assert_cmd::Command::new(BINARY).args(line.split(' ')).output().unwrap().stdout;
    let [overview, short, long] = ["--help", "solve -h", "solve --help"].map(|it| String::from_utf8(run(it)).unwrap());
    assert!(overview.contains("For bot authors:\n  sample "));
    assert!(short.contains("--time") && !short.contains("--instructions") && long.contains("--instructions"));
}

#[test]
fn a_command_shows_the_shared_flags_that_it_uses_and_refuses_the_others() {
    let run = |line: &str| assert_cmd::Command::new(BINARY).args(line.split(' ')).output().unwrap();
    let help = |command: &str| String::from_utf8(run(&format!("{command} --help")).stdout).unwrap();
    for (command, used, unused) in [
        ("solve -", "--threads 1", "--seed 1"),
        ("analyze -", "--threads 1", "--checkpoint journal"),
        ("perft --depth 1", "--game nim", "--no-book"),
        ("convert 44", "--zero-based", "--time 1s"),
        ("book info", "--format json", "--threads 1"),
    ] {
        let shows = |flag: &str| help(command).contains(flag.split(' ').next().unwrap());
        assert!(shows(used) && !shows(unused), "{command}");
        for (flag, status) in [(used, 0), (unused, 2)] {
            assert_eq!(run(&format!("{command} {flag}")).status.code(), Some(status), "{command} {flag}");
            assert_eq!(run(&format!("{flag} {command}")).status.code(), Some(status), "{flag} {command}");
        }
    }
    assert_eq!(run("search --algorithm pvs --depth 1 --simulations 5").status.code(), Some(2));
}
