//! Boards that people bring, and the swap rule against a naive search.

use std::collections::HashMap;

use claimeven::proof::Proof;
use claimeven::search::{Algorithm, Search};
use claimeven::{
    Book, BuildPlan, Engine, Form, Layout, Limits, Notation, Options, Player, Position, Precision, Reader, Rules,
    Status, coach,
};

fn rules(game: &str) -> Rules {
    game.parse().unwrap()
}

fn position(game: &str, text: &str) -> Position {
    rules(game).position(text).unwrap_or_else(|error| panic!("{game} {text}: {error}"))
}

fn engine(game: &str) -> Engine {
    Engine::new(&rules(game), Options::default().no_book().threads(1)).unwrap()
}

fn score(engine: &Engine, position: &Position) -> i32 {
    engine.solve(position, Precision::Exact, &Limits::none()).unwrap().value.bounds().exact().unwrap()
}

/// Minimax for the first player, by what the board shows.
fn naive(position: &Position, known: &mut HashMap<String, i32>) -> i32 {
    let key = format!("{:?} {:?} {}", position.layout(), position.status(), position.may_swap());
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let values = position.legal_moves().into_iter().map(|next| naive(&position.play(next).unwrap(), known));
    let value = match (position.status(), position.layout()) {
        (Status::Ongoing(Player::First), _) => values.max().unwrap(),
        (Status::Ongoing(Player::Second), _) => values.min().unwrap(),
        (_, Layout::Pits { stores, .. }) => stores[0] as i32 - stores[1] as i32,
        (Status::Over(Some(winner)), Layout::Grid { columns, .. }) => {
            let empty = columns.concat().iter().filter(|cell| cell.is_none()).count() as i32;
            (empty + 2) / 2 * if winner == Player::First { 1 } else { -1 }
        }
        _ => 0,
    };
    known.insert(key, value);
    value
}

/// Every position up to the one after the second player's choice.
fn openings(position: Position) -> Vec<Position> {
    let moves = if position.may_swap() { position.legal_moves() } else { Vec::new() };
    let later: Vec<_> = moves.into_iter().flat_map(|next| openings(position.play(next).unwrap())).collect();
    [position].into_iter().chain(later).collect()
}

const SWAP_GAMES: [&str; 8] = [
    "connect4:4x3,connect=3,swap=yes",
    "connect4:3x3,connect=3,swap=yes",
    "connect4:9x1,connect=3,swap=yes",
    "connect4:2x2,connect=2,swap=yes",
    "kalah:3x2,swap=yes",
    "kalah:2x3,capture=empty,sweep=no,swap=yes",
    "kalah:3x2,sowing=avalanche,swap=yes",
    "kalah:1x1,swap=yes",
];

#[test]
fn every_way_of_solving_agrees_with_the_naive_search_around_a_swap() {
    for game in SWAP_GAMES {
        let (engine, known, limits) = (engine(game), &mut HashMap::new(), Limits::none());
        for position in openings(engine.rules().start()) {
            let Status::Ongoing(mover) = position.status() else { continue };
            let mut value = |position: &Position| naive(position, known) * if mover == Player::First { 1 } else { -1 };
            let (truth, analysis) = (value(&position), engine.analyze(&position, Precision::Exact, &limits).unwrap());
            assert_eq!(score(&engine, &position), truth, "{position:?}");
            assert_eq!(engine.solve(&position, Precision::Weak, &limits).unwrap().value.score(), Some(truth.signum()));
            for entry in &analysis.moves {
                let after = position.play(entry.played).unwrap();
                assert_eq!(entry.value.score(), Some(value(&after)), "{after:?}");
                let rest = engine.analyze(&after, Precision::Exact, &limits).unwrap().line.len();
                assert!(entry.value.plies().is_none_or(|plies| plies as usize == rest + 1), "{after:?}");
            }
            let end = analysis.line.iter().fold(position.clone(), |at, &next| at.play(next).unwrap());
            assert_eq!((end.legal_moves().len(), value(&end)), (0, truth), "{end:?}");

            let mut proof = Proof::new(&engine, &position, Precision::Exact).unwrap().job_nodes(2);
            assert_eq!(engine.solve_resumably(&mut proof, &limits).unwrap().value.score(), Some(truth), "{position:?}");
            for algorithm in [Algorithm::AlphaBeta, Algorithm::Pvs, Algorithm::Mtdf, Algorithm::NegaCStar] {
                let report = Search::new(algorithm).run(&position, &limits).unwrap();
                assert_eq!(report.value, Some(truth.into()), "{algorithm} {position:?}");
            }
        }
    }
}

