//! The writer of certificates and their checker, against the naive solver: what is true can be proven, and nothing else.

use std::fs;

use claimeven::bench::{Play, openings};
use claimeven::proof::{Audit, Proof};
use claimeven::{Engine, ErrorKind, Limits, Options, Position, Precision, Rules};
use claimeven_check::{Theorem, check};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::naive;

const SIZES: [(u32, u32, u32); 9] =
    [(7, 6, 4), (5, 4, 4), (6, 5, 4), (4, 7, 4), (9, 3, 4), (5, 4, 3), (16, 2, 4), (8, 6, 5), (1, 9, 2)];

fn engine(rules: &Rules) -> Engine {
    Engine::new(rules, Options::default().no_book().no_network().threads(1)).unwrap()
}

fn certify(engine: &Engine, position: &Position, precision: Precision) -> Vec<u8> {
    let solution = engine.solve(position, precision, &Limits::none()).unwrap();
    engine.certify(&solution, precision, 1 << 28, &Limits::none()).unwrap().bytes().to_vec()
}

/// Endings on every size, each with its naive score and a certificate of that.
fn endings(each: usize, random: &mut ChaCha8Rng) -> Vec<(naive::Game, i32, Vec<u8>)> {
    let mut endings = Vec::new();
    for (columns, rows, connect) in SIZES {
        let engine = engine(&Rules::connect4(columns, rows, connect).unwrap());
        for _ in 0..each {
            let mut game = naive::Game::quiet(columns, rows, connect, random.random_range(1..=12), random);
            if game.empties() <= 12 {
                let position = engine.rules().position(&game.letters()).unwrap();
                let (score, certificate) = (game.score(), certify(&engine, &position, Precision::Exact));
                endings.push((game, score, certificate));
            }
        }
    }
    endings
}

/// The lines of the rules and the board, and the bits.
fn parts(certificate: &[u8]) -> (String, &[u8]) {
    let parts: Vec<_> = certificate.splitn(6, |&byte| byte == b'\n').collect();
    (String::from_utf8(parts[..3].join(&b'\n')).unwrap(), parts[5])
}

fn claiming(subject: &str, [at_least, at_most]: [Option<i32>; 2], bits: &[u8]) -> Result<Theorem, String> {
    let [lower, upper] = [at_least, at_most].map(|bound| bound.map_or("any".into(), |score| score.to_string()));
    check(&[format!("{subject}\nat least {lower}\nat most {upper}\n").as_bytes(), bits].concat()[..])
}

#[test]
fn every_naive_score_is_proven() {
    let endings = endings(60, &mut ChaCha8Rng::seed_from_u64(1));
    assert!(endings.len() > 300);
    for (game, score, certificate) in endings {
        let theorem = check(&certificate[..]).unwrap_or_else(|reason| panic!("{game:?}: {reason}"));
        assert_eq!([theorem.at_least, theorem.at_most], [Some(score); 2], "{game:?}");
    }
}

#[test]
fn every_game_and_rule_has_certificates_of_its_outcome_and_its_score() {
    for (game, plies) in [
        ("connect4:5x4", 0..=3),
        ("connect4:5x4,swap=yes", 2..=5),
        ("connect4:9x7", 44..=48),
        ("score4", 42..=48),
        ("kalah:3x3", 0..=3),
        ("kalah:4x2,capture=empty,sweep=no", 0..=3),
        ("kalah:3x3,sowing=avalanche", 0..=3),
        ("kalah:2x7", 0..=2),
    ] {
        let engine = engine(&game.parse().unwrap());
        for position in openings(engine.rules(), 4, plies, Play::Careful, 1).unwrap() {
            let score = engine.solve(&position, Precision::Exact, &Limits::none()).unwrap().value.bounds().lower;
            let claims = |precision| {
                let theorem = check(&certify(&engine, &position, precision)[..]).expect(game);
                [theorem.at_least, theorem.at_most]
            };
            let outcome = [(score >= 0).then_some(score.signum()), (score <= 0).then_some(score.signum())];
            assert_eq!(claims(Precision::Weak), outcome, "{game} {position}");
            let exact = if engine.rules().has_scores() { [Some(score); 2] } else { outcome };
            assert_eq!(claims(Precision::Exact), exact, "{game} {position}");

            let certificate = certify(&engine, &position, Precision::Weak);
            let (subject, bits) = parts(&certificate);
            let opposite = if score > 0 { [None, Some(0)] } else { [Some(1), None] };
            assert!(claiming(&subject, opposite, bits).is_err(), "{game} {position}");
        }
    }
}

