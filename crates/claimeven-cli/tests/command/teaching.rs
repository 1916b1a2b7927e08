//! `analyze --why`, `review --summary`, `puzzles --input`, `repertoire` and the pictures, as a user runs them.

use serde_json::{Value, json};

use crate::folder::Folder;

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn analyze_says_why_in_every_format() {
    let folder = Folder::new();
    let why = folder.json("analyze 4455 --why")["why"].clone();
    assert_eq!(
        (&why["winner"], &why["kind"], &why["position"]),
        (&json!("first"), &json!("double_threat"), &json!("4455"))
    );
    assert_eq!(why["reasons"]["forced"]["winner"], "first");
    let text = folder.run("analyze 4455 --why");
    assert!(text.contains("Why Red wins: double threat") && text.contains(" . * . X X * ."), "{text}");
    assert!(folder.run("analyze 4455 --why --format csv").contains(",double_threat,4455,"));
    assert!(folder.json("analyze --game connect4:4x4 --why")["why"].is_null());
    assert!(folder.json("analyze 4455").get("why").is_none());
}

#[test]
fn a_summary_keeps_to_each_games_side_and_leads_to_puzzles() {
    let folder = Folder::new();
    folder.write("games.csv", "\u{feff}Moves;Side\r\n3322415;Yellow\r\n3344251;2\r\n3322415;first\r\n3322415;\r\n");
    let summary = folder.json("review --game connect4:5x4 --input games.csv --summary --side second");
    assert_eq!([&summary["games"], &summary["won"], &summary["lost"]], [&json!(4), &json!(1), &json!(3)]);
    assert_eq!((&summary["repeated"][0]["position"], &summary["repeated"][0]["times"]), (&json!("332"), &json!(3)));
    assert_eq!((&summary["themes"][0]["kind"], &summary["themes"][0]["allowed"]), (&json!("double_threat"), &json!(3)));

    let text = folder.run("review --game connect4:5x4 --input games.csv --summary --side second");
    let practice =
        text.lines().find_map(|line| line.split_once("claimeven ").filter(|it| it.1.ends_with("--repeated")));
    let puzzles = records(&folder.run(&format!("{} --format json", practice.unwrap().1)));
    assert_eq!(
        Vec::from_iter(puzzles.iter().map(|it| [&it["position"], &it["outcome"], &it["played"]])),
        [[&json!("332"), &json!("win"), &json!("2")]]
    );
    assert!(text.lines().count() < 40);
    assert!(folder.run("review 3322 -g connect4:5x4 --summary -f csv").contains("allowed,double_threat,1,2"));

    folder.write("unclear.csv", "moves,side\n3322415,me\n");
    folder.assert_refused("review --input unclear.csv --summary", "line 2: the side 'me' is unclear");
    folder.assert_refused("review 44 --side first", "--summary");
    folder.assert_refused("puzzles --repeated", "--input");
}

#[test]
fn a_repertoire_reads_back_in_every_format() {
    let folder = Folder::new();
    let entries = records(&folder.run("repertoire --side first --moves 3 --format json"));
    assert_eq!(
        [&entries[0]["game"], &entries[0]["position"], &entries[0]["move"]],
        [&json!("connect4:7x6"), &json!("-"), &json!("4")]
    );
    for format in ["text", "csv", "json"] {
        folder.write("opening", folder.run(&format!("repertoire --side first --moves 3 --format {format}")));
        let read = records(&folder.run("solve --input opening --weak --format json"));
        assert!(read.iter().map(|it| &it["position"]).eq(entries.iter().map(|it| &it["position"])), "{format}");
    }
    folder.assert_refused("repertoire --moves 99", "from 1 to 7 moves");
}

#[test]
fn a_drill_explains_a_wrong_move_and_keeps_its_progress() {
    let folder = Folder::new();
    let drill = |typed: &str| {
        let mut command = assert_cmd::Command::from_std(folder.command("repertoire --moves 1 --drill progress.json"));
        String::from_utf8(command.write_stdin(typed).assert().success().get_output().stdout.clone()).unwrap()
    };
    let first = drill("4\n1\nquit\n");
    assert!(
        first.contains("This is new. The move is 4.")
            && first.contains("Why 1 loses")
            && first.contains("You know 0 of 1"),
        "{first}"
    );
    let second = drill("4\n");
    assert!(
        !second.contains("This is new") && second.contains("You know 1 of 1 positions, which cover 100%"),
        "{second}"
    );
    folder.write("notes.json", "{\"mine\": 1}");
    folder.assert_refused("repertoire --moves 1 --drill notes.json", "not the progress of the opening trainer");
}

#[test]
fn the_course_names_a_command_for_each_exercise() {
    let folder = Folder::new();
    let exercises: usize = records(&folder.run("puzzles --course -f json"))
        .iter()
        .map(|it| it["exercises"].as_array().unwrap().len())
        .sum();
    assert_eq!(folder.run("puzzles --course").matches("Win it: claimeven play ").count(), exercises);
}

#[test]
fn pictures_replace_only_earlier_pictures() {
    let folder = Folder::new();
    assert!(folder.run("convert --game kalah 3 --to svg").starts_with("<svg "));
    for _ in 0..2 {
        folder.run("search 4453 --depth 2 --tree tree.svg");
        folder.run("search 4453 --worksheet sheet.svg");
        folder.run("search 4453 --depth 2 --tree other.svg --worksheet");
    }
    assert_eq!(folder.names(), ["other-key.svg", "other.svg", "sheet-key.svg", "sheet.svg", "tree.svg"]);
    folder.write("sheet-key.svg", "<svg>mine</svg>\n");
    folder.assert_refused("search 44 --worksheet sheet.svg", "--force");
    folder.assert_refused("search 44 --worksheet new.svg --depth 9", "a depth from 2 to 5");
    folder.assert_refused("search 44 --worksheet", "ends in .svg");
}

#[test]
fn the_games_of_a_match_are_summed_up_under_their_own_rules() {
    let folder = Folder::new();
    folder.write("games.csv", folder.run("match level:1 level:2 -g connect4:5x4 -n 4 --each-game -f csv"));
    let summary = folder.json("review --input games.csv --summary");
    assert_eq!((&summary["games"], &summary["mistakes"][0]["game"]), (&json!(4), &json!("connect4:5x4")));
}