#[test]
fn a_position_around_a_swap_reads_back_in_every_form_that_can_hold_it() {
    for game in SWAP_GAMES.into_iter().chain(["connect4,swap=yes", "connect4:12x4,swap=yes", "kalah,swap=yes"]) {
        for opening in openings(rules(game).start()) {
            let next = opening.legal_moves().last().map(|&next| opening.play(next).unwrap());
            for at in next.into_iter().chain([opening]) {
                assert_eq!(position(game, &at.to_string()), at);
                for text in Form::ALL.iter().filter(|&&form| form != Form::Svg).filter_map(|&form| at.write(form).ok())
                {
                    let read = position(game, &text);
                    assert_eq!((read.key(), read.may_swap()), (at.key(), at.may_swap()), "{text}");
                }
            }
        }
    }
}

#[test]
fn a_swap_hands_over_the_disc_or_the_row_with_its_store() {
    let swapped = position("connect4:9x7,swap=yes", "5 swap");
    assert_eq!(swapped.write(Form::Fen).unwrap(), "9/9/9/9/9/9/4y4 r 1");
    for text in ["5 STEAL", "5,-2", "eswap", "1. e1 swap"] {
        assert_eq!(position("connect4:9x7,swap=yes", text), swapped, "{text}");
    }
    let mut reader = Reader::new(swapped.rules(), Notation::default().zero_based(true));
    assert_eq!(reader.entry("4 -2").position.unwrap(), swapped);

    let swapped = position("kalah:3x2,swap=yes", "2 3 swap");
    assert_eq!(swapped.layout(), Layout::Pits { pits: [vec![3, 3, 2], vec![2, 0, 0]], stores: [0, 2] });
    assert_eq!(swapped.status(), Status::Ongoing(Player::First));
    assert_eq!(position("kalah,swap=yes", "3-6 swap 10"), position("kalah,swap=yes", "3 6 swap 3"));
}

#[test]
fn every_answer_to_the_first_move_tells_how_long_the_game_lasts() {
    for (game, moves) in
        [("connect4,swap=yes", "4"), ("connect4,swap=yes", "1"), ("connect4:5x3,connect=3,swap=yes", "3")]
    {
        let before = position(game, moves);
        let engine = Engine::new(before.rules(), Options::default()).unwrap();
        let analyze = |position| engine.analyze(&position, Precision::Exact, &Limits::none()).unwrap();
        for entry in analyze(before.clone()).moves {
            let length = 1 + analyze(before.play(entry.played).unwrap()).line.len() as u32;
            assert_eq!(entry.value.plies(), (entry.value.score() != Some(0)).then_some(length), "{}", entry.played);
        }
    }
}

#[test]
fn a_review_blames_a_missed_swap() {
    let game = position("connect4,swap=yes", "44");
    let engine = Engine::new(game.rules(), Options::default()).unwrap();
    let review = coach::review(&engine, &game, &Limits::none(), |_| {}).unwrap();
    let best: Vec<_> = review.turning_points().map(|judgement| judgement.best.to_string()).collect();
    assert!(best == ["3", "swap"] || best == ["5", "swap"], "{best:?}");
    assert!(coach::reasons(&position("connect4:4x4,swap=yes", "2")).follow_up.is_none());
}

#[test]
fn a_book_serves_both_rules_but_never_answers_for_a_position_with_a_swap_to_come() {
    let (plain, pie) = (rules("connect4:4x3,connect=3"), rules(SWAP_GAMES[0]));
    let book = Book::build(&pie, Options::default(), &BuildPlan::new(3).keep_above(0), |_| {}).unwrap();
    assert_eq!((book.rules(), book.score(&pie.start())), (&plain, None));
    assert_eq!(book.score(&position(SWAP_GAMES[0], "2 swap")), book.score(&plain.position("2").unwrap()));
    for rules in [&plain, &pie] {
        let engine = Engine::new(rules, Options::default().book(book.clone())).unwrap();
        assert_eq!(score(&engine, &rules.start()), naive(&rules.start(), &mut HashMap::new()));
    }
    let imported = Book::from_text(&pie, &b"- -1\n2 swap -2\n"[..], Notation::default()).unwrap();
    assert_eq!(imported.positions_by_ply(), [0, 1]);
}

