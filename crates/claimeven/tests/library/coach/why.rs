//! The reasons for wins: their lines keep the win, and what they end in is true.

use std::collections::HashSet;

use claimeven::coach::{self, Motif, Promise, Rationale};
use claimeven::players::{Agent, Decision, Strategy};
use claimeven::{Engine, Language, Layout, Limits, Options, Outcome, Player, Position, Precision, Rules, Status};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::claims::{check_forced, empty_cells, play_out};
use super::{after, ending, engine, is_over, long_game, outcome, position};

fn pits(position: &Position) -> ([Vec<u32>; 2], [u32; 2]) {
    let Layout::Pits { pits, stores } = position.layout() else { panic!() };
    (pits, stores)
}

fn every_reply_loses_at_once(position: &Position, winner: Player) -> bool {
    let wins = |next: Position| next.status() == Status::Over(Some(winner));
    let children =
        |position: &Position| Vec::from_iter(position.legal_moves().into_iter().map(|it| position.play(it).unwrap()));
    children(position).into_iter().all(|next| children(&next).into_iter().any(wins) || wins(next))
}

/// Checks everything that `why` claims about the play from `start`.
fn check(engine: &Engine, start: &Position, why: &Rationale) {
    let Rationale { winner, kind, position, finish, reasons, .. } = why;
    assert_eq!((&after(start, &why.line), reasons), (position, &coach::reasons(position)));
    let end = after(position, finish);
    for moves in start.history().len() + 1..=end.history().len() {
        let passed = end.truncated(moves);
        let result = if is_over(&passed) { ending(&passed, *winner) } else { outcome(engine, &passed, *winner) };
        assert_eq!(result, Outcome::Win, "{passed:?} in {why:?}");
    }
    assert_ne!(why.text.worded(Language::German), why.text.to_string());

    let playable_threats = |position: &Position| {
        coach::reasons(position).threats.iter().filter(|it| it.player == *winner && it.playable).count()
    };
    let cornered = || end.truncated(end.history().len() - 2);
    match kind {
        Motif::OddThreat | Motif::EvenThreat | Motif::Claimeven => {
            let proof = reasons.follow_up.as_ref().unwrap();
            assert_eq!(
                (proof.player, proof.result, proof.after, &proof.line),
                (*winner, Promise::Win, None, &why.cells)
            );
            let threat = reasons.threats.iter().find(|it| it.player == *winner && why.cells.contains(&it.cell));
            match kind {
                Motif::Claimeven => {}
                _ => assert_eq!(threat.unwrap().cell[1].is_multiple_of(2), *kind == Motif::OddThreat),
            }
            if empty_cells(position) <= 13 {
                play_out(position, proof);
            }
        }
        Motif::ImmediateWin if finish.is_empty() => assert_eq!(position.status(), Status::Over(Some(*winner))),
        Motif::ImmediateWin
        | Motif::DoubleThreat
        | Motif::StackedThreats
        | Motif::ForcingLine
        | Motif::Zugzwang
        | Motif::Pop => {
            assert_eq!(check_forced(position, &reasons.forced.steps, Some(*winner)), end);
            assert_eq!(end.status(), Status::Over(Some(*winner)));
            match kind {
                Motif::DoubleThreat if !position.rules().info().has_pops => assert!(playable_threats(&cornered()) > 1),
                Motif::StackedThreats => assert_eq!(finish[finish.len() - 1], finish[finish.len() - 2]),
                Motif::Zugzwang if !position.rules().info().has_pops => {
                    assert!(playable_threats(&cornered()) == 0 && every_reply_loses_at_once(&cornered(), *winner));
                }
                _ => {}
            }
        }
        Motif::NimSum | Motif::MisereEnding => assert_eq!(reasons.nim.is_none(), is_over(position)),
        _ => {
            let [own, other] = [*winner, winner.other()].map(|side| pits(&end).1[side.index()]);
            assert!(
                why.text.to_string().contains(&format!("hold {own} for"))
                    && why.text.to_string().contains(&format!("and {other} for"))
            );
            let is_one_turn =
                (0..finish.len()).all(|moves| after(position, &finish[..moves]).status() == Status::Ongoing(*winner));
            let last = || coach::Sowing::of(&end.truncated(end.history().len() - 1), finish[finish.len() - 1]).unwrap();
            match kind {
                Motif::ExtraTurnChain => assert!(is_one_turn && finish.len() >= 3),
                Motif::Capture => {
                    assert!(is_one_turn && why.text.to_string().contains(&format!("of {} seeds", last().captures)))
                }
                Motif::StarvedRow => assert!(is_over(&end) && !finish.is_empty()),
                _ => assert!(own > other + pits(&end).0.iter().flatten().sum::<u32>() || is_over(&end)),
            }
        }
    }
}

