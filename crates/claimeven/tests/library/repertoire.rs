//! Repertoires answer every reply and keep the result, and their drill teaches all of it.

use std::collections::{HashMap, HashSet};

use claimeven::repertoire::{Deck, Reminder, Repertoire};
use claimeven::{Engine, Limits, Move, Options, Outcome, Player, Position, Precision, Status};

const DAY: u64 = 86_400_000;
const START: u64 = 1_800_000_000_000;

fn engine(spec: &str) -> Engine {
    Engine::new(&spec.parse().unwrap(), Options::default().threads(1).memory(32 << 20)).unwrap()
}

fn build(engine: &Engine, side: Player, moves: u32, deck: &Deck) -> Repertoire {
    Repertoire::build(engine, &engine.rules().start(), side, moves, deck, &Limits::none()).unwrap()
}

fn children(position: &Position) -> Vec<(Move, Position)> {
    position.legal_moves().into_iter().map(|played| (played, position.play(played).unwrap())).collect()
}

struct Checker<'a> {
    engine: &'a Engine,
    side: Player,
    entries: HashMap<String, &'a Reminder>,
    used: HashSet<String>,
}

impl Checker<'_> {
    fn outcome(&self, position: &Position) -> Outcome {
        match position.status() {
            Status::Over(winner) => {
                winner.map_or(Outcome::Draw, |it| if it == self.side { Outcome::Win } else { Outcome::Loss })
            }
            Status::Ongoing(mover) => {
                let outcome =
                    self.engine.solve(position, Precision::Weak, &Limits::none()).unwrap().value.outcome().unwrap();
                if mover == self.side { outcome } else { outcome.reversed() }
            }
        }
    }

    /// Plays the repertoire against every reply.
    fn walk(&mut self, position: &Position, moves_left: u32) {
        let wins_at_once =
            |position: &Position, side| children(position).iter().any(|it| it.1.status() == Status::Over(Some(side)));
        match position.status() {
            Status::Ongoing(_) if moves_left == 0 => {}
            Status::Over(_) => {}
            Status::Ongoing(mover) if mover != self.side => {
                children(position).iter().for_each(|it| self.walk(&it.1, moves_left))
            }
            _ if wins_at_once(position, self.side) || self.outcome(position) == Outcome::Loss => {}
            _ => {
                let next = if let Some(entry) = self.entries.get(&position.key()) {
                    assert_eq!(entry.outcome, self.outcome(position));
                    self.used.insert(position.key());
                    position.play(entry.position.same_moves(entry.played, position)[0]).unwrap()
                } else {
                    let mut safe = children(position);
                    safe.retain(|(_, next)| {
                        !wins_at_once(next, self.side.other()) && next.status() != Status::Over(Some(self.side.other()))
                    });
                    assert_eq!(safe.len(), 1, "{position:?} has no move");
                    safe.remove(0).1
                };
                assert_eq!(self.outcome(&next), self.outcome(position), "{next:?}");
                self.walk(&next, moves_left - 1);
            }
        }
    }
}

#[test]
fn a_repertoire_keeps_the_result_against_every_reply_and_has_nothing_else() {
    for (spec, side, moves, most) in [
        ("connect4", Player::First, 5, 300),
        ("connect4", Player::Second, 3, 120),
        ("connect4:8x7", Player::First, 2, 9),
        ("connect4:5x4,swap=yes", Player::Second, 4, 300),
        ("kalah:4x3", Player::First, 6, 200),
        ("kalah:6x4", Player::First, 3, 12),
        ("popout:4x4,connect=3", Player::First, 4, 50),
        ("nim", Player::First, 4, 50),
    ] {
        let engine = engine(spec);
        let repertoire = build(&engine, side, moves, &Deck::default());
        let entries: HashMap<_, _> = repertoire.entries.iter().map(|entry| (entry.position.key(), entry)).collect();
        let mut checker = Checker { engine: &engine, side, entries, used: HashSet::new() };
        checker.walk(&engine.rules().start(), moves);
        let size = repertoire.entries.len();
        assert!(checker.used.len() == size && (1..=most).contains(&size), "{spec}: {} of {size}", checker.used.len());
        assert!(repertoire.gaps.iter().all(|gap| gap.lost && checker.outcome(&gap.position) == Outcome::Loss));
    }
}