/// The bits of a witness for either rule, with a few of each of its parts.
fn any_witness(holds_out: bool, open: &[usize], [columns, rows]: [usize; 2], random: &mut ChaCha8Rng) -> Vec<u8> {
    let binary = |number: usize, count: usize| (0..count.next_power_of_two().ilog2()).map(move |it| number >> it & 1);
    let mut bits = vec![1, usize::from(holds_out)];
    // Each list has items of so many columns, with or without a row after each.
    for (named, has_rows) in [(1, false), (2, false), (if holds_out { 1 } else { 2 }, true)] {
        let lengths = if has_rows && !holds_out { &[0, 0, 1][..] } else { &[0, 0, 1, 1, 2, 3] };
        for _ in 0..*lengths.choose(random).unwrap() {
            let mut item = vec![1];
            for _ in 0..named {
                item.extend(binary(*open.choose(random).unwrap(), columns));
                item.extend(binary(rows - 1 - random.random_range(0..rows.min(4)), rows).filter(|_| has_rows));
            }
            bits.extend(item);
        }
        bits.push(0);
    }
    bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |all, &bit| all << 1 | bit as u8)).collect()
}

#[test]
fn no_witness_shows_more_than_is_true() {
    let (random, mut accepted) = (&mut ChaCha8Rng::seed_from_u64(2), [[0; 3]; 2]);
    for (game, score, certificate) in endings(40, random) {
        let subject = parts(&certificate).0;
        let size = [3, 4].map(|word| subject.split(' ').nth(word).unwrap().parse().unwrap());
        for holds_out in [false, true].repeat(100) {
            let bytes = any_witness(holds_out, &game.legal(), size, random);
            assert!(claiming(&subject, [None, Some(score - 1)], &bytes).is_err(), "{game:?} {bytes:?}");
            for most in [score, score + 1] {
                accepted[usize::from(holds_out)][(most.signum() + 1) as usize] +=
                    u32::from(claiming(&subject, [None, Some(most)], &bytes).is_ok());
            }
        }
    }
    // Holding out never shows that the attacker loses.
    assert!(accepted[0].iter().chain(&accepted[1][1..]).all(|&count| count > 20), "{accepted:?}");
}

#[test]
fn the_score_of_a_win_that_is_far_off_has_a_small_proof() {
    let engine = engine(&"connect4".parse().unwrap());
    let certificate = certify(&engine, &engine.rules().position("622236556").unwrap(), Precision::Exact);
    let theorem = check(&certificate[..]).unwrap();
    assert!(theorem.at_most == Some(3) && theorem.positions < 5000, "{theorem:?}");
}

#[test]
fn a_changed_certificate_is_refused_unless_it_is_still_true() {
    let (random, mut still_true) = (&mut ChaCha8Rng::seed_from_u64(3), 0);
    let endings = endings(25, random);
    for (game, score, certificate) in &endings {
        assert!(check(&certificate[..random.random_range(0..certificate.len())]).is_err(), "{game:?}");
        assert!(check(&[certificate, &[0][..]].concat()[..]).is_err(), "{game:?}");
        for _ in 0..40 {
            let donor = if random.random_ratio(1, 8) { &endings.choose(random).unwrap().2 } else { certificate };
            let mut bits = parts(donor).1.to_vec();
            if !bits.is_empty() && random.random() {
                let place = random.random_range(0..bits.len());
                bits[place] ^= 1 << random.random_range(0..8);
            }
            let claims = [(); 2].map(|()| random.random_ratio(3, 4).then(|| score + random.random_range(-1..=1)));
            if claiming(&parts(certificate).0, claims, &bits).is_ok() {
                assert!(claims[0] <= Some(*score) && claims[1].is_none_or(|most| most >= *score), "{game:?} {bits:?}");
                still_true += 1;
            }
        }
    }
    assert!(still_true > 100, "{still_true}");
}

