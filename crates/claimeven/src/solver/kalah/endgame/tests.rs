//! The database against the rules, and its files against damage.

use std::cell::RefCell;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use claimeven_core::bits::Ones;
use claimeven_core::{Error, ErrorKind};
use tempfile::NamedTempFile;

use super::*;
use crate::engine::Options;
use crate::limits::Limits;
use crate::solver::kalah::board::Node;
use crate::solver::runtime::ThreadBudget;

thread_local! {
    static NOTICES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

const FIXTURE: (&str, &[u8]) =
    ("kalah-3-standard-7.v1", include_bytes!("../../../../tests/fixtures/kalah-3-standard-7.v1"));
const LANDINGS: [Landing; 2] = [Landing::StandardCapture, Landing::EmptyCapture];
const SMALL: Kalah = Kalah::new(3, 3, Landing::StandardCapture);

/// Builds up to `seeds` on three threads, with a limit that interrupts every few steps, and checks every entry. Only
/// the top level may go in the cache. Returns the notices.
fn build(game: &Kalah, seeds: i32, cache: Option<&Path>) -> Vec<String> {
    build_within(game, seeds, cache, CACHE_LIMIT).unwrap()
}

fn build_within(game: &Kalah, seeds: i32, cache: Option<&Path>, cache_limit: u64) -> Result<Vec<String>, Error> {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let options = Options::default().on_notice(|notice| NOTICES.with_borrow_mut(|all| all.push(notice.to_owned())));
    let resources = Resources { cache: cache.map(Path::to_owned), ..options.resources().unwrap() };
    let (board, index) = (Board::<u128, 0>::new(game), Index::new(game.pits, seeds));
    let mut endgame = Endgame::new(game, seeds, 1 << 30, &resources).unwrap();
    endgame.least_cached = (positions(game.pits, seeds) - positions(game.pits, seeds - 1)) as usize;
    endgame.cache_limit = cache_limit;
    endgame.credit(1 << 40);
    let (threads, limits) = (ThreadBudget::new(2), Limits::none().time(Duration::from_secs(9)));
    let clock = || Duration::from_secs(TICKS.fetch_add(1, Relaxed));
    let grow = |meter: Meter<'_>| {
        crate::limits::unless_stopped(endgame.grow((&board, &index), seeds, &|| threads.spare_permit(), &meter))
    };
    while grow(Meter::new(&limits, clock))?.is_none() {}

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
            let best = moves
                .map(|child| child.take(board.points(node.seeds()), take(child.node)))
                .max()
                .filter(|_| !node.is_over());
            assert_eq!(take(node), best.unwrap_or(board.final_take(node)), "{game:?} {node:x?}");
        }
    }
    Ok(NOTICES.take())
}

#[test]
fn every_entry_is_the_best_of_its_moves() {
    for (pits, seeds) in [(1, 24), (2, 48), (3, 25), (4, 16), (6, 12), (12, 6)] {
        for landing in LANDINGS {
            assert!(build(&Kalah::new(pits, 12, landing), seeds, None).is_empty());
            assert!(build(&Kalah { sweeps: false, ..Kalah::new(pits, 12, landing) }, seeds * 3 / 4, None).is_empty());
        }
    }
}

#[test]
fn each_set_of_rules_has_its_own_file_and_refuses_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let games = [true, false].map(|sweeps| LANDINGS.map(|landing| Kalah { landing, sweeps, ..SMALL }));
    for (game, name) in games.as_flattened().iter().zip(cache::RULES) {
        let path = folder.path().join(format!("kalah-3-{name}-7.v1"));
        fs::write(&path, FIXTURE.1).unwrap();
        assert_eq!(build(game, 7, Some(folder.path())).len(), usize::from(name != "standard"), "{name}");
        assert!(build(game, 7, Some(folder.path())).is_empty());
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn a_file_of_version_1_is_written_and_read() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, path) = (folder.path().join("new"), folder.path().join("new").join(FIXTURE.0));
    assert!(build(&SMALL, 7, Some(&cache)).is_empty());
    assert_eq!(fs::read(&path).unwrap(), FIXTURE.1);
    assert_eq!(fs::read_dir(&cache).unwrap().count(), 1);

    // A file that is read is not replaced, so its second name shows that it was marked as used.
    let link = folder.path().join("link");
    fs::hard_link(&path, &link).unwrap();
    backdate(&path, 1);
    assert!(build(&SMALL, 7, Some(&cache)).is_empty());
    assert!(fs::metadata(&link).unwrap().modified().unwrap() > day(1));
}

fn day(number: u64) -> std::time::SystemTime {
    UNIX_EPOCH + Duration::from_secs((1 << 30) + number * 86_400)
}

fn backdate(path: &Path, number: u64) {
    File::options().write(true).open(path).unwrap().set_modified(day(number)).unwrap();
}

#[test]
fn the_cache_keeps_to_its_limit_by_dropping_what_was_used_longest_ago() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["notes.v1", ".tmpA1b2C3.kalah-part", "kalah-6-empty-17.v1", "kalah-6-empty-18.v1", FIXTURE.0];
    for (name, number) in names[..4].iter().zip([1, 2, 4, 3]) {
        fs::write(folder.path().join(name), [0; 1000]).unwrap();
        backdate(&folder.path().join(name), number);
    }
    let left_within = |limit| {
        assert!(build_within(&SMALL, 7, Some(folder.path()), limit).unwrap().is_empty());
        names.map(|name| folder.path().join(name).exists())
    };
    assert_eq!(left_within(500), [true, false, true, true, false]);
    assert_eq!(left_within(2000), [true, false, true, false, true]);
}

#[test]
fn a_file_that_contradicts_the_rules_is_an_error_once() {
    let (folder, (name, whole)) = (tempfile::tempdir().unwrap(), FIXTURE);
    for take in [whole[400] ^ 1, 255] {
        let mut bytes = [&whole[..400], &[take], &whole[401..whole.len() - 4]].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        fs::write(folder.path().join(name), bytes).unwrap();
        let error = build_within(&SMALL, 7, Some(folder.path()), CACHE_LIMIT).unwrap_err();
        assert!(error.kind() == ErrorKind::Contradiction && error.to_string().contains(name), "{error}");
        assert!(build(&SMALL, 7, Some(folder.path())).is_empty());
    }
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
