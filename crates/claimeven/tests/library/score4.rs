//! The solver for 3D Connect Four against a plain search on arrays, which shares no code with it.

use std::fs;
use std::sync::LazyLock;

use claimeven::bench::{self, Play};
use claimeven::proof::{Audit, Proof};
use claimeven::{Book, Engine, Instructions, Limits, Options, Outcome, Position, Precision, Rules, Status, Value};

/// A win in `p` plies scores this less `p`.
const WIN: i32 = 100;

/// For each cell, numbered `4 * peg + level`, the other three cells of each line through it.
static PARTNERS: LazyLock<Vec<Vec<Vec<usize>>>> = LazyLock::new(|| {
    let mut partners = vec![Vec::new(); 64];
    // Along a line, each coordinate stays at one of four values, or rises, or falls.
    let course = |kind: usize, step: usize| [0, 1, 2, 3, step, 3 - step][kind % 6];
    let lines = (0..216).map(|kinds| {
        [0, 1, 2, 3].map(|step| 16 * course(kinds / 36, step) + 4 * course(kinds / 6, step) + course(kinds, step))
    });
    let lines: Vec<_> = lines.filter(|line| line[0] < line[3]).collect();
    assert_eq!(lines.len(), 76);
    for line in lines {
        for cell in line {
            partners[cell].push(line.into_iter().filter(|&other| other != cell).collect());
        }
    }
    partners
});

/// The owner of each cell: 1 for the first player, -1 for the second and 0 for nobody.
struct Cube {
    cells: [i8; 64],
    mover: i8,
}

impl Cube {
    fn new(position: &Position) -> Self {
        let mut cube = Self { cells: [0; 64], mover: 1 };
        for name in position.history().iter().map(|played| played.to_string().into_bytes()) {
            let cell = cube.landing(usize::from(4 * (name[1] - b'1') + name[0] - b'a')).unwrap();
            (cube.cells[cell], cube.mover) = (cube.mover, -cube.mover);
        }
        cube
    }

    fn landing(&self, peg: usize) -> Option<usize> {
        (4 * peg..4 * peg + 4).find(|&cell| self.cells[cell] == 0)
    }

    fn moves(&self) -> Vec<usize> {
        (0..16).filter_map(|peg| self.landing(peg)).collect()
    }

    fn wins(&self, cell: usize) -> bool {
        PARTNERS[cell].iter().any(|others| others.iter().all(|&other| self.cells[other] == self.mover))
    }

    /// The score of a move made at `ply`, counting as drawn what is not decided by ply `last`.
    fn value(&mut self, cell: usize, ply: i32, last: i32, alpha: i32, beta: i32) -> i32 {
        if self.wins(cell) {
            return WIN - ply;
        }
        (self.cells[cell], self.mover) = (self.mover, -self.mover);
        let replies = if ply < last { self.moves() } else { Vec::new() };
        let mut worst = if replies.is_empty() { 0 } else { beta.min(WIN - ply - 2) };
        if replies.iter().any(|&reply| self.wins(reply)) {
            worst = ply + 1 - WIN;
        }
        for reply in replies {
            if worst > alpha.max(ply + 1 - WIN) {
                worst = worst.min(-self.value(reply, ply + 1, last, -worst, -alpha));
            }
        }
        (self.cells[cell], self.mover) = (0, -self.mover);
        worst
    }

    fn scores(&mut self, last: i32) -> Vec<i32> {
        self.moves().into_iter().map(|cell| self.value(cell, 1, last, -WIN, WIN)).collect()
    }
}

fn rules() -> Rules {
    "score4".parse().unwrap()
}

fn engine(options: Options) -> Engine {
    Engine::new(&rules(), options).unwrap()
}

/// The sign of a score, and its plies.
fn reported(score: i32) -> (i32, Option<u32>) {
    (score.signum(), Some((WIN - score.abs()) as u32).filter(|_| score != 0))
}

fn proven(value: Value) -> (i32, Option<u32>) {
    assert!(value.is_proven());
    (value.bounds().lower, value.plies())
}

#[test]
fn endings_agree_with_the_plain_search() {
    let engines: Vec<_> = Instructions::available().map(|set| engine(Options::default().instructions(set))).collect();
    let mut outcomes = [0; 3];
    let positions = bench::openings(&rules(), 150, 51..=61, Play::Careful, 1).unwrap();
    for (position, engine) in positions.iter().zip(engines.iter().cycle()) {
        let scores = Cube::new(position).scores(64);
        let best = *scores.iter().max().unwrap();
        outcomes[(best.signum() + 1) as usize] += 1;
        let weak = engine.solve(position, Precision::Weak, &Limits::none()).unwrap().value;
        assert_eq!(proven(weak).0, best.signum(), "{position}");

        let analysis = engine.analyze(position, Precision::Exact, &Limits::none()).unwrap();
        let found: Vec<_> = analysis.moves.iter().map(|entry| proven(entry.value)).collect();
        assert_eq!(found, scores.into_iter().map(reported).collect::<Vec<_>>(), "{position}");

        // The line is a whole game with the promised end.
        let end = analysis.line.iter().fold(position.clone(), |position, &next| position.play(next).unwrap());
        let Status::Ongoing(mover) = position.status() else { panic!("{position} is over") };
        assert_eq!(
            end.status(),
            Status::Over((best != 0).then(|| if best > 0 { mover } else { mover.other() })),
            "{position}"
        );
        assert!(reported(best).1.is_none_or(|plies| plies as usize == analysis.line.len()), "{position}");
    }
    assert!(outcomes.iter().all(|&count| count >= 10), "{outcomes:?}");
}