#[test]
fn every_won_position_has_a_reason_that_is_true() {
    let games = [
        ("connect4", 18, 8),
        ("connect4:6x5", 8, 6),
        ("connect4:5x4,connect=3,swap=yes", 0, 6),
        ("popout:4x4,connect=3", 0, 6),
        ("popout:5x4,connect=3", 2, 3),
        ("score4", 40, 4),
        ("kalah:4x3", 0, 12),
        ("kalah:3x3,sowing=avalanche,sweep=no", 0, 4),
        ("kalah:3x3,capture=empty,swap=yes", 0, 4),
        ("nim", 0, 3),
    ];
    let (mut random, mut kinds) = (ChaCha8Rng::seed_from_u64(1), HashSet::new());
    for (spec, first, count) in games {
        let engine = engine(spec);
        for _ in 0..count {
            let game = long_game(engine.rules(), first + 24, &mut random);
            for start in (first..game.history().len()).map(|moves| game.truncated(moves)) {
                let why = coach::why(&engine, &start, &Limits::none()).unwrap();
                assert_eq!(why.is_none(), outcome(&engine, &start, Player::First) == Outcome::Draw, "{start:?}");
                if let Some(why) = why {
                    check(&engine, &start, &why);
                    kinds.insert(why.kind);
                }
            }
        }
    }
    assert_eq!(kinds.len(), 15, "{kinds:?}");
}

#[test]
fn the_turning_points_of_club_games_have_reasons_that_show_soon_and_early() {
    let rules = Rules::default();
    let engine = std::sync::Arc::new(Engine::new(&rules, Options::default().threads(1)).unwrap());
    let (mut distances, mut remaining) = (Vec::new(), Vec::new());
    for seed in 0..6 {
        let agent = |level, seed| Agent::new(Strategy::parse(&rules, level).unwrap(), engine.clone(), seed);
        let (mut agents, mut game) = ([agent("level:5", seed), agent("level:6", seed + 100)], rules.start());
        while let Status::Ongoing(mover) = game.status() {
            let agent = &mut agents[(mover.index() + seed as usize) % 2];
            let Decision::Play(played) = agent.choose(&game, &Limits::none()).unwrap() else { panic!() };
            game = game.play(played).unwrap();
        }
        for point in coach::review(&engine, &game, &Limits::none(), |_| {}).unwrap().turning_points() {
            let (why, before) = (point.why.as_ref().unwrap(), game.truncated(point.number - 1));
            let is_lost = point.value.outcome() == Some(Outcome::Loss);
            assert_eq!(
                (why.winner != point.player, why.line[0]),
                (is_lost, if is_lost { point.played } else { point.best })
            );
            point.why.iter().chain(&point.why_better).for_each(|why| check(&engine, &before, why));
            assert!(
                point
                    .difference
                    .as_ref()
                    .unwrap()
                    .to_string()
                    .to_lowercase()
                    .contains(&format!("column {}", point.best))
            );
            distances.push(why.line.len());
            remaining.push(engine.solve(&why.position, Precision::Exact, &Limits::none()).unwrap().value.plies());
        }
    }
    distances.sort_unstable();
    remaining.sort_unstable();
    assert!(distances.len() > 20 && distances[distances.len() / 2] <= 8, "{distances:?}");
    assert!(remaining[remaining.len() / 2] >= Some(9), "{remaining:?}");
}

#[test]
fn a_turning_point_says_what_the_better_move_does() {
    for (spec, moves, expected) in [
        ("connect4", "36317163334252262", "Column 5 gives Red a threat at column 4, row 2, and column 2 does not."),
        ("connect4", "4141412", "Column 4 wins at once."),
        (
            "nim:3-4-5,last=wins",
            "3:5",
            "Taking 2 from heap 1 makes the heaps' sum 0, and taking 5 from heap 3 makes it 7.",
        ),
        ("kalah", "<6,18,20,0,1,0,3,1,0,2,0,1,0,2,0> 4", "Pit 5 captures 3 seeds, which pit 4 does not."),
    ] {
        let game = position(spec, moves);
        let judgement = coach::review_move(&engine(spec), &game, game.history().len() - 1, &Limits::none()).unwrap();
        let text = judgement.difference.unwrap().to_string();
        assert!(judgement.why.is_some() && text.contains(expected), "{moves}: {text}");
    }
}