#[test]
fn a_header_that_makes_no_sense_is_refused() {
    for (subject, reason) in [
        ("claimeven journal 1\nscore4\nboard ", "not a certificate"),
        ("claimeven certificate 4\nscore4\nboard ", "version \"4\""),
        ("claimeven certificate 1\nconnect4 16 8 4\nboard ", "too large"),
        ("claimeven certificate 1\nconnect4 0 8 4\nboard ", "no number"),
        ("claimeven certificate 1\nconnect4 2 2 2\nboard xox,", "does not fit"),
        ("claimeven certificate 1\nconnect4 2 2 2\nboard o,o", "over"),
        ("claimeven certificate 1\nkalah standard sweep\nboard 0 1 1 1", "does not fit"),
        ("claimeven certificate 1\npopout 7 6 4\nboard ,,,,,,", "no game"),
    ] {
        let refusal = claiming(subject, [Some(0), None], &[]).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn every_version_is_still_checked() {
    for file in [
        &include_bytes!("../fixtures/v1.certificate")[..],
        include_bytes!("../fixtures/v2.certificate"),
        include_bytes!("../fixtures/v3.certificate"),
    ] {
        let theorem = check(file).unwrap().to_string();
        assert!(theorem.starts_with("Connect Four, 5 columns, 4 rows"));
        assert!(theorem.ends_with("the player to move draws, with a score of exactly 0.\n"));
    }
}

#[test]
fn what_cannot_be_proven_is_refused_by_name() {
    let refusal = |game: &str, moves, limits| {
        let engine = Engine::new(&game.parse().unwrap(), Options::default()).unwrap();
        let solution =
            engine.solve(&engine.rules().position(moves).unwrap(), Precision::Weak, &Limits::none()).unwrap();
        engine.certify(&solution, Precision::Weak, 1 << 20, &limits).unwrap_err().code().to_owned()
    };
    assert_eq!(refusal("nim", "-", Limits::none()), "no_certificate_for_game");
    assert_eq!(refusal("connect4:4x4,swap=yes", "1", Limits::none()), "no_certificate_before_swap");
    assert_eq!(refusal("connect4", "1212121", Limits::none()), "no_certificate_when_over");
    assert_eq!(refusal("connect4", "-", Limits::none().nodes(1000)), "certificate_stopped");
    assert_eq!(refusal("connect4", "-", Limits::none()), "certificate_too_large");
}

#[test]
fn an_audit_finds_a_false_job_and_counts_what_it_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let (path, engine) = (folder.path().join("journal"), engine(&"connect4:6x4".parse().unwrap()));
    let mut proof = Proof::open(&engine, &engine.rules().start(), Precision::Exact, &path).unwrap().job_nodes(600);
    engine.solve_resumably(&mut proof, &Limits::none()).unwrap();
    drop(proof);
    let audit = |sample| Audit::of(&path, Options::default().threads(1), sample, 0, &Limits::none(), |_, _| {});
    let (whole, part) = (audit(usize::MAX).unwrap(), audit(3).unwrap());
    assert!(whole.jobs > 3 && whole.resolved == whole.jobs && whole.faults.is_empty());
    assert_eq!((part.resolved, part.bounds.exact()), (3, Some(-1)));

    let journal = fs::read_to_string(&path).unwrap();
    let forged = "-\t1\t1\t10\t5";
    let forged = format!("{forged}\t{:08x}\n", crc32fast::hash(forged.as_bytes()));
    fs::write(&path, format!("{journal}{forged}")).unwrap();
    assert_eq!(audit(0).unwrap_err().kind(), ErrorKind::Contradiction);
    fs::write(&path, format!("{}\n{forged}torn", journal.lines().next().unwrap())).unwrap();
    let found = audit(1).unwrap();
    assert_eq!((&found.faults[..], found.damaged), (&["line 2: the score of - is not 1 to 10".to_owned()][..], 1));
}
