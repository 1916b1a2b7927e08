//! What every game must do, through the public interface alone.

use std::collections::{HashMap, HashSet};

use claimeven::{
    Engine, GameInfo, Layout, Limits, Move, Options, Outcome, Player, Position, Precision, Rules, Status, Value,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each game, and how many plies before the end of a random game the naive search can start.
const GAMES: [(&str, usize); 16] = [
    ("connect4:4x4", 9),
    ("connect4:5x3,connect=3", 7),
    ("connect4:11x1,connect=3", 7),
    ("popout:3x3,connect=3", 99),
    ("popout:4x2,connect=3", 99),
    ("popout:2x4", 99),
    ("score4", 0),
    ("kalah:3x2", 99),
    ("kalah:4x2,capture=empty", 8),
    ("kalah:6x4", 4),
    ("kalah:1x6", 99),
    ("kalah:3x2,sowing=avalanche", 99),
    ("kalah:2x4,sweep=no", 99),
    ("nim:2-3-4", 99),
    ("nim:1-3-5,last=wins", 99),
    ("nim:7-4-9,max=3", 99),
];
const LARGEST: [&str; 7] = [
    "connect4:16x7",
    "connect4:10x10",
    "popout:8x15",
    "popout:9x13,connect=5",
    "score4",
    "kalah:12x12",
    "nim:255-255-255-255-255-255-255-255-255-255-255-255-255-255-255-255",
];

fn mover(position: &Position) -> Option<Player> {
    if let Status::Ongoing(mover) = position.status() { Some(mover) } else { None }
}

/// Every position of a random game of up to 150 plies. While it can, it plays on.
fn playout(rules: &Rules, random: &mut ChaCha8Rng) -> Vec<Position> {
    let mut game = vec![rules.start()];
    while let Some(position) = game.last().filter(|last| mover(last).is_some() && game.len() <= 150) {
        let moves = position.legal_moves();
        let mut tries = (0..8).map(|_| position.play(*moves.choose(random).unwrap()).unwrap());
        let first = tries.next().unwrap();
        let next =
            if mover(&first).is_some() { first } else { tries.find(|next| mover(next).is_some()).unwrap_or(first) };
        game.push(next);
    }
    game
}

fn all_rules() -> impl Iterator<Item = Rules> {
    let usual = GameInfo::ALL.iter().map(|info| info.presets[0]);
    GAMES.iter().map(|game| game.0).chain(LARGEST).chain(usual).map(|game| game.parse().unwrap())
}

/// The browser's forms are made from these lists.
#[test]
fn the_listed_parameters_spell_out_the_default_rules() {
    for info in GameInfo::ALL {
        let size = Vec::from_iter(info.size.iter().map(|part| part.default)).join("x");
        let mut text = if size.is_empty() { info.name.to_owned() } else { format!("{}:{size}", info.name) };
        for option in info.options.iter().filter(|option| !option.default.is_empty()) {
            text += &format!(",{}={}", option.name, option.default);
        }
        assert_eq!(text.parse::<Rules>().unwrap(), info.name.parse().unwrap());

        let refusal = format!("{},unknown=1", info.name).parse::<Rules>().unwrap_err().to_string();
        let offered = refusal.replace("unknown=1", "").matches('=').count();
        assert_eq!(offered, info.options.len(), "{refusal}");
        assert!(info.options.iter().all(|option| refusal.contains(&format!("{}=", option.name))), "{refusal}");
    }
}

#[test]
fn random_play_keeps_the_rules_and_reads_back() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for rules in all_rules() {
        assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules);
        let all: HashSet<_> = rules.moves().into_iter().collect();
        for _ in 0..4 {
            let game = playout(&rules, random);
            for (ply, position) in game.iter().enumerate().filter(|(ply, _)| ply % 3 == 0 || ply + 1 == game.len()) {
                let legal: HashSet<_> = position.legal_moves().into_iter().collect();
                assert!(legal.is_subset(&all) && legal.is_empty() == mover(position).is_none(), "{position:?}");
                for next in all.iter().take(40) {
                    assert_eq!(position.parse_move(&next.to_string()).ok(), legal.get(next).copied(), "{position:?}");
                }
                assert_eq!(&rules.position(&position.to_string()).unwrap(), position);
                assert_eq!(&game[game.len() - 1].truncated(ply), position);

                let Some(mover) = mover(position).filter(|_| ply + 1 < game.len()) else { continue };
                let arranged = rules.arrange(&position.layout(), Some(mover)).unwrap();
                assert_eq!(arranged.legal_moves(), position.legal_moves(), "{position:?}");
                assert_eq!(arranged.layout(), position.layout(), "{position:?}");
                let played_on = arranged.play(game[ply + 1].history()[ply]).unwrap();
                assert_eq!(rules.position(&played_on.to_string()).unwrap(), played_on);
            }
        }
    }
}

