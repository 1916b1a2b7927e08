//! Rules, positions and files as people write them.

use std::io::Read;

use claimeven::{Notation, Reader, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(game: &str, text: &str) -> String {
    game.parse::<Rules>()
        .unwrap()
        .position(text)
        .map_or_else(|error| error.to_string(), |position| position.to_string())
}

/// Hands over one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn summary(source: impl Read, notation: Notation) -> Vec<String> {
    let describe = |entry: claimeven::Entry| match (entry.position, entry.recorded) {
        (Ok(position), Some(score)) => format!("{}: {position} = {score}", entry.line),
        (Ok(position), None) => format!("{}: {position}", entry.line),
        (Err(error), _) => format!("{}: {error}", entry.line),
    };
    Reader::new(&Rules::default(), notation)
        .entries(source)
        .map(|entry| entry.map_or_else(|error| error.to_string(), describe))
        .collect()
}

fn lines(text: &str) -> Vec<String> {
    summary(text.as_bytes(), Notation::default())
}

#[test]
fn moves_are_read_however_they_are_typed() {
    let spellings = [
        "4453",
        "4 4 5 3",
        "4,4,5,3",
        "4, 4, 5, 3,",
        "4;4;5;3",
        "4\t4\t5\t3",
        "4-4-5-3",
        "4 - 4 - 5 - 3",
        "4|4|5|3",
        "4/4/5/3",
        "4.4.5.3",
        "4 -> 4 -> 5 -> 3",
        "[4, 4, 5, 3]",
        "\"4453\"",
        "'4453",
        "“4453”",
        "ddec",
        "DDEC",
        "d d e c",
        "dd ec",
        "４４５３",
        "٤٤٥٣",
        "४४५३",
        "\u{feff} 4453\u{a0}",
        "4，4，5，3",
        "\u{200e}4453\u{200b}",
    ];
    for text in spellings {
        assert_eq!(read("connect4", text), "4453", "{text}");
        assert_eq!(lines(text), ["1: 4453"], "{text}");
    }
    assert_eq!(read("connect4", "-"), "-");
    assert_eq!(
        [read("connect4:12x4", "10 1 12"), read("connect4:12x4", "10"), read("connect4:12x4", "12")],
        ["jal", "j", "ab"]
    );
    assert_eq!(Rules::default().position_in("3340", Notation::default().zero_based(true)).unwrap().to_string(), "4451");
}

#[test]
fn a_bad_position_names_the_move_and_the_cause() {
    let cases = [
        ("4444444", "move 7: column 4 is full"),
        ("48", "move 2: there is no column 8: columns are 1 to 7, or a to g"),
        ("4 12", "move 2: there is no column 12"),
        ("dh", "move 2: there is no column h"),
        ("40", "move 2: there is no column 0: columns are 1 to 7, or a to g; use --zero-based"),
        ("43434341", "move 8: the game is over: the first player won on move 7"),
        ("44?3", "move 3: '?' is not a column"),
        ("dd 1 a", "move 3: '1' mixes letters and numbers"),
        ("4.45E+17", "spreadsheet"),
        ("1. 4 4", "may mark pairs or move numbers"),
        ("4 99999999999999999999", "move 2: there is no column"),
        ("3,-2,3", "move 2: '-2' needs the swap rule"),
        ("-3", "move 1: '-3' is not a column"),
        ("....1....", "move 1: '.' is not a column"),
        ("---", "holds neither moves nor a board"),
        ("225257625346224000000000", "spreadsheet"),
    ];
    for (text, message) in cases {
        assert!(read("connect4", text).contains(message), "{text}: {}", read("connect4", text));
    }
    assert!(read("connect4:2x1", "121").contains("move 3: the game is over: it ended in a draw"));
}

#[test]
fn a_negative_move_is_refused_in_every_game() {
    for (game, text) in [("popout", "3 -2"), ("kalah", "3,-2"), ("nim", "1:1 -2:1"), ("score4", "a1 -2")] {
        assert!(read(game, text).starts_with("move 2: "), "{game}: {}", read(game, text));
    }
}

#[test]
fn kalah_pits_may_be_numbered_round_the_board() {
    assert_eq!(read("kalah", "3-6, 8, 1"), "3 6 1 1");
    assert_eq!(read("kalah:4x3", "1,6"), "1 1");
    let zero_based = Notation::default().zero_based(true);
    assert_eq!("kalah".parse::<Rules>().unwrap().position_in("2 5 8", zero_based).unwrap().to_string(), "3 6 2");
    assert!(read("kalah", "3 9").contains("move 2: pit 9 is not the mover's"));
    assert!(read("kalah", "1 7 8").contains("the second player's pits are 8 to 13"));
    assert!(read("kalah", "1 8 1").contains("move 3: pit 1 is empty"));
}

