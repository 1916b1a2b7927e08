//! Other tools' forms of a position.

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
fn read(file: &str) -> Vec<String> {
    let show = |entry: claimeven::Entry| {
        let moves = entry.position.and_then(|position| position.write(Form::Moves));
        format!("{} {}", entry.line, moves.unwrap_or_else(|error| error.to_string()))
    };
    Reader::new(&Rules::default(), Notation::default())
        .entries(file.as_bytes())
        .map(|entry| show(entry.unwrap()))
        .collect()
}

/// The board after 445, with the marks for an empty cell, the side that began and the other.
fn drawn(marks: [&str; 3], between: &str) -> String {
    let row = |row: &str| row.bytes().map(|cell| marks[usize::from(cell - b'0')]).collect::<Vec<_>>().join(between);
    ["0000000", "0000000", "0000000", "0000000", "0002000", "0001100"].map(row).join("\n")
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
        format!("{cells},1"),
        format!(r#"{{"board": [{cells}], "mark": 1}}"#),
        "d1_d2_e1".to_owned(),
        drawn(["_", "X", "O"], " "),
        drawn(["-", "X", "O"], " "),
        drawn(["-", "x", "o"], ""),
        drawn([".", "0", "1"], ""),
        drawn([".", "1", "2"], " "),
        drawn(["0", "1", "2"], ""),
        drawn(["0", "-1", "1"], ","),
        drawn(["🔵", "🔴", "🟡"], ""),
        drawn(["⚪", "🔵", "🔴"], " "),
        drawn(["⚫", "🟡", "🔴"], ""),
        drawn(["⚪", "⚫", "🔴"], ""),
        drawn([":white_large_square:", ":red_circle:", ":large_blue_circle:"], ""),
        format!("1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣\n{}", drawn(["⬛", "🟥", "🟨"], "")),
        format!(":one::two::three::four::five::six::seven:\n{}", drawn([":black_circle:", ":x:", ":o:"], " ")),
        format!(
            "1 2 3 4 5 6 7\n+-------------+\n|{}|\n+-------------+",
            drawn([" ", "X", "O"], "|").replace('\n', "|\n|")
        ),
        format!("[[{}]]", drawn(["0.", "1.", "-1."], "  ").replace('\n', "]\n [")),
        format!("array([[{}]], dtype=int8)", drawn(["0", "1", "2"], ", ").replace('\n', "],\n       [")),
        format!("[[{}]]", drawn(["0", "1", "2"], ", ").replace('\n', "], [")),
        format!(
            r#"{{"board": [["{}"]], "current_player": "o"}}"#,
            drawn([".", "x", "o"], r#"",""#).rsplit('\n').collect::<Vec<_>>().join(r#""],[""#)
        ),
        "b,".repeat(18) + "x,o,b,b,b,b,x," + &"b,".repeat(17) + "loss",
    ];
    for text in spellings {
        assert_eq!(board(&text), "7/7/7/7/3y3/3rr2 y 2", "{text}");
        let entries = read(&format!("4151\n{text}\n41414"));
        assert_eq!((entries.len(), entries[1].as_str()), (3, "2 445"), "{text}: {entries:?}");
        assert_eq!(read(&text), ["1 445"], "{text}");
    }
}

#[test]
fn with_equal_counts_red_began_unless_something_says_otherwise() {
    let even = "7/7/7/7/7/2ry3";
    assert_eq!(board(even), "7/7/7/7/7/2ry3 r 2");
    assert_eq!(board(&format!("{even} y")), "7/7/7/7/7/2yr3 r 2");
    let told = Rules::default().position_in(even, Notation::default().yellow_began(true)).unwrap();
    assert_eq!(told.write(Form::Moves).unwrap(), "43");
    // The winner moved last.
    assert_eq!(board("7/7/7/7/yyy4/rrrry2"), "7/7/7/7/rrr4/yyyyr2 r 5");
}

#[test]
fn a_board_of_another_size_is_one_error() {
    let board = drawn([".", "0", "1"], "");
    let wider = board.replace('\n', "..\n") + "..";
    for (text, size) in [(wider, "9 columns and 6 rows"), (format!(".......\n{board}"), "7 columns and 7 rows")] {
        let entries = read(&format!("{text}\n44"));
        assert!(matches!(&entries[..], [error, _] if error.contains(size)), "{entries:?}");
    }
    assert_eq!(read(&format!("{board}\n{board}\n1212121\n1 2")), ["1 445", "7 445", "13 1212121", "14 12"]);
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
        ("7/7/7/7/yyy4/rrrry2 r", "the first player has a line, but the other has moved since"),
        ("7/7/7/3r3 y", "7 columns and 4 rows, but the game is 7x6"),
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
            for form in Form::ALL
                .iter()
                .filter(|&&form| ![Form::Key, Form::Svg].contains(&form) && (form != Form::Link || game == "connect4"))
            {
                for text in [&position, &set_up].map(|source| source.write(*form).unwrap()) {
                    let entry = Reader::new(&rules, Notation::default()).entry(&text);
                    assert_eq!(entry.position.map(|read| read.layout()), Ok(position.layout()), "{game} {text}");
                }
            }
        }
    }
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