/// A position as the naive searches know it.
fn key(position: &Position) -> String {
    format!("{:?}{:?}", position.layout(), position.status())
}

/// For `player`: the final margin in Kalah, and otherwise 1000 for a win.
fn ending(position: &Position, player: Player) -> Option<i32> {
    match (position.status(), position.layout()) {
        (Status::Ongoing(_), _) => None,
        (_, Layout::Pits { stores, .. }) => Some(stores[player.index()] as i32 - stores[player.other().index()] as i32),
        (Status::Over(winner), _) => Some(winner.map_or(0, |winner| if winner == player { 1000 } else { -1000 })),
    }
}

/// Values every position within reach for the first player, by sweeping over them until nothing changes. A win loses
/// 1 for each ply, and endless play keeps its 0, so this is right with cycles too.
fn naive(start: &Position) -> HashMap<String, i32> {
    let (mut nodes, mut index) = (vec![start.clone()], HashMap::from([(key(start), 0)]));
    let mut children: Vec<Vec<usize>> = Vec::new();
    while let Some(position) = nodes.get(children.len()).cloned() {
        // Breadth first, no history repeats a position.
        let place = |next: Move| {
            let child = position.play(next).unwrap();
            *index.entry(key(&child)).or_insert_with(|| {
                nodes.push(child);
                nodes.len() - 1
            })
        };
        children.push(position.legal_moves().into_iter().map(place).collect());
    }
    let mut values: Vec<_> = nodes.iter().map(|node| ending(node, Player::First).unwrap_or(0)).collect();
    loop {
        let sweep = |(at, node): (usize, &Position)| {
            let moves = children[at].iter().map(|&child| aged(values[child]));
            (if mover(node) == Some(Player::First) { moves.max() } else { moves.min() }).unwrap_or(values[at])
        };
        let next: Vec<_> = nodes.iter().enumerate().map(sweep).collect();
        if next == values {
            return index.into_iter().map(|(key, at)| (key, values[at])).collect();
        }
        values = next;
    }
}

fn aged(value: i32) -> i32 {
    if value.abs() > 500 { value - value.signum() } else { value }
}

fn assert_value(found: Value, truth: i32, position: &Position) {
    let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win][(truth.signum() + 1) as usize];
    let plies = (truth.abs() > 500).then(|| 1000 - truth.unsigned_abs());
    assert_eq!((found.is_proven(), found.outcome(), found.estimate()), (true, Some(outcome), None), "{position:?}");
    match position.rules().name() {
        "kalah" => assert_eq!(found.score(), Some(truth), "{position:?}"),
        "nim" => assert_eq!((found.score(), found.plies()), (None, None)),
        "score4" => assert_eq!(found.plies(), plies.filter(|&plies| plies <= 7), "{position:?}"),
        _ => assert_eq!(found.plies(), plies, "{position:?}"),
    }
}

/// The same board from the other side, if the game has such a symmetry.
fn mirrored(position: &Position) -> Option<Position> {
    let mut layout = position.layout();
    match &mut layout {
        Layout::Grid { columns, .. } => columns.reverse(),
        Layout::Cube { pegs, .. } => *pegs = (0..16).map(|peg| pegs[peg % 4 * 4 + 3 - peg / 4].clone()).collect(),
        Layout::Heaps { heaps } => heaps.reverse(),
        _ => return None,
    }
    Some(position.rules().arrange(&layout, mover(position)).unwrap())
}

