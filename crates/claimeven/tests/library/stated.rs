//! Every token, and every field that bears on the position, is either used or refused with its cause.

use std::io::{Read, repeat};

use claimeven::{Entry, Form, Notation, Reader, Rules, csv_position, csv_row};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn show(entry: Entry) -> String {
    match entry.position {
        Ok(position) => {
            let game = Some(position.rules()).filter(|rules| **rules != Rules::default());
            let moves = position.write(Form::Moves).unwrap_or_else(|_| position.to_string());
            format!("{}{moves}", game.map_or(String::new(), |rules| format!("{rules} ")))
        }
        Err(error) => error.code().to_owned(),
    }
}

fn entries(reader: Reader, file: impl Read) -> Vec<String> {
    reader.entries(file).map(|entry| entry.map_or_else(|error| error.code().to_owned(), show)).collect()
}

fn reader(game: &str) -> Reader {
    Reader::new(&game.parse().unwrap(), Notation::default()).any_rules()
}

#[track_caller]
fn check_files(game: &str, cases: &[(&str, &[&str])]) {
    for (file, expected) in cases {
        assert_eq!(entries(reader(game), file.as_bytes()), *expected, "{file}");
        assert_eq!(entries(reader(game), format!("{file}\n").replace('\n', "\r\n").as_bytes()), *expected, "{file}");
    }
}

/// As a file, as an argument, and as the library, the server and Python read it.
#[track_caller]
fn check(game: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        check_files(game, &[(text, &[expected])]);
        let mut entry = reader(game).entry(text);
        assert_eq!(show(entry.clone()), *expected, "{text}");
        entry.position = game.parse::<Rules>().unwrap().named_in(text).and_then(|rules| rules.position(text));
        assert_eq!(show(entry), *expected, "{text}");
    }
}

/// A board on which it matters who began: `12` if the second mark did, and `21` if the third did.
fn level(marks: [&str; 3], [left, between, right]: [&str; 3], line_end: &str) -> String {
    let row = |row: &str| row.bytes().map(|cell| marks[usize::from(cell - b'0')]).collect::<Vec<_>>().join(between);
    let rows = ["0000000", "0000000", "0000000", "0000000", "0000000", "1200000"];
    rows.map(|cells| format!("{left}{}{right}", row(cells))).join(line_end)
}

fn drawn() -> String {
    level([".", "X", "O"], ["", " ", ""], "\n")
}

fn array(marks: [&str; 3]) -> String {
    format!("[{}]", level(marks, ["[", ", ", "]"], ", "))
}

