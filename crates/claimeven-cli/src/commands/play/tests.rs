//! The full screen, driven by keys and drawn into memory.

use std::time::Duration;

use claimeven::{Options, Rules};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Color;

use super::app::{App, Page};
use super::menu::Menu;
use super::session::Setup;
use super::table::ComputerLimits;
use super::view;

struct Player(App);

impl Player {
    fn at_menu(game: &str, moves: &str, seats: [&str; 2], time: Duration) -> Self {
        let start = game.parse::<Rules>().unwrap().position(moves).unwrap();
        let setup = Setup { start, seats: seats.map(|seat| seat.parse().unwrap()) };
        let computer =
            ComputerLimits { options: Options::default().threads(1).memory(32 << 20).no_book(), time, seed: 1 };
        Self(App::new(Menu::new(&setup, false), computer, true))
    }

    /// With so much time that every search ends in a proof, or by being cancelled.
    fn new(game: &str, moves: &str, seats: [&str; 2]) -> Self {
        let mut player = Self::at_menu(game, moves, seats, Duration::from_secs(3600));
        player.press("\n");
        player
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        let code = |key| match key {
            '←' => KeyCode::Left,
            '→' => KeyCode::Right,
            '↑' => KeyCode::Up,
            '↓' => KeyCode::Down,
            '\n' => KeyCode::Enter,
            '\x1b' => KeyCode::Esc,
            other => KeyCode::Char(other),
        };
        keys.chars().for_each(|key| self.0.press(code(key)));
        self
    }

    fn wait_until(&mut self, is_done: impl Fn(&App) -> bool) -> &mut Self {
        while !is_done(&self.0) {
            self.0.tick().unwrap();
            std::thread::sleep(Duration::from_micros(200));
        }
        self
    }

    fn wait(&mut self) -> &mut Self {
        self.wait_until(|app| !app.is_busy())
    }

    fn moves(&self) -> String {
        self.0.table.as_ref().unwrap().session.position().to_string()
    }

    fn buffer(&self, width: u16, height: u16, has_colour: bool) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| view::draw(frame, &self.0, has_colour)).unwrap().buffer.clone()
    }

    fn screen(&self, width: u16, height: u16) -> String {
        let buffer = self.buffer(width, height, true);
        let row = |row: &[ratatui::buffer::Cell]| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n";
        buffer.content.chunks(width.max(1).into()).map(row).collect()
    }

    #[track_caller]
    fn sees(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.screen(80, 24);
        texts.iter().for_each(|text| assert!(screen.contains(text), "no {text:?} in\n{screen}"));
        self
    }
}

const HUMANS: [&str; 2] = ["human"; 2];

#[test]
fn the_same_keys_play_every_game() {
    let games = [
        ("connect4", "\n← 1→→→→→→→\n", "4311"),
        ("connect4:10x4", "0", "j"),
        ("popout", "12↓1p2", "1 2 p1 p2"),
        ("score4", "→↑\nd4\n", "b2 d4 d4"),
        // The extra turn finds its pit empty, and North's pits run from right to left.
        ("kalah", "3\n←\n", "3 2 3"),
        ("nim", "↓←←\n333\n1←←←←\n", "2:3 3:3 1:3"),
    ];
    for (game, keys, moves) in games {
        assert_eq!(Player::new(game, "-", HUMANS).press(keys).moves(), moves, "{game}");
    }
}

#[test]
fn a_win_shows_its_line_by_shape_and_offers_a_rematch() {
    let mut player = Player::new("connect4", "-", HUMANS);
    assert!(player.press("43").wait().screen(40, 14).contains("[○] ● "));
    player.press("43434").wait().sees(&["Red wins.", "n rematch", "╔▄██▄╗", "▄▀▀▄"]);
    assert_eq!(player.screen(40, 14).matches("*●*").count(), 4);
    assert_eq!(player.press("1").sees(&["The game is over"]).moves(), "4343434");
    assert_eq!(player.press("n").moves(), "-");
    assert_eq!(player.press("rrr").moves(), "434");
}

#[test]
fn a_refused_move_says_why() {
    Player::new("connect4", "444444", HUMANS).press("4").sees(&["Column 4 is full."]).press("8").sees(&["1 to 7"]);
    Player::new("popout", "1", HUMANS).press("↓1").sees(&["Cannot pop column 1"]);
}

#[test]
fn undo_goes_back_to_your_own_turn_and_redo_returns() {
    let mut player = Player::new("kalah", "-", ["human", "level:2"]);
    let played = player.press("36").wait().sees(&["Your move", " ms"]).moves();
    assert!(played.len() > "3 6".len());
    assert_eq!(player.press("u").moves(), "3");
    assert_eq!(player.press("uu").sees(&["no move to undo"]).moves(), "-");
    assert_eq!(player.press("rr").moves(), played);
}

#[test]
fn moves_are_locked_while_the_computer_thinks_but_undo_and_a_new_game_cancel_it() {
    let is_thinking = |app: &App| app.table.as_ref().unwrap().thinking_time().is_some();
    let mut player = Player::new("connect4:9x9", "-", ["human", "perfect"]);
    for key in ["u", "n"] {
        player.press("5").wait_until(is_thinking).sees(&["Yellow is thinking"]);
        assert_eq!(player.press("1").sees(&["Wait for the computer"]).moves(), "5");
        assert_eq!(player.press(key).wait().sees(&["Your move"]).moves(), "-");
    }
}