#[test]
fn every_solver_agrees_with_the_naive_search() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for (game, reach) in GAMES {
        let rules: Rules = game.parse().unwrap();
        let engine = Engine::new(&rules, Options::default().no_book().threads(random.random_range(1..=2))).unwrap();
        let (mut truth, mut checked) = (HashMap::new(), 0);
        while checked < 30 {
            let played = playout(&rules, random);
            let left = |position: &Position| match position.layout() {
                Layout::Pits { pits, .. } if reach < 99 => pits.concat().iter().sum::<u32>() <= 6,
                Layout::Cube { .. } => position.history().len() >= 56,
                _ => position.history().len() + reach >= played.len(),
            };
            for position in played.iter().filter(|position| left(position)).take(12) {
                let Some(mover) = mover(position) else { continue };
                // Without its history, so that no repetition ends a line.
                let position = &if rules.name() == "popout" {
                    rules.arrange(&position.layout(), Some(mover)).unwrap()
                } else {
                    position.clone()
                };
                if !truth.contains_key(&key(position)) {
                    truth.extend(naive(position));
                }
                let value = |position: &Position| truth[&key(position)] * if mover == Player::First { 1 } else { -1 };
                let solve = |position, precision| engine.solve(position, precision, &Limits::none()).unwrap().value;
                assert_value(solve(position, Precision::Exact), value(position), position);
                assert_eq!(solve(position, Precision::Weak).bounds().lower, value(position).signum(), "{position:?}");
                let image = mirrored(position);
                image.iter().for_each(|image| assert_value(solve(image, Precision::Exact), value(position), image));

                let analysis = engine.analyze(position, Precision::Exact, &Limits::none()).unwrap();
                assert_eq!(analysis.moves.iter().map(|entry| entry.played).collect::<Vec<_>>(), position.legal_moves());
                for entry in &analysis.moves {
                    assert_value(entry.value, aged(value(&position.play(entry.played).unwrap())), position);
                }
                let end = analysis.line.iter().fold(position.clone(), |at, &next| at.play(next).unwrap());
                let last = ending(&end, mover).unwrap_or(0);
                assert_eq!(last.signum(), value(position).signum(), "{position:?} {:?}", analysis.line);
                assert!(last.abs() == 1000 || last == value(position));
                assert!(analysis.solution.value.plies().is_none_or(|plies| plies as usize == analysis.line.len()));
                checked += 1;
            }
        }
    }
}

#[test]
fn what_cannot_be_proven_is_estimated() {
    for game in ["connect4:10x10", "connect4:8x8", "popout:9x8", "score4", "kalah:8x8", "kalah:12x12"] {
        let rules: Rules = game.parse().unwrap();
        let engine = Engine::new(&rules, Options::default().no_book().threads(1)).unwrap();
        for nodes in [0, 40_000] {
            let analysis = engine.analyze(&rules.start(), Precision::Exact, &Limits::none().nodes(nodes)).unwrap();
            let solution = engine.solve(&rules.start(), Precision::Exact, &Limits::none().nodes(nodes)).unwrap();
            let values = analysis.moves.iter().map(|entry| entry.value);
            for value in values.chain([analysis.solution.value, solution.value]) {
                let (estimate, bounds) = (value.estimate().unwrap(), value.bounds());
                assert!(f64::from(bounds.lower) <= estimate && estimate <= f64::from(bounds.upper), "{game}");
                assert_eq!((value.is_proven(), value.outcome(), value.score()), (false, None, None), "{game}");
            }
            assert!(analysis.best.is_some());
        }
    }
}