#[test]
fn a_journal_is_for_one_set_of_rules() {
    let folder = tempfile::tempdir().unwrap();
    let open = |game| Proof::open(&engine(game), &rules(game).start(), Precision::Exact, folder.path().join("journal"));
    drop(open("kalah:3x2").unwrap());
    for game in ["kalah:3x2,swap=yes", "kalah:3x2,sweep=no", "kalah:3x2,sowing=avalanche"] {
        assert!(open(game).unwrap_err().to_string().contains(game));
    }
}

#[test]
fn boards_are_read_as_people_type_them() {
    let cases = [
        ("kalah", "3 5 2 4 6 4 / 3 5 2 4 6 4", "<6,0,0,3,5,2,4,6,4,3,5,2,4,6,4>"),
        ("kalah", "1 0 2 0 3 1 (25) / 0 2 1 0 4 1 (8)", "<6,25,8,1,0,2,0,3,1,0,2,1,0,4,1>"),
        ("kalah", "[1, 0, 2, 0, 3, 1] / [0, 2, 1, 0, 4, 1] [8]", "<6,0,8,1,0,2,0,3,1,0,2,1,0,4,1>"),
        ("kalah", "１ ０ ２ ０ ３ １（２５）／０ ２ １ ０ ４ １", "<6,25,0,1,0,2,0,3,1,0,2,1,0,4,1>"),
        ("kalah:3x3", "1,2,3(4)/5,6,7(8) north 1 2", "<3,4,8,1,2,3,5,6,7> north 1 2"),
        ("kalah:3x3", "1 2 3 / 5 6 7: 1 2", "<3,0,0,1,2,3,5,6,7> 1 2"),
        ("kalah:1x3", "300 (4000) / 200", "<1,4000,0,300,200>"),
        ("kalah", "3 6 / 2 4", "3 6 2 4"),
        ("kalah:3x3,swap=yes", "1 2 3 / 5 6 7: 1 swap", "<3,0,0,1,2,3,5,6,7> 1 swap"),
        ("nim", "1 3 5 7", "<1,3,5,7>"),
        ("nim", "[1, 3, 5, 7] 4:2", "<1,3,5,7> 4:2"),
        ("nim", "9-2", "<9,2>"),
        ("nim", "12", "<12>"),
    ];
    for (game, typed, written) in cases {
        assert_eq!(position(game, typed).to_string(), written);
    }
    for game in ["nim:1,3,5", "nim: 1 3 5", "nim:1, 3, 5, last=loses"] {
        assert_eq!(rules(game), rules("nim:1-3-5"));
    }
    let mut reader = Reader::new(&rules("kalah:2x2"), Notation::default().scored(true));
    let entry = reader.entry("1 0 (5) / 0 1 (3) 2");
    assert_eq!((entry.position.unwrap().to_string(), entry.recorded), ("<2,5,3,1,0,0,1>".to_owned(), Some(2)));
}