#[test]
fn rules_are_read_within_their_limits() {
    let parse = |text: &str| text.parse::<Rules>().map_or_else(|error| error.to_string(), |rules| rules.to_string());
    let cases = [
        ("Connect4:10X10", "connect4:10x10"),
        ("connect4:13×4, connect=4", "connect4:13x4"),
        ("connect4,connect=5", "connect4:7x6,connect=5"),
        ("connect4:17x4", "the limit is 16"),
        ("connect4:11x11", "columns x (rows + 1) <= 128, which allows 11x10"),
        ("connect4:7x99999999999", "128"),
        ("connect4:0x6", "at least 1 column"),
        ("connect4:7", "not a size"),
        ("connect4,connect=9", "from 2 to 8"),
        ("connect4,length=5", "takes connect=N"),
        ("chess", "choose connect4"),
    ];
    for (text, expected) in cases {
        assert!(parse(text).contains(expected), "{text}: {}", parse(text));
    }
}

#[test]
fn a_score_is_recognised_only_where_it_cannot_be_a_move() {
    assert_eq!(lines("7 2\n13712 3\n\"4453\",-2\nddec;0"), ["1: 72", "2: 13712 = 3", "3: 4453 = -2", "4: 4453 = 0"]);
    for text in ["13712 3\n7 2", "4 -1", "4 4 5 -3", "- 1"] {
        assert!(lines(text).last().unwrap().contains("--scored"), "{text}");
    }
    assert!(lines("44 53")[0].contains("53 cannot be a score"));
    let scored = summary("7 2\n- 1\n 1\n4 4 5 3 -2\n4453\n".as_bytes(), Notation::default().scored(true));
    assert_eq!(scored[..4], ["1: 7 = 2", "2: - = 1", "3: - = 1", "4: 4453 = -2"]);
    assert!(scored[4].contains("does not end in a score"));
}

#[test]
fn what_a_spreadsheet_does_to_a_cell_is_undone_or_named() {
    assert_eq!(lines("4151.0,18.0\n4453.0"), ["1: 4151 = 18", "2: 4453"]);
    assert_eq!(lines("4.453E+03\n#WERT!\n#NV\n#TODO")[..2], ["1: 4453", "2: '#WERT!' is a spreadsheet's error value"]);
    assert_eq!(lines("#NV\n#TODO\n#### title ####").len(), 1);
    assert_eq!(
        lines("#N/A\n4151,#REF!"),
        ["1: '#N/A' is a spreadsheet's error value", "2: '#REF!' is a spreadsheet's error value"]
    );
}

#[test]
fn every_encoding_and_line_ending_reads_alike() {
    let text = "# café\n\n 4453 # note\n,,\n13712 3\n48";
    let expected = lines(text);
    assert_eq!(expected[..2], ["3: 4453", "5: 13712 = 3"]);
    for ending in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', ending);
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
            (mark.to_owned() + &text).encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        // What is not UTF-8 can only be in a comment or a title.
        let windows_1252 = text.chars().map(|character| character as u8).collect();
        let utf8 = |mark: &str| (mark.to_owned() + &text).into_bytes();
        let (little, big, mark) = (u16::to_le_bytes, u16::to_be_bytes, "\u{feff}");
        for file in [utf8(""), utf8(mark), utf16(mark, little), utf16(mark, big), windows_1252] {
            assert_eq!(summary(&file[..], Notation::default()), expected);
            assert_eq!(summary(Trickle(&file), Notation::default()), expected);
        }
    }
}

#[test]
fn a_line_may_be_64_kib_and_a_longer_one_spoils_only_itself() {
    let padded = |length: usize| format!("{}44\n", " ".repeat(length - 2));
    let found = lines(&[padded(65_536), padded(65_537), padded(300_000), padded(2)].concat());
    let refusal = "the line is too long: the limit is 64 KiB";
    assert_eq!(found, ["1: 44".to_owned(), format!("2: {refusal}"), format!("3: {refusal}"), "4: 44".to_owned()]);
}

#[test]
fn endless_binary_data_is_refused_once() {
    assert_eq!(
        summary(std::io::repeat(0), Notation::default()),
        ["this is binary data, or UTF-16 without a byte order mark: save it as UTF-8 text"]
    );
    assert_eq!(lines("44\n\0\u{1}\n45").len(), 3);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_accepted_writes_back_to_itself(text in "[0-9a-q ,.#/+é-]{0,12}|\\PC{0,8}", columns in 1..=16_u32, zero_based: bool, scored: bool) {
        let rules = Rules::connect4(columns, 4, 4).unwrap();
        let entry = Reader::new(&rules, Notation::default().zero_based(zero_based).scored(scored)).entry(&text);
        match entry.position {
            Ok(position) => prop_assert_eq!(rules.position(&position.to_string()), Ok(position)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }

    #[test]
    fn any_bytes_give_no_more_entries_than_lines(bytes in prop::collection::vec(prop_oneof![any::<u8>(), b'0'..=b'9', Just(b'\n')], 0..200)) {
        let line_ends = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
        prop_assert!(summary(&bytes[..], Notation::default()).len() <= line_ends + 1);
    }
}