#[test]
fn an_estimate_sees_what_is_near() {
    let cases = [
        ("connect4:10x10", "ejf", &["4", "7"][..]),
        ("popout:9x8", "515152", &["5"]),
        ("score4", "a1 d4 b1 d4 c1", &["d1"]),
    ];
    for (game, moves, wanted) in cases {
        let rules: Rules = game.parse().unwrap();
        let engine = Engine::new(&rules, Options::default().threads(1)).unwrap();
        let limits = Limits::none().nodes(100_000);
        let best = engine.analyze(&rules.position(moves).unwrap(), Precision::Exact, &limits).unwrap().best.unwrap();
        assert!(wanted.contains(&best.to_string().as_str()), "{game}: {best}");
    }
}

#[test]
fn nim_theory_agrees_with_search_on_every_small_position() {
    for options in ["", ",last=wins", ",max=1", ",max=2", ",max=3", ",max=2,last=wins", ",max=4,last=wins"] {
        let rules: Rules = format!("nim:5-7-3-2{options}").parse().unwrap();
        let (engine, truth) = (Engine::new(&rules, Options::default()).unwrap(), naive(&rules.start()));
        for number in 1..6 * 8 * 4 * 3 {
            let heaps = format!("<{},{},{},{}>", number % 6, number / 6 % 8, number / 48 % 4, number / 192);
            let position = rules.position(&heaps).unwrap();
            let solution = engine.solve(&position, Precision::Exact, &Limits::none()).unwrap();
            // A board that the first player never faces is one that the second does.
            let other = key(&position).replace("First", "Second");
            let value = truth.get(&key(&position)).copied().unwrap_or_else(|| -truth[&other]);
            assert_value(solution.value, value, &position);
            assert!(solution.reason.iter().any(|line| line.starts_with("sum")));
        }
    }
}

#[test]
fn counts_match_a_walk_over_the_positions() {
    for (game, depth) in [("kalah:3x2", 9), ("kalah:12x12", 3), ("popout:3x2", 4), ("nim:2-3-4", 5), ("score4", 3)] {
        let rules: Rules = game.parse().unwrap();
        let (engine, mut level, mut expected) =
            (Engine::new(&rules, Options::default()).unwrap(), vec![rules.start()], vec![1]);
        for _ in 0..depth {
            let after =
                |at: &Position| at.legal_moves().into_iter().map(|next| at.play(next).unwrap()).collect::<Vec<_>>();
            level = level.iter().flat_map(after).collect();
            // A finished game of Kalah is shown with its rows swept, so its last move tells it apart.
            let name = |at: &Position| key(at) + &format!("{:?}", mover(at).is_none().then(|| at.history().len()));
            expected.push(level.iter().map(name).collect::<HashSet<_>>().len() as u64);
        }
        assert_eq!(engine.perft(&rules.start(), depth, &Limits::none()).unwrap(), level.len() as u64, "{game}");
        let mut found = Vec::new();
        engine.count_positions(&rules.start(), depth, &Limits::none(), |count| found.push(count)).unwrap();
        let compared = if game == "kalah:3x2" { 5 } else { expected.len() };
        assert_eq!(found[..compared], expected[..compared], "{game}");
    }
}

#[test]
fn popout_ends_as_its_rules_say() {
    let status = |game: &str, moves: &str| game.parse::<Rules>().unwrap().position(moves).unwrap().status();
    // The pop lowers a disc of each side into a row of its own.
    assert_eq!(status("popout:3x3,connect=3", "r2/yrr/ryy r 1 p1"), Status::Over(Some(Player::First)));
    assert_eq!(status("popout:3x3,connect=3", "3/y2/ryy r 1 p1"), Status::Over(Some(Player::Second)));
    assert_eq!(status("popout:2x1", "1 2 draw"), Status::Over(None));
    assert_eq!(status("popout", "1 2 p1 p2 1 2 p1"), Status::Ongoing(Player::Second));
    assert_eq!(status("popout", "12p1p212p1p2"), Status::Over(None));
}

