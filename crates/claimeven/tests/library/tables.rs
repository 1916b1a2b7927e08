//! Tables and JSON as other programs save them.

use std::io::Read;

use claimeven::{Entry, Form, Notation, Outcome, Reader, Rules, csv_row};

fn reader(scored: bool) -> Reader {
    Reader::new(&Rules::default(), Notation::default().scored(scored))
}

/// Each entry as its line and its moves, or the code of its refusal.
fn read(reader: Reader, file: impl Read) -> Vec<String> {
    let show = |entry: Entry| {
        let moves = entry.position.and_then(|position| position.write(Form::Moves));
        let recorded =
            entry.recorded.map(|score| score.to_string()).or(entry.recorded_outcome.map(|it| it.to_string()));
        let recorded = recorded.map_or(String::new(), |recorded| format!(" = {recorded}"));
        format!("{} {}{recorded}", entry.line, moves.unwrap_or_else(|error| error.code().to_owned()))
    };
    reader.entries(file).map(|entry| entry.map_or_else(|error| error.code().to_owned(), show)).collect()
}

#[track_caller]
fn check(cases: &[(&str, &[&str])]) {
    for (file, expected) in cases {
        assert_eq!(read(reader(false), file.as_bytes()), *expected, "{file}");
        assert_eq!(read(reader(false), file.replace('\n', "\r\n").as_bytes()), *expected, "{file}");
    }
}

#[test]
fn tables_are_read_as_spreadsheets_save_them() {
    check(&[
        ("id,Position,note\n1,4453,\"a, b\"\n,,\n\n2,\"4,4\",\"two\nlines\"\n3,-,", &["2 4453", "5 44", "7 -"]),
        ("sep=;\nMy games;;\n;;\nNr;Züge;Wert\n1;445;2,0\n", &["5 445"]),
        ("Game,Connect Four\nDetails,Values,\nwho,how,what\nAnn,won,445\n", &["4 445"]),
        ("moves\n4 4 5\n7 2\n", &["2 445", "3 72"]),
        ("who\twhat\nAnn\t445\nBo\tddc\n", &["2 445", "3 443"]),
        ("| id | moves |\n|----|-------|\n| 1 | 445 |\n", &["3 445"]),
        ("#,position\n1,4\n# a note\n#2,445\n", &["2 4", "4 445"]),
        ("# id,moves\n1,4\n", &["2 4"]),
        ("# moves, by Ann\n4,4\n", &["2 44"]),
        ("id,moves\n", &[]),
        ("id,moves,score\n,-,-\n1,-,1\n", &["3 -"]),
    ]);
    assert_eq!(read(reader(true), &b"score;moves;note\n2,0;445;x\n(3);4;y"[..]), ["2 445 = 2", "3 4 = -3"]);
    assert_eq!(read(reader(false), &b"Nr;Z\xfcge;Er\xf6ffnung\n1123;4;Mitte\n"[..]), ["2 4"]);
}

#[test]
fn every_bad_row_is_one_error() {
    check(&[
        ("id,moves\n1,4,4\n2,\n3,4.45E+17\n4,44", &["2 too_many_cells", "3 empty_cell", "4 rounded_moves", "5 44"]),
        ("moves,id\n#N/A,1\n#ÜBERLAUF!,2\n####,3\n4,4", &["2 error_value", "3 error_value", "4 error_value", "5 4"]),
        ("Stellung\n#NV\n445", &["2 error_value", "3 445"]),
    ]);
}

#[test]
fn a_stray_quote_spoils_no_other_row() {
    check(&[
        ("name,moves\n\"a,44\nb,45\nc \"d\",46\ne,47", &["2 empty_cell", "3 45", "4 46", "5 47"]),
        ("moves,note\n44,\"a\n45,b\n46,c", &["2 44", "3 45", "4 46"]),
        ("moves,note\n44,\"a\n45,5\"\n46,c", &["2 quote_across_rows", "3 quote_across_rows", "4 46"]),
    ]);
    let long = format!("moves,note\n44,\"a\n{}", "45,b\n".repeat(30_000));
    let entries = read(reader(false), long.as_bytes());
    assert_eq!(entries.iter().filter(|entry| entry.ends_with(" 45")).count(), 30_000);
}

