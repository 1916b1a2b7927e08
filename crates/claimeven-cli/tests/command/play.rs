//! `play` through pipes, where it falls back to plain prompts. The full screen has its tests beside its code.

/// The exit status, and what was written to standard output and then to standard error.
fn play(arguments: &str, typed: &str) -> (i32, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_claimeven"));
    command.args(["play", "--threads", "1", "--seed", "1", "--no-book"]).args(arguments.split_whitespace());
    let output = command.write_stdin(typed).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn says_in_order((status, text): (i32, String), expected: i32, parts: &[&str]) {
    let mut rest = text.as_str();
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} where it is due in\n{text}")).1;
    }
    assert_eq!((status, text.contains('\x1b')), (expected, false));
}

#[test]
fn two_people_play_a_game_to_its_end() {
    let done = play("--first human --second human", "\u{feff}4\r\n3\n\nD # a letter\n3\n4\n3\n4");
    says_in_order(done, 0, &["Red> 4", "Yellow plays 3.", "Red wins.", "Review: claimeven review 4343434"]);
}

#[test]
fn two_computers_play_every_game_without_input() {
    for game in ["connect4", "popout:5x4", "score4", "kalah", "nim"] {
        let done = play(&format!("--game {game} --first level:2 --second random"), "");
        says_in_order(done, 0, &[" ms.", "Review: claimeven review"]);
    }
}

#[test]
fn the_commands_advise_undo_and_redo() {
    let done = play("--game connect4:5x4 2233 --time 1h", "hint\nvalues\nwhy\nbest\nundo\nredo\nbest\nquit\n1\n");
    let expected = [
        "Red: human, Yellow: level:4",
        "Hint: 4 wins in 2 moves.",
        "  4 wins in 2 moves",
        "Why Red wins: double threat",
        "Red plays 4.\nYellow plays",
        "Red> undo",
        " . X X . .",
        "Red> redo",
        "You win!",
    ];
    says_in_order(done, 0, &expected);
}

#[test]
fn the_only_legal_move_is_called_that() {
    let done = play("--game connect4:2x4 --first human --second human 1111", "why\nquit\n");
    says_in_order(done, 0, &["No other move is legal: 2 2 2 2."]);
}

#[test]
fn a_game_is_reviewed_at_the_prompt() {
    let done = play("--game connect4:5x4 332241 --first human --second human --time 1h", "5\nreview\nundo\n");
    says_in_order(done, 0, &["Red wins.", "Turning point: move 4", "Move 4 decided the game", "Red> "]);
}

#[test]
fn extra_turns_captures_and_draws_are_explained() {
    let humans = "--first human --second human";
    let done = play(&format!("--game kalah:3x2 <3,2,2,1,0,1,1,5,0> {humans}"), "3\n1\n");
    says_in_order(done, 0, &["South's pit 3 earns another move.", "South's pit 1 captures 6 seeds."]);
    let done = play(&format!("--game popout {humans}"), &"1\n2\np1\np2\n".repeat(2));
    says_in_order(done, 0, &["It is a draw. The same position stood for the third time."]);
    // The last seed falls into the store, but no move is left to earn.
    let (_, text) = play(&format!("--game kalah:1x1 {humans}"), "why\n1\n");
    assert!(text.contains("Both stores hold as many seeds.") && !text.contains("another move"), "{text}");
}

#[test]
fn a_follow_up_names_the_cells_that_are_not_answered_on_top() {
    let done = play("47257222433472156277 --first human --second human", "why\n");
    says_in_order(done, 0, &["Why Yellow wins: even threat", "a cell marked =", " = O X X O = X"]);
}

#[test]
fn every_game_of_a_sitting_is_listed_once_at_its_end() {
    let (_, text) = play("--first human --second human", "4\n4\nnew\nredo\nredo\n3\nnew\n5\nswap\n");
    let reviews: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("Review: claimeven review ")).collect();
    assert_eq!(reviews, ["443", "5"]);
}

#[test]
fn a_bad_move_is_refused_and_the_game_goes_on() {
    let done = play("--game nim --second human --first human", "undo\n1:9\n1:2\n");
    let resume = "Resume: claimeven play --game nim:3-4-5 1:2 --first human --second human";
    says_in_order(done, 1, &["First plays 1:2.", resume, "no move to undo", "heap 1 has only 3 matches"]);
}

#[test]
fn the_human_takes_the_side_to_move_unless_told_otherwise() {
    says_in_order(play("4", ""), 0, &["Red: level:4, Yellow: human", "Yellow> "]);
    says_in_order(play("--first level:1", "swap\n"), 0, &["Red plays", "Yellow> swap", "Red> "]);
}

#[test]
fn wrong_usage_is_refused_before_the_game() {
    says_in_order(play("--second level:11", ""), 2, &["there is no level 11"]);
    says_in_order(play("--format json", ""), 2, &["does not use --format"]);
    says_in_order(play("4444444", ""), 1, &["column 4 is full"]);
}

#[test]
fn a_hint_shows_the_whole_turn_while_other_moves_are_far_from_solved() {
    let played = play("--game kalah,sowing=avalanche <6,0,0,3,5,2,4,6,4,3,5,2,4,6,4> --time 1h", "hint\n");
    says_in_order(
        played,
        0,
        &["Hint: 5 wins by 42 seeds. The whole turn: 5 5 6 2 4 5 5 4 6 4 2 1 5 5 6 5 4 2 5 6 6 5."],
    );
}