#[test]
fn what_cannot_be_is_refused_by_its_cause() {
    let cases = [
        ("kalah", "4 4 4 4 4 (9) / 4 4 4 4 4 (9)", "a row has 5 pits, but kalah:6x4 has 6"),
        ("kalah", "1 0 2 0 3 1 25 / 0 2 1 0 4 1 8", "put a store in brackets"),
        ("kalah", "3 5 2 4 6 4 / 3 5 2 4 6", "a row has 5 pits"),
        ("kalah", "3 5 2 4 6 -4 / 3 5 2 4 6 4", "'-4' is not a count"),
        ("kalah:1x1", "499 / 2", "the limit is 500 in the pits"),
        ("kalah:1x1", "1 (99999999999) / 2 (7)", "5000 with the stores"),
        ("kalah,sowing=avalanche,capture=empty", "-", "nothing is captured"),
        ("kalah", "1 swap", "add swap=yes"),
        ("kalah,swap=yes", "3 swap", "only as the answer to the first player's first turn"),
        ("kalah:1x1,swap=yes", "1 (1) / 2 (7) swap=yes", "only as the answer"),
        ("connect4", "4 -2 4", "add swap=yes"),
        ("connect4,swap=yes", "4 swap swap", "move 3: a swap is allowed only"),
        ("connect4:4x2,swap=yes", "..../xo..", "does not show whose turn it is"),
        ("popout,swap=yes", "-", "popout takes connect=N"),
        ("nim", "1 2 3:1", "heaps are 1 to 2"),
        ("nim", &"1 ".repeat(125), "the limit is 124"),
        ("nim", &"16 ".repeat(62), "with 62 heaps, the limit is 15"),
    ];
    for (game, text, message) in cases {
        let refusal = game.parse::<Rules>().and_then(|rules| rules.position(text)).unwrap_err().to_string();
        assert!(refusal.contains(message), "{game} {text}: {refusal}");
    }
}

#[test]
fn any_number_of_heaps_follows_bouton() {
    let engine = engine("nim,last=wins");
    for (count, largest) in [(1, 255), (17, 255), (31, 255), (35, 127), (49, 31), (82, 7), (124, 3)] {
        let heaps: Vec<u32> = (0..count).map(|heap| largest - heap * heap % largest).collect();
        let position = engine.rules().position(&format!("{heaps:?}")).unwrap();
        assert_eq!(position.layout(), Layout::Heaps { heaps: heaps.clone() });
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let winning = (1..).zip(&heaps).filter(|&(_, heap)| heap ^ sum < *heap);
        let winning: Vec<_> = winning.map(|(number, heap)| format!("{number}:{}", heap - (heap ^ sum))).collect();
        let analysis = engine.analyze_moves(&position, Precision::Exact, &Limits::none()).unwrap();
        let found = analysis.moves.iter().filter(|entry| entry.value.bounds().lower > 0);
        assert_eq!(found.map(|entry| entry.played.to_string()).collect::<Vec<_>>(), winning);
    }
}

#[test]
fn the_fullest_boards_are_played_out_and_estimated() {
    for (game, board) in [("kalah:1x1", "300 (4000) / 200"), ("kalah:3x1,sowing=avalanche", "1 497 1 / 0 1 0 (4500)")] {
        let (engine, start) = (engine(game), position(game, board));
        let analysis = engine.analyze(&start, Precision::Exact, &Limits::none().nodes(20_000)).unwrap();
        assert_eq!(analysis.solution.value.bounds().lower.signum(), if board.ends_with(')') { -1 } else { 1 });
        let mut counts = Vec::new();
        engine.count_positions(&start, 1, &Limits::none(), |count| counts.push(count)).unwrap();
        assert_eq!(counts, [1, start.legal_moves().len() as u64]);
    }
}

#[test]
fn an_avalanche_shows_every_seed_and_its_whole_turn() {
    let start = position("kalah:2x1,sowing=avalanche", "1 1 / 0 1");
    let pits =
        |own: [u32; 2], other: [u32; 2], store| Layout::Pits { pits: [own.into(), other.into()], stores: [store, 0] };
    let frames = [pits([0, 1], [0, 1], 0), pits([0, 2], [0, 1], 0), pits([0, 0], [0, 1], 0)];
    let frames = frames.into_iter().chain([pits([0, 0], [0, 1], 1), pits([0, 0], [1, 1], 1)]).collect::<Vec<_>>();
    assert_eq!(start.frames(start.parse_move("1").unwrap()).unwrap(), frames);

    let engine = engine("kalah:4x3,sowing=avalanche");
    let analysis = engine.analyze(&engine.rules().start(), Precision::Exact, &Limits::none()).unwrap();
    let turn = analysis.turn();
    let after = |moves: usize| turn[..moves].iter().fold(engine.rules().start(), |at, &next| at.play(next).unwrap());
    let is_first = |moves| after(moves).status() == Status::Ongoing(Player::First);
    assert!(turn.len() > 2 && (0..turn.len()).all(is_first) && !is_first(turn.len()), "{turn:?}");
}