#[test]
fn early_wins_have_their_distance() {
    let (engine, mut decided) = (engine(Options::default().threads(1)), 0);
    for position in bench::openings(&rules(), 60, 8..=30, Play::Careful, 2).unwrap() {
        let near = Cube::new(&position).scores(5).into_iter().max().unwrap();
        let value = engine.solve(&position, Precision::Exact, &Limits::none().nodes(20_000)).unwrap().value;
        assert_eq!(value.plies().filter(|&plies| plies <= 5), reported(near).1, "{position}");
        assert!(near == 0 || proven(value).0 == near.signum(), "{position}");
        decided += u32::from(near != 0);
    }
    assert!(decided >= 8, "{decided}");
}

/// Positions too deep for the plain search, where threads share work and tables overflow.
#[test]
fn threads_memory_and_limits_do_not_change_an_outcome() {
    let reference = engine(Options::default().threads(1).instructions(Instructions::Portable));
    let others = [engine(Options::default().threads(3)), engine(Options::default().threads(2).memory(6 << 20))];
    let (mut hard, mut unproven) = (0, 0);
    for position in bench::openings(&rules(), 60, 32..=36, Play::Careful, 3).unwrap() {
        let truth = reference.solve(&position, Precision::Weak, &Limits::none()).unwrap();
        hard += u32::from(truth.nodes > 20_000);
        let partial = others[0].solve(&position, Precision::Weak, &Limits::none().nodes(3000)).unwrap().value;
        assert!((partial.bounds().lower..=partial.bounds().upper).contains(&proven(truth.value).0), "{position}");
        unproven += u32::from(!partial.is_proven());
        for other in &others {
            let value = other.solve(&position, Precision::Weak, &Limits::none()).unwrap().value;
            assert_eq!(proven(value).0, proven(truth.value).0, "{position}");
        }
    }
    assert!(hard >= 3 && unproven >= 5, "{hard} {unproven}");
}

/// Distances too long for the plain search must at least follow from those of the moves, each solved by itself.
#[test]
fn a_long_win_is_one_ply_longer_than_its_best_move_whatever_the_threads_and_memory() {
    let engines = [engine(Options::default().threads(1)), engine(Options::default().threads(3).memory(8 << 20))];
    let score = |engine: &Engine, position: &Position| {
        let (sign, plies) = proven(engine.solve(position, Precision::Exact, &Limits::none()).unwrap().value);
        sign * (WIN - plies.unwrap_or(0) as i32)
    };
    let mut long = 0;
    for position in bench::openings(&rules(), 60, 36..=42, Play::Careful, 4).unwrap() {
        let moves = position.legal_moves().into_iter().map(|next| -score(&engines[0], &position.play(next).unwrap()));
        let best = moves.max().unwrap();
        assert_eq!(score(&engines[1], &position), best - best.signum(), "{position}");
        long += u32::from((1..WIN - 10).contains(&best.abs()));
    }
    assert!(long >= 10, "{long}");
}

/// The first two were written when only wins within 7 plies had a distance.
#[test]
fn books_and_journals_of_every_version_give_the_true_distance() {
    let fixture = |name| format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(fixture("v1.score4.journal")).unwrap();
    let position = rules().position(text.split('\t').nth(2).unwrap()).unwrap();
    let options = || Options::default().threads(1);
    let truth = engine(options()).solve(&position, Precision::Exact, &Limits::none()).unwrap().value;
    assert!(truth.plies() > Some(7));

    let book = Book::open(fixture("v4.score4.book")).unwrap();
    assert_eq!(book.verify_all(options(), None, &Limits::none(), |_, _| {}).unwrap().faults, [""; 0]);
    assert!(book.contents().any(|entry| entry.unwrap().within == Some(3)));
    let with_book = engine(options().book(book)).solve(&position, Precision::Exact, &Limits::none()).unwrap();
    assert_eq!((with_book.value, with_book.rests_on_book), (truth, true));

    for name in ["v1.score4.journal", "v2.journal"] {
        let folder = tempfile::tempdir().unwrap();
        let (path, engine) = (folder.path().join("journal"), engine(options()));
        fs::copy(fixture(name), &path).unwrap();
        let mut proof = Proof::open(&engine, &position, Precision::Exact, &path).unwrap();
        assert_eq!((proof.is_done(), proof.bounds().exact()), (name == "v2.journal", truth.bounds().exact()));
        assert_eq!(engine.solve_resumably(&mut proof, &Limits::none()).unwrap().value, truth);
        drop(proof);
        assert!(Proof::open(&engine, &position, Precision::Exact, &path).unwrap().is_done());
        let audit = Audit::of(&path, options(), usize::MAX, 0, &Limits::none(), |_, _| {}).unwrap();
        assert_eq!((audit.faults.len(), audit.damaged), (0, 0));
    }
}

#[test]
fn an_opening_gets_a_sound_guess() {
    let position = rules().position("a1 a1 b1 b1 c1").unwrap();
    let analysis =
        engine(Options::default()).analyze(&position, Precision::Exact, &Limits::none().nodes(200_000)).unwrap();
    assert_eq!(analysis.best.unwrap().to_string(), "d1");
    for entry in analysis.moves {
        let is_block = Some(entry.played) == analysis.best;
        assert_eq!(entry.value.outcome(), (!is_block).then_some(Outcome::Loss), "{}", entry.played);
        assert_eq!(entry.value.estimate().is_some(), is_block);
    }
}