#[test]
fn kalah_shows_each_seed_before_the_capture() {
    let rules: Rules = "kalah:3x1".parse().unwrap();
    let position = rules.position("<3,0,0,2,0,0,3,1,0>").unwrap();
    let pits = |first: [u32; 3]| Layout::Pits { pits: [first.to_vec(), vec![3, 1, 0]], stores: [0, 0] };
    let next = position.parse_move("1").unwrap();
    assert_eq!(position.frames(next).unwrap(), [pits([0, 0, 0]), pits([0, 1, 0]), pits([0, 1, 1])]);
    assert_eq!(
        position.play(next).unwrap().layout(),
        Layout::Pits { pits: [vec![0, 1, 0], vec![0, 1, 0]], stores: [4, 0] }
    );
}

#[test]
fn mancala_is_kalah_and_an_avalanche_is_not_said_to_capture() {
    let rules = |game: &str| game.parse::<Rules>().unwrap();
    assert_eq!(rules("Mancala"), rules("kalah"));
    let avalanche = rules("mancala:4x3,sowing=avalanche");
    assert_eq!(avalanche.to_string(), "kalah:4x3,sowing=avalanche");
    assert!(rules("mancala").summary().contains("captures") && !avalanche.summary().contains("captur"));
}

#[test]
fn a_board_of_nim_keeps_its_mover_but_its_key_does_not() {
    let rules: Rules = "nim".parse().unwrap();
    let arranged = rules.arrange(&Layout::Heaps { heaps: vec![1, 3] }, Some(Player::Second)).unwrap();
    assert_eq!((arranged.to_string().as_str(), mover(&arranged)), ("<1,3> second", Some(Player::Second)));
    assert_eq!(arranged.key(), rules.position("1 3").unwrap().key());
    assert_eq!(rules.position("1 3 second 2:1").unwrap().to_string(), "<1,3> second 2:1");
    assert!(rules.position("second 2:1").is_err());
}

#[test]
fn refusals_name_the_cause_and_the_choices() {
    let cases = [
        ("chess", "-", "choose connect4, popout, score4, kalah or nim"),
        ("kalah:13x4", "-", "the limit is 12"),
        ("kalah:6x13", "-", "the limit is 12"),
        ("kalah,capture=all", "-", "choose standard or empty"),
        ("kalah,pie=yes", "-", "kalah takes capture=standard|empty"),
        ("kalah", "7", "pits are 1 to 6"),
        ("kalah", "3 3", "move 2: pit 3 is empty: choose 1, 2, 4, 5 or 6"),
        ("kalah", "<6,0,0,4,4>", "need 15 numbers, not 5"),
        ("kalah", "<2,0,0,4,4,4,4>", "a row has 2 pits, but kalah:6x4 has 6"),
        ("kalah:2x4", "<2,-1,0,4,4,4,4>", "'-1' is not a count"),
        ("nim:256", "-", "the limit is 255"),
        ("nim,max=0", "-", "from 1 up"),
        ("nim,last=draws", "-", "choose loses or wins"),
        ("nim", "1:4", "heap 1 has only 3 matches: take 1 to 3"),
        ("nim", "1:3 1:1", "move 2: heap 1 is empty: choose heap 2 or 3"),
        ("nim", "4:1", "heaps are 1 to 3"),
        ("nim:9,max=3", "1:4", "from 1 up to 3"),
        ("nim", "1:1 2", "write heap:count"),
        ("nim:1", "1:1 1:1", "the second player won on move 1"),
        ("popout:10x4", "-", "the limit is 9"),
        ("popout", "4 p4", "move 2: cannot pop column 4: its bottom disc is the opponent's"),
        ("popout", "p4", "it is empty"),
        ("popout", "draw", "only on a full board"),
        ("popout", "4 10", "there is no column 10"),
        ("popout", "12p1p212p1p21", "by the third repetition"),
        ("score4:5x5", "-", "always 4x4x4"),
        ("score4", "e1", "pegs are a1 to d4"),
        ("score4", "a1a1a1a1a1", "move 5: peg a1 is full"),
        ("score4", "<xx,,,,,,,,,,,,,,,>", "the count of pieces is wrong"),
    ];
    for (game, moves, message) in cases {
        let refusal = game.parse::<Rules>().and_then(|rules| rules.position(moves)).unwrap_err().to_string();
        assert!(refusal.contains(message), "{game} {moves}: {refusal}");
    }
}
