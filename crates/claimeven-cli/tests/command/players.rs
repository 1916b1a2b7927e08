//! `learn`, `match` and `grade`, run as a user runs them.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_claimeven");

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).args(shell_words::split(arguments).unwrap());
    command
}

fn printed(folder: &Path, arguments: &str) -> String {
    let Output { status, stdout, stderr } = command(folder, arguments).output().unwrap();
    assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn records(folder: &Path, arguments: &str) -> Vec<Value> {
    let lines = printed(folder, &format!("{arguments} --format json"));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn refusal(folder: &Path, arguments: &str, status: i32) -> String {
    let output = command(folder, arguments).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn learning_goes_on_from_its_file_to_perfect_play() {
    let folder = &tempfile::tempdir().unwrap();
    let first = records(folder.path(), "learn --game nim --memory-file nim.json --games 250 --every 100");
    assert_eq!(Value::from_iter(first.iter().map(|mark| mark["games"].clone())), json!([0, 100, 200, 250]));
    assert_eq!(first[0], json!({"games": 0, "lessons": 0, "won_positions": 101, "mistakes": 62}));
    assert_eq!(json!(records(folder.path(), "learn --memory-file nim.json --list").len()), first[3]["lessons"]);

    let second = printed(folder.path(), "learn --memory-file nim.json --format json");
    assert!(second.lines().next().unwrap().ends_with(&format!("\"mistakes\":{}}}", first[3]["mistakes"])));
    assert!(second.ends_with("\"mistakes\":0}\n"), "{second}");
    assert_eq!(records(folder.path(), "match learner:nim.json perfect --game nim")[0]["score"], 0.5);
    assert!(printed(folder.path(), "learn -n 0 --format csv").ends_with("mistakes\n0,0,101,62\n"));
}

#[test]
fn a_killed_learner_keeps_what_was_saved() {
    let folder = &tempfile::tempdir().unwrap();
    let saved = records(folder.path(), "learn --memory-file nim.json --games 100").pop().unwrap();
    let mut learner = command(folder.path(), "learn --memory-file nim.json --games 999999999 --every 10 --format json");
    let mut learner = learner.stdout(Stdio::piped()).spawn().unwrap();
    let mut marks = BufReader::new(learner.stdout.take().unwrap()).lines();
    marks.nth(3).unwrap().unwrap();
    learner.kill().unwrap();
    learner.wait().unwrap();
    let after = records(folder.path(), "learn --memory-file nim.json --games 0");
    assert!(after[0]["lessons"].as_u64() >= saved["lessons"].as_u64());
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = &tempfile::tempdir().unwrap();
    let files = [("cut.json", "{\"format\": \"claim"), ("open.txt", "44\n4444444\n"), ("over.txt", "1212121\n")];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    fs::write(folder.path().join("w.toml"), "[weights]\nd1 = 3\nzz = 4\n").unwrap();
    for (arguments, status, cause) in [
        ("learn --memory-file cut.json", 1, "cut.json as the learner's memory, and left it as it is"),
        ("learn --memory-file no/such/folder.json", 1, "cannot write no/such/folder.json"),
        ("learn --memory-file .", 1, "not a file"),
        ("match level:0 random", 2, "no level 0"),
        ("match random randon", 2, "unknown player 'randon'"),
        ("match pvs:weights=w.toml random", 1, "w.toml, line 3"),
        ("match random random --openings open.txt", 1, "open.txt, line 2: move 7: column 4 is full"),
        ("match random random --openings over.txt", 1, "no game can start from 1212121"),
        ("match ugi:./missing random", 1, "cannot start ./missing"),
    ] {
        let message = refusal(folder.path(), arguments, status);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    files.iter().for_each(|(name, text)| assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), *text));
}

#[test]
fn a_match_reads_the_same_in_every_format_and_on_any_threads() {
    let folder = &tempfile::tempdir().unwrap();
    let contest = "match level:6 alpha-beta:depth=2,eval=groups --games 20";
    let mut games = records(folder.path(), &format!("{contest} --each-game --threads 1"));
    assert_eq!(games, records(folder.path(), &format!("{contest} --each-game --threads 3")));
    let summary = games.pop().unwrap();
    let count = |outcome| games.iter().filter(|game| game["outcome"] == outcome).count();
    let (wins, draws, losses) = (count("win"), count("draw"), count("loss"));
    assert_eq!(
        [&summary["wins"], &summary["draws"], &summary["losses"]],
        [&json!(wins), &json!(draws), &json!(losses)]
    );

    let text = printed(folder.path(), contest);
    assert!(text.contains(&format!("20: {wins} won, {draws} drawn, {losses} lost")), "{text}");
    let twins = command(folder.path(), "match pvs:2 alpha-beta:2 --games 6").output().unwrap();
    assert!(String::from_utf8(twins.stderr).unwrap().contains("the same move in every position"));
    assert!(text.ends_with("level:6 is stronger.\n"), "{text}");
    let csv = printed(folder.path(), &format!("{contest} --format csv"));
    assert!(csv.contains(&format!("level:6,\"alpha-beta:depth=2,eval=groups\",20,{wins},{draws},{losses},")), "{csv}");
    assert_eq!(printed(folder.path(), &format!("{contest} --format csv --each-game")).lines().count(), 21);
}

#[test]
fn analyze_reads_the_positions_that_grade_failed() {
    let folder = &tempfile::tempdir().unwrap();
    for game in ["connect4:5x4", "kalah:3x3", "nim", "popout:4x3"] {
        let phases =
            records(folder.path(), &format!("grade random --game {game} --positions 24 --failed failed.txt --force"));
        assert_eq!(
            Value::from_iter(phases.iter().map(|row| row["phase"].clone())),
            json!(["opening", "middle", "end", "all"])
        );
        let [marked, perfect] = ["positions", "perfect"].map(|key| phases[3][key].as_f64().unwrap());
        let analyses = records(folder.path(), &format!("analyze --game {game} --input failed.txt"));
        assert_eq!(analyses.len() as f64, (marked * (1.0 - perfect)).round(), "{game}");
        let again = records(folder.path(), &format!("grade perfect --game {game} --input failed.txt"));
        assert_eq!((&again[3]["positions"], &again[3]["perfect"]), (&json!(analyses.len()), &json!(1.0)), "{game}");
    }
}

#[test]
fn a_ugi_engine_plays_every_game() {
    let folder = &tempfile::tempdir().unwrap();
    let engine = shell_words::quote(&format!("ugi:{} ugi", shell_words::quote(BINARY))).into_owned();
    for game in ["connect4:11x5", "popout:5x4", "score4", "kalah:4x3", "nim:5-6-7"] {
        let summary = &records(folder.path(), &format!("match {engine} random -g {game} -n 10 --option 1:level=6"))[0];
        assert!(summary["forfeits"] == 0 && summary["wins"].as_u64() >= Some(7), "{summary}");
    }
    fs::write(folder.path().join("boards.txt"), "<1,4,5> 1:1\n<3,4,0>\n").unwrap();
    assert_eq!(records(folder.path(), &format!("grade {engine} -g nim -i boards.txt -t 60s"))[3]["perfect"], 1.0);
}

#[cfg(unix)]
#[test]
fn a_broken_engine_forfeits_with_a_reason_and_the_run_goes_on() {
    let folder = &tempfile::tempdir().unwrap();
    let script = "while read -r word rest; do case $word in ugi) echo banner; echo ugiok;; isready) echo readyok;; \
                  go) eval \"$1\";; quit) exit;; esac; done";
    fs::write(folder.path().join("engine.sh"), script).unwrap();
    for (at_go, grace, reason) in [
        ("exit 3", "60s", "it ended (exit status: 3) before its bestmove"),
        ("exec sleep 600", "1s", "no bestmove came within 1.001s"),
        ("exec yes blah", "60s", "it wrote 1000 lines that are not UGI, the last 'blah'"),
        ("echo bestmove z", "60s", "illegal move 'z': there is no column z"),
        ("echo bestmove", "60s", "its bestmove names no move"),
    ] {
        let player = format!("\"ugi:sh engine.sh '{at_go}'\" --grace {grace} --time 1ms");
        let lines = records(folder.path(), &format!("match {player} random --games 2 --each-game"));
        assert!(lines[..2].iter().all(|game| game["reason"].as_str().unwrap().starts_with(reason)), "{lines:?}");
        assert_eq!((&lines[2]["losses"], &lines[2]["forfeits"]), (&json!(2), &json!(2)));
    }
    let all = &records(folder.path(), "grade \"ugi:sh engine.sh exit\" --game nim --positions 3")[3];
    assert_eq!((&all["forfeits"], &all["good"]), (&json!(3), &json!(0.0)));
}

#[test]
fn the_perfect_player_owns_up_to_its_guesses() {
    let folder = tempfile::tempdir().unwrap();
    let contest = "match perfect random --game connect4:9x7 --games 2 --time 0";
    assert!(records(folder.path(), contest)[0]["unproven_moves"].as_u64().unwrap() > 0);
    assert!(printed(folder.path(), contest).contains("by estimate"));
    assert_eq!(records(folder.path(), "match perfect random --game nim --games 2")[0]["unproven_moves"], 0);
}

#[test]
fn grade_destroys_neither_its_input_nor_another_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine"), "4151\n").unwrap();
    for (arguments, cause) in [("--input ./mine", "is also an input"), ("--positions 3", "did not write")] {
        assert!(refusal(folder.path(), &format!("grade random --failed mine {arguments}"), 1).contains(cause));
        assert_eq!(fs::read_to_string(folder.path().join("mine")).unwrap(), "4151\n");
    }
}

#[test]
fn training_stops_with_its_lessons_saved_when_they_fill_the_memory() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "learn --game connect4:5x5 --memory 2MiB --games 1000000 --memory-file full.json --threads 1";
    let message = command(folder.path(), arguments).output().unwrap().stderr;
    assert!(String::from_utf8(message).unwrap().contains("the lessons fill the memory"));
    assert!(records(folder.path(), "learn --memory-file full.json --list").len() > 100);
}