#[test]
fn a_stated_side_to_move_is_used() {
    let (numbers, letters, board) = (array(["0", "1", "2"]), array(["null", r#""X""#, r#""O""#]), drawn());
    check(
        "connect4",
        &[
            (&format!(r#"{{"board": {numbers}, "nextPlayer": 2}}"#), "21"),
            (&format!(r#"{{"board": {numbers}, "turn": 1}}"#), "12"),
            (&format!(r#"{{"board": {numbers}, "turn": 17}}"#), "12"),
            (&format!(r#"{{"board": {numbers}, "last_player": 1}}"#), "21"),
            (&format!(r#"{{"board": {numbers}, "firstPlayer": 2}}"#), "21"),
            (&format!("{{'board': {numbers}, 'current_player': 2, 'winner': None}}"), "21"),
            (&format!(r#"{{"state": {{"grid": {letters}, "side_to_move": "o"}}}}"#), "21"),
            (&format!(r#"{{"board": {letters}, "current_player": 1}}"#), "unclear_mover"),
            (&format!(r#"{{"board": {letters}, "xIsNext": false}}"#), "unclear_mover"),
            (&format!("{board}\nO"), "21"),
            (&format!("{board}\nYellow to move"), "21"),
            (&format!("{board}\n1 2 3 4 5 6 7\n\nNext: O"), "21"),
            (&format!("Player 1 (O), it is your turn\n{board}"), "21"),
            (&format!("# O to play\n{board}"), "21"),
            (&format!("# O blundered\n{board}"), "12"),
            (&format!("Puzzle 2:\n{board}"), "12"),
            (&format!("{board}\nAnn to move"), "unclear_mover"),
            (&format!("{board}\nO has the edge"), "unclear_mover"),
            (&format!("{} o", level([".", "x", "o"], [""; 3], "/")), "21"),
            (&format!("{},2", level(["0", "1", "2"], ["", ",", ""], ",")), "unclear_mover"),
            (r#"{"moves": "445", "to_move": "first"}"#, "other_mover"),
            (r#"{"moves": "445", "to_move": "yellow"}"#, "445"),
            (r#"{"fen": "7/7/7/7/7/3r3", "to_move": "red"}"#, "wrong_turn"),
            (r#"{"fen": "7/7/7/7/7/ry5 r 2", "to_move": "yellow"}"#, "other_mover"),
        ],
    );
    check_files(
        "connect4",
        &[
            (&format!("Brett;Am Zug\n{};gelb", level([".", "x", "o"], [""; 3], "/")), &["21"]),
            (&format!("O to move\n{board}\nX to move\n{board}\nO to move\n{board}"), &["21", "12", "21"]),
            (&format!("{board}\nO to move\n{board}\nX to move\n{board}\nO to move"), &["21", "12", "21"]),
            (&format!("{board}\n\nO to move\n{board}\n\n44"), &["12", "21", "44"]),
        ],
    );
    check("popout", &[(&format!("{board}\nO to move"), "popout:7x6 7/7/7/7/7/ry5 y 2"), (&board, "unknown_mover")]);
}

#[test]
fn an_answer_names_the_users_mark_where_who_began_is_assumed_or_not_red() {
    let mark = |text: &str| Rules::default().position(text).unwrap().mover_mark().map(str::to_owned);
    assert_eq!(mark(&level(["⚪", "🔵", "🟢"], [""; 3], "\n")).as_deref(), Some("🔵"));
    assert_eq!(mark(&format!("{}\nO to move", drawn())).as_deref(), Some("o"));
    assert_eq!([mark("12"), mark("7/7/7/7/7/ry5 r"), mark("7/7/7/7/7/r6")], [None, None, None]);
}

#[test]
fn stated_rules_are_used() {
    check(
        "connect4",
        &[
            (r#"{"boardWidth": 5, "board_height": 4.0, "moves": "12"}"#, "connect4:5x4 12"),
            (r#"{"num_rows": 7, "win_length": 5, "moves": [1, 2]}"#, "connect4:7x7,connect=5 12"),
            (r#"{"game": "popout", "size": "5x4", "moves": "12"}"#, "popout:5x4 1 2"),
            (r#"{"config": {"pits": 4, "seeds": 3}, "moves": "1"}"#, "kalah:4x3 1"),
            (r#"{"game": "Connect Four", "swap": true, "moves": "1"}"#, "connect4:7x6,swap=yes 1"),
            (r#"{"game": "connect4:6x5", "rows": 6, "moves": "12"}"#, "fields_disagree"),
            (r#"{"rows": "five", "moves": "12"}"#, "bad_board_size"),
            (r#"{"game": "conect4:6x5", "moves": "12"}"#, "unknown_game"),
            (r#"{"game": "kalha", "moves": "12"}"#, "unknown_game"),
            (r#"{"game": "gomoku", "moves": "12"}"#, "unclear_game"),
            (r#"{"game": "Ann v Bo", "moves": "12"}"#, "12"),
        ],
    );
    check_files(
        "connect4",
        &[
            ("Cols;Rows;Moves\n5;4;12\n8;7;8", &["connect4:5x4 12", "connect4:8x7 8"]),
            ("12\n# game: kalah\n12\n# rules: none\n1", &["12", "kalah:6x4 1 2", "kalah:6x4 1"]),
            (
                r#"{"width": 5, "games": [{"moves": "1"}, {"moves": "2"}], "height": 4}"#,
                &["connect4:5x4 1", "connect4:5x4 2"],
            ),
        ],
    );
    assert_eq!(Rules::default().position(r#"{"rows": 5, "moves": "1"}"#).unwrap_err().code(), "other_rules");
}

#[test]
fn two_fields_for_the_position_must_agree() {
    let board = array(["0", "1", "2"]);
    check(
        "connect4",
        &[
            (&format!(r#"{{"board": {board}, "moves": [1, 2]}}"#), "12"),
            (&format!(r#"{{"board": {board}, "moves": 2}}"#), "12"),
            (&format!(r#"{{"board": {board}, "moves": [2, 3]}}"#), "fields_disagree"),
            (r#"{"fen": "7/7/7/7/7/ry5 r 2", "moves": "4"}"#, "fields_disagree"),
            ("7/7/7/7/7/ry5 r 45", "move_or_move_number"),
        ],
    );
}

#[test]
fn pairs_and_move_numbers_are_never_flattened_into_moves() {
    for game in ["connect4", "popout", "kalah", "nim"] {
        for text in ["[(1, 2), (2, 1)]", "[[1, 2]]", "1) 2 1 2) 3", "1,2 2,1 3,1", "1. 2"] {
            check(game, &[(text, "grouped_moves")]);
        }
        check(game, &[(r#"{"position": [[]]}"#, "no_moves")]);
    }
    check("connect4", &[("1:4 2:4", "grouped_moves"), ("6-4 5-4", "grouped_moves"), ("[4] [4] [5]", "445")]);
    check("kalah", &[("3-6 2 4", "kalah:6x4 3 6 2 4"), ("1-3 2-4 1-5", "grouped_moves")]);
}

#[test]
fn a_comment_in_an_argument_hides_nothing() {
    let entry = |text: &str| show(reader("connect4").entry(text));
    assert_eq!([entry("# monday\n445"), entry(&format!("# monday\n{}", drawn()))], ["445", "12"]);
    assert_eq!([entry("# game: connect4:5x4\n12 # two"), entry("# monday")], ["connect4:5x4 12", "no_moves"]);
}

#[test]
fn a_number_that_may_have_lost_a_move_is_refused() {
    check(
        "connect4",
        &[
            ("1.234567123456712e+15", "1234567123456712"),
            ("1.2345671234567124e+16", "rounded_moves"),
            ("12345671234567124.0", "rounded_moves"),
            ("1,23457E+15", "rounded_moves"),
        ],
    );
    check("popout", &[("1234567123456710", "rounded_moves")]);
    let zero_based =
        |file: &str| entries(Reader::new(&Rules::default(), Notation::default().zero_based(true)), file.as_bytes());
    assert_eq!(zero_based("moves\n3.0\n1234560123456010"), ["rounded_moves"; 2]);
    assert_eq!(zero_based("123456012345601000\n1234560123456010"), ["rounded_moves", "2345671234567121"]);
    assert_eq!(zero_based("moves\n1234560123456012\n1234560123456010"), ["2345671234567123", "2345671234567121"]);
}

#[test]
fn our_csv_survives_a_spreadsheet() {
    for (game, moves) in [("connect4", "123456712345"), ("connect4", "1234567123456712345"), ("nim", "1:2")] {
        let file = format!("position\n{}", csv_row([csv_position(moves)]));
        assert_eq!(file, format!("position\n'{moves}\n"));
        assert_eq!(reader(game).entries(file.as_bytes()).next().unwrap().unwrap().text, moves);
    }
    assert_eq!(csv_position("4453"), "4453");
}

#[test]
fn one_way_of_splitting_rows_serves_frames_brackets_spreadsheets_and_arrays() {
    let numbered: Vec<_> =
        (1..=6).rev().zip(drawn().lines()).map(|(number, row)| format!("{number} | {row} |")).collect();
    let upside_down: Vec<_> = level(["0", "1", "2"], ["[", " ", "]"], "\n").lines().rev().map(str::to_owned).collect();
    for text in [
        level([" ", "X", "O"], ["| ", " ", " |"], "\n"),
        level([" ", "X", "O"], ["|", "", "|"], "\n"),
        level([" ", "R", "Y"], ["║ ", "  ", " ║"], "\n"),
        level([" ", "X", "O"], ["(", ") (", ")"], "\n"),
        level(["", "X", "O"], ["", ";", ""], "\n"),
        level(["", "red", "yellow"], ["", "\t", ""], "\n"),
        level(["0", "1", "2"], ["", ",", ",,"], "\n"),
        level(["-1", "0", "1"], ["", " ", ""], "\n"),
        level([".", "1", "2"], ["", " ", ""], "\n"),
        level([".", "R", "B"], [""; 3], "\n"),
        level([".", "R", "Y"], [""; 3], ""),
        level(["' '", "'X'", "'O'"], ["[", ", ", "]"], "\n"),
        array(["None", "1", "2"]),
        format!(r#"{{"board": [{}]}}"#, level([".", "x", "o"], ["\"", "", "\""], ",")),
        format!("[{}]", upside_down.join("\n")),
        numbered.join("\n"),
    ] {
        check("connect4", &[(&text, "12")]);
    }
    let small = "000000\n".repeat(4) + "120000";
    check("connect4", &[(&drawn().replace('O', "Q"), "not_a_cell"), (&small, "wrong_board_size")]);
    let full_column = r#"[["x",".","."],["o",".","."]]"#;
    check("connect4:3x2", &[(&format!(r#"{{"board": {full_column}, "current_player": "x"}}"#), "unclear_row_order")]);
}

#[test]
fn a_broken_list_of_objects_is_refused_as_json() {
    let broken = [r#"[{"position": NaN}]"#, r#"[{"position": "4453",}]"#, "[ {'position': '4453'}]"];
    check_files("connect4", &broken.map(|file| (file, &["bad_json"][..])));
}

/// Short games in the first columns, with small scores, look much like the rows of a board.
#[test]
fn lines_of_moves_are_not_taken_for_a_board() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..300 {
        let (zero_based, scored, gap) =
            (random.random::<bool>(), random.random::<bool>(), ["", "", " ", ","][random.random_range(0..4)]);
        let mut line = |_| {
            let moves: Vec<u8> = (0..random.random_range(1..=6)).map(|_| random.random_range(0..3)).collect();
            let write = |first: u8, gap| Vec::from_iter(moves.iter().map(|it| (it + first).to_string())).join(gap);
            let score = if scored { format!(" {}", random.random_range(-1..=2)) } else { String::new() };
            (write(u8::from(!zero_based), gap) + &score + "\n", write(1, ""))
        };
        let (file, expected): (String, Vec<_>) = (0..12).map(&mut line).unzip();
        let reader = Reader::new(&Rules::default(), Notation::default().zero_based(zero_based).scored(scored));
        assert_eq!(entries(reader, file.as_bytes()), expected, "{file}");
    }
}

#[test]
fn the_disc_after_codingames_steal_is_the_second_players() {
    let rules: Rules = "connect4:4x2,swap=yes".parse().unwrap();
    for (board, moves) in [("..../.1..", "2 swap"), ("..../.0..", "2"), ("0000/0100", "2"), ("..../011.", "2 swap 13")]
    {
        let [read, played] = [board, moves].map(|text| rules.position(text).unwrap());
        assert_eq!(
            (read.layout(), read.status(), read.may_swap()),
            (played.layout(), played.status(), played.may_swap())
        );
    }
}

#[test]
fn kalah_may_be_listed_round_the_board() {
    check(
        "kalah:3x2",
        &[
            ("[1, 0, 2, 4, 0, 1, 1, 3]", "kalah:3x2 <3,4,3,1,0,2,0,1,1>"),
            (r#"{"board": [1, 0, 2, 9, 0, 1, 1, 3], "to_move": "north"}"#, "kalah:3x2 <3,3,9,0,1,1,1,0,2> north"),
            (r#"{"board": [1, 0, 2, 4, 0, 1, 1, 3], "current_player": 1}"#, "unclear_mover"),
            (r#"{"board": [1, 2, 1]}"#, "wrong_cell_count"),
            ("1 1 1 2 2 2 1 2", "pit_empty"),
        ],
    );
}

#[test]
fn a_quoted_note_may_run_over_lines_before_the_position() {
    check_files("connect4", &[("note,moves\n\"one\ntwo\",445\nthree,44", &["445", "44"])]);
}

#[test]
fn an_array_is_read_as_it_comes_and_what_is_too_long_is_refused_early() {
    /// The same text for ever.
    struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer.fill_with(|| self.0.next().unwrap());
            Ok(buffer.len())
        }
    }
    let first = |start: &'static str, repeated: &'static str, count: usize| {
        let entries =
            reader("connect4").memory(8 << 20).entries(start.as_bytes().chain(Endless(repeated.bytes().cycle())));
        entries.take(count).last().unwrap().map_or_else(|error| error.code().to_owned(), show)
    };
    assert_eq!([first("[", r#"{"moves":"445"},"#, 30_000), first("[\n", "44531,\n", 30_000)], ["445", "44531"]);
    assert_eq!([first("[", "1,", 1), first("[\n", "1,\n", 1), first("", "4", 1)], ["line_too_long"; 3]);
    assert_eq!(first(r#"{"games":["#, r#"{"moves":"445"},"#, 1), "document_too_large");
    let long = repeat(b'4').take(1 << 20).chain(&b"\n445"[..]);
    assert_eq!(entries(reader("connect4"), long), ["line_too_long", "445"]);
}