#[test]
fn a_drill_starts_with_the_likeliest_line_and_ends_with_everything_known() {
    let (repertoire, mut deck) = (build(&engine("connect4"), Player::First, 3, &Deck::default()), Deck::default());
    let first = repertoire.next_line(&deck, START).unwrap();
    let likeliest = repertoire.entries.iter().find(|entry| entry.number == 2).unwrap();
    assert_eq!((first.prompts.len(), &first.prompts[1].position), (3, &likeliest.position));

    let (mut now, mut coverage) = (START, 0.0);
    while let Some(line) = repertoire.next_line(&deck, now) {
        for prompt in &line.prompts {
            assert_eq!((prompt.position.history(), prompt.played), (&line.moves[..prompt.ply], line.moves[prompt.ply]));
            now += 5000;
            deck.answer(&prompt.position, prompt.played, !prompt.new, now);
        }
        assert!(repertoire.mastery(&deck, now).coverage >= coverage && now < START + DAY);
        coverage = repertoire.mastery(&deck, now).coverage;
    }
    let mastery = repertoire.mastery(&deck, now);
    assert_eq!((mastery.known, mastery.due, mastery.coverage), (repertoire.entries.len(), 0, 1.0));
    assert!(repertoire.next_line(&deck, mastery.next_due.unwrap()).is_some());

    deck.answer(&likeliest.position, likeliest.played, false, now);
    assert!((repertoire.mastery(&deck, now).coverage - (1.0 - likeliest.chance)).abs() < 1e-9);
}

#[test]
fn intervals_grow_while_a_move_is_recalled_and_shrink_when_it_is_not() {
    let (start, mut deck) = (engine("connect4").rules().start(), Deck::default());
    let (played, mut now, mut waits) = (start.parse_move("4").unwrap(), START, Vec::new());
    for recalled in [true, true, true, true, false, true] {
        let due = deck.answer(&start, played, recalled, now).due;
        assert_eq!(deck.clone().answer(&start, played, true, now + 1).due == due, recalled);
        waits.push(due - now);
        now = due;
    }
    assert!(waits[0] >= DAY && waits[..4].is_sorted() && waits[3] > 30 * DAY, "{waits:?}");
    assert!(waits[4] < DAY && waits[5] < waits[3], "{waits:?}");
}

#[test]
fn a_new_repertoire_keeps_what_was_learnt_unless_that_is_wrong() {
    let (engine, mut deck) = (engine("connect4"), Deck::default());
    let [learnt, wrong] = [("41", "4"), ("44", "1")].map(|(moves, played)| {
        let position = engine.rules().position(moves).unwrap();
        deck.answer(&position, position.parse_move(played).unwrap(), true, START);
        position.key()
    });
    let repertoire = build(&engine, Player::First, 4, &deck);
    let played =
        |key: &str| repertoire.entries.iter().find(|entry| entry.position.key() == key).unwrap().played.to_string();
    assert_eq!([played(&learnt), played(&wrong)], ["4", "4"]);
    assert_eq!(repertoire.mastery(&deck, START).known, 1);
    assert!(!build(&engine, Player::First, 4, &Deck::default()).agrees_with(&deck));
}

#[test]
fn progress_of_version_1_opens_however_it_is_saved_and_two_drills_lose_nothing() {
    let (folder, text) = (tempfile::tempdir().unwrap(), include_str!("../fixtures/v1.progress.json"));
    let (path, deck) = (folder.path().join("progress.json"), Deck::from_json(text).unwrap());
    let facts =
        Vec::from_iter(deck.cards().map(|card| (card.position.to_string(), card.played.to_string(), card.known)));
    assert_eq!(facts.len(), 3);
    assert!(facts.contains(&("43".into(), "6".into(), false)) && facts.contains(&("3".into(), "6".into(), true)));
    std::fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(Deck::open(&path).unwrap(), deck);

    let (mut other, start) = (Deck::default(), "nim".parse::<claimeven::Rules>().unwrap().start());
    other.answer(&start, start.parse_move("1:2").unwrap(), true, START);
    other.save(&path).unwrap();
    assert_eq!(Deck::open(&path).unwrap().cards().count(), 4);

    let code = |text: String| Deck::from_json(&text).unwrap_err().code().to_owned();
    assert_eq!(code(text.replace("\"version\": 1", "\"version\": 2")), "newer_progress");
    assert_eq!(code(text.replace("\"43\"", "\"49\"")), "bad_progress");
    assert_eq!(code("[]".to_owned()), "bad_progress");
}

#[test]
fn a_repertoire_that_cannot_be_had_is_refused_by_name() {
    let engine = engine("connect4");
    let code = |moves, limits| {
        Repertoire::build(&engine, &engine.rules().start(), Player::First, moves, &Deck::default(), &limits)
            .unwrap_err()
            .code()
            .to_owned()
    };
    assert_eq!([code(0, Limits::none()), code(8, Limits::none())], ["bad_repertoire_length"; 2]);
    assert_eq!(code(5, Limits::none().time(std::time::Duration::ZERO)), "repertoire_stopped");
}
