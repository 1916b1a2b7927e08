//! Other tools' forms of a position, and the tables and JSON Lines that carry them.

use claimeven::bench::{Play, openings};
use claimeven::{Form, Notation, Reader, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn board(text: &str) -> String {
    Rules::default()
        .position(text)
        .and_then(|position| position.write(Form::Fen))
        .unwrap_or_else(|error| error.to_string())
}

/// Each entry as its line and its moves, or its refusal.
fn read(file: &str, column: Option<&str>, scored: bool) -> Vec<String> {
    let reader = Reader::new(&Rules::default(), Notation::default().scored(scored));
    let entries = column.into_iter().fold(reader, Reader::column).entries(file.as_bytes());
    let show = |entry: claimeven::Entry| {
        let moves =
            entry.position.and_then(|position| position.write(Form::Moves)).unwrap_or_else(|error| error.to_string());
        format!("{} {moves}{}", entry.line, entry.recorded.map_or(String::new(), |score| format!(" = {score}")))
    };
    entries.map(|entry| entry.map_or_else(|error| error.to_string(), show)).collect()
}

#[test]
fn every_spelling_of_a_position_is_the_same_position() {
    let table = "|   |   |   |   |   |   |   |\n".repeat(4)
        + "|   |   |   | O |   |   |   |\n|---|---|\n|   |   |   | X | X |   |   |";
    let emoji = "⚪⚪⚪⚪⚪⚪⚪\r\n".repeat(4) + "⚪⚪⚪🟡⚪⚪⚪\r\n⚪️⚪⚪🔴🔴⚪⚪\r\n1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣";
    let cells = "0,".repeat(31) + "2,0,0,0,0,0,0,1,1,0,0";
    let spellings = [
        "d1 d2 e1".to_owned(),
        "1. d1, d2?! 2. e1!".to_owned(),
        "1) D1 d2 2) E1".to_owned(),
        "d1d2e1".to_owned(),
        "https://connect4.gamesolver.org/en/?pos=445&x=1".to_owned(),
        "......./......./......./......./...o.../...xx..".to_owned(),
        ".......\n.......\n.......\n.......\n...O...\n...XX..\n".to_owned(),
        Rules::default().position("445").unwrap().diagram(),
        table,
        emoji,
        "7/7/7/7/3y3/3rr2 y".to_owned(),
        "7/7/7/7/3y3/3rr2".to_owned(),
        "7/7/7/7/7/3r3 y 1 45".to_owned(),
        "7/7/7/7/7/7 r 1 moves d d e".to_owned(),
        format!(r#"{{"mark": 2, "board": [{cells}], "score": 2, "move score": [-18, -99]}}"#),
        format!("{{'board': [{cells}]}}"),
        format!("[{cells}]"),
        "b,".repeat(18) + "x,o,b,b,b,b,x," + &"b,".repeat(17) + "loss",
    ];
    for text in spellings {
        assert_eq!(board(&text), "7/7/7/7/3y3/3rr2 y 2", "{text}");
        let entries = read(&format!("4151\n{text}\n41414"), None, false);
        assert_eq!((entries.len(), entries[1].as_str()), (3, "2 445"), "{text}: {entries:?}");
    }
}

#[test]
fn impossible_boards_are_refused_by_cause() {
    let cases = [
        ("d1 d3", "move 2: 'd3' has the wrong row: a disc in column d lands on row 2"),
        ("1. d1 d2 7. e1", "neither a cell nor the next move number"),
        ("7/7/7/3r3/7/3ry2 y", "a disc floats in column 4"),
        ("7/7/7/7/7/2rrr2", "the first player has 3 and the second 0"),
        ("7/7/7/7/7/3r3 r 1", "it cannot be the first player's turn"),
        ("7/7/7/7/yyyy3/rrrr3", "two winners"),
        ("7/7/7/7/yyy4/rrrry2", "the first player has a line, but the other has moved since"),
        ("7/7/7/3r3 y", "7 columns and 4 rows, but the game has 7 and 6"),
        ("7/7/7/7/7/3r4 y", "row 6 from the top has 8 cells"),
        ("7/7/7/7/7/99999999999r y", "longer than any board"),
        (r#"{"board":[0,1],"mark":2}"#, "has 2 cells"),
        ("https://connect4.gamesolver.org/?pos=40", "count from 1"),
    ];
    for (text, message) in cases {
        assert!(board(text).contains(message), "{text}: {}", board(text));
    }
    let unreachable = Rules::default().position("7/7/7/7/3r3/3y3").unwrap();
    assert!(unreachable.write(Form::Moves).unwrap_err().to_string().contains("no order of moves"));
}

#[test]
fn every_form_reads_back() {
    for game in ["connect4", "connect4:10x10", "connect4:16x3", "connect4:4x12,connect=5", "connect4:3x3"] {
        let rules: Rules = game.parse().unwrap();
        for position in openings(&rules, 40, 0..=if game == "connect4:3x3" { 8 } else { 22 }, Play::Random, 3).unwrap()
        {
            let set_up = rules.arrange(&position.layout(), None).unwrap();
            for form in Form::ALL.iter().filter(|&&form| form != Form::Link || game == "connect4") {
                for text in [&position, &set_up].map(|source| source.write(*form).unwrap()) {
                    let entry = Reader::new(&rules, Notation::default()).entry(&text);
                    assert_eq!(entry.position.map(|read| read.layout()), Ok(position.layout()), "{game} {text}");
                }
            }
        }
    }
}

#[test]
fn tables_are_read_as_spreadsheets_save_them() {
    let cases: [(&str, Option<&str>, &[&str]); 11] = [
        (
            "id,Position,note\r\n1,4453,\"a, b\"\r\n,,\r\n2,\"4,4\",\"two\r\nlines\"\r\n3,-,",
            None,
            &["2 4453", "4 44", "6 -"],
        ),
        ("sep=;\nMy games;;\n;;\nNr;Züge;Wert\n1;445;2,0\n", None, &["5 445"]),
        ("moves\n4 4 5\n7 2\n", None, &["2 445", "3 72"]),
        ("who\twhat\nAda\t445\nBo\tddc\n", None, &["2 445", "3 443"]),
        (
            "nr,what\n1,445\n2,443\n",
            None,
            &["the positions could be in the column 'nr' or 'what': choose one with --column"],
        ),
        ("nr,what\n1,445\n", Some("What"), &["2 445"]),
        ("nr,what\n1,445\n", Some("2"), &["2 445"]),
        ("1,449\n2,445\n", Some("2"), &["1 move 3: there is no column 9: columns are 1 to 7, or a to g", "2 445"]),
        ("nr,what\n1,445\n", Some("moves"), &["no header has a column 'moves': give its name, or its number from 1"]),
        (
            "id,moves\n1,4,4\n",
            None,
            &["2 the row has 3 cells, but the header has 2: put quotes around a cell that holds the separator"],
        ),
        ("id,moves\n1,\n", None, &["2 column 2 has no position: write - for the start"]),
    ];
    for (file, column, expected) in cases {
        assert_eq!(read(file, column, false), expected, "{file}");
    }
    assert_eq!(read("score;moves;note\n2.0;445;x\n", None, true), ["2 445 = 2"]);
    assert!(read("moves,note\n4.45E+17,x\n", None, false)[0].contains("a spreadsheet has rounded"));
}

#[test]
fn json_lines_are_read() {
    let file = r##"{"position":"445","note":"#1","score":2}
{"moves":[4,4,3],"score":2}
{"game":"kalah:6x4","position":"1"}
{"id":1}"##;
    let refusals = [
        "3 the line is for kalah:6x4, not connect4:7x6: use --game kalah:6x4",
        "4 the object has no field 'position': name another with --column",
    ];
    assert_eq!(read(file, None, true), [&["1 445 = 2", "2 443 = 2"], &refusals[..]].concat());
    for array in ["[\n  {\n    \"position\": \"445\"\n  }\n]\n", "\u{feff}[{\"position\":\"445\"}]"] {
        assert!(matches!(&read(array, None, false)[..], [error] if error.contains("one JSON array")), "{array}");
    }
    assert!(read(r#"{"position":"445",}"#, None, false)[0].contains("not a whole JSON object"));
    assert_eq!(read(r#"{"position":"1","next":445}"#, Some("next"), false), ["1 445"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    /// Whatever is accepted prints as text that means the same.
    #[test]
    fn scraps_of_every_form_never_panic(
        game in prop::sample::select(&["connect4", "connect4:2x2", "connect4:16x1", "popout:3x2", "score4", "kalah:2x1", "kalah:12x12", "nim"][..]),
        scraps in prop::collection::vec(prop::sample::select(&[
            "1", "2", "0", "10", "99999999999", "a", "b", "d1", "p", "x", "o", "r", "y", ".", "/", " ", ",", ";", "\n", "\"", "|", "<", ">", ":", "-",
            "{", "}", "board", "mark", "moves", "draw", "?pos=", "🔴", "é", "#", "---",
        ][..]), 0..14),
    ) {
        let rules: Rules = game.parse().unwrap();
        let text = scraps.concat();
        let entries = Reader::new(&rules, Notation::default()).entries(text.as_bytes()).flatten().map(|entry| entry.position);
        for position in entries.chain([rules.position(&text)]).flatten() {
            prop_assert_eq!(rules.position(&position.to_string()), Ok(position));
        }
    }
}
