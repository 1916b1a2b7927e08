//! The database against the rules, and its files against damage.

use std::cell::RefCell;
use std::path::Path;

use super::*;
use crate::bits::Ones;
use crate::games::kalah::Kalah;
use crate::limits::Limits;
use crate::options::Options;
use crate::solver::crew::Crew;
use crate::solver::kalah::board::{self, Node};

thread_local! {
    static NOTICES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

const FIXTURE: (&str, &[u8]) =
    ("kalah-3-standard-7.v1", include_bytes!("../../../../tests/fixtures/kalah-3-standard-7.v1"));
const SMALL: Kalah = Kalah { pits: 3, seeds: 3, captures_empty: false };

/// Builds up to `seeds` on three threads, with a limit that interrupts every few steps, and checks every entry. Only
/// the top level may go in the cache. Returns the notices.
fn build(game: &Kalah, seeds: i32, cache: Option<&Path>) -> Vec<String> {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let options = Options::default().on_notice(|notice| NOTICES.with_borrow_mut(|all| all.push(notice.to_owned())));
    let resources = Resources { cache: cache.map(Path::to_owned), ..options.resources().unwrap() };
    let (board, index) = (Board::<u128, 0>::new(game), Index::new(game.pits, seeds));
    let mut endgame = Endgame::new(game.pits, seeds, 1 << 30, &resources).unwrap();
    endgame.least_cached = (positions(game.pits, seeds) - positions(game.pits, seeds - 1)) as usize;
    endgame.credit(1 << 40);
    let (crew, limits) = (Crew::new(2), Limits::none().time(std::time::Duration::from_secs(9)));
    let clock = || std::time::Duration::from_secs(TICKS.fetch_add(1, Relaxed));
    while endgame.grow((&board, &index), seeds, &|| crew.free_seat(), &Meter::new(&limits, clock)).is_err() {}

    // Kalah has no cycles, so only the true takes agree with their moves everywhere.
    let (top, takes) = endgame.view();
    assert_eq!(top, seeds);
    let take = |node| i32::from(takes[index.of(node) as usize].load(Relaxed));
    let rows: Vec<Vec<_>> =
        (0..=seeds as u8).map(|seeds| (0..index.rows(seeds)).map(|rank| index.row(seeds, rank)).collect()).collect();
    for (own_seeds, &own) in rows.iter().enumerate().flat_map(|(seeds, rows)| rows.iter().map(move |row| (seeds, row)))
    {
        for &other in rows[..rows.len() - own_seeds].iter().flatten() {
            let node = Node { own, other };
            let moves = Ones(board.moves(own)).map(|pit| board.step(node, pit));
            let best = moves.map(|child| child.take(node.seeds(), take(child.node))).max().filter(|_| !node.is_over());
            assert_eq!(take(node), best.unwrap_or(board::seeds(own)), "{game:?} {node:x?}");
        }
    }
    NOTICES.take()
}

#[test]
fn every_entry_is_the_best_of_its_moves() {
    for (pits, seeds) in [(1, 24), (2, 48), (3, 25), (4, 16), (6, 12), (12, 6)] {
        for captures_empty in [false, true] {
            assert!(build(&Kalah { pits, seeds: 12, captures_empty }, seeds, None).is_empty());
        }
    }
}

#[test]
fn a_file_of_version_1_is_written_and_read() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, path) = (folder.path().join("new"), folder.path().join("new").join(FIXTURE.0));
    assert!(build(&SMALL, 7, Some(&cache)).is_empty());
    assert_eq!(fs::read(&path).unwrap(), FIXTURE.1);
    assert_eq!(fs::read_dir(&cache).unwrap().count(), 1);

    // A file that is read is not written again.
    let past = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30);
    File::options().write(true).open(&path).unwrap().set_modified(past).unwrap();
    assert!(build(&SMALL, 7, Some(&cache)).is_empty());
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), past);
}

#[test]
fn a_damaged_file_is_rebuilt_with_a_notice() {
    let (folder, (name, whole)) = (tempfile::tempdir().unwrap(), FIXTURE);
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat();
    let cases = [
        (Vec::new(), "length"),
        (whole[..whole.len() - 1].to_vec(), "length"),
        ([whole, b"\n"].concat(), "length"),
        (flipped(0), "header"),
        (flipped(14), "header"),
        (flipped(400), "checksum"),
        (flipped(whole.len() - 1), "checksum"),
    ];
    for (bytes, cause) in cases {
        fs::write(folder.path().join(name), bytes).unwrap();
        let notices = build(&SMALL, 7, Some(folder.path()));
        assert!(matches!(&notices[..], [notice] if notice.contains(name) && notice.contains(cause)), "{notices:?}");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), whole);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_only_a_notice() {
    let file = NamedTempFile::new().unwrap();
    let notices = build(&SMALL, 7, Some(file.path()));
    assert!(matches!(&notices[..], [notice] if notice.starts_with("cannot write")), "{notices:?}");
}