#[test]
fn numbers_and_counts_are_not_taken_for_positions() {
    check(&[
        ("Game,Winner,Columns played\n1,Red,4455673\n2,Yellow,44", &["2 4455673", "3 44"]),
        ("Game,Columns played\n1123,445\n1124,443", &["2 445", "3 443"]),
        ("moves,sequence\n3,445\n2,44", &["2 445", "3 44"]),
        ("moves,played\n3,445\n2,44", &["ambiguous_column"]),
        ("position,moves\n1,445\n2,443\n3,4453", &["ambiguous_column"]),
        ("position,nodes\n1,445\n2,443\n3,4453", &["2 1", "3 2", "4 3"]),
        ("white,black\n445,443\n4453,4", &["ambiguous_column"]),
        ("Game,Winner\n1,Red\n2,Yellow", &["no_position_column"]),
        ("rating,moves\n1523,3340", &["2 no_such_column"]),
    ]);
}

#[test]
fn a_column_is_chosen_by_name_or_number() {
    for (file, column, expected) in [
        ("nr,what\n1,445\n", "What", &["2 445"][..]),
        ("nr,what\n1,445\n", "2", &["2 445"]),
        ("1,449\n2,445\n", "2", &["1 no_such_column", "2 445"]),
        ("Ann,ddec\nBo,445\n", "2", &["1 4453", "2 445"]),
        ("nr,what\n1,445\n", "moves", &["no_such_field"]),
        (r#"{"position":"1","next":445}"#, "next", &["1 445"]),
    ] {
        assert_eq!(read(reader(false).column(column), file.as_bytes()), expected, "{file}");
    }
}

#[test]
fn rules_that_a_file_names_are_used_or_clash() {
    let episode = r#"{"configuration":{"columns":6,"rows":5,"inarow":4},"steps":[[{"action":0},{"action":0}]]}"#;
    for file in
        ["game,position\nconnect4:6x5,44", r#"{"game":"connect4:6x5","moves":44}"#, "# game: connect4:6x5\n44", episode]
    {
        let entry = reader(false).any_rules().entries(file.as_bytes()).next().unwrap().unwrap();
        assert_eq!(entry.position.unwrap().rules().to_string(), "connect4:6x5", "{file}");
        assert!(
            matches!(&read(reader(false), file.as_bytes())[..], [error] if error.ends_with("other_game")),
            "{file}"
        );
    }
    let total = read(reader(false).any_rules(), &b"game,position\nconnect4:6x5,44\n,44"[..]);
    assert_eq!(total, ["2 44", "3 missing_game"]);
    check(&[("game,position\nconnect4:99x9,44\nFinal,44", &["2 too_many_columns", "3 44"])]);
}

#[test]
fn a_table_may_have_a_column_for_each_cell() {
    let row = |empty: &str, first: &str, second: &str| {
        let cell = |at| {
            if at == 31 {
                second
            } else if at == 38 || at == 39 {
                first
            } else {
                empty
            }
        };
        (0..42).map(cell).collect::<Vec<_>>().join(",")
    };
    let names = |prefix: &str| (0..42).map(|at| format!("{prefix}{at}")).collect::<Vec<_>>().join(",");
    check(&[
        (
            &format!("{},winner\n{},1.0\n{},", names("pos_"), row("0.0", "1.0", "-1.0"), row("0", "-1", "1")),
            &["2 445", "3 445"],
        ),
        (&format!(",{}\n0,{}\n1,{}", names(""), row("0", "1", "2"), row("", "X", "O")), &["2 445", "3 445"]),
    ]);

    // The data set's label is the first player's, and in this position the second is to move.
    let cells = Rules::default().position("445").unwrap().write(Form::Uci).unwrap();
    let header: String = ('a'..='g').flat_map(|column| (1..=6).map(move |row| format!("{column}{row},"))).collect();
    for file in [format!("{cells},loss"), format!("{header}class\n{cells},loss")] {
        let entries: Vec<_> = reader(true).entries(file.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(entries[0].position.as_ref().unwrap().write(Form::Moves).unwrap(), "445");
        assert_eq!((entries.len(), entries[0].recorded_outcome), (1, Some(Outcome::Win)));
    }
}

#[test]
fn json_is_read_in_every_usual_shape() {
    check(&[
        (
            "{\"position\":\"445\",\"note\":\"#1\"}\n{\"moves\":[4,4,3]}\n{\"id\":1}\n44",
            &["1 445", "2 443", "3 no_position_column", "4 44"],
        ),
        ("{\"position\":\"44\n{\"position\":\"45\"}", &["1 bad_json", "2 45"]),
        (r#"{"position":225257625346224411156336}"#, &["1 225257625346224411156336"]),
        (r#"{"game":3,"moves":7,"sequence":"445"}"#, &["1 445"]),
        ("[\n  {\n    \"position\": \"445\"\n  },\n  {\"position\": null}\n]\n", &["2 445", "5 empty_cell"]),
        ("```json\n[{\"moves\":\"445\"},\n{\"moves\":\"4\"}]\n```", &["2 445", "3 4"]),
        (r#"[{"position":"445"},{"position":"44"}]"#, &["1 445", "1 44"]),
        ("{\n \"games\": [\n  {\"moves\": [4, 4]}\n ]\n}\n{\n \"moves\": \"5\"\n}", &["3 44", "6 5"]),
        (r#"["445", "44"]"#, &["1 445", "1 44"]),
        ("[[4, 4, 5], [4, 3]]", &["1 445", "1 43"]),
        ("[\n 4,\n 4,\n 5\n]", &["1 445"]),
        ("[4, 4, 5]\n[]\n[4]", &["1 445", "2 -", "3 4"]),
        ("[\n {\"moves\": \"4\"},\n {\"moves\" \"5\"}\n]", &["2 4", "3 bad_json"]),
    ]);
    assert_eq!(read(reader(true), &br#"{"position":"445","score":2}"#[..]), ["1 445 = 2"]);
}

#[test]
fn an_episode_ends_before_a_move_that_failed() {
    let step = |first: &str, second: &str, status: &str| {
        format!(r#"[{{"action":{first},"status":"{status}"}},{{"action":{second}}}]"#)
    };
    let steps = [step("0", "0", "ACTIVE"), step("3", "0", "INACTIVE"), step("0", "2", "ACTIVE")].join(",\n");
    for (last, moves) in
        [(step("4", "0", "DONE"), "435"), (step("9", "0", "INVALID"), "43"), (step("null", "0", "DONE"), "43")]
    {
        let episode = format!("{{\n\"steps\": [{steps},\n{last}]}}");
        assert_eq!(read(reader(false), episode.as_bytes()), [format!("1 {moves}")]);
        assert_eq!(Rules::default().position(&episode).unwrap().to_string(), moves);
    }
}

#[test]
fn text_that_would_run_as_a_formula_is_guarded_and_reads_back() {
    assert_eq!(csv_row(["=1+2", "@x", "-3", "-", "4453"]), "'=1+2,'@x,-3,-,4453\n");
    for text in ["=1+2", "'=1+2", "-x", "+cmd|x", "'quoted'"] {
        let file = format!("position,error\n{}", csv_row([text, "x"]));
        assert_eq!(reader(false).entries(file.as_bytes()).next().unwrap().unwrap().text, text);
    }
}

/// A pipe whose writer waits for the answer to what it has sent.
struct Waiting<'a>(std::str::SplitInclusive<'a, char>);

impl Read for Waiting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.next().expect("the reader waits for a line that will never come").as_bytes().read(buffer)
    }
}

#[test]
fn no_answer_waits_for_a_later_line() {
    let board = ".......\n".repeat(5) + "...x...\n";
    for sent in [
        "4\n",
        "4444444\n",
        "oops\n",
        "# note\n\n44\n",
        "{\"moves\":\"4\"}\n",
        "id,moves\n1,44\n",
        "who,what\nAnn,445\n",
        &board,
    ] {
        assert!(reader(false).entries(Waiting(sent.split_inclusive('\n'))).next().unwrap().is_ok(), "{sent}");
    }
}