#[test]
fn hints_values_and_reasons_show_the_win() {
    let mut player = Player::new("connect4:5x4", "2233", HUMANS);
    player.press("h").wait().sees(&["Hint: 4 wins in 2 moves.", "drop into column 4"]);
    player.press("vw").wait().sees(&["W2", "4  wins in 2 moves", "Why Red wins: double threat"]);
    assert_eq!(player.press("g").wait().sees(&["R!", "L1"]).moves(), "22334");
}

#[test]
fn a_follow_up_shows_the_cells_that_each_side_will_get() {
    let mut player = Player::new("connect4", "5444456554542251", HUMANS);
    player.press("w").wait().sees(&["Why Yellow wins", "│  =   ", "│  y     y     y   ", "│  r     r     r   "]);
    assert!(!player.press("w").screen(80, 24).contains(" y "));
}

#[test]
fn a_review_names_the_deciding_move_and_returns_to_the_game() {
    let mut player = Player::new("connect4:5x4", "-", HUMANS);
    player.press("e").sees(&["no move to review"]).press("3322415").wait().sees(&["e review"]);
    player.press("e").sees(&["0 of 7 moves judged"]).wait().sees(&["Move 4 decided the game", "outcome-changing"]);
    assert_eq!(
        player.press("  ").sees(&["Turning point: move 4"]).press("\x1b").sees(&["Red wins."]).moves(),
        "3322415"
    );
}

#[test]
fn leaving_a_review_stops_it() {
    let mut player = Player::new("connect4:9x9", "5555", HUMANS);
    player.press("e").0.tick().unwrap();
    assert!(!player.press("\x1b").0.is_busy());
}

#[test]
fn kalah_says_what_a_move_earned() {
    let mut player = Player::new("kalah:3x2", "<3,2,2,1,0,1,1,5,0>", HUMANS);
    player.press("3").wait().sees(&["South's pit 3 earns another move."]);
    player.press("1").wait().sees(&["South's pit 1 captures 6 seeds."]);
}

#[test]
fn a_game_that_is_left_through_the_menu_can_still_be_resumed() {
    let mut player = Player::new("connect4", "-", HUMANS);
    player.press("44m\n5");
    let farewell = super::prompts::farewell(&player.0.table.as_ref().unwrap().session, true);
    assert!(
        farewell.contains("Earlier game 1\nResume: claimeven play 44 ") && farewell.contains("play 5 "),
        "{farewell}"
    );
}

#[test]
fn two_computers_can_be_paused_and_stepped() {
    let mut player = Player::new("connect4", "-", ["random", "level:1"]);
    assert_eq!(player.press("p").wait().sees(&["Paused"]).moves(), "-");
    assert_eq!(player.press("s").wait().press("s").wait().moves().len(), 2);
    assert_eq!(player.press("u").wait().moves().len(), 1);
    player.press("p").wait().sees(&["n rematch"]);
}

#[test]
fn swapping_sides_lets_the_computer_start() {
    let mut player = Player::new("nim:1-2", "-", ["human", "perfect"]);
    assert_eq!(player.press("x").wait().sees(&["First (perfect)", "Second (you)"]).moves(), "2:2");
    player.press("\n").wait().sees(&["First wins."]);
}

#[test]
fn the_learner_learns_from_a_loss() {
    let mut player = Player::new("nim:9,max=3", "-", ["learner", "human"]);
    player.wait().press("g").wait().sees(&["First resigns. You win!", "new lesson"]);
}

#[test]
fn the_menu_explains_and_starts_any_game() {
    let mut player = Player::at_menu("connect4", "-", ["human", "level:4"], Duration::from_secs(1));
    player.sees(&["Connect Four", "drop a disc", "Computer, level 4"]).press("←←").sees(&["Kalah", "Sow the seeds"]);
    player.press("↓e,x\n").sees(&["Error: "]).press("\x1b→").sees(&["empty capture"]);
    player.press("↓↓equick\n").sees(&["unknown player 'quick'"]).press("\x1b←↓→").sees(&["level 3", "‹ Player 2 ›"]);
    player.press("\n").wait().sees(&["empty capture", "South (level 3)", "North (you)", "Your move"]);
    let moves = player.moves();
    assert_eq!(player.press("m").sees(&["back to the game"]).press("\x1b").moves(), moves);
    assert!(player.press("q").0.page == Page::Closed);
}

#[test]
fn every_page_of_every_game_is_drawn_at_any_size_and_without_colour() {
    let games = [
        "connect4",
        "connect4:16x7",
        "connect4:1x60",
        "popout:9x7",
        "score4",
        "kalah:12x12",
        "kalah:1x1",
        "nim:255-0-1-200",
    ];
    for game in games {
        let mut player = Player::at_menu(game, "-", HUMANS, Duration::from_millis(5));
        for keys in ["↑", "\nvw\n", "e", "\x1b?"] {
            player.press(keys).wait();
            for (width, height) in [(0, 0), (1, 1), (2, 30), (90, 2), (12, 5), (30, 12), (50, 18), (80, 24), (130, 45)]
            {
                assert!(player.buffer(width, height, false).content.iter().all(|cell| cell.fg == Color::Reset));
            }
        }
    }
    let player = Player::new("connect4", "44", HUMANS);
    assert!(player.screen(20, 8).contains("The window is too"));
    assert!(player.buffer(80, 24, true).content.iter().any(|cell| cell.fg == Color::Yellow));
}