#[test]
fn three_players_meet_in_a_round_robin() {
    let folder = &tempfile::tempdir().unwrap();
    let all = records(folder.path(), "match level:3 random level:6 --games 20");
    let field = |records: &[Value], name: &str| Value::from_iter(records.iter().map(|record| record[name].clone()));
    assert_eq!(field(&all[..3], "opponent"), json!(["random", "level:6", "level:6"]));
    assert_eq!(field(&all[3..], "player"), json!(["level:6", "level:3", "random"]));
    assert_eq!(all[0], records(folder.path(), "match level:3 random --games 20")[0]);
    assert_eq!(printed(folder.path(), "match 1 2 3 4 -n 2 --each-game -f csv").lines().count(), 1 + 6 * 2);
    assert!(refusal(folder.path(), "match 1 2 3 --option 4:hash=1", 2).contains("there is no player 4"));
}

#[test]
fn a_sample_has_the_records_of_analyze_and_reads_back() {
    let folder = &tempfile::tempdir().unwrap();
    let bare = |mut records: Vec<Value>| {
        let is_kept = |name: &str| !["nodes", "seconds", "key"].contains(&name);
        records.iter_mut().for_each(|record| record.as_object_mut().unwrap().retain(|name, _| is_kept(name)));
        records
    };
    let arguments = "sample --game connect4:6x5 --plies 12-15 --outcomes win=5,loss=3 --seed 3";
    let drawn = bare(records(folder.path(), arguments));
    assert_eq!((drawn.len(), drawn.iter().filter(|record| record["outcome"] == "win").count()), (8, 5));
    for format in ["json", "csv"] {
        fs::write(folder.path().join("drawn"), printed(folder.path(), &format!("{arguments} -f {format}"))).unwrap();
        assert_eq!(bare(records(folder.path(), "analyze --input drawn")), drawn, "{format}");
    }
    assert!(refusal(folder.path(), "sample --plies 50-60", 1).contains("found only 0 of the 100"));
    assert!(refusal(folder.path(), "sample --outcomes won", 2).contains("as in win,draw"));
}

#[test]
fn the_naive_learner_keeps_its_records_apart() {
    let folder = &tempfile::tempdir().unwrap();
    let marks = records(folder.path(), "learn --naive --opponent quitter --memory-file naive.json -n 250 --every 100");
    assert_eq!(Value::from_iter(marks.iter().map(|mark| mark["games"].clone())), json!([0, 100, 200, 250]));
    let listed = records(folder.path(), "learn --naive --memory-file naive.json --list");
    assert!(json!(listed.len()) == marks[3]["records"] && listed.iter().all(|record| record["proven"] == false));
    for arguments in ["learn --memory-file naive.json", "match learner:naive.json random --game nim"] {
        assert!(refusal(folder.path(), arguments, 1).contains("whose records are not proven"));
    }
}
